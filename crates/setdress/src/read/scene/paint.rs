//! A scene's paint, as its file spells it.

use std::sync::Arc;

use serde::Deserialize;
use setdress_core::{
    Name, Problem,
    scene::{Paint, Tile},
};

use crate::{
    allowance::Allowance,
    read::{
        about,
        json::{Located, Text, checked},
    },
};

/// The most tiles in all layers. A tile's text can be a thirtieth of its size, so they are counted before it is read.
const MAX_TILES: u64 = 400_000;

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
    runs: Located<Name>,
}

checked! {
    Place([i32; 2]) = |text: String| {
        let place = text.split_once(',').and_then(|(x, z)| Some([x.trim().parse().ok()?, z.trim().parse().ok()?]));
        place.ok_or_else(|| Problem::error("should be two whole numbers, such as \"3,-1\""))
    }
}

/// `file` is where the text is.
pub fn layers(layers: Vec<LayerText>, file: &Arc<str>) -> Result<Paint, Problem> {
    let count = layers.iter().map(|layer| layer.tiles.len() as u64).sum();
    Allowance::new("the paint", MAX_TILES, "tiles").spend(count).map_err(|problem| problem.in_file(file))?;
    let mut paint = Paint::new();
    for LayerText { id, tiles } in layers {
        let layer = paint.entry(id.0).or_default();
        for TileText { id, runs } in tiles {
            let tile = runs.value.parse::<Tile>().map_err(|problem| about("runs", problem).at(&runs.origin(file)))?;
            if layer.insert(id.0, tile).is_some() {
                let problem = Problem::error(format!("the tile `{},{}` is given twice", id.0[0], id.0[1]));
                return Err(problem.hint("keep one").at(&runs.origin(file)));
            }
        }
    }
    Ok(paint)
}
