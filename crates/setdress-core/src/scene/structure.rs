//! What a building is from outside.

use glam::{Vec2, Vec3};

use super::Pose;
use crate::Name;

/// The body of a building, or of a part that is attached to one.
#[derive(Clone, Debug, PartialEq)]
pub enum Structure {
    /// Generated from an outline.
    Shell(Shell),
    /// A piece. Its walls and roof are measured.
    Model {
        /// A piece's name.
        piece: Name,
        /// On top of the piece's own, per authored axis.
        scale: Vec3,
        /// Its doors and windows, which cannot be measured.
        openings: Vec<ModelOpening>,
    },
}

/// A porch, a tower, a sign or a wall lamp.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// Unique among the building's parts and rooms.
    pub id: Name,
    /// The id of the part that it is attached to. `None` is the building itself.
    pub parent: Option<Name>,
    /// In its parent's frame.
    pub pose: Pose,
    /// What it is.
    pub structure: Structure,
    /// Whether lines may be strung to it.
    pub links: bool,
}

/// Walls and a roof. Its floor is at y = 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Shell {
    /// `(x, z)`, in either winding. Wall k runs from point k to point k + 1.
    pub outline: Vec<Vec2>,
    /// From the floor to the eaves.
    pub height: f32,
    /// How far its walls go on below the floor, for sloping ground.
    pub footing: f32,
    /// The kind of roof.
    pub roof: Roof,
    /// The roof's slope, in degrees.
    pub pitch: f32,
    /// How it is drawn, such as `stone`. Default: drawn from the building's seed.
    pub style: Option<Name>,
    /// In any order.
    pub openings: Vec<Opening>,
    /// In any order.
    pub dormers: Vec<Dormer>,
}

impl Shell {
    /// The slope of a roof that states none, in degrees.
    pub const PITCH: f32 = 40.0;

    /// A shell with no footing, openings or dormers.
    pub fn new(outline: impl Into<Vec<Vec2>>, height: f32, roof: Roof) -> Self {
        let (outline, openings, dormers) = (outline.into(), Vec::new(), Vec::new());
        Self { outline, height, footing: 0.0, roof, pitch: Self::PITCH, style: None, openings, dormers }
    }
}

/// A kind of roof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Roof {
    Flat,
    Gable,
    Hip,
}

/// What an opening is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum OpeningKind {
    Door,
    Window,
}

/// A door or window of a shell.
#[derive(Clone, Debug, PartialEq)]
pub struct Opening {
    /// Unique in the shell.
    pub id: Name,
    /// Door or window.
    pub kind: OpeningKind,
    /// The index of its wall.
    pub wall: usize,
    /// From the wall's first point to its middle.
    pub along: f32,
    /// The height of its bottom.
    pub sill: f32,
    /// Width and height.
    pub size: Vec2,
    /// One that is not drawn is not there to keep clear.
    pub drawn: bool,
}

/// A door or window of a model.
#[derive(Clone, Debug, PartialEq)]
pub struct ModelOpening {
    /// Unique in the model.
    pub id: Name,
    /// Door or window.
    pub kind: OpeningKind,
    /// The middle of its bottom, on the outer face of its wall: metres from the model's pivot, after scale.
    pub at: Vec3,
    /// The way that it looks out, in degrees: 0 is +Z. Default: that of the nearest wall.
    pub yaw: Option<f32>,
    /// Width and height.
    pub size: Vec2,
    /// One that is not drawn is not there to keep clear.
    pub drawn: bool,
}

/// A window that stands out of a pitched roof.
#[derive(Clone, Debug, PartialEq)]
pub struct Dormer {
    /// Unique in the shell.
    pub id: Name,
    /// The index of the wall that it stands over.
    pub wall: usize,
    /// From the wall's first point to its middle.
    pub along: f32,
    /// In metres.
    pub width: f32,
}
