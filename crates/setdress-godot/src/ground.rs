//! A height field from the triangles of a designer's ground.

use godot::prelude::*;
use setdress::{
    Problem,
    geometry::Mesh,
    glam::{UVec2, Vec2, Vec3, Vec3Swizzles},
};

/// Samples are this far apart, or farther where there would be more than so many cells along a side.
const CELL: f32 = 0.5;
const MOST_CELLS: f32 = 512.0;
/// How far outside a triangle a sample still counts as on it, as a share of the triangle. It closes seams.
const SLACK: f32 = 1e-4;

/// The fields of a scene's `terrain` that follows the mesh's highest faces. Where there are none, it is at its lowest.
pub fn terrain(mesh: &Mesh) -> Result<VarDictionary, Problem> {
    let bounds = mesh.bounds();
    let (first, size) = (bounds.min.xz(), bounds.size().xz());
    if !(size.is_finite() && size.min_element() > 0.0) {
        return Err(Problem::error("the ground covers no area"));
    }
    let cells = (size / CELL).ceil().min(Vec2::splat(MOST_CELLS));
    let (step, last) = (size / cells, cells.as_uvec2());
    let mut rows = vec![vec![f32::NEG_INFINITY; last.x as usize + 1]; last.y as usize + 1];
    for triangle in mesh.triangles() {
        let [a, b, c] = triangle.map(|corner| (corner.xz() - first) / step);
        let (min, max) = (a.min(b).min(c).floor().as_uvec2(), a.max(b).max(c).ceil().as_uvec2().min(last));
        for at in (min.y..=max.y).flat_map(|z| (min.x..=max.x).map(move |x| UVec2::new(x, z))) {
            if let Some(weights) = weights([a, b, c], at.as_vec2()) {
                let height = &mut rows[at.y as usize][at.x as usize];
                *height = height.max(weights.dot(Vec3::from(triangle.map(|corner| corner.y))));
            }
        }
    }
    let lowest = rows.iter().flatten().copied().filter(|height| height.is_finite()).reduce(f32::min);
    let lowest = lowest.ok_or_else(|| Problem::error("the ground has no face that looks up"))?;
    let row = |row: &Vec<f32>| row.iter().map(|height| height.max(lowest)).collect::<PackedFloat32Array>().to_variant();
    Ok(vdict! {
        "at" => Vector2::new(first.x, first.y),
        "size" => Vector2::new(size.x, size.y),
        "heights" => &rows.iter().map(row).collect::<VarArray>(),
    })
}

/// A point's share of each corner, if it is in the triangle.
fn weights([a, b, c]: [Vec2; 3], point: Vec2) -> Option<Vec3> {
    let areas = Vec3::from([(b, c), (c, a), (a, b)].map(|(from, to)| (from - point).perp_dot(to - point)));
    Some(areas / areas.element_sum()).filter(|weights| weights.is_finite() && weights.min_element() >= -SLACK)
}
