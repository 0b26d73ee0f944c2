//! What is overhead of a level.

use glam::Vec3Swizzles;

use super::Ceiling;
use super::cover::Cover;
use super::patch::{Patch, Tile};
use super::plan::overlap;
use super::survey::Survey;
use crate::geometry::{Aabb, Rect};

/// The most ceilings of one level.
const MOST: usize = 6;
/// A sloping face is taken in steps, each this many times as high over the level as the last.
const STEP: f32 = 1.2;
/// One ceiling less is worth this much height, lost over the whole level.
const WORTH: f32 = 0.012;

/// The ceilings of `patch` at height `y`, lowest first. The least headroom is known to be free.
pub fn ceilings(survey: &Survey, patch: &Patch, y: f32) -> Vec<Ceiling> {
    let (frame, lowest) = (survey.frame, y + survey.limits.headroom);
    let plan = frame.rect(patch.bounds());
    // A ceiling is a box that reaches up to the sky.
    let sky = survey.bounds.max.y + 0.05;
    let shaft = |over: Rect, from: f32| Aabb { min: over.min.extend(from).xzy(), max: over.max.extend(sky).xzy() };
    let mut cover = Cover::new(2 * MOST, 1e-7);
    let mut roof = f32::INFINITY;
    for face in survey.faces.between(lowest, sky) {
        let (over, mut from) = (face.bounds.plan().intersection(plan), face.bounds.min.y.max(lowest));
        if from >= roof {
            break;
        }
        if !over.min.cmplt(plan.max).all() || !over.max.cmpgt(plan.min).all() || cover.holds(shaft(over, from)) {
            continue;
        }
        let is_tall = face.bounds.max.y > y + (from - y) * STEP;
        if is_tall && overlap(frame, &face.between(from, sky), patch).is_none() {
            continue;
        }
        loop {
            let to = (y + (from - y) * STEP).max(from.next_up());
            let shard = face.between(from, to);
            if let Some(tile) = overlap(frame, &shard, patch) {
                cover.add(shaft(frame.rect(tile), from));
            }
            if cover.holds(shaft(plan, from)) {
                roof = from;
            }
            from = to;
            if from >= face.bounds.max.y.min(roof) {
                break;
            }
        }
    }
    let mut ceilings: Vec<Ceiling> = (cover.finish(MOST, WORTH * patch.area() as f32).into_iter())
        .map(|shaft| {
            let is_nearly_all = shaft.plan().size().element_product() > 0.95 * plan.size().element_product();
            Ceiling { over: if is_nearly_all { plan } else { shaft.plan() }, clearance: shaft.min.y - y }
        })
        .collect();
    ceilings.sort_by(|a, b| a.clearance.total_cmp(&b.clearance));
    ceilings.truncate(ceilings.iter().position(|ceiling| ceiling.over == plan).map_or(MOST, |roof| roof + 1));
    ceilings
}

/// The clearance at which `ceilings`, lowest first, have covered half of `patch`.
pub fn headroom(survey: &Survey, patch: &Patch, ceilings: &[Ceiling]) -> Option<f32> {
    let mut free = patch.clone();
    let covers_half = |ceiling: &&Ceiling| {
        let tile = Tile { min: survey.frame.point(ceiling.over.min), max: survey.frame.point(ceiling.over.max) };
        free = free.without(&Patch::of([tile]));
        free.area() < patch.area() / 2.0
    };
    ceilings.iter().find(covers_half).map(|ceiling| ceiling.clearance)
}
