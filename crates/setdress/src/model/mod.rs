//! Models as they are drawn: triangles with materials. The engine sees only their [`Mesh`].

mod material;
#[cfg(feature = "models")]
mod read;
mod texture;

use std::{path::Path, sync::Arc};

use glam::{Vec2, Vec3, Vec4};
pub use material::{Alpha, Material};
#[cfg(feature = "models")]
use read::read;
use setdress_core::{Problem, geometry::Mesh};
pub use texture::{Image, Sampler, Texture, UvTransform, Wrap};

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
        read(path, None)
    }

    /// As [`Model::load`], but refuses any reference in the file that leads out of the folder `root`.
    pub fn load_within(path: &Path, root: &Path) -> Result<(Self, Vec<Problem>), Problem> {
        read(path, Some(root))
    }

    /// The files that its textures are in.
    pub fn images(&self) -> impl Iterator<Item = &std::path::Path> {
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

#[cfg(not(feature = "models"))]
fn read(path: &Path, _root: Option<&Path>) -> Result<(Model, Vec<Problem>), Problem> {
    let problem = Problem::error("this build cannot read model files");
    Err(problem.hint("turn on the `models` feature of setdress").in_file(path.display()))
}
