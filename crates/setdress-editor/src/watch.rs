//! Tells whether files have changed, by their times and lengths.

use std::{
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use setdress::files;

/// The most files and folders of one mod that are watched.
const MOST_ENTRIES: usize = 50_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stamps(Vec<(PathBuf, Option<SystemTime>, u64)>);

impl Stamps {
    pub fn of(paths: impl IntoIterator<Item: AsRef<Path>>) -> Self {
        let stamp =
            |path: &Path| fs::metadata(path).ok().map(|found| (path.into(), found.modified().ok(), found.len()));
        Self(paths.into_iter().filter_map(|path| stamp(path.as_ref())).collect())
    }

    pub fn of_mods(dirs: &[PathBuf]) -> Self {
        Self::of(dirs.iter().flat_map(|dir| files_of(dir)))
    }
}

/// Scenes and saves are often kept in a mod's folder, so JSON counts only where a mod has its own.
fn files_of(root: &Path) -> Vec<PathBuf> {
    let with_json = ["Sets", "Items"].map(|name| files::resolve(root, name));
    let (mut dirs, mut found, mut budget) = (vec![root.to_owned()], Vec::new(), MOST_ENTRIES);
    while let Some(dir) = dirs.pop() {
        for entry in fs::read_dir(&dir).into_iter().flatten().flatten().take(budget) {
            budget -= 1;
            let path = entry.path();
            let is_json = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
            if entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            } else if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                dirs.push(path);
            } else if !is_json || with_json.iter().any(|own| dir.starts_with(own)) {
                found.push(path);
            }
        }
    }
    found.sort();
    found
}
