//! Rays against the opaque faces of a mesh.

use glam::Vec3;

use super::faces::{Face, finite};
use crate::geometry::{Aabb, Mesh};

/// The most triangles in a leaf.
const LEAF: usize = 4;

/// A bounding volume tree, split along a Morton curve because that is the quickest to build.
pub struct Rays<'a> {
    mesh: &'a Mesh,
    /// Depth first.
    nodes: Vec<Node>,
    /// In the order of the leaves.
    triangles: Vec<[u32; 3]>,
}

#[derive(Clone, Copy)]
struct Node {
    bounds: Aabb,
    /// The node after all of this one's descendants.
    after: u32,
    /// Where its own triangles end. They begin where the previous node's end, so only a leaf has any.
    end: u32,
}

/// A direction that is tried from many nearby points.
pub struct Ray {
    direction: Vec3,
    stopped_by: Option<u32>,
}

impl From<Vec3> for Ray {
    fn from(direction: Vec3) -> Self {
        Self { direction, stopped_by: None }
    }
}

/// Where a ray passes through a face.
#[derive(Clone, Copy)]
pub struct Hit {
    /// In lengths of the ray's direction.
    pub distance: f32,
    /// Whether the face is wound to face the ray's origin.
    pub facing: bool,
}

impl<'a> Rays<'a> {
    pub fn new(mesh: &'a Mesh, bounds: Aabb) -> Self {
        let extent = bounds.size().max_element().max(1e-6);
        let key = |index: usize, face: Face| {
            let cell = ((face.bounds.centre() - bounds.min) * (511.0 / extent)).as_uvec3();
            // Large faces get trees of their own, where they swell no small face's box. They stop most rays, so go first.
            let size = face.bounds.size().max_element() / extent;
            let class = u32::from(size < 0.2) + u32::from(size < 0.04);
            u64::from(class << 27 | spread(cell.y) << 2 | spread(cell.x) << 1 | spread(cell.z)) << 32 | index as u64
        };
        let mut keys = Vec::with_capacity(mesh.opaque.len());
        for (index, triangle) in mesh.opaque.iter().enumerate() {
            keys.extend(finite(mesh, [triangle]).map(|(_, face)| key(index, face)));
        }
        keys.sort_unstable();
        let mut rays = Self { mesh, nodes: Vec::with_capacity(keys.len()), triangles: Vec::with_capacity(keys.len()) };
        if !keys.is_empty() {
            rays.grow(&keys);
        }
        rays
    }

    fn grow(&mut self, keys: &[u64]) -> Aabb {
        let index = self.nodes.len();
        let mut node = Node { bounds: Aabb::EMPTY, after: 0, end: self.triangles.len() as u32 };
        self.nodes.push(node);
        if keys.len() <= LEAF {
            for triangle in keys.iter().map(|&key| self.mesh.opaque[key as u32 as usize]) {
                node.bounds = node.bounds.union(Face::of(self.mesh, triangle).bounds.grown(Vec3::splat(1e-5)));
                self.triangles.push(triangle);
            }
            node.end += keys.len() as u32;
        } else {
            let bit = 1 << (keys[0] ^ keys[keys.len() - 1]).ilog2();
            let (low, high) = keys.split_at(keys.partition_point(|key| key & bit == 0));
            node.bounds = self.grow(low).union(self.grow(high));
        }
        self.nodes[index] = Node { after: self.nodes.len() as u32, ..node };
        node.bounds
    }

    /// Offers the hits within `reach` to `accept`, in no order, until it takes one. Tells which triangle that was.
    pub fn cast(&self, origin: Vec3, direction: Vec3, reach: f32, mut accept: impl FnMut(Hit) -> bool) -> Option<u32> {
        let inverse = direction.recip().clamp(Vec3::splat(-1e20), Vec3::splat(1e20));
        let mut index = 0;
        while let Some(node) = self.nodes.get(index) {
            let (a, b) = ((node.bounds.min - origin) * inverse, (node.bounds.max - origin) * inverse);
            let (enter, leave) = (a.min(b).max_element(), a.max(b).min_element());
            if (enter > leave) | (leave < 0.0) | (enter > reach) {
                index = node.after as usize;
                continue;
            }
            let is_taken = |&triangle: &u32| {
                self.hit(triangle, origin, direction).is_some_and(|hit| hit.distance <= reach && accept(hit))
            };
            let first = index.checked_sub(1).map_or(0, |previous| self.nodes[previous].end);
            if let Some(triangle) = (first..node.end).find(is_taken) {
                return Some(triangle);
            }
            index += 1;
        }
        None
    }

    pub fn is_blocked(&self, origin: Vec3, direction: Vec3) -> bool {
        self.cast(origin, direction, f32::INFINITY, |_| true).is_some()
    }

    /// The same, trying first the triangle that stopped `ray` last time.
    pub fn stops(&self, origin: Vec3, ray: &mut Ray) -> bool {
        let hits = |triangle: u32| self.hit(triangle, origin, ray.direction).is_some();
        if !ray.stopped_by.is_some_and(hits) {
            ray.stopped_by = self.cast(origin, ray.direction, f32::INFINITY, |_| true);
        }
        ray.stopped_by.is_some()
    }

    /// The distance to the first face.
    pub fn distance(&self, origin: Vec3, direction: Vec3) -> f32 {
        let mut nearest = f32::INFINITY;
        self.cast(origin, direction, f32::INFINITY, |hit| {
            nearest = nearest.min(hit.distance);
            false
        });
        nearest
    }

    /// Möller and Trumbore's test, a little generous so that no ray slips between neighbours.
    #[inline]
    fn hit(&self, triangle: u32, origin: Vec3, direction: Vec3) -> Option<Hit> {
        const SLACK: f32 = 1e-5;
        let [corner, b, c] = Face::of(self.mesh, self.triangles[triangle as usize]).corners;
        let (first, second) = (b - corner, c - corner);
        let (across, offset) = (direction.cross(second), origin - corner);
        let (scale, lever) = (1.0 / first.dot(across), offset.cross(first));
        let (u, v, distance) = (offset.dot(across) * scale, direction.dot(lever) * scale, second.dot(lever) * scale);
        ((u >= -SLACK) & (v >= -SLACK) & (u + v <= 1.0 + SLACK) & (distance > 0.0))
            .then_some(Hit { distance, facing: scale > 0.0 })
    }
}

/// Puts two zeros before each of nine bits.
fn spread(bits: u32) -> u32 {
    let steps = [(16, 0x0300_00ff), (8, 0x0300_f00f), (4, 0x030c_30c3), (2, 0x0924_9249)];
    steps.iter().fold(bits, |bits, (shift, mask)| (bits | bits << shift) & mask)
}
