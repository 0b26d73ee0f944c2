//! Turns the scene's buildings and objects into plots: finds their shapes, their rules and their anchors.

use std::collections::BTreeMap;

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};

use super::{
    Land,
    massing::{Massing, Solid},
    plot::{Anchor, Body, Form, Hold, Plot, Post, Style, ZONE, joined},
};
use crate::{
    Name, Problem,
    content::{Filter, SiteKind},
    geometry::{Area, Frame, Rect, Region, Turn},
    library::{Library, PieceId, Plan, SetId, fold},
    scene::{Building, Fate, Object, OpeningKind, Part, Pin, Structure},
};

/// The most parts on one building, and the most that are attached one to another.
const MOST_PARTS: usize = 1000;
const DEEPEST_PART: usize = 32;
/// How far a part may be from its building, through all its parents.
const FARTHEST_PART: f64 = 1000.0;
/// How far a pinned pile reaches from its middle.
const PINNED: f32 = 4.0;
/// An object lower than this lies on the ground.
const GROUNDED: f32 = 0.3;
/// A window is an anchor if its sill is this far above the ground.
const UPPER: f32 = 2.2;

/// All that a plot is made from, besides its own entity.
#[derive(Clone, Copy)]
pub(crate) struct Surveyor<'a> {
    pub library: &'a Library,
    pub land: &'a Land,
    pub plan: &'a Plan,
    pub style: Style,
}

impl Surveyor<'_> {
    /// `None` if the building has no outside.
    pub fn building(&self, building: &Building) -> Result<Option<Plot>, Problem> {
        let mut bodies = Vec::new();
        if let Some(structure) = &building.structure {
            let body = self.body("".into(), structure, Frame::IDENTITY, building.links);
            // A part has its piece among its own fields, and a building has it under `model`.
            let place = |problem: Problem| {
                if matches!(structure, Structure::Model { .. }) { problem.within("model") } else { problem }
            };
            bodies.push(body.map_err(|problem| place(problem).about("the building", &building.id))?);
        }
        if building.parts.len() > MOST_PARTS {
            return Err(Problem::error(format!("`{}` has more than the limit of {MOST_PARTS} parts", building.id))
                .within("parts"));
        }
        let parts: BTreeMap<_, _> =
            building.parts.iter().enumerate().map(|(index, part)| (&part.id, (index, part))).collect();
        for &(index, part) in parts.values() {
            let body = frame_of(part, &parts)
                .and_then(|frame| self.body(part.id.clone(), &part.structure, frame, building.links && part.links));
            bodies.push(body.map_err(|problem| {
                problem.about("the part", &format!("{}/{}", building.id, part.id)).at_index(index).within("parts")
            })?);
        }
        let Some(first) = bodies.first() else { return Ok(None) };
        let name = first.form.as_building();
        let piece = first.form.piece().map(|piece| &self.library.catalog[piece]);
        let rules = self.winners(|site, on| {
            matches!(site, SiteKind::WallFoot { .. } | SiteKind::Roof | SiteKind::Eaves)
                && (on.passes(&name, &[]) || piece.is_some_and(|piece| piece.passes(on)))
        });
        Ok(Some(self.plot(&building.id, Frame::new(building.pose), bodies, rules, None, &building.pins, true)))
    }

    pub fn object(&self, object: &Object) -> Result<Plot, Problem> {
        let piece = self.draw_piece(&object.piece)?;
        let listing = &self.library.catalog[piece];
        let mut rules =
            self.winners(|site, on| matches!(site, SiteKind::Around { .. } | SiteKind::Post) && listing.passes(on));
        let post_rule = rules
            .iter()
            .position(|&rule| self.library.rulebook.rule(rule).site == SiteKind::Post)
            .map(|place| rules.remove(place));

        let massing = listing.massing(object.scale)?;
        let lowest = massing.solids.iter().map(|solid| solid.heights[0]).reduce(f32::min).unwrap_or(0.0);
        let mut foot = plan_of(massing.solids.iter().filter(|solid| solid.heights[0] < lowest + GROUNDED));
        let mut lift = object.pose.at.y as f32;
        let post = match post_rule {
            Some(rule) => self.post(rule, &object.pins, foot.centre(), lift + lowest)?,
            None => None,
        };
        let mut raised = Massing::default();
        if let Some(post) = &post {
            lift = post.height - lowest;
            foot = Rect::centred(post.at, self.library.catalog[post.piece].loaded().body.half());
            let region = Region::polygon(foot.corners());
            raised.solids.push(Solid { region, heights: [0.0, post.height], on_roof: false });
        }

        // It stands on the lowest ground under its foot, so that none of it floats.
        let mut frame = Frame::new(object.pose);
        frame.origin.y = 0.0;
        let gaps = self.land.gaps_under(frame, foot.corners().map(|corner| corner.extend(0.0).xzy()));
        frame.origin.y = f64::from(0.0 - gaps.flatten().reduce(f32::max).unwrap_or(0.0));
        raised.attach(&massing, Vec3::Y * lift, Turn::NONE);
        let (id, form, links) = ("".into(), Form::Piece(piece, object.scale), object.links);
        let body = Body { id, form, origin: Vec3::Y * lift, turn: Turn::NONE, massing: raised, links };
        Ok(self.plot(&object.id, frame, vec![body], rules, post, &object.pins, false))
    }

    /// The piece with this name, or one of those under this path, by the plot's seed.
    fn draw_piece(&self, name: &Name) -> Result<PieceId, Problem> {
        let (catalog, sets): (_, &[SetId]) = (&self.library.catalog, &self.plan.setting.sets);
        let under = || catalog.matching(&Filter { paths: vec![fold(name)], ..Filter::default() }, sets);
        let piece = catalog
            .named(name, sets)
            .or_else(|| under().into_iter().max_by_key(|&piece| self.style.key.and(catalog[piece].key)));
        piece.ok_or_else(|| self.library.no_piece(name).within("piece"))
    }

    /// The post under an object whose lowest point is `height` above the ground.
    fn post(&self, rule: u32, pins: &[Pin], at: Vec2, height: f32) -> Result<Option<Post>, Problem> {
        let ready = self.plan.ready(self.library, rule)?;
        let mut rng = self.style.key.and(ready.key).rng();
        let Some(entry) = rng.weighted(&ready.weights).filter(|_| rng.chance(self.library.rulebook.rule(rule).chance))
        else {
            return Ok(None);
        };
        let (id, candidates) = (ready.object_id(entry as u16, 0), &ready.entries[entry].candidates);
        let candidate = candidates[rng.index(candidates.len())];
        let height = if height < GROUNDED { candidate.body.height } else { height };
        let deleted = pins.iter().any(|pin| pin.id == id && pin.fate == Fate::Deleted);
        Ok((!deleted).then_some(Post { rule, entry: entry as u16, piece: candidate.piece, at, height }))
    }

    fn body(&self, id: Name, structure: &Structure, frame: Frame, links: bool) -> Result<Body, Problem> {
        let (origin, turn, mut massing) = (frame.origin.as_vec3(), frame.turn(), Massing::default());
        let form = match structure {
            Structure::Shell(shell) => {
                massing.attach(&Massing::of_shell(shell).map_err(|problem| problem.within("shell"))?, origin, turn);
                Form::Shell(shell.clone().into())
            }
            Structure::Model { piece, scale, openings } => {
                let piece = self.draw_piece(piece)?;
                let mut measured = Massing::clone(&*self.library.catalog[piece].massing(*scale)?);
                measured.declare(openings)?;
                massing.attach(&measured, origin, turn);
                Form::Piece(piece, *scale)
            }
        };
        Ok(Body { id, form, origin, turn, massing, links })
    }

    /// Of the live rules that `matches` accepts, the last for each site and kind.
    fn winners(&self, matches: impl Fn(&SiteKind, &Filter) -> bool) -> Vec<u32> {
        let (book, mut winners) = (&self.library.rulebook, Vec::<u32>::new());
        let slot = |rule: u32| (std::mem::discriminant(&book.rule(rule).site), book.rule(rule).kind);
        for &rule in self.plan.outdoor.iter().rev() {
            if matches(&book.rule(rule).site, &book.definitions[rule as usize].on)
                && !winners.iter().any(|&winner| slot(winner) == slot(rule))
            {
                winners.push(rule);
            }
        }
        winners.sort_by_key(|&rule| book.rule(rule).kind);
        winners
    }

    #[allow(clippy::too_many_arguments)]
    fn plot(
        &self,
        id: &Name,
        frame: Frame,
        bodies: Vec<Body>,
        rules: Vec<u32>,
        post: Option<Post>,
        pins: &[Pin],
        is_building: bool,
    ) -> Plot {
        let linked = bodies.iter().enumerate().filter(|(_, body)| body.links);
        let anchors: Vec<_> = linked.flat_map(|(index, body)| self.anchors(frame, index, body)).collect();
        let depth = |&rule: &u32| match &self.library.rulebook.rule(rule).site {
            SiteKind::WallFoot { depth } | SiteKind::Around { depth } => *depth * 1.5,
            SiteKind::Gap(span) => span.reach[1],
            _ => 0.0,
        };
        let deepest = |rules: &[u32]| rules.iter().map(depth).fold(0.0, f32::max);
        let about = |point: Vec3, radius: f32| {
            Area::centred(frame.plan_to_parent(point.xz()), DVec2::splat((radius + ZONE).into()))
        };
        let solid = frame.area_of(plan_of(bodies.iter().flat_map(|body| &body.massing.solids)));
        let mut reach = solid.grown(DVec2::splat((deepest(&rules) + ZONE).into()));
        for anchor in anchors.iter().filter(|anchor| !anchor.rules.is_empty()) {
            reach = reach.union(about(anchor.at, deepest(&anchor.rules)));
        }
        for pin in pins {
            if let Fate::Kept { at, .. } = pin.fate {
                reach = reach.union(about(at, PINNED));
            }
        }
        let (area, style) = (solid.grown(DVec2::splat(ZONE.into())), self.style);
        Plot { id: id.clone(), frame, style, is_building, bodies, rules, anchors, post, pins: pins.into(), area, reach }
    }

    fn anchors(&self, frame: Frame, index: usize, body: &Body) -> Vec<Anchor> {
        let (mut anchors, massing) = (Vec::new(), &body.massing);
        let mut add = |name: &str, hold: Hold, at: Vec3, outward: Option<Vec2>| {
            let id = joined(&body.id, ".", name);
            let rules = match anchors.last() {
                Some(Anchor { hold: last, rules, .. }) if *last == hold => rules.clone(),
                _ => self.winners(|site, on| matches!(site, SiteKind::Gap(_)) && hold.passes(self.library, on)),
            };
            anchors.push(Anchor { id, hold, at, outward, body: index, rules });
        };
        for window in massing.openings.iter().filter(|opening| opening.drawn && opening.kind == OpeningKind::Window) {
            if self.land.ground(frame, window.at.xz()).is_some_and(|ground| window.at.y - ground >= UPPER) {
                // Under the sill, where a hook would be.
                add(&window.id, Hold::Window, window.at - Vec3::Y * 0.15, Some(window.turn.front()));
            }
        }
        for (number, wall) in massing.walls.iter().enumerate().filter(|(_, wall)| wall.length > 1.5) {
            for (end, side) in [("a", -1.0), ("b", 1.0)] {
                let Vec2 { x, y: z } = wall.centre + wall.turn.right() * side * (wall.length * 0.5 - 0.3);
                add(
                    &format!("wall{number}{end}"),
                    Hold::Wall,
                    Vec3::new(x, wall.heights[1] - 0.6, z),
                    Some(wall.turn.front()),
                );
            }
        }
        if let Form::Piece(piece, scale) = body.form {
            add(
                "",
                Hold::Piece(piece),
                body.origin + body.turn * self.library.catalog[piece].loaded().hitch(scale),
                None,
            );
        }
        anchors
    }
}

/// Holds some solids, seen from above. With none it is the origin.
fn plan_of<'a>(solids: impl Iterator<Item = &'a Solid>) -> Rect {
    solids.map(|solid| solid.region.bounds()).reduce(Rect::union).unwrap_or(Rect::around([Vec2::ZERO]))
}

/// A part's frame in its building, through all its parents.
fn frame_of(part: &Part, parts: &BTreeMap<&Name, (usize, &Part)>) -> Result<Frame, Problem> {
    let (mut chain, mut frame, mut parent) = (vec![part.id.as_str()], Frame::new(part.pose), &part.parent);
    while let Some(id) = parent {
        let refuse = |problem: Problem| Err(problem.within("parent"));
        let Some((_, Part { pose, parent: next, .. })) = parts.get(id) else {
            return refuse(
                Problem::error(format!("its parent `{id}` is not a part of the building"))
                    .suggest(id, parts.keys().map(|id| id.as_str())),
            );
        };
        if chain.contains(&id.as_str()) {
            return refuse(
                Problem::error(format!("its parents go round in a cycle: {} -> {id}", chain.join(" -> ")))
                    .hint("remove one `parent`"),
            );
        } else if chain.len() == DEEPEST_PART {
            return refuse(Problem::error(format!("its parents nest deeper than the limit of {DEEPEST_PART}")));
        }
        chain.push(id);
        (frame, parent) = (Frame::new(*pose).then(frame), next);
    }
    if frame.origin.abs().max_element() > FARTHEST_PART {
        return Err(Problem::error(format!("it is past the limit of {FARTHEST_PART} m from its building")).within("at"));
    }
    Ok(frame)
}
