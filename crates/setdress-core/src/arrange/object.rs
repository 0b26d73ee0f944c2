//! One thing that was put down.

use glam::{DQuat, DVec3, Vec2, Vec3, Vec3Swizzles};

use crate::{
    geometry::{Frame, Rect, Turn, sin_cos},
    library::{Catalog, PieceId, Shape},
    place::{Body, Footprint},
};

/// How a piece stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stance {
    /// The middle of the bottom of the box around the rolled piece.
    pub at: Vec3,
    pub turn: Turn,
    /// Degrees about the piece's own +Z, before `turn`.
    pub roll: f32,
}

impl Stance {
    /// Upright and unturned.
    #[inline]
    pub fn at(at: Vec3) -> Self {
        Self { at, turn: Turn::NONE, roll: 0.0 }
    }

    /// The position of the piece's pivot and the rotation of its authored mesh, in the parent of `frame`.
    #[inline(always)]
    pub fn transform(&self, shape: &Shape, frame: Frame) -> (DVec3, DQuat) {
        let middle = shape.bounds.centre();
        if self.roll == 0.0 {
            let pivot = self.at - self.turn * middle.with_y(shape.bounds.min.y);
            return (frame.to_parent(pivot), frame.turned_by(self.turn * shape.facing.inverse()).rotation());
        }
        let (sin, cos) = sin_cos(f64::from(self.roll) / 2.0);
        let rolled = frame.turned_by(self.turn).rotation() * DQuat::from_xyzw(0.0, 0.0, sin, cos);
        let centre = frame.to_parent(self.at + Vec3::Y * shape.body.rolled(self.roll).height * 0.5);
        (centre - rolled * middle.as_dvec3(), rolled * Frame::IDENTITY.turned_by(shape.facing.inverse()).rotation())
    }

    /// The same stance, seen from outside a frame that stands at `origin`.
    #[inline]
    pub fn carried(self, origin: Vec3, turn: Turn) -> Self {
        Self { at: origin + turn * self.at, turn: turn * self.turn, roll: self.roll }
    }

    /// The same stance, seen from inside such a frame.
    pub fn within(self, origin: Vec3, turn: Turn) -> Self {
        Self { at: turn.inverse() * (self.at - origin), turn: turn.inverse() * self.turn, roll: self.roll }
    }

    pub fn body(&self, catalog: &Catalog, piece: PieceId) -> Body {
        catalog[piece].loaded().body.rolled(self.roll)
    }

    pub fn footprint(&self, catalog: &Catalog, piece: PieceId) -> Footprint {
        self.body(catalog, piece).at(self.at.xz(), self.turn)
    }
}

/// A dressed object, in its host's frame. Its id is its host, rule, entry and ordinal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Object {
    pub stance: Stance,
    pub piece: PieceId,
    /// A definition of the rulebook.
    pub rule: u32,
    pub entry: u16,
    pub ordinal: u16,
    /// Among the host's surfaces.
    pub level: u16,
    /// The index among its host's objects of the one that it is on, which comes before it.
    pub carrier: u16,
    pub enclosed: bool,
    /// Taken, sold out or pushed aside by the player's changes.
    pub hidden: bool,
    /// How many things of other kinds the player took from under this id, before content was updated.
    pub generation: u8,
}

impl Object {
    /// The `carrier` of what stands on the host itself.
    pub const ON_HOST: u16 = u16::MAX;

    /// One that stands on the host's first level, and comes from no rule.
    #[inline]
    pub fn new(piece: PieceId, stance: Stance) -> Self {
        Self {
            stance,
            piece,
            rule: 0,
            entry: 0,
            ordinal: 0,
            level: 0,
            carrier: Self::ON_HOST,
            enclosed: false,
            hidden: false,
            generation: 0,
        }
    }

    pub fn carrier(&self) -> Option<usize> {
        (self.carrier != Self::ON_HOST).then_some(self.carrier.into())
    }
}

/// One body, centred on the origin, that holds all of `parts`.
pub(crate) fn body_around(catalog: &Catalog, parts: impl Iterator<Item = (PieceId, Stance)>) -> Body {
    let (mut bounds, mut radius, mut height) = (Rect::EMPTY, 0.0f32, 0.0f32);
    for (piece, stance) in parts {
        let body = stance.body(catalog, piece);
        bounds = bounds.union(body.at(stance.at.xz(), stance.turn).bounds());
        radius = radius.max(stance.at.xz().length() + body.core.length() + body.round);
        height = height.max(stance.at.y + body.height);
    }
    let half = bounds.max.max(-bounds.min);
    if radius < 1.1 * half.min_element() {
        Body { core: Vec2::ZERO, round: radius, height }
    } else {
        Body::square(half, height)
    }
}
