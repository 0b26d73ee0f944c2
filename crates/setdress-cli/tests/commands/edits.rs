use std::{
    collections::{BTreeMap, BTreeSet},
    io::Write,
};

use serde_json::json;

use super::*;

pub fn by_id(placements: &[Value]) -> BTreeMap<String, Value> {
    placements.iter().map(|placed| (placed["id"].as_str().unwrap().into(), placed.clone())).collect()
}

/// Applies a diff as a client would.
pub fn follow(shown: &mut BTreeMap<String, Value>, diff: &Value) {
    for id in diff["removed"].as_array().unwrap() {
        shown.remove(id.as_str().unwrap()).unwrap();
    }
    let batches: BTreeSet<_> =
        diff["removed_batches"].as_array().into_iter().flatten().flat_map(Value::as_str).collect();
    shown.retain(|id, _| id.rsplit_once('#').is_none_or(|(batch, _)| !batches.contains(batch)));
    let lists = ["added", "moved", "added_plants"].map(|list| diff[list].as_array());
    shown.extend(lists.into_iter().flatten().flat_map(|list| by_id(list)));
}

#[test]
fn each_diff_leads_to_what_a_fresh_run_gives() {
    let project = Project::new();
    let mut shown = by_id(&project.placements());
    let beans: Vec<_> = shown.keys().filter(|id| id.contains("beans")).cloned().collect();
    let edits = [
        json!({"op": "take", "id": mug(0)}),
        json!({"op": "pick_up", "id": mug(1)}),
        json!({"op": "put", "id": mug(1), "on": "house/yard/desk"}),
        json!({"op": "put", "id": mug(1), "on": "house/study", "at": [0.5, 0, 2.5], "yaw": 30}),
        json!({"op": "put", "id": mug(2), "on": "house/yard/desk"}),
        json!({"op": "take", "id": mug(2)}),
        json!({"op": "buy", "id": beans[0]}),
        json!({"op": "put", "id": beans[0], "on": "house/yard/desk"}),
        json!({"op": "buy", "id": "house", "item": "honey"}),
        json!({"op": "set_stock", "id": "house/shop", "item": "beans", "count": 2}),
        json!({"op": "restock", "id": "house/shop"}),
        json!({"op": "move", "id": "house/study/@work", "at": [2, 0, 1.5], "yaw": 90}),
        json!({"op": "move", "id": "house", "yaw": 45}),
        json!({"op": "remove", "id": "house/yard/desk"}),
        json!({"op": "remove", "id": "house/shop/shelf"}),
        json!({"op": "remove", "id": "house"}),
    ];
    for edit in edits {
        let (before, diff) = (shown.clone(), project.apply(edit.clone()).json());
        follow(&mut shown, &diff);
        assert!(shown != before && shown == by_id(&project.placements()), "{edit}");
    }
    assert_eq!(project.listing(), ["mod", "save.json", "scene.json"]);
}

#[test]
fn a_scene_edit_keeps_the_layout_and_needs_no_save() {
    let project = Project::new();
    project.apply(json!({"op": "move", "id": "house/study/desk", "at": [2.5, 0, 1]})).ok();
    assert_eq!(project.read("scene.json"), SCENE.replace("[2, 0, 1]", "[2.5, 0, 1]"));
    assert_eq!(project.listing(), ["mod", "scene.json"]);
}

#[test]
fn rooms_out_of_reach_are_not_dressed() {
    let project = Project::new();
    project.write("mod/broken.glb", "not a model");
    project.write("mod/Sets/more.json", r#"{"format": 1, "pieces": [{"name": "Desk/Broken", "mesh": "broken.glb"}]}"#);
    project.write("scene.json", &SCENE.replace(r#""piece": "Desk"}"#, r#""piece": "Desk/Broken"}"#));
    project.run("dress scene.json").fails(1, "broken.glb");
    assert_eq!(project.apply(json!({"op": "take", "id": mug(0)})).json()["removed"], json!([mug(0)]));
}

#[test]
fn an_edit_comes_as_text_a_file_or_standard_input() {
    let project = Project::new();
    let take = |ordinal| format!("\u{feff}{{\r\n\"OP\": \"Take\", \"id\": \"{}\",\r\n}}", mug(ordinal));
    project.write("edit.json", &take(0));
    assert_eq!(project.run("apply scene.json edit.json --save save.json").json()["removed"][0], mug(0));
    let mut child = project.command("apply scene.json - --save save.json").stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(take(1).as_bytes()).unwrap();
    assert!(String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap().contains(&mug(1)));
    project.run("apply scene.json edit.json").fails(2, "--save");
    project.run("apply scene.json absent.json").fails(1, "absent.json");
}

#[test]
fn a_refused_edit_says_why_and_changes_no_file() {
    let project = Project::new();
    let refusals = [
        (json!({"op": "mvoe", "id": "house"}), "did you mean `move`?"),
        (json!({"op": "move", "id": "house", "yaww": 3}), "did you mean `yaw`?"),
        (json!({"op": "move", "id": "house"}), "needs `at` or `yaw`"),
        (json!({"op": "move", "id": "house", "at": [1, 2]}), "<edit>:1:"),
        (json!({"op": "move", "id": "house/study/dsek", "yaw": 1}), "did you mean `desk`?"),
        (json!({"op": "remove", "id": "house", "yaw": 1}), "takes no `yaw`"),
        (json!({"op": "take"}), "needs `id`"),
        (json!({"op": "put", "id": mug(0)}), "needs `on`"),
        (json!({"op": "put", "id": mug(0), "on": "house/study/desk", "at": [9, 9, 9]}), "does not fit"),
        (json!({"op": "buy", "id": mug(0)}), "not for sale"),
        (json!({"op": "set_stock", "id": "house", "item": "honey", "count": -1}), "`count`"),
    ];
    for (edit, cause) in refusals {
        project.apply(edit).fails(1, cause);
    }
    assert_eq!(project.read("scene.json"), SCENE);
    assert_eq!(project.listing(), ["mod", "scene.json"]);
}

#[test]
fn processes_that_edit_at_once_lose_nothing() {
    let project = Project::new();
    let takes = (0..8).map(|ordinal| json!({"op": "take", "id": mug(ordinal)}));
    let rooms = ["study", "yard", "shop", "annex"];
    let moves = rooms.map(|room| json!({"op": "move", "id": format!("house/{room}"), "yaw": 17}));
    let children: Vec<_> = takes.chain(moves).map(|edit| project.edit(&edit).spawn().unwrap()).collect();
    for child in children {
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
    assert!(project.placements().iter().all(|placed| placed["on"] != "house/study/desk"));
    assert_eq!(project.read("scene.json").matches("17").count(), rooms.len());
    assert_eq!(project.listing(), ["mod", "save.json", "scene.json"]);
}

#[test]
fn a_scene_opens_after_the_farthest_move_that_is_allowed() {
    let project = Project::new();
    let moved = |x: f64| project.apply(serde_json::json!({"op": "move", "id": "house", "at": [x, 0, 0]}));
    moved(1e8).ok();
    moved(1.1e8).fails(1, "within");
    assert!(project.placements().iter().all(|placement| placement["position"][0].as_f64() > Some(9e7)));
}
