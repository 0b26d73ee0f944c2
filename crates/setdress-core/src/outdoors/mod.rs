//! The outside: buildings as solids, the land that they stand on, and the sites that they offer.
//!
//! The `surveyor` makes each building or object a `plot`. A plot proposes its dressing from what is fixed around it
//! (`sites`, `dress`, `seat`, `lines`), and then `contest` settles what neighbours both want. `world` keeps both steps
//! up to date.

mod contest;
mod decor;
mod dress;
mod floors;
mod grid;
pub(crate) mod hazard;
mod land;
mod lines;
// For drawing shells.
#[doc(hidden)]
pub mod massing;
mod plot;
mod seat;
mod sites;
mod surveyor;
mod world;

pub use decor::Strand;
pub(crate) use decor::{Decor, Look, Proposals};
pub(crate) use grid::Grid;
pub(crate) use hazard::{Block, Hazard, Outline};
pub use land::{Land, Pond};
pub use plot::Form;
pub(crate) use plot::{Body, Plot, Style, ZONE};
pub(crate) use surveyor::Surveyor;
pub(crate) use world::{Lot, Rules, Update, World};
