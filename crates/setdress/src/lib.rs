//! Makes game worlds look lived in.

pub mod files;
pub mod model;
pub mod stage;

pub use setdress_core::*;
