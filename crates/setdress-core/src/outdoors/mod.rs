//! The outside: buildings as solids, the land that they stand on, and the sites that they offer.

pub mod massing;
