//! A scene, a set and a save of each format must always open whole. Files in `tests/fixtures` are never rewritten.

use std::{collections::BTreeSet, fs, path::PathBuf};

use serde_json::{Value, json};
use setdress::{
    Assets, ModSource, Options, SceneFile,
    content::{DeclaredLevel, Front},
    glam::{Vec3, dvec2, vec2, vec3},
    save_file,
    scene_file::scene_to_json,
};

use crate::support::*;

fn fixture(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/fixtures/format-1", name].iter().collect()
}

fn json(name: &str) -> Value {
    serde_json::from_str(&fs::read_to_string(fixture(name)).unwrap()).unwrap()
}

/// The unit cube that the set names as `block.obj`.
const BLOCK: &str = "v -0.5 0 -0.5\nv 0.5 0 -0.5\nv 0.5 0 0.5\nv -0.5 0 0.5\n\
                     v -0.5 1 -0.5\nv 0.5 1 -0.5\nv 0.5 1 0.5\nv -0.5 1 0.5\n\
                     f 1 2 3 4\nf 8 7 6 5\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\n";

fn assets() -> Assets {
    let paths = [
        "Items/honey.ulitem",
        "Items/mug.ulitem",
        "Rooms/Dressing/fixture.uldressing",
        "Rooms/plain.ulroom",
        "Sets/fixture.json",
        "Shops/grocer.ulshop",
    ];
    let mut files = Vec::from(paths.map(|path| (path.into(), fs::read(fixture(path)).unwrap())));
    files.push(("block.obj".into(), BLOCK.into()));
    Assets::read(&[ModSource::Memory { name: "format-1".into(), files }]).unwrap()
}

/// Every object in a document, at any depth.
fn objects(value: &Value) -> Vec<&serde_json::Map<String, Value>> {
    match value {
        Value::Object(fields) => fields.values().flat_map(objects).chain([fields]).collect(),
        Value::Array(items) => items.iter().flat_map(objects).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn the_fixtures_use_every_field_of_the_schemas() {
    for (name, used) in [("scene", json!([json("scene.json"), json("hill.json")])), ("set", json("Sets/fixture.json"))]
    {
        let schema = json(&format!("../../../../../schemas/{name}.schema.json"));
        for fields in objects(&schema).into_iter().filter_map(|shape| shape.get("properties")?.as_object()) {
            let fitting = objects(&used).into_iter().filter(|it| it.keys().all(|key| fields.contains_key(key)));
            let used: BTreeSet<_> = fitting.flat_map(|it| it.keys()).collect();
            assert_eq!(used, fields.keys().collect(), "a {name}'s fixture lacks a field");
        }
    }
}

#[test]
fn a_scene_and_a_save_lose_nothing() {
    let (file, mut written) = (SceneFile::open(&fixture("scene.json")).unwrap(), json("scene.json"));
    written.as_object_mut().unwrap().remove("$schema");
    assert_eq!(serde_json::from_str::<Value>(&scene_to_json(&file.scene)).unwrap(), written);
    let save = save_file::open(&fixture("save.json")).unwrap();
    assert_eq!(save_file::to_text(&save), fs::read_to_string(fixture("save.json")).unwrap().trim_end());
    assert_eq!(assets().check(Some((file, Options { save, ..Options::default() })), &|_| ()), []);

    let hill = assets().dress(SceneFile::open(&fixture("hill.json")).unwrap()).unwrap();
    assert_eq!([-8.0, 8.0].map(|x| hill.land().height(dvec2(x, -4.0))), [Some(-1.0), Some(3.0)]);
}

#[test]
fn pins_and_the_players_changes_find_their_objects() {
    let options = Options { save: save_file::open(&fixture("save.json")).unwrap(), ..Options::default() };
    let mut world = assets().open(SceneFile::open(&fixture("scene.json")).unwrap(), options).unwrap();
    world.enter_all(&|_| ()).unwrap();
    for (id, on) in [
        ("inn/shop/desk/trays:tray.mug#0", Some("inn/shop/desk/trays:tray#0")),
        ("inn/shop/desk/trays:tray#1", Some("inn/shop/bare")),
        ("inn/shop/desk/trays:tray.mug#1", Some("inn/shop/desk/trays:tray#1")),
        ("east/lights:west#0", Some("east")),
        ("inn/shop/counter/mugs:mug#0", None),
        ("inn/shop/shelf/goods:honey#1", None),
        ("inn/foot:crate#1", None),
    ] {
        assert_eq!(find(&world, id).map(|it| it.on).as_deref(), on, "{id}");
    }
    assert_near(find(&world, "barn/foot:crate#0").unwrap().position.x, -14.0 - 1.5236974, 1e-4);
    assert_eq!(world.stock("inn", "honey"), Ok(Some(4)));
}

#[test]
fn a_set_loses_nothing() {
    let library = assets().library;
    let piece = |name| library.piece(library.piece_in("fixture", name).unwrap());
    let size = |name| piece(name).mesh.load().unwrap().bounds().size() * piece(name).scale;
    assert_eq!([size("Desk"), size("Barn")], [vec3(1.6, 0.75, 0.8), Vec3::splat(5.0)]);
    assert!(size("Pillar").abs_diff_eq(vec3(0.3, 2.5, 0.3), 1e-6));
    assert_eq!([piece("Desk").front, piece("Counter").front], [Front::NegZ, Front::PosX]);
    assert!(piece("Shelf").wall_hung && piece("Pillar").legacy && piece("Product/Mug").handheld);
    assert_eq!(piece("Product/Mug").tags, ["china"]);

    let plain = |height| DeclaredLevel { height, outline: None, headroom: None };
    let outline = vec![vec2(-0.7, -0.2), vec2(0.7, -0.2), vec2(0.7, 0.2), vec2(-0.7, 0.2)];
    let low = DeclaredLevel { height: 0.5, outline: Some(outline), headroom: Some(0.4) };
    assert_eq!(piece("Counter").levels, Some(vec![plain(1.0)]));
    assert_eq!(piece("Shelf").levels, Some(vec![low, plain(1.5)]));
}
