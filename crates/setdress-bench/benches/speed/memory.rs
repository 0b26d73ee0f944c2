//! The bytes that a dresser holds.

use std::sync::Arc;

use setdress::{
    Dresser, Library, Options,
    scene::{Scene, Terrain},
};
use setdress_bench::{Rules, growing, library, rooms, town};

use crate::{
    heap::counted,
    run::{Run, Target, number},
};

pub fn placements(run: &Run) {
    let library = library(Rules::Plain);
    // This loads and measures the pieces, which costs the same for any number of rooms.
    drop(Dresser::new(library.clone(), rooms(500, run.seed + 1)));
    let (alone, scene) = counted(|| rooms(run.size(20_000), run.seed));
    let (dressing, dresser) = counted(|| Dresser::new(library.clone(), scene).unwrap());
    let each = |bytes: f64| (alone.held + bytes) / dresser.totals().placements as f64;
    run.cells(&[
        "Memory a placement, scene included",
        &format!("{:.0} bytes, {:.0} at the peak", each(dressing.held), each(dressing.peak)),
        &format!("the scene alone, {:.0} bytes", each(0.0)),
        "",
        &Target::Judged("at most 100 bytes", each(dressing.held) <= 100.0).verdict(0.0),
    ]);
}

pub fn plants(run: &Run) {
    let size = [(run.size(100_000) as f64).sqrt().floor(); 2].into();
    let terrain = Terrain { at: [0.0; 2].into(), size, samples: [2; 2], heights: [0.0; 4].into() };
    let grass = growing("{ ID = 'grass', SITE = 'ground', DENSITY = 101, PROPS = { { LEAD = 'Grass/Tuft' } } }");
    planted(run, "a field", grass, Scene { seed: run.seed, terrain: Some(terrain), ..Scene::default() });
    planted(run, "a town with the built-in rules", library(Rules::Shipped), town(run.size(1000), run.seed));
}

/// What a scene holds with its plants, over what it holds without.
fn planted(run: &Run, what: &str, library: Arc<Library>, scene: Scene) {
    // The first loads the pieces.
    let [_, (bare, _), (grown, count)] = [0.01, 0.0, 1.0].map(|plants| {
        let (usage, dresser) = counted(|| {
            let options = Options { plants, ..Options::default() };
            let mut dresser = Dresser::open(library.clone(), scene.clone(), options).unwrap();
            dresser.enter_all(&|_| ()).unwrap();
            dresser
        });
        (usage, dresser.totals().plants)
    });
    let [held, peak] = [grown.held, grown.peak].map(|bytes| (bytes - bare.held) / count as f64);
    run.cells(&[
        &format!("Memory a plant, in {what}, {} plants", number(count)),
        &format!("{held:.1} bytes, {peak:.1} at the peak"),
        "",
        "",
        &Target::Judged("at most 32 bytes", held <= 32.0).verdict(0.0),
    ]);
}
