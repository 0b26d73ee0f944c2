//! The fields of a plant rule.

use setdress_core::{
    Problem,
    content::{Condition, Count, Habitat, Rule, SiteKind, Species},
};

use super::{
    lua::{Fields, Value},
    site::{colour, distance},
};

pub fn read(fields: &Fields, rule: &mut Rule, habitat: Habitat) {
    if let Some((field, _)) = fields.find("ON").filter(|_| habitat.is_land()) {
        let problem = Problem::warning("`ON` is ignored for plants of the land").at(&field.origin);
        fields.problems.add(problem.hint("to grow them by buildings, use `SITE = \"wall_base\"`"));
    }
    let default = Species::new(habitat);
    let scale = |value: &Value| value.number(0.01..=Species::LARGEST.into());
    let like = |(condition, field): (Condition, &'static str)| {
        let [least, most] = match condition {
            Condition::Slope => [0.0, 90.0],
            Condition::Depth => [-100.0, 100.0],
            _ => [0.0, 1.0],
        };
        Some((condition, fields.get(field, |value| value.range(|end| end.number(least..=most)))?))
    };
    let has_depth = matches!(habitat, Habitat::Shore | Habitat::Water);
    let conditions = Condition::ALL.into_iter().filter(|(condition, _)| has_depth || *condition != Condition::Depth);
    rule.count = Count::exactly(1);
    rule.site = SiteKind::Growth(Box::new(Species {
        habitat,
        paint: fields.get("PAINT", Value::name).filter(|_| habitat.is_land()),
        scale: fields.get("SCALE", |value| value.range(scale)).unwrap_or(default.scale),
        tints: fields.names("TINTS", colour).unwrap_or_default(),
        patchy: fields.get("PATCHY", Value::fraction).unwrap_or(default.patchy),
        patch: fields.get("PATCH", |value| value.number(0.05..=SiteKind::FARTHEST.into())).unwrap_or(default.patch),
        height: fields.get("HEIGHT", |value| value.range(distance)).unwrap_or(default.height),
        spread: fields.get("SPREAD", |value| value.range(distance)).unwrap_or(default.spread),
        likes: conditions.filter_map(like).collect(),
    }));
}
