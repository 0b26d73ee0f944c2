//! Changes a scene's text to match an edited scene, by replacing as few bytes as it can.

use std::{collections::HashMap, ops::Range};

use setdress_core::{
    Name,
    scene::{Building, Furniture, Pose, Room, Scene},
};

use crate::read::json::Span;

/// `written` is what `text` reads as.
pub fn patched(text: &str, written: &Scene, edited: &Scene) -> String {
    let mut patch = Patch { text, changes: Vec::new() };
    patch.list(&Span::root(text).children(text), "buildings", &written.buildings, &edited.buildings);
    patch.changes.sort_by_key(|(range, _)| range.start);
    let (mut patched, mut done) = (String::with_capacity(text.len()), 0);
    for (range, new) in &patch.changes {
        // Neighbours that are both removed may both claim the space between them.
        patched.extend([&text[done..range.start.max(done)], new]);
        done = range.end.max(done);
    }
    patched + &text[done..]
}

/// Something with an id in a list of the scene.
trait Listed: PartialEq {
    fn id(&self) -> &Name;

    /// Changes `fields`, which read as `self`, to read as `edited`.
    fn patch(&self, edited: &Self, fields: &[Span], patch: &mut Patch);
}

impl Listed for Building {
    fn id(&self) -> &Name {
        &self.id
    }

    fn patch(&self, edited: &Self, fields: &[Span], patch: &mut Patch) {
        patch.pose(fields, self.pose, edited.pose);
        patch.list(fields, "rooms", &self.rooms, &edited.rooms);
    }
}

impl Listed for Room {
    fn id(&self) -> &Name {
        &self.id
    }

    fn patch(&self, edited: &Self, fields: &[Span], patch: &mut Patch) {
        patch.pose(fields, self.pose, edited.pose);
        patch.list(fields, "furniture", &self.furniture, &edited.furniture);
    }
}

impl Listed for Furniture {
    fn id(&self) -> &Name {
        &self.id
    }

    fn patch(&self, edited: &Self, fields: &[Span], patch: &mut Patch) {
        patch.pose(fields, self.pose, edited.pose);
    }
}

struct Patch<'a> {
    text: &'a str,
    /// Bytes of `text`, and what takes their place.
    changes: Vec<(Range<usize>, String)>,
}

impl Patch<'_> {
    fn list<T: Listed>(&mut self, fields: &[Span], key: &str, written: &[T], edited: &[T]) {
        let Some(list) = Span::field(fields, key, self.text).filter(|_| written != edited) else { return };
        let edited: HashMap<_, _> = edited.iter().map(|item| (item.id(), item)).collect();
        let elements = if list.is_list(self.text) { list.children(self.text) } else { vec![list.clone()] };
        let mut last_kept = None;
        for (item, element) in written.iter().zip(&elements) {
            match edited.get(item.id()) {
                Some(edited) => {
                    last_kept = Some(element);
                    if *edited != item {
                        item.patch(edited, &element.children(self.text), self);
                    }
                }
                None if list.is_list(self.text) => self.remove(element),
                None => self.changes.push((list.value(), "[]".into())),
            }
        }
        // A list with no trailing comma does not gain one, so plain JSON stays plain.
        if elements.last().is_some_and(|last| last.comma.is_none()) {
            self.changes.extend(last_kept.and_then(|kept| kept.comma).map(|comma| (comma..comma + 1, String::new())));
        }
    }

    /// Takes out an element and its comma, and its lines if nothing but a comment is left on them.
    fn remove(&mut self, element: &Span) {
        let end = element.comma.map_or(element.end, |comma| comma + 1);
        let before = self.text[..element.start].trim_end_matches([' ', '\t']);
        let after = self.text[end..].trim_start_matches([' ', '\t']);
        let range = if before.ends_with('\n') && (after.starts_with(['\r', '\n']) || after.starts_with("//")) {
            before.len()..after.find('\n').map_or(end, |newline| self.text.len() - after.len() + newline + 1)
        } else if element.comma.is_some() {
            element.start..self.text.len() - after.len()
        } else {
            before.len()..end
        };
        self.changes.push((range, String::new()));
    }

    fn pose(&mut self, fields: &[Span], written: Pose, edited: Pose) {
        if let Some(at) = Span::field(fields, "at", self.text).filter(|at| at.is_list(self.text)) {
            let changed = (0..3).zip(at.children(self.text)).filter(|(axis, _)| written.at[*axis] != edited.at[*axis]);
            self.changes.extend(changed.map(|(axis, number)| (number.value(), edited.at[axis].to_string())));
        } else if written.at != edited.at {
            self.set(fields, "at", edited.at.to_string(), &["id", "piece", "seed"]);
        }
        if written.yaw != edited.yaw {
            self.set(fields, "yaw", edited.yaw.to_string(), &["id", "piece", "seed", "at"]);
        }
    }

    /// A field that is not there follows the last of those in `after`, on a line of its own if that one has.
    fn set(&mut self, fields: &[Span], key: &str, value: String, after: &[&str]) {
        let anchors = after.iter().filter_map(|key| Span::field(fields, key, self.text));
        if let Some(field) = Span::field(fields, key, self.text) {
            self.changes.push((field.value(), value));
        } else if let Some(anchor) = anchors.max_by_key(|field| field.end) {
            let line = self.text[..anchor.start].trim_end_matches([' ', '\t']);
            let above = line.strip_suffix("\r\n").or(line.strip_suffix('\n'));
            let space = above.map_or(" ", |above| &self.text[above.len()..anchor.start]);
            self.changes.push((anchor.end..anchor.end, format!(",{space}\"{key}\": {value}")));
        }
    }
}
