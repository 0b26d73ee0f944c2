//! `.ulshop` and `.ulitem` files, which may carry other fields for the game, and `room_objects.json`.

use std::{collections::BTreeMap, sync::Arc};

use setdress_core::{
    Name, Origin, Problem,
    content::{Item, Shop, ShopLine},
};

use super::{
    Problems,
    budget::{MAX_JSON_BYTES, MAX_OBJECTS},
    json::{Located, Pairs, PiecePath, Text, from_json},
    lua::{Fields, Value},
    names, repeated,
};
use crate::allowance::admit_json;

pub fn shop(stem: &Name, file: &Fields) -> Shop {
    file.warn_of_unnamed("a shop file");
    let lines = file.list("ITEMS", |value| {
        let origin = value.origin.clone();
        let Some(fields) = value.as_table().and_then(|_| Fields::of(value, "a line", file.problems)) else {
            return Ok(ShopLine { item: value.name()?, stock: None, origin });
        };
        Ok(ShopLine {
            origin: fields.require("ITEM", "a limited line").clone(),
            item: fields.get("ITEM", Value::name).unwrap_or_default(),
            stock: fields.get("STOCK", |value| value.whole(0, u32::MAX)),
        })
    });
    if file.find("ITEMS").is_none() {
        let problem = Problem::warning("this shop has no `ITEMS`, so its shelves stay bare");
        file.problems.add(problem.at(file.origin).hint("write `ITEMS = {}` if that is meant"));
    }
    Shop {
        name: file.get("NAME", Value::name).unwrap_or_else(|| stem.clone()),
        venues: file.names("VENUES", Value::name).unwrap_or_default(),
        lines: lines.unwrap_or_default(),
        origin: file.origin.clone(),
    }
}

pub fn item(stem: &Name, file: &Arc<str>, text: &str, problems: &Problems) -> Item {
    let origin = Origin { file: file.clone(), line: 0, column: 0 };
    let mut item = Item { id: stem.clone(), name: stem.clone(), piece: None, price: None, origin };
    if text.trim().is_empty() {
        problems.add(Problem::warning("the file is empty").at(&item.origin));
    }
    let mut lines = BTreeMap::new();
    for (line, number) in text.lines().zip(1..) {
        let from = |rest: &str| {
            let column = 1 + line[..line.len() - rest.trim_start().len()].chars().count() as u32;
            Origin { file: file.clone(), line: number, column }
        };
        if line.trim().is_empty() || ["#", "--", "//", ";"].iter().any(|mark| line.trim_start().starts_with(mark)) {
            continue;
        }
        let Some((key, rest)) = line.split_once(':') else {
            problems.add(Problem::warning("this line is not `Key: value`, so it is ignored").at(&from(line)));
            continue;
        };
        let value = rest.trim();
        let value = value.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(value);
        let key = key.trim();
        let read = match names::folded(key).as_str() {
            _ if value.is_empty() => continue,
            "name" => names::name(value).map(|name| item.name = name),
            "price" => price(value).map(|price| item.price = Some(price)),
            "piece" => names::piece_path(value).map(|path| (item.piece, item.origin) = (Some(path), from(rest))),
            _ => continue,
        };
        problems.note(read.map_err(|problem| super::about(key, problem).at(&from(rest))));
        if let Some(earlier) = lines.insert(names::folded(key), number) {
            problems.add(repeated(key, earlier).at(&from(line)));
        }
    }
    item
}

/// Takes a currency sign on either side, and a decimal comma where it cannot be a thousands mark.
fn price(text: &str) -> Result<f32, Problem> {
    let amount = text.trim_matches(|c| matches!(c, '$' | '£'..='¥' | '₠'..='₿') || c.is_whitespace());
    let amount = match amount.split_once(',') {
        Some((whole, cents)) if matches!(cents.len(), 1 | 2) => format!("{whole}.{cents}"),
        _ => amount.to_owned(),
    };
    amount.parse().ok().filter(|price: &f32| price.is_finite() && *price >= 0.0).ok_or_else(|| {
        Problem::error(format!("should be a number, 0 or more, but is `{text:.60}`"))
            .hint("write it like 1500 or 1.50, with no thousands mark or unit")
    })
}

pub fn room_objects(file: &Arc<str>, text: &str, problems: &Problems) -> Option<Vec<(Name, Name)>> {
    problems.note(admit_json(file, text, MAX_JSON_BYTES, MAX_OBJECTS))?;
    let (Pairs::<Located<PiecePath>, Text>(pairs), _) = problems.note(from_json(file, text))?;
    let mut lines = BTreeMap::new();
    let mut objects = BTreeMap::new();
    for (path, Text(item)) in pairs.into_iter().filter(|(path, _)| path.value.0 != "$schema") {
        let key = names::folded(&path.value.0);
        if let Some(earlier) = lines.insert(key.clone(), path.line) {
            problems.add(repeated(&path.value.0, earlier).at(&path.origin(file)));
        }
        objects.insert(key, (path.value.0, item));
    }
    Some(objects.into_values().collect())
}
