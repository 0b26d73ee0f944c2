//! Finds the levels of a model, and the space that it takes up.
//!
//! `survey` runs the search for levels: `bands` proposes heights, `plan` draws what carries and what blocks each as a
//! `patch`, `sight` and `unfit` judge the parts, and `outline` and `ceilings` reduce them to what the placer reads.

mod bands;
mod bulk;
mod ceilings;
mod cover;
pub(crate) mod faces;
mod level;
mod main_surface;
pub(crate) mod outline;
pub(crate) mod patch;
mod pitch;
pub(crate) mod plan;
pub(crate) mod rays;
mod sight;
mod strata;
mod survey;
mod unfit;

pub use bulk::bulk;
pub use level::{Ceiling, Level, Purpose};
pub use main_surface::main_level;
pub use pitch::pitch;
pub use survey::levels;
pub(crate) use survey::levels_and_decks;
