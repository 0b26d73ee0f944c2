//! Times setdress beside its peers, and prints the table of `docs/performance.md`.
//!
//! `cargo bench --bench speed -- WORD` runs only the sections whose name has that word.

mod measuring;
mod peer;
mod placing;
mod plants;
mod rooms;
mod saves;
mod timing;
mod town;

fn main() {
    let sections: &[(&str, fn())] = &[
        ("placing", placing::run),
        ("rooms", rooms::whole_job),
        ("edits", rooms::edits),
        ("town", town::run),
        ("plants", plants::run),
        ("saves", saves::run),
        ("measuring", measuring::run),
    ];
    let word = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    println!("| Work | Measured | Against | Ratio | Target |\n|---|---|---|---|---|");
    sections.iter().filter(|(name, _)| name.contains(&word)).for_each(|(_, run)| timing::on_threads(1, run));
}
