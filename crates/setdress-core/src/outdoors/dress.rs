//! Dresses one plot, from what is fixed around it. The same arrangers lay its patches as lay a desk.

use glam::{Vec2, Vec3};

use super::{
    Block, Hazard, Land, Plot, Proposals,
    decor::{Decor, Look},
    sites::{Patch, Seat},
};
use crate::{
    Name, Problem,
    arrange::{Bench, Hand, Host, Object, Reason, Stance, Table, places},
    content::{Rule, SiteKind},
    explain::{Outcome, Refusal, SiteStory},
    geometry::{Frame, Turn},
    library::{Library, Plan, Ready},
    place::{Board, Cause},
    random::Key,
    scene::Fate,
};

/// Kept between what is laid and any hazard, so that there is room to tilt.
const ELBOW: f32 = 0.05;
/// Kept between a chimney and a dormer.
const FLASHING: f32 = 0.3;

/// One plot, and all that its dressing reads.
pub(crate) struct Job<'a> {
    pub(super) library: &'a Library,
    pub(super) plan: &'a Plan,
    pub(super) land: &'a Land,
    pub(super) plot: &'a Plot,
    /// The plots whose areas meet its reach, by id. It is among them, at `own`.
    pub(super) plots: &'a [&'a Plot],
    pub(super) own: usize,
    pub(super) hazards: Vec<Hazard>,
    pub(super) proposals: Proposals,
    /// Kept only when someone asks why.
    pub(super) stories: Option<Vec<SiteStory>>,
}

impl<'a> Job<'a> {
    pub fn new(
        library: &'a Library,
        plan: &'a Plan,
        land: &'a Land,
        plots: &'a [&'a Plot],
        own: usize,
        listening: bool,
    ) -> Self {
        let plot = plots[own];
        let hazards = Hazard::gather(land, plots, plot.frame, plot.reach);
        Self {
            library,
            plan,
            land,
            plot,
            plots,
            own,
            hazards,
            proposals: Proposals::default(),
            stories: listening.then(Vec::new),
        }
    }

    pub fn run(mut self, bench: &mut Bench) -> Result<(Proposals, Vec<SiteStory>), Problem> {
        let fixed = self.hazards.len();
        self.raise_post();
        self.plot.rules.iter().try_for_each(|&rule| self.apply(rule, bench))?;
        // Pins and lines meet the plot's other dressing as a neighbour's would, so that a pin moves nothing else.
        self.hazards.truncate(fixed);
        self.string_lines()?;
        self.keep_pinned()?;
        Ok((self.proposals, self.stories.unwrap_or_default()))
    }

    fn apply(&mut self, definition: u32, bench: &mut Bench) -> Result<(), Problem> {
        let (rule, ready) = (self.library.rulebook.rule(definition), self.plan.ready(self.library, definition)?);
        let key = self.plot.style.key.and(ready.key);
        if rule.chance < 1.0 && Host::luck(key) >= rule.chance {
            self.tell("all of it".into(), rule, Outcome::Missed { roll: Host::luck(key), chance: rule.chance });
            return Ok(());
        }
        bench.objects.clear();
        let (mut hand, obstacles, weights) =
            Hand::new(&self.library.catalog, ready, definition, key, self.plot.style.manner.outdoors(), bench);
        for patch in self.plot.patches(&rule.site, self.land) {
            obstacles.clear();
            let mut board = Board::new(&patch.site, obstacles);
            self.lay_hazards(&mut board, &patch);
            // What faces a seat indoors faces the anchor here.
            places(&patch.region, &[], hand.places);
            if !self.plot.is_building {
                hand.places.iter_mut().for_each(|place| place.seat = Vec2::new(patch.origin.x, patch.origin.z));
            }
            hand.begin(0, false, Key::of(&patch.name), self.stories.is_some());
            let first = hand.objects.len();
            let mut counts =
                hand.fill(&mut Table::new(board, patch.origin, patch.turn, Object::ON_HOST), rule, weights);
            for pile in piles(&hand.objects[first..], first) {
                let ids: Vec<_> = pile.iter().map(|object| ready.object_id(object.entry, object.ordinal)).collect();
                match self.propose(rule, ready, patch.seat, &pile, &ids, false) {
                    Ok(block) => self.hazards.push(Hazard::of(block, Cause::Prop)),
                    Err(reason) => {
                        counts.placed = counts.placed.saturating_sub(1);
                        hand.refuse(pile[0].entry, &reason);
                    }
                }
            }
            if let Some(refusals) = hand.refusals.take() {
                self.tell(patch.name, rule, Outcome::Dressed { counts, refusals });
            }
        }
        Ok(())
    }

    fn lay_hazards(&self, board: &mut Board, patch: &Patch) {
        let own = match patch.seat {
            Seat::Ground => None,
            Seat::Roof(own) | Seat::Eaves(own, _) => Some(own),
        };
        for hazard in self.hazards.iter().filter(|hazard| self.hinders(hazard, own)) {
            hazard.lay(board, patch.origin, patch.turn, if hazard.on_roof { FLASHING } else { ELBOW });
        }
    }

    /// Things that sit on the plot's body `own` reach into its solids, and are far above paths and water.
    pub(super) fn hinders(&self, hazard: &Hazard, own: Option<usize>) -> bool {
        own.is_none_or(|own| {
            !matches!(hazard.cause, Cause::Path | Cause::Water)
                && (hazard.on_roof || hazard.body != Some([self.own, own]))
        })
    }

    /// Seats a pile and adds it to the proposals, less whatever a pin has taken out of it.
    fn propose(
        &mut self,
        rule: &Rule,
        ready: &Ready,
        seat: Seat,
        pile: &[Object],
        ids: &[Name],
        pinned: bool,
    ) -> Result<Block, Reason> {
        let (motions, block) = self.seat(seat, pile, Key::of(&ids[0]))?;
        let (first, mut places) = (self.proposals.decor.len(), Vec::<Option<usize>>::new());
        for ((object, id), motion) in pile.iter().zip(ids).zip(motions) {
            let carrier = object.carrier().map(|carrier| places[carrier]);
            let left_out = carrier == Some(None)
                || self.plot.pins.iter().any(|pin| pin.covers(id) && (!pinned || pin.fate == Fate::Deleted));
            places.push((!left_out).then_some(self.proposals.decor.len()));
            if !left_out {
                let listing = &self.library.catalog[object.piece];
                let (position, rotation) = object.stance.transform(listing.loaded(), Frame::IDENTITY);
                self.proposals.decor.push(Decor {
                    id: id.clone(),
                    kind: ready.entries[usize::from(object.entry)].prop.kind.unwrap_or(rule.kind),
                    look: Look::Piece(object.piece, object.stance),
                    rule: object.rule,
                    entry: Some(object.entry),
                    carrier: carrier.flatten(),
                    position: motion.apply(position),
                    rotation: motion.rotation * rotation,
                    scale: listing.piece.scale,
                });
            }
        }
        if places[0].is_some() {
            self.proposals.add(first, [block], pinned, None);
        }
        Ok(block)
    }

    fn raise_post(&mut self) {
        let Some(post) = self.plot.post else { return };
        let (listing, ready) = (&self.library.catalog[post.piece], self.plan.used(self.library, post.rule));
        let stance = Stance { at: Vec3::new(post.at.x, 0.0, post.at.y), turn: Turn::NONE, roll: 0.0 };
        let (position, rotation) = stance.transform(listing.loaded(), Frame::IDENTITY);
        let stretch = Vec3::new(1.0, post.height / listing.loaded().body.height.max(0.01), 1.0);
        self.proposals.decor.push(Decor {
            id: ready.object_id(post.entry, 0),
            kind: ready.entries[usize::from(post.entry)]
                .prop
                .kind
                .unwrap_or(self.library.rulebook.rule(post.rule).kind),
            look: Look::Piece(post.piece, stance),
            rule: post.rule,
            entry: Some(post.entry),
            carrier: None,
            position: position * stretch.as_dvec3(),
            rotation,
            scale: listing.piece.scale * stretch,
        });
        // It needs no block, since it is among the plot's solids.
        self.proposals.add(0, [], false, None);
    }

    fn keep_pinned(&mut self) -> Result<(), Problem> {
        for pin in &self.plot.pins {
            let Some((pile, ids)) = pin.objects(self.library, self.plan)? else { continue };
            let (rule, ready) = (self.library.rulebook.rule(pile[0].rule), self.plan.used(self.library, pile[0].rule));
            let at = Vec2::new(pile[0].stance.at.x, pile[0].stance.at.z);
            // Off the ground, it belongs to whichever patch of its kind is nearest.
            let distance = |patch: &Patch| {
                patch.region.signed_distance(patch.turn.inverse() * (at - Vec2::new(patch.origin.x, patch.origin.z)))
            };
            let seat = match rule.site {
                SiteKind::Roof | SiteKind::Eaves => self
                    .plot
                    .patches(&rule.site, self.land)
                    .iter()
                    .min_by(|a, b| distance(a).total_cmp(&distance(b)))
                    .map(|patch| patch.seat),
                _ => Some(Seat::Ground),
            };
            if let Err(reason) =
                seat.ok_or(Reason::NoLevel).and_then(|seat| self.propose(rule, ready, seat, &pile, &ids, true))
            {
                let refusal = Refusal::new(pin.id.clone(), rule.origin.clone(), false, reason);
                self.tell(
                    "its pins".into(),
                    rule,
                    Outcome::Dressed { counts: Default::default(), refusals: vec![refusal] },
                );
            }
        }
        Ok(())
    }

    pub(super) fn tell(&mut self, site: Name, rule: &Rule, mut outcome: Outcome) {
        let Some(stories) = &mut self.stories else { return };
        if let Outcome::Dressed { refusals, .. } = &mut outcome {
            refusals.iter_mut().for_each(|refusal| {
                refusal.cause = refusal.reason.describe(&|plot| format!("`{}`", self.plots[plot].id))
            });
        }
        stories.push(SiteStory { site, rule: rule.id.clone(), origin: rule.origin.clone(), outcome });
    }
}

/// Each object that stands on the surface itself, followed by what it carries. Carriers count from `first`, and then within the pile.
fn piles(objects: &[Object], first: usize) -> Vec<Vec<Object>> {
    let (mut piles, mut places) = (Vec::<Vec<Object>>::new(), Vec::<(usize, u16)>::new());
    for object in objects {
        let (pile, carrier) =
            object.carrier().map_or((piles.len(), Object::ON_HOST), |carrier| places[carrier - first]);
        piles.resize_with(piles.len().max(pile + 1), Vec::new);
        places.push((pile, piles[pile].len() as u16));
        piles[pile].push(Object { carrier, ..*object });
    }
    piles
}
