//! The player's changes. Only choices are stored, so an untouched room costs nothing.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec2, Vec3};

use crate::{Name, Problem, arrange::Stance, geometry::Turn};

/// Everything that the player changed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Save {
    /// By id.
    pub buildings: BTreeMap<Name, BuildingSave>,
    /// What the player carries, oldest first.
    pub inventory: Vec<Bundle>,
    /// What the player holds.
    pub hand: Option<Bundle>,
    /// How many restocks have renamed goods. It makes the new ids unique.
    pub restocks: u32,
}

/// The changes in one building.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BuildingSave {
    /// By id.
    pub rooms: BTreeMap<Name, RoomSave>,
    /// By shop, in lower case, and then by item.
    pub stock: BTreeMap<Name, BTreeMap<Name, Stock>>,
}

/// One line of one shop, since it was last restocked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stock {
    /// Bought or taken.
    pub sold: u32,
    /// Set by the game, in place of the line's `STOCK`. What is left is this less `sold`.
    pub stock: Option<u32>,
}

/// The changes in one room.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RoomSave {
    /// Objects that left their place, by their id from the host's on.
    pub gone: BTreeMap<Name, Gone>,
    /// Things that were put down, oldest first.
    pub put: Vec<Put>,
}

impl RoomSave {
    /// The most that can be put down in one room. Each is fitted among all the others.
    pub const MOST_PUT: usize = 5000;
}

/// What an object was when it was taken. After a content update, its id hides only a thing of the same kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gone {
    /// Its piece's name.
    pub piece: Name,
    /// The item that it was.
    pub item: Option<Name>,
    /// The shop whose stock it was, in lower case.
    pub shop: Option<Name>,
}

/// A bundle that stands somewhere.
#[derive(Clone, Debug, PartialEq)]
pub struct Put {
    /// What it is.
    pub bundle: Bundle,
    /// The id of the furniture that it is on, within the room. `None` is the floor.
    pub host: Option<Name>,
    /// The middle of its base: from the host's pivot with +Z to its front, or in the room.
    pub at: Vec3,
    /// Degrees, in the same frame.
    pub yaw: f32,
    /// Where in the room it falls to the floor, if its host is removed.
    pub falls_to: Vec2,
}

/// A thing, and then whatever is on or in it. It is never empty.
pub type Bundle = Vec<Thing>;

/// An object that the player has touched. It no longer depends on any rule.
#[derive(Clone, Debug, PartialEq)]
pub struct Thing {
    /// The id that it had when it was placed.
    pub id: Name,
    /// The name of its piece's set.
    pub set: Name,
    /// The name of its piece.
    pub piece: Name,
    /// The item that it is.
    pub item: Option<Name>,
    /// The index in its bundle of the thing that carries it. Only the first has none.
    pub on: Option<usize>,
    /// The middle of its base, from that of the bundle's first thing.
    pub at: Vec3,
    /// Degrees about +Y, from the bundle's first thing.
    pub yaw: f32,
    /// Degrees about its own +Z: 90 for a book that lies flat.
    pub roll: f32,
}

impl Thing {
    pub(crate) fn stance(&self) -> Stance {
        Stance { at: self.at, turn: Turn::degrees(self.yaw), roll: self.roll }
    }
}

impl Save {
    /// The first thing of each bundle that the player carries, oldest first, and whether it is in the hand. That one is last.
    pub fn carried(&self) -> impl Iterator<Item = (&Thing, bool)> {
        let bundles =
            self.inventory.iter().map(|bundle| (bundle, false)).chain(self.hand.iter().map(|bundle| (bundle, true)));
        bundles.filter_map(|(bundle, in_hand)| Some((bundle.first()?, in_hand)))
    }

    /// Every bundle, held or put down.
    pub fn bundles(&self) -> impl Iterator<Item = &Bundle> {
        let rooms = self.buildings.values().flat_map(|building| building.rooms.values());
        self.hand.iter().chain(&self.inventory).chain(rooms.flat_map(|room| &room.put).map(|put| &put.bundle))
    }

    pub(crate) fn room(&self, building: &str, room: &str) -> Option<&RoomSave> {
        self.buildings.get(building)?.rooms.get(room)
    }

    /// The ids of things whose place has no record that they left it. Only in an altered save can one stand there too.
    pub(crate) fn unrecorded(&self) -> BTreeSet<Name> {
        let record = |id: &str| {
            let (building, rest) = id.split_once('/')?;
            let (room, rest) = rest.split_once('/')?;
            self.room(building, room)?.gone.get(rest)
        };
        self.bundles().flatten().map(|thing| &thing.id).filter(|id| record(id).is_none()).cloned().collect()
    }

    pub(crate) fn room_mut(&mut self, building: &Name, room: &Name) -> &mut RoomSave {
        self.buildings.entry(building.clone()).or_default().rooms.entry(room.clone()).or_default()
    }

    /// Drops the records of a building, or of one of its rooms, that no longer hold anything.
    pub(crate) fn tidy(&mut self, building: &str, room: Option<&str>) {
        let Some(saved) = self.buildings.get_mut(building) else { return };
        let is_empty = |room: &RoomSave| room.gone.is_empty() && room.put.is_empty();
        match room {
            Some(room) if saved.rooms.get(room).is_some_and(is_empty) => drop(saved.rooms.remove(room)),
            Some(_) => {}
            None => saved.rooms.retain(|_, room| !is_empty(room)),
        }
        if saved.rooms.is_empty() && saved.stock.is_empty() {
            self.buildings.remove(building);
        }
    }

    /// Refuses a save that no dresser could have made.
    ///
    /// # Errors
    /// A bundle is empty or tangled, a number is not finite, a thing is in two places, or a room is overfull.
    pub fn check(&self) -> Result<(), Problem> {
        let damaged = |cause: String| Err(Problem::error(format!("the save is damaged: {cause}")));
        let mut ids = BTreeSet::new();
        for bundle in self.bundles() {
            check_bundle(bundle).or_else(damaged)?;
            if let Some(thing) = bundle.iter().find(|thing| !ids.insert(&thing.id)) {
                return damaged(format!("`{}` is in two places", thing.id));
            }
        }
        let rooms = self.buildings.values().flat_map(|building| &building.rooms);
        if let Some((id, _)) = rooms.clone().find(|(_, room)| room.put.len() > RoomSave::MOST_PUT) {
            return damaged(format!("more than the limit of {} things are put down in `{id}`", RoomSave::MOST_PUT));
        }
        let mut puts = rooms.flat_map(|(_, room)| &room.put);
        match puts.find(|Put { at, yaw, falls_to, .. }| !sane(&[at.x, at.y, at.z, *yaw, falls_to.x, falls_to.y])) {
            Some(put) => damaged(format!("the place of `{}` is not finite", put.bundle[0].id)),
            None => Ok(()),
        }
    }
}

/// Says what is wrong with a bundle that no dresser could have made.
pub(crate) fn check_bundle(bundle: &Bundle) -> Result<(), String> {
    if !(1..usize::from(u16::MAX) / 2).contains(&bundle.len()) {
        return Err("a list of things is empty, or longer than any pile".into());
    }
    bundle.iter().enumerate().try_for_each(|(index, Thing { id, on, at, yaw, roll, .. })| {
        if on.map_or(index > 0, |on| on >= index) {
            Err(format!("`{id}` is not on an earlier thing of its list"))
        } else if !sane(&[at.x, at.y, at.z, *yaw, *roll]) {
            Err(format!("the pose of `{id}` is not finite"))
        } else {
            Ok(())
        }
    })
}

fn sane(numbers: &[f32]) -> bool {
    numbers.iter().all(|number| number.abs() < 1e9)
}

/// Parts a list of things, whose carriers come first, into the one at `root` with all that it carries, and the rest.
///
/// The lifted things are posed from their new first thing, which stops leaning.
pub(crate) fn split(things: Vec<Thing>, root: usize) -> (Bundle, Vec<Thing>) {
    let base = things[root].stance();
    let (mut lifted, mut rest, mut places) = (Vec::new(), Vec::new(), Vec::<(bool, usize)>::new());
    for (index, mut thing) in things.into_iter().enumerate() {
        let carrier = thing.on.filter(|_| index != root).map(|on| places[on]);
        let goes = index == root || carrier.is_some_and(|(goes, _)| goes);
        thing.on = carrier.map(|(_, place)| place);
        if index == root {
            (thing.at, thing.yaw, thing.roll) =
                (Vec3::ZERO, 0.0, if thing.roll.abs() < 45.0 { 0.0 } else { thing.roll });
        } else if goes && (base.at != Vec3::ZERO || base.turn != Turn::NONE) {
            let stance = thing.stance().within(base.at, base.turn);
            (thing.at, thing.yaw) = (stance.at, stance.turn.to_degrees());
        }
        let list = if goes { &mut lifted } else { &mut rest };
        places.push((goes, list.len()));
        list.push(thing);
    }
    // A save keeps it for good, and most hold one thing.
    lifted.shrink_to_fit();
    (lifted, rest)
}
