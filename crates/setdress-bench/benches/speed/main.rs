//! Times setdress beside its peers, and prints the tables of `docs/performance.md`.

mod command;
mod drivers;
mod features;
mod heap;
mod inputs;
mod interfaces;
mod measuring;
mod memory;
mod page;
mod peer;
mod placing;
mod plants;
mod rooms;
mod run;
mod saves;
mod scaling;
mod timing;
mod town;

use clap::{Parser, builder::PossibleValuesParser};

use crate::{interfaces::Interface, run::Run};

/// A table of the page: its name, its columns, and the sections that give its rows.
type Table = (&'static str, &'static str, &'static [(&'static str, fn(&Run))]);

const COMPARED: &str = "Work | Measured | Against | Ratio | Target";
const TABLES: [Table; 6] = [
    (
        "indoors",
        COMPARED,
        &[
            ("placing", placing::run),
            ("rooms", rooms::whole_job),
            ("edits", rooms::edits),
            ("saves", saves::run),
            ("measuring", measuring::run),
            ("memory", memory::placements),
        ],
    ),
    ("outdoors", COMPARED, &[("town", town::run), ("plants", plants::run), ("memory", memory::plants)]),
    ("command", COMPARED, &[("large", command::large), ("small", command::small), ("catalog", command::catalog)]),
    ("scaling", scaling::COLUMNS, &[("scaling", scaling::run)]),
    ("bindings", COMPARED, &[("bindings", features::bindings)]),
    ("features", features::COLUMNS, &[("features", features::run)]),
];

/// Times setdress beside its peers, and prints the tables of docs/performance.md.
#[derive(Parser)]
#[command(bin_name = "cargo bench -p setdress-bench --")]
struct Args {
    /// The tables or sections to run [default: all]
    #[arg(value_parser = names())]
    only: Vec<String>,
    /// The interfaces to build and time
    #[arg(long, value_delimiter = ',', default_value = "rust,command,c,python,godot")]
    through: Vec<Interface>,
    /// In the table of features, time only those whose name has this word
    #[arg(long, value_name = "WORD", conflicts_with = "write")]
    feature: Option<String>,
    /// What the inputs are generated from [default: a new one]
    #[arg(long)]
    seed: Option<u32>,
    /// Shrink the inputs and time each once, to see that all of it runs
    #[arg(long, conflicts_with = "write")]
    quick: bool,
    /// Put each table that is run whole into docs/performance.md
    #[arg(long)]
    write: bool,
    /// Cargo adds this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    if drivers::act_if_asked() {
        return;
    }
    let Args { only, through, feature, seed, quick, write, .. } = Args::parse();
    let run = Run::new(seed.unwrap_or_else(|| fastrand::u32(..1_000_000)).into(), quick, through, feature);
    let wanted = |name: &str| only.is_empty() || only.iter().any(|word| word == name);
    let publish = |name: &str| {
        let text = run.take_text();
        if write && wanted(name) {
            page::replace(name, &text);
        }
    };
    for (name, columns, sections) in TABLES {
        let sections: Vec<_> = sections.iter().filter(|(section, _)| wanted(name) || wanted(section)).collect();
        if !sections.is_empty() {
            println!("\n## {name}\n");
            run.header(columns);
            sections.iter().for_each(|(_, section)| timing::on_threads(1, || section(&run)));
            publish(name);
        }
    }
    println!();
    run.say(&page::machine(&run));
    publish("machine");
}

fn names() -> PossibleValuesParser {
    let names = TABLES.iter().flat_map(|(name, _, sections)| sections.iter().map(|it| it.0).chain([*name]));
    PossibleValuesParser::new(names.collect::<std::collections::BTreeSet<_>>())
}
