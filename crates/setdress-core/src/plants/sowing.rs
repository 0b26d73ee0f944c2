//! A plant rule, with its pieces found and measured.

use std::collections::BTreeMap;

use glam::{DQuat, DVec2, Vec3, Vec3Swizzles};

use super::Surroundings;
use crate::{
    Kind, Library, Name, PieceId, Problem,
    content::{Condition, Rule, SiteKind, Species},
    geometry::{Aabb, Frame, Rect},
    library::{Plan, fold},
    random::{Key, Rng},
};

/// How many of a patch's plants are the piece that the patch favours.
const DRIFT: f32 = 0.55;

#[derive(Debug)]
pub(super) struct Sowing {
    /// Its index in the rulebook.
    pub definition: u32,
    pub rule: Rule,
    pub species: Species,
    pub key: Key,
    /// Plants on a square metre, at most.
    pub density: f32,
    pub varieties: Vec<Variety>,
    /// The running sum of the varieties' weights.
    odds: Vec<f32>,
}

/// One piece of one entry. Lengths are for a plant of full size.
#[derive(Clone, Debug)]
pub(super) struct Variety {
    /// From its rule on.
    pub id: Name,
    pub kind: Kind,
    pub piece: PieceId,
    /// Of the piece's set, and of the piece.
    pub names: [Name; 2],
    /// Per authored axis.
    pub scale: Vec3,
    /// Turns the authored mesh to face +Z.
    pub unturn: DQuat,
    /// From its pivot to where it is rooted, in authored axes.
    pub root: Vec3,
    /// From its pivot, in authored axes.
    pub bounds: Aabb,
    /// How far it reaches from its root: in plan, and in any direction.
    pub radius: f32,
    pub reach: f32,
}

/// A plant that has yet to find its spot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seedling {
    pub variety: usize,
    /// In 255ths.
    pub size: u8,
    pub colour: Vec3,
}

impl Seedling {
    #[inline]
    pub fn scaled(self, by: f32) -> Self {
        Self { size: (f32::from(self.size) * by).max(1.0) as u8, ..self }
    }

    #[inline]
    pub fn share(&self) -> f32 {
        f32::from(self.size) / 255.0
    }
}

/// A plan's live plant rules that have something to grow.
pub(super) fn sowings(library: &Library, plan: &Plan) -> Result<Vec<Sowing>, Problem> {
    let mut sowings = Vec::new();
    for &definition in &plan.outdoor {
        let rule = library.rulebook.rule(definition);
        let SiteKind::Growth(species) = &rule.site else { continue };
        let ready = plan.ready(library, definition)?;
        let (mut varieties, mut odds, mut uses) = (Vec::new(), Vec::new(), BTreeMap::new());
        for (entry, weight) in ready.entries.iter().zip(&ready.weights).filter(|(_, weight)| **weight > 0.0) {
            for candidate in &entry.candidates {
                let name = &library.piece(candidate.piece).name;
                let id = match *uses.entry(fold(name)).and_modify(|uses| *uses += 1).or_insert(1) {
                    1 => format!("{}:{name}", rule.id),
                    twin => format!("{}:{name}-{twin}", rule.id),
                };
                let (kind, scale) = (entry.prop.kind.unwrap_or(rule.kind), Vec3::splat(species.scale[1]));
                varieties.push(Variety::new(library, id.into(), kind, candidate.piece, scale));
                odds.push(odds.last().unwrap_or(&0.0) + weight.min(1e9) / entry.candidates.len() as f32);
            }
        }
        let density = rule.density.unwrap_or(1.0);
        if density > 0.0 && !varieties.is_empty() {
            let (rule, species) = (Rule { props: Vec::new(), ..rule.clone() }, Species::clone(species));
            sowings.push(Sowing { definition, rule, species, key: ready.key, density, varieties, odds });
        }
    }
    Ok(sowings)
}

impl Variety {
    /// It is rooted at its pivot if that is near the bottom of it, and otherwise at the middle of its base.
    pub fn new(library: &Library, id: Name, kind: Kind, piece: PieceId, scale: Vec3) -> Self {
        let (shape, own) = (library.catalog[piece].loaded(), library.piece(piece).scale);
        let authored = |point: Vec3| shape.facing * point * scale;
        let bounds = Aabb::around([shape.bounds.min, shape.bounds.max].map(authored));
        let (size, pivot) = (bounds.size(), Rect::around([Default::default()]));
        let is_low = (-0.2 * size.y - 0.01..=0.1 * size.y + 0.01).contains(&bounds.min.y);
        let is_rooted = is_low && bounds.plan().grown(size.xz() * 0.1 + 0.01).holds(pivot);
        let root = if is_rooted { Vec3::ZERO } else { bounds.centre().with_y(bounds.min.y) };
        let (mut radius, mut reach) = (0.0_f32, 0.0_f32);
        for corner in shape.mesh.positions.iter().map(|&corner| authored(corner) - root) {
            radius = radius.max(corner.xz().length_squared());
            reach = reach.max(corner.length_squared());
        }
        let unturn = Frame::IDENTITY.turned_by(shape.facing.inverse()).rotation();
        let names = [library.set_of(piece).into(), library.piece(piece).name.clone()];
        Self {
            id,
            kind,
            piece,
            names,
            scale: own * scale,
            unturn,
            root,
            bounds,
            radius: radius.sqrt(),
            reach: reach.sqrt(),
        }
    }

    /// Above its root.
    #[inline]
    pub fn height(&self) -> f32 {
        self.bounds.max.y - self.root.y
    }
}

impl Sowing {
    /// From 0 to 1: how well a spot suits it. `slope` is asked for only if it counts.
    #[inline]
    pub fn favour(&self, around: &Surroundings, depth: f32, slope: impl Fn() -> f32) -> f32 {
        let mut favour = 1.0;
        for &(condition, [least, most]) in &self.species.likes {
            let value = match condition {
                Condition::Openness => around.openness,
                Condition::Shade => around.shade,
                Condition::Wetness => around.wetness,
                Condition::Damp => around.damp(),
                Condition::Slope => slope(),
                Condition::Depth => depth,
            };
            favour *= (1.0 - (least - value).max(value - most) / condition.softness()).clamp(0.0, 1.0);
        }
        favour
    }

    /// Whether it can grow anywhere that is between the `least` and the `most` of each of the surroundings.
    pub fn may_like(&self, least: Vec3, most: Vec3) -> bool {
        let damp = |openness, Vec3 { y: shade, z: wetness, .. }| Surroundings { openness, shade, wetness }.damp();
        self.species.likes.iter().all(|&(condition, liked)| {
            let found = match condition {
                Condition::Openness => [least.x, most.x],
                Condition::Shade => [least.y, most.y],
                Condition::Wetness => [least.z, most.z],
                Condition::Damp => [damp(most.x, least), damp(least.x, most)],
                Condition::Slope | Condition::Depth => return true,
            };
            (liked[0] - found[1]).max(found[0] - liked[1]) < condition.softness()
        })
    }

    /// What its patches are like at a point of a surface.
    #[inline]
    pub fn drift(&self, key: Key, point: DVec2) -> Drift {
        Drift::at(key, point / f64::from(self.species.patch))
    }

    /// From 0 to 1: how likely a plant is.
    #[inline]
    pub fn odds(&self, drift: Drift, favour: f32) -> f32 {
        // The patchier it is, and the less it thrives, the smaller its islands are.
        let shore = 0.25 + 0.4 * self.species.patchy + 0.2 * (1.0 - favour);
        let island = ((drift.level - shore) * 8.0 + 0.5).clamp(0.0, 1.0);
        favour * (1.0 - self.species.patchy * (1.0 - island))
    }

    #[inline(always)]
    pub fn seedling(&self, rng: &mut Rng, drift: Drift) -> Seedling {
        let [own, roll, vigour, shade] = rng.units();
        let target = [own, drift.choice][usize::from(roll < DRIFT)] * self.odds[self.odds.len() - 1];
        let variety = self.odds.partition_point(|&sum| sum <= target).min(self.odds.len() - 1);
        // They are larger in the heart of a patch, and its colour changes slowly.
        let [least, most] = self.species.scale;
        let vigour = 0.6 * vigour + 0.4 * drift.level;
        let size = ((least + (most - least) * vigour) / most * 255.0 + 0.5).max(1.0) as u8;
        let colour = self.tint(0.5 * shade + 0.5 * (1.0 - drift.level));
        Seedling { variety, size, colour }
    }

    #[inline]
    fn tint(&self, share: f32) -> Vec3 {
        let tints = &self.species.tints;
        let Some(last) = tints.len().checked_sub(1) else { return Vec3::ONE };
        let place = share * last as f32;
        let first = (place as usize).min(last);
        tints[first].lerp(tints[(first + 1).min(last)], place - first as f32)
    }
}

/// What varies slowly over a surface. Both are from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Drift {
    /// Smooth noise.
    pub level: f32,
    /// The same over each cell of the noise.
    choice: f32,
}

impl Drift {
    #[inline]
    pub fn at(key: Key, point: DVec2) -> Self {
        // Turned off the axes, so that its cells do not line up with walls, and moved so that a cast rounds down.
        let point = DVec2::new(0.8 * point.x - 0.6 * point.y, 0.6 * point.x + 0.8 * point.y) + (1_u64 << 34) as f64;
        let (x, z) = (point.x as i64, point.y as i64);
        let part = (point - DVec2::new(x as f64, z as f64)).as_vec2();
        let ease = part * part * (3.0 - 2.0 * part);
        let corner = |across: i64, deep: i64| key.with(((x + across) << 32 ^ (z + deep)) as u64).0;
        let corners = [corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1)];
        let unit = |bits: u64| f32::from(bits as u16) / 65536.0;
        let row = |first: usize| unit(corners[first]) + (unit(corners[first + 1]) - unit(corners[first])) * ease.x;
        let nearest = corners[usize::from(part.x > 0.5) + 2 * usize::from(part.y > 0.5)];
        Self { level: row(0) + (row(2) - row(0)) * ease.y, choice: unit(nearest >> 16) }
    }
}
