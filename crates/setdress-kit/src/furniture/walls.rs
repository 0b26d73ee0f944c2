//! Windows, doors, shelves and other fittings that hang on a wall.

use super::joinery::*;
use crate::{
    props::{home, tools},
    shape::*,
};

pub const PIECES: &[Entry] = &[
    hung("Decor/Window/Sash", || window(White, 1000, 1300, 2, 2)),
    hung("Decor/Window/Wide", || window(White, 2000, 1300, 3, 1)),
    hung("Decor/Window/Curtained", || window(White, 1200, 1300, 2, 2).up(120) + curtains(Terracotta)),
    hung("Decor/Window/Pub", || window(Mahogany, 1200, 1300, 4, 4).up(120) + curtains(Burgundy)),
    hung("Decor/Window/Blinds", || {
        window(White, 1600, 1300, 2, 1) + slab(Linen, 1500, 42, 6).pitch(-25).at(0, 780, 75).tiers(11, 46)
    }),
    hung("Decor/Window/Shop", || {
        window(Forest, 2200, 1700, 3, 1) + patch(Red, 420, 190).front(text(Paper, "OPEN", 110)).at(0, 1000, 12)
    }),
    hung("Decor/Window/Barred", || window(Grey, 900, 700, 1, 1) + rod(Iron, 12, 680).row(6, 135).at(0, 30, 66)),
    hung("Decor/Window/Boarded", boarded_window),
    hung("Decor/Door/Panelled", || door(White, White, White)),
    hung("Decor/Door/Oak", || door(Walnut, Teak, Teak)),
    hung("Decor/Door/Glazed", || door(White, Teal, Daylight)),
    hung("Decor/Door/Office", || door(Slate, Oak, Mist)),
    hung("Decor/Door/Cell", cell_door),
    hung("Decor/Door/Vault", vault_door),
    hung("Storage/WallShelf/Oak", || shelf(Oak, 1000)),
    hung("Storage/WallShelf/Long", || shelf(Walnut, 1800)),
    hung("Storage/WallShelf/Double", || shelf(Oak, 1200).tiers(2, 400)),
    hung("Decor/Radiator", || {
        soft(White, 52, 560, 90, 18).row(14, 64) + tube(White, 16, &[(-470, 60, 0), (470, 60, 0)]).tiers(2, 440)
    }),
    hung("Decor/Mirror", || {
        frame(Brass, 600, 900, 30, 40)
            + slab(Mist, 520, 820, 10).front(mark(Page, &[(-260, -120), (260, 250), (260, 380), (-260, 10)])).up(40)
    }),
    hung("Decor/Sconce", sconce),
    hung("Decor/CoatHooks", || {
        block(Oak, 800, 100, 20) + tube(Brass, 6, &[(0, 50, 10), (0, 24, 44), (0, 44, 74), (0, 76, 78)]).row(5, 160)
    }),
    hung("Decor/Extinguisher", extinguisher),
    hung("Decor/FirstAid", || block(Green, 300, 300, 110).front(patch(Paper, 170, 54) + patch(Paper, 54, 170))),
    hung("Decor/Pegboard", pegboard),
];

/// It shows daylight, since walls have no holes.
fn window(paint: Swatch, width: i32, height: i32, across: i32, down: i32) -> Shape {
    let (wide, tall) = ((width - 110) / across, (height - 110) / down);
    let glazing = slab(Daylight, width - 120, height - 120, 8).at(0, 60, 6)
        + slab(paint, 28, height - 120, 30).row(across - 1, wide).at(0, 60, 15)
        + slab(paint, width - 120, 28, 26).at(0, 41 + tall, 13).tiers(down - 1, tall);
    (frame(paint, width, height, 54, 60).at(0, 0, 27) + glazing).up(30) + block(paint, width + 70, 32, 90).at(0, 0, 45)
}

fn curtains(cloth: Swatch) -> Shape {
    each(4, |i| soft(cloth, 84, 1520, 56, 22).at(500 + 70 * i, 0, 112 + i % 2 * 20)).pair()
        + tube(Brass, 12, &[(-800, 1530, 120), (800, 1530, 120)])
        + knob(Brass, 22, 140).row(2, 1600).up(1530)
}

fn boarded_window() -> Shape {
    let plank = |i| {
        block(cycle(&[Driftwood, Cardboard], i), 1200, 190, 18)
            .front(spot(Iron, 9).row(2, 1040))
            .roll(cycle(&[5, -7, 3, -4], i))
    };
    window(Putty, 1000, 1300, 2, 2) + each(4, |i| plank(i).at(0, 130 + 290 * i, 64 + i % 2 * 6))
}

fn door(surround: Swatch, paint: Swatch, upper: Swatch) -> Shape {
    let lever = knob(Brass, 26, 10) + tube(Brass, 9, &[(0, 0, 0), (0, 0, 46), (-110, 0, 50)]);
    block(surround, 80, 2040, 56).row(2, 920).under(block(surround, 1000, 80, 56)).at(0, 0, 28)
        + slab(paint, 840, 2040, 20).at(0, 0, 10)
        + (panel(paint, paint, 400, 860).up(30) + panel(paint, upper, 400, 1040).up(980)).row(2, 400).at(0, 0, 20)
        + lever.at(360, 940, 20)
}

fn cell_door() -> Shape {
    let hatch =
        frame(Steel, 340, 280, 24, 26) + slab(Black, 288, 228, 4).up(26) + rod(Steel, 8, 228).row(4, 60).at(0, 26, 6);
    let fittings = hatch.at(0, 380, 12)
        + block(Slate, 340, 130, 24).at(0, -60, 12)
        + block(Steel, 110, 240, 30).front(spot(Black, 16)).at(330, -150, 15)
        + text(Paper, "CELL", 110).up(810)
        + spot(Steel, 10).row(2, 790).up(-900).tiers(7, 300);
    frame(Slate, 1020, 2140, 70, 75).at(0, 0, 35) + slab(Blue, 870, 1990, 44).front(fittings).at(0, 75, 22)
}

fn vault_door() -> Shape {
    let plug =
        painted(&[(Iron, &[(0, 0), (940, 0), (940, 50), (830, 50)]), (Steel, &[(830, 130), (780, 160), (0, 160)])]);
    let wheel = hoop(Brass, 280, 22) + tube(Brass, 18, &[(0, 0, 0), (370, 0, 0)]).around(6);
    let bolts = block(Iron, 220, 44, 70).at(690, 150, 0).around(12);
    (plug + bolts + drum(Brass, 80, 120).up(160) + wheel.up(240)).pitch(90)
        + block(Slate, 260, 200, 220).at(900, -460, 112).tiers(2, 720)
}

fn shelf(wood: Swatch, width: i32) -> Shape {
    block(wood, width, 28, 260).at(0, 150, 130)
        + section(Charcoal, 20, &[(0, 0), (20, 0), (200, 130), (200, 150), (0, 150)]).row(2, width - 260)
}

fn sconce() -> Shape {
    knob(Brass, 55, 16)
        + tube(Brass, 8, &[(0, 0, 10), (0, -36, 80), (0, -16, 140), (0, 50, 150)])
        + home::shade(90, 140).at(0, 46, 150)
}

fn extinguisher() -> Shape {
    painted(&[(Red, &[(0, 0), (68, 0), (68, 380), (52, 425), (20, 445)]), (Steel, &[(20, 490), (0, 490)])])
        + patch(Paper, 110, 150).front(text(Red, "FIRE", 30)).wrapped(68).up(230)
        + slab(Black, 130, 12, 24).roll(-14).at(-36, 505, 0)
        + tube(Black, 10, &[(16, 470, 0), (76, 450, 0), (92, 360, 0), (86, 150, 0)])
}

fn pegboard() -> Shape {
    let holes = patch(Soil, 9, 9).row(24, 72).tiers(12, 72).up(-396);
    let hang = |tool: Shape, x, y| tool.pitch(90).proud().at(x, y, 0);
    let spanners = each(5, |i| hang(tools::spanner().scale(150 - 16 * i), 70 * i - 60, 170 + 17 * i));
    let screwdrivers =
        each(4, |i| hang(tools::screwdriver(cycle(&[Red, Yellow, Blue], i)).yaw(180), 400 + 80 * i, 230));
    let others = hang(tools::saw().yaw(90), -480, 250)
        + hang(tools::hammer(), -720, -140)
        + hang(tools::mallet(), -520, -140)
        + hang(tools::pliers(), -320, -110)
        + hang(tools::square(), 620, -170)
        + hang(tools::level(), 130, -250);
    block(Cardboard, 1800, 920, 16).front(holes).front(spanners + screwdrivers + others)
        + frame(Pine, 1840, 960, 30, 26).at(0, -20, 5)
}
