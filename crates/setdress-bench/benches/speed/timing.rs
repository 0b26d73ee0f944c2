//! Clocks and threads.

use std::{hint::black_box, time::Instant};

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
