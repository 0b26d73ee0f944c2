//! Where on a table an entry is meant to go, and which way it is meant to face.

use std::hint::select_unpredictable;

use glam::{Vec2, Vec3Swizzles};

use super::{
    hand::{Hand, Table},
    seats::Place,
};
use crate::{
    content::{Edge, Face, Form, Side},
    geometry::{Rect, Turn},
    library::{Entry, MARGIN},
    place::{Board, Body, Footprint, Miss, Rng, Window},
};

/// Things taller than this tend to go to the back.
const TALL: f32 = 0.17;
/// The share of a table that they then take.
const BEHIND: Rect = Rect { min: Vec2::ZERO, max: Vec2::new(1.0, 0.35) };
/// How far to the side of a seat, and how far in from the rim, a seated person reaches.
const REACH: Vec2 = Vec2::new(0.45, 0.4);

#[derive(Clone, Copy, Debug)]
pub(super) enum Aim {
    /// A part of the table.
    Zone(Edge),
    /// Straight before a seat.
    At(Place),
    Reach(Place),
    /// About a point, and no further from it than a radius.
    Knot(Vec2, f32),
    Beside {
        lead: Footprint,
        side: Side,
        gap: [f32; 2],
    },
    /// The middle if it is free: a glass on its mat.
    Middle,
    Packed,
}

impl Aim {
    /// Its zone, if nothing else decides where an entry goes or how it faces.
    #[inline(always)]
    fn plain_zone(&self, entry: &Entry) -> Option<Edge> {
        match *self {
            Self::Zone(edge) if entry.prop.face != Some(Face::Seat) => Some(edge),
            _ => None,
        }
    }
}

impl Hand<'_> {
    /// A free spot for `body` that meets the aim.
    pub(super) fn find(&mut self, table: &mut Table, entry: &Entry, body: &Body, aim: &Aim) -> Result<Footprint, Miss> {
        self.glance(&table.board, entry, body, body.looseness(), aim)
            .map_or_else(|| self.search(table, entry, body, aim), Ok)
    }

    /// The first round of [`find`](Self::find), if the aim is a plain zone.
    #[inline(always)]
    pub(super) fn glance(
        &mut self,
        board: &Board,
        entry: &Entry,
        body: &Body,
        looseness: f32,
        aim: &Aim,
    ) -> Option<Footprint> {
        let edge = aim.plain_zone(entry)?;
        let turn = Turning::new(entry, looseness, &Aim::Zone(edge), self.manner.skew).first(&mut self.rng);
        let to_back = (edge == Edge::Any) & (body.height > TALL) & (self.manner.scale == 1.0) & self.rng.chance(0.8);
        board.glance(body, turn, select_unpredictable(to_back, &BEHIND, shares(edge)), &mut self.rng)
    }

    /// The rest of [`find`](Self::find).
    #[inline(never)]
    pub(super) fn search(
        &mut self,
        table: &mut Table,
        entry: &Entry,
        body: &Body,
        aim: &Aim,
    ) -> Result<Footprint, Miss> {
        let Some(edge) = aim.plain_zone(entry) else { return self.find_near(table, entry, body, aim) };
        let (board, turning) =
            (&table.board, Turning::new(entry, body.looseness(), &Aim::Zone(edge), self.manner.skew));
        let rounds = if board.site.is_plain() { 5 } else { 7 };
        board.search(body, rounds - 1, &mut self.rng, |round, rng| {
            let turn = turning.own(round + 1, rounds, rng);
            (turn, Window::upright(zone(board.room_for(body, turn), edge)))
        })
    }

    /// The search for every aim that depends on something else on the table, or on a seat.
    #[inline(never)]
    fn find_near(&mut self, table: &mut Table, entry: &Entry, body: &Body, aim: &Aim) -> Result<Footprint, Miss> {
        let (board, face, manner) = (&table.board, entry.prop.face, self.manner);
        let turning = Turning::new(entry, body.looseness(), aim, manner.skew);
        if let Aim::Packed = aim {
            let turns = [entry.turn, entry.turn * Turn::QUARTER];
            let swings = face == Some(Face::Any) || turning.may_swing && !body.is_round();
            return table.packer.find(board, body, &turns[..1 + usize::from(swings)], manner.space(), &mut self.rng);
        }
        let square = match (face, aim) {
            (_, Aim::Beside { lead, .. }) => lead.turn,
            (None | Some(Face::Seat), Aim::At(place) | Aim::Reach(place)) => place.turn,
            _ => Turn::NONE,
        };
        let to_seat = face == Some(Face::Seat) && !matches!(aim, Aim::At(_));
        let rounds = if board.site.is_plain() && !to_seat { 6 } else { 14 };
        let (slack, places) = (manner.skew / 45.0, &*self.places);

        board.search(body, rounds, &mut self.rng, |round, rng| {
            // Later rounds look further afield.
            let effort = round as f32 / (rounds - 1) as f32;
            let own = turning.own(round, rounds, rng);
            let turn = square * own;
            let room = board.room_for(body, turn);
            let window = match *aim {
                Aim::Zone(edge) => Window::upright(zone(room, edge)),
                Aim::Middle => Window::upright(Rect::centred(room.centre(), room.size() * 0.5 * (0.1 + 0.9 * effort))),
                Aim::Knot(centre, radius) => {
                    let radius = Vec2::splat(radius * (0.35 + 0.65 * effort));
                    Window::upright(Rect::centred(centre.max(room.min).min(room.max), radius).intersection(room))
                }
                Aim::At(place) => {
                    let depth = MARGIN + body.extents(place.turn.inverse() * turn).y + 0.02;
                    let play = Vec2::new(0.004 + 0.04 * slack + 0.06 * effort, 0.01 + 0.04 * slack + 0.12 * effort);
                    let rect = Rect { min: Vec2::new(-play.x, -depth - play.y), max: Vec2::new(play.x, -depth) };
                    Window::new(place.rim, place.turn, rect)
                }
                Aim::Reach(place) => {
                    Window::new(place.rim, place.turn, Rect { min: -REACH, max: Vec2::new(REACH.x, 0.0) })
                }
                Aim::Beside { lead, side, gap } => {
                    let gap = gap.map(|gap| gap.max(manner.space() * 1.1));
                    beside(&lead, body, own, side, gap, (0.1 * slack + effort).min(1.0), rng)
                }
                Aim::Packed => Window::upright(room),
            };
            if !to_seat {
                return (turn, window);
            }
            // The way to the seat depends on the spot, so each round looks close about one point.
            let point = window.point(Vec2::new(rng.unit(), rng.unit()));
            let seats = places.iter().map(|place| table.turn.inverse() * (place.seat - table.origin.xz()) - point);
            let way = seats.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
            (Turn::facing(way.unwrap_or(Vec2::Y)) * own, window.shrunk_to(point, 0.05 * manner.scale))
        })
    }
}

/// How a thing is turned from the way that it is meant to face.
#[derive(Clone, Copy)]
struct Turning {
    /// The entry's own `TURN`.
    fixed: Turn,
    /// The most that it stands askew, in degrees.
    skew: f32,
    /// Whether it may go sideways where it would not otherwise fit.
    may_swing: bool,
}

impl Turning {
    #[inline(always)]
    fn new(entry: &Entry, looseness: f32, aim: &Aim, skew: f32) -> Self {
        let (face, is_row) = (entry.prop.face, matches!(entry.prop.form, Form::Row(_)));
        // It is told no way to face, and leads nothing.
        let free = face.is_none() & entry.members.is_empty() & !is_row;
        let own = if free { looseness } else { Body::CAREFUL };
        let share = match aim {
            Aim::At(_) if own <= 1.0 => 0.3,
            Aim::Beside { .. } if own <= 1.0 => 0.6,
            _ => own,
        };
        let skew = match face {
            Some(Face::Any) => 180.0,
            _ if is_row => 0.0,
            _ => (skew * share).min(180.0),
        };
        Self {
            fixed: entry.turn,
            skew,
            may_swing: free & !matches!(aim, Aim::At(_) | Aim::Reach(_) | Aim::Beside { .. }),
        }
    }

    #[inline(always)]
    fn first(self, rng: &mut Rng) -> Turn {
        let swing = Turn::roughly(rng.within(1.0) * self.skew);
        // Few entries have a turn, and the whole search waits on this result.
        if self.fixed == Turn::NONE { swing } else { self.fixed * swing }
    }

    /// Later rounds square the thing up, so that it fits tighter spots.
    #[inline(always)]
    fn own(self, round: usize, rounds: usize, rng: &mut Rng) -> Turn {
        if self.skew == 180.0 {
            return self.first(rng);
        }
        let turn = Self { skew: self.skew / (rounds - 1) as f32 * (rounds - 1 - round) as f32, ..self }.first(rng);
        if self.may_swing && round >= 3 && !round.is_multiple_of(2) { turn * Turn::QUARTER } else { turn }
    }
}

/// Where the centres of things at an edge lie.
pub(super) fn zone(room: Rect, edge: Edge) -> Rect {
    room.part(*shares(edge))
}

#[inline]
fn shares(edge: Edge) -> &'static Rect {
    const fn from(left: f32, back: f32, right: f32, front: f32) -> Rect {
        Rect { min: Vec2::new(left, back), max: Vec2::new(right, front) }
    }
    match edge {
        Edge::Any | Edge::Seat | Edge::Reach => &Rect::UNIT,
        Edge::Front => const { &from(0.0, 0.75, 1.0, 1.0) },
        Edge::Back => const { &from(0.0, 0.0, 1.0, 0.25) },
        Edge::Left => const { &from(0.0, 0.0, 0.25, 1.0) },
        Edge::Right => const { &from(0.75, 0.0, 1.0, 1.0) },
        Edge::Centre => const { &from(0.35, 0.35, 0.65, 0.65) },
    }
}

/// Centres that leave `gap` between `lead` and `body`, which is turned by `own` from it. `play` runs from lined up, at 0.
fn beside(lead: &Footprint, body: &Body, own: Turn, side: Side, gap: [f32; 2], play: f32, rng: &mut Rng) -> Window {
    let way = match side {
        Side::Left => Vec2::NEG_X,
        Side::Right => Vec2::X,
        Side::Front => Vec2::Y,
        Side::Back => Vec2::NEG_Y,
        Side::FrontLeft => Vec2::new(-1.0, 1.0),
        Side::FrontRight => Vec2::ONE,
        Side::BackLeft => Vec2::NEG_ONE,
        Side::BackRight => Vec2::new(1.0, -1.0),
        Side::Any | Side::Top => [Vec2::X, Vec2::NEG_X, Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y][rng.index(6)],
    };
    // The two cores touch along this side of a box, or at its corner, and the rounding lies between them.
    let (cores, round) = (lead.core + own.extents(body.core), lead.round + body.round);
    let [near, far] = gap.map(|gap| round + gap);
    let along = if way.x * way.y == 0.0 { cores.dot(way.perp().abs()) * 0.8 } else { 0.0 } + 0.15 * round;
    let rect = Rect { min: Vec2::new(-along * play, near), max: Vec2::new(along * play, far) };
    Window::new(lead.centre + lead.turn * (cores * way), lead.turn * Turn::facing(way), rect)
}
