//! Dresses one host again while listening, to learn what was refused and why.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{DressedRoom, Dresser, Shared, Workspace};
use crate::{
    Problem,
    arrange::{Claim, picks},
    content::Layout,
    explain::{HostStory, LevelStory, Outcome, Reason, Refusal, RuleStory, Verdict},
};

impl Dresser {
    /// One warning for each `REQUIRED` entry that some host has no room for.
    pub(super) fn unmet_requirements(&self) -> Vec<Problem> {
        let mut unmet = BTreeMap::new();
        for room in self.rooms.iter().filter(|room| room.entered) {
            for host in (0..room.hosts.len()).filter(|&host| room.hosts[host].shortfall.required) {
                let Ok(HostStory { id, levels, .. }) = room.story(&self.shared, host) else { continue };
                let refusals = levels.into_iter().flat_map(|level| {
                    if let Outcome::Dressed { refusals, .. } = level.outcome { refusals } else { Vec::new() }
                });
                for refusal in refusals.filter(|refusal| room.is_unmet(&self.shared, host, refusal)) {
                    let (_, hosts) =
                        unmet.entry((refusal.origin, refusal.entry)).or_insert((refusal.cause, Vec::new()));
                    hosts.extend((hosts.last() != Some(&id)).then(|| id.clone()));
                }
            }
        }
        let warnings = unmet.into_iter().map(|((origin, entry), (cause, hosts))| {
            let more = if hosts.len() > 1 { format!(" and {} more", hosts.len() - 1) } else { String::new() };
            let problem = Problem::warning(format!(
                "the `REQUIRED` entry `{entry}` does not fit on `{}`{more}: {cause}",
                hosts[0]
            ));
            problem.at(&origin).hint("use a smaller piece, or keep the rule off such hosts with `NOT_MATCH`")
        });
        warnings.collect()
    }
}

impl DressedRoom {
    /// Whether the refused entry is `REQUIRED`, and found room on no other level of the host.
    fn is_unmet(&self, shared: &Shared, host: usize, refusal: &Refusal) -> bool {
        let mut placed = self.objects_of(host).iter().map(|object| self.entry_of(shared, object));
        // An entry that names no piece has a warning of its own.
        refusal.required
            && !matches!(refusal.reason, Reason::NoPiece | Reason::Chance)
            && !placed.any(|entry| entry.id == refusal.entry && entry.prop.origin == refusal.origin)
    }

    /// Puts a level's refusals into words, and adds the causes that the arrangers never meet.
    fn word_causes(&self, shared: &Shared, rule: u32, level: &mut LevelStory) {
        let Outcome::Dressed { counts, refusals } = &mut level.outcome else { return };
        let ready = self.plan(shared).used(&shared.library, rule);
        for entry in ready.entries[..ready.weights.len()].iter().filter(|entry| entry.candidates.is_empty()) {
            if !refusals.iter().any(|refusal| refusal.entry == entry.id) {
                let (entry, origin, required) = (entry.id.clone(), entry.prop.origin.clone(), entry.prop.required);
                refusals.push(Refusal::new(entry, origin, required, Reason::NoPiece));
            }
        }
        refusals.iter_mut().for_each(|refusal| refusal.cause = refusal.reason.describe(&|host| self.naming(host)));
        let cause = match shared.library.rulebook.rule(rule).layout {
            Layout::Stock { .. } if ready.entries.is_empty() => "no shop of the room's venue has goods with a piece",
            Layout::Stock { .. } => "nothing is left to draw: the host already has all the stock of each line",
            _ => "nothing is left to draw: no entry has a `WEIGHT` and is short of its `MAX`",
        };
        level.exhausted = (counts.placed < counts.wanted && refusals.is_empty()).then_some(cause);
    }

    /// The room must be dressed.
    pub(super) fn story(&self, shared: &Shared, index: usize) -> Result<HostStory, Problem> {
        let mut workspace = Workspace::default();
        self.lay_out(shared, &mut workspace.layout)?;
        let (host, book) = (self.host(shared, index), &shared.library.rulebook);
        let stretch = workspace.layout.standings[index].stretch;
        let surfaces = host.listing.stretched_surfaces(stretch)?;
        let bounds = host.listing.shape()?.bounds;
        let lowest = (bounds.min.y * stretch.y).min(bounds.max.y * stretch.y);
        let claims: Vec<_> = (0..surfaces.len()).map(|level| host.claim(&surfaces, level)).collect();

        let mut numbers = 1..;
        let levels = surfaces.iter().zip(&claims).map(|(surface, claim)| LevelStory {
            number: (!surface.level.enclosed).then(|| numbers.next()).flatten(),
            main: surface.level.main,
            height: surface.level.y - lowest,
            area: surface.site.area,
            rule: if let Claim::Rule(rule) = claim { Some(book.rule(*rule).id.clone()) } else { None },
            outcome: if *claim == Claim::Bare { Outcome::Bare } else { Outcome::NoRule },
            exhausted: None,
            hidden: 0,
        });
        let mut levels: Vec<_> = levels.collect();
        self.arrange(shared, &mut workspace, index, Some(&mut levels))?;
        for (level, claim) in levels.iter_mut().zip(&claims) {
            if let Claim::Rule(rule) = *claim {
                self.word_causes(shared, rule, level);
            }
        }
        for object in self.objects_of(index).iter().filter(|object| object.hidden) {
            levels[usize::from(object.level)].hidden += 1;
        }

        let named = claims.iter().filter_map(|claim| if let Claim::Rule(rule) = claim { Some(*rule) } else { None });
        let mut tried: Vec<_> = book.rules_on(host.listing).iter().copied().chain(named).collect();
        tried.sort_by_key(|&rule| Reverse((host.plan.standing(rule).rank, rule)));
        tried.dedup();
        let rule_story = |definition: u32| {
            let (rule, standing) = (book.rule(definition), host.plan.standing(definition));
            let names_a_level =
                (0..surfaces.len()).any(|level| rule.levels.iter().any(|&pick| picks(pick, &surfaces, level)));
            let verdict = match &standing.ended {
                _ if claims.contains(&Claim::Rule(definition)) => Verdict::Won,
                Some((by, true)) => Verdict::Off(by.clone()),
                Some((by, false)) => Verdict::Replaced(by.clone()),
                None if standing.rank == 0 => Verdict::Elsewhere,
                None if names_a_level => Verdict::Outranked,
                None => Verdict::NoSuchLevel,
            };
            let ready = (verdict == Verdict::Won).then(|| host.plan.used(&shared.library, definition));
            let own = ready.into_iter().flat_map(|ready| &ready.entries[..ready.weights.len()]);
            RuleStory {
                id: rule.id.clone(),
                origin: rule.origin.clone(),
                verdict,
                entries: own.map(|entry| (entry.id.clone(), entry.prop.origin.clone())).collect(),
            }
        };
        Ok(HostStory {
            id: format!("{}/{}", self.view(shared).id(), self.room.furniture[index].id),
            piece: host.listing.piece.name.clone(),
            legacy: host.listing.piece.legacy,
            amount: self.manner.amount,
            rules: tried.into_iter().map(rule_story).collect(),
            levels,
        })
    }
}
