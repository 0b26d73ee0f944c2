//! Builds each interface and starts its driver.

use std::{
    env,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::{Mutex, OnceLock},
    time::{Duration, Instant},
};

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Interface {
    Rust,
    Command,
    C,
    Python,
    Godot,
}

/// What came of a job.
#[derive(Clone, Copy)]
pub enum Outcome {
    /// The least time in seconds, and the most bytes that the process held.
    Done(f64, f64),
    NotOffered,
    Missing,
    Failed,
}

/// Each is built when it is first wanted.
pub struct Interfaces {
    wanted: Vec<Interface>,
    program: OnceLock<Option<PathBuf>>,
    /// The command line of each driver.
    drivers: [OnceLock<Option<Vec<String>>>; 5],
    build_time: Mutex<Duration>,
}

impl Interfaces {
    pub fn new(wanted: Vec<Interface>) -> Self {
        Self { wanted, program: OnceLock::new(), drivers: Default::default(), build_time: Mutex::default() }
    }

    /// The `setdress` command: the one that `SETDRESS` names, or else a release build.
    pub fn program(&self) -> Option<&Path> {
        let build = || {
            let arguments = ["build", "--release", "-p", "setdress-cli", "--message-format=json-render-diagnostics"];
            let messages = self.build(Command::new(env!("CARGO")).args(arguments))?;
            let mut messages = messages.lines().filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok());
            messages.find_map(|message| message["executable"].as_str().map(PathBuf::from))
        };
        let find = || env::var_os("SETDRESS").map(PathBuf::from).or_else(build);
        self.program.get_or_init(|| self.wanted.contains(&Interface::Command).then(find)?).as_deref()
    }

    pub fn build_time(&self) -> Duration {
        *self.build_time.lock().unwrap()
    }

    /// Has a driver do a job on one thread, with the inputs in `folder`.
    pub fn drive(&self, interface: Interface, job: &str, folder: &Path) -> Outcome {
        let Some(driver) = self.drivers[interface as usize].get_or_init(|| self.driver(interface)) else {
            return Outcome::Missing;
        };
        let mut watcher = Command::new(this_program());
        watcher.arg("watch").args(driver).arg(job).arg(folder).env("RAYON_NUM_THREADS", "1");
        let printed = output(&mut watcher).inspect_err(|why| eprintln!("{why}")).unwrap_or_default();
        // An engine may print more than its driver does.
        let mut figures =
            printed.lines().rev().map(str::trim).filter(|line| *line == "-" || line.parse::<f64>().is_ok());
        match [figures.next(), figures.next()].map(|figure| figure.map(str::parse)) {
            [Some(Ok(bytes)), Some(Ok(seconds))] => Outcome::Done(seconds, bytes),
            [_, Some(Err(_))] => Outcome::NotOffered,
            _ => Outcome::Failed,
        }
    }

    fn driver(&self, interface: Interface) -> Option<Vec<String>> {
        let name = format!("{interface:?}").to_lowercase();
        match interface {
            _ if !self.wanted.contains(&interface) => None,
            Interface::Rust => Some(vec![this_program(), "drive-rust".into()]),
            Interface::Command => Some(vec![this_program(), "drive-command".into(), self.program()?.to_str()?.into()]),
            Interface::C | Interface::Python | Interface::Godot => {
                let printed =
                    self.build(&mut Command::new(format!("{}/drivers/build-{name}", env!("CARGO_MANIFEST_DIR"))))?;
                Some(vec!["sh".into(), "-c".into(), format!(r#"{} "$@""#, printed.lines().next_back()?), name])
            }
        }
    }

    fn build(&self, command: &mut Command) -> Option<String> {
        let start = Instant::now();
        let printed =
            output(command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).stderr(Stdio::inherit()));
        *self.build_time.lock().unwrap() += start.elapsed();
        printed.inspect_err(|why| eprintln!("{why}")).ok()
    }
}

impl Outcome {
    /// The time, or the word that stands in a table in its place.
    pub fn seconds(self) -> Result<f64, &'static str> {
        match self {
            Self::Done(seconds, _) => Ok(seconds),
            Self::NotOffered => Err("-"),
            Self::Missing => Err("missing"),
            Self::Failed => Err("**failed**"),
        }
    }
}

fn this_program() -> String {
    env::current_exe().expect("the program has a path").display().to_string()
}

/// What a command prints, or why it failed.
pub fn output(command: &mut Command) -> Result<String, String> {
    let output = command.output().map_err(|error| format!("cannot start {command:?}: {error}"))?;
    if output.status.success() {
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    } else {
        Err(format!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr).trim()))
    }
}
