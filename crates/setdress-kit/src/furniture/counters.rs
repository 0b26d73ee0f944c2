//! Counters and benches. The customer stands at +Z.

use super::joinery::*;
use crate::shape::*;

pub const PIECES: &[Entry] = &[
    standing("Counter/Bar", bar),
    standing("Counter/Shop", || panelled(Pine, Forest, Sage, 1800, 920)),
    standing("Counter/Cafe", cafe),
    standing("Counter/CustodyDesk", custody_desk),
    standing("Counter/Reception", || {
        panelled(Oak, Teak, Oak, 2000, 950) + plaque(Forest, Cream, "ENQUIRIES").at(0, 720, 310)
    }),
    standing("Counter/Teller", teller),
    standing("Counter/Workbench", workbench),
];

/// A counter with a blind front, and a shelf on the server's side.
fn counter(top: Swatch, body: Swatch, width: i32, height: i32) -> Shape {
    case(body, width - 60, height - 40, 560, &[110, height / 2]).yaw(180) + block(top, width, 40, 680).up(height - 40)
}

fn panelled(top: Swatch, body: Swatch, infill: Swatch, width: i32, height: i32) -> Shape {
    let count = width / 550;
    let step = (width - 60) / count;
    counter(top, body, width, height)
        + panel(body, infill, step, height - 190).row(count, step).at(0, 120, 280)
        + block(body, width - 50, 120, 34).at(0, 0, 290)
}

fn plaque(board: Swatch, ink: Swatch, words: &str) -> Shape {
    block(board, words.len() as i32 * 76 + 90, 150, 16).front(text(ink, words, 90))
}

fn bar() -> Shape {
    panelled(Teak, Mahogany, Walnut, 3000, 1100)
        + tube(Brass, 19, &[(-1450, 190, 420), (1450, 190, 420)])
        + tube(Brass, 11, &[(0, 100, 300), (0, 120, 390), (0, 190, 420)]).row(4, 900)
}

fn cafe() -> Shape {
    counter(White, Teal, 2400, 950) + block(Oak, 62, 800, 20).row(26, 90).at(0, 100, 290)
}

fn custody_desk() -> Shape {
    let check = |i| patch(cycle(&[Blue, White], i / 2 + i), 90, 90).at(i / 2 * 90 - 1125, i % 2 * 90, 0);
    let face = text(White, "POLICE", 240).up(110) + each(52, check).up(-260);
    counter(Putty, Navy, 2400, 1080) + block(Navy, 2360, 940, 30).front(face).at(0, 100, 295)
}

fn teller() -> Shape {
    let bars = rod(Brass, 7, 560).row(9, 100).up(1240) + slab(Brass, 920, 20, 20).up(1230);
    let fascia = block(Mahogany, 2100, 220, 70).front(text(Brass, "BANK", 150));
    panelled(White, Mahogany, Walnut, 2100, 1050)
        + (block(Mahogany, 70, 750, 60).row(3, 1000).up(1050) + bars.row(2, 1000) + fascia.up(1800)).at(0, 0, 120)
}

fn workbench() -> Shape {
    block(Oak, 85, 840, 85).at(880, 0, 290).four()
        + fence(Oak, 1820, 130, 640, 30).up(710)
        + block(Pine, 2000, 60, 760).up(840)
        + block(Pine, 1800, 36, 620).up(170)
        + drawer(Teak, 520, 120, pull(Iron)).row(2, 700).at(0, 715, 320)
}
