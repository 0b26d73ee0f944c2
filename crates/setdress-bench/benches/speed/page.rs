//! `docs/performance.md`, and what it says of the machine.

use std::{fs, process::Command};

use sysinfo::{CpuRefreshKind, MemoryRefreshKind, RefreshKind, System};

use crate::{interfaces::output, run::Run};

/// Where the Godot driver looks for it.
const GODOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../.ci/tools/godot/godot");
const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/performance.md");

/// Puts `text` between `<!-- NAME -->` and the next `<!-- end -->`.
pub fn replace(name: &str, text: &str) {
    let (page, opening) = (fs::read_to_string(PAGE).expect("the page is there"), format!("<!-- {name} -->"));
    let (before, rest) = page.split_once(&opening).expect("the page has a place for each table");
    let end = rest.find("<!-- end -->").expect("each place has an end");
    fs::write(PAGE, format!("{before}{opening}\n\n{text}\n{}", &rest[end..])).expect("the page can be written");
}

/// The hardware, the versions and the seed.
pub fn machine(run: &Run) -> String {
    let wanted =
        RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()).with_memory(MemoryRefreshKind::everything());
    let system = System::new_with_specifics(wanted).expect("the system describes itself");
    let (cores, gigabytes) = (system.cpus().len(), system.total_memory().div_ceil(1 << 30));
    let processor = system.cpus().first().map_or("", |core| core.brand().trim());
    let platform = System::long_os_version().unwrap_or_default();
    let versions = [("RUSTC", "rustc"), ("CC", "cc"), ("PYTHON", "python3"), ("GODOT", GODOT)];
    let versions = versions.into_iter().filter_map(|(variable, program)| {
        let said = output(Command::new(std::env::var_os(variable).unwrap_or(program.into())).arg("--version")).ok()?;
        let number = said.split_whitespace().find(|word| word.starts_with(|letter: char| letter.is_ascii_digit()))?;
        Some(format!("{} {}", program.rsplit('/').next()?, number.trim_end_matches(')')))
    });
    format!(
        "Measured on {cores} cores of an {processor} with {gigabytes} GB, under {platform}, from seed {}, in {} s.\n\
         Versions: setdress {}, {}.",
        run.seed,
        (run.start.elapsed() - run.interfaces.build_time()).as_secs(),
        env!("CARGO_PKG_VERSION"),
        versions.collect::<Vec<_>>().join(", "),
    )
}
