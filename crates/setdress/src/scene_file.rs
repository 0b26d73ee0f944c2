//! A scene's file: read, pointed into, and written back with its comments and layout kept.

mod form;
mod patch;
pub(crate) mod spell;

use std::{
    collections::{HashMap, HashSet},
    path::Path,
    sync::{Arc, Mutex, PoisonError},
};

use setdress_core::{
    Dresser, Place, Problem,
    scene::{Building, Entity, Scene},
};

use crate::{
    files,
    read::{self, json::Outline, scene::HeightMaps, unmarked},
};

/// The most bytes in a scene's file, or in a save's.
pub const MAX_BYTES: u64 = 384 << 20;

/// A scene, and the text that it was read from.
#[derive(Debug)]
pub struct SceneFile {
    /// It may be changed or taken out, and the methods still work.
    pub scene: Scene,
    /// Unknown fields, each kind once.
    pub warnings: Vec<Problem>,
    name: Arc<str>,
    /// Empty for a scene that was built in memory.
    text: String,
    pub(crate) maps: Arc<HeightMaps>,
    outline: Mutex<Outline>,
}

impl SceneFile {
    /// Reads the file at `path`.
    pub fn open(path: &Path) -> Result<Self, Problem> {
        Self::parse_in(&path.display().to_string(), files::read_text(path, MAX_BYTES)?, path.parent())
    }

    /// Reads `text`, which messages will call `name`. It cannot have a `heightmap`.
    pub fn parse(name: &str, text: impl Into<String>) -> Result<Self, Problem> {
        Self::parse_in(name, text, None)
    }

    /// As [`SceneFile::parse`], with the folder that a `heightmap` is in.
    pub fn parse_in(name: &str, text: impl Into<String>, folder: Option<&Path>) -> Result<Self, Problem> {
        Self::with_maps(name.into(), text.into(), Arc::new(HeightMaps::new(folder)))
    }

    fn with_maps(name: Arc<str>, text: String, maps: Arc<HeightMaps>) -> Result<Self, Problem> {
        let (scene, warnings) = read::scene::read(&name, unmarked(&text), &maps)?;
        Ok(Self { scene, warnings, name, text, maps, outline: Mutex::default() })
    }

    /// The height maps that it was read with.
    pub fn images(&self) -> Vec<std::path::PathBuf> {
        self.maps.paths()
    }

    /// What messages call the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// As it was read.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its own warnings and those of the scene's dresser, with their positions.
    pub fn warnings_with(&self, dresser: &Dresser) -> Vec<Problem> {
        self.warnings.iter().cloned().chain(dresser.warnings().into_iter().map(|found| self.locate(found))).collect()
    }

    /// Turns a path into the scene as it was read into a position in the file. Other problems pass unchanged.
    pub fn locate(&self, problem: Problem) -> Problem {
        let (Place::Scene(path), false) = (&problem.place, self.text.is_empty()) else { return problem };
        let mut outline = self.outline.lock().unwrap_or_else(PoisonError::into_inner);
        let origin = outline.find(&self.name, unmarked(&self.text), path);
        problem.at(&origin)
    }

    /// The file as it would be read after it was [`rewritten`](Self::rewritten).
    pub(crate) fn reread(&self, edited: Scene) -> Result<Self, Problem> {
        if self.text.is_empty() {
            return Ok(edited.into());
        }
        Self::with_maps(self.name.clone(), self.rewritten(&edited), self.maps.clone())
    }

    /// The text, changed as little as it takes to match `edited`.
    ///
    /// Things are known by their ids, so their order in `edited` does not count. A terrain keeps its `heightmap` for as
    /// long as it has those heights.
    pub fn rewritten(&self, edited: &Scene) -> String {
        if self.text.is_empty() {
            return scene_to_json(edited);
        }
        let text = unmarked(&self.text);
        let mark = &self.text[..self.text.len() - text.len()];
        let (written, _) = read::scene::read(&self.name, text, &self.maps).expect("the text has been read before");
        // Most of a large scene is the same, and need not be spelled out.
        let before: HashMap<_, _> = written.buildings.iter().map(|building| (&building.id, building)).collect();
        let same = edited.buildings.iter().filter(|building| before.get(&building.id) == Some(building));
        let same: HashSet<_> = same.map(|building| &building.id).collect();
        let form = |scene| spell::scene(scene, &self.maps, |building: &Building| same.contains(&building.id));
        mark.to_owned() + &patch::patched(text, &form(&written), &form(edited))
    }
}

impl From<Scene> for SceneFile {
    fn from(scene: Scene) -> Self {
        let (warnings, text, maps, outline) = Default::default();
        Self { scene, warnings, name: "<scene>".into(), text, maps, outline }
    }
}

/// The text of a new file for a scene. Fields that are at their defaults are left out.
pub fn scene_to_json(scene: &Scene) -> String {
    spell::scene(scene, &HeightMaps::default(), |_| false).written("\n") + "\n"
}

/// One thing, as a scene's file has it and as the edit `add` takes it.
pub fn entity_to_json(entity: &Entity) -> String {
    spell::entity(entity, &HeightMaps::default()).written("\n")
}
