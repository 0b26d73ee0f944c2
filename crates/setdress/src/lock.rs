//! Files that a process holds while it writes. The system lets go of them however the process ends.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use same_file::Handle;
use setdress_core::Problem;
use tempfile::{NamedTempFile, TempPath};

/// Lets one process at a time read, change and replace a file. Held until it is dropped, or the process ends.
///
/// The file itself may not exist yet, and is replaced by a rename, so what is locked is an empty file beside it.
pub struct Lock {
    path: PathBuf,
    _held: File,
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
            if is_at(&held, &path)? {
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

/// A new file in `dir`, which is deleted when it is dropped.
///
/// Drafts are numbered, and locked while they are in use. One that a killed process left gives up its number, so
/// they do not pile up.
pub(crate) fn draft(dir: &Path) -> io::Result<NamedTempFile> {
    let mut number = 0_u64;
    loop {
        let path = dir.join(format!(".setdress-{number}.draft"));
        // One that cannot be deleted keeps its number.
        _ = delete_if_abandoned(&path);
        // Opened as any new file is, since a temporary file's own permissions are private.
        match File::create_new(&path) {
            Ok(file) => {
                // Where files cannot be locked, none is taken for abandoned either.
                _ = file.lock();
                if is_at(&file, &path)? {
                    return Ok(NamedTempFile::from_parts(file, TempPath::try_from_path(path)?));
                }
            }
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(error),
        }
    }
}

fn delete_if_abandoned(path: &Path) -> io::Result<()> {
    if path.symlink_metadata()?.is_file() {
        let file = File::options().read(true).write(true).open(path)?;
        file.try_lock()?;
        if is_at(&file, path)? {
            fs::remove_file(path)?;
        }
    }
    Ok(())
}

/// Whether a path still leads to an open file.
fn is_at(file: &File, path: &Path) -> io::Result<bool> {
    let file = Handle::from_file(file.try_clone()?)?;
    Ok(Handle::from_path(path).is_ok_and(|current| current == file))
}
