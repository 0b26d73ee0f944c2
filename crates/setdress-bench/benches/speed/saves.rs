//! Entering one room of a world that the player has changed.

use setdress::{Dresser, Edit, Options, save::Save};
use setdress_bench::{Rules, library, rooms};

use crate::{
    run::{Run, Target, duration, number},
    timing::per_unit,
};

const ROOM: &str = "house0/room0";

/// The save after two things are taken in each room, and one of them is put back on the desk.
pub fn played(dresser: &mut Dresser) -> Save {
    let mut edits = Vec::new();
    for room in dresser.rooms() {
        let ids: Vec<_> = room.placements().take(2).map(|placed| placed.id().to_string()).collect();
        edits.extend(ids.iter().map(|id| Edit::Take { id: id.clone() }));
        edits.extend(ids.first().map(|id| Edit::Put {
            id: id.clone(),
            on: format!("{}/desk", room.id()),
            at: None,
            yaw: None,
        }));
    }
    // A desk that is full refuses the thing, which then stays in the inventory.
    edits.iter().for_each(|edit| drop(dresser.apply(edit)));
    dresser.save().clone()
}

pub fn run(run: &Run) {
    let many = run.size(20_000);
    let library = library(Rules::Plain);
    let [mut small, mut large] = [1, many].map(|count| {
        let save = played(&mut Dresser::new(library.clone(), rooms(count, run.seed)).unwrap());
        Dresser::open(library.clone(), rooms(count, run.seed), Options { save, ..Options::default() }).unwrap()
    });
    let visit = |dresser: &mut Dresser| {
        per_unit(|| {
            (0..500)
                .filter(|_| dresser.enter(ROOM).unwrap().added.len() == dresser.leave(ROOM).unwrap().removed.len())
                .count()
        })
    };
    let [among_many, alone] = run.best(9, [&mut || visit(&mut large), &mut || visit(&mut small)]);
    let against = format!("with only that room and its changes, {}", duration(alone));
    run.row(
        &format!("Entering and leaving one of {} rooms, all changed", number(many)),
        &duration(among_many),
        &against,
        among_many / alone,
        Target::AtMost(1.2),
    );
}
