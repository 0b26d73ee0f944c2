//! The built-in furniture, props, rules and demo scenes.

mod files;

pub use files::{demos, files};
