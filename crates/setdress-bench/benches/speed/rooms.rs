//! Whole rooms, from rules to world transforms, and edits to them.

use std::{hint::black_box, sync::Arc};

use rayon::prelude::*;

use setdress::{Dresser, Edit, Library, RoomView, glam::DVec3, scene::Scene};
use setdress_bench::{Rules, library, rooms};

use crate::{
    placing::SPARSE,
    timing::{best, duration, on_threads, per_unit, rate, row, timed},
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

pub fn whole_job() {
    let (plain, shipped, scene) = (library(Rules::Plain), library(Rules::Shipped), rooms(MANY, 1));
    let per_prop = |library, threads| {
        let (seconds, props) = on_threads(threads, || dress(library, &scene));
        seconds / props as f64
    };
    let [one, two, arranged, baseline] = best(
        9,
        [&mut || per_prop(&plain, 1), &mut || per_prop(&plain, 2), &mut || per_prop(&shipped, 1), &mut || {
            per_unit(|| SPARSE.baseline().0)
        }],
    );
    let work = format!("Whole job, {MANY} rooms, {} props", dress(&plain, &scene).1);
    row(&work, &rate(one, "props"), &format!("bare parry2d, {}", rate(baseline, "props")), baseline / one, "0.5x");
    row("The same on two cores", &rate(two, "props"), "one core", one / two, "1.7x");
    let work = format!("The same with the built-in rules, {} props", dress(&shipped, &scene).1);
    row(&work, &rate(arranged, "props"), "plain scatter", one / arranged, "0.25x");
}

pub fn edits() {
    let library = library(Rules::Plain);
    let (scene, mut small) = (rooms(MANY, 1), Dresser::new(library.clone(), rooms(1, 1)).unwrap());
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
        best(9, [&mut || slide(&mut large), &mut || slide(&mut small), &mut || dress(&library, &scene).0]);
    let work = format!("Moving one desk among {MANY} rooms");
    row(&work, &duration(among_many), &format!("a full dress, {}", duration(full)), among_many / full, "under 1/1000");
    row(&work, &duration(among_many), &format!("in one room, {}", duration(alone)), among_many / alone, "within 2x");
}
