//! The workshop. Hand tools lie with their handles to +Z.

use super::tableware::ear;
use crate::shape::*;

pub const PIECES: &[Entry] = &[
    handheld("Product/Tool/Hammer", hammer),
    handheld("Product/Tool/Mallet", mallet),
    handheld("Product/Tool/Screwdriver/Red", || screwdriver(Red)),
    handheld("Product/Tool/Screwdriver/Yellow", || screwdriver(Yellow)),
    handheld("Product/Tool/Spanner", spanner),
    handheld("Product/Tool/Pliers", pliers),
    handheld("Product/Tool/Chisel", || grip(Oak) + section(Steel, 18, &[(-125, -2), (0, -2), (0, 3), (-105, 3)])),
    handheld("Product/Tool/Saw", saw),
    handheld("Product/Tool/Square", square),
    handheld("Product/Tool/Level", level),
    handheld("Product/Tool/Plane", plane),
    handheld("Product/Tool/TapeMeasure", || {
        soft(Yellow, 72, 36, 72, 12).top(spot(Black, 20))
            + slab(Yellow, 2, 18, 60).at(26, 9, -60)
            + slab(Steel, 10, 18, 2).at(29, 9, -91)
    }),
    handheld("Product/Drill", drill),
    standing("Product/Vice", vice),
    standing("Product/PillarDrill", pillar_drill),
    handheld("Product/Toolbox/Red", || toolbox(Red)),
    handheld("Product/Toolbox/Blue", || toolbox(Blue)),
    handheld("Product/PaintTin/White", || paint_tin(White)),
    handheld("Product/PaintTin/Red", || paint_tin(Red)),
    handheld("Product/PaintTin/Teal", || paint_tin(Teal).scale(70)),
    handheld("Product/SprayCan/Pink", || spray_can(Pink)),
    handheld("Product/SprayCan/Lime", || spray_can(Lime)),
    handheld("Product/OilCan", || {
        lathe(Red, &[(0, 0), (44, 0), (42, 60), (12, 86), (12, 98), (0, 98)])
            + tube(Brass, 4, &[(0, 96, 0), (-14, 150, 0), (-64, 196, 0)])
            + ear(Iron, 4, 44, 30, (40, 40))
    }),
    handheld("Product/Paintbrush", || brush().flat()),
    handheld("Product/UprightBrush", || brush().stretch(50, 100, 80)),
    handheld("Product/PartsBin/Blue", || parts_bin(Blue)),
    handheld("Product/PartsBin/Yellow", || parts_bin(Yellow)),
    handheld("Product/Tape", || {
        painted(&[(Grey, &[(38, 0), (56, 0), (56, 46), (41, 46)]), (Cardboard, &[(38, 46), (38, 0)])])
    }),
    handheld("Product/Offcut/Plank", || block(Pine, 480, 24, 110).top(writing(Oak, 420, 4, 15))),
    handheld("Product/Offcut/Block", || block(Oak, 240, 48, 76).top(writing(Teak, 200, 3, 12))),
    handheld("Product/HardHat", || {
        lathe(Yellow, &[(0, 0), (118, 0), (118, 6), (102, 12), (94, 66), (62, 112), (0, 128)]).stretch(100, 100, 116)
            + drum(Yellow, 96, 5).at(0, 0, 76)
            + tube(Yellow, 12, &[(0, 40, 108), (0, 70, 102), (0, 110, 68), (0, 124, 0)]).fore_and_aft()
    }),
    handheld("Product/Birdhouse", birdhouse),
];

pub fn hammer() -> Shape {
    let head = cutout(Iron, 24, &[(-70, -26), (-30, -8), (34, -12), (34, 14), (-28, 16), (-56, 2)])
        + rod(Steel, 14, 26).roll(-90).at(34, 14, 0);
    head + soft(Pine, 24, 18, 200, 5).at(0, 3, 104) + soft(Black, 32, 24, 110, 7).at(0, 0, 240)
}

pub fn mallet() -> Shape {
    block(Teak, 130, 56, 76) + soft(Pine, 30, 22, 290, 6).pitch(4).at(0, 17, 100)
}

fn grip(swatch: Swatch) -> Shape {
    lathe(swatch, &[(0, 0), (12, 0), (9, 18), (14, 34), (14, 92), (9, 102), (0, 104)]).pitch(90)
}

pub fn screwdriver(handle: Swatch) -> Shape {
    grip(handle) + rod(Steel, 3, 110).flat() + slab(Steel, 8, 2, 18).at(0, -1, -116)
}

pub fn spanner() -> Shape {
    let jaw = cutout(
        Steel,
        7,
        &[(-8, 62), (8, 62), (20, 78), (19, 96), (10, 106), (9, 84), (-9, 84), (-10, 106), (-19, 96), (-20, 78)],
    );
    jaw.fore_and_aft() + slab(Steel, 16, 5, 126).up(1)
}

pub fn pliers() -> Shape {
    let half = cutout(Iron, 10, &[(0, -14), (15, -4), (14, 22), (5, 62), (2, 62)]).up(2)
        + tube(Red, 7, &[(6, 7, 8), (22, 7, 48), (27, 7, 90), (22, 7, 128)]);
    half.pair() + rod(Steel, 9, 14)
}

pub fn saw() -> Shape {
    let teeth = cutout(Steel, 2, &[(0, 0), (0, 18), (-8, 0)]).file(21, 18).at(-50, 0, -180);
    let handle =
        fence(Teak, 110, 22, 86, 24).at(0, 0, 60) + cutout(Teak, 22, &[(-55, -17), (55, -17), (40, 30), (-20, 30)]);
    (cutout(Steel, 2, &[(-50, -10), (55, -10), (0, 380), (-50, 380)]) + teeth).up(10) + handle
}

pub fn square() -> Shape {
    block(Walnut, 36, 18, 170)
        + slab(Steel, 240, 2, 40).top(patch(Black, 2, 12).row(12, 16).at(14, 13, 0)).at(110, 8, -60)
}

pub fn level() -> Shape {
    block(Yellow, 560, 24, 56).top(patch(Black, 60, 30).front(patch(Phosphor, 44, 14)).row(3, 200))
        + block(Black, 14, 26, 60).row(2, 560)
}

fn plane() -> Shape {
    prism(Iron, 58, &[(-120, 0), (120, 0), (120, 12), (40, 16), (0, 44), (-40, 16), (-120, 12)])
        + slab(Steel, 4, 110, 46).roll(-42).at(-20, 14, 0)
        + lathe(Teak, &[(0, 12), (12, 12), (10, 34), (20, 52), (14, 68), (0, 70)]).at(-86, 0, 0)
        + prism(Teak, 24, &[(66, 12), (116, 12), (92, 66), (104, 104), (62, 100), (58, 60)])
}

fn drill() -> Shape {
    let chuck = painted(&[(Black, &[(0, 0), (22, 0), (20, 36), (11, 50)]), (Steel, &[(3, 50), (3, 110), (0, 116)])]);
    soft(Black, 112, 48, 74, 8)
        + soft(Charcoal, 44, 120, 38, 12).roll(8).at(22, 42, 0)
        + soft(Yellow, 160, 62, 56, 16).front(patch(Black, 70, 18)).at(-10, 150, 0)
        + chuck.roll(90).at(-88, 182, 0)
        + block(Red, 18, 26, 16).at(-20, 122, 0)
}

fn vice() -> Shape {
    let jaw = section(Blue, 90, &[(10, 30), (76, 30), (76, 96), (34, 152), (10, 152)])
        + block(Steel, 124, 30, 12).at(0, 128, 14);
    drum(Blue, 80, 32)
        + jaw.fore_and_aft()
        + block(Iron, 50, 44, 230).at(0, 44, -14)
        + knob(Steel, 15, 50).at(0, 66, 98)
        + (rod(Steel, 6, 170) + ball(Steel, 10).up(-10).tiers(2, 170)).up(-85).roll(62).at(0, 66, 134)
}

fn pillar_drill() -> Shape {
    let lever = tube(Steel, 5, &[(0, 0, 0), (0, 16, 110)]) + ball(Red, 15).at(0, 2, 116);
    block(Iron, 230, 40, 340)
        + rod(Steel, 26, 560).at(0, 40, -110)
        + block(Iron, 190, 24, 250).top(spot(Black, 12).up(-30)).at(0, 240, -10)
        + soft(Forest, 130, 140, 320, 16)
            .front(spot(Red, 16).up(24) + spot(Lime, 16).up(-24))
            .under(soft(Forest, 170, 64, 360, 22))
            .at(0, 490, -16)
        + lathe(Steel, &[(0, 330), (4, 336), (4, 410), (19, 426), (19, 490), (0, 490)]).at(0, 0, 60)
        + lever.around(3).roll(-90).at(66, 550, 20)
}

fn toolbox(paint: Swatch) -> Shape {
    block(paint, 420, 130, 190)
        + section(paint, 428, &[(-99, 132), (99, 132), (99, 164), (60, 196), (-60, 196), (-99, 164)])
        + slab(Black, 410, 4, 180).up(129)
        + bow(Black, 9, 150, 42).flat().up(194)
        + block(Steel, 34, 54, 10).row(2, 260).at(0, 102, 100)
}

fn paint_tin(paint: Swatch) -> Shape {
    painted(&[
        (Steel, &[(0, 0), (82, 0), (80, 8)]),
        (paint, &[(80, 164)]),
        (Steel, &[(82, 174), (72, 174), (70, 168), (30, 168)]),
        (paint, &[(0, 168)]),
    ]) + patch(Navy, 140, 64).front(text(Paper, "PAINT", 28)).wrapped(80).up(80)
        + bow(Steel, 2, 166, 96).pitch(-140).up(150)
}

fn spray_can(paint: Swatch) -> Shape {
    painted(&[
        (Black, &[(0, 0), (32, 0), (32, 50)]),
        (paint, &[(32, 125)]),
        (Black, &[(32, 150)]),
        (Steel, &[(26, 166), (12, 174)]),
        (Paper, &[(7, 174), (7, 192), (0, 192)]),
    ])
}

fn brush() -> Shape {
    prism(Red, 10, &[(-6, 0), (6, 0), (10, 40), (7, 100), (22, 124), (-22, 124), (-7, 100), (-10, 40)])
        .under(slab(Steel, 46, 28, 12))
        .under(slab(Manila, 44, 52, 10))
}

fn parts_bin(plastic: Swatch) -> Shape {
    tray(plastic, 140, 70, 200, 4).front(patch(Paper, 70, 26))
        + each(8, |i| {
            (rod(Steel, 4, 50) + rod(Steel, 9, 6)).up(-25).flat().yaw(67 * i).at(i % 2 * 50 - 25, 46, i * 16 - 56)
        })
        + slab(Iron, 132, 36, 192).up(4)
}

fn birdhouse() -> Shape {
    prism(Pine, 130, &[(-65, 0), (65, 0), (65, 150), (0, 215), (-65, 150)])
        .front(spot(Soil, 20).up(22) + knob(Walnut, 4, 36).up(-24))
        + block(Red, 126, 12, 164).at(56, 0, 0).roll(-45).up(216).pair()
}
