//! Applies the player's changes to a freshly dressed room.

use glam::Vec3;

use super::{DressedRoom, Shared, put::Seating};
use crate::{
    Name, Problem,
    arrange::{Layout, Object},
    library::{Entry, fold},
    save::{Gone, RoomSave},
};

/// A thing that the player put down, where it stands now.
#[derive(Clone, Debug)]
pub(super) struct PutObject {
    pub id: Name,
    pub item: Option<Name>,
    /// `None` on the floor.
    pub host: Option<usize>,
    /// An index among the room's put objects.
    pub carrier: Option<usize>,
    /// Its rule, entry and ordinal mean nothing.
    pub object: Object,
}

impl DressedRoom {
    pub(super) fn saved<'a>(&self, shared: &'a Shared) -> Option<&'a RoomSave> {
        shared.save.room(&shared.buildings[self.building as usize].building.id, &self.room.id)
    }

    /// The entry that placed one of its objects.
    pub(super) fn entry_of<'a>(&self, shared: &'a Shared, object: &Object) -> &'a Entry {
        &self.plan(shared).used(&shared.library, object.rule).entries[usize::from(object.entry)]
    }

    /// Whether anything but its rules decides what stands in it.
    pub(super) fn has_changes(&self, shared: &Shared) -> bool {
        self.has_shop(shared) || self.saved(shared).is_some() || !self.puts.is_empty()
    }

    /// Hides what was taken or is sold out, and stands what was put down. `layout` is the room's.
    pub(super) fn replay(&mut self, shared: &Shared, layout: &Layout) -> Result<(), Problem> {
        self.puts.clear();
        self.objects.iter_mut().for_each(|object| (object.hidden, object.generation) = (false, 0));
        let saved = self.saved(shared);
        if let Some(saved) = saved {
            self.hide_taken(shared, saved, |_| ());
        }
        self.hide_surplus(shared);
        let Some(saved) = saved else { return Ok(()) };
        for put in &saved.put {
            let Some(seating) = Seating::new(shared, self, layout, &put.bundle)? else { continue };
            let Some(seat) = seating.again(put)? else { continue };
            let (pieces, first) = (seating.pieces, self.puts.len());
            self.puts.extend(put.bundle.iter().zip(pieces).map(|(thing, piece)| {
                let stance =
                    thing.stance().carried(Vec3::new(seat.spot.centre.x, seat.y, seat.spot.centre.y), seat.spot.turn);
                let object = Object { level: seat.level, enclosed: seat.enclosed, ..Object::new(piece, stance) };
                PutObject {
                    id: thing.id.clone(),
                    item: thing.item.clone(),
                    host: seat.host,
                    carrier: thing.on.map(|on| first + on),
                    object,
                }
            }));
            // What the player put down wins over fresh dressing.
            if let Some(span) = seat.host.map(|host| self.span(host)) {
                let catalog = &shared.library.catalog;
                let in_the_way = |object: &Object| {
                    object.level == seat.level && object.stance.footprint(catalog, object.piece).meets(&seat.spot)
                };
                self.objects[span].iter_mut().for_each(|object| object.hidden |= in_the_way(object));
            }
        }
        self.hide_carried();
        Ok(())
    }

    /// `matched` hears the id of each record that found its object.
    pub(super) fn hide_taken(&mut self, shared: &Shared, saved: &RoomSave, mut matched: impl FnMut(&str)) {
        let mut hosts: Vec<_> = saved.gone.keys().filter_map(|id| self.host_named(id.split_once('/')?.0)).collect();
        hosts.dedup();
        let mut id = String::new();
        for host in hosts {
            for index in self.span(host) {
                let mut object = Object { hidden: false, generation: 0, ..self.objects[index] };
                // A record of some other kind of thing was made before an update. This object then takes the next id.
                while !object.hidden && object.generation < u8::MAX {
                    id.clear();
                    let _ = self.view(shared).write_local_id(&mut id, host, &object);
                    match saved.gone.get(id.as_str()) {
                        Some(gone) if self.is_same_kind(shared, &object, gone) => object.hidden = true,
                        Some(_) => object.generation += 1,
                        None => break,
                    }
                }
                if object.hidden {
                    matched(&id);
                }
                self.objects[index] = Object { hidden: object.hidden || self.objects[index].hidden, ..object };
            }
        }
    }

    /// Two pieces that are one item are the same thing to the player.
    fn is_same_kind(&self, shared: &Shared, object: &Object, gone: &Gone) -> bool {
        let (library, entry) = (&shared.library, self.entry_of(shared, object));
        let item = entry.good.as_ref().map(|good| &good.item).or(library.item_of(object.piece));
        library.catalog[object.piece].folded == fold(&gone.piece) || item.is_some() && item == gone.item.as_ref()
    }

    fn hide_carried(&mut self) {
        for host in 0..self.hosts.len() {
            let span = self.span(host);
            let objects = &mut self.objects[span];
            for index in 0..objects.len() {
                objects[index].hidden |= objects[index].carrier().is_some_and(|carrier| objects[carrier].hidden);
            }
        }
    }
}
