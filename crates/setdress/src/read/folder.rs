//! Which files of a mod are ours, and their texts.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use setdress_core::{Name, Origin, Problem, content::Mod};

use super::{
    Amount, Problems,
    budget::{MAX_JSON_BYTES, MAX_TEXT_BYTES},
    names::{composed, folded},
};
use crate::{allowance::admit_bytes, files, home::Home, paths};

/// Where a mod comes from.
#[derive(Clone, Debug)]
pub enum ModSource {
    /// The set `kit`, and the rules, shops and items that go with it.
    Builtin,
    /// A folder laid out as `docs/mods.md` says.
    Folder(PathBuf),
    /// The files of such a folder, as a game holds them or reads them from its own archive.
    Memory {
        /// Stands for the folder in messages.
        name: String,
        /// Each path in the mod, such as `Rooms/Dressing/home.uldressing` or `Models/desk.glb`, with its contents.
        files: Vec<(String, Vec<u8>)>,
    },
    /// Sets, rules and shops as the engine has them. An export draws such pieces in plain grey.
    Data(Mod),
}

/// Stands for the folder of the built-in mod in messages.
pub const BUILTIN: &str = "<built-in>";

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Set,
    Dressing,
    Room,
    Shop,
    Item,
    RoomObjects,
}

/// The folder of each kind, and how its files' names end.
const LAYOUT: [(Kind, &str, &str); 6] = [
    (Kind::Set, "Sets", ".json"),
    (Kind::Dressing, "Rooms/Dressing", ".uldressing"),
    (Kind::Room, "Rooms", ".ulroom"),
    (Kind::Shop, "Shops", ".ulshop"),
    (Kind::Item, "Items", ".ulitem"),
    (Kind::RoomObjects, "Items", "room_objects.json"),
];

pub struct File {
    pub kind: Kind,
    pub stem: Name,
    /// As messages show it.
    pub name: Arc<str>,
    /// With no byte order mark, and `\n` alone at the end of each line.
    pub text: Arc<str>,
}

impl ModSource {
    /// Where its models are.
    pub(super) fn home(&self) -> Arc<Home> {
        Arc::new(match self {
            Self::Folder(root) => Home::folder(root),
            Self::Memory { name, files } => Home::memory(name, files),
            Self::Builtin | Self::Data(_) => Home::memory(BUILTIN, &[]),
        })
    }

    /// Each text file that can be read, after what messages call it.
    pub(crate) fn texts(&self) -> impl Iterator<Item = (Arc<str>, Arc<str>)> {
        self.files(&Problems::default()).into_iter().map(|file| (file.name, file.text))
    }

    /// Sorted by stem in any letter case, and then by path.
    pub(super) fn files(&self, problems: &Problems) -> Vec<File> {
        let in_memory = |folder: &str, path: &str, bytes: &[u8]| {
            let path = paths::plain(path)?;
            let name = format!("{folder}/{path}");
            File::read(&path, name.clone(), problems, || files::decode(bytes, name.as_ref()))
        };
        let (name, mut found): (_, Vec<_>) = match self {
            Self::Builtin => (
                BUILTIN.into(),
                setdress_kit::files().filter_map(|f| in_memory(BUILTIN, f.0, f.1.as_bytes())).collect(),
            ),
            Self::Memory { name, files } => {
                (name.clone(), files.iter().filter_map(|(path, bytes)| in_memory(name, path, bytes)).collect())
            }
            Self::Data(_) => return Vec::new(),
            Self::Folder(root) => {
                let mut found = Vec::new();
                if problems.note(walk(root, root, "", &mut found, problems)).is_none() {
                    return found;
                }
                (root.display().to_string(), found)
            }
        };
        if found.is_empty() {
            let hint = "a mod has some of the folders Sets, Rooms, Shops and Items";
            problems
                .add(Problem::warning("this mod has no sets, rules, rooms, shops or items").in_file(name).hint(hint));
        }
        found.sort_by_cached_key(|file| (folded(&file.stem), file.name.clone()));
        found
    }
}

/// Reads `dir`, whose path in the mod is `prefix`, and those of its folders that are meant for us.
fn walk(root: &Path, dir: &Path, prefix: &str, found: &mut Vec<File>, problems: &Problems) -> Result<(), Problem> {
    let failed = |error| Problem::error(format!("cannot read the mod's folder: {error}")).in_file(dir.display());
    for entry in fs::read_dir(dir).map_err(failed)? {
        let entry = entry.map_err(failed)?;
        let (path, within) = (entry.path(), format!("{prefix}{}", entry.file_name().display()));
        let confined = || match entry.file_type().map_err(failed)?.is_symlink() {
            true => paths::confine(root, &path, &within).map_err(|p| p.in_file(path.display())),
            false => Ok(()),
        };
        if is_meant_for_us(&within) && path.is_dir() {
            problems.note(confined().and_then(|()| walk(root, &path, &format!("{within}/"), found, problems)));
        } else if prefix.eq_ignore_ascii_case("Rooms/Dressing/") && path.is_dir() && !within.contains("/.") {
            problems.add(Problem::warning("folders inside Rooms/Dressing are not read").in_file(path.display()));
        } else {
            let text = || confined().and_then(|()| files::read_text(&path, limit(&within)));
            found.extend(File::read(&within, path.display().to_string(), problems, text));
        }
    }
    Ok(())
}

/// Whether a folder's path is one of [`LAYOUT`]'s, or a slip for one.
fn is_meant_for_us(folder: &str) -> bool {
    let folder = folded(folder);
    let names: Vec<_> = folder.split('/').map(|name| name.trim_end_matches('s')).collect();
    matches!(names[..], ["set" | "room" | "shop" | "item" | "dressing"] | ["room", "dressing"])
}

/// The most bytes in a file of a mod.
fn limit(path: &str) -> u64 {
    if folded(path).ends_with(".json") { MAX_JSON_BYTES } else { MAX_TEXT_BYTES }
}

/// What a file that is not read was likely meant to be, from its folded folder and name.
fn meant_as(folder: &str, name: &str) -> Option<&'static (Kind, &'static str, &'static str)> {
    // Notepad adds `.txt` without showing it.
    let name = name.strip_suffix(".txt").unwrap_or(name);
    // An editor's backup ends in a tilde.
    let extension = &name[name.rfind('.').filter(|_| !name.ends_with('~'))?..];
    let is_slip = |a: &str, b: &str| strsim::osa_distance(a, b) <= 1;
    LAYOUT.iter().find(|(kind, home, ending)| match kind {
        // A game may keep JSON of its own in other folders.
        Kind::Set => is_slip(folder, &folded(home)) && is_slip(extension, ending),
        Kind::RoomObjects => name.ends_with(ending),
        Kind::Dressing if extension == ".lua" => folder.contains("dressing"),
        _ => is_slip(extension, ending),
    })
}

impl File {
    /// The file at `path` in a mod, if it is one of ours.
    fn read(
        path: &str,
        name: String,
        problems: &Problems,
        text: impl FnOnce() -> Result<String, Problem>,
    ) -> Option<Self> {
        let (folder, file_name) = path.rsplit_once('/').unwrap_or(("", path));
        // Editors and archivers leave hidden files of every extension behind.
        let (stem, _) = file_name.rsplit_once('.').filter(|_| !file_name.starts_with('.'))?;
        let lower = folded(file_name);
        let placed =
            LAYOUT.iter().find(|(_, home, ending)| home.eq_ignore_ascii_case(folder) && lower.ends_with(ending));
        let Some((kind, ..)) = placed else {
            let (_, home, ending) = meant_as(&folded(folder), &lower)?;
            let hint = format!("it belongs in {home}, with a name that ends in `{ending}`");
            problems.add(Problem::warning("this file is not read").in_file(name).hint(hint));
            return None;
        };
        let origin = Origin { file: name.as_str().into(), line: 0, column: 0 };
        problems.spend(Amount::Files, 1, &origin).ok()?;
        let mut text = problems.note(text())?;
        problems.spend(Amount::Bytes, text.len(), &origin).ok()?;
        problems.note(admit_bytes(text.len() as u64, limit(path)).map_err(|problem| problem.in_file(name)))?;
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        Some(Self { kind: *kind, stem: composed(stem.into()), name: origin.file, text: super::unmarked(&text).into() })
    }
}
