//! Dresses one plot, from what is fixed around it. The same arrangers lay its patches as lay a desk.

use glam::{Vec3, Vec3Swizzles};

use super::{
    Hazard, Land, Plot, Proposals,
    decor::{Decor, Look},
    plot::Post,
    seat::Seated,
    sites::{Patch, Seat, lack},
};
use crate::{
    Name, Problem,
    arrange::{Bench, Hand, Host, Object, Reason, Stance, Table, places},
    content::{Kind, Rule, SiteKind},
    explain::{Outcome, Refusal, SiteStory},
    geometry::Frame,
    library::{Library, Plan},
    place::{Board, Cause},
    random::Key,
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
        let patches = self.plot.patches(&rule.site, self.land);
        if let Some(cause) = lack(&rule.site).filter(|_| patches.is_empty()) {
            self.tell("all of it".into(), rule, Outcome::NoSite(cause));
        }
        bench.objects.clear();
        let (mut hand, obstacles, weights) =
            Hand::new(&self.library.catalog, ready, definition, key, self.plot.style.manner.outdoors(), bench);
        for patch in patches {
            obstacles.clear();
            let mut board = Board::new(&patch.site, obstacles);
            self.lay_hazards(&mut board, &patch);
            // What faces a seat indoors faces the anchor here.
            places(&patch.region, &[], hand.places);
            if !self.plot.is_building {
                hand.places.iter_mut().for_each(|place| place.seat = patch.origin.xz());
            }
            hand.begin(0, false, Key::of(&patch.name), self.stories.is_some());
            let first = hand.objects.len();
            let mut table = Table::new(board, patch.origin, patch.turn, Object::ON_HOST);
            let mut counts = hand.fill(&mut table, rule, weights);
            for pile in piles(&hand.objects[first..], first) {
                if !self.seat_laid(&mut hand, &table.board, patch.seat, pile) {
                    counts.placed = counts.placed.saturating_sub(1);
                }
            }
            if let Some(refusals) = hand.refusals.take() {
                self.tell(patch.name, rule, Outcome::Dressed { counts, refusals });
            }
        }
        Ok(())
    }

    /// Seats a pile that was laid flat, or else its entry's `ELSE` on the same spot. `false` if neither will go.
    fn seat_laid(&mut self, hand: &mut Hand, board: &Board, seat: Seat, mut pile: Vec<Object>) -> bool {
        loop {
            let ids = self.ids_of(&pile);
            match self.seat(seat, &pile, Key::of(&ids[0])) {
                Ok(seated) => {
                    self.hazards.push(Hazard::of(seated.block, Cause::Prop));
                    self.propose(&seated, &ids, false);
                    return true;
                }
                Err(reason) => hand.refuse(pile[0].entry, &reason),
            }
            let Some(other) = hand.entry(pile[0].entry).otherwise else { return false };
            let Ok(candidate) = hand.draw(board, other) else { return false };
            hand.push(other, candidate, pile[0].stance.at);
            let drawn = hand.objects[hand.objects.len() - 1];
            pile = vec![Object { stance: Stance { turn: pile[0].stance.turn, ..drawn.stance }, ..drawn }];
        }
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

    /// Adds a pile to the proposals, less whatever a pin has taken out of it.
    ///
    /// Its block stays even if all of it is taken out, so that nothing of a neighbour's turns up in its place.
    fn propose(&mut self, Seated { pile, motions, block }: &Seated, ids: &[Name], pinned: bool) {
        let first = self.proposals.decor.len();
        // Where each object is among the decor.
        let mut places = Vec::<Option<usize>>::new();
        for ((object, id), motion) in pile.iter().zip(ids).zip(motions) {
            let carrier = object.carrier().map(|carrier| places[carrier]);
            let is_taken_out = !pinned && self.plot.pins.iter().any(|pin| pin.covers(id));
            if is_taken_out || carrier == Some(None) {
                places.push(None);
                continue;
            }
            places.push(Some(self.proposals.decor.len()));
            let flat = self.decor(id.clone(), object, carrier.flatten());
            let (position, rotation) = (motion.apply(flat.position), motion.rotation * flat.rotation);
            self.proposals.decor.push(Decor { position, rotation, ..flat });
        }
        self.proposals.add(self.kind_of(&pile[0]), first, [*block], pinned, None);
    }

    /// An object as it stands. `carrier` is an index into the proposals' decor.
    pub(super) fn decor(&self, id: Name, object: &Object, carrier: Option<usize>) -> Decor {
        let listing = &self.library.catalog[object.piece];
        let (position, rotation) = object.stance.transform(listing.loaded(), Frame::IDENTITY);
        Decor {
            id,
            kind: self.kind_of(object),
            look: Look::Piece(object.piece, object.stance),
            rule: object.rule,
            entry: Some(object.entry),
            carrier,
            position,
            rotation,
            scale: listing.piece.scale,
        }
    }

    fn ids_of(&self, pile: &[Object]) -> Vec<Name> {
        pile.iter().map(|it| self.plan.used(self.library, it.rule).object_id(it.entry, it.ordinal)).collect()
    }

    fn kind_of(&self, object: &Object) -> Kind {
        let entry = &self.plan.used(self.library, object.rule).entries[usize::from(object.entry)];
        entry.prop.kind.unwrap_or(self.library.rulebook.rule(object.rule).kind)
    }

    fn raise_post(&mut self) {
        let Some(Post { rule, entry, piece, at, height }) = self.plot.post else { return };
        let object = Object { rule, entry, ..Object::new(piece, Stance::at(Vec3::new(at.x, 0.0, at.y))) };
        let mut post = self.decor(self.plan.used(self.library, rule).object_id(entry, 0), &object, None);
        let stretch = height / self.library.catalog[piece].loaded().body.height.max(0.01);
        post.position.y *= f64::from(stretch);
        post.scale.y *= stretch;
        self.proposals.decor.push(post);
        // It needs no block, since it is among the plot's solids.
        self.proposals.add(self.kind_of(&object), 0, [], false, None);
    }

    fn keep_pinned(&mut self) -> Result<(), Problem> {
        for pin in &self.plot.pins {
            let Some(pile) = pin.objects(self.library, self.plan)? else { continue };
            let ids = self.ids_of(&pile);
            let rule = self.library.rulebook.rule(pile[0].rule);
            match self.seat_pinned(rule, &pile, Key::of(&ids[0])) {
                Ok(seated) => self.propose(&seated, &ids, true),
                Err(reason) => {
                    let refusals = vec![Refusal::new(pin.id.clone(), rule.origin.clone(), false, reason)];
                    self.tell("its pins".into(), rule, Outcome::Dressed { counts: Default::default(), refusals });
                }
            }
        }
        Ok(())
    }

    fn seat_pinned(&self, rule: &Rule, pile: &[Object], name: Key) -> Result<Seated, Reason> {
        let seat = match rule.site {
            SiteKind::WallFoot { .. } | SiteKind::Around { .. } => Seat::Ground,
            // Off the ground, it belongs to whichever patch of its kind is nearest.
            _ => {
                let distance = |patch: &Patch| {
                    patch.region.signed_distance(patch.turn.inverse() * (pile[0].stance.at - patch.origin).xz())
                };
                let patches = self.plot.patches(&rule.site, self.land);
                patches.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).ok_or(Reason::NoLevel)?.seat
            }
        };
        let seated = self.seat(seat, pile, name)?;
        let is_within_reach = self.plot.reach.holds(self.plot.frame.area_of(seated.block.footprint.bounds()));
        if is_within_reach { Ok(seated) } else { Err(Reason::TooWide) }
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
