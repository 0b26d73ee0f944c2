//! Triangles seen from above, as patches.
//!
//! They are cut into rows 5 mm deep, with further cuts along every long edge that runs in x.
//! Edges along either axis come out exact, and others as steps on the safe side.

use glam::{DVec2, IVec2, Vec2, Vec3, Vec3Swizzles};

use super::faces::Shard;
use super::patch::{FAR, Patch, Tile, UNITS, units};
use crate::geometry::{Aabb, Rect};

/// A slot that falls between two cuts is narrow enough to be bridged anyway.
const ROW: i32 = units(0.005);
const ROWS: [i32; 2] = [48, 2048];
/// In a window that is deeper than furniture, an obstacle's rows double in depth until it has no more than so many.
const FURNITURE: i32 = units(2.5);
const MOST_OUTER_ROWS: u32 = 192;
/// Rows also grow deeper where there would be more pieces than this. Deep rows could miss a slot in what carries,
/// but only make an obstacle larger.
const MOST_INNER_PIECES: i64 = 1 << 24;
const MOST_OUTER_PIECES: i64 = 1 << 20;
/// The most lines along x that are followed exactly, the longest first.
const MOST_EDGES: usize = 48;
/// Rounding opens cracks this wide between neighbours.
const CRACK: i32 = 4;
const NO_SPAN: [i32; 2] = [FAR, -FAR];

/// Converts between a mesh's metres and the units of patches.
#[derive(Clone, Copy)]
pub struct Frame {
    origin: DVec2,
}

impl Frame {
    /// `None` if `bounds` are empty or kilometres across.
    pub fn around(bounds: Aabb) -> Option<Self> {
        let origin = (bounds.min.xz().as_dvec2() * UNITS).floor();
        (!bounds.is_empty() && f64::from(bounds.size().max_element()) * UNITS < f64::from(FAR / 2))
            .then_some(Self { origin })
    }

    pub fn point(self, point: Vec2) -> IVec2 {
        (point.as_dvec2() * UNITS - self.origin + 0.5).as_ivec2()
    }

    pub fn metres(self, point: DVec2) -> Vec2 {
        ((point + self.origin) / UNITS).as_vec2()
    }

    pub fn at_height(self, point: IVec2, y: f32) -> Vec3 {
        self.metres(point.as_dvec2()).extend(y).xzy()
    }

    pub fn rect(self, tile: Tile) -> Rect {
        Rect { min: self.metres(tile.min.as_dvec2()), max: self.metres(tile.max.as_dvec2()) }
    }

    pub fn shapes(self, shards: impl IntoIterator<Item = Shard>) -> Shapes {
        let mut shapes = Shapes { corners: Vec::new(), ends: Vec::new() };
        shards.into_iter().for_each(|shard| shapes.push(self, &shard));
        shapes
    }
}

/// Convex polygons in plan.
pub struct Shapes {
    corners: Vec<IVec2>,
    /// For each polygon, where its corners end, and its bounds.
    ends: Vec<(usize, Tile)>,
}

impl Shapes {
    fn push(&mut self, frame: Frame, shard: &Shard) {
        let start = self.corners.len();
        self.corners.extend(shard.corners().iter().map(|corner| frame.point(corner.xz())));
        if self.corners.len() > start {
            self.ends.push((self.corners.len(), around(&self.corners[start..])));
        }
    }

    fn iter(&self) -> impl Iterator<Item = (&[IVec2], Tile)> {
        let mut start = 0;
        self.ends.iter().map(move |&(end, bounds)| (&self.corners[std::mem::replace(&mut start, end)..end], bounds))
    }

    fn bounds(&self) -> Tile {
        self.ends.iter().fold(Tile::EMPTY, |all, end| all.union(end.1))
    }

    /// No more than the shapes cover: what is covered at both the back and the front of a row.
    pub fn inner(&self) -> Patch {
        let cuts = self.cuts(self.bounds(), ROW, MOST_INNER_PIECES);
        let mut lines = vec![Vec::new(); cuts.len()];
        let mut spans = Vec::new();
        for (corners, bounds) in self.iter() {
            let reached = cuts.partition_point(|&z| z < bounds.min.y)..cuts.partition_point(|&z| z <= bounds.max.y);
            extents(corners, &cuts[reached.clone()], &mut spans);
            lines[reached].iter_mut().zip(&spans).for_each(|(line, &span)| add_span(line, span));
        }
        let mut patch = Patch::default();
        for (depth, lines) in cuts.windows(2).zip(lines.windows(2)) {
            let shared = lines[0].iter().flat_map(|&[left, right]| {
                let others = &lines[1][lines[1].partition_point(|other| other[1] <= left)..];
                let others = others.iter().take_while(move |other| other[0] < right);
                others.map(move |other| [left.max(other[0]), right.min(other[1])])
            });
            patch.push_row([depth[0], depth[1]], shared);
        }
        patch
    }

    /// No less than the shapes cover of `window`. A wall with no thickness gets some.
    pub fn outer(&self, window: Tile) -> Patch {
        // Doubling keeps the rows of all shapes in one window in step.
        let depth =
            if window.size().y > FURNITURE { self.bounds().size().y.clamp(0, window.size().y) as u32 } else { 0 };
        let row = ROW * depth.div_ceil(ROW as u32 * MOST_OUTER_ROWS).next_power_of_two() as i32;
        let cuts = self.cuts(window, row, MOST_OUTER_PIECES);
        let mut rows = vec![Vec::new(); cuts.len().saturating_sub(1)];
        let (mut walls, mut spans) = (Vec::new(), Vec::new());
        for (corners, bounds) in self.iter() {
            if bounds.size().min_element() <= CRACK {
                walls.push(Tile { min: bounds.min - 1, max: bounds.max + 1 });
                continue;
            }
            let first = cuts.partition_point(|&z| z < bounds.min.y).saturating_sub(1);
            let end = (cuts.partition_point(|&z| z <= bounds.max.y) + 1).min(cuts.len());
            let (cuts, rows) = (&cuts[first..end], &mut rows[first..]);
            extents(corners, cuts, &mut spans);
            for ((depth, ends), row) in cuts.windows(2).zip(spans.windows(2)).zip(rows) {
                let [left, right] = extent(corners, [depth[0], depth[1]], [ends[0], ends[1]]);
                add_span(row, [left - 1, right + 1]);
            }
        }
        let mut patch = Patch::default();
        cuts.windows(2).zip(rows).for_each(|(depth, row)| patch.push_row([depth[0], depth[1]], row));
        walls.sort_unstable_by_key(|wall| (wall.min.to_array(), wall.max.to_array()));
        walls.dedup();
        Patch::of(walls.into_iter().chain(patch.tiles().iter().copied()))
    }

    /// Where `window` is cut into rows, in rising order. They are `row` deep, unless that gives too few or too many.
    fn cuts(&self, window: Tile, row: i32, most_pieces: i64) -> Vec<i32> {
        let (back, front) = (window.min.y, window.max.y);
        let mut edges = Vec::new();
        let mut total_depth = 0;
        for (corners, bounds) in self.iter() {
            total_depth += i64::from(bounds.size().y.min(front - back));
            let along_x = sides(corners).filter(|(a, b)| (a.y - b.y).abs() <= 1 && a.x != b.x);
            edges.extend(along_x.map(|(a, b)| (a.y, i64::from((a.x - b.x).abs()))));
        }
        let row = ((front - back) / ROWS[0]).clamp(1, row).max((front - back) / ROWS[1]);
        let row = row.max((total_depth / most_pieces) as i32);
        edges.sort_unstable_by_key(|edge| edge.0);
        let mut lines: Vec<(i64, i32)> = (edges.chunk_by(|a, b| a.0 == b.0))
            .map(|line| (-line.iter().map(|edge| edge.1).sum::<i64>(), line[0].0))
            .filter(|line| -line.0 >= i64::from(4 * row))
            .collect();
        lines.sort_unstable();
        lines.truncate(MOST_EDGES);
        let mut cuts: Vec<i32> = (back..front).step_by(row as usize).chain([front]).collect();
        cuts.extend(lines.iter().flat_map(|line| line.1 - 1..=line.1 + 1).filter(|z| (back..front).contains(z)));
        cuts.sort();
        cuts.dedup();
        cuts
    }
}

/// The bounds of what `shard` covers of the inside of `patch`, if anything.
pub fn overlap(frame: Frame, shard: &Shard, patch: &Patch) -> Option<Tile> {
    let mut corners = [IVec2::ZERO; Shard::MOST];
    let corners = &mut corners[..shard.corners().len()];
    corners.iter_mut().zip(shard.corners()).for_each(|(slot, corner)| *slot = frame.point(corner.xz()));
    let bounds = around(corners);
    let tiles = &patch.tiles()[patch.tiles().partition_point(|tile| tile.max.y <= bounds.min.y)..];
    let near = tiles.iter().take_while(|tile| tile.min.y < bounds.max.y);
    let covered = |tile: &Tile| {
        let (depth, mut ends) = ([tile.min.y.max(bounds.min.y), tile.max.y.min(bounds.max.y)], [NO_SPAN; 2]);
        widen(corners, &depth, &mut ends);
        let [left, right] = extent(corners, depth, ends);
        (left < tile.max.x && tile.min.x < right)
            .then(|| Tile::new([left.max(tile.min.x), right.min(tile.max.x)], depth))
    };
    near.filter(|tile| tile.min.x < bounds.max.x && bounds.min.x < tile.max.x).filter_map(covered).reduce(Tile::union)
}

fn around(corners: &[IVec2]) -> Tile {
    corners.iter().fold(Tile::EMPTY, |all, &corner| all.union(Tile { min: corner, max: corner }))
}

fn sides(corners: &[IVec2]) -> impl Iterator<Item = (IVec2, IVec2)> {
    let mut from = corners.last().copied().unwrap_or_default();
    corners.iter().map(move |&to| (std::mem::replace(&mut from, to), to))
}

/// Sets `spans` to how far a polygon reaches in x at each of the rising `cuts`.
fn extents(corners: &[IVec2], cuts: &[i32], spans: &mut Vec<[i32; 2]>) {
    spans.clear();
    spans.resize(cuts.len(), NO_SPAN);
    widen(corners, cuts, spans);
}

/// Widens each span to where the sides of a polygon cross its cut.
#[inline]
fn widen(corners: &[IVec2], cuts: &[i32], spans: &mut [[i32; 2]]) {
    for (from, to) in sides(corners) {
        // A side along x gives only the corner it ends at. The side before it gave the other.
        let (a, b) = if from.y < to.y { (from, to) } else { (to, from) };
        let slope = f64::from(b.x - a.x) / f64::from((b.y - a.y).max(1));
        let first = cuts.partition_point(|&z| z < a.y);
        for (&z, span) in cuts[first..].iter().zip(&mut spans[first..]).take_while(|(z, _)| **z <= b.y) {
            let x = a.x + (slope * f64::from(z - a.y)) as i32;
            *span = [span[0].min(x), span[1].max(x)];
        }
    }
}

/// How far a polygon reaches in x within a row, given how far it does at the row's two ends.
fn extent(corners: &[IVec2], [back, front]: [i32; 2], [a, b]: [[i32; 2]; 2]) -> [i32; 2] {
    let inside = corners.iter().filter(|corner| back <= corner.y && corner.y <= front);
    inside.fold([a[0].min(b[0]), a[1].max(b[1])], |[left, right], corner| [left.min(corner.x), right.max(corner.x)])
}

/// Adds to spans that rise and do not touch.
fn add_span(spans: &mut Vec<[i32; 2]>, [left, right]: [i32; 2]) {
    if let [only] = &mut spans[..]
        && left <= only[1] + CRACK
        && only[0] - CRACK <= right
    {
        *only = [only[0].min(left), only[1].max(right)];
        return;
    }
    let first = spans.partition_point(|span| span[1] + CRACK < left);
    let count = spans[first..].iter().take_while(|span| span[0] - CRACK <= right).count();
    if count == 0 {
        spans.insert(first, [left, right]);
    } else {
        spans[first] = [spans[first][0].min(left), spans[first + count - 1][1].max(right)];
        if count > 1 {
            spans.drain(first + 1..first + count);
        }
    }
}
