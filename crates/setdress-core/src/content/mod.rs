//! What mods supply, as plain data.

mod piece;
mod rules;
mod shop;
mod site;
mod species;

pub use piece::{DeclaredLevel, Front, MeshSource, Notebook, Piece, Set};
pub use rules::{
    Amendment, Count, Dressing, Edge, Face, Filter, Form, Layout, LevelPick, Member, Prop, Rule, Side, Statement,
};
pub use shop::{Item, Shop, ShopLine};
pub use site::{Kind, SiteKind, Span};
pub use species::{Condition, Habitat, Species};

use crate::{Name, Origin};

/// Everything that one mod supplies. Names are compared without regard to case.
#[derive(Clone, Debug, Default)]
pub struct Mod {
    /// A set of the same name in an earlier mod is added to, piece by piece.
    pub sets: Vec<Set>,
    /// A file of the same name in an earlier mod is added to, rule by rule.
    pub dressings: Vec<Dressing>,
    /// Each replaces an earlier one of the same name.
    pub grammars: Vec<Grammar>,
    /// Each replaces an earlier one of the same name.
    pub shops: Vec<Shop>,
    /// Each replaces an earlier one of the same id.
    pub items: Vec<Item>,
    /// Piece paths and the id of the item that such pieces are, for pieces that no item names.
    pub room_objects: Vec<(Name, Name)>,
}

/// A kind of room: a `.ulroom` file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grammar {
    /// What a room's `grammar` names.
    pub name: Name,
    /// For rooms that name no sets of their own.
    pub sets: Vec<Name>,
    /// For rooms that give none of their own.
    pub personality: Personality,
    /// Where it is written.
    pub origin: Origin,
}

/// How a room is kept. A missing value is inherited, and in the end is 0.5.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Personality {
    /// From 0 to 1. More puts more things out.
    pub clutter: Option<f32>,
    /// From 0 to 1. More puts fewer things out, and squares them up.
    pub cleanliness: Option<f32>,
}
