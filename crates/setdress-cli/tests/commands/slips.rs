//! Ordinary mistakes, and questions about what is not there, get an answer that names the cause.

use std::io::Write;

use serde_json::json;

use super::*;

const COTTAGE: &str = r#""grammar": "overgrown", "shell": {"outline": [[0, 0], [6, 0], [6, 4], [0, 4]], "height": 3}"#;

#[test]
fn check_finds_slips_in_a_scene_and_a_save() {
    let project = Project::new();
    project.write("venue.json", &SCENE.replacen("grocer", "grocre", 1));
    project.run("check venue.json").fails(1, "did you mean `grocer`?");
    project.write("own.json", &SCENE.replacen("grocer", "garrison", 1));
    project.run("check own.json").ok();
    project.write("paint.json", r#"{"paint": [{"id": "flower", "tiles": [{"id": "0,0", "runs": "b1024"}]}]}"#);
    Run::of(&mut project.bare("check paint.json")).fails(1, "did you mean `flowers`?");
    project.run("check --save scene.json").fails(1, "this is not a save");
    project.run("catalog mod/Sets").fails(1, "nothing to measure");
}

#[test]
fn the_outdoors_answers_for_itself() {
    let project = Project::new();
    let run = |words: &str| Run::of(&mut project.bare(words));
    project.write(
        "s.json",
        &format!(r#"{{"buildings": [{{"id": "a", {COTTAGE}}}, {{"id": "b", "at": [20, 9, 0], {COTTAGE}}}]}}"#),
    );
    assert!(run("explain s.json b").ok().out.contains("no wall meets the ground"));
    let placements = run("dress s.json --out -").json();
    let id =
        |kind| placements["placements"].as_array().unwrap().iter().find(|it| it["kind"] == kind).unwrap()["id"].clone();
    assert!(run(&format!("explain s.json {}", id("ivy").as_str().unwrap())).ok().out.contains("in a batch of"));
    let edit = |op, kind| {
        Run::of(project.bare("apply s.json --save save.json").arg(json!({"op": op, "id": id(kind)}).to_string()))
    };
    edit("take", "clutter").fails(1, "only what is in a room");
    edit("remove", "ivy").fails(1, "a plant cannot be edited");
    let stats = run("stats s.json --seeds 2").ok().out;
    assert!(stats.contains("wall_foot") && !stats.contains("Ivy"), "{stats}");
}

#[test]
fn an_edit_may_be_piped_in_as_utf16() {
    let project = Project::new();
    let mut child = project.command("apply scene.json -").stdin(Stdio::piped()).spawn().unwrap();
    let text = "\u{feff}{\"op\": \"reroll\", \"id\": \"house\"}".encode_utf16().flat_map(u16::to_le_bytes);
    child.stdin.take().unwrap().write_all(&Vec::from_iter(text)).unwrap();
    assert!(child.wait_with_output().unwrap().status.success() && project.read("scene.json") != SCENE);
}

#[test]
fn a_model_is_not_overwritten_however_its_set_spells_it() {
    let project = Project::new();
    project.write("mod/Sets/more.json", r#"{"pieces": [{"name": "A", "mesh": "x/..\/Models\\caf\u00e9.GLB"}]}"#);
    project.write("mod/x/a.txt", "");
    project.write("mod/Models/café.glb", "mine");
    project.run("dress scene.json --out mod/Models/café.glb").fails(2, "would be overwritten");
    assert_eq!(project.read("mod/Models/café.glb"), "mine");
}

#[test]
fn list_names_what_the_mods_have() {
    let project = Project::new();
    let all = project.run("list").ok().out;
    assert!(["Product/Mug", "boxes", "grocer", "goods"].iter().all(|name| all.contains(name)), "{all}");
    assert_eq!(project.run("list GROC").ok().out, "venues\n  grocer\n");
}
