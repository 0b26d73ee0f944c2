//! The arrangers: how a rule's entries go onto one host. Objects are placed in the host's own frame.

mod aim;
mod fill;
mod form;
mod hand;
mod host;
mod layout;
mod members;
mod object;
mod pins;
mod seats;
mod stock;
mod straddle;

pub use hand::Reason;
pub(crate) use hand::{Bench, Hand, SPACE, Table};
pub(crate) use host::{Claim, Host, Manner, Shortfall, picks};
pub(crate) use layout::{Layout, Standing, Vicinity};
pub(crate) use object::{Object, Stance, body_around};
pub(crate) use seats::places;
