//! Models as they are drawn: triangles with materials. The engine sees only their [`Mesh`].

mod material;
#[cfg(feature = "models")]
mod read;
mod texture;

use std::{path::Path, sync::Arc};

use glam::{Vec2, Vec3, Vec4};
pub use material::{Alpha, Material};
#[cfg(feature = "models")]
pub(crate) use read::read;
use setdress_core::{Problem, geometry::Mesh};
pub use texture::{Image, Sampler, Texture, UvTransform, Wrap};

use crate::home::Home;

/// The most that one model may have.
pub(crate) const TRIANGLE_LIMIT: u64 = 5_000_000;
pub(crate) const VERTEX_LIMIT: u64 = 10_000_000;

/// A model as authored, with its node hierarchy flattened.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// One or more for each material.
    pub parts: Vec<Part>,
}

/// Triangles of one material, wound anticlockwise when seen from outside.
///
/// Each optional attribute is empty or as long as `positions`.
#[derive(Clone, Debug, Default)]
pub struct Part {
    /// In authored units.
    pub positions: Vec<Vec3>,
    /// Optional, of unit length. Without them the part is flat-shaded.
    pub normals: Vec<Vec3>,
    /// Optional, with the origin at the image's top left.
    pub uvs: Vec<Vec2>,
    /// Optional, for textures that ask for a second set.
    pub second_uvs: Vec<Vec2>,
    /// Optional, for a normal texture: a unit direction, then 1 or -1 for the handedness.
    pub tangents: Vec<Vec4>,
    /// Optional linear RGBA, multiplied into the material's colour.
    pub colours: Vec<Vec4>,
    /// Indices into the attributes.
    pub triangles: Vec<[u32; 3]>,
    /// Parts that share the `Arc` share the material in an export.
    pub material: Arc<Material>,
}

impl Model {
    /// Reads a glTF, GLB or OBJ file. The problems beside the model are warnings.
    pub fn load(path: &Path) -> Result<(Self, Vec<Problem>), Problem> {
        read(path, &Home::default())
    }

    /// As [`Model::load`], but refuses any reference in the file that leads out of the folder `root`.
    pub fn load_within(path: &Path, root: &Path) -> Result<(Self, Vec<Problem>), Problem> {
        read(path, &Home::folder(root))
    }

    /// The files that its textures are in.
    pub fn images(&self) -> impl Iterator<Item = &Path> {
        let textures = self.parts.iter().flat_map(|part| part.material.textures());
        textures.filter_map(|texture| if let Image::File(path) = &*texture.image { Some(path.as_path()) } else { None })
    }

    /// The bare triangles.
    pub fn mesh(&self) -> Mesh {
        let mut mesh = Mesh::default();
        for part in &self.parts {
            let first = mesh.positions.len() as u32;
            mesh.positions.extend(&part.positions);
            let faces = if part.material.is_glass() { &mut mesh.glass } else { &mut mesh.opaque };
            faces.extend(part.triangles.iter().map(|face| face.map(|i| first + i)));
        }
        mesh
    }
}

#[cfg(feature = "models")]
impl Part {
    /// The bytes of its optional attributes.
    fn attribute_bytes(&self) -> usize {
        let Self { normals, uvs, second_uvs, tangents, colours, .. } = self;
        size_of_val(&normals[..])
            + size_of_val(&uvs[..])
            + size_of_val(&second_uvs[..])
            + size_of_val(&tangents[..])
            + size_of_val(&colours[..])
    }
}

/// Bare triangles, in plain grey and clear glass.
impl From<Mesh> for Model {
    fn from(Mesh { positions, opaque, glass }: Mesh) -> Self {
        let plain = Material { name: "plain".into(), colour: Vec4::new(0.55, 0.5, 0.44, 1.0), ..Material::default() };
        let clear =
            Material { name: "glass".into(), colour: Vec4::ONE.with_w(0.2), alpha: Alpha::Blend, ..plain.clone() };
        let faces = [(opaque, plain), (glass, clear)].into_iter().filter(|(triangles, _)| !triangles.is_empty());
        let part = |(triangles, material)| Part {
            positions: positions.clone(),
            triangles,
            material: Arc::new(material),
            ..Part::default()
        };
        Self { parts: faces.map(part).collect() }
    }
}

#[cfg(not(feature = "models"))]
pub(crate) fn read(path: &Path, _home: &Home) -> Result<(Model, Vec<Problem>), Problem> {
    let problem = Problem::error("this build cannot read model files");
    Err(problem.hint("turn on the `models` feature of setdress").in_file(path.display()))
}
