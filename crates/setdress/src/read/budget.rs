//! What all the mods of one load may come to.

use setdress_core::Problem;

use crate::allowance::Allowance;

/// The most in one JSON file of a mod.
pub const MAX_JSON_BYTES: u64 = 64 << 20;
pub const MAX_OBJECTS: u64 = 500_000;
/// The most in any other of its text files.
pub const MAX_TEXT_BYTES: u64 = 8 << 20;

#[derive(Clone, Copy)]
pub enum Amount {
    Files,
    Bytes,
    /// Those of a `local` count each time that it is used.
    LuaValues,
    Pieces,
    Rules,
    /// Those of a group count each time that it is used.
    EntryValues,
}

/// In the order of [`Amount`].
pub struct Budget([Allowance; 6]);

impl Default for Budget {
    fn default() -> Self {
        let limits = [
            (50_000, "text files"),
            (128 << 20, "bytes of text"),
            (1_000_000, "Lua values, once `local` values are filled in"),
            (200_000, "pieces"),
            (50_000, "rules"),
            (5_000_000, "values in entries, once groups are filled in"),
        ];
        Self(limits.map(|(limit, unit)| Allowance::new("with this, the content of all mods", limit, unit)))
    }
}

impl Budget {
    pub fn spend(&mut self, amount: Amount, count: usize) -> Result<(), Problem> {
        self.0[amount as usize].spend(count as u64)
    }
}
