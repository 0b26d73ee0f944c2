//! Makes game worlds look lived in: the same props on every visit and machine.
//!
//! Load the mods once as [`Assets`], and dress any number of scenes with them. A [`World`] lists what was placed, and
//! turns each [`Edit`] into a [`Diff`].
//!
//! ```
//! use setdress::{Assets, Edit, SceneFile};
//!
//! let assets = Assets::load(true, &[])?; // The built-in mod, and then any folders.
//! let text = r#"{"buildings": [{"id": "home", "rooms": [{"id": "study", "size": [4, 2.6, 3],
//!     "furniture": [{"id": "desk", "piece": "Desk/Office", "at": [2, 0, 0.5]}]}]}]}"#;
//! let mut world = assets.dress(SceneFile::parse("home.json", text)?)?; // Or `SceneFile::open(path)`.
//! for placed in world.placements() {
//!     println!("{} at {}", placed.piece().name, placed.transform().0);
//! }
//! let diff = world.apply(&Edit::Move { id: "home/study/desk".into(), at: None, yaw: Some(5.0) })?;
//! # assert!(!diff.moved.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod allowance;
mod apply;
mod assets;
mod axes;
mod builtin;
pub mod edit_file;
pub mod files;
pub mod glb;
mod home;
pub mod import;
mod lock;
pub mod model;
mod paths;
mod reach;
pub mod read;
pub mod report;
pub mod results;
pub mod save_file;
pub mod scene_file;
// For tests. A game has all of it in a stage.
#[doc(hidden)]
pub mod scenery;
pub mod stage;
mod strict;
mod world;

pub use apply::Playthrough;
pub use assets::{Assets, Failure};
pub use axes::Axes;
pub use lock::Lock;
pub use read::{ModSource, user_cache, write_catalog};
pub use scene_file::SceneFile;
pub use setdress_core::*;
pub use world::World;
