//! Finds things by id.

use std::ops::Range;

use super::{DressedRoom, Dresser, Exterior, Placed, Placement};
use crate::{Name, Problem, random::Key, scene::Entity};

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
            Some(_) if parent.is_empty() => self.group(id).map(Name::to_string).collect(),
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

    /// The ids of the buildings and objects in a group, such as `@farm`.
    pub fn group<'a>(&'a self, id: &'a str) -> impl Iterator<Item = &'a Name> {
        let members = |name| self.groups().filter(move |(_, own)| *own == Some(name)).map(|(id, _)| id);
        id.strip_prefix('@').into_iter().flat_map(members)
    }

    /// The id of every building and object, and the group that it is in.
    fn groups(&self) -> impl Iterator<Item = (&Name, Option<&str>)> {
        let buildings = self.shared.buildings.iter().map(|it| (&it.building.id, it.building.group.as_deref()));
        buildings.chain(self.outside.objects.values().map(|object| (&object.id, object.group.as_deref())))
    }

    /// Whether an id has the form of a placement's, and names nothing in the scene.
    pub(super) fn is_placement(&self, id: &str) -> bool {
        looks_placed(id) && self.lookup(id).is_none()
    }

    /// The placements that go along with a thing: its own, or for a placement what it carries, and lines that end at it.
    pub(super) fn owned_by(&self, id: &str) -> Result<Vec<Placement>, Problem> {
        if self.is_placement(id) {
            let owned: Vec<_> = self.shown_under(id).map(Placement::from).collect();
            return if owned.is_empty() { Err(self.no_object(id)) } else { Ok(owned) };
        }
        let mut owned = Vec::new();
        for (id, entity) in self.members(id)? {
            match entity {
                // Any of what its building owns outdoors may shift.
                Entity::Part(_) => {
                    let outside = self.exterior(top_of(&id)).into_iter().flat_map(Exterior::placements);
                    owned.extend(outside.chain(self.lines_to(top_of(&id))));
                }
                _ => owned.extend(self.shown_under(&id).chain(self.lines_to(&id))),
            }
        }
        Ok(owned.into_iter().map(Placement::from).collect())
    }

    /// The placement with an id and what it carries, or all that stands on or in what the id names.
    fn shown_under<'a>(&'a self, id: &str) -> impl Iterator<Item = Placed<'a>> + use<'a> {
        let indoors = self.rooms[self.rooms_under(id)].iter().flat_map(|room| room.view(&self.shared).placements());
        let outdoors = self.exterior(top_of(id)).into_iter().flat_map(Exterior::placements);
        let (id, inside) = (id.to_owned(), format!("{id}/"));
        indoors.chain(outdoors).filter(move |placed| {
            let mut pile = std::iter::successors(Some(*placed), Placed::carrier);
            pile.any(|placed| {
                let on = placed.on().to_string();
                placed.id().to_string() == id || placed.carrier().is_none() && (on == id || on.starts_with(&inside))
            })
        })
    }

    /// The lines whose far end is tied to a building or an object, with what hangs on them.
    fn lines_to(&self, id: &str) -> Vec<Placed<'_>> {
        let (world, mut lines) = (&self.outside.world, Vec::new());
        for lot in world.named(id).map(|lot| world.near(lot.plot.area)).unwrap_or_default() {
            let exterior = Exterior { shared: &self.shared, lot };
            for item in lot.shown().map(|item| &lot.proposals.items[item]) {
                if item.tie.is_some_and(|tie| tie.far_plot == Key::of(id)) {
                    let decor = &lot.proposals.decor[item.decor.clone()];
                    lines.extend(decor.iter().map(|decor| Placed::outdoors(exterior, decor)));
                }
            }
        }
        lines
    }

    /// The outside of one building or object.
    pub fn exterior(&self, id: &str) -> Option<Exterior<'_>> {
        self.outside.world.named(id).map(|lot| Exterior { shared: &self.shared, lot })
    }

    /// The rooms of the building that an id begins with.
    pub(super) fn rooms_under(&self, id: &str) -> Range<usize> {
        self.building_named(top_of(id)).map_or(0..0, |building| self.rooms_of(building))
    }

    pub(super) fn target(&self, id: &str) -> Result<Target, Problem> {
        self.find(id).ok_or_else(|| match self.lookup(id) {
            Some(entity) => Problem::error(format!(
                "this needs a building, a room or furniture, and not the {} `{id}`",
                entity.noun()
            )),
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
            _ if looks_placed(id) => {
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
            (None, None) => match first.strip_prefix('@') {
                Some(group) => ("group", group, self.groups().filter_map(|(_, group)| group).collect()),
                None => {
                    let land = self.outside.water.keys().chain(self.outside.paths.keys());
                    ("building", first, self.groups().map(|(id, _)| id).chain(land).map(Name::as_str).collect())
                }
            },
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

    /// As [`room_in`](Self::room_in), by the building's id.
    pub(super) fn room_of(&self, building: &str, id: &str) -> Option<usize> {
        self.room_in(self.building_named(building)?, id)
    }

    /// The index of a room, from its building's index and its own name.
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

/// A placement's id ends in `rule:entry#ordinal`.
fn looks_placed(id: &str) -> bool {
    id.contains('#') && id.contains(':')
}

/// The first name in an id.
pub(super) fn top_of(id: &str) -> &str {
    id.split_once('/').map_or(id, |(top, _)| top)
}
