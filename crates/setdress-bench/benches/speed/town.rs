//! Whole towns, and moving one house in them.

use setdress::{Dresser, Edit, Totals, glam::DVec3};
use setdress_bench::{Rules, library, town};

use crate::{
    rooms::dress,
    run::{Run, Target, duration, number},
    timing::per_unit,
};

/// The seconds that it takes to move a house in the middle of the first street.
fn slide(dresser: &mut Dresser) -> f64 {
    let home = dresser.entity("house4").unwrap().pose().at;
    let edits = [home + DVec3::X * 0.5, home].map(|at| Edit::Move { id: "house4".into(), at: Some(at), yaw: None });
    per_unit(|| edits.iter().cycle().take(100).filter(|edit| !dresser.apply(edit).unwrap().is_empty()).count())
}

pub fn run(run: &Run) {
    let many = run.size(1000);
    let (library, [hamlet, village, city]) =
        (library(Rules::Shipped), [10, many / 10, many].map(|count| town(count, run.seed)));
    let [mut small, mut large] = [&hamlet, &city].map(|scene| Dresser::new(library.clone(), scene.clone()).unwrap());
    let [tenth, full, among_few, among_many] = run.best(
        7,
        [&mut || dress(&library, &village).0, &mut || dress(&library, &city).0, &mut || slide(&mut small), &mut || {
            slide(&mut large)
        }],
    );
    let Totals { placements, plants, .. } = large.totals();
    let work =
        format!("A town of {} buildings, {} placements, {} plants", number(many), number(placements), number(plants));
    run.row(
        &work,
        &duration(full),
        &format!("one of {}, {}", many / 10, duration(tenth)),
        full / tenth,
        Target::AtMost(12.0),
    );
    let (work, moving) = (&format!("Moving one building among {}", number(many)), duration(among_many));
    run.row(work, &moving, &format!("a full dress, {}", duration(full)), among_many / full, Target::AtMost(0.01));
    run.row(work, &moving, &format!("among 10, {}", duration(among_few)), among_many / among_few, Target::AtMost(2.0));
}
