//! `.uldressing` files and their rules.

use std::collections::BTreeMap;

use setdress_core::{
    Name, Problem,
    content::{Amendment, Count, Dressing, Layout, LevelPick, Rule, SiteKind, Species, Statement},
};

use super::{
    Amount, Problems,
    entry::{self, Entries},
    lua::{Fields, Value},
    names, site,
};

const LAYOUTS: [(&str, Layout); 3] =
    [("scatter", Layout::Scatter), ("clusters", Layout::Clusters), ("packed", Layout::Packed)];

/// The fields that define a rule, and so cannot go with `ADD` or `REMOVE`.
const DEFINING: [&str; 15] = [
    "SITE",
    "KIND",
    "ON",
    "MATCH",
    "NOT_MATCH",
    "LEVEL",
    "EDGE",
    "COUNT",
    "DENSITY",
    "CHANCE",
    "LAYOUT",
    "CLEAR",
    "STOCK",
    "FILL",
    "PROPS",
];

pub fn read<'a>(stem: &Name, file: &Fields<'a>, entries: &Entries<'a>) -> Dressing {
    let mut ids = BTreeMap::new();
    let rules = file.list("RULES", Ok).unwrap_or_default();
    let dressing = Dressing {
        name: file.get("NAME", Value::name).unwrap_or_else(|| stem.clone()),
        venues: file.names("VENUES", Value::name).unwrap_or_default(),
        grammars: file.names("GRAMMARS", Value::name).unwrap_or_default(),
        base: file.get("BASE", |value| Ok((value.name()?, value.origin.clone()))),
        prop_sets: file.names("PROP_SETS", Value::name).unwrap_or_default(),
        statements: rules.into_iter().filter_map(|rule| statement(rule, &mut ids, entries, file.problems)).collect(),
        origin: file.origin.clone(),
    };
    file.warn_of_the_rest("a dressing file");
    dressing
}

/// `ids` holds the line of each earlier rule of the file.
fn statement<'a>(
    value: &'a Value,
    ids: &mut BTreeMap<Name, u32>,
    entries: &Entries<'a>,
    problems: &'a Problems,
) -> Option<Statement> {
    problems.spend(Amount::Rules, 1, &value.origin).ok()?;
    let fields = Fields::of(value, "a rule", problems)?;
    let origin = value.origin.clone();
    fields.require("ID", "a rule");
    let id = fields.get("ID", |value| entry::unique(entry::id(value, &[':', '#'])?, value, ids)).unwrap_or_default();
    let off = fields.get("OFF", Value::flag) == Some(true);
    let change = fields.find("ADD").or(fields.find("REMOVE"));
    let defining = DEFINING.into_iter().chain(site::fields()).filter_map(|key| fields.find(key));
    let defining = defining.map(|found| found.0).min_by_key(|field| &field.origin);
    fields.warn_of_the_rest("a rule");

    // A rule that is switched off may keep its other fields, to be switched on again.
    Some(if off {
        Statement::Off(id, origin)
    } else if let Some((change, _)) = change {
        if let Some(field) = defining {
            let problem = Problem::error(format!("`{}` cannot go with `{}`", field.key, change.key)).at(&field.origin);
            problems
                .add(problem.hint("`ADD` and `REMOVE` change only the props; for more, write the whole rule again"));
        }
        let remove = fields.names("REMOVE", Value::name).unwrap_or_default();
        Statement::Amend(Amendment { id, remove, add: entries.props(&fields, "ADD"), origin })
    } else {
        Statement::Define(rule(id, &fields, entries))
    })
}

fn rule<'a>(id: Name, fields: &Fields<'a>, entries: &Entries<'a>) -> Rule {
    let default = site::blank_rule(id, fields);
    let layout = layout(fields).unwrap_or(default.layout);
    let count = if layout == Layout::Packed { Count::exactly(Count::LIMIT) } else { default.count };
    let densest = if matches!(default.site, SiteKind::Growth(_)) { Species::DENSEST.into() } else { 1e6 };
    Rule {
        kind: fields.get("KIND", entry::kind).unwrap_or(default.kind),
        levels: fields.names("LEVEL", level).unwrap_or(default.levels),
        edge: fields.get("EDGE", entry::edge).unwrap_or(default.edge),
        count: fields.get("COUNT", |value| entry::count(value, 0)).unwrap_or(count),
        density: fields.get("DENSITY", |value| value.number(0.0..=densest)),
        chance: fields.get("CHANCE", Value::fraction).unwrap_or(default.chance),
        layout,
        clear: fields.get("CLEAR", |value| value.pair(entry::length)).map(Into::into),
        props: entries.props(fields, "PROPS"),
        origin: fields.origin.clone(),
        ..default
    }
}

fn layout(fields: &Fields) -> Option<Layout> {
    let ignored = |key, reason| {
        if let Some((field, _)) = fields.find(key) {
            fields.problems.add(Problem::warning(format!("`{key}` is ignored {reason}")).at(&field.origin));
        }
    };
    if fields.find("STOCK").is_some() {
        fields.get("STOCK", |value| value.keyword(&[("shop", ())]));
        ignored("PROPS", "beside `STOCK`");
        ignored("LAYOUT", "beside `STOCK`");
        return Some(Layout::Stock { fill: fields.get("FILL", Value::fraction).unwrap_or(1.0) });
    }
    ignored("FILL", "without `STOCK`");
    let count = fields.find("COUNT").and_then(|(field, _)| field.value.as_float());
    if fields.find("PROPS").is_none() && count != Some(0.0) {
        let problem = Problem::warning("this rule has no `PROPS` or `STOCK`, so it leaves its levels bare");
        fields.problems.add(problem.at(fields.origin).hint("write `PROPS = {}` if that is meant"));
    }
    fields.get("LAYOUT", |value| value.keyword(&LAYOUTS))
}

fn level(value: &Value) -> Result<LevelPick, Problem> {
    match value.as_float() {
        Some(_) => Ok(LevelPick::Number(value.whole(1, Count::LIMIT.into())? as u16)),
        None => names::level(&value.name()?).map_err(|problem| problem.at(&value.origin)),
    }
}
