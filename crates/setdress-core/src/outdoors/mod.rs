//! The outside: buildings as solids, the land that they stand on, and the sites that they offer.

mod grid;
mod land;
pub mod massing;

pub(crate) use grid::Grid;
pub use land::{Land, Pond};
