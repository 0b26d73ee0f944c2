//! Models of what a scene describes outdoors: shells, the ground and water.

mod canvas;
mod facade;
mod ground;
mod masonry;
mod openings;
mod roof;
mod shell;
mod style;
mod trodden;
mod water;

pub use ground::{GROUND, ground};
pub use shell::shell;
