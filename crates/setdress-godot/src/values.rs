//! Godot's values as the engine's, and back. The two have the same axes and units.

use godot::{
    builtin::{AnyArray, AnyDictionary},
    prelude::*,
};
use serde_json::Value;
use setdress::{
    Problem,
    geometry::Mesh,
    glam::{DQuat, DVec3, Vec3},
};

/// Deeper than any edit. It ends the walk of a dictionary that holds itself.
const DEEPEST: usize = 16;
/// The most values in an edit, which bounds arrays that hold each other many times over.
const MOST_VALUES: usize = 4_000_000;

/// `what` is how a message names the value.
pub fn typed<T: FromGodot>(value: &Variant, what: &str, expected: &str) -> Result<T, Problem> {
    value.try_to_relaxed().map_err(|_| Problem::error(format!("{what} should be {expected}, and is {}", noun(value))))
}

/// A dictionary's field, or `default` if it has none.
pub fn field<T: FromGodot>(fields: &AnyDictionary, key: &str, expected: &str, default: T) -> Result<T, Problem> {
    fields.get(key).map_or(Ok(default), |value| typed(&value, &format!("`{key}`"), expected))
}

fn noun(value: &Variant) -> String {
    match value.get_type() {
        VariantType::NIL => "null".into(),
        VariantType::OBJECT if !value.booleanize() => "a freed object".into(),
        other => format!("of type {}", other.as_str()),
    }
}

/// A dictionary as the JSON that it stands for, with vectors as lists. A string is taken to be JSON already.
pub fn json_text(value: &Variant) -> Result<String, Problem> {
    match value.get_type() {
        VariantType::STRING => Ok(value.to_string()),
        VariantType::DICTIONARY => Ok(json(value, 0, &mut 0)?.to_string()),
        _ => Err(Problem::error(format!("an edit should be a Dictionary or JSON text, and is {}", noun(value)))),
    }
}

fn json(value: &Variant, depth: usize, count: &mut usize) -> Result<Value, Problem> {
    *count += 1;
    if depth > DEEPEST || *count > MOST_VALUES {
        let message = format!("the edit is past the limit of {DEEPEST} levels or {MOST_VALUES} values");
        return Err(Problem::error(message).hint("does it hold itself?"));
    }
    let numbers = |all: &[f32]| all.iter().map(|&it| number(it.into())).collect::<Result<Value, _>>();
    let mut inner = |value: Variant| json(&value, depth + 1, count);
    match value.get_type() {
        VariantType::NIL => Ok(Value::Null),
        VariantType::BOOL => Ok(value.to::<bool>().into()),
        VariantType::INT => Ok(value.to::<i64>().into()),
        VariantType::FLOAT => number(value.to()),
        VariantType::STRING | VariantType::STRING_NAME => Ok(value.to_string().into()),
        VariantType::VECTOR2 => numbers(&value.to::<Vector2>().to_array()),
        VariantType::VECTOR3 => numbers(&value.to::<Vector3>().to_array()),
        VariantType::PACKED_FLOAT32_ARRAY => numbers(value.to::<PackedFloat32Array>().as_slice()),
        VariantType::PACKED_VECTOR2_ARRAY => {
            value.to::<PackedVector2Array>().as_slice().iter().map(|point| numbers(&point.to_array())).collect()
        }
        VariantType::PACKED_STRING_ARRAY => {
            Ok(value.to::<PackedStringArray>().as_slice().iter().map(String::from).collect())
        }
        VariantType::ARRAY => value.to::<AnyArray>().iter_shared().map(inner).collect(),
        VariantType::DICTIONARY => {
            value.to::<AnyDictionary>().iter_shared().map(|(key, value)| Ok((key.to_string(), inner(value)?))).collect()
        }
        _ => Err(Problem::error(format!("an edit cannot hold a value that is {}", noun(value)))),
    }
}

/// Godot's JSON parser makes a float of every number, so a whole one may stand for an integer.
fn number(value: f64) -> Result<Value, Problem> {
    if !value.is_finite() {
        return Err(Problem::error(format!("an edit cannot hold the number {value}")));
    }
    Ok(if (value as i64) as f64 == value { (value as i64).into() } else { value.into() })
}

/// Joins surfaces, which each have `positions` and may have `indices`, a `transform` and `glass`.
pub fn mesh(surfaces: &AnyArray) -> Result<Mesh, Problem> {
    let mut mesh = Mesh::default();
    for surface in surfaces.iter_shared() {
        let surface: AnyDictionary = typed(&surface, "a surface", "a Dictionary")?;
        let positions = field(&surface, "positions", "a PackedVector3Array", PackedVector3Array::new())?;
        let transform = field(&surface, "transform", "a Transform3D", Transform3D::IDENTITY)?;
        let mut indices = field(&surface, "indices", "a PackedInt32Array", PackedInt32Array::new())?.to_vec();
        if indices.is_empty() {
            indices.extend(0..positions.len() as i32);
        }
        if !indices.len().is_multiple_of(3) || indices.iter().any(|&index| index as usize >= positions.len()) {
            return Err(Problem::error("a surface's `indices` should be whole triangles of its `positions`"));
        }
        let first = mesh.positions.len() as u32;
        mesh.positions.extend(positions.as_slice().iter().map(|&at| Vec3::from((transform * at).to_array())));
        // Godot's front faces run clockwise.
        let order = if transform.basis.determinant() < 0.0 { [0, 1, 2] } else { [0, 2, 1] };
        let faces = if field(&surface, "glass", "a bool", false)? { &mut mesh.glass } else { &mut mesh.opaque };
        faces.extend(indices.chunks(3).map(|face| order.map(|corner| first + face[corner] as u32)));
    }
    if mesh.positions.iter().all(|position| position.is_finite()) {
        Ok(mesh)
    } else {
        Err(Problem::error("a surface has a position that is not finite"))
    }
}

pub fn vector(value: Vec3) -> Vector3 {
    Vector3::from_array(value.to_array())
}

/// With no scale.
pub fn pose(position: DVec3, rotation: DQuat) -> Transform3D {
    let [x, y, z] = DVec3::AXES.map(|axis| vector((rotation * axis).as_vec3()));
    Transform3D::from_cols(x, y, z, vector(position.as_vec3()))
}

/// Godot's sRGB, from linear RGB.
pub fn colour(linear: Vec3, alpha: f32) -> Color {
    let encode = |value: f32| {
        if value <= 0.003_130_8 { value * 12.92 } else { 1.055 * libm::powf(value, 1.0 / 2.4) - 0.055 }
    };
    Color::from_rgba(encode(linear.x), encode(linear.y), encode(linear.z), alpha)
}

pub fn strings(all: impl IntoIterator<Item = impl AsRef<str>>) -> PackedStringArray {
    all.into_iter().map(|text| GString::from(text.as_ref())).collect()
}
