//! The ground, and what lies and stands on it.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use serde::Deserialize;
use setdress_core::{
    Problem,
    scene::{Object, Path, Pin, Pose, Terrain, Water},
};

use super::{HeightMaps, Id, PersonalityText, PinText, Read, Seed, all, character, scale};
use crate::read::{
    json::{Located, PiecePath, Scale, Text, checked},
    set::FilePath,
};

/// Of water and of a path that state none, in metres.
pub const WATER_DEPTH: f32 = 0.8;
pub const PATH_WIDTH: f32 = 1.5;

/// A free-standing thing: a lamp, a flag, a tree, or the anchor of a composition.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename = "object")]
pub struct ObjectText {
    /// Unique in the scene.
    id: Id,
    /// A piece's name, or the start of several, from which the seed draws one.
    piece: PiecePath,
    /// Default: made from the id.
    seed: Option<Seed>,
    /// [x, z] on the ground, or [x, y, z] with y the height above it.
    at: Option<Spot>,
    /// Degrees about +Y; 90 turns +Z to +X.
    yaw: Option<f64>,
    /// On top of the piece's own.
    scale: Option<Scale>,
    /// Chooses its rules.
    venue: Option<Text>,
    /// Chooses its rules.
    grammar: Option<Text>,
    personality: Option<PersonalityText>,
    /// Names buildings and objects that are moved and rerolled together.
    group: Option<Id>,
    /// `false` keeps lines off it.
    links: Option<bool>,
    /// Choices about single objects around it.
    pins: Option<Vec<Read<PinText, Pin>>>,
}

/// A height field. It has `heights`, or a `heightmap` and a `range`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename = "terrain")]
pub struct TerrainText {
    /// The [x, z] of the first sample. Default: the origin.
    at: Option<[f64; 2]>,
    /// From the first sample to the last, in metres along X and Z.
    size: [f64; 2],
    /// In metres. Each row runs towards +X, and the first has the least Z.
    heights: Option<Rows>,
    /// A grey PNG in the scene's folder, best of 16 bits. Its top row has the least Z.
    heightmap: Option<Located<FilePath>>,
    /// The heights of black and of white, in metres.
    range: Option<[f32; 2]>,
}

/// A pond. It hollows its own bed out of a terrain.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename = "water")]
pub struct WaterText {
    /// Unique in the scene.
    id: Id,
    /// The points [x, z] of its shore, in either winding.
    outline: Vec<[f64; 2]>,
    /// The height of its surface. Default: just under the lowest ground on its shore.
    level: Option<f32>,
    /// At the deepest, in metres. Default: 0.8.
    depth: Option<f32>,
}

/// A way that is kept clear.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename = "path")]
pub struct PathText {
    /// Unique in the scene.
    id: Id,
    /// Points [x, z] along its middle.
    points: Vec<[f64; 2]>,
    /// In metres. Default: 1.5.
    width: Option<f32>,
}

checked! {
    /// A point whose height may be left out.
    pub Spot(DVec3) = |at: Vec<f64>| match at[..] {
        [x, z] => Ok(DVec3::new(x, 0.0, z)),
        [x, y, z] => Ok(DVec3::new(x, y, z)),
        _ => Err(Problem::error(format!("should be [x, z] or [x, y, z], but has {} numbers", at.len()))),
    }
}

checked! {
    pub Rows(Vec<Vec<f32>>) = |rows: Vec<Vec<f32>>| match rows.iter().position(|row| row.len() != rows[0].len()) {
        Some(odd) => Err(Problem::error(format!("has {} in row 0, but {} in row {odd}", rows[0].len(), rows[odd].len()))),
        None => Ok(rows),
    }
}

/// `file` is where the text is.
pub fn load_terrain(text: Located<TerrainText>, file: &Arc<str>, maps: &HeightMaps) -> Result<Terrain, Problem> {
    let origin = text.origin(file);
    let TerrainText { at, size, heights, heightmap, range } = text.value;
    let refuse = |message: &str| Err(Problem::error(message).at(&origin));
    let (samples, heights) = match (heights, heightmap, range) {
        (Some(Rows(rows)), None, None) => {
            ([rows.first().map_or(0, Vec::len) as u32, rows.len() as u32], rows.concat().into())
        }
        (None, Some(map), Some(range)) => maps.load(&map.value.0, range).map_err(|problem| {
            let message = format!("the terrain's height map `{}` cannot be used: {}", map.value.0, problem.message);
            Problem { message, ..problem }.at(&map.origin(file))
        })?,
        (None, Some(_), None) => return refuse("this terrain needs `range`: the heights of black and of white"),
        _ => return refuse("this terrain needs either `heights`, or a `heightmap` and a `range`"),
    };
    Ok(Terrain { at: at.unwrap_or_default().into(), size: size.into(), samples, heights })
}

fn points(points: Vec<[f64; 2]>) -> Vec<DVec2> {
    points.into_iter().map(Into::into).collect()
}

impl From<ObjectText> for Object {
    fn from(text: ObjectText) -> Self {
        Self {
            id: text.id.0,
            seed: text.seed.map(|seed| seed.0),
            piece: text.piece.0,
            pose: Pose { at: text.at.map_or(DVec3::ZERO, |at| at.0), yaw: text.yaw.unwrap_or(0.0) },
            scale: scale(text.scale),
            character: character(text.venue, text.grammar, text.personality),
            links: text.links.unwrap_or(true),
            group: text.group.map(|group| group.0),
            pins: all(text.pins).into(),
        }
    }
}

impl From<WaterText> for Water {
    fn from(WaterText { id, outline, level, depth }: WaterText) -> Self {
        Self { id: id.0, outline: points(outline), level, depth: depth.unwrap_or(WATER_DEPTH) }
    }
}

impl From<PathText> for Path {
    fn from(text: PathText) -> Self {
        Self { id: text.id.0, points: points(text.points), width: text.width.unwrap_or(PATH_WIDTH) }
    }
}
