//! Upright faces that together are as large as a wall, and which of their sides are outdoors.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{
    geometry::{Aabb, Turn},
    measure::faces::{self, Face, Shard},
    outdoors::massing::{Solid, Wall},
};

const MOST_DIRECTIONS: usize = 48;
/// For each direction.
const MOST_PLANES: usize = 256;
/// The sine of the angle within which faces are upright, and parallel.
const PARALLEL: f32 = 0.03;
/// Posts and panels this near to a wall's main plane are part of it.
const RELIEF: f32 = 0.12;
/// The least length and height of a wall, and the least share of that rectangle that it fills.
const SMALLEST: Vec2 = Vec2::new(0.9, 1.7);
const FILLED: f32 = 0.3;
/// The share of a sheet's area, on either side, that may stand out of its face.
const TRIM: f32 = 0.08;
/// Faces this near to each other are in one plane.
const FLUSH: f32 = 0.004;
/// A model whose walls are all shorter than this is a sign or a banner, and has none.
const LONGEST: f32 = 1.5;
/// A wall is outdoors where there is open air this far in front of it. That is tried at spots this far apart.
const PROBE: f32 = 0.3;
const SPOTS: Vec2 = Vec2::new(0.2, 0.4);

/// Faces near one upright plane. Its own Z is across the plane.
pub struct Sheet {
    turn: Turn,
    /// In its own frame.
    faces: Vec<Face>,
    /// Along Z, from its rearmost surface to its foremost.
    bounds: Aabb,
}

fn is_upright(face: &Face) -> bool {
    face.normal().y.abs() < PARALLEL * face.normal().length()
}

/// The directions that upright faces look in, the commonest first, and one of each opposite pair.
pub fn directions(faces: impl Iterator<Item = Face>) -> Vec<Vec2> {
    let mut normals: Vec<Vec2> = faces.filter(is_upright).map(|face| face.normal().xz()).collect();
    normals.sort_by(|a, b| b.length_squared().total_cmp(&a.length_squared()));
    let mut found: Vec<(Vec2, f32)> = Vec::new();
    for (front, area) in normals.into_iter().map(Vec2::normalize_and_length).filter(|normal| normal.1 > 0.0) {
        match found.iter().position(|(known, _)| known.perp_dot(front).abs() < PARALLEL) {
            Some(index) => found[index].1 += area,
            None if found.len() < MOST_DIRECTIONS => found.push((front, area)),
            None => {}
        }
    }
    found.sort_by(|a, b| b.1.total_cmp(&a.1));
    found.into_iter().map(|(front, _)| front).collect()
}

pub fn sheets(faces: &[Face]) -> Vec<Sheet> {
    let (mut sheets, mut left) = (Vec::new(), Vec::from_iter(faces.iter().filter(|face| is_upright(face))));
    for turn in directions(faces.iter().copied()).into_iter().map(Turn::facing) {
        let is_parallel = |face: &mut &Face| face.normal().xz().normalize().perp_dot(turn.front()).abs() < PARALLEL;
        let seen = |face: &Face| Face::new(face.corners.map(|corner| turn.inverse() * corner));
        let mut faces: Vec<Face> = left.extract_if(.., is_parallel).map(seen).collect();
        faces.sort_by(|a, b| depth(a).total_cmp(&depth(b)));
        for _ in 0..MOST_PLANES {
            let largest = planes(&faces).max_by(|a, b| a.1.total_cmp(&b.1));
            let Some((main, _)) = largest.filter(|&(_, area)| area > 0.3) else { break };
            let mut near: Vec<Face> = faces.extract_if(.., |face| (depth(face) - main).abs() <= RELIEF).collect();
            near.sort_by(|a, b| a.bounds.min.x.total_cmp(&b.bounds.min.x));
            let mut reach = f32::NEG_INFINITY;
            let runs = near.chunk_by(|face, next| {
                reach = reach.max(face.bounds.max.x);
                next.bounds.min.x < reach + 0.05
            });
            sheets.extend(runs.filter_map(|run| Sheet::new(turn, run.to_vec())));
        }
    }
    if sheets.iter().any(|sheet: &Sheet| sheet.bounds.size().x >= LONGEST) { sheets } else { Vec::new() }
}

fn depth(face: &Face) -> f32 {
    face.bounds.centre().z
}

fn area(face: &Face) -> f32 {
    face.normal().length() / 2.0
}

/// The depth and area of each plane, of faces in order of depth.
fn planes(faces: &[Face]) -> impl Iterator<Item = (f32, f32)> {
    let area = |plane: &[Face]| plane.iter().map(area).sum();
    faces.chunk_by(|a, b| depth(b) - depth(a) < FLUSH).map(move |plane| (depth(&plane[plane.len() / 2]), area(plane)))
}

impl Sheet {
    fn new(turn: Turn, mut faces: Vec<Face>) -> Option<Self> {
        faces.sort_by(|a, b| depth(a).total_cmp(&depth(b)));
        let trim = TRIM * faces.iter().map(area).sum::<f32>();
        let past_trim = |faces: &mut dyn Iterator<Item = &Face>| {
            let mut passed = 0.0;
            faces.map(|face| (depth(face), area(face))).find(|&(_, area)| {
                passed += area;
                passed > trim
            })
        };
        let (back, front) = (past_trim(&mut faces.iter())?.0, past_trim(&mut faces.iter().rev())?.0);
        faces.retain(|face| (back - FLUSH..=front + FLUSH).contains(&depth(face)));
        let Aabb { min, max } = faces::bounds(&faces);
        let (bounds, size) = (Aabb { min: min.with_z(back), max: max.with_z(front) }, (max - min).xy());
        // A thin slab has two sides, of which one counts.
        let side = |sign: f32| faces.iter().filter(|face| face.normal().z * sign > 0.0).map(area).sum::<f32>();
        let is_wall = size.cmpge(SMALLEST).all() && side(1.0).max(side(-1.0)) >= FILLED * size.element_product();
        is_wall.then_some(Self { turn, faces, bounds })
    }

    /// The bounds of what it has between two values along an axis.
    fn slice(&self, axis: usize, low: f32, high: f32) -> Aabb {
        let near = self.faces.iter().filter(|face| face.bounds.min[axis] <= high && low <= face.bounds.max[axis]);
        near.fold(Aabb::EMPTY, |all, face| all.union(Shard::from(face).within(axis, low, high).bounds()))
    }

    /// A line along all of it that is between two heights, which closes its doorways and windows.
    pub fn closure(&self, low: f32, high: f32) -> Option<Shard> {
        let slice = Some(self.slice(1, low, high)).filter(|slice| slice.size().y > 1e-3)?;
        let corners = [slice.min, slice.max, slice.max].map(|end| self.turn * end.with_z(self.bounds.centre().z));
        Some(Shard::from(&Face::new(corners)))
    }

    /// Whether it is between a point and another that is straight in front of that.
    fn screens(&self, from: Vec3, to: Vec3) -> bool {
        let (Aabb { min, max }, [from, to]) = (self.bounds, [from, to].map(|point| self.turn.inverse() * point));
        let across = self.bounds.centre().z;
        let is_within = from.xy().cmpge(min.xy()).all() && from.xy().cmple(max.xy()).all();
        is_within && (from.x - to.x).abs() < 0.01 && (from.z - across) * (to.z - across) < 0.0
    }

    /// The stretches of one side that are outdoors. `side` is 1 for the front, and -1 for the back.
    fn walls(&self, side: f32, is_open: impl Fn(Vec3, Vec3) -> bool) -> Vec<Wall> {
        let Aabb { min, max } = self.bounds;
        let z = if side > 0.0 { max.z } else { min.z };
        let counts = (self.bounds.size().xy() / SPOTS).ceil().min(Vec2::new(256.0, 64.0));
        let step = self.bounds.size().xy() / counts;
        let top = |x: f32| self.slice(0, x - 0.02, x + 0.02).max.y;
        let foot = |column: usize| {
            let x = min.x + (column as f32 + 0.5) * step.x;
            let is_open = |y: &f32| {
                let [from, to] = [0.01, PROBE].map(|out| self.turn * Vec3::new(x, *y, z + side * out));
                is_open(from, to)
            };
            let y = (0..counts.y as usize).map(|row| min.y + (row as f32 + 0.5) * step.y).find(is_open)?;
            // Steps and the like do not part a wall.
            Some(if y < min.y + SMALLEST.y { min.y } else { y - step.y / 2.0 }).filter(|y| y + 1.0 < top(x))
        };
        let feet: Vec<Option<f32>> = (0..counts.x as usize).map(foot).collect();
        let mut right = min.x;
        let runs = feet.chunk_by(|a, b| a.zip(*b).map_or(a == b, |(a, b)| (a - b).abs() < 1.0));
        let walls = runs.filter_map(|run| {
            let (left, length) = (right, run.len() as f32 * step.x);
            right += length;
            let foot = run.iter().flatten().copied().reduce(f32::max).filter(|_| length > SMALLEST.x - 0.01)?;
            let (middle, eaves) = (left.midpoint(right), top(left + 0.03).min(top(right - 0.03)).max(foot));
            Some(Wall {
                centre: self.turn * Vec2::new(middle, z),
                turn: if side > 0.0 { self.turn } else { self.turn * Turn::HALF },
                length,
                heights: [foot, eaves],
                gable: Some(top(middle) - eaves).filter(|&gable| gable > 0.2).unwrap_or(0.0),
                sheltered: false,
            })
        });
        walls.collect()
    }
}

pub fn walls(sheets: &[Sheet], solids: &[Solid]) -> Vec<Wall> {
    let is_open = |from: Vec3, to: Vec3| {
        let holds = |Solid { region, heights: [bottom, top], .. }: &Solid| {
            (*bottom..=*top).contains(&to.y) && region.contains(to.xz())
        };
        !solids.iter().any(holds) && !sheets.iter().any(|sheet| sheet.screens(from, to))
    };
    sheets.iter().flat_map(|sheet| [1.0, -1.0].map(|side| sheet.walls(side, is_open))).flatten().collect()
}
