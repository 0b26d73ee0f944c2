//! A scene as its file spells it.

use std::{fmt, sync::Arc};

use glam::{DVec3, Vec3};
use serde::{
    Deserialize, Deserializer,
    de::{self, IgnoredAny, Visitor},
};
use setdress_core::{
    Name, Problem,
    content::{LevelPick, Personality},
    scene::{Building, Character, Furniture, Override, Pose, Room, Scene},
};

use super::{
    json::{Format, Located, Pairs, PiecePath, Scale, Size, Text, checked, from_json, refuse},
    names,
};

/// How far from its parent's origin anything may stand, in metres.
const MAX_DISTANCE: f64 = 1e7;

/// The scene in `text`, and the warnings.
pub fn read(file: &Arc<str>, text: &str) -> Result<(Scene, Vec<Problem>), Problem> {
    let (scene, mut warnings) = from_json::<SceneText>(file, text)?;
    let outdoors =
        scene.buildings.iter().flat_map(|building| [&building.shell, &building.links]).chain([&scene.objects]);
    if let Some(origin) = outdoors.flatten().map(|field| field.origin(file)).min() {
        let message = "this version dresses only rooms, so `shell`, `links` and `objects` are ignored";
        warnings.push(Problem::warning(message).at(&origin));
    }
    let buildings = scene.buildings.into_iter().map(Building::from).collect();
    Ok((Scene { seed: scene.seed.map_or(0, |seed| seed.0), buildings, ..Scene::default() }, warnings))
}

/// Everything that is to be dressed.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename = "scene")]
pub struct SceneText {
    /// Where this schema is, for text editors.
    #[serde(rename = "$schema")]
    _schema: Option<String>,
    /// The version of this format.
    #[serde(rename = "format")]
    _format: Option<Format>,
    /// Mixed into every building's seed.
    seed: Option<Seed>,
    buildings: Vec<BuildingText>,
    #[cfg_attr(test, schemars(skip))]
    objects: Option<Located<IgnoredAny>>,
}

/// Rooms that share a seed and a shop's stock.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename = "building")]
struct BuildingText {
    /// Unique in the scene.
    id: Id,
    /// Default: made from the id.
    seed: Option<Seed>,
    /// Its origin in the world, in metres.
    at: Option<Point>,
    /// Degrees about +Y; 90 turns +Z to +X.
    yaw: Option<f64>,
    /// For rooms that give none.
    venue: Option<Text>,
    /// For rooms that give none.
    grammar: Option<Text>,
    /// For rooms that give none.
    personality: Option<PersonalityText>,
    rooms: Option<Vec<Read<RoomText, Room>>>,
    #[cfg_attr(test, schemars(skip))]
    shell: Option<Located<IgnoredAny>>,
    #[cfg_attr(test, schemars(skip))]
    links: Option<Located<IgnoredAny>>,
}

/// Furniture that is dressed together.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename = "room")]
struct RoomText {
    /// Unique in the building.
    id: Id,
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
    sets: Option<Vec<Text>>,
    personality: Option<PersonalityText>,
    furniture: Option<Vec<Read<FurnitureText, Furniture>>>,
}

/// A piece that someone placed.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename = "furniture")]
struct FurnitureText {
    /// Unique in the room.
    id: Id,
    /// A piece's name, such as `Desk/Oak`.
    piece: PiecePath,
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
}

/// How a room is kept.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename = "personality")]
struct PersonalityText {
    /// More puts more things out.
    clutter: Option<Fraction>,
    /// More puts fewer things out, and squares them up.
    cleanliness: Option<Fraction>,
}

checked! {
    pub Id(Name) = |text: Name| names::name(text).and_then(|id| match id.contains('/') || id.starts_with('@') {
        true => Err(Problem::error(format!("cannot hold `/` or begin with `@`, but is \"{id}\""))),
        false => Ok(id),
    })
}

checked! {
    /// Taken modulo 2⁶⁴.
    pub Seed(u64) = |seed: i128| Ok(seed as u64)
}

checked! {
    pub Point(DVec3) = |at: [f64; 3]| match at.iter().all(|metres| metres.abs() <= MAX_DISTANCE) {
        true => Ok(at.into()),
        false => Err(Problem::error(format!("should be within {MAX_DISTANCE} metres of the origin"))),
    }
}

checked! {
    pub Fraction(f32) = |number: f32| match (0.0..=1.0).contains(&number) {
        true => Ok(number),
        false => Err(Problem::error(format!("should be from 0 to 1, but is {number}"))),
    }
}

checked! {
    Level(LevelPick) = |text: Name| names::level(&text)
}

/// Read as a `T` and turned into a `U` at once, so that a large scene is never held in both forms.
pub struct Read<T, U>(U, std::marker::PhantomData<T>);

impl<'de, T: Deserialize<'de> + Into<U>, U> Deserialize<'de> for Read<T, U> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(T::deserialize(deserializer)?.into(), std::marker::PhantomData))
    }
}

fn all<T, U>(list: Option<Vec<Read<T, U>>>) -> Vec<U> {
    let mut all: Vec<_> = list.unwrap_or_default().into_iter().map(|read| read.0).collect();
    all.shrink_to_fit();
    all
}

fn pose(at: Option<Point>, yaw: Option<f64>) -> Pose {
    Pose { at: at.map_or(DVec3::ZERO, |at| at.0), yaw: yaw.unwrap_or(0.0) }
}

fn character(venue: Option<Text>, grammar: Option<Text>, personality: Option<PersonalityText>) -> Character {
    Character {
        venue: venue.map(|venue| venue.0),
        grammar: grammar.map(|grammar| grammar.0),
        personality: personality.map_or_else(Personality::default, |text| Personality {
            clutter: text.clutter.map(|clutter| clutter.0),
            cleanliness: text.cleanliness.map(|cleanliness| cleanliness.0),
        }),
    }
}

impl From<BuildingText> for Building {
    fn from(text: BuildingText) -> Self {
        Self {
            id: text.id.0,
            seed: text.seed.map(|seed| seed.0),
            pose: pose(text.at, text.yaw),
            character: character(text.venue, text.grammar, text.personality),
            rooms: all(text.rooms),
            ..Self::default()
        }
    }
}

impl From<RoomText> for Room {
    fn from(text: RoomText) -> Self {
        Self {
            id: text.id.0,
            pose: pose(text.at, text.yaw),
            size: text.size.map(|size| size.0),
            character: character(text.venue, text.grammar, text.personality),
            sets: text.sets.into_iter().flatten().map(|set| set.0).collect(),
            furniture: all(text.furniture),
            seed: None,
        }
    }
}

impl From<FurnitureText> for Furniture {
    fn from(text: FurnitureText) -> Self {
        Self {
            id: text.id.0,
            piece: text.piece.0,
            pose: pose(text.at, text.yaw),
            scale: text.scale.map_or(Vec3::ONE, |scale| scale.0),
            group: text.group.map(|group| group.0),
            overrides: text.dressing.map_or_else(Box::default, |overrides| overrides.0.into()),
            seed: None,
            pins: Box::default(),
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
