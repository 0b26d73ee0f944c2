//! Finds the levels of a model, and the space that it takes up.

mod level;

pub use level::{Ceiling, Level, Purpose};
