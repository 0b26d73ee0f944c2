//! Takes things that were laid flat to their real places: bedded in the ground, sunk into a roof, or hung under eaves.

use glam::{DQuat, DVec3, Vec2, Vec3, Vec3Swizzles};

use super::{Block, dress::Job, sites::Seat};
use crate::{
    arrange::{Object, Reason, body_around},
    geometry::{Turn, sin_cos},
    place::{Cause, Footprint},
    random::Key,
};

/// The steepest that anything is tilted with the ground, as a gradient.
const STEEPEST: f32 = 0.25;
/// The share of its height that a thing may sink at its middle.
const DEEPEST: f32 = 0.3;
/// How much further each layer of a stack leans, in degrees.
const LEAN: [f32; 2] = [1.3, 3.0];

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
}

impl Job<'_> {
    /// Seats a root object and all that it carries. `carriers` index `objects`. Gives each one's motion, and their block.
    pub(super) fn seat(&self, seat: Seat, objects: &[Object], name: Key) -> Result<(Vec<Motion>, Block), Reason> {
        let (catalog, root) = (&self.library.catalog, objects[0].stance);
        let body = match objects {
            [alone] => root.body(catalog, alone.piece),
            _ => body_around(
                catalog,
                objects.iter().map(|object| (object.piece, object.stance.within(root.at, root.turn))),
            ),
        };
        let flat = Block { footprint: body.at(root.at.xz(), root.turn), heights: [root.at.y, root.at.y + body.height] };
        let base = root.footprint(catalog, objects[0].piece);
        let (shift, own) = match seat {
            Seat::Ground => return self.bed(objects, flat, base, name),
            Seat::Roof(own) => {
                let roof = |point| self.plot.bodies[own].massing.roof_at(point).ok_or(Reason::Blocked(Cause::Rim));
                let [low, high] = samples(&base)
                    .try_fold([f32::INFINITY, f32::NEG_INFINITY], |[low, high], point| {
                        roof(point).map(|y| [low.min(y), high.max(y)])
                    })?;
                if high - low > body.height * 0.65 {
                    return Err(Reason::Steep);
                }
                (Vec3::Y * (low - 0.03 - root.at.y), own)
            }
            Seat::Eaves(own, wall) => {
                let (from_wall, half) =
                    (wall.turn.inverse() * (base.centre - wall.centre), body.extents(wall.turn.inverse() * root.turn));
                let top =
                    wall.heights[1] + wall.gable * (1.0 - (from_wall.x.abs() + half.x) / (wall.length * 0.5)).max(0.0);
                let back = wall.turn.front() * (half.y - from_wall.y);
                (Vec3::new(back.x, top - 0.02 - flat.heights[1], back.y), own)
            }
        };
        let block = flat.carried(shift, Turn::NONE);
        self.check(&block, Some(own))?;
        Ok((vec![Motion::shift(shift); objects.len()], block))
    }

    /// Tilts a pile with the ground, and sinks it until there is no gap under it.
    fn bed(&self, objects: &[Object], flat: Block, base: Footprint, name: Key) -> Result<(Vec<Motion>, Block), Reason> {
        let ground = |point: Vec2| self.land.ground(self.plot.frame, point).ok_or(Reason::Blocked(Cause::Rim));
        let (foot, leans) = (objects[0].stance.at, self.leans(objects, name));
        let (half, tall) = (base.core + base.round, flat.heights[1] - flat.heights[0]);
        let rise = |way: Vec2, reach: f32| {
            Ok(way * (ground(base.centre + way * reach)? - ground(base.centre - way * reach)?) / (2.0 * reach))
        };
        let gradient: Vec2 = rise(base.turn.right(), half.x.max(0.01))? + rise(base.turn.front(), half.y.max(0.01))?;
        let gradient = gradient.clamp_length_max(STEEPEST);
        let sink = if self.land.terrain().is_some() { 0.006 } else { 0.001 };

        // Tilting moves its top sideways. If that meets something, its foot gives way instead, and then it tilts less.
        let mut refusal = Reason::Steep;
        for (tilt, give) in [(1.0, 0.5), (1.0, 0.0), (1.0, 1.0), (0.4, 0.5), (0.0, 0.5)] {
            let tip = Motion::tip(foot, Vec3::new(-gradient.x * tilt, 1.0, -gradient.y * tilt));
            let sway =
                |lean: &Motion| (tip.after(*lean).apply((foot + Vec3::Y * tall).as_dvec3()).as_vec3() - foot).xz();
            let (bottom, top) = (sway(&leans[0]), sway(&leans[leans.len() - 1]));
            let aside = Motion::shift(Vec3::new(-top.x, 0.0, -top.y) * give).after(tip);
            let mut lift = f32::INFINITY;
            for point in
                samples(&base).map(|point| aside.apply(Vec3::new(point.x, foot.y, point.y).as_dvec3()).as_vec3())
            {
                lift = lift.min(ground(point.xz())? - point.y - sink);
            }
            let motion = Motion::shift(Vec3::Y * lift).after(aside);
            let middle = motion.apply(foot.as_dvec3()).as_vec3();
            if ground(middle.xz())? - middle.y
                > DEEPEST * objects[0].stance.body(&self.library.catalog, objects[0].piece).height + 0.001
            {
                continue;
            }
            let slant = (gradient.length() * tilt + (top - bottom).length() / tall.max(0.01))
                * flat.footprint.bounds().size().max_element()
                * 0.5;
            let footprint = Footprint { centre: middle.xz() + top * 0.5, ..flat.footprint }
                .padded((top * 0.5).length().max((bottom - top * 0.5).length()) + 0.003);
            let block = Block { footprint, heights: [middle.y - slant, middle.y + tall + slant] };
            match self.check(&block, None) {
                Ok(()) => return Ok((leans.iter().map(|lean| motion.after(*lean)).collect(), block)),
                Err(reason) => refusal = reason,
            }
        }
        Err(refusal)
    }

    /// Each layer of a stack rests on one edge, so its lean adds to that of the layer below.
    fn leans(&self, objects: &[Object], name: Key) -> Vec<Motion> {
        let (catalog, mut rng) = (&self.library.catalog, name.rng());
        let side = if rng.chance(0.5) { 1.0 } else { -1.0 };
        let mut leans = Vec::<Motion>::with_capacity(objects.len());
        for upper in objects {
            let Some(below) = upper.carrier() else {
                leans.push(Motion::shift(Vec3::ZERO));
                continue;
            };
            let (lower, inherited) = (&objects[below], leans[below]);
            let flat = |object: &Object| object.stance.roll == 0.0 && catalog[object.piece].loaded().is_flat_ended();
            if upper.entry != lower.entry || !flat(upper) || !flat(lower) {
                leans.push(inherited);
                continue;
            }
            let [over, under] = [upper, lower].map(|object| object.stance.footprint(catalog, object.piece));
            // A plank rolls about its length.
            let way = side * if under.core.x > 2.0 * under.core.y { under.turn.front() } else { under.turn.right() };
            let reach = |footprint: &Footprint| {
                footprint.centre.dot(way) + (footprint.turn.inverse() * way).abs().dot(footprint.core) + footprint.round
            };
            let edge = way * reach(&over).min(reach(&under));
            let (sin, cos) = sin_cos(rng.between(LEAN[0], LEAN[1]).into());
            let up = Vec3::new(way.x * sin as f32, cos as f32, way.y * sin as f32);
            leans.push(inherited.after(Motion::tip(Vec3::new(edge.x, upper.stance.at.y, edge.y), up)));
        }
        leans
    }

    /// Refuses a block that meets a hazard. It may reach into the solids of the plot's body `own`, though not its dormers.
    fn check(&self, block: &Block, own: Option<usize>) -> Result<(), Reason> {
        let hit = self.hazards.iter().find(|hazard| self.hinders(hazard, own) && hazard.meets(block));
        hit.map_or(Ok(()), |hazard| Err(Reason::Blocked(hazard.cause)))
    }
}

/// Points spread over a footprint, out to its edges.
fn samples(footprint: &Footprint) -> impl Iterator<Item = Vec2> {
    const STEPS: [f32; 4] = [-1.0, -0.33, 0.33, 1.0];
    let half = footprint.core + footprint.round;
    STEPS.into_iter().flat_map(move |x| STEPS.map(|z| footprint.centre + footprint.turn * (half * Vec2::new(x, z))))
}
