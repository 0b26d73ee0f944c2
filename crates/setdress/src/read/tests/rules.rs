use glam::Vec2;
use setdress_core::{
    Severity::{Error, Warning},
    content::*,
};

use super::*;

const PATH: &str = "Rooms/Dressing/test.uldressing";

fn statements(rules: &str) -> Vec<Statement> {
    clean(PATH, &format!("return {{ RULES = {{ {rules} }} }}")).dressings.remove(0).statements
}

fn defined(statement: &Statement) -> &Rule {
    let Statement::Define(rule) = statement else { panic!("{statement:?}") };
    rule
}

#[test]
fn every_field_is_read() {
    let text = r#"return { Name = "n", VENUES = "pub", grammars = { "a", "b" }, BASE = "home", PROP_SETS = "kit", RULES = {
{ ID = "r", ON = { "Desk\\Oak/" }, MATCH = "x", NOT_MATCH = "y", LEVEL = { "Shelves", 2 }, EDGE = "Center", COUNT = 4,
  DENSITY = 6, CHANCE = 0.5, LAYOUT = "clusters", CLEAR = { 0.5, 0.25 }, PROPS = {
  ID = "e", LEAD = "Mug", WEIGHT = 2, MAX = 3, REQUIRED = true, PER = "seat", CHANCE = 0.25, EDGE = "reach",
  FACE = "seat", TURN = -90, SAME = true, ROW = { 2, 4 },
  WITH = { { LEAD = "Spoon", SIDE = "BACK_RIGHT", GAP = 0.125, COUNT = { 0, 2 }, OPTIONAL = true, STACK = 2 } } } } } }"#;
    let file = clean(PATH, text).dressings.remove(0);
    assert_eq!(format!("{} {:?} {:?}", file.name, file.venues, file.grammars), r#"n ["pub"] ["a", "b"]"#);
    assert_eq!((file.base.unwrap().0, file.prop_sets), ("home".into(), vec!["kit".into()]));

    let at = |line, column| setdress_core::Origin { file: format!("mod/{PATH}").into(), line, column };
    let lead = |path: &str, origin| Filter { paths: vec![path.into()], origin, ..Filter::default() };
    let spoon = Prop {
        lead: lead("Spoon", at(6, 21)),
        form: Form::Stack(Count::exactly(2)),
        origin: at(6, 12),
        ..Prop::new("")
    };
    let count = Count { min: 0, max: 2 };
    let mug = Prop {
        kind: None,
        otherwise: None,
        id: Some("e".into()),
        lead: lead("Mug", at(4, 20)),
        weight: 2.0,
        max: Some(3),
        required: true,
        per_seat: true,
        chance: 0.25,
        edge: Some(Edge::Reach),
        face: Some(Face::Seat),
        turn: -90.0,
        same: true,
        form: Form::Row(Count { min: 2, max: 4 }),
        with: vec![Member { prop: spoon, side: Side::BackRight, gap: [0.125; 2], count, optional: true }],
        origin: at(3, 82),
    };
    let rule = Rule {
        site: setdress_core::content::SiteKind::Level,
        kind: setdress_core::Kind::Prop,
        id: "r".into(),
        on: Filter { any_of: vec!["x".into()], none_of: vec!["y".into()], ..lead("Desk/Oak", at(2, 18)) },
        levels: vec![LevelPick::Shelves, LevelPick::Number(2)],
        edge: Edge::Centre,
        count: Count::exactly(4),
        density: Some(6.0),
        chance: 0.5,
        layout: Layout::Clusters,
        clear: Some(Vec2::new(0.5, 0.25)),
        props: vec![mug],
        origin: at(2, 1),
    };
    assert_eq!(file.statements, [Statement::Define(rule)]);
}

#[test]
fn rules_are_packed_stocked_switched_off_and_amended() {
    let all = statements(
        "{ ID = 'a', ON = 'Desk', LAYOUT = 'packed', PROPS = {} }, { ID = 'b', ON = 'Shelf', STOCK = 'shop', FILL = 0.5 },
         { ID = 'c', OFF = true, ON = 'Desk' }, { ID = 'd', REMOVE = 'Radio', ADD = { LEAD = 'Fan' } }",
    );
    assert_eq!(defined(&all[0]).count, Count::exactly(Count::LIMIT));
    assert_eq!(defined(&all[1]).layout, Layout::Stock { fill: 0.5 });
    assert!(matches!(&all[2], Statement::Off(id, _) if id == "c"));
    assert!(matches!(&all[3], Statement::Amend(change) if change.remove == ["Radio"] && change.add.len() == 1));
}

#[test]
fn groups_come_from_any_mod_and_yield_to_the_fields_beside_them() {
    let first = "return { GROUPS = { drink = { LEAD = 'Mug' }, cover = { LEAD = 'Plate', MAX = 2, WEIGHT = 3, STACK = 2,
        WITH = { GROUP = 'drink', SIDE = 'left' } } },
        RULES = { ID = 'r', ON = 'Table', PROPS = { { GROUP = 'Cover', max = 4, ROW = 3 }, { GROUP = 'late', ID = 'x' } } } }";
    let second = "return { GROUPS = { DRINK = { LEAD = 'Glass', WEIGHT = 9, GAP = 0 }, late = { GROUP = 'drink' } } }";
    let mods = Mods::read(&[in_memory(&[(PATH, first)]), in_memory(&[(PATH, second)])]).unwrap();
    assert_eq!(mods.warnings, []);
    let [cover, late] = &defined(&mods.content[0].dressings[0].statements[0]).props[..] else { panic!() };
    assert_eq!((cover.id.as_deref(), cover.max, cover.weight), (Some("cover"), Some(4), 3.0));
    assert_eq!(cover.form, Form::Row(Count::exactly(3)));
    let drink = &cover.with[0];
    assert_eq!((drink.prop.lead.paths[0].as_str(), drink.side, drink.gap), ("Glass", Side::Left, [0.0; 2]));
    assert_eq!((late.id.as_deref(), late.weight), (Some("x"), 9.0));
}

/// The problems of a file with these rules. They begin a line, so that they keep their columns.
fn in_rules(rules: &str) -> Vec<Problem> {
    let mut problems = problems_of(PATH, &format!("return {{ RULES = {{\n{rules} }} }}"));
    for problem in &mut problems {
        if let setdress_core::Place::File(origin) = &mut problem.place {
            origin.line -= 1;
        }
    }
    problems
}

#[test]
fn bad_rules_are_refused_by_name() {
    let cases = [
        ("{ ID = 'a', OFF = true }, { ID = §'A', OFF = true }", "duplicate"),
        ("{ ID = §'a:b', OFF = true }", "cannot hold `:`"),
        ("§{ OFF = true }", "needs `ID`"),
        ("§{ ID = 'a', PROPS = {} }", "needs `ON`"),
        ("{ ID = 'a', ON = §{}, PROPS = {} }", "`ON` is empty"),
        ("{ ID = 'a', ADD = {}, §COUNT = 2 }", "`COUNT` cannot go with `ADD`"),
        ("{ ID = 'a', ON = 'D', PROPS = {}, COUNT = §{ 5, 2 } }", "reversed range"),
        ("{ ID = 'a', ON = 'D', PROPS = {}, COUNT = { 1, §1001 } }", "from 0 to 1000"),
        ("{ ID = 'a', ON = 'D', PROPS = {}, COUNT = §1.5 }", "whole number"),
        ("{ ID = 'a', ON = 'D', PROPS = {}, CHANCE = §0/0 }", "from 0 to 1"),
        ("{ ID = 'a', ON = 'D', PROPS = {}, DENSITY = §1/0 }", "but is inf"),
        ("{ ID = 'a', ON = 'D', PROPS = {}, LEVEL = §'shelfs' }", "did you mean `shelves`"),
        ("{ ID = 'a', ON = 'D', PROPS = {}, LEVEL = §0 }", "from 1"),
        ("{ ID = 'a', ADD = { §'Mug' } }", "an entry should be a table"),
        ("{ ID = 'a', ADD = { { LEAD = 'M' }, §MAX = 1 } }", "is a list, but has the field `MAX`"),
        ("{ ID = 'a', ADD = { ID = §'#1', LEAD = 'M' } }", "cannot hold `#`"),
        ("{ ID = 'a', ADD = { { ID = 'x', LEAD = 'M' }, { ID = §'x', LEAD = 'N' } } }", "duplicate"),
        ("{ ID = 'a', ADD = { LEAD = 'M', ROW = 2, §STACK = 2 } }", "cannot go together"),
        ("{ ID = 'a', ADD = { GROUP = §'tea' } }", "names `tea`"),
        ("{ ID = 'a', ADD = §{ LEAD = 'M', ROW = 20, WITH = { LEAD = 'N', COUNT = 10, STACK = 5 } } }", "1000 objects"),
    ];
    check(Error, &cases, in_rules);
}

#[test]
fn slips_are_warned_of() {
    let cases = [
        ("{ ID = 'a', ON = 'D', PROPS = {}, §CUONT = 2 }", "did you mean `COUNT`"),
        ("§{ ID = 'a', ON = 'D' }", "no `PROPS` or `STOCK`"),
        ("{ ID = 'a', ON = 'D', §'E', PROPS = {} }", "no field name"),
        ("{ ID = 'a', ON = 'D', PROPS = {}, §FILL = 1 }", "without `STOCK`"),
        ("{ ID = 'a', ADD = { LEAD = 'M', WITH = { LEAD = 'N', §WEIGHT = 2 } } }", "a member has no field `WEIGHT`"),
    ];
    check(Warning, &cases, in_rules);
}

#[test]
fn every_problem_of_a_file_is_reported_once() {
    let text = "local mug = { LEAD = 'M', MAX = -1 }
        return { VENUE = 'x', RULES = { { ID = 'a', ADD = { mug, mug } }, { ID = 'b', ON = 3, PROPS = mug } } }";
    let severities: Vec<_> = problems_of(PATH, text).iter().map(|problem| problem.severity).collect();
    assert_eq!(severities, [Error, Error, Warning]);
}

#[test]
fn groups_are_bounded() {
    let chain = |length: usize, link: &dyn Fn(String) -> String| {
        let groups: String =
            (0..length).map(|i| format!("g{i} = {},", link(format!("{{ GROUP = 'g{}' }}", i + 1)))).collect();
        problems_of(PATH, &format!("return {{ GROUPS = {{ {groups} g{length} = {{ LEAD = 'M' }} }} }}"))
    };
    let says =
        |problems: Vec<Problem>, words| assert!(problems.iter().any(|p| p.message.contains(words)), "{problems:?}");
    assert_eq!(chain(7, &|next| format!("{{ LEAD = 'M', WITH = {next} }}")), []);
    says(chain(8, &|next| next), "more than 8 deep");
    says(chain(7, &|next| format!("{{ LEAD = 'M', WITH = {{ {} }} }}", (next + ",").repeat(30))), "values in entries");
    let ring = "return { GROUPS = { a = { GROUP = 'b' }, b = { LEAD = 'M', WITH = { GROUP = 'a' } } } }";
    says(problems_of(PATH, ring), "cycle: a -> b -> a");
}
