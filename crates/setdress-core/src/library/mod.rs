//! Mods, merged and ready to dress with. Pieces are loaded and measured when they are first needed.

mod catalog;
mod choices;
mod entry;
mod goods;
mod missing;
mod notes;
mod plan;
mod rulebook;
mod shape;
mod surface;
mod vet;

use std::collections::BTreeMap;

pub use catalog::PieceId;
pub(crate) use catalog::{Catalog, Listing, SetId};
pub(crate) use entry::{Candidate, Entry, Follower, Good, Ready};
pub(crate) use goods::Goods;
pub(crate) use plan::{Plan, Setting};
pub(crate) use rulebook::{Definition, Rulebook};
pub(crate) use shape::{PROP_LIMIT, Shape};
pub(crate) use surface::{MARGIN, Surface};

use crate::{
    Name, Problem,
    content::{Grammar, Item, Mod, Piece},
    geometry::Mesh,
    measure::Level,
    save::Thing,
};

/// Mods, merged and ready to dress with. Many dressers can share one, and with it all that was measured.
#[derive(Debug)]
pub struct Library {
    pub(crate) catalog: Catalog,
    pub(crate) rulebook: Rulebook,
    pub(crate) goods: Goods,
    /// By folded name.
    pub(crate) grammars: BTreeMap<Name, Grammar>,
    /// The set and the piece that stand for geometry which is made for one spot.
    pub(crate) generated: (Name, Piece),
}

impl Library {
    /// Merges mods that are given in load order.
    ///
    /// # Errors
    /// A `BASE` that names no file or that leads back to its own, or a number that is out of range.
    pub fn new(mods: impl IntoIterator<Item = Mod>) -> Result<Self, Problem> {
        let (mut sets, mut dressings, mut goods, mut grammars) =
            (Vec::new(), Vec::new(), Goods::default(), BTreeMap::new());
        for content in mods {
            vet::vet(&content)?;
            sets.extend(content.sets);
            dressings.push(content.dressings);
            goods.add(content.shops, content.items, content.room_objects);
            grammars.extend(content.grammars.into_iter().map(|grammar| (fold(&grammar.name), grammar)));
        }
        let generated = ("generated".into(), Piece::new("Strand", Mesh::default()));
        Ok(Self { generated, catalog: Catalog::new(sets), rulebook: Rulebook::new(dressings)?, goods, grammars })
    }

    /// Every piece, by set and then by name.
    pub fn pieces(&self) -> impl Iterator<Item = PieceId> {
        self.catalog.ids()
    }

    /// The piece as its set gives it.
    pub fn piece(&self, id: PieceId) -> &Piece {
        &self.catalog[id].piece
    }

    /// The name of the piece's set.
    pub fn set_of(&self, id: PieceId) -> &str {
        self.catalog.set_name(self.catalog[id].set)
    }

    /// The piece's levels, highest first. They are in metres, with the piece turned so that its front is +Z.
    ///
    /// # Errors
    /// The piece's model cannot be loaded.
    pub fn levels(&self, id: PieceId) -> Result<impl Iterator<Item = &Level>, Problem> {
        Ok(self.catalog[id].surfaces()?.iter().map(|surface| &surface.level))
    }

    /// Measures a piece now, for every use, as a loading screen might. Otherwise that waits until it is needed.
    ///
    /// # Errors
    /// The piece's model cannot be loaded.
    pub fn measure(&self, id: PieceId) -> Result<(), Problem> {
        let (listing, shape) = (&self.catalog[id], self.catalog[id].shape()?);
        listing.surfaces()?;
        shape.bulk();
        if listing.can_be_decor()? {
            listing.tray();
            shape.pitch();
        }
        // A piece that is too wide to stand outdoors may still have another use.
        _ = listing.massing(glam::Vec3::ONE);
        Ok(())
    }

    /// The piece that a thing is: from its own set, or else from any.
    pub(crate) fn piece_of(&self, thing: &Thing) -> Option<PieceId> {
        self.catalog.named(&thing.piece, self.catalog.set(&thing.set).as_slice())
    }

    /// The item with this id, or else with this name.
    pub fn item(&self, id: &str) -> Option<&Item> {
        self.goods.item(id)
    }

    /// The item that a piece is, from an item's `piece` or else from a mod's `room_objects`.
    pub(crate) fn item_of(&self, id: PieceId) -> Option<&Name> {
        let listing = &self.catalog[id];
        listing.item.get_or_init(|| self.goods.item_for(&listing.folded)).as_ref()
    }
}

/// A name as it is compared: in lower case, with no slash or space at either end.
pub(crate) fn fold(name: &str) -> Name {
    smol_str::StrExt::to_lowercase_smolstr(name.trim_matches(['/', ' ']))
}

/// Whether a folded name begins with a folded path, by whole segments.
pub(crate) fn is_under(name: &str, path: &str) -> bool {
    name.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
