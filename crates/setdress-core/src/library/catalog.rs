//! Every piece of every set, and how to find one by name.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::{Index, Range},
    sync::OnceLock,
};

use foldhash::HashMapExt;

use super::{fold, is_under, shape::Measured};
use crate::{
    Name,
    content::{Filter, Piece, Set},
    random::Key,
};

/// A piece in a [`Library`](super::Library).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PieceId(u32);

impl PieceId {
    /// Its place among [`Library::pieces`](super::Library::pieces).
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A set in the catalog. Those of later mods are greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SetId(u32);

/// A piece, and what has been worked out about it so far.
#[derive(Debug)]
pub(crate) struct Listing {
    pub piece: Piece,
    pub set: SetId,
    pub folded: Name,
    /// From the names of the set and the piece.
    pub key: Key,
    pub is_seat: bool,
    pub(super) measured: Measured,
    /// The rules whose `ON` it matches.
    pub(super) rules: OnceLock<Box<[u32]>>,
    pub(super) item: OnceLock<Option<Name>>,
}

#[derive(Debug)]
pub(crate) struct Catalog {
    /// By set, and then by folded name.
    listings: Vec<Listing>,
    sets: Vec<(Name, Range<u32>)>,
    set_ids: BTreeMap<Name, SetId>,
    /// The pieces that are spelled exactly so, for names that only one set has.
    unique: foldhash::HashMap<Name, PieceId>,
}

impl Catalog {
    pub fn new(sets: Vec<Set>) -> Self {
        let count = sets.iter().map(|set| set.pieces.len()).sum();
        let (mut set_ids, mut merged) = (BTreeMap::new(), Vec::<Set>::new());
        for set in sets {
            match *set_ids.entry(fold(&set.name)).or_insert(SetId(merged.len() as u32)) {
                SetId(id) if id as usize == merged.len() => merged.push(set),
                SetId(id) => merged[id as usize].pieces.extend(set.pieces),
            }
        }
        let (mut listings, mut sets) = (Vec::<Listing>::with_capacity(count), Vec::new());
        for Set { name, pieces } in merged {
            let (start, set, key) = (listings.len() as u32, SetId(sets.len() as u32), Key::of(&fold(&name)));
            let mut order: Vec<_> = pieces.iter().map(|piece| fold(&piece.name)).zip(0..).collect();
            let mut pieces: Vec<_> = pieces.into_iter().map(Some).collect();
            order.sort();
            for (folded, piece) in order.into_iter().filter_map(|(folded, index)| Some((folded, pieces[index].take()?)))
            {
                // Of pieces with one name, the latest mod's comes last.
                listings.pop_if(|earlier| earlier.set == set && earlier.folded == folded);
                listings.push(Listing {
                    set,
                    key: key.and(Key::of(&folded)),
                    is_seat: is_under(&folded, "seat") || piece.tags.iter().any(|tag| tag.eq_ignore_ascii_case("seat")),
                    folded,
                    piece,
                    measured: Measured::default(),
                    rules: OnceLock::new(),
                    item: OnceLock::new(),
                });
            }
            sets.push((name, start..listings.len() as u32));
        }
        let mut uses = foldhash::HashMap::<&str, u32>::new();
        // Most pieces may be in one set, which has no name twice.
        let largest =
            sets.iter().map(|(_, range)| range.clone()).max_by_key(ExactSizeIterator::len).unwrap_or_default();
        for (listing, _) in listings.iter().zip(0..).filter(|(_, id)| !largest.contains(id)) {
            *uses.entry(&listing.folded).or_default() += 1;
        }
        for listing in &listings[largest.start as usize..largest.end as usize] {
            uses.entry(&listing.folded).and_modify(|count| *count += 1);
        }
        let mut unique = foldhash::HashMap::with_capacity(count);
        let alone =
            listings.iter().zip(0..).filter(|(listing, _)| uses.get(&*listing.folded).is_none_or(|&count| count == 1));
        unique.extend(alone.map(|(listing, id)| (listing.piece.name.clone(), PieceId(id))));
        Self { listings, sets, set_ids, unique }
    }

    pub fn ids(&self) -> impl Iterator<Item = PieceId> + use<> {
        (0..self.listings.len() as u32).map(PieceId)
    }

    /// Those of later mods come first.
    pub fn all_sets(&self) -> impl Iterator<Item = SetId> + use<> {
        (0..self.sets.len() as u32).rev().map(SetId)
    }

    pub fn set(&self, name: &str) -> Option<SetId> {
        self.set_ids.get(&fold(name)).copied()
    }

    pub fn set_name(&self, set: SetId) -> &Name {
        &self.sets[set.0 as usize].0
    }

    pub fn set_names(&self) -> impl Iterator<Item = &str> {
        self.sets.iter().map(|(name, _)| name.as_str())
    }

    /// The piece with this name: from the first of `sets` that has one, or else from any set.
    #[inline]
    pub fn named(&self, name: &str, sets: &[SetId]) -> Option<PieceId> {
        self.unique.get(name).copied().or_else(|| {
            let folded = fold(name);
            sets.iter().copied().chain(self.all_sets()).find_map(|set| self.in_set(set, &folded))
        })
    }

    pub fn in_set(&self, set: SetId, folded: &str) -> Option<PieceId> {
        self.beginning(set, folded).next().filter(|&id| self[id].folded == folded)
    }

    /// The pieces of `sets` that pass a folded filter.
    pub fn matching<'a>(&'a self, filter: &'a Filter, sets: &[SetId]) -> Vec<PieceId> {
        let under = |set, path: &'a Name| self.beginning(set, path).filter(|&id| is_under(&self[id].folded, path));
        let paths = BTreeSet::from_iter(&filter.paths);
        let near =
            BTreeSet::from_iter(sets).into_iter().flat_map(|&set| paths.iter().flat_map(move |path| under(set, path)));
        let mut found: Vec<_> = near.collect();
        found.sort_unstable();
        found.dedup();
        found.retain(|&id| filter.narrows_to(&self[id].folded, &self[id].piece.tags));
        found
    }

    /// Every piece's name and every path that leads to one, for suggestions.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        let names = self.listings.iter().map(|listing| listing.piece.name.as_str());
        names.flat_map(|name| name.match_indices('/').map(|(end, _)| &name[..end]).chain([name]))
    }

    fn beginning(&self, set: SetId, prefix: &str) -> impl Iterator<Item = PieceId> {
        let range = self.sets[set.0 as usize].1.clone();
        let listings = &self.listings[range.start as usize..range.end as usize];
        let first = range.start + listings.partition_point(|listing| listing.folded.as_str() < prefix) as u32;
        (first..range.end).map(PieceId).take_while(move |&id| self[id].folded.starts_with(prefix))
    }
}

impl Index<PieceId> for Catalog {
    type Output = Listing;

    #[inline]
    fn index(&self, id: PieceId) -> &Listing {
        &self.listings[id.0 as usize]
    }
}

impl Listing {
    /// `filter` must be folded.
    pub fn passes(&self, filter: &Filter) -> bool {
        filter.passes(&self.folded, &self.piece.tags)
    }

    pub fn is_tree(&self) -> bool {
        is_under(&self.folded, "tree")
    }

    /// Whether the name or a tag contains a folded word.
    pub fn mentions(&self, word: &str) -> bool {
        mentions(&self.folded, &self.piece.tags, word)
    }
}

fn mentions(name: &str, tags: &[Name], word: &str) -> bool {
    name.contains(word) || tags.iter().any(|tag| fold(tag).contains(word))
}

impl Filter {
    /// Both the filter and the name must be folded.
    pub(crate) fn passes(&self, name: &str, tags: &[Name]) -> bool {
        self.paths.iter().any(|path| is_under(name, path)) && self.narrows_to(name, tags)
    }

    /// As [`Filter::passes`], by its words alone.
    fn narrows_to(&self, name: &str, tags: &[Name]) -> bool {
        (self.any_of.is_empty() || self.any_of.iter().any(|word| mentions(name, tags, word)))
            && !self.none_of.iter().any(|word| mentions(name, tags, word))
    }

    pub(crate) fn folded(&self) -> Self {
        let words = |words: &[Name]| words.iter().map(|word| word.to_lowercase().into()).collect();
        let paths = self.paths.iter().map(|path| fold(path)).collect();
        Self { paths, any_of: words(&self.any_of), none_of: words(&self.none_of), origin: self.origin.clone() }
    }
}
