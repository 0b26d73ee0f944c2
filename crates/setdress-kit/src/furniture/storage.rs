//! Shelves, cupboards and shop displays.

use super::joinery::*;
use crate::shape::*;

pub const PIECES: &[Entry] = &[
    standing("Storage/Bookcase/Oak", || case(Oak, 900, 1850, 320, &[90, 450, 800, 1150, 1490])),
    standing("Storage/Bookcase/White", || case(White, 800, 1850, 320, &[90, 450, 800, 1150, 1490])),
    standing("Storage/Bookcase/Low", || case(Oak, 1100, 840, 320, &[90, 460])),
    standing("Storage/Bookcase/Library", library_case),
    standing("Storage/Shelf/Open", || rack(Charcoal, Oak, 1000, 360, 5, 400)),
    standing("Storage/Shelf/Steel", || rack(Slate, Grey, 1100, 450, 4, 520)),
    standing("Storage/Shelf/Workshop", || rack(Blue, Pine, 1400, 500, 4, 520)),
    standing("Storage/Shelf/Office", || case(Putty, 1000, 1230, 380, &[80, 460, 840])),
    standing("Storage/Trolley/Books", || {
        rack(Forest, Teak, 800, 340, 3, 370) + knob(Black, 40, 24).at(380, -20, 140).four()
    }),
    standing("Storage/Cabinet/Filing", || filing(Grey, 4)),
    standing("Storage/Cabinet/FilingLow", || filing(Sage, 2)),
    standing("Storage/Cabinet/Glazed", || {
        case(Walnut, 900, 1700, 380, &[90, 490, 890, 1290]) + doors(Walnut, Pane, 900, 1610, 900).at(0, 60, 190)
    }),
    standing("Storage/Cabinet/Tools", tool_cabinet),
    standing("Storage/Sideboard", || cupboard(Teak, Oak, 1300, 820, 440)),
    standing("Storage/Cupboard", || cupboard(Sage, Sage, 900, 950, 420)),
    standing("Storage/Dresser", || cupboard(Sage, Sage, 1200, 880, 480) + plate_rack().at(0, 880, -95)),
    standing("Storage/Drawers", chest),
    standing("Storage/Wardrobe", wardrobe),
    standing("Storage/Television", || {
        case(Teak, 1400, 460, 420, &[110]) + slab(Teak, 22, 326, 380).up(110).row(2, 460)
    }),
    standing("Storage/Lockers", lockers),
    standing("Storage/CardIndex", card_index),
    standing("Storage/Safe", safe),
    standing("Storage/Crate", packing_crate),
    standing("Storage/Barrel", barrel),
    standing("Storage/BackBar", back_bar),
    standing("Display/Gondola/Single", || gondola_side() + gondola_spine()),
    standing("Display/Gondola/Double", || gondola_side().fore_and_aft() + gondola_spine()),
    standing("Display/Shelf", || {
        case(Pine, 1200, 1900, 380, &[140, 500, 860, 1200, 1540])
            + block(Forest, 1216, 130, 24).front(text(Cream, "PROVISIONS", 80)).at(0, 1900, 180)
    }),
    standing("Display/Showcase", showcase),
    standing("Display/Produce", produce_stand),
    standing("Display/Chiller", chiller),
];

fn library_case() -> Shape {
    case(Walnut, 1200, 2200, 340, &[120, 470, 820, 1160, 1500, 1830])
        + block(Walnut, 1200, 70, 30).front(patch(Brass, 150, 40).front(text(Black, "A TO Z", 22))).at(0, 2150, 186)
}

/// Open shelves on four posts.
fn rack(posts: Swatch, boards: Swatch, width: i32, depth: i32, shelves: i32, step: i32) -> Shape {
    block(posts, 30, 120 + (shelves - 1) * step, 30).at(width / 2 - 12, 0, depth / 2 - 12).four()
        + block(boards, width, 30, depth).up(100).tiers(shelves, step)
}

fn filing(paint: Swatch, drawers: i32) -> Shape {
    let fittings = pull(Steel).up(-20) + patch(Steel, 96, 46).front(patch(Paper, 84, 34)).up(60);
    block(paint, 470, 70 + 315 * drawers, 600) + drawer(paint, 440, 315, fittings).tiers(drawers, 315).at(0, 50, 300)
}

fn tool_cabinet() -> Shape {
    let body = block(Red, 700, 780, 460).under(block(Charcoal, 710, 14, 470));
    (body + drawer(Red, 660, 148, bow(Steel, 7, 480, 24)).tiers(5, 148).at(0, 20, 230)).up(100)
        + knob(Black, 52, 36).at(280, 52, 150).four()
}

fn cupboard(wood: Swatch, infill: Swatch, width: i32, height: i32, depth: i32) -> Shape {
    case(wood, width, height, depth, &[90, height / 2])
        + doors(wood, infill, width, height - 94, height * 3 / 5).at(0, 66, depth / 2)
}

fn plate_rack() -> Shape {
    block(Sage, 24, 1050, 270).row(2, 1160)
        + slab(Cream, 1140, 1050, 12).at(0, 0, -126)
        + block(Pine, 1140, 22, 256).at(0, 380, 4).tiers(2, 330)
        + block(Sage, 1230, 45, 300).at(0, 1050, 5)
}

fn chest() -> Shape {
    legs(Oak, 950, 120, 450, 50).under(block(Oak, 950, 700, 450).under(block(Oak, 980, 25, 480)))
        + drawer(White, 910, 222, knob(Brass, 15, 24).row(2, 480)).tiers(3, 224).at(0, 135, 225)
}

fn wardrobe() -> Shape {
    case(Oak, 1150, 1950, 580, &[340, 1650])
        + doors(Oak, Linen, 1150, 1590, 700).at(0, 330, 290)
        + drawer(Oak, 1150, 270, knob(Brass, 15, 24).row(2, 560)).at(0, 55, 290)
}

fn lockers() -> Shape {
    let vents = patch(Navy, 200, 12).tiers(4, 30);
    let door = vents.up(250) + patch(Paper, 80, 40).up(150) + slab(Steel, 22, 110, 16).at(120, -90, 8);
    block(Slate, 1140, 1850, 480) + drawer(Blue, 360, 860, door).row(3, 368).tiers(2, 870).at(0, 90, 240)
}

fn card_index() -> Shape {
    let fittings = patch(Brass, 74, 38).front(patch(Paper, 62, 26)).up(18) + slab(Brass, 34, 12, 16).at(0, -34, 8);
    legs(Teak, 900, 520, 450, 55).under(block(Teak, 900, 620, 450).under(block(Teak, 930, 25, 480)))
        + slab(Oak, 158, 104, 14).front(fittings).row(5, 170).tiers(5, 117).at(0, 544, 232)
}

fn safe() -> Shape {
    let wheel = (hoop(Brass, 90, 9) + tube(Brass, 7, &[(0, 0, 0), (115, 0, 0)]).around(6)).up(50) + rod(Brass, 20, 62);
    let door = patch(Brass, 520, 820)
        .front(patch(Forest, 504, 804).front(wheel.pitch(90).up(-60) + knob(Steel, 48, 24).up(210)));
    soft(Forest, 720, 1050, 640, 20).front(block(Forest, 600, 900, 40).front(door).proud())
        + rod(Brass, 18, 130).at(312, 190, 340).tiers(2, 540)
}

fn barrel() -> Shape {
    painted(&[
        (Teak, &[(0, 0), (250, 0), (268, 80)]),
        (Iron, &[(280, 135)]),
        (Teak, &[(300, 270)]),
        (Iron, &[(306, 320)]),
        (Teak, &[(312, 450), (306, 580)]),
        (Iron, &[(300, 630)]),
        (Teak, &[(280, 765)]),
        (Iron, &[(268, 820)]),
        (Teak, &[(252, 900)]),
        (Oak, &[(0, 900)]),
    ])
}

fn back_bar() -> Shape {
    let fascia =
        block(Mahogany, 2040, 200, 330).front(patch(Forest, 1800, 150).front(text(Brass, "ALES  WINES  SPIRITS", 96)));
    block(Mahogany, 2000, 880, 480).under(block(Walnut, 2040, 40, 520))
        + doors(Mahogany, Walnut, 960, 740, 560).row(2, 980).at(0, 100, 240)
        + block(Mahogany, 2000, 1260, 24).front(patch(Lamplight, 1880, 1180)).at(0, 920, -228)
        + block(Mahogany, 50, 1260, 270).row(2, 1950).at(0, 920, -100)
        + block(Walnut, 1900, 28, 230).at(0, 1330, -101).tiers(2, 410)
        + fascia.at(0, 2180, -80)
}

fn gondola_spine() -> Shape {
    slab(Cream, 1140, 1500, 30) + block(Green, 40, 1530, 56).row(2, 1180) + block(Green, 1140, 50, 44).up(1490)
}

/// Shelves to +Z that step back as they rise, each with a strip of prices.
fn gondola_side() -> Shape {
    let strip = slab(Green, 1160, 34, 8).front(patch(Yellow, 60, 22).row(5, 230));
    let shelf = |i| {
        let depth = 420 - 40 * i;
        (slab(White, 1160, 24, depth).at(0, 10, 15 + depth / 2) + strip.clone().at(0, 0, 19 + depth)).up(110 + 360 * i)
    };
    each(4, shelf) + slab(Slate, 1140, 120, 390).at(0, 0, 210)
}

/// Glazed at the front, ends and top, and open at the back.
fn showcase() -> Shape {
    let glazing = slab(Pane, 1160, 560, 6).at(0, 0, 285) + slab(Pane, 6, 560, 560).row(2, 1170);
    let cabinet = glazing + block(Brass, 20, 560, 20).at(585, 0, 285).four() + slab(Pane, 1160, 8, 420).at(0, 270, -60);
    block(Walnut, 1200, 580, 600).under(block(White, 1210, 20, 610)).under(cabinet).under(slab(Pane, 1200, 8, 600))
        + panel(Walnut, Teak, 560, 440).row(2, 570).at(0, 90, 300)
}

fn produce_stand() -> Shape {
    let side = section(Forest, 30, &[(-470, 0), (470, 0), (470, 640), (10, 640), (-30, 970), (-470, 970)]);
    let step = |height| {
        block(Pine, 1500, 30, 460).up(height) + block(Oak, 1500, 96, 16).at(0, height - 300, 215).tiers(3, 100)
    };
    side.row(2, 1530)
        + step(600).at(0, 0, 235)
        + step(930).at(0, 0, -235)
        + block(Charcoal, 700, 200, 16).front(text(Paper, "FRUIT  VEG", 76)).at(0, 350, 470)
}

fn chiller() -> Shape {
    case(White, 1200, 1900, 560, &[380, 740, 1080, 1420])
        + patch(Daylight, 1150, 1380).at(0, 1070, -268)
        + block(Blue, 1220, 170, 30).front(text(Paper, "DAIRY", 100)).at(0, 1740, 285)
        + block(Slate, 1160, 300, 24).front(patch(Black, 1000, 14).tiers(5, 40).up(-80)).at(0, 30, 270)
}

fn packing_crate() -> Shape {
    slab(Chestnut, 570, 424, 420).under(block(Pine, 610, 20, 113).file(4, 115))
        + fence(Pine, 600, 130, 450, 15).tiers(3, 147)
        + block(Oak, 64, 424, 64).at(276, 0, 201).four()
        + text(Walnut, "FRAGILE", 70).at(0, 212, 225)
}
