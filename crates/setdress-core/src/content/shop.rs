//! Shops and the items that they sell.

use crate::{Name, Origin};

/// A `.ulshop` file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shop {
    /// Stock is counted per building and this name.
    pub name: Name,
    /// The venues whose shelves it fills.
    pub venues: Vec<Name>,
    /// What it sells.
    pub lines: Vec<ShopLine>,
    /// Where it is written.
    pub origin: Origin,
}

/// One thing that a shop sells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShopLine {
    /// An item's id.
    pub item: Name,
    /// How many a restocked shop has. `None` is no limit.
    pub stock: Option<u32>,
    /// Where it is written.
    pub origin: Origin,
}

/// What an object is to the player: a `.ulitem` file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Item {
    /// The file's stem, by which shops and results name it.
    pub id: Name,
    /// For display.
    pub name: Name,
    /// The path of the pieces that are this item.
    pub piece: Option<Name>,
    /// In any currency. Cheap goods are stocked more often than dear ones.
    pub price: Option<f32>,
    /// Where its `Piece` is written, or else the file.
    pub origin: Origin,
}
