//! The shapes that the engine reasons about.

mod bounds;
mod mesh;
mod region;
mod turn;

pub use bounds::{Aabb, Area, Rect};
pub use mesh::Mesh;
pub use region::Region;
pub(crate) use region::distance_squared;
pub use turn::Turn;
pub(crate) use turn::{Frame, sin_cos};
