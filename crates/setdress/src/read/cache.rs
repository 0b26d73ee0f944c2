//! Keeps measurements in a folder from one run to the next. It only saves time, so its failures are not reported.

use std::{
    env, fs,
    hash::{DefaultHasher, Hash, Hasher},
    io::{self, Write},
    path::{Path, PathBuf},
};

use etcetera::BaseStrategy;

use crate::{files, lock};

/// The most bytes that are read of a page.
const LIMIT: u64 = 1 << 20;

/// The folder that the command and the editor give to [`Assets::cached_in`](crate::Assets::cached_in).
///
/// It is `SETDRESS_CACHE`, or else `setdress` in the user's cache folder. If that variable is empty there is none.
pub fn user_cache() -> Option<PathBuf> {
    match env::var_os("SETDRESS_CACHE") {
        Some(folder) => (!folder.is_empty()).then(|| folder.into()),
        None => Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("setdress")),
    }
}

/// The pages of one model. Each topic has a file, which is replaced when the model changes.
#[derive(Debug)]
pub(super) struct Cache {
    folder: PathBuf,
    model: u64,
}

impl Cache {
    pub fn new(folder: &Path, model: &Path) -> Self {
        let mut hasher = DefaultHasher::new();
        model.hash(&mut hasher);
        Self { folder: folder.into(), model: hasher.finish() }
    }

    pub fn read(&self, topic: u64) -> Option<Vec<u8>> {
        files::read_bytes(&self.path(topic), LIMIT).ok()
    }

    /// It does not wait for the disk, since a page that is torn fails its seal.
    pub fn write(&self, topic: u64, page: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let mut draft = lock::draft(&self.folder)?;
        draft.write_all(page)?;
        Ok(draft.persist(self.path(topic)).map(drop)?)
    }

    fn path(&self, topic: u64) -> PathBuf {
        self.folder.join(format!("{:016x}-{topic:016x}", self.model))
    }
}
