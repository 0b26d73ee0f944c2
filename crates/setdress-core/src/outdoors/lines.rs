//! Lines between two anchors, and what hangs on them.

use std::sync::Arc;

use glam::{DQuat, Vec2, Vec3, Vec3Swizzles};

use super::{
    Block, Strand,
    decor::{Decor, Look, Tie},
    dress::Job,
    plot::{Anchor, Hold},
};
use crate::{
    Name, Problem,
    arrange::{Reason, Stance},
    content::{Rule, SiteKind, Span},
    explain::{Counts, Outcome, Refusal},
    geometry::{Frame, Turn},
    library::Ready,
    place::{Cause, Footprint},
    random::Key,
    scene::Fate,
};

/// So much of each end is bare, and may lie within what it is tied to.
const LOOSE_END: f32 = 0.55;
/// The longest stretch of a line that one block covers.
const STRETCH: f32 = 0.7;
const RADIUS: f32 = 0.007;
/// The cosine of the widest angle between a line and the way that its wall looks: for two windows, and for the rest.
const FACING: [f32; 2] = [0.8, 0.35];

/// A line in the frame of the plot that owns it.
#[derive(Clone, Copy)]
struct Curve {
    ends: [Vec3; 2],
    sag: f32,
}

impl Curve {
    /// In plan.
    fn length(self) -> f32 {
        self.ends[0].xz().distance(self.ends[1].xz())
    }

    /// A parabola, which is as good as a catenary for so shallow a droop.
    fn at(self, along: f32) -> Vec3 {
        let share = along / self.length();
        self.ends[0].lerp(self.ends[1], share) - Vec3::Y * 4.0 * self.sag * share * (1.0 - share)
    }

    /// Holds all but its loose ends, with what hangs `drop` under it and reaches `half` to each side.
    fn blocks(self, drop: f32, half: f32) -> impl Iterator<Item = Block> + Clone {
        let length = (self.length() - 2.0 * LOOSE_END).max(0.0);
        let count = (length / STRETCH) as usize + 1;
        (0..count).map(move |stretch| {
            let [a, middle, b] =
                [0.0, 0.5, 1.0].map(|share| self.at(LOOSE_END + length * (stretch as f32 + share) / count as f32));
            let footprint = Footprint::along(a.xz(), b.xz(), 0.0);
            let footprint = Footprint { core: footprint.core.with_x(half), ..footprint };
            Block { footprint, heights: [a.y.min(middle.y).min(b.y) - drop - 0.02, a.y.max(b.y) + 0.03] }
        })
    }
}

/// An anchor of one of the plots in reach.
#[derive(Clone, Copy)]
struct End<'a> {
    plot: usize,
    anchor: &'a Anchor,
    /// In the owner's frame.
    at: Vec3,
    outward: Option<Vec2>,
}

impl<'a> Job<'a> {
    pub(super) fn string_lines(&mut self) -> Result<(), Problem> {
        for anchor in &self.plot.anchors {
            for &definition in &anchor.rules {
                let (rule, ready) =
                    (self.library.rulebook.rule(definition), self.plan.ready(self.library, definition)?);
                let SiteKind::Gap(span) = &rule.site else { continue };
                let near = End { plot: self.own, anchor, at: anchor.at, outward: anchor.outward };
                let (mut counts, mut refusals) = (Counts::default(), Vec::new());
                for far in self.partners(near, definition, span) {
                    // The far end may be taken by a shorter line, so one more than can be used is offered.
                    if counts.placed > rule.count.max.into() {
                        break;
                    }
                    counts.wanted += 1;
                    let far_id =
                        [&*self.plots[far.plot].id, if far.anchor.id.is_empty() { "" } else { "." }, &far.anchor.id]
                            .concat();
                    let name = Name::from([&*anchor.id, if anchor.id.is_empty() { "" } else { "-" }, &far_id].concat());
                    match self.string(definition, rule, ready, span, [near, far], &name) {
                        Ok(()) => counts.placed += 1,
                        Err(reason) => refusals.push(Refusal::new(
                            format!("the line to {far_id}").into(),
                            rule.origin.clone(),
                            false,
                            reason,
                        )),
                    }
                }
                if self.stories.is_some() && (counts.wanted > 0 || anchor.hold != Hold::Wall) {
                    let site =
                        if anchor.id.is_empty() { "lines".into() } else { format!("lines from {}", anchor.id).into() };
                    self.tell(
                        site,
                        rule,
                        Outcome::Dressed { counts: Counts { rolled: counts.wanted, ..counts }, refusals },
                    );
                }
            }
        }
        Ok(())
    }

    /// The anchors that a line from `near` could reach, nearest first.
    fn partners(&self, near: End, definition: u32, span: &Span) -> Vec<End<'a>> {
        let filters = &self.library.rulebook.definitions[definition as usize];
        let (mut found, mutual) = (Vec::new(), near.anchor.hold.passes(self.library, &filters.to));
        for (index, plot) in self.plots.iter().enumerate() {
            let (origin, turn) = self.plot.frame.sees(plot.frame);
            for anchor in &plot.anchors {
                let at = origin + turn * anchor.at;
                let (way, distance) = ((at - near.at).xz(), at.distance(near.at));
                // The allowance lets in anchors that were typed to be exactly at the limit.
                if distance < span.reach[0] - 1e-3
                    || distance > span.reach[1] + 1e-3
                    || !anchor.hold.passes(self.library, &filters.to)
                {
                    continue;
                }
                let far = End { plot: index, anchor, at, outward: anchor.outward.map(|outward| turn * outward) };
                let least =
                    FACING[usize::from((near.anchor.hold, anchor.hold) != (Hold::Window, Hold::Window))] * distance;
                let faces = |outward: Option<Vec2>, way: Vec2| {
                    outward.map_or(way.length(), |outward| outward.dot(way)) >= least
                };
                // A line that either end could start belongs to the one whose ids come first.
                let theirs = mutual
                    && anchor.hold.passes(self.library, &filters.on)
                    && (index, &anchor.id) <= (self.own, &near.anchor.id);
                if way.length() > 2.0 * LOOSE_END && faces(near.outward, way) && faces(far.outward, -way) && !theirs {
                    found.push(far);
                }
            }
        }
        found.sort_by(|a, b| a.at.distance_squared(near.at).total_cmp(&b.at.distance_squared(near.at)));
        found
    }

    fn string(
        &mut self,
        definition: u32,
        rule: &Rule,
        ready: &Ready,
        span: &Span,
        ends: [End; 2],
        name: &Name,
    ) -> Result<(), Reason> {
        let id = Name::from(format!("{}:{name}#0", ready.id));
        let pin = self.plot.pins.iter().find(|pin| pin.id == id).map(|pin| &pin.fate);
        let seed = if let Some(Fate::Seeded(seed)) = pin { Key(*seed) } else { self.plot.style.key.and(Key::of(&id)) };
        if seed.with(u64::MAX).rng().unit() >= rule.chance {
            return Err(Reason::Chance);
        }
        let bodies = || ready.entries.iter().flat_map(|entry| &entry.candidates).map(|candidate| candidate.body);
        let (drop, half) = bodies()
            .fold((0.0f32, 0.05f32), |(drop, half), body| (drop.max(body.height), half.max(body.half().y + 0.03)));
        let slack = Curve { ends: ends.map(|end| end.at), sag: span.sag * ends[0].at.distance(ends[1].at) };
        // A line that hangs too low is pulled tighter.
        let taut = Curve { sag: slack.sag * 0.4, ..slack };
        let curve = self
            .is_clear(slack, drop, half, span)
            .map(|()| slack)
            .or_else(|_| self.is_clear(taut, drop, half, span).map(|()| taut))?;

        let (first, count) = (self.proposals.decor.len(), (curve.length() / 0.3) as usize + 2);
        let points =
            (0..=count).map(|step| curve.at(curve.length() * step as f32 / count as f32) - curve.ends[0]).collect();
        let look = Look::Strand(Arc::new(Strand { points, radius: RADIUS, colour: span.colour }));
        let (position, rotation) = (curve.ends[0].as_dvec3(), DQuat::IDENTITY);
        self.proposals.decor.push(Decor {
            id,
            kind: rule.kind,
            look,
            rule: definition,
            entry: None,
            carrier: None,
            position,
            rotation,
            scale: Vec3::ONE,
        });
        self.hang(ready, span, curve, seed, name);

        let key = |end: End| Key::of(&self.plots[end.plot].id).and(Key::of(&end.anchor.id));
        let tie = Tie {
            far_plot: Key::of(&self.plots[ends[1].plot].id),
            anchors: ends.map(key),
            most: rule.count.max,
            length: curve.length(),
            seed,
        };
        self.proposals.add(first, curve.blocks(drop, half), matches!(pin, Some(Fate::Seeded(_))), Some(tie));
        if pin == Some(&Fate::Deleted) {
            // It still takes its place at its anchors, so that no other line turns up instead.
            self.proposals.decor.truncate(first);
            self.proposals.items.last_mut().into_iter().for_each(|item| item.decor = first..first);
        }
        Ok(())
    }

    fn is_clear(&self, curve: Curve, drop: f32, half: f32, span: &Span) -> Result<(), Reason> {
        let reach = Footprint::along(curve.ends[0].xz(), curve.ends[1].xz(), half).bounds();
        let solids: Vec<_> =
            self.hazards.iter().filter(|hazard| hazard.body.is_some() && hazard.bounds.meets(reach)).collect();
        curve.blocks(drop, half).try_for_each(|block| {
            let ends = [-1.0, 1.0]
                .map(|side| block.footprint.centre + block.footprint.turn.front() * block.footprint.core.y * side);
            let ground =
                ends.iter().filter_map(|&end| self.land.ground(self.plot.frame, end)).fold(f32::NEG_INFINITY, f32::max);
            if block.heights[0] - ground < span.headroom {
                return Err(Reason::Blocked(Cause::Overhead));
            }
            solids.iter().find(|solid| solid.meets(&block)).map_or(Ok(()), |solid| Err(Reason::Blocked(solid.cause)))
        })
    }

    /// Hangs entries along the line that was added last.
    fn hang(&mut self, ready: &Ready, span: &Span, curve: Curve, seed: Key, name: &Name) {
        let (line, mut rng) = (self.proposals.decor.len() - 1, seed.rng());
        let (turn, end) = (Turn::facing((curve.ends[1] - curve.ends[0]).xz().perp()), curve.length() - LOOSE_END);
        let (mut along, mut last) = (LOOSE_END + rng.unit() * (span.gap[1] - span.gap[0]), None);
        for ordinal in 0..1000 {
            let Some(index) = rng.weighted(&ready.weights) else { break };
            let (entry, mut place) = (&ready.entries[index], rng.index(ready.entries[index].candidates.len()));
            // Twins side by side look like a mistake.
            if last == Some(entry.candidates[place].piece) {
                place = (place + 1) % entry.candidates.len();
            }
            let (candidate, start) = (entry.candidates[place], along);
            let width = candidate.body.half().x * 2.0;
            if start + width > end {
                break;
            }
            (along, last) = (start + width + rng.between(span.gap[0], span.gap[1]), Some(candidate.piece));
            let id = Name::from(format!("{}:{name}.{}#{ordinal}", ready.id, entry.id));
            if self.plot.pins.iter().any(|pin| pin.id == id) {
                continue;
            }
            // Its top follows the line.
            let (left, right, listing) =
                (curve.at(start), curve.at(start + width), &self.library.catalog[candidate.piece]);
            let roll = libm::atan2f(right.y - left.y, width).to_degrees();
            let down = Turn::degrees(roll).front();
            let centre = left.midpoint(right)
                + Vec3::Y * 0.012
                + turn * Vec3::new(down.x, -down.y, 0.0) * candidate.body.height * 0.5;
            let stance = Stance { at: centre - Vec3::Y * candidate.body.rolled(roll).height * 0.5, turn, roll };
            let (position, rotation) = stance.transform(listing.loaded(), Frame::IDENTITY);
            let Decor { kind, rule, .. } = self.proposals.decor[line];
            let (kind, look, entry, carrier) =
                (entry.prop.kind.unwrap_or(kind), Look::Piece(candidate.piece, stance), Some(index as u16), Some(line));
            self.proposals.decor.push(Decor {
                id,
                kind,
                look,
                rule,
                entry,
                carrier,
                position,
                rotation,
                scale: listing.piece.scale,
            });
        }
    }
}
