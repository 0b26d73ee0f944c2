//! Hashes the engine's source, so that what another version measured is never taken for what this one would.

use std::{fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rustc-env=SETDRESS_SOURCE={:016x}", hash(Path::new("src"))?);
    Ok(())
}

/// The same in any order of files, and with either line ending.
fn hash(path: &Path) -> io::Result<u64> {
    if path.is_dir() {
        return fs::read_dir(path)?.try_fold(0_u64, |sum, entry| Ok(sum.wrapping_add(hash(&entry?.path())?)));
    }
    let bytes = fs::read(path)?.into_iter().filter(|&byte| byte != b'\r');
    Ok(bytes.fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)))
}
