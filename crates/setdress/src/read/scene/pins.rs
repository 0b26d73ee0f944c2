//! An artist's choices about single derived objects.

use serde::Deserialize;
use setdress_core::{
    Name, Problem,
    scene::{Fate, Pin},
};

use crate::{
    read::{json::checked, names::composed},
    save_file::text::ThingText,
};

/// What becomes of one derived object. Edits write these. It has one of `deleted`, `things` and `seed`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename = "pin")]
pub struct PinText {
    /// The object's id from its rule on.
    // It may be longer than a name, since an entry's id can be made of several.
    #[cfg_attr(test, schemars(with = "String"))]
    id: Name,
    /// `true` leaves it out.
    deleted: Option<bool>,
    /// It and what it carries, as a save has them.
    things: Option<Vec<ThingText>>,
    /// The middle of its base, in its owner's frame.
    at: Option<[f32; 3]>,
    /// Degrees, in the same frame.
    yaw: Option<f32>,
    /// For a line: draws what hangs on it.
    seed: Option<LineSeed>,
}

checked! {
    /// Text, since not every reader of JSON keeps 64 bits of a number.
    pub LineSeed(u64) = |text: Name| u64::from_str_radix(&text, 16)
        .map_err(|_| Problem::error("should be up to 16 hexadecimal digits"))
}

impl TryFrom<PinText> for Pin {
    type Error = String;

    fn try_from(PinText { id, deleted, things, at, yaw, seed }: PinText) -> Result<Self, String> {
        let fate = match (deleted.unwrap_or(false), things.zip(at), seed) {
            (true, None, None) => Fate::Deleted,
            (false, Some((things, at)), None) => Fate::Kept {
                bundle: things.into_iter().map(Into::into).collect(),
                at: at.into(),
                yaw: yaw.unwrap_or(0.0),
            },
            (false, None, Some(seed)) => Fate::Seeded(seed.0),
            _ => return Err(format!("has `{id}`, which needs one of `deleted`, `things` with `at`, and `seed`")),
        };
        Ok(Self { id: composed(id), fate })
    }
}
