//! Unsaved edits, in a hidden file beside the scene, so that they outlast the server.
//!
//! The file is only added to, one JSON entry to a line. It exists while there is something unsaved, and is locked so
//! that two editors do not share it.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use setdress::Problem;

/// What a run of edits starts from.
#[derive(Serialize, Deserialize)]
pub struct Start {
    /// The scene's file as it was last read or written, if there was one.
    pub disk: Option<String>,
    /// The text that the edits apply to.
    pub scene: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    /// It supersedes all earlier entries.
    Start(Start),
    Edit(String),
}

pub struct Journal {
    pub path: PathBuf,
    file: Option<File>,
}

impl Journal {
    pub fn beside(scene: &Path) -> Self {
        let name = format!(".{}.journal", scene.file_name().unwrap_or_default().display());
        Self { path: scene.with_file_name(name), file: None }
    }

    /// Takes over the journal of an earlier run, and returns its last start with the edits that follow.
    pub fn recover(&mut self) -> Result<Option<(Start, Vec<String>)>, Problem> {
        let mut bytes = Vec::new();
        if self.path.is_file() {
            self.hold(false).and_then(|file| file.read_to_end(&mut bytes)).map_err(|error| self.problem(error))?;
        }
        let mut found = None;
        // A line that a kill cut short is passed over.
        for entry in bytes.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()) {
            match (entry, &mut found) {
                (Entry::Start(start), _) => found = Some((start, Vec::new())),
                (Entry::Edit(edit), Some((_, edits))) => edits.push(edit),
                (Entry::Edit(_), None) => {}
            }
        }
        Ok(found)
    }

    pub fn add(&mut self, entry: &Entry) -> Result<(), Problem> {
        let line = format!("\n{}", serde_json::to_string(entry).expect("an entry is text"));
        self.hold(true).and_then(|file| file.write_all(line.as_bytes())).map_err(|error| self.problem(error))
    }

    pub fn discard(&mut self) {
        if self.file.take().is_some() {
            // One that stays behind is offered again, which loses nothing.
            _ = fs::remove_file(&self.path);
        }
    }

    fn hold(&mut self, new: bool) -> io::Result<&mut File> {
        let file = match self.file.take() {
            Some(file) => file,
            None => {
                let file = File::options().read(true).append(true).create_new(new).open(&self.path)?;
                file.try_lock()?;
                file
            }
        };
        Ok(self.file.insert(file))
    }

    fn problem(&self, error: io::Error) -> Problem {
        let problem = match error.kind() {
            io::ErrorKind::AlreadyExists | io::ErrorKind::WouldBlock => {
                Problem::error("another editor has unsaved edits to this scene").hint("save them there, or stop it")
            }
            _ => Problem::error(format!("cannot keep unsaved edits safe: {error}")).hint("save often"),
        };
        problem.in_file(self.path.display())
    }
}
