//! What `check` finds in mods, and what it lets pass.

use std::{env, path::Path};

use setdress::{
    Library, Place,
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
