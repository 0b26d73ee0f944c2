//! Undo and redo, of edits to the scene.

use std::{collections::VecDeque, mem::take};

use super::{Delta, Dresser, store::Change};
use crate::Problem;

/// The most edits that can be undone.
const MOST_STEPS: usize = 10_000;

/// Each step is the changes that take it back, the latest last.
type Steps = VecDeque<Vec<Change>>;

#[derive(Debug, Default)]
pub(super) struct History {
    undo: Steps,
    redo: Steps,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    Undo,
    Redo,
}

impl History {
    /// Adds a step to undo, and forgets what could be redone.
    pub fn record(&mut self, changes: Vec<Change>) {
        self.undo.drain(..(self.undo.len() + 1).saturating_sub(MOST_STEPS));
        self.undo.push_back(changes);
        self.redo.clear();
    }

    /// Where a step comes from, and where it goes once it is taken.
    fn stacks(&mut self, direction: Direction) -> (&mut Steps, &mut Steps) {
        match direction {
            Direction::Undo => (&mut self.undo, &mut self.redo),
            Direction::Redo => (&mut self.redo, &mut self.undo),
        }
    }
}

impl Dresser {
    /// How many edits can be undone, and how many redone.
    pub fn history(&self) -> (usize, usize) {
        (self.history.undo.len(), self.history.redo.len())
    }

    /// The ids of the things in the scene that the last edit or redo changed, or with `undone`, the last undo.
    pub fn last_edited(&self, undone: bool) -> Vec<String> {
        let stack = if undone { &self.history.redo } else { &self.history.undo };
        let id = |change: &Change| if let Change::Entity { id, .. } = change { Some(id.clone()) } else { None };
        stack.back().into_iter().flatten().filter_map(id).collect()
    }

    /// Takes over the undo and redo of a dresser that has the same scene, as after mods are read again.
    pub fn inherit_history(&mut self, from: &mut Self) {
        self.history = take(&mut from.history);
    }

    /// A step that fails stays where it was.
    pub(super) fn retrace(&mut self, direction: Direction) -> Result<Delta, Problem> {
        let verb = if direction == Direction::Undo { "undo" } else { "redo" };
        let nothing = || Problem::error(format!("there is nothing to {verb}"));
        let mut changes = self.history.stacks(direction).0.pop_back().ok_or_else(nothing)?;
        let delta = self.store_all(&mut changes);
        let (from, to) = self.history.stacks(direction);
        if delta.is_ok() { to } else { from }.push_back(changes);
        delta
    }
}
