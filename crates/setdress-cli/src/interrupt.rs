//! Holds Ctrl-C back while there are temporary files, so that none is left behind. A second one is not held back.

use std::{
    io::{self, Write},
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc, LazyLock, Once,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
};

use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag, low_level,
};

/// The signal that is being held back, or zero.
static HELD: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// Whether the next signal ends the process at once.
static IMMEDIATE: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Runs `work` to its end or to a [`checkpoint`], and then ends the process if it was asked to meanwhile.
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    static LISTEN: Once = Once::new();
    LISTEN.call_once(|| {
        for signal in [SIGINT, SIGTERM] {
            // If this fails, the signal ends the process as it always did.
            _ = flag::register_conditional_default(signal, IMMEDIATE.clone())
                .and_then(|_| flag::register(signal, IMMEDIATE.clone()))
                .and_then(|_| flag::register_usize(signal, HELD.clone(), signal as usize));
        }
    });
    IMMEDIATE.store(false, SeqCst);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IMMEDIATE.store(true, SeqCst);
    if let signal @ 1.. = HELD.load(SeqCst) {
        _ = low_level::emulate_default_handler(signal as i32);
    }
    result.unwrap_or_else(|panic| panic::resume_unwind(panic))
}

/// If a signal is being held back, leaves the deferred work by unwinding, which removes its temporary files.
pub fn checkpoint() {
    if HELD.load(SeqCst) != 0 {
        panic::resume_unwind(Box::new(()));
    }
}

/// A writer that fails once a signal is being held back. It cannot unwind, since encoders write as they are dropped.
pub struct Interruptible<'a>(pub &'a mut dyn Write);

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if HELD.load(SeqCst) == 0 { self.0.write(bytes) } else { Err(io::Error::other("interrupted")) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
