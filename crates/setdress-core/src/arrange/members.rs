//! Groups: what goes beside a lead, and on it.

use glam::{Vec2, Vec3};

use super::{
    aim::Aim,
    hand::{Hand, Reason, Table},
};
use crate::{
    content::{Edge, Side},
    geometry::Rect,
    library::{Candidate, Follower},
    place::{Board, Footprint, Site},
};

impl Hand<'_> {
    /// Tries the lead in up to `attempts` spots. On the last, the optional members stay out of the way.
    pub(super) fn put_group(
        &mut self,
        table: &mut Table,
        index: u16,
        aim: &Aim,
        attempts: usize,
    ) -> Result<(), Reason> {
        let (objects, obstacles) = (self.objects.len(), table.board.obstacles.len());
        let refusals = self.refusals.as_ref().map_or(0, Vec::len);
        let mut attempt = 1;
        loop {
            let lead = self.put_lead(table, index, aim)?;
            let Err(reason) = self.put_members(table, index, &lead, attempt == attempts && attempts > 2) else {
                return Ok(());
            };
            self.take_back(objects);
            table.board.obstacles.truncate(obstacles);
            if attempt >= attempts {
                return Err(reason);
            }
            self.refusals.iter_mut().for_each(|log| log.truncate(refusals));
            attempt += 1;
        }
    }

    fn put_members(&mut self, table: &mut Table, index: u16, lead: &Footprint, sparing: bool) -> Result<(), Reason> {
        let members = &self.entry(index).members;
        // The last object is the lead itself, or the top of its stack.
        let carrier = self.objects.len() - 1;
        let (on_top, beside) = (
            members.iter().filter(|member| member.side == Side::Top),
            members.iter().filter(|member| member.side != Side::Top),
        );
        if on_top.clone().next().is_some() {
            self.load(&table.board, carrier, lead, table.origin.y, on_top)?;
        }
        let aim = |member: &Follower| Aim::Beside { lead: *lead, side: member.side, gap: member.gap };
        self.put_all(table, beside, aim, sparing)
    }

    /// Puts members on the prop at `carrier`. `base` is the height of the table that `board` belongs to.
    fn load<'m>(
        &mut self,
        board: &Board,
        carrier: usize,
        lead: &Footprint,
        base: f32,
        members: impl Iterator<Item = &'m Follower> + Clone,
    ) -> Result<(), Reason> {
        let (piece, stance) = (self.objects[carrier].piece, self.objects[carrier].stance);
        let listing = &self.catalog[piece];
        let (body, bounds, cover);
        let (site, origin) = if stance.roll == Candidate::FLAT {
            body = stance.body(self.catalog, piece);
            cover = Site::open(Rect::centred(Vec2::ZERO, body.half()), 0.01);
            (&cover, Vec3::Y * body.height)
        } else if let Some(tray) = listing.tray().filter(|_| stance.roll == 0.0) {
            bounds = listing.loaded().bounds;
            (&tray.site, Vec3::new(-bounds.centre().x, tray.level.y - bounds.min.y, -bounds.centre().z))
        } else {
            members.clone().for_each(|member| self.refuse(member.entry, &Reason::NoLevel));
            let needed = members.clone().find(|member| member.needed > 0);
            return needed.map_or(Ok(()), |member| Err(Reason::Member(self.entry(member.entry).id.clone())));
        };
        let (origin, mut obstacles) = (stance.at + stance.turn * origin, Vec::new());
        let mut top = Table::new(Board::new(site, &mut obstacles), origin, stance.turn, carrier as u16);
        top.board.headroom = site.headroom.min(board.headroom_over(lead) - (origin.y - base));
        let alone = members.clone().map(|member| usize::from(member.count.max)).sum::<usize>() == 1;
        let crowded = members.clone().any(|member| member.count.max > 6);
        let aim = if alone {
            Aim::Middle
        } else if crowded {
            Aim::Packed
        } else {
            Aim::Zone(Edge::Any)
        };
        self.put_all(&mut top, members, |_| aim, false)
    }

    /// Puts down all that is needed, and only then what is optional.
    fn put_all<'m>(
        &mut self,
        table: &mut Table,
        members: impl Iterator<Item = &'m Follower> + Clone,
        aim: impl Fn(&Follower) -> Aim,
        sparing: bool,
    ) -> Result<(), Reason> {
        let was_sparing = std::mem::replace(&mut self.sparing, sparing);
        self.sparing |= was_sparing;
        let needed = members.clone().try_for_each(|member| {
            let put = (0..member.needed).try_for_each(|_| self.put(table, member.entry, &aim(member), 2));
            put.map_err(|_| Reason::Member(self.entry(member.entry).id.clone()))
        });
        self.sparing = was_sparing;
        needed?;
        for member in members {
            if self.sparing && member.needed == 0 {
                self.refuse(member.entry, &Reason::Blocked(crate::place::Cause::Prop));
            } else if !self.sparing && self.is_lucky(member.entry) {
                let wanted = self.rng.count(member.count);
                // The first that does not fit ends them, and has its reason recorded.
                let _ = (member.needed..wanted).try_for_each(|_| self.put(table, member.entry, &aim(member), 2));
            }
        }
        Ok(())
    }
}
