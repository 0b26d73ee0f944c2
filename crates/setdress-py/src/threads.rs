//! Runs work without the GIL, on threads that exist in this process, and stops long work on Ctrl-C.

use std::{
    panic, process,
    sync::{
        Mutex, OnceLock, PoisonError,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use pyo3::{exceptions::PyRuntimeError, prelude::*};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// How often long work looks for a signal.
const GLANCE: Duration = Duration::from_millis(50);

/// The process that imported the module, and so owns rayon's global pool.
static FIRST_PROCESS: OnceLock<u32> = OnceLock::new();

/// Takes the place of a progress bar. It does not return once the work has been interrupted.
pub type Checkpoint<'a> = &'a (dyn Fn(f32) + Sync);

pub fn note_process() {
    FIRST_PROCESS.get_or_init(process::id);
}

/// A fork copies a pool but not its threads, so a child needs its own. With the GIL held, nobody forks meanwhile.
fn forked_pool(_gil: Python) -> PyResult<Option<&'static ThreadPool>> {
    static POOL: Mutex<Option<(u32, &'static ThreadPool)>> = Mutex::new(None);
    let process = process::id();
    if FIRST_PROCESS.get() == Some(&process) {
        return Ok(None);
    }
    let mut known = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    if known.is_none_or(|(owner, _)| owner != process) {
        let pool = ThreadPoolBuilder::new().build().map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
        *known = Some((process, Box::leak(Box::new(pool))));
    }
    Ok(known.map(|(_, pool)| pool))
}

fn within<T: Send>(pool: Option<&ThreadPool>, work: impl FnOnce() -> T + Send) -> T {
    match pool {
        Some(pool) => pool.install(work),
        None => work(),
    }
}

/// Runs work to its end.
pub fn run<T: Send>(py: Python, work: impl FnOnce() -> PyResult<T> + Send) -> PyResult<T> {
    let pool = forked_pool(py)?;
    py.detach(|| within(pool, work))
}

/// Runs work on another thread, while this one runs Python's signal handlers. If one raises, the work is unwound
/// from its next checkpoint.
pub fn run_long<T: Send>(py: Python, work: impl FnOnce(Checkpoint) -> PyResult<T> + Send) -> PyResult<T> {
    let (pool, interrupted) = (forked_pool(py)?, AtomicBool::new(false));
    let checkpoint = |_share| {
        if interrupted.load(Ordering::Relaxed) {
            // Unlike a panic, this prints nothing.
            panic::resume_unwind(Box::new(()));
        }
    };
    thread::scope(|scope| {
        let (running, mut ended) = mpsc::channel::<()>();
        let worker = thread::Builder::new().spawn_scoped(scope, || {
            let _running = running;
            within(pool, || work(&checkpoint))
        })?;
        let mut signals = Ok(());
        loop {
            let ended = &mut ended;
            if py.detach(move || ended.recv_timeout(GLANCE)) != Err(RecvTimeoutError::Timeout) {
                break;
            }
            signals = signals.and_then(|()| py.check_signals());
            interrupted.store(signals.is_err(), Ordering::Relaxed);
        }
        let outcome = worker.join();
        signals.and_then(|()| outcome.unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })
}
