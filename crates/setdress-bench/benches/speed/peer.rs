//! Runs the peer that is written in Python.

use std::{env, process::Command};

/// The seconds that scene_synthesizer takes for a job of `peers/synthesizer.py`, if `SETDRESS_PYTHON` names a Python that has it.
pub fn synthesizer(arguments: &[String]) -> Option<Vec<f64>> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/peers/synthesizer.py");
    let output =
        Command::new(env::var_os("SETDRESS_PYTHON")?).arg(script).args(arguments).output().expect("Python starts");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Some(String::from_utf8_lossy(&output.stdout).lines().filter_map(|line| line.parse().ok()).collect())
}
