//! A rule as the arrangers use it: its entries in a fixed order, each with the pieces that it can draw.

use std::{array::from_fn, collections::BTreeMap};

use glam::Vec3;

use super::{Catalog, Library, PieceId, Plan, SetId, fold};
use crate::{
    Name, Origin, Problem,
    content::{Count, Edge, Face, Form, Layout, Member, Prop, Shop, ShopLine, Side, SiteKind},
    geometry::Turn,
    place::Body,
    random::Key,
};

/// The most entries in one rule, members included.
const MOST_ENTRIES: usize = 10_000;
/// The most pieces that they can draw, added up.
const MOST_CANDIDATES: usize = 1_000_000;

/// One rule in one [`Plan`], with its pieces found and loaded.
#[derive(Debug)]
pub(crate) struct Ready {
    pub id: Name,
    pub key: Key,
    /// The rule's own entries come first, by id, so that the order in which they are written changes nothing.
    pub entries: Vec<Entry>,
    /// One for each of the rule's own entries. Zero for those that are never drawn.
    pub weights: Vec<f32>,
    /// The own entries that go down before any are drawn.
    pub first: Vec<u16>,
    pub uses_seats: bool,
    pub warnings: Vec<Problem>,
}

/// A [`Prop`] of a rule, a member of one, or a line of a shop.
#[derive(Debug)]
pub(crate) struct Entry {
    pub id: Name,
    pub key: Key,
    /// As written, less its members.
    pub prop: Prop,
    pub turn: Turn,
    /// Most draws per host.
    pub most: u16,
    pub candidates: Vec<Candidate>,
    /// The candidates' keys, in eights. The last is repeated to fill them up.
    pub lots: Vec<[Key; 8]>,
    /// Those that are needed come first.
    pub members: Vec<Follower>,
    /// The entry that is tried in its place.
    pub otherwise: Option<u16>,
    /// What it is, if it stands for a shop's line.
    pub good: Option<Good>,
}

/// A piece that an entry can draw.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    pub piece: PieceId,
    pub key: Key,
    /// As it stands, with its roll.
    pub body: Body,
    /// Degrees about its own +Z.
    pub roll: f32,
    /// Half its narrower side, half its wider side, and its height.
    pub needs: Vec3,
    /// Of its body.
    pub looseness: f32,
}

impl Candidate {
    /// The roll that lays a book on its back cover.
    pub const FLAT: f32 = 90.0;

    fn new(piece: PieceId, key: Key, body: Body, roll: f32) -> Self {
        Self {
            piece,
            key,
            body,
            roll,
            needs: Vec3::new(body.half().min_element(), body.half().max_element(), body.height),
            looseness: body.looseness(),
        }
    }

    /// An upright candidate, tipped sideways.
    pub fn rolled(self, roll: f32) -> Self {
        Self::new(self.piece, self.key, self.body.rolled(roll), roll)
    }
}

/// A member of an entry.
#[derive(Debug)]
pub(crate) struct Follower {
    pub entry: u16,
    pub side: Side,
    pub gap: [f32; 2],
    pub count: Count,
    /// How many must go in.
    pub needed: usize,
}

/// A line of a shop.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Good {
    /// Folded.
    pub shop: Name,
    pub item: Name,
    pub stock: Option<u32>,
}

impl Prop {
    /// Its `id`, or the default that is made from `lead`.
    pub fn name(&self) -> Name {
        self.id.clone().unwrap_or_else(|| {
            let mut name = self.lead.paths.join("+");
            for (sign, words) in [('+', &self.lead.any_of), ('-', &self.lead.none_of)] {
                words.iter().for_each(|word| name.extend([sign].into_iter().chain(word.chars())));
            }
            name.into()
        })
    }

    pub(crate) fn lead_origin(&self) -> &Origin {
        if self.lead.origin.line > 0 { &self.lead.origin } else { &self.origin }
    }

    /// A piece as this entry would stand it, if it can be a prop.
    pub(crate) fn candidate(
        &self,
        catalog: &Catalog,
        piece: PieceId,
        outdoors: bool,
    ) -> Result<Option<Candidate>, Problem> {
        let listing = &catalog[piece];
        let is_allowed = if outdoors { listing.can_be_decor()? } else { listing.can_be_prop()? };
        if !is_allowed {
            return Ok(None);
        }
        let upright = Candidate::new(piece, listing.key, listing.loaded().body, 0.0);
        let lies = !outdoors && matches!(self.form, Form::Stack(_)) && listing.loaded().is_bookish();
        Ok(Some(if lies { upright.rolled(Candidate::FLAT) } else { upright }))
    }
}

impl Ready {
    /// The id of an object, from its rule on.
    pub fn object_id(&self, entry: u16, ordinal: u16) -> Name {
        smol_str::format_smolstr!("{}:{}#{ordinal}", self.id, self.entries[usize::from(entry)].id)
    }

    pub(super) fn new(library: &Library, plan: &Plan, definition: u32) -> Result<Self, Problem> {
        let (book, gathered) = (&library.rulebook, plan.standing(definition));
        let rule = book.rule(definition);
        let families = gathered.lenders.iter().chain([&book.files[book.definitions[definition as usize].file].family]);
        let prop_sets =
            families.flat_map(|family| book.prop_sets(family)).filter_map(|name| library.catalog.set(name)).collect();
        let (id, key, uses_seats) =
            (rule.id.clone(), Key::of(&fold(&rule.id)), rule.clear.is_some() || by_seat(rule.edge));
        let ready = Self {
            id,
            key,
            entries: Vec::new(),
            weights: Vec::new(),
            first: Vec::new(),
            uses_seats,
            warnings: Vec::new(),
        };
        let mut builder = Builder {
            library,
            room_sets: &plan.setting.sets,
            prop_sets,
            outdoors: rule.site != SiteKind::Level,
            ids: BTreeMap::new(),
            drawable: 0,
            ready,
        };
        if let Layout::Stock { .. } = rule.layout {
            builder.add_goods(&plan.setting.shops)?;
        } else {
            builder.add_props(plan.props(library, definition))?;
        }
        Ok(builder.ready)
    }
}

fn by_seat(edge: Edge) -> bool {
    matches!(edge, Edge::Seat | Edge::Reach)
}

struct Builder<'a> {
    library: &'a Library,
    room_sets: &'a [SetId],
    prop_sets: Vec<SetId>,
    outdoors: bool,
    /// How often each folded id has been asked for.
    ids: BTreeMap<Name, u32>,
    /// How many candidates its entries have.
    drawable: usize,
    ready: Ready,
}

impl Builder<'_> {
    fn add_props(&mut self, props: &[Prop]) -> Result<(), Problem> {
        let mut props: Vec<_> = props.iter().collect();
        props.sort_by_cached_key(|prop| fold(&prop.name()));
        for prop in &props {
            let index = self.add(prop.name(), prop)?;
            let entry = &self.ready.entries[usize::from(index)];
            self.ready.weights.push(if prop.per_seat || entry.candidates.is_empty() { 0.0 } else { prop.weight });
            if prop.required || prop.per_seat {
                self.ready.first.push(index);
            }
        }
        // What belongs at a seat has the least choice of spot.
        let at_seat = |prop: &Prop| prop.per_seat || prop.edge == Some(Edge::Seat);
        self.ready.first.sort_by_key(|&index| !at_seat(props[usize::from(index)]));
        props.iter().zip(0..).try_for_each(|(prop, index)| self.add_dependants(index, prop))
    }

    /// Adds the members of the entry at `lead`, and what stands in for it.
    fn add_dependants(&mut self, lead: u16, written: &Prop) -> Result<(), Problem> {
        if let Some(other) = &written.otherwise {
            let entry = self.add(other.name(), other)?;
            self.ready.entries[usize::from(lead)].otherwise = Some(entry);
            self.add_dependants(entry, other)?;
        }
        let mut followers = Vec::new();
        for Member { prop, side, gap, count, optional } in &written.with {
            let own = prop.name();
            let short = own.rsplit('/').next().unwrap_or(&own);
            let entry = self.add(format!("{}.{short}", self.ready.entries[usize::from(lead)].id).into(), prop)?;
            self.add_dependants(entry, prop)?;
            let needed = if *optional || prop.chance < 1.0 { 0 } else { count.min.into() };
            followers.push(Follower { entry, side: *side, gap: *gap, count: *count, needed });
        }
        followers.sort_by_key(|follower| follower.needed == 0);
        self.ready.entries[usize::from(lead)].members = followers;
        Ok(())
    }

    fn add_goods(&mut self, shops: &[Name]) -> Result<(), Problem> {
        let goods = &self.library.goods;
        let mut prices = Vec::new();
        for name in shops {
            let Shop { lines, .. } = &goods.shops[name];
            let mut lines: Vec<_> = lines.iter().collect();
            lines.sort_by_cached_key(|line| fold(&line.item));
            lines.dedup_by_key(|line| fold(&line.item));
            for ShopLine { item, stock, .. } in lines {
                let Some((item, piece)) = goods.item(item).and_then(|item| Some((item, item.piece.clone()?))) else {
                    continue;
                };
                let mut prop = Prop::new(piece);
                prop.origin = item.origin.clone();
                let index = self.add(item.id.clone(), &prop)?;
                let entry = &mut self.ready.entries[usize::from(index)];
                entry.good = Some(Good { shop: name.clone(), item: item.id.clone(), stock: *stock });
                prices.push(item.price.filter(|&price| price > 0.0));
            }
        }
        // Odds go with the root of the price, so that a dear line is rare but seen. No price counts as the cheapest.
        let cheapest = prices.iter().flatten().copied().reduce(f32::min).unwrap_or(1.0);
        self.ready.weights = prices.iter().map(|price| (cheapest / price.unwrap_or(cheapest)).sqrt()).collect();
        Ok(())
    }

    fn add(&mut self, name: Name, prop: &Prop) -> Result<u16, Problem> {
        if self.ready.entries.len() == MOST_ENTRIES {
            let message = format!("the rule `{}` has more than the limit of {MOST_ENTRIES} entries", self.ready.id);
            return Err(Problem::error(message).at(&prop.origin));
        }
        let id = self.unique(name);
        let candidates = self.candidates(prop)?;
        self.drawable += candidates.len();
        if self.drawable > MOST_CANDIDATES {
            let message =
                format!("the entries of `{}` match more than the limit of {MOST_CANDIDATES} pieces", self.ready.id);
            return Err(Problem::error(message).at(&prop.origin));
        }
        self.ready.uses_seats |= prop.per_seat || prop.face == Some(Face::Seat) || prop.edge.is_some_and(by_seat);
        self.ready.entries.push(Entry {
            key: Key::of(&fold(&id)),
            id,
            prop: Prop { with: Vec::new(), otherwise: None, ..prop.clone() },
            turn: Turn::degrees(prop.turn),
            most: prop.max.unwrap_or(if prop.required && !prop.per_seat { 1 } else { u16::MAX }),
            lots: candidates.chunks(8).map(|some| from_fn(|lane| some[lane.min(some.len() - 1)].key)).collect(),
            candidates,
            members: Vec::new(),
            otherwise: None,
            good: None,
        });
        Ok(self.ready.entries.len() as u16 - 1)
    }

    /// Two entries may well have one `LEAD`.
    fn unique(&mut self, name: Name) -> Name {
        match *self.ids.entry(fold(&name)).and_modify(|uses| *uses += 1).or_insert(1) {
            1 => name,
            twin => self.unique(format!("{name}-{twin}").into()),
        }
    }

    fn candidates(&mut self, prop: &Prop) -> Result<Vec<Candidate>, Problem> {
        let (catalog, lead, folded) = (&self.library.catalog, &prop.lead, prop.lead.folded());
        for sets in [self.room_sets, &self.prop_sets] {
            let pieces = catalog.matching(&folded, sets).into_iter();
            let candidates = pieces
                .filter_map(|piece| prop.candidate(catalog, piece, self.outdoors).transpose())
                .collect::<Result<Vec<_>, _>>()?;
            if !candidates.is_empty() {
                return Ok(candidates);
            }
        }
        let usable = [self.room_sets, &self.prop_sets].concat();
        self.ready.warnings.push(self.library.no_prop(lead, &usable, self.ready.warnings.len()).at(prop.lead_origin()));
        Ok(Vec::new())
    }
}
