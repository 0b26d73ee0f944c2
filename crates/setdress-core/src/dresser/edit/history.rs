//! What an editor asks of the history.

use std::mem::take;

use super::{Change, Dresser};

impl Dresser {
    /// The ids of the things in the scene that the last edit or redo changed, or with `undone`, the last undo.
    pub fn last_edited(&self, undone: bool) -> Vec<String> {
        let stack = if undone { &self.history.redo } else { &self.history.undo };
        let id = |change: &Change| if let Change::Entity { id, .. } = change { Some(id.clone()) } else { None };
        stack.back().into_iter().flatten().filter_map(id).collect()
    }

    /// Takes over the undo and redo of a dresser that has the same scene, as after mods are read again.
    pub fn inherit_history(&mut self, from: &mut Self) {
        self.history.undo = take(&mut from.history.undo);
        self.history.redo = take(&mut from.history.redo);
    }
}
