//! Stands a prop across the gaps of a slatted top.

use super::{
    aim::Aim,
    hand::{Hand, Reason, Table},
};
use crate::{
    content::Edge,
    library::{Candidate, Entry},
    place::{Footprint, Miss},
};

/// Spots that are tried. Most leave a round base with a corner over a gap.
const ATTEMPTS: usize = 96;

impl Hand<'_> {
    /// After a search ended in `miss`: a spot on the level's deck where every foot is on a slat, or the cause of the miss.
    #[cold]
    pub(super) fn straddle(
        &mut self,
        table: &mut Table,
        entry: &Entry,
        candidate: &Candidate,
        aim: &Aim,
        miss: Miss,
    ) -> Result<Footprint, Reason> {
        let (slats, body) = (table.board.site, &candidate.body);
        let deck = slats.deck.as_deref().filter(|deck| body.height <= deck.headroom);
        // Packing has only one spot to offer.
        let aim = if matches!(aim, Aim::Packed) { &Aim::Zone(Edge::Any) } else { aim };
        for deck in deck.into_iter().cycle().take(ATTEMPTS) {
            table.board.site = deck;
            let found = self.find(table, entry, body, aim);
            table.board.site = slats;
            let Ok(spot) = found else { break };
            let feet = self.catalog[candidate.piece].loaded().feet();
            if feet.iter().all(|&foot| table.board.holds(spot.centre + spot.turn * foot)) {
                return Ok(spot);
            }
        }
        Err(self.blame(&table.board, body, miss))
    }
}
