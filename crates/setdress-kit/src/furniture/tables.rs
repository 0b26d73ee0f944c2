//! Desks and tables.

use super::joinery::*;
use crate::shape::*;

pub const PIECES: &[Entry] = &[
    standing("Desk/Oak", || desk(Oak, Oak, Brass)),
    standing("Desk/Steel", || desk(Pine, Slate, Steel)),
    standing("Desk/Office", || desk(Oak, White, Iron)),
    standing("Desk/Executive", executive_desk),
    standing("Desk/Writing", || table(Teak, Teak, 1200, 750, 620)),
    standing("Desk/Hutch", || table(Pine, White, 1200, 750, 650) + hutch().at(0, 750, -205)),
    standing("Table/Dining/Oak", || table(Oak, Oak, 1600, 750, 950)),
    standing("Table/Dining/Farmhouse", || turned_table(Pine, White, 1800, 950)),
    standing("Table/Meeting", || table(Pine, Charcoal, 2200, 740, 1050)),
    standing("Table/Round", || pedestal(Oak, White, 550, 750)),
    standing("Table/Coffee", || table(Teak, Teak, 1100, 420, 600) + block(Teak, 1000, 18, 500).up(130)),
    standing("Table/Side", || drum(Teak, 250, 24).up(526) + tube(Walnut, 15, &[(0, 4, 210), (0, 530, 120)]).around(3)),
    standing("Table/Console", || table(Walnut, Walnut, 1100, 800, 380)),
    standing("Table/Bedside", bedside),
    standing("Table/Cafe/Round", || pedestal(White, Charcoal, 380, 740)),
    standing("Table/Cafe/Square", || stem(Charcoal, 230, 710).under(block(Oak, 750, 30, 750))),
    standing("Table/Pub/Round", || pedestal(Walnut, Black, 420, 740)),
    standing("Table/Pub/Long", || turned_table(Walnut, Mahogany, 1300, 750)),
    standing("Table/Pub/High", || pedestal(Walnut, Black, 330, 1080)),
    standing("Table/Reading", || turned_table(Teak, Walnut, 2200, 1100).top(patch(Forest, 1960, 860))),
];

fn table(top: Swatch, base: Swatch, width: i32, height: i32, depth: i32) -> Shape {
    legs(base, width, height - 30, depth, (width / 24).clamp(45, 70)).under(block(top, width, 30, depth))
}

fn turned_table(top: Swatch, base: Swatch, width: i32, depth: i32) -> Shape {
    let leg = baluster(base, 42, 630).under(block(base, 84, 85, 84));
    leg.at(width / 2 - 90, 0, depth / 2 - 90).four()
        + fence(base, width - 150, 60, depth - 150, 22).up(655)
        + block(top, width, 35, depth).up(715)
}

/// A column on a flared foot.
pub fn stem(swatch: Swatch, foot: i32, height: i32) -> Shape {
    lathe(swatch, &[(0, 0), (foot, 0), (foot, 10), (70, 55), (32, 130), (28, height - 70), (90, height), (0, height)])
}

fn pedestal(top: Swatch, base: Swatch, radius: i32, height: i32) -> Shape {
    stem(base, radius.min(400) * 3 / 5, height - 30).under(drum(top, radius, 30))
}

/// Three drawers to go under a desk.
fn drawers(body: Swatch, metal: Swatch, width: i32, depth: i32) -> Shape {
    slab(Charcoal, width - 30, 50, depth - 40).under(block(body, width, 670, depth))
        + drawer(body, width - 16, 215, pull(metal)).tiers(3, 217).at(0, 58, depth / 2)
}

fn desk(top: Swatch, body: Swatch, metal: Swatch) -> Shape {
    block(top, 1600, 30, 780).up(720)
        + drawers(body, metal, 380, 680).at(585, 0, -10)
        + block(body, 32, 720, 700).at(-760, 0, 0)
        + slab(body, 1150, 380, 18).at(-175, 340, -320)
}

fn executive_desk() -> Shape {
    block(Mahogany, 1800, 40, 880).top(patch(Brass, 1320, 640).front(patch(Forest, 1300, 620))).up(720)
        + (drawers(Mahogany, Brass, 420, 780) + panel(Mahogany, Walnut, 400, 640).yaw(180).at(0, 65, -390)).row(2, 1320)
        + panel(Mahogany, Walnut, 910, 560).yaw(180).at(0, 160, -360)
}

fn hutch() -> Shape {
    block(White, 22, 760, 230).row(2, 1160) + block(Pine, 1140, 22, 220).up(420) + block(Pine, 1200, 22, 240).up(760)
}

fn bedside() -> Shape {
    case(Oak, 460, 560, 400, &[110])
        + slab(Oak, 412, 150, 370).up(386)
        + drawer(White, 412, 150, knob(Brass, 13, 22)).at(0, 386, 185)
}
