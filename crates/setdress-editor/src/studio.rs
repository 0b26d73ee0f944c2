//! What the server's threads share: the open session, and the means to wait for its next update.

use std::{
    path::Path,
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    thread,
    time::Duration,
};

use serde::Deserialize;
use serde_json::{Value, json};
use setdress::{Assets, Failure, Problem};

use crate::{
    Settings,
    session::{Message, Session},
    watch::Stamps,
};

const EMPTY_SCENE: &str = "{\n  \"format\": 1,\n  \"buildings\": []\n}\n";
/// How long a page waits for an update before it asks again.
const LONG_POLL: Duration = Duration::from_secs(20);
const WATCH_PERIOD: Duration = Duration::from_millis(250);

pub struct Studio {
    settings: Settings,
    session: Mutex<Option<Session>>,
    updated: Condvar,
    /// As they were before the mods were first read.
    mods: Stamps,
}

/// A scene to open from the welcome screen.
#[derive(Deserialize)]
pub struct Choice {
    /// Of its file, less `.json`.
    name: String,
    /// Whether it starts as the demo of that name, if the file does not exist.
    demo: bool,
}

impl Studio {
    pub fn new(settings: Settings) -> Result<Self, Failure> {
        let mods = Stamps::of_mods(&settings.mods);
        let studio = Self { settings, session: Mutex::default(), updated: Condvar::new(), mods };
        match &studio.settings.scene {
            Some(path) => studio.start(path, EMPTY_SCENE)?,
            None => drop(studio.assets()?),
        }
        Ok(studio)
    }

    pub fn welcome(&self) -> Value {
        let demos: Vec<_> = setdress_kit::demos().map(|(name, _)| name).collect();
        json!({"open": self.lock().is_some(), "demos": self.settings.scene.is_none().then_some(demos)})
    }

    pub fn open(&self, Choice { name, demo }: &Choice) -> Result<(), Failure> {
        let name = name.trim().trim_end_matches(".json");
        if self.settings.scene.is_some() {
            return Err(Problem::error("this editor was started for one scene, and opens no other").into());
        }
        if name.is_empty() || !name.chars().all(|letter| letter.is_alphanumeric() || " _-".contains(letter)) {
            return Err(Problem::error("a scene's name is made of letters, digits, spaces, `_` and `-`").into());
        }
        let text = setdress_kit::demos().find(|&(own, _)| *demo && own == name).map_or(EMPTY_SCENE, |(_, text)| text);
        self.start(&self.settings.folder.join(format!("{name}.json")), text)
    }

    /// Lends the session, and then wakes the pages that wait for its updates.
    pub fn with_session<T>(&self, work: impl FnOnce(&mut Session) -> Result<T, Problem>) -> Result<T, Failure> {
        let done = self.lock().as_mut().ok_or_else(|| Problem::error("no scene is open")).and_then(work);
        self.updated.notify_all();
        Ok(done?)
    }

    /// Waits a while for the updates after version `seen`.
    pub fn updates(&self, seen: u64) -> Vec<Message> {
        let is_quiet = |session: &mut Option<Session>| session.as_ref().is_none_or(|open| open.version() == seen);
        let waited = self.updated.wait_timeout_while(self.lock(), LONG_POLL, is_quiet);
        waited.unwrap_or_else(PoisonError::into_inner).0.iter().flat_map(|session| session.since(seen)).collect()
    }

    /// Looks at the files again and again. The mods are read outside the lock, so that edits go on meanwhile.
    pub fn watch(&self) {
        let mut known = self.mods.clone();
        loop {
            thread::sleep(WATCH_PERIOD);
            let stamps = Stamps::of_mods(&self.settings.mods);
            let assets = (stamps != known).then(|| self.assets());
            known = stamps;
            _ = self.with_session(|session| {
                assets.into_iter().for_each(|assets| session.take_mods(assets));
                session.look_at_files();
                Ok(())
            });
        }
    }

    fn start(&self, path: &Path, otherwise: &str) -> Result<(), Failure> {
        let (assets, mut open) = (self.assets()?, self.lock());
        if open.as_ref().is_none_or(|session| session.path() != path) {
            let version = open.as_ref().map_or(0, Session::version);
            *open = Some(Session::open(&self.settings, assets, path, otherwise, version)?);
        }
        self.updated.notify_all();
        Ok(())
    }

    fn assets(&self) -> Result<Assets, Failure> {
        Ok(Assets::load(!self.settings.no_base, &self.settings.mods)?.cached_in(setdress::user_cache()))
    }

    fn lock(&self) -> MutexGuard<'_, Option<Session>> {
        self.session.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
