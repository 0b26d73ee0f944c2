//! Finds buildings, rooms, groups and furniture by id.

use std::ops::Range;

use super::{DressedRoom, Dresser};
use crate::Problem;

/// What an id in the scene names.
pub(super) enum Target {
    Building(usize),
    Room(usize),
    /// A room, and one piece of its furniture or the members of a group, in order.
    Furniture(usize, Vec<usize>),
}

impl Dresser {
    pub(super) fn target(&self, id: &str) -> Result<Target, Problem> {
        let mut parts = id.splitn(3, '/');
        let name = parts.next().unwrap_or(id);
        let building = self.building_named(name).ok_or_else(|| {
            let buildings = self.shared.buildings.iter().filter(|premises| !premises.removed);
            unknown(id, "building", name, buildings.map(|premises| premises.building.id.as_str()))
        })?;
        let Some(name) = parts.next() else { return Ok(Target::Building(building)) };
        let room = self.room_in(building, name);
        let room = room.ok_or_else(|| {
            unknown(id, "room", name, self.rooms[self.rooms_of(building)].iter().map(|room| room.room.id.as_str()))
        })?;
        let Some(name) = parts.next() else { return Ok(Target::Room(room)) };

        let furniture = &self.rooms[room].room.furniture;
        if let Some(group) = name.strip_prefix('@') {
            let members: Vec<_> =
                (0..furniture.len()).filter(|&index| furniture[index].group.as_deref() == Some(group)).collect();
            if members.is_empty() {
                return Err(unknown(
                    id,
                    "group",
                    group,
                    furniture.iter().filter_map(|furniture| furniture.group.as_deref()),
                ));
            }
            return Ok(Target::Furniture(room, members));
        }
        match self.rooms[room].host_named(name) {
            Some(host) => Ok(Target::Furniture(room, vec![host])),
            None if name.contains('#') => {
                Err(Problem::error(format!("`{id}` is a placed object, and this needs a part of the scene"))
                    .hint("`take` and `put` move placed objects, onto furniture or a floor"))
            }
            None => Err(unknown(id, "furniture", name, furniture.iter().map(|furniture| furniture.id.as_str()))),
        }
    }

    pub(super) fn room_named(&self, id: &str) -> Result<usize, Problem> {
        match self.target(id)? {
            Target::Room(room) => Ok(room),
            _ => Err(Problem::error(format!("`{id}` is not a room")).hint("a room's id is `building/room`")),
        }
    }

    /// The room and host that an object's id begins with.
    pub(super) fn home_of(&self, id: &str) -> Option<(usize, usize)> {
        let (building, rest) = id.split_once('/')?;
        let (room, local) = rest.split_once('/')?;
        let room = self.room_in(self.building_named(building)?, room)?;
        Some((room, self.rooms[room].host_named(local.split_once('/')?.0)?))
    }

    pub(super) fn building_named(&self, id: &str) -> Option<usize> {
        let buildings = &self.shared.buildings;
        buildings
            .binary_search_by(|premises| premises.building.id.as_str().cmp(id))
            .ok()
            .filter(|&index| !buildings[index].removed)
    }

    pub(super) fn room_in(&self, building: usize, id: &str) -> Option<usize> {
        let order =
            |room: &DressedRoom| (room.building as usize).cmp(&building).then_with(|| room.room.id.as_str().cmp(id));
        self.rooms.binary_search_by(order).ok()
    }

    pub(super) fn rooms_of(&self, building: usize) -> Range<usize> {
        let first = |building: usize| self.rooms.partition_point(|room| (room.building as usize) < building);
        first(building)..first(building + 1)
    }
}

fn unknown<'a>(id: &str, what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Problem {
    Problem::error(format!("`{id}` names nothing: there is no {what} `{name}`")).suggest(name, known)
}
