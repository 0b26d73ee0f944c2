//! `setdress edit`.

use std::{
    path::PathBuf,
    process::{Command, Stdio},
    thread,
};

use setdress::Problem;
use setdress_editor::{Editor, Settings};

use crate::{Stop, args::Common, console};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  setdress edit\n  setdress edit village.json --mod my-mod")]
pub struct EditArgs {
    /// The scene's file. It need not exist yet [default: choose a demo or a name in the browser]
    scene: Option<PathBuf>,
    /// The port to listen on, on this machine only [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address, and start no browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(common: &Common, EditArgs { scene, port, no_open }: &EditArgs) -> Result<(), Stop> {
    if !Editor::HAS_PAGE {
        let problem = Problem::error("this setdress was built without the editor's page");
        return Err(problem
            .hint("install Node.js 26 or later with npm, and install setdress again with `--force`")
            .into());
    }
    let editor = Editor::open(Settings {
        scene: scene.clone(),
        folder: PathBuf::new(),
        save: common.save.clone(),
        no_base: common.no_base,
        mods: common.mods.clone(),
        seed: common.seed,
        plants: Some(common.plants),
        port: port.unwrap_or(0),
    })?;
    let url = editor.url();
    console::print(|out| {
        writeln!(out, "the editor is at {url}\nCtrl-C stops it; unsaved edits are kept for next time")
    })?;
    if !no_open {
        // If this fails, the address is there to be clicked.
        thread::spawn(move || Command::new(OPENER).arg(url).stdout(Stdio::null()).stderr(Stdio::null()).status());
    }
    editor.serve();
    Ok(())
}

const OPENER: &str = match (cfg!(windows), cfg!(target_os = "macos")) {
    (true, _) => "explorer",
    (_, true) => "open",
    _ => "xdg-open",
};
