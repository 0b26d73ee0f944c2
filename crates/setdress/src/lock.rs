//! Lets one process at a time read, change and replace a file.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use same_file::Handle;
use setdress_core::Problem;

/// Held until it is dropped, or the process ends.
///
/// The file itself may not exist yet, and is replaced by a rename, so what is locked is an empty file beside it.
pub struct Lock {
    path: PathBuf,
    _held: Handle,
}

impl Lock {
    /// Waits for its turn.
    pub fn new(file: &Path) -> Result<Self, Problem> {
        let beside = || {
            let real = file.canonicalize().unwrap_or_else(|_| file.to_owned());
            real.with_file_name(format!(".{}.lock", real.file_name().unwrap_or_default().display()))
        };
        let wait = || loop {
            let path = beside();
            let held = File::options().create(true).append(true).read(true).open(&path)?;
            held.lock()?;
            // Each holder deletes the lock's file, so a lock that was waited for may be on a file that is gone.
            let held = Handle::from_file(held)?;
            if Handle::from_path(&path).is_ok_and(|current| current == held) {
                let lock = Self { path, _held: held };
                // A link that led nowhere may lead to a file by now.
                if lock.path == beside() {
                    return Ok(lock);
                }
            }
        };
        wait().map_err(|error: io::Error| {
            Problem::error(format!("cannot change the file: {error}")).in_file(file.display())
        })
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One that is left behind does no harm, and the next holder deletes it.
        _ = fs::remove_file(&self.path);
    }
}
