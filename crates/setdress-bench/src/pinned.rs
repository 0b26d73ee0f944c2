//! The results that must be the same on every target.
//!
//! `pinned.txt` has the hash of each. `marks.txt` has twelve bits for each of its placements, which is enough to find
//! the first that differs.

use std::iter;

use setdress::{
    Assets, Dresser, ModSource, Placement, SceneFile,
    geometry::Turn,
    glam::{Mat3, Vec3},
    measure::{Purpose, bulk, levels},
};

use crate::{Rules, library, models, rooms};

/// One result, as this build works it out.
pub struct Case {
    name: &'static str,
    hash: u64,
    /// The hash of each placement, batch of plants or measured piece, and what it is in words.
    parts: Vec<(u64, String)>,
}

/// Works out every case.
pub fn cases() -> Vec<Case> {
    let files = models::files();
    let models = Assets::read(&[ModSource::Builtin, ModSource::Memory { name: "models".into(), files }]);
    let (models, kit) = (models.expect("the mod is sound"), Assets::load(true, &[]).expect("the kit is sound"));
    let of_text = |assets: &Assets, name, text: &str| {
        let world = SceneFile::parse(name, text).and_then(|file| assets.dress(file));
        Case::dressed(name, &world.expect("the scene is sound"))
    };
    let plain = Dresser::new(library(Rules::Plain), rooms(200, 1)).expect("the scene is sound");
    let mut cases = vec![measuring(&kit), of_text(&models, "models", models::SCENE), Case::dressed("plain", &plain)];
    cases.extend(setdress_kit::demos().map(|(name, text)| of_text(&kit, name, text)));
    cases
}

/// For each case that is not as pinned, the first placement that differs. Empty if all are.
pub fn mismatches(cases: &[Case]) -> String {
    let pins = iter::zip(include_str!("../pinned.txt").lines(), include_str!("../marks.txt").lines());
    let pins = pins.chain(iter::repeat(("nothing", "")));
    iter::zip(cases, pins).filter_map(|(case, (hash, marks))| case.mismatch(hash, marks)).collect()
}

impl Case {
    /// Its line of `pinned.txt`.
    pub fn hash_line(&self) -> String {
        format!("{} {:016x}", self.name, self.hash)
    }

    /// Its line of `marks.txt`.
    pub fn marks_line(&self) -> String {
        self.parts.iter().map(|(hash, _)| format!("{:03x}", hash & 0xFFF)).collect()
    }

    fn dressed(name: &'static str, dresser: &Dresser) -> Self {
        let placements = dresser.placements().map(Placement::from).map(|it| (it.digest(), format!("{it:?}")));
        let batches = dresser.batches().map(|it| (it.digest(), format!("the {} plants of {}", it.count(), it.id)));
        Self { name, hash: dresser.hash(), parts: placements.chain(batches).collect() }
    }

    fn mismatch(&self, pinned: &str, marks: &str) -> Option<String> {
        let found = Some(self.hash_line()).filter(|found| found != pinned)?;
        let same = iter::zip(self.marks_line().bytes(), marks.bytes()).take_while(|(a, b)| a == b).count() / 3;
        let first = self.parts.get(same).map_or("past the last that this build has", |(_, words)| words);
        Some(format!("{found}, where {pinned} is pinned. The first difference is number {same}, {first}\n"))
    }
}

/// Every fifth piece of the kit, measured square and at an angle.
fn measuring(Assets { library, .. }: &Assets) -> Case {
    let turn = Turn::degrees(27.0);
    let askew = Mat3::from_cols(turn * Vec3::X, Vec3::Y, turn * Vec3::Z);
    let mut parts = Vec::new();
    for piece in library.pieces().step_by(5).map(|id| library.piece(id)) {
        for map in [Mat3::IDENTITY, askew] {
            let mesh = piece.mesh.load().expect("the kit builds").mapped(map);
            // A float is printed with as many digits as it takes to tell it from every other.
            let found = (levels(&mesh, Purpose::Host), levels(&mesh, Purpose::Carrier), bulk(&mesh));
            let words = format!("{}: {found:?}", piece.name);
            parts.push((fnv(words.bytes()), words));
        }
    }
    Case { name: "measuring", hash: fnv(parts.iter().flat_map(|(hash, _)| hash.to_le_bytes())), parts }
}

fn fnv(bytes: impl Iterator<Item = u8>) -> u64 {
    bytes.fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3))
}

/// For Node: the address of the [`mismatches`] in the module's memory, ended by a zero.
#[cfg(target_arch = "wasm32")]
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
extern "C" fn pinned_mismatches() -> *const u8 {
    (mismatches(&cases()) + "\0").leak().as_ptr()
}

#[cfg(test)]
#[test]
fn a_mismatch_shows_the_first_placement_that_differs() {
    let dressed = |seed| Case::dressed("plain", &Dresser::new(library(Rules::Plain), rooms(2, seed)).unwrap());
    let (pinned, mut found) = (dressed(1), dressed(1));
    let mismatch = |found: &Case| found.mismatch(&pinned.hash_line(), &pinned.marks_line());
    assert_eq!(mismatch(&found), None);

    found.hash += 1;
    found.parts.remove(7);
    let told = mismatch(&found).unwrap();
    assert!(told.contains(&format!("number 7, {}", pinned.parts[8].1)), "{told}");
}
