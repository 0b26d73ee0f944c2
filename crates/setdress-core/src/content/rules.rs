//! Dressing rules. `docs/rules.md` gives their meaning as a modder sees it.
//!
//! Left and right are as seen by someone who faces the front of the host or prop: right is +X.

use glam::Vec2;

use super::{Kind, SiteKind};
use crate::{Name, Origin};

/// A `.uldressing` file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dressing {
    /// What `BASE` and later mods call it.
    pub name: Name,
    /// It applies to rooms of these venues, and of `grammars`. With neither, to every room.
    pub venues: Vec<Name>,
    /// See `venues`.
    pub grammars: Vec<Name>,
    /// The file whose rules come first, and where that is written.
    pub base: Option<(Name, Origin)>,
    /// Sets to draw from when the room's own have no match for an entry.
    pub prop_sets: Vec<Name>,
    /// In the order written.
    pub statements: Vec<Statement>,
    /// Where it is written.
    pub origin: Origin,
}

/// One element of a file's `RULES`.
#[derive(Clone, Debug, PartialEq)]
pub enum Statement {
    /// Adds a rule, or replaces the earlier one with its id.
    Define(Rule),
    /// Switches off the earlier rule with this id.
    Off(Name, Origin),
    /// Changes the props of an earlier rule, which keeps its place.
    Amend(Amendment),
}

/// Props to take out of an earlier rule, and props to add to it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Amendment {
    /// The rule to change.
    pub id: Name,
    /// Entry ids, or piece paths that cover an entry's lead.
    pub remove: Vec<Name>,
    /// Each replaces the entry with its id, if there is one.
    pub add: Vec<Prop>,
    /// Where it is written.
    pub origin: Origin,
}

/// Chooses pieces by name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    /// The name begins with one of these, by whole segments.
    pub paths: Vec<Name>,
    /// Unless this is empty, the name or a tag contains one of these.
    pub any_of: Vec<Name>,
    /// Neither the name nor a tag contains any of these.
    pub none_of: Vec<Name>,
    /// Where `paths` is written.
    pub origin: Origin,
}

/// A range of whole numbers, with both ends in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Count {
    pub min: u16,
    pub max: u16,
}

impl Count {
    /// The most that any count may be.
    pub const LIMIT: u16 = 1000;

    /// Always `n`.
    pub const fn exactly(n: u16) -> Self {
        Self { min: n, max: n }
    }
}

/// What goes on which hosts.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// Names it in object ids, and for later files.
    pub id: Name,
    /// Where its entries go.
    pub site: SiteKind,
    /// What results call its objects.
    pub kind: Kind,
    /// The hosts.
    pub on: Filter,
    /// The levels that it takes: any that one of these names.
    pub levels: Vec<LevelPick>,
    /// The part of each level to use.
    pub edge: Edge,
    /// Entries to draw per level, or runs of goods.
    pub count: Count,
    /// Most entries per square metre, rounded up.
    pub density: Option<f32>,
    /// From 0 to 1, rolled once per host.
    pub chance: f32,
    /// How the entries share a level.
    pub layout: Layout,
    /// Width and depth of a work area before each seat, which only entries at [`Edge::Seat`] may use.
    pub clear: Option<Vec2>,
    /// What to draw from.
    pub props: Vec<Prop>,
    /// Where it is written.
    pub origin: Origin,
}

impl Rule {
    /// A rule with the default settings and no props.
    pub fn new(id: impl Into<Name>, on: impl IntoIterator<Item = impl Into<Name>>) -> Self {
        Self {
            id: id.into(),
            site: SiteKind::Level,
            kind: Kind::Prop,
            on: Filter { paths: on.into_iter().map(Into::into).collect(), ..Filter::default() },
            levels: vec![LevelPick::Top],
            edge: Edge::Any,
            count: Count { min: 1, max: 3 },
            density: None,
            chance: 1.0,
            layout: Layout::Scatter,
            clear: None,
            props: Vec::new(),
            origin: Origin::default(),
        }
    }
}

/// Names some of a host's levels. Only `Enclosed` names enclosed ones, and they are not counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LevelPick {
    /// The main surface.
    Top,
    /// Every open level.
    All,
    /// All but the main surface.
    Shelves,
    /// The lowest.
    Bottom,
    /// Those behind doors and in drawers.
    Enclosed,
    /// Counted from the highest, which is 1.
    Number(u16),
}

/// A part of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Edge {
    Any,
    Front,
    Back,
    Left,
    Right,
    Centre,
    /// Straight before a seat, square to the rim.
    Seat,
    /// Within arm's reach of a seat.
    Reach,
}

/// How the entries of a rule share a level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// Each takes any free spot.
    Scatter,
    /// They gather in a few knots, with empty space between.
    Clusters,
    /// They stand shoulder to shoulder, from the back.
    Packed,
    /// Runs of the venue's goods along the front edge, in place of props.
    Stock {
        /// The most of the edge that goods may take, from 0 to 1.
        fill: f32,
    },
}

/// Where a prop's front points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    /// The way the host faces, or for a member the way its lead does.
    Front,
    /// At the nearest seat of the host's group.
    Seat,
    /// Any way.
    Any,
}

/// How many pieces one draw puts down, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// One piece.
    Single,
    /// Side by side. Book-shaped pieces lean at the end, and a few lie flat.
    Row(Count),
    /// One on another, the largest lowest. Book-shaped pieces lie flat.
    Stack(Count),
}

/// One entry of a rule: a lead piece, and whatever goes with it.
#[derive(Clone, Debug, PartialEq)]
pub struct Prop {
    /// Names it in object ids. Default: made from `lead`.
    pub id: Option<Name>,
    /// The pieces to draw one from.
    pub lead: Filter,
    /// Odds against the rule's other entries.
    pub weight: f32,
    /// Most draws per host.
    pub max: Option<u16>,
    /// One goes on each host before the rest. More are drawn only if `max` allows for them.
    pub required: bool,
    /// One goes before each seat, before the rest and apart from the rule's count.
    pub per_seat: bool,
    /// From 0 to 1: how often it is put down when its turn comes.
    pub chance: f32,
    /// In place of the rule's.
    pub edge: Option<Edge>,
    /// `None` is the front where there is room, with round things turned more freely.
    pub face: Option<Face>,
    /// Degrees about +Y, added to the facing.
    pub turn: f32,
    /// The same piece each time, on one host.
    pub same: bool,
    /// One piece, a row or a stack.
    pub form: Form,
    /// What goes beside it and on it.
    pub with: Vec<Member>,
    /// What is tried in its place where it does not fit.
    pub otherwise: Option<Box<Prop>>,
    /// In place of the rule's.
    pub kind: Option<Kind>,
    /// Where it is written.
    pub origin: Origin,
}

impl Prop {
    /// An entry with the default settings.
    pub fn new(lead: impl Into<Name>) -> Self {
        Self {
            id: None,
            lead: Filter { paths: vec![lead.into()], ..Filter::default() },
            weight: 1.0,
            max: None,
            required: false,
            per_seat: false,
            chance: 1.0,
            edge: None,
            face: None,
            turn: 0.0,
            same: false,
            form: Form::Single,
            with: Vec::new(),
            otherwise: None,
            kind: None,
            origin: Origin::default(),
        }
    }
}

/// A prop that goes with another, its lead.
#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    /// What it is. `weight`, `max`, `required`, `per_seat` and `edge` play no part here.
    pub prop: Prop,
    /// Where it goes.
    pub side: Side,
    /// The least and most space between it and its lead.
    pub gap: [f32; 2],
    /// How many. Those past the least are optional.
    pub count: Count,
    /// Whether the lead may go in without it. A `chance` below 1 also makes it so.
    pub optional: bool,
}

impl Member {
    /// One needed member, 2 to 6 cm from its lead.
    pub fn new(prop: Prop, side: Side) -> Self {
        Self { prop, side, gap: [0.02, 0.06], count: Count::exactly(1), optional: false }
    }
}

/// Where a member goes, in its lead's frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Side {
    /// Beside it, on any side.
    Any,
    Left,
    Right,
    Front,
    Back,
    FrontLeft,
    FrontRight,
    BackLeft,
    BackRight,
    /// On or in it, on its own main level.
    Top,
}
