//! All that one patch's plants can see, in the patch's own frame.

use glam::{DVec2, Vec2, Vec3};

use super::{Sky, Surroundings};
use crate::{
    Library,
    geometry::{Area, Frame, Rect},
    outdoors::{Hazard, Land, Lot, Outline, World},
    place::Cause,
};

/// The most room that a plant is given, as a radius. Nothing further from a patch than this is in its way.
pub(super) const ELBOW: f32 = 1.5;
/// How far leaves may press into a wall.
const GIVE: f32 = 0.15;
/// The index serves plants up to this radius.
const SMALL: f32 = 0.6;
const CELLS: usize = 16;

pub(super) struct Scope<'a> {
    pub library: &'a Library,
    pub land: &'a Land,
    pub frame: Frame,
    pub sky: Sky<'a>,
    /// Water is not among them. The `body` of one is an index into `neighbours`.
    pub hazards: Vec<Hazard>,
    pub neighbours: Vec<&'a Lot>,
    /// For each cell of `bounds`, a bit for each hazard that is near it. Every 64th hazard shares a bit.
    index: [u64; CELLS * CELLS],
    bounds: Rect,
}

impl<'a> Scope<'a> {
    /// `area` holds the roots of all the patch's plants, and `outlook` the points where they read their surroundings.
    /// `bounds`, in `frame`, holds those that stand on the ground.
    pub fn new(library: &'a Library, world: &'a World, frame: Frame, [area, outlook]: [Area; 2], bounds: Rect) -> Self {
        let near = area.grown(DVec2::splat(ELBOW.into()));
        let mut neighbours = world.near(near);
        let mut hazards = Vec::new();
        for lot in &neighbours {
            let (origin, turn) = frame.sees(lot.plot.frame);
            let blocks = lot.shown().flat_map(|item| &lot.proposals.blocks[lot.proposals.items[item].blocks.clone()]);
            if lot.spread().meets(near) {
                hazards.extend(blocks.map(|block| Hazard::of(block.carried(origin, turn), Cause::Doorway)));
            }
        }
        neighbours.retain(|lot| lot.plot.area.meets(near));
        let plots: Vec<_> = neighbours.iter().map(|lot| &*lot.plot).collect();
        hazards.extend(Hazard::gather(&world.land, &plots, frame, near));
        hazards.retain(|hazard| hazard.cause != Cause::Water);
        hazards.extend(world.floors.near(near, frame).map(|room| Hazard::of(room, Cause::Wall)));

        let (land, sky) = (&world.land, Sky::new(library, world, outlook, frame.origin));
        let mut scope = Self { library, land, frame, sky, hazards, neighbours, index: [0; _], bounds };
        for (number, hazard) in scope.hazards.iter().enumerate() {
            let reach = hazard.bounds.grown(Vec2::splat(SMALL));
            let ([left, back], [right, front]) = (cell(bounds, reach.min), cell(bounds, reach.max));
            for row in (back..=front).filter(|_| reach.meets(bounds)) {
                scope.index[row * CELLS..][left..=right].iter_mut().for_each(|bits| *bits |= 1 << (number % 64));
            }
        }
        scope
    }

    /// The height of the ground, or `None` off the terrain.
    #[inline]
    pub fn ground(&self, point: Vec2) -> Option<f32> {
        self.land.ground(self.frame, point)
    }

    /// Of the ground, in degrees.
    pub fn slope(&self, point: Vec2) -> f32 {
        slope(point, |point| self.ground(point))
    }

    pub fn around(&self, point: Vec3, normal: Vec3) -> Surroundings {
        self.sky.around(self.frame.turn() * point, self.frame.turn() * normal)
    }

    /// How far the nearest shore is: negative in the water.
    pub fn shore(&self, point: Vec2) -> f32 {
        self.sky.shore(self.frame.turn() * point).map_or(f32::INFINITY, |(distance, _)| distance)
    }

    /// Whether an upright plant has room.
    #[inline]
    pub fn is_clear(&self, root: Vec3, radius: f32, height: f32) -> bool {
        let [x, z] = cell(self.bounds, Vec2::new(root.x, root.z));
        let mut bits = if radius > SMALL { u64::MAX } else { self.index[z * CELLS + x] };
        while bits != 0 {
            let mut number = bits.trailing_zeros() as usize;
            while let Some(hazard) = self.hazards.get(number) {
                if is_in_way(hazard, root, radius.min(ELBOW), height) {
                    return false;
                }
                number += 64;
            }
            bits &= bits - 1;
        }
        true
    }
}

#[inline]
fn cell(bounds: Rect, point: Vec2) -> [usize; 2] {
    let place = (point - bounds.min) / bounds.size() * CELLS as f32;
    [(place.x as usize).min(CELLS - 1), (place.y as usize).min(CELLS - 1)]
}

#[inline]
pub(super) fn is_in_way(hazard: &Hazard, root: Vec3, radius: f32, height: f32) -> bool {
    let point = Vec2::new(root.x, root.z);
    let radius = if hazard.body.is_some() { (radius - GIVE).max(0.03) } else { radius };
    hazard.heights[0] < root.y + height
        && hazard.heights[1] > root.y
        && hazard.bounds.meets(Rect::centred(point, Vec2::splat(radius)))
        && match &hazard.outline {
            Outline::Box(footprint) => footprint.distance(point) <= radius,
            Outline::Region(region) => region.signed_distance(point) <= radius,
        }
}

/// Of a height field, in degrees. It is taken to be level where it ends.
pub(super) fn slope(point: Vec2, height: impl Fn(Vec2) -> Option<f32>) -> f32 {
    let rise = |step: Vec2| height(point + step).zip(height(point - step)).map_or(0.0, |(far, near)| far - near);
    let gradient = Vec2::new(rise(Vec2::X * 0.25), rise(Vec2::Y * 0.25)) * 2.0;
    libm::atanf(gradient.length()).to_degrees()
}
