//! Outdoor scenes and edits, with the built-in mod.

use std::collections::BTreeSet;

use serde_json::json;

use super::{edits::*, *};

const FARM: &str = r#"{"format": 1, "buildings": [
    // By the road.
    {"id": "house", "mine": 1, "shell": {"outline": [[0, 0], [8, 0], [8, 6], [0, 6]], "height": 6, "roof": "gable", "openings": [
        {"id": "up", "kind": "window", "wall": 2, "along": 4, "sill": 3.8, "size": [1, 1]}]},
     "rooms": [{"id": "study", "furniture": [{"id": "desk", "piece": "Desk/Office", "at": [2, 0, 2]}]}]},
    {"id": "barn", "at": [0, 0, 10], "shell": {"outline": [[0, 0], [8, 0], [8, 6], [0, 6]], "height": 6, "roof": "hip", "openings": [
        {"id": "up", "kind": "window", "wall": 0, "along": 4, "sill": 3.8, "size": [1, 1]}]}}
], "objects": [
    {"id": "well", "piece": "Well", "at": [20, 0]} // Deep.
]}
"#;

fn farm() -> Project {
    let project = Project::new();
    project.write("scene.json", FARM);
    project
}

fn run(project: &Project, words: &str) -> Run {
    Run::of(&mut project.bare(words))
}

fn apply(project: &Project, edit: &Value) -> Run {
    Run::of(project.bare("apply scene.json").arg(edit.to_string()))
}

fn placements(project: &Project) -> Vec<Value> {
    run(project, "dress scene.json --out -").json()["placements"].as_array().unwrap().clone()
}

#[test]
fn each_diff_leads_to_what_a_fresh_run_gives() {
    let project = farm();
    let mut shown = by_id(&placements(&project));
    let first = |start: &str, kind: &str| shown.iter().find(|(id, it)| id.starts_with(start) && it["kind"] == kind);
    let [prop, clutter, line] = [("house", "prop"), ("house", "clutter"), ("", "laundry")]
        .map(|(start, kind)| first(start, kind).unwrap().0.clone());
    let desk = json!({"id": "other", "piece": "Desk/Office", "at": [5, 0, 4]});
    let edits = [
        json!({"op": "pin", "id": line}),
        json!({"op": "pin", "id": prop}),
        json!({"op": "remove", "id": clutter}),
        json!({"op": "reroll", "id": "house"}),
        json!({"op": "pin", "id": line, "on": false}),
        json!({"op": "links", "id": "barn", "on": false}),
        json!({"op": "resize", "id": "barn", "size": [10, 7, 5]}),
        json!({"op": "group", "ids": ["house", "well"], "name": "yard"}),
        json!({"op": "move", "id": "@yard", "at": [0, 0, -4], "yaw": 10}),
        json!({"op": "copy", "id": "@yard", "as": "twin", "at": [0, 0, -30]}),
        json!({"op": "split", "id": "@twin"}),
        json!({"op": "copy", "id": "house/study", "as": "den", "at": [0, 3, 0]}),
        json!({"op": "add", "to": "house/study", "furniture": desk}),
        json!({"op": "add", "to": "barn", "room": {"id": "loft", "furniture": [desk]}}),
        json!({"op": "add", "building": {"id": "cellar", "rooms": [{"id": "a", "furniture": [desk]}]}}),
        json!({"op": "add", "to": "barn", "part": {"id": "porch", "piece": "Porch", "at": [4, 0, 5]}}),
        json!({"op": "add", "object": {"id": "lamp", "piece": "Lamp/Lantern", "at": [30, 0]}}),
        json!({"op": "add", "path": {"id": "road", "points": [[-9, 10], [30, 10]], "width": 3}}),
        json!({"op": "add", "water": {"id": "pond", "outline": [[-3, 9], [1, 9], [1, 19], [-3, 19]]}}),
        json!({"op": "add", "terrain": {"at": [-50, -50], "size": [100, 100], "heights": [[0, 0.2], [0.1, 0]]}}),
        json!({"op": "set", "id": "barn", "fields": {"Links": null, "shell": {"roof": "flat"}}}),
        json!({"op": "set", "id": "house", "fields": {"personality": {"clutter": 1}}}),
        json!({"op": "set", "id": "house/study/other", "fields": {"dressing": false}}),
        json!({"op": "remove", "id": "terrain"}),
    ];
    for edit in edits {
        let before = project.read("scene.json");
        follow(&mut shown, &apply(&project, &edit).json());
        assert!(project.read("scene.json") != before && shown == by_id(&placements(&project)), "{edit}");
    }
    assert!(
        ["// By the road.", "// Deep.", r#""mine": 1"#].iter().all(|kept| project.read("scene.json").contains(kept))
    );
}

#[test]
fn an_edit_and_its_opposite_leave_the_same_bytes() {
    let project = farm();
    let edits = [
        json!({"op": "links", "id": "well", "on": false}),
        json!({"op": "add", "path": {"id": "road", "points": [[0, 8], [9, 8]]}}),
        json!({"op": "group", "id": "house/study/desk", "name": "work"}),
        json!({"op": "split", "id": "house/study/@work"}),
        json!({"op": "remove", "id": "road"}),
        json!({"op": "links", "id": "well", "on": true}),
    ];
    edits.iter().for_each(|edit| drop(apply(&project, edit).ok()));
    assert_eq!(project.read("scene.json"), FARM);
}

#[test]
fn a_refused_edit_says_why_and_changes_no_file() {
    let project = farm();
    let refusals = [
        (json!({"op": "undo"}), "keep no history"),
        (json!({"op": "links", "id": "barn", "on": "no"}), "`on` to be true or false"),
        (json!({"op": "copy", "id": "barn"}), "needs `as`"),
        (json!({"op": "copy", "id": "barn", "as": "well"}), "`well`"),
        (json!({"op": "reroll", "id": "barn", "as": "a"}), "takes no `as`"),
        (json!({"op": "add"}), "needs one of `building`"),
        (json!({"op": "add", "room": {"id": "a"}}), "is added to a building"),
        (json!({"op": "add", "object": {"id": "a", "piece": "Well", "yaww": 1}}), "did you mean `yaw`?"),
        (json!({"op": "add", "terrain": {"size": [9, 9], "heightmap": "no.png", "range": [0, 1]}}), "`no.png`"),
        (json!({"op": "set", "id": "barn", "fields": {"shell": {"hieght": null}}}), "did you mean `height`?"),
        (json!({"op": "set", "id": "barn", "fields": {"shell": {"height": 2}}}), "`up` is off its wall"),
        (json!({"op": "set", "id": "barn", "fields": {"model": {"piece": "Well"}}}), "both a `shell` and a `model`"),
        (json!({"op": "set", "id": "barn", "fields": {"id": "byre"}}), "must keep its kind and its id"),
    ];
    for (edit, cause) in refusals {
        apply(&project, &edit).fails(1, cause);
    }
    assert_eq!(project.read("scene.json"), FARM);
}

#[test]
fn results_cover_the_outdoors() {
    let project = farm();
    let line = placements(&project).into_iter().find(|placed| placed["piece"] == "Strand").unwrap();
    assert!(line["strand"]["points"].as_array().unwrap().len() > 2 && line["strand"]["radius"].as_f64() > Some(0.0));
    assert!(run(&project, "dress scene.json").ok().out.contains("outdoors, for 2 buildings and 1 object"));
    let told = run(&project, "explain scene.json house --json").json();
    assert_eq!((&told["hosts"][0]["id"], &told["outsides"][0]["id"]), (&json!("house/study/desk"), &json!("house")));
    assert!(told["outsides"][0]["sites"].as_array().unwrap().iter().any(|site| site["rule"] == "chimney"));
}

#[test]
fn the_village_is_clean_and_has_every_kind() {
    let project = Project::new();
    project.write("scene.json", setdress_kit::demos().find(|demo| demo.0 == "village").unwrap().1);
    run(&project, "check scene.json").ok();
    run(&project, "dress scene.json --out village.glb").ok();
    let glb = fs::read(project.path("village.glb")).unwrap();
    let gltf: Value = serde_json::Deserializer::from_slice(&glb[20..]).into_iter().next().unwrap().unwrap();
    let nodes = gltf["nodes"].as_array().unwrap();
    let kinds: BTreeSet<_> = nodes.iter().filter_map(|node| node["extras"]["kind"].as_str()).collect();
    let wanted = "building furniture ground water prop clutter laundry lights bunting chimney vent post nest";
    assert!(wanted.split(' ').all(|kind| kinds.contains(kind)), "{kinds:?}");
}

#[test]
fn a_picture_never_replaces_a_height_map_or_a_texture() {
    let project = Project::new();
    let run = |words: &str| Run::of(&mut project.bare(words));
    project.write("m/top.obj", "mtllib top.mtl\nusemtl wood\nv 0 0 0\nv 0 0 1\nv 1 0 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    project.write("m/top.mtl", "newmtl wood\nmap_Kd wood.png\n");
    project.write("m/Sets/m.json", r#"{"pieces": [{"name": "Top", "mesh": "top.obj"}]}"#);
    run("measure m/top.obj --size 16x16 --out hills.png").ok();
    run("measure m/top.obj --size 16x16 --out m/other.png").ok();
    std::fs::rename(project.path("m/other.png"), project.path("m/wood.png")).unwrap();
    let terrain = json!({"size": [9, 9], "heightmap": "hills.png", "range": [0, 1]});
    project.write("s.json", &json!({"terrain": terrain, "objects": [{"id": "a", "piece": "Top"}]}).to_string());

    let images = || ["hills.png", "m/wood.png"].map(|name| std::fs::read(project.path(name)).unwrap());
    let before = images();
    for words in [
        "dress s.json --mod m --out hills.png",
        "dress s.json --mod m --out m/wood.png",
        "measure m/top.obj --out m/wood.png",
    ] {
        assert!(run(words).err.contains("would be overwritten"), "{words}");
    }
    assert_eq!(images(), before);
}
