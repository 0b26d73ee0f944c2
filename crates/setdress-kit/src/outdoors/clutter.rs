//! What gathers at the foot of a wall.

use crate::{furniture::decor::sack, props::plants, shape::*};

pub const PIECES: &[Entry] = &[
    standing("Clutter/Barrel/Oak", || barrel([Oak, Honey, Teak], 310, 880)),
    standing("Clutter/Barrel/Old", || barrel([Driftwood, Weathered, Bark], 340, 960)),
    standing("Clutter/Barrel/Keg", || barrel([Chestnut, Teak, Walnut], 220, 560)),
    standing("Clutter/Sack/Flour", || sack(Linen, "FLOUR")),
    standing("Clutter/Sack/Grain", || sack(Cardboard, "GRAIN").stretch(112, 90, 125)),
    standing("Clutter/Sack/Potatoes", || {
        lathe(Cardboard, &[(0, 0), (180, 0), (220, 80), (205, 380), (0, 380)])
            + hoop(Manila, 205, 30).up(385)
            + heap(&[Crust, Manila], 150, 52).up(400)
    }),
    standing("Clutter/Crate/Small", || packing_case(Pine, Oak, 420, 320, 360)),
    standing("Clutter/Crate/Medium", || packing_case(Oak, Teak, 560, 480, 520)),
    standing("Clutter/Crate/Large", || packing_case(Driftwood, Weathered, 700, 620, 640)),
    standing("Clutter/Crate/Long", || packing_case(Honey, Chestnut, 820, 340, 440)),
    standing("Clutter/Plank/Pine", || soft(Pine, 1800, 45, 220, 2)),
    standing("Clutter/Plank/Oak", || soft(Honey, 1500, 55, 260, 2)),
    standing("Clutter/Plank/Old", || soft(Driftwood, 1650, 40, 200, 2)),
    standing("Clutter/Firewood/Heap", || firewood(5, 4, 1)),
    standing("Clutter/Firewood/Rack", || firewood(6, 5, 0).up(50) + rack(1060, 760)),
    standing("Clutter/Bench/Plain", || bench(Weathered, Driftwood)),
    standing("Clutter/Bench/Painted", || {
        bench(Forest, Oak)
            + (block(Forest, 50, 480, 40).row(2, 1160) + block(Oak, 1400, 100, 24).at(0, 200, 30).tiers(2, 160))
                .pitch(-9)
                .at(0, 400, -215)
    }),
    standing("Clutter/Bench/Stone", || soft(Granite, 180, 360, 320, 14).row(2, 860).under(block(Stone, 1300, 90, 400))),
    standing("Clutter/Pot/Geranium", || plants::pot(Terracotta, 190, 300) + posy(Red, 1, 220).up(380)),
    standing("Clutter/Pot/Hydrangea", || plants::pot(Stone, 230, 340) + posy(Cornflower, 2, 280).up(450)),
    standing("Clutter/Pot/Marigold", || plants::pot(Blue, 150, 230) + posy(Yellow, 3, 170).up(290)),
    standing("Clutter/Pot/Bay", || {
        plants::pot(Terracotta, 200, 340) + rod(Bark, 18, 600).up(280) + clump(&[Yew, Holly, Fern], 4, 290).up(1000)
    }),
    standing("Clutter/Bucket/Wood", || bucket(Teak)),
    standing("Clutter/Bucket/Tin", || bucket(Steel)),
    standing("Clutter/Churn", || {
        lathe(Steel, &[(0, 0), (170, 0), (170, 440), (100, 560), (100, 630), (125, 660), (110, 690), (0, 705)])
            + hoop(Iron, 170, 9).up(20).tiers(2, 410)
            + bow(Iron, 7, 100, 70).pitch(-25).at(0, 500, 125).fore_and_aft().yaw(90)
    }),
    standing("Clutter/Basket/Apples", || basket(&[Red, Red, Lime])),
    standing("Clutter/Basket/Turnips", || basket(&[Cream, Plum])),
    standing("Clutter/Wheelbarrow", wheelbarrow),
    standing("Clutter/Cartwheel", || wheel(Weathered, 480).pitch(-12)),
    standing("Clutter/HayBale/Fresh", || bale(Straw, Honey)),
    standing("Clutter/HayBale/Old", || bale(Manila, Cardboard)),
    standing("Clutter/WateringCan", || {
        drum(Verdigris, 105, 250).top(spot(Black, 55))
            + tube(Verdigris, 15, &[(90, 50, 0), (310, 260, 0)])
            + drum(Brass, 36, 26).taper(45, 100).roll(-46).at(305, 255, 0)
            + tube(Verdigris, 8, &[(-100, 60, 0), (-175, 140, 0), (-170, 270, 0), (-50, 345, 0), (75, 245, 0)])
    }),
    standing("Clutter/Broom", || {
        (rough(&[Straw], 1, 12, 14, &[(0, 0), (130, 0), (40, 400), (48, 470), (0, 470)])
            + hoop(Walnut, 44, 9).up(380).tiers(2, 35)
            + rod(Oak, 15, 950).up(450))
        .pitch(-10)
    }),
    standing("Clutter/Trough/Stone", || trough(Granite, 70)),
    standing("Clutter/Trough/Wood", || trough(Weathered, 40) + slab(Iron, 50, 396, 8).row(2, 900).file(2, 464)),
    standing("Clutter/ChoppingBlock", chopping_block),
    standing("Clutter/Log/Long", || {
        log(170, 1500).yaw(90)
            + tube(Bark, 50, &[(200, 60, 0), (330, 250, 60)])
            + clump(&[Moss], 2, 140).stretch(220, 90, 100).at(-300, 80, 25)
    }),
    standing("Clutter/Log/Stump", || log(210, 420).pitch(90)),
    standing("Clutter/Pumpkin/Large", || pumpkin(Orange)),
    standing("Clutter/Pumpkin/Pair", || pumpkin(Amber).scale(80) + pumpkin(Cream).scale(55).at(300, 0, 90)),
    standing("Clutter/Beehive/Skep", || {
        let coil = |i| hoop(Straw, cycle(&[200, 204, 200, 190, 170, 140, 98, 44], i), 36).up(330 + 50 * i);
        log(250, 300).pitch(90).up(150) + each(8, coil) + bead(Straw, 50).up(690) + knob(Black, 34, 50).at(0, 335, 192)
    }),
    standing("Clutter/Beehive/Box", || {
        block(Weathered, 50, 220, 50).at(170, 0, 170).four()
            + block(White, 480, 150, 480).taper(100, 90).up(220).tiers(3, 150)
            + prism(Slate, 540, &[(-270, 670), (270, 670), (270, 700), (0, 790), (-270, 700)])
            + slab(Black, 180, 22, 10).at(0, 235, 238)
            + block(Oak, 260, 14, 90).at(0, 219, 280)
    }),
];

fn barrel(woods: [Swatch; 3], radius: i32, height: i32) -> Shape {
    let girth = |share: f32| radius as f32 * (0.8 + 0.8 * share * (1.0 - share));
    let wall = |around: f32, share: f32, proud: f32| {
        let (sin, cos) = sin_cos(around * 360.0);
        glam::Vec3::new(sin, 0.0, cos) * (girth(share) + proud) + glam::Vec3::Y * share * height as f32
    };
    let band = |i| cloth((16, 1), |_, _| Iron, |u, v| wall(u, cycle(&[0.06, 0.26, 0.68, 0.88], i) + 0.06 * v, 6.0));
    cloth((16, 6), |stave, _| cycle(&woods, stave * 5 / 3), |u, v| wall(u, v, 0.0))
        + each(4, band)
        + rod(woods[1], radius * 79 / 100, height + 1).top(patch(Walnut, 5, radius * 14 / 10).row(3, radius * 3 / 8))
}

/// Boards in a braced frame. The lid is one level face, so that another can stand on it.
pub fn packing_case(boards: Swatch, battens: Swatch, width: i32, height: i32, depth: i32) -> Shape {
    let side = |span: i32| {
        frame(battens, span, height, 20, 56)
            + beam(battens, 50, (45 - span / 2, 45), (span / 2 - 45, height - 45)).stretch(100, 100, 28)
            + patch(Walnut, span - 112, 5).tiers(3, height / 4).at(0, height / 4, -4)
    };
    slab(boards, width - 40, height, depth - 40).top(patch(Walnut, width - 40, 5).up(-depth / 4).tiers(3, depth / 4))
        + slab(boards, width - 28, height - 20, depth - 28).up(10)
        + side(width).at(0, 0, depth / 2 - 10).around(2)
        + side(depth - 40).at(0, 0, width / 2 - 10).around(2).yaw(90)
}

/// Along Z and centred on the origin, with sawn ends.
pub fn log(radius: i32, length: i32) -> Shape {
    let round =
        |swatch, radius, half: i32| limb(swatch, 7, &[(point(0, 0, -half), radius), (point(0, 0, half), radius)]);
    round(Bark, radius, length / 2 - 2) + round(if radius % 3 == 0 { Oak } else { Pine }, radius * 5 / 6, length / 2)
}

/// Rows of logs with their ends to the front. Each row has `fewer` less than the one under it.
pub fn firewood(across: i32, rows: i32, fewer: i32) -> Shape {
    each(rows, |row| {
        let count = across - if fewer == 0 { row % 2 } else { row * fewer };
        each(count, |i| {
            let place = point((2 * i - count + 1) * 80, 76 + row * 132, vary(row, i, -30, 30));
            log(vary(row + 9, i, 72, 86), 420 + row * 2 + i).roll(i * 50 + row * 20).moved(place)
        })
    })
}

/// Rails and corner posts to hold [`firewood`].
pub fn rack(width: i32, height: i32) -> Shape {
    (block(Weathered, 56, height, 56).row(2, width - 40) + slab(Weathered, width, 50, 44)).file(2, 300)
}

fn bench(frame: Swatch, seat: Swatch) -> Shape {
    let end = [(-180, 0), (-70, 0), (0, 110), (70, 0), (180, 0), (150, 405), (-150, 405)];
    section(frame, 50, &end).row(2, 1100) + block(frame, 1200, 70, 36).up(220) + block(seat, 1400, 45, 390).up(405)
}

/// A mound of leaves dotted with blooms, centred on the origin.
pub fn posy(petals: Swatch, seed: i32, radius: i32) -> Shape {
    let bloom = |i| lump(&[petals], i, radius / 5).up(radius * 9 / 10).pitch(12 + i * 6).yaw(i * GOLDEN_ANGLE + seed);
    clump(&[Holly, Fern], seed, radius) + each(13, bloom)
}

/// Fruit or roots piled on a circle.
pub fn heap(skins: &[Swatch], radius: i32, size: i32) -> Shape {
    let place = |i: i32| bearing(i * GOLDEN_ANGLE, radius * (i * 10_000 / 13).isqrt() / 100, size - size * i / 12);
    each(14, |i| lump(&[cycle(skins, i)], i, size).moved(place(i)))
}

pub fn bucket(body: Swatch) -> Shape {
    painted(&[(body, &[(0, 0), (115, 0), (150, 280), (138, 280), (130, 210)]), (Water, &[(0, 210)])])
        + hoop(Iron, 122, 7).up(50)
        + hoop(Iron, 145, 7).up(235)
        + bow(Iron, 5, 304, 170).pitch(-115).up(250)
}

pub fn basket(skins: &[Swatch]) -> Shape {
    lathe(Cardboard, &[(0, 0), (165, 0), (210, 210), (0, 210)])
        + each(4, |i| hoop(cycle(&[Crust, Manila], i), 172 + 13 * i, 15).up(35 + 62 * i))
        + bow(Manila, 10, 130, 80).pitch(-80).at(0, 220, 210).fore_and_aft().yaw(90)
        + heap(skins, 160, 46).up(220)
}

/// Facing +Z, with its hub at the origin.
pub fn wheel(wood: Swatch, radius: i32) -> Shape {
    let (inner, rim) = (radius * 84 / 100, radius - 10);
    (painted(&[
        (wood, &[(inner, -25), (rim, -25)]),
        (Iron, &[(radius, -25), (radius, 25), (rim, 25)]),
        (wood, &[(inner, 25), (inner, -25)]),
    ]) + slab(wood, 30, 26, inner).at(0, -13, inner / 2 + 4).around(10)
        + drum(wood, radius / 6, 120).up(-60)
        + rod(Iron, radius / 14, 140).up(-70))
    .pitch(90)
}

fn wheelbarrow() -> Shape {
    let shaft = beam(Weathered, 42, (-800, 540), (520, 200)) + beam(Weathered, 38, (-380, 0), (-330, 420));
    shaft.yaw(7).at(0, 0, 130).fore_and_aft()
        + (tray(Teal, 720, 260, 540, 22).taper(72, 100) + clump(&[Soil], 3, 280).stretch(98, 45, 72).up(190))
            .roll(-10)
            .at(-90, 370, 0)
        + wheel(Oak, 200).at(500, 200, 0)
}

pub fn bale(hay: Swatch, dark: Swatch) -> Shape {
    let straws = |span: i32, across: i32| {
        let (rows, columns) = (across / 24, span / 220);
        each(rows * columns, |i| {
            let (cell, length) = (span / columns, vary(2, i, 70, 150));
            let x = (2 * (i % columns) + 1 - columns) * cell / 2 + vary(1, i, length - 210, 210 - length) / 2;
            mark(
                cycle(&[dark, Cream, dark], vary(5, i, 0, 2)),
                &[(-length / 2, -8), (length / 2, vary(6, i, -8, 8)), (-length / 2, 6)],
            )
            .roll(vary(7, i, 0, 1) * 180)
            .at(x, (2 * (i / columns) + 1 - rows) * 11, 0)
        })
    };
    let wisp = |i| leaf(hay, 90, 22).roll(vary(3, i, -125, -55)).at(425, 70 + i * 27, vary(4, i, -190, 190));
    soft(hay, 900, 360, 460, 3).top(straws(900, 460))
        + (straws(900, 360).at(0, 180, 230) + straws(460, 360).at(0, 180, 450).yaw(90) + each(7, wisp)).around(2)
        + slab(Chestnut, 14, 361, 464).row(2, 440)
}

fn trough(sides: Swatch, wall: i32) -> Shape {
    tray(sides, 1300, 400, 460, wall) + slab(Water, 1300 - wall, 10, 460 - wall).up(320)
}

pub fn chopping_block() -> Shape {
    let axe = prism(Iron, 22, &[(-75, 0), (75, 0), (35, 110), (35, 170), (-35, 170), (-35, 110)])
        + tube(Oak, 16, &[(-50, 135, 0), (560, 135, 0)]);
    log(230, 440).pitch(90).up(220) + axe.roll(28).at(0, 410, 0) + log(61, 300).yaw(70).at(-60, 58, 320)
}

pub fn pumpkin(skin: Swatch) -> Shape {
    let lobe = ball(skin, 33).stretch(270, 440, 400).at(0, 0, 85);
    lobe.around(8) + tube(Olive, 16, &[(0, 230, 0), (4, 310, 0), (36, 350, 0)])
}
