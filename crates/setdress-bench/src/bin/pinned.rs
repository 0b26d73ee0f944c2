//! Compares this build's results with those pinned, for targets and profiles that run no other tests.

use std::process::ExitCode;

use setdress_bench::pinned;

fn main() -> ExitCode {
    let mismatches = pinned::mismatches(&pinned::cases());
    eprint!("{mismatches}");
    ExitCode::from(u8::from(!mismatches.is_empty()))
}
