//! Finds mistakes in mods that no one scene would show.

mod fit;
mod rules;

use std::collections::BTreeSet;

use crate::{
    Problem,
    content::{Prop, SiteKind, Statement},
    library::{Candidate, Library, PieceId, SetId, fold},
    parallel,
    scene::Scene,
};

impl Library {
    /// Everything that looks like a mistake. Every model is loaded, and every host is measured.
    ///
    /// A rule that `scene` names is in use, even if it could not win on its own.
    pub fn check(&self, scene: Option<&Scene>) -> Vec<Problem> {
        let rooms = scene.iter().flat_map(|scene| &scene.buildings).flat_map(|building| &building.rooms);
        let overrides = rooms.flat_map(|room| &room.furniture).flat_map(|furniture| &furniture.overrides);
        let named = overrides.filter_map(|choice| choice.rule.as_deref()).map(fold).collect();
        let mut checker = Checker { library: self, sets: self.catalog.all_sets().collect(), problems: Vec::new() };
        checker.check_pieces();
        checker.check_files();
        checker.check_rules(&named);
        checker.check_goods();
        checker.problems.sort();
        checker.problems.dedup();
        checker.problems
    }
}

struct Checker<'a> {
    library: &'a Library,
    sets: Vec<SetId>,
    problems: Vec<Problem>,
}

impl Checker<'_> {
    fn check_pieces(&mut self) {
        let Library { catalog, rulebook, .. } = self.library;
        let check = |&piece: &PieceId| {
            let listing = &catalog[piece];
            // Hosts are measured here, on every core, before the rules ask for them one by one.
            let is_host = listing.piece.levels.is_some() || !rulebook.rules_on(listing).is_empty();
            if is_host { listing.surfaces().err() } else { listing.shape().err() }
        };
        self.problems.extend(parallel::map_each(&Vec::from_iter(catalog.ids()), check).into_iter().flatten());
    }

    fn check_files(&mut self) {
        let library = self.library;
        let of_files = library.rulebook.files.iter().map(|file| (&file.dressing.prop_sets, &file.dressing.origin));
        for (sets, origin) in of_files.chain(library.grammars.values().map(|grammar| (&grammar.sets, &grammar.origin)))
        {
            let unknown = sets.iter().filter(|name| library.catalog.set(name).is_none());
            self.problems.extend(unknown.map(|name| library.no_set(name).at(origin)));
        }
        let of_files = library.rulebook.files.iter().map(|file| (&file.dressing.venues, &file.dressing.origin));
        for (venues, origin) in of_files.chain(library.goods.shops.values().map(|shop| (&shop.venues, &shop.origin))) {
            self.problems.extend(venues.iter().find(|venue| venue.contains(',')).map(|venue| {
                let problem = Problem::warning(format!("`{venue}` is the name of one venue")).at(origin);
                problem.hint(r#"write several as a list: `VENUES = { "den", "pub" }`"#)
            }));
        }
        let rules = library.rulebook.rules();
        let outdoor: BTreeSet<_> =
            rules.filter(|rule| rule.site != SiteKind::Level).map(|rule| fold(&rule.id)).collect();
        for statement in library.rulebook.files.iter().flat_map(|file| &file.dressing.statements) {
            match statement {
                Statement::Define(rule) => {
                    rule.props.iter().for_each(|prop| self.check_lead(prop, rule.site != SiteKind::Level))
                }
                Statement::Amend(amendment) => {
                    let outdoors = outdoor.contains(&fold(&amendment.id));
                    amendment.add.iter().for_each(|prop| self.check_lead(prop, outdoors));
                }
                Statement::Off(..) => {}
            }
        }
    }

    fn check_lead(&mut self, prop: &Prop, outdoors: bool) {
        if self.candidates(prop, outdoors).is_empty() {
            self.problems
                .push(self.library.no_prop(&prop.lead, &self.sets, self.problems.len()).at(prop.lead_origin()));
        }
        let dependants = prop.with.iter().map(|member| &member.prop).chain(prop.otherwise.as_deref());
        dependants.for_each(|prop| self.check_lead(prop, outdoors));
    }

    fn check_goods(&mut self) {
        let goods = &self.library.goods;
        for line in goods.shops.values().flat_map(|shop| &shop.lines) {
            let name = &line.item;
            match goods.item(name) {
                None => {
                    let problem = Problem::warning(format!("the shop sells `{name}`, and no item is called that"))
                        .at(&line.origin);
                    self.problems.push(problem.hint(format!("add `Items/{name}.ulitem`")).suggest_after(
                        self.problems.len(),
                        name,
                        goods.items.values().map(|item| item.id.as_str()),
                    ));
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
                self.check_lead(&prop, false);
            }
        }
    }

    /// The pieces that an entry can draw from any set.
    fn candidates(&self, prop: &Prop, outdoors: bool) -> Vec<Candidate> {
        let catalog = &self.library.catalog;
        let pieces = catalog.matching(&prop.lead.folded(), &self.sets).into_iter();
        pieces.filter_map(|piece| prop.candidate(catalog, piece, outdoors).ok()?).collect()
    }
}
