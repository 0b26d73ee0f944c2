//! The built-in set.

use std::sync::Arc;

use setdress_core::{
    Name,
    content::{Notebook, Piece},
};

use super::{
    cache::Cache,
    models::{ModelFiles, ModelSource},
};

/// The built-in pieces, none of which is built yet.
pub fn pieces(model_files: &Arc<ModelFiles>) -> Vec<(Piece, ModelSource)> {
    let pieces = setdress_kit::pieces().map(|entry| {
        let model = ModelSource::generated(|| crate::builtin::model(&entry.build()));
        let mut mesh = model.mesh();
        // Trees and bushes are slow to measure. For the rest, a page would save nothing.
        if entry.rooted {
            mesh = mesh.noted_in(Arc::new(Builtin { model_files: model_files.clone(), name: entry.name }));
        }
        let piece = Piece {
            tags: entry.tags.iter().map(|tag| Name::new_static(tag)).collect(),
            handheld: entry.handheld,
            wall_hung: entry.wall_hung,
            ..Piece::new(Name::new_static(entry.name), mesh)
        };
        (piece, model)
    });
    pieces.collect()
}

/// The notebook of a built-in piece, which has no file.
#[derive(Debug)]
struct Builtin {
    model_files: Arc<ModelFiles>,
    name: &'static str,
}

impl Builtin {
    fn cache(&self) -> Option<Cache> {
        Some(Cache::new(self.model_files.cache.get()?, self.name.as_ref()))
    }
}

impl Notebook for Builtin {
    fn recall(&self, topic: u64) -> Vec<Vec<u8>> {
        Vec::from_iter(self.cache().and_then(|cache| cache.read(topic)))
    }

    fn note(&self, topic: u64, page: Vec<u8>) {
        _ = self.cache().map(|cache| cache.write(topic, &page));
    }
}
