//! Models, as the arrays and material settings that Godot draws.

use std::{borrow::Cow, sync::Arc};

use godot::{classes::mesh::ArrayType, obj::IndexEnum, prelude::*};
use setdress::{
    glam::{Vec2, Vec3, Vec4},
    model::{Alpha, Material, Model, Part, Texture, Wrap},
};

use crate::values::{colour, vector};

/// The triangles and materials of a piece, a building or the ground.
///
/// [SetdressLooks] turns it into a [Mesh].
#[derive(GodotClass)]
#[class(no_init, tool)]
pub struct SetdressModel {
    pub(crate) model: Arc<Model>,
    pub(crate) look: u64,
}

#[godot_api]
impl SetdressModel {
    /// The same for all that look alike, for as long as one of them is kept.
    #[func]
    fn get_key(&self) -> i64 {
        self.look.cast_signed()
    }

    /// Each has the `arrays` that [method ArrayMesh.add_surface_from_arrays] takes, and a `material`'s settings.
    #[func]
    fn get_surfaces(&self) -> Array<VarDictionary> {
        let surface = |part: &Part| vdict! { "arrays" => &arrays(part), "material" => &material(&part.material) };
        self.model.parts.iter().filter(|part| !part.triangles.is_empty()).map(surface).collect()
    }

    /// The corners of every triangle after `scale`, for [method ConcavePolygonShape3D.set_faces].
    #[func]
    fn get_faces(&self, scale: Vector3) -> PackedVector3Array {
        let mesh = self.model.mesh().mapped(setdress::glam::Mat3::from_diagonal(scale.to_array().into()));
        mesh.triangles().flat_map(|[a, b, c]| [a, c, b]).map(vector).collect()
    }
}

fn arrays(part: &Part) -> VarArray {
    let part = if part.normals.is_empty() { Cow::Owned(faceted(part)) } else { Cow::Borrowed(part) };
    let points = |all: &[Vec3]| all.iter().copied().map(vector).collect::<PackedVector3Array>().to_variant();
    let uvs = |all: &[Vec2]| all.iter().map(|uv| Vector2::new(uv.x, uv.y)).collect::<PackedVector2Array>().to_variant();
    // Godot keeps 8 bits of each channel, which are too few for linear colours.
    let colours: PackedColorArray = part.colours.iter().map(|rgba| colour(rgba.truncate(), rgba.w)).collect();
    let tangents: PackedFloat32Array = part.tangents.iter().flat_map(Vec4::to_array).collect();
    // Godot's front faces run clockwise.
    let indices: PackedInt32Array =
        part.triangles.iter().flat_map(|&[a, b, c]| [a, c, b].map(|it| it as i32)).collect();

    let mut arrays: VarArray = (0..ArrayType::ENUMERATOR_COUNT).map(|_| Variant::nil()).collect();
    for (slot, count, values) in [
        (ArrayType::VERTEX, part.positions.len(), points(&part.positions)),
        (ArrayType::NORMAL, part.normals.len(), points(&part.normals)),
        (ArrayType::TEX_UV, part.uvs.len(), uvs(&part.uvs)),
        (ArrayType::TEX_UV2, part.second_uvs.len(), uvs(&part.second_uvs)),
        (ArrayType::COLOR, colours.len(), colours.to_variant()),
        (ArrayType::TANGENT, tangents.len(), tangents.to_variant()),
        (ArrayType::INDEX, indices.len(), indices.to_variant()),
    ] {
        if count > 0 {
            arrays.set(slot.to_index(), &values);
        }
    }
    arrays
}

/// The part with corners and a normal of its own for each triangle, since Godot has no flat shading.
fn faceted(part: &Part) -> Part {
    fn spread<T: Copy>(part: &Part, values: &[T]) -> Vec<T> {
        part.triangles.iter().flatten().filter_map(|&corner| values.get(corner as usize).copied()).collect()
    }
    let positions = spread(part, &part.positions);
    let normal = |face: &[Vec3]| [(face[1] - face[0]).cross(face[2] - face[0]).normalize_or(Vec3::Y); 3];
    Part {
        normals: positions.chunks(3).flat_map(normal).collect(),
        uvs: spread(part, &part.uvs),
        second_uvs: spread(part, &part.second_uvs),
        tangents: Vec::new(),
        colours: spread(part, &part.colours),
        triangles: (0..part.triangles.len() as u32).map(|face| [0, 1, 2].map(|corner| face * 3 + corner)).collect(),
        material: part.material.clone(),
        positions,
    }
}

/// Its keys are the properties of a `StandardMaterial3D`, with a PNG or JPEG in place of each texture.
fn material(material: &Material) -> VarDictionary {
    // The numbers of `BaseMaterial3D`'s enums, which the smallest build of the bindings leaves out.
    const CULL_DISABLED: i64 = 2;
    const TRANSPARENCY_ALPHA: i64 = 1;
    const TRANSPARENCY_ALPHA_SCISSOR: i64 = 2;
    const GREEN: i64 = 1;
    const BLUE: i64 = 2;
    const EMISSION_OP_MULTIPLY: i64 = 1;
    /// How much of what is behind it the clearest glass still covers.
    const GLASS: f32 = 0.25;

    let alpha = material.colour.w * (1.0 - material.transmission * (1.0 - GLASS));
    let mut fields = vdict! {
        "resource_name" => material.name.as_str(),
        "albedo_color" => colour(material.colour.truncate(), alpha),
        "metallic" => material.metallic,
        "roughness" => material.roughness,
        "vertex_color_use_as_albedo" => true,
        "vertex_color_is_srgb" => true,
        "emission_enabled" => material.emissive != Vec3::ZERO,
        "emission" => colour(material.emissive, 1.0),
    };
    if material.double_sided {
        fields.set("cull_mode", CULL_DISABLED);
    }
    if let Alpha::Mask(cutoff) = material.alpha {
        fields.set("transparency", TRANSPARENCY_ALPHA_SCISSOR);
        fields.set("alpha_scissor_threshold", cutoff);
    } else if material.is_glass() {
        fields.set("transparency", TRANSPARENCY_ALPHA);
    }
    let mut add = |key: &str, texture: &Option<Texture>, settings: &dyn Fn(&Texture) -> VarDictionary| {
        let Some(texture) = texture else { return };
        match texture.image.bytes() {
            Ok(bytes) => {
                fields.set(key, &PackedByteArray::from(&*bytes));
                fields.extend_dictionary(&settings(texture), true);
            }
            Err(problem) => godot_warn!("setdress: {problem}"),
        }
    };
    add("albedo_texture", &material.colour_texture, &layout);
    add("metallic_texture", &material.metallic_roughness_texture, &|_| vdict! { "metallic_texture_channel" => BLUE });
    add(
        "roughness_texture",
        &material.metallic_roughness_texture,
        &|_| vdict! { "roughness_texture_channel" => GREEN },
    );
    add("emission_texture", &material.emissive_texture, &|it| {
        vdict! { "emission_operator" => EMISSION_OP_MULTIPLY, "emission_on_uv2" => it.second_uvs }
    });
    add("normal_texture", &material.normal_texture, &|it| {
        vdict! { "normal_enabled" => true, "normal_scale" => it.strength }
    });
    add("ao_texture", &material.occlusion_texture, &|it| vdict! { "ao_enabled" => true, "ao_on_uv2" => it.second_uvs });
    fields
}

/// Godot lays all of a material's textures alike, and cannot turn them.
fn layout(texture: &Texture) -> VarDictionary {
    const NEAREST: u32 = 9728;
    const FILTER_NEAREST_WITH_MIPMAPS: i64 = 2;
    const FILTER_LINEAR_WITH_MIPMAPS: i64 = 3;

    let (transform, is_crisp) = (texture.transform.unwrap_or_default(), texture.sampler.enlarging == Some(NEAREST));
    vdict! {
        "uv1_scale" => Vector3::new(transform.scale[0], transform.scale[1], 1.0),
        "uv1_offset" => Vector3::new(transform.offset[0], transform.offset[1], 0.0),
        "texture_repeat" => texture.sampler.wrap != [Wrap::Clamp; 2],
        "texture_filter" => if is_crisp { FILTER_NEAREST_WITH_MIPMAPS } else { FILTER_LINEAR_WITH_MIPMAPS },
    }
}
