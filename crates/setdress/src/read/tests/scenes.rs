use glam::{DVec3, Vec3};
use setdress_core::{
    Place,
    Severity::{Error, Warning},
    Step,
    content::LevelPick,
    scene::{Override, Pose},
};

use super::*;
use crate::scene_file::SceneFile;

const HOUSE: &str = r#"// A house.
{"format": 1, "seed": -1, "buildings": [
  {"id": "house", "Seed": 11.0, "venue": "pub", "personality": {"clutter": 1}, "rooms": [
    {"id": "den", "at": [1, 0, 2.50], "yaw": 90, "size": [4, 3, 2], "grammar": "g", "sets": "kit", "Furniture": [
      {"id": "desk", "piece": "Desk", "AT": [1.0, 0, /* far */ 2e0], "scale": [1, 1, -1], "group": "work"}, // Oak.
      {"id": "lamp", "piece": "Lamp", "dressing": false},
      {"id": "case", "piece": "Shelf", "yaw": null, "scale": 2, "dressing": {"all": false, "2": "books"}},
    ]},
    {"id": "hall"}
  ]}
]}
"#;

#[test]
fn every_field_is_read() {
    let SceneFile { scene, warnings, .. } = SceneFile::parse("s", HOUSE).unwrap();
    assert_eq!(warnings, []);
    let house = &scene.buildings[0];
    assert_eq!((scene.seed, house.seed, house.character.venue.as_deref()), (u64::MAX, Some(11), Some("pub")));
    assert_eq!((house.character.personality.clutter, house.character.personality.cleanliness), (Some(1.0), None));
    let den = &house.rooms[0];
    assert_eq!(den.pose, Pose { at: DVec3::new(1.0, 0.0, 2.5), yaw: 90.0 });
    assert_eq!((den.size, den.character.grammar.as_deref()), (Some(Vec3::new(4.0, 3.0, 2.0)), Some("g")));
    assert_eq!(den.sets, ["kit"]);
    let [desk, lamp, case] = &den.furniture[..] else { panic!() };
    assert_eq!((desk.scale.z, desk.group.as_deref(), case.scale), (-1.0, Some("work"), Vec3::splat(2.0)));
    assert_eq!(*lamp.overrides, [Override { levels: None, rule: None }]);
    let books = Override { levels: Some(LevelPick::Number(2)), rule: Some("books".into()) };
    assert_eq!(*case.overrides, [books, Override { levels: Some(LevelPick::All), rule: None }]);
}

fn problems(text: &str) -> Vec<Problem> {
    SceneFile::parse("s", text).map_or_else(|problem| vec![problem], |file| file.warnings)
}

#[test]
fn mistakes_have_positions() {
    let furniture =
        |fields| format!(r#"{{"buildings": {{"id": "b", "rooms": {{"id": "r", "furniture": {fields}}}}}}}"#);
    let texts = [
        (r#"§{"id": "a"}"#, "this furniture needs `piece`"),
        (r#"{"id": §"a/b"}"#, "cannot hold `/`"),
        (r#"{"id": §"@a"}"#, "begin with `@`"),
        (r#"{"id": §" "}"#, "`id` is empty"),
        (r#"{"at": [0, §Infinity, 0]}"#, "`at` should be a finite number"),
        (r#"{"at": §[0, 1e9, 0]}"#, "should be within"),
        (r#"{"dressing": {§"tpo": false}}"#, "`tpo` cannot be"),
        (r#"{"dressing": §{"top": true}}"#, "false or a rule's id"),
        (r#"{"dressing": §{"top": false, "TOP": "a"}}"#, "twice"),
        (r#"{"dressing": §3}"#, "`dressing` should be false"),
        (r#"{"piece": §Desk}"#, "straight double quotes"),
    ]
    .map(|(fields, words)| (furniture(fields), words));
    check(Error, &texts.each_ref().map(|(text, words)| (text.as_str(), *words)), problems);
    let warned = [(r#"{"buildings": [{"id": "a", §"yaww": 1}, {"id": "b", "yaww": 1}]}"#, "did you mean `yaw`")];
    check(Warning, &warned, problems);
}

#[test]
fn paths_become_positions() {
    let file = SceneFile::parse("s", format!("\u{feff}{HOUSE}")).unwrap();
    for (path, position) in [
        ("buildings.0.rooms.0.furniture.1.piece", "s:6:31"),
        ("buildings.0.rooms.1", "s:9:5"),
        ("buildings.0.rooms.1.sets.0", "s:9:5"),
        ("buildings.0.rooms.0.sets.0", "s:4:93"),
        ("buildings.0.rooms.0.furniture.0.at.2", "s:5:64"),
        ("objects", "s:2:1"),
    ] {
        let steps = path.split('.').map(|step| step.parse().map_or(Step::Field(step.into()), Step::Index));
        let problem = Problem { place: Place::Scene(steps.collect()), ..Problem::error("x") };
        assert_eq!(file.locate(problem).to_string(), format!("{position}: x"));
    }
}

#[test]
fn rewriting_changes_only_what_was_edited() {
    for ending in ["\n", "\r\n"] {
        let text = format!("\u{feff}{HOUSE}").replace("\"hall\"", "\"hall\", \"mine\": 1").replace('\n', ending);
        let file = SceneFile::parse("s", &*text).unwrap();
        assert_eq!(file.rewritten(&file.scene), text);

        let mut edited = file.scene.clone();
        let [den, hall] = &mut edited.buildings[0].rooms[..] else { panic!() };
        den.furniture.remove(1);
        den.furniture[0].pose = Pose { at: DVec3::new(1.0, 0.1, 2.0), yaw: 45.0 };
        den.furniture[1].pose.yaw = -90.0;
        hall.pose.at.x = 5.0;
        let expected = text
            .replace("[1.0, 0, /* far */ 2e0]", r#"[1.0, 0.1, /* far */ 2e0], "yaw": 45"#)
            .replace(&format!(r#"      {{"id": "lamp", "piece": "Lamp", "dressing": false}},{ending}"#), "")
            .replace("null", "-90")
            .replace(r#""hall","#, r#""hall", "at": [5, 0, 0],"#);
        assert_eq!(file.rewritten(&edited), expected);
    }
}

#[test]
fn any_edits_read_back_and_plain_json_stays_plain() {
    let (plain, _) = json::from_json::<serde_json::Value>("s", HOUSE).unwrap();
    edit_every_way(HOUSE, |_| {});
    for text in [format!("{plain}"), format!("{plain:#}"), format!("{plain:#}").replace('\n', "\r\n")] {
        edit_every_way(&text, |rewritten| {
            serde_json::from_str::<serde_json::Value>(rewritten).unwrap();
            assert!(rewritten.lines().all(|line| !line.trim().is_empty()), "{rewritten}");
        });
    }
}

fn edit_every_way(text: &str, check: impl Fn(&str)) {
    let file = SceneFile::parse("s", text).unwrap();
    for choices in 0..1 << 9 {
        let chosen = |bit: usize| choices >> bit & 1 == 1;
        let moved = |pose: &mut Pose, bit| {
            if chosen(bit) {
                *pose = Pose { at: pose.at + 0.1, yaw: 1e-7 };
            }
        };
        let mut edited = file.scene.clone();
        let house = &mut edited.buildings[0];
        moved(&mut house.pose, 0);
        house.rooms.iter_mut().for_each(|room| moved(&mut room.pose, 1));
        house.rooms[0].furniture.iter_mut().for_each(|furniture| moved(&mut furniture.pose, 2));
        let mut bits = 3..;
        house.rooms[0].furniture.retain(|_| chosen(bits.next().unwrap()));
        house.rooms.retain(|_| chosen(bits.next().unwrap()));
        edited.buildings.retain(|_| chosen(8));
        let rewritten = file.rewritten(&edited);
        check(&rewritten);
        assert_eq!(SceneFile::parse("s", rewritten).unwrap().scene, edited);
    }
}

#[test]
fn a_large_scene_reads_alike_on_any_number_of_threads() {
    let odd = r#"{"id": "a]\"}\\", /* ] " */ 'venue': 'b}"', "at": [-0.5, 1e1, 10], "rooms": [{"id": "é"}] // }
    }"#;
    let plain = (0..8000).map(|index| format!(r#"{{"id": "house{index}", "yaw": {index}.5}},"#));
    let plain = plain.collect::<Vec<_>>().join("\n");
    let scene = |before: &str, last: &str, after: &str| format!(r#"{{{before} "Buildings": [{plain} {last}]{after}}}"#);
    let sound = [scene("", "", ""), scene(r#""objects": [{"id": "buildings", "piece": "]"}],"#, odd, r#", "seed": 3"#)];
    let faulty = [
        scene("", r#"{"id": "a", "colour": 1}"#, ""),
        scene("", r#"{"id": "a"} {"id": "b"}"#, ""),
        scene("", r#"{"id": "a", "yaw": 01}"#, ""),
        scene("", r#"{"id": "a", "rooms": [}]"#, ""),
        scene("", ",", ""),
        scene("", "7", ""),
        scene("", "", r#", "sead": 1"#),
        scene("", "", r#", "buildings": []"#),
    ];
    for text in sound.iter().chain(&faulty) {
        let [alone, together] = [1, 4].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| SceneFile::parse("s", text).map(|file| (file.scene, file.warnings)))
        });
        assert!(alone == together);
        assert_eq!(alone.is_ok_and(|(_, warnings)| warnings.is_empty()), sound.contains(text));
    }
    #[cfg(feature = "threads")]
    assert_eq!(crate::read::json::take_list::<serde::de::IgnoredAny>(&sound[1], "buildings").unwrap().0.len(), 8001);
}

#[test]
fn strokes_in_any_order_are_written_to_their_own_tiles() {
    let (assets, mut rng) = (crate::Assets::load(true, &[]).unwrap(), setdress_core::place::Rng::new(1));
    let open = |text: &str| assets.open(SceneFile::parse("s", text).unwrap(), Default::default()).unwrap();
    for start in
        ["{objects: []}", "{paint: {id: 'Grass', tiles: [{id: '1, 0', runs: 'z1024'}, {id: '-1,0', runs: 'b1024'}]}}"]
    {
        let mut text = start.to_owned();
        for _ in 0..30 {
            let [x, z, radius] = [rng.between(-40.0, 40.0), rng.between(-20.0, 20.0), rng.between(1.0, 12.0)];
            let (layer, erase) = (if rng.unit() < 0.5 { "grass" } else { "flowers" }, rng.unit() < 0.3);
            let mut world = open(&text);
            let edit =
                format!("{{op: 'paint', layer: '{layer}', points: [[{x}, {z}]], radius: {radius}, erase: {erase}}}");
            world.apply_json(&edit).unwrap();
            text = world.scene_text();
            assert!(open(&text).paint() == world.paint(), "{edit} gave {text}");
        }
    }
    let twice = "{paint: {id: 'grass', tiles: [{id: '1,0', runs: 'z1024'}, {id: '1,0', runs: §'b1024'}]}}";
    check(Error, &[(twice, "given twice")], problems);
}
