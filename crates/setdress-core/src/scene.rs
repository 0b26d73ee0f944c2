//! A scene: only what someone chose. Nothing derived is stored in it.

use glam::{DVec3, Vec3};

use crate::{
    Name,
    content::{LevelPick, Personality},
};

/// Everything that is to be dressed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// Mixed into every building's seed.
    pub seed: u64,
    /// In any order.
    pub buildings: Vec<Building>,
}

/// Where something stands in its parent's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// Of its origin.
    pub at: DVec3,
    /// Degrees about +Y; 90 turns +Z to +X.
    pub yaw: f64,
}

/// What chooses rules and how freely they are applied. A room inherits from its building whatever it leaves out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Character {
    /// Such as `pub`.
    pub venue: Option<Name>,
    /// The name of a [`Grammar`](crate::content::Grammar).
    pub grammar: Option<Name>,
    /// In place of the grammar's.
    pub personality: Personality,
}

/// Rooms that share a seed and a shop's stock.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Building {
    /// Unique in the scene.
    pub id: Name,
    /// Default: made from `id`.
    pub seed: Option<u64>,
    /// In the world.
    pub pose: Pose,
    /// Its rooms' defaults.
    pub character: Character,
    /// In any order.
    pub rooms: Vec<Room>,
}

/// Furniture that is dressed together. Pieces in other rooms are not in its way.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Room {
    /// Unique in the building.
    pub id: Name,
    /// In the building.
    pub pose: Pose,
    /// The space inside its walls, from its origin towards +X, +Y and +Z. Without one it has no walls.
    pub size: Option<Vec3>,
    /// What chooses its rules.
    pub character: Character,
    /// Where its furniture and props come from. Default: its grammar's, or else every set.
    pub sets: Vec<Name>,
    /// In any order.
    pub furniture: Vec<Furniture>,
}

/// A piece that someone placed.
#[derive(Clone, Debug, PartialEq)]
pub struct Furniture {
    /// Unique in the room.
    pub id: Name,
    /// A piece's name.
    pub piece: Name,
    /// Of the mesh as authored, in the room.
    pub pose: Pose,
    /// On top of the piece's own, per authored axis. A negative one mirrors.
    pub scale: Vec3,
    /// Furniture that belongs together, such as a table and its chairs.
    pub group: Option<Name>,
    /// Exceptions to the rules. The first that names a level decides it.
    pub overrides: Box<[Override]>,
}

impl Furniture {
    /// A piece on its own, at its own size.
    pub fn new(id: impl Into<Name>, piece: impl Into<Name>, at: impl Into<DVec3>, yaw: f64) -> Self {
        let pose = Pose { at: at.into(), yaw };
        Self { id: id.into(), piece: piece.into(), pose, scale: Vec3::ONE, group: None, overrides: Box::default() }
    }
}

/// The scene's own choice for one host.
#[derive(Clone, Debug, PartialEq)]
pub struct Override {
    /// The levels that it decides. `None` is the whole host, of which a rule takes the levels that it names.
    pub levels: Option<LevelPick>,
    /// The id of the rule to use, whatever its `ON`. `None` leaves the levels bare.
    pub rule: Option<Name>,
}
