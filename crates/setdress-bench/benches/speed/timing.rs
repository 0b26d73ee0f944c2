//! Timing, and the rows of the table.

use std::{hint::black_box, time::Instant};

/// Some work. It returns the seconds that one unit of it took.
pub type Work<'a> = &'a mut dyn FnMut() -> f64;

/// The best time of each piece of work. They take turns, so that a busy spell slows them all alike.
pub fn best<const N: usize>(rounds: usize, mut works: [Work; N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..rounds {
        best.iter_mut().zip(&mut works).for_each(|(best, work)| *best = best.min(work()));
    }
    best
}

/// The seconds that `work` takes, and its result.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed().as_secs_f64(), result)
}

/// The seconds for each unit of `work`, which returns how many it did.
pub fn per_unit(work: impl FnOnce() -> usize) -> f64 {
    let (seconds, units) = timed(work);
    seconds / units as f64
}

pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can be started").install(work)
}

pub fn rate(seconds: f64, unit: &str) -> String {
    match 1.0 / seconds {
        rate if rate >= 1e6 => format!("{:.1}M {unit}/s", rate / 1e6),
        rate => format!("{:.0}k {unit}/s", rate / 1e3),
    }
}

pub fn duration(seconds: f64) -> String {
    if seconds >= 1e-3 { format!("{:.1} ms", seconds * 1e3) } else { format!("{:.1} µs", seconds * 1e6) }
}

pub fn row(work: &str, measured: &str, against: &str, ratio: f64, target: &str) {
    let ratio = if ratio < 0.05 { format!("1/{:.0}", 1.0 / ratio) } else { format!("{ratio:.2}x") };
    println!("| {work} | {measured} | {against} | {ratio} | {target} |");
}
