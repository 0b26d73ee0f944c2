//! The dressing files of all mods, and the order in which a room gathers them.

use std::collections::{BTreeMap, BTreeSet};

use super::{Listing, fold};
use crate::{
    Name, Origin, Problem,
    content::{Dressing, Filter, Rule, SiteKind, Statement},
};

/// The most files in one chain of `BASE`.
const DEEPEST_BASE: usize = 64;

#[derive(Debug)]
pub(crate) struct Rulebook {
    /// In mod order, and then by name.
    pub files: Vec<File>,
    /// By folded name.
    families: BTreeMap<Name, Family>,
    /// Every rule that is defined, in the order of `files`.
    pub definitions: Vec<Definition>,
}

#[derive(Debug)]
pub(crate) struct File {
    pub dressing: Dressing,
    pub family: Name,
    /// Its mod's place in the load order.
    pub source: usize,
    /// Whether it is for every room. A later file of its name cannot narrow that.
    everywhere: bool,
    /// The index in `definitions` of its first rule.
    pub first_rule: u32,
}

/// What the files of one name say together. Venues and grammars are folded.
#[derive(Debug, Default)]
struct Family {
    files: Vec<usize>,
    venues: Vec<Name>,
    grammars: Vec<Name>,
    base: Option<(Name, Origin)>,
    prop_sets: Vec<Name>,
}

/// A rule as one file writes it. A `u32` that stands for a rule is an index among these.
#[derive(Debug)]
pub(crate) struct Definition {
    pub file: usize,
    statement: usize,
    /// Folded.
    pub on: Filter,
    /// The same for the far end of a line.
    pub to: Filter,
}

/// The files that a room gathers, each with the family that brings it in: its own, or one that has it as a `BASE`.
pub(crate) type Gathering = Vec<(usize, Name)>;

impl Rulebook {
    pub fn new(mods: Vec<Vec<Dressing>>) -> Result<Self, Problem> {
        let mut book = Self { files: Vec::new(), families: BTreeMap::new(), definitions: Vec::new() };
        for (source, mut dressings) in mods.into_iter().enumerate() {
            dressings.sort_by_cached_key(|dressing| fold(&dressing.name));
            dressings.into_iter().for_each(|dressing| book.add(dressing, source));
        }
        book.families.keys().try_for_each(|name| book.check_bases(name))?;
        Ok(book)
    }

    fn add(&mut self, dressing: Dressing, source: usize) {
        let (name, file, first_rule) = (fold(&dressing.name), self.files.len(), self.definitions.len() as u32);
        let family = self.families.entry(name.clone()).or_default();
        family.files.push(file);
        family.venues.extend(dressing.venues.iter().map(|venue| fold(venue)));
        family.grammars.extend(dressing.grammars.iter().map(|grammar| fold(grammar)));
        family.prop_sets.extend(dressing.prop_sets.iter().cloned());
        family.base = dressing.base.clone().or(family.base.take());
        for (statement, written) in dressing.statements.iter().enumerate() {
            if let Statement::Define(rule) = written {
                let to = if let SiteKind::Gap(span) = &rule.site { span.to.folded() } else { Filter::default() };
                self.definitions.push(Definition { file, statement, on: rule.on.folded(), to });
            }
        }
        let everywhere = family.venues.is_empty() && family.grammars.is_empty();
        self.files.push(File { dressing, family: name, source, everywhere, first_rule });
    }

    fn check_bases(&self, start: &Name) -> Result<(), Problem> {
        let mut chain = vec![start.clone()];
        while let Some((base, origin)) = &self.families[&chain[chain.len() - 1]].base {
            let refuse = |message: String| Err(Problem::error(message).at(origin));
            let name = fold(base);
            if !self.families.contains_key(&name) {
                let known = self.files.iter().map(|file| file.dressing.name.as_str());
                return refuse(format!("`BASE` names `{base}`, but no dressing file is called that")).map_err(
                    |problem| problem.hint("load the mod that has it, or remove `BASE`").suggest(base, known),
                );
            }
            if let Some(first) = chain.iter().position(|earlier| *earlier == name) {
                return refuse(format!("`BASE` goes round in a cycle: {} -> {name}", chain[first..].join(" -> ")))
                    .map_err(|problem| problem.hint("remove `BASE` from one of these files"));
            }
            if chain.len() == DEEPEST_BASE {
                return refuse(format!("a chain of `BASE` is longer than the limit of {DEEPEST_BASE} files"));
            }
            chain.push(name);
        }
        Ok(())
    }

    /// Every rule that is defined, in the order of `definitions`.
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        (0..self.definitions.len() as u32).map(|definition| self.rule(definition))
    }

    pub fn rule(&self, definition: u32) -> &Rule {
        let Definition { file, statement, .. } = self.definitions[definition as usize];
        match &self.files[file].dressing.statements[statement] {
            Statement::Define(rule) => rule,
            _ => unreachable!("definitions index the statements that define"),
        }
    }

    /// The indoor definitions whose `ON` a piece matches.
    #[inline]
    pub fn rules_on<'a>(&self, listing: &'a Listing) -> &'a [u32] {
        listing.rules.get_or_init(|| {
            self.definitions
                .iter()
                .zip(0..)
                .filter(|(rule, id)| listing.passes(&rule.on) && self.rule(*id).site == SiteKind::Level)
                .map(|(_, id)| id)
                .collect()
        })
    }

    /// The files of a room, from the most general to the most specific.
    pub fn gather(&self, venue: Option<&str>, grammar: Option<&str>) -> Gathering {
        let listed = |names: &[Name], name: Option<&str>| name.is_some_and(|name| names.contains(&fold(name)));
        let tier = |file: &File| match &self.families[&file.family] {
            _ if file.everywhere => Some(0),
            family if listed(&family.grammars, grammar) => Some(2),
            family => listed(&family.venues, venue).then_some(1),
        };
        let tiers = self.files.iter().enumerate().filter_map(|(index, file)| Some((tier(file)?, index)));
        let (mut gathering, mut seen) = (Vec::new(), BTreeSet::new());
        for (_, index) in tiers.collect::<BTreeSet<_>>() {
            let name = &self.files[index].family;
            let bases: Vec<_> = self.lineage(name).skip(1).collect();
            let files = bases.iter().rev().flat_map(|base| base.files.iter().copied()).chain([index]);
            gathering.extend(files.filter(|&file| seen.insert(file)).map(|file| (file, name.clone())));
        }
        gathering
    }

    /// The `PROP_SETS` of a family and of its bases.
    pub fn prop_sets(&self, family: &Name) -> impl Iterator<Item = &Name> {
        self.lineage(family).flat_map(|family| &family.prop_sets)
    }

    /// The venues and grammars that any file names.
    pub fn audiences(&self) -> (BTreeSet<&Name>, BTreeSet<&Name>) {
        let families = || self.families.values();
        (
            families().flat_map(|family| &family.venues).collect(),
            families().flat_map(|family| &family.grammars).collect(),
        )
    }

    /// A family, its base, and so on.
    fn lineage(&self, family: &Name) -> impl Iterator<Item = &Family> + use<'_> {
        std::iter::successors(self.families.get(family), |family| self.families.get(&fold(&family.base.as_ref()?.0)))
    }
}
