//! Loaded mods.

use std::{
    collections::BTreeSet,
    path::PathBuf,
    sync::{Mutex, PoisonError},
};

use pyo3::{
    exceptions::{PyIndexError, PyValueError},
    prelude::*,
};
use setdress::{
    Axes, ModSource, Problem, content,
    glam::{DVec3, Vec3},
    report::{self, Sources},
};

use crate::{
    arrays::Rows,
    documents::{Document, Recipe},
    geometry::{Arrays, axes},
    problems::{ModError, ModelError, Report, Reports},
    threads,
};

#[derive(FromPyObject)]
pub enum Mod {
    Folder(PathBuf),
    Files(String, Vec<(String, Vec<u8>)>),
    Set {
        name: String,
        pieces: Vec<Piece>,
        #[pyo3(from_py_with = axes)]
        axes: Axes,
    },
}

#[derive(FromPyObject)]
pub struct Piece {
    name: String,
    mesh: Arrays,
    scale: f32,
    /// A direction in its set's axes.
    #[pyo3(attribute("_front"))]
    front: Option<[f64; 3]>,
    tags: Vec<String>,
    handheld: bool,
    wall_hung: bool,
    legacy: bool,
}

impl Piece {
    fn content(self, axes: Axes) -> PyResult<content::Piece> {
        let Self { name, mesh, scale, front, tags, handheld, wall_hung, legacy } = self;
        let Some(front) = axes.front(front.unwrap_or_default().into()) else {
            return Err(PyValueError::new_err(format!("the front of {name:?} cannot point up or down")));
        };
        let (scale, tags) = (Vec3::splat(scale), tags.into_iter().map(Into::into).collect());
        let plain = content::Piece::new(name, axes.mesh_back(mesh.into()));
        Ok(content::Piece { scale, front, tags, handheld, wall_hung, legacy, ..plain })
    }
}

impl Mod {
    fn source(self) -> PyResult<ModSource> {
        Ok(match self {
            Self::Folder(path) => ModSource::Folder(path),
            Self::Files(name, files) => ModSource::Memory { name, files },
            Self::Set { name, pieces, axes } => {
                let pieces = pieces.into_iter().map(|piece| piece.content(axes)).collect::<PyResult<_>>()?;
                let sets = vec![content::Set { name: name.into(), pieces }];
                ModSource::Data(content::Mod { sets, ..content::Mod::default() })
            }
        })
    }
}

/// Vertices, triangles, normals, colour, metallic, roughness and emission.
type Part = (Rows<f32, 3>, Rows<u32, 3>, Rows<f32, 3>, (f32, f32, f32, f32), f32, f32, (f32, f32, f32));

#[pyclass(frozen, module = "setdress._native")]
pub struct Assets {
    pub assets: setdress::Assets,
    warned: Mutex<BTreeSet<Problem>>,
}

impl Assets {
    fn report(&self, problem: Problem) -> Report {
        Report { text: self.assets.describe(&problem), problem }
    }

    /// For a problem that may lie in a scene which has no world.
    pub fn report_with(&self, Document { name, text, .. }: &Document, problem: Problem) -> Report {
        Report { text: report::quoting(&problem, &[(name, text)], self.assets.sources()), problem }
    }
}

#[pymethods]
impl Assets {
    #[new]
    fn new(py: Python, mods: Vec<Mod>, builtin: bool, cache: Option<PathBuf>) -> PyResult<Self> {
        threads::run(py, || {
            let builtin = builtin.then_some(Ok(ModSource::Builtin));
            let sources = builtin.into_iter().chain(mods.into_iter().map(Mod::source)).collect::<PyResult<Vec<_>>>()?;
            let assets = setdress::Assets::read(&sources).map_err(|failure| {
                let texts = Sources::of(&sources);
                ModError::new_err(Reports(
                    failure.0.into_iter().map(|problem| Report::quoting(problem, &texts)).collect(),
                ))
            })?;
            Ok(Self { assets: assets.cached_in(cache), warned: Mutex::default() })
        })
    }

    /// Those that no earlier call gave.
    fn fresh_warnings(&self) -> Vec<Report> {
        let mut warned = self.warned.lock().unwrap_or_else(PoisonError::into_inner);
        let fresh = self.assets.warnings().into_iter().filter(|warning| warned.insert(warning.clone()));
        fresh.map(|warning| self.report(warning)).collect()
    }

    /// The set and the name of each.
    fn pieces(&self) -> Vec<(&str, &str)> {
        let library = &self.assets.library;
        library.pieces().map(|piece| (library.set_of(piece), library.piece(piece).name.as_str())).collect()
    }

    fn model(&self, py: Python, index: usize, #[pyo3(from_py_with = axes)] axes: Axes) -> PyResult<Vec<Part>> {
        let piece = self.assets.library.pieces().nth(index);
        let piece = piece.ok_or_else(|| PyIndexError::new_err("no piece with a model has this index"))?;
        threads::run(py, || {
            let model = self.assets.model(piece).map_err(|problem| self.report(problem).raise::<ModelError>())?;
            let converted = |vectors: &[Vec3], convert: fn(Axes, DVec3) -> DVec3| {
                Rows(vectors.iter().map(|vector| convert(axes, vector.as_dvec3()).as_vec3().into()).collect())
            };
            let parts = model.parts.iter().map(|part| {
                let triangles = Rows(part.triangles.iter().map(|&face| axes.triangle(face)).collect());
                let (vertices, normals) =
                    (converted(&part.positions, Axes::point), converted(&part.normals, Axes::direction));
                let look = &part.material;
                (vertices, triangles, normals, look.colour.into(), look.metallic, look.roughness, look.emissive.into())
            });
            Ok(parts.collect())
        })
    }

    fn check(&self, py: Python, recipe: Option<Recipe>) -> PyResult<Vec<Report>> {
        threads::run_long(py, |checkpoint| {
            let problems = self.assets.check(recipe.as_ref().map(Recipe::parse).transpose()?, checkpoint);
            let report = |problem| match &recipe {
                Some(recipe) => self.report_with(&recipe.scene, problem),
                None => self.report(problem),
            };
            Ok(problems.into_iter().map(report).collect())
        })
    }
}
