//! Applies the player's changes to a freshly dressed room.

use glam::Vec3;

use super::{DressedRoom, Dresser, Shared, put::Seating};
use crate::{
    Name, Problem,
    arrange::{Layout, Object},
    library::{Library, PieceId, fold},
    save::{Gone, RoomSave, Thing},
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

/// A change that matches nothing in today's scene and content. It stays in the save, in case that comes back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leftover {
    /// The object's id.
    pub id: String,
    /// Why it is not applied.
    pub cause: &'static str,
}

impl Library {
    /// The piece that a thing is: from its own set, or else from any.
    pub(crate) fn piece_of(&self, thing: &Thing) -> Option<PieceId> {
        self.catalog.named(&thing.piece, self.catalog.set(&thing.set).as_slice())
    }
}

impl DressedRoom {
    pub(super) fn saved<'a>(&self, shared: &'a Shared) -> Option<&'a RoomSave> {
        shared.save.room(&shared.buildings[self.building as usize].building.id, &self.room.id)
    }

    /// Whether anything but its rules decides what stands in it.
    pub(super) fn has_changes(&self, shared: &Shared) -> bool {
        !self.plan(shared).setting.shops.is_empty() || self.saved(shared).is_some() || !self.puts.is_empty()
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
    fn hide_taken(&mut self, shared: &Shared, saved: &RoomSave, mut matched: impl FnMut(&str)) {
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
        let library = &shared.library;
        let entry = &self.plan(shared).used(library, object.rule).entries[usize::from(object.entry)];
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

impl Dresser {
    /// The changes that match nothing, in every room that the save names.
    ///
    /// # Errors
    /// A model cannot be loaded.
    pub fn leftovers(&mut self) -> Result<Vec<Leftover>, Problem> {
        let buildings = self.shared.save.buildings.iter();
        let rooms: Vec<_> = buildings
            .flat_map(|(building, saved)| saved.rooms.keys().map(move |room| (building.clone(), room.clone())))
            .collect();
        let mut leftovers = Vec::new();
        for (building, room) in rooms {
            let index = self.building_named(&building).and_then(|building| self.room_in(building, &room));
            self.visiting(|dresser| {
                index.into_iter().try_for_each(|index| dresser.visit(index))?;
                let Some(saved) = dresser.shared.save.room(&building, &room) else { return Ok(()) };
                let (mut gone, mut standing) = (saved.gone.clone(), Vec::new());
                if let Some(room) = index.map(|index| &mut dresser.rooms[index]) {
                    room.hide_taken(&dresser.shared, saved, |id| drop(gone.remove(id)));
                    standing.extend(room.puts.iter().map(|put| &put.id));
                }
                let cause = |specific| if index.is_none() { "its room is not in the scene" } else { specific };
                let taken = "it was taken, and the rules no longer place it";
                leftovers.extend(
                    gone.keys().map(|id| Leftover { id: format!("{building}/{room}/{id}"), cause: cause(taken) }),
                );
                standing.sort();
                for put in saved.put.iter().filter(|put| standing.binary_search(&&put.bundle[0].id).is_err()) {
                    let known = put.bundle.iter().all(|thing| dresser.shared.library.piece_of(thing).is_some());
                    let specific = if known {
                        "it was put down, and there is no room for it"
                    } else {
                        "it was put down, and no set has its piece"
                    };
                    leftovers.extend(
                        put.bundle.iter().map(|thing| Leftover { id: thing.id.to_string(), cause: cause(specific) }),
                    );
                }
                Ok::<_, Problem>(())
            })?;
        }
        Ok(leftovers)
    }
}
