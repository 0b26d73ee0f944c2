//! The slopes and solids of a shell's roof.

use glam::{Vec2, Vec3};

use super::convex::{Convex, HalfPlane};
use super::wings::Wing;
use super::{Massing, Slope, Solid};
use crate::{
    geometry::{Region, Turn},
    place::Footprint,
    scene::{Roof, Shell},
};

/// How far eaves and verges reach past the walls. Steep eaves reach less, so that they drop no more than this.
const OVERHANG: f32 = 0.35;
/// How far tiles, ridge caps and boards may stand off a slope.
const RELIEF: f32 = 0.1;
const STEPS: u8 = 3;

/// What all wings of a roof share.
#[derive(Clone, Copy)]
pub struct Pitch {
    /// The y of its upper face over the walls.
    eaves: f32,
    /// In metres per metre.
    pub rise: f32,
    overhang: f32,
}

impl Pitch {
    pub fn of(shell: &Shell) -> Self {
        if shell.roof == Roof::Flat {
            return Self { eaves: shell.height, rise: 0.0, overhang: 0.0 };
        }
        let rise = libm::tanf(shell.pitch.to_radians());
        Self { eaves: shell.height + Massing::ROOF_THICKNESS, rise, overhang: OVERHANG / rise.max(1.0) }
    }

    fn height(self, depth: f32) -> f32 {
        self.eaves + self.rise * depth
    }

    /// Adds the roof of every wing. The slopes do not overlap, except under a verge.
    pub fn cover(self, wings: &[Wing], massing: &mut Massing) {
        let is_flat = self.rise == 0.0;
        let plans: Vec<Convex> = wings.iter().map(|wing| wing.grown(self.overhang)).collect();
        for (index, (wing, plan)) in wings.iter().zip(&plans).enumerate() {
            let (mut ridge, mut reach, mut shows) = (wing.plan.middle(), 0.0, false);
            let level = HalfPlane { normal: Vec2::ZERO, offset: 0.0 };
            for eave in wing.eaves().take(if is_flat { 1 } else { usize::MAX }) {
                let eave = if is_flat { level } else { eave };
                let lower = wing.eaves().filter(|&other| other != eave && !is_flat);
                let facet = plan.clone().within(lower.map(|other| other.deeper_than(eave)));
                if facet.is_empty() {
                    continue;
                }
                for &corner in &facet.0 {
                    let inside = wing.sides.iter().map(|side| side.line.depth(corner)).fold(0.0, f32::min);
                    if eave.depth(corner) > reach {
                        (reach, ridge) = (eave.depth(corner), corner.move_towards(wing.plan.middle(), -2.0 * inside));
                    }
                }
                let mut pieces = vec![facet];
                for (rival, (other, plan)) in wings.iter().zip(&plans).enumerate().filter(|other| other.0 != index) {
                    if !is_flat {
                        Convex::subtract(&mut pieces, &hidden(wing, eave, other, plan, rival < index));
                    } else if rival < index {
                        Convex::subtract(&mut pieces, &Vec::from_iter(other.sides.iter().map(|side| side.line)));
                    }
                }
                shows |= !pieces.is_empty();
                let raised = |&point: &Vec2| Vec3::new(point.x, self.height(eave.depth(point)), point.y);
                let slope = |piece: &Convex| Slope { corners: piece.0.iter().rev().map(raised).collect() };
                massing.slopes.extend(pieces.iter().map(slope));
            }
            if shows {
                massing.wings.push(footprint(wing, ridge, if is_flat { Massing::PARAPET.x } else { 0.0 }));
            }
            if shows && !is_flat {
                self.add_steps(wing, reach, &mut massing.solids);
            }
        }
        massing.wings.sort_by(|a, b| b.core.element_product().total_cmp(&a.core.element_product()));
    }

    /// `reach` is how far the ridge is from the eaves, in plan.
    fn add_steps(self, wing: &Wing, reach: f32, solids: &mut Vec<Solid>) {
        let relief = RELIEF * (1.0 + self.rise);
        let mut plan = wing.grown(self.overhang + RELIEF);
        let mut bottom = self.height(-self.overhang) - Massing::ROOF_THICKNESS - RELIEF;
        for step in 1..=STEPS {
            let depth = reach * f32::from(step) / f32::from(STEPS);
            let top = self.height(depth) + relief;
            solids.push(Solid {
                region: Region { rings: vec![plan.0.clone()] },
                heights: [bottom, top],
                on_roof: false,
            });
            if step < STEPS {
                (plan, bottom) = (plan.within(wing.eaves().map(|eave| eave.grown(-depth))), top);
            }
        }
    }
}

/// Where the roof of `other`, over `plan`, hides the slope of `wing` that rises from `eave`.
fn hidden(wing: &Wing, eave: HalfPlane, other: &Wing, plan: &Convex, wins_ties: bool) -> Vec<HalfPlane> {
    let higher = other.eaves().map(|rival| match rival.deeper_than(eave) {
        same if same.normal.length() < 1e-4 && same.offset.abs() < 2e-3 => {
            HalfPlane { normal: Vec2::ZERO, offset: if wins_ties { -1.0 } else { 1.0 } }
        }
        higher => higher,
    });
    // What passes under a verge is in the open.
    let gables = other.sides.iter().filter(|side| side.is_gable && !wing.sides.contains(side));
    higher.chain(gables.map(|side| side.line)).chain(plan.edges().map(HalfPlane::inside)).collect()
}

/// A large rectangle in a wing, along its longest eaves and about a point of its ridge.
pub fn footprint(wing: &Wing, ridge: Vec2, margin: f32) -> Footprint {
    let span = |eave: &HalfPlane| wing.plan.0.iter().map(|&corner| eave.depth(corner)).fold(0.0, f32::max);
    let across = wing.eaves().min_by(|a, b| span(a).total_cmp(&span(b))).map_or(Vec2::Y, |eave| eave.normal);
    let turn = Turn::facing(across);
    let lines = || wing.sides.iter().map(|side| side.line);
    let room = |from: Vec2, way: Vec2| {
        let ahead = lines().filter(|line| line.normal.dot(way) < -1e-3);
        ahead.map(|line| line.depth(from) / -line.normal.dot(way)).fold(Massing::MOST_METRES, f32::min)
    };
    let (mut centre, mut half) = (ridge, Vec2::ZERO);
    for (axis, way) in [turn.right(), turn.front()].into_iter().enumerate() {
        let (ahead, behind) = (room(centre, way), room(centre, -way));
        centre += way * (ahead - behind) / 2.0;
        half[axis] = (ahead + behind) / 2.0;
    }
    let fit = |line: HalfPlane| line.depth(centre) / (turn.inverse() * line.normal).abs().dot(half);
    let core = (half * lines().map(fit).fold(1.0, f32::min) - margin).max(Vec2::ZERO);
    Footprint { centre, turn, core, round: 0.0 }
}
