//! What rules put on furniture.

mod food;
mod goods;
pub(crate) mod home;
mod kitchen;
pub(crate) mod office;
pub(crate) mod paper;
pub(crate) mod plants;
mod tableware;
pub(crate) mod tools;
mod venues;

use crate::Entry;

pub(crate) const THEMES: &[&[Entry]] = &[
    office::PIECES,
    paper::PIECES,
    tableware::PIECES,
    kitchen::PIECES,
    food::PIECES,
    goods::PIECES,
    home::PIECES,
    plants::PIECES,
    tools::PIECES,
    venues::PIECES,
];
