//! Whole rooms, from rules to world transforms, and edits to them.

use std::{hint::black_box, sync::Arc};

use rayon::prelude::*;

use setdress::{Dresser, Edit, Library, RoomView, glam::DVec3, scene::Scene};
use setdress_bench::{Rules, library, rooms};

use crate::{
    placing::SPARSE,
    run::{Run, Target, duration, number, rate},
    timing::{on_threads, per_unit, timed},
};

const MANY: usize = 20_000;

/// The seconds to dress a scene and read every world transform, and the number of placements.
pub fn dress(library: &Arc<Library>, scene: &Scene) -> (f64, usize) {
    let scene = scene.clone();
    let (seconds, dresser) = timed(|| {
        let dresser = Dresser::new(library.clone(), scene).unwrap();
        let read = |room: &RoomView| room.placements().for_each(|placed| _ = black_box(placed.transform()));
        dresser.rooms().collect::<Vec<_>>().par_iter().for_each(read);
        dresser
    });
    (seconds, dresser.totals().placements)
}

pub fn whole_job(run: &Run) {
    let many = run.size(MANY);
    let (plain, shipped, scene) = (library(Rules::Plain), library(Rules::Shipped), rooms(many, run.seed));
    let per_prop = |library, threads| {
        let (seconds, props) = on_threads(threads, || dress(library, &scene));
        seconds / props as f64
    };
    let [one, two, arranged, baseline] = run.best(
        9,
        [&mut || per_prop(&plain, 1), &mut || per_prop(&plain, 2), &mut || per_prop(&shipped, 1), &mut || {
            per_unit(|| SPARSE.baseline().0)
        }],
    );
    let work = format!("Whole job, {} rooms, {} props", number(many), number(dress(&plain, &scene).1));
    run.row(
        &work,
        &rate(one, "props"),
        &format!("bare parry2d, {}", rate(baseline, "props")),
        baseline / one,
        Target::AtLeast(0.5),
    );
    run.row("The same on two cores", &rate(two, "props"), "one core", one / two, Target::AtLeast(1.7));
    let work = format!("The same with the built-in rules, {} props", number(dress(&shipped, &scene).1));
    run.row(&work, &rate(arranged, "props"), "plain scatter", one / arranged, Target::AtLeast(0.25));
}

pub fn edits(run: &Run) {
    let many = run.size(MANY);
    let library = library(Rules::Plain);
    let (scene, mut small) = (rooms(many, run.seed), Dresser::new(library.clone(), rooms(1, run.seed)).unwrap());
    let mut large = Dresser::new(library.clone(), scene.clone()).unwrap();
    let slide = |dresser: &mut Dresser| {
        let edits = [1.4, 1.6].map(|x| Edit::Move {
            id: "house0/room0/desk".into(),
            at: Some(DVec3::new(x, 0.0, 1.5)),
            yaw: None,
        });
        per_unit(|| edits.iter().cycle().take(1000).filter(|edit| !dresser.apply(edit).unwrap().is_empty()).count())
    };
    let [among_many, alone, full] =
        run.best(9, [&mut || slide(&mut large), &mut || slide(&mut small), &mut || dress(&library, &scene).0]);
    let work = format!("Moving one desk among {} rooms", number(many));
    run.row(
        &work,
        &duration(among_many),
        &format!("a full dress, {}", duration(full)),
        among_many / full,
        Target::AtMost(0.001),
    );
    run.row(
        &work,
        &duration(among_many),
        &format!("in one room, {}", duration(alone)),
        among_many / alone,
        Target::AtMost(2.0),
    );
}
