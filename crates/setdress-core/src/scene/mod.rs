//! A scene: only what someone chose. Nothing derived is stored in it.

mod entity;
mod land;
pub(crate) mod paint;
mod structure;

pub use entity::Entity;
use glam::{DVec3, Vec3};
pub use land::{Path, Terrain, Water};
pub use paint::{Layer, Paint, Stroke, Tile};
pub use structure::{Dormer, ModelOpening, Opening, OpeningKind, Part, Roof, Shell, Structure};

use crate::{
    Name,
    content::{LevelPick, Personality},
    random::Key,
    save::Bundle,
};

/// How far from its parent's origin anything may stand along each axis, in metres.
pub const FARTHEST: f64 = 1e8;
/// The sizes that a factor of a scale may have.
pub const SCALES: std::ops::RangeInclusive<f32> = 1e-6..=1e6;
/// The longest side of a room, in metres.
pub const LONGEST_SIDE: f32 = 1e5;

/// Everything that is to be dressed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// Mixed into every building's seed.
    pub seed: u64,
    /// In any order.
    pub buildings: Vec<Building>,
    /// In any order. Buildings, objects, water and paths all have different ids.
    pub objects: Vec<Object>,
    /// Without one the ground is flat at y = 0.
    pub terrain: Option<Terrain>,
    /// In any order.
    pub water: Vec<Water>,
    /// In any order.
    pub paths: Vec<Path>,
    /// Where plants have been brushed.
    pub paint: Paint,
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

/// An outside, rooms or both. They share a seed, and the rooms share a shop's stock.
#[derive(Clone, Debug, PartialEq)]
pub struct Building {
    /// Unique in the scene.
    pub id: Name,
    /// Default: made from `id`.
    pub seed: Option<u64>,
    /// In the world.
    pub pose: Pose,
    /// What chooses its outdoor rules, and its rooms' defaults.
    pub character: Character,
    /// In any order.
    pub rooms: Vec<Room>,
    /// What it is from outside.
    pub structure: Option<Structure>,
    /// What is attached to it, in any order.
    pub parts: Vec<Part>,
    /// Whether lines may be strung to it and its parts.
    pub links: bool,
    /// Buildings and objects that are moved and rerolled together.
    pub group: Option<Name>,
    /// For its outdoor dressing.
    pub pins: Box<[Pin]>,
}

impl Default for Building {
    fn default() -> Self {
        Self {
            id: Name::default(),
            seed: None,
            pose: Pose::default(),
            character: Character::default(),
            rooms: Vec::new(),
            structure: None,
            parts: Vec::new(),
            links: true,
            group: None,
            pins: Box::default(),
        }
    }
}

/// A free-standing thing: a lamp, a flag, a tree, or the anchor of a composition.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// Unique in the scene.
    pub id: Name,
    /// Default: made from `id`.
    pub seed: Option<u64>,
    /// A piece's name, or a path from which the seed draws one.
    pub piece: Name,
    /// In the world, except that its y is the height above the ground.
    pub pose: Pose,
    /// On top of the piece's own, per authored axis.
    pub scale: Vec3,
    /// What chooses its rules.
    pub character: Character,
    /// Whether lines may be strung to it.
    pub links: bool,
    /// Buildings and objects that are moved and rerolled together.
    pub group: Option<Name>,
    /// For the dressing around it.
    pub pins: Box<[Pin]>,
}

impl Object {
    /// A piece on the ground at `(x, z)`, at its own size.
    pub fn new(id: impl Into<Name>, piece: impl Into<Name>, [x, z]: [f64; 2], yaw: f64) -> Self {
        Self {
            id: id.into(),
            seed: None,
            piece: piece.into(),
            pose: Pose { at: DVec3::new(x, 0.0, z), yaw },
            scale: Vec3::ONE,
            character: Character::default(),
            links: true,
            group: None,
            pins: Box::default(),
        }
    }
}

/// An artist's choice about one derived object. It outlasts a reroll.
#[derive(Clone, Debug, PartialEq)]
pub struct Pin {
    /// The object's id from its rule on: `desk:Product/Mug#0`.
    pub id: Name,
    /// What becomes of it.
    pub fate: Fate,
}

/// What becomes of a pinned object.
#[derive(Clone, Debug, PartialEq)]
pub enum Fate {
    /// It is left out, with what it carries.
    Deleted,
    /// It stands here, with what it carries.
    Kept {
        /// Their ids are as in [`Pin::id`].
        bundle: Bundle,
        /// The middle of its base, in its owner's frame. Outdoors the height is worked out again.
        at: Vec3,
        /// Degrees, in the same frame.
        yaw: f32,
    },
    /// It is a line, and what hangs on it is drawn from this in place of its owner's seed.
    Seeded(u64),
}

/// Furniture that is dressed together. Pieces in other rooms are not in its way.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Room {
    /// Unique in the building.
    pub id: Name,
    /// Mixed into its building's. Default: made from `id`.
    pub seed: Option<u32>,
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
    /// Mixed into its room's. Default: made from `group` and `id`.
    pub seed: Option<u32>,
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
    /// For what stands on it.
    pub pins: Box<[Pin]>,
}

impl Furniture {
    /// A piece on its own, at its own size.
    pub fn new(id: impl Into<Name>, piece: impl Into<Name>, at: impl Into<DVec3>, yaw: f64) -> Self {
        let pose = Pose { at: at.into(), yaw };
        Self {
            id: id.into(),
            piece: piece.into(),
            pose,
            scale: Vec3::ONE,
            seed: None,
            group: None,
            overrides: Box::default(),
            pins: Box::default(),
        }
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

/// Seeds that are made from names have 32 bits, so that they can be written down and any JSON reader keeps them.
fn seed_from(key: Key) -> u32 {
    key.0 as u32
}

impl Building {
    /// Whether it has a shell, a model or parts, and so is dressed outdoors.
    pub fn has_outside(&self) -> bool {
        self.structure.is_some() || !self.parts.is_empty()
    }

    /// Its own seed, or else the one that its id gives.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| seed_from(Key::of(&self.id)).into())
    }
}

impl Object {
    /// Its own seed, or else the one that its id gives.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| seed_from(Key::of(&self.id)).into())
    }
}

impl Room {
    /// Its own seed, or else the one that its id gives.
    pub fn seed(&self) -> u32 {
        self.seed.unwrap_or_else(|| seed_from(Key::of(&self.id)))
    }
}

impl Furniture {
    /// Its own seed, or else the one that its group and id give.
    #[inline]
    pub fn seed(&self) -> u32 {
        self.seed
            .unwrap_or_else(|| seed_from(self.group.as_deref().map(Key::of).unwrap_or_default().and(Key::of(&self.id))))
    }
}
