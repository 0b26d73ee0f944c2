//! Finds the levels of a model, and the space that it takes up.

mod level;

pub use level::{Ceiling, Level, Purpose};

use crate::geometry::{Aabb, Mesh, Rect, Region};

/// The surfaces that things can stand on, highest first. So far each is the rectangle round the flat faces at one height.
pub fn levels(mesh: &Mesh, purpose: Purpose) -> Vec<Level> {
    let least = if purpose == Purpose::Host { 0.08 } else { 0.02 };
    let mut faces: Vec<Aabb> = mesh
        .triangles()
        .filter(|[a, b, c]| (b - a).cross(c - a).y > 0.0)
        .map(Aabb::around)
        .filter(|face| face.size().y < 1e-4)
        .collect();
    faces.sort_by(|a, b| b.max.y.total_cmp(&a.max.y));
    let mut levels = Vec::new();
    for run in faces.chunk_by(|a, b| a.max.y - b.max.y < 1e-4) {
        let (y, plan) = (run[0].max.y, run.iter().fold(Rect::EMPTY, |all, face| all.union(face.plan())));
        if plan.size().min_element() >= least {
            let above = mesh.triangles().map(Aabb::around).filter(|b| b.min.y > y + 1e-3 && b.size().y < 1e-4);
            let headroom = above.filter(|b| b.plan().meets(plan)).map(|b| b.min.y - y).reduce(f32::min);
            let ceilings = headroom.map(|clearance| Ceiling { over: plan, clearance }).into_iter().collect();
            let region = Region::polygon(plan.corners());
            levels.push(Level { y, region, headroom, ceilings, enclosed: false, main: false });
        }
    }
    if let Some(main) = main_level(&levels) {
        levels[main].main = true;
    }
    levels
}

/// Which of `levels`, highest first, is the main surface.
pub fn main_level(levels: &[Level]) -> Option<usize> {
    let largest = levels.iter().filter(|level| !level.enclosed).map(|level| level.region.area()).reduce(f32::max)?;
    levels.iter().position(|level| !level.enclosed && level.region.area() >= 0.7 * largest)
}

/// A few boxes that cover every triangle and the inside of solids.
pub fn bulk(mesh: &Mesh) -> Vec<Aabb> {
    Some(mesh.bounds()).filter(|bounds| !bounds.is_empty()).into_iter().collect()
}

/// How far above itself an unturned copy rests.
pub fn pitch(mesh: &Mesh) -> f32 {
    mesh.bounds().size().y.max(0.0)
}
