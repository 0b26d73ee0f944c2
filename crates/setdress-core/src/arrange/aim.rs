//! Where on a table an entry is meant to go, and which way it is meant to face.

use glam::{Vec2, Vec3Swizzles};

use super::{
    hand::{Hand, Table},
    seats::Place,
};
use crate::{
    content::{Edge, Face, Form, Side},
    geometry::{Rect, Turn},
    library::{Entry, MARGIN},
    place::{Body, Footprint, Miss, Rng, Window},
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

impl Hand<'_> {
    /// A free spot for `body` that meets the aim.
    #[inline(always)]
    pub(super) fn find(&mut self, table: &mut Table, entry: &Entry, body: &Body, aim: &Aim) -> Result<Footprint, Miss> {
        let turning = Turning::new(entry, body, aim, self.manner.skew);
        let edge = match *aim {
            Aim::Zone(edge) if entry.prop.face != Some(Face::Seat) => edge,
            _ => return self.find_near(table, entry, body, aim, turning),
        };
        let board = &table.board;
        let rounds = if board.site.is_plain() { 5 } else { 7 };
        let to_back = (edge == Edge::Any) & (body.height > TALL) & (self.manner.scale == 1.0) & self.rng.chance(0.8);
        board.search(
            body,
            rounds,
            &mut self.rng,
            #[inline(always)]
            |round, rng| {
                let turn = turning.own(round, rounds, rng);
                let shares = if to_back & (round == 0) { BEHIND } else { shares(edge) };
                (turn, Window::upright(part(board.room_for(body, turn), shares)))
            },
        )
    }

    /// The same for every aim that depends on something else on the table, or on a seat.
    #[inline(never)]
    fn find_near(
        &mut self,
        table: &mut Table,
        entry: &Entry,
        body: &Body,
        aim: &Aim,
        turning: Turning,
    ) -> Result<Footprint, Miss> {
        let (board, face, manner) = (&table.board, entry.prop.face, self.manner);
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
    fn new(entry: &Entry, body: &Body, aim: &Aim, skew: f32) -> Self {
        let (face, is_row) = (entry.prop.face, matches!(entry.prop.form, Form::Row(_)));
        // It is told no way to face, and leads nothing.
        let free = face.is_none() & entry.members.is_empty() & !is_row;
        let share = match aim {
            Aim::At(_) => 0.3,
            Aim::Beside { .. } => 0.6,
            _ if free & (body.half().max_element() <= 0.2) => 1.0,
            _ => 0.45,
        };
        let skew = match face {
            Some(Face::Any) => 180.0,
            _ if is_row => 0.0,
            _ => (skew * if free & body.is_round() { 8.0 } else { share }).min(180.0),
        };
        Self {
            fixed: entry.turn,
            skew,
            may_swing: free & !matches!(aim, Aim::At(_) | Aim::Reach(_) | Aim::Beside { .. }),
        }
    }

    /// Later rounds square the thing up, so that it fits tighter spots.
    #[inline(always)]
    fn own(self, round: usize, rounds: usize, rng: &mut Rng) -> Turn {
        let swing = rng.within(self.skew);
        if round == 0 || self.skew == 180.0 {
            return self.fixed * Turn::roughly(swing);
        }
        let turn = self.fixed * Turn::roughly(swing * (1.0 - round as f32 / (rounds - 1) as f32));
        if self.may_swing && round >= 3 && !round.is_multiple_of(2) { turn * Turn::QUARTER } else { turn }
    }
}

/// The part of `room` that lies between shares of its width, and of its depth from the back.
#[inline]
fn part(room: Rect, shares: Rect) -> Rect {
    Rect { min: room.min + room.size() * shares.min, max: room.min + room.size() * shares.max }
}

/// Where the centres of things at an edge lie.
pub(super) fn zone(room: Rect, edge: Edge) -> Rect {
    part(room, shares(edge))
}

#[inline]
fn shares(edge: Edge) -> Rect {
    let [left, back, right, front] = match edge {
        Edge::Any | Edge::Seat | Edge::Reach => [0.0, 0.0, 1.0, 1.0],
        Edge::Front => [0.0, 0.75, 1.0, 1.0],
        Edge::Back => [0.0, 0.0, 1.0, 0.25],
        Edge::Left => [0.0, 0.0, 0.25, 1.0],
        Edge::Right => [0.75, 0.0, 1.0, 1.0],
        Edge::Centre => [0.35, 0.35, 0.65, 0.65],
    };
    Rect { min: Vec2::new(left, back), max: Vec2::new(right, front) }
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
