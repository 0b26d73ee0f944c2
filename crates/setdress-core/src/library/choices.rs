//! The names that a scene or a mod can use.

use std::collections::BTreeSet;

use super::{Library, PieceId, fold};
use crate::Name;

impl Library {
    /// The piece that a placement names.
    pub fn piece_in(&self, set: &str, name: &str) -> Option<PieceId> {
        self.catalog.in_set(self.catalog.set(set)?, &fold(name))
    }

    /// Every venue that has rules or a shop, in lower case.
    pub fn venues(&self) -> BTreeSet<Name> {
        let of_rules = self.rulebook.files.iter().flat_map(|file| &file.dressing.venues);
        of_rules.chain(self.goods.shops.values().flat_map(|shop| &shop.venues)).map(|venue| fold(venue)).collect()
    }

    /// The id of every rule.
    pub fn rules(&self) -> BTreeSet<&Name> {
        self.rulebook.rules().map(|rule| &rule.id).collect()
    }

    /// Every grammar, in lower case.
    pub fn grammars(&self) -> Vec<&Name> {
        self.grammars.keys().collect()
    }
}
