//! Lines between two anchors, and what hangs on them.

use std::sync::Arc;

use glam::{DQuat, Vec2, Vec3, Vec3Swizzles};
use smol_str::format_smolstr;

use super::{
    Block, Hazard, Strand,
    decor::{Decor, Look, Tie},
    dress::Job,
    plot::{Anchor, Hold, joined},
};
use crate::{
    Name, Problem,
    arrange::{Object, Reason, Stance},
    content::{Rule, SiteKind, Span},
    explain::{Counts, Outcome, Refusal},
    geometry::Turn,
    library::{Candidate, Ready},
    place::{Body, Cause, Footprint},
    random::Key,
    scene::Fate,
};

/// So much of each end is bare, and may lie within what it is tied to: whatever is as near to its anchor as a knot.
const LOOSE_END: f32 = 0.55;
const KNOT: f32 = 0.1;
/// The longest stretch of a line that one block covers.
const STRETCH: f32 = 0.7;
const MOST_HUNG: u32 = 1000;
/// The most lines that fail from one anchor, for one rule. Each try looks at all that is in reach.
const MOST_FAILURES: u32 = 100;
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

    /// Holds the part between two distances along it, with what hangs there.
    fn block(self, [from, to]: [f32; 2], load: Load) -> Block {
        let [a, middle, b] = [from, from.midpoint(to), to].map(|along| self.at(along));
        let footprint = Footprint::along(a.xz(), b.xz(), 0.0);
        let footprint = Footprint { core: footprint.core.with_x(load.half), ..footprint };
        Block { footprint, heights: [a.y.min(middle.y).min(b.y) - load.drop - 0.02, a.y.max(b.y) + 0.03] }
    }

    /// Hold all but its loose ends.
    fn blocks(self, load: Load) -> impl Iterator<Item = Block> {
        let length = (self.length() - 2.0 * LOOSE_END).max(0.0);
        let count = (length / STRETCH) as usize + 1;
        let along = move |stretch: usize| LOOSE_END + length * stretch as f32 / count as f32;
        (0..count).map(move |stretch| self.block([along(stretch), along(stretch + 1)], load))
    }

    /// From its first end.
    fn strand(self, colour: Vec3) -> Strand {
        let count = (self.length() / 0.3) as usize + 2;
        let points = (0..=count).map(|step| self.at(self.length() * step as f32 / count as f32) - self.ends[0]);
        Strand { points: points.collect(), radius: RADIUS, colour }
    }

    /// How a body hangs from `start` on, with its top along the line.
    fn stance(self, start: f32, body: Body) -> Stance {
        let (turn, width) = (Turn::facing((self.ends[1] - self.ends[0]).xz().perp()), body.half().x * 2.0);
        let (left, right) = (self.at(start), self.at(start + width));
        let roll = libm::atan2f(right.y - left.y, width).to_degrees();
        let down = turn * (Turn::degrees(roll).front() * Vec2::new(1.0, -1.0)).extend(0.0);
        let centre = left.midpoint(right) + Vec3::Y * 0.012 + down * body.height * 0.5;
        Stance { at: centre - Vec3::Y * body.rolled(roll).height * 0.5, turn, roll }
    }
}

/// How far what hangs on a line reaches under it, and to each side.
#[derive(Clone, Copy)]
struct Load {
    drop: f32,
    half: f32,
}

impl Load {
    const BARE: Self = Self { drop: 0.0, half: RADIUS };

    /// Holds anything that a rule may hang.
    fn of(ready: &Ready) -> Self {
        let mut load = Self { drop: 0.0, half: 0.05 };
        for candidate in ready.entries.iter().flat_map(|entry| &entry.candidates) {
            load.drop = load.drop.max(candidate.body.height);
            load.half = load.half.max(candidate.body.half().y + 0.03);
        }
        load
    }
}

/// A rule for lines, ready to use.
#[derive(Clone, Copy)]
struct LineRule<'a> {
    definition: u32,
    rule: &'a Rule,
    span: &'a Span,
    ready: &'a Ready,
    load: Load,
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

impl End<'_> {
    /// Whether `way` leads at least so far out from its wall.
    fn faces(self, way: Vec2, least: f32) -> bool {
        self.outward.map_or(way.length(), |outward| outward.dot(way)) >= least
    }

    fn is_tied_to(self, solid: &Hazard) -> bool {
        let footprint = Footprint::along(self.at.xz(), self.at.xz(), KNOT);
        let is_at_knot = || solid.meets(&Block { footprint, heights: [self.at.y - KNOT, self.at.y + KNOT] });
        let is_on_piece = |body| body == self.anchor.body && matches!(self.anchor.hold, Hold::Piece(_));
        solid.body.is_some_and(|[plot, body]| plot == self.plot && (is_on_piece(body) || is_at_knot()))
    }
}

impl<'a> Job<'a> {
    pub(super) fn string_lines(&mut self) -> Result<(), Problem> {
        for anchor in &self.plot.anchors {
            for &definition in &anchor.rules {
                let rule = self.library.rulebook.rule(definition);
                let SiteKind::Gap(span) = &rule.site else { continue };
                let ready = self.plan.ready(self.library, definition)?;
                self.string_from(anchor, LineRule { definition, rule, span, ready, load: Load::of(ready) });
            }
        }
        Ok(())
    }

    fn string_from(&mut self, anchor: &Anchor, line: LineRule) {
        let near = End { plot: self.own, anchor, at: anchor.at, outward: anchor.outward };
        let (mut counts, mut refusals) = (Counts::default(), Vec::new());
        for far in self.partners(near, line) {
            // The far end may be taken by a shorter line, so one more than can be used is offered.
            let is_done = counts.placed > line.rule.count.max.into() || counts.wanted - counts.placed >= MOST_FAILURES;
            if is_done && self.plot.pins.is_empty() {
                break;
            }
            let far_id = joined(&self.plots[far.plot].id, ".", &far.anchor.id);
            let name = format!("{}:{}", line.ready.id, joined(&anchor.id, "-", &far_id));
            if is_done && self.fate_of(&format!("{name}#0")).is_none() {
                continue;
            }
            counts.wanted += 1;
            match self.string(line, [near, far], &name) {
                Ok(()) => counts.placed += 1,
                Err(reason) if self.stories.is_some() => {
                    let entry = format!("the line to {far_id}").into();
                    refusals.push(Refusal::new(entry, line.rule.origin.clone(), false, reason));
                }
                Err(_) => {}
            }
        }
        if self.stories.is_some() && (counts.wanted > 0 || anchor.hold != Hold::Wall) {
            let outcome = Outcome::Dressed { counts: Counts { rolled: counts.wanted, ..counts }, refusals };
            self.tell(joined("lines", " from ", &anchor.id), line.rule, outcome);
        }
    }

    /// The anchors that a line from `near` could reach, nearest first.
    fn partners(&self, near: End, LineRule { definition, span, .. }: LineRule) -> Vec<End<'a>> {
        let to = &self.library.rulebook.definitions[definition as usize].to;
        let is_mutual = near.anchor.hold.passes(self.library, to);
        // The allowance lets in anchors that were typed to be exactly at the limit.
        let reach = span.reach[0] - 1e-3..=span.reach[1] + 1e-3;
        let mut found = Vec::new();
        for (index, plot) in self.plots.iter().enumerate() {
            let (origin, turn) = self.plot.frame.sees(plot.frame);
            for anchor in &plot.anchors {
                let at = origin + turn * anchor.at;
                let (way, distance) = ((at - near.at).xz(), at.distance(near.at));
                if !reach.contains(&distance) || way.length() <= 2.0 * LOOSE_END {
                    continue;
                }
                let far = End { plot: index, anchor, at, outward: anchor.outward.map(|outward| turn * outward) };
                let are_windows = near.anchor.hold == Hold::Window && anchor.hold == Hold::Window;
                let least = FACING[usize::from(!are_windows)] * distance;
                // A line that either end could start belongs to the one whose ids come first.
                let is_theirs = is_mutual
                    && anchor.rules.contains(&definition)
                    && (index, &anchor.id) < (self.own, &near.anchor.id);
                if !is_theirs
                    && near.faces(way, least)
                    && far.faces(-way, least)
                    && anchor.hold.passes(self.library, to)
                {
                    found.push(far);
                }
            }
        }
        found.sort_by(|a, b| a.at.distance_squared(near.at).total_cmp(&b.at.distance_squared(near.at)));
        found
    }

    /// Proposes one line. The ids of it and of what hangs on it begin with `name`.
    fn string(&mut self, line: LineRule, ends: [End; 2], name: &str) -> Result<(), Reason> {
        let id = Name::from(format!("{name}#0"));
        let fate = self.fate_of(&id);
        // The seeds of both ends count, and their ids do not, so that a copy of the pair has the same line.
        let seed_at = |end: End| self.plots[end.plot].style.key.and(Key::of(&end.anchor.id));
        let seed = match fate {
            Some(Fate::Seeded(seed)) => Key(*seed),
            _ => seed_at(ends[0]).and(line.ready.key).and(seed_at(ends[1])),
        };
        if seed.with(u64::MAX).rng().unit() >= line.rule.chance {
            return Err(Reason::Chance);
        }
        let curve = self.curve_between(ends, line)?;

        let first = self.proposals.decor.len();
        // One that is removed still takes its place at its anchors, so that no other line turns up instead.
        if fate != Some(&Fate::Deleted) {
            self.proposals.decor.push(Decor {
                id,
                kind: line.rule.kind,
                look: Look::Strand(Arc::new(curve.strand(line.span.colour))),
                rule: line.definition,
                entry: None,
                carrier: None,
                position: curve.ends[0].as_dvec3(),
                rotation: DQuat::IDENTITY,
                scale: Vec3::ONE,
            });
            self.hang(line, curve, seed, name);
        }
        let key = |end: End| Key::of(&self.plots[end.plot].id);
        let tie = Tie {
            far_plot: key(ends[1]),
            anchors: ends.map(|end| key(end).and(Key::of(&end.anchor.id))),
            most: line.rule.count.max,
            length: curve.length(),
            seed,
        };
        let is_pinned = matches!(fate, Some(Fate::Seeded(_)));
        self.proposals.add(line.rule.kind, first, curve.blocks(line.load), is_pinned, Some(tie));
        Ok(())
    }

    fn fate_of(&self, id: &str) -> Option<&'a Fate> {
        self.plot.pins.iter().find(|pin| pin.id == id).map(|pin| &pin.fate)
    }

    /// A line that would hang too low, or meet something, is pulled tighter.
    fn curve_between(&self, ends: [End; 2], line: LineRule) -> Result<Curve, Reason> {
        let slack = Curve { ends: ends.map(|end| end.at), sag: line.span.sag * ends[0].at.distance(ends[1].at) };
        let taut = Curve { sag: slack.sag * 0.4, ..slack };
        self.cleared(slack, ends, line).or_else(|_| self.cleared(taut, ends, line))
    }

    fn cleared(&self, curve: Curve, ends: [End; 2], LineRule { span, load, .. }: LineRule) -> Result<Curve, Reason> {
        let reach = Footprint::along(curve.ends[0].xz(), curve.ends[1].xz(), load.half).bounds();
        let solids: Vec<_> =
            self.hazards.iter().filter(|hazard| hazard.body.is_some() && hazard.bounds.meets(reach)).collect();
        for block in curve.blocks(load) {
            let Footprint { centre, turn, core, .. } = block.footprint;
            let under = [-core.y, core.y].map(|along| self.land.ground(self.plot.frame, centre + turn.front() * along));
            if under.into_iter().flatten().any(|ground| block.heights[0] - ground < span.headroom) {
                return Err(Reason::Blocked(Cause::Overhead));
            } else if let Some(solid) = solids.iter().find(|solid| solid.meets(&block)) {
                return Err(Reason::Blocked(solid.cause));
            }
        }
        for (end, from) in ends.into_iter().zip([0.0, curve.length() - LOOSE_END]) {
            let block = curve.block([from, from + LOOSE_END], Load::BARE);
            if let Some(solid) = solids.iter().find(|solid| solid.meets(&block) && !end.is_tied_to(solid)) {
                return Err(Reason::Blocked(solid.cause));
            }
        }
        Ok(curve)
    }

    /// Hangs entries along the line that was added last.
    fn hang(&mut self, LineRule { definition, span, ready, .. }: LineRule, curve: Curve, seed: Key, name: &str) {
        let (carrier, mut rng) = (self.proposals.decor.len() - 1, seed.rng());
        let (mut along, mut last) = (LOOSE_END + rng.unit() * (span.gap[1] - span.gap[0]), None);
        for ordinal in 0..MOST_HUNG {
            let Some(index) = rng.weighted(&ready.weights) else { break };
            let entry = &ready.entries[index];
            let mut drawn = rng.index(entry.candidates.len());
            // Twins side by side look like a mistake.
            if last == Some(entry.candidates[drawn].piece) {
                drawn = (drawn + 1) % entry.candidates.len();
            }
            let Candidate { piece, body, .. } = entry.candidates[drawn];
            let end = along + body.half().x * 2.0;
            if end > curve.length() - LOOSE_END {
                break;
            }
            let id = format_smolstr!("{name}.{}#{ordinal}", entry.id);
            if self.fate_of(&id).is_none() {
                let hung = Object::new(piece, curve.stance(along, body));
                let decor = self.decor(id, &Object { rule: definition, entry: index as u16, ..hung }, Some(carrier));
                self.proposals.decor.push(decor);
            }
            (along, last) = (end + rng.between(span.gap[0], span.gap[1]), Some(piece));
        }
    }
}
