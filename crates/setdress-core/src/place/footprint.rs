//! The shapes that the placer keeps apart, and the one test between them.

use glam::Vec2;
use wide::f32x8;

use crate::geometry::{Rect, Turn};

/// What a thing needs of a surface: a rectangle with rounded corners, and the height above it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// Half the rectangle that is left when `round` is taken off every side.
    pub core: Vec2,
    /// The radius of the corners. With no `core` the body is a disc.
    pub round: f32,
    /// Above the surface.
    pub height: f32,
}

impl Body {
    /// The [`looseness`](Self::looseness) of what is large, or has a way to face.
    pub(crate) const CAREFUL: f32 = 0.45;

    /// A box that reaches `half` from its centre.
    pub fn square(half: Vec2, height: f32) -> Self {
        Self { core: half, round: 0.0, height }
    }

    /// How far it reaches from its centre along its own axes.
    #[inline]
    pub fn half(&self) -> Vec2 {
        self.core + self.round
    }

    /// How far it reaches from its centre along the surface's axes, once turned.
    #[inline]
    pub fn extents(&self, turn: Turn) -> Vec2 {
        turn.extents(self.core) + self.round
    }

    /// The box around it once it is tipped by `roll` degrees about its own +Z.
    #[inline]
    #[must_use]
    pub fn rolled(&self, roll: f32) -> Self {
        if roll == 0.0 {
            return *self;
        }
        let side = Turn::degrees(roll).extents(Vec2::new(self.half().x, self.height * 0.5));
        Self::square(Vec2::new(side.x, self.half().y), side.y * 2.0)
    }

    /// Whether it is more of a disc than a box, so that it has no obvious way to face.
    #[inline]
    pub fn is_round(&self) -> bool {
        self.round > self.core.max_element()
    }

    /// How freely it stands askew, where a small box has 1. Large things are set down with more care.
    #[inline]
    pub(crate) fn looseness(&self) -> f32 {
        match self.is_round() {
            true => 8.0,
            false if self.half().max_element() <= 0.2 => 1.0,
            false => Self::CAREFUL,
        }
    }

    /// Its footprint at a spot.
    #[inline]
    pub fn at(&self, centre: Vec2, turn: Turn) -> Footprint {
        Footprint { centre, turn, core: self.core, round: self.round }
    }
}

/// A rounded rectangle, standing somewhere in plan.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Footprint {
    /// Its middle.
    pub centre: Vec2,
    /// Its own axes.
    pub turn: Turn,
    /// As in [`Body`].
    pub core: Vec2,
    /// As in [`Body`].
    pub round: f32,
}

impl Footprint {
    /// Covers exactly `rect`.
    pub fn of(rect: Rect) -> Self {
        Self { centre: rect.centre(), turn: Turn::NONE, core: rect.size() * 0.5, round: 0.0 }
    }

    /// The segment from `a` to `b`, thickened by `round`. Its front points along it.
    pub fn along(a: Vec2, b: Vec2, round: f32) -> Self {
        Self { centre: a.midpoint(b), turn: Turn::facing(b - a), core: Vec2::new(0.0, a.distance(b) * 0.5), round }
    }

    /// The same footprint, seen from outside a frame that stands at `origin`.
    #[inline]
    #[must_use]
    pub fn carried(self, origin: Vec2, turn: Turn) -> Self {
        Self { centre: origin + turn * self.centre, turn: turn * self.turn, ..self }
    }

    /// How far a point is from its edge: negative within the rounding, and no less inside the core.
    #[inline]
    pub fn distance(&self, point: Vec2) -> f32 {
        ((self.turn.inverse() * (point - self.centre)).abs() - self.core).max(Vec2::ZERO).length() - self.round
    }

    /// Larger by `space` all round.
    #[inline]
    #[must_use]
    pub fn padded(self, space: f32) -> Self {
        Self { round: self.round + space, ..self }
    }

    /// Its axis-aligned bounds.
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::centred(self.centre, self.turn.extents(self.core) + self.round)
    }

    /// Whether they may touch. Two rounded corners that nearly meet at an angle can count too.
    pub fn meets(&self, other: &Self) -> bool {
        let body = Body { core: other.core, round: other.round, height: 0.0 };
        !self.clears(&body, other.turn, &Spots::all_at(other.centre)).any()
    }

    /// For each spot, whether `body` would stand clear of this footprint there.
    ///
    /// In each one's own frame, the other's core is widened to an upright box. The gap between two upright boxes is
    /// never more than the true gap. With no rounding this is the separating-axis test.
    #[inline(always)]
    pub(super) fn clears(&self, body: &Body, turn: Turn, spots: &Spots) -> f32x8 {
        let between = self.turn.inverse() * turn;
        let (x, z) = (spots.x - self.centre.x, spots.z - self.centre.y);
        let gap_squared = |axes: Turn, reach: Vec2| {
            let along = |axis: Vec2, reach: f32| ((x * axis.x + z * axis.y).abs() - reach).fast_max(f32x8::ZERO);
            let (across, deep) = (along(axes.right(), reach.x), along(axes.front(), reach.y));
            across * across + deep * deep
        };
        let in_ours = gap_squared(self.turn, self.core + between.extents(body.core));
        let in_theirs = gap_squared(turn, body.core + between.extents(self.core));
        let round = self.round + body.round;
        in_ours.fast_max(in_theirs).simd_gt(f32x8::splat(round * round))
    }
}

/// Eight candidate centres, which are tested together.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spots {
    pub x: f32x8,
    pub z: f32x8,
}

impl Spots {
    pub fn all_at(point: Vec2) -> Self {
        Self { x: f32x8::splat(point.x), z: f32x8::splat(point.y) }
    }

    pub fn from_fn(point: impl Fn(usize) -> Vec2) -> Self {
        let points: [Vec2; 8] = std::array::from_fn(point);
        Self { x: points.map(|point| point.x).into(), z: points.map(|point| point.y).into() }
    }

    #[inline]
    pub fn get(&self, lane: usize) -> Vec2 {
        Vec2::new(self.x.as_array()[lane], self.z.as_array()[lane])
    }
}

/// Something in the way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obstacle {
    /// Where it is.
    pub(crate) footprint: Footprint,
    /// The free height under it. Things no taller than this pass below.
    pub clearance: f32,
    /// What to blame.
    pub cause: Cause,
    /// Half the size of the footprint's bounds.
    reach: Vec2,
}

impl Obstacle {
    /// One with `clearance` free under it.
    #[inline]
    pub fn new(footprint: Footprint, clearance: f32, cause: Cause) -> Self {
        Self { footprint, clearance, cause, reach: footprint.turn.extents(footprint.core) + footprint.round }
    }

    /// One that nothing passes under.
    #[inline]
    pub fn solid(footprint: Footprint, cause: Cause) -> Self {
        Self::new(footprint, 0.0, cause)
    }

    /// For each spot, whether bounds that reach `extents` from it are clear of this one's. If so, the shapes are too.
    #[inline(always)]
    pub(super) fn is_far(&self, extents: Vec2, spots: &Spots) -> f32x8 {
        let apart = |along: f32x8, centre: f32, reach: f32| (along - centre).abs().simd_gt(f32x8::splat(reach));
        let (centre, reach) = (self.footprint.centre, self.reach + extents);
        apart(spots.x, centre.x, reach.x) | apart(spots.z, centre.y, reach.y)
    }
}

/// What an obstacle stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// The edge of the surface, or of a hole in it.
    Rim,
    /// A part of the host above the surface.
    Overhead,
    /// A wall of the room.
    Wall,
    /// Another piece by its index in the room, or outdoors a building or object by its index among the neighbours.
    Furniture(u32),
    /// A keep-clear zone.
    KeptClear,
    /// The way through a door.
    Doorway,
    /// The space before a window.
    Window,
    /// A path.
    Path,
    /// A pond.
    Water,
    /// Something placed earlier.
    Prop,
}
