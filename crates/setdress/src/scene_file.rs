//! A scene's file: read, pointed into, and written back with its comments and layout kept.

mod patch;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use setdress_core::{Place, Problem, Step, scene::Scene};

use crate::{
    files,
    read::{self, json::Outline, unmarked},
};

/// The most bytes in a scene's file.
pub(crate) const MAX_BYTES: u64 = 512 << 20;

/// A scene, and the text that it was read from.
#[derive(Debug)]
pub struct SceneFile {
    /// It may be changed or taken out, and the methods still work.
    pub scene: Scene,
    /// Unknown fields, each kind once.
    pub warnings: Vec<Problem>,
    name: Arc<str>,
    text: String,
    /// Where its height map is.
    folder: Option<PathBuf>,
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
        let (name, text) = (name.into(), text.into());
        let (scene, warnings) = read::scene::read(&name, unmarked(&text), folder)?;
        Ok(Self { scene, warnings, name, text, folder: folder.map(Into::into), outline: Mutex::default() })
    }

    /// What messages call the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// As it was read.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Turns a path into the scene as it was read into a position in the file. Other problems pass unchanged.
    pub fn locate(&self, problem: Problem) -> Problem {
        let Place::Scene(path) = &problem.place else { return problem };
        let mut path = path.clone();
        // The engine has a building's model as a part of the building itself.
        if let [Step::Field(list), _, Step::Field(field), ..] = &path[..]
            && list == "buildings"
            && ["piece", "scale", "openings"].contains(&field.as_str())
        {
            path.insert(2, Step::Field("model".into()));
        }
        let mut outline = self.outline.lock().unwrap_or_else(PoisonError::into_inner);
        let origin = outline.find(&self.name, unmarked(&self.text), &path);
        problem.at(&origin)
    }

    /// The text, changed as little as it takes to match `edited`.
    ///
    /// Buildings, rooms and furniture, known by their unique ids, may have been removed, moved or turned.
    /// Other differences are not written.
    pub fn rewritten(&self, edited: &Scene) -> String {
        let text = unmarked(&self.text);
        let mark = &self.text[..self.text.len() - text.len()];
        let (written, _) =
            read::scene::read(&self.name, text, self.folder.as_deref()).expect("the text has been read before");
        mark.to_owned() + &patch::patched(text, &written, edited)
    }
}
