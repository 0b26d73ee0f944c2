//! What an edit changed.

use super::Placement;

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
}

impl Diff {
    /// Whether nothing changed.
    pub fn is_empty(&self) -> bool {
        self.added.is_empty() && self.moved.is_empty() && self.removed.is_empty()
    }

    pub(super) fn between(mut before: Vec<Placement>, mut after: Vec<Placement>) -> Self {
        before.sort_unstable_by(|a, b| a.id.cmp(&b.id));
        after.sort_unstable_by(|a, b| a.id.cmp(&b.id));
        let (mut diff, mut before) = (Self::default(), before.into_iter().peekable());
        for new in after {
            while let Some(old) = before.next_if(|old| old.id < new.id) {
                diff.removed.push(old.id);
            }
            match before.next_if(|old| old.id == new.id) {
                Some(old) if old == new => {}
                Some(old) if (&old.set, &old.piece) == (&new.set, &new.piece) => diff.moved.push(new),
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
