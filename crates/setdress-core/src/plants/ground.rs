//! The plants of one chunk of land: on the ground, along shores and on water.

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};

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
    geometry::{Frame, Rect},
    outdoors::{Land, Pond},
    place::Footprint,
    random::Key,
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
    let is_wet = |within: f32| land.ponds_near(area.grown(glam::DVec2::splat(within.into()))).next().is_some();
    let is_built = || {
        let near = area.grown(glam::DVec2::splat(FRINGE.into()));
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
            Chunk::new(Scope::new(season.library, season.world, frame, area, bounds))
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
            Sample { around: Vec3::new(around.openness, around.shade, around.wetness), land: Vec2::new(shore, growth) }
        });
        Self { scope, lattice }
    }

    #[inline]
    fn sample(&self, point: Vec2) -> Sample {
        let place = point / STEP;
        let (x, z) = ((place.x as usize).min(LATTICE - 2), (place.y as usize).min(LATTICE - 2));
        let blend = |a: Sample, b: Sample, share: f32| Sample {
            around: a.around + (b.around - a.around) * share,
            land: a.land + (b.land - a.land) * share,
        };
        let row =
            |z: usize| blend(self.lattice[z * LATTICE + x], self.lattice[z * LATTICE + x + 1], place.x - x as f32);
        blend(row(z), row(z + 1), place.y - z as f32)
    }

    /// Tries one spot in each cell of a grid that is as fine as the rule is dense.
    fn sow(&self, bed: &mut Bed, sowing: &Sowing, key: Key, [x, z]: [i32; 2], paint: Option<&Tile>) {
        let cells = (SIDE * sowing.density.sqrt()).ceil().max(1.0) as u32;
        let (cell, own) = (SIDE / cells as f32, key.with(x as u64).with(z as u64));
        let filled = sowing.density * cell * cell;
        // Trees keep to the middle of their cells, and so apart.
        let jitter = if sowing.rule.kind == Kind::Tree { 0.3 } else { 0.5 };
        for number in 0..cells * cells {
            let mut rng = own.with(number.into()).rng();
            let middle = Vec2::new((number % cells) as f32, (number / cells) as f32) + 0.5;
            let point = (middle + Vec2::new(rng.within(jitter), rng.within(jitter))) * cell;
            let roll = rng.unit() / filled;
            let painted = paint.map(|tile| tile.density(point));
            if !bed.keeps(&mut rng) || roll >= painted.unwrap_or(1.0) {
                continue;
            }
            let sample = self.sample(point);
            let cover = painted.unwrap_or(if sowing.species.habitat == Habitat::Ground { sample.land.y } else { 1.0 });
            let Some(spot) = (roll < cover).then(|| self.spot(sowing, point, sample)).flatten() else { continue };
            let (odds, drift) = sowing.odds(key, self.scope.frame.origin.xz() + point.as_dvec2(), spot.favour);
            if roll >= odds * cover {
                continue;
            }
            let seedling = sowing.seedling(&mut rng, drift);
            let (variety, yaw) = (&sowing.varieties[seedling.variety], any_yaw(&mut rng));
            if !self.has_room(sowing, variety, seedling.share(), &spot) {
                continue;
            }
            if variety.kind == Kind::Tree {
                tree::plant(&self.scope, bed, variety, seedling, number, (spot.root, yaw), None);
            } else {
                // Pads that overlap must not lie in one plane.
                let lift = if sowing.species.habitat == Habitat::Water { rng.between(0.0, 0.004) } else { 0.0 };
                bed.plant(variety, seedling, number, spot.root + Vec3::Y * lift, yaw);
            }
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
    /// The distance to one, which is negative in the water.
    shore: f32,
    favour: f32,
}
