//! The rules of one kind of room, after replacement, `OFF` and amendment.

use std::{collections::BTreeMap, sync::OnceLock};

use super::{Library, Listing, Ready, SetId, fold, is_under, rulebook::Gathering};
use crate::{
    Name, Origin, Problem,
    content::{Amendment, Prop, SiteKind, Statement},
};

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
    /// One for each definition of the rulebook.
    rules: Vec<Gathered>,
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
        let rules = book.definitions.iter().map(|_| Gathered::default()).collect();
        let (files, mut rank) = (setting.files.clone(), 0);
        let mut plan = Self { setting, rules, live: BTreeMap::new(), outdoor: Vec::new(), idle: Vec::new() };
        for (file, lender) in files {
            let mut definition = book.files[file].first_rule;
            for statement in &book.files[file].dressing.statements {
                match statement {
                    Statement::Define(rule) => {
                        plan.end(&rule.id, &rule.origin, false);
                        plan.live.insert(fold(&rule.id), definition);
                        rank += 1;
                        plan.rules[definition as usize] =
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
                self.rules[ended as usize] = Gathered { ended: Some((origin.clone(), off)), ..Gathered::default() }
            }
            None if off => self.idle.push((id.clone(), origin.clone())),
            None => {}
        }
    }

    fn amend(&mut self, library: &Library, amendment: &Amendment, lender: &Name, file: usize) {
        let Some(&definition) = self.live.get(&fold(&amendment.id)) else {
            return self.idle.push((amendment.id.clone(), amendment.origin.clone()));
        };
        let gathered = &mut self.rules[definition as usize];
        gathered.lenders.push(lender.clone());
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
                self.idle.push((name.clone(), amendment.origin.clone()));
            }
        }
        let added: Vec<_> = amendment.add.iter().map(|prop| fold(&prop.name())).collect();
        props.retain(|prop| !added.contains(&fold(&prop.name())));
        props.extend(amendment.add.iter().cloned());
    }

    #[inline]
    pub fn standing(&self, definition: u32) -> &Gathered {
        &self.rules[definition as usize]
    }

    /// A rule's entries, after all amendments.
    pub fn props<'a>(&'a self, library: &'a Library, definition: u32) -> &'a [Prop] {
        self.standing(definition).amended.as_ref().unwrap_or(&library.rulebook.rule(definition).props)
    }

    /// The live rule with this id, or else the last that any file defines with it.
    pub fn named(&self, library: &Library, id: &str) -> Option<u32> {
        let id = fold(id);
        let anywhere = || (0..self.rules.len() as u32).rev().find(|&rule| fold(&library.rulebook.rule(rule).id) == id);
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
        self.standing(definition).ready.get_or_init(prepare).as_deref().map_err(Clone::clone)
    }

    /// A rule that has placed something, and so is ready.
    #[inline]
    pub fn used(&self, library: &Library, definition: u32) -> &Ready {
        match self.standing(definition).ready.get() {
            Some(Ok(ready)) => ready,
            _ => self.ready(library, definition).expect("a rule is ready before it places"),
        }
    }

    /// The rules that have been given a level so far.
    pub fn in_use(&self) -> impl Iterator<Item = &Ready> {
        self.rules.iter().filter_map(|rule| rule.ready.get()?.as_deref().ok())
    }
}
