//! The models of pieces, each made when it is first used and then kept.

use std::{
    collections::BTreeMap,
    fmt, mem,
    path::PathBuf,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use setdress_core::{Name, Origin, Place, Problem, content::MeshSource};

use crate::{
    home::Home,
    model::{self, Model},
};

type Loaded = Result<Arc<Model>, Problem>;

/// See [`Home::identity`].
type Identity = (usize, PathBuf);

/// Gives the same model each time.
#[derive(Clone)]
pub struct ModelSource(Arc<dyn Fn() -> Loaded + Send + Sync>);

impl ModelSource {
    pub fn generated(make: impl Fn() -> Model + Send + Sync + 'static) -> Self {
        let made = OnceLock::new();
        Self(Arc::new(move || Ok(Arc::clone(made.get_or_init(|| Arc::new(make()))))))
    }

    /// Of bare triangles, which the engine has checked by the time that anything is drawn.
    pub fn bare(mesh: MeshSource) -> Self {
        let made = OnceLock::new();
        Self(Arc::new(move || made.get_or_init(|| Ok(Arc::new(mesh.load()?.into()))).clone()))
    }

    pub fn load(&self) -> Loaded {
        (self.0)()
    }

    pub fn mesh(&self) -> MeshSource {
        let source = self.clone();
        MeshSource::lazy(move || Ok(source.load()?.mesh()))
    }
}

impl fmt::Debug for ModelSource {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("ModelSource")
    }
}

/// The model files that have been read.
#[derive(Debug, Default)]
pub struct Library {
    /// The lock is not held while a file is read, so different files load in parallel.
    files: Mutex<BTreeMap<Identity, Arc<OnceLock<Loaded>>>>,
    warnings: Mutex<Vec<Problem>>,
}

impl Library {
    /// The model at `path` in a mod, which a set names at `origin`.
    pub fn file(self: &Arc<Self>, home: Home, path: Name, origin: Origin) -> ModelSource {
        let (library, loaded) = (self.clone(), OnceLock::new());
        ModelSource(Arc::new(move || {
            let load = || library.load(&home, &path).map_err(|problem| Box::new(blame(problem, &origin)));
            loaded.get_or_init(load).clone().map_err(|problem| *problem)
        }))
    }

    /// Sorted, since the order of loading is not fixed.
    pub fn take_warnings(&self) -> Vec<Problem> {
        let mut warnings = mem::take(&mut *self.warnings.lock().unwrap_or_else(PoisonError::into_inner));
        warnings.sort();
        warnings
    }

    fn load(&self, home: &Home, path: &str) -> Loaded {
        let path = home.locate(None, path)?;
        let key = home.identity(&path);
        let file = self.files.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default().clone();
        let read = || {
            let (model, warnings) = model::read(&path, home)?;
            self.warnings.lock().unwrap_or_else(PoisonError::into_inner).extend(warnings);
            Ok(Arc::new(model))
        };
        file.get_or_init(read).clone()
    }
}

/// Moves a model's problem to the line of the set, and names the model in its message.
fn blame(problem: Problem, origin: &Origin) -> Problem {
    match &problem.place {
        Place::File(model) => Problem { message: format!("{model}: {}", problem.message), ..problem },
        _ => problem,
    }
    .at(origin)
}
