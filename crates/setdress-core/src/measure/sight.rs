//! Tells what is in view from what is shut away or buried in a solid.

use std::cell::RefCell;

use glam::{IVec2, Vec3};

use super::Purpose;
use super::bands::HAIR;

use super::patch::{Patch, Tile, units};
use super::plan::Frame;
use super::rays::{Ray, Rays};
use crate::geometry::{Aabb, Mesh};

/// A spot is in view if this many of 256 upward directions are free. That is 3.5%, so that a count along other
/// directions still finds 2%.
const LEAST_FREE: usize = 9;
/// The middle of a prop is no higher than this over its level.
const HIGHEST_EYE: f32 = 0.45;
/// What is thicker than this overhead is taken for another solid, and not for the lid of a cupboard.
const THICKEST_LID: f32 = 0.1;
/// Views are taken this far apart at most, and up to four times as close where they differ.
const SPACING: i32 = units(0.3);
/// A cell this small is not looked at more closely.
const FINEST: i32 = units(0.08);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum View {
    Dark,
    Dim,
    Open,
}

/// A part of a level, by how well it can be seen. What is dim is in neither patch.
#[derive(Default)]
pub struct Seen {
    pub open: Patch,
    pub dark: Patch,
}

pub struct Sight<'a> {
    pub rays: Rays<'a>,
    frame: Frame,
    purpose: Purpose,
    /// Those that were free last come first, since they are likely to be free again.
    directions: RefCell<Vec<Ray>>,
    /// A smaller set, to find darkness quickly.
    glance: RefCell<Vec<Ray>>,
}

/// Directions spread evenly over the sky, on a Fibonacci spiral that starts at the horizon.
fn sky(count: usize) -> RefCell<Vec<Ray>> {
    // The cosine and sine of the golden angle.
    let (step, mut heading) = (glam::Vec2::new(-0.737_368_9, 0.675_490_3), glam::Vec2::new(0.6, 0.8));
    let direction = |index: usize| {
        let y = (index as f32 + 0.5) / count as f32;
        heading = step.rotate(heading);
        let plan = heading * (1.0 - y * y).sqrt();
        Ray::from(Vec3::new(plan.x, y, plan.y))
    };
    RefCell::new((0..count).map(direction).collect())
}

impl<'a> Sight<'a> {
    pub fn new(mesh: &'a Mesh, bounds: Aabb, frame: Frame, purpose: Purpose) -> Self {
        Self { rays: Rays::new(mesh, bounds), frame, purpose, directions: sky(256), glance: sky(48) }
    }

    fn view_from(&self, eye: Vec3) -> View {
        let mut directions = self.directions.borrow_mut();
        let mut free = 0;
        for index in 0..directions.len() {
            if index == LEAST_FREE
                && free == 0
                && self.glance.borrow_mut().iter_mut().all(|ray| self.rays.stops(eye, ray))
            {
                return View::Dark;
            }
            if !self.rays.stops(eye, &mut directions[index]) {
                directions[..=index].rotate_right(1);
                free += 1;
                if free == LEAST_FREE {
                    return View::Open;
                }
            }
        }
        if free > 2 { View::Dim } else { View::Dark }
    }

    /// The worse of the views from the middle of a flat prop and of the tallest that fits.
    fn view(&self, spot: IVec2, y: f32) -> View {
        let low = self.frame.at_height(spot, y + 0.0015);
        let clearance = self.rays.distance(low, Vec3::Y);
        if clearance.is_infinite() {
            // Under open sky the view only widens with height.
            return if self.purpose == Purpose::Carrier { View::Open } else { self.view_from(low).max(View::Dim) };
        }
        match self.view_from(low + Vec3::Y * (clearance / 2.0).min(HIGHEST_EYE)) {
            View::Open => self.view_from(low).max(View::Dim),
            view => view,
        }
    }

    /// Sorts a connected `part` at height `y`. `spots` is where on it the middle of a prop can be.
    pub fn look(&self, part: &Patch, spots: &Patch, y: f32) -> Seen {
        let bounds = part.bounds();
        let coarse = (bounds.size() / SPACING + 1).clamp(IVec2::splat(2), IVec2::splat(16));
        let node =
            |at: IVec2| bounds.min + (bounds.size().as_dvec2() * at.as_dvec2() / (4 * coarse).as_dvec2()).as_ivec2();
        let mut views = vec![None; (4 * coarse + 1).element_product() as usize];
        let cell = |index: i32| (4 * IVec2::new(index % coarse.x, index / coarse.x), 4);
        let mut cells: Vec<(IVec2, i32)> = (0..coarse.element_product()).map(cell).collect();
        let (mut open, mut dark) = (Vec::new(), Vec::new());
        while let Some((min, size)) = cells.pop() {
            let corners = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];
            let seen = corners.map(|corner| min + corner * size).map(|at| {
                let slot = &mut views[(at.y * (4 * coarse.x + 1) + at.x) as usize];
                *slot.get_or_insert_with(|| self.view(spots.nearest(node(at)), y))
            });
            let tile = Tile { min: node(min), max: node(min + size) };
            if seen == [View::Open; 4] {
                open.push(tile);
            } else if seen == [View::Dark; 4] {
                dark.push(tile);
            } else if size > 1 && tile.size().max_element() > FINEST && seen.contains(&View::Open) {
                cells.extend(corners.map(|corner| (min + corner * size / 2, size / 2)));
            }
        }
        Seen { open: part.within(&Patch::of(open)), dark: part.within(&Patch::of(dark)) }
    }

    /// Whether nothing can be seen from a spot at height `y`.
    pub fn is_dark(&self, spot: IVec2, y: f32) -> bool {
        self.view(spot, y) == View::Dark
    }

    /// Whether `point` is in a solid and not in a cupboard, by the vote of three lines through it.
    pub fn is_buried(&self, point: Vec3) -> bool {
        // A little askew, so that they do not run along the seams of a model.
        let lines = [Vec3::new(0.013, 1.0, 0.007), Vec3::new(1.0, 0.003, 0.011), Vec3::new(0.009, 0.002, 1.0)];
        lines.iter().map(|&line| self.burial(point, line)).sum::<i32>() >= 0
    }

    /// Positive if the faces that a line crosses put `point` inside, negative if outside; the surer, the larger.
    fn burial(&self, point: Vec3, line: Vec3) -> i32 {
        let mut hits: Vec<(f32, bool)> = Vec::new();
        for way in [1.0, -1.0] {
            self.rays.cast(point, line * way, f32::INFINITY, |hit| {
                hits.push((hit.distance * way, hit.facing == (way > 0.0)));
                false
            });
        }
        hits.sort_by(|a, b| a.0.total_cmp(&b.0));
        // Faces in one place are one skin. By their winding, the line enters so many solids there, or leaves them.
        let skins: Vec<(f32, i32)> = (hits.chunk_by(|a, b| b.0 - a.0 < HAIR))
            .map(|skin| (skin[0].0, skin.iter().map(|hit| if hit.1 { 1 } else { -1 }).sum()))
            .collect();
        let behind = skins.iter().filter(|skin| skin.0 < 0.0).count();
        // Several faces in one skin are solids that share a side, or else duplicates.
        let steps = skins.iter().map(|skin| skin.1);
        if let Some(depth) = depth_after(behind, steps.clone()).or_else(|| depth_after(behind, steps.map(i32::signum)))
        {
            if depth == 0 { -2 } else { 2 }
        } else if line.y == 1.0 && matches!(skins[behind..], [under, over, ..] if over.0 - under.0 > THICKEST_LID) {
            3
        } else {
            (behind % 2 + (skins.len() - behind) % 2) as i32 - 1
        }
    }
}

/// In how many solids a line is after `count` of its `steps`, if they make sense along the whole line.
fn depth_after(count: usize, steps: impl Iterator<Item = i32>) -> Option<i32> {
    let mut depths = vec![0];
    steps.for_each(|step| depths.push(depths[depths.len() - 1] + step));
    let [enters, leaves] = [1, -1].map(|sign| depths.iter().any(|depth| depth.signum() == sign));
    (depths.last() == Some(&0) && enters != leaves).then_some(depths[count])
}
