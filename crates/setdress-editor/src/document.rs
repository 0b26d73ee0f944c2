//! The scene's file, and how far the editor has come from it.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use setdress::{Assets, Dresser, Edit, Lock, Options, Problem, SceneFile, edit_file::Request, files, scene_file};

use crate::journal::{Entry, Journal, Start};

pub struct Document {
    pub path: PathBuf,
    /// The text whose layout, comments and unknown fields a save keeps.
    pub file: SceneFile,
    /// The file as it was last read or written, if there was one.
    disk: Option<String>,
    /// Edits since then, less those undone. `None` once no undo or redo leads back.
    distance: Option<i64>,
    journal: Journal,
    /// How many undos and redos a replay of the journal would have to hand. `None` if it needs a new start.
    replayable: Option<[usize; 2]>,
    /// What went wrong with the journal.
    pub trouble: Option<Problem>,
}

/// What to do about a file that someone else has changed.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Saving {
    Careful,
    Overwrite,
    /// Writes a new file beside it, and goes on with that.
    Copy,
}

impl Document {
    /// Reads and dresses the scene, with the edits that an earlier run left. With no file it starts as `otherwise`.
    pub fn open(path: &Path, otherwise: &str, assets: &Assets, options: Options) -> Result<(Self, Dresser), Problem> {
        let mut journal = Journal::beside(path);
        let recovered = journal.recover()?;
        let distance = recovered.is_none().then_some(0);
        let (Start { disk, scene }, edits) = match recovered {
            Some(recovered) => recovered,
            None => {
                read(path).map(|disk| (Start { scene: disk.as_deref().unwrap_or(otherwise).into(), disk }, vec![]))?
            }
        };
        let (file, mut dresser) = dress(path, scene, assets, options)?;
        let stale = |problem: Problem| {
            Problem::error(format!("an unsaved edit no longer applies: {}", problem.message))
                .hint("start with the mods and the seed that it was made with, or delete this file to drop the unsaved edits")
                .in_file(journal.path.display())
        };
        for text in edits {
            let edit = Request::parse("<edit>", &text).and_then(|request| request.resolve(&dresser, Some(&file)));
            edit.and_then(|edit| dresser.apply(&edit)).map_err(stale)?;
        }
        Ok((Self { path: path.into(), file, disk, distance, journal, replayable: None, trouble: None }, dresser))
    }

    /// Whether there are edits that the file lacks.
    pub fn is_edited(&self) -> bool {
        self.distance != Some(0)
    }

    pub fn exists(&self) -> bool {
        self.disk.is_some()
    }

    /// Whether someone else has written the file. One that has gone holds nothing to lose.
    pub fn has_changed_on_disk(&self) -> Result<bool, Problem> {
        Ok(read(&self.path)?.is_some_and(|text| Some(text) != self.disk))
    }

    /// Notes an edit that `dresser` has carried out.
    pub fn record(&mut self, edit: &Edit, text: &str, dresser: &Dresser) {
        let was_saved = !self.is_edited();
        // From the saved state, the journal starts with the text that is at hand.
        let replayable = if was_saved { Some([0, 0]) } else { self.replayable };
        (self.distance, self.replayable) = match (edit, replayable) {
            (Edit::Undo, _) => (self.distance.map(|steps| steps - 1), replayable.and_then(|left| step(left, 0))),
            (Edit::Redo, _) => (self.distance.map(|steps| steps + 1), replayable.and_then(|left| step(left, 1))),
            _ => {
                (self.distance.filter(|&steps| steps >= 0).map(|steps| steps + 1), replayable.map(|[n, _]| [n + 1, 0]))
            }
        };
        let written = if !self.is_edited() {
            self.journal.discard();
            Ok(())
        } else if self.replayable.is_none() {
            self.start_journal(self.file.rewritten(&dresser.scene())).map(|()| self.replayable = Some([0, 0]))
        } else {
            let started = if was_saved { self.start_journal(self.file.text().into()) } else { Ok(()) };
            started.and_then(|()| self.journal.add(&Entry::Edit(text.into())))
        };
        self.replayable = self.replayable.filter(|_| written.is_ok());
        self.trouble = written.err();
    }

    /// Makes the journal independent of the mods that its edits were made with.
    pub fn settle(&mut self, dresser: &Dresser) {
        if self.is_edited() {
            self.trouble = self.start_journal(self.file.rewritten(&dresser.scene())).err();
            self.replayable = None;
        }
    }

    pub fn save(&mut self, dresser: &Dresser, saving: Saving) -> Result<(), Problem> {
        let path = if saving == Saving::Copy { free_name(&self.path) } else { self.path.clone() };
        let _turn = Lock::new(&path)?;
        if saving == Saving::Careful && self.has_changed_on_disk()? {
            let problem = Problem::error("the file has changed on disk, so it was not overwritten");
            return Err(problem.hint("choose which version to keep").in_file(path.display()));
        }
        let file = parse(&path, self.file.rewritten(&dresser.scene()))?;
        if read(&path).ok().flatten().as_deref() != Some(file.text()) {
            files::write_atomically(&path, |out| out.write_all(file.text().as_bytes()))?;
        }
        self.adopt(path, file);
        Ok(())
    }

    /// Drops the unsaved edits for what is on disk. If that is broken, nothing changes.
    pub fn revert(&mut self, assets: &Assets, options: Options) -> Result<Dresser, Problem> {
        let (file, dresser) = dress(&self.path, files::read_text(&self.path, scene_file::MAX_BYTES)?, assets, options)?;
        self.adopt(self.path.clone(), file);
        Ok(dresser)
    }

    fn adopt(&mut self, path: PathBuf, file: SceneFile) {
        self.journal.discard();
        let (disk, journal) = (Some(file.text().into()), Journal::beside(&path));
        *self = Self { path, file, disk, distance: Some(0), journal, replayable: None, trouble: None };
    }

    fn start_journal(&mut self, scene: String) -> Result<(), Problem> {
        self.journal.add(&Entry::Start(Start { disk: self.disk.clone(), scene }))
    }
}

/// Moves one step from a stack of a history to the other, if it has one.
fn step(mut stacks: [usize; 2], from: usize) -> Option<[usize; 2]> {
    stacks[from] = stacks[from].checked_sub(1)?;
    stacks[1 - from] += 1;
    Some(stacks)
}

fn read(path: &Path) -> Result<Option<String>, Problem> {
    if matches!(path.try_exists(), Ok(false)) {
        Ok(None)
    } else {
        files::read_text(path, scene_file::MAX_BYTES).map(Some)
    }
}

fn parse(path: &Path, text: String) -> Result<SceneFile, Problem> {
    SceneFile::parse_in(&path.display().to_string(), text, path.parent())
}

fn dress(path: &Path, text: String, assets: &Assets, options: Options) -> Result<(SceneFile, Dresser), Problem> {
    let mut world = assets.open(parse(path, text)?, options)?;
    world.enter_all(&|_| ())?;
    Ok(world.into_parts())
}

fn free_name(path: &Path) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().display();
    let mut names = (2..).map(|number| path.with_file_name(format!("{stem}-{number}.json")));
    names.find(|name| !name.exists()).expect("a folder has an end")
}
