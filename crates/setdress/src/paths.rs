//! Follows the paths that people write in files: in any letter case, and never out of their folder.

use std::{
    collections::HashMap,
    ffi::OsString,
    fs,
    io::{self, ErrorKind},
    path::{Component, Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use setdress_core::{Name, Problem};

use crate::read::names::folded;

/// The longest reference, in bytes.
const PATH_LIMIT: usize = 1024;
/// The most names in a reference. Each costs a look at the disk.
const DEPTH_LIMIT: usize = 64;

/// Finds files. It lists each folder at most once, and keeps its entries by their folded names.
#[derive(Debug, Default)]
pub struct Finder(Mutex<HashMap<PathBuf, HashMap<Name, OsString>>>);

impl Finder {
    /// See [`files::resolve`](crate::files::resolve).
    pub fn resolve(&self, dir: &Path, reference: &str) -> PathBuf {
        let reference = PathBuf::from(reference.replace('\\', "/"));
        let mut steps = reference.components().filter(|step| *step != Component::CurDir);
        let mut path = dir.to_owned();
        for step in steps.by_ref() {
            let typed = path.join(step);
            path = if typed.exists() { typed } else { self.in_any_case(&path, step).unwrap_or(typed) };
            if !path.exists() {
                break;
            }
        }
        path.extend(steps);
        path
    }

    /// The same, but it refuses an absolute path, a URL, and a way out of `root` by `..` or by a link.
    ///
    /// The problem has no place, since the caller knows where the reference is written.
    pub fn resolve_within(&self, root: &Path, dir: &Path, reference: &str) -> Result<PathBuf, Problem> {
        if reference.len() > PATH_LIMIT || reference.split(['/', '\\']).count() > DEPTH_LIMIT {
            let message = format!("a path passes the limit of {PATH_LIMIT} bytes or {DEPTH_LIMIT} names");
            return Err(Problem::error(message));
        } else if is_absolute(reference) {
            return Err(leads_out(root, reference));
        }
        let path = self.resolve(dir, reference);
        confine(root, &path, reference).map(|()| path)
    }

    fn in_any_case(&self, dir: &Path, name: Component) -> Option<PathBuf> {
        let mut listed = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let listing = listed.entry(dir.into()).or_insert_with(|| {
            let entries = fs::read_dir(or_here(dir)).into_iter().flatten().flatten();
            let mut names: Vec<_> = entries.map(|entry| entry.file_name()).collect();
            // Of those that fold alike, the least wins.
            names.sort();
            names.into_iter().rev().map(|name| (folded(&name.to_string_lossy()), name)).collect()
        });
        Some(dir.join(listing.get(&folded(&name.as_os_str().to_string_lossy()))?))
    }
}

/// Refuses a path that does not lead to somewhere in `root`. Messages call it `reference`.
pub fn confine(root: &Path, path: &Path, reference: &str) -> Result<(), Problem> {
    let is_within = real(path).and_then(|path| Ok(path.starts_with(real(root)?)));
    let is_within = is_within.map_err(|error| Problem::error(format!("cannot follow `{reference}`: {error}")))?;
    if is_within { Ok(()) } else { Err(leads_out(root, reference)) }
}

pub fn leads_out(root: &Path, reference: &str) -> Problem {
    Problem::error(format!("`{reference}` leads out of `{}`", or_here(root).display()))
        .hint("keep the file inside that folder and give a relative path")
}

/// Where a path leads once links and `..` are followed, whether or not anything is there.
///
/// # Errors
/// It cannot be told whether a step is a link, or the links make a ring.
pub fn real(path: &Path) -> io::Result<PathBuf> {
    /// More than any system follows.
    const LINKS: u32 = 64;
    fn follow(mut reached: PathBuf, path: &Path, links: &mut u32) -> io::Result<PathBuf> {
        for step in path.components() {
            let next = reached.join(step);
            match matches!(step, Component::Normal(_)).then(|| next.symlink_metadata()) {
                Some(Ok(found)) if found.is_symlink() => {
                    *links = links.checked_sub(1).ok_or_else(|| io::Error::other("it has too many links"))?;
                    reached = follow(reached, &fs::read_link(next)?, links)?;
                }
                Some(Err(error)) if !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                    return Err(error);
                }
                _ if step == Component::ParentDir => drop(reached.pop()),
                _ => reached = next,
            }
        }
        Ok(reached)
    }
    follow(PathBuf::new(), &std::path::absolute(or_here(path))?, &mut { LINKS })
}

/// A relative path with forward slashes, and no `.` or `..`. `None` if it leads out of its folder.
pub fn plain(path: &str) -> Option<String> {
    let mut steps = Vec::new();
    for step in path.split(['/', '\\']) {
        match step {
            ".." => _ = steps.pop()?,
            "" | "." => {}
            _ => steps.push(step),
        }
    }
    (!is_absolute(path)).then(|| steps.join("/"))
}

/// Judged alike on every system, so that a mod means the same everywhere. A colon marks a drive or a URL.
pub fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '\\']) || path.split(['/', '\\']).next().is_some_and(|first| first.contains(':'))
}

/// The parent of a bare file name is empty, which the system does not take for the current folder.
fn or_here(dir: &Path) -> &Path {
    if dir.as_os_str().is_empty() { Path::new(".") } else { dir }
}
