//! Mods that are loaded once, and then dress any number of scenes.

use std::{fmt, mem, path::PathBuf, sync::Arc};

use setdress_core::{Dresser, Library, Options, PieceId, Problem};

use crate::{
    model::Model,
    read::{ModSource, Mods},
    report::Sources,
    scene_file::SceneFile,
};

/// Rules, pieces and their models. Each model is read and measured when it is first used, once for all dressers.
#[derive(Debug)]
pub struct Assets {
    /// What a [`Dresser`] needs of them.
    pub library: Arc<Library>,
    /// Less the content, which the library has.
    mods: Mods,
}

/// Why mods were refused: the errors, and then any warnings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure(pub Vec<Problem>);

impl Assets {
    /// Reads the built-in mod if `builtin`, and then each folder.
    pub fn load(builtin: bool, dirs: &[PathBuf]) -> Result<Self, Failure> {
        Self::new(Mods::load(builtin, dirs).map_err(Failure)?)
    }

    /// Reads mods from anywhere, in load order.
    pub fn read(sources: &[ModSource]) -> Result<Self, Failure> {
        Self::new(Mods::read(sources).map_err(Failure)?)
    }

    fn new(mut mods: Mods) -> Result<Self, Failure> {
        match Library::new(mem::take(&mut mods.content)) {
            Ok(library) => Ok(Self { library: Arc::new(library), mods }),
            Err(error) => Err(Failure([error].into_iter().chain(mods.warnings).collect())),
        }
    }

    /// Takes the scene out of `file`, and dresses all of it.
    pub fn dress(&self, file: &mut SceneFile) -> Result<Dresser, Problem> {
        let mut dresser = self.open(file, Options::default())?;
        dresser.enter_all(&|_| ())?;
        Ok(dresser)
    }

    /// Takes the scene out of `file`, and dresses nothing until it is entered.
    pub fn open(&self, file: &mut SceneFile, options: Options) -> Result<Dresser, Problem> {
        Dresser::open(self.library.clone(), mem::take(&mut file.scene), options).map_err(|problem| file.locate(problem))
    }

    /// The model of one of the library's pieces.
    pub fn model(&self, piece: PieceId) -> Result<Arc<Model>, Problem> {
        let (set, name) = (self.library.set_of(piece), &self.library.piece(piece).name);
        self.mods.model(set, name).unwrap_or_else(|| Err(Problem::error(format!("`{name}` of `{set}` has no model"))))
    }

    /// Those of the mods' text files, and of the models that have been read since the last call.
    pub fn warnings(&self) -> Vec<Problem> {
        self.mods.warnings.iter().cloned().chain(self.mods.take_model_warnings()).collect()
    }

    /// Those of a scene's file, and of the rooms that its dresser has entered, with their positions.
    pub fn scene_warnings(file: &SceneFile, dresser: &Dresser) -> Vec<Problem> {
        file.warnings.iter().cloned().chain(dresser.warnings().into_iter().map(|found| file.locate(found))).collect()
    }

    /// Everything that looks like a mistake in the mods, and in a scene if one is given. Each is listed once, errors
    /// first. Every model is read, and the scene is taken out of its file and dressed.
    ///
    /// What only mars a model's looks, such as a missing texture, is left for [`Assets::warnings`].
    pub fn check(&self, scene: Option<(&mut SceneFile, Options)>, progress: &(dyn Fn(f32) + Sync)) -> Vec<Problem> {
        let mut problems = self.library.check(scene.as_ref().map(|(file, _)| &file.scene));
        if let Some((file, options)) = scene {
            let dressed = self.open(file, options).and_then(|mut dresser| {
                dresser.enter_all(progress)?;
                Ok([Self::scene_warnings(file, &dresser), crate::save_file::leftovers(&mut dresser)?].concat())
            });
            problems.extend(dressed.unwrap_or_else(|error| [&[error], &file.warnings[..]].concat()));
        }
        problems.extend(self.mods.warnings.iter().cloned());
        problems.sort();
        problems.dedup_by(|a, b| (&a.place, &a.message) == (&b.place, &b.message));
        problems
    }

    /// The texts that problems point into, for [`render`](crate::report::render).
    pub fn sources(&self) -> &Sources {
        &self.mods.sources
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Failure {}
