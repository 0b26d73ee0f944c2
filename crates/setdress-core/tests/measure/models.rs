//! Furniture to measure. Boxes are given in centimetres, as ranges of x, y and z.

use setdress_core::geometry::{Aabb, Mesh};
use setdress_core::glam::{Vec2, Vec3};
use setdress_core::measure::{Level, Purpose, levels};

use crate::contract;

pub type Block = [f32; 6];

pub fn block([left, right, bottom, top, back, front]: Block) -> Aabb {
    Aabb { min: Vec3::new(left, bottom, back) / 100.0, max: Vec3::new(right, top, front) / 100.0 }
}

pub fn with(mut mesh: Mesh, blocks: &[Block]) -> Mesh {
    blocks.iter().for_each(|&one| mesh.add_cuboid(block(one)));
    mesh
}

pub fn blocks(blocks: &[Block]) -> Mesh {
    with(Mesh::default(), blocks)
}

pub fn with_glass(mesh: Mesh, pane: Block) -> Mesh {
    let mut mesh = with(mesh, &[pane]);
    mesh.glass.extend(mesh.opaque.drain(mesh.opaque.len() - 12..));
    mesh
}

/// Adds a sheet of `columns` by `rows` quads.
pub fn with_sheet(mut mesh: Mesh, [columns, rows]: [u32; 2], point: impl Fn(u32, u32) -> Vec3) -> Mesh {
    let first = mesh.positions.len() as u32;
    for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column))) {
        mesh.positions.push(point(column, row));
        if row < rows && column < columns {
            let a = first + row * (columns + 1) + column;
            mesh.opaque.extend([[a, a + columns + 1, a + 1], [a + 1, a + columns + 1, a + columns + 2]]);
        }
    }
    mesh
}

/// A profile of radii and heights, in centimetres, turned about the y axis.
pub fn turned(profile: &[[f32; 2]]) -> Mesh {
    with_sheet(Mesh::default(), [48, profile.len() as u32 - 1], |column, row| {
        let ([radius, y], angle) = (profile[row as usize], (column % 48) as f32 * std::f32::consts::TAU / 48.0);
        Vec3::new(radius * libm::cosf(angle), y, radius * libm::sinf(angle)) / 100.0
    })
}

/// For a top 120 by 80 whose underside is at 72.
pub fn legs() -> Mesh {
    blocks(&[[2., 2.], [113., 2.], [2., 73.], [113., 73.]].map(|[x, z]| [x, x + 5., 0., 72., z, z + 5.]))
}

pub fn table() -> Mesh {
    with(legs(), &[[0., 120., 72., 75., 0., 80.]])
}

/// A table whose top is one sheet, raised over 75 cm by `rise` in metres.
pub fn scanned_table(cells: u32, rise: impl Fn(Vec2) -> f32) -> Mesh {
    with_sheet(legs(), [cells; 2], |column, row| {
        let at = Vec2::new(column as f32 * 1.2, row as f32 * 0.8) / cells as f32;
        Vec3::new(at.x, 0.75 + rise(at), at.y)
    })
}

/// 80 by 30, with tops at 8, 42, 82 and 120.
pub fn bookcase() -> Mesh {
    let shelves = blocks(&[8., 42., 82.].map(|y| [2., 78., y - 2., y, 1., 30.]));
    let sides = [[0., 2., 0., 118., 0., 30.], [78., 80., 0., 118., 0., 30.]];
    with(with(shelves, &sides), &[[2., 78., 0., 118., 0., 1.], [0., 80., 118., 120., 0., 30.]])
}

pub fn cupboard() -> Mesh {
    with(bookcase(), &[[0., 39.9, 0., 118., 30., 32.], [40.1, 80., 0., 118., 30., 32.]])
}

pub fn hutch_desk() -> Mesh {
    let sides = with(table(), &[[0., 2., 75., 150., 0., 30.], [118., 120., 75., 150., 0., 30.]]);
    with(sides, &[[2., 118., 120., 122., 0., 30.], [0., 120., 150., 152., 0., 32.], [20., 100., 60., 62., 40., 80.]])
}

/// A base with a seat cushion and a back that are sunk into it.
pub fn sofa() -> Mesh {
    blocks(&[[0., 180., 5., 30., 0., 80.], [5., 175., 22., 45., 15., 82.], [0., 180., 20., 80., -1., 20.]])
}

/// A worktop at 90 with a basin whose floor is at `floor`.
pub fn sink(floor: f32) -> Mesh {
    let ends = blocks(&[[0., 60., 0., 90., 0., 60.], [100., 120., 0., 90., 0., 60.], [60., 100., 0., floor, 12., 50.]]);
    with(ends, &[[60., 100., 0., 90., 0., 12.], [60., 100., 0., 90., 50., 60.]])
}

/// A floor 50 by 40 with its top at `floor`, and walls up to `rim`.
pub fn open_box(mesh: Mesh, floor: f32, rim: f32) -> Mesh {
    let walls = [[0., 1., 0., 40.], [49., 50., 0., 40.], [0., 50., 0., 1.], [0., 50., 39., 40.]];
    let mesh = with(mesh, &walls.map(|[left, right, back, front]| [left, right, floor - 1., rim, back, front]));
    with(mesh, &[[0., 50., floor - 1., floor, 0., 40.]])
}

/// The levels, checked against the triangles.
pub fn measured(mesh: &Mesh, purpose: Purpose) -> Vec<Level> {
    let levels = levels(mesh, purpose);
    contract::check("the mesh", mesh, &levels, purpose == Purpose::Host);
    levels
}

/// Heights in centimetres, with a star on the main level and brackets round the enclosed.
pub fn summary(levels: &[Level]) -> String {
    let describe = |level: &Level| match (level.y * 1000.0).round() / 10.0 {
        height if level.main => format!("{height}*"),
        height if level.enclosed => format!("({height})"),
        height => format!("{height}"),
    };
    levels.iter().map(describe).collect::<Vec<_>>().join(" ")
}

/// Whether a level holds a point given in centimetres.
pub fn holds(level: &Level, x: f32, z: f32) -> bool {
    level.region.contains(Vec2::new(x, z) / 100.0)
}
