//! Rows and stacks. Each is laid out about the origin, and then placed as one body.

use glam::{Vec2, Vec3};

use super::{
    Object,
    aim::Aim,
    body_around,
    hand::{Hand, Reason},
};
use crate::{
    content::{Count, Edge},
    geometry::{Rect, Turn},
    library::Candidate,
    place::{Board, Body, Footprint},
};

/// Between books that touch.
const HAIR: f32 = 0.0006;
/// Between other things in a row.
const ELBOW: f32 = 0.01;
/// The most that one thing in a stack is turned from square, in degrees.
const MOST_TWIST: f32 = 14.0;

impl Hand<'_> {
    /// As many of `count` as the board's headroom allows, the largest lowest.
    pub(super) fn stack(&mut self, board: &Board, index: u16, count: Count) -> Result<Body, Reason> {
        let first = self.objects.len();
        self.pile(board, index, count, |candidate| candidate)?;
        Ok(self.body_from(first))
    }

    fn pile(
        &mut self,
        board: &Board,
        index: u16,
        count: Count,
        lay: impl Fn(Candidate) -> Candidate,
    ) -> Result<(), Reason> {
        let (catalog, first) = (self.catalog, self.objects.len());
        let rise = |candidate: &Candidate| match catalog[candidate.piece].loaded() {
            shape if candidate.roll == 0.0 && shape.pitch() < candidate.body.height - 0.001 => shape.pitch(),
            _ => candidate.body.height,
        };
        let nests = |candidate: &Candidate| rise(candidate) < candidate.body.height;
        let lowest = lay(*self.draw(board, index)?);
        let mut height = 0.0;
        for place in 0..count.max {
            // Only copies of one piece are sure to nest.
            let drawn = if place == 0 || nests(&lowest) { lowest } else { lay(*self.draw(board, index)?) };
            let candidate = if nests(&drawn) { lowest } else { drawn };
            let needs = height + candidate.body.height;
            if needs > board.headroom {
                if place < count.min {
                    return Err(Reason::TooTall { needs, headroom: board.headroom });
                }
                break;
            }
            self.push(index, &candidate, Vec3::ZERO);
            height += rise(&candidate);
        }

        let area = |object: &Object| object.stance.body(catalog, object.piece).half().element_product();
        self.objects[first..].sort_by(|a, b| area(b).total_cmp(&area(a)));
        let twist = if nests(&lowest) { 0.0 } else { (1.0 + self.manner.skew * 0.5).min(MOST_TWIST) };
        let mut y = 0.0;
        for place in first..self.objects.len() {
            let object = &mut self.objects[place];
            let body = object.stance.body(catalog, object.piece);
            if place > first {
                let shift = body.half().min_element() * twist * 0.006;
                object.stance.at = Vec3::new(self.rng.within(shift), y, self.rng.within(shift));
                object.stance.turn = Turn::roughly(self.rng.within(twist));
                object.carrier = place as u16 - 1;
            }
            y += if nests(&lowest) { rise(&lowest) } else { body.height };
        }
        Ok(())
    }

    /// As many of `count` as the board is wide for, from left to right with their fronts in line.
    pub(super) fn row(&mut self, board: &Board, index: u16, count: Count) -> Result<Body, Reason> {
        let (first, width, looseness) = (self.objects.len(), board.site.bounds.size().x, self.manner.skew / 45.0);
        let is_book = |hand: &Self, candidate: &Candidate| hand.catalog[candidate.piece].loaded().is_bookish();
        let (leans, mut x) = (self.rng.chance(0.6), 0.0);

        let sample = *self.draw(board, index)?;
        let lying = Count { min: 1, max: 2 + self.rng.index(3) as u16 };
        if is_book(self, &sample) && count.max >= 8 && width > 0.6 && self.rng.chance(0.3) {
            let flat = |candidate: Candidate| candidate.rolled(Candidate::FLAT);
            self.pile(board, index, lying, flat)?;
            let half = self.body_from(first).half();
            self.objects[first..].iter_mut().for_each(|object| object.stance.at += Vec3::new(half.x, 0.0, -half.y));
            x = half.x * 2.0 + ELBOW;
        }

        let mut after_book = false;
        for place in self.objects.len() - first..usize::from(count.max) {
            let upright = *self.draw(board, index)?;
            let (book, last) = (is_book(self, &upright), place + 1 == usize::from(count.max));
            let (mut candidate, mut left) = (upright, x);
            if after_book && book && last && leans && place >= 2 {
                let leaning = upright.rolled(self.rng.between(9.0, 24.0));
                if leaning.body.height <= board.headroom {
                    (candidate, left) = (leaning, self.leaning_left(first, upright.body.height, leaning.roll));
                }
            } else if after_book && self.rng.chance(0.05 + 0.12 * looseness) {
                left += self.rng.between(0.012, 0.045);
            }
            let half = candidate.body.half();
            if left + half.x * 2.0 > width {
                if place < count.min.into() {
                    return Err(Reason::TooWide);
                }
                break;
            }
            let back = self.rng.unit() * (0.003 + 0.03 * looseness);
            self.push(index, &candidate, Vec3::new(left + half.x, 0.0, -half.y - back));
            x = left + half.x * 2.0 + if book { HAIR } else { ELBOW };
            after_book = book;
        }

        let footprints =
            self.objects[first..].iter().map(|object| object.stance.footprint(self.catalog, object.piece).bounds());
        let Vec2 { x, y: z } = footprints.fold(Rect::EMPTY, Rect::union).centre();
        self.objects[first..].iter_mut().for_each(|object| object.stance.at -= Vec3::new(x, 0.0, z));
        Ok(self.body_from(first))
    }

    /// How far left a book of `height` reaches when it leans by `roll` on the row from `first` on.
    ///
    /// Its side rests on the top corner of a shorter book, or its own top corner on the side of a taller one, which
    /// need not be its neighbour.
    fn leaning_left(&self, first: usize, height: f32, roll: f32) -> f32 {
        let tilt = Turn::degrees(roll).front();
        let stop = |Object { stance, piece, .. }: &Object| {
            let overhang = (height * tilt.y - stance.at.y - stance.body(self.catalog, *piece).height).max(0.0);
            stance.footprint(self.catalog, *piece).bounds().max.x + HAIR - overhang * tilt.x / tilt.y
        };
        self.objects[first..].iter().map(stop).fold(f32::MIN, f32::max)
    }

    /// Pushes a row of books along to one end, with its loose end towards the room that is left.
    pub(super) fn shelve(&mut self, board: &Board, first: usize, body: &Body, spot: Footprint, aim: &Aim) -> Footprint {
        let books = self.catalog[self.objects[first].piece].loaded().is_bookish();
        if !books || !matches!(aim, Aim::Zone(Edge::Any | Edge::Front | Edge::Back | Edge::Left | Edge::Right)) {
            return spot;
        }
        let room = board.room_for(body, spot.turn);
        let to_right = spot.centre.x > room.centre().x;
        if to_right {
            // Twisted books in a pile are moved whole, so the mirror image has the same bounds only if their twist flips too.
            for stance in self.objects[first..].iter_mut().map(|object| &mut object.stance) {
                (stance.at.x, stance.turn) = (-stance.at.x, stance.turn.inverse());
                stance.roll = if stance.roll == Candidate::FLAT { stance.roll } else { 0.0 - stance.roll };
            }
        }
        board.slide(body, spot, Vec2::X * (if to_right { room.max.x } else { room.min.x } - spot.centre.x))
    }

    fn body_from(&self, first: usize) -> Body {
        body_around(self.catalog, self.objects[first..].iter().map(|object| (object.piece, object.stance)))
    }
}
