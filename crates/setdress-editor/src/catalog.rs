//! What the palette and the inspector have to offer.

use serde_json::{Value, json};
use setdress::{Assets, content::Front};

pub fn catalog(assets: &Assets) -> Value {
    let library = &assets.library;
    let pieces = library.pieces().map(|id| {
        let piece = library.piece(id);
        let front = match piece.front {
            Front::PosZ => 0,
            Front::PosX => 90,
            Front::NegZ => 180,
            Front::NegX => 270,
        };
        json!({"name": piece.name, "tags": piece.tags, "hung": piece.wall_hung, "handheld": piece.handheld, "front": front})
    });
    json!({"pieces": pieces.collect::<Value>(), "venues": library.venues(), "grammars": library.grammars()})
}
