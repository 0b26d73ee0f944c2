//! Problems, as the classes of `setdress.errors`.

use pyo3::{
    PyTypeInfo, import_exception,
    prelude::*,
    sync::PyOnceLock,
    types::{PyTuple, PyType},
};
use setdress::{
    Problem,
    report::{self, Record, Sources},
};

import_exception!(setdress.errors, EditError);
import_exception!(setdress.errors, ExportError);
import_exception!(setdress.errors, ModError);
import_exception!(setdress.errors, ModelError);
import_exception!(setdress.errors, SaveError);
import_exception!(setdress.errors, SceneError);

/// A problem, and how it reads with its line of source.
pub struct Report {
    pub text: String,
    pub problem: Problem,
}

impl Report {
    /// For a problem in a file on disk, or in none.
    pub fn new(problem: Problem) -> Self {
        Self::quoting(problem, &Sources::default())
    }

    pub fn quoting(problem: Problem, sources: &Sources) -> Self {
        Self { text: report::render(&problem, sources, false), problem }
    }

    /// For a problem in `text`, which messages call `name`.
    pub fn in_text(problem: Problem, name: &str, text: &str) -> Self {
        Self { text: report::quoting(&problem, &[(name, text)], &Sources::default()), problem }
    }

    pub fn raise<Class: PyTypeInfo>(self) -> PyErr {
        PyErr::new::<Class, _>(Reports(vec![self]))
    }
}

pub fn is_in(problem: &Problem, file: &str) -> bool {
    Record::from(problem).file == Some(file)
}

impl<'py> IntoPyObject<'py> for Report {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let Record { severity, message, hint, file, line, column } = Record::from(&self.problem);
        CLASS.import(py, "setdress.errors", "Problem")?.call1((severity, message, hint, file, line, column, &self.text))
    }
}

/// An exception's arguments.
pub struct Reports(pub Vec<Report>);

impl<'py> IntoPyObject<'py> for Reports {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        PyTuple::new(py, self.0)
    }
}
