//! JSON as people type it: with comments, trailing commas, and keys in any letter case.

mod outline;
#[cfg(feature = "threads")]
mod parallel;
mod reader;
mod tokens;
mod typed;
mod types;

use std::sync::Arc;

use serde::Deserialize;
use setdress_core::Problem;

pub use outline::{Outline, Span};
#[cfg(feature = "threads")]
pub use parallel::take_list;
pub(crate) use types::checked;
pub use types::{Format, Located, Pairs, PiecePath, Scale, Size, Text, Texts, refuse};

/// Reads `text` as a `T`, and gives the warnings beside it. `name` is the file that problems are placed in.
///
/// Struct fields and unit variants match in any letter case, an unknown field is a warning, a `null` field counts as
/// absent, and one value will do for a list. Messages call a struct by its serde name, as in "this room". Serde's
/// `flatten`, `tag` and `untagged` go around all this, so prefer a struct with optional fields.
pub fn from_json<'a, T: Deserialize<'a>>(name: &str, text: &'a str) -> Result<(T, Vec<Problem>), Problem> {
    /// A newer file may be unreadable in many ways, and its format is the cause of them all.
    #[derive(Deserialize)]
    struct Header {
        #[serde(rename = "format")]
        _format: Format,
    }
    let file = Arc::from(name);
    reader::read(&file, text).map_err(|problem| {
        let header = reader::read::<Header>(&file, text).err();
        header.filter(|problem| problem.message.contains(types::NEWER)).unwrap_or(problem)
    })
}
