//! The fields of rules and of their entries.

use std::collections::BTreeSet;

use setdress::{content::Personality, explain::Reason};

use crate::support::*;

const DIE: &str = "{ LEAD = 'Product/Die' }";

fn desk_rule(fields: &str, props: &str) -> std::sync::Arc<setdress::Library> {
    rules(&format!("{{ ID = 'a', ON = 'Desk', PROPS = {{ {props} }}, {fields} }}"))
}

fn counts(fields: &str) -> Vec<usize> {
    let (library, desk) = (desk_rule(fields, DIE), alone("Desk/Plain"));
    seeds(&library, &desk, 200).map(|it| it.placements().count()).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn on_matches_whole_segments_in_any_case_and_match_narrows_it() {
    let dresses = |on, fields, host| !kinds(&dress(&rules(&one("a", on, fields, "Die")), &alone(host), 0)).is_empty();
    assert!(dresses("desk", "", "Desk/Plain") && dresses("DESK/plain", "", "desk/PLAIN"));
    assert!(!dresses("Desk", "", "Desktop") && !dresses("Desk/Pla", "", "Desk/Plain"));
    assert!(dresses("Desk", "MATCH = { 'none', 'LAI' }", "Desk/Plain"), "by name");
    assert!(dresses("Desk", "MATCH = 'oak'", "Desk/Plain"), "by tag");
    assert!(!dresses("Desk", "MATCH = 'oak'", "Desk/Raised"));
    assert!(!dresses("Desk", "NOT_MATCH = { 'none', 'OAK' }", "Desk/Plain"));
    assert!(dresses("Desk", "NOT_MATCH = 'oak'", "Desk/Raised"));
}

#[test]
fn level_names_the_levels() {
    let centimetres = |host: &str, level: &str| -> Vec<i32> {
        let dresser = dress(&rules(&one("a", host, level, "Die")), &alone(host), 0);
        assert!(dresser.placements().all(|it| it.is_enclosed() == level.contains("enclosed")));
        let mut heights: Vec<_> = assert_sound(&dresser).iter().map(|it| (it.min.y * 100.0).round() as i32).collect();
        heights.sort_unstable();
        heights
    };
    assert_eq!(centimetres("Desk/Hutch", ""), [75]);
    assert_eq!(centimetres("Desk/Hutch", "LEVEL = 'shelves'"), [132]);
    assert_eq!(centimetres("Desk/Hutch", "LEVEL = 1"), [132]);
    assert_eq!(centimetres("Shelf/Tall", "LEVEL = 'all'"), [20, 60, 100, 140]);
    assert_eq!(centimetres("Shelf/Tall", "LEVEL = 'bottom'"), [20]);
    assert_eq!(centimetres("Shelf/Tall", "LEVEL = { 2, 4, 9 }"), [20, 100]);
    assert_eq!(centimetres("Cupboard", "LEVEL = 'all'"), [90]);
    assert_eq!(centimetres("Cupboard", "LEVEL = 'bottom'"), [90]);
    assert_eq!(centimetres("Cupboard", "LEVEL = 'enclosed'"), [10, 50]);
}

#[test]
fn edge_picks_a_part_and_a_margin_always_holds() {
    let parts = [
        ("any", [-0.8, 0.8, -0.4, 0.4]),
        ("front", [-0.8, 0.8, 0.13, 0.4]),
        ("back", [-0.8, 0.8, -0.4, -0.13]),
        ("left", [-0.8, -0.26, -0.4, 0.4]),
        ("right", [0.26, 0.8, -0.4, 0.4]),
        ("centre", [-0.4, 0.4, -0.2, 0.2]),
    ];
    for (edge, [left, right, back, front]) in parts {
        let by_rule = desk_rule(&format!("COUNT = 4, EDGE = '{edge}'"), DIE);
        let by_entry = desk_rule("COUNT = 4, EDGE = 'left'", &format!("{{ LEAD = 'Product/Die', EDGE = '{edge}' }}"));
        let desk = alone("Desk/Plain");
        let dice: Vec<_> =
            seeds(&by_rule, &desk, 50).chain(seeds(&by_entry, &desk, 50)).flat_map(|it| solids(&it)).collect();
        assert_eq!(dice.len(), 400);
        for Solid { min, max, .. } in dice {
            let room = [min.x - left, right - max.x, min.z - back, front - max.z];
            assert!(room.iter().all(|&room| room > 0.005), "{edge}: {min}");
        }
    }
}

#[test]
fn count_density_and_chance_are_as_written() {
    assert_eq!(counts(""), [1, 2, 3]);
    assert_eq!(counts("COUNT = { 2, 5 }"), [2, 3, 4, 5]);
    assert_eq!(counts("COUNT = 0"), [0]);
    // The top has 1.28 square metres.
    assert_eq!(counts("COUNT = 20, DENSITY = 3"), [4]);
    assert_eq!(counts("COUNT = 2, DENSITY = 3"), [2]);
    assert_eq!(counts("COUNT = 2, DENSITY = 0.01"), [1]);
    assert_eq!(counts("CHANCE = 0"), [0]);
    assert_near(mean(&desk_rule("COUNT = 1, CHANCE = 0.3", DIE), &alone("Desk/Plain"), "Die"), 0.3, 0.05);
}

#[test]
fn chance_is_rolled_once_per_host_and_a_miss_gives_no_level_away() {
    let library =
        rules(&(one("a", "Shelf", "LEVEL = 'all'", "Tin") + &one("b", "Shelf", "LEVEL = 'all', CHANCE = 0.5", "Die")));
    let seen: BTreeSet<_> = seeds(&library, &alone("Shelf/Tall"), 50).map(|it| kinds(&it)).collect();
    assert_eq!(Vec::from_iter(seen), ["", "Die Die Die Die"]);
}

#[test]
fn personality_scales_counts_and_densities() {
    for (clutter, cleanliness, factor) in
        [(0.5, 0.5, 1.0), (0.0, 0.5, 0.4), (1.0, 0.5, 1.6), (0.5, 0.0, 1.3), (0.5, 1.0, 0.7)]
    {
        let mut desk = alone("Desk/Plain");
        first_room(&mut desk).character.personality =
            Personality { clutter: Some(clutter), cleanliness: Some(cleanliness) };
        assert_near(mean(&desk_rule("COUNT = 3", DIE), &desk, "Die"), 3.0 * factor, 0.06);
        let capped = dress(&desk_rule("COUNT = 100, DENSITY = 10", DIE), &desk, 0);
        assert_eq!(capped.placements().count() as f64, (12.8 * factor).ceil());
    }
}

#[test]
fn personality_comes_from_the_room_then_the_building_then_the_grammar() {
    let rule = file("all", "", &format!("{{ ID = 'a', ON = 'Desk', COUNT = 10, PROPS = {{ {DIE} }} }}"));
    let library =
        library(&[vec![rule, text("Rooms/x.ulroom", "return { NAME = 'squat', PERSONALITY = { CLUTTER = 1 } }")]]);
    let count = |scene: &_| dress(&library, scene, 0).placements().count();
    let mut desk = alone("Desk/Plain");
    desk.buildings[0].character.grammar = Some("Squat".into());
    assert_eq!(count(&desk), 16);
    desk.buildings[0].character.personality.clutter = Some(0.0);
    assert_eq!(count(&desk), 4);
    first_room(&mut desk).character.personality.clutter = Some(0.5);
    assert_eq!(count(&desk), 10);
}

#[test]
fn weight_and_an_entrys_chance_set_the_odds() {
    let (desk, never) = (alone("Desk/Plain"), "{ LEAD = 'Product/Jar', WEIGHT = 0 }");
    let library = desk_rule("COUNT = 4", &format!("{DIE}, {{ LEAD = 'Product/Tin', WEIGHT = 3 }}, {never}"));
    assert_near(mean(&library, &desk, "Tin"), 3.0, 0.1);
    assert_eq!(mean(&library, &desk, "Jar"), 0.0);
    assert_near(mean(&desk_rule("COUNT = 4", "{ LEAD = 'Product/Die', CHANCE = 0.25 }"), &desk, "Die"), 1.0, 0.1);
}

#[test]
fn max_and_required_are_per_host() {
    let props =
        "{ LEAD = 'Product/Tin', MAX = 2, WEIGHT = 1000 }, { LEAD = 'Product/Jar', REQUIRED = true, WEIGHT = 1000 }";
    let library = desk_rule("COUNT = 3, LEVEL = 'all'", &format!("{props}, {DIE}"));
    for dresser in seeds(&library, &alone("Desk/Hutch"), 50) {
        assert_eq!(kinds(&dresser), "Die Die Die Jar Tin Tin");
    }
    assert_eq!(kinds(&dress(&desk_rule("COUNT = 0", props), &alone("Desk/Plain"), 0)), "Jar");
    let more = desk_rule("COUNT = 5", "{ LEAD = 'Product/Jar', REQUIRED = true, MAX = 3 }");
    assert_eq!(kinds(&dress(&more, &alone("Desk/Plain"), 0)), "Jar Jar Jar");
}

#[test]
fn a_required_entry_that_does_not_fit_is_reported() {
    let library =
        rules("{ ID = 'a', ON = { 'Stool', 'Bar' }, PROPS = {\n{ LEAD = 'Product/Rod', REQUIRED = true } } }");
    assert_eq!(dress(&library, &alone("Bar"), 0).warnings(), []);
    let [warning] = &dress(&library, &alone("Stool"), 0).warnings()[..] else { panic!("not one warning") };
    assert_says(warning, "all.uldressing:3:1: the `REQUIRED` entry `Product/Rod` does not fit on `b/r/h`");
}

#[test]
fn a_lead_draws_each_match_and_match_narrows_it() {
    let drawn = |entry: &str| {
        let dresser = dress(&desk_rule("COUNT = 20", entry), &alone("Desk/Plain"), 0);
        Vec::from_iter(placed(&dresser).into_iter().map(|it| it.piece).collect::<BTreeSet<_>>())
    };
    assert_eq!(drawn("{ LEAD = 'product/mug' }"), ["Product/Mug/Blue", "Product/Mug/Plain"]);
    assert_eq!(drawn("{ LEAD = 'Product/Mug', MATCH = 'enamel' }"), ["Product/Mug/Blue"]);
    assert_eq!(drawn("{ LEAD = 'Product/Mug', NOT_MATCH = 'BLU' }"), ["Product/Mug/Plain"]);
}

#[test]
fn an_id_is_the_host_the_rule_the_entry_and_an_ordinal() {
    let twins = "{ LEAD = 'Product/Tin', REQUIRED = true }, { LEAD = 'Product/Tin', REQUIRED = true }";
    let library = desk_rule("COUNT = 4", &format!("{twins}, {{ LEAD = 'Product/Die', ID = 'lucky' }}"));
    let dresser = dress(&library, &alone("Desk/Plain"), 0);
    assert_eq!(ids(&dresser, "Die"), ["b/r/h/a:lucky#0", "b/r/h/a:lucky#1"]);
    assert_eq!(Client::new(&dresser).0.len(), 4);
    assert!(placed(&dresser).iter().all(|it| it.on == "b/r/h" && it.set == "test" && it.kind.name() == "prop"));
}

#[test]
fn long_wall_hung_and_legacy_pieces_are_not_props() {
    assert_eq!(kinds(&dress(&rules(&one("a", "Desk", "", "Rod")), &alone("Desk/Plain"), 0)), "Rod");
    for prop in ["Pole", "Clock", "Urn"] {
        let mut dresser = dress(&rules(&one("a", "Desk", "", prop)), &alone("Desk/Plain"), 0);
        assert_eq!(kinds(&dresser), "");
        assert_says(&dresser.warnings()[0], "can be a prop");
        assert_eq!(reason(&mut dresser, prop), Reason::NoPiece);
    }
    assert_eq!(kinds(&dress(&rules(&one("a", "Desk", "", "Die")), &alone("Desk/Old"), 0)), "");
    assert_eq!(kinds(&dress(&rules(&one("a", "Ledge", "", "Die")), &alone("Ledge"), 0)), "Die");
}

#[test]
fn one_unknown_lead_warns_and_the_rest_are_placed() {
    let props = ["Tin", "Jar", "Die", "Mug", "Botle"].map(|name| format!("\n{{ LEAD = 'Product/{name}', MAX = 1 }},"));
    let library = desk_rule("COUNT = 4", &props.concat());
    for dresser in seeds(&library, &alone("Desk/Plain"), 20) {
        assert_eq!(kinds(&dresser), "Die Jar Mug Tin");
        assert_says(&dresser.warnings()[0], "all.uldressing:7:");
    }
    assert_says(
        &library.check(None)[0],
        "all.uldressing:7:10: `Product/Botle` names no piece (did you mean `Product/Bottle`?)",
    );
}

#[test]
fn twenty_plates_on_a_stool_are_counted_and_refused() {
    let library = rules("{ ID = 'a', ON = 'Stool', COUNT = 20, PROPS = { { LEAD = 'Product/Plate' } } }");
    for mut dresser in seeds(&library, &alone("Stool"), 20) {
        assert_eq!((assert_sound(&dresser).len(), dresser.totals().refused), (1, 19));
        assert_says(dresser.explain("b/r/h").unwrap(), "wanted 20, placed 1, refused 19");
    }
}
