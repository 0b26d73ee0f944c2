//! Files and pictures.

use std::{
    io::{self, Write},
    path::Path,
};

use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::PyDict,
};
use setdress::{Problem, World, files, stage::Stage};
use setdress_preview::{Picture, Quality, View};

use crate::{
    problems::{ExportError, Report},
    threads::Checkpoint,
    world::report,
};

/// The view that a dict of keywords asks for.
pub fn view(camera: &Bound<PyAny>) -> PyResult<View> {
    let mut view = View::default();
    for (keyword, value) in camera.cast::<PyDict>()? {
        set(&mut view, keyword.extract()?, &value).map_err(|error| {
            let message = format!("{keyword}: {}", error.value(camera.py()));
            match error.is_instance_of::<PyTypeError>(camera.py()) {
                true => PyTypeError::new_err(message),
                false => PyValueError::new_err(message),
            }
        })?;
    }
    view.check().map_err(|problem| PyValueError::new_err(problem.to_string()))?;
    Ok(view)
}

fn set(view: &mut View, keyword: &str, value: &Bound<PyAny>) -> PyResult<()> {
    match keyword {
        "size" => view.size = value.extract()?,
        "focus" => view.focus = value.extract()?,
        "azimuth" => view.azimuth = value.extract()?,
        "elevation" => view.elevation = value.extract()?,
        "eye" => view.eye = value.extract()?,
        "look_at" => view.look_at = value.extract()?,
        "zoom" => view.zoom = value.extract()?,
        "quality" => view.quality = quality(value.extract()?)?,
        _ => return Err(PyTypeError::new_err("a picture has no such keyword")),
    }
    Ok(())
}

fn quality(name: &str) -> PyResult<Quality> {
    match name {
        "draft" => Ok(Quality::Draft),
        "normal" => Ok(Quality::Normal),
        "fine" => Ok(Quality::Fine),
        _ => Err(PyValueError::new_err(format!("expected draft, normal or fine, not {name:?}"))),
    }
}

fn refusal(world: &World, problem: Problem) -> PyErr {
    report(world, problem).raise::<ExportError>()
}

pub fn stage(world: &World) -> PyResult<Stage> {
    world.stage().map_err(|problem| refusal(world, problem))
}

pub fn draw(world: &World, view: View, checkpoint: Checkpoint) -> PyResult<Picture> {
    setdress_preview::render(&stage(world)?, &view, checkpoint).map_err(|problem| refusal(world, problem))
}

/// Replaces a file in one step. An error or an interruption leaves the old one.
pub fn write(
    path: &Path,
    checkpoint: Checkpoint,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> PyResult<()> {
    let written = files::write_atomically(path, |out| contents(&mut Watched { out, checkpoint }));
    written.map_err(|problem| Report::new(problem).raise::<ExportError>())
}

struct Watched<'a> {
    out: &'a mut dyn Write,
    checkpoint: Checkpoint<'a>,
}

impl Write for Watched<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (self.checkpoint)(0.0);
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
