//! Which rule wins, and which sets it draws from.

use setdress::{
    content::LevelPick,
    explain::Verdict,
    scene::{Furniture, Override, Scene},
};

use crate::support::*;

/// A file whose one rule, `id`, puts a `prop` on desks.
fn desk(name: &str, fields: &str, id: &str, prop: &str) -> (String, String) {
    file(name, fields, &one(id, "Desk", "", prop))
}

fn office(venue: &str, grammar: &str) -> Scene {
    let mut scene = alone("Desk/Hutch");
    scene.buildings[0].character.venue = (!venue.is_empty()).then(|| venue.into());
    first_room(&mut scene).character.grammar = (!grammar.is_empty()).then(|| grammar.into());
    scene
}

fn winner(mods: &[Files], venue: &str, grammar: &str) -> String {
    kinds(&dress(&library(mods), &office(venue, grammar), 0))
}

#[test]
fn grammar_beats_venue_beats_every_room_whatever_the_mod_order() {
    let mods = [
        vec![desk("a", "GRAMMARS = 'cid',", "a", "Jar")],
        vec![desk("b", "VENUES = 'police', GRAMMARS = 'cell',", "b", "Tin")],
        vec![desk("c", "", "c", "Die")],
    ];
    let rooms =
        [("", "", "Die"), ("pub", "", "Die"), ("Police", "", "Tin"), ("pub", "cell", "Tin"), ("police", "CID", "Jar")];
    for (venue, grammar, prop) in rooms {
        assert_eq!(winner(&mods, venue, grammar), prop);
    }
}

#[test]
fn within_a_tier_mods_count_before_names_and_names_before_lines() {
    assert_eq!(winner(&[vec![desk("z", "", "z", "Die")], vec![desk("a", "", "a", "Tin")]], "", ""), "Tin");
    assert_eq!(winner(&[vec![desk("Z", "", "z", "Die"), desk("a", "", "a", "Tin")]], "", ""), "Die");
    assert_eq!(winner(&[vec![desk("z", "NAME = 'a',", "z", "Die"), desk("b", "", "b", "Tin")]], "", ""), "Tin");
    assert_eq!(
        winner(&[vec![file("a", "", &(one("z", "Desk", "", "Die") + &one("a", "Desk", "", "Tin")))]], "", ""),
        "Tin"
    );
}

#[test]
fn a_repeated_id_replaces_the_rule_and_takes_the_later_place() {
    let first = file("a", "", &(one("x", "Desk", "LEVEL = 'all'", "Die") + &one("y", "Desk", "", "Tin")));
    assert_eq!(winner(&[vec![first.clone()]], "", ""), "Die Tin", "the levels are shared out");
    assert_eq!(winner(&[vec![first, desk("b", "", "X", "Jar")]], "", ""), "Jar");
}

#[test]
fn off_frees_the_levels_where_its_file_applies() {
    let rules = file("a", "", &(one("x", "Desk", "", "Die") + &one("y", "Desk", "", "Tin")));
    let mods = [vec![
        rules,
        file("b", "VENUES = 'pub',", "{ ID = 'y', OFF = true }"),
        desk("c", "GRAMMARS = 'snug',", "y", "Jar"),
    ]];
    assert_eq!(
        [("", ""), ("pub", ""), ("pub", "snug")].map(|room| winner(&mods, room.0, room.1)),
        ["Tin", "Die", "Jar"]
    );
}

#[test]
fn a_base_comes_first_whatever_its_own_venues() {
    let office = file("office", "VENUES = 'office',", &one("x", "Desk", "LEVEL = 'all'", "Die"));
    let mut mods = vec![vec![
        office,
        file("police", "VENUES = 'police', BASE = 'Office',", ""),
        desk("cid", "VENUES = 'cid', BASE = 'police',", "y", "Tin"),
    ]];
    assert_eq!(["", "police", "cid"].map(|venue| winner(&mods, venue, "")), ["", "Die Die", "Die Tin"]);

    // A later file of the same name has the earlier one's venues, and reaches those that are built on it.
    mods.push(vec![file("office", "", &one("z", "Desk", "LEVEL = 'shelves'", "Jar"))]);
    assert_eq!(["", "office", "cid"].map(|venue| winner(&mods, venue, "")), ["", "Die Jar", "Jar Tin"]);
}

#[test]
fn a_base_that_is_missing_or_goes_round_is_refused() {
    let refusal = |files: Files| try_library(Vec::new(), &[files]).unwrap_err();
    assert_says(refusal(vec![file("a", "BASE = 'b',", ""), file("b", "BASE = 'a',", "")]), "cycle: a -> b -> a");
    assert_says(refusal(vec![file("a", "BASE = 'a',", "")]), "a.uldressing:1:");
    assert_says(refusal(vec![file("a", "BASE = 'ofice',", ""), file("office", "", "")]), "did you mean `office`?");
}

#[test]
fn three_mods_add_to_trim_and_replace_one_rule() {
    let entry = |name: &str| format!("{{ LEAD = 'Product/{name}', REQUIRED = true }}");
    let props =
        format!("{}, {}, {{ ID = 'lucky', LEAD = 'Product/Die', REQUIRED = true }}", entry("Mug/Blue"), entry("Tin"));
    let base = vec![file("a", "", &format!("{{ ID = 'x', ON = 'Desk', COUNT = 0, PROPS = {{ {props} }} }}"))];
    let add = vec![file("a", "", &format!("{{ ID = 'x', ADD = {{ {}, {} }} }}", entry("Jar"), entry("Tin")))];
    let trim = vec![file("b", "", "{ ID = 'x', REMOVE = { 'product/mug', 'Lucky' } }")];
    let replace = vec![desk("a", "", "x", "Radio")];
    let winner = |mods: &[&Files]| winner(&mods.iter().copied().cloned().collect::<Vec<_>>(), "", "");
    assert_eq!(winner(&[&base, &add]), "Die Jar Mug Tin");
    assert_eq!(winner(&[&base, &add, &trim]), "Jar Tin");
    assert_eq!(winner(&[&base, &add, &trim, &replace]), "Radio");
    assert_eq!(winner(&[&base, &replace, &trim, &add]), "Jar Tin");

    let rules = story(&mut dress(&library(&[base, add]), &office("", ""), 0), "b/r/h").rules;
    let origins: Vec<_> = rules[0].entries.iter().map(|(id, origin)| format!("{id} {}", &origin.file[..4])).collect();
    assert_eq!(origins, ["lucky mod0", "Product/Jar mod1", "Product/Mug/Blue mod0", "Product/Tin mod1"]);
}

#[test]
fn an_amended_rule_keeps_its_place() {
    let rules = file("a", "", &(one("x", "Desk", "", "Die") + &one("y", "Desk", "", "Tin")));
    let library = library(&[vec![rules, file("b", "", "{ ID = 'x', ADD = { { LEAD = 'Product/Jar' } } }")]]);
    let story = story(&mut dress(&library, &office("", ""), 0), "b/r/h");
    let verdicts: Vec<_> = story.rules.iter().map(|rule| (rule.id.as_str(), &rule.verdict)).collect();
    assert_eq!(verdicts, [("y", &Verdict::Won), ("x", &Verdict::Outranked)]);
}

fn set(name: &str, pieces: &[&str]) -> (String, String) {
    let pieces = pieces.iter().map(|name| format!(r#"{{ "name": "Product/{name}", "size": [0.1, 0.1, 0.1] }}"#));
    (format!("Sets/{name}.json"), format!(r#"{{ "format": 1, "pieces": [{}] }}"#, Vec::from_iter(pieces).join(", ")))
}

#[test]
fn the_rooms_own_sets_come_before_prop_sets() {
    let required = |name: &str| format!("{{ LEAD = 'Product/{name}', REQUIRED = true }},");
    let rule = format!(
        "{{ ID = 'x', ON = 'Desk', COUNT = 0, PROPS = {{ {} }} }}",
        ["Cup", "Fan", "Pen"].map(required).concat()
    );
    let library = library(&[vec![
        set("rustic", &["Cup/Clay"]),
        set("common", &["Cup/Paper", "Fan"]),
        set("unused", &["Pen"]),
        file("base", "VENUES = 'none', PROP_SETS = 'common',", ""),
        file("inn", "VENUES = 'inn', BASE = 'base',", &rule),
        text("Rooms/snug.ulroom", "return { SETS = { 'test', 'Rustic' } }"),
    ]]);
    let pieces = |dresser: &_| Vec::from_iter(placed(dresser).iter().map(|it| format!("{}:{}", it.set, it.piece)));
    let mut scene = office("inn", "snug");
    for dresser in seeds(&library, &scene, 20) {
        assert_eq!(pieces(&dresser), ["rustic:Product/Cup/Clay", "common:Product/Fan"]);
        assert_says(&dresser.warnings()[0], "add `unused` to the room's sets");
    }
    first_room(&mut scene).sets = vec!["unused".into()];
    assert_eq!(
        pieces(&dress(&library, &scene, 0)),
        ["common:Product/Cup/Paper", "common:Product/Fan", "unused:Product/Pen"]
    );
}

#[test]
fn a_later_set_of_the_same_name_adds_and_replaces_piece_by_piece() {
    let rule =
        file("a", "", "{ ID = 'x', ON = 'Desk', COUNT = 3, PROPS = { { LEAD = { 'Product/Die', 'Product/Fan' } } } }");
    let library = library(&[vec![rule, set("Test", &["die", "Fan"])]]);
    let props: Vec<_> = seeds(&library, &office("", ""), 5).flat_map(|it| solids(&it)).collect();
    assert!(props.iter().any(|it| it.is("Fan")) && props.iter().any(|it| it.is("die")));
    props.iter().for_each(|it| assert_near(it.max.y - it.min.y, 0.1, 1e-6));
}

#[test]
fn a_scene_can_leave_a_level_bare_or_name_its_rule() {
    let library = library(&[vec![
        file("a", "", &(one("x", "Desk", "LEVEL = 'all'", "Die") + &one("bar", "Bar", "", "Tin"))),
        file("b", "VENUES = 'pub',", &one("pub", "Bar", "LEVEL = 'all'", "Jar")),
    ]]);
    let dressed = |choices: &[(Option<LevelPick>, Option<&str>)]| {
        let overrides = choices.iter().map(|&(levels, rule)| Override { levels, rule: rule.map(Into::into) }).collect();
        kinds(&dress(&library, &scene([Furniture { overrides, ..piece("h", "Desk/Hutch") }]), 0))
    };
    assert_eq!(dressed(&[(None, None)]), "");
    assert_eq!(dressed(&[(Some(LevelPick::Top), None)]), "Die");
    assert_eq!(dressed(&[(None, Some("Bar"))]), "Die Tin");
    assert_eq!(dressed(&[(Some(LevelPick::All), Some("bar"))]), "Tin Tin");
    assert_eq!(dressed(&[(Some(LevelPick::Number(1)), None), (None, Some("pub"))]), "Jar");
}
