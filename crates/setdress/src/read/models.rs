//! The models of pieces, each made when it is first used and then kept.

use std::{
    collections::BTreeMap,
    fmt, mem,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use setdress_core::{
    Name, Origin, Place, Problem,
    content::{MeshSource, Notebook},
    geometry::Mesh,
};

use super::{cache::Cache, catalog::Measured, names::folded};
use crate::{
    home::Home,
    model::{self, Model},
};

type Loaded = Result<Arc<Model>, Problem>;

/// The address of a [`Home`], and the identity of a file there.
type Identity = (usize, PathBuf);

/// Gives the same model each time.
#[derive(Clone)]
pub enum ModelSource {
    Made(Arc<dyn Fn() -> Loaded + Send + Sync>),
    File(Arc<Reference>),
}

impl ModelSource {
    pub fn generated(make: impl Fn() -> Model + Send + Sync + 'static) -> Self {
        let made = OnceLock::new();
        Self::Made(Arc::new(move || Ok(Arc::clone(made.get_or_init(|| Arc::new(make()))))))
    }

    /// Of triangles that a game has given.
    pub fn bare(mesh: MeshSource) -> Self {
        let made = OnceLock::new();
        Self::Made(Arc::new(move || made.get_or_init(|| Ok(Arc::new(mesh.load()?.into()))).clone()))
    }

    pub fn load(&self) -> Loaded {
        match self {
            Self::Made(make) => make(),
            Self::File(file) => file.model(),
        }
    }

    pub fn mesh(&self) -> MeshSource {
        match self.clone() {
            Self::Made(make) => MeshSource::lazy(move || Ok(make()?.mesh())),
            Self::File(file) => {
                let notebook = file.clone();
                MeshSource::lazy(move || file.mesh()).noted_in(notebook)
            }
        }
    }

    /// Its file, as the set names it.
    pub fn reference(&self) -> Option<&str> {
        if let Self::File(file) = self { Some(&file.path) } else { None }
    }

    /// Where its file is, if that has one of these folded `names`.
    pub fn path_among(&self, names: &[Name]) -> Option<&Path> {
        let Self::File(file) = self else { return None };
        let name = file.path.rsplit(['/', '\\']).next()?;
        names.contains(&folded(name)).then(|| Some(file.file().ok()?.path.as_path()))?
    }
}

impl fmt::Debug for ModelSource {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("ModelSource")
    }
}

/// The model files that have been used.
#[derive(Debug, Default)]
pub struct ModelFiles {
    /// The lock is not held while a file is read, so different files load in parallel.
    files: Mutex<BTreeMap<Identity, Arc<File>>>,
    warnings: Mutex<Vec<Problem>>,
    /// The folder that measurements are kept in.
    pub cache: OnceLock<PathBuf>,
}

/// A piece's `mesh`.
#[derive(Debug)]
pub struct Reference {
    model_files: Arc<ModelFiles>,
    home: Arc<Home>,
    path: Name,
    origin: Origin,
    file: OnceLock<Result<Arc<File>, Box<Problem>>>,
}

/// A model's file, which need not exist if the mod has a catalog. Pieces that name it share this.
#[derive(Debug)]
struct File {
    path: PathBuf,
    cache: Option<Cache>,
    model: OnceLock<Loaded>,
    measured: OnceLock<Option<Result<Measured, Problem>>>,
}

impl ModelFiles {
    /// The model at `path` in a mod, which a set names at `origin`.
    pub fn file(self: &Arc<Self>, home: Arc<Home>, path: Name, origin: Origin) -> ModelSource {
        ModelSource::File(Arc::new(Reference { model_files: self.clone(), home, path, origin, file: OnceLock::new() }))
    }

    /// Sorted, since the order of loading is not fixed.
    pub fn take_warnings(&self) -> Vec<Problem> {
        let mut warnings = mem::take(&mut *self.warnings.lock().unwrap_or_else(PoisonError::into_inner));
        warnings.sort();
        warnings
    }

    fn find(&self, home: &Arc<Home>, path: PathBuf) -> Arc<File> {
        let identity = (Arc::as_ptr(home).addr(), home.identity(&path));
        let cache = self.cache.get().map(|folder| Cache::new(folder, &identity.1));
        let file = File { path, cache, model: OnceLock::new(), measured: OnceLock::new() };
        self.files.lock().unwrap_or_else(PoisonError::into_inner).entry(identity).or_insert(file.into()).clone()
    }
}

impl Reference {
    fn file(&self) -> Result<&File, Problem> {
        let find = || Ok(self.model_files.find(&self.home, self.home.locate(None, &self.path)?));
        self.file.get_or_init(find).as_deref().map_err(|problem| self.blame(Problem::clone(problem)))
    }

    fn model(&self) -> Loaded {
        let file = self.file()?;
        let read = || {
            let (model, warnings) = model::read(&file.path, &self.home).map_err(|problem| match self.measured() {
                Some(_) if !self.home.has(&file.path) => {
                    problem.hint("an export or a picture needs the models, and not only their catalog")
                }
                _ => problem,
            })?;
            self.model_files.warnings.lock().unwrap_or_else(PoisonError::into_inner).extend(warnings);
            Ok(Arc::new(model))
        };
        file.model.get_or_init(read).clone().map_err(|problem| self.blame(problem))
    }

    /// A model that can be read wins over the catalog, which may be older.
    fn mesh(&self) -> Result<Mesh, Problem> {
        let is_readable = cfg!(feature = "models") && self.home.has(&self.file()?.path);
        match (!is_readable).then(|| self.measured()).flatten() {
            Some(Ok(measured)) => Ok(measured.mesh.clone()),
            Some(Err(problem)) => Err(self.blame(problem.clone())),
            None => Ok(self.model()?.mesh()),
        }
    }

    fn measured(&self) -> Option<&Result<Measured, Problem>> {
        self.file().ok()?.measured.get_or_init(|| Measured::read(&self.home, &self.path)).as_ref()
    }

    fn cache(&self) -> Option<&Cache> {
        self.file().ok()?.cache.as_ref()
    }

    /// Moves a model's problem to the line of the set, and names the model in its message.
    fn blame(&self, problem: Problem) -> Problem {
        match &problem.place {
            Place::File(model) => Problem { message: format!("{model}: {}", problem.message), ..problem },
            _ => problem,
        }
        .at(&self.origin)
    }
}

impl Notebook for Reference {
    fn recall(&self, topic: u64) -> Vec<Vec<u8>> {
        let shipped = self.measured().and_then(|measured| measured.as_ref().ok()?.pages.get(&topic).cloned());
        shipped.into_iter().chain(self.cache().and_then(|cache| cache.read(topic))).collect()
    }

    fn note(&self, topic: u64, page: Vec<u8>) {
        // A cache that cannot be written costs only time.
        _ = self.cache().map(|cache| cache.write(topic, &page));
    }
}
