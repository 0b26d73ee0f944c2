//! Writes the pinned mod of models to `target/models`, where the bindings' tests and the fuzzers read it.

use std::{fs, io, path::Path};

fn main() -> io::Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/models");
    for (path, contents) in setdress_bench::models::files() {
        let path = folder.join(path);
        path.parent().into_iter().try_for_each(fs::create_dir_all)?;
        fs::write(path, contents)?;
    }
    Ok(())
}
