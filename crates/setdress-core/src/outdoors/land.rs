//! The ground as it is once ponds are dug, with its water and paths.

use std::{hint::select_unpredictable, sync::Arc};

use glam::{DVec2, UVec2, Vec2, Vec3, Vec3Swizzles};

use super::Grid;
use crate::{
    Name, Problem,
    geometry::{Area, Frame, Region},
    place::Footprint,
    scene::{FARTHEST, Path, Terrain, Water},
};

/// A pond's surface lies this far under the lowest ground on its shore, and this far over flat ground.
const FREEBOARD: f32 = 0.08;
const FILM: f32 = 0.005;
/// Paths are indexed in stretches no longer than this.
const STRETCH: f64 = 16.0;

/// Limits, in metres unless they count points.
const WIDEST_TERRAIN: f64 = 100_000.0;
const WIDEST_POND: f64 = 2000.0;
const LONGEST_PATH: f64 = 100_000.0;
const ALL_PATHS: f64 = 2_000_000.0;
/// Of their bounds, in square metres.
const ALL_PONDS: f64 = 100_000_000.0;
const MOST_SHORE_POINTS: usize = 256;

/// The ground, its water and its paths. Points are `(x, z)` in the world.
#[derive(Clone, Debug, Default)]
pub struct Land {
    terrain: Option<Terrain>,
    ponds: Vec<Pond>,
    paths: Vec<Path>,
    /// The ends and half the width of each stretch of path.
    stretches: Vec<([DVec2; 2], f32)>,
    pond_index: Grid,
    stretch_index: Grid,
}

/// Water, ready to measure against.
#[derive(Clone, Debug, PartialEq)]
pub struct Pond {
    /// As the scene has it.
    pub id: Name,
    /// The first point of its shore.
    pub origin: DVec2,
    /// From `origin`.
    pub region: Region,
    /// The height of its surface.
    pub level: f32,
    /// At the deepest.
    pub depth: f32,
}

impl Pond {
    /// The bounds of its shore.
    pub fn area(&self) -> Area {
        let bounds = self.region.bounds();
        Area { min: self.origin + bounds.min.as_dvec2(), max: self.origin + bounds.max.as_dvec2() }
    }

    /// How far a point is from the shore: negative in the water.
    pub fn distance(&self, point: DVec2) -> f32 {
        self.region.signed_distance((point - self.origin).as_vec2())
    }

    /// How deep it is dug at a distance in from the shore. Flat ground is not dug, but counts as this deep.
    pub fn depth_at(&self, inward: f32) -> f32 {
        let share = (inward / (1.0 + 2.5 * self.depth)).clamp(0.0, 1.0);
        self.depth * share * (2.0 - share)
    }
}

impl Land {
    /// Digs the ponds. Each of the three must have passed its `check`.
    pub(crate) fn new<'a>(
        terrain: Option<&Terrain>,
        water: impl Iterator<Item = &'a Water>,
        paths: impl Iterator<Item = &'a Path>,
    ) -> Self {
        let mut land = Self { terrain: terrain.cloned(), ..Self::default() };
        let ponds: Vec<_> = water.map(|water| land.pond(water)).collect();
        for (pond, index) in ponds.iter().zip(0..) {
            land.pond_index.insert(index, pond.area());
            land.terrain.iter_mut().for_each(|terrain| dig(terrain, pond));
        }
        land.ponds = ponds;
        land.lay_paths(paths);
        land
    }

    /// Refuses more water and paths than one land may have.
    pub(crate) fn check<'a>(
        water: impl Iterator<Item = &'a Water>,
        paths: impl Iterator<Item = &'a Path>,
    ) -> Result<(), Problem> {
        if water.map(|water| water.area().size().element_product()).sum::<f64>() > ALL_PONDS {
            refuse("the water", format!("spreads over more than the limit of {ALL_PONDS} m² in all"))
        } else if paths.map(Path::length).sum::<f64>() > ALL_PATHS {
            refuse("the paths", format!("are longer than the limit of {ALL_PATHS} m in all"))
        } else {
            Ok(())
        }
    }

    /// Replaces every path.
    pub(crate) fn lay_paths<'a>(&mut self, paths: impl Iterator<Item = &'a Path>) {
        (self.paths, self.stretches, self.stretch_index) = (paths.cloned().collect(), Vec::new(), Grid::default());
        for Path { points, width, .. } in &self.paths {
            for &[a, b] in points.array_windows() {
                let count = (a.distance(b) / STRETCH) as u32 + 1;
                for ends in
                    (0..count).map(|step| [step, step + 1].map(|end| a.lerp(b, f64::from(end) / f64::from(count))))
                {
                    self.stretch_index.insert(
                        self.stretches.len() as u32,
                        Area::around(ends).grown(DVec2::splat(f64::from(width / 2.0))),
                    );
                    self.stretches.push((ends, width / 2.0));
                }
            }
        }
    }

    /// The scene's terrain with the ponds dug into it. `None` is flat ground at y = 0, with no end.
    pub fn terrain(&self) -> Option<&Terrain> {
        self.terrain.as_ref()
    }

    /// In the order of their ids.
    pub fn ponds(&self) -> &[Pond] {
        &self.ponds
    }

    /// In the order of their ids.
    pub fn paths(&self) -> &[Path] {
        &self.paths
    }

    /// The height of the ground's triangles, or `None` off the terrain.
    #[inline]
    pub fn height(&self, point: DVec2) -> Option<f32> {
        self.terrain.as_ref().map_or(Some(0.0), |terrain| terrain.height(point))
    }

    /// The height of the ground under a point of a frame, in that frame.
    #[inline]
    pub(crate) fn ground(&self, frame: Frame, point: Vec2) -> Option<f32> {
        self.height(frame.plan_to_parent(point)).map(|height| (f64::from(height) - frame.origin.y) as f32)
    }

    /// How far a flat base in a frame is over the ground, wherever that can be most along its sides and diagonals.
    pub(crate) fn gaps_under(&self, frame: Frame, corners: [Vec3; 4]) -> impl Iterator<Item = Option<f32>> {
        let [a, b, c, d] = corners;
        let creases = [[a, b], [b, c], [c, d], [d, a], [a, c], [b, d]].into_iter().flat_map(move |[from, to]| {
            let ends = [from, to].map(|end| frame.plan_to_parent(end.xz()));
            self.terrain.iter().flat_map(move |terrain| terrain.creases(ends)).map(move |share| from.lerp(to, share))
        });
        corners.into_iter().chain(creases).map(move |point| Some(point.y - self.ground(frame, point.xz())?))
    }

    /// The ponds whose bounds meet an area.
    pub fn ponds_near(&self, area: Area) -> impl Iterator<Item = &Pond> {
        self.pond_index.near(area).into_iter().map(|pond| &self.ponds[pond as usize])
    }

    /// The stretches of path whose bounds meet an area, measured from `origin`.
    pub fn paths_near(&self, area: Area, origin: DVec2) -> impl Iterator<Item = Footprint> {
        self.stretch_index.near(area).into_iter().map(move |stretch| {
            let ([a, b], half) = self.stretches[stretch as usize];
            Footprint::along((a - origin).as_vec2(), (b - origin).as_vec2(), half)
        })
    }

    fn pond(&self, Water { id, outline, level, depth }: &Water) -> Pond {
        let (origin, region) = (outline[0], shore(outline));
        let samples = region.edges().flat_map(|(a, b)| (0..8).map(move |step| a.lerp(b, step as f32 / 8.0)));
        let lowest =
            samples.filter_map(|point| self.terrain.as_ref()?.height(origin + point.as_dvec2())).reduce(f32::min);
        let level = level.unwrap_or(lowest.map_or(FILM, |lowest| lowest - FREEBOARD));
        Pond { id: id.clone(), origin, region, level, depth: *depth }
    }
}

fn shore(outline: &[DVec2]) -> Region {
    Region::polygon(outline.iter().map(|point| (*point - outline[0]).as_vec2()).collect::<Vec<_>>())
}

fn dig(terrain: &mut Terrain, pond: &Pond) {
    let (cell, last, area) = (terrain.cell(), UVec2::from(terrain.samples) - 1, pond.area());
    let [min, max] = [((area.min - terrain.at) / cell).ceil(), (area.max - terrain.at) / cell]
        .map(|corner| corner.as_uvec2().min(last));
    let heights = Arc::make_mut(&mut terrain.heights);
    for (x, z) in (min.y..=max.y).flat_map(|z| (min.x..=max.x).map(move |x| (x, z))) {
        let inward = -pond.distance(terrain.at + UVec2::new(x, z).as_dvec2() * cell);
        if inward > 0.0 {
            let height = &mut heights[(z * (last.x + 1) + x) as usize];
            *height = height.min(pond.level - pond.depth_at(inward));
        }
    }
}

impl Terrain {
    /// The distance between samples.
    #[inline]
    pub fn cell(&self) -> DVec2 {
        self.size / (UVec2::from(self.samples) - 1).as_dvec2()
    }

    /// What it covers.
    pub fn area(&self) -> Area {
        Area { min: self.at, max: self.at + self.size }
    }

    /// The height of its triangles, or `None` off it.
    #[inline]
    pub fn height(&self, point: DVec2) -> Option<f32> {
        let cells = UVec2::from(self.samples) - 1;
        let place = (point - self.at) * (cells.as_dvec2() / self.size);
        (place.cmpge(DVec2::ZERO).all() && place.cmple(cells.as_dvec2()).all()).then(|| {
            let cell = place.as_ivec2().min(cells.as_ivec2() - 1);
            let (Vec2 { x, y: z }, row) = ((place - cell.as_dvec2()).as_vec2(), self.samples[0] as usize);
            let first = cell.y as usize * row + cell.x as usize;
            let height = |step: usize| self.heights[first + step];
            let (least, side, greatest) = (height(0), height(select_unpredictable(x > z, 1, row)), height(row + 1));
            least + (side - least) * x.max(z) + (greatest - side) * x.min(z)
        })
    }

    /// The shares of the way along a segment at which it passes from one triangle to the next.
    fn creases(&self, ends: [DVec2; 2]) -> impl Iterator<Item = f32> {
        let [from, to] = ends.map(|end| (end - self.at) / self.cell());
        [[from.x, to.x], [from.y, to.y], [from.x - from.y, to.x - to.y]].into_iter().flat_map(|[from, to]| {
            let lines = from.min(to).floor() as i64 + 1..from.max(to).ceil() as i64;
            lines.map(move |line| ((line as f64 - from) / (to - from)) as f32)
        })
    }

    pub(crate) fn check(&self) -> Result<(), Problem> {
        let ([across, deep], most) = (self.samples, Self::MOST_SAMPLES);
        if !(2..=most).contains(&across) || !(2..=most).contains(&deep) {
            refuse(
                "the terrain",
                format!("has {across} x {deep} samples, and each side needs from 2 to the limit of {most}"),
            )
        } else if self.heights.len() != across as usize * deep as usize {
            refuse("the terrain", format!("has {} heights for {across} x {deep} samples", self.heights.len()))
        } else if !(is_near(self.at)
            && self.cell().cmpge(DVec2::splat(0.01)).all()
            && self.size.max_element() <= WIDEST_TERRAIN)
        {
            refuse(
                "the terrain",
                format!(
                    "needs a finite `at`, samples at least 1 cm apart and a `size` within the limit of {WIDEST_TERRAIN} m"
                ),
            )
        } else if !self.heights.iter().all(|height| height.abs() <= 20_000.0) {
            refuse("the terrain", "has a height that is not a number within the limit of 20000 m".into())
        } else {
            Ok(())
        }
    }
}

impl Water {
    pub(crate) fn check(&self) -> Result<(), Problem> {
        let (what, points) = (format!("the water `{}`", self.id), self.outline.len());
        if !(3..=MOST_SHORE_POINTS).contains(&points) {
            refuse(
                &what,
                format!("has {points} points, and an outline needs from 3 to the limit of {MOST_SHORE_POINTS}"),
            )
        } else if !self.outline.iter().all(|&point| is_near(point)) || self.area().size().max_element() > WIDEST_POND {
            refuse(&what, format!("needs finite points, within the limit of {WIDEST_POND} m of each other"))
        } else if shore(&self.outline).crosses_itself() || shore(&self.outline).area() < 0.01 {
            refuse(&what, "has an outline that crosses itself or holds no area".into())
        } else if !(0.0..=100.0).contains(&self.depth) || self.level.is_some_and(|level| !level.is_finite()) {
            refuse(&what, "needs a finite `level`, and a `depth` from 0 to 100 m".into())
        } else {
            Ok(())
        }
    }

    pub(crate) fn area(&self) -> Area {
        Area::around(self.outline.iter().copied())
    }
}

impl Path {
    pub(crate) fn check(&self) -> Result<(), Problem> {
        let what = format!("the path `{}`", self.id);
        if self.points.len() < 2 || !self.points.iter().all(|&point| is_near(point)) {
            refuse(&what, "needs at least two finite points".into())
        } else if self.length() > LONGEST_PATH {
            refuse(&what, format!("is longer than the limit of {LONGEST_PATH} m"))
        } else if !(0.01..=100.0).contains(&self.width) {
            refuse(&what, "needs a `width` from 0.01 to 100 m".into())
        } else {
            Ok(())
        }
    }

    fn length(&self) -> f64 {
        self.points.array_windows().map(|[a, b]| a.distance(*b)).sum()
    }

    /// Small areas that together hold it.
    pub(crate) fn areas(&self) -> Vec<Area> {
        let mut alone = Land::default();
        alone.lay_paths([self].into_iter());
        alone.stretches.iter().map(|(ends, half)| Area::around(*ends).grown(DVec2::splat(f64::from(*half)))).collect()
    }
}

fn is_near(point: DVec2) -> bool {
    point.abs().cmple(DVec2::splat(FARTHEST)).all()
}

fn refuse(what: &str, cause: String) -> Result<(), Problem> {
    Err(Problem::error(format!("{what} {cause}")))
}
