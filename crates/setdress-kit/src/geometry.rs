//! Triangles as the kit hands them over.

use glam::Vec3;

use crate::{Swatch, shape::Shape};

/// A built piece, in metres.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Geometry {
    /// One for each swatch that it uses.
    pub parts: Vec<Part>,
}

/// Triangles of one swatch, wound anticlockwise when seen from outside.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// How they look.
    pub swatch: Swatch,
    /// The corners.
    pub positions: Vec<Vec3>,
    /// One of unit length for each position.
    pub normals: Vec<Vec3>,
    /// Indices into `positions` and `normals`.
    pub triangles: Vec<[u32; 3]>,
}

impl Geometry {
    /// Sorts a shape's faces by swatch. Faces of different swatches never share a corner.
    pub(crate) fn of(shape: &Shape) -> Self {
        let mut parts = Vec::new();
        let mut part_of = [None; Swatch::ALL.len()];
        let mut index_of = vec![None; shape.corners.len()];
        for &(swatch, face) in &shape.faces {
            let slot = *part_of[swatch as usize].get_or_insert_with(|| {
                parts.push(Part { swatch, positions: Vec::new(), normals: Vec::new(), triangles: Vec::new() });
                parts.len() - 1
            });
            let part = &mut parts[slot];
            let face = face.map(|corner| {
                *index_of[corner as usize].get_or_insert_with(|| {
                    let (point, normal) = shape.corners[corner as usize];
                    part.positions.push(point);
                    part.normals.push(normal.normalize());
                    part.positions.len() as u32 - 1
                })
            });
            part.triangles.push(face);
        }
        Self { parts }
    }
}
