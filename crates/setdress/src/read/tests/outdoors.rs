use glam::{DVec3, Vec3};
use setdress_core::{Severity::Error, scene::*};

use super::*;
use crate::{
    Assets,
    scene_file::{SceneFile, scene_to_json},
};

/// Has every field of the outdoors, as the writer spells it.
const HAMLET: &str = r#"{"format": 1, "seed": -3, "buildings": [
  {"id": "inn", "seed": 4, "at": [1, 0.5, 2], "yaw": 30, "venue": "pub", "group": "farm", "links": false, "shell": {"outline": [[0, 0], [8, 0], [8, 6], [0, 6]], "height": 5.5, "footing": 1, "roof": "hip", "pitch": 45, "style": "stone", "openings": [
    {"id": "door", "kind": "door", "wall": 2, "along": 2, "size": [1, 2.1], "drawn": false},
    {"id": "up", "kind": "window", "wall": 0, "along": 4, "sill": 3.1, "size": [0.9, 1.2]}
  ], "dormers": [
    {"id": "attic", "wall": 2, "along": 4, "width": 1.4}
  ]}, "parts": [
    {"id": "tower", "at": [8, 0, 0], "shell": {"outline": [[0, 0], [3, 0], [0, 3]], "height": 9, "roof": "flat"}},
    {"id": "lamp", "parent": "tower", "yaw": 180, "links": false, "piece": "Lamp/Wall", "scale": 2}
  ], "rooms": [
    {"id": "bar", "seed": 7, "personality": {"clutter": 0.25}, "sets": ["kit"], "furniture": [
      {"id": "desk", "piece": "Desk/Office", "seed": 8, "dressing": {"2": "books", "top": false}, "pins": [
        {"id": "a:b#0", "deleted": true}
      ]}
    ]}
  ], "pins": [
    {"id": "laundry:up#0", "seed": "fedcba9876543211"},
    {"id": "wall:keg#0", "at": [1, 0, -0.5], "yaw": 12.5, "things": [
      {"id":"wall:keg#0","set":"kit","piece":"Clutter/Barrel/Keg"}
    ]}
  ]},
  {"id": "barn", "model": {"piece": "Woodpile/Roofed", "scale": [2, 1, 2], "openings": [
    {"id": "door", "kind": "door", "at": [0, 0, 1], "yaw": 0, "size": [1, 2]}
  ]}}
], "objects": [
  {"id": "well", "piece": "Well", "seed": 2, "at": [4, 12], "yaw": 10, "scale": 1.5, "grammar": "g", "group": "farm", "links": false},
  {"id": "lamp", "piece": "Lamp", "at": [1, 3, 9]}
], "paths": [
  {"id": "road", "points": [[0, 9], [20, 9]], "width": 3}
], "water": [
  {"id": "pond", "outline": [[0, 20], [5, 20], [0, 25]], "level": -0.1, "depth": 2}
], "terrain": {"at": [-5, -5], "size": [40, 40], "heights": [
  [0, 0.1, 0.25],
  [0, -1, 0]
]}}
"#;

#[test]
fn every_field_is_read_and_written() {
    let SceneFile { scene, warnings, .. } = SceneFile::parse("s", HAMLET).unwrap();
    assert_eq!((warnings, &*scene_to_json(&scene)), (vec![], HAMLET));
    let (inn, terrain) = (&scene.buildings[0], scene.terrain.as_ref().unwrap());
    let Some(Structure::Shell(shell)) = &inn.structure else { panic!() };
    assert_eq!((shell.roof, shell.footing, shell.openings[1].sill), (Roof::Hip, 1.0, 3.1));
    assert_eq!(inn.pins[0].fate, Fate::Seeded(0xfedc_ba98_7654_3211));
    assert_eq!(scene.objects[0].pose.at, DVec3::new(4.0, 0.0, 12.0));
    assert_eq!((terrain.samples, terrain.heights[4]), ([3, 2], -1.0));
}

#[test]
fn any_scene_can_be_written_over_any_other() {
    let whole = SceneFile::parse("s", HAMLET).unwrap().scene;
    let changes: [fn(&mut Scene); 7] = [
        |scene| scene.buildings[0].pins = scene.buildings[0].pins[1..].into(),
        |scene| drop(scene.buildings[0].parts.pop()),
        |scene| scene.buildings[0].structure = scene.buildings[1].structure.clone(),
        |scene| scene.objects[0] = Object::new("well", "Cart", [0.0, 0.0], 0.0),
        |scene| (scene.terrain, scene.seed, scene.water) = (None, 0, Vec::new()),
        |scene| (scene.paths[0].points, scene.objects[1].scale) = (vec![[1.0, 9.0].into(); 3], Vec3::NEG_ONE),
        |scene| scene.buildings.clear(),
    ];
    let changed = |chosen: u32| {
        let mut scene = whole.clone();
        (0..7).filter(|bit| chosen >> bit & 1 == 1).for_each(|bit| changes[bit](&mut scene));
        scene
    };
    let scenes: Vec<_> = (0..128).step_by(5).map(changed).chain([Scene::default()]).collect();
    for from in &scenes {
        let plain: serde_json::Value = serde_json::from_str(&scene_to_json(from)).unwrap();
        let commented = scene_to_json(from).replace('\n', " // Note.\r\n");
        for (text, is_plain) in [(format!("{plain}"), true), (format!("{plain:#}"), true), (commented, false)] {
            let file = SceneFile::parse("s", &*text).unwrap();
            assert_eq!(file.rewritten(from), text);
            for to in &scenes {
                let rewritten = file.rewritten(to);
                assert_eq!(&SceneFile::parse("s", &*rewritten).expect(&rewritten).scene, to, "{rewritten}");
                assert!(!is_plain || serde_json::from_str::<serde_json::Value>(&rewritten).is_ok(), "{rewritten}");
            }
        }
    }
}

#[test]
fn additions_follow_the_layout() {
    let (well, cart) = (r#"{"id": "well", "piece": "Well"}"#, r#"{"id": "cart", "piece": "Cart"}"#);
    for (before, after) in [
        ("{\"objects\": [\n\tWELL // Deep.\n]}", "{\"objects\": [\n\tWELL, // Deep.\n\tCART\n]}"),
        ("{\"objects\": [\r\n WELL,\r\n]}", "{\"objects\": [\r\n WELL,\r\n CART,\r\n]}"),
        ("{\"objects\": WELL, \"mine\": 1}", "{\"objects\": [WELL, CART], \"mine\": 1}"),
        ("{\n  \"format\": 1\n}\n", "{\n  \"format\": 1,\n  \"objects\": [\n    WELL,\n    CART\n  ]\n}\n"),
    ] {
        let [before, after] = [before, after].map(|text| text.replace("WELL", well).replace("CART", cart));
        let objects = [("well", "Well"), ("cart", "Cart")].map(|(id, piece)| Object::new(id, piece, [0.0; 2], 0.0));
        let edited = Scene { objects: objects.into(), ..Scene::default() };
        assert_eq!(SceneFile::parse("s", before).unwrap().rewritten(&edited), after);
    }
}

#[test]
fn refusals_give_the_id_the_cause_and_the_position() {
    let assets = Assets::load(true, &[]).unwrap();
    let problems =
        |text: &str| Vec::from_iter(SceneFile::parse("s", text).and_then(|file| assets.dress(file).map(drop)).err());
    let shell = r#""outline": [[0, 0], [4, 0], [4, 4], [0, 4]], "height": 3"#;
    let door = r#""id": "door", "kind": "door", "size": [1, 2]"#;
    let buildings = [
        (
            r#""shell": {"outline": [[0, 0], [4, 4], §[4, 0], [0, 4]], "height": 3}"#,
            "`inn`, the outline crosses itself",
        ),
        (r#""shell": {SHELL, "openings": [{DOOR, "wall": 0, "along": §9}]}"#, "`door` is off its wall"),
        (r#""shell": {SHELL, "roof": §"gabel"}"#, "did you mean `gable`"),
        (r#""shell": {SHELL, "style": §"stoen"}"#, "did you mean `stone`"),
        (r#""model": {"piece": §"Wel"}"#, "`Wel`"),
        (r#""model": {"piece": "Well", "openings": [{DOOR, "at": §[0, 0, 90]}]}"#, "`door`"),
        (r#""parts": [{"id": "a", "parent": §"a", "piece": "Awning"}]"#, "`inn/a`"),
        (r#""parts": [§{"id": "a"}]"#, "`a`, which needs either a `shell` or a `piece`"),
        (r#""pins": [§{"id": "a:b#0"}]"#, "`a:b#0`, which needs one of"),
    ];
    for (fields, words) in buildings {
        let fields = fields.replace("SHELL", shell).replace("DOOR", door);
        check(Error, &[(&format!(r#"{{"buildings": [{{"id": "a"}}, {{"id": "inn", {fields}}}]}}"#), words)], problems);
    }
    let scenes = [
        (r#"{"objects": [{"id": "a", "piece": "Well"}, {"id": "b", "piece": §"Wel"}]}"#, "`Wel`"),
        (r#"{"objects": [{"id": "a", "piece": "Well", "at": §[1]}]}"#, "[x, z] or [x, y, z]"),
        (r#"{"paths": [§{"id": "road", "points": [[0, 0]]}]}"#, "`road` needs at least two"),
        (r#"{"water": [§{"id": "pond", "outline": []}]}"#, "`pond` has 0 points"),
        (r#"{"terrain": {"size": [9, 9], "heights": §[[0, 0], [0]]}}"#, "but 1 in row 1"),
        (r#"{"terrain": §{"size": [9, 9], "heights": []}}"#, "0 x 0 samples"),
        (r#"{"terrain": §{"size": [9, 9], "heightmap": "a.png"}}"#, "needs `range`"),
        (r#"{"terrain": {"size": [9, 9], "heightmap": §"a.png", "range": [0, 1]}}"#, "`a.png` cannot be used"),
        (r#"§{"pieces": []}"#, "needs `buildings`"),
    ];
    check(Error, &scenes, problems);
}

#[test]
#[cfg(feature = "models")]
fn a_height_map_is_read_kept_and_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name, width, shades: Vec<u16>| {
        let image = image::ImageBuffer::<image::Luma<u16>, _>::from_raw(width, 2, shades).unwrap();
        image.save(folder.path().join(name)).unwrap();
    };
    save("hills.png", 3, vec![0, 1, 2, 3, 4, u16::MAX]);
    save("wide.png", 8194, vec![0; 2 * 8194]);
    std::fs::write(folder.path().join("text.png"), "hills").unwrap();
    let text = |name| format!(r#"{{"terrain": {{"size": [9, 9], "heightmap": "{name}", "range": [0, 65535]}}}}"#);
    let parse = |name| SceneFile::parse_in("s", text(name), Some(folder.path()));

    let file = parse("Hills.PNG").unwrap();
    let mut edited = file.scene.clone();
    let terrain = edited.terrain.as_mut().unwrap();
    let heights: Vec<_> = terrain.heights.iter().map(|height| height.round()).collect();
    assert_eq!((terrain.samples, heights), ([3, 2], vec![0.0, 1.0, 2.0, 3.0, 4.0, 65535.0]));
    terrain.size.x = 12.0;
    assert_eq!(file.rewritten(&edited), text("Hills.PNG").replace("[9,", "[12,"));
    edited.terrain.as_mut().unwrap().heights = [0.5; 6].into();
    assert_eq!(SceneFile::parse("s", file.rewritten(&edited)).unwrap().scene, edited);

    let refusals = [
        ("text.png", "not a sound PNG"),
        ("wide.png", "8194 x 2"),
        ("no.png", "cannot read"),
        ("../a.png", "leads out"),
    ];
    for (name, cause) in refusals {
        let message = parse(name).unwrap_err().message;
        assert!(message.contains(name) && message.contains(cause), "{message}");
    }
}
