//! Surfaces with no thickness, which are seen from both sides.

use glam::Vec3;

use super::{Shape, Swatch};

impl Shape {
    /// With a back to every face.
    pub fn two_sided(self) -> Self {
        let mut back = self.clone().mapped(|point, normal| (point, -normal));
        back.faces.iter_mut().for_each(|(_, face)| face.swap(1, 2));
        self + back
    }
}

/// One convex face and its back.
pub(crate) fn flake(swatch: Swatch, points: &[Vec3]) -> Shape {
    let mut shape = Shape::default();
    shape.polygon(swatch, points);
    shape.two_sided()
}

/// A grid of cells, each dyed by its column and row. `place` takes shares of the way across and down.
pub(crate) fn cloth(
    (columns, rows): (i32, i32),
    dye: impl Fn(i32, i32) -> Swatch,
    place: impl Fn(f32, f32) -> Vec3,
) -> Shape {
    let mut shape = Shape::default();
    for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row))) {
        let corner = |(x, y)| place((column + x) as f32 / columns as f32, (row + y) as f32 / rows as f32);
        let mut corners = [(0, 0), (0, 1), (1, 1), (1, 0)].map(corner).to_vec();
        corners.dedup();
        shape.polygon(dye(column, row), &corners);
    }
    shape.two_sided()
}
