//! A site and what stands on it so far.

use std::collections::BTreeMap;

use glam::Vec2;
use wide::{f32x8, i32x8};

use super::{Body, Cause, Footprint, Obstacle, Rng, Site, footprint::Spots};
use crate::geometry::{Rect, Region, Turn};

/// With more obstacles than this, a board is unlikely to have room for the whole of a thing's bounds.
const CROWDED: usize = 12;

/// A parallelogram to draw centres from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    corner: Vec2,
    across: Vec2,
    deep: Vec2,
}

impl Window {
    /// `rect`, in the frame that stands at `origin` with the axes of `turn`.
    #[inline]
    pub fn new(origin: Vec2, turn: Turn, rect: Rect) -> Self {
        Self {
            corner: origin + turn * rect.min,
            across: turn.right() * rect.size().x,
            deep: turn.front() * rect.size().y,
        }
    }

    /// `rect` as it is.
    #[inline]
    pub fn upright(rect: Rect) -> Self {
        Self { corner: rect.min, across: Vec2::new(rect.size().x, 0.0), deep: Vec2::new(0.0, rect.size().y) }
    }

    /// The point that is a share of the way along each side.
    #[inline]
    pub fn point(&self, share: Vec2) -> Vec2 {
        self.corner + self.across * share.x + self.deep * share.y
    }

    /// The window shrunk about a point of it, until no side is longer than `side`.
    #[inline]
    #[must_use]
    pub fn shrunk_to(&self, point: Vec2, side: f32) -> Self {
        let share = side / self.across.length().max(self.deep.length()).max(side);
        Self { corner: point.lerp(self.corner, share), across: self.across * share, deep: self.deep * share }
    }

    #[inline(always)]
    fn draw(&self, rng: &mut Rng) -> Spots {
        let (Spots { x: u, z: v }, centre) = (spread(rng), self.point(Vec2::splat(0.5)));
        let (across, deep) = (self.across / SPREAD, self.deep / SPREAD);
        Spots { x: u * across.x + v * deep.x + centre.x, z: u * across.y + v * deep.y + centre.y }
    }
}

/// The side of the square that [`spread`] draws from.
const SPREAD: f32 = 4_294_967_296.0;

/// One random point about the origin, and seven more that are spread evenly from it by the R2 sequence (Roberts, 2018).
#[inline(always)]
fn spread(rng: &mut Rng) -> Spots {
    const fn steps(step: i32) -> i32x8 {
        let (mut steps, mut lane) = ([0; 8], 0);
        while lane < 8 {
            steps[lane] = step.wrapping_mul(lane as i32);
            lane += 1;
        }
        i32x8::from_array(steps)
    }
    let (across, deep) = const { (steps(0xC13F_A9A9_u32 as i32), steps(0x91E1_0DA5_u32 as i32)) };
    let bits = rng.bits();
    Spots { x: f32x8::from_i32x8(across + bits as i32), z: f32x8::from_i32x8(deep + (bits >> 32) as i32) }
}

/// The last place that a failed search looked.
#[derive(Clone, Copy, Debug)]
pub struct Miss {
    turn: Turn,
    window: Window,
}

/// The inside of an obstacle that is no rectangle. Its edges are obstacles of their own.
#[derive(Debug)]
pub(crate) struct Void {
    pub region: Region,
    pub clearance: f32,
    pub cause: Cause,
}

/// A site and what stands on it so far.
#[derive(Debug)]
pub struct Board<'a> {
    pub(crate) site: &'a Site,
    /// The site's, unless something outside it is lower.
    pub(crate) headroom: f32,
    /// Whether the thing being placed may enter keep-clear zones.
    pub(crate) privileged: bool,
    /// Everything in the way that is not the site's own.
    pub obstacles: &'a mut Vec<Obstacle>,
    pub(crate) voids: Vec<Void>,
}

impl<'a> Board<'a> {
    /// A board that starts with `obstacles`, and adds to them.
    #[inline]
    pub fn new(site: &'a Site, obstacles: &'a mut Vec<Obstacle>) -> Self {
        Self { site, headroom: site.headroom, privileged: false, obstacles, voids: Vec::new() }
    }

    /// Where the centre of `body` can be if nothing is in the way. It is empty if the body is too wide.
    #[inline]
    pub fn room_for(&self, body: &Body, turn: Turn) -> Rect {
        self.site.bounds.grown(-body.extents(turn))
    }

    /// Looks for a free spot. In each round, `aim` gives a turn and a window, and eight centres are drawn from it.
    #[inline(always)]
    pub fn search(
        &self,
        body: &Body,
        rounds: usize,
        rng: &mut Rng,
        mut aim: impl FnMut(usize, &mut Rng) -> (Turn, Window),
    ) -> Result<Footprint, Miss> {
        let mut round = 0;
        loop {
            let (turn, window) = aim(round, rng);
            let spots = window.draw(rng);
            if let Some(centre) = self.first_free(body, turn, &spots) {
                return Ok(body.at(centre, turn));
            }
            round += 1;
            if round >= rounds {
                return Err(Miss { turn, window });
            }
        }
    }

    /// A quick first look at eight spots in a part of the board, which is given in `shares` of its sides.
    ///
    /// Unless the board is crowded, it asks for room for the body's bounds. Mostly there is.
    #[inline(always)]
    pub fn glance(&self, body: &Body, turn: Turn, shares: &Rect, rng: &mut Rng) -> Option<Footprint> {
        let (room, extents) = (self.room_for(body, turn), body.extents(turn));
        let (centre, size) = (room.min + room.size() * shares.centre(), room.size() * (shares.size() / SPREAD));
        let Spots { x, z } = spread(rng);
        let spots = Spots { x: x * size.x + centre.x, z: z * size.y + centre.y };
        if self.obstacles.len() > CROWDED {
            return self.first_free(body, turn, &spots).map(|centre| body.at(centre, turn));
        } else if body.height > self.headroom || room.is_empty() {
            return None;
        }
        let mut free = !f32x8::ZERO;
        for obstacles in [&self.obstacles[..], &self.site.obstacles] {
            for obstacle in obstacles.iter().filter(|obstacle| obstacle.clearance <= body.height) {
                free &= obstacle.is_far(extents, &spots);
            }
        }
        self.first_on_site(body, &spots, free).map(|centre| body.at(centre, turn))
    }

    /// Looks anywhere on the board, at any turn. A glance is the first of its `rounds`.
    #[inline]
    pub fn scatter(&self, body: &Body, rounds: usize, rng: &mut Rng) -> Result<Footprint, Miss> {
        let any_turn = |rng: &mut Rng| Turn::roughly(rng.within(180.0));
        if let Some(spot) = self.glance(body, any_turn(rng), &Rect::UNIT, rng) {
            return Ok(spot);
        }
        self.search(body, rounds.saturating_sub(1), rng, |_, rng| {
            let turn = any_turn(rng);
            (turn, Window::upright(self.room_for(body, turn)))
        })
    }

    /// Tries one spot.
    pub fn fit(&self, body: &Body, centre: Vec2, turn: Turn) -> Result<Footprint, Miss> {
        let miss = Miss { turn, window: Window::upright(Rect::centred(centre, Vec2::ZERO)) };
        self.first_free(body, turn, &Spots::all_at(centre)).map(|centre| body.at(centre, turn)).ok_or(miss)
    }

    /// The free spot that is furthest from `from` along `way`, to within a 512th of its length.
    pub fn slide(&self, body: &Body, from: Footprint, mut way: Vec2) -> Footprint {
        let mut centre = from.centre;
        for _ in 0..3 {
            way /= 8.0;
            let spots = Spots::from_fn(|lane| centre + way * (8 - lane) as f32);
            centre = self.first_free(body, from.turn, &spots).unwrap_or(centre);
        }
        Footprint { centre, ..from }
    }

    /// The free height over a footprint that already stands on the board.
    pub fn headroom_over(&self, footprint: &Footprint) -> f32 {
        let overhead =
            self.all_obstacles().filter(|obstacle| obstacle.clearance > 0.0 && obstacle.footprint.meets(footprint));
        overhead.fold(self.headroom, |least, obstacle| least.min(obstacle.clearance))
    }

    /// What refused the most spots where a search failed.
    pub fn blame(&self, body: &Body, miss: Miss) -> Cause {
        if body.height > self.headroom {
            return Cause::Overhead;
        }
        let (mut rng, mut refused) = (Rng::new(0), BTreeMap::<Cause, u32>::new());
        for _ in 0..8 {
            let spots = miss.window.draw(&mut rng);
            // A spot off the site says nothing about what stands on it.
            let inside = self.inside(body, miss.turn, &spots).to_bitmask();
            let on_site =
                (0..8).filter(|&lane| self.holds(spots.get(lane))).fold(0, |all, lane| all | 1 << lane) & inside;
            let mut lanes = BTreeMap::<Cause, u32>::new();
            for obstacle in self.all_obstacles().filter(|obstacle| self.stops(obstacle, body)) {
                *lanes.entry(obstacle.cause).or_default() |=
                    on_site & !obstacle.footprint.clears(body, miss.turn, &spots).to_bitmask();
            }
            for lane in (0..8).filter(|lane| on_site & 1 << lane != 0) {
                self.void_at(spots.get(lane), body)
                    .into_iter()
                    .for_each(|cause| *lanes.entry(cause).or_default() |= 1 << lane);
            }
            let at_rim = lanes.remove(&Cause::Rim).unwrap_or(0);
            lanes
                .into_iter()
                .for_each(|(cause, lanes)| *refused.entry(cause).or_default() += (lanes & !at_rim).count_ones());
        }
        refused
            .into_iter()
            .filter(|&(_, count)| count > 0)
            .max_by_key(|&(_, count)| count)
            .map_or(Cause::Rim, |(cause, _)| cause)
    }

    /// The first of `spots` where `body` fits.
    #[inline(never)]
    pub(super) fn first_free(&self, body: &Body, turn: Turn, spots: &Spots) -> Option<Vec2> {
        if body.height > self.headroom {
            return None;
        }
        let (mut free, extents) = (self.inside(body, turn, spots), body.extents(turn));
        for obstacle in self.obstacles.iter().filter(|obstacle| self.stops(obstacle, body)) {
            free &= obstacle.footprint.clears(body, turn, spots);
            if !free.any() {
                return None;
            }
        }
        // A rim has many short edges, and most are far from the spots that are left.
        for obstacle in self.site.obstacles.iter().filter(|obstacle| obstacle.clearance <= body.height) {
            let far = obstacle.is_far(extents, spots);
            if (free & !far).any() {
                free &= far | obstacle.footprint.clears(body, turn, spots);
                if !free.any() {
                    return None;
                }
            }
        }
        self.first_on_site(body, spots, free)
    }

    /// No edge crosses the footprints at the `free` spots, so each lies wholly on the side that its centre does.
    #[inline(always)]
    fn first_on_site(&self, body: &Body, spots: &Spots, free: f32x8) -> Option<Vec2> {
        let mut lanes = free.to_bitmask();
        while lanes != 0 {
            let centre = spots.get(lanes.trailing_zeros() as usize & 7);
            if self.holds(centre) && self.void_at(centre, body).is_none() {
                return Some(centre);
            }
            lanes &= lanes - 1;
        }
        None
    }

    #[inline(always)]
    fn inside(&self, body: &Body, turn: Turn, spots: &Spots) -> f32x8 {
        // Far less than any margin; it lets in spots that were aimed exactly at the bounds.
        const SLACK: f32 = 1e-6;
        let Rect { min, max } = self.room_for(body, turn).grown(Vec2::splat(SLACK));
        let between =
            |value: f32x8, min: f32, max: f32| value.simd_ge(f32x8::splat(min)) & value.simd_le(f32x8::splat(max));
        between(spots.x, min.x, max.x) & between(spots.z, min.y, max.y)
    }

    #[inline]
    pub(crate) fn holds(&self, point: Vec2) -> bool {
        self.site.outline.as_ref().is_none_or(|outline| outline.contains(point))
    }

    #[inline]
    fn void_at(&self, point: Vec2, body: &Body) -> Option<Cause> {
        self.voids
            .iter()
            .find(|void| void.clearance <= body.height && void.region.contains(point))
            .map(|void| void.cause)
    }

    #[inline(always)]
    fn stops(&self, obstacle: &Obstacle, body: &Body) -> bool {
        obstacle.clearance <= body.height && !(self.privileged && obstacle.cause == Cause::KeptClear)
    }

    fn all_obstacles(&self) -> impl Iterator<Item = &Obstacle> {
        self.obstacles.iter().chain(&self.site.obstacles)
    }
}
