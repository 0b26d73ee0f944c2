//! Shops and items, merged across mods.

use std::collections::BTreeMap;

use super::{fold, is_under};
use crate::{
    Name,
    content::{Item, Shop},
};

/// Every map is keyed by folded name.
#[derive(Debug, Default)]
pub(crate) struct Goods {
    pub shops: BTreeMap<Name, Shop>,
    pub items: BTreeMap<Name, Item>,
    room_objects: BTreeMap<Name, Name>,
}

impl Goods {
    pub fn add(&mut self, shops: Vec<Shop>, items: Vec<Item>, room_objects: Vec<(Name, Name)>) {
        self.shops.extend(shops.into_iter().map(|shop| (fold(&shop.name), shop)));
        self.items.extend(items.into_iter().map(|item| (fold(&item.id), item)));
        self.room_objects.extend(room_objects.into_iter().map(|(path, item)| (fold(&path), item)));
    }

    /// By id, or else by the name that it is shown with.
    pub fn item(&self, name: &str) -> Option<&Item> {
        let name = fold(name);
        self.items.get(&name).or_else(|| self.items.values().find(|item| fold(&item.name) == name))
    }

    /// The folded names of the shops that serve a venue.
    pub fn shops_of(&self, venue: &str) -> Vec<Name> {
        let venue = fold(venue);
        let serves = |shop: &Shop| shop.venues.iter().any(|served| fold(served) == venue);
        self.shops.iter().filter(|(_, shop)| serves(shop)).map(|(name, _)| name.clone()).collect()
    }

    /// The id of the item that a piece is, from its folded name. The longest path wins.
    pub fn item_for(&self, piece: &str) -> Option<Name> {
        let by_items = self.items.values().filter_map(|item| Some((fold(item.piece.as_ref()?), &item.id)));
        let by_objects =
            self.room_objects.iter().map(|(path, item)| (path.clone(), self.item(item).map_or(item, |item| &item.id)));
        longest(by_items, piece).or_else(|| longest(by_objects, piece))
    }
}

fn longest<'a>(paths: impl Iterator<Item = (Name, &'a Name)>, piece: &str) -> Option<Name> {
    let matches = paths.filter(|(path, _)| is_under(piece, path));
    matches.min_by_key(|(path, _)| std::cmp::Reverse(path.len())).map(|(_, item)| item.clone())
}
