//! Entries that are too big for where their rule would put them.

use std::collections::BTreeSet;

use super::Checker;
use crate::{
    Problem,
    content::{Prop, Side},
    geometry::Turn,
    library::{Candidate, PieceId, Surface},
    place::{Board, Body, Rng, Window},
};

/// Hosts, each with the index of one of its levels.
pub(super) type Levels = BTreeSet<(PieceId, usize)>;

impl Checker<'_> {
    /// `won` is every level that the entry's rule takes.
    pub(super) fn check_fit(&mut self, prop: &Prop, won: &Levels) {
        let (catalog, candidates, name) = (&self.library.catalog, self.candidates(prop, false), prop.name());
        if candidates.is_empty() {
            return;
        }
        let fits = |&(host, level): &(PieceId, usize)| {
            catalog[host].surfaces().is_ok_and(|surfaces| any_fits(&candidates, &surfaces[level]))
        };
        let lacks_room = |&host: &PieceId| !won.range((host, 0)..=(host, usize::MAX)).any(fits);
        if !won.iter().any(fits) {
            let problem = Problem::warning(format!("`{name}` is too big for every level that its rule takes"));
            let hint = "check the piece's `scale`, or move the entry to a rule for larger furniture";
            self.problems.push(problem.at(&prop.origin).hint(hint));
        } else if let Some(host) = won.iter().filter(|_| prop.required).map(|level| level.0).find(lacks_room) {
            let host = &catalog[host].piece.name;
            let problem = Problem::warning(format!("the `REQUIRED` entry `{name}` does not fit on `{host}`"));
            let hint = "use a smaller piece, or keep the rule off that host with `NOT_MATCH`";
            self.problems.push(problem.at(&prop.origin).hint(hint));
        }
        for member in &prop.with {
            match member.side {
                Side::Top => self.check_carried(&member.prop, prop, &candidates),
                _ => self.check_fit(&member.prop, won),
            }
        }
    }

    /// `carriers` are the pieces of `lead`.
    fn check_carried(&mut self, prop: &Prop, lead: &Prop, carriers: &[Candidate]) {
        let (catalog, candidates) = (&self.library.catalog, self.candidates(prop, false));
        // A book that lies flat carries things on its cover.
        let carries = |carrier: &Candidate| {
            carrier.roll != 0.0 || catalog[carrier.piece].tray().is_some_and(|tray| any_fits(&candidates, tray))
        };
        if !candidates.is_empty() && !carriers.iter().any(carries) {
            let problem = Problem::warning(format!("`{}` finds no room on `{}`", prop.name(), lead.name()));
            self.problems.push(problem.at(&prop.origin).hint("put it on another `SIDE`, or use a larger lead"));
        }
    }
}

fn any_fits(candidates: &[Candidate], surface: &Surface) -> bool {
    candidates.iter().any(|candidate| fits_alone(&candidate.body, surface))
}

fn fits_alone(body: &Body, surface: &Surface) -> bool {
    let mut obstacles = Vec::new();
    let board = Board::new(&surface.site, &mut obstacles);
    let square = |round: usize, _: &mut Rng| {
        let turn = [Turn::NONE, Turn::QUARTER][round % 2];
        (turn, Window::upright(board.room_for(body, turn)))
    };
    board.search(body, 32, &mut Rng::new(0), square).is_ok()
}
