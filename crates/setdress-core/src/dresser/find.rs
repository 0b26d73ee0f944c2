//! Finds things by id.

use std::ops::Range;

use super::{DressedRoom, Dresser, Exterior, Placement};
use crate::{Problem, random::Key, scene::Entity};

/// What an id names indoors.
pub(super) enum Target {
    Building(usize),
    Room(usize),
    /// A room, and one piece of its furniture.
    Furniture(usize, usize),
}

impl Dresser {
    /// A copy of what an id names in the scene.
    ///
    /// # Errors
    /// It names nothing, or a group or a placement.
    pub fn entity(&self, id: &str) -> Result<Entity, Problem> {
        self.lookup(id).ok_or_else(|| self.unknown(id))
    }

    pub(super) fn lookup(&self, id: &str) -> Option<Entity> {
        let outside = &self.outside;
        match (self.find(id), id.split_once('/')) {
            (Some(Target::Building(building)), _) => Some(Entity::Building(self.whole_building(building).into())),
            (Some(Target::Room(room)), _) => Some(Entity::Room(self.rooms[room].room.clone().into())),
            (Some(Target::Furniture(room, host)), _) => {
                Some(Entity::Furniture(self.rooms[room].room.furniture[host].clone().into()))
            }
            (None, Some((building, name))) => {
                let parts = &self.shared.buildings[self.building_named(building)?].building.parts;
                parts.iter().find(|part| part.id == name).map(|part| Entity::Part(part.clone().into()))
            }
            (None, None) => (outside.objects.get(id).map(|object| Entity::Object(object.clone().into())))
                .or_else(|| outside.water.get(id).cloned().map(Entity::Water))
                .or_else(|| outside.paths.get(id).cloned().map(Entity::Path))
                .or_else(|| outside.terrain.clone().filter(|_| id == Entity::TERRAIN).map(Entity::Terrain)),
        }
    }

    /// The one thing that an id names, or the members of its group, each with its full id. There is at least one.
    pub(super) fn members(&self, id: &str) -> Result<Vec<(String, Entity)>, Problem> {
        let (parent, name) = id.rsplit_once('/').unwrap_or(("", id));
        let ids: Vec<String> = match name.strip_prefix('@') {
            None => return Ok(vec![(id.into(), self.entity(id)?)]),
            Some(group) if parent.is_empty() => {
                let buildings =
                    self.shared.buildings.iter().map(|premises| (&premises.building.id, &premises.building.group));
                let all = buildings.chain(self.outside.objects.values().map(|object| (&object.id, &object.group)));
                all.filter(|(_, own)| own.as_deref() == Some(group)).map(|(id, _)| id.to_string()).collect()
            }
            Some(group) => {
                let furniture = self.rooms[self.room_named(parent)?].room.furniture.iter();
                furniture
                    .filter(|furniture| furniture.group.as_deref() == Some(group))
                    .map(|furniture| format!("{parent}/{}", furniture.id))
                    .collect()
            }
        };
        if ids.is_empty() {
            return Err(self.unknown(id));
        }
        ids.into_iter().map(|id| self.entity(&id).map(|entity| (id, entity))).collect()
    }

    /// Whether an id has the form of a placement's.
    pub(super) fn is_placement(&self, id: &str) -> bool {
        id.contains('#') && id.contains(':') && self.lookup(id).is_none()
    }

    /// The placements that go along with a thing: its own, or for a placement what it carries, and lines that end at it.
    pub(super) fn owned_by(&self, id: &str) -> Result<Vec<Placement>, Problem> {
        let ids = if self.is_placement(id) {
            vec![id.into()]
        } else {
            self.members(id)?.into_iter().map(|(id, _)| id).collect()
        };
        let mut owned = Vec::new();
        for id in &ids {
            let (top, under) = (id.split('/').next().unwrap_or(id), format!("{id}/"));
            let rooms = self.building_named(top).map_or(0..0, |building| self.rooms_of(building));
            let lot = self.outside.world.named(top);
            let indoors = self.rooms[rooms].iter().flat_map(|room| room.view(&self.shared).placements());
            let outdoors = lot.into_iter().flat_map(|lot| Exterior { shared: &self.shared, lot }.placements());
            // A part takes along all that its building owns outdoors, since any of it may shift.
            let whole = matches!(self.lookup(id), Some(Entity::Part(_)));
            let mut carriers = vec![id.clone()];
            for (placement, outdoors) in
                indoors.map(|placed| (placed, false)).chain(outdoors.map(|placed| (placed, true)))
            {
                let placement = Placement::from(placement);
                if placement.id == *id
                    || carriers.contains(&placement.on)
                    || placement.on.starts_with(&under)
                    || whole && outdoors
                {
                    carriers.push(placement.id.clone());
                    owned.push(placement);
                }
            }
            for lot in
                lot.filter(|_| whole || id == top).into_iter().flat_map(|lot| self.outside.world.near(lot.plot.area))
            {
                let lines = lot
                    .shown()
                    .map(|item| &lot.proposals.items[item])
                    .filter(|item| item.tie.is_some_and(|tie| tie.far_plot == Key::of(top)));
                let decor = lines.flat_map(|line| &lot.proposals.decor[line.decor.clone()]);
                owned.extend(decor.map(|decor| {
                    Placement::from(super::Placed::outdoors(Exterior { shared: &self.shared, lot }, decor))
                }));
            }
        }
        Ok(owned)
    }

    pub(super) fn target(&self, id: &str) -> Result<Target, Problem> {
        self.find(id).ok_or_else(|| match self.lookup(id) {
            Some(entity) => {
                Problem::error(format!("`{id}` is a {}, and this needs a building, a room or furniture", entity.noun()))
            }
            None => self.unknown(id),
        })
    }

    fn find(&self, id: &str) -> Option<Target> {
        let mut names = id.splitn(3, '/');
        let building = self.building_named(names.next()?)?;
        let Some(room) = names.next() else { return Some(Target::Building(building)) };
        let room = self.room_in(building, room)?;
        names.next().map_or(Some(Target::Room(room)), |host| {
            self.rooms[room].host_named(host).map(|host| Target::Furniture(room, host))
        })
    }

    /// Says which name in an id is wrong, and what may have been meant.
    pub(super) fn unknown(&self, id: &str) -> Problem {
        let mut names = id.splitn(3, '/');
        let (first, second, third) = (names.next().unwrap_or(id), names.next(), names.next());
        let building = self.building_named(first);
        let room = building.zip(second).and_then(|(building, room)| self.room_in(building, room));
        let (what, name, known): (_, _, Vec<&str>) = match (building.zip(second), room.zip(third)) {
            _ if id.contains('#') && id.contains(':') => {
                let problem = Problem::error(format!("`{id}` is a placed object, and this needs a part of the scene"));
                return problem.hint("name furniture, a room, a building or a free-standing object");
            }
            (_, Some((room, name))) => {
                let furniture = self.rooms[room].room.furniture.iter();
                match name.strip_prefix('@') {
                    Some(group) => {
                        ("group", group, furniture.filter_map(|furniture| furniture.group.as_deref()).collect())
                    }
                    None => ("furniture", name, furniture.map(|furniture| furniture.id.as_str()).collect()),
                }
            }
            (Some((building, name)), None) => {
                let parts = self.shared.buildings[building].building.parts.iter().map(|part| part.id.as_str());
                (
                    "room",
                    name,
                    self.rooms[self.rooms_of(building)].iter().map(|room| room.room.id.as_str()).chain(parts).collect(),
                )
            }
            (None, None) => {
                let (buildings, outside) =
                    (self.shared.buildings.iter().map(|premises| &premises.building.id), &self.outside);
                let all =
                    buildings.chain(outside.objects.keys()).chain(outside.water.keys()).chain(outside.paths.keys());
                (
                    if first.starts_with('@') { "group" } else { "building" },
                    first.trim_start_matches('@'),
                    all.map(|id| id.as_str()).collect(),
                )
            }
        };
        if known.contains(&name) && what == "group" {
            return Problem::error(format!("`{id}` is a group, and this needs one thing"))
                .hint("name one of its members");
        }
        Problem::error(format!("`{id}` names nothing: there is no {what} `{name}`")).suggest(name, known)
    }

    pub(super) fn room_named(&self, id: &str) -> Result<usize, Problem> {
        match self.target(id)? {
            Target::Room(room) => Ok(room),
            _ => Err(Problem::error(format!("`{id}` is not a room")).hint("a room's id is `building/room`")),
        }
    }

    /// The room and host that an object's id begins with.
    pub(super) fn home_of(&self, id: &str) -> Option<(usize, usize)> {
        let end = id.match_indices('/').nth(2)?.0;
        if let Target::Furniture(room, host) = self.find(&id[..end])? { Some((room, host)) } else { None }
    }

    pub(super) fn building_named(&self, id: &str) -> Option<usize> {
        self.shared.buildings.binary_search_by(|premises| premises.building.id.as_str().cmp(id)).ok()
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
