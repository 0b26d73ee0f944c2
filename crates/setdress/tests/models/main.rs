//! Model files in and out.
#![cfg(feature = "models")]

mod files;
mod glb;
mod gltf;
mod import;
mod obj;
mod scenery;
mod shared;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use setdress::{
    Problem,
    glam::{DQuat, DVec3, Vec3},
    model::Model,
    stage::Node,
};

/// One upright triangle, a metre each way.
const TRIANGLE_OBJ: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

/// Begins and ends as a PNG does, which is all that an export looks at.
const PNG: &[u8] = b"\x89PNG\r\n\x1a\n pixels IEND";

/// A temporary mod folder, with room beside it for files that lie outside.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::create_dir(folder.root()).unwrap();
        folder
    }

    fn root(&self) -> PathBuf {
        self.0.path().join("mod")
    }

    fn put(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.root().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    fn load(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<(Model, Vec<Problem>), Problem> {
        Model::load_within(&self.put(name, contents), &self.root())
    }
}

/// The sum of the triangles' areas, each along its normal.
fn facing(model: &Model) -> Vec3 {
    model.mesh().triangles().map(|[a, b, c]| (b - a).cross(c - a) / 2.0).sum()
}

fn area(model: &Model) -> f32 {
    model.mesh().triangles().map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
}

#[track_caller]
fn assert_refused<T>(result: Result<T, Problem>, words: &[&str]) {
    let problem = result.err().expect("it was accepted").to_string();
    assert!(words.iter().all(|word| problem.contains(word)), "{problem:?} lacks one of {words:?}");
}

fn node(id: &str, model: &Arc<Model>) -> Node {
    Node::new(id.into(), "furniture", "Piece", model.clone(), (DVec3::ZERO, DQuat::IDENTITY))
}

#[cfg(unix)]
fn link(target: impl AsRef<Path>, at: impl AsRef<Path>) {
    std::os::unix::fs::symlink(target, at).unwrap();
}
