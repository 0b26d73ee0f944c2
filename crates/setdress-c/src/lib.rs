//! The C interface. `include/setdress.h` is generated from these modules, in their order here, so their public
//! comments are written for C. Its opening states the rules that every `unsafe` block relies on.

#![allow(unsafe_code)]

mod arguments;

mod problems;

mod owned;

mod axes;

mod mods;

mod assets;

mod world;

mod placements;

mod plants;

mod edits;

mod models;

mod goods;
mod measure;

mod documents;

#[cfg(test)]
mod tests;

use std::ffi::c_char;

use problems::{SetdressProblem, attempt};

/// The library's version, such as "0.1.0". Results may differ between versions.
#[unsafe(no_mangle)]
pub extern "C" fn setdress_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Says how many threads share large jobs. By default, the first such job starts one for each core, and from then on
/// this call fails. They last as long as the process, so the library must stay loaded.
///
/// A build without the `threads` feature starts none, and does all work on the calling thread.
#[unsafe(no_mangle)]
#[cfg_attr(not(feature = "threads"), allow(unused_variables))]
pub extern "C" fn setdress_set_threads(count: u16, error: Option<&mut *mut SetdressProblem>) -> bool {
    attempt(error, || {
        #[cfg(feature = "threads")]
        rayon::ThreadPoolBuilder::new()
            .num_threads(count.into())
            .build_global()
            .map_err(|cause| problems::Report::misuse(format!("cannot start {count} threads: {cause}")))?;
        Ok(true)
    })
}
