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

#[test]
fn a_pond_that_moves_over_vast_cells_of_ground_ends_as_a_fresh_one() {
    let scene = "{objects: {id: 'a', piece: 'Well'}, water: {id: 'pond', outline: [[8, 5], [14, 5], [10, 11]]},
        terrain: {size: [65536, 65536], heights: [[0, 0], [0, 0]]}}";
    let mut world = dress(&[], scene).unwrap();
    let before = world.hash();
    world.apply_json("{op: 'move', id: 'pond', at: [1, 0, 1]}").unwrap();
    assert_ne!(world.hash(), before);
    assert_eq!(world.hash(), dress(&[], &world.scene_text()).unwrap().hash());
}

#[test]
fn the_ground_reaches_the_end_of_a_long_path_and_of_a_vast_world() {
    let long = "paths: {id: 'p', points: [[16384, -1], [4, -2]], width: 1}";
    let vast = "objects: [{id: 'a', piece: 'Well'}, {id: 'b', piece: 'Well', at: [5, -1e6]}],
        water: {id: 'w', outline: [[8, 5], [91, 0], [10, 8]]}, paths: {id: 'p', points: [[1, -1], [4, -2]]},
        paint: {id: 'flowers', tiles: {id: '99999,0', runs: 'a400z20a604'}}";
    for (scene, span) in [(long, 16_384.0), (vast, 1e6)] {
        let stage = dress(&[], &format!("{{{scene}}}")).unwrap().stage().unwrap();
        let reach = |node: &crate::stage::Node| {
            let mesh = node.model.mesh();
            mesh.triangles().flatten().any(|corner| (node.position + corner.as_dvec3()).abs().max_element() >= span)
        };
        assert!(stage.nodes.iter().filter(|node| node.kind == "ground").any(reach), "{scene}");
    }
}

#[test]
fn a_file_is_refused_by_its_size() {
    let dir = tempfile::tempdir().unwrap();
    let sized = |name: &str, megabytes: u64| {
        let path = dir.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::File::create(&path).unwrap().set_len((megabytes << 20) + 1).unwrap();
        (path, format!("the limit is {}", megabytes << 20))
    };
    let (path, words) = sized("scene.json", 384);
    assert_refused(SceneFile::open(&path), &words);
    assert_refused(save_file::open(&path), &words);
    assert_refused(Request::parse("a", &" ".repeat((16 << 20) + 1)), "the limit is 16777216");
    for (name, megabytes) in [("a/Sets/a.json", 64), ("b/Shops/a.ulshop", 8), ("c/Items/a.ulitem", 8)] {
        let words = sized(name, megabytes).1;
        assert!(Mods::load(false, &[dir.path().join(&name[..1])]).unwrap_err()[0].message.contains(&words), "{name}");
    }
    let words = sized("hills.png", 256).1;
    let terrain = "{terrain: {size: [9, 9], heightmap: 'hills.png', range: [0, 1]}}";
    assert_refused(SceneFile::parse_in("a", terrain, Some(dir.path())), &words);

    std::fs::write(dir.path().join("a/Sets/a.json"), "{pieces: {name: 'a', mesh: 'a.glb'}}").unwrap();
    let mesh = || Mods::load(false, &[dir.path().join("a")]).unwrap().content[0].sets[0].pieces[0].mesh.load();
    let words = sized("a/Measured/a.glb.bin", 384).1;
    assert_refused(mesh(), &words);
    if cfg!(feature = "models") {
        let words = sized("a/a.glb", 256).1;
        assert_refused(mesh(), &words);
    }
}

#[test]
fn each_field_of_a_mod_has_its_bounds() {
    let rule = |fields: &str| format!("return {{ RULES = {{ {{ ID = 'a', {fields} }} }} }}");
    let entry = |fields: &str| rule(&format!("ON = 'a', PROPS = {{ {{ LEAD = 'a', {fields} }} }}"));
    let site = |site: &str, fields: &str| rule(&format!("SITE = '{site}', ON = 'a', PROPS = {{}}, {fields}"));
    let members = (0..9).fold(String::new(), |inner, _| format!("WITH = {{ {{ LEAD = 'a', {inner} }} }}"));
    for (text, words) in [
        (format!("return {{ NAME = '{}' }}", "x".repeat(1001)), "over 1000 bytes"),
        (entry(&members), "more than 8 deep"),
        (entry("MAX = 1001"), "to 1000"),
        (entry("ROW = 1001"), "to 1000"),
        (entry("STACK = 1001"), "to 1000"),
        (entry("WITH = { { LEAD = 'a', GAP = 11 } }"), "to 10"),
        (site("level", "CLEAR = { 11, 1 }"), "to 10"),
        (site("gap", "REACH = 51"), "to 50"),
        (site("climb", "PATCH = 51"), "to 50"),
        (site("climb", "HEIGHT = 51"), "to 50"),
        (site("climb", "SPREAD = 51"), "to 50"),
        (site("climb", "DENSITY = 401"), "to 400"),
        (site("climb", "SCALE = 21"), "to 20"),
    ] {
        assert_refused::<()>(Err(problems_of("Rooms/Dressing/a.uldressing", &text).remove(0)), words);
    }
    for (fields, words) in [
        (format!("levels: [{}]", many(1001, "{height: 1}")), "more than 1000 levels"),
        (format!("levels: {{height: 1, outline: [{}]}}", many(1001, "[0, 0]")), "to 1000 corners"),
        ("scale: 1000001".into(), "to 1000000"),
    ] {
        let text = format!("{{pieces: {{name: 'a', size: [1, 1, 1], {fields}}}}}");
        assert_refused::<()>(Err(problems_of("Sets/a.json", &text).remove(0)), words);
    }
}

#[test]
fn mods_together_have_their_bounds() {
    let refusal = |files: Vec<(String, String)>| {
        let files: Vec<_> = files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect();
        Assets::read(&[in_memory(&files)]).map_err(|mut failure| failure.0.remove(0))
    };
    let set = format!("{{pieces: [{}]}}", many(200_001, "{name: '§', mesh: 'a'}"));
    assert_refused(refusal(vec![("Sets/a.json".into(), set)]), "200000 pieces");
    let comment = |index| (format!("Items/{index}.ulitem"), "#".repeat(8 << 20));
    assert_refused(refusal((0..17).map(comment).collect()), "134217728 bytes of text");
    let link = |index| {
        let base = if index < 66 { format!("BASE = 'f{}'", index + 1) } else { String::new() };
        (format!("Rooms/Dressing/f{index}.uldressing"), format!("return {{ {base} }}"))
    };
    assert_refused(refusal((0..=66).map(link).collect()), "limit of 64 files");

    let rules =
        format!("return {{ RULES = {{ ID = 'a', ON = 'Desk', PROPS = {{ {} }} }} }}", many(10_001, "{ LEAD = 'a§' }"));
    let desk = room("{id: 'd', piece: 'Desk/Office'}");
    assert_refused(dress(&[("Rooms/Dressing/z.uldressing", &rules)], &desk), "10000 entries");
}

#[test]
fn each_part_of_a_scene_has_its_bounds() {
    let building = |fields: &str| format!("{{buildings: {{id: 'b', {fields}}}}}");
    let shell = |fields: &str| building(&format!("shell: {{outline: [[0, 0], [9, 0], [9, 9]], height: 3, {fields}}}"));
    let water = |fields: &str| format!("{{water: {{id: 'w', {fields}}}}}");
    let terrain = |size: &str, row: &str| format!("{{terrain: {{size: [{size}, 9], heights: [[{row}], [{row}]]}}}}");
    let chain: String =
        (0..40).map(|index| format!("{{id: 'p{}', parent: 'p{index}', piece: 'Well'}},", index + 1)).collect();
    let paint = |layers, tiles| {
        let tiles = many(tiles, "{id: '§,0', runs: 'b1024'}");
        format!("{{paint: [{}]}}", many(layers, &format!("{{id: 'l§', tiles: [{tiles}]}}")))
    };
    for (scene, words) in [
        (building("rooms: {id: 'r', size: [100001, 1, 1]}"), "at most 100000"),
        (
            room(&format!("{{id: 'd', piece: 'Desk/Office', pins: [{}]}}", many(5001, "{id: 'a:b#§', deleted: true}"))),
            "5000 objects",
        ),
        (shell(&format!("dormers: [{}]", many(1001, "{id: 'd§', wall: 0, along: 1, width: 1}"))), "limit is 1000"),
        (building(&format!("parts: [{}]", many(1001, "{id: 'p§', piece: 'Well'}"))), "1000 parts"),
        (building(&format!("parts: [{{id: 'p0', piece: 'Well'}}, {chain}]")), "limit of 32"),
        ("{objects: {id: 'o', piece: 'Well', scale: 2000}}".into(), "1000 m from its pivot"),
        (water(&format!("outline: [{}]", many(257, "[§, 0]"))), "256"),
        (water("outline: [[0, 0], [9, 0], [9, 9]], depth: 101"), "100"),
        ("{paths: {id: 'p', points: [[0, 0], [9, 0]], width: 101}}".into(), "100"),
        (terrain("9000", &many(8194, "0")), "8193"),
        (terrain("0.001", "0, 0"), "1 cm"),
        (terrain("100001", "0, 0"), "100"),
        (terrain("9", "0, 20001"), "20000"),
        (paint(1, 100_001), "100000 tiles"),
        (paint(5, 80_001), "400000 tiles"),
    ] {
        assert_refused(dress(&[], &scene), words);
    }
    let copy = format!("{{op: 'copy', id: '@g', as: '{}'}}", "x".repeat(1000));
    let mut world = dress(&[], "{objects: {id: 'o', piece: 'Well', group: 'g'}}").unwrap();
    assert_refused(world.apply_json(&copy), "over 1000 bytes");
}

#[test]
fn work_stops_at_its_bounds() {
    let set = "{pieces: [{name: 'Field', size: [40, 1, 40]}, {name: 'Speck', size: [0.01, 0.01, 0.01]}]}";
    let rule = "ID = 'a', ON = 'Field', COUNT = 1000, PROPS = { { LEAD = 'Speck', STACK = 9 } }";
    let files =
        [("Sets/a.json", set), ("Rooms/Dressing/z.uldressing", &format!("return {{ RULES = {{ {{ {rule} }} }} }}"))];
    let placements = dress(&files, &room("{id: 'd', piece: 'Field'}")).unwrap().totals().placements;
    assert!((4990..=5000).contains(&placements), "{placements}");
    assert_eq!(problems_of("Items/a.ulitem", &"no colon\n".repeat(1500)).len(), 1000);
}
