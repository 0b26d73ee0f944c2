//! Things that stand on the floor to make a room a place.

use super::{joinery::*, tables::stem};
use crate::{
    props::{home, plants},
    shape::*,
};

pub const PIECES: &[Entry] = &[
    standing("Decor/Rug/Persian", || rug(Burgundy, Navy, Manila, 2600, 1800)),
    standing("Decor/Rug/Green", || rug(Forest, Teak, Cream, 3000, 2100)),
    standing("Decor/Rug/Linen", || rug(Linen, Terracotta, Teal, 2200, 1500)),
    standing("Decor/Rug/Runner", || rug(Red, Burgundy, Mustard, 2800, 900)),
    standing("Decor/Rug/Round", || {
        rod(Teal, 800, 6)
            .top(spot(Linen, 700).front(spot(Mustard, 520).front(spot(Linen, 440).front(spot(Terracotta, 220)))))
    }),
    standing("Decor/Rug/Doormat", || slab(Cardboard, 850, 8, 520).top(text(Soil, "WELCOME", 120))),
    standing("Decor/Lamp/Standard", || {
        drum(Brass, 150, 25).under(rod(Brass, 12, 1350)) + home::shade(230, 300).up(1300)
    }),
    standing("Decor/Lamp/Tripod", || {
        tube(Teak, 14, &[(0, 3, 300), (0, 1250, 20)]).around(3) + home::shade(250, 320).up(1200)
    }),
    standing("Decor/Plant/Fig", || plants::pot(White, 190, 360) + plants::tree(1150, 290).up(320)),
    standing("Decor/Plant/Palm", || plants::pot(Terracotta, 200, 360) + plants::palm().up(320)),
    standing("Decor/Plant/Snake", || {
        plants::pot(Charcoal, 160, 320) + plants::rosette(&[Forest, Green], 780, 110, 14).up(280)
    }),
    standing("Decor/Bin/Paper", paper_bin),
    standing("Decor/Bin/Pedal", || {
        painted(&[
            (Black, &[(0, 0), (152, 0), (152, 35)]),
            (Steel, &[(148, 35), (148, 560)]),
            (Black, &[(153, 560), (153, 580)]),
            (Steel, &[(120, 615), (0, 630)]),
        ]) + block(Black, 90, 14, 70).at(0, 14, 175)
    }),
    standing("Decor/Bin/Bag", bin_bag),
    standing("Decor/Boxes", || {
        carton(560, 400, 440).under(carton(420, 320, 340).yaw(18)) + carton(380, 300, 380).yaw(-12).at(520, 0, 50)
    }),
    standing("Decor/Sack", || sack(Manila, "FLOUR") + sack(Cardboard, "OATS").yaw(-20).at(400, 0, 40)),
    standing("Decor/CoatStand", coat_stand),
    standing("Decor/Ladder", ladder),
    standing("Decor/Globe", || {
        lathe(Walnut, &[(0, 0), (230, 0), (220, 30), (0, 60)])
            + baluster(Walnut, 50, 560)
            + home::earth().scale(220).up(850)
    }),
    standing("Decor/Fireplace", fireplace),
    standing("Decor/CellBars", cell_bars),
    standing("Decor/Cone", cone),
    standing("Decor/QueueBarrier", queue_barrier),
    standing("Decor/Sawhorse", || {
        block(Pine, 900, 80, 60).up(600) + block(Oak, 60, 660, 30).pitch(-16).at(340, 0, 215).four()
    }),
    standing("Decor/Timber", || {
        each(7, |i| {
            block(cycle(&[Pine, Oak, Teak], i), 110, 2100 - 170 * (i * 3 % 5), 30).pitch(-8).at(i * 118, 0, i % 2 * 34)
        })
    }),
    standing("Decor/OilDrum", || {
        drum(Blue, 285, 880).under(drum(Steel, 32, 10).at(170, 0, 0)) + hoop(Blue, 285, 12).up(12).tiers(4, 282)
    }),
    standing("Decor/Tyres", || {
        lathe(Black, &[(190, 20), (280, 0), (315, 40), (315, 150), (280, 190), (190, 170), (190, 20)]).tiers(3, 190)
    }),
];

fn rug(field: Swatch, border: Swatch, motif: Swatch, width: i32, depth: i32) -> Shape {
    let diamond = |swatch, x, y| mark(swatch, &[(x, 0), (0, y), (-x, 0), (0, -y)]);
    let medallion = diamond(motif, width / 4, depth / 4).front(diamond(border, width / 5, depth / 5).front(diamond(
        field,
        width / 10,
        depth / 10,
    )));
    let centre = patch(motif, width - 320, depth - 320).front(patch(field, width - 360, depth - 360).front(medallion));
    let edging = diamond(motif, 50, 40).row(width / 160 - 1, 160).up(80 - depth / 2).tiers(2, depth - 160)
        + diamond(motif, 50, 40).row(depth / 160 - 2, 160).roll(90).row(2, width - 160);
    slab(border, width, 6, depth).top(centre + edging) + slab(Linen, 60, 2, 22).file(depth / 60, 60).row(2, width + 60)
}

fn paper_bin() -> Shape {
    lathe(Slate, &[(0, 0), (110, 0), (140, 310), (134, 310), (126, 220), (0, 220)])
        + home::crumpled(Paper).at(60, 222, 0).around(3)
}

fn bin_bag() -> Shape {
    let lump =
        |i| ball(Black, 140).stretch(100, 130, 90).up(-180).roll(14 + 9 * i).at(95, 190 + i % 2 * 60, 0).yaw(72 * i);
    lathe(Black, &[(0, 0), (190, 0), (205, 120), (190, 320), (110, 460), (24, 520), (0, 520)])
        + each(5, lump)
        + hoop(Yellow, 26, 7).up(516)
        + leaf(Black, 130, 80).pitch(20).up(505).around(3)
}

fn carton(width: i32, height: i32, depth: i32) -> Shape {
    block(Cardboard, width, height, depth).top(patch(Manila, width - 10, 55))
        + patch(Paper, 130, 90).front(writing(Slate, 100, 3, 22)).at(width / 5, height / 2, depth / 2)
}

pub fn sack(cloth: Swatch, words: &str) -> Shape {
    let body = lathe(
        cloth,
        &[(0, 0), (170, 0), (205, 50), (210, 130), (210, 360), (160, 480), (44, 550), (96, 640), (0, 600)],
    );
    (body + hoop(Walnut, 46, 7).up(550) + text(Burgundy, words, 76).wrapped(210).up(260)).stretch(100, 100, 78)
}

fn coat_stand() -> Shape {
    let hook = tube(Walnut, 11, &[(0, 1560, 0), (0, 1600, 130), (0, 1690, 190), (0, 1760, 180)]);
    let coat =
        soft(Navy, 400, 880, 130, 50).taper(100, 62) + soft(Navy, 90, 560, 100, 35).roll(7).at(200, 240, 10).pair();
    rod(Walnut, 22, 1700).up(100)
        + (hook + tube(Walnut, 16, &[(0, 380, 0), (0, 140, 130), (0, 10, 270)])).around(4)
        + coat.at(0, 740, 130)
}

/// It leans on something behind it.
fn ladder() -> Shape {
    (block(Oak, 30, 2150, 75).row(2, 440)
        + block(Oak, 420, 26, 70).up(250).tiers(7, 270)
        + knob(Brass, 22, 60).at(220, 2080, -90).pair())
    .pitch(-13)
}

fn fireplace() -> Shape {
    let flame = |swatch, height| lathe(swatch, &[(0, 0), (55, height / 4), (30, height * 3 / 5), (0, height)]);
    let logs =
        tube(Walnut, 45, &[(-240, 90, 30), (240, 90, 70)]) + tube(Chestnut, 40, &[(-200, 90, 130), (190, 150, 0)]);
    slab(Black, 800, 860, 40).at(0, 0, -120)
        + block(Brick, 260, 94, 300).row(2, 1000).tiers(9, 94)
        + block(Brick, 1260, 240, 300).up(846).under(block(Walnut, 1440, 60, 380).at(0, 0, 40))
        + block(Slate, 1400, 40, 560).at(0, 0, 124)
        + logs
        + flame(Flame, 300).row(3, 130).at(0, 120, 30)
        + flame(Lamplight, 220).row(2, 130).at(0, 120, 80)
}

fn cell_bars() -> Shape {
    frame(Slate, 2000, 2300, 60, 50)
        + rod(Iron, 13, 2200).row(16, 120).up(50)
        + slab(Slate, 1900, 50, 36).up(1020)
        + frame(Navy, 860, 2050, 76, 56).at(420, 20, 0)
        + block(Steel, 150, 220, 96).front(spot(Black, 16) + patch(Black, 12, 44).up(-22)).at(80, 940, 0)
}

fn cone() -> Shape {
    block(Black, 360, 30, 360).under(painted(&[
        (Orange, &[(0, 0), (135, 0), (100, 200)]),
        (White, &[(66, 390)]),
        (Orange, &[(30, 600), (0, 600)]),
    ]))
}

fn queue_barrier() -> Shape {
    stem(Brass, 160, 900).under(baluster(Brass, 30, 20)).under(ball(Brass, 38)).row(2, 1400)
        + tube(
            Burgundy,
            18,
            &[(-680, 860, 0), (-480, 700, 0), (-240, 610, 0), (0, 585, 0), (240, 610, 0), (480, 700, 0), (680, 860, 0)],
        )
}
