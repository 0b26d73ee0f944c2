//! The triangles of a mesh, ready to be cut.

use std::borrow::Borrow;

use glam::{Vec3, Vec3Swizzles};

use crate::geometry::{Aabb, Mesh, Rect};

/// One triangle.
#[derive(Clone, Copy)]
pub struct Face {
    pub corners: [Vec3; 3],
    pub bounds: Aabb,
}

impl Face {
    #[inline]
    pub fn new(corners @ [a, b, c]: [Vec3; 3]) -> Self {
        Self { corners, bounds: Aabb { min: a.min(b).min(c), max: a.max(b).max(c) } }
    }

    /// The face at three of a mesh's positions.
    #[inline]
    pub fn of(mesh: &Mesh, [a, b, c]: [u32; 3]) -> Self {
        Self::new([mesh.positions[a as usize], mesh.positions[b as usize], mesh.positions[c as usize]])
    }

    /// Twice as long as the face's area. Which side it points to cannot be trusted.
    pub fn normal(&self) -> Vec3 {
        let [a, b, c] = self.corners;
        (b - a).cross(c - a)
    }

    /// Whether the face rises by less than `slope` metres in a metre. A face with no area does not.
    pub fn is_flatter_than(&self, slope: f32) -> bool {
        let normal = self.normal();
        normal.xz().length_squared() < slope * slope * normal.y * normal.y
    }

    /// The part between two heights.
    pub fn between(&self, low: f32, high: f32) -> Shard {
        Shard::from(self).within(1, low, high)
    }
}

/// Those of a mesh's `triangles` that have three finite corners, each with its face.
pub fn finite<'a>(
    mesh: &Mesh,
    triangles: impl IntoIterator<Item = &'a [u32; 3]>,
) -> impl Iterator<Item = ([u32; 3], Face)> {
    triangles.into_iter().filter_map(|&triangle| {
        let corner = |i: usize| mesh.positions.get(triangle[i] as usize).copied().unwrap_or(Vec3::NAN);
        let (a, b, c) = (corner(0), corner(1), corner(2));
        (a + b + c).is_finite().then(|| (triangle, Face::new([a, b, c])))
    })
}

/// The faces of `mesh` that have three finite corners. They take five times its memory, so are best not kept.
pub fn faces(mesh: &Mesh) -> impl Iterator<Item = Face> {
    finite(mesh, mesh.opaque.iter().chain(&mesh.glass)).map(|(_, face)| face)
}

pub fn bounds(faces: impl IntoIterator<Item = impl Borrow<Face>>) -> Aabb {
    faces.into_iter().fold(Aabb::EMPTY, |all, face| all.union(face.borrow().bounds))
}

/// What cuts leave of a triangle: a convex polygon, perhaps empty or without area.
#[derive(Clone, Copy)]
pub struct Shard {
    corners: [Vec3; Self::MOST],
    count: usize,
}

impl From<&Face> for Shard {
    fn from(face: &Face) -> Self {
        let mut corners = [Vec3::ZERO; Self::MOST];
        corners[..3].copy_from_slice(&face.corners);
        Self { corners, count: 3 }
    }
}

impl Shard {
    /// Each of up to four cuts adds a corner, and rounding may add one more.
    pub const MOST: usize = 8;

    pub fn corners(&self) -> &[Vec3] {
        &self.corners[..self.count]
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::around(self.corners().iter().copied())
    }

    /// The part from `low` to `high` along an axis, both included.
    pub fn within(mut self, axis: usize, low: f32, high: f32) -> Self {
        self.cut(axis, low, 1.0);
        self.cut(axis, high, -1.0);
        self
    }

    /// The part over a rectangle.
    pub fn over(self, plan: Rect) -> Self {
        self.within(0, plan.min.x, plan.max.x).within(2, plan.min.y, plan.max.y)
    }

    fn cut(&mut self, axis: usize, at: f32, side: f32) {
        let depth = |point: Vec3| (point[axis] - at) * side;
        if self.corners().iter().all(|&corner| depth(corner) >= 0.0) {
            return;
        }
        let whole = *self;
        self.count = 0;
        let mut from = whole.corners[whole.count - 1];
        for &to in whole.corners() {
            let (outer, inner) = if depth(from) < depth(to) { (from, to) } else { (to, from) };
            if depth(outer) < 0.0 && depth(inner) > 0.0 {
                // Always from the inner end, so that neighbours agree on the point to the bit.
                let mut crossing = inner + (outer - inner) * (depth(inner) / (depth(inner) - depth(outer)));
                crossing[axis] = at;
                self.push(crossing);
            }
            if depth(to) >= 0.0 {
                self.push(to);
            }
            from = to;
        }
    }

    fn push(&mut self, corner: Vec3) {
        if let Some(slot) = self.corners.get_mut(self.count) {
            *slot = corner;
            self.count += 1;
        }
    }
}
