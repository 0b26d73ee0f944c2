//! A building or a free-standing object, as the outdoors sees it. Everything in a plot is in its own frame.

use glam::{Vec2, Vec3};

use super::massing::Massing;
use crate::{
    Name,
    arrange::Manner,
    content::Filter,
    geometry::{Area, Frame, Rect, Turn},
    library::{Library, PieceId, fold},
    random::Key,
    scene::{Pin, Shell},
};

/// How far a plot's keep-clear zones reach, and how much further than its sites a plot looks.
pub(crate) const ZONE: f32 = 2.0;

/// What chooses and bends a plot's rules.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub plan: u32,
    pub manner: Manner,
    /// Of the seeds.
    pub key: Key,
}

#[derive(Clone, Debug)]
pub(crate) struct Plot {
    pub id: Name,
    pub frame: Frame,
    pub style: Style,
    pub is_building: bool,
    /// A building's own comes first, and then its parts by id.
    pub bodies: Vec<Body>,
    /// The last rule of each site and kind that matches it, apart from lines.
    pub rules: Vec<u32>,
    pub anchors: Vec<Anchor>,
    pub post: Option<Post>,
    pub pins: Box<[Pin]>,
    /// Holds its solids and keep-clear zones.
    pub area: Area,
    /// Holds all that its dressing reads, and all that it puts down.
    pub reach: Area,
}

/// A structure that stands in a plot.
#[derive(Clone, Debug)]
pub(crate) struct Body {
    /// The part's id. It is empty for the building or object itself.
    pub id: Name,
    pub form: Form,
    pub origin: Vec3,
    pub turn: Turn,
    /// Already moved into the plot's frame.
    pub massing: Massing,
    /// Whether lines may be tied to it.
    pub(super) links: bool,
}

/// What a building, a part or an object is drawn from.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// Generated from an outline.
    Shell(Box<Shell>),
    /// A piece, and the scale on top of its own.
    Piece(PieceId, Vec3),
}

/// What holds a free-standing object up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Post {
    pub rule: u32,
    pub entry: u16,
    pub piece: PieceId,
    /// The middle of its foot.
    pub at: Vec2,
    pub height: f32,
}

/// Somewhere that a line can be tied.
#[derive(Clone, Debug)]
pub(crate) struct Anchor {
    /// Unique in the plot.
    pub id: Name,
    pub hold: Hold,
    pub at: Vec3,
    /// Away from its wall.
    pub outward: Option<Vec2>,
    /// An index into the plot's bodies.
    pub body: usize,
    /// The last line rule of each kind that starts from it.
    pub rules: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Hold {
    Window,
    Wall,
    Piece(PieceId),
}

impl Hold {
    /// `filter` must be folded.
    pub fn passes(self, library: &Library, filter: &Filter) -> bool {
        match self {
            Self::Window => filter.passes("window", &[]),
            Self::Wall => filter.passes("wall", &[]),
            Self::Piece(piece) => library.catalog[piece].passes(filter),
        }
    }
}

impl Form {
    /// What a rule's `ON` calls a building of this form, folded.
    pub(crate) fn as_building(&self) -> Name {
        match self {
            Self::Shell(shell) => fold(&format!("building/shell/{:?}", shell.roof)),
            Self::Piece(..) => "building/model".into(),
        }
    }

    pub(crate) fn piece(&self) -> Option<PieceId> {
        if let Self::Piece(piece, _) = self { Some(*piece) } else { None }
    }
}

impl Frame {
    /// The least area of the world that holds a rectangle of this frame.
    pub(crate) fn area_of(self, rect: Rect) -> Area {
        Area::around(rect.corners().map(|corner| self.plan_to_parent(corner)))
    }
}

/// Two names with a mark between them, unless one is empty.
pub(crate) fn joined(first: &str, mark: &str, second: &str) -> Name {
    [first, if first.is_empty() || second.is_empty() { "" } else { mark }, second].into_iter().collect()
}
