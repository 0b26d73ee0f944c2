//! Rooms and their furniture.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{self, Visitor},
};
use setdress_core::{
    Name,
    content::LevelPick,
    scene::{Furniture, Override, Pin, Room},
};

use super::{Id, PersonalityText, PinText, Point, Read, Seed, all, character, pose, scale};
use crate::read::{
    json::{Pairs, PiecePath, Scale, Size, Text, Texts, checked, refuse},
    names,
};

/// Furniture that is dressed together.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename = "room")]
pub struct RoomText {
    /// Unique in the building.
    id: Id,
    /// Mixed into its building's. Default: made from the id.
    seed: Option<Seed>,
    /// Its origin in the building, in metres.
    at: Option<Point>,
    /// Degrees about +Y; 90 turns +Z to +X.
    yaw: Option<f64>,
    /// Draws a floor and walls from the origin towards +X, +Y and +Z.
    size: Option<Size>,
    /// Such as `pub`. It chooses rules and shops.
    venue: Option<Text>,
    /// The name of a `.ulroom` file. It chooses rules, and gives sets and a personality.
    grammar: Option<Text>,
    /// Where its furniture and props come from. Default: its grammar's, or else every set.
    #[cfg_attr(test, schemars(with = "Option<Vec<Text>>"))]
    sets: Option<Texts>,
    personality: Option<PersonalityText>,
    furniture: Option<Vec<Read<FurnitureText, Furniture>>>,
}

/// A piece that someone placed.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename = "furniture")]
pub struct FurnitureText {
    /// Unique in the room.
    id: Id,
    /// A piece's name, such as `Desk/Oak`.
    piece: PiecePath,
    /// Mixed into its room's. Default: made from the group and the id.
    seed: Option<Seed>,
    /// The model's pivot in the room, in metres.
    at: Option<Point>,
    /// Degrees about +Y; 90 turns +Z to +X.
    yaw: Option<f64>,
    /// On top of the piece's own. A negative one mirrors.
    scale: Option<Scale>,
    /// Names furniture that belongs together, such as a table and its chairs.
    group: Option<Id>,
    /// `false` leaves it bare, and a rule's id gives it that rule. An object does either level by level.
    dressing: Option<Overrides>,
    /// Choices about single objects on it.
    pins: Option<Vec<Read<PinText, Pin>>>,
}

impl From<RoomText> for Room {
    fn from(text: RoomText) -> Self {
        Self {
            id: text.id.0,
            pose: pose(text.at, text.yaw),
            size: text.size.map(|size| size.0),
            character: character(text.venue, text.grammar, text.personality),
            sets: text.sets.map_or_else(Vec::new, |sets| sets.0),
            furniture: all(text.furniture),
            seed: text.seed.map(|seed| seed.0 as u32),
        }
    }
}

impl From<FurnitureText> for Furniture {
    fn from(text: FurnitureText) -> Self {
        Self {
            id: text.id.0,
            piece: text.piece.0,
            pose: pose(text.at, text.yaw),
            scale: scale(text.scale),
            group: text.group.map(|group| group.0),
            overrides: text.dressing.map_or_else(Box::default, |overrides| overrides.0.into()),
            seed: text.seed.map(|seed| seed.0 as u32),
            pins: all(text.pins).into(),
        }
    }
}

/// A furniture's `dressing`, or what it says of one level.
pub struct Overrides(Vec<Override>);

impl<'de> Deserialize<'de> for Overrides {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(OverridesVisitor).map(Self)
    }
}

struct OverridesVisitor;

impl<'de> Visitor<'de> for OverridesVisitor {
    type Value = Vec<Override>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("false, a rule's id, or an object of those by level")
    }

    fn visit_bool<E: de::Error>(self, dressed: bool) -> Result<Self::Value, E> {
        Ok(if dressed { Vec::new() } else { vec![Override { levels: None, rule: None }] })
    }

    fn visit_str<E: de::Error>(self, id: &str) -> Result<Self::Value, E> {
        Ok(vec![Override { levels: None, rule: Some(names::name(id).map_err(refuse)?) }])
    }

    fn visit_map<A: de::MapAccess<'de>>(self, object: A) -> Result<Self::Value, A::Error> {
        let Pairs::<Level, Overrides>(mut pairs) = Pairs::deserialize(de::value::MapAccessDeserializer::new(object))?;
        // The narrower key wins, so that the order of keys does not matter.
        pairs.sort_by_key(|(level, _)| match level.0 {
            LevelPick::Number(number) => (0, number),
            LevelPick::Top => (1, 0),
            LevelPick::Bottom => (2, 0),
            LevelPick::Shelves => (3, 0),
            LevelPick::Enclosed => (4, 0),
            LevelPick::All => (5, 0),
        });
        if pairs.windows(2).any(|pair| pair[0].0.0 == pair[1].0.0) {
            return Err(de::Error::custom("names a level twice"));
        }
        let one = |(Level(level), Overrides(choice))| match &choice[..] {
            [Override { levels: None, rule }] => Ok(Override { levels: Some(level), rule: rule.clone() }),
            _ => Err(de::Error::custom("should give each level false or a rule's id")),
        };
        pairs.into_iter().map(one).collect()
    }
}

checked! {
    Level(LevelPick) = |text: Name| names::level(&text)
}
