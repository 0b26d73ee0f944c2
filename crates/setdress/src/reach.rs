//! What an edit can change, so that a dresser which has entered nothing enters no more than that.

use std::collections::BTreeSet;

use setdress_core::{
    Diff, Dresser, Edit, Name, Problem, RoomView,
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
        if with_rooms {
            dresser.group(id).map(Name::as_str).chain([id]).for_each(|id| self.named(id));
        }
        self.outdoors |= !matches!(dresser.entity(id), Ok(Entity::Building(building)) if !building.has_outside());
    }

    /// A change to a shop's shelves shares out the goods of the whole building again.
    fn within_room(&mut self, id: &str) {
        if self.is_indoors(id) {
            self.named(id);
            if self.dresser.rooms_named(id).any(RoomView::has_shop) {
                self.shops(id);
            }
        }
    }

    /// Whether it names a room, or something in one.
    fn is_indoors(&self, id: &str) -> bool {
        id.contains('/') && self.dresser.rooms_named(id).next().is_some()
    }

    fn named(&mut self, id: &str) {
        self.rooms.extend(self.dresser.rooms_named(id).map(RoomView::id));
    }

    /// Those of the building that `id` is in.
    fn shops(&mut self, id: &str) {
        self.rooms.extend(self.dresser.rooms_in(top(id)).filter(|room| room.has_shop()).map(RoomView::id));
    }

    /// Where it came from, and where it has been put.
    fn object(&mut self, id: &str) {
        self.named(id);
        self.holding(|thing| thing == id);
    }

    /// The rooms in which the player has put a thing with a wanted id.
    fn holding(&mut self, is_wanted: impl Fn(&str) -> bool) {
        for (building, saved) in &self.dresser.save().buildings {
            for (room, saved) in &saved.rooms {
                if saved.put.iter().flat_map(|put| &put.bundle).any(|thing| is_wanted(&thing.id)) {
                    self.named(&format!("{building}/{room}"));
                }
            }
        }
    }
}

/// The first name of an id.
fn top(id: &str) -> &str {
    id.split('/').next().unwrap_or(id)
}

fn has_same_inside(a: &Building, b: &Building) -> bool {
    (a.seed(), a.pose, &a.character, &a.rooms) == (b.seed(), b.pose, &b.character, &b.rooms)
}
