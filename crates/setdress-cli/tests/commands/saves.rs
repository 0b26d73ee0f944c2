use serde_json::json;
use setdress::{
    glam::{vec2, vec3},
    save::{BuildingSave, Gone, Put, RoomSave, Save, Stock, Thing},
    save_file,
};

use super::*;

#[test]
fn every_field_survives_and_the_spelling_is_fixed() {
    let thing = |id: &str, on: Option<usize>| Thing {
        id: id.into(),
        set: "s".into(),
        piece: "P".into(),
        item: on.map(|_| "i".into()),
        on,
        at: vec3(0.1, 0.0, -1e-9) * on.map_or(0.0, |_| 1.0),
        yaw: on.map_or(0.0, |_| 33.3),
        roll: on.map_or(0.0, |_| 90.0),
    };
    let bundle = vec![thing("a", None), thing("b", Some(0))];
    let put = Put { bundle, host: Some("h".into()), at: vec3(1.0, 2.0, 3.0), yaw: 4.0, falls_to: vec2(5.0, 6.0) };
    let gone = Gone { piece: "P".into(), item: Some("i".into()), shop: Some("g".into()) };
    let building = BuildingSave {
        rooms: [("r".into(), RoomSave { gone: [("h/x".into(), gone)].into(), put: vec![put] })].into(),
        stock: [("g".into(), [("i".into(), Stock { sold: 1, stock: Some(0) })].into())].into(),
    };
    let (hand, inventory) = (Some(vec![thing("c", None)]), vec![vec![thing("d", None)]]);
    let save = Save { buildings: [("b".into(), building)].into(), inventory, hand, restocks: 2 };
    let text = concat!(
        r#"{"format":1,"setdress":"save","restocks":2,"hand":[{"id":"c","set":"s","piece":"P"}],"#,
        r#""inventory":[[{"id":"d","set":"s","piece":"P"}]],"buildings":{"b":{"rooms":{"r":{"#,
        r#""gone":{"h/x":{"piece":"P","item":"i","shop":"g"}},"put":[{"things":[{"id":"a","set":"s","piece":"P"},"#,
        r#"{"id":"b","set":"s","piece":"P","item":"i","on":0,"at":[0.1,0.0,-1e-9],"yaw":33.3,"roll":90.0}],"#,
        r#""host":"h","at":[1.0,2.0,3.0],"yaw":4.0,"falls_to":[5.0,6.0]}]}},"#,
        r#""shops":{"g":{"i":{"sold":1,"stock":0}}}}}}"#,
    );
    assert_eq!(save_file::to_text(&save), text);
    assert_eq!(save_file::parse("save", text), Ok(save));
    assert!((0..text.len()).all(|length| save_file::parse("save", &text[..length]).is_err()));
}

#[test]
fn an_unusable_save_is_refused_and_left_alone() {
    let project = Project::new();
    project.apply(json!({"op": "take", "id": mug(0)})).ok();
    let good = project.read("save.json");
    let thing = r#"[{"id":"a","set":"s","piece":"P"}]"#;
    let unusable = [
        (String::new(), "empty"),
        (good[..good.len() / 2].into(), "cannot be used"),
        (good.replace(r#""format":1"#, r#""format":2,"moods":{}"#), "newer"),
        (r#"{"format": 99}"#.into(), "newer"),
        (good.replace(r#""gone""#, r#""gonne""#), "no field `gonne`"),
        (good.replace(r#""rooms":{"#, r#""rooms":{"study":{},"#), "`study` twice"),
        (format!(r#"{{"format":1,"setdress":"save","inventory":[{thing},{thing}]}}"#), "two places"),
        (SCENE.into(), "not a save"),
        (r#"{"format": 1}"#.into(), "not a save"),
    ];
    for (text, cause) in unusable {
        project.write("save.json", &text);
        project.apply(json!({"op": "take", "id": mug(1)})).fails(1, cause);
        project.run("dress scene.json --save save.json").fails(1, "save.json");
        assert_eq!(project.read("save.json"), text);
    }
}

#[test]
fn a_save_holds_only_changes_and_does_not_grow() {
    let project = Project::new();
    let put = |on| {
        project.apply(json!({"op": "put", "id": mug(0), "on": on})).ok();
        project.read("save.json")
    };
    let first = put("house/yard/desk");
    assert!(first.len() < 400 && !first.contains("shop"), "{first}");
    for _ in 0..3 {
        assert_ne!(put("house/study"), first);
        assert_eq!(put("house/yard/desk"), first);
    }
}

#[test]
fn leftovers_are_listed_and_kept() {
    let project = Project::new();
    project.run("dress scene.json --save save.json").ok();
    assert!(!project.path("save.json").exists());
    project.apply(json!({"op": "take", "id": mug(7)})).ok();
    let saved = project.read("save.json");

    project.write("mod/Rooms/Dressing/all.uldressing", &RULES.replace("COUNT = 8", "COUNT = 2"));
    assert!(project.run("dress scene.json --save save.json").ok().err.contains(&mug(7)));
    assert_eq!(project.read("save.json"), saved);
    project.apply(json!({"op": "take", "id": mug(0)})).ok();

    project.write("mod/Rooms/Dressing/all.uldressing", RULES);
    assert_eq!(project.placements().iter().filter(|placed| placed["on"] == "house/study/desk").count(), 6);
}
