//! The text files of the built-in mod, and the demo scenes.

use include_dir::{Dir, include_dir};

static MOD: Dir = include_dir!("$CARGO_MANIFEST_DIR/mod");
static DEMOS: Dir = include_dir!("$CARGO_MANIFEST_DIR/demos");

/// Each text file of the built-in mod: its path there, such as `Rooms/Dressing/home.uldressing`, and its text.
pub fn files() -> impl Iterator<Item = (&'static str, &'static str)> {
    let mut dirs = vec![&MOD];
    let dirs = std::iter::from_fn(move || dirs.pop().inspect(|dir| dirs.extend(dir.dirs())));
    dirs.flat_map(Dir::files).filter_map(|file| Some((file.path().to_str()?, file.contents_utf8()?)))
}

/// Each demo's name and the text of its scene, in order of file name.
pub fn demos() -> impl Iterator<Item = (&'static str, &'static str)> {
    DEMOS.files().filter_map(|file| Some((file.path().to_str()?.strip_suffix(".json")?, file.contents_utf8()?)))
}
