//! The `setdress` command.

fn main() {}
