//! What `check` finds in mods, and what it lets pass.

use std::{env, path::Path};

use setdress::{
    Assets, Library, Options, Place, SceneFile,
    content::{DeclaredLevel, Piece},
    read::Mods,
    scene::{Furniture, Override},
};

use crate::{invariants::RULES, support::*};

/// The mods have one mistake, which is reported with a line and a hint.
#[track_caller]
fn assert_finds(mods: &[Files], place: &str, message: &str) {
    let problems = library(mods).check(None);
    let [problem] = &problems[..] else { panic!("not one problem: {problems:#?}") };
    assert!(matches!(&problem.place, Place::File(origin) if origin.line > 0) && problem.hint.is_some(), "{problem:?}");
    assert_says(problem, place);
    assert_says(problem, message);
}

fn all(rules: &str) -> [Files; 1] {
    [vec![file("all", "", rules)]]
}

#[test]
fn sound_mods_pass() {
    let desk = |name, fields| file(name, fields, &one(name, "Desk", "", "Tin"));
    let mods = [
        vec![file("all", "", RULES), desk("police", "VENUES = 'police',"), desk("bank", "VENUES = 'bank',")],
        grocer(""),
        vec![file("cell", "GRAMMARS = 'cell',", "{ ID = 'police', OFF = true }")],
        vec![file("mine", "", &(one("bar", "Bar", "", "Jar") + &one("mine", "Shelf", "LEVEL = 'all'", "Jar")))],
    ];
    assert_eq!(library(&mods).check(None), []);
}

#[test]
fn the_built_in_mod_passes() {
    assert_eq!(Library::new(Mods::load(true, &[]).unwrap().content).unwrap().check(None), []);
}

#[test]
#[ignore = "needs ../shared"]
fn the_shared_assets_pass() {
    let assets = Path::new(&env::var_os("SETDRESS_SHARED").expect("SETDRESS_SHARED is not set")).join("assets");
    assert_eq!(Library::new(Mods::load(false, &[assets]).unwrap().content).unwrap().check(None), []);
}

#[test]
fn leads_that_name_no_prop() {
    assert_finds(&all(&one("a", "Desk", "", "Mugg")), "all.uldressing:2:", "did you mean `Product/Mug`?");
    assert_finds(&all(&one("a", "Desk", "", "Pole")), ":2:", "can be a prop");
    let rule = |entry| all(&format!("{{ ID = 'a', ON = 'Desk', PROPS = {{ {{ LEAD = 'Product/Mug',\n{entry} }} }} }}"));
    assert_finds(&rule("MATCH = 'pink'"), ":2:", "`MATCH`");
    assert_finds(&rule("WITH = { { LEAD = 'Spoon' } }"), ":3:", "`Spoon` names no piece");
}

#[test]
fn rules_with_no_host() {
    assert_finds(&all(&one("a", "Dessk", "", "Mug")), ":2:", "did you mean `Desk`?");
    assert_finds(&all(&one("a", "Spire", "", "Mug")), ":2:", "no piece with a surface");
    assert_finds(&all(&one("a", "Desk/Old", "", "Mug")), ":2:", "`legacy`");
}

#[test]
fn rules_that_can_never_win() {
    let shadowed = all(&(one("a", "Desk/Plain", "", "Mug") + &one("b", "Desk", "", "Mug")));
    assert_finds(&shadowed, ":2:", "`a` can never win: later rules, such as `b`");
    let overrides = [Override { levels: None, rule: Some("a".into()) }].into();
    assert_eq!(library(&shadowed).check(Some(&scene([Furniture { overrides, ..piece("h", "Bar") }]))), []);

    assert_finds(&all(&one("a", "Bar", "LEVEL = 'shelves'", "Mug")), ":2:", "names no level");
    let twins = vec![file("a", "", &one("x", "Bar", "", "Mug")), file("b", "", &one("x", "Desk", "", "Mug"))];
    assert_finds(&[twins], "a.uldressing:2:", "b.uldressing:2:");
}

#[test]
fn a_mod_may_replace_a_rule_that_a_venue_also_replaces() {
    let desk = |name, fields| file(name, fields, &one("desk", "Desk", "", "Tin"));
    let mods = [vec![desk("all", ""), desk("pub", "VENUES = 'pub',")], vec![desk("mine", "")]];
    assert_eq!(library(&mods).check(None), []);
}

#[test]
fn props_that_fit_nowhere() {
    assert_finds(&all(&one("a", "Stool", "", "Rod")), ":2:", "too big");
    assert_finds(&all(&one("a", "Shelf/Cramped", "LEVEL = 'bottom'", "Bottle")), ":2:", "too big");
    let rule = |on, entry| all(&format!("{{ ID = 'a', ON = {on}, PROPS = {{\n{{ {entry} }} }} }}"));
    assert_finds(
        &rule("{ 'Stool', 'Bar' }", "LEAD = 'Product/Rod', REQUIRED = true"),
        ":3:",
        "does not fit on `Stool`",
    );
    assert_finds(&rule("'Stool'", "LEAD = 'Product/Tin', WITH = {\n{ LEAD = 'Product/Rod' } }"), ":4:", "too big");
    assert_finds(
        &rule("'Bar'", "LEAD = 'Product/Mat', WITH = {\n{ LEAD = 'Product/Plate', SIDE = 'top' } }"),
        ":4:",
        "on `Product/Mat`",
    );

    let amend = |rule: &str, change| [all(rule)[0].clone(), vec![file("more", "", change)]];
    let add = "{ ID = 'a', ADD = { { LEAD = 'Product/Rod' } } }";
    assert_finds(&amend(&one("a", "Stool", "", "Tin"), add), "more.uldressing:2:", "too big");
    assert_eq!(library(&amend(&one("a", "Stool", "", "Rod"), "{ ID = 'a', REMOVE = 'Product/Rod' }")).check(None), []);
}

#[test]
fn changes_to_nothing() {
    let change = |change| [all(&one("desk", "Desk", "", "Tin"))[0].clone(), vec![file("more", "", change)]];
    assert_finds(&change("{ ID = 'dsek', OFF = true }"), "more.uldressing:2:", "did you mean `desk`?");
    assert_finds(&change("{ ID = 'desk', REMOVE = 'Product/Jar' }"), "more.uldressing:2:", "changes nothing");
    assert_finds(&[vec![file("a", "PROP_SETS = 'tset',", "")]], "a.uldressing:1:", "no set is called `tset`");
}

#[test]
fn unknown_fields() {
    let warnings = read(&all(&one("a", "Desk", "DENSTY = 2", "Mug"))).warnings;
    assert_says(&warnings[0], "all.uldressing:2:");
    assert_says(&warnings[0], "`DENSITY`");
}

#[test]
fn goods_with_no_piece() {
    let with = |path, contents| [grocer(""), vec![text(path, contents)]];
    assert_finds(&with("Items/milk.ulitem", "Name: Milk"), "grocer.ulshop:1:", "no piece to show");
    assert_finds(&with("Items/milk.ulitem", "Name: Milk\nPiece: Product/Cartn"), "milk.ulitem:2:", "`Product/Carton`");
    assert_finds(&with("Shops/b.ulshop", "return { ITEMS = 'beens' }"), "b.ulshop:1:", "did you mean `beans`?");
    let stock = vec![file("a", "VENUES = 'baker',", "{ ID = 'bread', ON = 'Shelf', STOCK = 'shop' }")];
    assert_finds(&[grocer(""), stock], "a.uldressing:2:", "no shop");
}

#[test]
fn a_level_that_is_declared_above_its_piece() {
    let levels = Some(vec![DeclaredLevel { height: 80.0, outline: None, headroom: None }]);
    let mut set = pieces::set();
    set.pieces.push(Piece { levels, ..Piece::new("Slab", pieces::block(1.0, 1.0, 1.0)) });
    let problems = try_library(vec![set], &all(&one("a", "Slab", "", "Tin"))).unwrap().check(None);
    assert_eq!(problems.len(), 1);
    assert_says(&problems[0], "no level at 80 m");
}

#[test]
fn venues_that_are_written_as_one_text() {
    let mods = [vec![file("den", "VENUES = 'den, pub',", &one("desk", "Desk", "", "Tin"))]];
    assert_finds(&mods, "den.uldressing", "`den, pub` is the name of one venue");
}

/// Each thing is out of the order of its id, so that a wrong position would show.
const CHOSEN: &str = r#"{"buildings": [
{"id": "z", "rooms": [{"id": "study", "furniture": [
    {"id": "y", "piece": "Desk/Oak", "at": [5, 0, 0], "dressing": {"1": false}},
    {"id": "desk", "piece": "Desk/Oak"}]}]},
{"id": "a", "at": [30, 0, 0], "shell": {"outline": [[0, 0], [8, 0], [8, 6], [0, 6]], "height": 4}}]}"#;

fn findings(assets: &Assets, file: SceneFile) -> Vec<String> {
    assets.check(Some((file, Options::default())), &|_| ()).iter().map(ToString::to_string).collect()
}

#[test]
fn pins_that_hold_pass_and_those_that_do_nothing_are_found() {
    let assets = Assets::load(true, &[]).unwrap();
    let check = |text: String| findings(&assets, SceneFile::parse("s.json", text).unwrap());
    for owner in ["z/study/desk/", "a/wall_foot"] {
        let mut world = assets.dress(SceneFile::parse("s.json", CHOSEN).unwrap()).unwrap();
        let roots = world.placements().filter(|it| it.carrier().is_none()).map(|it| it.id().to_string());
        let ids: Vec<_> = roots.filter(|id| id.starts_with(owner)).collect();
        world.apply_json(&format!(r#"{{"op": "pin", "id": "{}"}}"#, ids[0])).unwrap();
        apply(&mut world, remove(&ids[1]));
        world.apply_json(&format!(r#"{{"op": "reroll", "id": "{}"}}"#, &owner[..1])).unwrap();
        assert_eq!(findings(&assets, world.scene_file().unwrap()), [""; 0]);

        let (text, colon) = (world.scene_text(), ids[0].find(':').unwrap());
        let rule = &ids[0][ids[0][..colon].rfind('/').unwrap() + 1..=colon];
        let line = text[..text.find(&format!("\"{rule}")).unwrap()].lines().count();
        let without_entries = check(text.replace(&format!("\"{rule}"), &format!("\"{rule}gone")));
        let [found] = &without_entries[..] else { panic!("{without_entries:?}") };
        assert_says(found, "does nothing: it no longer fits there, or its entry or piece is gone");
        let found_line: usize = found.split(':').nth(1).unwrap().parse().unwrap();
        assert!(found_line.abs_diff(line) <= 2, "{found} in {text}");
        assert_says(check(text.replace(&format!("\"{rule}"), "\"gone:")).concat(), "no rule has the id `gone`");
    }
}

#[test]
fn an_exception_or_paint_that_does_nothing_is_found() {
    let assets = Assets::load(true, &[]).unwrap();
    let check = |text: String| findings(&assets, SceneFile::parse("s.json", text).unwrap()).concat();
    let found = check(CHOSEN.replace(r#"{"1": false}"#, r#"{"7": false}"#));
    assert_says(&found, "s.json:3:");
    assert_says(&found, "`z/study/y` has no level 7");

    let mut world = assets.dress(SceneFile::parse("s.json", CHOSEN).unwrap()).unwrap();
    world.apply_json(r#"{"op": "paint", "layer": "flowers", "points": [[20, 20]], "radius": 2}"#).unwrap();
    assert_eq!(check(world.scene_text()), "");
    assert_says(check(world.scene_text().replace("flowers", "flower")), "no rule grows from the paint `flower`");
}
