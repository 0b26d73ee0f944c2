//! Turns a patch into polygons with few edges, only ever by giving up area, or only ever by gaining it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, IVec2};

use super::patch::{Patch, Tile, UNITS};
use super::plan::Frame;
use crate::geometry::Region;

/// A part becomes a plain rectangle if that keeps this share of its area.
const RECTANGLE: f64 = 0.96;
/// The share of a part's area that one edge less is worth. It leaves about twenty on a circle.
const EDGE_WORTH: f64 = 0.0022;
/// With more corners than this, an edge less is worth four times as much.
const MANY: usize = 40;

/// A region inside `patch`, and a patch between the two.
pub fn outline(patch: &Patch, frame: Frame) -> (Region, Patch) {
    let (mut rings, mut kept) = (Vec::new(), Vec::new());
    for part in patch.parts() {
        if let Some(tile) = rectangle(&part) {
            rings.push(frame.rect(tile).corners().to_vec());
            kept.push(tile);
        } else {
            let mut polygon = Polygon::trace(&part);
            polygon.simplify(EDGE_WORTH * part.area() * UNITS * UNITS);
            rings.extend(polygon.rings(frame));
            kept.extend(part.tiles());
        }
    }
    (Region { rings }, Patch::of(kept))
}

/// A region that holds a `part` with no holes. It gains up to `worth` square metres for each edge that it saves.
pub fn enclosure(part: &Patch, frame: Frame, worth: f64) -> Region {
    // What the outside gives up, the part gains.
    let mut outside = Polygon::trace(part);
    outside.corners.iter_mut().for_each(|corner| std::mem::swap(&mut corner.previous, &mut corner.next));
    outside.simplify(worth * UNITS * UNITS);
    Region { rings: outside.rings(frame).into_iter().map(|ring| ring.into_iter().rev().collect()).collect() }
}

/// The largest rectangle in a part, if it is nearly all of it.
fn rectangle(part: &Patch) -> Option<Tile> {
    let widest: Vec<Tile> = part.rows().flat_map(|row| row.iter().copied().max_by_key(|tile| tile.size().x)).collect();
    let front = part.bounds().max.y;
    let (mut best, mut least) = (None, RECTANGLE * part.area());
    for (first, &(mut tile)) in widest.iter().enumerate() {
        for row in &widest[first..] {
            tile = Tile::new([tile.min.x.max(row.min.x), tile.max.x.min(row.max.x)], [tile.min.y, row.max.y]);
            if tile.area() > least {
                (best, least) = (Some(tile), tile.area());
            } else if (Tile { max: tile.max.with_y(front), ..tile }).area() <= least {
                break;
            }
        }
    }
    best
}

#[derive(Clone, Copy)]
struct Corner {
    at: DVec2,
    previous: usize,
    next: usize,
    gone: bool,
}

/// Rings as linked lists, with the inside on the `perp()` side.
struct Polygon {
    corners: Vec<Corner>,
    /// The corners that were traced, in rising z. Those made later follow them in `corners`.
    traced: usize,
}

/// A triangle that can be cut off to save an edge.
struct Cut {
    triangle: [DVec2; 3],
    /// Whether its middle point takes the place of two corners. Otherwise that point is a corner, and goes.
    joins: bool,
}

impl Cut {
    /// The area lost. Joining waits until the steps of the rows are gone, or it would only deepen them.
    fn cost(&self, worth: f64) -> f64 {
        let [a, b, c] = self.triangle;
        turn(a, b, c).abs() / 2.0 + if self.joins { worth / 2.0 } else { 0.0 }
    }
}

fn turn(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    (b - a).perp_dot(c - b)
}

impl Polygon {
    fn trace(part: &Patch) -> Self {
        // Each tile has a side down its left and one up its right. At one z, the ends of sides pair off in order of x.
        let mut ends: Vec<(IVec2, bool, usize)> = Vec::with_capacity(4 * part.tiles().len());
        for &Tile { min, max } in part.tiles() {
            for (at, left) in [(min.with_y(max.y), true), (min, true), (max.with_y(min.y), false), (max, false)] {
                ends.push((at, left, ends.len()));
            }
        }
        ends.sort_unstable_by_key(|&(at, left, number)| (at.y, at.x, left, number));
        let mut places = vec![0; ends.len()];
        ends.iter().enumerate().for_each(|(place, end)| places[end.2] = place);
        let corner = |(place, &(at, _, number)): (usize, &(IVec2, bool, usize))| {
            let (along, across) = (places[number ^ 1], place ^ 1);
            let (previous, next) = if number % 2 == 0 { (across, along) } else { (along, across) };
            Corner { at: at.as_dvec2(), previous, next, gone: false }
        };
        let mut polygon = Self { corners: ends.iter().enumerate().map(corner).collect(), traced: ends.len() };
        for index in 0..ends.len() {
            if polygon.bend(index) == 0.0 {
                polygon.remove(index);
            }
        }
        polygon
    }

    /// Positive at a corner that juts out.
    fn bend(&self, index: usize) -> f64 {
        let corner = self.corners[index];
        turn(self.corners[corner.previous].at, corner.at, self.corners[corner.next].at)
    }

    fn remove(&mut self, index: usize) {
        let Corner { previous, next, .. } = self.corners[index];
        self.corners[index].gone = true;
        self.corners[previous].next = next;
        self.corners[next].previous = previous;
    }

    /// A corner that juts out can be cut off. Two that jut in can give way to where their outer edges meet.
    fn cut_at(&self, index: usize) -> Option<Cut> {
        let corner = self.corners[index];
        let (before, after) = (self.corners[corner.previous], self.corners[corner.next]);
        if corner.gone || after.next == corner.previous {
            return None;
        }
        if self.bend(index) >= 0.0 {
            return Some(Cut { triangle: [before.at, corner.at, after.at], joins: false });
        }
        let (inward, outward) = (corner.at - before.at, self.corners[after.next].at - after.at);
        (self.bend(corner.next) < 0.0 && inward.perp_dot(outward) < 0.0).then(|| {
            let meeting = corner.at + inward * ((after.at - corner.at).perp_dot(outward) / inward.perp_dot(outward));
            Cut { triangle: [corner.at, meeting, after.at], joins: true }
        })
    }

    /// Whether no other part of the boundary reaches into the cut.
    fn is_clear(&self, cut: &Cut) -> bool {
        let [a, b, c] = cut.triangle;
        let (min, max) = (a.min(b).min(c), a.max(b).max(c));
        let (traced, made) = self.corners.split_at(self.traced);
        let traced = &traced[traced.partition_point(|corner| corner.at.y < min.y)..];
        let near = traced.iter().take_while(|corner| corner.at.y <= max.y).chain(made);
        let mut others = near.filter(|corner| !corner.gone && corner.at.cmpge(min).all() && corner.at.cmple(max).all());
        let side = turn(a, b, c).signum();
        let inside = |at| [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| side * turn(from, to, at) >= 0.0);
        // An edge can pass through the new point's two sides without having an end between them.
        let crosses = |corner: &Corner| {
            let (p, q) = (corner.at, self.corners[corner.next].at);
            !corner.gone && turn(p, q, a) * turn(p, q, b) < 0.0 && turn(a, b, p) * turn(a, b, q) < 0.0 && q != a
        };
        let intrudes = |at: DVec2| at != a && at != c && (cut.joins || at != b) && inside(at);
        !(others.any(|corner| intrudes(corner.at)) || cut.joins && self.corners.iter().any(crosses))
    }

    /// Makes the cheapest cuts first, up to `worth` each.
    fn simplify(&mut self, worth: f64) {
        let entry = |polygon: &Self, index| Some(Reverse((polygon.cut_at(index)?.cost(worth).to_bits(), index)));
        let mut queue: BinaryHeap<_> = (0..self.traced).filter_map(|index| entry(self, index)).collect();
        let mut count = self.corners.iter().filter(|corner| !corner.gone).count();
        while let Some(Reverse((cost, index))) = queue.pop() {
            if f64::from_bits(cost) > if count > MANY { 4.0 * worth } else { worth } {
                break;
            }
            let still_due = |cut: &Cut| cut.cost(worth).to_bits() == cost && self.is_clear(cut);
            let Some(cut) = self.cut_at(index).filter(still_due) else { continue };
            let Corner { previous, next, .. } = self.corners[index];
            self.remove(index);
            if cut.joins {
                let (made, after) = (self.corners.len(), self.corners[next].next);
                self.remove(next);
                self.corners.push(Corner { at: cut.triangle[1], previous, next: after, gone: false });
                (self.corners[previous].next, self.corners[after].previous) = (made, made);
            }
            count -= 1;
            let mut changed = self.corners[self.corners[previous].previous].previous;
            for _ in 0..4 + usize::from(cut.joins) {
                queue.extend(entry(self, changed));
                changed = self.corners[changed].next;
            }
        }
    }

    fn rings(mut self, frame: Frame) -> Vec<Vec<glam::Vec2>> {
        let mut rings = Vec::new();
        for mut index in 0..self.corners.len() {
            let mut ring = Vec::new();
            while !std::mem::replace(&mut self.corners[index].gone, true) {
                ring.push(frame.metres(self.corners[index].at));
                index = self.corners[index].next;
            }
            if !ring.is_empty() {
                rings.push(ring);
            }
        }
        rings
    }
}
