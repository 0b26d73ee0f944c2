//! `.ulroom` files. They may carry other fields for the game, so unknown ones pass quietly.

use setdress_core::{
    Name,
    content::{Grammar, Personality},
};

use super::lua::{Fields, Value};

pub fn read(stem: &Name, file: &Fields) -> Grammar {
    file.warn_of_unnamed("a room file");
    let personality = file.get("PERSONALITY", Ok).and_then(|value| Fields::of(value, "`PERSONALITY`", file.problems));
    Grammar {
        name: file.get("NAME", Value::name).unwrap_or_else(|| stem.clone()),
        sets: file.names("SETS", Value::name).unwrap_or_default(),
        personality: personality.map_or_else(Personality::default, |fields| {
            fields.warn_of_unnamed("`PERSONALITY`");
            Personality {
                clutter: fields.get("CLUTTER", Value::fraction),
                cleanliness: fields.get("CLEANLINESS", Value::fraction),
            }
        }),
        origin: file.origin.clone(),
    }
}
