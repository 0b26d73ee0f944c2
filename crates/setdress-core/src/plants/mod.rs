//! Plants, and the surroundings that they read.
//!
//! The land is cut into chunks. A chunk, like a building or an object, is a *patch*: its plants are a pure function of
//! what lies within reach of it (`scope`, `sky`) and of the rules (`sowing`). `ground`, `base`, `ivy`, `moss` and `tree`
//! grow them into a `bed`, and `flora` grows again the patches that an edit can reach.

mod base;
mod batch;
mod bed;
mod flora;
mod ground;
mod ivy;
mod moss;
mod scope;
mod sky;
mod sowing;
mod stems;
mod tree;
mod walls;

pub use batch::{Batch, Plant};
pub(crate) use flora::{Flora, Patch, Season};
pub(crate) use sky::Sky;
pub use sky::{REACH, Surroundings, sky_directions};
pub use stems::Stems;
pub(crate) use tree::tree_of;
