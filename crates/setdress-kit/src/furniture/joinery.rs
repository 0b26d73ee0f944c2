//! Parts that many pieces of furniture share.

use crate::shape::*;

/// Four tapered legs and their apron, to go under a top of this width and depth.
pub fn legs(wood: Swatch, width: i32, height: i32, depth: i32, leg: i32) -> Shape {
    block(wood, leg, height, leg).taper(65, 100).at(width / 2 - leg, 0, depth / 2 - leg).four()
        + fence(wood, width - 2 * leg + 18, 55, depth - 2 * leg + 18, 18).up(height - 55)
}

/// A turned leg or column.
pub fn baluster(wood: Swatch, radius: i32, height: i32) -> Shape {
    let profile =
        [(0, 0), (60, 0), (75, 6), (55, 10), (100, 62), (60, 72), (100, 77), (70, 81), (95, 84), (95, 100), (0, 100)];
    lathe(wood, &profile.map(|(r, y)| (r * radius / 100, y * height / 100)))
}

pub fn pull(metal: Swatch) -> Shape {
    bow(metal, 5, 110, 26)
}

/// A drawer front, with its back at z = 0.
pub fn drawer(swatch: Swatch, width: i32, height: i32, handle: Shape) -> Shape {
    block(swatch, width - 8, height - 8, 18).front(handle).at(0, 4, 9)
}

/// A framed panel, with its back at z = 0.
pub fn panel(swatch: Swatch, infill: Swatch, width: i32, height: i32) -> Shape {
    frame(swatch, width - 8, height - 8, 20, 55).at(0, 4, 10) + slab(infill, width - 118, height - 118, 6).at(0, 59, 5)
}

/// A pair of panelled doors with knobs at `reach`, and their backs at z = 0.
pub fn doors(swatch: Swatch, infill: Swatch, width: i32, height: i32, reach: i32) -> Shape {
    (panel(swatch, infill, width / 2, height).at(width / 4, 0, 0) + knob(Brass, 13, 22).at(32, reach, 20)).pair()
}

/// An open-fronted case. `shelves` are the heights of the boards' tops, below its own top.
pub fn case(wood: Swatch, width: i32, height: i32, depth: i32, shelves: &[i32]) -> Shape {
    let board = |top: i32| block(wood, width - 40, 24, depth - 16).at(0, top - 24, 2);
    block(wood, 24, height - 24, depth).row(2, width - 24)
        + block(wood, width + 16, 24, depth + 8).at(0, height - 24, 4)
        + slab(wood, width - 48, height - 24, 10).at(0, 0, 6 - depth / 2)
        + slab(wood, width - 48, shelves[0] - 24, 16).at(0, 0, depth / 2 - 24)
        + shelves.iter().copied().map(board).sum()
}
