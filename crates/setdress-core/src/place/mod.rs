//! The placer: answers "does it fit there?", and finds a free spot on one surface.
//!
//! It knows nothing of rules, ids or meshes. Everything that can be in the way is an [`Obstacle`].

mod board;
mod footprint;
mod pack;
mod site;

pub(crate) use board::Void;
pub use board::{Board, Miss, Window};
pub use footprint::{Body, Cause, Footprint, Obstacle};
pub use pack::Packer;
pub use site::Site;

pub use crate::random::Rng;
