//! The land's own triangles, in tiles, coloured as grass.

use std::sync::Arc;

use glam::{DQuat, DVec2, DVec3, UVec2, Vec2, Vec3, Vec3Swizzles};
use setdress_core::{geometry::Area, outdoors::Land, scene::Terrain};

use super::canvas::{MATT, cell_rng, colour};
use super::{trodden::Wear, water};
use crate::{
    model::{Model, Part},
    stage::Node,
};

/// The id that the ground's tiles are under.
pub const GROUND: &str = setdress_core::Batch::GROUND;
/// Cells along each side of a tile.
const TILE: u32 = 64;
/// Flat ground has cells this wide, or wider where there would be more than so many along a side.
const FLAT_CELL: f64 = 2.0;
const MOST_FLAT_CELLS: f64 = 256.0;

/// The ground with its paths and banks, as nodes of kind `ground`, and then a node of kind `water` for each pond.
///
/// Land with no terrain has no end, and is drawn over `flat`.
pub fn ground(land: &Land, flat: Area, seed: u64) -> Vec<Node> {
    let Some(terrain) = land.terrain().cloned().or_else(|| level(flat)) else { return Vec::new() };
    let (cells, wear) = (UVec2::from(terrain.samples) - 1, Wear::new(land, terrain.cell(), seed));
    let grass = [0x557a45, 0x70904f, 0x929c5e, 0x8c7f62].map(colour);
    let mut nodes = Vec::new();
    for (x, z) in (0..cells.y.div_ceil(TILE)).flat_map(|z| (0..cells.x.div_ceil(TILE)).map(move |x| (x, z))) {
        let first = UVec2::new(x, z) * TILE;
        let tile = Tile { terrain: &terrain, first, cells: (cells - first).min(UVec2::splat(TILE)) };
        let turf = tile.turf(grass, seed);
        let worn = wear.draped(&tile, &turf);
        let parts = [turf, worn].into_iter().filter(|part| !part.triangles.is_empty()).collect();
        nodes.push(node(format!("{GROUND}/{x},{z}"), "ground", "Ground", parts, tile.origin()));
    }
    for pond in land.ponds() {
        let surface = water::surface(pond, land.terrain());
        if !surface.triangles.is_empty() {
            nodes.push(node(pond.id.to_string(), "water", "Water", vec![surface], pond.origin));
        }
    }
    nodes
}

fn node(id: String, kind: &'static str, name: &str, parts: Vec<Part>, origin: DVec2) -> Node {
    Node::new(id, kind, name, Arc::new(Model { parts }), (DVec3::new(origin.x, 0.0, origin.y), DQuat::IDENTITY))
}

fn level(area: Area) -> Option<Terrain> {
    let size = Some(area.size()).filter(|size| size.is_finite() && size.min_element() > 0.0)?;
    let samples = (size / FLAT_CELL).ceil().min(DVec2::splat(MOST_FLAT_CELLS)).as_uvec2() + 1;
    let heights = vec![0.0; samples.element_product() as usize].into();
    Some(Terrain { at: area.min, size, samples: samples.into(), heights })
}

/// From 0 to 1, changing smoothly over `scale` metres.
pub fn noise(seed: u64, point: DVec2, scale: f64) -> f32 {
    let (cell, share) = ((point / scale).floor(), (point / scale).fract_gl().as_vec2());
    let Vec2 { x, y } = share * share * (3.0 - 2.0 * share);
    let value = |dx: i64, dy: i64| cell_rng(seed, cell.x as i64 + dx, cell.y as i64 + dy).unit();
    let [back, front] = [0, 1].map(|dy| value(0, dy) * (1.0 - x) + value(1, dy) * x);
    back * (1.0 - y) + front * y
}

/// The samples of the two triangles of a cell, anticlockwise from above.
pub fn halves(cell: UVec2) -> [[UVec2; 3]; 2] {
    [[cell, cell + 1, cell + UVec2::X], [cell, cell + UVec2::Y, cell + 1]]
}

/// A sample of a terrain, measured from `origin`.
pub fn sample(terrain: &Terrain, at: UVec2, origin: DVec2) -> Vec3 {
    let plan = (terrain.at - origin + at.as_dvec2() * terrain.cell()).as_vec2();
    Vec3::new(plan.x, terrain.heights[(at.y * terrain.samples[0] + at.x) as usize], plan.y)
}

/// A block of a terrain's cells.
pub struct Tile<'a> {
    terrain: &'a Terrain,
    first: UVec2,
    cells: UVec2,
}

impl Tile<'_> {
    pub fn origin(&self) -> DVec2 {
        self.terrain.at + self.first.as_dvec2() * self.terrain.cell()
    }

    pub fn area(&self) -> Area {
        Area { min: self.origin(), max: self.origin() + self.cells.as_dvec2() * self.terrain.cell() }
    }

    /// Lush, plain and dry grass in drifts, and bare earth where it is steep.
    fn turf(&self, [lush, plain, dry, bare]: [Vec3; 4], seed: u64) -> Part {
        let (origin, last) = (self.origin(), UVec2::from(self.terrain.samples) - 1);
        let grid = |size: UVec2| (0..size.y).flat_map(move |z| (0..size.x).map(move |x| UVec2::new(x, z)));
        let mut part = Part { material: MATT.clone(), ..Part::default() };
        for at in grid(self.cells + 1).map(|at| at + self.first) {
            let point = |at: UVec2| sample(self.terrain, at.min(last), origin);
            let [across, deep] = UVec2::AXES.map(|step| point(at + step) - point(at.saturating_sub(step)));
            let (position, normal) = (point(at), deep.cross(across).normalize());
            let [broad, middling, fine] =
                [17.0, 5.3, 1.9].map(|scale| noise(seed, origin + position.xz().as_dvec2(), scale));
            let dryness = (broad * 1.2 + middling * 0.9 + fine * 0.4 - 1.25).clamp(-1.0, 1.0) * 1.2;
            let grass = plain.lerp(if dryness > 0.0 { dry } else { lush }, dryness.abs().min(1.0));
            part.positions.push(position);
            part.normals.push(normal);
            part.colours.push(grass.lerp(bare, ((0.85 - normal.y) * 6.0).clamp(0.0, 1.0)).extend(1.0));
        }
        let index = |at: UVec2| at.y * (self.cells.x + 1) + at.x;
        part.triangles.extend(grid(self.cells).flat_map(halves).map(|triangle| triangle.map(index)));
        part
    }
}
