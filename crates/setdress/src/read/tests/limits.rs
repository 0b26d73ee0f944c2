//! Input past the limits of `docs/limits.md`, and input that once took time out of all proportion.

use super::*;
use crate::{Assets, SceneFile, World, edit_file::Request, save_file};

/// So many copies of `text`, each with its number in place of `§`.
fn many(count: usize, text: &str) -> String {
    (0..count).map(|index| text.replace('§', &index.to_string()) + ",").collect()
}

fn dress(files: &[(&str, &str)], scene: &str) -> Result<World, Problem> {
    let assets = Assets::read(&[ModSource::Builtin, in_memory(files)]).unwrap();
    assets.dress(SceneFile::parse("scene", scene)?)
}

fn room(furniture: &str) -> String {
    format!("{{buildings: {{id: 'b', rooms: {{id: 'r', furniture: [{furniture}]}}}}}}")
}

#[track_caller]
fn assert_refused<T>(result: Result<T, Problem>, words: &str) {
    let message = result.err().expect("it was accepted").message;
    assert!(message.contains(words), "{message}");
}

#[test]
fn a_mod_past_a_limit_gets_one_error() {
    let (rules, set, long) = ("Rooms/Dressing/a.uldressing", "Sets/a.json", "x".repeat(999));
    let lead = format!("{{ LEAD = {{ {} }} }}", many(5, "a"));
    for (path, text, words) in [
        (rules, format!("return {{ VENUES = {{ {} }} }}", many(1001, "'v§'")), "1001 names"),
        (rules, format!("local a = '{long}' local b = {{ {} }}", many(40_000, "a")), "Lua values"),
        (rules, format!("return {{ RULES = {{ {} }} }}", many(50_009, "{ ID = 'r§', OFF = true }")), "50000 rules"),
        (rules, format!("local a = '{long}' return {{ GROUPS = {{ g = {lead} }} }}"), "needs an `ID`"),
        (set, format!("{{pieces: {{name: 'a', tags: [{}]}}}}", many(1001, "'t'")), "1001 names"),
        (set, "{".repeat(500_001), "500000 JSON objects"),
        ("Items/room_objects.json", ",".repeat(5_000_001), "5000000 JSON values"),
    ] {
        let problems = problems_of(path, &text);
        assert!(problems.len() == 1 && problems[0].message.contains(words), "{words}: {:?}", problems.first());
    }
    let paths: Vec<_> = (0..50_009).map(|index| format!("Items/{index}.ulitem")).collect();
    let files: Vec<_> = paths.iter().map(|path| (path.as_str(), "Price: 1")).collect();
    let errors = Mods::read(&[in_memory(&files)]).unwrap_err();
    assert!(errors.len() == 1 && errors[0].message.contains("50000 text files"));
}

#[test]
fn json_is_counted_before_it_is_read() {
    let text = "{".repeat(4_000_001);
    assert_refused(SceneFile::parse("a", text.as_str()), "4000000 JSON objects");
    assert_refused(save_file::parse("a", &text), "4000000 JSON objects");
    assert_refused(Request::parse("a", &text), "200000 JSON objects");
}

#[test]
fn a_crowded_scene_is_refused() {
    let paths = |count| format!("{{paths: [{}]}}", many(count, "{id: 'p§', points: [[0, 0], [99000, 0]]}"));
    for (scene, words) in [
        (room(&many(1001, "{id: 'f§', piece: 'Desk/Office'}")), "pairs of furniture"),
        (room(&many(2001, "{id: 'f§', piece: 'Seat/Chair/Pub', group: 'g', at: [§, 0, 0]}")), "seats in one group"),
        (format!("{{objects: [{}]}}", many(2100, "{id: 'o§', piece: 'Well'}")), "in its reach"),
        (format!("{{water: [{}]}}", many(26, "{id: 'w§', outline: [[0, 0], [2000, 0], [0, 2000]]}")), "m² in all"),
        (paths(21), "m in all"),
    ] {
        assert_refused(dress(&[], &scene), words);
    }
    let edit = "{op: 'add', path: {id: 'more', points: [[0, 0], [99000, 0]]}}";
    assert_refused(dress(&[], &paths(20)).unwrap().apply_json(edit), "m in all");

    let put = many(5001, "{things: {id: 't§', set: 'a', piece: 'a'}, at: [0, 0, 0], falls_to: [0, 0]}");
    let save = format!("{{format: 1, setdress: 'save', buildings: {{b: {{rooms: {{r: {{put: [{put}]}}}}}}}}}}");
    assert_refused(save_file::parse("a", &save), "put down in `r`");
}

#[test]
fn entries_times_pieces_are_bounded() {
    let set = format!("{{pieces: [{}]}}", many(1001, "{name: 'Thing/§', size: [0.1, 0.1, 0.1]}"));
    let with = |lead| {
        let rules = format!("return {{ RULES = {{ ID = 'a', ON = 'Desk', PROPS = {{ {} }} }} }}", many(1000, lead));
        dress(
            &[("Sets/a.json", &set), ("Rooms/Dressing/z.uldressing", &rules)],
            &room("{id: 'd', piece: 'Desk/Office'}"),
        )
    };
    assert_refused(with("{ LEAD = 'Thing' }"), "limit of 1000000 pieces");
    let warnings = with("{ LEAD = 'Thang/§' }").unwrap().warnings();
    let hinted = warnings.iter().filter(|warning| warning.to_string().contains("did you mean"));
    assert_eq!((warnings.len(), hinted.count()), (1000, 100));
}

#[test]
fn check_says_when_there_are_too_many_kinds_of_room() {
    let (venues, grammars) = (many(1000, "'v§'"), many(1000, "'g§'"));
    let rules = "RULES = { ID = 'desk', OFF = true }";
    let text = format!("return {{ VENUES = {{ {venues} }}, GRAMMARS = {{ {grammars} }}, {rules} }}");
    let assets = Assets::read(&[ModSource::Builtin, in_memory(&[("Rooms/Dressing/z.uldressing", &text)])]).unwrap();
    assert!(assets.library.check(None)[0].message.contains("not played against each other"));
}

#[test]
fn a_path_over_narrow_cells_of_ground_takes_few_triangles() {
    let terrain = "terrain: {size: [65536, 4], heights: [[0, 0], [0, 0]]}";
    let long_flat = "objects: {id: 'far', piece: 'Well', at: [0, 9000000]}";
    for ground in [terrain, long_flat] {
        let scene = format!("{{paths: {{id: 'p', points: [[1, 1], [4, 2]]}}, {ground}}}");
        let stage = dress(&[], &scene).unwrap().stage().unwrap();
        let ground = stage.nodes.iter().filter(|node| node.kind == "ground");
        let triangles: usize = ground.map(|node| node.model.mesh().triangles().count()).sum();
        assert!((3..200_000).contains(&triangles), "{triangles}");
    }
}
