//! Every feature through every interface, and what the bindings cost beside Rust.

use clap::ValueEnum;
use setdress::scene::Scene;
use setdress_bench::town;

use crate::{
    inputs::Folder,
    interfaces::{Interface, Outcome},
    run::{Run, Target, duration, memory, number},
};

pub const COLUMNS: &str = "Work | Size | Rust | Command line | C | Python | Godot";

/// A name, the job that drivers know it by, what its size counts, a small and the usual size, and its inputs.
type Feature = (&'static str, &'static str, &'static str, [usize; 2], fn(Folder, usize, u64) -> Folder);

const FEATURES: [Feature; 15] = [
    ("Load mods", "mods", "piece", [20, 1000], modded),
    ("Measure", "measure", "triangle", [120, 12_000], Folder::shelves),
    ("Dress", "dress", "room", [1, 1000], Folder::rooms),
    ("Dress to nodes", "nodes", "room", [1, 10], Folder::rooms),
    ("Shops", "dress", "shop", [1, 100], Folder::shops),
    ("Saves", "saves", "room", [1, 100], Folder::played),
    ("Outdoors", "dress", "building", [1, 100], |it, count, seed| planted(it, count, seed).barren()),
    ("Outdoors with plants", "dress", "building", [1, 100], planted),
    ("Edit and undo", "edit", "room", [1, 1000], Folder::rooms),
    ("Check", "check", "room", [1, 1000], Folder::rooms),
    ("Explain", "explain", "room", [1, 1000], Folder::rooms),
    ("JSON", "json", "room", [1, 100], Folder::rooms),
    ("GLB", "glb", "room", [1, 100], Folder::rooms),
    ("PNG", "png", "room", [1, 10], Folder::rooms),
    ("Editor start", "editor", "building", [1, 100], planted),
];

/// With a rule for every ten pieces, and nothing to dress.
fn modded(folder: Folder, count: usize, seed: u64) -> Folder {
    folder.pieces(count, seed).rules(count / 10, seed).scene(&Scene::default())
}

fn planted(folder: Folder, count: usize, seed: u64) -> Folder {
    folder.scene(&town(count, seed))
}

pub fn run(run: &Run) {
    let word = run.feature.as_deref().unwrap_or_default().to_lowercase();
    for (name, job, unit, [small, usual], fill) in FEATURES.iter().filter(|it| it.0.to_lowercase().contains(&word)) {
        let mut sizes = [*small, *usual, usual * 10].map(|size| run.size(size)).to_vec();
        sizes.dedup();
        for (index, size) in sizes.into_iter().enumerate() {
            let folder =
                fill(Folder::new(&format!("{}-{size}", name.to_lowercase().replace(' ', "-"))), size, run.seed);
            let cell = |&interface: &Interface| match run.interfaces.drive(interface, job, &folder.0) {
                Outcome::Done(seconds, bytes) => format!("{}, {}", duration(seconds), memory(bytes)),
                outcome => outcome.seconds().unwrap_err().into(),
            };
            let cells: Vec<_> = Interface::value_variants().iter().map(cell).collect();
            let size = format!("{} {unit}{}", number(size), if size == 1 { "" } else { "s" });
            run.cells(&[if index == 0 { name } else { "" }, &size, &cells.join(" | ")]);
        }
    }
}

pub fn bindings(run: &Run) {
    let count = run.size(1000);
    let folder = Folder::new("bindings").rooms(count, run.seed);
    let cases = [
        ("C", Interface::C, "dress", Target::AtMost(1.2)),
        ("Python", Interface::Python, "dress", Target::AtMost(1.5)),
        ("Godot, without nodes", Interface::Godot, "dress", Target::None),
        ("Godot, making its nodes", Interface::Godot, "nodes", Target::None),
    ];
    for (name, interface, job, target) in cases {
        let time = |interface, job| run.interfaces.drive(interface, job, &folder.0).seconds();
        let work = format!("{} rooms through {name}", number(count));
        let [mut theirs, mut ours] = [Ok(f64::INFINITY); 2];
        let keep = |outcome: &mut Result<f64, &'static str>, interface, job| {
            *outcome = outcome.and_then(|_| time(interface, job));
            outcome.unwrap_or(f64::NAN)
        };
        // Nodes take seconds to make.
        let rounds = if job == "nodes" { 1 } else { 3 };
        let [through, rust] = run.best(
            rounds,
            [&mut || keep(&mut theirs, interface, job), &mut || keep(&mut ours, Interface::Rust, "dress")],
        );
        match theirs.and(ours) {
            Ok(_) => run.row(&work, &duration(through), &format!("Rust, {}", duration(rust)), through / rust, target),
            Err(word) => run.cells(&[&work, word, "", "", ""]),
        }
    }
}
