//! Where a mod's files are: in a folder, or in memory.

use std::{
    borrow::Cow,
    collections::{BTreeMap, HashSet},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use setdress_core::{Name, Problem};

use crate::{
    allowance::admit_bytes,
    files,
    model::Image,
    paths::{self, Finder, is_absolute, plain},
    read::names::folded,
};

/// A mod's models may unpack to so many bytes, and to so many times the bytes of their files besides.
const UNPACKED: [u64; 2] = [256 << 20, 100];

/// The files that a model can refer to.
#[derive(Debug, Default)]
pub(crate) struct Home {
    /// `None` is anywhere on disk, for a model that the user has named.
    root: Option<PathBuf>,
    /// Those of a mod in memory. A file's path is `root` and then its key, which is [`plain`] and folded.
    memory: Option<BTreeMap<Name, Arc<[u8]>>>,
    finder: Finder,
    ledger: Mutex<Ledger>,
}

/// Keeps a few small files from filling the memory, each with a model that is within its own limits.
#[derive(Debug, Default)]
struct Ledger {
    files: HashSet<PathBuf>,
    /// The bytes in `files`.
    packed: u64,
    unpacked: u64,
}

#[cfg_attr(not(feature = "models"), allow(dead_code))]
impl Home {
    pub fn folder(root: &Path) -> Self {
        Self { root: Some(root.into()), ..Self::default() }
    }

    pub fn memory(name: &str, files: &[(String, Vec<u8>)]) -> Self {
        let files = files.iter().filter_map(|(path, bytes)| Some((folded(&plain(path)?), bytes[..].into())));
        Self { memory: Some(files.collect()), ..Self::folder(name.as_ref()) }
    }

    /// Whether a reference may lead anywhere.
    pub fn is_trusted(&self) -> bool {
        self.root.is_none()
    }

    /// The path that `reference` means in the file `from`, or with no such file in the mod's sets. It need not exist.
    pub fn locate(&self, from: Option<&Path>, reference: &str) -> Result<PathBuf, Problem> {
        let (dir, here) = (from.and_then(Path::parent), Path::new(""));
        match (&self.root, &self.memory) {
            (None, _) => Ok(self.finder.resolve(dir.unwrap_or(here), reference)),
            (Some(root), None) => self.finder.resolve_within(root, dir.unwrap_or(root), reference),
            (Some(root), Some(_)) => {
                let dir = dir.and_then(|dir| dir.strip_prefix(root).ok()).unwrap_or(here);
                let path = plain(&format!("./{}/{reference}", dir.display())).filter(|_| !is_absolute(reference));
                path.map(|path| root.join(path)).ok_or_else(|| paths::leads_out(root, reference))
            }
        }
    }

    pub fn has(&self, path: &Path) -> bool {
        if self.memory.is_some() { self.held(path).is_some() } else { path.is_file() }
    }

    /// The contents of a file of at most `limit` bytes.
    pub fn read(&self, path: &Path, limit: u64) -> Result<Cow<'_, [u8]>, Problem> {
        let failed = |cause: &str| Problem::error(format!("cannot read the file: {cause}")).in_file(path.display());
        let bytes = if self.memory.is_some() {
            let bytes = self.held(path).ok_or_else(|| failed("the mod has none of that name"))?;
            admit_bytes(bytes.len() as u64, limit).map_err(|problem| failed(&problem.message))?;
            Cow::Borrowed(&bytes[..])
        } else {
            Cow::Owned(files::read_bytes(path, limit)?)
        };
        let (identity, mut ledger) = (self.identity(path), self.ledger());
        if ledger.files.insert(identity) {
            ledger.packed += bytes.len() as u64;
        }
        Ok(bytes)
    }

    /// Counts the bytes that a model takes once it is read. Past the limit, all further ones are refused.
    pub fn unpack(&self, bytes: u64) -> Result<(), Problem> {
        let (mut ledger, [free, times]) = (self.ledger(), UNPACKED);
        ledger.unpacked += bytes;
        if self.is_trusted() || ledger.unpacked <= free + times * ledger.packed {
            return Ok(());
        }
        let limit = format!("{} MB plus {times} times the size of their files", free >> 20);
        Err(Problem::error(format!("this mod's models unpack to more than the limit of {limit}"))
            .hint("place repeated parts as pieces, and not as instances within a model"))
    }

    /// The image at `path`, if there is one. It is not read yet.
    pub fn image(&self, path: &Path) -> Option<Image> {
        self.has(path).then(|| self.held(path).cloned().map_or_else(|| Image::File(path.into()), Image::Bytes))
    }

    /// The same for all paths that lead to one of its files.
    pub fn identity(&self, path: &Path) -> PathBuf {
        match self.memory {
            Some(_) => folded(&path.to_string_lossy()).as_str().into(),
            None => path.canonicalize().unwrap_or_else(|_| path.into()),
        }
    }

    fn held(&self, path: &Path) -> Option<&Arc<[u8]>> {
        self.memory.as_ref()?.get(&folded(&plain(&path.strip_prefix(self.root.as_ref()?).ok()?.to_string_lossy())?))
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
