//! Shops and items, merged across mods.

use std::{collections::BTreeMap, sync::OnceLock};

use super::fold;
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
    /// Keys of `items`, by the name that an item is shown with and by its piece. They are made once all mods are in.
    by_name: OnceLock<BTreeMap<Name, Name>>,
    by_piece: OnceLock<BTreeMap<Name, Name>>,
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
        self.items
            .get(&name)
            .or_else(|| self.items.get(self.by_name.get_or_init(|| self.index(|item| Some(&item.name))).get(&name)?))
    }

    /// The folded names of the shops that serve a venue.
    pub fn shops_of(&self, venue: &str) -> Vec<Name> {
        let venue = fold(venue);
        let serves = |shop: &Shop| shop.venues.iter().any(|served| fold(served) == venue);
        self.shops.iter().filter(|(_, shop)| serves(shop)).map(|(name, _)| name.clone()).collect()
    }

    /// The id of the item that a piece is, from its folded name. The longest path wins.
    pub fn item_for(&self, piece: &str) -> Option<Name> {
        let by_piece = self.by_piece.get_or_init(|| self.index(|item| item.piece.as_ref()));
        let by_objects =
            || longest(&self.room_objects, piece).map(|name| self.item(name).map_or(name, |item| &item.id));
        longest(by_piece, piece).map(|key| &self.items[key].id).or_else(by_objects).cloned()
    }

    /// The key of the first item with each value of a field.
    fn index(&self, field: impl Fn(&Item) -> Option<&Name>) -> BTreeMap<Name, Name> {
        self.items.iter().rev().filter_map(|(key, item)| Some((fold(field(item)?), key.clone()))).collect()
    }
}

fn longest<'a>(by_path: &'a BTreeMap<Name, Name>, piece: &str) -> Option<&'a Name> {
    let mut paths = std::iter::successors(Some(piece), |path| Some(path.rsplit_once('/')?.0));
    paths.find_map(|path| by_path.get(path))
}
