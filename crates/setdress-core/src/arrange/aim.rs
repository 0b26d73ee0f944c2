//! Where on a table an entry is meant to go, and which way it is meant to face.

use glam::Vec2;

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
    #[inline]
    pub(super) fn find(&mut self, table: &mut Table, entry: &Entry, body: &Body, aim: &Aim) -> Result<Footprint, Miss> {
        let (face, is_row) = (entry.prop.face, matches!(entry.prop.form, Form::Row(_)));
        let square = match (face, aim) {
            (_, Aim::Beside { lead, .. }) => lead.turn,
            (None | Some(Face::Seat), Aim::At(place) | Aim::Reach(place)) => place.turn,
            _ => Turn::NONE,
        };
        // What is told no way to face, and leads nothing, may go sideways where it would not otherwise fit.
        let free = face.is_none() && entry.members.is_empty() && !is_row;
        let may_swing = free && matches!(aim, Aim::Zone(_) | Aim::Knot(..) | Aim::Middle | Aim::Packed);
        let board = &table.board;
        if let Aim::Packed = aim {
            let turns = [entry.turn, entry.turn * Turn::QUARTER];
            let swings = face == Some(Face::Any) || may_swing && !body.is_round();
            return table.packer.find(
                board,
                body,
                &turns[..1 + usize::from(swings)],
                self.manner.space(),
                &mut self.rng,
            );
        }

        let skew = self.manner.skew;
        let skew = match aim {
            _ if face == Some(Face::Any) => 180.0,
            _ if is_row => 0.0,
            _ if free && body.is_round() => (skew * 8.0).min(180.0),
            Aim::At(_) => skew * 0.3,
            Aim::Beside { .. } => skew * 0.6,
            _ if face.is_some() || !entry.members.is_empty() || body.half().max_element() > 0.2 => skew * 0.45,
            _ => skew,
        };
        let to_seat = face == Some(Face::Seat) && !matches!(aim, Aim::At(_));
        let rounds = if board.site.is_plain() && !to_seat { 6 } else { 14 };
        let (slack, space, places) = (self.manner.skew / 45.0, self.manner.space(), &*self.places);
        let to_back = body.height > TALL && self.manner.scale == 1.0 && self.rng.chance(0.8);
        let (origin, axes, scale) = (Vec2::new(table.origin.x, table.origin.z), table.turn, self.manner.scale);

        board.search(body, rounds, &mut self.rng, |round, rng| {
            // Later rounds look further afield, and square the thing up so that it fits tighter spots.
            let effort = round as f32 / (rounds - 1) as f32;
            let swing = rng.within(1.0);
            let mut own = entry.turn * Turn::roughly(swing * skew * if skew < 180.0 { 1.0 - effort } else { 1.0 });
            if may_swing && round >= 3 && round % 2 == 0 {
                own = own * Turn::QUARTER;
            }
            let turn = square * own;
            let room = board.room_for(body, turn);
            let window = match *aim {
                Aim::Zone(Edge::Any) if to_back && round < 2 => Window::upright(part(room, [0.0, 1.0], [0.0, 0.35])),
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
                Aim::Beside { lead, side, gap } => beside(
                    &lead,
                    body,
                    own,
                    side,
                    gap.map(|gap| gap.max(space * 1.1)),
                    (0.1 * slack + effort).min(1.0),
                    rng,
                ),
                Aim::Packed => Window::upright(room),
            };
            if !to_seat {
                return (turn, window);
            }
            // The way to the seat depends on the spot, so each round looks close about one point.
            let point = window.point(Vec2::new(rng.unit(), rng.unit()));
            let seats = places.iter().map(|place| axes.inverse() * (place.seat - origin) - point);
            let way = seats.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
            (Turn::facing(way.unwrap_or(Vec2::Y)) * own, window.shrunk_to(point, 0.05 * scale))
        })
    }
}

/// The part of `room` that lies between two shares of its width, and two of its depth from the back.
#[inline]
fn part(room: Rect, across: [f32; 2], deep: [f32; 2]) -> Rect {
    let at = |end: usize| room.min + room.size() * Vec2::new(across[end], deep[end]);
    Rect { min: at(0), max: at(1) }
}

/// Where the centres of things at an edge lie.
#[inline]
pub(super) fn zone(room: Rect, edge: Edge) -> Rect {
    const ALL: [f32; 2] = [0.0, 1.0];
    match edge {
        Edge::Any | Edge::Seat | Edge::Reach => room,
        Edge::Front => part(room, ALL, [0.75, 1.0]),
        Edge::Back => part(room, ALL, [0.0, 0.25]),
        Edge::Left => part(room, [0.0, 0.25], ALL),
        Edge::Right => part(room, [0.75, 1.0], ALL),
        Edge::Centre => part(room, [0.35, 0.65], [0.35, 0.65]),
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
