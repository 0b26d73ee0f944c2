//! A surface, made ready for the placer.

use glam::Vec2;

use super::{Cause, Footprint, Obstacle};
use crate::{
    geometry::{Rect, Region},
    measure::Ceiling,
};

/// Edges this near the bounds of a region are taken to lie on them.
const FLUSH: f32 = 1e-4;

/// Where things can go. The rim and ceilings are obstacles, except those that `bounds` and `headroom` already cover.
#[derive(Clone, Debug)]
pub struct Site {
    /// The region's bounds, less the margin.
    pub(crate) bounds: Rect,
    /// The free height that no part of the site exceeds.
    pub(crate) headroom: f32,
    /// In square metres.
    pub(crate) area: f32,
    /// `None` if the region fills its bounds.
    pub(super) outline: Option<Region>,
    pub(super) obstacles: Vec<Obstacle>,
    /// If it is made of slats, the same site without the gaps.
    pub(crate) deck: Option<Box<Self>>,
}

impl Site {
    /// Things on it keep `margin` from the rim of `region`.
    pub fn new(region: &Region, ceilings: &[Ceiling], margin: f32) -> Self {
        let outer = region.bounds();
        let bounds = outer.grown(Vec2::splat(-margin));
        let on_bounds = |&(a, b): &(Vec2, Vec2)| {
            (a.max(b) - outer.min).cmplt(Vec2::splat(FLUSH)).any()
                || (outer.max - a.min(b)).cmplt(Vec2::splat(FLUSH)).any()
        };
        let rim = region.edges().filter(|edge| !on_bounds(edge));
        let rim = rim.map(|(a, b)| Obstacle::solid(Footprint::along(a, b, margin), Cause::Rim));
        let mut obstacles: Vec<_> = rim.collect();
        // Those that cut deepest into the bounds refuse the most spots, and so end a hopeless round soonest.
        let depth = |point: Vec2| (point - outer.min).min(outer.max - point).min_element();
        obstacles.sort_by(|a, b| depth(b.footprint.centre).total_cmp(&depth(a.footprint.centre)));
        let outline = (!obstacles.is_empty()).then(|| region.clone());

        let whole = ceilings.iter().filter(|ceiling| ceiling.over.holds(bounds));
        let headroom = whole.fold(f32::INFINITY, |least, ceiling| least.min(ceiling.clearance));
        let partial = ceilings.iter().filter(|ceiling| ceiling.clearance < headroom);
        obstacles.extend(
            partial.map(|&Ceiling { over, clearance }| Obstacle::new(Footprint::of(over), clearance, Cause::Overhead)),
        );
        Self { bounds, headroom, area: region.area(), outline, obstacles, deck: None }
    }

    /// A rectangle under open sky.
    pub fn open(rect: Rect, margin: f32) -> Self {
        Self::new(&Region::polygon(rect.corners()), &[], margin)
    }

    /// The same with a `deck`, which is kept within its own bounds.
    pub(crate) fn decked(self, deck: Self) -> Self {
        let deck = Self { bounds: deck.bounds.intersection(self.bounds), ..deck };
        Self { deck: Some(deck.into()), ..self }
    }

    /// Whether it is a rectangle, so that no spot in its bounds is wasted.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.outline.is_none()
    }
}
