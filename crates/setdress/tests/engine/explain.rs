//! Any host can say why it is as it is, and many seeds can be summed up.

use setdress::{Dresser, survey::Survey};

use crate::{shops::set_stock, support::*};

fn told(dresser: &mut Dresser, id: &str) -> String {
    dresser.explain(id).unwrap().to_string()
}

#[test]
fn six_bare_hosts_give_six_reasons() {
    let rules = [
        one("spire", "Spire", "", "Tin"),
        one("off", "Worktop", "", "Tin"),
        one("chance", "Table", "CHANCE = 0", "Tin"),
        one("low", "Shelf", "LEVEL = 'bottom'", "Bottle"),
        one("stool", "Stool", "", "Tin"),
    ];
    let library = library(&[vec![file("a", "", &rules.concat()), file("b", "", "{ ID = 'off', OFF = true }")]]);
    let hosts = [
        ("Spire", "it has no level"),
        ("Bar", "no rule's `ON` matches"),
        ("Worktop", "switched off by `OFF` (mod0/Rooms/Dressing/b.uldressing:2:1)"),
        ("Table/Dining", "`CHANCE` missed"),
        ("Shelf/Cramped", "0.30 m tall, and the headroom is 0.18 m"),
        ("Stool", "the furniture `pillar` is in the way"),
    ];
    for (host, reason) in hosts {
        let pillar = at("pillar", "Pillar", 0.0, if host == "Stool" { 0.0 } else { 5.0 }, 0.0);
        let mut dresser = dress(&library, &scene([piece("h", host), pillar]), 0);
        assert_eq!(kinds(&dresser), "");
        let text = told(&mut dresser, "b/r/h");
        assert!(hosts.iter().all(|(_, other)| text.contains(other) == (*other == reason)), "{text}");
    }
}

#[test]
fn a_host_is_never_silently_empty() {
    let said = |rule: &str| told(&mut dress(&rules(rule), &alone("Bar"), 0), "b/r/h");
    assert_says(said("{ ID = 'a', ON = 'Bar', STOCK = 'shop' }"), "no shop");
    assert_says(said("{ ID = 'a', ON = 'Bar', PROPS = {} }"), "nothing is left to draw");
    assert_says(said("{ ID = 'a', ON = 'Bar', COUNT = 3, PROPS = { { LEAD = 'Product/Tin', MAX = 1 } } }"), "`MAX`");

    let mut dresser = dress(&rules(&one("a", "Bar", "", "Tin")), &alone("Bar"), 0);
    apply(&mut dresser, take("b/r/h/a:Product/Tin#0"));
    assert_says(told(&mut dresser, "b/r/h"), "not shown: 1");
    let mut shop = dress(&library(&[grocer("")]), &house([crate::shops::shop("r")]), 0);
    let sold_out = apply(&mut shop, set_stock("b", "beans", 0)).removed;
    assert_says(told(&mut shop, &sold_out[0]), "too few left");
}

#[test]
fn a_story_has_the_rules_tried_the_rolls_and_the_counts() {
    let rule = "{ ID = 'b', ON = 'Desk', COUNT = { 2, 9 }, DENSITY = 4, PROPS = { { LEAD = 'Product/Mug' } } }";
    let library = rules(&(one("a", "Desk", "", "Tin") + rule));
    for mut dresser in seeds(&library, &alone("Desk/Plain"), 30) {
        let (hash, (counts, _)) = (dresser.hash(), outcome(&mut dresser));
        assert_eq!((counts.cap, counts.wanted), (Some(6), counts.rolled.min(6)));
        assert_eq!((counts.placed as usize, dresser.hash()), (dresser.placements().count(), hash));
        let text = told(&mut dresser, "b/r/h");
        assert_says(&text, "b (mod0/Rooms/Dressing/all.uldressing:3:1): wins");
        assert_says(&text, "a (mod0/Rooms/Dressing/all.uldressing:2:1): its levels are already taken");
        dresser.leave("b/r").unwrap();
        assert_eq!((told(&mut dresser, "b/r/h"), dresser.placements().count()), (text, 0));
    }
}

#[test]
fn an_object_says_where_it_came_from_and_where_it_is() {
    let (mut dresser, id) = (dress(&rules(&one("a", "Bar", "", "Tin")), &alone("Bar"), 0), "b/r/h/a:Product/Tin#0");
    assert_says(
        told(&mut dresser, id),
        "placed by the rule `a`, entry `Product/Tin` (mod0/Rooms/Dressing/all.uldressing:2:",
    );
    apply(&mut dresser, take(id));
    assert_says(told(&mut dresser, id), "inventory");
    apply(&mut dresser, put(id, "b/r"));
    apply(&mut dresser, remove("b/r/h"));
    assert_says(told(&mut dresser, id), "on the floor of b/r");
    for unknown in ["", "b", "b/r", "b/r/x", "b/r/h/a:x#0"] {
        assert!(dresser.explain(unknown).is_err(), "{unknown}");
    }
}

#[test]
fn a_survey_counts_props_and_bare_hosts() {
    let props = "{ LEAD = 'Product/Tin', WEIGHT = 3 }, { LEAD = 'Product/Jar' }, { LEAD = 'Product/Rod', WEIGHT = 0 }";
    let library =
        rules(&format!("{{ ID = 'a', ON = {{ 'Bar', 'Spire' }}, COUNT = 4, CHANCE = 0.5, PROPS = {{ {props} }} }}"));
    let scene = scene([piece("h", "Bar"), at("spire", "Spire", 5.0, 0.0, 0.0)]);
    let survey = Survey::new(&library, &scene, 0, 1000, &|_| ()).unwrap();
    let (bar, entry) = (survey.hosts["b/r/h"], |id: &str| survey.entries[&("a".into(), id.into())]);
    assert_near(bar.seeds.into(), 500.0, 50.0);
    assert_eq!((bar.objects, survey.hosts["b/r/spire"].seeds), (u64::from(bar.seeds) * 4, 0));
    assert_near(entry("Product/Tin").objects as f64 / bar.objects as f64, 0.75, 0.03);
    assert_eq!((entry("Product/Rod").seeds, survey.pieces["Product/Jar"]), (0, entry("Product/Jar")));
}
