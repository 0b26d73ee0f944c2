//! A rule's `SITE`: the fields that go with it, and the defaults that it brings.

use std::collections::BTreeSet;

use glam::Vec3;
use setdress_core::{
    Name, Problem,
    content::{Count, Edge, Filter, Habitat, Kind, Rule, SiteKind, Span},
};

use super::{
    entry,
    lua::{Fields, Value},
    species,
};

/// One value of `SITE`.
struct Site {
    name: &'static str,
    /// The default `KIND`.
    kind: Kind,
    /// The default `ON`. Without one, `ON` is required.
    on: Option<&'static str>,
    /// The fields that mean something only at some sites.
    fields: &'static [&'static str],
    /// Reads those, and sets any other default.
    read: fn(&Fields, &mut Rule),
}

const BUILDING: Option<&str> = Some("Building");
/// Marks a site on the land, which is no host, so that `ON` means nothing there.
const LAND: Option<&str> = Some("");
const LINE: &[&str] = &["TO", "REACH", "SAG", "HEADROOM", "GAP", "COLOUR", "COLOR"];

/// A site of plants.
macro_rules! growth {
    ($name:literal, $habitat:ident, $kind:ident, $on:expr, [$($field:literal),*]) => {
        Site {
            name: $name,
            kind: Kind::$kind,
            on: $on,
            fields: &[
                "SCALE", "TINTS", "PATCHY", "PATCH", "OPENNESS", "SHADE", "WETNESS", "DAMP", "SLOPE", $($field),*
            ],
            read: |fields, rule| species::read(fields, rule, Habitat::$habitat),
        }
    };
}

/// The first is the default.
const SITES: &[Site] = &[
    Site { name: "level", kind: Kind::Prop, on: None, fields: &["LEVEL", "CLEAR"], read: |_, _| () },
    Site { name: "wall_foot", kind: Kind::Clutter, on: BUILDING, fields: &["DEPTH"], read: wall_foot },
    Site { name: "around", kind: Kind::Clutter, on: None, fields: &["DEPTH"], read: around },
    Site { name: "roof", kind: Kind::Chimney, on: BUILDING, fields: &[], read: |_, rule| rule.site = SiteKind::Roof },
    Site { name: "eaves", kind: Kind::Nest, on: BUILDING, fields: &[], read: |_, rule| rule.site = SiteKind::Eaves },
    Site { name: "post", kind: Kind::Post, on: None, fields: &[], read: |_, rule| rule.site = SiteKind::Post },
    Site { name: "gap", kind: Kind::Laundry, on: None, fields: LINE, read: gap },
    growth!("ground", Ground, Grass, LAND, ["PAINT"]),
    growth!("shore", Shore, Reed, LAND, ["PAINT", "WATER_DEPTH"]),
    growth!("water", Water, Lily, LAND, ["PAINT", "WATER_DEPTH"]),
    growth!("wall_base", WallBase, Grass, BUILDING, []),
    growth!("climb", Climb, Ivy, BUILDING, ["HEIGHT", "SPREAD"]),
    growth!("wall_face", WallFace, Moss, BUILDING, ["HEIGHT"]),
    growth!("roof_face", RoofFace, Moss, BUILDING, []),
    growth!("piece_face", PieceFace, Moss, None, []),
];

/// Those of every site.
pub fn fields() -> impl Iterator<Item = &'static str> {
    SITES.iter().flat_map(|site| site.fields).copied().collect::<BTreeSet<_>>().into_iter()
}

/// A rule with its site and hosts, and otherwise the defaults for that site.
pub fn blank_rule(id: Name, fields: &Fields) -> Rule {
    let known: Vec<_> = SITES.iter().map(|site| (site.name, site)).collect();
    let mut rule = Rule::new(id, None::<Name>);
    let site = match fields.get("SITE", |value| value.keyword(&known)) {
        Some(site) => site,
        None if fields.find("SITE").is_none() => &SITES[0],
        // What else is wrong depends on the site that was meant.
        None => return rule,
    };
    let ignored = self::fields().filter(|key| !site.fields.contains(key));
    for (field, _) in ignored.chain((site.kind == Kind::Prop).then_some("KIND")).filter_map(|key| fields.find(key)) {
        let message = format!("`{}` is ignored where `SITE` is \"{}\"", field.key, site.name);
        fields.problems.add(Problem::warning(message).at(&field.origin));
    }
    rule.kind = site.kind;
    rule.on = match site.on.filter(|_| fields.find("ON").is_none()) {
        LAND => Filter::default(),
        Some(on) => entry::narrowed(fields, vec![on.into()], fields.origin),
        None => entry::filter(fields, "ON", "a rule"),
    };
    (site.read)(fields, &mut rule);
    rule
}

fn wall_foot(fields: &Fields, rule: &mut Rule) {
    rule.site = SiteKind::WallFoot { depth: fields.get("DEPTH", distance).unwrap_or(1.1) };
    rule.edge = Edge::Back;
}

fn around(fields: &Fields, rule: &mut Rule) {
    rule.site = SiteKind::Around { depth: fields.get("DEPTH", distance).unwrap_or(2.0) };
}

fn gap(fields: &Fields, rule: &mut Rule) {
    let to = fields.find("TO").map(|_| Filter {
        origin: fields.require("TO", "a rule").clone(),
        paths: fields.names("TO", Value::path).unwrap_or_default(),
        ..Filter::default()
    });
    let colour = fields.get("COLOUR", colour).or(fields.get("COLOR", colour));
    rule.count = Count::exactly(1);
    rule.site = SiteKind::Gap(Box::new(Span {
        to: to.unwrap_or_else(|| rule.on.clone()),
        reach: fields.get("REACH", |value| value.range(distance)).unwrap_or([2.0, 6.0]),
        sag: fields.get("SAG", Value::fraction).unwrap_or(0.06),
        headroom: fields.get("HEADROOM", distance).unwrap_or(2.3),
        gap: fields.get("GAP", |value| value.range(entry::length)).unwrap_or([0.05, 0.25]),
        colour: colour.unwrap_or_else(|| setdress_kit::linear(0xd9cdb4)),
    }));
}

pub fn distance(value: &Value) -> Result<f32, Problem> {
    value.number(0.0..=SiteKind::FARTHEST.into()).map_err(|problem| problem.hint("lengths are metres"))
}

pub fn colour(value: &Value) -> Result<Vec3, Problem> {
    let text = value.name()?;
    let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
    let srgb = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
    srgb.map(setdress_kit::linear).ok_or_else(|| value.should_be("a colour such as \"#d9cdb4\""))
}
