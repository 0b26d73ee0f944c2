//! Slices a model into thin layers, fills their insides, and joins those that differ little.

use glam::{IVec2, Vec2};

use super::sheets::Sheet;
use crate::{
    geometry::{Aabb, Region},
    measure::{
        faces::{Face, Shard},
        outline::enclosure,
        patch::{Patch, Tile, units},
        plan::Frame,
    },
    outdoors::massing::{Convex, Solid},
};

const SLICES: f32 = 40.0;
const THINNEST: f32 = 0.05;
const MOST_LAYERS: usize = 6;
/// A layer with more parts than this becomes one.
const MOST_PARTS: usize = 16;
/// The share of the volume that one layer less is worth.
const LAYER_WORTH: f64 = 0.02;
/// Up to this height things stand beside a model, so air there counts several times over.
const HEADROOM: f32 = 2.2;
const LOW_AIR: f64 = 5.0;
/// Gaps are filled up to this share of the model's width, or this many metres.
const GAP: [f32; 2] = [0.05, 0.25];

/// How far an outline may reach past its part. The two sides of a sliver can meet at any distance, and add no area.
const SPIKE: Vec2 = Vec2::splat(1.0);

struct Layer {
    plan: Patch,
    heights: [f32; 2],
}

impl Layer {
    fn with(&self, upper: &Self) -> Self {
        Self { plan: self.plan.with(&upper.plan), heights: [self.heights[0], upper.heights[1]] }
    }

    fn volume(&self, floor: f32) -> f64 {
        let [bottom, top] = self.heights;
        let low = (top.min(floor + HEADROOM) - bottom).max(0.0);
        self.plan.area() * (f64::from(top - bottom) + f64::from(low) * (LOW_AIR - 1.0))
    }
}

pub fn solids(faces: &[Face], sheets: &[Sheet], frame: Frame, bounds: Aabb) -> Vec<Solid> {
    let (floor, height) = (bounds.min.y, bounds.size().y);
    let count = (height / THINNEST).clamp(1.0, SLICES) as u32;
    let level = |index: u32| if index == count { bounds.max.y } else { floor + height * index as f32 / count as f32 };
    let slice = |index: u32| {
        let (low, high) = (level(index), level(index + 1));
        let near = faces.iter().filter(|face| face.bounds.min.y <= high && low <= face.bounds.max.y);
        let mut reach = Aabb::EMPTY;
        let shards = near.map(|face| face.between(low, high)).inspect(|shard| reach = reach.union(shard.bounds()));
        let closures = sheets.iter().filter_map(|sheet| sheet.closure(low, high));
        let plan = filled(shards.chain(closures), frame, bounds);
        (!plan.is_empty()).then_some(Layer { plan, heights: [reach.min.y, reach.max.y] })
    };
    let mut layers: Vec<Layer> = (0..count).filter_map(slice).collect();

    let worth = LAYER_WORTH * layers.iter().map(|layer| layer.volume(floor)).sum::<f64>();
    let air = |pair: &[Layer]| pair[0].with(&pair[1]).volume(floor) - pair[0].volume(floor) - pair[1].volume(floor);
    let mut costs: Vec<f64> = layers.windows(2).map(air).collect();
    while let Some(index) = (0..costs.len()).min_by(|&a, &b| costs[a].total_cmp(&costs[b]))
        && (layers.len() > MOST_LAYERS || costs[index] <= worth)
    {
        let upper = layers.remove(index + 1);
        layers[index] = layers[index].with(&upper);
        costs.remove(index);
        for index in index.saturating_sub(1)..costs.len().min(index + 1) {
            costs[index] = air(&layers[index..]);
        }
    }
    let solid = |Layer { plan, heights }: &Layer| {
        let regions = regions(&without_holes(plan), frame, |area| (0.01 * area).min(0.12));
        let rings = regions.into_iter().flat_map(|region| region.rings).collect();
        Solid { region: Region { rings }, heights: *heights, on_roof: false }
    };
    layers.iter().map(solid).collect()
}

/// The plain outlines of what the walls enclose.
pub fn body(sheets: &[Sheet], frame: Frame, bounds: Aabb) -> Vec<Region> {
    let closures = sheets.iter().filter_map(|sheet| sheet.closure(bounds.min.y, bounds.max.y));
    regions(&filled(closures, frame, bounds).trimmed(units(1.0)), frame, |_| 0.4)
}

/// What shards cover and enclose, seen from above.
fn filled(shards: impl Iterator<Item = Shard>, frame: Frame, bounds: Aabb) -> Patch {
    let (plan, margin) = (bounds.plan(), IVec2::splat(8));
    let window = Tile { min: frame.point(plan.min) - margin, max: frame.point(plan.max) + margin };
    let gap = units((plan.size().max_element() * GAP[0]).min(GAP[1]).into());
    let covered = without_holes(&frame.shapes(shards).outer(window));
    without_holes(&covered.with(&covered.bridged(gap)))
}

fn without_holes(patch: &Patch) -> Patch {
    if patch.is_empty() {
        return Patch::default();
    }
    let window = Tile { min: patch.bounds().min - 1, max: patch.bounds().max + 1 };
    let gaps = Patch::of([window]).without(patch).parts();
    let holes = gaps.iter().filter(|gap| gap.bounds() != window).flat_map(|hole| hole.tiles().iter().copied());
    patch.with(&Patch::of(holes))
}

/// `worth` gives, for the area of a part, the area that one edge less is worth.
fn regions(plan: &Patch, frame: Frame, worth: impl Fn(f64) -> f64) -> Vec<Region> {
    let hull = |part: &Patch| {
        Region::polygon(Convex::around(part.tiles().iter().flat_map(|&tile| frame.rect(tile).corners())).0)
    };
    let parts = plan.parts();
    if parts.len() > MOST_PARTS {
        return vec![hull(plan)];
    }
    let region = |part: &Patch| {
        let (region, near) = (enclosure(part, frame, worth(part.area())), frame.rect(part.bounds()).grown(SPIKE));
        if !region.rings.is_empty() && near.holds(region.bounds()) { region } else { hull(part) }
    };
    parts.iter().map(region).collect()
}
