//! The model of a piece that has only a size.

use glam::{Mat3, Vec2, Vec3, Vec3Swizzles};
use setdress_core::{
    content::DeclaredLevel,
    geometry::{Aabb, Mesh, Rect},
};

use crate::model::Model;

/// How thick a board is, in metres: so thin that the level under it loses no headroom to speak of.
pub const BOARD: f32 = 0.001;
const POST: f32 = 0.005;

/// A box of `size` metres once `scale` is applied. With a level below its top it is open shelving, to hold props.
pub fn model(size: Vec3, levels: &[DeclaredLevel], scale: Vec3) -> Model {
    let plan = Rect::centred(Vec2::ZERO, size.xz() / 2.0);
    let mut mesh = Mesh::default();
    let mut block = |Rect { min, max }, bottom, top| {
        mesh.add_cuboid(Aabb { min: Vec3::new(min.x, bottom, min.y), max: Vec3::new(max.x, top, max.y) });
    };
    if levels.iter().all(|level| level.height >= size.y - BOARD) {
        block(plan, 0.0, size.y);
    } else {
        for corner in plan.corners() {
            block(Rect::centred(corner, Vec2::splat(POST)).intersection(plan), 0.0, size.y);
        }
        for level in levels {
            let board = level.outline.as_ref().map_or(plan, |outline| Rect::around(outline.iter().copied()));
            block(board, (level.height - BOARD).max(0.0), level.height);
        }
    }
    mesh.mapped(Mat3::from_diagonal(scale.recip())).into()
}
