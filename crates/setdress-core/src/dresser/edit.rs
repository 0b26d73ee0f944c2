//! Edits, and those among them that change the scene.

use std::ops::Range;

use glam::DVec3;

use super::{Diff, Dresser, Placement, find::Target, open::check_pose};
use crate::{Name, Place, Problem, geometry::Frame, scene::Pose};

/// One change. The first two change the scene, and the rest change the save.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Edit {
    /// Gives furniture, a room or a building a new pose in its parent's frame. What is `None` stays.
    /// For a group (`building/room/@group`) the pose is that of its largest piece, and the others follow.
    Move { id: String, at: Option<DVec3>, yaw: Option<f64> },
    /// Takes furniture, a group, a room or a building out of the scene.
    Remove { id: String },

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
        matches!(self, Self::Move { .. } | Self::Remove { .. })
    }
}

impl Dresser {
    /// Carries out an edit, and says what changed in the entered rooms.
    ///
    /// # Errors
    /// The edit is refused, with the reason. Nothing has changed.
    pub fn apply(&mut self, edit: &Edit) -> Result<Diff, Problem> {
        match edit {
            Edit::Move { id, at, yaw } => self.move_to(id, *at, *yaw),
            Edit::Remove { id } => self.remove(id),
            Edit::Take { id } => self.visiting(|dresser| dresser.take(id)),
            Edit::PickUp { id } => self.visiting(|dresser| dresser.pick_up(id)),
            Edit::Put { id, on, at, yaw } => self.visiting(|dresser| dresser.put(id, on, *at, *yaw)),
            Edit::Buy { id, item } => self.visiting(|dresser| dresser.buy(id, item.as_deref())),
            Edit::Restock { id } => self.restock(id),
            Edit::SetStock { id, item, count } => self.set_stock(id, item, *count),
        }
    }

    fn move_to(&mut self, id: &str, at: Option<DVec3>, yaw: Option<f64>) -> Result<Diff, Problem> {
        let moved = |old: Pose| {
            let pose = Pose { at: at.unwrap_or(old.at), yaw: yaw.unwrap_or(old.yaw) };
            check_pose(pose).map(|()| pose).map_err(|problem| Problem { place: Place::Nowhere, ..problem })
        };
        match self.target(id)? {
            Target::Building(building) => {
                let pose = moved(self.shared.buildings[building].building.pose)?;
                Ok(self
                    .carry(self.rooms_of(building), |dresser| dresser.shared.buildings[building].building.pose = pose))
            }
            Target::Room(room) => {
                let pose = moved(self.rooms[room].room.pose)?;
                Ok(self.carry(room..room + 1, |dresser| dresser.rooms[room].room.pose = pose))
            }
            Target::Furniture(room, members) => {
                let anchor = self.largest(room, &members)?;
                let furniture = &self.rooms[room].room.furniture;
                let (old, new) = (furniture[anchor].pose, moved(furniture[anchor].pose)?);
                let follow = |member: usize| {
                    let Pose { at, yaw } = furniture[member].pose;
                    let turned = Frame::new(Pose { at: new.at, yaw: new.yaw - old.yaw })
                        .then(Frame::new(Pose { at: at - old.at, yaw }));
                    // Rounding away the last bits keeps the scene's file readable.
                    let tidy = Pose { at: (turned.origin * 1e10).round() / 1e10, yaw: yaw + (new.yaw - old.yaw) };
                    if member == anchor { new } else { tidy }
                };
                let poses: Vec<_> = members.iter().map(|&member| Some(follow(member))).collect();
                poses.iter().flatten().try_for_each(|&pose| check_pose(pose))?;
                self.refurnish(room, &members, &poses)
            }
        }
    }

    fn remove(&mut self, id: &str) -> Result<Diff, Problem> {
        let (building, rooms) = match self.target(id)? {
            Target::Furniture(room, members) => return self.refurnish(room, &members, &vec![None; members.len()]),
            Target::Room(room) => (self.rooms[room].building as usize, room..room + 1),
            Target::Building(building) => {
                self.shared.buildings[building].removed = true;
                (building, self.rooms_of(building))
            }
        };
        let before = self.snapshot(&rooms.clone().collect::<Vec<_>>());
        self.rooms.drain(rooms);
        self.settle(before, Vec::new(), &[], &[building])
    }

    /// Moves whole rooms. Their dressing is in their own frames, so none is redone.
    fn carry(&mut self, rooms: Range<usize>, change: impl FnOnce(&mut Self)) -> Diff {
        let rooms: Vec<_> = rooms.collect();
        let before = self.snapshot(&rooms);
        change(self);
        Diff::between(before, self.snapshot(&rooms))
    }

    /// Gives each of `members`, which are in order, its new pose, or removes it. Only hosts within reach are dressed again.
    fn refurnish(&mut self, index: usize, members: &[usize], poses: &[Option<Pose>]) -> Result<Diff, Problem> {
        let (shared, room, workspace) = (&self.shared, &mut self.rooms[index], &mut self.workspace);
        let mut stale = vec![false; room.hosts.len()];
        let mut mark = |room: &super::DressedRoom, layout: &mut crate::arrange::Layout| {
            room.lay_out(shared, layout)?;
            for &member in members {
                layout.neighbours(member).chain([member]).for_each(|host| stale[host] = true);
                let (group, furniture) = (&room.room.furniture[member].group, &room.room.furniture);
                if group.is_some() && shared.library.catalog[room.hosts[member].piece].is_seat {
                    stale.iter_mut().zip(furniture).for_each(|(stale, other)| *stale |= other.group == *group);
                }
            }
            Ok::<_, Problem>(())
        };
        let swap = |room: &mut super::DressedRoom, poses: &mut [Option<Pose>]| {
            let moves = members.iter().zip(poses).filter_map(|(&member, pose)| Some((member, pose.as_mut()?)));
            moves.for_each(|(member, pose)| std::mem::swap(&mut room.room.furniture[member].pose, pose));
        };
        let mut poses = poses.to_vec();
        let removes = poses.iter().any(Option::is_none);

        // What is within reach is known only once the new poses have been tried.
        if room.dressed {
            mark(room, &mut workspace.layout)?;
            swap(room, &mut poses);
            mark(room, &mut workspace.layout)?;
            swap(room, &mut poses);
        }
        // The player's things, and a shop's quotas, can shift anywhere in the room.
        let everything = room.has_changes(shared);
        let shown = |room: &super::DressedRoom, stale: &[bool]| -> Vec<Placement> {
            let view = room.view(shared);
            let hosts = (0..stale.len()).filter(|&host| room.entered && (everything || stale[host]));
            hosts
                .flat_map(|host| view.dressing_of(view.frame(), host))
                .chain(view.put_down())
                .map(Placement::from)
                .collect()
        };
        let before = shown(room, &stale);
        swap(room, &mut poses);
        if removes {
            for &member in members.iter().rev() {
                room.remove_host(member);
                stale.remove(member);
            }
        }
        if room.dressed {
            if removes {
                room.lay_out(shared, &mut workspace.layout)?;
            }
            room.redress(shared, workspace, |host| stale[host])?;
        }
        if removes && !room.plan(shared).setting.shops.is_empty() {
            let building = room.building as usize;
            return self.settle(before, vec![index], &[], &[building]);
        }
        Ok(Diff::between(before, shown(room, &stale)))
    }

    /// The member that covers the most floor. Of equals, the one whose id comes first.
    fn largest(&self, room: usize, members: &[usize]) -> Result<usize, Problem> {
        let (room, mut best) = (&self.rooms[room], (members[0], 0.0));
        for &member in members.iter().filter(|_| members.len() > 1) {
            let size = self.shared.library.catalog[room.hosts[member].piece].shape()?.body.half();
            let scale = room.room.furniture[member].scale;
            let area = (size.element_product() * scale.x * scale.z).abs();
            if area > best.1 {
                best = (member, area);
            }
        }
        Ok(best.0)
    }

    /// Brings rooms up to date with a changed save or shop, and says what changed.
    ///
    /// `before` is what the client saw of `rooms`, and of whatever was removed. `changed` rooms have new changes to replay,
    /// and the stock of `shops`, which are buildings, is shared out again.
    pub(super) fn settle(
        &mut self,
        mut before: Vec<Placement>,
        mut rooms: Vec<usize>,
        changed: &[usize],
        shops: &[usize],
    ) -> Result<Diff, Problem> {
        let mut stale = changed.to_vec();
        for &building in shops {
            stale.extend(self.share_stock_again(building)?);
        }
        stale.sort_unstable();
        stale.dedup();
        stale.retain(|&room| self.rooms[room].dressed);
        for room in stale {
            if !rooms.contains(&room) {
                before.extend(self.snapshot(&[room]));
                rooms.push(room);
            }
            let room = &mut self.rooms[room];
            room.lay_out(&self.shared, &mut self.workspace.layout)?;
            room.replay(&self.shared, &self.workspace.layout)?;
        }
        Ok(Diff::between(before, self.snapshot(&rooms)))
    }

    /// Runs an edit that may dress rooms which are not entered, and drops their dressing afterwards.
    pub(crate) fn visiting<T>(&mut self, edit: impl FnOnce(&mut Self) -> T) -> T {
        let result = edit(self);
        for room in std::mem::take(&mut self.visited) {
            if !self.rooms[room].entered {
                self.rooms[room].undress();
            }
        }
        result
    }
}
