//! How open the sky is, from sixteen rays against boxes that stand for what is near.

use std::{ops::Range, sync::LazyLock};

use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};
use wide::f32x8;

use super::tree_of;
use crate::{
    Library,
    geometry::{Aabb, Area, Rect, Region, Turn},
    outdoors::{Lot, Pond, World, ZONE},
};

/// How far away, in plan, a thing can still change a spot's surroundings, in metres.
pub const REACH: f32 = 10.0;
/// The ground is dry this far from water.
pub(super) const WET: f32 = 8.0;
/// In degrees. They are dealt out in turn to sixteen even bearings.
const ELEVATIONS: [f32; 4] = [25.0, 55.0, 40.0, 70.0];
/// A solid that covers less ground than this hides no sky.
const SLENDER: f32 = 0.4;
/// The most boxes across one solid.
const STRIPS: usize = 6;

/// What a spot is like. Each is from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Surroundings {
    /// The share of the sky that it sees.
    pub openness: f32,
    /// The share of the sun's path that is hidden. The sun passes on the +Z side.
    pub shade: f32,
    /// 1 in water, and 0 from 8 m away.
    pub wetness: f32,
}

impl Surroundings {
    /// Those of the ground are read this far above it, in metres.
    pub const EYE: f32 = 0.2;

    /// How slowly it dries: its wetness, and its shelter, which counts for more in the shade.
    #[inline]
    pub fn damp(&self) -> f32 {
        (self.wetness + (1.0 - self.openness) * (0.5 + 0.5 * self.shade)).min(1.0)
    }
}

/// The directions in which the sky is sampled. Each is of unit length in plan.
pub fn sky_directions() -> &'static [Vec3; 16] {
    static DIRECTIONS: LazyLock<[Vec3; 16]> = LazyLock::new(|| {
        std::array::from_fn(|index| {
            let bearing = Turn::degrees(7.0 + 22.5 * index as f32).front();
            Vec3::new(bearing.x, libm::tanf(ELEVATIONS[index % 4].to_radians()), bearing.y)
        })
    });
    &DIRECTIONS
}

/// What hides the sky over an area, and the water near it. Points are from `origin`, along the world's axes.
pub(crate) struct Sky<'a> {
    origin: DVec3,
    /// Those that can be seen from the area, in the order of their ids.
    pub(super) lots: Vec<&'a Lot>,
    pub(super) ponds: Vec<&'a Pond>,
    screens: Vec<Screen>,
    /// Those of every screen.
    boxes: Vec<Aabb>,
    rays: Rays,
}

/// The X, Y and Z of the sixteen rays, eight at a time.
type Rays = [[f32x8; 3]; 2];

/// Boxes that are turned alike.
struct Screen {
    /// An index into the sky's lots.
    lot: usize,
    origin: Vec3,
    unturn: Turn,
    /// The reciprocals of the rays in its frame.
    rays: Rays,
    bounds: Aabb,
    boxes: Range<usize>,
}

impl<'a> Sky<'a> {
    pub fn new(library: &Library, world: &'a World, area: Area, origin: DVec3) -> Self {
        let seen = sight(area);
        let lots: Vec<_> = world.near(seen).into_iter().filter(|lot| lot.plot.area.meets(seen)).collect();
        let ponds = world.land.ponds_near(area.grown(DVec2::splat(WET.into()))).collect();
        let rays = [0, 8].map(|first| {
            [0, 1, 2].map(|axis| f32x8::from(std::array::from_fn(|ray| sky_directions()[first + ray][axis])))
        });
        let (screens, boxes) = (Vec::with_capacity(lots.len() * 2), Vec::with_capacity(lots.len() * 8));
        let (mut sky, mut scratch) =
            (Self { origin, lots: Vec::new(), ponds, screens, boxes, rays }, Default::default());
        lots.iter().enumerate().for_each(|(index, lot)| sky.add_lot(library, index, lot, &mut scratch));
        Self { lots, ..sky }
    }

    fn add_lot(&mut self, library: &Library, index: usize, lot: &Lot, scratch: &mut [Vec<f32>; 2]) {
        let (origin, turn) = ((lot.plot.frame.origin - self.origin).as_vec3(), lot.plot.frame.turn());
        if tree_of(library, &lot.plot).is_some() {
            let bounds = lot.plot.bodies[0].massing.bounds();
            let crown = Aabb::centred(bounds.centre() + Vec3::Y * bounds.size().y * 0.12, bounds.size() * 0.36);
            return self.add(index, origin, turn, crown);
        }
        for solid in lot.plot.bodies.iter().flat_map(|body| &body.massing.solids) {
            let Some(along) = grain(&solid.region) else { continue };
            strips(&solid.region, along, scratch, |Rect { min, max }| {
                let [bottom, top] = solid.heights;
                let bounds = Aabb { min: Vec3::new(min.x, bottom, min.y), max: Vec3::new(max.x, top, max.y) };
                self.add(index, origin, turn * along, bounds);
            });
        }
    }

    fn add(&mut self, lot: usize, origin: Vec3, turn: Turn, bounds: Aabb) {
        let (unturn, boxes) = (turn.inverse(), self.boxes.len()..self.boxes.len() + 1);
        self.boxes.push(bounds);
        if let Some(last) = self.screens.last_mut().filter(|last| last.lot == lot && last.unturn == unturn) {
            (last.bounds, last.boxes.end) = (last.bounds.union(bounds), boxes.end);
            return;
        }
        let (right, front) = (turn.right(), turn.front());
        // The nudge keeps a ray that runs along an axis finite.
        let reciprocal = |part: f32x8| f32x8::ONE / (part + 1e-20);
        let rays = self.rays.map(|[x, y, z]| [x * right.x + z * right.y, y, x * front.x + z * front.y].map(reciprocal));
        self.screens.push(Screen { lot, origin, unturn, rays, bounds, boxes });
    }

    /// A bit for each direction that is hidden by anything but the lot `own`.
    fn hidden(&self, point: Vec3, own: Option<usize>) -> u32 {
        let (mut hidden, lowest) = (0, sky_directions()[0].y);
        for screen in self.screens.iter().filter(|screen| Some(screen.lot) != own) {
            let point = screen.unturn * (point - screen.origin);
            let gap = (screen.bounds.min - point).max(point - screen.bounds.max);
            let gap = gap.x.max(gap.z);
            if gap > REACH || gap * lowest > screen.bounds.max.y - point.y {
                continue;
            }
            for bounds in &self.boxes[screen.boxes.clone()] {
                let (low, high) = (bounds.min - point, bounds.max - point);
                hidden |= hits(&screen.rays[0], low, high) | hits(&screen.rays[1], low, high) << 8;
            }
        }
        hidden
    }

    /// What it is like on a surface. Only the sky that `normal` faces counts.
    pub fn around(&self, point: Vec3, normal: Vec3) -> Surroundings {
        let hidden = self.hidden(point, None);
        let faces = |[x, y, z]: [f32x8; 3]| (x * normal.x + y * normal.y + z * normal.z).simd_gt(f32x8::splat(0.2));
        let faced = faces(self.rays[0]).to_bitmask() | faces(self.rays[1]).to_bitmask() << 8;
        let (open, mut sun, mut shaded) = (faced & !hidden, 0.0, 0.0);
        for (index, direction) in sky_directions().iter().enumerate() {
            let sunny = (direction.z + 0.3).max(0.0);
            sun += sunny;
            shaded += sunny * (!open >> index & 1) as f32;
        }
        let shore = self.shore(point.xz()).map_or(WET, |(distance, _)| distance);
        Surroundings {
            openness: open.count_ones() as f32 / faced.count_ones().max(1) as f32,
            shade: shaded / sun,
            wetness: (1.0 - shore / WET).clamp(0.0, 1.0),
        }
    }

    /// Points to the open side, in plan. It is about 0.3 long where half the sky is hidden.
    pub(super) fn opening(&self, point: Vec3, own: Option<usize>) -> Vec2 {
        let hidden = self.hidden(point, own);
        (0..16).filter(|index| hidden >> index & 1 == 1).map(|index| -sky_directions()[index].xz()).sum::<Vec2>() / 16.0
    }

    /// The nearest pond, and how far its shore is: negative in the water.
    pub(super) fn shore(&self, point: Vec2) -> Option<(f32, &'a Pond)> {
        let point = self.origin.xz() + point.as_dvec2();
        self.ponds.iter().map(|&pond| (pond.distance(point), pond)).min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

/// A plot can be seen from `area` if its own area meets this, and the other way round.
pub(super) fn sight(area: Area) -> Area {
    area.grown(DVec2::splat((REACH - ZONE).into()))
}

/// A bit for each ray that meets a box, which is measured from where they start.
#[inline(always)]
fn hits(&[x, y, z]: &[f32x8; 3], low: Vec3, high: Vec3) -> u32 {
    let (left, right, back, front) = (x * low.x, x * high.x, z * low.z, z * high.z);
    let near = left.fast_min(right).fast_max(back.fast_min(front)).fast_max(y * low.y.max(0.0));
    let far = left.fast_max(right).fast_min(back.fast_max(front)).fast_min(y * high.y);
    near.simd_lt(far.fast_min(f32x8::splat(REACH))).to_bitmask()
}

/// The turn, of less than a quarter, that lines up with a region's longest edge. `None` if the region is slender.
fn grain(region: &Region) -> Option<Turn> {
    let edges = region.edges().map(|(from, to)| to - from);
    let longest = edges.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
    let ways = [longest, longest.perp(), -longest, -longest.perp()];
    let way = ways.into_iter().find(|way| way.y > 0.0 && way.x >= 0.0)?;
    (region.area() > SLENDER).then(|| Turn::facing(way))
}

/// Cuts a region into rectangles, in the frame of `along`. They are exact for a few square corners.
fn strips(region: &Region, along: Turn, [cuts, crossings]: &mut [Vec<f32>; 2], mut add: impl FnMut(Rect)) {
    let unturn = along.inverse();
    cuts.clear();
    cuts.extend(region.rings.iter().flatten().map(|&point| (unturn * point).x));
    cuts.sort_unstable_by(f32::total_cmp);
    let least = (cuts[cuts.len() - 1] - cuts[0]) / (2 * STRIPS) as f32;
    cuts.dedup_by(|next, kept| *next - *kept < least);
    for &[left, right] in cuts.array_windows() {
        let middle = left.midpoint(right);
        crossings.clear();
        for (from, to) in region.edges().map(|(from, to)| (unturn * from, unturn * to)) {
            if (from.x < middle) != (to.x < middle) {
                crossings.push(from.y + (to.y - from.y) * (middle - from.x) / (to.x - from.x));
            }
        }
        crossings.sort_unstable_by(f32::total_cmp);
        for &[back, front] in crossings.as_chunks().0 {
            add(Rect { min: Vec2::new(left, back), max: Vec2::new(right, front) });
        }
    }
}
