//! Dresses one host: shares its levels out between rules, and applies each.

use glam::Vec3;

use super::{
    Object, Vicinity,
    hand::{Bench, Hand, SPACE, Table},
    seats::places,
    stock::has_spine,
};
use crate::{
    Problem,
    content::{Layout, LevelPick},
    explain::{LevelStory, Outcome},
    geometry::Turn,
    library::{Library, Listing, Plan, Surface},
    random::Key,
    scene::Override,
};

/// How a room's personality bends its rules.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Manner {
    /// Multiplies counts and densities.
    pub amount: f32,
    /// The most that a thing stands askew, in degrees.
    pub skew: f32,
    /// How many times larger than on a desk the spaces between things are.
    pub scale: f32,
}

impl Manner {
    pub fn new(clutter: f32, cleanliness: f32) -> Self {
        let amount = (1.0 + 1.2 * (clutter - 0.5)) * (1.0 - 0.6 * (cleanliness - 0.5));
        Self { amount, skew: 0.5 + 44.5 * (1.0 - cleanliness) * (1.0 - cleanliness), scale: 1.0 }
    }

    pub fn outdoors(self) -> Self {
        Self { scale: 4.0, ..self }
    }

    /// Kept between things that stand apart.
    #[inline]
    pub fn space(self) -> f32 {
        SPACE * self.scale * self.scale
    }
}

/// A piece of furniture, and all that decides what goes on it other than its surroundings.
#[derive(Clone, Copy)]
pub(crate) struct Host<'a> {
    pub library: &'a Library,
    pub plan: &'a Plan,
    pub manner: Manner,
    pub listing: &'a Listing,
    pub overrides: &'a [Override],
    /// Of the seeds, the room, the group and the host.
    pub key: Key,
}

/// Who has a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    Nobody,
    /// The scene, to keep it bare.
    Bare,
    /// A definition of the rulebook.
    Rule(u32),
}

/// What came of dressing a host, besides its objects.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Shortfall {
    /// Entries that were wanted and not placed.
    pub missing: u16,
    /// Whether a required entry is among them.
    pub required: bool,
}

impl Host<'_> {
    /// Whether any rule could take a level. If none could, the piece need not be measured.
    #[inline]
    pub fn is_wanted(&self) -> bool {
        !self.overrides.is_empty() || self.plan.rules_on(self.library, self.listing).next().is_some()
    }

    #[inline]
    pub fn claim(&self, surfaces: &[Surface], level: usize) -> Claim {
        let book = &self.library.rulebook;
        let names = |rule: u32| book.rule(rule).levels.iter().any(|&pick| picks(pick, surfaces, level));
        for Override { levels, rule } in self.overrides {
            let rule = rule.as_ref().and_then(|id| self.plan.named(self.library, id));
            if levels.map_or_else(|| rule.is_none_or(names), |pick| picks(pick, surfaces, level)) {
                return rule.map_or(Claim::Bare, Claim::Rule);
            }
        }
        let rules = self.plan.rules_on(self.library, self.listing).filter(|&rule| names(rule));
        rules.max_by_key(|&rule| self.plan.standing(rule).rank).map_or(Claim::Nobody, Claim::Rule)
    }

    /// What is rolled against a rule's `CHANCE`, from the key of the host and the rule.
    #[inline]
    pub fn luck(key: Key) -> f32 {
        key.with(u64::MAX).rng().unit()
    }

    /// Leaves the host's objects on `bench`. With `stories`, one for each level, also records how each came about.
    pub fn dress(
        &self,
        surfaces: &[Surface],
        around: &Vicinity,
        bench: &mut Bench,
        mut stories: Option<&mut [LevelStory]>,
    ) -> Result<Shortfall, Problem> {
        let (mut claims, mut seats) = (std::mem::take(&mut bench.claims), std::mem::take(&mut bench.seats));
        let mut shortfall = Shortfall::default();
        claims.clear();
        claims.extend((0..surfaces.len()).map(|level| (level, self.claim(surfaces, level))));
        // The main surface has first call on what is capped or required per host.
        if let Some(main) = surfaces.iter().position(|surface| surface.level.main) {
            claims[..=main].rotate_right(1);
        }

        for first in 0..claims.len() {
            let claim = claims[first].1;
            let Claim::Rule(definition) = claim else { continue };
            let (rule, ready) = (self.library.rulebook.rule(definition), self.plan.ready(self.library, definition)?);
            let key = self.key.and(ready.key);
            let lucky = rule.chance >= 1.0 || Self::luck(key) < rule.chance;
            let (mut hand, obstacles, weights) =
                Hand::new(&self.library.catalog, ready, definition, key, self.manner, bench);
            if ready.uses_seats {
                around.seats(&mut seats);
            }
            let mut filled = false;
            for (level, taken) in claims[first..].iter_mut().filter(|(_, other)| *other == claim) {
                *taken = Claim::Nobody;
                let surface = &surfaces[*level];
                let story = stories.as_mut().map(|stories| &mut stories[*level]);
                let laid = around.laid_by(&surface.level)?;
                if laid.is_some() || !lucky {
                    let missed = Outcome::Missed { roll: Self::luck(key), chance: rule.chance };
                    story
                        .into_iter()
                        .for_each(|story| story.outcome = laid.cloned().map_or(missed.clone(), Outcome::Laid));
                    continue;
                }
                if ready.uses_seats {
                    places(&surface.level.region, &seats, hand.places);
                }
                let board = around.board(surface, obstacles);
                let mut table = Table::new(board, Vec3::Y * surface.level.y, Turn::NONE, Object::ON_HOST);
                hand.begin(*level as u16, surface.level.enclosed, Key(*level as u64), story.is_some());
                let counts = match rule.layout {
                    Layout::Stock { fill } => hand.stock(&mut table, rule, fill, self.is_double_sided(surface)),
                    _ => hand.fill(&mut table, rule, weights),
                };
                if rule.layout != Layout::Packed {
                    shortfall.missing = shortfall.missing.saturating_add((counts.wanted - counts.placed) as u16);
                }
                if let Some(story) = story {
                    story.outcome = Outcome::Dressed { counts, refusals: hand.refusals.take().unwrap_or_default() };
                }
                filled = true;
            }
            let unmet = |&index: &u16| {
                ready.entries[usize::from(index)].prop.required && hand.tallies[usize::from(index)].draws == 0
            };
            shortfall.required |= filled && ready.first.iter().any(unmet);
        }
        (bench.claims, bench.seats) = (claims, seats);
        Ok(shortfall)
    }

    fn is_double_sided(&self, surface: &Surface) -> bool {
        let deep = surface.site.bounds.size().y >= 0.55;
        has_spine(&surface.level.region)
            || self.listing.mentions("double_sided")
            || deep && self.listing.mentions("gondola")
    }
}

/// Whether `pick` names the surface at `level`.
#[inline]
pub(crate) fn picks(pick: LevelPick, surfaces: &[Surface], level: usize) -> bool {
    let open = |surface: &&Surface| !surface.level.enclosed;
    let surface = &surfaces[level];
    match pick {
        LevelPick::Enclosed => surface.level.enclosed,
        _ if surface.level.enclosed => false,
        LevelPick::All => true,
        LevelPick::Top => surface.level.main,
        LevelPick::Shelves => !surface.level.main,
        LevelPick::Bottom => !surfaces[level + 1..].iter().any(|lower| open(&lower)),
        LevelPick::Number(number) => surfaces[..=level].iter().filter(open).count() == usize::from(number),
    }
}
