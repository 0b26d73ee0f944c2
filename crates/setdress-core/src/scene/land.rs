//! The ground, and what lies on it. Points are `(x, z)` in the world.

use std::sync::Arc;

use glam::DVec2;

use crate::Name;

/// A height field. Each cell is two triangles, split from its least corner to its greatest.
#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    /// Where the first sample is.
    pub at: DVec2,
    /// From the first sample to the last, in metres.
    pub size: DVec2,
    /// Samples along X and along Z, at least 2 of each.
    pub samples: [u32; 2],
    /// In metres, row by row from the least Z.
    pub heights: Arc<[f32]>,
}

impl Terrain {
    /// The most samples along one side.
    pub const MOST_SAMPLES: u32 = 8193;
}

/// A pond. It hollows its own bed out of a terrain.
#[derive(Clone, Debug, PartialEq)]
pub struct Water {
    /// Unique in the scene.
    pub id: Name,
    /// Its shore, in either winding.
    pub outline: Vec<DVec2>,
    /// The height of its surface. Default: just under the lowest ground on its shore.
    pub level: Option<f32>,
    /// At the deepest, in metres.
    pub depth: f32,
}

/// A way that is kept clear.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// Unique in the scene.
    pub id: Name,
    /// Along its middle. There are at least two.
    pub points: Vec<DVec2>,
    /// In metres.
    pub width: f32,
}
