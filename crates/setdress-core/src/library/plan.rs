//! The rules of one kind of room, after replacement, `OFF` and amendment.

use std::{collections::BTreeMap, sync::OnceLock};

use super::{Library, Listing, Ready, SetId, fold, is_under, rulebook::Gathering};
use crate::{
    Name, Origin, Problem,
    content::{Amendment, Prop, SiteKind, Statement},
};

const PAGE: usize = 16;

/// All that a room's rules and props depend on. Rooms with equal settings share a plan.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Setting {
    files: Gathering,
    /// The room's own.
    pub sets: Vec<SetId>,
    /// The folded names of its venue's shops.
    pub shops: Vec<Name>,
}

impl Setting {
    pub fn new(library: &Library, venue: Option<&str>, grammar: Option<&str>, sets: Vec<SetId>) -> Self {
        let shops = venue.map(|venue| library.goods.shops_of(venue)).unwrap_or_default();
        Self { files: library.rulebook.gather(venue, grammar), sets, shops }
    }

    /// Indices into the rulebook's files.
    pub fn files(&self) -> impl Iterator<Item = usize> {
        self.files.iter().map(|(file, _)| *file)
    }
}

#[derive(Debug)]
pub(crate) struct Plan {
    pub setting: Setting,
    /// One for each definition of the rulebook. A page is made when it is needed, since most are for other rooms.
    pages: Vec<OnceLock<Box<[Gathered; PAGE]>>>,
    /// The live rules, by folded id.
    live: BTreeMap<Name, u32>,
    /// The live outdoor rules, from the first gathered.
    pub outdoor: Vec<u32>,
    /// `OFF`, `ADD` and `REMOVE` that found nothing to act on, and what they named.
    pub idle: Vec<(Name, Origin)>,
}

/// How one definition stands in a plan.
#[derive(Debug, Default)]
pub(crate) struct Gathered {
    /// Higher is tried first. Zero if it is not gathered, or no longer live.
    pub rank: u32,
    /// What ended it, and whether that was `OFF` rather than a replacement.
    pub ended: Option<(Origin, bool)>,
    /// The families whose `PROP_SETS` it may draw from, besides its own.
    pub(super) lenders: Vec<Name>,
    /// Its entries, if they were amended.
    amended: Option<Vec<Prop>>,
    ready: OnceLock<Result<Box<Ready>, Problem>>,
}

impl Plan {
    pub fn new(library: &Library, setting: Setting) -> Self {
        let book = &library.rulebook;
        let pages = book.definitions.chunks(PAGE).map(|_| OnceLock::new()).collect();
        let (files, mut rank) = (setting.files.clone(), 0);
        let mut plan = Self { setting, pages, live: BTreeMap::new(), outdoor: Vec::new(), idle: Vec::new() };
        for (file, lender) in files {
            let mut definition = book.files[file].first_rule;
            for statement in &book.files[file].dressing.statements {
                match statement {
                    Statement::Define(rule) => {
                        plan.end(&rule.id, &rule.origin, false);
                        plan.live.insert(fold(&rule.id), definition);
                        rank += 1;
                        *plan.standing_mut(definition) =
                            Gathered { rank, lenders: vec![lender.clone()], ..Gathered::default() };
                        definition += 1;
                    }
                    Statement::Off(id, origin) => plan.end(id, origin, true),
                    Statement::Amend(amendment) => plan.amend(library, amendment, &lender, file),
                }
            }
        }
        let mut outdoor: Vec<_> =
            plan.live.values().copied().filter(|&rule| book.rule(rule).site != SiteKind::Level).collect();
        outdoor.sort_by_key(|&rule| plan.standing(rule).rank);
        Self { outdoor, ..plan }
    }

    fn end(&mut self, id: &Name, origin: &Origin, off: bool) {
        match self.live.remove(&fold(id)) {
            Some(ended) => {
                *self.standing_mut(ended) = Gathered { ended: Some((origin.clone(), off)), ..Gathered::default() }
            }
            None if off => self.idle.push((id.clone(), origin.clone())),
            None => {}
        }
    }

    fn amend(&mut self, library: &Library, amendment: &Amendment, lender: &Name, file: usize) {
        let Some(&definition) = self.live.get(&fold(&amendment.id)) else {
            return self.idle.push((amendment.id.clone(), amendment.origin.clone()));
        };
        let gathered = self.standing_mut(definition);
        gathered.lenders.push(lender.clone());
        let mut idle = Vec::new();
        let props = gathered.amended.get_or_insert_with(|| library.rulebook.rule(definition).props.clone());
        for name in &amendment.remove {
            let (folded, before) = (fold(name), props.len());
            props.retain(|prop| {
                fold(&prop.name()) != folded && !prop.lead.paths.iter().all(|path| is_under(&fold(path), &folded))
            });
            // A later mod may well have replaced the rule with one that lacks the entry.
            let files = &library.rulebook.files;
            if props.len() == before
                && files[library.rulebook.definitions[definition as usize].file].source <= files[file].source
            {
                idle.push((name.clone(), amendment.origin.clone()));
            }
        }
        let added: Vec<_> = amendment.add.iter().map(|prop| fold(&prop.name())).collect();
        props.retain(|prop| !added.contains(&fold(&prop.name())));
        props.extend(amendment.add.iter().cloned());
        self.idle.extend(idle);
    }

    #[inline]
    pub fn standing(&self, definition: u32) -> &Gathered {
        static UNGATHERED: Gathered =
            Gathered { rank: 0, ended: None, lenders: Vec::new(), amended: None, ready: OnceLock::new() };
        self.pages[definition as usize / PAGE].get().map_or(&UNGATHERED, |page| &page[definition as usize % PAGE])
    }

    /// As `standing`, but the definition's own, even if it is not gathered.
    #[inline]
    fn own_standing(&self, definition: u32) -> &Gathered {
        &self.pages[definition as usize / PAGE].get_or_init(Box::default)[definition as usize % PAGE]
    }

    fn standing_mut(&mut self, definition: u32) -> &mut Gathered {
        self.own_standing(definition);
        let page = self.pages[definition as usize / PAGE].get_mut().expect("it has just been made");
        &mut page[definition as usize % PAGE]
    }

    /// A rule's entries, after all amendments.
    pub fn props<'a>(&'a self, library: &'a Library, definition: u32) -> &'a [Prop] {
        self.standing(definition).amended.as_ref().unwrap_or(&library.rulebook.rule(definition).props)
    }

    /// The live rule with this id, or else the last that any file defines with it.
    pub fn named(&self, library: &Library, id: &str) -> Option<u32> {
        let id = fold(id);
        let anywhere = || {
            (0..library.rulebook.definitions.len() as u32)
                .rev()
                .find(|&rule| fold(&library.rulebook.rule(rule).id) == id)
        };
        self.live.get(&id).copied().or_else(anywhere)
    }

    /// The live rules whose `ON` a piece matches, in no useful order.
    #[inline]
    pub fn rules_on(&self, library: &Library, listing: &Listing) -> impl Iterator<Item = u32> + Clone {
        library.rulebook.rules_on(listing).iter().copied().filter(|&rule| self.standing(rule).rank > 0)
    }

    /// A rule with its pieces found and loaded.
    #[inline]
    pub fn ready(&self, library: &Library, definition: u32) -> Result<&Ready, Problem> {
        let prepare = || Ready::new(library, self, definition).map(Box::new);
        self.own_standing(definition).ready.get_or_init(prepare).as_deref().map_err(Clone::clone)
    }

    /// A rule that has placed something, and so is ready.
    #[inline]
    pub fn used(&self, library: &Library, definition: u32) -> &Ready {
        match self.standing(definition).ready.get() {
            Some(Ok(ready)) => ready,
            _ => self.ready(library, definition).expect("a rule is ready before it places"),
        }
    }

    /// The definitions that have been given a site so far.
    pub fn in_use(&self) -> impl Iterator<Item = (u32, &Ready)> {
        let pages =
            self.pages.iter().zip((0..).step_by(PAGE)).filter_map(|(page, first)| Some((first..).zip(&**page.get()?)));
        pages.flatten().filter_map(|(definition, rule)| Some((definition, rule.ready.get()?.as_deref().ok()?)))
    }
}
