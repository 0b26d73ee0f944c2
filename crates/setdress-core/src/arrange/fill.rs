//! Fills one level with a rule's entries.

use glam::Vec2;

use super::{
    aim::{Aim, zone},
    hand::{Hand, Reason, Table},
};
use crate::{
    content::{Edge, Layout, Rule},
    explain::Counts,
    library::Entry,
    place::{Cause, Footprint, Obstacle},
};

/// Spots that a group is tried in, before it is left out.
const GROUP_ATTEMPTS: usize = 5;

/// Where the things on one level gather.
#[derive(Clone, Copy, Default)]
struct Knots {
    centres: [Vec2; 4],
    len: usize,
    radius: f32,
}

impl Hand<'_> {
    /// Rolls `COUNT`, scales it by the room's personality and caps it by `DENSITY`.
    pub(super) fn roll(&mut self, rule: &Rule, area: f32) -> Counts {
        let rolled = self.rng.count(rule.count) as u32;
        // Rounding at random keeps the mean true for small counts. The noise is too coarse to round a whole number up.
        let scaled = (rolled as f32 * self.manner.amount + self.rng.unit() * 0.999) as u32;
        // The allowance stops a last bit of noise in the area from adding one.
        let cap = rule.density.map(|density| (density * self.manner.amount * area + 0.999) as u32);
        Counts { rolled, cap, wanted: scaled.min(cap.unwrap_or(u32::MAX)), placed: 0 }
    }

    /// `weights` is scratch space.
    pub(crate) fn fill(&mut self, table: &mut Table, rule: &Rule, weights: &mut Vec<f32>) -> Counts {
        let mut counts = self.roll(rule, table.board.site.area);
        if let Some(size) = rule.clear {
            table.board.obstacles.extend(self.places.iter().map(|place| {
                let centre = place.rim - place.turn.front() * size.y * 0.5;
                Obstacle::solid(Footprint { centre, turn: place.turn, core: size * 0.5, round: 0.0 }, Cause::KeptClear)
            }));
        }
        let knots =
            if rule.layout == Layout::Clusters { self.knots(table, rule, counts.wanted) } else { Knots::default() };

        for &index in &self.ready.first {
            if self.entry(index).prop.per_seat {
                self.put_at_seats(table, index);
            } else if self.tallies[usize::from(index)].draws == 0 {
                // A required entry gets more chances, each with another of its pieces.
                counts.placed += u32::from((0..4).any(|_| {
                    let aim = self.aim(self.entry(index), rule, &knots);
                    self.put_counted(table, index, &aim).is_ok()
                }));
            }
        }
        counts.wanted = counts.wanted.max(counts.placed);

        weights.clear();
        let open = self.ready.weights.iter().zip(&self.ready.entries).zip(&*self.tallies);
        weights.extend(open.map(|((&weight, entry), tally)| if tally.draws < entry.most { weight } else { 0.0 }));
        let patience = if rule.layout == Layout::Packed { 10 } else { (4 + counts.wanted / 2).min(10) };
        let (mut spent, mut failures) = (counts.placed, 0);
        while spent < counts.wanted && failures < patience {
            let Some(drawn) = self.rng.weighted(weights) else { break };
            if !self.is_lucky(drawn as u16) {
                spent += 1;
                continue;
            }
            let aim = self.aim(self.entry(drawn as u16), rule, &knots);
            match self.put_counted(table, drawn as u16, &aim) {
                Ok(()) => {
                    (spent, counts.placed, failures) = (spent + 1, counts.placed + 1, 0);
                    weights[drawn] = self.ready.weights[drawn];
                }
                Err(Reason::Blocked(_) | Reason::Member(_)) => {
                    failures += 1;
                    // A likely entry that does not fit must leave the others their turn. In a zone, one miss shows that.
                    weights[drawn] *= match (self.tallies[drawn].misses, aim) {
                        (2.., _) => 0.05,
                        (_, Aim::Zone(_)) => 0.125,
                        _ => 1.0,
                    };
                }
                // No other draw of this entry would fare better here.
                Err(_) => weights[drawn] = 0.0,
            }
            if self.tallies[drawn].draws >= self.ready.entries[drawn].most {
                weights[drawn] = 0.0;
            }
        }
        counts
    }

    fn put_at_seats(&mut self, table: &mut Table, index: u16) {
        let entry = self.entry(index);
        if !self.places.first().is_some_and(|place| place.taken) {
            return self.refuse(index, &Reason::NoSeat);
        }
        // If `MAX` leaves some seats out, they are not always the same ones.
        let start = self.rng.index(self.places.len());
        for seat in 0..self.places.len() {
            let place = self.places[(start + seat) % self.places.len()];
            if self.tallies[usize::from(index)].draws < entry.most && self.is_lucky(index) {
                let aim = if entry.prop.edge == Some(Edge::Reach) { Aim::Reach(place) } else { Aim::At(place) };
                // A seat that cannot be laid has its reason recorded, and the others go on.
                let _ = self.put_counted(table, index, &aim);
            }
        }
    }

    #[inline(always)]
    fn put_counted(&mut self, table: &mut Table, index: u16, aim: &Aim) -> Result<(), Reason> {
        table.board.privileged = matches!(aim, Aim::At(_));
        self.put(table, index, aim, GROUP_ATTEMPTS)?;
        self.tallies[usize::from(index)].draws += 1;
        Ok(())
    }

    #[inline(always)]
    fn aim(&mut self, entry: &Entry, rule: &Rule, knots: &Knots) -> Aim {
        match (entry.prop.edge.unwrap_or(rule.edge), rule.layout) {
            (edge @ (Edge::Seat | Edge::Reach), _) if !self.places.is_empty() => {
                let place = self.places[self.rng.index(self.places.len())];
                if edge == Edge::Seat { Aim::At(place) } else { Aim::Reach(place) }
            }
            (edge, _) if entry.prop.edge.is_some() => Aim::Zone(edge),
            (_, Layout::Clusters) => Aim::Knot(knots.centres[self.rng.index(knots.len)], knots.radius),
            (_, Layout::Packed) => Aim::Packed,
            (edge, _) => Aim::Zone(edge),
        }
    }

    /// One knot in each equal share of the level's length, so that space is left between them.
    fn knots(&mut self, table: &Table, rule: &Rule, wanted: u32) -> Knots {
        let site = table.board.site;
        let room = zone(site.bounds, rule.edge);
        let (length, along_x) = (room.size().max_element(), room.size().x >= room.size().y);
        let len = (wanted as usize).div_ceil(3).min((length / (0.6 * self.manner.scale)) as usize).clamp(1, 4);
        let mut knots = Knots {
            len,
            radius: (length / len as f32 * 0.22).clamp(0.12 * self.manner.scale, 0.25 * self.manner.scale),
            ..Knots::default()
        };
        for (knot, centre) in knots.centres[..len].iter_mut().enumerate() {
            for _ in 0..8 {
                let play = if len == 1 { 0.4 } else { 0.12 };
                let share =
                    Vec2::new((knot as f32 + 0.5 + self.rng.within(play)) / len as f32, self.rng.between(0.15, 0.85));
                *centre = room.min + room.size() * if along_x { share } else { Vec2::new(share.y, share.x) };
                if table.board.holds(*centre) {
                    break;
                }
            }
        }
        knots
    }
}
