//! Edits, read from JSON such as `{"op": "move", "id": "house/study/desk", "yaw": 90}`.

use std::sync::Arc;

use serde::Deserialize;
use setdress_core::{Edit, Origin, Problem};

use crate::{
    read::json::{Located, Text},
    strict,
};

/// The most bytes in an edit.
pub const MAX_BYTES: u64 = 16 << 20;

/// The fields of every operation. Each takes its own out, and any that is left is a mistake.
#[derive(Deserialize)]
#[serde(rename = "Edit")]
struct EditText {
    op: Located<Op>,
    id: Option<Located<String>>,
    on: Option<Located<String>>,
    at: Option<Located<[f64; 3]>>,
    yaw: Option<Located<f64>>,
    item: Option<Located<Text>>,
    count: Option<Located<u32>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Op {
    Move,
    Remove,
    Take,
    PickUp,
    Put,
    Buy,
    Restock,
    SetStock,
}

/// Reads one edit from `text`, which messages will call `name`. A field that the edit has no use for is an error.
pub fn parse(name: &str, text: &str) -> Result<Edit, Problem> {
    let EditText { op, mut id, mut on, mut at, mut yaw, mut item, mut count } = strict::from_json(name, text)?;
    let file = Arc::from(name);
    let lacks = |field: &str| Problem::error(format!("this edit needs {field}")).at(&op.origin(&file));
    let id_in =
        |field: &mut Option<Located<String>>, name| Ok(take(field).ok_or_else(|| lacks(name))?.trim().to_owned());
    let id = id_in(&mut id, "`id`")?;
    let edit = match op.value {
        Op::Move if at.is_none() && yaw.is_none() => return Err(lacks("`at` or `yaw`")),
        Op::Move => Edit::Move { id, at: take(&mut at).map(Into::into), yaw: take(&mut yaw) },
        Op::Remove => Edit::Remove { id },
        Op::Take => Edit::Take { id },
        Op::PickUp => Edit::PickUp { id },
        Op::Put => {
            Edit::Put { id, on: id_in(&mut on, "`on`")?, at: take(&mut at).map(Into::into), yaw: take(&mut yaw) }
        }
        Op::Buy => Edit::Buy { id, item: take(&mut item).map(|item| item.0) },
        Op::Restock => Edit::Restock { id },
        Op::SetStock => Edit::SetStock {
            id,
            item: take(&mut item).ok_or_else(|| lacks("`item`"))?.0,
            count: take(&mut count).ok_or_else(|| lacks("`count`"))?,
        },
    };
    let left = [
        ("on", origin(on, &file)),
        ("at", origin(at, &file)),
        ("yaw", origin(yaw, &file)),
        ("item", origin(item, &file)),
        ("count", origin(count, &file)),
    ];
    match left.into_iter().find_map(|(field, origin)| Some((field, origin?))) {
        Some((field, origin)) => {
            Err(Problem::error(format!("this `op` takes no `{field}`")).hint("leave the field out").at(&origin))
        }
        None => Ok(edit),
    }
}

fn take<T>(field: &mut Option<Located<T>>) -> Option<T> {
    field.take().map(|field| field.value)
}

fn origin<T>(field: Option<Located<T>>, file: &Arc<str>) -> Option<Origin> {
    field.map(|field| field.origin(file))
}
