//! The setdress engine. Plain data goes in and placements come out: no files, clock or globals.
//!
//! Lengths are metres, +Y is up, the frame is right-handed and a piece's front is +Z.
//! A `Vec2` is a point in plan, `(x, z)`.

pub mod content;
pub mod geometry;
pub mod measure;
mod problem;
pub mod scene;

pub use glam;
pub use problem::{Origin, Place, Problem, Severity, Step, nearest_name};

/// A name or id. Short ones need no allocation, and all are cheap to clone.
pub type Name = smol_str::SmolStr;
