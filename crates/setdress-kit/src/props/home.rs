//! Lamps, radios, ornaments and litter.

use super::office::keypad;
use crate::shape::*;

pub const PIECES: &[Entry] = &[
    standing("Product/Lamp/Table/Teal", || table_lamp(Teal)),
    standing("Product/Lamp/Table/Terracotta", || table_lamp(Terracotta)),
    standing("Product/Lamp/Table/Brass", || {
        lathe(Brass, &[(0, 0), (66, 0), (60, 14), (10, 28), (8, 260), (0, 260)]) + shade(110, 150).up(230)
    }),
    standing("Product/Lamp/Desk/Black", || desk_lamp(Charcoal)),
    standing("Product/Lamp/Desk/Red", || desk_lamp(Red)),
    standing("Product/Lamp/Reading", reading_lamp),
    handheld("Product/Radio/Transistor", transistor),
    handheld("Product/Radio/DAB", digital_radio),
    standing("Product/Television", television),
    standing("Product/RecordPlayer", record_player),
    standing("Product/Speaker", || {
        block(Teak, 160, 270, 180).front(patch(Charcoal, 140, 250).front(cone(52).up(-45) + cone(24).up(70)))
    }),
    handheld("Product/Remote", || {
        block(Charcoal, 46, 16, 170)
            .under(keypad(Grey, 3, 5, 12).at(0, 0, 20) + rod(Red, 6, 3).at(10, 0, -66) + rod(Grey, 13, 3).at(0, 0, -36))
    }),
    handheld("Product/AlarmClock", alarm_clock),
    handheld("Product/MantelClock", mantel_clock),
    handheld("Product/PhotoFrame/Oak", || photo_frame(Oak, 180, 140)),
    handheld("Product/PhotoFrame/Brass", || photo_frame(Brass, 130, 170)),
    handheld("Product/Candle/Stick", || {
        lathe(Brass, &[(0, 0), (42, 0), (38, 8), (8, 20), (12, 60), (7, 100), (18, 116), (0, 116)])
            .under(candle(10, 120))
    }),
    handheld("Product/Candle/Pillar", || drum(Iron, 48, 8).under(candle(32, 90))),
    handheld("Product/Ornament/Urn", || {
        painted(&[
            (China, &[(0, 0), (38, 0), (62, 70)]),
            (Blue, &[(68, 120)]),
            (China, &[(56, 165), (28, 195)]),
            (Blue, &[(38, 225), (32, 225), (0, 190)]),
        ])
    }),
    handheld("Product/Ornament/Trophy", trophy),
    handheld("Product/Ornament/Duck", duck),
    standing("Product/Globe", || {
        lathe(Walnut, &[(0, 0), (80, 0), (74, 16), (16, 32), (11, 62), (0, 62)]) + earth().up(196)
    }),
    handheld("Product/Tissues", || {
        block(Sky, 220, 76, 115).top(patch(Paper, 120, 34))
            + prism(Paper, 6, &[(-34, 74), (34, 74), (48, 118), (6, 108), (-28, 134)])
    }),
    handheld("Product/Keys", keys),
    handheld("Product/Wallet", || {
        soft(Chestnut, 112, 16, 88, 4) + block(Walnut, 34, 18, 24).top(spot(Brass, 5)).at(42, 0, 0)
    }),
    handheld("Product/Towel/Blue", || folded(Sky)),
    handheld("Product/Towel/Cream", || folded(Linen)),
    handheld("Product/Towel/Rust", || folded(Terracotta)),
    handheld("Product/Teddy", teddy),
    handheld("Product/Litter/Paper", || crumpled(Paper)),
    handheld("Product/Litter/Wrapper", || crumpled(Mustard).stretch(130, 55, 90)),
    handheld("Product/Litter/Can", || {
        painted(&[
            (Steel, &[(0, 0), (29, 0)]),
            (Red, &[(35, 12), (24, 24), (37, 34), (26, 48), (33, 58)]),
            (Steel, &[(27, 66), (0, 62)]),
        ])
    }),
    handheld("Product/Ashtray", ashtray),
    handheld("Product/Cigarettes", || {
        block(Paper, 56, 22, 88).top(mark(Red, &[(-25, 10), (25, -6), (25, 41), (-25, 41)]))
    }),
];

/// A lit lampshade.
pub fn shade(radius: i32, height: i32) -> Shape {
    let neck = radius * 2 / 3;
    lathe(Lamplight, &[(radius - 3, 0), (radius, 0), (neck, height), (neck - 3, height), (radius - 3, 0)])
        + ball(Page, radius.min(100) / 3).up(height / 8)
}

fn table_lamp(glaze: Swatch) -> Shape {
    painted(&[(glaze, &[(0, 0), (44, 0), (68, 50), (66, 100), (24, 170)]), (Brass, &[(10, 176), (10, 240), (0, 240)])])
        + shade(125, 170).up(210)
}

fn desk_lamp(paint: Swatch) -> Shape {
    let hood =
        painted(&[(Lamplight, &[(0, 30), (64, 0)]), (paint, &[(68, 0), (56, 50), (26, 80), (24, 120), (0, 126)])]);
    drum(paint, 78, 22)
        + tube(Steel, 5, &[(0, 20, 0), (0, 240, -70), (0, 420, 60)]).row(2, 18)
        + rod(paint, 15, 34).roll(90).at(17, 240, -70)
        + hood.pitch(-28).at(0, 330, 112)
}

fn reading_lamp() -> Shape {
    let hood = section(Emerald, 250, &[(-58, 0), (72, -8), (62, 30), (30, 56), (-20, 58), (-50, 36)]);
    lathe(Brass, &[(0, 0), (78, 0), (72, 16), (20, 32), (10, 60), (10, 220), (0, 220)])
        + tube(Brass, 6, &[(0, 215, 0), (110, 228, 0), (138, 262, 0), (138, 318, 0), (122, 324, 0)]).pair()
        + (hood + slab(Lamplight, 200, 10, 50).up(-12)).up(296)
        + tube(Brass, 2, &[(70, 296, 40), (70, 210, 40)])
}

fn transistor() -> Shape {
    let grille = patch(Cream, 130, 104).front(patch(Teak, 118, 4).tiers(8, 12).up(-42));
    let dial = knob(Cream, 29, 7).front(patch(Red, 3, 44).roll(30)).up(20) + knob(Brass, 9, 10).row(2, 36).up(-38);
    soft(Red, 240, 140, 76, 12).front(grille.at(-40, 0, 0) + dial.at(68, 0, 0))
        + bow(Walnut, 6, 190, 38).flat().up(138)
        + tube(Steel, 2, &[(95, 136, -24), (20, 300, -24)])
}

fn digital_radio() -> Shape {
    let controls = patch(Phosphor, 66, 28).up(26) + knob(Steel, 16, 12).up(-20);
    soft(Oak, 200, 125, 100, 8).front(patch(Putty, 180, 105).front(cone(40).at(-42, 0, 0) + controls.at(46, 0, 0)))
        + rod(Steel, 2, 160).at(80, 120, -36)
}

fn cone(radius: i32) -> Shape {
    spot(Slate, radius).front(spot(Black, radius * 4 / 5).front(spot(Slate, radius / 3)))
}

/// Hills under the sun.
pub fn landscape(width: i32, height: i32) -> Shape {
    let (x, y) = (width / 2, height / 2);
    patch(Sky, width, height)
        .front(
            mark(Sage, &[(-x, -y), (x / 2, -y), (-x / 3, y / 2), (-x, -y / 5)])
                + spot(Yellow, height / 8).at(x / 2, y / 2, 0),
        )
        .front(mark(Green, &[(-x * 2 / 3, -y), (x, -y), (x, -y / 3), (x * 2 / 5, 0)]))
}

fn television() -> Shape {
    block(Black, 380, 14, 200)
        + block(Black, 80, 90, 26).at(0, 10, -14)
        + block(Black, 880, 510, 36).front(landscape(846, 476)).up(70)
}

fn record_player() -> Shape {
    block(Teak, 400, 70, 330).under(
        rod(Black, 145, 12).top(spot(Red, 46)).at(-36, 0, 0)
            + drum(Steel, 20, 30).at(155, 0, -110)
            + drum(Steel, 14, 12).at(160, 0, 125),
    ) + tube(Steel, 4, &[(160, 100, -135), (135, 96, 20), (80, 88, 70)])
}

/// Facing +Z, with its back at z = 0 and its centre at the origin.
pub fn clock(rim: Swatch, radius: i32) -> Shape {
    let (face, depth) = (radius * 88 / 100, radius / 4);
    let hand = |length: i32, degrees| patch(Black, (radius / 16).max(2), length).up(length * 2 / 5).roll(degrees);
    let hours = each(12, |i| patch(Charcoal, (radius / 24).max(2), radius / 7).up(radius * 3 / 4).roll(30 * i));
    painted(&[
        (rim, &[(0, 0), (radius, 0), (radius, depth), (face, depth), (face, depth - 4)]),
        (Paper, &[(0, depth - 4)]),
    ])
    .pitch(90)
        + (hours + hand(radius / 2, 55) + hand(radius * 7 / 10, -60)).at(0, 0, depth - 4)
}

fn alarm_clock() -> Shape {
    let bell = lathe(Brass, &[(0, 52), (22, 52), (17, 65), (0, 71)]).roll(-32);
    (clock(Red, 48) + rod(Red, 48, 30).flat() + bell.at(0, -4, -9).pair()).up(58)
        + tube(Brass, 4, &[(22, 24, -9), (36, 0, 8)]).pair()
        + tube(Brass, 4, &[(0, 24, -20), (0, 0, -40)])
}

fn mantel_clock() -> Shape {
    let outline =
        [(-140, 0), (140, 0), (140, 30), (92, 56), (66, 130), (30, 160), (-30, 160), (-66, 130), (-92, 56), (-140, 30)];
    prism(Walnut, 80, &outline) + clock(Brass, 56).at(0, 90, 40)
}

fn photo_frame(moulding: Swatch, width: i32, height: i32) -> Shape {
    let picture = frame(moulding, width, height, 14, 14)
        + slab(Paper, width - 28, height - 28, 6).front(landscape(width - 48, height - 48)).up(14);
    picture.pitch(-12).up(2) + section(Charcoal, 30, &[(-70, 0), (-64, 0), (-24, 90), (-27, 100)])
}

fn candle(radius: i32, height: i32) -> Shape {
    rod(Cream, radius, height).under(lathe(Flame, &[(0, 0), (6, 9), (4, 18), (0, 30)]))
}

fn trophy() -> Shape {
    block(Black, 84, 40, 84)
        .front(patch(Brass, 56, 18))
        .under(lathe(Brass, &[(0, 0), (30, 0), (8, 18), (8, 54), (40, 84), (52, 156), (48, 156), (0, 90)]))
        + tube(Brass, 4, &[(48, 182, 0), (78, 184, 0), (72, 146, 0), (38, 126, 0)]).pair()
}

fn duck() -> Shape {
    block(Walnut, 110, 10, 60)
        + ball(Teak, 36).stretch(200, 100, 100).up(4)
        + ball(Forest, 23).at(46, 66, 0)
        + block(Yellow, 34, 9, 20).at(76, 80, 0)
        + prism(Walnut, 20, &[(-96, 66), (-62, 34), (-50, 60)])
}

/// The world in its brass ring, centred on the origin.
pub fn earth() -> Shape {
    // Each continent is a few discs, given as radius, degrees from the north pole and degrees east.
    let land = [
        (40, 42, -40),
        (30, 58, -22),
        (16, 78, -18),
        (30, 102, 0),
        (22, 122, -4),
        (12, 140, -8),
        (22, 44, 52),
        (36, 80, 56),
        (26, 108, 66),
        (44, 46, 110),
        (36, 60, 145),
        (26, 118, 170),
    ];
    let disc = |(radius, south, east): (i32, i32, i32)| {
        lathe(
            Manila,
            &[(0, 100), (radius, 119 - radius * radius / 220), (radius * 3 / 5, 123 - radius * radius / 600), (0, 124)],
        )
        .pitch(south)
        .yaw(east)
    };
    (ball(Teal, 120).up(-120) + land.into_iter().map(disc).sum()).roll(20) + hoop(Brass, 134, 5).pitch(90)
}

fn keys() -> Shape {
    let key = |metal| {
        rod(metal, 12, 2).at(0, 0, -24)
            + cutout(metal, 2, &[(-4, 34), (4, 34), (4, 50), (8, 54), (4, 58), (8, 64), (0, 74), (-4, 70)])
    };
    hoop(Steel, 15, 1).up(3) + key(Brass).yaw(35) + key(Steel).yaw(-30) + block(Red, 24, 6, 44).at(0, 0, 34)
}

fn folded(cloth: Swatch) -> Shape {
    (soft(cloth, 280, 32, 220, 14).tiers(2, 28) + soft(cloth, 278, 58, 60, 22).at(0, 1, 86))
        .top(patch(Paper, 14, 180).row(2, 190))
}

fn teddy() -> Shape {
    let limb = |x, y, z| ball(Honey, 19).stretch(120, 120, 220).at(x, y, z);
    let side = limb(40, 0, 52) + limb(54, 68, 26) + ball(Honey, 16).at(34, 176, 0) + ball(Black, 4).at(16, 160, 39);
    ball(Honey, 54).stretch(100, 115, 90)
        + ball(Honey, 44).up(108)
        + ball(Cream, 18).at(0, 124, 36)
        + ball(Black, 6).at(0, 142, 52)
        + side.pair()
}

pub fn crumpled(swatch: Swatch) -> Shape {
    each(4, |i| slab(swatch, 46, 40, 36).taper(100, 60).up(-20).roll(25 + 47 * i).pitch(20 + 71 * i).yaw(33 * i)).up(30)
}

fn ashtray() -> Shape {
    let butt = painted(&[(Crust, &[(0, 0), (4, 0), (4, 20)]), (Paper, &[(4, 38)]), (Charcoal, &[(0, 40)])]);
    painted(&[(BottleGreen, &[(0, 0), (56, 0), (60, 28), (50, 28), (44, 10)]), (Grey, &[(0, 12)])])
        + butt.roll(115).at(52, 33, 10).around(3)
}
