//! A scene's paint, as its file spells it.

use serde::Deserialize;
use setdress_core::{
    Problem,
    scene::{Paint, Tile},
};

use crate::read::json::{Text, checked};

/// The density of one kind of brushed plants.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename = "layer")]
pub struct LayerText {
    /// What a rule's `PAINT` names, such as `flowers`.
    id: Text,
    tiles: Vec<TileText>,
}

/// A square of 16 m, in cells of half a metre.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename = "tile")]
struct TileText {
    /// `x,z`, counted in tiles from the origin.
    #[cfg_attr(test, schemars(with = "String"))]
    id: Place,
    /// Row by row from the least Z: a letter from `a` (none) to `z` (full), and then how many cells have it.
    #[cfg_attr(test, schemars(with = "String"))]
    runs: Runs,
}

checked! {
    Place([i32; 2]) = |text: String| {
        let place = text.split_once(',').and_then(|(x, z)| Some([x.trim().parse().ok()?, z.trim().parse().ok()?]));
        place.ok_or_else(|| Problem::error("should be two whole numbers, such as \"3,-1\""))
    }
}

checked! {
    Runs(Tile) = |text: String| text.parse::<Tile>()
}

pub fn layers(layers: Vec<LayerText>) -> Paint {
    let mut paint = Paint::new();
    for LayerText { id, tiles } in layers {
        paint.entry(id.0).or_default().extend(tiles.into_iter().map(|tile| (tile.id.0, tile.runs.0)));
    }
    paint
}
