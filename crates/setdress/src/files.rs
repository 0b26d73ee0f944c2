//! Reading files within limits, and replacing them in one step.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
};

use setdress_core::{Origin, Problem};
use tempfile::NamedTempFile;

pub use crate::paths::real;
use crate::{allowance::admit_bytes, lock, paths};

/// The contents of a regular file of at most `limit` bytes.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, Problem> {
    let read = || {
        // Asked before opening, because opening a pipe waits for its writer.
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        admit_bytes(metadata.len(), limit).map_err(|problem| io::Error::other(problem.message))?;
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        File::open(path)?.take(limit).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    read().map_err(|error| failed("read", path, error))
}

/// The text of a regular file of at most `limit` bytes: UTF-8, or UTF-16 with a byte order mark.
pub fn read_text(path: &Path, limit: u64) -> Result<String, Problem> {
    // A large scene is not copied unless it must be.
    match String::from_utf8(read_bytes(path, limit)?) {
        Ok(text) if !text.starts_with('\u{feff}') && !text.contains('\0') => Ok(text),
        Ok(odd) => decode(odd.as_bytes(), path),
        Err(other) => decode(other.as_bytes(), path),
    }
}

/// The text in the bytes of the file at `path`, as [`read_text`] takes it.
pub fn decode(bytes: &[u8], path: &Path) -> Result<String, Problem> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    // Zeros are the other halves of UTF-16 that has no mark.
    if !malformed && !text.contains('\0') {
        return Ok(text.into_owned());
    }
    let sound = text.split([char::REPLACEMENT_CHARACTER, '\0']).next().unwrap_or_default();
    let line = sound.split('\n').count() as u32;
    let column = sound.chars().rev().take_while(|&letter| letter != '\n').count() as u32 + 1;
    let origin = Origin { file: path.display().to_string().into(), line, column };
    Err(Problem::error("this is not UTF-8 text").hint("save the file as UTF-8").at(&origin))
}

/// The path that `reference` means in a file that lies in `dir`. It need not exist.
///
/// Either slash parts folders. A name that does not exist as typed is looked for in another letter case,
/// and with its accents written the other way.
pub fn resolve(dir: &Path, reference: &str) -> PathBuf {
    paths::Finder::default().resolve(dir, reference)
}

/// As [`resolve`], but refuses an absolute path, a URL, and a way out of `root` by `..` or by a link.
///
/// The problem has no place, since the caller knows where the reference is written.
pub fn resolve_within(root: &Path, dir: &Path, reference: &str) -> Result<PathBuf, Problem> {
    paths::Finder::default().resolve_within(root, dir, reference)
}

/// Makes a folder, and those that it is in.
pub fn make_folder(path: &Path) -> Result<(), Problem> {
    fs::create_dir_all(path)
        .map_err(|error| Problem::error(format!("cannot make the folder: {error}")).in_file(path.display()))
}

fn failed(verb: &str, path: &Path, error: io::Error) -> Problem {
    Problem::error(format!("cannot {verb} the file: {error}")).in_file(path.display())
}

/// Writes a file so that it holds either all of the new contents or all of the old.
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Problem> {
    prepare(path, write)?.replace()
}

/// Writes a file's new contents beside it. A command with several outputs prepares all, and then replaces all.
///
/// A link is written through, and an existing file keeps its permissions.
pub fn prepare(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Prepared, Problem> {
    let target = real(path).map_err(|error| failed("write", path, error))?;
    let draft = || {
        let old = fs::metadata(&target).ok();
        match &old {
            Some(old) if !old.is_file() => return Err(io::Error::other("it is not a regular file")),
            Some(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
            _ => {}
        }
        let draft = lock::draft(target.parent().unwrap_or(&target))?;
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
        }
        let mut out = BufWriter::with_capacity(1 << 16, draft.as_file());
        write(&mut out)?;
        out.into_inner().map_err(io::IntoInnerError::into_error)?.sync_all()?;
        Ok(draft)
    };
    let draft = draft().map_err(|error| failed("write", path, error))?;
    Ok(Prepared { path: path.to_owned(), target, draft })
}

/// New contents that are safely on disk. Dropping them leaves the old file as it was.
#[derive(Debug)]
#[must_use = "the file does not change until `replace` is called"]
pub struct Prepared {
    /// As the user named it.
    path: PathBuf,
    target: PathBuf,
    draft: NamedTempFile,
}

impl Prepared {
    /// Puts the new contents in place.
    pub fn replace(self) -> Result<(), Problem> {
        self.draft.persist(&self.target).map(drop).map_err(|refusal| failed("replace", &self.path, refusal.error))
    }
}
