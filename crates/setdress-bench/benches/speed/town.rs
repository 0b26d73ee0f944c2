//! Whole towns, and moving one house in them.

use setdress::{Dresser, Edit, Totals, glam::DVec3};
use setdress_bench::{Rules, library, town};

use crate::{
    rooms::dress,
    timing::{best, duration, per_unit, row},
};

/// The seconds that it takes to move a house in the middle of the first street.
fn slide(dresser: &mut Dresser) -> f64 {
    let home = dresser.entity("house4").unwrap().pose().at;
    let edits = [home + DVec3::X * 0.5, home].map(|at| Edit::Move { id: "house4".into(), at: Some(at), yaw: None });
    per_unit(|| edits.iter().cycle().take(100).filter(|edit| !dresser.apply(edit).unwrap().is_empty()).count())
}

pub fn run() {
    let (library, [hamlet, village, city]) = (library(Rules::Shipped), [10, 100, 1000].map(|count| town(count, 1)));
    let [mut small, mut large] = [&hamlet, &city].map(|scene| Dresser::new(library.clone(), scene.clone()).unwrap());
    let [tenth, full, among_few, among_many] = best(
        9,
        [&mut || dress(&library, &village).0, &mut || dress(&library, &city).0, &mut || slide(&mut small), &mut || {
            slide(&mut large)
        }],
    );
    let Totals { placements, plants, .. } = large.totals();
    let work = format!("A town of 1000 buildings, {placements} placements, {plants} plants");
    row(&work, &duration(full), &format!("one of 100, {}", duration(tenth)), full / tenth, "at most 12x");
    let (work, moving) = ("Moving one building among 1000", duration(among_many));
    row(work, &moving, &format!("a full dress, {}", duration(full)), among_many / full, "under 1/100");
    row(work, &moving, &format!("among 10, {}", duration(among_few)), among_many / among_few, "within 2x");
}
