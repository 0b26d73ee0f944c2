//! JSON in which nothing may be passed over, since it would be lost or misread.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};
use setdress_core::{Name, Problem, Severity};

use crate::read::{IGNORED, json, unmarked};

/// As [`json::from_json`], but an unknown field is an error.
pub fn from_json<'a, T: Deserialize<'a>>(name: &str, text: &'a str) -> Result<T, Problem> {
    let (value, warnings) = json::from_json(name, unmarked(text))?;
    let Some(unknown) = warnings.into_iter().next() else { return Ok(value) };
    let message = unknown.message.trim_end_matches(IGNORED).into();
    Err(Problem { severity: Severity::Error, message, ..unknown })
}

/// A map that refuses a repeated key.
pub fn map<'de, D: Deserializer<'de>, V: Deserialize<'de>>(deserializer: D) -> Result<BTreeMap<Name, V>, D::Error> {
    let mut map = BTreeMap::new();
    for (key, value) in json::Pairs::<Name, V>::deserialize(deserializer)?.0 {
        if map.insert(key.clone(), value).is_some() {
            return Err(json::refuse(Problem::error(format!("gives `{key:.60}` twice"))));
        }
    }
    Ok(map)
}
