//! Measuring, on other people's models.

#![cfg(feature = "models")]

#[path = "../../setdress-core/tests/measure/contract.rs"]
mod contract;

use std::fs;
use std::path::{Path, PathBuf};

use glam::{Mat3, Vec3};
use setdress::model::Model;
use setdress_core::geometry::Mesh;
use setdress_core::measure::{Purpose, levels};

fn pack(name: &str) -> PathBuf {
    Path::new(&std::env::var_os("SETDRESS_SHARED").expect("SETDRESS_SHARED is set")).join("assets").join(name)
}

fn load(path: &Path) -> Mesh {
    Model::load(path).unwrap().0.mesh()
}

fn gltf_files(path: PathBuf) -> Vec<PathBuf> {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().flat_map(|entry| gltf_files(entry.unwrap().path())).collect();
    }
    Vec::from_iter(path.extension().is_some_and(|kind| kind == "glb" || kind == "gltf").then_some(path))
}

#[test]
#[ignore = "needs ../shared"]
fn the_makers_heights_are_found() {
    let folder = pack("sweethome3d-blendswap-cc0");
    let catalog: Vec<serde_json::Value> =
        serde_json::from_slice(&fs::read(folder.join("catalog.json")).unwrap()).unwrap();
    assert!(!catalog.is_empty());
    for entry in catalog {
        let (file, metres) =
            (entry["file"].as_str().unwrap(), |key: &str| entry[key].as_f64().map(|cm| cm as f32 / 100.0));
        let size = Vec3::from(["width_cm", "height_cm", "depth_cm"].map(|key| metres(key).unwrap()));
        let mesh = load(&folder.join(file));
        let stretch = Mat3::from_diagonal(size / mesh.bounds().size());
        let mesh = mesh.mapped(stretch);
        // The catalog gives this one the top of its tap.
        let usual = if file.starts_with("sinkCabinet") { 0.885 } else { size.y };
        let stated = mesh.bounds().min.y + metres("dropOnTopElevation_cm").unwrap_or(usual);
        let levels = levels(&mesh, Purpose::Host);
        assert!(levels.iter().any(|level| (level.y - stated).abs() <= 0.01), "{file}: no level at {stated}");
        contract::check(file, &mesh, &levels, true);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn levels_keep_their_promises_on_every_pack() {
    for (name, scale, purpose) in [
        ("kenney-furniture-kit", 2.0, Purpose::Host),
        ("kaykit-furniture-bits", 0.75, Purpose::Host),
        ("polyhaven", 1.0, Purpose::Host),
        ("kenney-food-kit", 0.3, Purpose::Carrier),
    ] {
        let mut count = 0;
        for path in gltf_files(pack(name)) {
            let mesh = load(&path).mapped(Mat3::from_diagonal(Vec3::splat(scale)));
            let levels = levels(&mesh, purpose);
            contract::check(&path.display().to_string(), &mesh, &levels, purpose == Purpose::Host);
            count += levels.len();
        }
        assert!(count >= 20, "{name} has {count} levels");
    }
}
