//! A scene as its file spells it.

mod buildings;
mod heightmap;
mod land;
mod paint;
mod pins;
mod rooms;

use std::{collections::BTreeMap, fmt, sync::Arc};

use glam::{DVec3, Vec3};
use serde::{Deserialize, Deserializer, de};
use setdress_core::{
    Name, Problem,
    content::Personality,
    scene::{Building, Character, FARTHEST, Object, Path, Pose, Scene, Water},
};

pub use self::{buildings::*, heightmap::HeightMaps, land::*, pins::*, rooms::*};
use super::{
    json::{Format, Located, Scale, Text, checked, from_json},
    names,
};
use crate::allowance::admit_json;

/// The most objects in the JSON of a scene or a save.
pub const MAX_OBJECTS: u64 = 4_000_000;

/// The scene in `text`, and the warnings.
pub fn read(file: &Arc<str>, text: &str, maps: &HeightMaps) -> Result<(Scene, Vec<Problem>), Problem> {
    admit_json(file, text, crate::scene_file::MAX_BYTES, MAX_OBJECTS)?;
    #[cfg(feature = "threads")]
    let sound = read_in_parallel(file, text, maps);
    #[cfg(not(feature = "threads"))]
    let sound = None;
    let (scene, mut warnings) =
        sound.map_or_else(|| read_in_turn(file, text, maps), |scene| Ok((scene, Vec::new())))?;
    warnings.extend(lookalike_groups(&scene).map(|problem| problem.in_file(file)));
    Ok((scene, warnings))
}

/// `None` if that is not worth while, or if there is a problem, which would get the wrong position.
#[cfg(feature = "threads")]
fn read_in_parallel(file: &Arc<str>, text: &str, maps: &HeightMaps) -> Option<Scene> {
    const LEAST_BYTES: usize = 256 << 10;
    if text.len() < LEAST_BYTES || rayon::current_num_threads() == 1 {
        return None;
    }
    let (buildings, rest) = super::json::take_list::<Read<BuildingText, Building>>(text, "buildings")?;
    let (scene, warnings) = read_in_turn(file, &rest, maps).ok()?;
    warnings.is_empty().then(|| Scene { buildings: all(Some(buildings)), ..scene })
}

fn read_in_turn(file: &Arc<str>, text: &str, maps: &HeightMaps) -> Result<(Scene, Vec<Problem>), Problem> {
    let (text, warnings) = from_json::<Located<SceneText>>(file, text)?;
    let (start, text) = (text.origin(file), text.value);
    let has_land = text.terrain.is_some() || text.water.is_some() || text.paths.is_some() || text.paint.is_some();
    if text.buildings.is_none() && text.objects.is_none() && !has_land && !warnings.is_empty() {
        return Err(Problem::error("this scene needs `buildings`, or something outdoors").at(&start));
    }
    let scene = Scene {
        seed: text.seed.map_or(0, |seed| seed.0),
        buildings: all(text.buildings),
        objects: all(text.objects),
        terrain: text.terrain.map(|terrain| load_terrain(terrain, file, maps)).transpose()?,
        water: all(text.water),
        paths: all(text.paths),
        paint: paint::layers(text.paint.unwrap_or_default(), file)?,
    };
    Ok((scene, warnings))
}

/// Groups are told apart by letter case, as ids are, but two that differ in nothing else are most likely one.
fn lookalike_groups(scene: &Scene) -> Option<Problem> {
    fn pair<'a>(groups: impl Iterator<Item = &'a Name> + Clone) -> Option<[&'a Name; 2]> {
        groups.clone().find(|group| group.chars().any(char::is_uppercase))?;
        let mut first = BTreeMap::new();
        groups.map(|group| [*first.entry(names::folded(group)).or_insert(group), group]).find(|[a, b]| a != b)
    }
    let warning = |place: &str, [a, b]: [&Name; 2]| {
        Problem::warning(format!("`{a}` and `{b}` are two groups {place}")).hint("write one group in one letter case")
    };
    let outdoors = scene.buildings.iter().flat_map(|building| &building.group);
    let outdoors = pair(outdoors.chain(scene.objects.iter().flat_map(|object| &object.group)));
    let mut rooms = scene.buildings.iter().flat_map(|building| building.rooms.iter().map(move |room| (building, room)));
    outdoors.map(|names| warning("outdoors", names)).or_else(|| {
        rooms.find_map(|(building, room)| {
            let names = pair(room.furniture.iter().flat_map(|furniture| &furniture.group))?;
            Some(warning(&format!("in `{}/{}`", building.id, room.id), names))
        })
    })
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
    /// Mixed into every building's and object's seed.
    seed: Option<Seed>,
    buildings: Option<Vec<Read<BuildingText, Building>>>,
    objects: Option<Vec<Read<ObjectText, Object>>>,
    terrain: Option<Located<TerrainText>>,
    water: Option<Vec<Read<WaterText, Water>>>,
    paths: Option<Vec<Read<PathText, Path>>>,
    /// Where plants have been brushed. The `paint` edit writes it.
    paint: Option<Vec<paint::LayerText>>,
}

/// How a place is kept.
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
    pub Point(DVec3) = |at: [f64; 3]| match at.iter().all(|metres| metres.abs() <= FARTHEST) {
        true => Ok(at.into()),
        false => Err(Problem::error(format!("should be within {FARTHEST} metres of the origin"))),
    }
}

checked! {
    pub Fraction(f32) = |number: f32| match (0.0..=1.0).contains(&number) {
        true => Ok(number),
        false => Err(Problem::error(format!("should be from 0 to 1, but is {number}"))),
    }
}

/// Read as a `T` and turned into a `U` at once, so that a large scene is never held in both forms.
pub struct Read<T, U>(pub U, std::marker::PhantomData<T>);

impl<'de, T, U> Deserialize<'de> for Read<T, U>
where
    T: Deserialize<'de> + TryInto<U, Error: fmt::Display>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(T::deserialize(deserializer)?.try_into().map_err(de::Error::custom)?, std::marker::PhantomData))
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

fn scale(scale: Option<Scale>) -> Vec3 {
    scale.map_or(Vec3::ONE, |scale| scale.0)
}
