//! A game's side of the diffs.

use std::{collections::BTreeMap, sync::Arc};

use setdress::{Batch, Diff, Dresser, Placement};

/// Knows only what it has been told.
#[derive(Default)]
pub struct Client(pub BTreeMap<String, Placement>, pub BTreeMap<String, Arc<Batch>>);

impl Client {
    pub fn new(dresser: &Dresser) -> Self {
        let mut client = Self::default();
        client.apply(dresser.everything());
        client
    }

    /// Fails on a diff that names what is not there, adds what is, or moves a thing to where it stands.
    pub fn apply(&mut self, Diff { added, moved, removed, removed_batches, added_batches }: Diff) {
        for id in removed_batches {
            assert!(self.1.remove(&id).is_some(), "`{id}` is removed, and was not there");
        }
        for new in added_batches {
            assert!(self.1.insert(new.id.clone(), new).is_none(), "a batch's id is used twice");
        }
        for id in removed {
            assert!(self.0.remove(&id).is_some(), "`{id}` is removed, and was not there");
        }
        for new in moved {
            let old = self.0.insert(new.id.clone(), new.clone()).expect("what is moved was there");
            assert!(old != new && old.piece == new.piece, "{old:?} is moved to {new:?}");
        }
        for new in added {
            assert_eq!(self.0.insert(new.id.clone(), new), None, "an id is used twice");
        }
    }

    pub fn drawn_hash(&self) -> u64 {
        self.0
            .values()
            .map(Placement::digest)
            .chain(self.1.values().map(|batch| batch.digest()))
            .fold(0, u64::wrapping_add)
    }

    #[track_caller]
    pub fn assert_sees(&self, dresser: &Dresser, context: &impl std::fmt::Debug) {
        let Self(truth, batches) = Self::new(dresser);
        for id in batches.keys().chain(self.1.keys()) {
            assert!(self.1.get(id) == batches.get(id), "`{id}` differs after {context:?}");
        }
        for id in truth.keys().chain(self.0.keys()) {
            assert_eq!(self.0.get(id), truth.get(id), "after {context:?}");
        }
    }
}
