//! Takes things that were laid flat to their real places: bedded in the ground, sunk into a roof, or hung under eaves.
//!
//! A pile is an object and all that it carries, with the lowest first and carriers counted within it.

use glam::{DQuat, DVec3, Vec2, Vec3, Vec3Swizzles};

use super::{Block, dress::Job, massing::Wall, sites::Seat};
use crate::{
    arrange::{Object, Reason},
    geometry::{Rect, Turn},
    library::Catalog,
    place::{Cause, Footprint},
    random::Key,
};

/// The steepest that anything is tilted with the ground, as a gradient.
const STEEPEST: f32 = 0.25;
/// The share of its height that a thing may sink at its middle: into the ground, and into a roof at its high side.
const DEEPEST: f32 = 0.3;
const DEEPEST_IN_ROOF: f32 = 0.65;
/// How much further each layer of a stack leans, in degrees.
const LEAN: [f32; 2] = [1.3, 3.0];
/// How far a thing is pressed into the ground: into a terrain, which has creases, and into flat ground.
const PRESSED: [f32; 2] = [0.006, 0.001];
/// Kept beside and over a pile, so that it never quite touches anything.
const HAIR: f32 = 0.002;
const OFF_THE_EDGE: Reason = Reason::Blocked(Cause::Rim);

/// A rotation and then a shift.
#[derive(Clone, Copy, Debug)]
pub(super) struct Motion {
    pub rotation: DQuat,
    shift: DVec3,
}

impl Motion {
    fn shift(by: Vec3) -> Self {
        Self { rotation: DQuat::IDENTITY, shift: by.as_dvec3() }
    }

    /// Tips +Y over to `up`, about `pivot`.
    fn tip(pivot: Vec3, up: Vec3) -> Self {
        let up = up.as_dvec3().normalize();
        let rotation = DQuat::from_xyzw(up.z, 0.0, -up.x, 1.0 + up.y).normalize();
        Self { rotation, shift: pivot.as_dvec3() - rotation * pivot.as_dvec3() }
    }

    /// `first`, and then this.
    fn after(self, first: Self) -> Self {
        Self { rotation: self.rotation * first.rotation, shift: self.apply(first.shift) }
    }

    pub fn apply(self, point: DVec3) -> DVec3 {
        self.rotation * point + self.shift
    }

    fn carry(self, point: Vec3) -> Vec3 {
        self.apply(point.as_dvec3()).as_vec3()
    }
}

/// A pile in its real place.
pub(super) struct Seated {
    /// Laid flat. Seating this again gives the same result, which is what lets a pin keep it.
    pub pile: Vec<Object>,
    /// From there to where each object is.
    pub motions: Vec<Motion>,
    pub block: Block,
}

impl Job<'_> {
    /// `name` decides how a stack leans.
    pub(super) fn seat(&self, seat: Seat, pile: &[Object], name: Key) -> Result<Seated, Reason> {
        match seat {
            Seat::Ground => self.bed(pile, name),
            Seat::Roof(body) => self.perch(pile, body),
            Seat::Eaves(body, wall) => self.tuck(pile, body, wall),
        }
    }

    /// Sinks a pile into the roof of one of the plot's bodies, until there is no gap under it.
    fn perch(&self, pile: &[Object], body: usize) -> Result<Seated, Reason> {
        let (catalog, Object { stance, piece, .. }) = (&self.library.catalog, pile[0]);
        let (mut low, mut high) = (f32::INFINITY, f32::NEG_INFINITY);
        for point in samples(stance.footprint(catalog, piece)) {
            let roof = self.plot.bodies[body].massing.roof_at(point).ok_or(OFF_THE_EDGE)?;
            (low, high) = (low.min(roof), high.max(roof));
        }
        if high - low > DEEPEST_IN_ROOF * stance.body(catalog, piece).height {
            return Err(Reason::Steep);
        }
        let motion = Motion::shift(Vec3::Y * (low - 0.03 - stance.at.y));
        self.checked(pile.to_vec(), vec![motion; pile.len()], Some(body))
    }

    /// Hangs a pile with its back to a wall, as high as the roof lets it go.
    fn tuck(&self, pile: &[Object], body: usize, wall: Wall) -> Result<Seated, Reason> {
        let (root, upright) = (pile[0].stance, vec![Motion::shift(Vec3::ZERO); pile.len()]);
        let along = (root.at.xz() - wall.centre).dot(wall.turn.right());
        let back = wall.centre + wall.turn.right() * along;
        let size = root.body(&self.library.catalog, pile[0].piece);
        let middle = back + wall.turn.front() * size.half().y;
        let pile = moved(pile, middle.extend(0.0).xzy(), wall.turn);

        let to_corner = 1.0 - (along.abs() + size.half().x) / (wall.length * 0.5);
        if to_corner < 0.0 {
            return Err(OFF_THE_EDGE);
        }
        // Eaves fall away from the wall, so its front reaches them first.
        let roof = |out: f32| self.plot.bodies[body].massing.roof_at(back + wall.turn.front() * out);
        let fall = roof(0.01).zip(roof(size.half().y * 2.0)).map_or(0.0, |(inner, outer)| (inner - outer).max(0.0));
        let top = wall.heights[1] + wall.gable * to_corner - fall - 0.02;
        let height = block_around(&self.library.catalog, &pile, &upright).heights[1];
        self.checked(pile, vec![Motion::shift(Vec3::Y * (top - height)); upright.len()], Some(body))
    }

    /// Tilting moves a pile's top sideways. If it then meets something it steps aside, and failing that it tilts less.
    fn bed(&self, pile: &[Object], name: Key) -> Result<Seated, Reason> {
        let (root, (_, sway)) = (pile[0].stance, self.tilt(pile, 1.0, name)?);
        let (mut refusal, mut is_crowded) = (Reason::Steep, false);
        for (share, step) in [(1.0, 0.0), (1.0, 0.5), (1.0, -0.5), (0.4, 0.0), (0.0, 0.0)] {
            // Other dressing never straightens it, or it would tilt again once it was pinned.
            if is_crowded && share < 1.0 {
                break;
            }
            let pile = if step == 0.0 { pile.to_vec() } else { moved(pile, root.at + sway * step, root.turn) };
            match self.sink(&pile, share, name).and_then(|motions| self.checked(pile, motions, None)) {
                Ok(seated) => return Ok(seated),
                Err(reason) => refusal = reason,
            }
            is_crowded |= refusal == Reason::Blocked(Cause::Prop);
        }
        Err(refusal)
    }

    /// Tilts a pile about its middle, and lowers it until there is no gap under it.
    fn sink(&self, pile: &[Object], share: f32, name: Key) -> Result<Vec<Motion>, Reason> {
        let (catalog, Object { stance, piece, .. }) = (&self.library.catalog, pile[0]);
        let (motions, sway) = self.tilt(pile, share, name)?;
        let place = |point: Vec2| motions[0].carry(point.extend(stance.at.y).xzy()) - sway * 0.5;
        let mut gap = f32::NEG_INFINITY;
        for over in self.land.gaps_under(self.plot.frame, corners(stance.footprint(catalog, piece)).map(place)) {
            gap = gap.max(over.ok_or(OFF_THE_EDGE)?);
        }
        let middle = place(stance.at.xz());
        if self.ground(middle.xz())? - (middle.y - gap) > DEEPEST * stance.body(catalog, piece).height + 0.001 {
            return Err(Reason::Steep);
        }
        let lift = -gap - PRESSED[usize::from(self.land.terrain().is_none())];
        let shift = Motion::shift(Vec3::Y * lift - sway * 0.5);
        Ok(motions.into_iter().map(|motion| shift.after(motion)).collect())
    }

    /// Leans a pile, and tips it about its foot by a share of the ground's slope. Also says how far its top goes aside.
    fn tilt(&self, pile: &[Object], share: f32, name: Key) -> Result<(Vec<Motion>, Vec3), Reason> {
        let (catalog, foot) = (&self.library.catalog, pile[0].stance.at);
        let base = pile[0].stance.footprint(catalog, pile[0].piece);
        let half = (base.core + base.round).max(Vec2::splat(0.01));
        let rise = |way: Vec2, reach: f32| {
            Ok(way * (self.ground(base.centre + way * reach)? - self.ground(base.centre - way * reach)?)
                / (2.0 * reach))
        };
        let gradient: Vec2 = rise(base.turn.right(), half.x)? + rise(base.turn.front(), half.y)?;
        let tip = Motion::tip(foot, (gradient.clamp_length_max(STEEPEST) * -share).extend(1.0).xzy());
        let motions: Vec<_> = leans(catalog, pile, name).into_iter().map(|lean| tip.after(lean)).collect();

        let last = pile[pile.len() - 1];
        let top = last.stance.at + Vec3::Y * last.stance.body(catalog, last.piece).height;
        let sway = (motions[pile.len() - 1].carry(top) - top).with_y(0.0);
        Ok((motions, sway))
    }

    fn ground(&self, point: Vec2) -> Result<f32, Reason> {
        self.land.ground(self.plot.frame, point).ok_or(OFF_THE_EDGE)
    }

    /// Refuses a pile that meets a hazard. It may reach into the solids of the plot's body `own`, though not its dormers.
    fn checked(&self, pile: Vec<Object>, motions: Vec<Motion>, own: Option<usize>) -> Result<Seated, Reason> {
        let block = block_around(&self.library.catalog, &pile, &motions);
        match self.hazards.iter().find(|hazard| self.hinders(hazard, own) && hazard.meets(&block)) {
            Some(hazard) => Err(Reason::Blocked(hazard.cause)),
            None => Ok(Seated { pile, motions, block }),
        }
    }
}

/// The same pile, with its lowest object at another pose.
fn moved(pile: &[Object], at: Vec3, turn: Turn) -> Vec<Object> {
    let root = pile[0].stance;
    let follow =
        |object: &Object| Object { stance: object.stance.within(root.at, root.turn).carried(at, turn), ..*object };
    pile.iter().map(follow).collect()
}

/// Each layer of a stack rests on one edge, so its lean adds to that of the layer below.
fn leans(catalog: &Catalog, pile: &[Object], name: Key) -> Vec<Motion> {
    let mut rng = name.rng();
    let side = if rng.chance(0.5) { 1.0 } else { -1.0 };
    let is_flat = |object: &Object| object.stance.roll == 0.0 && catalog[object.piece].loaded().is_flat_ended();
    let mut leans = vec![Motion::shift(Vec3::ZERO); pile.len()];
    for (index, upper) in pile.iter().enumerate() {
        let Some(below) = upper.carrier() else { continue };
        let lower = &pile[below];
        leans[index] = leans[below];
        if upper.entry == lower.entry && is_flat(upper) && is_flat(lower) {
            let [over, under] = [upper, lower].map(|object| object.stance.footprint(catalog, object.piece));
            // A plank rolls about its length.
            let way = side * if under.core.x > 2.0 * under.core.y { under.turn.front() } else { under.turn.right() };
            let edge = way * reach(&over, way).min(reach(&under, way));
            let lean = Turn::degrees(rng.between(LEAN[0], LEAN[1])).front();
            let tip = Motion::tip(edge.extend(upper.stance.at.y).xzy(), (way * lean.x).extend(lean.y).xzy());
            leans[index] = leans[below].after(tip);
        }
    }
    leans
}

/// How far along `way` the furthest point of a footprint lies.
fn reach(footprint: &Footprint, way: Vec2) -> f32 {
    footprint.centre.dot(way) + (footprint.turn.inverse() * way).abs().dot(footprint.core) + footprint.round
}

/// Holds a pile once it is moved, along the axes of its lowest object.
fn block_around(catalog: &Catalog, pile: &[Object], motions: &[Motion]) -> Block {
    let (turn, body) = (pile[0].stance.turn, |object: &Object| object.stance.body(catalog, object.piece));
    let round = pile.iter().map(|object| body(object).round).fold(f32::INFINITY, f32::min);
    let (mut plan, mut heights) = (Rect::EMPTY, [f32::INFINITY, f32::NEG_INFINITY]);
    for (object, motion) in pile.iter().zip(motions) {
        let (body, stance) = (body(object), object.stance);
        let slant = round * (motion.rotation * DVec3::Y).as_vec3().xz().length();
        for corner in Rect::centred(Vec2::ZERO, body.half() - round).corners() {
            for y in [0.0, body.height] {
                let point = motion.carry(stance.at + stance.turn * corner.extend(y).xzy());
                plan = plan.union(Rect::around([turn.inverse() * point.xz()]));
                heights = [heights[0].min(point.y - slant), heights[1].max(point.y + slant + HAIR)];
            }
        }
    }
    Block { footprint: Footprint::of(plan).carried(Vec2::ZERO, turn).padded(round + HAIR), heights }
}

/// Those of the box around a footprint.
fn corners(footprint: Footprint) -> [Vec2; 4] {
    let corners = Rect::centred(Vec2::ZERO, footprint.core + footprint.round).corners();
    corners.map(|corner| footprint.centre + footprint.turn * corner)
}

/// Points spread over the box around a footprint, out to its edges.
fn samples(footprint: Footprint) -> impl Iterator<Item = Vec2> {
    const SHARES: [f32; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
    let [a, b, _, d] = corners(footprint);
    SHARES.into_iter().flat_map(move |x| SHARES.map(|z| a + (b - a) * x + (d - a) * z))
}
