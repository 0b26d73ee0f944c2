//! Counts the bytes that a dresser holds. It is a program of its own, because counting slows every allocation.

use peak_alloc::PeakAlloc;
use setdress::Dresser;
use setdress_bench::{Rules, library, rooms};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn main() {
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
