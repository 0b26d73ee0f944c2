//! What an edit can change, so that a dresser which has entered nothing enters no more than that.

use std::collections::BTreeSet;

use setdress_core::{
    Diff, Dresser, Edit, Problem, RoomView,
    scene::{Building, Entity},
};

/// Enters what an edit can reach, and carries it out. The diff is the one that a fully dressed scene would give.
pub fn apply(dresser: &mut Dresser, edit: &Edit) -> Result<Diff, Problem> {
    let mut reach = Reach { dresser, rooms: BTreeSet::new(), outdoors: false };
    reach.add(edit);
    let Reach { rooms, outdoors, .. } = reach;
    for room in rooms {
        dresser.enter(&room)?;
    }
    if outdoors {
        dresser.enter_outdoors()?;
    }
    let adds = matches!(edit, Edit::Add { .. } | Edit::Copy { .. } | Edit::Replace { .. });
    let known: BTreeSet<_> = dresser.rooms().filter(|_| adds).map(RoomView::id).collect();
    let mut diff = dresser.apply(edit)?;
    let new: Vec<_> = dresser.rooms().filter(|_| adds).map(RoomView::id).filter(|id| !known.contains(id)).collect();
    for room in new {
        diff.added.extend(dresser.enter(&room)?.added);
    }
    Ok(diff)
}

struct Reach<'a> {
    dresser: &'a Dresser,
    /// By id.
    rooms: BTreeSet<String>,
    outdoors: bool,
}

impl Reach<'_> {
    fn add(&mut self, edit: &Edit) {
        match edit {
            Edit::Move { id, .. } | Edit::Remove { id } | Edit::Reroll { id } => self.changed(id, true),
            // Of a building, these leave the rooms as they are.
            Edit::Resize { id, .. } | Edit::Links { id, .. } | Edit::Pin { id, .. } => self.changed(id, false),
            Edit::Group { ids, .. } => ids.iter().for_each(|id| self.within_room(id)),
            Edit::Copy { id, .. } if id.split('/').count() == 2 && self.is_indoors(id) => self.shops(id),
            Edit::Copy { id, .. } => self.changed(id, false),
            Edit::Add { to, entity: Entity::Room(_) } => self.shops(to),
            Edit::Add { to, entity: Entity::Furniture(_) } => self.within_room(to),
            Edit::Add { entity: Entity::Building(building), .. } => self.outdoors = building.has_outside(),
            Edit::Add { .. } | Edit::Paint(_) => self.outdoors = true,
            Edit::Replace { id, entity: Entity::Building(new) } => {
                let same = matches!(self.dresser.entity(id), Ok(Entity::Building(old)) if has_same_inside(&old, new));
                self.changed(id, !same);
                self.outdoors |= new.has_outside();
            }
            // It may become a shop.
            Edit::Replace { id, entity: Entity::Room(_) } => {
                self.named(id);
                self.shops(id);
            }
            Edit::Replace { id, .. } => self.changed(id, false),
            Edit::Undo | Edit::Redo => {}

            Edit::Take { id } | Edit::PickUp { id } | Edit::Buy { id, item: None } => self.object(id),
            Edit::Put { id, on, .. } => {
                self.object(id);
                self.named(on);
            }
            Edit::Buy { id, .. } | Edit::SetStock { id, .. } => self.shops(id),
            // Goods that were bought get new ids, wherever they stand.
            Edit::Restock { id } => {
                self.shops(id);
                self.holding(|thing| top(thing) == top(id));
            }
        }
    }

    /// Something of the scene changes. If it is a building, `with_rooms` says whether its rooms do too.
    fn changed(&mut self, id: &str, with_rooms: bool) {
        let dresser = self.dresser;
        if self.is_indoors(id) {
            return self.within_room(id);
        }
        let is_within = |room: RoomView| is_named(room, id) || is_in_group(dresser, top(&room.id()), id);
        self.enter(|room| with_rooms && is_within(room));
        self.outdoors |= !matches!(dresser.entity(id), Ok(Entity::Building(building)) if !building.has_outside());
    }

    /// A change to a shop's shelves shares out the goods of the whole building again.
    fn within_room(&mut self, id: &str) {
        if self.is_indoors(id) {
            self.named(id);
            if self.dresser.rooms().any(|room| room.has_shop() && is_named(room, id)) {
                self.shops(id);
            }
        }
    }

    /// Whether it names a room, or something in one.
    fn is_indoors(&self, id: &str) -> bool {
        id.contains('/') && self.dresser.rooms().any(|room| is_named(room, id))
    }

    fn enter(&mut self, is_reached: impl Fn(RoomView) -> bool) {
        self.rooms.extend(self.dresser.rooms().filter(|room| is_reached(*room)).map(RoomView::id));
    }

    fn named(&mut self, id: &str) {
        self.enter(|room| is_named(room, id));
    }

    /// Those of the building that `id` is in.
    fn shops(&mut self, id: &str) {
        self.enter(|room| room.has_shop() && is_named(room, top(id)));
    }

    /// Where it came from, and where it has been put.
    fn object(&mut self, id: &str) {
        self.named(id);
        self.holding(|thing| thing == id);
    }

    /// The rooms in which the player has put a thing with a wanted id.
    fn holding(&mut self, is_wanted: impl Fn(&str) -> bool) {
        let mut holders = BTreeSet::new();
        for (building, saved) in &self.dresser.save().buildings {
            for (room, saved) in &saved.rooms {
                if saved.put.iter().flat_map(|put| &put.bundle).any(|thing| is_wanted(&thing.id)) {
                    holders.insert(format!("{building}/{room}"));
                }
            }
        }
        self.enter(|room| holders.contains(&room.id()));
    }
}

/// The first name of an id.
fn top(id: &str) -> &str {
    id.split('/').next().unwrap_or(id)
}

fn has_same_inside(a: &Building, b: &Building) -> bool {
    (a.seed(), a.pose, &a.character, &a.rooms) == (b.seed(), b.pose, &b.character, &b.rooms)
}

/// Whether `id` is the room's, its building's, or that of something in it.
pub fn is_named(room: RoomView, id: &str) -> bool {
    id.split('/').nth(1).is_none_or(|name| name == room.room().id) && top(&room.id()) == top(id)
}

/// Whether `group` is `@name`, and the building or object `id` is one of it.
pub fn is_in_group(dresser: &Dresser, id: &str, group: &str) -> bool {
    group.strip_prefix('@').is_some_and(|name| match dresser.entity(id) {
        Ok(Entity::Building(building)) => building.group.as_deref() == Some(name),
        Ok(Entity::Object(object)) => object.group.as_deref() == Some(name),
        _ => false,
    })
}
