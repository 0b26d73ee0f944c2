use setdress_core::{
    Severity::{Error, Warning},
    content::{Kind, *},
};

use super::*;

const PATH: &str = "Rooms/Dressing/test.uldressing";

fn file(fields: &str) -> String {
    format!(r#"return {{ RULES = {{ {{ ID = "r", {fields} }} }} }}"#)
}

fn rule(fields: &str) -> Rule {
    let Statement::Define(rule) = clean(PATH, &file(fields)).dressings.remove(0).statements.remove(0) else { panic!() };
    rule
}

#[test]
fn each_site_brings_its_defaults() {
    let few = Count { min: 1, max: 3 };
    for (fields, site, kind, on, edge) in [
        (r#"SITE = "Wall foot""#, SiteKind::WallFoot { depth: 1.1 }, Kind::Clutter, "Building", Edge::Back),
        (r#"SITE = "around", ON = "Well""#, SiteKind::Around { depth: 2.0 }, Kind::Clutter, "Well", Edge::Any),
        (r#"SITE = "roof", KIND = "vent""#, SiteKind::Roof, Kind::Vent, "Building", Edge::Any),
        (r#"SITE = "eaves", ON = "Barn""#, SiteKind::Eaves, Kind::Nest, "Barn", Edge::Any),
        (r#"SITE = "post", ON = "Lamp""#, SiteKind::Post, Kind::Post, "Lamp", Edge::Any),
    ] {
        let rule = rule(&format!("{fields}, PROPS = {{}}"));
        assert_eq!((rule.site, rule.kind, &*rule.on.paths[0], rule.edge, rule.count), (site, kind, on, edge, few));
    }
    let line = rule(r#"SITE = "gap", ON = "Window", PROPS = {}"#);
    let SiteKind::Gap(span) = line.site else { panic!() };
    assert_eq!((span.to, span.reach, line.count, line.kind), (line.on, [2.0, 6.0], Count::exactly(1), Kind::Laundry));
}

#[test]
fn every_field_of_a_line_and_an_entry_is_read() {
    let line = rule(
        r##"SITE = "gap", ON = "Flag", TO = { "Wall" }, REACH = { 3, 20 }, SAG = 0.5, HEADROOM = 3, GAP = 0.25,
        COLOUR = "#FF0000", PROPS = { LEAD = "A", FACE = "anchor", ELSE = { LEAD = "B", KIND = "vent" } }"##,
    );
    let SiteKind::Gap(span) = line.site else { panic!() };
    assert_eq!((&*span.to.paths[0], span.reach, span.sag), ("Wall", [3.0, 20.0], 0.5));
    assert_eq!((span.headroom, span.gap, span.colour.round()), (3.0, [0.25; 2], glam::Vec3::X));
    let otherwise = line.props[0].otherwise.as_ref().unwrap();
    assert_eq!(
        (line.props[0].face, &*otherwise.lead.paths[0], otherwise.kind),
        (Some(Face::Seat), "B", Some(Kind::Vent))
    );
}

#[test]
fn mistakes_have_positions() {
    let problems = |text: &str| problems_of(PATH, text);
    let errors = [
        (r#"SITE = §"rof""#, "did you mean `roof`"),
        (r#"SITE = "roof", KIND = §"chimny""#, "did you mean `chimney`"),
        (r#"SITE = "wall_foot", DEPTH = §500"#, "`DEPTH` should be a number from 0 to 50"),
        (r#"SITE = "gap", ON = "Window", REACH = §{ 6, 2 }"#, "reversed"),
        (r#"SITE = "gap", ON = "Window", COLOUR = §"red""#, "a colour such as"),
    ];
    for (fields, words) in errors {
        check(Error, &[(&file(&format!("{fields}, PROPS = {{}}")), words)], problems);
    }
    check(Error, &[(r#"return { RULES = { §{ ID = "r", SITE = "gap", PROPS = {} } } }"#, "needs `ON`")], problems);
    check(Error, &[(r#"return { GROUPS = { a = { LEAD = "A", ELSE = { GROUP = §"a" } } } }"#, "cycle")], problems);
    check(Warning, &[(&file(r#"SITE = "roof", §SAG = 0, PROPS = {}"#), "ignored where `SITE` is \"roof\"")], problems);
    check(Warning, &[(&file(r#"ON = "Desk", §KIND = "clutter", PROPS = {}"#), "`KIND` is ignored")], problems);
}
