//! Triangles and materials, for drawing.

use std::ffi::{c_char, c_void};

use setdress::{
    Axes,
    glam::Vec2,
    model::{Alpha, Material, Model, Part},
};

use crate::{
    arguments::given,
    assets::SetdressAssets,
    owned::{Store, hand_over},
    problems::{Report, SetdressProblem, attempt},
};

/// How a surface looks, as in glTF. Colours are linear. An exported GLB has the other textures.
#[repr(C)]
pub struct SetdressMaterial {
    pub name: *const c_char,
    /// RGBA.
    pub colour: [f32; 4],
    /// A PNG or JPEG file's bytes, which multiply the colour. NULL if there is none, or it cannot be read.
    pub image: *const c_void,
    pub image_size: usize,
    pub emissive: [f32; 3],
    pub metallic: f32,
    pub roughness: f32,
    /// The surface is cut away where alpha is below this.
    pub alpha_cutoff: f32,
    /// Whether things behind it can be seen.
    pub is_glass: bool,
    pub double_sided: bool,
}

/// Triangles of one material.
#[repr(C)]
pub struct SetdressPart {
    pub vertex_count: usize,
    /// Three numbers for each vertex.
    pub positions: *const f32,
    /// Three for each, or NULL for flat shading.
    pub normals: *const f32,
    /// Two for each, or NULL.
    pub uvs: *const f32,
    /// Four for each, or NULL. They multiply the material's colour.
    pub colours: *const f32,
    pub index_count: usize,
    /// Three for each triangle. From outside they run clockwise for Unity, and otherwise anticlockwise.
    pub indices: *const u32,
    pub material: SetdressMaterial,
}

/// A model, as a placement's transform applies to it.
#[repr(C)]
pub struct SetdressModel {
    pub part_count: usize,
    pub parts: *const SetdressPart,
}

impl SetdressMaterial {
    fn new(store: &mut Store, material: &Material) -> Self {
        let image = material.colour_texture.as_ref().and_then(|texture| texture.image.bytes().ok()).unwrap_or_default();
        Self {
            name: store.text(material.name.as_str()),
            colour: material.colour.into(),
            image_size: image.len(),
            image: store.array(image.into_owned()).cast(),
            emissive: material.emissive.into(),
            metallic: material.metallic,
            roughness: material.roughness,
            alpha_cutoff: if let Alpha::Mask(cutoff) = material.alpha { cutoff } else { 0.0 },
            is_glass: material.is_glass(),
            double_sided: material.double_sided,
        }
    }
}

impl SetdressPart {
    fn new(store: &mut Store, part: &Part, axes: Axes) -> Self {
        let transform = part.material.colour_texture.as_ref().and_then(|texture| texture.transform);
        let uv = |&uv: &Vec2| axes.uv(transform.map_or(uv, |transform| transform.apply(uv))).to_array();
        Self {
            vertex_count: part.positions.len(),
            positions: store
                .array(part.positions.iter().map(|it| axes.point(it.as_dvec3()).as_vec3().to_array()))
                .cast(),
            normals: store
                .array(part.normals.iter().map(|it| axes.direction(it.as_dvec3()).as_vec3().to_array()))
                .cast(),
            uvs: store.array(part.uvs.iter().map(uv)).cast(),
            colours: store.array(part.colours.iter().map(|colour| colour.to_array())).cast(),
            index_count: part.triangles.len() * 3,
            indices: store.array(part.triangles.iter().map(|&corners| axes.triangle(corners))).cast(),
            material: SetdressMaterial::new(store, &part.material),
        }
    }
}

impl SetdressModel {
    fn new(store: &mut Store, model: &Model, axes: Axes) -> Self {
        let parts = Vec::from_iter(model.parts.iter().map(|part| SetdressPart::new(store, part, axes)));
        Self { part_count: parts.len(), parts: store.array(parts) }
    }
}

pub fn stored_model(store: &mut Store, model: &Model, axes: Axes) -> *const SetdressModel {
    let model = SetdressModel::new(store, model, axes);
    store.array([model])
}

/// The model of one of setdress_pieces.
#[unsafe(no_mangle)]
pub extern "C" fn setdress_model(
    assets: Option<&SetdressAssets>,
    piece: u32,
    error: Option<&mut *mut SetdressProblem>,
) -> *mut SetdressModel {
    attempt(error, || {
        let SetdressAssets { assets, axes } = given(assets, "assets")?;
        let id = assets.library.pieces().nth(piece as usize);
        let id = id.ok_or_else(|| Report::misuse(format!("there is no piece {piece}")))?;
        let model = assets.model(id).map_err(|problem| Report::new(&problem, assets.describe(&problem)))?;
        hand_over(|store| Ok(SetdressModel::new(store, &model, *axes)))
    })
}
