//! One set of scenes for every purpose: benchmarks time them, and their hashes are pinned on every target.

mod rooms;
mod town;

pub use rooms::{Rules, library, rooms};
pub use town::town;
