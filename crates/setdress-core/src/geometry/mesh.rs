//! Bare triangles: all that the engine needs of a model.

use glam::Vec3;

use super::Aabb;

/// Triangles, in any state of repair. Open edges, duplicates and either winding are fine.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// The corners.
    pub positions: Vec<Vec3>,
    /// Indices into `positions`, for faces that block the view.
    pub opaque: Vec<[u32; 3]>,
    /// The same for glass, which carries and obstructs props but does not hide them.
    pub glass: Vec<[u32; 3]>,
}

impl Mesh {
    /// The twelve triangles of a box, wound to face outward.
    pub fn cuboid(bounds: Aabb) -> Self {
        let mut mesh = Self::default();
        mesh.add_cuboid(bounds);
        mesh
    }

    /// Adds the twelve triangles of an opaque box, wound to face outward.
    pub fn add_cuboid(&mut self, Aabb { min, max }: Aabb) {
        const FACES: [[u32; 4]; 6] =
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        let first = self.positions.len() as u32;
        let corner = |i: u32| Vec3::select(glam::BVec3::new(i & 1 != 0, i & 2 != 0, i & 4 != 0), max, min);
        self.positions.extend((0..8).map(corner));
        for face in FACES {
            let [a, b, c, d] = face.map(|i| first + i);
            self.opaque.extend([[a, b, c], [a, c, d]]);
        }
    }

    /// The corners of every triangle, opaque ones first.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> + Clone {
        self.opaque.iter().chain(&self.glass).map(|face| face.map(|i| self.positions[i as usize]))
    }

    /// The bounds of the triangles. Positions that no triangle uses do not count.
    pub fn bounds(&self) -> Aabb {
        self.triangles()
            .fold(Aabb::EMPTY, |all, [a, b, c]| all.union(Aabb { min: a.min(b).min(c), max: a.max(b).max(c) }))
    }

    /// The mesh under a linear map. A map that mirrors also reverses the winding, so faces keep their outside.
    #[must_use]
    pub fn mapped(mut self, map: glam::Mat3) -> Self {
        self.positions.iter_mut().for_each(|position| *position = map * *position);
        if map.determinant() < 0.0 {
            self.opaque.iter_mut().chain(&mut self.glass).for_each(|face| face.swap(1, 2));
        }
        self
    }
}
