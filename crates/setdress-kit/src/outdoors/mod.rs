//! What stands, hangs and grows outside.

mod anchors;
mod clutter;
mod fittings;
mod lines;
mod roofs;
mod trees;
mod undergrowth;

use crate::Entry;

pub(crate) const THEMES: &[&[Entry]] = &[
    clutter::PIECES,
    roofs::PIECES,
    fittings::PIECES,
    lines::PIECES,
    anchors::PIECES,
    trees::PIECES,
    undergrowth::PIECES,
];
