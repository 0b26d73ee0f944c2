//! The player's edits: taking things, and putting them down.

use glam::{DVec3, Vec3, Vec3Swizzles};

use super::{
    Delta, Dresser, Indoor,
    find::{Target, top_of},
    put::{Seat, Seating},
    vet,
};
use crate::{
    Batch, Name, Problem,
    arrange::Reason,
    geometry::{Frame, Turn},
    save::{Bundle, Gone, Put, RoomSave, Thing, split},
    scene::Pose,
};

/// An object that is about to be moved. Nothing has changed yet.
pub(super) struct Lift {
    pub bundle: Bundle,
    from: Source,
}

enum Source {
    /// Where the rules put it. There is one record for each thing.
    Dressing { room: usize, records: Vec<(Name, Gone)> },
    /// A bundle of the player's, and what is left of it.
    Owned(Holder, Vec<Thing>),
}

enum Holder {
    Hand,
    Inventory(usize),
    Put { building: Name, room: Name, index: usize },
}

impl Lift {
    pub fn is_pocketed(&self) -> bool {
        matches!(&self.from, Source::Owned(Holder::Inventory(_), rest) if rest.is_empty())
    }

    pub fn is_for_sale(&self) -> bool {
        matches!(&self.from, Source::Dressing { records, .. } if records[0].1.shop.is_some())
    }
}

impl Dresser {
    pub(super) fn take(&mut self, id: &str) -> Result<Delta, Problem> {
        let lift = self.lift(id)?;
        self.pocket(lift)
    }

    pub(super) fn pocket(&mut self, lift: Lift) -> Result<Delta, Problem> {
        if lift.is_pocketed() {
            return Err(Problem::error(format!("`{}` is already in the inventory", lift.bundle[0].id)));
        }
        self.commit(lift, None, |dresser, bundle| dresser.shared.save.inventory.push(bundle))
    }

    pub(super) fn pick_up(&mut self, id: &str) -> Result<Delta, Problem> {
        let (lift, library) = (self.lift(id)?, &self.shared.library);
        if !library.piece_of(&lift.bundle[0]).is_some_and(|piece| library.piece(piece).handheld) {
            let problem =
                Problem::error(format!("`{id}` cannot be picked up: `{}` is not `handheld`", lift.bundle[0].piece));
            return Err(problem.hint("`take` puts it in the inventory"));
        }
        self.commit(lift, None, |dresser, bundle| {
            let save = &mut dresser.shared.save;
            save.inventory.extend(save.hand.replace(bundle));
        })
    }

    pub(super) fn put(&mut self, id: &str, on: &str, at: Option<DVec3>, yaw: Option<f64>) -> Result<Delta, Problem> {
        vet::pose(Pose { at: at.unwrap_or_default(), yaw: yaw.unwrap_or_default() }).map_err(Problem::unplaced)?;
        if self.is_placement(on) {
            let problem = Problem::error(format!("`{on}` is a prop, and things are put on furniture or a floor"));
            return Err(problem.hint("name the furniture that it stands on"));
        }
        let (index, host) = match self.target(on)? {
            Target::Room(room) => (room, None),
            Target::Furniture(room, host) => (room, Some(host)),
            _ => {
                return Err(Problem::error(format!("nothing can be put on `{on}`"))
                    .hint("name a piece of furniture, or a room"));
            }
        };
        let lift = self.lift(id)?;
        self.visit(index)?;
        let is_home = host.is_some_and(|host| self.home_of(id) == Some((index, host)));
        let (room, layout) = (&self.rooms[index], &mut self.workspace.layout);
        let others =
            room.saved(&self.shared).iter().flat_map(|saved| &saved.put).filter(|put| put.bundle[0].id != id).count();
        if others >= RoomSave::MOST_PUT {
            return Err(Problem::error(format!("the room has its limit of {others} things that were put down")));
        }
        room.lay_out(&self.shared, layout)?;
        let seating = Seating::new(&self.shared, room, layout, &lift.bundle)?;
        let seating = seating.ok_or_else(|| {
            Problem::error(format!("`{id}` cannot be put down: no set has its piece, or that of a thing on it"))
        })?;

        let in_room =
            |host: Option<usize>| host.map_or(Frame::new(Pose::default()), |host| layout.standings[host].frame);
        let seek = |host: Option<usize>| {
            let frame = room.view(&self.shared).frame().then(in_room(host));
            let turn = yaw.map(|yaw| frame.inverse().then(Frame::new(Pose { at: DVec3::ZERO, yaw })).turn());
            match at {
                Some(at) => seating.at(host, frame.to_local(at), turn.unwrap_or(Turn::NONE)),
                None => seating.anywhere(host, turn),
            }
        };
        let mut found = seek(host)?;
        // On a crowded level, a search can miss the very spot that it came from.
        if let Some(home) = host.filter(|_| found.is_err() && is_home && at.is_none() && yaw.is_none()) {
            let view = room.view(&self.shared);
            if let Some(Indoor { object, .. }) =
                view.rolled_for(view.frame(), home).find(|it| it.id().to_string() == id)
            {
                found = seating.at(host, object.stance.at, object.stance.turn)?.or(found);
            }
        }
        // A pose in a room means whatever level is there.
        for host in (0..room.hosts.len()).filter(|_| host.is_none() && at.is_some()) {
            if matches!(found, Err(Reason::NoLevel)) {
                found = seek(Some(host))?;
            }
        }
        let Seat { host, y, spot, .. } = found.map_err(|reason| {
            let cause = if reason == Reason::NoLevel {
                "there is no level there".into()
            } else {
                reason.describe(&|host| room.naming(host))
            };
            Problem::error(format!("`{id}` does not fit on `{on}`: {cause}"))
        })?;

        let rounded = |point: Vec3| (point * 1e4).round() / 1e4;
        let at = rounded(Vec3::new(spot.centre.x, y, spot.centre.y));
        let (yaw, falls_to) =
            ((spot.turn.to_degrees() * 100.0).round() / 100.0, rounded(in_room(host).to_parent(at).as_vec3()).xz());
        let (building, name) = (room.view(&self.shared).building().id.clone(), room.room.id.clone());
        let host = host.map(|host| room.room.furniture[host].id.clone());
        self.commit(lift, Some(index), |dresser, bundle| {
            dresser.shared.save.room_mut(&building, &name).put.push(Put { bundle, host, at, yaw, falls_to });
        })
    }

    /// Finds an object wherever it is, with all that it carries.
    pub(super) fn lift(&mut self, id: &str) -> Result<Lift, Problem> {
        if let Some((room, host)) = self.home_of(id) {
            self.visit(room)?;
            if let Some(lift) = self.lift_dressing(room, host, id) {
                let unrecorded = self.unrecorded.get_or_insert_with(|| self.shared.save.unrecorded());
                // Taking it again would make a save that cannot be opened.
                let Some(twin) = lift.bundle.iter().find(|thing| unrecorded.contains(&thing.id)) else {
                    return Ok(lift);
                };
                let message = format!("the save has `{}` already, with no record that it left its place", twin.id);
                return Err(Problem::error(message).hint("give the one in the save another `id`"));
            }
        }
        let save = &self.shared.save;
        let held = save.hand.iter().map(|bundle| (Holder::Hand, bundle));
        let carried = save.inventory.iter().enumerate().rev().map(|(index, bundle)| (Holder::Inventory(index), bundle));
        let place = |bundle: &Bundle| bundle.iter().position(|thing| thing.id == id);
        let put_down = save.buildings.iter().flat_map(|(building, saved)| {
            saved.rooms.iter().filter_map(move |(room, saved)| {
                let index = saved.put.iter().position(|put| place(&put.bundle).is_some())?;
                Some((Holder::Put { building: building.clone(), room: room.clone(), index }, &saved.put[index].bundle))
            })
        });
        if let Some((holder, root, bundle)) =
            held.chain(carried).chain(put_down).find_map(|(holder, bundle)| Some((holder, place(bundle)?, bundle)))
        {
            let (bundle, rest) = split(bundle.clone(), root);
            return Ok(Lift { bundle, from: Source::Owned(holder, rest) });
        }
        if self.is_outdoors(id) {
            let problem =
                Problem::error(format!("`{id}` names nothing indoors, and the player can move only what is in a room"));
            return Err(problem.hint("`remove` takes outdoor clutter out of the scene"));
        }
        Err(self.no_object(id))
    }

    /// Whether an id has the form of what the land, or the outside of a building or object, owns.
    fn is_outdoors(&self, id: &str) -> bool {
        let owner = top_of(id);
        self.is_placement(id)
            && self.rooms_named(id).next().is_none()
            && (owner == Batch::GROUND || self.exterior(owner).is_some())
    }

    pub(super) fn no_object(&self, id: &str) -> Problem {
        let nearby = self.home_of(id).into_iter().flat_map(|(room, _)| self.rooms[room].view(&self.shared).contents());
        let ids: Vec<_> = nearby.map(|placed| placed.id().to_string()).collect();
        let hint = match self.is_outdoors(id) {
            true => "the ids of objects are in the placements, but a plant cannot be edited on its own",
            false => "the ids of objects are in the placements",
        };
        let problem = Problem::error(format!("no object has the id `{id}`")).hint(hint);
        problem.suggest(id, ids.iter().map(String::as_str))
    }

    fn lift_dressing(&self, room: usize, host: usize, id: &str) -> Option<Lift> {
        let view = self.rooms[room].view(&self.shared);
        let all: Vec<_> = view.rolled_for(view.frame(), host).collect();
        let things: Vec<_> = all.iter().map(thing).collect();
        let root = things.iter().zip(&all).position(|(thing, placed)| thing.id == id && !placed.object.hidden)?;
        // What is hidden has gone already. It carries nothing that shows, so it can be cut loose.
        let loose = things
            .iter()
            .zip(&all)
            .map(|(thing, placed)| Thing { on: thing.on.filter(|_| !placed.object.hidden), ..thing.clone() });
        let (bundle, _) = split(loose.collect(), root);
        let shop = all[root].entry().good.as_ref().map(|good| good.shop.clone());
        let record = |thing: &Thing| {
            let gone = Gone { piece: thing.piece.clone(), item: thing.item.clone(), shop: shop.clone() };
            (thing.id[view.id().len() + 1..].into(), gone)
        };
        Some(Lift { from: Source::Dressing { room, records: bundle.iter().map(record).collect() }, bundle })
    }

    /// Takes a lifted bundle from where it was, and hands it to `store`, which may put it in the room `to`.
    fn commit(
        &mut self,
        Lift { bundle, from }: Lift,
        to: Option<usize>,
        store: impl FnOnce(&mut Self, Bundle),
    ) -> Result<Delta, Problem> {
        let (mut changed, mut shops) = (Vec::from_iter(to), Vec::new());
        match from {
            Source::Dressing { room, records } => {
                let (index, name) = (self.rooms[room].building as usize, &self.rooms[room].room.id);
                let (building, save) = (&self.shared.buildings[index].building.id, &mut self.shared.save);
                if let Some((shop, item)) = records[0].1.shop.clone().zip(records[0].1.item.clone()) {
                    let stock = save
                        .buildings
                        .entry(building.clone())
                        .or_default()
                        .stock
                        .entry(shop)
                        .or_default()
                        .entry(item)
                        .or_default();
                    stock.sold = stock.sold.saturating_add(1);
                    shops.push(index);
                }
                save.room_mut(building, name).gone.extend(records);
                changed.push(room);
            }
            Source::Owned(Holder::Hand, rest) => self.shared.save.hand = Some(rest).filter(|rest| !rest.is_empty()),
            Source::Owned(Holder::Inventory(index), rest) if rest.is_empty() => {
                drop(self.shared.save.inventory.remove(index))
            }
            Source::Owned(Holder::Inventory(index), rest) => self.shared.save.inventory[index] = rest,
            Source::Owned(Holder::Put { building, room, index }, rest) => {
                let puts = &mut self.shared.save.room_mut(&building, &room).put;
                if rest.is_empty() {
                    drop(puts.remove(index))
                } else {
                    puts[index].bundle = rest
                }
                self.shared.save.tidy(&building, Some(&room));
                changed.extend(self.room_of(&building, &room));
            }
        }
        store(self, bundle);
        self.settle(&changed, &shops)
    }
}

/// A dressed object as a thing, posed in its host's frame.
fn thing(placed: &Indoor) -> Thing {
    let stance = placed.object.stance;
    Thing {
        id: placed.id().to_string().into(),
        set: placed.view.shared.library.set_of(placed.object.piece).into(),
        piece: placed.listing().piece.name.clone(),
        item: placed.item().cloned(),
        on: placed.object.carrier(),
        at: stance.at,
        yaw: stance.turn.to_degrees(),
        roll: stance.roll,
    }
}
