//! What a scene places: hosts, seats and decor.

mod counters;
pub(crate) mod decor;
pub(crate) mod joinery;
mod kitchen;
mod seats;
mod signs;
mod storage;
mod tables;
mod walls;

use crate::Entry;

pub(crate) const THEMES: &[&[Entry]] = &[
    tables::PIECES,
    seats::PIECES,
    storage::PIECES,
    counters::PIECES,
    kitchen::PIECES,
    decor::PIECES,
    walls::PIECES,
    signs::PIECES,
];
