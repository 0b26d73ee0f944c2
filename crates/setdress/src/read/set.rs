//! `Sets/NAME.json` files.

use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};

use glam::Vec3;
use serde::{Deserialize, de::IgnoredAny};
use setdress_core::{
    Name, Origin, Problem,
    content::{DeclaredLevel, Front, Piece},
};

use super::{
    Amount, Problems, about,
    budget::{MAX_JSON_BYTES, MAX_OBJECTS},
    json::{Format, Located, PiecePath, Scale, Size, Texts, checked, from_json},
    models::{ModelFiles, ModelSource},
    names,
};
use crate::{allowance::admit_json, home::Home, paths};

const MAX_LEVELS: usize = 1000;
const MAX_CORNERS: usize = 1000;

/// Pieces in one style.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename = "set")]
pub struct SetText {
    /// Where this schema is, for text editors.
    #[serde(rename = "$schema")]
    _schema: Option<String>,
    /// The version of this format.
    #[serde(rename = "format")]
    _format: Option<Format>,
    /// Left by `setdress import`, to tell whether the set has been edited since.
    #[serde(rename = "imported")]
    #[cfg_attr(test, schemars(with = "Option<serde_json::Value>"))]
    _imported: Option<IgnoredAny>,
    /// From authored units to metres, for pieces with no scale of their own.
    scale: Option<Scale>,
    pieces: Vec<Located<PieceText>>,
}

/// A piece of furniture or a prop.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename = "piece")]
struct PieceText {
    /// A path such as `Product/Mug/Plain`.
    name: PiecePath,
    /// A glTF, GLB or OBJ file, from the mod's folder.
    mesh: Option<Located<FilePath>>,
    /// In place of a mesh: a box in authored units, with its pivot at the bottom centre.
    size: Option<Size>,
    /// In place of the set's.
    scale: Option<Scale>,
    /// The authored side that is its front.
    front: Option<Side>,
    /// More words for `MATCH` to find.
    #[cfg_attr(test, schemars(with = "Option<Vec<super::json::Text>>"))]
    tags: Option<Texts>,
    /// It can be picked up in a hand.
    #[serde(default)]
    handheld: bool,
    /// It hangs on a wall, and so is never a prop.
    #[serde(default)]
    wall_hung: bool,
    /// It is neither host nor prop.
    #[serde(default)]
    legacy: bool,
    /// In place of measuring: the height of its one level, in metres above its lowest point.
    surface: Option<Length>,
    /// In place of measuring.
    levels: Option<Vec<LevelText>>,
}

/// A surface that things can stand on, in metres after the piece's scale.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename = "level")]
struct LevelText {
    /// Above the model's lowest point.
    height: Length,
    /// Corners as [x, z] from the pivot. Default: the model's bounds.
    outline: Option<Corners>,
    /// The free height above it. Default: up to the next level.
    headroom: Option<Length>,
}

checked! {
    pub FilePath(Name) = |text: Name| names::file_path(text)
}

checked! {
    pub Side(Front) = |text: Name| {
        use Front::*;
        names::keyword(&text, &[("+z", PosZ), ("-z", NegZ), ("+x", PosX), ("-x", NegX), ("z", PosZ), ("x", PosX)])
    }
}

checked! {
    pub Length(f32) = |metres: f32| match (0.0..=1000.0).contains(&metres) {
        true => Ok(metres),
        false => Err(Problem::error(format!("should be from 0 to 1000 metres, but is {metres}"))),
    }
}

checked! {
    pub Corners(Vec<glam::Vec2>) = |corners: Vec<[f32; 2]>| match corners.len() {
        _ if corners.as_flattened().iter().any(|metres| metres.abs() > 1000.0) => {
            Err(Problem::error("should lie within 1000 metres of the pivot"))
        }
        3..=MAX_CORNERS => Ok(corners.into_iter().map(Into::into).collect()),
        count => Err(Problem::error(format!("should have from 3 to {MAX_CORNERS} corners, but has {count}"))),
    }
}

/// Reads the sets of one mod.
pub struct Sets<'a> {
    pub home: Arc<Home>,
    pub model_files: &'a Arc<ModelFiles>,
    pub problems: &'a Problems,
}

impl Sets<'_> {
    /// Touches no model file.
    pub fn read(&self, file: &Arc<str>, text: &str) -> Option<Vec<(Piece, ModelSource)>> {
        self.problems.note(admit_json(file, text, MAX_JSON_BYTES, MAX_OBJECTS))?;
        let (set, warnings) = self.problems.note(from_json::<SetText>(file, text))?;
        warnings.into_iter().for_each(|warning| self.problems.add(warning));
        let scale = set.scale.map_or(Vec3::ONE, |scale| scale.0);
        let mut lines = HashMap::with_capacity(set.pieces.len());
        let pieces = set.pieces.into_iter().filter_map(|piece| {
            let (origin, name) = (piece.origin(file), &piece.value.name.0);
            self.problems.spend(Amount::Pieces, 1, &origin).ok()?;
            if let Some(line) = lines.insert(names::folded(name), piece.line) {
                let message = format!("the piece `{name}` is a duplicate of the one on line {line}");
                self.problems.add(Problem::error(message).at(&origin));
            }
            self.problems.note(self.piece(piece.value, scale, origin))
        });
        Some(pieces.collect())
    }

    fn piece(&self, text: PieceText, scale: Vec3, origin: Origin) -> Result<(Piece, ModelSource), Problem> {
        let name = text.name.0;
        let refuse = |message: &str| Problem::error(format!("`{name}` {message}")).at(&origin);
        let scale = text.scale.map_or(scale, |scale| scale.0);
        let levels = match (text.surface, text.levels) {
            (Some(_), Some(_)) => return Err(refuse("has both `surface` and `levels`").hint("keep one")),
            (_, Some(levels)) if levels.len() > MAX_LEVELS => {
                return Err(refuse(&format!("has more than {MAX_LEVELS} levels")));
            }
            (Some(height), None) => Some(vec![level(LevelText { height, outline: None, headroom: None })]),
            (None, levels) => levels.map(|levels| levels.into_iter().map(level).collect()),
        };
        let model = match (text.mesh, text.size) {
            (Some(mesh), size) => {
                if size.is_some() {
                    self.problems.add(Problem::warning("`size` is ignored beside `mesh`").at(&origin));
                }
                let origin = mesh.origin(&origin.file);
                within_mod(&mesh.value.0).map_err(|problem| about("mesh", problem).at(&origin))?;
                self.model_files.file(self.home.clone(), mesh.value.0, origin)
            }
            (None, Some(Size(size))) => {
                let (size, levels) = (size * scale.abs(), levels.clone().unwrap_or_default());
                if let Some(level) = levels.iter().find(|level| level.height > size.y + super::boxes::BOARD) {
                    let message = format!("is {} m tall, but has a level at {} m", size.y, level.height);
                    return Err(refuse(&message).hint("levels are in metres, after the scale"));
                }
                ModelSource::generated(move || super::boxes::model(size, &levels, scale))
            }
            (None, None) => return Err(refuse("needs `mesh` or `size`")),
        };
        let piece = Piece {
            name,
            mesh: model.mesh(),
            scale,
            front: text.front.map_or_else(Front::default, |front| front.0),
            tags: text.tags.map_or_else(Vec::new, |tags| tags.0),
            handheld: text.handheld,
            wall_hung: text.wall_hung,
            legacy: text.legacy,
            levels,
            origin,
        };
        Ok((piece, model))
    }
}

/// Refuses a path that leads out of the mod as written. Links are followed when the piece is used.
fn within_mod(path: &str) -> Result<(), Problem> {
    if paths::is_absolute(path) || path.contains("..") && paths::plain(path).is_none() {
        return Err(Problem::error(format!("leads out of the mod: `{path}`"))
            .hint("keep the model in the mod's folder, and give its path from there"));
    }
    Ok(())
}

fn level(text: LevelText) -> DeclaredLevel {
    DeclaredLevel {
        height: text.height.0,
        outline: text.outline.map(|outline| outline.0),
        headroom: text.headroom.map(|headroom| headroom.0),
    }
}
