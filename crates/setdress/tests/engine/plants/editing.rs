//! The brush, thinning, limits, and growing again after an edit.

use std::collections::BTreeMap;

use setdress::{
    Assets, Options,
    glam::Vec3Swizzles,
    glb,
    results::write_placements,
    scene::*,
    scene_file::{SceneFile, scene_to_json},
    stage::Stage,
};

use super::*;

fn hamlet() -> Scene {
    let buildings = [cottage("a", 0.0, 0.0, 0.0), cottage("b", 1.0, 9.0, 175.0), cottage("c", 15.0, 2.0, 80.0)];
    let objects = [object("oak", "Tree/Oak", -8.0, 3.0), object("stone", "Stone", 8.0, -6.0)];
    let terrain = Terrain { at: [-30.0; 2].into(), size: [70.0; 2].into(), ..hills(0.0) };
    Scene { terrain: Some(terrain), water: vec![pond("pond", 3.0, -13.0)], ..town(buildings, objects) }
}

fn by_id(dresser: &Dresser) -> BTreeMap<String, Plant> {
    let each =
        |batch: &Arc<Batch>| Vec::from_iter(batch.plants.iter().map(|it| (batch.id_of(it.number).to_string(), *it)));
    let all: BTreeMap<_, _> = dresser.batches().flat_map(each).collect();
    assert_eq!(all.len(), dresser.batches().map(|batch| batch.plants.len()).sum::<usize>(), "an id is used twice");
    all
}

fn meadow() -> Dresser {
    let library = kit_with(vec![], &rule("ground", "Flower", "KIND = 'flower', PAINT = 'Flowers', DENSITY = 10"));
    dress(&library, &Scene { terrain: Some(terrain(|_, _| 0.0)), ..Scene::default() }, 0)
}

#[test]
fn edits_and_drags_give_what_a_fresh_dress_does() {
    for (seed, terrain) in [(0, hamlet().terrain), (1, None)] {
        let (mut dresser, mut dice) = (dress(&BUILT_IN, &Scene { terrain, ..hamlet() }, seed), Dice::new(seed));
        let (mut client, mut hashes) = (Client::new(&dresser), vec![dresser.hash()]);
        for step in 0..24 {
            let (x, z, id) = (dice.between(-20.0, 25.0), dice.between(-20.0, 20.0), dice.pick(&["a", "b", "c", "oak"]));
            let edit = match step % 12 {
                0 | 7 => paint(&[[x, z], [z, x]], 2.5, 0.7),
                1 => reroll(id),
                2 => move_to("pond", x, z, 0.0),
                3 => add("", Entity::Path(path(&format!("way{step}"), &[[x, z], [0.0, 4.0]], 1.5))),
                4 => Edit::Paint(Stroke { erase: true, ..stroke(&[[x, z]], 9.0, 1.0) }),
                5 => copy(id, &format!("twin{step}"), x, z),
                8 => remove(&format!("twin{}", step - 3)),
                9 if seed == 0 => replace(
                    "terrain",
                    Entity::Terrain(Terrain { heights: hills(x as f32).heights, ..hamlet().terrain.unwrap() }),
                ),
                _ => move_to(id, x, z, x * 9.0),
            };
            client.apply(dresser.begin_drag(id).unwrap());
            assert!(client.1.values().all(|batch| batch.on != id || batch.kind == Kind::Tree));
            assert_eq!(client.drawn_hash(), dresser.drawn_hash());
            client.apply(apply(&mut dresser, edit.clone()));
            let fresh = reload(&BUILT_IN, &dresser);
            client.assert_sees(&fresh, &edit);
            assert_eq!((dresser.hash(), dresser.totals()), (fresh.hash(), fresh.totals()), "{edit:?}");
            assert_eq!(client.drawn_hash(), dresser.drawn_hash());
            hashes.push(dresser.hash());
        }
        for hash in hashes.into_iter().rev().skip(1) {
            client.apply(apply(&mut dresser, Edit::Undo));
            assert_eq!((dresser.hash(), dresser.drawn_hash()), (hash, client.drawn_hash()));
        }
    }
}

#[test]
fn a_thin_set_is_part_of_the_full_one_and_changes_no_prop() {
    let thinned = |plants| {
        let mut dresser = Dresser::open(BUILT_IN.clone(), hamlet(), Options { plants, ..Options::default() })?;
        dresser.enter_all(&|_| ()).map(|()| dresser)
    };
    let [none, few, half, full] = [0.0, 0.1, 0.5, 1.0].map(|share| thinned(share).unwrap());
    for (thin, thick) in [(&none, &few), (&few, &half), (&half, &full)] {
        let all = by_id(thick);
        assert!(by_id(thin).iter().all(|(id, plant)| all.get(id) == Some(plant)));
        assert_eq!(placed(thin), placed(thick));
    }
    assert_near(by_id(&half).len() as f64 / by_id(&full).len() as f64, 0.5, 0.03);
    assert_eq!((none.totals().plants, roots(&none, Kind::Tree).len()), (1, 1));
    assert_says(thinned(1.5).unwrap_err(), "limit of 1");
}

#[test]
fn painting_here_moves_none_there() {
    let mut dresser = meadow();
    apply(&mut dresser, paint(&[[3.0, 3.0]], 2.0, 0.4));
    let first = by_id(&dresser);
    let diff = apply(&mut dresser, paint(&[[4.0, 3.0], [12.0, 3.0]], 2.0, 1.0));
    assert!(diff.added_batches.iter().all(|batch| batch.id.starts_with("#ground/0,0/")));
    let second = by_id(&dresser);
    assert!(first.len() > 20 && second.len() > 300 && first.iter().all(|(id, it)| second.get(id) == Some(it)));
    apply(&mut dresser, Edit::Undo);
    assert_eq!(by_id(&dresser), first);
    apply(&mut dresser, Edit::Paint(Stroke { erase: true, ..stroke(&[[3.0, 3.0]], 2.0, 1.0) }));
    assert_eq!((dresser.totals().plants, dresser.scene().paint), (0, Paint::new()));
}

#[test]
fn paint_outlasts_raising_the_ground() {
    let mut dresser = meadow();
    apply(&mut dresser, paint(&[[-5.0, 0.0], [20.0, 9.0]], 3.0, 0.8));
    let (before, painted) = (roots(&dresser, Kind::Flower), dresser.scene().paint);
    apply(&mut dresser, replace("terrain", Entity::Terrain(terrain(|_, _| 1.0))));
    assert!(before.len() > 1000 && dresser.scene().paint == painted);
    assert_eq!(roots(&dresser, Kind::Flower), Vec::from_iter(before.iter().map(|at| at.with_y(1.0))));
}

#[test]
fn the_file_barely_changes_from_a_thousand_plants_to_a_hundred_thousand() {
    let [few, many] = [(20.0, 0.08), (58.0, 1.0)].map(|(radius, density)| {
        let mut dresser = meadow();
        apply(&mut dresser, paint(&[[0.0, 0.0]], radius, density));
        let (scene, plants) = (Scene { terrain: None, ..dresser.scene() }, dresser.totals().plants);
        let text = scene_to_json(&scene);
        assert_eq!(SceneFile::parse("meadow", &text).unwrap().scene, scene);
        (plants, text.len())
    });
    assert!(few.0 < 1100 && many.0 > 100_000 && many.1 < few.1 + 6000, "{few:?} and {many:?}");
}

#[test]
fn what_is_past_a_limit_is_refused_and_a_stroke_off_the_terrain_does_no_harm() {
    let mut dresser = meadow();
    for (edit, message) in [
        (paint(&[[0.0, 0.0]], 101.0, 1.0), "limit of 100 m"),
        (paint(&[[0.0, 0.0]], f32::NAN, 1.0), "limit of 100 m"),
        (paint(&[[0.0, 0.0]], 1.0, 2.0), "limit of 1"),
        (paint(&[[0.0, 0.0], [6000.0, 0.0]], 1.0, 1.0), "limit of 5000 m"),
        (paint(&[[0.0, 0.0]; 2001], 1.0, 1.0), "limit of 2000"),
        (paint(&[[f64::NAN, 0.0]], 1.0, 1.0), "finite"),
        (Edit::Paint(Stroke { layer: "flower".into(), ..stroke(&[[0.0, 0.0]], 1.0, 1.0) }), "`flowers`"),
    ] {
        assert_says(refused(&mut dresser, edit), message);
    }
    assert!(apply(&mut dresser, paint(&[[500.0, 0.0]], 9.0, 1.0)).is_empty() && dresser.scene().paint.is_empty());
    apply(&mut dresser, paint(&[[64.0, 64.0]], 9.0, 1.0));
    let roots = roots(&dresser, Kind::Flower);
    assert!(roots.len() > 400 && roots.iter().all(|at| at.xz().max_element() <= 64.0));

    let dense = kit_with(vec![], &rule("ground", "Flower", "PAINT = 'flowers', DENSITY = 400"));
    let sweep = paint(&[[0.0, 0.0], [1500.0, 0.0]], 100.0, 1.0);
    assert_says(refused(&mut dress(&dense, &Scene::default(), 0), sweep), "limit of 100000000 plants");
    for runs in ["a1023", "a1025", "7", "z99999999999999999999999", "é"] {
        let text = format!(r#"{{"paint": [{{"id": "flowers", "tiles": [{{"id": "0,0", "runs": "{runs}"}}]}}]}}"#);
        assert_says(SceneFile::parse("scene.json", text).unwrap_err(), "1024 cells");
    }
}

#[test]
fn each_plant_is_a_placement_in_the_results_and_can_be_explained() {
    let (mut dresser, mut text) = (dress(&BUILT_IN, &lane(3.0), 0), Vec::new());
    write_placements(&dresser, &mut text).unwrap();
    let results: serde_json::Value = serde_json::from_slice(&text).unwrap();
    let lines = results["placements"].as_array().unwrap();
    assert_eq!(lines.len(), dresser.totals().placements + dresser.totals().plants);
    for (on, kind, rule) in [("a", "ivy", "ivy"), ("b", "grass", "wall_"), ("#ground", "grass", "")] {
        let line = lines.iter().find(|it| it["on"] == on && it["kind"] == kind && it["colour"].is_array()).unwrap();
        let id = line["id"].as_str().unwrap();
        assert!(id.starts_with(on) && dresser.explain(id).unwrap().object.unwrap().source.unwrap().0.starts_with(rule));
    }
}

#[test]
fn a_glb_merges_plants_unless_instances_are_asked_for() {
    let assets = Assets::load(true, &[]).unwrap();
    let dresser = dress(&assets.library, &lane(3.0), 0);
    let stage = Stage::new(&assets, &dresser).unwrap();
    let [merged, instanced] = [glb::write, glb::write_instanced].map(|write| {
        let mut bytes = Vec::new();
        write(&stage, &mut bytes).unwrap();
        serde_json::Deserializer::from_slice(&bytes[20..]).into_iter::<serde_json::Value>().next().unwrap().unwrap()
    });
    let count = |file: &serde_json::Value, accessor: &serde_json::Value| {
        accessor.as_u64().map_or(0, |accessor| file["accessors"][accessor as usize]["count"].as_u64().unwrap() as usize)
    };
    let nodes = instanced["nodes"].as_array().unwrap().iter();
    let rotations = nodes.map(|node| &node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["ROTATION"]);
    assert_eq!(rotations.map(|it| count(&instanced, it)).sum::<usize>(), by_id(&dresser).len());

    let ivy = merged["nodes"].as_array().unwrap().iter().find(|node| node["extras"]["id"] == "a/ivy:ivy").unwrap();
    assert!(merged["extensionsUsed"].is_null() && ivy["extras"]["on"] == "a" && ivy["extras"]["kind"] == "ivy");
    let leaves = plants(&dresser, Kind::Ivy).filter(|(batch, _)| batch.on == "a").count();
    let primitive = &merged["meshes"][ivy["mesh"].as_u64().unwrap() as usize]["primitives"][0];
    // A leaf is six triangles, once its back is left to the material.
    assert_eq!(count(&merged, &primitive["indices"]), 18 * leaves);
    assert!(count(&merged, &primitive["attributes"]["COLOR_0"]) >= 8 * leaves);
}

#[test]
fn nothing_grows_through_the_floor_of_a_room_with_no_shell() {
    let mut dresser = meadow();
    let inside = |dresser: &Dresser, x: f64| {
        let is_in = |root: &&DVec3| (x..x + 4.0).contains(&root.x) && (0.0..3.0).contains(&root.z);
        roots(dresser, Kind::Flower).iter().filter(is_in).count()
    };
    apply(&mut dresser, paint(&[[-6.0, 1.5], [12.0, 1.5]], 5.0, 1.0));
    let (bare, sown) = (dresser.hash(), inside(&dresser, 0.0));
    assert!(sown > 20 && inside(&dresser, 6.0) > 20);

    let hut = building("hut", [Room { size: Some(Vec3::new(4.0, 2.5, 3.0)), ..room("r", []) }]);
    apply(&mut dresser, add("", Entity::Building(hut.into())));
    assert_eq!(inside(&dresser, 0.0), 0);
    apply(&mut dresser, move_to("hut/r", 6.0, 0.0, 0.0));
    assert_eq!((inside(&dresser, 0.0), inside(&dresser, 6.0)), (sown, 0));
    assert_eq!(dresser.hash(), reload(dresser.library(), &dresser).hash());
    apply(&mut dresser, remove("hut"));
    assert_eq!(dresser.hash(), bare);
}

#[test]
fn floors_follow_rooms_that_come_and_go_in_any_order() {
    let mut dresser = meadow();
    apply(&mut dresser, paint(&[[-6.0, 1.5], [18.0, 1.5]], 5.0, 1.0));
    let cell = |id: &str, x: f64| {
        let mut room = Room { size: Some(Vec3::new(2.0, 2.5, 3.0)), ..room(id, []) };
        room.pose.at.x = x;
        room
    };
    let edits = [
        add("", Entity::Building(building("hut", [cell("a", 0.0), cell("c", 6.0)]).into())),
        add("hut", Entity::Room(cell("b", 3.0).into())),
        remove("hut/a"),
        add("", Entity::Building(building("barn", [cell("a", 9.0), cell("b", 12.0)]).into())),
        move_to("hut", -4.0, 0.0, 10.0),
        remove("hut"),
        Edit::Undo,
    ];
    for edit in edits {
        let before = dresser.hash();
        apply(&mut dresser, edit);
        assert_ne!(dresser.hash(), before);
        assert_eq!(dresser.hash(), reload(dresser.library(), &dresser).hash());
    }
}
