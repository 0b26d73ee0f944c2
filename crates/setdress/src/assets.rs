//! Mods that are loaded once, and then dress any number of scenes.

use std::{
    fmt, mem,
    path::{Path, PathBuf},
    sync::Arc,
};

use setdress_core::{Choices, Library, Options, PieceId, Problem};

use crate::{
    World,
    model::Model,
    read::{ModSource, Mods},
    report::{self, Sources},
    scene_file::SceneFile,
};

/// Rules, pieces and their models. Each model is read and measured when it is first used, once for all worlds.
///
/// A clone shares it all.
#[derive(Clone, Debug)]
pub struct Assets {
    /// What a [`Dresser`](crate::Dresser) needs of them.
    pub library: Arc<Library>,
    /// Less the content, which the library has.
    mods: Arc<Mods>,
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
            Ok(library) => Ok(Self { library: Arc::new(library), mods: Arc::new(mods) }),
            Err(error) => Err(Failure([error].into_iter().chain(mods.warnings).collect())),
        }
    }

    /// Keeps what is measured of model files in `folder`, so that a later run need not measure them again.
    ///
    /// It holds for every clone, and only the first folder counts. Without it, dressing writes nothing to disk.
    /// [`user_cache`](crate::user_cache) is the usual folder.
    #[must_use]
    pub fn cached_in(self, folder: Option<PathBuf>) -> Self {
        if let Some(folder) = folder {
            self.mods.cache_in(folder);
        }
        self
    }

    /// Dresses all of a scene, which is a [`SceneFile`] or a [`Scene`](crate::scene::Scene).
    pub fn dress(&self, scene: impl Into<SceneFile>) -> Result<World, Problem> {
        let mut world = self.open(scene, Options::default())?;
        world.enter_all(&|_| ())?;
        Ok(world)
    }

    /// Takes a scene with a seed and a save, and dresses nothing until it is entered.
    pub fn open(&self, scene: impl Into<SceneFile>, options: Options) -> Result<World, Problem> {
        World::open(self, scene.into(), options)
    }

    /// The model of one of the library's pieces.
    pub fn model(&self, piece: PieceId) -> Result<Arc<Model>, Problem> {
        let (set, name) = (self.library.set_of(piece), &self.library.piece(piece).name);
        self.mods.model(set, name).unwrap_or_else(|| Err(Problem::error(format!("`{name}` of `{set}` has no model"))))
    }

    /// Whether a file on disk is one of the mods' text files, or a model that one of their sets names.
    pub fn include(&self, file: &Path) -> bool {
        self.mods.include(file)
    }

    /// Those of the mods' text files, and of the models that have been read since the last call.
    pub fn warnings(&self) -> Vec<Problem> {
        self.mods.warnings.iter().cloned().chain(self.mods.take_model_warnings()).collect()
    }

    /// Everything that looks like a mistake in the mods, and in a scene if one is given. Each is listed once, errors
    /// first. Every model is read, and the scene is dressed.
    ///
    /// What only mars a model's looks, such as a missing texture, is left for [`Assets::warnings`].
    pub fn check(&self, scene: Option<(SceneFile, Options)>, progress: &(dyn Fn(f32) + Sync)) -> Vec<Problem> {
        let mut problems = self.library.check(scene.as_ref().map(|(file, _)| &file.scene));
        if let Some((file, options)) = scene {
            let (of_file, choices) = (file.warnings.clone(), Choices::of(&file.scene));
            let dressed = self.open(file, options).and_then(|mut world| {
                world.enter_all(progress)?;
                Ok([world.warnings(), world.unheeded(&choices)?, crate::save_file::leftovers(&mut world)?].concat())
            });
            problems.extend(dressed.unwrap_or_else(|error| [of_file, vec![error]].concat()));
        }
        problems.extend(self.mods.warnings.iter().cloned());
        problems.sort();
        problems.dedup_by(|a, b| (&a.place, &a.message) == (&b.place, &b.message));
        problems
    }

    /// A problem with its place, its line of a mod and its hint.
    pub fn describe(&self, problem: &Problem) -> String {
        report::render(problem, self.sources(), false)
    }

    /// The texts that problems point into, for [`render`](report::render).
    pub fn sources(&self) -> &Sources {
        &self.mods.sources
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Failure {}
