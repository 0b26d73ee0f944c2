//! The meshes of a GLB file and the data under them. Whatever is equal to something already stored is shared.

use std::{
    collections::{BTreeSet, HashMap},
    hash::BuildHasher,
    sync::Arc,
};

use glam::{Vec2, Vec3, Vec4};
use serde_json::{Value, json, value::RawValue};
use setdress_core::{Batch, Plant, Problem, geometry::Aabb};

use crate::model::{Image, Model, Part};

const VERTEX_DATA: u32 = 34962;

/// All of a file but its nodes.
#[derive(Default)]
pub struct Store {
    /// A whole number of four-byte words.
    pub binary: Vec<u8>,
    pub extensions: BTreeSet<String>,
    pub warnings: Vec<Problem>,
    /// The images that have been met, and the number of each that could be stored.
    pub met: HashMap<Arc<Image>, Option<u32>>,
    /// The same by address, which spares hashing an atlas for each of its materials.
    pub met_at: HashMap<*const Image, Option<u32>>,
    pub materials: List,
    pub textures: List,
    pub samplers: List,
    pub images: List,
    meshes: List,
    accessors: List,
    views: List,
    /// Where in `binary` the bytes with each hash begin.
    offsets: HashMap<u64, usize>,
}

/// One of glTF's numbered lists.
#[derive(Default)]
pub struct List {
    entries: Vec<Box<RawValue>>,
    numbers: HashMap<String, u32>,
}

impl List {
    /// The entry's number. It is added unless an equal one is there.
    pub fn add(&mut self, entry: &Value) -> u32 {
        let entry = serde_json::value::to_raw_value(entry).expect("a JSON value can be written");
        *self.numbers.entry(entry.get().into()).or_insert_with(|| {
            self.entries.push(entry);
            self.entries.len() as u32 - 1
        })
    }
}

impl Store {
    /// Each list under its name in the file.
    pub fn lists(&self) -> [(&str, &[Box<RawValue>]); 7] {
        let lists = [
            ("meshes", &self.meshes),
            ("materials", &self.materials),
            ("textures", &self.textures),
            ("samplers", &self.samplers),
            ("images", &self.images),
            ("accessors", &self.accessors),
            ("bufferViews", &self.views),
        ];
        lists.map(|(name, list)| (name, &list.entries[..]))
    }

    /// The number of the model's mesh. A model with no triangles has none.
    pub fn mesh(&mut self, model: &Model, name: &str) -> Result<Option<u32>, &'static str> {
        let parts = model.parts.iter().filter(|part| !part.triangles.is_empty());
        let primitives = parts.map(|part| self.primitive(part, name)).collect::<Result<Vec<_>, _>>()?;
        Ok((!primitives.is_empty()).then(|| self.meshes.add(&json!({ "name": name, "primitives": primitives }))))
    }

    fn primitive(&mut self, part: &Part, name: &str) -> Result<Value, &'static str> {
        let count = part.positions.len();
        let lengths =
            [part.normals.len(), part.uvs.len(), part.second_uvs.len(), part.tangents.len(), part.colours.len()];
        let corners = part.triangles.as_flattened();
        if lengths.iter().any(|&length| length != 0 && length != count)
            || corners.iter().any(|&corner| corner as usize >= count)
        {
            return Err("its model uses a vertex that it does not have");
        }
        let (material, uv_sets) = self.material(&part.material, name);
        let mut attributes = json!({});
        let bounds = Aabb::around(part.positions.iter().copied());
        let bounds = json!({ "min": bounds.min.to_array(), "max": bounds.max.to_array() });
        attributes["POSITION"] = self.attribute(part.positions.iter().map(Vec3::to_array), bounds)?;
        if !part.normals.is_empty() {
            let normals = part.normals.iter().map(|normal| normal.normalize_or(Vec3::Y).to_array());
            attributes["NORMAL"] = self.attribute(normals, json!({}))?;
        }
        if !part.normals.is_empty() && !part.tangents.is_empty() {
            attributes["TANGENT"] =
                self.attribute(part.tangents.iter().map(|tangent| tangent.to_array()), json!({}))?;
        }
        for (set, uvs) in [&part.uvs, &part.second_uvs].into_iter().enumerate() {
            // A texture must have coordinates, even where the part has none.
            if set < uv_sets || (set == 0 && !uvs.is_empty()) {
                let uvs = (0..count).map(|vertex| uvs.get(vertex).unwrap_or(&Vec2::ZERO).to_array());
                attributes[format!("TEXCOORD_{set}")] = self.attribute(uvs, json!({}))?;
            }
        }
        if !part.colours.is_empty() {
            attributes["COLOR_0"] = self.colours(&part.colours)?;
        }
        Ok(json!({ "attributes": attributes, "indices": self.indices(corners, count), "material": material }))
    }

    /// They are stored as bytes if that loses nothing.
    fn colours(&mut self, colours: &[Vec4]) -> Result<Value, &'static str> {
        const BYTE: u32 = 5121;
        let rows = colours.iter().map(|colour| colour.to_array().map(|channel| channel.clamp(0.0, 1.0)));
        let byte = |channel: f32| Some((channel * 255.0 + 0.5) as u8).filter(|&it| f32::from(it) / 255.0 == channel);
        let Some(bytes) = rows.clone().flatten().map(byte).collect::<Option<Vec<_>>>() else {
            return self.attribute(rows, json!({}));
        };
        let (view, count) = (self.view(&bytes, json!({ "target": VERTEX_DATA, "byteStride": 4 })), colours.len());
        let accessor =
            json!({ "bufferView": view, "componentType": BYTE, "normalized": true, "count": count, "type": "VEC4" });
        Ok(self.accessors.add(&accessor).into())
    }

    /// The extensions of a node that draws a batch.
    pub fn instances(&mut self, batch: &Batch) -> Value {
        const NAME: &str = "EXT_mesh_gpu_instancing";
        self.extensions.insert(NAME.into());
        let mut column = |width: usize, row: &dyn Fn(&Plant) -> Vec4| {
            let values: Vec<_> =
                batch.plants.iter().flat_map(|it| row(it).to_array().into_iter().take(width)).collect();
            self.floats(&values, width, json!({}), json!({}))
        };
        let attributes = json!({
            "TRANSLATION": column(3, &|plant| plant.position.extend(0.0)),
            "ROTATION": column(4, &|plant| plant.rotation().as_quat().into()),
            "SCALE": column(3, &|plant| (batch.scale * plant.size()).extend(0.0)),
            "_COLOR_0": column(3, &|plant| plant.colour().extend(0.0)),
        });
        json!({ NAME: { "attributes": attributes } })
    }

    /// Completes `accessor` with the rows, and returns its number.
    fn attribute<const N: usize>(
        &mut self,
        rows: impl Iterator<Item = [f32; N]>,
        accessor: Value,
    ) -> Result<Value, &'static str> {
        let rows: Vec<_> = rows.collect();
        let values = rows.as_flattened();
        if !values.iter().all(|value| value.is_finite()) {
            return Err("its model holds a number that is not finite");
        }
        Ok(self.floats(values, N, accessor, json!({ "target": VERTEX_DATA, "byteStride": 4 * N })))
    }

    fn floats(&mut self, values: &[f32], width: usize, mut accessor: Value, view: Value) -> Value {
        const FLOAT: u32 = 5126;
        let bytes = Vec::from_iter(values.iter().map(|value| value.to_le_bytes())).into_flattened();
        accessor["bufferView"] = self.view(&bytes, view).into();
        accessor["componentType"] = FLOAT.into();
        accessor["count"] = (values.len() / width).into();
        accessor["type"] = format!("VEC{width}").into();
        self.accessors.add(&accessor).into()
    }

    fn indices(&mut self, corners: &[u32], vertices: usize) -> u32 {
        const SHORT: u32 = 5123;
        const LONG: u32 = 5125;
        const INDEX_DATA: u32 = 34963;
        // The greatest value of a type is not a valid index.
        let (component, bytes): (_, Vec<u8>) = if vertices <= usize::from(u16::MAX) {
            (SHORT, corners.iter().flat_map(|&corner| (corner as u16).to_le_bytes()).collect())
        } else {
            (LONG, corners.iter().flat_map(|corner| corner.to_le_bytes()).collect())
        };
        let view = self.view(&bytes, json!({ "target": INDEX_DATA }));
        let count = corners.len();
        self.accessors.add(&json!({ "bufferView": view, "componentType": component, "count": count, "type": "SCALAR" }))
    }

    /// Completes `view` with the bytes, and returns its number.
    pub fn view(&mut self, bytes: &[u8], mut view: Value) -> u32 {
        let offset =
            self.offsets.entry(foldhash::quality::FixedState::default().hash_one(bytes)).or_insert(self.binary.len());
        if !self.binary[*offset..].starts_with(bytes) {
            *offset = self.binary.len();
            self.binary.extend(bytes);
            self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        }
        view["buffer"] = 0.into();
        view["byteOffset"] = (*offset).into();
        view["byteLength"] = bytes.len().into();
        self.views.add(&view)
    }
}
