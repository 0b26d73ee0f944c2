//! How closely copies of a mesh stack.

use glam::{Vec2, Vec3Swizzles};

use super::faces::{self, Face, Shard, faces};
use crate::geometry::{Mesh, Rect};

/// How far over the truth the answer may be.
const TOLERANCE: f32 = 0.0004;
/// A cell this small is as good as a point, which is how upright walls are found.
const POINT: f32 = 0.00001;

/// How far above itself an unturned copy of `mesh` rests: its greatest vertical extent over any point in plan.
///
/// The answer is never too low, and at most 0.5 mm too high unless the mesh is a tangle that outlasts the search.
pub fn pitch(mesh: &Mesh) -> f32 {
    let faces: Vec<Face> = faces(mesh).collect();
    let bounds = faces::bounds(&faces);
    if faces.is_empty() || !bounds.size().is_finite() {
        return bounds.size().y.max(0.0);
    }
    let mut search = Search { reached: 0.0, bound: 0.0, cuts_left: 1_000_000 + 32 * faces.len() };
    let all = search.cell(bounds.plan(), &faces.iter().collect::<Vec<_>>());
    search.descend(&all, 0);
    search.bound.min(bounds.size().y)
}

/// Branch and bound over the plan.
struct Search {
    /// The greatest extent seen at a point.
    reached: f32,
    /// The greatest that a finished cell may hold.
    bound: f32,
    cuts_left: usize,
}

struct Cell<'a> {
    plan: Rect,
    faces: Vec<&'a Face>,
    /// No point of the cell has a greater extent.
    bound: f32,
}

impl Search {
    fn descend(&mut self, cell: &Cell, depth: usize) {
        let size = cell.plan.size();
        if size.max_element() < POINT || depth == 64 {
            self.reached = self.reached.max(cell.bound);
        }
        if cell.bound <= self.reached + TOLERANCE || self.cuts_left == 0 {
            self.bound = self.bound.max(cell.bound);
            return;
        }
        let axis = usize::from(size.y > size.x);
        let (mut low, mut high, middle) = (cell.plan, cell.plan, cell.plan.centre()[axis]);
        (low.max[axis], high.min[axis]) = (middle, middle);
        let mut halves = [low, high].map(|plan| self.cell(plan, &cell.faces));
        halves.sort_by(|a, b| b.bound.total_cmp(&a.bound));
        halves.iter().for_each(|half| self.descend(half, depth + 1));
    }

    fn cell<'a>(&mut self, plan: Rect, faces: &[&'a Face]) -> Cell<'a> {
        self.cuts_left = self.cuts_left.saturating_sub(faces.len());
        let centre = plan.centre();
        let mut faces: Vec<&Face> = faces.iter().copied().filter(|face| face.bounds.plan().meets(plan)).collect();
        let (mut at_centre, mut slope) = (Span::EMPTY, Vec2::ZERO);
        for (y, rise) in faces.iter().filter_map(|face| height_at(face, centre)) {
            slope = if y > at_centre.high { rise } else { slope };
            at_centre.add(y);
        }
        self.reached = self.reached.max(at_centre.length());
        // Shearing changes no vertical extent, and lays a bowl's wall flat so that large cells bound it well.
        let (mut plain, mut sheared) = (Span::EMPTY, Span::EMPTY);
        faces.retain(|&face| {
            let shard = Shard::from(face).over(plan);
            for corner in shard.corners() {
                plain.add(corner.y);
                sheared.add(corner.y - slope.dot(corner.xz() - centre));
            }
            !shard.corners().is_empty()
        });
        Cell { plan, faces, bound: plain.length().min(sheared.length()) }
    }
}

/// The height of a face over a point, and its rise along x and z. Upright faces have none.
fn height_at(face: &Face, point: Vec2) -> Option<(f32, Vec2)> {
    let ([a, b, c], normal) = (face.corners, face.normal());
    let is_inside =
        |(from, to): (glam::Vec3, glam::Vec3)| (to - from).xz().perp_dot(point - from.xz()) * normal.y <= 0.0;
    (face.is_flatter_than(100.0) && [(a, b), (b, c), (c, a)].into_iter().all(is_inside)).then(|| {
        let rise = -normal.xz() / normal.y;
        ((a.y + rise.dot(point - a.xz())).clamp(face.bounds.min.y, face.bounds.max.y), rise)
    })
}

struct Span {
    low: f32,
    high: f32,
}

impl Span {
    const EMPTY: Self = Self { low: f32::INFINITY, high: f32::NEG_INFINITY };

    fn add(&mut self, y: f32) {
        (self.low, self.high) = (self.low.min(y), self.high.max(y));
    }

    fn length(&self) -> f32 {
        (self.high - self.low).max(0.0)
    }
}
