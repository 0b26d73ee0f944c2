//! What an editor looks up and draws over a scene. Outlines are closed rings in the world.

use glam::{DVec3, Vec2, Vec3};

use super::{Dresser, Exterior, RoomView, find::top_of};
use crate::{Problem, geometry::Rect, outdoors::hazard::zones, scene::Pose};

impl Dresser {
    /// The rooms of one building.
    pub fn rooms_in(&self, building: &str) -> impl Iterator<Item = RoomView<'_>> {
        let rooms = self.building_named(building).map_or(0..0, |building| self.rooms_of(building));
        self.rooms[rooms].iter().map(|room| room.view(&self.shared))
    }

    /// The rooms of a building, or the one room that an id names or lies in.
    pub fn rooms_named(&self, id: &str) -> impl Iterator<Item = RoomView<'_>> + use<'_> {
        let one = |room: &str| self.room_of(top_of(id), room).map_or(0..0, |room| room..room + 1);
        let rooms = id.split('/').nth(1).map_or_else(|| self.rooms_under(id), one);
        self.rooms[rooms].iter().map(|room| room.view(&self.shared))
    }

    /// The pose that a move of a thing or a group replaces.
    ///
    /// # Errors
    /// The id names neither.
    pub fn pose(&self, id: &str) -> Result<Pose, Problem> {
        self.leading_pose(&self.members(id)?)
    }
}

impl RoomView<'_> {
    /// The outline of every level of its furniture.
    ///
    /// # Errors
    /// A model cannot be loaded.
    pub fn levels(self) -> Result<Vec<Vec<DVec3>>, Problem> {
        let mut outlines = Vec::new();
        for (index, host) in self.room.hosts.iter().enumerate() {
            let listing = &self.shared.library.catalog[host.piece];
            listing.shape()?;
            let standing = self.standing(index);
            let frame = self.frame().then(standing.frame);
            for surface in listing.stretched_surfaces(standing.stretch)?.iter() {
                let lifted = |point: &Vec2| frame.to_parent(Vec3::new(point.x, surface.level.y, point.y));
                outlines.extend(surface.level.region.rings.iter().map(|ring| ring.iter().map(lifted).collect()));
            }
        }
        Ok(outlines)
    }
}

impl Exterior<'_> {
    /// The bottom and the top of each zone that its doors and windows keep clear. None starts under its floor.
    pub fn zones(self) -> Vec<[Vec<DVec3>; 2]> {
        let plot = &self.lot.plot;
        let blocks = plot.bodies.iter().flat_map(|body| zones(&body.massing)).map(|(block, _)| {
            let footprint = block.footprint;
            let corners = Rect::centred(Vec2::ZERO, footprint.core).corners();
            let corners = corners.map(|corner| footprint.centre + footprint.turn * corner);
            block.heights.map(|y| corners.map(|at| plot.frame.to_parent(Vec3::new(at.x, y.max(0.0), at.y))).into())
        });
        blocks.collect()
    }
}
