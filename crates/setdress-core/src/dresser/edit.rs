//! The vocabulary of edits, and how one is carried out or dragged.

use glam::{DVec3, Vec3};

use super::{Delta, Diff, Dresser, history::Direction};
use crate::{
    Name, Problem,
    plants::Patch,
    scene::{Entity, Stroke},
};

/// One change, to the scene or to the save.
///
/// An `id` is a full one, such as `house/study/desk`. A group of furniture is `building/room/@group`, and one of
/// buildings and objects is `@group`.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Edit {
    /// Gives something a new pose in its parent's frame. What is `None` stays. For a group the pose is that of its
    /// largest member, and the others follow. A placement is pinned there, with `at` and `yaw` in the world.
    Move { id: String, at: Option<DVec3>, yaw: Option<f64> },
    /// Takes something out of the scene. A placement is left out from then on.
    Remove { id: String },
    /// Adds to the building or room `to`, or to the scene itself if that is empty.
    Add { to: String, entity: Entity },
    /// Replaces something with an entity of its own kind and id.
    Replace { id: String, entity: Entity },
    /// Copies something, and its arrangement, under a new name. The copies of a group's members are `name-member`.
    Copy { id: String, name: Name, at: Option<DVec3>, yaw: Option<f64> },
    /// Stretches a room, a shell or a piece to a size along its own axes.
    Resize { id: String, size: Vec3 },
    /// Draws a new seed for a host, a room, a building, an object or each member of a group.
    Reroll { id: String },
    /// Puts things in a group, or with no `name` splits them from theirs. They keep their arrangements.
    Group { ids: Vec<String>, name: Option<Name> },
    /// Lets lines be strung to a building, part or object, or not.
    Links { id: String, on: bool },
    /// Keeps a placement as it is through rerolls. Off, it also takes back a move or removal of it.
    Pin { id: String, on: bool },
    /// Brushes plants onto the ground, or erases them.
    Paint(Stroke),
    /// Takes back the last edit to the scene.
    Undo,
    /// Makes the last edit that was undone again.
    Redo,

    /// Takes an object into the inventory, with whatever is on or in it.
    Take { id: String },
    /// Picks up a `handheld` object. What was in the hand goes to the inventory.
    PickUp { id: String },
    /// Puts an object down, from anywhere. `on` is furniture or a room. `at` is where the middle of its base goes and
    /// `yaw` is where its front points, both in the world. Without `at` it takes a free spot, in a room on the floor.
    Put { id: String, on: String, at: Option<DVec3>, yaw: Option<f64> },
    /// Buys an object. With `item`, buys one of that item from the room or building that `id` names.
    Buy { id: String, item: Option<Name> },
    /// Brings back the goods of a building's shops, or of the shops of one room's venue.
    Restock { id: String },
    /// Says how many of an item such shops have left, until they are restocked.
    SetStock { id: String, item: Name, count: u32 },
}

impl Edit {
    /// Whether it changes the scene rather than the save.
    pub fn changes_scene(&self) -> bool {
        !matches!(
            self,
            Self::Take { .. }
                | Self::PickUp { .. }
                | Self::Put { .. }
                | Self::Buy { .. }
                | Self::Restock { .. }
                | Self::SetStock { .. }
        )
    }
}

impl Dresser {
    /// Carries out an edit, and says what changed in all that is entered. It also ends a drag.
    ///
    /// # Errors
    /// The edit is refused, with the reason. Nothing has changed.
    pub fn apply(&mut self, edit: &Edit) -> Result<Diff, Problem> {
        let delta = match edit {
            Edit::Take { id } => self.visiting(|dresser| dresser.take(id)),
            Edit::PickUp { id } => self.visiting(|dresser| dresser.pick_up(id)),
            Edit::Put { id, on, at, yaw } => self.visiting(|dresser| dresser.put(id, on, *at, *yaw)),
            Edit::Buy { id, item } => self.visiting(|dresser| dresser.buy(id, item.as_deref())),
            Edit::Restock { id } => self.restock(id),
            Edit::SetStock { id, item, count } => self.set_stock(id, item, *count),
            Edit::Undo => self.retrace(Direction::Undo),
            Edit::Redo => self.retrace(Direction::Redo),
            // A pin outdoors changes nothing indoors, so there is nothing to tell.
            Edit::Move { id, .. } | Edit::Remove { id } | Edit::Pin { id, .. } if self.is_out_of_sight(id) => {
                self.visiting_outdoors(|dresser| dresser.change_scene(edit)).map(|_| Delta::default())
            }
            _ => self.change_scene(edit),
        };
        Ok(self.publish(delta?))
    }

    /// Hides what a thing owns while it is dragged, with the lines that end at it. All other dressing stays.
    ///
    /// The next diff, from any call, brings them back.
    ///
    /// # Errors
    /// The id names nothing.
    pub fn begin_drag(&mut self, id: &str) -> Result<Diff, Problem> {
        let mut hidden = self.owned_by(id)?;
        hidden.sort_unstable_by(|a, b| a.id.cmp(&b.id));
        hidden.dedup_by(|a, b| a.id == b.id);
        let plants = self.patches_of(id);
        let diff = self.publish_hiding(Delta { before: hidden.clone(), after: Vec::new() }, &plants);
        self.hidden = hidden;
        Ok(diff)
    }

    /// Ends a drag that came to nothing.
    pub fn cancel_drag(&mut self) -> Diff {
        self.publish(Delta::default())
    }

    pub(super) fn publish(&mut self, delta: Delta) -> Diff {
        self.publish_hiding(delta, &[])
    }

    /// The client is not to show the plants of the `dragged` patches.
    fn publish_hiding(&mut self, delta: Delta, dragged: &[Patch]) -> Diff {
        let shown_again = Delta { before: Vec::new(), after: std::mem::take(&mut self.hidden) };
        let (removed_batches, added_batches) = self.garden.flora.tell(dragged);
        Diff { removed_batches, added_batches, ..shown_again.then(delta).into() }
    }

    /// Whether an id is that of a placement outdoors, while the outdoors is not entered.
    fn is_out_of_sight(&self, id: &str) -> bool {
        !self.outside.world.dressed && self.is_placement(id) && self.home_of(id).is_none()
    }

    fn change_scene(&mut self, edit: &Edit) -> Result<Delta, Problem> {
        let mut changes = self.changes(edit).map_err(Problem::unplaced)?;
        let delta = self.store_all(&mut changes)?;
        if let Err(problem) = self.check_pinned(edit) {
            self.store_all(&mut changes)?;
            return Err(problem);
        }
        self.history.record(changes);
        Ok(delta)
    }
}
