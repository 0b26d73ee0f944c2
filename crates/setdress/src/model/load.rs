//! Reading model files.

use std::{path::Path, sync::Arc};

use glam::{DMat4, Vec2, Vec3};
use setdress_core::Problem;

use super::{Alpha, Image, Material, Model, Part, Texture};
use crate::files;

impl Model {
    /// Reads a glTF, GLB or OBJ file. The problems beside the model are warnings.
    pub fn load(path: &Path) -> Result<(Self, Vec<Problem>), Problem> {
        Self::load_within(path, path.ancestors().last().filter(|_| path.is_absolute()).unwrap_or(Path::new("/")))
    }

    /// As [`Model::load`], but refuses any reference that leads out of `root`.
    pub fn load_within(path: &Path, root: &Path) -> Result<(Self, Vec<Problem>), Problem> {
        let is_obj = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("obj"));
        let parts = if is_obj { read_obj(path, root) } else { read_gltf(path, root) };
        let parts = parts.map_err(|error| Problem::error(error.to_string()).in_file(path.display()))?;
        Ok((Self { parts }, Vec::new()))
    }
}

type Parts = Result<Vec<Part>, Box<dyn std::error::Error>>;

fn read_obj(path: &Path, root: &Path) -> Parts {
    let dir = path.parent().unwrap_or(path);
    let bytes = files::read_bytes(path, 1 << 29)?;
    let text = String::from_utf8_lossy(&bytes);
    let (models, materials) =
        tobj::load_obj_buf(&mut text.as_bytes(), &tobj::GPU_LOAD_OPTIONS, |name| tobj::load_mtl(dir.join(name)))?;
    let materials = materials.unwrap_or_default().into_iter().map(|authored| {
        let image = authored.diffuse_texture.and_then(|name| files::resolve_within(root, dir, &name).ok());
        let opacity = authored.dissolve.unwrap_or(1.0);
        Arc::new(Material {
            colour: Vec3::from(authored.diffuse.unwrap_or([0.8; 3])).extend(opacity),
            colour_texture: image.filter(|path| path.exists()).map(|path| Texture::new(Image::File(path).into())),
            alpha: if opacity < 1.0 { Alpha::Blend } else { Alpha::Opaque },
            ..Material::default()
        })
    });
    let materials: Vec<_> = materials.collect();
    let parts = models.into_iter().map(|tobj::Model { mesh, .. }| Part {
        positions: mesh.positions.chunks_exact(3).map(Vec3::from_slice).collect(),
        uvs: mesh.texcoords.chunks_exact(2).map(|uv| Vec2::new(uv[0], 1.0 - uv[1])).collect(),
        triangles: mesh.indices.as_chunks().0.to_vec(),
        material: mesh.material_id.and_then(|id| materials.get(id).cloned()).unwrap_or_default(),
        ..Part::default()
    });
    Ok(parts.collect())
}

fn read_gltf(path: &Path, root: &Path) -> Parts {
    let dir = path.parent().unwrap_or(path);
    let file = gltf::Gltf::from_slice(&files::read_bytes(path, 1 << 29)?)?;
    let mut buffers = Vec::new();
    for buffer in file.buffers() {
        buffers.push(match buffer.source() {
            gltf::buffer::Source::Bin => file.blob.clone().unwrap_or_default(),
            gltf::buffer::Source::Uri(uri) => files::read_bytes(&files::resolve_within(root, dir, uri)?, 1 << 29)?,
        });
    }
    let image = |source| match source {
        gltf::image::Source::Uri { uri, .. } => files::resolve_within(root, dir, uri).ok().map(Image::File),
        gltf::image::Source::View { view, .. } => buffers[view.buffer().index()]
            .get(view.offset()..view.offset() + view.length())
            .map(|bytes| Image::Bytes(bytes.into())),
    };
    let images: Vec<_> = file.images().map(|authored| image(authored.source()).map(Arc::new)).collect();
    let scene = file.default_scene().or(file.scenes().next()).ok_or("the file has no scene")?;
    let mut waiting: Vec<_> = scene.nodes().map(|node| (node, DMat4::IDENTITY)).collect();
    let mut parts = Vec::new();
    while let Some((node, parent)) = waiting.pop() {
        let world = parent * glam::Mat4::from_cols_array_2d(&node.transform().matrix()).as_dmat4();
        waiting.extend(node.children().map(|child| (child, world)));
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            let reader = primitive.reader(|buffer| Some(&buffers[buffer.index()]));
            let points = reader.read_positions().into_iter().flatten();
            let positions: Vec<_> =
                points.map(|point| world.transform_point3(Vec3::from(point).into()).as_vec3()).collect();
            let indices: Vec<u32> =
                reader.read_indices().map_or((0..positions.len() as u32).collect(), |read| read.into_u32().collect());
            let mirrored = world.determinant() < 0.0;
            let triangles =
                indices.as_chunks().0.iter().map(|&[a, b, c]| if mirrored { [a, c, b] } else { [a, b, c] }).collect();
            let turn = world.inverse().transpose();
            let normals = reader.read_normals().into_iter().flatten();
            let normals =
                normals.map(|normal| turn.transform_vector3(Vec3::from(normal).into()).normalize().as_vec3()).collect();
            let uvs = reader.read_tex_coords(0).into_iter().flat_map(|read| read.into_f32()).map(Vec2::from).collect();
            let authored = primitive.material();
            let base = authored.pbr_metallic_roughness();
            let image = base.base_color_texture().and_then(|info| images[info.texture().source().index()].clone());
            let material = Arc::new(Material {
                colour: base.base_color_factor().into(),
                colour_texture: image.map(Texture::new),
                alpha: if authored.alpha_mode() == gltf::material::AlphaMode::Blend {
                    Alpha::Blend
                } else {
                    Alpha::Opaque
                },
                double_sided: authored.double_sided(),
                ..Material::default()
            });
            parts.push(Part { positions, normals, uvs, triangles, material, ..Part::default() });
        }
    }
    Ok(parts)
}
