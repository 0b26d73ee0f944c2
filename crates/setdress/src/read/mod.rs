//! Reads mods into the engine's plain data.
//!
//! Each file is checked here on its own, and groups are filled in. What spans files, such as `BASE` or a `LEAD` that
//! matches nothing, is for the engine to check.

mod boxes;
mod budget;
mod cache;
mod catalog;
mod dressing;
mod entry;
mod folder;
pub(crate) mod json;
mod kit;
mod lua;
mod models;
pub(crate) mod names;
mod problems;
mod room;
pub(crate) mod scene;
mod set;
mod shop;
mod site;
mod species;
#[cfg(test)]
mod tests;

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use setdress_core::{
    Name, Problem,
    content::{Mod, Piece, Set},
};

use self::{
    budget::Amount,
    entry::Entries,
    folder::Kind,
    lua::Fields,
    models::{ModelFiles, ModelSource},
    names::folded,
    problems::{BACKSLASH_HINT, MAX_DEPTH, Problems, about, repeated, stray, too_deep, unknown_field},
    set::Sets,
};
pub(crate) use self::{budget::MAX_JSON_BYTES, folder::BUILTIN, problems::IGNORED};
pub use self::{cache::user_cache, catalog::write_catalog, folder::ModSource};
use crate::{model::Model, report::Sources};

/// Mods that have been read. No model is opened until its piece is used.
#[derive(Debug, Default)]
pub struct Mods {
    /// In load order. It may be taken out, and [`Mods::model`] still works.
    pub content: Vec<Mod>,
    /// From the text files, in order of place.
    pub warnings: Vec<Problem>,
    /// The texts that problems point into.
    pub sources: Sources,
    /// The names of the text files that are on disk.
    texts: Vec<Arc<str>>,
    /// Set, piece and model, in load order.
    models: Vec<(Name, Name, ModelSource)>,
    /// Into `models`, by folded names. A run that exports no models never builds it.
    index: OnceLock<HashMap<(Name, Name), usize>>,
    model_files: Arc<ModelFiles>,
}

impl Mods {
    /// Reads the built-in mod if `builtin`, and then each folder. A failure lists the errors, and then the warnings.
    pub fn load(builtin: bool, dirs: &[PathBuf]) -> Result<Self, Vec<Problem>> {
        let folders = dirs.iter().cloned().map(ModSource::Folder);
        Self::read(&builtin.then_some(ModSource::Builtin).into_iter().chain(folders).collect::<Vec<_>>())
    }

    /// As [`Mods::load`], for mods from anywhere, in load order.
    pub fn read(sources: &[ModSource]) -> Result<Self, Vec<Problem>> {
        let (mut mods, problems) = (Self::default(), Problems::default());
        // Rules wait until every file is in, since any of them may use a group from any other.
        let mut dressings = Vec::new();
        for (index, source) in sources.iter().enumerate() {
            let mut content = Mod::default();
            match source {
                ModSource::Builtin => {
                    let pieces = kit::pieces(&mods.model_files);
                    content.sets.push(mods.set(&"kit".into(), pieces));
                }
                ModSource::Data(data) => content = mods.data(data),
                ModSource::Folder(_) | ModSource::Memory { .. } => {}
            }
            let model_files = mods.model_files.clone();
            let sets = Sets { home: source.home(), model_files: &model_files, problems: &problems };
            for file in source.files(&problems) {
                let folder::File { kind, stem, name, text } = &file;
                let lua = || problems.note(lua::evaluate(name, text, &problems));
                let fields = |value| Fields::of(value, "what the file returns", &problems);
                match kind {
                    Kind::Set => content.sets.extend(sets.read(name, text).map(|pieces| mods.set(stem, pieces))),
                    Kind::Dressing => dressings.extend(lua().map(|value| (index, stem.clone(), value))),
                    Kind::Room => {
                        content.grammars.extend(lua().as_ref().and_then(fields).map(|f| room::read(stem, &f)))
                    }
                    Kind::Shop => content.shops.extend(lua().as_ref().and_then(fields).map(|f| shop::shop(stem, &f))),
                    Kind::Item => content.items.push(shop::item(stem, name, text, &problems)),
                    Kind::RoomObjects => {
                        content.room_objects.extend(shop::room_objects(name, text, &problems).unwrap_or_default());
                    }
                }
                mods.texts.extend(matches!(source, ModSource::Folder(_)).then(|| file.name.clone()));
                mods.sources.insert(file.name, file.text);
            }
            mods.content.push(content);
        }
        let dressings: Vec<_> = dressings
            .iter()
            .filter_map(|(index, stem, value)| {
                Some((*index, stem, Fields::of(value, "what the file returns", &problems)?))
            })
            .collect();
        let entries = Entries::new(dressings.iter().map(|(index, _, file)| (*index, file)), &problems);
        for (index, stem, file) in &dressings {
            mods.content[*index].dressings.push(dressing::read(stem, file, &entries));
        }
        mods.warnings = problems.finish()?;
        Ok(mods)
    }

    /// A piece's model, or `None` if the set has no such piece. Names match in any letter case, and the latest mod wins.
    ///
    /// Pieces that name one file share the `Arc`, and so do repeated calls.
    pub fn model(&self, set: &str, piece: &str) -> Option<Result<Arc<Model>, Problem>> {
        let keys = self.models.iter().map(|(set, piece, _)| (folded(set), folded(piece)));
        let index = self.index.get_or_init(|| keys.zip(0..).collect());
        Some(self.models[*index.get(&(folded(set), folded(piece)))?].2.load())
    }

    /// Whether a file on disk is one of their text files, or a model that one of their sets names.
    pub fn include(&self, file: &Path) -> bool {
        let Ok(real) = file.canonicalize() else { return false };
        // Only namesakes are looked up, since there may be many models.
        let names = [file, &real].map(|path| folded(&path.file_name().unwrap_or_default().to_string_lossy()));
        let models = self.models.iter().filter_map(|(.., model)| model.path_among(&names));
        let is_namesake =
            |path: &&Path| path.file_name().is_some_and(|name| names.contains(&folded(&name.to_string_lossy())));
        let mut paths = self.texts.iter().map(|name| Path::new(&**name)).filter(is_namesake).chain(models);
        paths.any(|path| path.canonicalize().is_ok_and(|path| path == real))
    }

    /// The warnings of the model files that have been read since the last call.
    pub fn take_model_warnings(&self) -> Vec<Problem> {
        self.model_files.take_warnings()
    }

    pub(crate) fn cache_in(&self, folder: PathBuf) {
        _ = self.model_files.cache.set(folder);
    }

    /// Gives each piece a model of its bare triangles.
    fn data(&mut self, data: &Mod) -> Mod {
        for set in &data.sets {
            let model = |piece: &Piece| (set.name.clone(), piece.name.clone(), ModelSource::bare(piece.mesh.clone()));
            self.models.extend(set.pieces.iter().map(model));
        }
        data.clone()
    }

    /// Keeps the models, and gives the rest as a set.
    fn set(&mut self, name: &Name, pieces: Vec<(Piece, ModelSource)>) -> Set {
        self.models.reserve(pieces.len());
        let pieces = pieces.into_iter().map(|(piece, model)| {
            self.models.push((name.clone(), piece.name.clone(), model));
            piece
        });
        Set { name: name.clone(), pieces: pieces.collect() }
    }
}

/// The text without its byte order mark.
pub(crate) fn unmarked(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}
