//! The space that a mesh takes up, as a few boxes.

use glam::{UVec2, Vec2, Vec3Swizzles};

use super::cover::Cover;
use super::faces::{self, Face, Shard, faces};
use crate::geometry::{Aabb, Mesh, Rect};

const MOST_BOXES: usize = 64;
/// The plan is cut into columns this wide, or wider where there would be more than so many along a side.
const COLUMN: f32 = 0.025;
const MOST_COLUMNS: f32 = 24.0;

/// At most 64 boxes that hold every triangle of `mesh` and the inside of its solids. Closed cupboards count as solid.
pub fn bulk(mesh: &Mesh) -> Vec<Aabb> {
    let bounds = faces::bounds(faces(mesh));
    if bounds.is_empty() || !bounds.size().is_finite() {
        return Vec::from_iter((!bounds.is_empty()).then_some(bounds));
    }
    let mut columns = Columns::new(bounds);
    faces(mesh).for_each(|face| columns.add(&face));
    let trifle = 1e-6 * bounds.size().element_product();
    let mut cover = Cover::new(MOST_BOXES, trifle);
    for z in 0..columns.counts.y {
        // Most of a row merges for free, which is quicker done among few boxes.
        let mut row = Cover::new(MOST_BOXES, trifle);
        (0..columns.counts.x).flat_map(|x| columns.filled(UVec2::new(x, z))).for_each(|block| row.add(block));
        row.finish(MOST_BOXES / 2, 20.0 * trifle).into_iter().for_each(|block| cover.add(block));
    }
    cover.finish(MOST_BOXES, 100.0 * trifle)
}

/// A grid in plan. Each column has the boxes round its geometry, rising, with no triangle between them.
struct Columns {
    bounds: Aabb,
    counts: UVec2,
    blocks: Vec<Vec<Aabb>>,
}

impl Columns {
    fn new(bounds: Aabb) -> Self {
        let counts = (bounds.plan().size() / COLUMN).clamp(Vec2::splat(4.0), Vec2::splat(MOST_COLUMNS)).as_uvec2();
        Self { bounds, counts, blocks: vec![Vec::new(); counts.element_product() as usize] }
    }

    fn plan(&self, column: UVec2) -> Rect {
        let all = self.bounds.plan();
        let line = |at: UVec2| {
            Vec2::select(at.cmpeq(self.counts), all.max, all.min + all.size() * at.as_vec2() / self.counts.as_vec2())
        };
        Rect { min: line(column), max: line(column + 1) }
    }

    fn index(&self, column: UVec2) -> usize {
        (column.y * self.counts.x + column.x) as usize
    }

    fn add(&mut self, face: &Face) {
        let all = self.bounds.plan();
        let scale = self.counts.as_vec2() / all.size().max(Vec2::splat(1e-9));
        let last = self.counts - 1;
        let column = |point: Vec2| ((point - all.min) * scale).as_uvec2().min(last);
        let (first, end) = (column(face.bounds.min.xz()), column(face.bounds.max.xz()));
        if first == end {
            return self.insert(first, face.bounds);
        }
        // The outer sides are left uncut, so that rounding loses nothing.
        let sides = |columns: &Self, at: UVec2, axis: usize| {
            let plan = columns.plan(at);
            let low = if at[axis] == first[axis] { f32::NEG_INFINITY } else { plan.min[axis] };
            (low, if at[axis] == end[axis] { f32::INFINITY } else { plan.max[axis] })
        };
        for z in first.y..=end.y {
            let (back, front) = sides(self, first.with_y(z), 1);
            let strip = Shard::from(face).within(2, back, front);
            let reach = strip.bounds();
            for x in column(reach.min.xz()).x.max(first.x)..=column(reach.max.xz()).x.min(end.x) {
                let (left, right) = sides(self, UVec2::new(x, z), 0);
                let block = strip.within(0, left, right).bounds();
                if !block.is_empty() {
                    self.insert(UVec2::new(x, z), block);
                }
            }
        }
    }

    fn insert(&mut self, column: UVec2, block: Aabb) {
        // Closing thin gaps bounds the number of blocks in a column.
        let gap = self.bounds.size().y / 64.0;
        let index = self.index(column);
        let blocks = &mut self.blocks[index];
        let first = blocks.iter().take_while(|other| other.max.y + gap < block.min.y).count();
        let count = blocks[first..].iter().take_while(|other| other.min.y - gap <= block.max.y).count();
        if count == 1 {
            blocks[first] = blocks[first].union(block);
        } else {
            let merged = blocks.drain(first..first + count).fold(block, Aabb::union);
            blocks.insert(first, merged);
        }
    }

    /// A column's blocks, joined across every gap that is walled in on four sides.
    ///
    /// No triangle crosses a gap, so it is wholly inside a solid or wholly outside, and one height decides.
    fn filled(&self, column: UVec2) -> Vec<Aabb> {
        let is_walled = |y: f32| {
            let is_wall =
                |at: UVec2| self.blocks[self.index(at)].iter().any(|block| block.min.y <= y && y <= block.max.y);
            (0..column.x).any(|x| is_wall(column.with_x(x)))
                && (column.x..self.counts.x).rev().any(|x| is_wall(column.with_x(x)))
                && (0..column.y).any(|z| is_wall(column.with_y(z)))
                && (column.y..self.counts.y).rev().any(|z| is_wall(column.with_y(z)))
        };
        let (plan, mut floor) = (self.plan(column), self.bounds.min.y);
        let mut filled: Vec<Aabb> = Vec::new();
        for &(mut block) in &self.blocks[self.index(column)] {
            if floor < block.min.y && is_walled((floor + block.min.y) / 2.0) {
                let gap = Aabb { min: plan.min.extend(floor).xzy(), max: plan.max.extend(floor).xzy() };
                block = block.union(gap).union(filled.pop().unwrap_or(gap));
            }
            floor = block.max.y;
            filled.push(block);
        }
        filled
    }
}
