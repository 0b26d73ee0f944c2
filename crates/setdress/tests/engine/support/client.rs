//! A game's side of the diffs.

use std::collections::BTreeMap;

use setdress::{Diff, Dresser, Placement};

/// Knows only what it has been told.
#[derive(Default)]
pub struct Client(pub BTreeMap<String, Placement>);

impl Client {
    pub fn new(dresser: &Dresser) -> Self {
        let mut client = Self::default();
        client.apply(Diff { added: super::placed(dresser), ..Diff::default() });
        client
    }

    /// Fails on a diff that names what is not there, adds what is, or moves a thing to where it stands.
    pub fn apply(&mut self, Diff { added, moved, removed, .. }: Diff) {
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
        self.0.values().map(Placement::digest).fold(0, u64::wrapping_add)
    }

    #[track_caller]
    pub fn assert_sees(&self, dresser: &Dresser, context: &impl std::fmt::Debug) {
        let truth = Self::new(dresser).0;
        for id in truth.keys().chain(self.0.keys()) {
            assert_eq!(self.0.get(id), truth.get(id), "after {context:?}");
        }
    }
}
