//! The edit `set`: fields are merged into what a scene's file would say of a thing, and that is read again.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use setdress_core::{Problem, scene::Entity};

use crate::{read::scene::*, scene_file::spell, strict};

pub fn changed(entity: &Entity, fields: Map<String, Value>, maps: &HeightMaps) -> Result<Entity, Problem> {
    let mut whole = strict::from_json("", &spell::entity(entity, maps).written(""))?;
    merge(&mut whole, fields.into());
    let text = whole.to_string();
    Ok(match entity {
        Entity::Building(_) => Entity::Building(Box::new(read::<BuildingText, _>(&text)?)),
        Entity::Room(_) => Entity::Room(Box::new(read::<RoomText, _>(&text)?)),
        Entity::Furniture(_) => Entity::Furniture(Box::new(read::<FurnitureText, _>(&text)?)),
        Entity::Part(_) => Entity::Part(Box::new(read::<PartText, _>(&text)?)),
        Entity::Object(_) => Entity::Object(Box::new(read::<ObjectText, _>(&text)?)),
        Entity::Water(_) => Entity::Water(read::<WaterText, _>(&text)?),
        Entity::Path(_) => Entity::Path(read::<PathText, _>(&text)?),
        Entity::Terrain(_) => Entity::Terrain(load_terrain(strict::from_json("", &text)?, &"".into(), maps)?),
    })
}

fn read<T: DeserializeOwned + TryInto<U, Error: std::fmt::Display>, U>(text: &str) -> Result<U, Problem> {
    strict::from_json::<T>("", text)?.try_into().map_err(|cause| Problem::error(format!("the edit {cause}")))
}

/// As in RFC 7396, but keys match in any letter case. A `null` that removes nothing stays, so its key is still checked.
fn merge(value: &mut Value, change: Value) {
    match (value, change) {
        (Value::Object(fields), Value::Object(changes)) => {
            for (key, change) in changes {
                let key = key.to_ascii_lowercase();
                if !(change.is_null() && fields.remove(&key).is_some()) {
                    merge(fields.entry(key).or_insert(Value::Null), change);
                }
            }
        }
        (value, change) => *value = change,
    }
}
