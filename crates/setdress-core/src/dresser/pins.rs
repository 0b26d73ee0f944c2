//! An artist's edits to single derived objects: pinning, moving and deleting them.

use glam::{DVec3, Vec3};

use super::{Dresser, Edit, vet};
use crate::{
    Name, Problem,
    arrange::Stance,
    content::SiteKind,
    geometry::Frame,
    library::{Library, PieceId},
    outdoors::{Look, Lot},
    save::{Thing, split},
    scene::{Entity, Fate, Pin, Pose},
};

/// A placement among others of its owner. Ids are from the rule on, and poses are in the owner's frame.
struct Holding {
    frame: Frame,
    things: Vec<Thing>,
    /// An index into `things`.
    own: usize,
    support: Support,
}

#[derive(Clone, Copy)]
enum Support {
    /// It stands on something, and can stand elsewhere.
    Surface,
    /// It is a line with this seed, or hangs on one.
    Line(u64),
    Post,
}

impl Holding {
    /// The index of the thing that carries all the rest of its pile.
    fn lowest(&self) -> usize {
        std::iter::successors(Some(self.own), |&thing| self.things[thing].on).last().unwrap_or(self.own)
    }

    /// A pin that keeps one of the things, and what it carries, at a stance.
    fn keep(self, root: usize, stance: Stance) -> Pin {
        let (bundle, _) = split(self.things, root);
        Pin { id: bundle[0].id.clone(), fate: Fate::Kept { bundle, at: stance.at, yaw: stance.turn.to_degrees() } }
    }
}

impl Dresser {
    /// The owner of a placement, with that placement and the rest of its pile pinned as they are.
    pub(super) fn pinned(&mut self, id: &str) -> Result<(String, Entity), Problem> {
        let holding = self.holding(id)?.ok_or_else(|| self.no_placement(id))?;
        let root = holding.lowest();
        let stance = holding.things[root].stance();
        let mut pin = match holding.support {
            Support::Surface => holding.keep(root, stance),
            Support::Line(seed) => Pin { id: holding.things[root].id.clone(), fate: Fate::Seeded(seed) },
            Support::Post => return Err(immovable(id, "it holds its owner up")),
        };
        // What is lifted stops leaning, but this stays where it is.
        if let Fate::Kept { bundle, .. } = &mut pin.fate {
            bundle[0].roll = stance.roll;
        }
        self.with_pin(id, pin)
    }

    /// The owner of a placement, with that placement pinned at a new pose in the world.
    pub(super) fn pinned_at(
        &mut self,
        id: &str,
        at: Option<DVec3>,
        yaw: Option<f64>,
    ) -> Result<(String, Entity), Problem> {
        vet::pose(Pose { at: at.unwrap_or_default(), yaw: yaw.unwrap_or_default() })?;
        let holding = self.holding(id)?.ok_or_else(|| self.no_placement(id))?;
        let (frame, own) = (holding.frame, holding.own);
        let mut stance = holding.things[own].stance();
        if let Some(at) = at {
            stance.at = frame.to_local(at);
        }
        if let Some(yaw) = yaw {
            stance.turn = frame.inverse().then(Frame::new(Pose { at: DVec3::ZERO, yaw })).turn();
        }
        match holding.support {
            Support::Surface => self.with_pin(id, holding.keep(own, stance)),
            Support::Line(_) => Err(immovable(id, "it is strung between two anchors")),
            Support::Post => Err(immovable(id, "it holds its owner up")),
        }
    }

    pub(super) fn deleted(&mut self, id: &str) -> Result<(String, Entity), Problem> {
        let holding = self.holding(id)?.ok_or_else(|| self.no_placement(id))?;
        self.with_pin(id, Pin { id: holding.things[holding.own].id.clone(), fate: Fate::Deleted })
    }

    pub(super) fn unpinned(&mut self, id: &str) -> Result<(String, Entity), Problem> {
        let (owner, local) = self.owner_of(id)?;
        // What hangs on a line is pinned by the line's own id.
        let line = self.holding(id)?.filter(|holding| matches!(holding.support, Support::Line(_)));
        let local = line.as_ref().map_or(local, |line| &line.things[line.lowest()].id);
        let mut entity = self.entity(owner)?;
        let pins = entity.pins_mut().filter(|pins| pins.iter().any(|pin| pin.covers(local)));
        let pins = pins.ok_or_else(|| Problem::error(format!("`{id}` is not pinned")))?;
        *pins = pins.iter().filter(|pin| !pin.covers(local)).cloned().collect();
        Ok((owner.into(), entity))
    }

    /// Refuses an edit, once it is stored, if what it pinned does not show.
    pub(super) fn check_pinned(&mut self, edit: &Edit) -> Result<(), Problem> {
        let (Edit::Move { id, .. } | Edit::Pin { id, on: true }) = edit else { return Ok(()) };
        if !self.is_placement(id) || self.holding(id)?.is_some() {
            return Ok(());
        }
        Err(Problem::error(format!("`{id}` does not fit there"))
            .hint("it needs a free spot on a surface of its own owner"))
    }

    /// Says why an id names no placement.
    pub(super) fn no_placement(&self, id: &str) -> Problem {
        let pin = self.owner_of(id).ok().and_then(|(owner, local)| {
            self.lookup(owner)?.pins_mut()?.iter().find(|pin| pin.covers(local)).map(|pin| pin.fate.clone())
        });
        let cause = match pin {
            Some(Fate::Deleted) => "was removed from the scene",
            Some(_) => "is pinned where it no longer fits",
            None => return self.no_object(id),
        };
        Problem::error(format!("`{id}` {cause}")).hint("a `pin` edit with `on` false gives it back to its rule")
    }

    /// The owner of the placement `id` with one more pin. What that decides is taken out of its other pins.
    fn with_pin(&self, id: &str, new: Pin) -> Result<(String, Entity), Problem> {
        let (owner, _) = self.owner_of(id)?;
        let mut entity = self.entity(owner)?;
        let pins = entity.pins_mut().ok_or_else(|| self.no_object(id))?;
        let mut kept: Vec<_> = pins.iter().filter(|pin| !new.covers(&pin.id)).cloned().collect();
        for Pin { fate, .. } in &mut kept {
            let Fate::Kept { bundle, .. } = fate else { continue };
            while let Some(thing) = bundle.iter().position(|thing| new.covers(&thing.id)) {
                *bundle = split(std::mem::take(bundle), thing).1;
            }
        }
        kept.push(new);
        *pins = kept.into();
        Ok((owner.into(), entity))
    }

    /// The full id of a placement's owner, and the rest of its own.
    fn owner_of<'a>(&self, id: &'a str) -> Result<(&'a str, &'a str), Problem> {
        let is_indoors = self.home_of(id).is_some();
        let end = id.match_indices('/').nth(if is_indoors { 2 } else { 0 }).map(|(end, _)| end);
        match end.map(|end| (&id[..end], &id[end + 1..])) {
            Some((owner, local)) if self.is_placement(id) && (is_indoors || self.exterior(owner).is_some()) => {
                Ok((owner, local))
            }
            _ => Err(self.no_object(id)),
        }
    }

    /// `None` unless the rules and pins give the placement to its owner. What the player has taken does not count.
    fn holding(&mut self, id: &str) -> Result<Option<Holding>, Problem> {
        let (owner, local) = self.owner_of(id)?;
        let Some((room, host)) = self.home_of(id) else {
            return Ok(self
                .outside
                .world
                .named(owner)
                .and_then(|lot| outdoor_holding(&self.shared.library, lot, local)));
        };
        self.visiting(|dresser| {
            dresser.visit(room)?;
            let (library, view) = (&dresser.shared.library, dresser.rooms[room].view(&dresser.shared));
            let mut things = Vec::new();
            for object in view.room.objects_of(host) {
                let id = view.room.plan(view.shared).used(library, object.rule).object_id(object.entry, object.ordinal);
                things.push(thing(library, id, Some(object.piece), object.stance, object.carrier()));
            }
            let frame = view.frame().then(view.standing(host).frame);
            let own = things.iter().position(|thing| thing.id == local);
            Ok(own.map(|own| Holding { frame, things, own, support: Support::Surface }))
        })
    }
}

/// Its things are those of the one pile or line.
fn outdoor_holding(library: &Library, lot: &Lot, local: &str) -> Option<Holding> {
    lot.shown().map(|item| &lot.proposals.items[item]).find_map(|item| {
        let decor = &lot.proposals.decor[item.decor.clone()];
        let own = decor.iter().position(|decor| decor.id == local)?;
        let things = decor.iter().map(|decor| {
            let on = decor.carrier.map(|carrier| carrier - item.decor.start);
            match decor.look {
                Look::Piece(piece, stance) => thing(library, decor.id.clone(), Some(piece), stance, on),
                Look::Strand(_) => thing(library, decor.id.clone(), None, Stance::at(Vec3::ZERO), on),
            }
        });
        let support = match item.tie {
            Some(tie) => Support::Line(tie.seed.0),
            None if library.rulebook.rule(decor[own].rule).site == SiteKind::Post => Support::Post,
            None => Support::Surface,
        };
        Some(Holding { frame: lot.plot.frame, things: things.collect(), own, support })
    })
}

fn thing(library: &Library, id: Name, piece: Option<PieceId>, stance: Stance, on: Option<usize>) -> Thing {
    Thing {
        id,
        set: piece.map(|piece| library.set_of(piece).into()).unwrap_or_default(),
        piece: piece.map(|piece| library.piece(piece).name.clone()).unwrap_or_default(),
        item: None,
        on,
        at: stance.at,
        yaw: stance.turn.to_degrees(),
        roll: stance.roll,
    }
}

fn immovable(id: &str, cause: &str) -> Problem {
    Problem::error(format!("`{id}` cannot be placed by hand: {cause}")).hint("move its owner, or remove it")
}
