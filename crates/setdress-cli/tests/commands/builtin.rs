//! The built-in mod and its demos.

use serde_json::json;

use super::*;

const VENUES: [&str; 10] =
    ["bank", "cafe", "grocer", "home", "library", "office", "police", "pub", "squat", "workshop"];
const HOSTS: [&str; 5] = ["Counter/", "Desk/", "Display/", "Storage/", "Table/"];

fn demo(name: &str) -> Value {
    serde_json::from_str(setdress_kit::demos().find(|demo| demo.0 == name).unwrap().1).unwrap()
}

/// Asserts that `check` is clean, and that on each of a few seeds nothing warns and only a `CHANCE` leaves a host bare.
fn assert_dressed(project: &Project, scene: &Value, options: &str) {
    project.write("scene.json", &scene.to_string());
    let run = |words: &str| Run::of(&mut project.bare(&format!("{words} scene.json {options}"))).ok();
    run("check");
    let each = |parent: &Value, key: &str| parent[key].as_array().unwrap().clone();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let building = &scene["buildings"][0];
    for seed in 0..3 {
        let dressed = run(&format!("dress --seed {seed} --out -"));
        assert_eq!(dressed.err, "");
        let carriers: Vec<_> = each(&dressed.json(), "placements").iter().map(|placed| text(&placed["on"])).collect();
        for room in each(building, "rooms") {
            for furniture in each(&room, "furniture") {
                let id = [building, &room, &furniture].map(|part| text(&part["id"])).join("/");
                let is_host = HOSTS.iter().any(|path| text(&furniture["piece"]).starts_with(path));
                let has_missed = || {
                    let told =
                        Run::of(&mut project.bare(&format!("explain scene.json {id} --json --seed {seed} {options}")));
                    each(&told.json()["hosts"][0], "levels").iter().any(|level| level["outcome"] == "missed")
                };
                assert!(!is_host || carriers.contains(&id) || has_missed(), "{id} is bare with seed {seed}");
            }
        }
    }
}

#[test]
fn each_indoor_demo_is_clean_and_dressed() {
    let project = Project::new();
    VENUES.iter().for_each(|venue| assert_dressed(&project, &demo(venue), ""));
}

#[test]
fn the_squat_and_the_bank_have_the_same_furniture() {
    assert_eq!(demo("squat")["buildings"][0]["rooms"], demo("bank")["buildings"][0]["rooms"]);
}

#[test]
fn furniture_of_other_sets_is_dressed_by_its_path() {
    let project = Project::new();
    let paths = ["Desk/Mine", "Table/Mine", "Counter/Mine", "Storage/Mine"];
    let mut pieces = paths.map(|path| json!({"name": path, "size": [1.5, 0.8, 0.7]})).to_vec();
    // These are in no room, but `check` would fail if a rule required something of them.
    pieces.extend(paths.map(|path| json!({"name": format!("{path}/Tiny"), "size": [0.2, 0.8, 0.2]})));
    project.write("mine/Sets/mine.json", &json!({"pieces": pieces}).to_string());

    let furniture = |at: usize| json!({"id": at.to_string(), "piece": paths[at], "at": [at * 2, 0, 0]});
    let furniture = [0, 1, 2, 3].map(furniture);
    let room = |venue: &&str| json!({"id": venue, "venue": venue, "sets": ["mine"], "furniture": furniture});
    let rooms: Vec<_> = VENUES.iter().chain(&["unheard_of"]).map(room).collect();
    assert_dressed(&project, &json!({"buildings": [{"id": "mine", "rooms": rooms}]}), "--mod mine");
}
