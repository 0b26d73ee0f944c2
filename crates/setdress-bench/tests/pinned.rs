//! Results change only on purpose. `SETDRESS_BLESS=1 cargo test` records new ones.

use std::{env, fs};

const PINS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/pinned.txt");

#[test]
fn the_hashes_are_those_pinned_on_any_number_of_threads() {
    for threads in [1, 8] {
        let hashes =
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(setdress_bench::hashes);
        if env::var_os("SETDRESS_BLESS").is_some() && threads == 1 {
            fs::write(PINS, &hashes).unwrap();
        }
        assert_eq!(hashes, fs::read_to_string(PINS).unwrap().replace('\r', ""), "on {threads} threads");
    }
}
