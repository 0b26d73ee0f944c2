//! Standard output, problems on standard error, and progress bars.

use std::{
    env,
    io::{self, BufWriter, IsTerminal, Write},
    sync::OnceLock,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};
use setdress::{
    Problem,
    report::{self, Sources},
};

/// How many problems are shown beside other work, and how many when they are what was asked for.
pub const FEW: usize = 20;
pub const MANY: usize = 200;

/// Work that ends sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(400);
const BAR_STEPS: u64 = 1000;

/// Writes to standard output. A reader that has gone away wanted no more, which is no error.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Problem> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Problem::error(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Shows each problem once, errors first, and no more than `most` of them.
pub fn report(mut problems: Vec<Problem>, sources: &Sources, most: usize) {
    problems.sort();
    problems.dedup();
    let colour = io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let shown = problems.iter().take(most).map(|problem| report::render(problem, sources, colour) + "\n\n");
    let mut text: String = shown.collect();
    if problems.len() > most {
        text += &format!("... and {} more; `setdress check --json` has a longer list\n", problems.len() - most);
    }
    // There is nowhere left to say that this failed.
    _ = io::stderr().write_all(text.as_bytes());
}

/// Runs `work`, which tells the share that it has done. If it takes long, a terminal shows a bar.
pub fn with_progress<T>(label: &'static str, work: impl FnOnce(&(dyn Fn(f32) + Sync)) -> T) -> T {
    let (start, bar, watched) = (Instant::now(), OnceLock::new(), io::stderr().is_terminal());
    let result = work(&|share| {
        if watched && start.elapsed() > PATIENCE {
            let bar = bar.get_or_init(|| {
                let style = ProgressStyle::with_template("{msg} {bar:40} {percent}%").expect("the template is sound");
                ProgressBar::new(BAR_STEPS).with_style(style).with_message(label)
            });
            bar.set_position((share * BAR_STEPS as f32) as u64);
        }
    });
    bar.get().map(ProgressBar::finish_and_clear);
    result
}

/// Such as "1 room" or "2 rooms".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
