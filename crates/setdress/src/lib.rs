//! Makes game worlds look lived in: the same props on every visit and machine.
//!
//! Load the mods once as [`Assets`], and dress any number of scenes with them. A [`Dresser`] lists what it placed, and
//! turns each [`Edit`] into a [`Diff`].
//!
//! ```
//! use setdress::{Assets, Edit, glb, scene_file::SceneFile, stage::Stage};
//!
//! let assets = Assets::load(true, &[])?; // The built-in mod, and then any folders.
//! let text = r#"{"buildings": [{"id": "home", "rooms": [{"id": "study", "size": [4, 2.6, 3],
//!     "furniture": [{"id": "desk", "piece": "Desk/Office", "at": [2, 0, 0.5]}]}]}]}"#;
//! let mut scene = SceneFile::parse("home.json", text)?; // Or `SceneFile::open(path)`.
//! let mut dresser = assets.dress(&mut scene)?;
//!
//! let diff = dresser.apply(&Edit::Move { id: "home/study/desk".into(), at: None, yaw: Some(5.0) })?;
//! assert!(!diff.moved.is_empty());
//! glb::write(&Stage::new(&assets, &dresser)?, &mut Vec::new())?; // Or a file.
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod apply;
mod assets;
mod builtin;
pub mod edit_file;
pub mod files;
pub mod glb;
pub mod import;
mod lock;
pub mod model;
mod reach;
pub mod read;
pub mod report;
pub mod results;
pub mod save_file;
pub mod scene_file;
pub mod scenery;
pub mod stage;
mod strict;

pub use apply::Playthrough;
pub use assets::{Assets, Failure};
pub use lock::Lock;
pub use setdress_core::*;
