//! What stands on the ground: at the feet of walls, and in compositions.

use setdress::{
    Assets, Dresser, Edit, Kind,
    glam::{DVec3, Vec3, dvec3, vec2, vec3},
    read::{ModSource, Mods},
    scene::*,
};

use crate::support::{outside::*, surveyor::*, *};

/// Fills every wall foot with one piece.
fn crowded(piece: &str) -> std::sync::Arc<setdress::Library> {
    with_rules(&format!(
        "{{ ID = 'foot', SITE = 'wall_foot', COUNT = 30, PROPS = {{ {{ LEAD = 'Clutter/{piece}' }} }} }}"
    ))
}

/// How many things stand within `reach` of a point, in plan.
fn near(dresser: &Dresser, [x, z]: [f64; 2], reach: f64) -> usize {
    placed(dresser).iter().filter(|it| it.position.with_y(0.0).distance(dvec3(x, 0.0, z)) < reach).count()
}

#[test]
fn clutter_is_bedded_into_slopes_and_tilts_with_them() {
    for (seed, slope) in [0.0, 0.08, 0.15, 0.22].into_iter().enumerate() {
        let cottages = [cottage("a", 0.0, 0.0, 25.0), cottage("b", 0.0, 20.0, 130.0)];
        let scene = Scene { terrain: Some(terrain(|x, _| x * slope)), ..town(cottages, []) };
        let all = assert_sound_outside(&outdoors(&scene, seed as u64));
        let roots: Vec<_> = all.iter().filter(|it| it.kind == Kind::Clutter && it.solid.on.len() == 1).collect();
        let degrees = f64::from(libm::atanf(slope).to_degrees());
        let tilted = roots.iter().filter(|it| (it.solid.tilt() - degrees).abs() < 0.1).count();
        assert!(roots.len() >= 18 && tilted * 10 >= roots.len() * 8, "{tilted} of {} at {slope}", roots.len());
    }
}

#[test]
fn rough_ground_leaves_no_gap_under_anything() {
    let mut dice = Dice::new(1);
    let heights = (0..65 * 65).map(|_| dice.between(-0.04, 0.04) as f32).collect();
    let rough = Terrain { at: [-12.0; 2].into(), size: [24.0; 2].into(), samples: [65; 2], heights };
    let scene =
        Scene { terrain: Some(rough), ..town([cottage("a", 0.0, 0.0, 25.0)], [object("lamp", "Lamp", 9.0, 9.0)]) };
    assert!(seeds(&LIBRARY, &scene, 6).map(|dresser| assert_sound_outside(&dresser).len()).sum::<usize>() > 60);
}

#[test]
fn nothing_stands_on_a_cliff_or_off_the_terrain() {
    let cliff = Scene { terrain: Some(terrain(|x, z| (x + z) * 2.0)), ..town([cottage("a", 0.0, 0.0, 0.0)], []) };
    let mut dresser = outdoors(&cliff, 0);
    assert_eq!(of_kind(&dresser, Kind::Clutter), []);
    let brink = Scene { terrain: Some(terrain(|_, _| 0.0)), ..town([cottage("a", 62.0, 0.0, 0.0)], []) };
    dresser = outdoors(&brink, 0);
    assert!(assert_sound_outside(&dresser).iter().any(|it| it.kind == Kind::Clutter));
}

#[test]
fn the_lean_builds_up_a_stack_of_the_kits_crates_or_planks() {
    let kit = Mods::read(&[ModSource::Builtin]).unwrap().content.into_iter();
    let sets: Vec<_> = kit.flat_map(|content| content.sets).collect();
    for piece in ["Crate", "Plank"] {
        let rule =
            format!("{{ ID = 'a', SITE = 'wall_foot', PROPS = {{ {{ LEAD = 'Clutter/{piece}', STACK = 3 }} }} }}");
        let library = try_library(sets.clone(), &[vec![file("all", "", &rule)]]).unwrap();
        let all = assert_sound_outside(&dress(&library, &town([cottage("a", 0.0, 0.0, 40.0)], []), 1));
        let mut layers = 0;
        for upper in all.iter().map(|it| &it.solid) {
            let Some(lower) = all.iter().find(|it| it.solid.id == upper.on) else { continue };
            assert!((1.0..3.5).contains(&(upper.tilt() - lower.solid.tilt())), "{} leans {}", upper.id, upper.tilt());
            layers += 1;
        }
        assert!(layers >= 6, "{layers} of {piece}");
    }
}

#[test]
fn a_wall_that_is_mostly_doorway_is_dressed_beyond_it() {
    let shell = Shell { openings: vec![door(2, 1.5)], ..box_shell(3.0, 3.0, 3.0, Roof::Flat) };
    for dresser in seeds(&crowded("Sack"), &town([built("a", pose(0.0, 0.0, 0.0), shell)], []), 6) {
        let all = assert_sound_outside(&dresser);
        assert!(all.iter().any(|it| it.solid.min.z > 1.5));
    }
}

#[test]
fn an_undrawn_door_reserves_nothing_and_a_window_there_takes_over() {
    let front = |piece: &str, openings: Vec<Opening>| -> usize {
        let scene = town([built("a", pose(0.0, 0.0, 0.0), Shell { openings, ..cottage_shell() })], []);
        seeds(&crowded(piece), &scene, 8).map(|dresser| near(&dresser, [2.0, 3.4], 0.6)).sum()
    };
    let (undrawn, low) = (Opening { drawn: false, ..door(2, 2.0) }, window("low", 2, 2.0, 0.8));
    assert_eq!(front("Sack", vec![door(2, 2.0)]), 0);
    assert!(front("Barrel", vec![undrawn.clone()]) >= 6);
    assert_eq!(front("Barrel", vec![undrawn.clone(), low.clone()]), 0);
    assert!(front("Sack", vec![undrawn, low.clone()]) >= 6, "low things may stand under a window");
    assert!(front("Barrel", vec![Opening { drawn: false, ..low }]) >= 6);
}

#[test]
fn every_opening_is_read_in_either_winding() {
    let mut shell = box_shell(8.0, 6.0, 6.0, Roof::Hip);
    for wall in 0..4 {
        let door = Opening { id: format!("door{wall}").into(), ..door(wall, 1.5) };
        shell.openings.extend([door, window(&format!("window{wall}"), wall, 4.0, 0.6)]);
    }
    for _ in 0..2 {
        let scene = town([built("a", pose(3.0, 1.0, 33.0), shell.clone())], []);
        assert!(assert_sound_outside(&dress(&crowded("Barrel"), &scene, 0)).len() >= 8);
        shell.outline.reverse();
    }
}

#[test]
fn a_nested_and_turned_part_is_in_the_way_where_it_stands_in_the_world() {
    let porch = Structure::Shell(Shell { openings: vec![door(2, 1.0)], ..box_shell(2.0, 2.0, 2.6, Roof::Flat) });
    let parts = vec![
        part("wing", None, pose(6.0, 0.0, 90.0), Structure::Shell(box_shell(4.0, 4.0, 3.0, Roof::Hip))),
        part("porch", Some("wing"), pose(0.0, 3.0, 0.0), porch),
    ];
    // The porch ends 10 m along the first building's own X, which is 1 m short of the second's wall.
    let scene = town([Building { parts, ..cottage("a", 20.0, 30.0, 90.0) }, cottage("b", 20.0, 16.0, 0.0)], []);
    let library = crowded("Sack");
    let mut dresser = dress(&library, &scene, 0);
    let porch = dresser.exteriors().flat_map(|it| it.structures()).find(|it| it.id == "a/porch").unwrap();
    assert!(porch.position.distance(dvec3(20.0, 0.0, 21.0)) < 1e-5);
    assert!(degrees_between(porch.rotation * DVec3::Z, DVec3::NEG_Z) < 1e-3);
    assert_sound_outside(&dresser);
    assert_eq!(near(&dresser, [20.0, 19.4], 0.7), 0);

    // No number in the porch changes with either of these.
    let mut client = Client::new(&dresser);
    for edit in [move_to("a/wing", -6.0, 0.0, -90.0), Edit::Undo, move_to("a", 20.0, 30.0, 0.0)] {
        let is_back = edit == Edit::Undo;
        client.apply(apply(&mut dresser, edit));
        client.assert_sees(&reload(&library, &dresser), &"moving a parent");
        assert_eq!(near(&dresser, [20.0, 19.4], 0.7) == 0, is_back);
        assert_sound_outside(&dresser);
    }
}

#[test]
fn a_model_has_measured_walls_and_roof_and_declared_openings() {
    let opening =
        |id: &str, kind, at: Vec3, size| ModelOpening { id: id.into(), kind, at, yaw: None, size, drawn: true };
    let openings = vec![
        opening("door", OpeningKind::Door, vec3(0.0, 0.0, 2.5), vec2(2.0, 2.2)),
        opening("loft", OpeningKind::Window, vec3(-2.0, 3.8, 2.5), vec2(0.9, 1.2)),
    ];
    let structure = Some(Structure::Model { piece: "Barn".into(), scale: Vec3::ONE, openings });
    let scene = town([Building { structure, ..building("a", []) }, cottage("b", 0.0, 9.5, 180.0)], []);
    for dresser in seeds(&LIBRARY, &scene, 4) {
        assert_sound_outside(&dresser);
        assert!(under(&dresser, "a/foot").len() >= 4 && under(&dresser, "a/roof").len() == 1);
        assert_eq!((near(&dresser, [0.0, 3.4], 0.9), lines(&dresser, Kind::Laundry).len()), (0, 1));
    }
}

#[test]
fn a_composition_fits_around_its_neighbours_and_follows_when_they_move() {
    let scene = Scene {
        terrain: Some(hills(0.0)),
        paths: vec![path("path", &[[-30.0, 20.0], [-20.0, 21.0], [-10.0, 20.0]], 1.5)],
        water: vec![pond("pond", 20.0, 20.0)],
        ..town([cottage("a", 0.0, -20.0, 10.0)], [object("well", "Well", 0.0, 0.0)])
    };
    for mut dresser in seeds(&LIBRARY, &scene, 3) {
        let (alone, mut client) = (under(&dresser, "well/"), Client::new(&dresser));
        assert!(alone.len() >= 5, "of six, the ground may refuse one");
        for edit in [move_to("a", 0.0, -4.5, 0.0), move_to("path", -10.0, 0.8, 0.0), move_to("pond", 1.0, -1.5, 0.0)] {
            client.apply(apply(&mut dresser, edit.clone()));
            client.assert_sees(&reload(&LIBRARY, &dresser), &edit);
            assert_sound_outside(&dresser);
            assert!(under(&dresser, "well/").len() >= 3 && under(&dresser, "well/") != alone, "{edit:?}");
            client.apply(apply(&mut dresser, Edit::Undo));
            assert_eq!(under(&dresser, "well/"), alone);
        }
    }
}

#[test]
fn new_ground_dresses_everything_on_it_again() {
    let level = |y: f32| Entity::Terrain(terrain(|_, _| y));
    let scene =
        town([cottage("a", 0.0, 0.0, 0.0)], [object("well", "Well", 20.0, 0.0), object("lamp", "Lamp", 9.0, 9.0)]);
    let mut dresser = outdoors(&scene, 0);
    let mut client = Client::new(&dresser);
    client.apply(apply(&mut dresser, add("", level(0.0))));
    let low = under(&dresser, "well/");
    for edit in [replace("terrain", level(1.0)), replace("terrain", Entity::Terrain(hills(1.0))), remove("terrain")] {
        let diff = apply(&mut dresser, edit.clone());
        assert!(diff.moved.iter().any(|it| it.kind == Kind::Post));
        client.apply(diff);
        client.assert_sees(&reload(&LIBRARY, &dresser), &edit);
        assert_sound_outside(&dresser);
    }
    apply(&mut dresser, add("", level(1.0)));
    assert_alike(&low, &under(&dresser, "well/"), DVec3::Y);
}

#[test]
fn explain_says_what_kept_a_wall_bare() {
    let scene = Scene { paths: vec![path("p", &[[-9.0, -3.5], [9.0, -3.5]], 3.0)], ..lane(4.0) };
    let mut dresser = outdoors(&scene, 0);
    let story = dresser.explain("a").unwrap().to_string();
    ["wall 0: rule `foot`", "a path is kept clear", "wing 0", "lines from up1"]
        .iter()
        .for_each(|part| assert_says(&story, part));
    let id = under(&dresser, "a/foot")[0].id.clone();
    assert_says(dresser.explain(&id).unwrap(), "placed by the rule `foot`");
}

#[test]
fn the_built_in_rules_dress_a_street_soundly() {
    let library = Assets::load(true, &[]).unwrap().library;
    let anchors = [("Well", -14.0, 0.0), ("Stall", -14.0, 9.0), ("Garden/Beds", 12.0, 14.0), ("Woodpile", 0.0, -8.0)];
    let street = [("Lamp/Lantern/Square", 8.0, 3.0), ("Lamp/Lantern/Copper", 13.0, 6.5), ("Flag", 9.0, -3.0)];
    let objects =
        anchors.iter().chain(&street).zip(0..).map(|(&(piece, x, z), id)| object(&format!("o{id}"), piece, x, z));
    let paths = vec![path("lane", &[[-20.0, 5.0], [20.0, 5.0]], 1.6)];
    let scene = Scene { objects: objects.collect(), paths, terrain: Some(hills(0.0)), ..lane(4.0) };
    let all: Vec<_> = seeds(&library, &scene, 3).flat_map(|dresser| assert_sound_outside(&dresser)).collect();
    for kind in [Kind::Post, Kind::Chimney, Kind::Clutter, Kind::Laundry, Kind::Lights, Kind::Bunting] {
        assert!(all.iter().any(|it| it.kind == kind), "no {kind:?}");
    }
    assert!((0..4).all(|id| all.iter().filter(|it| it.solid.on == format!("o{id}")).count() >= 5));
}
