//! Runs the peer that is written in Python.

use std::{env, process::Command};

use crate::interfaces::output;

pub const WANTED: &str = "scene_synthesizer";

/// The seconds that scene_synthesizer takes for a job of `peers/synthesizer.py`, if it is installed.
pub fn synthesizer(arguments: &[String]) -> Option<Vec<f64>> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/peers/synthesizer.py");
    let python = env::var_os("SETDRESS_PYTHON").unwrap_or("python3".into());
    let printed = output(Command::new(python).arg(script).args(arguments)).inspect_err(|why| eprintln!("{why}"));
    Some(printed.ok()?.lines().filter_map(|line| line.parse().ok()).collect())
}
