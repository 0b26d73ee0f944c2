//! The shapes that the engine reasons about.

mod bounds;
mod mesh;
mod region;

pub use bounds::{Aabb, Rect};
pub use mesh::Mesh;
pub use region::Region;
