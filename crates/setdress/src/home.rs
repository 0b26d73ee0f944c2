//! Where a mod's files are: in a folder, or in memory.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use setdress_core::{Name, Problem};

use crate::{files, model::Image, read::names::folded};

/// The files that a model can refer to.
#[derive(Clone, Debug)]
pub(crate) enum Home {
    /// Anywhere on disk, for a model that the user has named.
    Disk,
    Folder(Arc<Path>),
    /// A file's path is `root` and then its key, which is [`plain`] and folded.
    Memory {
        root: Arc<Path>,
        files: Arc<BTreeMap<Name, Arc<[u8]>>>,
    },
}

impl Home {
    pub fn memory(name: &str, files: &[(String, Vec<u8>)]) -> Self {
        let files = files.iter().filter_map(|(path, bytes)| Some((folded(&plain(path)?), bytes[..].into())));
        Self::Memory { root: Path::new(name).into(), files: Arc::new(files.collect()) }
    }

    /// The path that `reference` means in the file `from`, or with no such file in the mod's sets. It need not exist.
    pub fn locate(&self, from: Option<&Path>, reference: &str) -> Result<PathBuf, Problem> {
        let dir = from.and_then(Path::parent);
        match self {
            Self::Disk => Ok(files::resolve(dir.unwrap_or(Path::new("")), reference)),
            Self::Folder(root) => files::resolve_within(root, dir.unwrap_or(root), reference),
            Self::Memory { root, .. } => {
                let dir = dir.and_then(|dir| dir.strip_prefix(root).ok()).unwrap_or(Path::new(""));
                let path = plain(&format!("./{}/{reference}", dir.display())).filter(|_| !is_absolute(reference));
                path.map(|path| root.join(path)).ok_or_else(|| files::leads_out(root, reference))
            }
        }
    }

    pub fn has(&self, path: &Path) -> bool {
        if let Self::Memory { .. } = self { self.held(path).is_some() } else { path.is_file() }
    }

    /// The contents of a file of at most `limit` bytes.
    pub fn read(&self, path: &Path, limit: u64) -> Result<Cow<'_, [u8]>, Problem> {
        let Self::Memory { .. } = self else { return files::read_bytes(path, limit).map(Cow::Owned) };
        let cause = match self.held(path) {
            Some(bytes) if bytes.len() as u64 <= limit => return Ok(Cow::Borrowed(bytes)),
            Some(bytes) => format!("it has {} bytes, and the limit is {limit}", bytes.len()),
            None => "the mod has none of that name".into(),
        };
        Err(Problem::error(format!("cannot read the file: {cause}")).in_file(path.display()))
    }

    /// The image at `path`, if there is one. It is not read yet.
    #[cfg_attr(not(feature = "models"), allow(dead_code))]
    pub fn image(&self, path: &Path) -> Option<Image> {
        self.has(path).then(|| self.held(path).cloned().map_or_else(|| Image::File(path.into()), Image::Bytes))
    }

    /// The same for all paths that lead to one file.
    pub fn identity(&self, path: &Path) -> (usize, PathBuf) {
        match self {
            // Two mods in memory may have one name.
            Self::Memory { files, .. } => (Arc::as_ptr(files).addr(), folded(&path.to_string_lossy()).as_str().into()),
            _ => (0, path.canonicalize().unwrap_or_else(|_| path.into())),
        }
    }

    fn held(&self, path: &Path) -> Option<&Arc<[u8]>> {
        let Self::Memory { root, files } = self else { return None };
        files.get(&folded(&plain(&path.strip_prefix(root).ok()?.to_string_lossy())?))
    }
}

/// A relative path with forward slashes, and no `.` or `..`. `None` if it leads out of its folder.
pub(crate) fn plain(path: &str) -> Option<String> {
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
pub(crate) fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '\\']) || path.split(['/', '\\']).next().is_some_and(|first| first.contains(':'))
}
