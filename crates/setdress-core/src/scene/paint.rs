//! Density that is brushed onto the ground. The plants that come of it are not stored.

use std::{collections::BTreeMap, fmt, str::FromStr, sync::Arc};

use glam::{DVec2, IVec2, Vec2};

use crate::{Name, Problem, geometry::Area, outdoors::massing::distance};

/// A scene's layers of paint, by name.
pub type Paint = BTreeMap<Name, Layer>;

/// The tiles that have any paint. Tile `[x, z]` begins at [`Tile::SIDE`] times that.
pub type Layer = BTreeMap<[i32; 2], Tile>;

/// Tiles as they are to be. `None` has no paint.
pub(crate) type Coat = Vec<([i32; 2], Option<Tile>)>;

const CELLS: usize = 32;
const CELL: f32 = 0.5;
/// The level of full density, which is written `z`.
const FULL: u8 = 25;

/// A square of ground, with a density for each half metre, row by row from the least Z.
///
/// As text it is runs of cells: a letter from `a` (none) to `z` (full), and then the run's length unless that is 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tile(Arc<[u8; CELLS * CELLS]>);

impl Tile {
    /// In metres. Plants are grown and drawn in chunks of the same size.
    pub const SIDE: f64 = 16.0;
    /// The most in one layer.
    pub const MOST: usize = 100_000;
    /// The greatest `x` or `z` of a tile.
    pub const FARTHEST: i32 = 10_000_000;

    /// From 0 to 1, at a point that is measured from its corner.
    #[inline]
    pub fn density(&self, point: Vec2) -> f32 {
        let [x, z] = (point / CELL).to_array().map(|place| (place as usize).min(CELLS - 1));
        f32::from(self.0[z * CELLS + x]) / f32::from(FULL)
    }

    /// What a tile covers.
    pub fn area(place: [i32; 2]) -> Area {
        let min = IVec2::from(place).as_dvec2() * Self::SIDE;
        Area { min, max: min + Self::SIDE }
    }

    /// The tiles that meet an area, if only at an edge.
    pub fn over(area: Area) -> impl Iterator<Item = [i32; 2]> {
        let min = (area.min / Self::SIDE - 1.0).ceil().as_ivec2();
        let max = (area.max / Self::SIDE).floor().as_ivec2();
        let count = |least: i32, most: i32| (i64::from(most) - i64::from(least) + 1).max(0);
        let (across, deep) = (count(min.x, max.x), count(min.y, max.y));
        let step = |least: i32, by: i64| (i64::from(least) + by) as i32;
        // Not `flat_map`, whose compiled form valgrind takes for a read of unset memory.
        (0..across.saturating_mul(deep)).map(move |index| [step(min.x, index / deep), step(min.y, index % deep)])
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.chunk_by(|a, b| a == b).try_for_each(|run| match (char::from(b'a' + run[0]), run.len()) {
            (letter, 1) => write!(f, "{letter}"),
            (letter, length) => write!(f, "{letter}{length}"),
        })
    }
}

impl FromStr for Tile {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let refusal = || {
            Problem::error(format!("should be runs that add up to {} cells", CELLS * CELLS))
                .hint("a run is a letter from `a` to `z` and then its length, such as `a1000z24`")
        };
        let (mut cells, mut rest) = (Vec::new(), text.trim());
        while let Some(letter) = rest.bytes().next() {
            let after = rest.strip_prefix(|letter: char| letter.is_ascii_alphabetic()).ok_or_else(refusal)?;
            rest = after.trim_start_matches(|digit: char| digit.is_ascii_digit());
            let digits = &after[..after.len() - rest.len()];
            let length = if digits.is_empty() { Some(1) } else { digits.parse::<usize>().ok() };
            let length = length.filter(|&length| length <= CELLS * CELLS - cells.len()).ok_or_else(refusal)?;
            cells.resize(cells.len() + length, letter.to_ascii_lowercase() - b'a');
        }
        cells.try_into().map(|cells| Self(Arc::new(cells))).map_err(|_| refusal())
    }
}

/// One sweep of the brush.
#[derive(Clone, Debug, PartialEq)]
pub struct Stroke {
    /// What a rule's `PAINT` names, such as `flowers` or `grass`.
    pub layer: Name,
    /// Along its middle, as `(x, z)` in the world. One point makes a dab.
    pub points: Vec<DVec2>,
    /// In metres.
    pub radius: f32,
    /// From 0 to 1. Paint that is thinner is raised to this, or when erasing, this much is taken away.
    pub density: f32,
    /// Whether it takes paint away.
    pub erase: bool,
}

impl Stroke {
    /// In metres.
    pub const WIDEST: f32 = 100.0;
    /// In metres.
    pub const LONGEST: f64 = 5000.0;
    /// The most points in one stroke.
    pub const MOST_POINTS: usize = 2000;
    /// The most of the rim that fades, in metres.
    const FEATHER: f32 = 1.0;

    pub(crate) fn check(&self) -> Result<(), Problem> {
        let length: f64 = self.points.array_windows().map(|[a, b]| a.distance(*b)).sum();
        let cause = if !(1..=Self::MOST_POINTS).contains(&self.points.len()) {
            format!("needs from 1 point to the limit of {}", Self::MOST_POINTS)
        } else if !self.points.iter().all(|point| point.abs().cmple(DVec2::splat(super::FARTHEST)).all()) {
            "needs finite points, within the limit of 100000 km from the origin".into()
        } else if length > Self::LONGEST {
            format!("is longer than the limit of {} m", Self::LONGEST)
        } else if !(self.radius > 0.0 && self.radius <= Self::WIDEST) {
            format!("needs a `radius` above 0 and within the limit of {} m", Self::WIDEST)
        } else if !(0.0..=1.0).contains(&self.density) {
            "needs a `density` from 0 to the limit of 1".into()
        } else {
            return Ok(());
        };
        Err(Problem::error(format!("the stroke {cause}")))
    }

    /// The tiles that it changes. Paint is added only inside `ground`, if there is an end to that.
    pub(crate) fn coat(&self, layer: Option<&Layer>, ground: Option<Area>) -> Coat {
        // The finest brush still reaches the cell that it is in.
        let radius = self.radius.max(CELL);
        let mut segments = BTreeMap::<[i32; 2], Vec<(Vec2, Vec2)>>::new();
        for (&from, &to) in self.points.iter().zip(self.points.iter().skip(1).chain(self.points.last())) {
            for place in Tile::over(Area::around([from, to]).grown(DVec2::splat(radius.into()))) {
                let corner = Tile::area(place).min;
                let segment = ((from - corner).as_vec2(), (to - corner).as_vec2());
                if distance(Vec2::splat(Tile::SIDE as f32 / 2.0), segment) < radius + Tile::SIDE as f32 {
                    segments.entry(place).or_default().push(segment);
                }
            }
        }
        let mut coat = Coat::new();
        for (place, segments) in segments {
            let old = layer.and_then(|layer| layer.get(&place));
            let mut cells = old.map_or([0; CELLS * CELLS], |tile| *tile.0);
            for (index, cell) in cells.iter_mut().enumerate() {
                let point = (Vec2::new((index % CELLS) as f32, (index / CELLS) as f32) + 0.5) * CELL;
                let level = self.level(radius, point, &segments);
                if self.erase {
                    *cell = cell.saturating_sub(level);
                } else if ground.is_none_or(|ground| {
                    ground.holds(Area::centred(Tile::area(place).min + point.as_dvec2(), DVec2::ZERO))
                }) {
                    *cell = level.max(*cell);
                }
            }
            let new = cells.iter().any(|&cell| cell > 0).then(|| Tile(cells.into()));
            if new.as_ref() != old {
                coat.push((place, new));
            }
        }
        coat
    }

    /// An eraser has a hard rim, so that it takes all that the same brush put down.
    fn level(&self, radius: f32, point: Vec2, segments: &[(Vec2, Vec2)]) -> u8 {
        let feather = if self.erase { 1e-6 } else { (radius * 0.25).min(Self::FEATHER) };
        let mut share = 0.0_f32;
        for &segment in segments {
            share = share.max((radius - distance(point, segment)) / feather);
            if share >= 1.0 {
                break;
            }
        }
        // A rim of one half-strength step keeps the runs long.
        let share = if share >= 1.0 { 1.0 } else { 0.5 * f32::from(u8::from(share > 0.0)) };
        (share * self.density * f32::from(FULL) - 1e-3).ceil() as u8
    }
}

/// Refuses a layer that is past the limits.
pub(crate) fn check(name: &str, layer: &Layer) -> Result<(), Problem> {
    let cause = if layer.len() > Tile::MOST {
        format!("has more than the limit of {} tiles", Tile::MOST)
    } else if layer.keys().flatten().any(|place| place.unsigned_abs() > Tile::FARTHEST as u32) {
        format!("has a tile past the limit of {} tiles from the origin", Tile::FARTHEST)
    } else {
        return Ok(());
    };
    Err(Problem::error(format!("the paint `{name}` {cause}")))
}
