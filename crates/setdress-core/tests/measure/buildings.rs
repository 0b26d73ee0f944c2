//! The massing of models.

use setdress_core::{
    geometry::{Aabb, Mesh, Turn},
    glam::{Mat3, Vec2, Vec3, Vec3Swizzles, vec2, vec3},
    outdoors::massing::{Massing, Solid},
    place::Rng,
    scene::{ModelOpening, OpeningKind},
};

fn blocks(boxes: &[[[f32; 3]; 2]]) -> Mesh {
    let mut mesh = Mesh::default();
    boxes.iter().for_each(|&[min, max]| mesh.add_cuboid(Aabb { min: min.into(), max: max.into() }));
    mesh
}

fn add_face(mesh: &mut Mesh, corners: &[Vec3]) {
    let first = mesh.positions.len() as u32;
    mesh.positions.extend(corners);
    mesh.opaque.extend((2..corners.len() as u32).map(|last| [first, first + last - 1, first + last]));
}

fn roof(z: f32) -> f32 {
    5.1 - 0.7 * z.abs()
}

/// Hollow, 8 by 6 m, with an open doorway at +Z, no floor, and a gabled roof of loose tiles that overhangs by 60 cm.
fn house() -> Mesh {
    let mut mesh = blocks(&[
        [[-4.0, 0.0, -3.0], [4.0, 3.0, -2.8]],
        [[-4.0, 0.0, -2.8], [-3.8, 3.0, 2.8]],
        [[3.8, 0.0, -2.8], [4.0, 3.0, 2.8]],
        [[-4.0, 0.0, 2.8], [-1.0, 3.0, 3.0]],
        [[1.0, 0.0, 2.8], [4.0, 3.0, 3.0]],
        [[-1.0, 2.2, 2.8], [1.0, 3.0, 3.0]],
        [[2.0, 1.0, 3.0], [3.0, 1.1, 3.1]],
    ]);
    for side in [-1.0, 1.0] {
        add_face(&mut mesh, &[vec3(4.0 * side, 3.0, -3.0), vec3(4.0 * side, 3.0, 3.0), vec3(4.0 * side, 5.1, 0.0)]);
        for (column, row) in (0..23).flat_map(|column| (0..12).map(move |row| (column as f32, row as f32))) {
            let corner = |(right, down): (f32, f32)| {
                let z = 0.3 * (row + down) * side;
                vec3(0.4 * (column + right) - 4.6, roof(z) + 0.03 * down, z)
            };
            add_face(&mut mesh, &[(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(corner));
        }
    }
    mesh
}

fn holds(massing: &Massing, point: Vec3) -> bool {
    massing.solids.iter().any(|Solid { region, heights: [bottom, top], .. }| {
        (bottom - 1e-3..=top + 1e-3).contains(&point.y) && region.signed_distance(point.xz()) < 1e-3
    })
}

fn measured(mesh: &Mesh) -> Massing {
    let massing = Massing::of_mesh(mesh);
    for [a, b, c] in mesh.triangles() {
        assert!([a, b, c, (a + b + c) / 3.0].into_iter().all(|point| holds(&massing, point)), "{a} {b} {c}");
    }
    assert!(massing.solids.len() <= 6);
    massing
}

#[test]
fn a_hollow_house_has_four_walls_a_roof_and_an_inside_however_it_is_turned() {
    for turn in [0.0, 90.0, 27.0].map(Turn::degrees) {
        let massing = measured(&house().mapped(Mat3::from_cols(turn * Vec3::X, Vec3::Y, turn * Vec3::Z)));
        assert_eq!(massing.walls.len(), 4);
        for wall in &massing.walls {
            let (centre, front) = (turn.inverse() * wall.centre, turn.inverse() * wall.turn.front());
            let [length, gable] = if front.x.abs() > 0.5 { [6.0, 2.1] } else { [8.0, 0.0] };
            assert!(centre.abs_diff_eq(front * vec2(4.0, 3.0), 0.02) && wall.sheltered, "{wall:?}");
            assert!(vec3(wall.length, wall.gable, wall.heights[1]).abs_diff_eq(vec3(length, gable, 3.0), 0.06));
        }
        assert!(
            [vec3(0.0, 1.0, 0.0), vec3(0.0, 1.0, 2.7), vec3(0.0, 4.0, 0.0)]
                .iter()
                .all(|&at| holds(&massing, turn * at))
        );
        assert!([vec3(-2.0, 2.0, 3.1), vec3(4.05, 0.5, 0.0)].iter().all(|&at| !holds(&massing, turn * at)));

        let mut rng = Rng::new(1);
        for _ in 0..200 {
            let point = vec2(rng.between(-4.5, 4.5), rng.between(-3.5, 3.5));
            let tile = roof(point.y) + 0.03 * (point.y.abs() / 0.3).fract();
            assert!((-0.005..0.05).contains(&(tile - massing.roof_at(turn * point).unwrap())), "at {point}");
        }
        assert!(massing.slopes.len() <= 8, "{}", massing.slopes.len());
        let [wing] = massing.wings[..] else { panic!("{:?}", massing.wings) };
        assert!(wing.core.abs_diff_eq(vec2(4.0, 3.0), 0.15) && wing.turn.right().dot(turn.right()).abs() > 0.99);
    }
}

#[test]
fn low_things_can_stand_under_a_tree_and_a_porch() {
    let tree = blocks(&[[[-0.2, 0.0, -0.2], [0.2, 2.5, 0.2]], [[-0.7, 2.5, -0.7], [0.7, 4.0, 0.7]]]);
    let post = |x: f32, z: f32| [[x - 0.08, 0.0, z - 0.08], [x + 0.08, 2.4, z + 0.08]];
    let lid = [[-1.2, 2.4, -1.2], [1.2, 2.7, 1.2]];
    let porch = blocks(&[post(-1.0, -1.0), post(1.0, -1.0), post(-1.0, 1.0), post(1.0, 1.0), lid]);
    for massing in [measured(&tree), measured(&porch)] {
        assert!(!holds(&massing, vec3(0.4, 2.0, 0.0)) && holds(&massing, vec3(0.4, 2.6, 0.0)));
        assert_eq!((massing.solids.len(), massing.walls.len(), massing.slopes.len()), (2, 0, 0));
    }
}

#[test]
fn odd_meshes_still_get_solids() {
    assert_eq!(Massing::of_mesh(&Mesh::default()), Massing::default());
    for max in [[1.0, 0.0, 1.0], [3.0, 3.0, 0.0], [1e-4; 3], [900.0; 3], [1e5; 3]] {
        measured(&blocks(&[[[0.0; 3], max]]));
    }
    for seed in 0..4 {
        let (mut rng, mut litter) = (Rng::new(seed), Mesh::default());
        for _ in 0..5 + 20 * seed {
            let middle = Vec3::ZERO.map(|_| rng.between(-3.0, 3.0));
            add_face(&mut litter, &[middle; 3].map(|at| at + Vec3::ZERO.map(|_| rng.between(-1.0, 1.0))));
        }
        measured(&litter);
    }
}

#[test]
fn a_declared_opening_takes_the_yaw_of_its_wall_and_must_be_near_one() {
    let mut massing = Massing::of_mesh(&house());
    let door =
        |at| ModelOpening { id: "way".into(), kind: OpeningKind::Door, at, yaw: None, size: Vec2::ONE, drawn: true };
    let side = door(vec3(4.0, 0.0, 1.0));
    let cases = [
        (vec![door(vec3(7.0, 0.0, 0.0))], "openings[0].at: opening `way` is on no wall: the nearest is 3.00 m away"),
        (vec![door(Vec3::NAN)], "openings[0].at"),
        (vec![side.clone(); 2], "openings[1].id"),
        (vec![ModelOpening { yaw: Some(f32::NAN), ..side.clone() }], "openings[0].yaw"),
    ];
    for (openings, expected) in cases {
        let message = massing.declare(&openings).unwrap_err().to_string();
        assert!(message.contains(expected) && massing.openings.is_empty(), "{message}");
    }
    massing.declare(&[side]).unwrap();
    assert!(massing.openings[0].turn.front().abs_diff_eq(Vec2::X, 1e-5));
}

#[test]
fn the_solids_of_thin_slanting_sheets_stay_near_them() {
    for seed in 0..80 {
        let (mut rng, mut mesh) = (Rng::new(seed), Mesh::default());
        let mut corner = |_| Vec3::ZERO.map(|_| rng.between(0.0, 1.0).round()) * vec3(1.0, 0.7, 0.6);
        (0..3).for_each(|_| add_face(&mut mesh, &[0; 3].map(&mut corner)));
        let bounds = Massing::of_mesh(&mesh).bounds();
        assert!(bounds.is_empty() || mesh.bounds().grown(Vec3::splat(1.5)).holds(bounds), "seed {seed}: {bounds:?}");
    }
}
