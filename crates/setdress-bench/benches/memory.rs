//! Counts the bytes that a dresser holds. It is a program of its own, because counting slows every allocation.

use peak_alloc::PeakAlloc;
use setdress::{
    Dresser, Options,
    scene::{Scene, Terrain},
};
use setdress_bench::{Rules, growing, library, rooms, town};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn main() {
    placements();
    let terrain = Terrain { at: [0.0; 2].into(), size: [316.0; 2].into(), samples: [2; 2], heights: [0.0; 4].into() };
    let grass = growing("{ ID = 'grass', SITE = 'ground', DENSITY = 101, PROPS = { { LEAD = 'Grass/Tuft' } } }");
    plants("a field", grass, Scene { terrain: Some(terrain), ..Scene::default() });
    plants("a town with the built-in rules", library(Rules::Shipped), town(1000, 1));
}

/// What a scene holds with its plants, over what it holds without.
fn plants(what: &str, library: std::sync::Arc<setdress::Library>, scene: Scene) {
    // The first loads the pieces.
    let [_, (bare, _, _), (held, peak, count)] = [0.01, 0.0, 1.0].map(|plants| {
        let empty = HEAP.current_usage();
        HEAP.reset_peak_usage();
        let mut dresser =
            Dresser::open(library.clone(), scene.clone(), Options { plants, ..Options::default() }).unwrap();
        dresser.enter_all(&|_| ()).unwrap();
        (HEAP.current_usage() - empty, HEAP.peak_usage() - empty, dresser.totals().plants)
    });
    let [held, peak] = [held, peak].map(|bytes| (bytes - bare) as f64 / count as f64);
    println!("| Memory a plant, in {what}, {count} plants | {held:.1} bytes, {peak:.1} at the peak | | | 32 bytes |");
}

fn placements() {
    let library = library(Rules::Plain);
    // This loads and measures the pieces, which costs the same for any number of rooms.
    drop(Dresser::new(library.clone(), rooms(500, 2)));
    let empty = HEAP.current_usage();
    let scene = rooms(20_000, 1);
    let with_scene = HEAP.current_usage();
    HEAP.reset_peak_usage();
    let dresser = Dresser::new(library, scene).unwrap();
    let each = |bytes: usize| bytes / dresser.totals().placements;
    let (held, scene, peak) =
        (each(HEAP.current_usage() - empty), each(with_scene - empty), each(HEAP.peak_usage() - empty));
    println!(
        "| Memory a placement, scene included | {held} bytes, {peak} at the peak | the scene alone, {scene} bytes | | 100 bytes |"
    );
}
