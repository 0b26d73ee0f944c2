//! The parts that this program plays as a child of itself: the drivers of Rust and of the command line, and a watcher.
//!
//! A driver is called with a job and a folder of inputs. It prints the job's least time in seconds, or `-` if its
//! interface does not offer the job. Those of the bindings are in the crate's `drivers` folder.

pub mod command;
mod rust;

use std::{
    env,
    path::Path,
    process::{self, Command},
};

use wait4::Wait4;

/// A job is run at least so often and for at least so many seconds, after once to warm up.
const ROUNDS: usize = 3;
const SECONDS: f64 = 0.3;

/// Plays the part that the arguments name, if they name one.
pub fn act_if_asked() -> bool {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let figure = match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["drive-rust", job, folder] => rust::drive(job, Path::new(folder)),
        ["drive-command", program, job, folder] => command::drive(Path::new(program), job, Path::new(folder)),
        ["watch", program, ref arguments @ ..] => Some(peak_bytes(Command::new(program).args(arguments))),
        _ => return false,
    };
    println!("{}", figure.map_or("-".into(), |figure| figure.to_string()));
    true
}

/// Linux counts a parent's peak into its child's, so only a process as small as this one can ask.
fn peak_bytes(command: &mut Command) -> f64 {
    let ended = command.spawn().and_then(Wait4::wait4).expect("the driver starts");
    if !ended.status.success() {
        process::exit(1);
    }
    ended.rusage.maxrss as f64
}

/// The least of the seconds that `job` returns.
fn least(mut job: impl FnMut() -> f64) -> f64 {
    job();
    let mut times = Vec::new();
    let mut total = 0.0;
    while times.len() < ROUNDS || total < SECONDS {
        times.push(job());
        total += times[times.len() - 1];
    }
    times.into_iter().fold(f64::INFINITY, f64::min)
}
