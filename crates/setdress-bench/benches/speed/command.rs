//! The command line as a whole process, on every core.

use std::{collections::BTreeSet, fs, process::Command, time::SystemTime};

use setdress::{Assets, SceneFile};

use crate::{
    drivers::command::{CACHE, command, seconds},
    inputs::{Folder, USED_PIECES},
    interfaces::output,
    peer,
    run::{Run, Target, duration, number, rate},
    timing::timed,
};

const WANTED: &str = "the command";

pub fn large(run: &Run) {
    let count = run.size(20_000);
    let work = format!("`dress` of {} rooms, summary only", number(count));
    let Some(program) = run.interfaces.program() else { return run.missing(&work, WANTED) };
    let folder = Folder::new("large").rooms(count, run.seed);
    let mut dress = command(program, "dress scene.json", &folder.0);
    let summary = output(&mut dress).unwrap();
    let props: f64 = summary.lines().find_map(|line| line.split_once(" placements")?.0.parse().ok()).unwrap();
    let [ours] = run.best(15, [&mut || seconds(&mut dress)]);
    let measured = format!("{}, {}", duration(ours), rate(ours / props, "props"));
    match peer::synthesizer(&["place".into()]).as_deref() {
        Some(&[theirs]) => {
            let against = format!("scene_synthesizer, {}", rate(theirs, "props"));
            run.row(&work, &measured, &against, theirs / (ours / props), Target::AtLeast(10_000.0));
        }
        _ => run.cells(&[&work, &measured, &format!("missing: {}", peer::WANTED), "", ""]),
    }
}

/// Every demo that is a single room. The slowest is shown.
pub fn small(run: &Run) {
    let work = "One built-in room to JSON";
    let Some(program) = run.interfaces.program() else { return run.missing(work, WANTED) };
    let is_one_room = |&(name, text): &(&str, &str)| {
        let scene = SceneFile::parse(name, text).unwrap().scene;
        matches!(&scene.buildings[..], [building] if building.rooms.len() == 1)
    };
    let time = |(name, text): (&'static str, &str)| {
        let folder = Folder::new(&format!("small-{name}")).file("scene.json", text);
        let [mut dress, mut version] = [&format!("dress scene.json --out - --seed {}", run.seed), "--version"]
            .map(|arguments| command(program, arguments, &folder.0));
        (name, run.best(30, [&mut || seconds(&mut dress), &mut || seconds(&mut version)]))
    };
    let times = setdress_kit::demos().filter(is_one_room).map(time);
    let (name, [dress, version]) = times.max_by(|a, b| a.1[0].total_cmp(&b.1[0])).unwrap();
    let (work, against) = (format!("{work}: the slowest, `{name}`"), format!("`--version`, {}", duration(version)));
    run.row(&work, &duration(dress), &against, dress / version, Target::AtMost(25.0));
}

pub fn catalog(run: &Run) {
    let count = run.size(5000);
    let work = format!("A room that uses {USED_PIECES} of {} pieces", number(count));
    let folders = [count, USED_PIECES].map(|count| Folder::new(&format!("catalog-{count}")).catalog(count, run.seed));
    let row = |case: &str, [many, few]: [f64; 2], target| {
        let against = format!("with only those, {}", duration(few));
        run.row(&format!("{work}: {case}"), &duration(many), &against, many / few, target);
    };

    let assets = folders.each_ref().map(|folder| Assets::load(false, &[folder.0.join("mod")]).unwrap());
    let text = folders[0].text("scene.json");
    let dress = |assets: &Assets| {
        let once = |_| drop(assets.dress(SceneFile::parse("scene.json", &text).unwrap()).unwrap());
        timed(|| (0..100).for_each(once)).0 / 100.0
    };
    row("dressing", run.best(9, [&mut || dress(&assets[0]), &mut || dress(&assets[1])]), Target::AtMost(2.0));

    let Some(program) = run.interfaces.program() else { return run.missing(&work, WANTED) };
    let again = |folder: &Folder| seconds(&mut command(program, "dress scene.json --no-base", &folder.0));
    let afresh = |folder: &Folder| {
        _ = fs::remove_dir_all(folder.0.join(CACHE));
        again(folder)
    };
    let [many, few] = &folders;
    let [first, first_of_few, second, second_of_few] =
        run.best(30, [&mut || afresh(many), &mut || afresh(few), &mut || again(many), &mut || again(few)]);
    row("the whole process", [first, first_of_few], Target::AtMost(2.0));
    row("a second run", [second, second_of_few], Target::None);

    let against = format!("the first, {}", duration(first_of_few));
    let rerun = |work: &str| {
        let before = kept(few);
        let [seconds] = run.best(30, [&mut || again(few)]);
        let target = Target::Judged("nothing is measured", kept(few) == before);
        run.row(work, &duration(seconds), &against, seconds / first_of_few, target);
    };
    rerun("A second run over unchanged models");
    output(Command::new(program).args(["catalog", "mod"]).current_dir(&few.0)).unwrap();
    for folder in ["mod/Models", CACHE] {
        fs::remove_dir_all(few.0.join(folder)).unwrap();
    }
    rerun("A first run from a shipped catalog, without the models");
}

/// When each file of the cache was written. Whatever is measured is written there.
fn kept(folder: &Folder) -> BTreeSet<SystemTime> {
    let files = fs::read_dir(folder.0.join(CACHE)).into_iter().flatten().flatten();
    files.map(|file| file.metadata().and_then(|data| data.modified()).unwrap()).collect()
}
