//! Ten times each kind of input, from its files to its result.

use setdress::{Assets, Options, SceneFile, World, model::Model, results::Measurement, save_file};
use setdress_bench::town;

use crate::{
    heap::counted,
    inputs::Folder,
    run::{Run, Target, duration, memory, number, times},
    timing::timed,
};

pub const COLUMNS: &str = "Ten times the | From | Time | Ratio | Peak heap | Ratio | Target";

/// What grows, the smaller count, its inputs, and the work. The work's assets have the kit measured.
type Case = (&'static str, usize, fn(Folder, usize, u64) -> Folder, fn(&Folder, &Assets));

const CASES: [Case; 6] = [
    ("Rooms", 2000, Folder::rooms, |folder, kit| drop(dress(folder, kit))),
    ("Rules", 1000, Folder::rules, load_and_dress),
    ("Pieces", 5000, |folder, count, seed| folder.rooms(8, seed).pieces(count, seed), load_and_dress),
    ("Buildings", 100, |folder, count, seed| folder.scene(&town(count, seed)), |folder, kit| drop(dress(folder, kit))),
    ("Triangles", 120_000, Folder::shelves, measure),
    // Each room has three.
    ("Saved changes", 3000, |folder, count, seed| folder.played(count / 3, seed), load_and_save),
];

pub fn run(run: &Run) {
    let kit = Assets::load(true, &[]).unwrap();
    for (name, count, fill, work) in CASES {
        let count = run.size(count);
        let folders = [count, count * 10].map(|count| {
            fill(Folder::new(&format!("scaling-{}-{count}", name.to_lowercase().replace(' ', "-"))), count, run.seed)
        });
        work(&folders[1], &kit);
        let time = |size: usize| timed(|| work(&folders[size], &kit)).0;
        let seconds = run.best(5, [&mut || time(0), &mut || time(1)]);
        let bytes = folders.each_ref().map(|folder| counted(|| work(folder, &kit)).0.peak);
        let [slower, larger] = [seconds, bytes].map(|[small, large]| large / small);
        run.cells(&[
            name,
            &number(count),
            &seconds.map(duration).join(" to "),
            &times(slower),
            &bytes.map(memory).join(" to "),
            &times(larger),
            &Target::AtMost(12.0).verdict(slower.max(larger)),
        ]);
    }
}

fn dress(folder: &Folder, assets: &Assets) -> World {
    let save = save_file::open(&folder.0.join("save.json")).unwrap();
    let scene = SceneFile::open(&folder.0.join("scene.json")).unwrap();
    let mut world = assets.open(scene, Options { save, ..Options::default() }).unwrap();
    world.enter_all(&|_| ()).unwrap();
    world
}

fn load_and_dress(folder: &Folder, _: &Assets) {
    dress(folder, &Assets::load(true, &[folder.0.join("mod")]).unwrap());
}

fn load_and_save(folder: &Folder, kit: &Assets) {
    dress(folder, kit).save_text();
}

fn measure(folder: &Folder, _: &Assets) {
    let levels = Measurement::new(&Model::load(&folder.0.join("model.glb")).unwrap().0, 1.0).levels;
    assert!(levels.len() >= 7, "every shelf is found");
}
