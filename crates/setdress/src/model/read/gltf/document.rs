//! The part of a glTF file's JSON that a still model needs, and the GLB wrapper around it.
//!
//! Nothing is checked until it is used, so a fault in an animation or a camera does not cost the model.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use setdress_core::{Origin, Problem};

use crate::{
    allowance::admit_json,
    model::read::{Result, Source, require},
};

/// The most objects in the JSON.
const OBJECT_LIMIT: u64 = 500_000;

/// Declares structs that read as glTF spells them, with every field optional.
macro_rules! objects {
    ($(struct $name:ident { $($(#[$meta:meta])* $field:ident: $type:ty,)* })*) => {$(
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        pub struct $name { $($(#[$meta])* pub $field: $type,)* }
    )*};
}

/// Accessors, or Draco's attribute ids, by the attribute's name.
pub type Attributes = BTreeMap<String, usize>;

objects! {
    struct Document {
        asset: Asset,
        extensions_required: Vec<String>,
        scene: usize,
        scenes: Vec<Scene>,
        nodes: Vec<Node>,
        skins: Vec<Skin>,
        meshes: Vec<Mesh>,
        accessors: Vec<Accessor>,
        buffer_views: Vec<View>,
        buffers: Vec<Buffer>,
        materials: Vec<Value>,
        textures: Vec<Texture>,
        samplers: Vec<Sampler>,
        images: Vec<Image>,
    }
    struct Asset {
        version: String,
    }
    struct Scene {
        nodes: Vec<usize>,
    }
    struct Node {
        children: Vec<usize>,
        matrix: Option<Box<[f64; 16]>>,
        translation: [f64; 3],
        rotation: Option<[f64; 4]>,
        scale: Option<[f64; 3]>,
        mesh: Option<usize>,
        skin: Option<usize>,
        weights: Option<Vec<f32>>,
        extensions: NodeExtensions,
    }
    struct NodeExtensions {
        #[serde(rename = "EXT_mesh_gpu_instancing")]
        instancing: Instancing,
        #[serde(rename = "KHR_node_visibility")]
        visibility: Visibility,
    }
    struct Instancing {
        attributes: Attributes,
    }
    struct Visibility {
        visible: Option<bool>,
    }
    struct Skin {
        joints: Vec<usize>,
        inverse_bind_matrices: Option<usize>,
    }
    struct Mesh {
        primitives: Vec<Primitive>,
        weights: Vec<f32>,
    }
    struct Primitive {
        attributes: Attributes,
        indices: Option<usize>,
        material: Option<usize>,
        mode: Option<u32>,
        targets: Vec<Attributes>,
        extensions: PrimitiveExtensions,
    }
    struct PrimitiveExtensions {
        #[serde(rename = "KHR_draco_mesh_compression")]
        draco: Option<Draco>,
    }
    struct Draco {
        buffer_view: usize,
        attributes: Attributes,
    }
    struct Accessor {
        buffer_view: Option<usize>,
        byte_offset: u32,
        component_type: u32,
        normalized: bool,
        count: u32,
        r#type: String,
        sparse: Option<Box<Sparse>>,
    }
    struct Sparse {
        count: u32,
        indices: SparseList,
        values: SparseList,
    }
    struct SparseList {
        buffer_view: usize,
        byte_offset: u32,
        component_type: u32,
    }
    struct View {
        buffer: usize,
        byte_offset: u32,
        byte_length: u32,
        byte_stride: u16,
        extensions: ViewExtensions,
    }
    struct ViewExtensions {
        #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")]
        meshopt: Option<Box<Meshopt>>,
    }
    struct Meshopt {
        buffer: usize,
        byte_offset: u32,
        byte_length: u32,
        byte_stride: u16,
        count: u32,
        mode: String,
        filter: Option<String>,
    }
    struct Buffer {
        uri: Option<String>,
    }
    struct Texture {
        source: Option<usize>,
        sampler: Option<usize>,
    }
    struct Sampler {
        wrap_s: u32,
        wrap_t: u32,
        mag_filter: Option<u32>,
        min_filter: Option<u32>,
    }
    struct Image {
        uri: Option<String>,
        buffer_view: Option<usize>,
    }
}

/// One of a list that the file refers to by number.
pub fn entry<'a, T>(list: &'a [T], index: usize, kind: &str) -> Result<&'a T> {
    list.get(index).ok_or_else(|| Problem::error(format!("there is no {kind} {index}")))
}

/// The document, and the binary chunk if the file is a GLB.
pub fn parse<'a>(file: &'a [u8], source: &Source) -> Result<(Document, &'a [u8])> {
    let is_glb = file.starts_with(b"glTF");
    let (json, binary) = if is_glb { chunks(file)? } else { (file, &[][..]) };
    let text = encoding_rs::UTF_8.decode(json).0;
    admit_json(&source.path.to_string_lossy(), &text, crate::model::read::FILE_LIMIT, OBJECT_LIMIT)?;

    let document: Document = serde_json::from_str(text.trim_end_matches('\0')).map_err(|error| {
        let cause = error.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
        let state = if error.is_eof() { "the file is cut short" } else { "this is not glTF 2" };
        let (line, column) = if is_glb { (0, 0) } else { (error.line() as u32, error.column() as u32) };
        let file = source.path.display().to_string().into();
        Problem::error(format!("{state}: {cause}")).at(&Origin { file, line, column })
    })?;
    let version = &document.asset.version;
    require(version.split('.').next() == Some("2"), || format!("this is not glTF 2: its version is `{version}`"))?;
    for name in &document.extensions_required {
        require(is_understood(name), || format!("the model needs the extension `{name}`, which is not supported"))?;
    }
    Ok((document, binary))
}

/// Whether the extension is read here, or cannot change a shape.
fn is_understood(extension: &str) -> bool {
    const READ: [&str; 5] = [
        "draco_mesh_compression",
        "meshopt_compression",
        "mesh_quantization",
        "mesh_gpu_instancing",
        "node_visibility",
    ];
    const HARMLESS: [&str; 4] = ["materials_", "texture_", "lights_", "animation_"];
    let name = extension.split_once('_').map_or("", |(_vendor, name)| name);
    READ.contains(&name) || HARMLESS.iter().any(|family| name.starts_with(family))
}

/// A GLB's JSON, and its binary data.
fn chunks(file: &[u8]) -> Result<(&[u8], &[u8])> {
    fn word(bytes: &[u8], at: usize) -> Option<usize> {
        Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
    }
    /// The contents of the chunk that `bytes` start with, and what follows it.
    fn chunk(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
        bytes.get(8..)?.split_at_checked(word(bytes, 0)?)
    }
    let cut_short = || Problem::error("the file is cut short");
    let body = word(file, 8).and_then(|length| file.get(12..length)).ok_or_else(cut_short)?;
    require(word(file, 4) == Some(2), || "this is not glTF 2: its GLB header has another version".into())?;
    let (json, rest) = chunk(body).ok_or_else(cut_short)?;
    let has_binary = rest.get(4..8) == Some(b"BIN\0");
    Ok((json, if has_binary { chunk(rest).ok_or_else(cut_short)?.0 } else { &[] }))
}
