//! The texts of scenes and saves.

use std::path::PathBuf;

use pyo3::{prelude::*, pybacked::PyBackedStr};
use setdress::{Options, SceneFile, files, save_file, scene_file};

use crate::{
    problems::{Report, SaveError, SceneError},
    threads,
};

#[derive(FromPyObject)]
pub struct Document {
    /// What messages call it.
    pub name: String,
    pub text: PyBackedStr,
    /// The file that it was read from.
    path: Option<PathBuf>,
}

/// All that decides a world, besides its mods.
#[derive(FromPyObject)]
pub struct Recipe {
    pub scene: Document,
    save: Option<Document>,
    seed: u64,
    plants: f32,
}

impl Recipe {
    pub fn parse(&self) -> PyResult<(SceneFile, Options)> {
        let Document { name, text, path } = &self.scene;
        let scene = SceneFile::parse_in(name, &**text, path.as_deref().and_then(|path| path.parent()));
        let scene = scene.map_err(|problem| Report::in_text(problem, name, text).raise::<SceneError>())?;
        let save = self.save.as_ref().map(|Document { name, text, .. }| {
            save_file::parse(name, text).map_err(|problem| Report::in_text(problem, name, text).raise::<SaveError>())
        });
        Ok((scene, Options { seed: self.seed, save: save.transpose()?.unwrap_or_default(), plants: self.plants }))
    }
}

#[pyfunction]
pub fn read_scene(py: Python, path: PathBuf) -> PyResult<String> {
    let read = || files::read_text(&path, scene_file::MAX_BYTES);
    threads::run(py, || read().map_err(|problem| Report::new(problem).raise::<SceneError>()))
}

/// A file that does not exist holds no changes.
#[pyfunction]
pub fn read_save(py: Python, path: PathBuf) -> PyResult<String> {
    let read = || save_file::open(&path).map(|save| save_file::to_text(&save));
    threads::run(py, || read().map_err(|problem| Report::new(problem).raise::<SaveError>()))
}
