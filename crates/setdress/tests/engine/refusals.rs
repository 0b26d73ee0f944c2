//! Bad scenes and edits outdoors are refused by id and cause, and absurd ones neither panic nor hang.

use std::sync::Arc;

use setdress::{
    Dresser, Edit, Problem,
    content::{MeshSource, Piece, Set},
    glam::{DVec2, DVec3, Vec2, Vec3, vec2},
    scene::*,
};

use crate::{
    editing::yard,
    support::{outside::*, surveyor::*, *},
};

/// The scene is refused with all of `words`, and so is the edit that would bring its `id` into a sound one.
#[track_caller]
fn assert_refused(id: &str, words: &[&str], spoil: impl Fn(&mut Entity)) {
    let scene = Scene {
        terrain: Some(hills(0.0)),
        paths: vec![path("path", &[[0.0, 5.0], [9.0, 5.0]], 1.0)],
        water: vec![pond("pond", 20.0, 0.0)],
        ..yard()
    };
    let mut dresser = outdoors(&scene, 0);
    let (mut entity, mut bad) = (dresser.entity(id).unwrap(), scene);
    spoil(&mut entity);
    match entity.clone() {
        Entity::Building(building) => bad.buildings[1] = *building,
        Entity::Object(object) => bad.objects[0] = *object,
        Entity::Path(path) => bad.paths[0] = path,
        Entity::Water(water) => bad.water[0] = water,
        Entity::Terrain(terrain) => bad.terrain = Some(terrain),
        _ => unreachable!(),
    }
    for message in
        [Dresser::new(LIBRARY.clone(), bad).unwrap_err().to_string(), refused(&mut dresser, replace(id, entity))]
    {
        words.iter().for_each(|word| assert_says(&message, word));
    }
    assert_eq!(dresser.history(), (0, 0));
}

#[track_caller]
fn assert_building_refused(words: &[&str], spoil: impl Fn(&mut Building)) {
    assert_refused("b", words, |entity| {
        let Entity::Building(building) = entity else { unreachable!() };
        spoil(building);
    });
}

fn chain(links: &[(&str, &str)]) -> Vec<Part> {
    let link = |&(id, parent): &(&str, &str)| {
        part(id, Some(parent).filter(|it| !it.is_empty()), pose(900.0, 0.0, 0.0), model("Lamp"))
    };
    links.iter().map(link).collect()
}

#[test]
fn bad_buildings_are_refused_by_id_and_cause() {
    assert_building_refused(&["`b`", "crosses itself"], |it| shell_of(it).outline.swap(0, 1));
    assert_building_refused(&["`b`", "`door`", "off its wall"], |it| shell_of(it).openings[0].along = 7.9);
    assert_building_refused(&["`b`", "`up1`", "off its wall"], |it| shell_of(it).openings[2].sill = 5.5);
    assert_building_refused(&["`b`", "`low`", "wall 4"], |it| shell_of(it).openings[1].wall = 4);
    assert_building_refused(&["`b/x`", "cycle: x -> y -> x"], |it| it.parts = chain(&[("x", "y"), ("y", "x")]));
    assert_building_refused(&["`b/x`", "cycle"], |it| it.parts = chain(&[("x", "x")]));
    assert_building_refused(&["`b/x`", "parent `z`"], |it| it.parts = chain(&[("x", "z")]));
    assert_building_refused(&["`b/y`", "limit"], |it| it.parts = chain(&[("x", ""), ("y", "x")]));
    assert_building_refused(&["`x`", "twice"], |it| it.parts = chain(&[("x", ""), ("x", "")]));
    assert_building_refused(&["`b`", "`Barm`"], |it| it.structure = Some(model("Barm")));
    for bad in [f32::NAN, f32::INFINITY, -1.0, 1e30] {
        assert_building_refused(&["`b`", "`height`"], |it| shell_of(it).height = bad);
        assert_building_refused(&["`b`", "`pitch`"], |it| shell_of(it).pitch = bad);
        assert_building_refused(&["`b`", "`door`"], |it| shell_of(it).openings[0].size.y = bad);
    }
    assert_building_refused(&["`b`", "outline"], |it| shell_of(it).outline[0] = Vec2::NAN);
    assert_building_refused(&["`b`", "outline"], |it| shell_of(it).outline.clear());
    assert_building_refused(&["`at`"], |it| it.pose.at = DVec3::INFINITY);
}

#[test]
fn bad_land_and_objects_are_refused_by_id_and_cause() {
    let spoilers: [fn(&mut Entity); 4] = [
        |entity| match entity {
            Entity::Terrain(terrain) => terrain.samples = [u32::MAX, 0],
            Entity::Water(water) => water.outline.swap(0, 1),
            Entity::Path(path) => path.points.truncate(1),
            Entity::Object(object) => object.piece = "Wall".into(),
            _ => {}
        },
        |entity| match entity {
            Entity::Terrain(terrain) => terrain.heights = vec![f32::NAN; terrain.heights.len()].into(),
            Entity::Water(water) => water.outline[1] = DVec2::NAN,
            Entity::Path(path) => path.points[1] = DVec2::NAN,
            Entity::Object(object) => object.scale = Vec3::NAN,
            _ => {}
        },
        |entity| match entity {
            Entity::Terrain(terrain) => terrain.size = DVec2::ZERO,
            Entity::Water(water) => water.outline[1].x = 1e7,
            Entity::Path(path) => path.points[1].x = 1e7,
            Entity::Object(object) => object.scale = Vec3::splat(1e5),
            _ => {}
        },
        |entity| match entity {
            Entity::Terrain(terrain) => terrain.heights = Arc::default(),
            Entity::Water(water) => water.depth = -1.0,
            Entity::Path(path) => path.width = f32::INFINITY,
            Entity::Object(object) => object.pose.yaw = f64::NAN,
            _ => {}
        },
    ];
    for spoil in spoilers {
        ["terrain", "pond", "path", "well"].into_iter().for_each(|id| assert_refused(id, &[id], spoil));
    }
}

#[test]
fn an_id_names_one_thing() {
    let scenes = [
        Scene { objects: vec![object("a", "Well", 0.0, 0.0)], ..lane(4.0) },
        Scene { water: vec![pond("x", 0.0, 0.0)], paths: vec![path("x", &[[0.0; 2], [1.0; 2]], 1.0)], ..lane(4.0) },
        Scene { terrain: Some(hills(0.0)), ..town([cottage("terrain", 0.0, 0.0, 0.0)], []) },
    ];
    scenes.into_iter().for_each(|scene| assert_says(Dresser::new(LIBRARY.clone(), scene).unwrap_err(), "used twice"));
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut dresser = outdoors(&yard(), 0);
    apply(&mut dresser, add("", Entity::Object(object("twin-well", "Well", 50.0, 0.0).into())));
    let edits = [
        (move_to("c", 0.0, 0.0, 0.0), "names nothing"),
        (move_to("@yard", 1e8 - 5.0, 0.0, 0.0), "within"),
        (copy("@yard", "twin", 30.0, 0.0), "`twin-well` is used twice"),
        (copy("a", "x/y", 30.0, 0.0), "cannot be an id"),
        (resize("a", [1.0, 6.0, 6.0]), "off its wall"),
        (resize("a", [8.0, f32::NAN, 6.0]), "above zero"),
        (resize("@yard", [8.0, 6.0, 6.0]), "is a group"),
        (links("a/r", false), "has no `links`"),
        (reroll("@garden"), "no group"),
        (add("a/r", Entity::Building(cottage("c", 0.0, 0.0, 0.0).into())), "the scene itself"),
        (add("well", Entity::Room(room("r", []).into())), "a building"),
        (replace("well", Entity::Building(cottage("well", 0.0, 0.0, 0.0).into())), "keep its kind"),
        (Edit::Group { ids: vec!["a".into(), "a/r".into()], name: Some("x".into()) }, "cannot be in a group"),
        (take(&under(&dresser, "a/foot")[0].id), "a/foot"),
    ];
    edits.into_iter().for_each(|(edit, cause)| assert_says(refused(&mut dresser, edit), cause));
    assert_eq!(dresser.history(), (1, 0));
}

#[test]
fn an_edit_that_needs_a_broken_model_changes_nothing() {
    let broken = Piece::new("Broken", MeshSource::lazy(|| Err(Problem::error("it is unreadable"))));
    let sets = vec![pieces::set(), set(), Set { name: "more".into(), pieces: vec![broken] }];
    let all = file("all", "", &format!("{}{OUTDOORS}", crate::invariants::RULES));
    for rule in ["ON = 'Desk'", "SITE = 'wall_foot'"] {
        let rule =
            file("pub", "VENUES = 'pub',", &format!("{{ ID = 'x', {rule}, PROPS = {{ {{ LEAD = 'Broken' }} }} }}"));
        let mut dresser = dress(&try_library(sets.clone(), &[vec![all.clone(), rule]]).unwrap(), &yard(), 0);
        let mut building = yard().buildings.remove(0);
        building.character.venue = Some("pub".into());
        assert_says(refused(&mut dresser, replace("a", Entity::Building(building.into()))), "unreadable");
    }
}

#[test]
fn tampered_pins_are_refused_or_harmless() {
    let mut dresser = outdoors(&yard(), 0);
    let stack = under(&dresser, "b/foot").into_iter().find(|it| it.on != "b").unwrap().id;
    apply(&mut dresser, pin(&stack, true));
    let with = |tamper: fn(&mut Pin)| {
        let mut scene = dresser.scene();
        tamper(&mut scene.buildings[1].pins[0]);
        Dresser::new(LIBRARY.clone(), scene).map(|dresser| Client::new(&dresser).0.len())
    };
    fn bundle(pin: &mut Pin) -> &mut Vec<setdress::save::Thing> {
        if let Fate::Kept { bundle, .. } = &mut pin.fate { bundle } else { unreachable!() }
    }
    assert_says(with(|pin| bundle(pin).clear()).unwrap_err(), "empty");
    assert_says(with(|pin| bundle(pin)[1].on = Some(9)).unwrap_err(), "earlier thing");
    assert_says(with(|pin| bundle(pin)[1].id = pin.id.clone()).unwrap_err(), "pinned twice");
    assert_says(with(|pin| pin.id = "other".into()).unwrap_err(), "another object");
    with(|pin| bundle(pin)[1].at = Vec3::splat(1e8)).unwrap();
    with(|pin| bundle(pin)[1].id = "post:Post#0".into()).unwrap();
    with(|pin| bundle(pin)[1].id = "any:Product/Tray#0".into()).unwrap();
    with(|pin| bundle(pin)[0].piece = "Barn".into()).unwrap();
}

#[test]
fn extreme_scenes_and_rules_end() {
    let long = Shell::new([vec2(-1000.0, 0.0), vec2(1000.0, 0.0), vec2(1000.0, 0.02)], 1000.0, Roof::Hip);
    let tiny = Object { scale: Vec3::splat(1e-6), ..object("tiny", "Well", 3.0, 3.0) };
    let high = Object { pose: Pose { at: DVec3::Y * 1e8, yaw: 1e9 }, ..object("high", "Lamp", 0.0, 0.0) };
    let heap = (0..8).map(|index| cottage(&format!("c{index}"), 0.0, 0.0, 0.0));
    let buildings = heap.chain([built("long", pose(0.0, 9.0, 45.0), long), cottage("far", 1e8, -1e8, 7.0)]);
    let mut scene =
        town(Vec::from_iter(buildings), [tiny, high, object("l0", "Lamp", 9.0, 0.0), object("l1", "Lamp", 9.0, 0.0)]);
    scene.paths.push(path("dot", &[[5.0, 5.0], [5.0, 5.0]], 0.01));
    let greedy = "
        { ID = 'a', SITE = 'wall_foot', DEPTH = 0, PROPS = { { LEAD = 'Clutter' } } },
        { ID = 'b', SITE = 'around', ON = 'Well', DEPTH = 50, COUNT = 1000, PROPS = { { LEAD = 'Clutter/Sack' } } },
        { ID = 'c', SITE = 'post', ON = 'Lamp', PROPS = { { LEAD = 'Nothing' } } },
        { ID = 'd', SITE = 'gap', ON = { 'Lamp', 'Wall' }, REACH = { 0, 50 }, SAG = 1, HEADROOM = 0, GAP = 0, PROPS = {} },";
    for library in [LIBRARY.clone(), with_rules(greedy)] {
        let mut dresser = dress(&library, &scene, 0);
        assert!(placed(&dresser).iter().all(|it| it.position.is_finite() && it.rotation.is_normalized()));
        assert!(["long", "tiny", "high", "c3"].iter().all(|id| dresser.explain(id).is_ok()));
    }
}

#[test]
fn overlapping_buildings_are_ordinary_input() {
    let heap = [cottage("a", 0.0, 0.0, 0.0), cottage("b", 3.0, 2.0, 35.0), cottage("c", 0.0, 0.0, 0.0)];
    for dresser in seeds(&LIBRARY, &town(heap, [object("well", "Well", -4.0, 0.0)]), 4) {
        assert!(assert_sound_outside(&dresser).len() > 10);
    }
}
