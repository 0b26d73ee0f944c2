//! What an editor asks of the history.

use std::mem::take;

use crate::Dresser;

impl Dresser {
    /// The ids of the things in the scene that the last edit or redo changed, or with `undone`, the last undo.
    pub fn last_edited(&self, undone: bool) -> Vec<String> {
        let stack = if undone { &self.history.redo } else { &self.history.undo };
        stack.back().into_iter().flatten().map(|change| change.id.clone()).collect()
    }

    /// Takes over the undo and redo of a dresser that has the same scene, as after mods are read again.
    pub fn inherit_history(&mut self, from: &mut Self) {
        self.history.undo = take(&mut from.history.undo);
        self.history.redo = take(&mut from.history.redo);
    }
}
