//! Puts one entry of a rule down: draws its piece, finds it a spot, and takes it back if its members do not fit.

use std::hint::select_unpredictable;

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

    /// Marks a spot as taken, with `space` round it, and gives its place and turn in the host's frame.
    #[inline(always)]
    fn take(&mut self, spot: Footprint, space: f32) -> (Vec3, Turn) {
        self.board.obstacles.push(Obstacle::solid(spot.padded(space), Cause::Prop));
        (self.origin + self.turn * Vec3::new(spot.centre.x, 0.0, spot.centre.y), self.turn * spot.turn)
    }
}

/// How one entry has fared on this host.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub draws: u16,
    /// Its objects so far, and so the next one's ordinal.
    pub objects: u16,
    /// Failures since the last success. Each lets another piece be drawn.
    pub misses: u16,
    /// The candidate that was drawn last, which a matching set keeps to.
    chosen: u32,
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
    #[inline(always)]
    pub(super) fn put(&mut self, table: &mut Table, index: u16, aim: &Aim, attempts: usize) -> Result<(), Reason> {
        let reason = if self.entry(index).members.is_empty() {
            self.put_lead(table, index, aim).err()
        } else {
            self.put_group(table, index, aim, attempts).err()
        };
        if let Some(reason) = reason {
            return self.put_instead(table, index, aim, attempts, reason);
        }
        self.tallies[usize::from(index)].misses = 0;
        Ok(())
    }

    /// Notes why an entry was refused, and tries the one that stands in for it.
    #[cold]
    fn put_instead(
        &mut self,
        table: &mut Table,
        index: u16,
        aim: &Aim,
        attempts: usize,
        reason: Reason,
    ) -> Result<(), Reason> {
        let tally = &mut self.tallies[usize::from(index)];
        tally.misses = tally.misses.saturating_add(1);
        self.refuse(index, &reason);
        self.entry(index).otherwise.map_or(Err(reason), |other| self.put(table, other, aim, attempts))
    }

    /// Puts down an entry's own piece, row or stack.
    #[inline(never)]
    pub(super) fn put_lead(&mut self, table: &mut Table, index: u16, aim: &Aim) -> Result<Footprint, Reason> {
        let entry = self.entry(index);
        if let Form::Row(count) | Form::Stack(count) = entry.prop.form {
            return self.put_many(table, index, aim, count);
        }
        self.make_room(1)?;
        let candidate = self.draw(&table.board, index)?;
        // Apart from the rest of the search, the spot that a glance finds stays in registers.
        match self.glance(&table.board, entry, &candidate.body, candidate.looseness, aim) {
            Some(spot) => Ok(self.stand(table, index, candidate, spot)),
            None => self.put_searching(table, index, candidate, aim),
        }
    }

    #[inline(never)]
    fn put_searching(
        &mut self,
        table: &mut Table,
        index: u16,
        candidate: &Candidate,
        aim: &Aim,
    ) -> Result<Footprint, Reason> {
        let entry = self.entry(index);
        let spot = self
            .search(table, entry, &candidate.body, aim)
            .or_else(|miss| self.straddle(table, entry, candidate, aim, miss))?;
        Ok(self.stand(table, index, candidate, spot))
    }

    #[inline(always)]
    fn stand(&mut self, table: &mut Table, index: u16, candidate: &Candidate, spot: Footprint) -> Footprint {
        let (at, turn) = table.take(spot, self.manner.space());
        self.add(index, candidate, Stance { at, turn, roll: 0.0 }, table.carrier);
        spot
    }

    /// Shortens a row or stack until it fits.
    #[inline(never)]
    fn put_many(&mut self, table: &mut Table, index: u16, aim: &Aim, range: Count) -> Result<Footprint, Reason> {
        let (entry, first) = (self.entry(index), self.objects.len());
        let is_row = matches!(entry.prop.form, Form::Row(_));
        let mut count = Count { min: range.min.max(1), max: self.rng.count(range).max(1) as u16 };
        loop {
            self.make_room(count.max.into())?;
            let body =
                if is_row { self.row(&table.board, index, count) } else { self.stack(&table.board, index, count) };
            let body = body.inspect_err(|_| self.take_back(first))?;
            match self.find(table, entry, &body, aim) {
                Ok(spot) => {
                    let spot = if is_row { self.shelve(&table.board, first, &body, spot, aim) } else { spot };
                    self.settle(table, first, spot);
                    return Ok(spot);
                }
                Err(miss) => {
                    let tried = (self.objects.len() - first) as u16;
                    self.take_back(first);
                    if tried <= count.min {
                        return Err(self.blame(&table.board, &body, miss));
                    }
                    count.max = (tried * 2 / 3).max(count.min);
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
    #[inline(always)]
    pub fn draw(&mut self, board: &Board, index: u16) -> Result<&'a Candidate, Reason> {
        let (entry, tally) = (self.entry(index), &mut self.tallies[usize::from(index)]);
        let (room, candidates) = (board.site.bounds.size() * 0.5, &entry.candidates[..]);
        let limits = Vec3::new(room.min_element(), room.max_element(), board.headroom);
        let fits = |candidate: &&Candidate| candidate.needs.cmple(limits).all();
        if entry.prop.same && tally.objects > 0 {
            let same = &candidates[tally.chosen as usize..][..1];
            return same.iter().find(fits).ok_or_else(|| unfit(same, board.headroom));
        }
        let key = Key(self.key.0 ^ entry.key.0).nth(u64::from(tally.objects) | u64::from(tally.misses) << 24);
        // The low half of a score is the candidate's place.
        let score = |other: Key, place: usize| key.rank(other) >> 32 << 32 | place as u64;
        // Whole eights leave no branch to mispredict, and the winner nearly always fits.
        let (higher, mut best) = (|a: u64, b: u64| select_unpredictable(a > b, a, b), 0);
        for (eight, keys) in entry.lots.iter().enumerate() {
            let pair = |lane: usize| higher(score(keys[lane], lane), score(keys[lane + 1], lane + 1));
            best = higher(best, higher(higher(pair(0), pair(2)), higher(pair(4), pair(6))) + 8 * eight as u64);
        }
        tally.chosen = (best as u32).min((candidates.len() as u32).saturating_sub(1));
        if let Some(winner) = candidates.get(tally.chosen as usize).filter(fits) {
            return Ok(winner);
        }
        let fitting = candidates.iter().enumerate().filter(|(_, candidate)| fits(candidate));
        let best = fitting.map(|(place, candidate)| score(candidate.key, place)).max();
        tally.chosen = best.ok_or_else(|| unfit(candidates, board.headroom))? as u32;
        Ok(&candidates[tally.chosen as usize])
    }

    /// Adds an object of a row, stack or run that has yet to be settled.
    pub fn push(&mut self, index: u16, candidate: &Candidate, at: Vec3) {
        self.add(index, candidate, Stance { roll: candidate.roll, ..Stance::at(at) }, Object::ON_HOST);
    }

    #[inline(always)]
    fn add(&mut self, entry: u16, candidate: &Candidate, stance: Stance, carrier: u16) {
        let tally = &mut self.tallies[usize::from(entry)];
        let (rule, ordinal, level, enclosed) = (self.definition, tally.objects, self.level, self.enclosed);
        self.objects.push(Object {
            rule,
            entry,
            ordinal,
            level,
            carrier,
            enclosed,
            ..Object::new(candidate.piece, stance)
        });
        tally.objects += 1;
    }

    /// Moves the objects from `first` on, which were laid out about the origin, to their spot.
    pub fn settle(&mut self, table: &mut Table, first: usize, spot: Footprint) {
        let (origin, turn) = table.take(spot, self.manner.space());
        for object in &mut self.objects[first..] {
            object.stance = object.stance.carried(origin, turn);
            if object.carrier == Object::ON_HOST {
                object.carrier = table.carrier;
            }
        }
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

/// Why none of `candidates` can go on a board.
#[cold]
fn unfit(candidates: &[Candidate], headroom: f32) -> Reason {
    match candidates.iter().map(|candidate| candidate.body.height).reduce(f32::min) {
        None => Reason::NoPiece,
        Some(needs) if needs > headroom => Reason::TooTall { needs, headroom },
        Some(_) => Reason::TooWide,
    }
}
