//! What setdress answers, as JSON for programs and as text for people. `docs/results.md` has the formats.

mod explanation;
mod measurement;
mod names;
mod placements;
mod statistics;

use std::io::{self, Write};

pub use explanation::Explanations;
pub use measurement::{Figures, Measurement};
pub use names::write_names;
pub use placements::{write_diff, write_placements};
use serde::Serialize;
use setdress_core::Problem;
pub use statistics::{write_survey, write_survey_text};

use crate::report::Record;

/// Writes `{"format": 1, "problems": [...]}`.
pub fn write_problems(problems: &[Problem], out: &mut dyn Write) -> io::Result<()> {
    write!(out, r#"{{"format":1"#)?;
    write_list(out, "problems", problems.iter().map(Record::from))?;
    writeln!(out, "}}")
}

/// Writes a further field of an object, with one entry to a line.
fn write_list(out: &mut dyn Write, name: &str, entries: impl IntoIterator<Item: Entry>) -> io::Result<()> {
    let mut list = List::open(out, name)?;
    let mut line = Vec::new();
    for entry in entries {
        line.clear();
        push_line(&mut line, &entry);
        list.write(&line)?;
    }
    list.close()
}

/// Adds an entry of a [`List`], with the comma before it.
fn push_line(lines: &mut Vec<u8>, entry: &impl Entry) {
    lines.extend_from_slice(b",\n");
    entry.push(lines);
}

/// What can be written as JSON.
trait Entry {
    fn push(&self, text: &mut Vec<u8>);
}

impl<T: Serialize> Entry for T {
    fn push(&self, text: &mut Vec<u8>) {
        serde_json::to_writer(text, self).expect("keys are text, and writing to memory cannot fail");
    }
}

/// A field whose list is being written.
struct List<'a> {
    out: &'a mut dyn Write,
    is_empty: bool,
}

impl<'a> List<'a> {
    fn open(out: &'a mut dyn Write, name: &str) -> io::Result<Self> {
        write!(out, r#","{name}":["#)?;
        Ok(Self { out, is_empty: true })
    }

    /// Takes what [`push_line`] made.
    fn write(&mut self, lines: &[u8]) -> io::Result<()> {
        let lines = if self.is_empty { lines.strip_prefix(b",").unwrap_or(lines) } else { lines };
        self.is_empty &= lines.is_empty();
        self.out.write_all(lines)
    }

    fn close(self) -> io::Result<()> {
        self.out.write_all(if self.is_empty { b"]" } else { b"\n]" })
    }
}
