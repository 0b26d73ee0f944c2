//! The player's changes as text, for a file of their own or for a field of the game's.

pub(crate) mod text;

use std::path::Path;

use serde::Deserialize;
use setdress_core::{Dresser, Leftover, Problem, save::Save};
use text::{Mark, SaveText};

use crate::{
    allowance::admit_json,
    files,
    read::{json, scene::MAX_OBJECTS, unmarked},
    scene_file::MAX_BYTES,
    strict,
};

/// One line of JSON. Equal saves give equal text.
pub fn to_text(save: &Save) -> String {
    serde_json::to_string(&SaveText::from(save)).expect("a save's keys are text")
}

/// Reads what [`to_text`] wrote. Messages will call it `name`.
///
/// # Errors
/// The text is damaged, is not a save, or is from a newer version.
pub fn parse(name: &str, text: &str) -> Result<Save, Problem> {
    /// Tells a file of another sort from a damaged save.
    #[derive(Deserialize)]
    struct Header {
        #[serde(rename = "format")]
        _format: Option<json::Format>,
        setdress: Option<Mark>,
    }
    admit_json(name, text, MAX_BYTES, MAX_OBJECTS)?;
    let save = Save::from(strict::from_json::<SaveText>(name, text).map_err(|problem| {
        if let Ok((Header { setdress: None, .. }, _)) = json::from_json(name, unmarked(text)) {
            let problem = Problem::error("this is not a save").in_file(name);
            return problem.hint("name a save that setdress wrote, or a file that does not exist yet");
        }
        let hint = problem.hint.or_else(|| Some("restore it from a backup, or delete it to start afresh".into()));
        Problem { message: format!("the save cannot be used: {}", problem.message), hint, ..problem }
    })?);
    save.check().map_err(|problem| problem.in_file(name))?;
    Ok(save)
}

/// Reads the file at `path`. If there is none, the player has changed nothing yet.
pub fn open(path: &Path) -> Result<Save, Problem> {
    if matches!(path.try_exists(), Ok(false)) {
        return Ok(Save::default());
    }
    parse(&path.display().to_string(), &files::read_text(path, MAX_BYTES)?)
}

/// Replaces the file at `path` in one step.
pub fn write(path: &Path, save: &Save) -> Result<(), Problem> {
    files::write_atomically(path, |out| writeln!(out, "{}", to_text(save)))
}

/// A warning for each of the player's changes that matches nothing today.
pub fn leftovers(dresser: &mut Dresser) -> Result<Vec<Problem>, Problem> {
    let warning = |Leftover { id, cause }| {
        Problem::warning(format!("the saved change to `{id}` is left over: {cause}"))
            .hint("it stays in the save, in case what it names comes back")
    };
    Ok(dresser.leftovers()?.into_iter().map(warning).collect())
}
