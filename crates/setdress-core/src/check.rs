//! Finds mistakes in mods that no one scene would show.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    Name, Origin, Problem,
    arrange::{Claim, Host, Manner, picks},
    content::{Prop, Rule, Statement},
    geometry::Turn,
    library::{Library, PieceId, Plan, SetId, Setting, Surface},
    place::{Board, Body, Rng, Window},
    random::Key,
    scene::Scene,
};

impl Library {
    /// Everything that looks like a mistake. Every model is loaded, and every host is measured.
    ///
    /// A rule that `scene` names is in use, even if it could not win on its own.
    pub fn check(&self, scene: Option<&Scene>) -> Vec<Problem> {
        let rooms = scene.iter().flat_map(|scene| &scene.buildings).flat_map(|building| &building.rooms);
        let overrides = rooms.flat_map(|room| &room.furniture).flat_map(|furniture| &furniture.overrides);
        let named = overrides.filter_map(|choice| choice.rule.as_deref()).map(crate::library::fold).collect();
        let mut checker =
            Checker { library: self, sets: self.catalog.all_sets().collect(), named, problems: Vec::new() };
        checker.problems.extend(self.pieces().filter_map(|piece| self.catalog[piece].shape().err()));
        checker.check_files();
        checker.check_rules();
        checker.check_goods();
        checker.problems.sort();
        checker.problems.dedup();
        checker.problems
    }
}

struct Checker<'a> {
    library: &'a Library,
    sets: Vec<SetId>,
    /// The folded ids of rules that the scene asks for.
    named: BTreeSet<Name>,
    problems: Vec<Problem>,
}

/// How one rule fares over all kinds of room.
#[derive(Clone, Default)]
struct Record {
    /// The hosts and levels that it takes.
    won: BTreeSet<(PieceId, usize)>,
    /// A rule that takes a level from it.
    beaten_by: Option<u32>,
    /// Whether a later mod takes a level from it, as a later mod may.
    overridden: bool,
    live: bool,
}

impl Checker<'_> {
    fn check_files(&mut self) {
        let library = self.library;
        let of_files = library.rulebook.files.iter().map(|file| (&file.dressing.prop_sets, &file.dressing.origin));
        for (sets, origin) in of_files.chain(library.grammars.values().map(|grammar| (&grammar.sets, &grammar.origin)))
        {
            let unknown = sets.iter().filter(|name| library.catalog.set(name).is_none());
            self.problems.extend(unknown.map(|name| library.no_set(name).at(origin)));
        }
        for statement in library.rulebook.files.iter().flat_map(|file| &file.dressing.statements) {
            match statement {
                Statement::Define(rule) => rule.props.iter().for_each(|prop| self.check_lead(prop)),
                Statement::Amend(amendment) => amendment.add.iter().for_each(|prop| self.check_lead(prop)),
                Statement::Off(..) => {}
            }
        }
    }

    fn check_lead(&mut self, prop: &Prop) {
        if self.bodies(prop).is_empty() {
            self.problems.push(self.library.no_prop(&prop.lead, &self.sets).at(prop.lead_origin()));
        }
        prop.with.iter().for_each(|member| self.check_lead(&member.prop));
    }

    fn check_rules(&mut self) {
        let (library, book) = (self.library, &self.library.rulebook);
        let (venues, grammars) = book.audiences();
        let kinds = venues
            .iter()
            .map(|venue| (Some(venue.as_str()), None))
            .chain(grammars.iter().map(|grammar| (None, Some(grammar.as_str()))));
        let settings: BTreeSet<_> = kinds
            .chain([(None, None)])
            .map(|(venue, grammar)| Setting::new(library, venue, grammar, self.sets.clone()))
            .collect();
        let mut records = vec![Record::default(); book.definitions.len()];
        // For each `OFF`, `ADD` and `REMOVE`: in how many kinds of room it did nothing, and in how many its file applies.
        let (mut idle, mut applies) = (BTreeMap::<(Origin, Name), usize>::new(), BTreeMap::new());
        for setting in settings {
            setting
                .files()
                .for_each(|file| *applies.entry(book.files[file].dressing.origin.file.clone()).or_insert(0) += 1);
            let plan = Plan::new(library, setting);
            plan.live().for_each(|rule| records[rule as usize].live = true);
            plan.idle.iter().for_each(|(name, origin)| *idle.entry((origin.clone(), name.clone())).or_default() += 1);
            library.pieces().for_each(|piece| self.contest(&plan, piece, &mut records));
        }
        for ((origin, name), _) in
            idle.into_iter().filter(|((origin, _), times)| applies.get(&origin.file).is_none_or(|all| times >= all))
        {
            let problem = Problem::warning(format!("`{name}` names no earlier rule or entry, so this changes nothing"));
            let known = (0..records.len() as u32).map(|rule| book.rule(rule).id.as_str()).filter(|id| *id != name);
            self.problems.push(
                problem
                    .at(&origin)
                    .hint("name one from a file for every room, an earlier mod or this file's `BASE`")
                    .suggest(&name, known),
            );
        }
        for (record, definition) in records.iter().zip(0..) {
            let rule = book.rule(definition);
            if !record.won.is_empty() {
                rule.props.iter().for_each(|prop| self.check_fit(prop, &record.won));
            } else if !self.named.contains(&crate::library::fold(&rule.id)) {
                self.problems.extend(self.never_wins(rule, definition, record));
            }
        }
    }

    /// Shares out the levels of one piece, and notes who won and lost.
    fn contest(&self, plan: &Plan, piece: PieceId, records: &mut [Record]) {
        let (library, book, listing) = (self.library, &self.library.rulebook, &self.library.catalog[piece]);
        let host = Host { library, plan, manner: Manner::new(0.5, 0.5), listing, overrides: &[], key: Key::default() };
        let Some(surfaces) = host.is_wanted().then(|| listing.surfaces().ok()).flatten() else { return };
        let source = |rule: u32| book.files[book.definitions[rule as usize].file].source;
        for level in 0..surfaces.len() {
            let Claim::Rule(winner) = host.claim(surfaces, level) else { continue };
            records[winner as usize].won.insert((piece, level));
            for loser in plan
                .rules_on(library, listing)
                .filter(|&rule| book.rule(rule).levels.iter().any(|&pick| picks(pick, surfaces, level)))
            {
                records[loser as usize].beaten_by.get_or_insert(winner);
                records[loser as usize].overridden |= source(winner) > source(loser);
            }
        }
    }

    fn never_wins(&self, rule: &Rule, definition: u32, record: &Record) -> Option<Problem> {
        let (catalog, book, id) = (&self.library.catalog, &self.library.rulebook, &rule.id);
        let hosts = catalog.matching(&book.definitions[definition as usize].on, &self.sets);
        let on = if rule.on.origin.line > 0 { &rule.on.origin } else { &rule.origin };
        if !hosts.iter().any(|&host| catalog[host].surfaces().is_ok_and(|surfaces| !surfaces.is_empty())) {
            let problem = Problem::warning(format!(
                "the `ON` of `{id}` matches no piece with a surface: `{}`",
                rule.on.paths.join("`, `")
            ))
            .at(on);
            return Some(match hosts.first() {
                Some(&host) => problem.hint(format!(
                    "`{}` matches but has no level; its set can give it a `surface`",
                    catalog[host].piece.name
                )),
                None => problem.hint("name furniture that a set has").suggest(
                    rule.on.paths.first()?,
                    catalog.paths().filter(|path| !rule.on.paths.iter().any(|on| on == path)),
                ),
            });
        }
        let problem =
            |cause: String| Problem::warning(format!("the rule `{id}` can never win: {cause}")).at(&rule.origin);
        match record.beaten_by.map(|winner| book.rule(winner)) {
            _ if record.overridden || !record.live => None,
            Some(winner) => Some(
                problem(format!("later rules, such as `{}`, take all its levels", winner.id))
                    .hint(format!("move it after `{}`, or narrow that rule's `ON`", winner.id)),
            ),
            None => Some(
                problem("its `LEVEL` names no level of any of its hosts".into())
                    .hint("`setdress measure` lists a model's levels"),
            ),
        }
    }

    /// `won` is every host and level that the entry's rule takes.
    fn check_fit(&mut self, prop: &Prop, won: &BTreeSet<(PieceId, usize)>) {
        let (catalog, bodies) = (&self.library.catalog, self.bodies(prop));
        let fits = |&(host, level): &(PieceId, usize)| {
            catalog[host].surfaces().is_ok_and(|surfaces| bodies.iter().any(|body| fits_alone(body, &surfaces[level])))
        };
        let (name, hosts) = (prop.name(), won.iter().map(|(host, _)| *host).collect::<BTreeSet<_>>());
        if bodies.is_empty() {
        } else if !won.iter().any(fits) {
            let problem = Problem::warning(format!("`{name}` is too big for every level that its rule takes"));
            self.problems.push(
                problem
                    .at(&prop.origin)
                    .hint("check the piece's `scale`, or move the entry to a rule for larger furniture"),
            );
        } else if let Some(host) =
            hosts.into_iter().find(|&host| prop.required && !won.range((host, 0)..=(host, usize::MAX)).any(fits))
        {
            let problem = Problem::warning(format!(
                "the `REQUIRED` entry `{name}` does not fit on `{}`",
                catalog[host].piece.name
            ));
            self.problems.push(
                problem.at(&prop.origin).hint("use a smaller piece, or keep the rule off that host with `NOT_MATCH`"),
            );
        }
    }

    fn check_goods(&mut self) {
        let goods = &self.library.goods;
        for line in goods.shops.values().flat_map(|shop| &shop.lines) {
            let name = &line.item;
            match goods.item(name) {
                None => {
                    let problem = Problem::warning(format!("the shop sells `{name}`, and no item is called that"))
                        .at(&line.origin);
                    self.problems.push(
                        problem
                            .hint(format!("add `Items/{name}.ulitem`"))
                            .suggest(name, goods.items.values().map(|item| item.id.as_str())),
                    );
                }
                Some(item) if item.piece.is_none() => {
                    let problem = Problem::warning(format!("the shop sells `{name}`, which has no piece to show"))
                        .at(&line.origin);
                    self.problems.push(problem.hint(format!("add a `Piece:` line to `Items/{}.ulitem`", item.id)));
                }
                Some(_) => {}
            }
        }
        let sold: BTreeSet<_> = goods
            .shops
            .values()
            .flat_map(|shop| &shop.lines)
            .filter_map(|line| Some(&goods.item(&line.item)?.id))
            .collect();
        for item in goods.items.values() {
            let Some(prop) = item.piece.clone().map(|piece| Prop { origin: item.origin.clone(), ..Prop::new(piece) })
            else {
                continue;
            };
            // An item that no shop shows may be a piece of any size.
            if sold.contains(&item.id) || self.library.catalog.matching(&prop.lead.folded(), &self.sets).is_empty() {
                self.check_lead(&prop);
            }
        }
    }

    /// Each way that the pieces of an entry can stand.
    fn bodies(&self, prop: &Prop) -> Vec<Body> {
        let catalog = &self.library.catalog;
        let pieces = catalog.matching(&prop.lead.folded(), &self.sets).into_iter();
        pieces.filter_map(|piece| Some(prop.candidate(catalog, piece).ok()??.body)).collect()
    }
}

fn fits_alone(body: &Body, surface: &Surface) -> bool {
    let mut obstacles = Vec::new();
    let board = Board::new(&surface.site, &mut obstacles);
    let square = |round: usize, _: &mut Rng| {
        let turn = [Turn::NONE, Turn::QUARTER][round % 2];
        (turn, Window::upright(board.room_for(body, turn)))
    };
    board.search(body, 32, &mut Rng::new(0), square).is_ok()
}
