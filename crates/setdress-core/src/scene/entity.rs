//! Any one thing of a scene, as edits handle it.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{Building, Furniture, Object, Part, Path, Pin, Pose, Room, Terrain, Water};
use crate::{Name, geometry::Frame};

/// Something in a scene that has an id.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Entity {
    /// With its rooms and parts.
    Building(Box<Building>),
    /// With its furniture.
    Room(Box<Room>),
    Furniture(Box<Furniture>),
    Part(Box<Part>),
    Object(Box<Object>),
    Water(Water),
    Path(Path),
    /// Its id is always `terrain`.
    Terrain(Terrain),
}

impl Entity {
    /// The id of a scene's terrain.
    pub const TERRAIN: &str = "terrain";

    /// Its id within its parent.
    pub fn id(&self) -> &str {
        match self {
            Self::Building(building) => &building.id,
            Self::Room(room) => &room.id,
            Self::Furniture(furniture) => &furniture.id,
            Self::Part(part) => &part.id,
            Self::Object(object) => &object.id,
            Self::Water(water) => &water.id,
            Self::Path(path) => &path.id,
            Self::Terrain(_) => Self::TERRAIN,
        }
    }

    /// What it is, in a word.
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Building(_) => "building",
            Self::Room(_) => "room",
            Self::Furniture(_) => "furniture",
            Self::Part(_) => "part",
            Self::Object(_) => "object",
            Self::Water(_) => "water",
            Self::Path(_) => "path",
            Self::Terrain(_) => "terrain",
        }
    }

    /// Where it stands in its parent. Water, a path and terrain stand at their first point, unturned.
    pub fn pose(&self) -> Pose {
        let flat =
            |point: Option<&DVec2>| Pose { at: point.map_or(DVec3::ZERO, |at| DVec3::new(at.x, 0.0, at.y)), yaw: 0.0 };
        match self {
            Self::Building(building) => building.pose,
            Self::Room(room) => room.pose,
            Self::Furniture(furniture) => furniture.pose,
            Self::Part(part) => part.pose,
            Self::Object(object) => object.pose,
            Self::Water(water) => flat(water.outline.first()),
            Self::Path(path) => flat(path.points.first()),
            Self::Terrain(terrain) => flat(Some(&terrain.at)),
        }
    }

    /// Terrain is not turned.
    pub(crate) fn set_pose(&mut self, pose: Pose) {
        let old = self.pose();
        let carry = |points: &mut [DVec2]| {
            for point in points {
                *point = Pose { at: DVec3::new(point.x, 0.0, point.y), yaw: 0.0 }.following(old, pose).at.xz();
            }
        };
        match self {
            Self::Building(building) => building.pose = pose,
            Self::Room(room) => room.pose = pose,
            Self::Furniture(furniture) => furniture.pose = pose,
            Self::Part(part) => part.pose = pose,
            Self::Object(object) => object.pose = pose,
            Self::Water(water) => carry(&mut water.outline),
            Self::Path(path) => carry(&mut path.points),
            Self::Terrain(terrain) => terrain.at = pose.at.xz(),
        }
    }

    pub(crate) fn rename(&mut self, id: Name) {
        match self {
            Self::Building(building) => building.id = id,
            Self::Room(room) => room.id = id,
            Self::Furniture(furniture) => furniture.id = id,
            Self::Part(part) => part.id = id,
            Self::Object(object) => object.id = id,
            Self::Water(water) => water.id = id,
            Self::Path(path) => path.id = id,
            Self::Terrain(_) => {}
        }
    }

    /// Stores a seed made from the one in force, so that its names no longer count. `false` if it has no seed.
    pub(crate) fn reseed(&mut self, next: impl Fn(u64) -> u64) -> bool {
        match self {
            Self::Building(building) => building.seed = Some(next(building.seed())),
            Self::Object(object) => object.seed = Some(next(object.seed())),
            Self::Room(room) => room.seed = Some(next(room.seed().into()) as u32),
            Self::Furniture(furniture) => furniture.seed = Some(next(furniture.seed().into()) as u32),
            _ => return false,
        }
        true
    }

    pub(crate) fn group_mut(&mut self) -> Option<&mut Option<Name>> {
        match self {
            Self::Building(building) => Some(&mut building.group),
            Self::Object(object) => Some(&mut object.group),
            Self::Furniture(furniture) => Some(&mut furniture.group),
            _ => None,
        }
    }

    pub(crate) fn links_mut(&mut self) -> Option<&mut bool> {
        match self {
            Self::Building(building) => Some(&mut building.links),
            Self::Object(object) => Some(&mut object.links),
            Self::Part(part) => Some(&mut part.links),
            _ => None,
        }
    }

    pub(crate) fn pins_mut(&mut self) -> Option<&mut Box<[Pin]>> {
        match self {
            Self::Building(building) => Some(&mut building.pins),
            Self::Object(object) => Some(&mut object.pins),
            Self::Furniture(furniture) => Some(&mut furniture.pins),
            _ => None,
        }
    }
}

impl Pose {
    /// Where this goes if it follows something rigidly from `old` to `new`.
    pub(crate) fn following(self, old: Self, new: Self) -> Self {
        let offset = Frame::new(Self { at: self.at - old.at, yaw: 0.0 });
        let at = Frame::new(Self { at: new.at, yaw: new.yaw - old.yaw }).then(offset).origin;
        // Rounding away the last bits keeps the scene's file readable.
        if self == old { new } else { Self { at: (at * 1e10).round() / 1e10, yaw: self.yaw + (new.yaw - old.yaw) } }
    }
}
