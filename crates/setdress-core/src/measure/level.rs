//! A surface that things can stand on.

use crate::geometry::{Rect, Region};

/// What a piece is measured for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Furniture: places where a person would put a mug.
    Host,
    /// A prop that carries others: a mat, a tray, the floor of a bowl. Small and sunken surfaces count.
    Carrier,
}

/// Something overhead.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Ceiling {
    /// The part of the level that it covers. It may reach past the level.
    pub over: Rect,
    /// The free height under it, from the level.
    pub clearance: f32,
}

/// All that is usable at one height, in the frame of the mesh that was measured.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Level {
    /// Where a prop's base goes. This is a coordinate, not a height above the model's lowest point.
    pub y: f32,
    /// Where the surface is. Dividers split it into parts, and baked-in clutter leaves holes.
    pub region: Region,
    /// The free height over most of the level, or `None` if most of it is under open sky. For people to read.
    pub headroom: Option<f32>,
    /// Everything overhead. A prop that is inside `region` and under these touches no triangle.
    pub ceilings: Vec<Ceiling>,
    /// Behind opaque doors or in a drawer.
    pub enclosed: bool,
    /// The main surface: a desk's top and not the roof of its hutch. At most one level of a piece, never enclosed.
    pub main: bool,
}
