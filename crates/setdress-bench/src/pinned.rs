//! The results that must be the same on every target, and their hashes.

use setdress::{
    Dresser,
    geometry::Turn,
    glam::{Mat3, Vec3},
    measure::{Purpose, bulk, levels},
    scene::Scene,
    scene_file::SceneFile,
};

use crate::{Rules, library, rooms};

/// One line for each case: its name and its hash.
pub fn hashes() -> String {
    let dressed = |rules, scene| Dresser::new(library(rules), scene).expect("the scene is sound").hash();
    let mut cases = vec![("measuring", measuring()), ("plain", dressed(Rules::Plain, rooms(200, 1)))];
    cases.extend(setdress_kit::demos().map(|(name, text)| (name, dressed(Rules::Shipped, scene(name, text)))));
    cases.into_iter().map(|(name, hash)| format!("{name} {hash:016x}\n")).collect()
}

fn scene(name: &str, text: &str) -> Scene {
    SceneFile::parse(name, text).expect("the demo is sound").scene
}

/// Every fifth piece of the kit, measured square and at an angle.
fn measuring() -> u64 {
    let (library, turn) = (library(Rules::Plain), Turn::degrees(27.0));
    let askew = Mat3::from_cols(turn * Vec3::X, Vec3::Y, turn * Vec3::Z);
    let mut text = String::new();
    for piece in library.pieces().step_by(5) {
        for map in [Mat3::IDENTITY, askew] {
            let mesh = library.piece(piece).mesh.load().expect("the kit builds").mapped(map);
            // A float is printed with as many digits as it takes to tell it from every other.
            text +=
                &format!("{:?}{:?}{:?}", levels(&mesh, Purpose::Host), levels(&mesh, Purpose::Carrier), bulk(&mesh));
        }
    }
    text.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3))
}

/// For Node: the address of [`hashes`] in the module's memory, ended by a zero.
#[cfg(target_arch = "wasm32")]
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
extern "C" fn pinned_hashes() -> *const u8 {
    (hashes() + "\0").leak().as_ptr()
}
