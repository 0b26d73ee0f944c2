//! An artist's edits to single derived objects: pinning, moving and deleting them.

use glam::{DVec3, Vec3};

use super::{Dresser, Edit, Exterior, Placed, vet};
use crate::{
    Name, Problem,
    arrange::Stance,
    content::SiteKind,
    geometry::Frame,
    library::PieceId,
    outdoors::Look,
    save::{Thing, split},
    scene::{Entity, Fate, Pin, Pose},
};

/// All that one owner shows, with ids from the rule on and poses in the owner's frame.
struct Holdings {
    frame: Frame,
    things: Vec<Thing>,
    /// For each thing: the seed of the line that it is, or hangs on.
    lines: Vec<Option<u64>>,
    post: Option<Name>,
}

impl Dresser {
    /// The owner of a placement with that placement pinned: where it is, with its carriers, or at a new pose in the world.
    pub(super) fn pinned(
        &mut self,
        id: &str,
        to: Option<(Option<DVec3>, Option<f64>)>,
    ) -> Result<(String, Entity), Problem> {
        let (owner, local) = self.owner_of(id)?;
        let Holdings { frame, things, lines, post } = self.holdings(owner, id)?;
        let own = things.iter().position(|thing| thing.id == local).ok_or_else(|| self.no_object(id))?;
        let lowest = std::iter::successors(Some(own), |&thing| things[thing].on).last().unwrap_or(own);
        let fixed = |cause: &str| {
            Problem::error(format!("`{id}` cannot be placed by hand: {cause}")).hint("move its owner, or remove it")
        };
        if let Some(seed) = lines[own] {
            let pin = Pin { id: things[lowest].id.clone(), fate: Fate::Seeded(seed) };
            return if to.is_some() {
                Err(fixed("it is strung between two anchors"))
            } else {
                self.repinned(owner, &[pin.id.clone()], Some(pin))
            };
        } else if post.as_deref() == Some(local) {
            return Err(fixed("it holds its owner up"));
        }

        let root = if to.is_some() { own } else { lowest };
        let (mut stance, (at, yaw)) = (things[root].stance(), to.unwrap_or_default());
        let (mut bundle, _) = split(things, root);
        vet::pose(Pose { at: at.unwrap_or_default(), yaw: yaw.unwrap_or_default() })?;
        if to.is_none() {
            bundle[0].roll = stance.roll;
        }
        stance.at = at.map_or(stance.at, |at| frame.to_local(at));
        stance.turn =
            yaw.map_or(stance.turn, |yaw| frame.inverse().then(Frame::new(Pose { at: DVec3::ZERO, yaw })).turn());
        let ids: Vec<_> = bundle.iter().map(|thing| thing.id.clone()).collect();
        self.repinned(
            owner,
            &ids,
            Some(Pin { id: ids[0].clone(), fate: Fate::Kept { bundle, at: stance.at, yaw: stance.turn.to_degrees() } }),
        )
    }

    pub(super) fn deleted(&mut self, id: &str) -> Result<(String, Entity), Problem> {
        let (owner, local) = self.owner_of(id)?;
        if !self.holdings(owner, id)?.things.iter().any(|thing| thing.id == local) {
            return Err(self.no_object(id));
        }
        self.repinned(owner, &[local.into()], Some(Pin { id: local.into(), fate: Fate::Deleted }))
    }

    pub(super) fn unpinned(&self, id: &str) -> Result<(String, Entity), Problem> {
        let (owner, local) = self.owner_of(id)?;
        let mut entity = self.entity(owner)?;
        let pins = entity.pins_mut().filter(|pins| pins.iter().any(|pin| pin.covers(local)));
        let pins = pins.ok_or_else(|| Problem::error(format!("`{id}` is not pinned")))?;
        *pins = pins.iter().filter(|pin| !pin.covers(local)).cloned().collect();
        Ok((owner.into(), entity))
    }

    /// Refuses an edit, once it is stored, if what it pinned does not show.
    pub(super) fn check_pinned(&mut self, edit: &Edit) -> Result<(), Problem> {
        let (Edit::Move { id, .. } | Edit::Pin { id, on: true }) = edit else { return Ok(()) };
        if !self.is_placement(id) {
            return Ok(());
        }
        let (owner, local) = self.owner_of(id)?;
        if self.holdings(owner, id)?.things.iter().any(|thing| thing.id == local) {
            return Ok(());
        }
        Err(Problem::error(format!("`{id}` does not fit there"))
            .hint("it needs a free spot on a surface of its own owner"))
    }

    /// The owner with `pin` added, and the objects with these `ids` taken out of its other pins.
    fn repinned(&self, owner: &str, ids: &[Name], pin: Option<Pin>) -> Result<(String, Entity), Problem> {
        let mut entity = self.entity(owner)?;
        for pins in entity.pins_mut().into_iter() {
            let mut kept: Vec<_> = pins.iter().filter(|pin| !ids.contains(&pin.id)).cloned().collect();
            for Pin { fate, .. } in &mut kept {
                let Fate::Kept { bundle, .. } = fate else { continue };
                while let Some(thing) = bundle.iter().position(|thing| ids.contains(&thing.id)) {
                    *bundle = split(std::mem::take(bundle), thing).1;
                }
            }
            *pins = kept.into_iter().chain(pin.clone()).collect();
        }
        Ok((owner.into(), entity))
    }

    /// The full id of a placement's owner, and the rest of its own.
    pub(super) fn owner_of<'a>(&self, id: &'a str) -> Result<(&'a str, &'a str), Problem> {
        let depth = if self.home_of(id).is_some() { 2 } else { 0 };
        let end = id
            .match_indices('/')
            .nth(depth)
            .map(|(end, _)| end)
            .filter(|&end| depth > 0 || self.outside.world.named(&id[..end]).is_some());
        end.filter(|_| self.is_placement(id)).map(|end| (&id[..end], &id[end + 1..])).ok_or_else(|| self.no_object(id))
    }

    /// What the rules and pins give an owner, whatever the player has taken.
    fn holdings(&mut self, owner: &str, id: &str) -> Result<Holdings, Problem> {
        let library = self.shared.library.clone();
        let thing = |id: &str, piece: Option<PieceId>, stance: Stance, on| Thing {
            id: id.into(),
            set: piece.map(|piece| library.set_of(piece).into()).unwrap_or_default(),
            piece: piece.map(|piece| library.piece(piece).name.clone()).unwrap_or_default(),
            item: None,
            on,
            at: stance.at,
            yaw: stance.turn.to_degrees(),
            roll: stance.roll,
        };
        if let Some((room, host)) = self.home_of(id) {
            return self.visiting(|dresser| {
                dresser.visit(room)?;
                let view = dresser.rooms[room].view(&dresser.shared);
                let things = view.room.objects_of(host).iter().map(|object| {
                    let id =
                        view.room.plan(view.shared).used(&library, object.rule).object_id(object.entry, object.ordinal);
                    thing(&id, Some(object.piece), object.stance, object.carrier())
                });
                let things: Vec<_> = things.collect();
                Ok(Holdings {
                    frame: view.frame().then(view.standing(host).frame),
                    lines: vec![None; things.len()],
                    things,
                    post: None,
                })
            });
        }
        let lot = self.outside.world.named(owner).ok_or_else(|| self.no_object(id))?;
        if !self.outside.world.dressed {
            return Err(Problem::error(format!("`{id}` is outdoors, which has not been entered")));
        }
        let mut holdings = Holdings { frame: lot.plot.frame, things: Vec::new(), lines: Vec::new(), post: None };
        for item in lot.shown().map(|item| &lot.proposals.items[item]) {
            let first = holdings.things.len();
            for decor in &lot.proposals.decor[item.decor.clone()] {
                let piece = Placed::outdoors(Exterior { shared: &self.shared, lot }, decor).piece_id();
                let stance = if let Look::Piece(_, stance) = decor.look { stance } else { Stance::at(Vec3::ZERO) };
                holdings.things.push(thing(
                    &decor.id,
                    piece,
                    stance,
                    decor.carrier.map(|carrier| carrier - item.decor.start + first),
                ));
                holdings.lines.push(item.tie.map(|tie| tie.seed.0));
                if library.rulebook.rule(decor.rule).site == SiteKind::Post {
                    holdings.post = Some(decor.id.clone());
                }
            }
        }
        Ok(holdings)
    }
}
