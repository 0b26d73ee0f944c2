//! Fills a board shoulder to shoulder, from the back left.

use glam::Vec2;

use super::{Board, Body, Footprint, Miss, Rng, Window, footprint::Spots};
use crate::geometry::Turn;

/// A nook is forgotten once this many things have failed to fit it, so a search does not grow with the board.
const PATIENCE: u8 = 24;

/// Remembers the nooks that earlier things left.
#[derive(Clone, Debug, Default)]
pub struct Packer {
    /// The back left corner of each, and its failures. They are sorted from the back.
    nooks: Vec<(Vec2, u8)>,
}

impl Packer {
    /// The spot furthest back for `body`, at one of `turns`. The caller then adds it to the board, padded by `space`.
    pub fn find(
        &mut self,
        board: &Board,
        body: &Body,
        turns: &[Turn],
        space: f32,
        rng: &mut Rng,
    ) -> Result<Footprint, Miss> {
        let bounds = board.site.bounds;
        if self.nooks.is_empty() {
            self.nooks.push((bounds.min, 0));
        }
        let in_nook = self.nooks.chunks_mut(8).find_map(|nooks| {
            let fits = turns.iter().filter_map(|&turn| {
                let spots = Spots::from_fn(|lane| nooks[lane.min(nooks.len() - 1)].0 + body.extents(turn));
                board.first_free(body, turn, &spots).map(|centre| body.at(centre, turn))
            });
            let best = fits.min_by(|a, b| a.bounds().max.y.total_cmp(&b.bounds().max.y));
            nooks.iter_mut().for_each(|nook| nook.1 += u8::from(best.is_none()));
            best
        });
        self.nooks.retain(|nook| nook.1 < PATIENCE);
        // A curved rim or an intruder leaves room that no nook leads to.
        let anywhere = |round: usize, _: &mut Rng| {
            let turn = turns[round % turns.len()];
            (turn, Window::upright(board.room_for(body, turn)))
        };
        let mut found = in_nook.map_or_else(|| board.search(body, 12, rng, anywhere), Ok)?;
        for axis in [Vec2::Y, Vec2::X, Vec2::Y] {
            found = board.slide(body, found, (bounds.min - found.bounds().min) * axis);
        }

        // A hair more than `space`, since touching counts as meeting.
        let taken = found.padded(space + 1e-5).bounds();
        let own = found.bounds();
        self.nooks.retain(|&(nook, _)| !(nook.cmpge(own.min - 1e-4).all() && nook.cmplt(own.max).all()));
        for nook in [(taken.max.x, own.min.y), (own.min.x, taken.max.y), (bounds.min.x, taken.max.y)].map(Vec2::from) {
            let place = self.nooks.partition_point(|(other, _)| (other.y, other.x) < (nook.y, nook.x));
            self.nooks.insert(place, (nook, 0));
        }
        Ok(found)
    }
}
