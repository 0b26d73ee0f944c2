//! Answers "why?" by dressing a host again while listening, so that it costs nothing until someone asks.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{DressedRoom, Dresser, Placed, Shared, Workspace, find::Target};
use crate::{
    Name, Origin, Problem,
    arrange::{Claim, picks},
    content::Layout,
    explain::{
        Explanation, HostStory, LevelStory, ObjectStory, Outcome, OutsideStory, Reason, Refusal, RuleStory, Verdict,
    },
};

impl Dresser {
    /// Why a piece of furniture or an object is as it is. Its room need not be entered.
    ///
    /// # Errors
    /// The id names neither, or a model cannot be loaded.
    pub fn explain(&mut self, id: &str) -> Result<Explanation, Problem> {
        if let Some(explanation) = self.explain_plant(id) {
            return Ok(explanation);
        }
        if let Some(explanation) = self.explain_outdoors(id)? {
            return Ok(explanation);
        }
        let (object, home) = if id.split('/').nth(3).is_some() {
            (Some(self.visiting(|dresser| dresser.object_story(id))?), self.home_of(id))
        } else {
            match self.target(id)? {
                Target::Furniture(room, host) => (None, Some((room, host))),
                _ => {
                    return Err(Problem::error(format!("`{id}` is not a host or an object"))
                        .hint("name one as `building/room/furniture`"));
                }
            }
        };
        let story = |(room, host)| {
            self.visiting(|dresser| dresser.visit(room).and_then(|()| dresser.rooms[room].story(&dresser.shared, host)))
        };
        Ok(Explanation { object, host: home.map(story).transpose()?, outside: None })
    }

    /// `None` unless the id names a building with an outside, an object, or something that one of them owns.
    fn explain_outdoors(&mut self, id: &str) -> Result<Option<Explanation>, Problem> {
        let (owner, local) = id.split_once('/').unwrap_or((id, ""));
        if self.outside.world.named(owner).is_none()
            || !local.is_empty() && (!self.is_placement(id) || self.home_of(id).is_some())
        {
            return Ok(None);
        }
        // Which proposals are shown depends on the neighbours' own.
        self.visiting_outdoors(|dresser| dresser.outside_story(id, owner, local)).map(Some)
    }

    fn outside_story(&self, id: &str, owner: &str, local: &str) -> Result<Explanation, Problem> {
        let exterior = self.exterior(owner).ok_or_else(|| self.no_object(id))?;
        let proposals = &exterior.lot.proposals;
        let (sites, winners) = self.outside.world.stories(self.shared.rules(), exterior.lot)?;
        let (mut lost, mut object) = (Vec::new(), None);
        for (item, winner) in proposals.items.iter().zip(winners) {
            let cause = winner.map(|winner| match &*winner {
                "" => "shorter lines have taken one of its anchors".to_owned(),
                winner => format!("its place went to the dressing of `{winner}`"),
            });
            let decor = &proposals.decor[item.decor.clone()];
            lost.extend(decor.first().map(|decor| decor.id.clone()).zip(cause.clone()));
            if let Some(placed) =
                decor.iter().find(|decor| decor.id == local).map(|decor| Placed::outdoors(exterior, decor))
            {
                let pinned = if item.pinned { ", pinned" } else { "" };
                let whereabouts =
                    cause.map_or_else(|| format!("on {}{pinned}", placed.on()), |cause| format!("not shown: {cause}"));
                let (id, piece) = (placed.id().to_string(), placed.piece().name.clone());
                object = Some(ObjectStory { id, piece, item: None, source: source_of(placed), whereabouts });
            }
        }
        if object.is_none() && !local.is_empty() {
            return Err(self.no_placement(id));
        }
        Ok(Explanation { object, host: None, outside: Some(OutsideStory { id: owner.into(), sites, lost }) })
    }

    fn object_story(&mut self, id: &str) -> Result<ObjectStory, Problem> {
        let home = self.home_of(id);
        home.iter().try_for_each(|&(room, _)| self.visit(room))?;
        let views = home.map(|(room, host)| (self.rooms[room].view(&self.shared), host));
        let rolled = views
            .and_then(|(view, host)| view.rolled_for(view.frame(), host).find(|placed| placed.id().to_string() == id));
        let source = rolled.and_then(|placed| source_of(placed.into()));
        let story = |piece, item, whereabouts| ObjectStory { id: id.into(), piece, item, source, whereabouts };

        let save = &self.shared.save;
        let held = save.hand.iter().map(|bundle| (bundle, "in the player's hand".to_owned()));
        let carried = save.inventory.iter().map(|bundle| (bundle, "in the player's inventory".to_owned()));
        let rooms = save
            .buildings
            .iter()
            .flat_map(|(building, saved)| saved.rooms.iter().map(move |(room, saved)| (building, room, saved)));
        let put_down = rooms.flat_map(|(building, room, saved)| {
            let on = move |host: Option<&str>| {
                host.map_or(format!("the floor of {building}/{room}"), |host| format!("{building}/{room}/{host}"))
            };
            saved
                .put
                .iter()
                .map(move |put| (&put.bundle, format!("put down by the player on {}", on(put.host.as_deref()))))
        });
        let owned = held
            .chain(carried)
            .chain(put_down)
            .find_map(|(bundle, place)| Some((bundle.iter().find(|thing| thing.id == id)?, place)));
        match (owned, rolled) {
            (Some((thing, place)), _) => Ok(story(thing.piece.clone(), thing.item.clone(), place)),
            (None, Some(placed)) => {
                let place = match placed.object.hidden {
                    false => format!("on {}", Placed::from(placed).on()),
                    true if placed.is_for_sale() => {
                        "not shown: the shop has too few left, or the player's things are in its place".into()
                    }
                    true => "not shown: the player took what it stood on, or put something in its place".into(),
                };
                Ok(story(placed.listing().piece.name.clone(), placed.item().cloned(), place))
            }
            (None, None) => Err(self.no_placement(id)),
        }
    }

    /// One warning for each `REQUIRED` entry that some host has no room for.
    pub(super) fn unmet_requirements(&self) -> Vec<Problem> {
        let mut unmet = BTreeMap::new();
        for room in self.rooms.iter().filter(|room| room.entered) {
            for host in (0..room.hosts.len()).filter(|&host| room.hosts[host].shortfall.required) {
                let Ok(story) = room.story(&self.shared, host) else { continue };
                let entry_of = |object: &crate::arrange::Object| {
                    &room.plan(&self.shared).used(&self.shared.library, object.rule).entries[usize::from(object.entry)]
                };
                let outcomes = story.levels.into_iter().map(|level| level.outcome);
                let refusals = outcomes.flat_map(|outcome| {
                    if let Outcome::Dressed { refusals, .. } = outcome { refusals } else { Vec::new() }
                });
                // An entry that names no piece has a warning of its own.
                for refusal in refusals
                    .filter(|refusal| refusal.required && !matches!(refusal.reason, Reason::NoPiece | Reason::Chance))
                {
                    if !room
                        .objects_of(host)
                        .iter()
                        .map(entry_of)
                        .any(|entry| entry.id == refusal.entry && entry.prop.origin == refusal.origin)
                    {
                        let (_, hosts) =
                            unmet.entry((refusal.origin, refusal.entry)).or_insert((refusal.cause, Vec::new()));
                        hosts.extend((hosts.last() != Some(&story.id)).then(|| story.id.clone()));
                    }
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
    fn story(&self, shared: &Shared, index: usize) -> Result<HostStory, Problem> {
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

fn source_of(placed: Placed) -> Option<(Name, Name, Origin)> {
    placed.origin().map(|(rule, entry)| (rule.clone(), entry.id.clone(), entry.prop.origin.clone()))
}
