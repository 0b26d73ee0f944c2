//! Ivy, moss and what grows at the foot of a wall.

use setdress::{
    geometry::{Mesh, Region},
    glam::{Vec2, Vec3Swizzles, vec2, vec3},
    scene::*,
    scene_file::SceneFile,
};

use super::*;

const IVY: &str = "COUNT = 8, DENSITY = 80, HEIGHT = { 4, 6 }, SPREAD = { 4, 6 }";
/// An L, whose inner corner is at the origin.
const OUTLINE: [Vec2; 6] =
    [vec2(-4.0, -4.0), vec2(4.0, -4.0), vec2(4.0, 0.0), vec2(0.0, 0.0), vec2(0.0, 4.0), vec2(-4.0, 4.0)];

/// The walls and the top of the L, 5 m high, with each wall cut into `cuts` by `cuts` squares.
fn l_model(cuts: u32) -> Mesh {
    let mut mesh = Mesh::default();
    let mut quad = |corners: [Vec3; 4]| {
        let first = mesh.positions.len() as u32;
        mesh.positions.extend(corners);
        mesh.opaque.extend([[first, first + 2, first + 1], [first, first + 3, first + 2]]);
    };
    for (from, to) in Region::polygon(OUTLINE).edges() {
        for cell in 0..cuts * cuts {
            quad([[0, 0], [1, 0], [1, 1], [0, 1]].map(|[along, up]| {
                let plan = from.lerp(to, (cell % cuts + along) as f32 / cuts as f32);
                vec3(plan.x, 5.0 * (cell / cuts + up) as f32 / cuts as f32, plan.y)
            }));
        }
    }
    for corners in [[0, 1, 2, 3], [0, 3, 4, 5]] {
        quad(corners.map(|corner| vec3(OUTLINE[corner].x, 5.0, OUTLINE[corner].y)));
    }
    mesh
}

#[test]
fn ivy_hugs_inner_and_outer_corners_and_keeps_out_of_windows() {
    let pieces = vec![Piece::new("Few", l_model(1)), Piece::new("Many", l_model(24))];
    let library = kit_with(pieces, &rule("climb", "Ivy", IVY));
    let (kind, at, size) = (OpeningKind::Window, vec3(2.0, 2.0, 0.0), vec2(0.9, 1.2));
    let opening = ModelOpening { id: "w".into(), kind, at, yaw: None, size, drawn: true };
    let modelled =
        |piece: &str| Structure::Model { piece: piece.into(), scale: Vec3::ONE, openings: vec![opening.clone()] };
    let shell = Shell { openings: vec![window("w", 2, 2.0, 2.0)], ..Shell::new(OUTLINE, 5.0, Roof::Flat) };
    let plan = Region::polygon(OUTLINE);
    for structure in [Structure::Shell(shell), modelled("Few"), modelled("Many")] {
        let scene = town([Building { structure: Some(structure), ..building("l", []) }], []);
        let (mut inner, mut outer) = (0, 0);
        for dresser in seeds(&library, &scene, 6) {
            for (batch, leaf) in plants(&dresser, Kind::Ivy) {
                let (at, out) = (leaf.position.xz(), (leaf.rotation() * DVec3::Z).as_vec3().xz());
                assert!((-0.03..0.13).contains(&plan.signed_distance(at)), "{} at {at}", batch.id);
                assert!(at.length() < 0.3 || plan.signed_distance(at + out * 0.1) > plan.signed_distance(at), "{at}");
            }
            for stem in dresser.batches().flat_map(|batch| batch.stems.iter()) {
                assert!(
                    stem.points.iter().all(|at| (-0.01..0.07).contains(&plan.signed_distance(at.xz()))),
                    "{stem:?}"
                );
                let visits = |is_on: fn(&Vec3) -> bool| stem.points.iter().any(is_on);
                inner += usize::from(visits(|at| at.x > 0.2 && at.z > 0.0) && visits(|at| at.z > 0.2 && at.x > 0.0));
                outer += usize::from(visits(|at| at.x > 4.0 && at.z > -3.8) && visits(|at| at.z < -4.0 && at.x < 3.8));
            }
            let ivy = vertices_of(&dresser, Kind::Ivy);
            assert!(!ivy.iter().any(|&at| within(at, [1.4, 1.85, -0.1], [2.6, 3.35, 0.8])));
        }
        assert!(inner > 2 && outer > 2, "{inner} stems turn the inner corner, and {outer} an outer one");
    }
}

#[test]
fn no_leaf_is_in_a_door_a_window_a_sign_or_a_prop() {
    let library = kit_with(vec![], &(rule("climb", "Ivy", IVY) + &rule("wall_foot", "Clutter/Barrel", "COUNT = 1")));
    let sign = part("sign", None, Pose { at: DVec3::new(0.0, 2.0, 3.0), yaw: 0.0 }, model("Clutter/Crate"));
    let scene = town([Building { parts: vec![sign], ..cottage("a", 0.0, 0.0, 0.0) }], []);
    for dresser in seeds(&library, &scene, 12) {
        let sign = dresser.exteriors().flat_map(|it| it.structures()).nth(1).unwrap().massing.bounds();
        let barrels = of_kind(&dresser, Kind::Clutter);
        let ivy = vertices_of(&dresser, Kind::Ivy);
        assert!(ivy.iter().filter(|at| at.z > 3.0).count() > 1000);
        for at in ivy {
            for [x, sill, half, top] in [[2.0, -1.0, 0.65, 2.25], [-1.5, 0.75, 0.6, 2.25], [2.0, 3.65, 0.6, 5.15]] {
                assert!(!within(at, [x - half, sill, 2.9], [x + half, top, 4.0]), "{at}");
            }
            assert!(!within(at, sign.min.as_dvec3().into(), sign.max.as_dvec3().into()), "{at}");
            assert!(at.y > 0.5 || barrels.iter().all(|barrel| barrel.position.xz().distance(at.xz()) > 0.18), "{at}");
        }
    }
}

#[test]
fn growth_needs_the_wall_to_reach_the_ground() {
    let library = kit_with(vec![], &(rule("climb", "Ivy", IVY) + &rule("wall_base", "Grass", "DENSITY = 30")));
    let lifted = |y: f64| {
        let shell = Shell { footing: 0.0, ..cottage_shell() };
        town([built("a", Pose { at: DVec3::Y * y, yaw: 0.0 }, shell)], [])
    };
    let low = dress(&library, &lifted(0.05), 0);
    assert!(!roots(&low, Kind::Ivy).is_empty() && plants(&low, Kind::Grass).all(|(batch, _)| batch.on == "a"));
    assert!(!roots(&low, Kind::Grass).is_empty() && dress(&library, &lifted(0.06), 0).totals().plants == 0);

    // The ground falls away to the west, and is 5 cm under the floor at x = -0.5.
    for dresser in seeds(&library, &Scene { terrain: Some(terrain(|x, _| x * 0.1)), ..lifted(0.0) }, 5) {
        let weeds = roots(&dresser, Kind::Grass);
        assert!(weeds.len() > 50 && weeds.iter().all(|at| at.x > -0.51 && (at.y - at.x * 0.1).abs() < 1e-4));
        let feet = dresser.batches().flat_map(|batch| batch.stems.iter()).filter(|stem| stem.radius > 0.01);
        let feet: Vec<_> = feet.map(|stem| stem.points[0]).collect();
        assert!(feet.len() > 10 && feet.iter().all(|at| at.x > -0.51 && (at.y - at.x * 0.1).abs() < 0.01));
    }
}

#[test]
fn moss_follows_damp_and_a_dry_open_face_has_none() {
    let moss = |scene: &Scene, rule: &str| -> usize {
        let count = |dresser: Dresser| plants(&dresser, Kind::Moss).filter(|(it, _)| it.id.contains(rule)).count();
        seeds(&BUILT_IN, scene, 8).map(count).sum()
    };
    let alone = town([cottage("a", 0.0, 0.0, 0.0)], [object("stone", "Stone/Boulder", 0.0, -20.0)]);
    assert_eq!(moss(&alone, ""), 0);
    let [alley, street] = [1.5, 9.0].map(|gap| moss(&lane(gap), "wall_moss"));
    assert!(alley > 800 && street < alley / 10, "{alley} and {street}");
    let wet = Scene { water: vec![pond("near", -2.0, -8.0), pond("far", 1.5, -22.0)], ..alone };
    for rule in ["wall_moss", "roof_moss", "stone_moss"] {
        assert!(moss(&wet, rule) > 40, "{rule}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_lane_has_ivy_but_not_on_stilts() {
    let shared = std::path::PathBuf::from(std::env::var_os("SETDRESS_SHARED").unwrap());
    for dresser in seeds(&BUILT_IN, &SceneFile::open(&shared.join("scenes/lane.json")).unwrap().scene, 100) {
        assert!(roots(&dresser, Kind::Ivy).len() > 500);
        assert!(dresser.batches().all(|batch| batch.on != "stilts" || batch.kind == Kind::Moss));
    }
}

#[test]
fn ivy_and_moss_keep_out_of_a_model_that_stands_open() {
    let slabs = [
        [-4.0, 4.0, 0.0, 4.0, -3.0, -2.8],
        [-4.0, -3.8, 0.0, 4.0, -3.0, 3.0],
        [3.8, 4.0, 0.0, 4.0, -3.0, 3.0],
        [-4.0, 4.0, 4.0, 4.2, -3.0, 3.0],
    ];
    let rules = rule("climb", "Ivy", IVY) + &rule("wall_face", "Moss", "DENSITY = 20");
    let library = kit_with(vec![Piece::new("Shed", crate::support::pieces::boxes(&slabs))], &rules);
    let scene = town([Building { structure: Some(model("Shed")), ..building("shed", []) }], []);
    for dresser in seeds(&library, &scene, 6) {
        for plants in [Kind::Ivy, Kind::Moss].map(|kind| vertices_of(&dresser, kind)) {
            assert!(!plants.is_empty() && !plants.iter().any(|&at| within(at, [-3.75, 0.0, -2.75], [3.75, 4.0, 0.0])));
        }
    }
}
