//! Plays the rules against each other in every kind of room, to find those that do nothing.

use std::collections::{BTreeMap, BTreeSet};

use super::{Checker, fit::Levels};
use crate::{
    Name, Origin, Problem,
    arrange::{Claim, Host, Manner, picks},
    content::{Layout, Prop, SiteKind, Statement},
    library::{Definition, PieceId, Plan, Setting, fold},
    random::Key,
};

/// The most kinds of room, times the files, rules and pieces that each must go through.
const MOST_EFFORT: usize = 100_000_000;

/// How one rule fares over all kinds of room.
#[derive(Clone, Default)]
struct Record {
    won: Levels,
    /// Its entries in each kind of room where it is live, with no repeats.
    props: Vec<Prop>,
    /// A rule that takes a level from it.
    beaten_by: Option<u32>,
    /// A rule of its own mod that has its id, and so replaces it.
    replaced_by: Option<Origin>,
    /// Whether another mod replaces it, or a later one takes a level from it, as a mod may.
    overridden: bool,
    live: bool,
    /// Whether it is live in a room with a shop.
    has_shop: bool,
}

impl Checker<'_> {
    /// `named` holds the folded ids of the rules that the scene asks for.
    pub(super) fn check_rules(&mut self, named: &BTreeSet<Name>) {
        let (library, book) = (self.library, &self.library.rulebook);
        let mut records = vec![Record::default(); book.definitions.len()];
        // In how many kinds of room each `OFF`, `ADD` and `REMOVE` does nothing, and in how many each file applies.
        let (mut idle, mut applies) = (BTreeMap::<(Origin, Name), usize>::new(), BTreeMap::<&str, usize>::new());
        let Some(settings) = self.settings() else {
            let message = format!(
                "the rules are not played against each other: kinds of room, times files, rules and pieces, pass the limit of {MOST_EFFORT}"
            );
            return self.problems.push(Problem::warning(message).hint("check fewer mods at once"));
        };
        for setting in settings {
            setting.files().for_each(|file| *applies.entry(&book.files[file].dressing.origin.file).or_default() += 1);
            let plan = Plan::new(library, setting);
            plan.idle.iter().for_each(|(name, origin)| *idle.entry((origin.clone(), name.clone())).or_default() += 1);
            self.note_standings(&plan, &mut records);
            library.pieces().for_each(|piece| self.contest(&plan, piece, &mut records));
        }
        for ((origin, name), times) in idle {
            if applies.get(&*origin.file).is_none_or(|&all| times >= all) {
                self.problems.push(self.changes_nothing(&name).at(&origin));
            }
        }
        for (record, definition) in records.iter().zip(0..) {
            let rule = book.rule(definition);
            if rule.site != SiteKind::Level {
                self.check_outdoor_hosts(definition);
            } else if record.won.is_empty() {
                let problem = self.no_host(definition).or_else(|| self.never_wins(definition, record));
                self.problems.extend(problem.filter(|_| !named.contains(&fold(&rule.id))));
            } else if matches!(rule.layout, Layout::Stock { .. }) && !record.has_shop {
                let problem = Problem::warning(format!("the rule `{}` has no shop to take its goods from", rule.id));
                self.problems.push(problem.at(&rule.origin).hint("list its venue in the `VENUES` of a `.ulshop` file"));
            } else {
                record.props.iter().for_each(|prop| self.check_fit(prop, &record.won));
            }
        }
    }

    /// Each venue and each grammar alone. A grammar whose files change rules or stock shelves also meets each venue.
    ///
    /// `None` if they are too many.
    fn settings(&self) -> Option<BTreeSet<Setting>> {
        let (library, book) = (self.library, &self.library.rulebook);
        let (mut venues, grammars) = book.audiences();
        venues.extend(library.goods.shops.values().flat_map(|shop| &shop.venues));
        let needs_venue = |statement: &Statement| match statement {
            Statement::Define(rule) => matches!(rule.layout, Layout::Stock { .. }),
            Statement::Off(..) | Statement::Amend(_) => true,
        };
        let setting = |venue: Option<&Name>, grammar: Option<&Name>| {
            Setting::new(library, venue.map(Name::as_str), grammar.map(Name::as_str), self.sets.clone())
        };
        let plain: BTreeSet<_> = setting(None, None).files().collect();
        let most = MOST_EFFORT / (1 + book.files.len() + book.definitions.len() + library.pieces().count());
        let mut kinds = Vec::new();
        for grammar in grammars.into_iter().map(Some).chain([None]) {
            let (alone, statements) = (setting(None, grammar), |file: usize| &book.files[file].dressing.statements);
            if grammar.is_none()
                || alone.files().filter(|file| !plain.contains(file)).flat_map(statements).any(needs_venue)
            {
                kinds.extend(venues.iter().map(|&venue| (Some(venue), grammar)));
            }
            kinds.push((None, grammar));
            if kinds.len() > most {
                return None;
            }
        }
        Some(kinds.into_iter().map(|(venue, grammar)| setting(venue, grammar)).collect())
    }

    fn note_standings(&self, plan: &Plan, records: &mut [Record]) {
        let (library, book) = (self.library, &self.library.rulebook);
        for (record, rule) in records.iter_mut().zip(0..) {
            let standing = plan.standing(rule);
            if standing.rank > 0 {
                record.live = true;
                record.has_shop |= !plan.setting.shops.is_empty();
                // Most kinds of room give a rule the same entries.
                let props = plan.props(library, rule);
                for prop in props.iter().skip(if record.props.starts_with(props) { props.len() } else { 0 }) {
                    record.props.extend((!record.props.contains(prop)).then(|| prop.clone()));
                }
            } else if let Some((heir, false)) = &standing.ended {
                let mut own = book.files.iter().filter(|file| file.source == self.source(rule));
                if own.any(|file| file.dressing.origin.file == heir.file) {
                    record.replaced_by = Some(heir.clone());
                } else {
                    record.overridden = true;
                }
            }
        }
    }

    /// Shares out the levels of one piece, and notes who won and lost.
    fn contest(&self, plan: &Plan, piece: PieceId, records: &mut [Record]) {
        let (library, book, listing) = (self.library, &self.library.rulebook, &self.library.catalog[piece]);
        let host = Host { library, plan, manner: Manner::new(0.5, 0.5), listing, overrides: &[], key: Key::default() };
        let Some(surfaces) = host.is_wanted().then(|| listing.surfaces().ok()).flatten() else { return };
        for level in 0..surfaces.len() {
            let Claim::Rule(winner) = host.claim(surfaces, level) else { continue };
            records[winner as usize].won.insert((piece, level));
            let names_it = |&rule: &u32| book.rule(rule).levels.iter().any(|&pick| picks(pick, surfaces, level));
            for loser in plan.rules_on(library, listing).filter(names_it) {
                records[loser as usize].beaten_by.get_or_insert(winner);
                records[loser as usize].overridden |= self.source(winner) > self.source(loser);
            }
        }
    }

    /// The place of a rule's mod in the load order.
    fn source(&self, rule: u32) -> usize {
        let book = &self.library.rulebook;
        book.files[book.definitions[rule as usize].file].source
    }

    fn changes_nothing(&self, name: &str) -> Problem {
        let known = self.library.rulebook.rules().map(|rule| rule.id.as_str());
        Problem::warning(format!("`{name}` names no earlier rule or entry, so this changes nothing"))
            .hint("name one from a file for every room, an earlier mod or this file's `BASE`")
            .suggest_after(self.problems.len(), name, known.filter(|id| *id != name))
    }

    fn no_host(&self, definition: u32) -> Option<Problem> {
        let (catalog, book) = (&self.library.catalog, &self.library.rulebook);
        let (rule, hosts) =
            (book.rule(definition), catalog.matching(&book.definitions[definition as usize].on, &self.sets));
        // A piece that cannot be measured has a problem of its own.
        if !hosts.iter().all(|&host| catalog[host].surfaces().is_ok_and(<[_]>::is_empty)) {
            return None;
        }
        let (id, paths) = (&rule.id, &rule.on.paths);
        let problem =
            Problem::warning(format!("the `ON` of `{id}` matches no piece with a surface: `{}`", paths.join("`, `")))
                .at(if rule.on.origin.line > 0 { &rule.on.origin } else { &rule.origin });
        Some(match hosts.first().map(|&host| &catalog[host].piece) {
            Some(host) if host.legacy => problem.hint(format!("`{}` matches but is `legacy`", host.name)),
            Some(host) => {
                problem.hint(format!("`{}` matches but has no level; its set can give it a `surface`", host.name))
            }
            None => {
                let others = catalog.paths().filter(|path| !paths.iter().any(|on| on == path));
                problem.hint("name furniture that a set has").suggest_after(self.problems.len(), paths.first()?, others)
            }
        })
    }

    fn check_outdoor_hosts(&mut self, definition: u32) {
        let (catalog, book) = (&self.library.catalog, &self.library.rulebook);
        let (rule, Definition { on, to, .. }) = (book.rule(definition), &book.definitions[definition as usize]);
        let own: &[&str] = match rule.site {
            SiteKind::Gap(_) => &["Window", "Wall"],
            SiteKind::Around { .. } | SiteKind::Post => &[],
            _ => &["Building/Shell/Flat", "Building/Shell/Gable", "Building/Shell/Hip", "Building/Model"],
        };
        for (field, filter) in [("ON", on), ("TO", to)].into_iter().filter(|(_, filter)| !filter.paths.is_empty()) {
            if !own.iter().any(|name| filter.passes(&fold(name), &[]))
                && catalog.matching(filter, &self.sets).is_empty()
            {
                let problem = Problem::warning(format!(
                    "the `{field}` of `{}` matches nothing: `{}`",
                    rule.id,
                    filter.paths.join("`, `")
                ));
                let problem = problem
                    .at(if filter.origin.line > 0 { &filter.origin } else { &rule.origin })
                    .hint("name a piece that a set has");
                self.problems.push(problem.suggest_after(
                    self.problems.len(),
                    &filter.paths[0],
                    own.iter().copied().chain(catalog.paths()),
                ));
            }
        }
    }

    fn never_wins(&self, definition: u32, record: &Record) -> Option<Problem> {
        let (catalog, book) = (&self.library.catalog, &self.library.rulebook);
        let (cause, hint) = match record.beaten_by.map(|winner| &book.rule(winner).id) {
            _ if record.overridden => return None,
            _ if !record.live => {
                let heir = record.replaced_by.as_ref()?;
                (
                    format!("the rule at {heir} has its id, and replaces it in every room"),
                    "give each its own `ID`".into(),
                )
            }
            Some(winner) => (
                format!("later rules, such as `{winner}`, take all its levels"),
                format!("move it after `{winner}`, or narrow that rule's `ON`"),
            ),
            None => {
                let hosts = catalog.matching(&book.definitions[definition as usize].on, &self.sets);
                hosts.iter().try_for_each(|&host| catalog[host].surfaces().map(drop)).ok()?;
                (
                    "its `LEVEL` names no level of any of its hosts".into(),
                    "`setdress measure` lists a model's levels".into(),
                )
            }
        };
        let rule = book.rule(definition);
        Some(Problem::warning(format!("the rule `{}` can never win: {cause}", rule.id)).at(&rule.origin).hint(hint))
    }
}
