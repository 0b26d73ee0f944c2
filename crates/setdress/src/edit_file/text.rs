//! An edit as JSON spells it.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Map, Value};
use setdress_core::{Edit, Origin, Problem, scene::*};

use super::Wish;
use crate::{
    allowance::admit_json,
    read::{
        json::{Located, Size, Text},
        names::composed,
        scene::*,
    },
    strict,
};

/// The most objects in the JSON of an edit.
const MAX_OBJECTS: u64 = 200_000;

macro_rules! edit_text {
    ($($field:ident: $type:ty,)*) => {
        /// The fields of every operation. Each takes its own out, and any that is left is a mistake.
        #[derive(Deserialize)]
        #[serde(rename = "Edit")]
        struct EditText {
            op: Located<Op>,
            $($field: Option<Located<$type>>,)*
        }

        impl EditText {
            /// The name and place of a field that is left.
            fn left_over(&self, file: &Arc<str>) -> Option<(&'static str, Origin)> {
                let fields = [$(self.$field.as_ref().map(|field| (stringify!($field), field.origin(file)))),*];
                fields.into_iter().flatten().map(|(name, origin)| (name.trim_start_matches("r#"), origin)).next()
            }
        }
    };
}

edit_text! {
    id: String,
    ids: Vec<String>,
    on: Value,
    to: String,
    r#as: Id,
    name: Id,
    at: [f64; 3],
    yaw: f64,
    size: Size,
    fields: Map<String, Value>,
    item: Text,
    count: u32,
    layer: Text,
    points: Vec<[f64; 2]>,
    radius: f32,
    density: f32,
    erase: bool,
    building: Read<BuildingText, Building>,
    room: Read<RoomText, Room>,
    furniture: Read<FurnitureText, Furniture>,
    part: Read<PartText, Part>,
    object: Read<ObjectText, Object>,
    water: Read<WaterText, Water>,
    path: Read<PathText, Path>,
    terrain: TerrainText,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Op {
    Move,
    Remove,
    Add,
    Set,
    Copy,
    Resize,
    Reroll,
    Links,
    Pin,
    Group,
    Split,
    Paint,
    Undo,
    Redo,
    Take,
    PickUp,
    Put,
    Buy,
    Restock,
    SetStock,
}

pub fn read(name: &str, text: &str) -> Result<Wish, Problem> {
    admit_json(name, text, super::MAX_BYTES, MAX_OBJECTS)?;
    let (mut text, file) = (strict::from_json::<EditText>(name, text)?, Arc::from(name));
    let lacks = |what| Problem::error(format!("this edit needs {what}"));
    let wish = text.wish(&file).map_err(|what| lacks(what).at(&text.op.origin(&file)))?;
    match text.left_over(&file) {
        Some((field, origin)) => {
            Err(Problem::error(format!("this `op` takes no `{field}`")).hint("leave the field out").at(&origin))
        }
        None => Ok(wish),
    }
}

/// What an edit needs and does not have.
type Lack = &'static str;

impl EditText {
    fn wish(&mut self, file: &Arc<str>) -> Result<Wish, Lack> {
        Ok(Wish::Ready(match self.op.value {
            Op::Move => {
                let (id, at, yaw) = (self.id()?, self.at(), take(&mut self.yaw));
                if at.is_none() && yaw.is_none() {
                    return Err("`at` or `yaw`");
                }
                Edit::Move { id, at, yaw }
            }
            Op::Remove => Edit::Remove { id: self.id()? },
            Op::Add => {
                let to = tidy(&take(&mut self.to).unwrap_or_default());
                match self.terrain.take() {
                    Some(terrain) => return Ok(Wish::AddTerrain { to, file: file.clone(), terrain }),
                    None => Edit::Add { to, entity: self.entity()? },
                }
            }
            Op::Set => {
                let (id, fields) = (self.id()?, self.fields.take().ok_or("`fields`")?);
                return Ok(Wish::Set { id, origin: fields.origin(file), fields: fields.value });
            }
            Op::Copy => {
                let (id, name) = (self.id()?, take(&mut self.r#as).ok_or("`as`, the copy's name")?.0);
                Edit::Copy { id, name, at: self.at(), yaw: take(&mut self.yaw) }
            }
            Op::Resize => Edit::Resize { id: self.id()?, size: take(&mut self.size).ok_or("`size`")?.0 },
            Op::Reroll => Edit::Reroll { id: self.id()? },
            Op::Links => Edit::Links { id: self.id()?, on: self.switch()? },
            Op::Pin => Edit::Pin { id: self.id()?, on: self.on.is_none() || self.switch()? },
            Op::Group => Edit::Group { ids: self.ids()?, name: Some(take(&mut self.name).ok_or("`name`")?.0) },
            Op::Split => Edit::Group { ids: self.ids()?, name: None },
            Op::Paint => Edit::Paint(Stroke {
                layer: take(&mut self.layer).map_or("flowers".into(), |layer| layer.0),
                points: take(&mut self.points).ok_or("`points`")?.into_iter().map(Into::into).collect(),
                radius: take(&mut self.radius).ok_or("`radius`")?,
                density: take(&mut self.density).unwrap_or(1.0),
                erase: take(&mut self.erase).unwrap_or(false),
            }),
            Op::Undo => Edit::Undo,
            Op::Redo => Edit::Redo,
            Op::Take => Edit::Take { id: self.id()? },
            Op::PickUp => Edit::PickUp { id: self.id()? },
            Op::Put => Edit::Put { id: self.id()?, on: self.host()?, at: self.at(), yaw: take(&mut self.yaw) },
            Op::Buy => Edit::Buy { id: self.id()?, item: take(&mut self.item).map(|item| item.0) },
            Op::Restock => Edit::Restock { id: self.id()? },
            Op::SetStock => Edit::SetStock {
                id: self.id()?,
                item: take(&mut self.item).ok_or("`item`")?.0,
                count: take(&mut self.count).ok_or("`count`")?,
            },
        }))
    }

    fn id(&mut self) -> Result<String, Lack> {
        Ok(tidy(&take(&mut self.id).ok_or("`id`")?))
    }

    fn ids(&mut self) -> Result<Vec<String>, Lack> {
        let ids = take(&mut self.ids).or_else(|| take(&mut self.id).map(|id| vec![id]));
        Ok(ids.filter(|ids| !ids.is_empty()).ok_or("`ids`")?.iter().map(|id| tidy(id)).collect())
    }

    fn at(&mut self) -> Option<glam::DVec3> {
        take(&mut self.at).map(Into::into)
    }

    fn switch(&mut self) -> Result<bool, Lack> {
        take(&mut self.on).and_then(|on| on.as_bool()).ok_or("`on` to be true or false")
    }

    fn host(&mut self) -> Result<String, Lack> {
        take(&mut self.on).and_then(|on| on.as_str().map(tidy)).ok_or("`on`, the id of furniture or a room")
    }

    fn entity(&mut self) -> Result<Entity, Lack> {
        take(&mut self.building)
            .map(|read| Entity::Building(read.0.into()))
            .or_else(|| take(&mut self.room).map(|read| Entity::Room(read.0.into())))
            .or_else(|| take(&mut self.furniture).map(|read| Entity::Furniture(read.0.into())))
            .or_else(|| take(&mut self.part).map(|read| Entity::Part(read.0.into())))
            .or_else(|| take(&mut self.object).map(|read| Entity::Object(read.0.into())))
            .or_else(|| take(&mut self.water).map(|read| Entity::Water(read.0)))
            .or_else(|| take(&mut self.path).map(|read| Entity::Path(read.0)))
            .ok_or("one of `building`, `room`, `furniture`, `part`, `object`, `water`, `path` and `terrain`")
    }
}

/// An id as a scene that was read has it.
fn tidy(id: &str) -> String {
    composed(id.trim().into()).into()
}

fn take<T>(field: &mut Option<Located<T>>) -> Option<T> {
    field.take().map(|field| field.value)
}
