//! Makes game worlds look lived in.

pub mod builtin;
pub mod files;
pub mod glb;
pub mod import;
pub mod model;
pub mod read;
pub mod report;
pub mod scene_file;
pub mod stage;

pub use setdress_core::*;
