//! One open scene: carries out what the pages ask, and tells them all what has changed.

use std::{
    collections::{BTreeMap, VecDeque},
    path::{Path, PathBuf},
};

use serde_json::{Value, json, value::RawValue};
use setdress::{
    Assets, Diff, Dresser, Edit, Failure, Lock, Options, Problem, edit_file::Request, report::Record, save::Save,
    save_file, stage::Stage,
};

use crate::{
    Settings,
    document::{Document, Saving},
    inspect,
    mirror::{Changes, Mirror},
    models,
    watch::Stamps,
};

/// A page that is further behind than this starts afresh.
const KEPT_UPDATES: usize = 32;
const SHOWN_PROBLEMS: usize = 50;

/// An update or a snapshot, as JSON.
pub type Message = Box<RawValue>;

pub struct Session {
    pub assets: Assets,
    pub dresser: Dresser,
    pub mirror: Mirror,
    document: Document,
    /// Mods that were read again, and did not suit the scene. They may suit its next version.
    unsuited: Option<Assets>,
    save_path: PathBuf,
    /// Less the save, which the dresser has.
    options: Options,
    /// Of the scene's file and the save's.
    stamps: Stamps,
    /// Whether the scene has changed both here and on disk.
    conflict: bool,
    is_dragging: bool,
    /// Why the files of each source are not the ones in use.
    broken: BTreeMap<Source, Vec<Problem>>,
    warnings: Vec<Problem>,
    /// Of the last update.
    version: u64,
    updates: VecDeque<Message>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Mods,
    Files,
}

impl Session {
    /// Its versions go on from `version`.
    pub fn open(
        settings: &Settings,
        assets: Assets,
        path: &Path,
        otherwise: &str,
        version: u64,
    ) -> Result<Self, Problem> {
        let save_path = settings.save.clone().unwrap_or_else(|| save_beside(path));
        let options = Options { seed: settings.seed, plants: settings.plants.unwrap_or(1.0), save: Save::default() };
        let saved = Options { save: save_file::open(&save_path)?, ..options };
        let (document, dresser) = Document::open(path, otherwise, &assets, saved)?;
        let mut session = Self {
            mirror: Mirror::new(&assets, &dresser)?,
            conflict: false,
            is_dragging: false,
            assets,
            dresser,
            document,
            unsuited: None,
            save_path,
            options,
            stamps: Stamps::default(),
            broken: BTreeMap::new(),
            warnings: Vec::new(),
            version,
            updates: VecDeque::new(),
        };
        session.publish_afresh();
        session.look_at_files();
        Ok(session)
    }

    pub fn path(&self) -> &Path {
        &self.document.path
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    /// The updates after version `seen` that are still kept.
    pub fn since(&self, seen: u64) -> impl Iterator<Item = Message> {
        let missed = usize::try_from(self.version.wrapping_sub(seen)).unwrap_or(usize::MAX);
        self.updates.iter().skip(self.updates.len().saturating_sub(missed)).cloned()
    }

    /// All that there is to draw.
    pub fn snapshot(&mut self) -> Result<Message, Problem> {
        // The page may have been reloaded in the middle of a drag.
        if self.is_dragging {
            self.drag(None)?;
        }
        Ok(self.message(Some(&self.mirror.everything())))
    }

    /// The engine's own drawn hash. It takes a pass over the town, so pages ask only when they are idle.
    pub fn audit(&mut self) -> Result<Value, Problem> {
        let hash = self.dresser.drawn_hash();
        if hash != self.mirror.hash() {
            self.dresser.cancel_drag();
            self.mirror = Mirror::new(&self.assets, &self.dresser)?;
            self.publish_afresh();
        }
        Ok(json!({"version": self.version, "hash": format!("{hash:016x}")}))
    }

    pub fn edit(&mut self, text: &str) -> Result<Message, Problem> {
        let edit = Request::parse("<edit>", text)?.resolve(&self.dresser, Some(&self.document.file))?;
        if !edit.changes_scene() {
            return self.play(&edit);
        }
        let diff = self.dresser.apply(&edit)?;
        self.document.record(&edit, text, &self.dresser);
        let touched = self.dresser.last_edited(edit == Edit::Undo);
        let update = self.publish_diff(&diff, &touched);
        // The edit may have taken out what those mods lack.
        if let Some(assets) = self.unsuited.take() {
            self.take_mods(Ok(assets));
        }
        update
    }

    /// Begins to drag a thing, or with `None` ends a drag that came to nothing.
    pub fn drag(&mut self, id: Option<&str>) -> Result<Message, Problem> {
        let diff = match id {
            Some(id) => self.dresser.begin_drag(id)?,
            None => self.dresser.cancel_drag(),
        };
        self.publish_diff(&diff, &[]).inspect(|_| self.is_dragging = id.is_some())
    }

    pub fn save(&mut self, saving: Saving) -> Result<Message, Problem> {
        let is_beside = self.save_path == save_beside(self.path());
        self.document.save(&self.dresser, saving)?;
        // A copy takes the player's changes with it.
        if saving == Saving::Copy && is_beside {
            self.save_path = save_beside(self.path());
            if *self.dresser.save() != Save::default() && !self.save_path.exists() {
                save_file::write(&self.save_path, self.dresser.save())?;
            }
        }
        self.conflict = false;
        self.broken.remove(&Source::Files);
        self.gather_warnings();
        Ok(self.publish(Some(&Changes::default())))
    }

    /// Takes the scene as it is on disk.
    pub fn revert(&mut self) -> Result<Message, Problem> {
        let options = self.options(self.dresser.save().clone());
        let mut with = |assets: &Assets| self.document.revert(assets, options.clone());
        if let Some(Ok(dresser)) = self.unsuited.as_ref().map(&mut with) {
            self.dresser = dresser;
            self.assets = self.unsuited.take().expect("it has just been used");
            self.broken.remove(&Source::Mods);
        } else {
            self.dresser = with(&self.assets)?;
        }
        self.conflict = false;
        self.mirror = Mirror::new(&self.assets, &self.dresser)?;
        Ok(self.publish_afresh())
    }

    /// Forgets the player's changes.
    pub fn restart(&mut self) -> Result<Message, Problem> {
        if self.save_path.exists() {
            let _turn = Lock::new(&self.save_path)?;
            save_file::write(&self.save_path, &Save::default())?;
        }
        self.redress(self.assets.clone(), Save::default())
    }

    pub fn export(&self) -> Result<Vec<u8>, Problem> {
        models::glb(&Stage::new(&self.assets, &self.dresser)?)
    }

    /// Dresses with mods that were read again. If they are broken, the last good dressing stays.
    pub fn take_mods(&mut self, assets: Result<Assets, Failure>) {
        self.broken.remove(&Source::Mods);
        // The scene's file may have been refused for want of these.
        (self.unsuited, self.stamps) = (assets.as_ref().ok().cloned(), Stamps::default());
        let save = self.dresser.save().clone();
        match assets.map(|assets| self.redress(assets, save)) {
            Ok(Ok(_)) => {
                self.unsuited = None;
                self.document.settle(&self.dresser);
            }
            Ok(Err(problem)) => self.report(Source::Mods, vec![problem]),
            Err(Failure(problems)) => self.report(Source::Mods, problems),
        }
    }

    /// Follows the scene's file and the save's, if someone else has written them.
    pub fn look_at_files(&mut self) {
        let stamps = Stamps::of([self.path(), &self.save_path]);
        if stamps == self.stamps {
            return;
        }
        self.stamps = stamps;
        let (was_broken, had_conflict) = (self.broken.remove(&Source::Files).is_some(), self.conflict);
        match self.follow_scene().and_then(|()| self.follow_save()) {
            Err(problem) => self.report(Source::Files, vec![problem]),
            Ok(()) if was_broken || had_conflict != self.conflict => drop(self.publish(Some(&Changes::default()))),
            Ok(()) => {}
        }
    }

    fn follow_scene(&mut self) -> Result<(), Problem> {
        let has_changed = self.document.has_changed_on_disk()?;
        self.conflict = has_changed && self.document.is_edited();
        if has_changed && !self.conflict { self.revert().map(drop) } else { Ok(()) }
    }

    fn follow_save(&mut self) -> Result<(), Problem> {
        let save = save_file::open(&self.save_path)?;
        if save == *self.dresser.save() { Ok(()) } else { self.redress(self.assets.clone(), save).map(drop) }
    }

    /// The save is written at once, on top of whatever it holds by now.
    fn play(&mut self, edit: &Edit) -> Result<Message, Problem> {
        let _turn = Lock::new(&self.save_path)?;
        self.follow_save()?;
        let diff = self.dresser.apply(edit)?;
        let written = save_file::write(&self.save_path, self.dresser.save());
        let update = self.publish_diff(&diff, &[]);
        written.and(update)
    }

    fn redress(&mut self, assets: Assets, save: Save) -> Result<Message, Problem> {
        let mut dresser = Dresser::open(assets.library.clone(), self.dresser.scene(), self.options(save))?;
        dresser.enter_all(&|_| ())?;
        self.mirror = Mirror::new(&assets, &dresser)?;
        dresser.inherit_history(&mut self.dresser);
        (self.assets, self.dresser) = (assets, dresser);
        Ok(self.publish_afresh())
    }

    fn options(&self, save: Save) -> Options {
        Options { save, ..self.options }
    }

    fn report(&mut self, source: Source, problems: Vec<Problem>) {
        self.broken.insert(source, problems);
        self.publish(Some(&Changes::default()));
    }

    fn gather_warnings(&mut self) {
        self.warnings = [self.assets.warnings(), self.document.file.warnings_with(&self.dresser)].concat();
        self.warnings.sort();
        self.warnings.dedup();
    }

    fn publish_diff(&mut self, diff: &Diff, touched: &[String]) -> Result<Message, Problem> {
        self.is_dragging = false;
        let changes = self.mirror.follow(&self.assets, &self.dresser, diff, touched)?;
        Ok(self.publish(Some(&changes)))
    }

    /// Has the pages fetch a snapshot.
    fn publish_afresh(&mut self) -> Message {
        self.gather_warnings();
        self.publish(None)
    }

    fn publish(&mut self, changes: Option<&Changes>) -> Message {
        self.version += 1;
        let update = self.message(changes);
        self.updates.drain(..(self.updates.len() + 1).saturating_sub(KEPT_UPDATES));
        self.updates.push_back(update.clone());
        update
    }

    fn message(&self, changes: Option<&Changes>) -> Message {
        #[derive(serde::Serialize)]
        struct Update<'a> {
            version: u64,
            hash: String,
            changes: Option<&'a Changes>,
            status: Value,
        }
        let hash = format!("{:016x}", self.mirror.hash());
        let update = Update { version: self.version, hash, changes, status: self.status() };
        serde_json::value::to_raw_value(&update).expect("keys are text")
    }

    fn status(&self) -> Value {
        let problems = self.broken.values().flatten().chain(&self.document.trouble).chain(&self.warnings);
        let (undo, redo) = self.dresser.history();
        json!({
            "file": self.path().display().to_string(),
            "save": self.save_path.display().to_string(),
            "unsaved": self.document.is_edited() || !self.document.exists(),
            "conflict": self.conflict,
            "undo": undo,
            "redo": redo,
            "problems": problems.take(SHOWN_PROBLEMS).map(Record::from).collect::<Vec<_>>(),
            "shops": inspect::shops(&self.dresser),
            "inventory": inspect::inventory(&self.dresser),
        })
    }
}

fn save_beside(scene: &Path) -> PathBuf {
    scene.with_extension("save.json")
}
