//! Meshes and poses that come from Python, and measuring.

use std::path::PathBuf;

use pyo3::{exceptions::PyValueError, prelude::*};
use setdress::{
    Axes,
    geometry::Mesh,
    glam::{Vec2, Vec3},
    model::Model,
    results::{Figures, Measurement},
};

use crate::{
    arrays::triples,
    problems::{ModelError, Report},
    results::point,
    threads,
};

/// The axes that a string names.
pub fn axes(name: &Bound<PyAny>) -> PyResult<Axes> {
    let name: String = name.extract()?;
    let named = Axes::NAMED.into_iter().find(|(known, _)| *known == name);
    named.map(|(_, axes)| axes).ok_or_else(|| PyValueError::new_err(format!("there are no axes called {name:?}")))
}

/// Arrays that the Python half has checked.
#[derive(FromPyObject)]
pub struct Arrays {
    #[pyo3(from_py_with = triples)]
    vertices: Vec<[f32; 3]>,
    #[pyo3(from_py_with = triples)]
    triangles: Vec<[u32; 3]>,
    #[pyo3(from_py_with = triples)]
    glass: Vec<[u32; 3]>,
}

impl From<Arrays> for Mesh {
    fn from(Arrays { vertices, triangles, glass }: Arrays) -> Self {
        Self { positions: vertices.into_iter().map(Vec3::from).collect(), opaque: triangles, glass }
    }
}

#[derive(FromPyObject)]
pub enum Subject {
    File(PathBuf),
    Arrays(Arrays),
}

/// Height, area, headroom, whether it is enclosed, whether it is the top, and outlines.
type Level = (f32, f32, Option<f32>, bool, bool, Vec<Vec<(f64, f64, f64)>>);

/// The size, the levels and any warnings.
type Measured = ((f32, f32, f32), Vec<Level>, Vec<Report>);

#[pyfunction]
pub fn measure(py: Python, model: Subject, scale: f32, #[pyo3(from_py_with = axes)] axes: Axes) -> PyResult<Measured> {
    threads::run(py, || {
        let (model, warnings) = match model {
            Subject::Arrays(arrays) => (axes.mesh_back(arrays.into()).into(), Vec::new()),
            Subject::File(path) => Model::load(&path).map_err(|problem| Report::new(problem).raise::<ModelError>())?,
        };
        let measured = Measurement::new(&model, scale);
        let levels = measured.levels.iter().map(|level| {
            let corner = |at: &Vec2| point(axes.point(Vec3::new(at.x, level.y, at.y).as_dvec3()));
            let outlines = level.region.rings.iter().map(|ring| ring.iter().map(corner).collect()).collect();
            let Figures { height, area, headroom, enclosed } = measured.figures(level, axes);
            (height, area, headroom, enclosed, level.main, outlines)
        });
        Ok((measured.size(axes).into(), levels.collect(), warnings.into_iter().map(Report::new).collect()))
    })
}

/// An engine's position and yaw, as a scene has them.
#[pyfunction]
pub fn pose(position: [f64; 3], yaw: f64, #[pyo3(from_py_with = axes)] axes: Axes) -> ((f64, f64, f64), f64) {
    (point(axes.point_back(position.into())), axes.yaw(yaw))
}
