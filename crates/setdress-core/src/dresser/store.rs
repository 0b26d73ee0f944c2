//! The one way that a scene changes: an entity is put in the place of another, and only what it can reach is dressed again.

use std::collections::BTreeMap;

use glam::DVec2;

use super::{Delta, DressedRoom, Dresser, Placement, Premises, vet};
use crate::{
    Name, Problem,
    outdoors::Land,
    scene::{Building, Entity, Furniture, Room, paint::Coat},
};

/// How a part of the scene is to be from now on. Storing it gives the change that undoes it.
#[derive(Clone, Debug)]
pub(super) enum Change {
    /// The id is in full. It never names a part, which changes with its building.
    Entity {
        id: String,
        entity: Option<Entity>,
    },
    Paint {
        layer: Name,
        coat: Coat,
    },
}

/// Metres. On a terrain with wider cells, going through the land round a pond costs more than dressing afresh.
const WIDEST_CELL: f64 = 256.0;

impl Dresser {
    /// Stores all of `changes`, or none. They become the changes that undo them.
    pub(super) fn store_all(&mut self, changes: &mut [Change]) -> Result<Delta, Problem> {
        let mut steps = Vec::new();
        for done in 0..changes.len() {
            match self.store(&mut changes[done]) {
                Ok(step) => steps.push(step),
                Err(problem) => {
                    changes[..done].iter_mut().rev().try_for_each(|change| self.store(change).map(drop))?;
                    return Err(problem.unplaced());
                }
            }
        }
        changes.reverse();
        Ok(Delta::of_all(steps))
    }

    fn store(&mut self, change: &mut Change) -> Result<Delta, Problem> {
        match change {
            Change::Entity { id, entity } => self.store_entity(id, entity),
            Change::Paint { layer, coat } => self.store_paint(layer, coat).map(|()| Delta::default()),
        }
    }

    fn store_entity(&mut self, id: &str, entity: &mut Option<Entity>) -> Result<Delta, Problem> {
        let old = self.lookup(id);
        let entered = self.entered_under(id);
        let delta = self.swap(id, old.as_ref(), entity.clone());
        // A model that is first needed now may fail to load, when the entity is already in.
        if delta.is_err() && self.lookup(id) != old {
            self.swap(id, entity.as_ref(), old.clone())?;
            self.enter_rooms(&entered)?;
        }
        delta.inspect(|_| *entity = old)
    }

    /// The entered rooms of the building that an id begins with.
    fn entered_under(&self, id: &str) -> Vec<usize> {
        self.rooms_under(id).filter(|&room| self.rooms[room].entered).collect()
    }

    fn swap(&mut self, id: &str, old: Option<&Entity>, new: Option<Entity>) -> Result<Delta, Problem> {
        let (parent, name) = id.rsplit_once('/').unwrap_or(("", id));
        vet::id(name)?;
        macro_rules! new {
            ($variant:ident) => {
                if let Some(Entity::$variant(entity)) = new { Some(entity) } else { None }
            };
        }
        match new.as_ref().or(old) {
            None | Some(Entity::Part(_)) => Ok(Delta::default()),
            Some(Entity::Furniture(_)) => self.store_furniture(self.room_named(parent)?, name, new!(Furniture)),
            Some(Entity::Room(_)) => self.store_room(parent, name, new!(Room)),
            Some(Entity::Building(_)) => self.store_building(name, new!(Building)),
            Some(Entity::Object(_)) => {
                let object = new!(Object);
                let plot = object.as_ref().map(|object| self.survey_object(object, &Problem::unplaced)).transpose()?;
                set(&mut self.outside.objects, name, object.map(|object| *object));
                self.replot(vec![(name.into(), plot)], Vec::new())
            }
            Some(Entity::Path(_)) => {
                let path = new!(Path);
                path.iter().try_for_each(|path| path.check())?;
                Land::check([].iter(), self.outside.paths.values().filter(|other| other.id != name).chain(&path))?;
                let areas = path.iter().chain(self.outside.paths.get(name)).flat_map(|path| path.areas()).collect();
                set(&mut self.outside.paths, name, path);
                self.outside.world.land.lay_paths(self.outside.paths.values());
                self.replot(Vec::new(), areas)
            }
            Some(Entity::Water(_)) => {
                let water = new!(Water);
                water.iter().try_for_each(|water| water.check())?;
                Land::check(self.outside.water.values().filter(|other| other.id != name).chain(&water), [].iter())?;
                // A dug sample tilts the cells all round it.
                let cell = self.outside.terrain.as_ref().map_or(DVec2::ZERO, |terrain| terrain.cell());
                let everywhere = cell.max_element() > WIDEST_CELL;
                let reach = if everywhere { DVec2::ZERO } else { cell };
                let areas =
                    water.iter().chain(self.outside.water.get(name)).map(|water| water.area().grown(reach)).collect();
                set(&mut self.outside.water, name, water);
                self.reground(areas, everywhere)
            }
            Some(Entity::Terrain(_)) => {
                let terrain = new!(Terrain);
                terrain.iter().try_for_each(|terrain| terrain.check())?;
                self.outside.terrain = terrain;
                self.reground(Vec::new(), true)
            }
        }
    }

    /// Only the hosts within reach of the piece, where it was and where it is, are dressed again.
    fn store_furniture(&mut self, index: usize, id: &str, furniture: Option<Box<Furniture>>) -> Result<Delta, Problem> {
        let (shared, old, workspace) = (&self.shared, &self.rooms[index], &mut self.workspace);
        let mut new = old.refurnished(id, furniture.map(|furniture| *furniture));
        new.furnish(shared)?;
        let mut delta = Delta::default();
        if old.dressed {
            let mut stale = Vec::new();
            for room in [old, &new] {
                room.lay_out(shared, &mut workspace.layout)?;
                if let Some(host) = room.host_named(id) {
                    stale.extend(room.reached_by(shared, &workspace.layout, host).cloned());
                }
            }
            stale.sort_unstable();
            let is_stale = |id: &Name| stale.binary_search(id).is_ok();
            new.redress(shared, workspace, |id| old.host_named(id).filter(|_| !is_stale(id)).map(|host| (old, host)))?;
            new.entered = old.entered;
            // The player's things, and a shop's quotas, can shift anywhere in the room.
            let everything = old.has_changes(shared);
            let [before, after] = [old, &new].map(|room| {
                let view = room.view(shared);
                let hosts = (0..room.hosts.len()).filter(|&host| everything || is_stale(&room.room.furniture[host].id));
                let shown = hosts.flat_map(|host| view.dressing_of(view.frame(), host)).chain(view.put_down());
                shown.filter(|_| room.entered).map(Placement::from).collect()
            });
            delta = Delta { before, after };
        }
        let shops = new.has_shop(shared).then_some(new.building as usize);
        self.rooms[index] = new;
        Ok(delta.then(self.settle(&[], shops.as_slice())?))
    }

    fn store_room(&mut self, building: &str, id: &str, room: Option<Box<Room>>) -> Result<Delta, Problem> {
        let index = self.building_named(building).ok_or_else(|| self.unknown(building))?;
        let first = self.rooms.partition_point(|room| (room.building as usize, room.room.id.as_str()) < (index, id));
        let span = first..first + usize::from(self.room_in(index, id).is_some());
        let owner = self.shared.buildings[index].building.clone();
        let mut rooms = Vec::from_iter(room.map(|room| self.plan_room(&owner, index, *room, 0, &Problem::unplaced)));
        rooms.iter_mut().try_for_each(|room| room.furnish(&self.shared))?;
        let (before, entered) = self.splice_rooms(span, rooms);
        let shared_out = self.settle(&[], &[index])?;
        let indoors = shared_out.then(Delta { before, after: self.enter_rooms(&entered)? });
        let floors = self.move_floors(building);
        Ok(if floors.is_empty() { indoors } else { indoors.then(self.replot(Vec::new(), floors)?) })
    }

    fn store_building(&mut self, id: &str, mut building: Option<Box<Building>>) -> Result<Delta, Problem> {
        let index = self.shared.buildings.partition_point(|premises| premises.building.id.as_str() < id);
        let (existed, mut rooms, mut plot) = (self.building_named(id).is_some(), Vec::new(), None);
        if let Some(building) = &mut building {
            self.plan_rooms(building, index, &Problem::unplaced, &mut rooms)?;
            rooms.iter_mut().try_for_each(|room| room.furnish(&self.shared))?;
            plot = self.survey_building(building, &Problem::unplaced)?;
        }
        let all = self.rooms_of(index);
        let (span, count) = (if existed { all } else { all.start..all.start }, rooms.len());
        let (before, entered) = self.splice_rooms(span.clone(), rooms);
        let shift = i32::from(building.is_some()) - i32::from(existed);
        for room in self.rooms[span.start + count..].iter_mut().take_while(|_| shift != 0) {
            room.building = room.building.wrapping_add_signed(shift);
        }
        let premises = building.map(|building| Premises { building: *building, quotas: None });
        self.shared.buildings.splice(index..index + usize::from(existed), premises);
        let indoors = Delta { before, after: self.enter_rooms(&entered)? };
        let floors = self.move_floors(id);
        Ok(indoors.then(self.replot(vec![(id.into(), plot)], floors)?))
    }

    /// Returns what the client saw of the old rooms, and which of the new ones it must see.
    fn splice_rooms(&mut self, span: std::ops::Range<usize>, rooms: Vec<DressedRoom>) -> (Vec<Placement>, Vec<usize>) {
        let (before, old) = (self.snapshot(&span.clone().collect::<Vec<_>>()), &self.rooms[span.clone()]);
        let is_entered = |room: &DressedRoom| {
            old.binary_search_by(|old| old.room.id.cmp(&room.room.id)).map_or(self.enters_all, |same| old[same].entered)
        };
        let entered =
            rooms.iter().zip(span.start..).filter(|(room, _)| is_entered(room)).map(|(_, index)| index).collect();
        self.rooms.splice(span, rooms);
        (before, entered)
    }

    fn enter_rooms(&mut self, rooms: &[usize]) -> Result<Vec<Placement>, Problem> {
        self.visiting(|dresser| {
            rooms.iter().try_for_each(|&room| dresser.visit(room).map(|()| dresser.rooms[room].entered = true))
        })?;
        Ok(self.snapshot(rooms))
    }

    /// Replays the player's changes in the `changed` rooms, and shares out again the stock of the buildings in `shops`.
    pub(super) fn settle(&mut self, changed: &[usize], shops: &[usize]) -> Result<Delta, Problem> {
        let mut stale = changed.to_vec();
        for &building in shops {
            stale.extend(self.share_stock_again(building)?);
        }
        stale.sort_unstable();
        stale.dedup();
        stale.retain(|&room| self.rooms[room].dressed);
        let before = self.snapshot(&stale);
        for &room in &stale {
            let room = &mut self.rooms[room];
            room.lay_out(&self.shared, &mut self.workspace.layout)?;
            room.replay(&self.shared, &self.workspace.layout)?;
        }
        Ok(Delta { before, after: self.snapshot(&stale) })
    }
}

fn set<T>(map: &mut BTreeMap<Name, T>, id: &str, value: Option<T>) {
    match value {
        Some(value) => drop(map.insert(id.into(), value)),
        None => drop(map.remove(id)),
    }
}
