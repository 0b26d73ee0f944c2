//! Errors and warnings as values, and the guard that no panic passes.

use std::{
    ffi::c_char,
    panic::{self, AssertUnwindSafe},
    ptr,
};

use setdress::{
    Problem, Severity,
    report::{self, Record, Sources},
};

use crate::owned::Store;

/// Whose mistake a problem is.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetdressCause {
    /// A mod or scene looks wrong, and the rest of it is used.
    Warning,
    /// A file, text or edit is refused. Nothing has changed.
    Refused,
    /// The call is wrong, such as by a null pointer. Nothing has changed.
    Misuse,
    /// A fault in setdress. Free the world that it happened in.
    Bug,
}

/// An error or a warning.
#[repr(C)]
pub struct SetdressProblem {
    pub cause: SetdressCause,
    /// For people, in several lines: what is wrong, where, the line itself and a hint.
    pub message: *const c_char,
    /// NULL if it is in no file.
    pub file: *const c_char,
    /// Counted from 1. Zero if unknown.
    pub line: u32,
    pub column: u32,
}

/// Errors and warnings.
#[repr(C)]
pub struct SetdressProblems {
    pub count: usize,
    pub problems: *const SetdressProblem,
}

pub type Result<T> = std::result::Result<T, Report>;

/// A problem that is ready for C.
pub struct Report {
    pub cause: SetdressCause,
    pub message: String,
    pub file: Option<String>,
    pub position: [u32; 2],
}

impl Report {
    /// `message` is the problem as it was rendered.
    pub fn new(problem: &Problem, message: String) -> Self {
        let Record { file, line, column, .. } = problem.into();
        let cause = if problem.severity == Severity::Error { SetdressCause::Refused } else { SetdressCause::Warning };
        Self { cause, message, file: file.map(Into::into), position: [line, column].map(Option::unwrap_or_default) }
    }

    /// A problem that may point into one of these named texts, or else into `known`.
    pub fn in_texts(problem: &Problem, texts: &[(&str, &str)], known: &Sources) -> Self {
        Self::new(problem, report::quoting(problem, texts, known))
    }

    pub fn misuse(message: String) -> Self {
        Self { cause: SetdressCause::Misuse, ..Problem::error(message).into() }
    }

    pub fn bug(message: &str) -> Self {
        Self { cause: SetdressCause::Bug, ..Problem::error(format!("setdress has a bug: {message}")).into() }
    }

    fn stored(self, store: &mut Store) -> SetdressProblem {
        let Self { cause, message, file, position: [line, column] } = self;
        SetdressProblem {
            cause,
            message: store.text(message),
            file: store.optional_text(file.as_deref()),
            line,
            column,
        }
    }
}

/// For one that points into no file, or into one on disk.
impl From<Problem> for Report {
    fn from(problem: Problem) -> Self {
        Self::in_texts(&problem, &[], &Sources::default())
    }
}

pub fn listed(reports: impl Iterator<Item = Report>) -> *mut SetdressProblems {
    let mut store = Store::default();
    let problems = Vec::from_iter(reports.map(|report| report.stored(&mut store)));
    let list = SetdressProblems { count: problems.len(), problems: store.array(problems) };
    store.hand_over(list)
}

/// Runs the body of a call. If it fails or panics, `error` hears why and the result is null, false or zero.
pub fn attempt<T: Default>(error: Option<&mut *mut SetdressProblem>, body: impl FnOnce() -> Result<T>) -> T {
    // A world that a panic leaves half changed is poisoned, and refuses further calls.
    let result = panic::catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Report::bug(message.unwrap_or("it panicked")))
    });
    let (value, report) = result.map_or_else(|report| (T::default(), Some(report)), |value| (value, None));
    if let Some(error) = error {
        *error = report.map_or(ptr::null_mut(), |report| {
            let mut store = Store::default();
            let problem = report.stored(&mut store);
            store.hand_over(problem)
        });
    }
    value
}
