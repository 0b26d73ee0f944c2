//! The `setdress` command.

mod args;
mod commands;
mod console;
mod demo;
mod dress;
mod edit;
mod interrupt;
mod outputs;
mod picture;

use std::process;

use args::{Args, Command};
use setdress::Problem;

/// Why a command did not succeed.
enum Stop {
    /// Bad input, not yet shown.
    Refused(Vec<Problem>),
    /// Bad input or a failed check that has been shown.
    Failed,
    /// A call that makes no sense, whatever the files hold.
    Misused(Problem),
}

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Self {
        Self::Refused(vec![problem])
    }
}

impl From<setdress::Failure> for Stop {
    fn from(failure: setdress::Failure) -> Self {
        Self::Refused(failure.0)
    }
}

fn main() {
    let ended = run(&Args::read());
    let (status, problems) = match ended {
        Ok(()) => (0, Vec::new()),
        Err(Stop::Failed) => (1, Vec::new()),
        Err(Stop::Refused(problems)) => (1, problems),
        Err(Stop::Misused(problem)) => (2, vec![problem]),
    };
    console::report(problems, &Default::default(), console::FEW);
    process::exit(status)
}

fn run(Args { common, command }: &Args) -> Result<(), Stop> {
    // Otherwise the pool is built by the first job that is large enough to want it.
    if let Some(threads) = common.threads {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).use_current_thread().build_global();
        pool.map_err(|error| Problem::error(format!("cannot start {threads} threads: {error}")))?;
    }
    match command {
        Command::Demo { name, export, picture } => demo::run(common, name.as_deref(), export, picture),
        Command::Dress { scene, out, export, picture } => dress::run(common, scene, out, export, picture),
        Command::Measure { mesh, scale, json, out, picture } => commands::measure(mesh, *scale, *json, out, picture),
        Command::Import { dir, set, scale } => commands::import(dir, set, *scale),
        Command::Catalog { dir } => commands::catalog(dir),
        Command::List { word } => commands::list(common, word.as_deref().unwrap_or_default()),
        Command::Check { scene, json } => commands::check(common, scene.as_deref(), *json),
        Command::Explain { scene, id, json } => commands::explain(common, scene, id, *json),
        Command::Stats { scene, seeds, json } => commands::stats(common, scene, *seeds, *json),
        Command::Edit(args) => edit::run(common, args),
        Command::Apply { scene, edit } => commands::apply(common, scene, edit),
    }
}

/// Keeps a value until the process ends, which frees it far faster than dropping it would.
fn keep<T>(value: T) -> &'static mut T {
    Box::leak(Box::new(value))
}
