//! What an edit changed.

use std::sync::Arc;

use super::Placement;
use crate::Batch;

/// Takes a client from one state to the next. Apply `removed` first: an id whose piece changed is removed and added.
///
/// Each list is in the order of its ids.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diff {
    /// New objects.
    pub added: Vec<Placement>,
    /// Objects that keep their piece, and have a new transform or carrier.
    pub moved: Vec<Placement>,
    /// The ids of objects that are gone.
    pub removed: Vec<String>,
    /// The ids of batches of plants that are gone. One that has changed is removed and added.
    pub removed_batches: Vec<String>,
    /// New batches of plants.
    pub added_batches: Vec<Arc<Batch>>,
}

impl Diff {
    /// Whether nothing changed.
    pub fn is_empty(&self) -> bool {
        let has_plants = !self.added_batches.is_empty() || !self.removed_batches.is_empty();
        self.added.is_empty() && self.moved.is_empty() && self.removed.is_empty() && !has_plants
    }
}

/// Some placements as they were, and as they are now. Those that are in neither list have not changed.
#[derive(Debug, Default)]
pub(super) struct Delta {
    pub before: Vec<Placement>,
    pub after: Vec<Placement>,
}

impl Delta {
    /// This, followed by `next`.
    pub fn then(mut self, mut next: Self) -> Self {
        if !self.after.is_empty() && !next.before.is_empty() {
            let ids = |list: &[Placement]| {
                list.iter().map(|placement| placement.id.clone()).collect::<foldhash::HashSet<_>>()
            };
            let (made, used) = (ids(&self.after), ids(&next.before));
            self.after.retain(|placement| !used.contains(&placement.id));
            next.before.retain(|placement| !made.contains(&placement.id));
        }
        self.before.append(&mut next.before);
        self.after.append(&mut next.after);
        self
    }

    /// Each in turn. They are joined by halves, so that a long run costs little more than its length.
    pub fn of_all(mut steps: Vec<Self>) -> Self {
        if steps.len() < 2 {
            return steps.pop().unwrap_or_default();
        }
        let later = steps.split_off(steps.len() / 2);
        Self::of_all(steps).then(Self::of_all(later))
    }
}

impl From<Delta> for Diff {
    fn from(Delta { mut before, mut after }: Delta) -> Self {
        before.sort_unstable_by(|a, b| a.id.cmp(&b.id));
        after.sort_unstable_by(|a, b| a.id.cmp(&b.id));
        let (mut diff, mut before) = (Self::default(), before.into_iter().peekable());
        for new in after {
            while let Some(old) = before.next_if(|old| old.id < new.id) {
                diff.removed.push(old.id);
            }
            match before.next_if(|old| old.id == new.id) {
                Some(old) if old == new => {}
                Some(old) if (&old.set, &old.piece, &old.strand) == (&new.set, &new.piece, &new.strand) => {
                    diff.moved.push(new)
                }
                old => {
                    diff.removed.extend(old.map(|old| old.id));
                    diff.added.push(new);
                }
            }
        }
        diff.removed.extend(before.map(|old| old.id));
        diff
    }
}
