//! Changes a scene's text to match an edited scene.

use std::collections::HashMap;

use jsonc_parser::cst::{CstInputValue, CstNode, CstObject, CstObjectProp, CstRootNode};
use setdress_core::{
    Name,
    scene::{Building, Furniture, Pose, Room, Scene},
};

/// `written` is what `text` reads as.
pub fn patched(text: &str, written: &Scene, edited: &Scene) -> String {
    if written == edited {
        return text.to_owned();
    }
    let root = CstRootNode::parse(text, &crate::read::json::syntax()).expect("the text has been read before");
    if let Some(scene) = root.object_value() {
        list(&scene, "buildings", &written.buildings, &edited.buildings);
    }
    root.to_string()
}

/// Something with an id in a list of the scene.
trait Listed: PartialEq {
    fn id(&self) -> &Name;

    /// Changes `object`, which reads as `self`, to read as `edited`.
    fn patch(&self, edited: &Self, object: &CstObject);
}

impl Listed for Building {
    fn id(&self) -> &Name {
        &self.id
    }

    fn patch(&self, edited: &Self, object: &CstObject) {
        pose(object, self.pose, edited.pose);
        list(object, "rooms", &self.rooms, &edited.rooms);
    }
}

impl Listed for Room {
    fn id(&self) -> &Name {
        &self.id
    }

    fn patch(&self, edited: &Self, object: &CstObject) {
        pose(object, self.pose, edited.pose);
        list(object, "furniture", &self.furniture, &edited.furniture);
    }
}

impl Listed for Furniture {
    fn id(&self) -> &Name {
        &self.id
    }

    fn patch(&self, edited: &Self, object: &CstObject) {
        pose(object, self.pose, edited.pose);
    }
}

fn list<T: Listed>(parent: &CstObject, key: &str, written: &[T], edited: &[T]) {
    let Some(field) = field(parent, key) else { return };
    let edited: HashMap<_, _> = edited.iter().map(|item| (item.id(), item)).collect();
    // One object may stand for the list.
    let array = field.array_value();
    let nodes: Vec<CstNode> = array.as_ref().map_or_else(|| Vec::from_iter(field.value()), |array| array.elements());
    for (item, node) in written.iter().zip(nodes).rev() {
        match (edited.get(item.id()), node.as_object()) {
            (Some(edited), Some(object)) if *edited != item => item.patch(edited, &object),
            (Some(_), _) => {}
            (None, _) if array.is_some() => node.remove(),
            (None, _) => field.set_value(CstInputValue::Array(Vec::new())),
        }
    }
}

fn pose(object: &CstObject, written: Pose, edited: Pose) {
    if let Some(array) = field(object, "at").and_then(|at| at.array_value()) {
        let changed = (0..3).zip(array.elements()).filter(|(axis, _)| written.at[*axis] != edited.at[*axis]);
        for (axis, literal) in changed.filter_map(|(axis, node)| Some((axis, node.as_number_lit()?))) {
            literal.set_raw_value(edited.at[axis].to_string());
        }
    } else if written.at != edited.at {
        set(object, "at", CstInputValue::Array(edited.at.to_array().map(number).into()), &["id", "piece", "seed"]);
    }
    if written.yaw != edited.yaw {
        set(object, "yaw", number(edited.yaw), &["id", "piece", "seed", "at"]);
    }
}

/// A field that is not there goes in after the last of those named in `after`.
fn set(object: &CstObject, key: &str, value: CstInputValue, after: &[&str]) {
    match field(object, key) {
        Some(field) => field.set_value(value),
        None => {
            let index = after.iter().filter_map(|key| field(object, key)).map(|field| field.property_index() + 1).max();
            object.insert(index.unwrap_or(0), key, value);
        }
    }
}

/// The field that the reader takes: in any letter case, and a `null` one only if there is no other.
fn field(object: &CstObject, key: &str) -> Option<CstObjectProp> {
    let named = |field: &CstObjectProp| field.decoded_name().is_some_and(|name| name.eq_ignore_ascii_case(key));
    let is_null = |field: &CstObjectProp| field.value().is_some_and(|value| value.as_null_keyword().is_some());
    object.properties().into_iter().filter(named).min_by_key(is_null)
}

fn number(number: f64) -> CstInputValue {
    CstInputValue::Number(number.to_string())
}
