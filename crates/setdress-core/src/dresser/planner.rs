//! Finds each room, building and object its plan, making each plan once.

use std::collections::{BTreeMap, BTreeSet};

use super::Shared;
use crate::{
    Name, Problem,
    arrange::Manner,
    content::Personality,
    library::{Plan, Setting, fold},
    random::Key,
    scene::Character,
};

#[derive(Debug, Default)]
pub(super) struct Planner {
    settings: BTreeMap<Setting, u32>,
    /// A plan and its grammar's personality, by the hash of a venue, grammar and sets as they are written.
    known: foldhash::HashMap<u64, (u32, Personality)>,
    /// Those of the library, once a room has named one.
    venues: Option<BTreeSet<Name>>,
    pub warnings: Vec<Problem>,
}

impl Planner {
    /// `own` takes what it leaves out from `inherited`. `sets` is `None` outdoors, where every set is used.
    /// `place` gives a warning its place in the scene.
    pub fn plan(
        &mut self,
        shared: &mut Shared,
        [own, inherited]: [&Character; 2],
        sets: Option<&[Name]>,
        place: &dyn Fn(Problem) -> Problem,
    ) -> (u32, Manner) {
        let venue = own.venue.as_deref().or(inherited.venue.as_deref());
        let grammar = own.grammar.as_deref().or(inherited.grammar.as_deref());
        let names = [venue, grammar].into_iter().chain(sets.into_iter().flatten().map(|set| Some(set.as_str())));
        let key = names.fold(Key(sets.is_some().into()), |key, name| key.and(name.map(Key::of).unwrap_or_default()));
        let (plan, of_grammar) = self.known.get(&key.0).copied().unwrap_or_else(|| {
            let found = self.first_of_its_kind(shared, venue, grammar, sets, place);
            self.known.insert(key.0, found);
            found
        });
        let sources = [own.personality, inherited.personality, of_grammar];
        let value = |field: fn(&Personality) -> Option<f32>| sources.iter().find_map(field).unwrap_or(0.5);
        (plan, Manner::new(value(|given| given.clutter), value(|given| given.cleanliness)))
    }

    fn first_of_its_kind(
        &mut self,
        Shared { library, plans, .. }: &mut Shared,
        venue: Option<&str>,
        name: Option<&str>,
        own_sets: Option<&[Name]>,
        place: &dyn Fn(Problem) -> Problem,
    ) -> (u32, Personality) {
        let known = venue.map(|venue| (venue, &*self.venues.get_or_insert_with(|| library.venues())));
        self.warnings.extend(known.and_then(|(venue, known)| misspelt(venue, known)).map(place));
        let grammar = name.and_then(|name| library.grammars.get(&fold(name)));
        if let Some(name) =
            name.filter(|name| grammar.is_none() && !library.rulebook.audiences().1.contains(&fold(name)))
        {
            let problem = Problem::warning(format!("no `.ulroom` or dressing file names the grammar `{name}`"));
            let known = library.grammars.values().map(|grammar| grammar.name.as_str());
            self.warnings.push(place(problem.hint("load the mod that has it").suggest(name, known).within("grammar")));
        }
        let inherited = grammar.filter(|_| own_sets.is_some_and(<[_]>::is_empty));
        let names = inherited.map_or(own_sets.unwrap_or_default(), |grammar| &grammar.sets);
        let mut sets = Vec::new();
        for (index, name) in names.iter().enumerate() {
            match (library.catalog.set(name), inherited) {
                (Some(set), _) => sets.push(set),
                (None, Some(grammar)) => self.warnings.push(library.no_set(name).at(&grammar.origin)),
                (None, None) => self.warnings.push(place(library.no_set(name).at_index(index).within("sets"))),
            }
        }
        if names.is_empty() {
            sets.extend(library.catalog.all_sets());
        }
        let plan = *self.settings.entry(Setting::new(library, venue, name, sets)).or_insert_with_key(|setting| {
            plans.push(Plan::new(library, setting.clone()));
            plans.len() as u32 - 1
        });
        (plan, grammar.map(|grammar| grammar.personality).unwrap_or_default())
    }
}

/// A game may have venues that no rule knows, so only one that is a letter from a known one earns a warning.
fn misspelt(venue: &str, known: &BTreeSet<Name>) -> Option<Problem> {
    const MOST: usize = 1000;
    let typed = Some(fold(venue)).filter(|typed| (5..=40).contains(&typed.len()) && !known.contains(typed))?;
    let meant = known
        .iter()
        .take(MOST)
        .find(|name| name.len().abs_diff(typed.len()) <= 1 && strsim::osa_distance(name, &typed) == 1)?;
    let problem = Problem::warning(format!("no dressing file or shop names the venue `{venue}`"));
    Some(problem.hint(format!("did you mean `{meant}`? If not, list it in a dressing file's `VENUES`")).within("venue"))
}
