//! The surfaces of ponds.

use std::sync::{Arc, LazyLock};

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use setdress_core::{
    outdoors::{
        Pond,
        massing::{HalfPlane, Slope, triangles},
    },
    scene::Terrain,
};

use super::canvas::{add_polygon, colour};
use super::ground::{halves, sample};
use crate::model::{Alpha, Material, Part};

static WATER: LazyLock<Arc<Material>> = LazyLock::new(|| {
    Arc::new(Material { name: "Water".into(), roughness: 0.12, alpha: Alpha::Blend, ..Material::default() })
});

/// Measured from the pond's origin. On a terrain it reaches to wherever the ground rises out of it.
pub fn surface(pond: &Pond, terrain: Option<&Terrain>) -> Part {
    let mut part = Part { material: WATER.clone(), ..Part::default() };
    let [shallow, deep] = [0x6fa6a0, 0x3f8196].map(colour);
    let corner = |at: Vec2, depth: f32| {
        let share = (depth / 0.45).clamp(0.0, 1.0);
        (Vec3::new(at.x, pond.level, at.y), shallow.lerp(deep, share).extend(0.85 * share.sqrt()))
    };
    let Some(terrain) = terrain else {
        for triangle in pond.region.rings.iter().flat_map(|ring| triangles(ring)) {
            add_polygon(&mut part, triangle.0.iter().rev().map(|&at| corner(at, 0.3)));
        }
        return part;
    };
    let (area, last) = (pond.area(), UVec2::from(terrain.samples) - 2);
    let [min, max] = [area.min, area.max].map(|at| ((at - terrain.at) / terrain.cell()).as_uvec2().min(last));
    for triangle in (min.y..=max.y).flat_map(|z| (min.x..=max.x).flat_map(move |x| halves(UVec2::new(x, z)))) {
        let bed = Slope { corners: triangle.map(|at| sample(terrain, at, pond.origin)).to_vec() };
        let plan = bed.plan();
        if plan.0.iter().chain([&plan.middle()]).any(|&at| pond.region.contains(at)) {
            let (normal, first) = (bed.normal(), bed.corners[0]);
            let under = HalfPlane::at(first.xz(), normal.xz() / normal.y).grown(pond.level - first.y);
            add_polygon(&mut part, plan.within([under]).0.iter().rev().map(|&at| corner(at, under.depth(at))));
        }
    }
    part
}
