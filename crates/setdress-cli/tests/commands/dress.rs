use serde_json::json;

use super::*;

/// The nodes of a GLB file.
fn nodes(project: &Project, name: &str) -> Vec<Value> {
    let bytes = fs::read(project.path(name)).unwrap();
    let length = u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
    serde_json::from_slice::<Value>(&bytes[20..20 + length]).unwrap()["nodes"].as_array().unwrap().clone()
}

/// Enough rooms for several batches of output, with bare ones first and between.
fn write_town(project: &Project) {
    let room = |index: usize| {
        let furniture = if index < 40 || index % 100 > 60 { json!([]) } else { json!([{"id": "d", "piece": "Desk"}]) };
        json!({"id": format!("{index:04} \"é\""), "at": [index * 3, 0, 0], "furniture": furniture})
    };
    let rooms: Value = (0..700).map(room).collect();
    project.write("town.json", &json!({"format": 1, "buildings": [{"id": "town", "rooms": rooms}]}).to_string());
}

#[test]
fn the_summary_the_file_and_standard_output_agree() {
    let project = Project::new();
    let run = project.run("dress scene.json --out - --out Props.JSON").ok();
    assert_eq!((run.out.as_str(), run.err.as_str()), (project.read("Props.JSON").as_str(), ""));
    assert!(!run.out.contains("-0.0,") && !run.out.contains("-0.0]") && !run.out.contains("enclosed"));
    let (lines, result) = (run.out.lines().count(), run.json());
    let (hash, placements) = (result["hash"].as_str().unwrap(), result["placements"].as_array().unwrap());
    assert_eq!((&result["format"], hash.len(), lines), (&json!(1), 16, placements.len() + 2));

    let first = placements.iter().find(|placed| placed["id"] == mug(0)).unwrap();
    let fields: Vec<_> = first.as_object().unwrap().keys().collect();
    assert_eq!(fields, ["id", "kind", "on", "piece", "position", "rotation", "scale", "set"]);
    assert_eq!((&first["on"], &first["position"][1]), (&json!("house/study/desk"), &json!(0.75)));
    assert!(placements.iter().any(|placed| placed["item"] == "beans"));

    let summary = project.run("dress scene.json").ok().out;
    assert!(summary.contains(hash) && summary.contains(&format!("{} placements", placements.len())), "{summary}");
}

#[test]
fn threads_change_nothing_and_any_seed_is_taken() {
    let project = Project::new();
    write_town(&project);
    let one = project.run("dress town.json --out - --threads 1").ok();
    assert!(one.out == project.run("--threads 3 dress town.json --out -").ok().out);
    assert_eq!(one.json()["placements"].as_array().unwrap().len(), 8 * (7 * 61 - 40));

    let with = |seed| project.run(&format!("dress scene.json --seed {seed}")).ok().out;
    assert_ne!(with("-1"), with("1"));
    assert_eq!(with("-1"), with("18446744073709551615"));
    project.run("dress scene.json --seed 1.5").fails(2, "whole number");
}

#[test]
fn mods_on_both_sides_of_the_command_load_in_order() {
    let project = Project::new();
    project.write("late/Rooms/Dressing/all.uldressing", r#"return { RULES = { { ID = "desk", OFF = true } } }"#);
    let run = project.run("dress scene.json --mod late --out -").ok();
    assert!(run.out.contains("Beans") && !run.out.contains("Mug"));
}

#[test]
fn every_carrier_has_a_node_in_the_model() {
    let project = Project::new();
    project.apply(json!({"op": "put", "id": mug(0), "on": "house/yard"})).ok();
    project.run(&format!("dress scene.json --save save.json --out a.glb --out a.png --view -20,30 {TINY}")).ok();
    assert!(fs::read(project.path("a.png")).unwrap().starts_with(b"\x89PNG"));
    let nodes = nodes(&project, "a.glb");
    let kind = |id: &Value| nodes.iter().find(|node| node["extras"]["id"] == *id).map(|node| &node["extras"]["kind"]);
    for placed in project.placements() {
        assert_eq!(kind(&placed["id"]), Some(&json!("prop")));
        assert!(kind(&placed["on"]).is_some(), "{placed}");
    }
    assert_eq!(kind(&json!("house/study")), Some(&json!("building")));
    assert_eq!(kind(&json!("house/yard")), Some(&json!("ground")));
    assert_eq!(kind(&json!("house/shop")), None);
}

#[test]
fn equal_rooms_share_their_floor_and_walls() {
    let project = Project::new();
    let rooms = [("a", 4), ("b", 4), ("c", 5)].map(|(id, width)| json!({"id": id, "size": [width, 2, 3]}));
    project.write("rooms.json", &json!({"format": 1, "buildings": [{"id": "x", "rooms": rooms}]}).to_string());
    project.run("dress rooms.json --out a.glb").ok();
    let meshes: Vec<_> = nodes(&project, "a.glb").into_iter().map(|node| node["mesh"].clone()).collect();
    assert!(meshes.len() == 15 && meshes[..5] == meshes[5..10] && meshes[0] != meshes[10], "{meshes:?}");
}

#[test]
fn a_failed_run_leaves_every_output_as_it_was() {
    let project = Project::new();
    project.write("old.json", "old");
    project.write("bad.json", &SCENE.replace(r#""piece": "Shelf""#, r#""piece": "Shelv""#));
    fs::create_dir(project.path("folder.glb")).unwrap();
    let before = project.listing();
    project.run("dress bad.json --out old.json").fails(1, "bad.json:");
    project.run("dress scene.json --out old.json --out folder.glb").fails(1, "folder.glb");
    project.run("dress scene.json --out old.json --out a.png --focus nowhere").fails(1, "nowhere");
    project.run("dress scene.json --out old.json --out missing/a.glb").fails(1, "folder first");
    project.run("dress absent.json --out old.json --out a.fbx").fails(2, "use .json, .glb, .png");
    project.run("dress scene.json --out old.json --out a.png --size 1x1").fails(2, "1x1");
    assert_eq!((project.read("old.json").as_str(), project.listing()), ("old", before));
}

#[test]
fn an_input_is_never_an_output() {
    let project = Project::new();
    project.write("mod/Models/Stool.glb", "a model");
    project.write("mod/Sets/more.json", r#"{"format": 1, "pieces": [{"name": "Stool", "mesh": "Models/Stool.glb"}]}"#);
    for out in ["scene.json", "mod/../scene.json", "./save.json", "mod/Sets/boxes.json", "mod/Models/Stool.glb"] {
        project.run(&format!("dress scene.json --save save.json --out {out}")).fails(2, "is an input");
    }
    for _ in 0..2 {
        project.run("dress scene.json --out mod/scene.glb").ok();
    }
}

#[test]
fn warnings_are_capped_and_keep_off_standard_output() {
    let project = Project::new();
    let fields: String = (0..30).map(|index| format!("ODD{index} = 1, ")).collect();
    project.write("mod/Rooms/Dressing/odd.uldressing", &format!("return {{ {fields} }}"));
    let run = project.run("dress scene.json --out -");
    assert!(run.err.matches("warning:").count() == 20 && run.err.contains("and 10 more"), "{}", run.err);
    assert_eq!(run.json()["format"], 1);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let project = Project::new();
    write_town(&project);
    let mut child = project.command("dress town.json --out -").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn a_demo_keeps_a_scene_that_was_edited() {
    let project = Project::new();
    let demo = |name: &str| Run::of(&mut project.bare(&format!("demo {name} {TINY}")));
    demo("nonesuch").fails(2, "office");
    assert!(!project.path("setdress-demo").exists());
    assert_eq!(demo("Office").ok().err, "");
    assert!(project.path("setdress-demo/office.png").exists());
    assert!(nodes(&project, "setdress-demo/office.glb").iter().any(|node| node["extras"]["kind"] == "furniture"));

    let mine = r#"{"format": 1, "buildings": [{"id": "mine", "rooms": [{"id": "hall", "size": [2, 2, 2]}]}]}"#;
    project.write("setdress-demo/office.json", mine);
    assert!(demo("office").ok().out.contains("kept"));
    assert_eq!(project.read("setdress-demo/office.json"), mine);
    assert_eq!(nodes(&project, "setdress-demo/office.glb")[0]["name"], "mine/hall");
}
