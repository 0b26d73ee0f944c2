//! Edits, read from JSON such as `{"op": "move", "id": "house/study/desk", "yaw": 90}`. `docs/edits.md` lists them.

mod set;
mod text;

use std::sync::Arc;

use serde_json::{Map, Value};
use setdress_core::{Dresser, Edit, Origin, Problem, scene::Entity};

use crate::{
    read::{
        json::Located,
        scene::{HeightMaps, TerrainText, load_terrain},
    },
    scene_file::SceneFile,
};

/// The most bytes in an edit.
pub const MAX_BYTES: u64 = 16 << 20;

/// An edit that has been read, and has yet to meet its scene.
pub struct Request(Wish);

enum Wish {
    Ready(Edit),
    /// Its height map has not been read. `file` is what messages call the edit.
    AddTerrain {
        to: String,
        file: Arc<str>,
        terrain: Located<TerrainText>,
    },
    /// `origin` is that of the fields.
    Set {
        id: String,
        fields: Map<String, Value>,
        origin: Origin,
    },
}

impl Request {
    /// Reads one edit from `text`, which messages will call `name`. A field that the edit has no use for is an error.
    pub fn parse(name: &str, text: &str) -> Result<Self, Problem> {
        text::read(name, text).map(Self)
    }

    /// Whether it changes the scene rather than the save.
    pub fn changes_scene(&self) -> bool {
        if let Wish::Ready(edit) = &self.0 { edit.changes_scene() } else { true }
    }

    /// The edit that it comes to in a dresser's scene. `file` is where that came from, and is needed only for a `heightmap`.
    pub fn resolve(self, dresser: &Dresser, file: Option<&SceneFile>) -> Result<Edit, Problem> {
        let none = HeightMaps::default();
        let maps = file.map_or(&none, |file| &file.maps);
        Ok(match self.0 {
            Wish::Ready(edit) => edit,
            Wish::AddTerrain { to, file, terrain } => {
                Edit::Add { to, entity: Entity::Terrain(load_terrain(terrain, &file, maps)?) }
            }
            Wish::Set { id, fields, origin } => {
                let entity = set::changed(&dresser.entity(&id)?, fields, maps).map_err(|problem| {
                    Problem { message: format!("in `{id}`, {}", problem.message), ..problem }.at(&origin)
                })?;
                Edit::Replace { id, entity }
            }
        })
    }
}

impl From<Edit> for Request {
    fn from(edit: Edit) -> Self {
        Self(Wish::Ready(edit))
    }
}
