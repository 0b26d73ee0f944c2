//! Buildings, with their shells, models and parts.

use serde::Deserialize;
use setdress_core::scene::{
    Building, Dormer, ModelOpening, Opening, OpeningKind, Part, Pin, Roof, Room, Shell, Structure,
};

use super::{Id, PersonalityText, PinText, Point, Read, RoomText, Seed, all, character, pose, scale};
use crate::read::json::{PiecePath, Scale, Text};

/// An outside, rooms or both. They share a seed, and the rooms share a shop's stock.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename = "building")]
pub struct BuildingText {
    /// Unique in the scene.
    id: Id,
    /// Default: made from the id.
    seed: Option<Seed>,
    /// Its origin in the world, in metres.
    at: Option<Point>,
    /// Degrees about +Y; 90 turns +Z to +X.
    yaw: Option<f64>,
    /// Chooses its outdoor rules, and is for rooms that give none.
    venue: Option<Text>,
    /// Chooses its outdoor rules, and is for rooms that give none.
    grammar: Option<Text>,
    /// For its outside, and for rooms that give none.
    personality: Option<PersonalityText>,
    /// Names buildings and objects that are moved and rerolled together.
    group: Option<Id>,
    /// `false` keeps lines off it and its parts.
    links: Option<bool>,
    shell: Option<ShellText>,
    model: Option<ModelText>,
    parts: Option<Vec<Read<PartText, Part>>>,
    rooms: Option<Vec<Read<RoomText, Room>>>,
    /// Choices about single objects outside it.
    pins: Option<Vec<Read<PinText, Pin>>>,
}

/// A porch, a tower, a sign or a wall lamp. It has a `shell` or a `piece`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename = "part")]
pub struct PartText {
    /// Unique among the building's parts and rooms.
    id: Id,
    /// The part that it is attached to. Default: the building itself.
    parent: Option<Id>,
    /// Its origin in its parent, in metres.
    at: Option<Point>,
    /// Degrees about +Y; 90 turns +Z to +X.
    yaw: Option<f64>,
    /// `false` keeps lines off it.
    links: Option<bool>,
    shell: Option<ShellText>,
    /// A piece's name, such as `Porch/Gabled`.
    piece: Option<PiecePath>,
    /// On top of the piece's own.
    scale: Option<Scale>,
    /// The piece's doors and windows.
    openings: Option<Vec<Read<ModelOpeningText, ModelOpening>>>,
}

/// Walls and a roof that are made from an outline. The floor is at y = 0.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename = "shell")]
struct ShellText {
    /// Points [x, z], in either winding. Wall k runs from point k to the next.
    outline: Vec<[f32; 2]>,
    /// From the floor to the eaves, in metres.
    height: f32,
    /// How far the walls go on below the floor, for sloping ground.
    footing: Option<f32>,
    /// Default: `gable`.
    roof: Option<RoofText>,
    /// The roof's slope, in degrees. Default: 40.
    pitch: Option<f32>,
    /// `plaster`, `timber`, `stone` or `brick`. Default: drawn from the id.
    style: Option<Text>,
    openings: Option<Vec<Read<OpeningText, Opening>>>,
    dormers: Option<Vec<Read<DormerText, Dormer>>>,
}

/// A piece as a building. Its walls and roof are measured.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename = "model")]
struct ModelText {
    /// A piece's name.
    piece: PiecePath,
    /// On top of the piece's own.
    scale: Option<Scale>,
    /// Its doors and windows, which cannot be measured.
    openings: Option<Vec<Read<ModelOpeningText, ModelOpening>>>,
}

/// A door or window of a shell.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "shell_opening"))]
#[serde(rename = "opening")]
struct OpeningText {
    /// Unique in the shell.
    id: Id,
    kind: KindText,
    /// The index of its wall, from 0.
    wall: u32,
    /// From the wall's first point to its middle, in metres.
    along: f32,
    /// The height of its bottom. Default: 0.
    sill: Option<f32>,
    /// Width and height.
    size: [f32; 2],
    /// `false` leaves it out, and reserves no space for it.
    drawn: Option<bool>,
}

/// A door or window of a model.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "model_opening"))]
#[serde(rename = "opening")]
struct ModelOpeningText {
    /// Unique in the model.
    id: Id,
    kind: KindText,
    /// The middle of its bottom, on the wall's outer face: metres from the model's pivot, after scale.
    at: [f32; 3],
    /// The way that it looks out: 0 is +Z. Default: that of the nearest wall.
    yaw: Option<f32>,
    /// Width and height.
    size: [f32; 2],
    /// `false` reserves no space for it.
    drawn: Option<bool>,
}

/// A window that stands out of a pitched roof.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename = "dormer")]
struct DormerText {
    /// Unique in the shell.
    id: Id,
    /// The index of the wall that it stands over.
    wall: u32,
    /// From the wall's first point to its middle, in metres.
    along: f32,
    /// In metres.
    width: f32,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename = "roof", rename_all = "lowercase")]
enum RoofText {
    Flat,
    Gable,
    Hip,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename = "kind", rename_all = "lowercase")]
enum KindText {
    Door,
    Window,
}

impl TryFrom<BuildingText> for Building {
    type Error = String;

    fn try_from(text: BuildingText) -> Result<Self, String> {
        if text.shell.is_some() && text.model.is_some() {
            return Err(format!("has `{}`, which cannot have both a `shell` and a `model`", text.id.0));
        }
        Ok(Self {
            id: text.id.0,
            seed: text.seed.map(|seed| seed.0),
            pose: pose(text.at, text.yaw),
            character: character(text.venue, text.grammar, text.personality),
            rooms: all(text.rooms),
            structure: text.shell.map(Into::into).or(text.model.map(Into::into)),
            parts: all(text.parts),
            links: text.links.unwrap_or(true),
            group: text.group.map(|group| group.0),
            pins: all(text.pins).into(),
        })
    }
}

impl TryFrom<PartText> for Part {
    type Error = String;

    fn try_from(
        PartText { id, parent, at, yaw, links, shell, piece, scale, openings }: PartText,
    ) -> Result<Self, String> {
        let structure = match (shell, piece) {
            (None, Some(piece)) => ModelText { piece, scale, openings }.into(),
            (Some(shell), None) if scale.is_none() && openings.is_none() => shell.into(),
            (Some(_), None) => return Err(format!("has `{}`, whose `scale` or `openings` needs a `piece`", id.0)),
            _ => return Err(format!("has `{}`, which needs either a `shell` or a `piece`", id.0)),
        };
        let parent = parent.map(|parent| parent.0);
        Ok(Self { id: id.0, parent, pose: pose(at, yaw), structure, links: links.unwrap_or(true) })
    }
}

impl From<ShellText> for Structure {
    fn from(text: ShellText) -> Self {
        Self::Shell(Shell {
            outline: text.outline.into_iter().map(Into::into).collect(),
            height: text.height,
            footing: text.footing.unwrap_or(0.0),
            roof: match text.roof {
                Some(RoofText::Flat) => Roof::Flat,
                Some(RoofText::Gable) | None => Roof::Gable,
                Some(RoofText::Hip) => Roof::Hip,
            },
            pitch: text.pitch.unwrap_or(Shell::PITCH),
            style: text.style.map(|style| style.0),
            openings: all(text.openings),
            dormers: all(text.dormers),
        })
    }
}

impl From<ModelText> for Structure {
    fn from(text: ModelText) -> Self {
        Self::Model { piece: text.piece.0, scale: scale(text.scale), openings: all(text.openings) }
    }
}

impl From<OpeningText> for Opening {
    fn from(OpeningText { id, kind, wall, along, sill, size, drawn }: OpeningText) -> Self {
        let (sill, drawn) = (sill.unwrap_or(0.0), drawn.unwrap_or(true));
        Self { id: id.0, kind: kind.into(), wall: wall as usize, along, sill, size: size.into(), drawn }
    }
}

impl From<ModelOpeningText> for ModelOpening {
    fn from(ModelOpeningText { id, kind, at, yaw, size, drawn }: ModelOpeningText) -> Self {
        Self { id: id.0, kind: kind.into(), at: at.into(), yaw, size: size.into(), drawn: drawn.unwrap_or(true) }
    }
}

impl From<DormerText> for Dormer {
    fn from(DormerText { id, wall, along, width }: DormerText) -> Self {
        Self { id: id.0, wall: wall as usize, along, width }
    }
}

impl From<KindText> for OpeningKind {
    fn from(text: KindText) -> Self {
        match text {
            KindText::Door => Self::Door,
            KindText::Window => Self::Window,
        }
    }
}
