//! The live editor: a server on loopback, and the page that it serves.
//!
//! The page sends edits and draws what comes back. A `session` holds the dresser, its `document` the scene's file and
//! `journal`, and a `mirror` what the pages have been told to draw. `routes` is all that a page can ask.

mod catalog;
mod document;
mod http;
mod inspect;
mod journal;
mod mirror;
mod models;
mod overlay;
mod plants;
mod routes;
mod session;
mod studio;
mod watch;

use std::{
    net::{Ipv4Addr, TcpListener},
    path::PathBuf,
    sync::Arc,
    thread,
};

use routes::Gate;
use setdress::{Failure, Problem};
use studio::Studio;

/// What to edit, and with which mods.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// It need not exist yet. With none, the page offers the demos.
    pub scene: Option<PathBuf>,
    /// Where demos and new scenes go. Empty is the current folder.
    pub folder: PathBuf,
    /// The player's changes. Default: `NAME.save.json` beside the scene.
    pub save: Option<PathBuf>,
    /// Leaves the built-in mod out.
    pub no_base: bool,
    /// In load order.
    pub mods: Vec<PathBuf>,
    /// Mixed into every seed.
    pub seed: u64,
    /// The share of plants that is grown, from 0 to 1. Default: all.
    pub plants: Option<f32>,
    /// Zero takes any that is free.
    pub port: u16,
}

/// An editor that has its scene and its port.
pub struct Editor {
    listener: TcpListener,
    gate: Gate,
    studio: Arc<Studio>,
}

impl Editor {
    /// Whether this build carries the page. It does if npm was there to build it.
    pub const HAS_PAGE: bool = !routes::SCRIPT.is_empty();

    /// Dresses the scene, with any edits that an earlier run left unsaved, and takes a port on loopback.
    pub fn open(settings: Settings) -> Result<Self, Failure> {
        let refused = |error| Problem::error(format!("cannot start the editor's server: {error}"));
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, settings.port)).map_err(refused)?;
        let gate = listener.local_addr().and_then(|address| Gate::new(address.port())).map_err(refused)?;
        Ok(Self { listener, gate, studio: Arc::new(Studio::new(settings)?) })
    }

    /// Where the page is. It holds this run's token, so whoever knows it can edit the scene.
    pub fn url(&self) -> String {
        self.gate.url()
    }

    /// Serves until the process ends.
    pub fn serve(self) {
        let watched = self.studio.clone();
        thread::spawn(move || watched.watch());
        http::serve(&self.listener, &self.gate, &|request| routes::answer(&self.studio, request));
    }
}
