//! Results change only on purpose. `SETDRESS_BLESS=1 cargo test` records new ones, and the changelog then says so.

use std::{env, fs, path::Path};

use setdress_bench::pinned::{Case, cases, mismatches};

#[test]
fn the_hashes_are_those_pinned_on_any_number_of_threads() {
    if env::var_os("SETDRESS_BLESS").is_some() {
        let cases = cases();
        let write = |name, line: fn(&Case) -> String| {
            let text: String = cases.iter().map(|case| line(case) + "\n").collect();
            fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join(name), text).unwrap();
        };
        write("pinned.txt", Case::hash_line);
        write("marks.txt", Case::marks_line);
        return;
    }
    for threads in [1, 8] {
        let found = mismatches(&rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(cases));
        assert!(found.is_empty(), "on {threads} threads:\n{found}");
    }
}
