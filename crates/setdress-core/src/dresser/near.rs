//! Keeps dressed the rooms that are near the player.

use glam::DVec3;

use super::{Delta, Diff, Dresser};
use crate::Problem;

/// A room is left only this many times as far off as it is entered, so that pacing about changes nothing.
const LINGER: f64 = 1.25;

impl Dresser {
    /// Enters the rooms whose middle or furniture is within `range` of a point, and leaves those that are well beyond it.
    ///
    /// It looks at every room, so call it when the player has moved some way, and not on every frame.
    ///
    /// # Errors
    /// A model cannot be loaded. Then nothing has changed.
    pub fn enter_near(&mut self, point: DVec3, range: f64) -> Result<Diff, Problem> {
        let is_changed = |&index: &usize| {
            let room = &self.rooms[index];
            let point = room.view(&self.shared).frame().to_local(point).as_dvec3();
            let range = range * if room.entered { LINGER } else { 1.0 };
            let middle = room.room.size.map(|size| size.as_dvec3() / 2.0);
            let mut spots = room.room.furniture.iter().map(|furniture| furniture.pose.at).chain(middle);
            room.entered != spots.any(|spot| spot.distance_squared(point) <= range * range)
        };
        let rooms: Vec<_> = (0..self.rooms.len()).filter(is_changed).collect();
        let before = self.snapshot(&rooms);
        self.visiting(|dresser| {
            rooms.iter().try_for_each(|&room| dresser.visit(room))?;
            for &room in &rooms {
                let room = &mut dresser.rooms[room];
                if room.entered { room.undress() } else { room.entered = true }
            }
            Ok(())
        })?;
        self.enters_all = false;
        Ok(self.publish(Delta { before, after: self.snapshot(&rooms) }))
    }
}
