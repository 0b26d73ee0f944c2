//! The set `test`. Unless it says otherwise, a piece has its pivot in the middle of its base.

use setdress::{
    content::{Front, Piece, Set},
    geometry::{Aabb, Mesh},
    glam::{Vec3, vec3},
};

/// Each box is `[x, x, y, y, z, z]`.
pub fn boxes(parts: &[[f32; 6]]) -> Mesh {
    let mut mesh = Mesh::default();
    for &[x0, x1, y0, y1, z0, z1] in parts {
        mesh.add_cuboid(Aabb { min: vec3(x0, y0, z0), max: vec3(x1, y1, z1) });
    }
    mesh
}

pub fn block(x: f32, y: f32, z: f32) -> Mesh {
    boxes(&[[-x / 2.0, x / 2.0, 0.0, y, -z / 2.0, z / 2.0]])
}

/// Spins a profile of radii and heights, which runs from the axis at the bottom to the axis at the top.
fn lathe(sides: u32, profile: &[[f32; 2]]) -> Mesh {
    let mut mesh = Mesh::default();
    for (&[radius, y], ring) in profile.iter().zip(0..) {
        for side in 0..sides {
            let (sin, cos) = libm::sincosf(side as f32 / sides as f32 * std::f32::consts::TAU);
            mesh.positions.push(vec3(radius * sin, y, radius * cos));
            if ring > 0 {
                let [a, b] = [side, (side + 1) % sides].map(|side| ring * sides + side);
                mesh.opaque.extend([[a - sides, b - sides, b], [a - sides, b, a]]);
            }
        }
    }
    mesh
}

pub fn cylinder(radius: f32, height: f32) -> Mesh {
    lathe(12, &[[0.0, 0.0], [radius, 0.0], [radius, height], [0.0, height]])
}

fn dish(foot: f32, rim: f32, height: f32) -> Mesh {
    lathe(12, &[[0.0, 0.0], [foot, 0.0], [rim, height], [rim - 0.012, height], [foot - 0.004, 0.005], [0.0, 0.005]])
}

fn shifted(mut mesh: Mesh, by: Vec3) -> Mesh {
    mesh.positions.iter_mut().for_each(|position| *position += by);
    mesh
}

/// A top at 0.75 m on two end panels.
fn table(width: f32, depth: f32, extras: &[[f32; 6]]) -> Mesh {
    let (x, z) = (width / 2.0, depth / 2.0);
    let frame = [[-x, x, 0.71, 0.75, -z, z], [-x, 0.03 - x, 0.0, 0.71, -z, z], [x - 0.03, x, 0.0, 0.71, -z, z]];
    boxes(&[&frame, extras].concat())
}

/// Boards with their tops at `heights`, between two sides and before a back.
fn shelves(width: f32, heights: &[f32], extras: &[[f32; 6]]) -> Mesh {
    let (x, top) = (width / 2.0, heights[heights.len() - 1]);
    let mut parts = vec![[-x - 0.02, -x, 0.0, top, -0.2, 0.2], [x, x + 0.02, 0.0, top, -0.2, 0.2]];
    parts.push([-x, x, 0.0, top, -0.2, -0.18]);
    parts.extend(heights.iter().map(|&y| [-x, x, y - 0.02, y, -0.18, 0.2]));
    boxes(&[&parts, extras].concat())
}

fn furniture() -> Vec<Piece> {
    let hutch =
        [[-0.8, -0.78, 0.75, 1.3, -0.4, -0.1], [0.78, 0.8, 0.75, 1.3, -0.4, -0.1], [-0.8, 0.8, 1.3, 1.32, -0.4, -0.1]];
    let sink = [
        [-0.9, -0.25, 0.0, 0.9, -0.3, 0.3],
        [0.25, 0.9, 0.0, 0.9, -0.3, 0.3],
        [-0.25, 0.25, 0.0, 0.9, -0.3, -0.2],
        [-0.25, 0.25, 0.0, 0.9, 0.2, 0.3],
        [-0.25, 0.25, 0.0, 0.72, -0.2, 0.2],
    ];
    let round = [[0.0, 0.0], [0.05, 0.0], [0.05, 0.72], [0.55, 0.72], [0.55, 0.75], [0.0, 0.75]];
    let gondola =
        [[-0.6, 0.6, 0.0, 0.3, -0.45, 0.45], [-0.6, 0.6, 0.78, 0.8, -0.45, 0.45], [-0.6, 0.6, 0.3, 1.3, -0.02, 0.02]];
    let slats = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0].map(|slat| [-0.6, 0.6, 0.0, 0.75, slat * 0.1, slat * 0.1 + 0.09]);
    let seat = |x: f32| boxes(&[[-x, x, 0.0, 0.45, -0.2, 0.2], [-x, x, 0.45, 0.7, -0.2, -0.17]]);
    vec![
        Piece { tags: vec!["Oak".into()], ..Piece::new("Desk/Plain", table(1.6, 0.8, &[])) },
        Piece::new("Desk/Raised", table(1.6, 0.8, &[[-0.8, 0.8, 0.75, 0.9, -0.4, -0.36]])),
        Piece::new("Desk/Corner", table(1.6, 0.6, &[[0.2, 0.8, 0.0, 0.75, 0.3, 1.1]])),
        Piece::new(
            "Desk/Lamp",
            table(1.6, 0.8, &[[0.3, 0.36, 0.75, 1.0, -0.1, -0.04], [0.1, 0.36, 0.95, 1.0, -0.1, -0.04]]),
        ),
        Piece::new("Desk/Hutch", table(1.6, 0.8, &hutch)),
        Piece::new("Desk/Offset", shifted(table(1.6, 0.8, &[]), vec3(0.8, -0.3, 0.4))),
        Piece { front: Front::NegX, ..Piece::new("Desk/Sideways", table(0.8, 1.6, &[])) },
        Piece { legacy: true, ..Piece::new("Desk/Old", table(1.6, 0.8, &[])) },
        Piece::new("Desktop", table(1.6, 0.8, &[])),
        Piece::new("Table/Dining", table(1.8, 1.0, &[])),
        Piece::new("Table/Round", lathe(24, &round)),
        Piece::new("Slats", boxes(&slats)),
        Piece::new("Worktop", boxes(&sink)),
        Piece::new("Bar", block(2.4, 1.1, 0.6)),
        Piece::new("Stool", block(0.3, 0.45, 0.3)),
        Piece::new("Shelf/Tall", shelves(1.2, &[0.2, 0.6, 1.0, 1.4], &[])),
        Piece::new("Shelf/Cramped", shelves(1.2, &[0.6, 0.8], &[])),
        Piece::new("Cupboard", shelves(0.8, &[0.1, 0.5, 0.9], &[[-0.42, 0.42, 0.0, 0.9, 0.2, 0.22]])),
        Piece { wall_hung: true, ..Piece::new("Ledge", block(0.8, 0.03, 0.25)) },
        Piece::new("Display/Shelf", shelves(1.6, &[0.3, 0.7, 1.1], &[])),
        Piece::new("Display/Gondola", boxes(&gondola)),
        Piece::new("Seat/Chair", seat(0.2)),
        Piece::new("Seat/Bench", seat(0.65)),
        Piece { tags: vec!["seat".into()], ..Piece::new("Pouffe", block(0.4, 0.4, 0.4)) },
        Piece::new("Pillar", block(0.4, 2.4, 0.4)),
        Piece::new("Spire", lathe(12, &[[0.0, 0.0], [0.5, 0.0], [0.0, 1.5]])),
    ]
}

fn props() -> Vec<Piece> {
    let tray = [
        [-0.18, 0.18, 0.0, 0.005, -0.14, 0.14],
        [-0.19, -0.18, 0.0, 0.03, -0.14, 0.14],
        [0.18, 0.19, 0.0, 0.03, -0.14, 0.14],
    ];
    let prop = |name: &str, mesh| Piece::new(format!("Product/{name}"), mesh);
    vec![
        Piece { handheld: true, ..prop("Mug/Plain", shifted(cylinder(0.04, 0.1), Vec3::Y * -0.05)) },
        Piece { handheld: true, tags: vec!["Enamel".into()], ..prop("Mug/Blue", cylinder(0.045, 0.09)) },
        Piece { scale: Vec3::splat(0.01), ..prop("Radio", shifted(block(20.0, 12.0, 8.0), vec3(30.0, 5.0, 0.0))) },
        prop("Laptop", block(0.32, 0.02, 0.22)),
        prop("Mouse", block(0.06, 0.03, 0.1)),
        prop("Monitor/Z", block(0.5, 0.4, 0.15)),
        Piece { front: Front::NegX, ..prop("Monitor/X", block(0.15, 0.4, 0.5)) },
        prop("Book/Small", block(0.025, 0.16, 0.12)),
        prop("Book/Middle", block(0.03, 0.22, 0.15)),
        prop("Book/Large", block(0.04, 0.28, 0.2)),
        prop("Plate/White", dish(0.08, 0.12, 0.025)),
        prop("Plate/Green", dish(0.07, 0.11, 0.025)),
        prop("Bowl", dish(0.1, 0.14, 0.08)),
        prop("Apple", cylinder(0.03, 0.06)),
        prop("Fork", block(0.02, 0.01, 0.18)),
        prop("Knife", block(0.02, 0.008, 0.2)),
        Piece { handheld: true, ..prop("Mat", block(0.1, 0.004, 0.1)) },
        prop("Glass", cylinder(0.035, 0.13)),
        prop("Bottle", cylinder(0.04, 0.3)),
        prop("Tray", boxes(&tray)),
        prop("Paper", block(0.21, 0.0, 0.26)),
        prop("Die", block(0.02, 0.02, 0.02)),
        prop("Tin", cylinder(0.04, 0.11)),
        prop("Jar", cylinder(0.035, 0.1)),
        prop("Carton", block(0.07, 0.2, 0.07)),
        prop("Rod", block(0.9, 0.03, 0.03)),
        prop("Pole", block(0.91, 0.03, 0.03)),
        Piece { wall_hung: true, ..prop("Clock", block(0.2, 0.2, 0.04)) },
        Piece { legacy: true, ..prop("Urn", cylinder(0.05, 0.2)) },
    ]
}

pub fn set() -> Set {
    Set { name: "test".into(), pieces: [furniture(), props()].concat() }
}
