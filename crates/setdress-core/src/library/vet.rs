//! Refuses numbers that mean nothing. The readers refuse them first, but content built in memory passes no reader.

use crate::{
    Origin, Problem,
    content::{Count, DeclaredLevel, Form, Layout, Mod, Piece, Prop, Rule, SiteKind, Species, Statement},
};

/// The most entries in one chain of lead and member.
const DEEPEST_MEMBER: usize = 16;

/// A field, and whether its value can be used.
type Field = (&'static str, bool);

pub(super) fn vet(content: &Mod) -> Result<(), Problem> {
    content.sets.iter().flat_map(|set| &set.pieces).try_for_each(vet_piece)?;
    for statement in content.dressings.iter().flat_map(|dressing| &dressing.statements) {
        match statement {
            Statement::Define(rule) => vet_rule(rule)?,
            Statement::Amend(amendment) => amendment.add.iter().try_for_each(|prop| vet_prop(prop, 1))?,
            Statement::Off(..) => {}
        }
    }
    for grammar in &content.grammars {
        let kept = grammar.personality;
        let fields =
            [("CLUTTER", kept.clutter.is_none_or(is_share)), ("CLEANLINESS", kept.cleanliness.is_none_or(is_share))];
        require(&fields, &grammar.name, &grammar.origin)?;
    }
    let mut items = content.items.iter();
    items.try_for_each(|item| require(&[("Price", item.price.is_none_or(is_amount))], &item.id, &item.origin))
}

fn vet_piece(piece: &Piece) -> Result<(), Problem> {
    piece.levels.iter().flatten().try_for_each(|DeclaredLevel { height, outline, headroom }| {
        let is_polygon = outline.as_ref().is_none_or(|points| points.len() > 2 && points.iter().all(|p| p.is_finite()));
        let fields =
            [("height", is_amount(*height)), ("outline", is_polygon), ("headroom", headroom.is_none_or(is_amount))];
        require(&fields, &piece.name, &piece.origin)
    })
}

fn vet_rule(rule: &Rule) -> Result<(), Problem> {
    let fields = [
        ("COUNT", is_count(rule.count)),
        ("DENSITY", rule.density.is_none_or(is_amount)),
        ("CHANCE", is_share(rule.chance)),
        ("CLEAR", rule.clear.is_none_or(|size| is_amount(size.x) && is_amount(size.y))),
        ("FILL", !matches!(rule.layout, Layout::Stock { fill } if !is_share(fill))),
    ];
    require(&fields, &rule.id, &rule.origin)?;
    let is_range = |[least, most]: [f32; 2], limit: f32| 0.0 <= least && least <= most && most <= limit;
    let of_site = match &rule.site {
        SiteKind::WallFoot { depth } | SiteKind::Around { depth } => {
            vec![("DEPTH", is_range([0.0, *depth], SiteKind::FARTHEST))]
        }
        SiteKind::Gap(span) => vec![
            ("REACH", is_range(span.reach, SiteKind::FARTHEST)),
            ("GAP", is_range(span.gap, SiteKind::FARTHEST)),
            ("SAG", is_share(span.sag)),
            ("HEADROOM", is_amount(span.headroom)),
        ],
        SiteKind::Growth(species) => vec![
            ("DENSITY", rule.density.is_none_or(|density| density <= Species::DENSEST)),
            ("SCALE", is_range(species.scale, Species::LARGEST) && species.scale[1] > 0.0),
            ("TINTS", species.tints.iter().all(|tint| tint.to_array().into_iter().all(is_share))),
            ("PATCHY", is_share(species.patchy)),
            ("PATCH", is_range([0.05, species.patch], SiteKind::FARTHEST)),
            ("HEIGHT", is_range(species.height, SiteKind::FARTHEST)),
            ("SPREAD", is_range(species.spread, SiteKind::FARTHEST)),
            ("likes", species.likes.iter().all(|(_, [least, most])| least <= most)),
        ],
        _ => Vec::new(),
    };
    require(&of_site, &rule.id, &rule.origin)?;
    rule.props.iter().try_for_each(|prop| vet_prop(prop, 1))
}

fn vet_prop(prop: &Prop, depth: usize) -> Result<(), Problem> {
    if depth > DEEPEST_MEMBER {
        return Err(Problem::error(format!("members nest more than {DEEPEST_MEMBER} deep")).at(&prop.origin));
    }
    let form = match prop.form {
        Form::Single => ("", true),
        Form::Row(count) => ("ROW", is_count(count)),
        Form::Stack(count) => ("STACK", is_count(count)),
    };
    let fields =
        [form, ("WEIGHT", is_amount(prop.weight)), ("CHANCE", is_share(prop.chance)), ("TURN", prop.turn.is_finite())];
    require(&fields, &prop.name(), &prop.origin)?;
    prop.otherwise.iter().try_for_each(|other| vet_prop(other, depth + 1))?;
    prop.with.iter().try_for_each(|member| {
        let [near, far] = member.gap;
        let fields = [("COUNT", is_count(member.count)), ("GAP", is_amount(near) && is_amount(far) && near <= far)];
        require(&fields, &member.prop.name(), &member.prop.origin)?;
        vet_prop(&member.prop, depth + 1)
    })
}

fn require(fields: &[Field], owner: &str, origin: &Origin) -> Result<(), Problem> {
    fields.iter().find(|(_, is_usable)| !is_usable).map_or(Ok(()), |(field, _)| {
        let hint = "numbers are finite and not negative, a share is at most 1, and a range runs from least to most";
        Err(Problem::error(format!("the `{field}` of `{owner}` is out of range")).at(origin).hint(hint))
    })
}

fn is_amount(number: f32) -> bool {
    (0.0..=f32::MAX).contains(&number)
}

fn is_share(number: f32) -> bool {
    (0.0..=1.0).contains(&number)
}

fn is_count(Count { min, max }: Count) -> bool {
    min <= max && max <= Count::LIMIT
}
