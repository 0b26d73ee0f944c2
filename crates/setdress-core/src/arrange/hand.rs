//! Puts one entry of a rule down: draws its piece, finds it a spot, and takes it back if its members do not fit.

use glam::{Vec2, Vec3};

use super::{Claim, Manner, Object, Stance, aim::Aim, seats::Place};
use crate::{
    Name,
    content::{Count, Form},
    explain::Refusal,
    geometry::Turn,
    library::{Candidate, Catalog, Entry, Ready},
    place::{Board, Body, Cause, Footprint, Miss, Obstacle, Packer, Rng},
    random::Key,
};

/// Kept between props that stand apart.
pub(crate) const SPACE: f32 = 0.004;
/// The most objects on one host, and the most searches for one level. Both bound the work that a mod can ask for.
const MOST_OBJECTS: usize = 5000;
const MOST_SEARCHES: u32 = 20_000;

/// Why something was not put down.
#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// Its `LEAD` names no piece that can be a prop.
    NoPiece,
    /// It is taller than the free height.
    TooTall {
        /// The height of its lowest piece.
        needs: f32,
        /// The most that the level has.
        headroom: f32,
    },
    /// It is wider or longer than the level.
    TooWide,
    /// The goods before it have used up the rule's `FILL`.
    Filled,
    /// No free spot was found. This is what refused the most spots.
    Blocked(Cause),
    /// A member that it needs did not fit.
    Member(Name),
    /// It goes on a prop that has no level.
    NoLevel,
    /// It goes before each seat, and there is none.
    NoSeat,
    /// The ground or the roof under it is too steep.
    Steep,
    /// Its own `CHANCE` missed.
    Chance,
    /// The host holds as many objects as any may.
    Limit,
}

/// A surface that is being laid: a level of the host, or of a prop on it.
pub(crate) struct Table<'a> {
    pub board: Board<'a>,
    /// The board's frame, on the surface.
    pub origin: Vec3,
    pub turn: Turn,
    pub carrier: u16,
    pub packer: Packer,
}

impl<'a> Table<'a> {
    pub fn new(board: Board<'a>, origin: Vec3, turn: Turn, carrier: u16) -> Self {
        Self { board, origin, turn, carrier, packer: Packer::default() }
    }
}

/// How one entry has fared on this host.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub draws: u16,
    /// Its objects so far, and so the next one's ordinal.
    pub objects: u16,
    /// Failures since the last success. Each lets another piece be drawn.
    misses: u16,
    /// The candidate that a matching set has settled on.
    chosen: Option<u32>,
}

/// Applies one rule to one host.
pub(crate) struct Hand<'a> {
    pub catalog: &'a Catalog,
    pub ready: &'a Ready,
    pub definition: u32,
    /// Of the host and the rule.
    pub key: Key,
    pub manner: Manner,
    /// The host's objects so far.
    pub objects: &'a mut Vec<Object>,
    pub tallies: &'a mut [Tally],

    // These belong to the level in hand.
    pub level: u16,
    pub enclosed: bool,
    pub places: &'a mut Vec<Place>,
    pub rng: Rng,
    pub searches_left: u32,
    /// Whether optional members are left out, so that a needed member of a group further out can have their room.
    pub sparing: bool,
    /// Kept only when someone asks why.
    pub refusals: Option<Vec<Refusal>>,
}

/// Buffers that are kept from one host to the next.
#[derive(Debug, Default)]
pub(crate) struct Bench {
    /// Those of the last host that was dressed.
    pub objects: Vec<Object>,
    pub(super) claims: Vec<(usize, Claim)>,
    pub(super) seats: Vec<Vec2>,
    obstacles: Vec<Obstacle>,
    tallies: Vec<Tally>,
    weights: Vec<f32>,
    places: Vec<Place>,
}

impl<'a> Hand<'a> {
    /// A hand that adds to the bench's objects, and buffers for a board and for `fill`.
    #[inline]
    pub fn new(
        catalog: &'a Catalog,
        ready: &'a Ready,
        definition: u32,
        key: Key,
        manner: Manner,
        bench: &'a mut Bench,
    ) -> (Self, &'a mut Vec<Obstacle>, &'a mut Vec<f32>) {
        let Bench { objects, obstacles, tallies, weights, places, .. } = bench;
        tallies.clear();
        tallies.resize(ready.entries.len(), Tally::default());
        let (level, enclosed, rng, searches_left, sparing, refusals) = (0, false, key.rng(), 0, false, None);
        (
            Self {
                catalog,
                ready,
                definition,
                key,
                manner,
                objects,
                tallies,
                level,
                enclosed,
                places,
                rng,
                searches_left,
                sparing,
                refusals,
            },
            obstacles,
            weights,
        )
    }

    /// Turns to a level, whose `name` keys its randomness.
    #[inline]
    pub fn begin(&mut self, level: u16, enclosed: bool, name: Key, listening: bool) {
        (self.level, self.enclosed, self.rng) = (level, enclosed, self.key.and(name).rng());
        (self.searches_left, self.refusals) = (MOST_SEARCHES, listening.then(Vec::new));
    }

    /// Puts an entry down with all the members that it needs, or leaves the table as it was.
    #[inline]
    pub(super) fn put(&mut self, table: &mut Table, index: u16, aim: &Aim, attempts: usize) -> Result<(), Reason> {
        let entry = self.entry(index);
        let result = if entry.members.is_empty() {
            self.put_lead(table, index, aim).map(drop)
        } else {
            self.put_group(table, index, aim, attempts)
        };
        let tally = &mut self.tallies[usize::from(index)];
        tally.misses = if result.is_ok() { 0 } else { tally.misses.saturating_add(1) };
        let result = result.inspect_err(|reason| self.refuse(index, reason));
        match entry.otherwise {
            Some(other) if result.is_err() => self.put(table, other, aim, attempts),
            _ => result,
        }
    }

    /// Puts down an entry's own piece, row or stack.
    #[inline]
    pub(super) fn put_lead(&mut self, table: &mut Table, index: u16, aim: &Aim) -> Result<Footprint, Reason> {
        let (entry, first) = (self.entry(index), self.objects.len());
        let (mut count, least) = match entry.prop.form {
            Form::Single => (1, 1),
            Form::Row(count) | Form::Stack(count) => (self.rng.count(count).max(1), usize::from(count.min.max(1))),
        };
        loop {
            self.make_room(count)?;
            let body = match entry.prop.form {
                Form::Single => {
                    self.draw(&table.board, index).map(|candidate| self.push(index, &candidate, Vec3::ZERO))
                }
                Form::Row(_) => self.row(&table.board, index, Count { min: least as u16, max: count as u16 }),
                Form::Stack(_) => self.stack(&table.board, index, Count { min: least as u16, max: count as u16 }),
            };
            let body = body.inspect_err(|_| self.take_back(first))?;
            match self.find(table, entry, &body, aim) {
                Ok(spot) => {
                    let spot = if matches!(entry.prop.form, Form::Row(_)) {
                        self.shelve(&table.board, first, &body, spot, aim)
                    } else {
                        spot
                    };
                    self.settle(table, first, spot);
                    return Ok(spot);
                }
                Err(miss) => {
                    count = (self.objects.len() - first) * 2 / 3;
                    let was_least = self.objects.len() - first <= least;
                    self.take_back(first);
                    if was_least {
                        return Err(self.blame(&table.board, &body, miss));
                    }
                    count = count.max(least);
                }
            }
        }
    }

    /// Counts one search for `count` more objects against the limits.
    #[inline]
    pub fn make_room(&mut self, count: usize) -> Result<(), Reason> {
        self.searches_left = self.searches_left.checked_sub(1).ok_or(Reason::Limit)?;
        if self.objects.len() + count > MOST_OBJECTS { Err(Reason::Limit) } else { Ok(()) }
    }

    /// The piece for an entry's next object, among those that could fit the board.
    ///
    /// The piece with the highest hash wins, so a piece that is added to a set changes only the objects that it wins.
    #[inline]
    pub fn draw(&mut self, board: &Board, index: u16) -> Result<Candidate, Reason> {
        let (entry, tally) = (self.entry(index), &mut self.tallies[usize::from(index)]);
        let candidates = match tally.chosen {
            Some(chosen) if entry.prop.same && tally.objects > 0 => {
                std::slice::from_ref(&entry.candidates[chosen as usize])
            }
            _ => &entry.candidates,
        };
        let key = self.key.and(entry.key).with(u64::from(tally.objects) | u64::from(tally.misses) << 16);
        let room = board.site.bounds.size() * 0.5;
        let (narrow, wide) = (room.min_element(), room.max_element());
        let score = |(place, candidate): (usize, &Candidate)| {
            let half = candidate.body.half();
            let fits = (candidate.body.height <= board.headroom)
                & (half.min_element() <= narrow)
                & (half.max_element() <= wide);
            u64::from(fits) * ((key.and(candidate.key).0 | 1 << 63) >> 32 << 32 | place as u64)
        };
        match candidates.iter().enumerate().map(score).max() {
            None => Err(Reason::NoPiece),
            Some(0) => {
                let needs = candidates.iter().map(|candidate| candidate.body.height).fold(f32::INFINITY, f32::min);
                Err(if needs > board.headroom {
                    Reason::TooTall { needs, headroom: board.headroom }
                } else {
                    Reason::TooWide
                })
            }
            Some(best) => {
                if tally.objects == 0 {
                    tally.chosen = Some(best as u32);
                }
                Ok(candidates[best as u32 as usize])
            }
        }
    }

    /// Adds an object that has yet to be settled, and returns its body.
    #[inline]
    pub fn push(&mut self, index: u16, candidate: &Candidate, at: Vec3) -> Body {
        let tally = &mut self.tallies[usize::from(index)];
        self.objects.push(Object {
            rule: self.definition,
            entry: index,
            ordinal: tally.objects,
            level: self.level,
            enclosed: self.enclosed,
            ..Object::new(candidate.piece, Stance { at, turn: Turn::NONE, roll: candidate.roll })
        });
        tally.objects += 1;
        candidate.body
    }

    /// Moves the objects from `first` on, which were laid out about the origin, to their spot.
    #[inline]
    pub fn settle(&mut self, table: &mut Table, first: usize, spot: Footprint) {
        let Vec2 { x, y: z } = spot.centre;
        let (origin, turn) = (table.origin + table.turn * Vec3::new(x, 0.0, z), table.turn * spot.turn);
        for object in &mut self.objects[first..] {
            object.stance = object.stance.carried(origin, turn);
            if object.carrier == Object::ON_HOST {
                object.carrier = table.carrier;
            }
        }
        table.board.obstacles.push(Obstacle::solid(spot.padded(self.manner.space()), Cause::Prop));
    }

    /// Removes the objects from `first` on.
    pub fn take_back(&mut self, first: usize) {
        for object in self.objects.drain(first..) {
            self.tallies[usize::from(object.entry)].objects -= 1;
        }
    }

    /// Finding the culprit costs another search, so it is done only when someone asks why.
    pub fn blame(&self, board: &Board, body: &Body, miss: Miss) -> Reason {
        Reason::Blocked(if self.refusals.is_some() { board.blame(body, miss) } else { Cause::Prop })
    }

    pub fn refuse(&mut self, index: u16, reason: &Reason) {
        let entry = self.entry(index);
        if let Some(refusals) = &mut self.refusals {
            let (origin, required) = (entry.prop.origin.clone(), entry.prop.required);
            refusals.push(Refusal::new(entry.id.clone(), origin, required, reason.clone()));
        }
    }

    /// Rolls an entry's own `CHANCE`.
    #[inline]
    pub fn is_lucky(&mut self, index: u16) -> bool {
        let chance = self.entry(index).prop.chance;
        let lucky = chance >= 1.0 || self.rng.chance(chance);
        if !lucky {
            self.refuse(index, &Reason::Chance);
        }
        lucky
    }

    #[inline]
    pub fn entry(&self, index: u16) -> &'a Entry {
        &self.ready.entries[usize::from(index)]
    }
}
