//! The faces of a mesh, found by height.

use super::faces::{Face, finite};
use crate::geometry::{Aabb, Mesh};

/// How many faces make a run.
const RUN: usize = 32;

pub struct Strata<'a> {
    mesh: &'a Mesh,
    /// By their lowest points, rising.
    entries: Vec<Entry>,
    /// The highest point of each run of faces, so that most runs can be passed over.
    tops: Vec<f32>,
}

struct Entry {
    bottom: f32,
    top: f32,
    triangle: [u32; 3],
}

impl<'a> Strata<'a> {
    /// Those that are finite, and their bounds.
    pub fn new(mesh: &'a Mesh) -> (Self, Aabb) {
        let (mut entries, mut all) = (Vec::with_capacity(mesh.opaque.len() + mesh.glass.len()), Aabb::EMPTY);
        finite(mesh, mesh.opaque.iter().chain(&mesh.glass)).for_each(|(triangle, Face { bounds, .. })| {
            all = all.union(bounds);
            entries.push(Entry { bottom: bounds.min.y, top: bounds.max.y, triangle });
        });
        entries.sort_by(|a, b| a.bottom.total_cmp(&b.bottom));
        let tops = entries.chunks(RUN).map(|run| run.iter().fold(all.min.y, |top, entry| top.max(entry.top))).collect();
        (Self { mesh, entries, tops }, all)
    }

    pub fn all(&self) -> impl Iterator<Item = Face> + Clone {
        self.entries.iter().map(|entry| Face::of(self.mesh, entry.triangle))
    }

    /// The faces that reach between two heights, by their lowest points.
    pub fn between(&self, low: f32, high: f32) -> impl Iterator<Item = Face> {
        let under = &self.entries[..self.entries.partition_point(|entry| entry.bottom <= high)];
        let runs = under.chunks(RUN).zip(&self.tops).filter(move |(_, top)| **top >= low);
        let entries = runs.flat_map(|(run, _)| run).filter(move |entry| entry.top >= low);
        entries.map(|entry| Face::of(self.mesh, entry.triangle))
    }
}
