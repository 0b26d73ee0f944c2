//! The plants of one chunk of land: on the ground, along shores and on water.

use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};

use super::{
    Batch, Season, Surroundings,
    bed::{Bed, any_yaw},
    scope::{ELBOW, Scope, slope},
    sky::WET,
    sowing::{Sowing, Variety},
    tree,
};
use crate::{
    Kind,
    content::Habitat,
    geometry::{Aabb, Frame, Rect},
    outdoors::{Land, Pond},
    place::Footprint,
    random::{Key, Rng},
    scene::{Pose, Tile},
};

/// On ground too wide to cover, unpainted plants end this far from a building.
pub(super) const FRINGE: f32 = 6.0;
/// The most terrain that is covered from edge to edge, in square metres, and its longest side.
const WILDEST: [f64; 2] = [100_000.0, 2000.0];
/// How far up its bank a pond's plants grow.
const BANK: f32 = 1.5;
/// The fall of a bank on flat ground, where ponds are not dug, in metres per metre.
const FALL: f32 = 0.15;
const SIDE: f32 = Tile::SIDE as f32;
/// Surroundings are sampled at this many points along each side of a chunk.
const LATTICE: usize = 9;
const STEP: f32 = SIDE / (LATTICE - 1) as f32;

/// Whether unpainted plants cover all of the land.
pub(super) fn is_wild(land: &Land) -> bool {
    land.terrain()
        .is_some_and(|land| land.size.element_product() <= WILDEST[0] && land.size.max_element() <= WILDEST[1])
}

/// Whether a rule can put anything in a chunk.
pub(super) fn may_grow(season: &Season, sowing: &Sowing, place: [i32; 2]) -> bool {
    let (land, area) = (&season.world.land, Tile::area(place));
    let is_wet = |within: f32| land.ponds_near(area.grown(DVec2::splat(within.into()))).next().is_some();
    let is_built = || {
        let near = area.grown(DVec2::splat(FRINGE.into()));
        season.world.near(near).iter().any(|lot| lot.plot.is_building && lot.plot.area.meets(near))
    };
    land.terrain().is_none_or(|terrain| terrain.area().meets(area))
        && match (sowing.species.habitat, &sowing.species.paint) {
            (habitat, _) if !habitat.is_land() => false,
            (_, Some(layer)) => season.tile(layer, place).is_some(),
            (Habitat::Ground, None) => is_wild(land) || is_wet(WET) || is_built(),
            _ => is_wet(BANK),
        }
}

pub(super) fn grow(season: &Season, sowings: &[Sowing], place: [i32; 2]) -> Bed {
    let (area, [x, z]) = (Tile::area(place), place);
    let frame = Frame::new(Pose { at: DVec3::new(area.min.x, 0.0, area.min.y), yaw: 0.0 });
    let mut bed = Bed::new(format!("{}/{x},{z}", Batch::GROUND), Batch::GROUND.into(), frame, season.share);
    let mut chunk = None;
    for sowing in sowings.iter().filter(|sowing| may_grow(season, sowing, place)) {
        let chunk = chunk.get_or_insert_with(|| {
            let bounds = Rect { min: Vec2::ZERO, max: Vec2::splat(SIDE) };
            Chunk::new(Scope::new(season.library, season.world, frame, [area; 2], bounds))
        });
        let paint = sowing.species.paint.as_ref().and_then(|layer| season.tile(layer, place));
        chunk.sow(&mut bed, sowing, season.key.and(sowing.key), place, paint);
        bed.harvest(&sowing.varieties);
    }
    bed
}

struct Chunk<'a> {
    scope: Scope<'a>,
    /// Row by row from the least Z.
    lattice: [Sample; LATTICE * LATTICE],
}

/// What is known at a point of the lattice.
#[derive(Clone, Copy)]
struct Sample {
    /// Openness, shade and wetness.
    around: Vec3,
    /// How much `around` counts. A point that sees no sky is most likely inside something.
    weight: f32,
    /// The distance to a shore, and how much unpainted growth there may be.
    land: Vec2,
}

impl<'a> Chunk<'a> {
    fn new(scope: Scope<'a>) -> Self {
        let mut buildings = Vec::new();
        for lot in scope.sky.lots.iter().filter(|lot| lot.plot.is_building) {
            let (origin, turn) = scope.frame.sees(lot.plot.frame);
            let plans = lot.plot.bodies.iter().map(|body| body.massing.bounds().plan());
            buildings.extend(plans.map(|plan| Footprint::of(plan).carried(origin.xz(), turn)));
        }
        let (wild, edge) = (is_wild(scope.land), scope.land.terrain().map(|terrain| terrain.area()));
        let lattice = std::array::from_fn(|index| {
            let point = Vec2::new((index % LATTICE) as f32, (index / LATTICE) as f32) * STEP;
            let spot = scope.frame.plan_to_parent(point);
            let ground = scope.land.height(edge.map_or(spot, |edge| spot.clamp(edge.min + 1e-6, edge.max - 1e-6)));
            let around = scope.around(Vec3::new(point.x, ground.unwrap_or(0.0) + Surroundings::EYE, point.y), Vec3::Y);
            let shore = scope.shore(point).min(WET);
            let nearest = buildings.iter().map(|building| building.distance(point)).fold(shore, f32::min);
            let growth = if wild { 1.0 } else { (1.5 * (1.0 - nearest / FRINGE)).clamp(0.0, 1.0) };
            let weight = if around.openness > 0.0 { 1.0 } else { 0.02 };
            let around = Vec3::new(around.openness, around.shade, around.wetness);
            Sample { around, weight, land: Vec2::new(shore, growth) }
        });
        Self { scope, lattice }
    }

    /// The corners of a square of the lattice.
    #[inline]
    fn corners(&self, x: usize, z: usize) -> [&Sample; 4] {
        let first = z * LATTICE + x;
        [
            &self.lattice[first],
            &self.lattice[first + 1],
            &self.lattice[first + LATTICE],
            &self.lattice[first + LATTICE + 1],
        ]
    }

    #[inline]
    fn sample(&self, point: Vec2) -> Sample {
        let place = point / STEP;
        let (x, z) = ((place.x as usize).min(LATTICE - 2), (place.y as usize).min(LATTICE - 2));
        let (across, deep) = (place.x - x as f32, place.y - z as f32);
        let shares = [(1.0 - across) * (1.0 - deep), across * (1.0 - deep), (1.0 - across) * deep, across * deep];
        let mut sum = Sample { around: Vec3::ZERO, weight: 0.0, land: Vec2::ZERO };
        for (corner, share) in self.corners(x, z).into_iter().zip(shares) {
            sum.around += corner.around * (corner.weight * share);
            sum.weight += corner.weight * share;
            sum.land += corner.land * share;
        }
        Sample { around: sum.around / sum.weight, ..sum }
    }

    /// Whether a square of the lattice is worth trying.
    fn may_suit(&self, sowing: &Sowing, x: usize, z: usize) -> bool {
        let corners = self.corners(x, z);
        let Aabb { min, max } = Aabb::around(corners.map(|corner| corner.around));
        let is_at_home = |Sample { land, .. }: &Sample| match sowing.species.habitat {
            Habitat::Ground => land.y > 0.0 || sowing.species.paint.is_some(),
            _ => land.x < BANK + STEP,
        };
        corners.into_iter().any(is_at_home) && sowing.may_like(min, max)
    }

    /// Tries one spot in each cell of a grid that is as fine as the rule is dense.
    fn sow(&self, bed: &mut Bed, sowing: &Sowing, key: Key, [x, z]: [i32; 2], paint: Option<&Tile>) {
        let cells = (SIDE * sowing.density.sqrt()).ceil().max(1.0) as usize;
        let (cell, own) = (SIDE / cells as f32, key.with(x as u64).with(z as u64));
        let filled = sowing.density * cell * cell;
        // Trees keep to the middle of their cells, and so apart.
        let jitter = if sowing.rule.kind == Kind::Tree { 0.3 } else { 0.5 };
        let squares = LATTICE - 1;
        let within = |square: usize| square * cells / squares..(square + 1) * cells / squares;
        for (x, z) in (0..squares * squares).map(|square| (square % squares, square / squares)) {
            // Coarse cells reach well outside their square.
            if cells >= 2 * squares && !self.may_suit(sowing, x, z) {
                continue;
            }
            for row in within(z) {
                for column in within(x) {
                    let number = (row * cells + column) as u32;
                    let mut rng = own.with(number.into()).rng();
                    let [across, deep, roll, thinning] = rng.units();
                    let offset = (Vec2::new(across, deep) - 0.5) * (2.0 * jitter) + 0.5;
                    let point = (Vec2::new(column as f32, row as f32) + offset) * cell;
                    let (roll, painted) = (roll / filled, paint.map_or(1.0, |tile| tile.density(point)));
                    if bed.keeps(thinning) && roll < painted {
                        self.try_spot(bed, sowing, key, Trial { number, point, roll: roll / painted, rng });
                    }
                }
            }
        }
    }

    #[inline]
    fn try_spot(&self, bed: &mut Bed, sowing: &Sowing, key: Key, Trial { number, point, roll, mut rng }: Trial) {
        // Most spots fall between patches, which is the cheapest thing to learn.
        let drift = sowing.drift(key, self.scope.frame.origin.xz() + point.as_dvec2());
        if roll >= sowing.odds(drift, 1.0) {
            return;
        }
        let sample = self.sample(point);
        let is_wild = sowing.species.habitat == Habitat::Ground && sowing.species.paint.is_none();
        let cover = if is_wild { sample.land.y } else { 1.0 };
        let spot = self.spot(sowing, point, sample);
        let Some(spot) = spot.filter(|spot| roll < sowing.odds(drift, spot.favour) * cover) else { return };
        let seedling = sowing.seedling(&mut rng, drift);
        let (variety, yaw) = (&sowing.varieties[seedling.variety], any_yaw(&mut rng));
        if !self.has_room(sowing, variety, seedling.share(), &spot) {
            return;
        }
        if variety.kind == Kind::Tree {
            tree::plant(&self.scope, bed, variety, seedling, number, (spot.root, yaw), None);
        } else {
            // Pads that overlap must not lie in one plane.
            let lift = if sowing.species.habitat == Habitat::Water { rng.between(0.0, 0.004) } else { 0.0 };
            bed.plant(variety, seedling, number, spot.root + Vec3::Y * lift, yaw);
        }
    }

    /// `None` if the point is not of the rule's habitat.
    #[inline]
    fn spot(&self, sowing: &Sowing, point: Vec2, sample: Sample) -> Option<Spot> {
        let Vec3 { x: openness, y: shade, z: wetness } = sample.around;
        let (around, scope) = (Surroundings { openness, shade, wetness }, &self.scope);
        // The lattice is never wrong about a distance by as much as this.
        let may_be_wet = sample.land.x < BANK.max(ELBOW) + STEP;
        let nearest = if may_be_wet { scope.sky.shore(point) } else { None };
        let (shore, mut y) = (nearest.map_or(WET, |(distance, _)| distance), scope.ground(point)?);
        let favour = if sowing.species.habitat == Habitat::Ground {
            sowing.favour(&around, f32::MIN, || scope.slope(point))
        } else {
            let (_, pond) = nearest.filter(|_| shore < BANK)?;
            let depth = self.depth(pond, point)?;
            if sowing.species.habitat == Habitat::Water {
                y = (depth > 0.02).then_some(pond.level)?;
            }
            sowing.favour(&around, depth, || slope(point, |point| self.depth(pond, point)))
        };
        Some(Spot { root: Vec3::new(point.x, y, point.y), shore, favour })
    }

    fn depth(&self, pond: &Pond, point: Vec2) -> Option<f32> {
        if self.scope.land.terrain().is_some() {
            return self.scope.ground(point).map(|ground| pond.level - ground);
        }
        let shore = pond.distance(self.scope.frame.plan_to_parent(point));
        Some(if shore > 0.0 { -shore * FALL } else { pond.depth_at(-shore) })
    }

    #[inline]
    fn has_room(&self, sowing: &Sowing, variety: &Variety, share: f32, spot: &Spot) -> bool {
        let radius = variety.radius * share;
        let is_at_home = match sowing.species.habitat {
            Habitat::Ground => spot.shore > radius.min(ELBOW) * 0.5,
            Habitat::Water => spot.shore < -radius,
            _ => true,
        };
        is_at_home && self.scope.is_clear(spot.root, radius, variety.height() * share)
    }
}

/// Where a plant might stand.
struct Spot {
    root: Vec3,
    /// How far the nearest shore is: negative in the water.
    shore: f32,
    favour: f32,
}

/// One cell's try.
struct Trial {
    number: u32,
    point: Vec2,
    /// From 0 to 1. It grows where its odds are greater.
    roll: f32,
    rng: Rng,
}
