//! Third-party models.

use std::{
    env, fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use setdress::{glam::DVec3, model::Model, stage::Node};

use crate::{Folder, area, glb::export, node};

fn assets() -> PathBuf {
    Path::new(&env::var_os("SETDRESS_SHARED").expect("SETDRESS_SHARED is not set")).join("assets")
}

fn models_under(path: PathBuf) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(&path) else {
        let is_model = ["glb", "gltf", "obj"].iter().any(|format| path.extension() == Some(format.as_ref()));
        return Vec::from_iter(is_model.then_some(path));
    };
    let mut models: Vec<_> = entries.flat_map(|entry| models_under(entry.unwrap().path())).collect();
    models.sort();
    models
}

/// Leaves `every-model.glb` and `empty.glb` in `target/tmp`, for the Khronos validator.
#[test]
#[ignore = "needs ../shared"]
fn every_model_is_read_and_exported() {
    let (folder, mut nodes) = (Folder::new(), Vec::new());
    for path in models_under(assets()) {
        let (model, warnings) = Model::load_within(&path, &assets()).unwrap();
        let lacks = |message: &str| message.ends_with("is missing") || message.starts_with("no material file defines");
        assert!(warnings.iter().all(|warning| lacks(&warning.message)), "{warnings:?}");
        let (model, id) = (Arc::new(model), path.strip_prefix(assets()).unwrap().to_string_lossy());
        let again = folder.load("again.glb", export(vec![node(&id, &model)]).0).unwrap().0;
        assert!(area(&model) > 0.0 && again.mesh().bounds() == model.mesh().bounds(), "{id}");
        nodes.push(Node { position: DVec3::X * nodes.len() as f64, ..node(&id, &model) });
    }
    assert!(nodes.len() > 600);
    for (name, nodes) in [("every-model.glb", nodes), ("empty.glb", Vec::new())] {
        let (bytes, _, warnings) = export(nodes);
        assert_eq!(warnings, []);
        fs::write(Path::new(env!("CARGO_TARGET_TMPDIR")).join(name), bytes).unwrap();
    }
}

#[test]
#[ignore = "needs ../shared"]
fn compressed_models_match_their_plain_twins() {
    let twins = [
        ("Box/glTF/Box.gltf", "Box/glTF-Draco/Box.gltf"),
        ("Box/glTF/Box.gltf", "BoxMeshopt/BoxMeshopt.glb"),
        ("RiggedSimple/glTF-Binary/RiggedSimple.glb", "RiggedSimple/glTF-Draco/RiggedSimple.gltf"),
        ("AnimatedMorphCube/glTF/AnimatedMorphCube.gltf", "AnimatedMorphCube/glTF-Quantized/AnimatedMorphCube.gltf"),
    ];
    for twin in twins {
        let load = |name| Model::load(&assets().join("gltf-conformance").join(name)).unwrap().0;
        let (plain, packed) = (load(twin.0), load(twin.1));
        let (a, b) = (plain.mesh().bounds(), packed.mesh().bounds());
        assert!(a.min.abs_diff_eq(b.min, 0.01) && a.max.abs_diff_eq(b.max, 0.01), "{twin:?}");
        assert!((area(&plain) / area(&packed) - 1.0).abs() < 0.01, "{twin:?}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn damaged_models_are_refused_or_sound() {
    let rounds = env::var("SETDRESS_DAMAGE_ROUNDS").map_or(100, |rounds| rounds.parse().unwrap());
    let mut state = 1_u64;
    let mut random = |below: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % below
    };
    let conformance = models_under(assets().join("gltf-conformance"));
    for model in conformance.into_iter().chain(models_under(assets().join("kenney-furniture-kit/obj"))) {
        let folder = Folder::new();
        let siblings = fs::read_dir(model.parent().unwrap()).unwrap().map(|entry| entry.unwrap().path());
        let own = siblings.filter(|path| path.file_stem() == model.file_stem());
        let files: Vec<_> =
            own.map(|path| (path.file_name().unwrap().to_str().unwrap().to_owned(), fs::read(path).unwrap())).collect();
        for _ in 0..rounds {
            let victim = random(files.len());
            for (index, (name, bytes)) in files.iter().enumerate() {
                let mut bytes = bytes.clone();
                for _ in 0..if index == victim { 1 + random(3) } else { 0 } {
                    let at = random(bytes.len());
                    // A digit for a digit keeps JSON well formed, so that the damage gets further.
                    match bytes[at..].iter_mut().take(8 * random(8)).find(|byte| byte.is_ascii_digit()) {
                        Some(digit) => *digit = b'0' + random(10) as u8,
                        None => bytes[at] = random(256) as u8,
                    }
                }
                folder.put(name, bytes);
            }
            match Model::load_within(&folder.root().join(model.file_name().unwrap()), &folder.root()) {
                Ok((model, _)) => assert!(export(vec![node("a", &Arc::new(model))]).1["meshes"].is_array()),
                Err(problem) => assert!(problem.to_string().starts_with(folder.root().to_str().unwrap()), "{problem}"),
            }
        }
    }
}
