//! `setdress._native`: the engine's calls, with the GIL released.
//!
//! The package in `python/` is the public face. It checks and converts arguments, keeps what was read, and pickles.

mod arrays;
mod assets;
mod documents;
mod export;
mod geometry;
mod problems;
mod results;
mod threads;
mod world;

#[pyo3::pymodule]
mod _native {
    use std::collections::BTreeMap;

    use pyo3::prelude::*;
    use setdress::{Axes, Kind};

    #[pymodule_export]
    use crate::{
        assets::Assets,
        documents::{read_save, read_scene},
        geometry::{measure, pose},
        world::World,
    };

    #[pyfunction]
    fn demos() -> BTreeMap<&'static str, &'static str> {
        setdress_kit::demos().collect()
    }

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        crate::threads::note_process();
        module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
        module.add("AXES", Axes::NAMED.map(|(name, _)| name))?;
        module.add("KINDS", Vec::from_iter(Kind::ALL.iter().map(|kind| kind.name())))
    }
}
