//! Covers an outline with convex wings, each as large as the walls allow.
//!
//! A wing's roof rises from each of its sides but the gables. Wings overlap, and the highest roof shows,
//! which gives the ridges, hips and valleys of a straight skeleton with none of its special cases.

use glam::Vec2;

use super::convex::{Convex, HalfPlane, distance, edges, triangles};
use crate::geometry::{Rect, Region};

/// Points this near to a line are on it.
const NEAR: f32 = 1e-3;

/// A convex part of a building.
pub struct Wing {
    pub plan: Convex,
    /// The lines of the walls that bound it.
    pub sides: Vec<Side>,
}

/// The line of one wall, or of several in a row.
#[derive(Clone, Copy, PartialEq)]
pub struct Side {
    pub ends: (Vec2, Vec2),
    pub line: HalfPlane,
    pub is_gable: bool,
}

/// The wings of a simple polygon, largest first.
pub fn wings(outline: &Region, gabled: bool) -> Vec<Wing> {
    let ring = corners(&outline.rings[0]);
    let side = |ends| Side { ends, line: HalfPlane::inside(ends), is_gable: false };
    let mut sides: Vec<Side> = edges(&ring).map(side).collect();
    if gabled {
        choose_gables(&mut sides);
    }
    if edges(&sides).all(|(a, b)| a.line.depth(b.ends.1) > 0.0) {
        return vec![Wing { plan: Convex(ring), sides }];
    }
    // From the ends of the wings first, then from wherever is still bare.
    let mut ends = sides.clone();
    ends.sort_by(|a, b| b.is_gable.cmp(&a.is_gable).then(a.length().total_cmp(&b.length())));
    let mut seeds = ends.iter().map(|side| side.middle() + side.line.normal * 4.0 * NEAR);
    let (mut wings, mut bare) = (Vec::<Wing>::new(), triangles(&ring));
    loop {
        let is_bare = |seed: &Vec2| outline.contains(*seed) && !wings.iter().any(|wing| wing.holds(*seed));
        let Some(seed) = seeds.find(is_bare).or_else(|| bare.last().map(Convex::middle)) else { break };
        let wing = Wing::around(seed, &sides, outline.bounds());
        let last = bare.last().cloned();
        Convex::subtract(&mut bare, &Vec::from_iter(wing.sides.iter().map(|side| side.line.grown(NEAR))));
        // A piece that its own wing leaves whole is a sliver.
        bare.pop_if(|piece| Some(&*piece) == last.as_ref() && piece.middle() == seed);
        wings.extend(Some(wing).filter(|wing| !wing.plan.is_empty()));
    }
    wings.sort_by(|a, b| b.plan.area().total_cmp(&a.plan.area()));
    wings
}

/// The points of a ring at which it turns.
fn corners(ring: &[Vec2]) -> Vec<Vec2> {
    let mut ring = ring.to_vec();
    for index in (0..ring.len()).rev() {
        let count = ring.len();
        if count > 3 && distance(ring[index], (ring[(index + count - 1) % count], ring[(index + 1) % count])) < NEAR {
            ring.remove(index);
        }
    }
    ring
}

/// A gable closes the end of a wing, between two walls that run back from it side by side. Short walls go first.
fn choose_gables(sides: &mut [Side]) {
    let count = sides.len();
    let mut order: Vec<usize> = (0..count).collect();
    // A square's ridge runs along X, whatever its winding and first point.
    let rank = |side: &Side| side.length() - side.line.normal.x.abs() * 4.0 * NEAR;
    order.sort_by(|&a, &b| rank(&sides[a]).total_cmp(&rank(&sides[b])));
    for index in order {
        let (before, side, after) = (sides[(index + count - 1) % count], sides[index], sides[(index + 1) % count]);
        let runs_back = |other: Side| !other.is_gable && other.line.normal.dot(side.line.normal).abs() < 0.5;
        let juts = side.line.depth(before.ends.0) > 0.0 && side.line.depth(after.ends.1) > 0.0;
        let across = HalfPlane::at(side.middle(), side.line.normal.perp());
        let is_close_behind = |other: &Side| {
            let [from, to] = [other.ends.0, other.ends.1].map(|end| across.depth(end));
            let depth = side.line.depth(other.ends.0.lerp(other.ends.1, from / (from - to)));
            from * to <= 0.0 && (NEAR..0.7 * side.length()).contains(&depth)
        };
        sides[index].is_gable = juts && runs_back(before) && runs_back(after) && !sides.iter().any(is_close_behind);
    }
}

impl Side {
    pub fn length(&self) -> f32 {
        self.ends.0.distance(self.ends.1)
    }

    fn middle(&self) -> Vec2 {
        self.ends.0.midpoint(self.ends.1)
    }
}

impl Wing {
    /// Cuts the plane down by the nearest wall that is still in it, until none is.
    fn around(seed: Vec2, all: &[Side], bounds: Rect) -> Self {
        let facing = all.iter().filter(|side| side.line.depth(seed) > 0.0);
        let mut inside: Vec<(Side, (Vec2, Vec2))> = facing.map(|&side| (side, side.ends)).collect();
        let mut sides = Vec::new();
        // Of two walls that meet at the nearest point, the one that the seed faces more squarely cuts off less.
        let rank = |(side, part): &(Side, _)| distance(seed, *part) - side.line.depth(seed) * NEAR;
        while let Some(&(nearest, _)) = inside.iter().min_by(|a, b| rank(a).total_cmp(&rank(b))) {
            let line = nearest.line.grown(-NEAR);
            inside.retain_mut(|(side, part)| *side != nearest && line.cut(*part).map(|rest| *part = rest).is_some());
            sides.push(nearest);
        }
        let plan = Convex(bounds.corners().to_vec()).within(sides.iter().map(|side| side.line));
        Self { plan, sides }
    }

    fn holds(&self, point: Vec2) -> bool {
        self.sides.iter().all(|side| side.line.depth(point) >= 0.0)
    }

    /// The lines that its roof rises from.
    pub fn eaves(&self) -> impl Iterator<Item = HalfPlane> + Clone {
        let has_eaves = self.sides.iter().any(|side| !side.is_gable);
        self.sides.iter().filter(move |side| !side.is_gable || !has_eaves).map(|side| side.line)
    }

    /// Its plan with every side moved outward, and sharp corners cut short.
    pub fn grown(&self, by: f32) -> Convex {
        let room = Rect::around(self.plan.0.iter().copied()).grown(Vec2::splat(2.0 * by));
        let count = self.plan.0.len();
        let bevels = self.plan.edges().enumerate().filter_map(|(index, (at, next))| {
            let ways = [self.plan.0[(index + count - 1) % count], next].map(|to| (to - at).normalize_or_zero());
            (ways[0].dot(ways[1]) > 0.3).then(|| HalfPlane::at(at, (ways[0] + ways[1]).normalize()).grown(1.7 * by))
        });
        Convex(room.corners().to_vec()).within(self.sides.iter().map(|side| side.line.grown(by)).chain(bevels))
    }
}
