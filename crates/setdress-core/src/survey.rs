//! Statistics over many seeds, for tuning weights.

use std::{collections::BTreeMap, sync::Arc};

use crate::{Dresser, Library, Name, Options, Problem, content::SiteKind, scene::Scene};

/// What a scene looks like over many seeds, plants aside.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Survey {
    /// How many times the scene was dressed.
    pub seeds: u32,
    /// By the ids of a rule and an entry.
    pub entries: BTreeMap<(Name, Name), Tally>,
    /// By the name of a piece.
    pub pieces: BTreeMap<Name, Tally>,
    /// What stands on each piece of furniture that a rule matches, by its id.
    pub hosts: BTreeMap<String, Tally>,
}

/// How often something turned up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Over all seeds.
    pub objects: u64,
    /// The seeds that gave at least one.
    pub seeds: u32,
    last: Option<u32>,
}

impl Tally {
    fn count(&mut self, seed: u32) {
        self.objects += 1;
        self.seeds += u32::from(self.last.replace(seed) != Some(seed));
    }
}

impl Survey {
    /// Dresses a scene with the seeds from `first` on. `progress` hears the share that is done.
    ///
    /// # Errors
    /// As for [`Dresser::new`].
    pub fn new(
        library: &Arc<Library>,
        scene: &Scene,
        first: u64,
        seeds: u32,
        progress: &dyn Fn(f32),
    ) -> Result<Self, Problem> {
        let mut survey = Self { seeds, ..Self::default() };
        for seed in 0..seeds {
            let options = Options { seed: first.wrapping_add(seed.into()), plants: 0.0, ..Options::default() };
            let mut dresser = Dresser::open(library.clone(), scene.clone(), options)?;
            dresser.enter_all(&|_| ())?;
            if seed == 0 {
                survey.list_all(&dresser);
            }
            for placed in dresser.placements() {
                let Some((rule, entry)) = placed.source() else { continue };
                let root = std::iter::successors(Some(placed), |placed| placed.carrier()).last().unwrap_or(placed);
                survey.entries.entry((rule.clone(), entry.clone())).or_default().count(seed);
                survey.pieces.entry(placed.piece().name.clone()).or_default().count(seed);
                survey.hosts.entry(root.on().to_string()).or_default().count(seed);
            }
            progress((seed + 1) as f32 / seeds as f32);
        }
        Ok(survey)
    }

    /// Lists every host and entry in play, so that those which never turn up show as zero.
    fn list_all(&mut self, dresser: &Dresser) {
        let shared = &dresser.shared;
        for room in &dresser.rooms {
            let hosts =
                room.view(shared).furniture().enumerate().filter(|(index, _)| room.host(shared, *index).is_wanted());
            self.hosts.extend(hosts.map(|(_, fixture)| (fixture.id, Tally::default())));
        }
        let is_counted = |definition| !matches!(shared.library.rulebook.rule(definition).site, SiteKind::Growth(_));
        for (_, ready) in shared.plans.iter().flat_map(|plan| plan.in_use()).filter(|rule| is_counted(rule.0)) {
            self.entries
                .extend(ready.entries.iter().map(|entry| ((ready.id.clone(), entry.id.clone()), Tally::default())));
        }
    }
}
