//! One set of scenes for every purpose: benchmarks time them, and their hashes are pinned on every target.

pub mod models;
pub mod pinned;
mod rooms;
mod town;

pub use rooms::{Rules, growing, library, rooms};
pub use town::town;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct TheRustPage;
