//! What stands free, with smaller things composed about it.

use super::{clutter::*, fittings::*, undergrowth::*};
use crate::{furniture::joinery::baluster, shape::*};

pub const PIECES: &[Entry] = &[
    standing("Well/Roofed", || {
        let gable = beam(Bark, 70, (-560, 1960), (560, 1960)).yaw(90) + block(Bark, 100, 1720, 110).up(640);
        well(&[Granite, Stone, Concrete])
            + gable.row(2, 1300)
            + pitched_roof(&[Brick, Terracotta], 1700, 820, 35).up(2400)
            + tube(Oak, 60, &[(-620, 1500, 0), (620, 1500, 0)])
            + tube(Manila, 76, &[(-140, 1500, 0), (140, 1500, 0)])
            + tube(Iron, 14, &[(620, 1500, 0), (790, 1500, 0), (810, 1280, 0), (940, 1270, 0)])
            + hanging_bucket(1500)
    }),
    standing("Well/Iron", || {
        let arch = [(640, 700), (640, 1600), (520, 1900), (280, 2060), (0, 2120)].map(|(x, y)| (x, y, 0));
        well(&[Stone, Putty, Grime])
            + (tube(Black, 20, &arch) + hoop(Black, 90, 10).pitch(90).at(130, 2200, 0)).pair()
            + wheel(Black, 400).scale(28).up(1990)
            + hanging_bucket(1900)
    }),
    standing("Stall/Fruit", || {
        stall(Red, |i| produce(cycle::<&[Swatch]>(&[&[Red], &[Lime, Yellow], &[Orange], &[Plum]], i)))
    }),
    standing("Stall/Bread", || {
        let cheeses = || {
            faceted(Yellow, 10, &[(170, 0), (180, 50), (170, 100), (0, 100)]).under(faceted(
                Gold,
                10,
                &[(130, 0), (130, 90), (0, 90)],
            ))
        };
        let loaves =
            |crust| tray(Oak, 440, 70, 600, 14) + clump(&[crust], 1, 62).stretch(290, 100, 100).up(85).file(4, 135);
        stall(Blue, |i| if i == 2 { cheeses() } else { loaves(cycle(&[Crust, Manila], i)) })
    }),
    standing("Stall/Flowers", || {
        stall(Forest, |i| {
            faceted(Steel, 8, &[(100, 0), (135, 200), (0, 200)])
                + posy(cycle(&[Red, Yellow, Lavender, Pink], i), i, 185).up(300)
        })
    }),
    standing("Woodpile/Open", || firewood(11, 6, 1).up(40) + slab(Weathered, 1900, 44, 60).file(2, 280)),
    standing("Woodpile/Roofed", || {
        firewood(8, 7, 0).up(50)
            + rack(1400, 1150)
            + section(Weathered, 60, &[(-300, 1130), (300, 1130), (-300, 1236)]).row(2, 1360)
            + tiles(&[Slate, Flint], 1640, 800).pitch(10).at(0, 1250, -400)
    }),
    standing("Garden/Beds", || {
        let bed = |crop: Shape| plot(2200, 800, 260) + crop.up(220);
        bed(cabbage().row(5, 400).file(2, 350)).at(0, 0, 600)
            + bed(bean_poles().row(2, 700).at(-350, 0, 0) + carrot().row(3, 200).file(3, 220).at(680, 0, 0))
                .at(0, 0, -600)
    }),
    standing("Garden/Scarecrow", || {
        plot(2200, 1900, 130)
            + (scarecrow().at(0, 0, -250)
                + cabbage().row(5, 400).at(0, 0, 620)
                + carrot().row(8, 240).at(0, 0, 200)
                + pumpkin(Orange).at(620, 0, -500)
                + rosette(&[Holly, Fern], 9, 420, 220).at(-620, 0, -500))
            .up(90)
    }),
    standing("Garden/Birdbath", || {
        let bloom = |i| posy(cycle(&[Pink, Paper, Lavender], i), i, 190).at(0, 190, 480).yaw(90 * i + 20);
        faceted(Granite, 12, &[(0, 0), (820, 0), (800, 120), (700, 120), (700, 80)])
            + faceted(Soil, 12, &[(700, 80), (0, 90)])
            + baluster(Stone, 110, 760).up(80)
            + painted(&[
                (Stone, &[(0, 820), (150, 830), (350, 940), (350, 970), (310, 970), (295, 945)]),
                (Water, &[(0, 945)]),
            ])
            + each(4, bloom)
    }),
    standing("Cart/Hay", || {
        cart(Weathered, bale(Straw, Honey).yaw(90).row(2, 560).under(bale(Straw, Honey).yaw(12).up(-2)))
    }),
    standing("Cart/Market", || {
        cart(
            Teal,
            packing_case(Oak, Teak, 560, 480, 520).yaw(8).at(-420, 0, 0)
                + produce(&[Red, Lime]).scale(140).at(350, 220, 0)
                + slab(Oak, 560, 220, 700).at(350, 0, 0),
        )
    }),
    standing("Stone/Small", || rock(1, 150, 170)),
    standing("Stone/Flat", || rock(2, 340, 220).stretch(115, 100, 85)),
    standing("Stone/Pair", || rock(3, 270, 400) + rock(4, 150, 190).at(300, 0, 150)),
    standing("Stone/Boulder", || rock(5, 540, 760) + rock(6, 140, 160).at(-330, 0, 430)),
    standing("Stone/Standing", || rock(7, 360, 1150).stretch(100, 100, 70)),
    standing("Fence/Picket", || {
        let picket = prism(White, 20, &[(-42, 60), (42, 60), (42, 860), (0, 940), (-42, 860)]);
        picket.row(13, 140).at(0, 0, 28)
            + slab(White, 1900, 70, 36).up(240).tiers(2, 440)
            + block(White, 90, 1000, 90).under(bead(White, 44).up(30)).row(2, 1910)
    }),
    standing("Fence/Rail", || {
        block(Weathered, 110, 1120, 110).row(2, 1890)
            + each(3, |i| block(Driftwood, 1980, 100, 36).roll(cycle(&[1, -1, 0], i)).at(0, 270 + 320 * i, 68))
    }),
    standing("Fence/Stone", || {
        let stone = |row: i32, i: i32| {
            let (width, x) = cycle(&[(500, i * 500 - 750), (400, i * 400 - 800)], row);
            soft(
                cycle(&[Granite, Stone, Flint], vary(row, i, 0, 2)),
                width,
                190,
                440 - 30 * row + vary(i, row, 0, 30),
                28,
            )
            .at(x, row * 180, 0)
        };
        each(4, |row| each(4 + row % 2, |i| stone(row, i)))
    }),
    standing("Signpost", || {
        let arm = |words| {
            prism(White, 28, &[(40, -80), (640, -80), (740, 0), (640, 80), (40, 80)])
                + text(Black, words, 90).at(0, 0, 14).around(2).at(370, 0, 0)
        };
        block(Bark, 110, 2300, 110).under(ball(White, 62))
            + arm("MARKET").yaw(12).up(2130)
            + arm("MILL").yaw(192).up(1930)
    }),
];

/// Courses of wedge-shaped stones round dark water.
fn well(stones: &[Swatch]) -> Shape {
    let stone = |row: i32, i: i32| {
        let outer = 730 + vary(row, i, 0, 24) + row / 3 * 36;
        let plan = [(-outer * 26 / 100, -outer), (outer * 26 / 100, -outer), (135, -520), (-135, -520)];
        cutout(cycle(stones, vary(i, row, 0, 2)), 186 - row / 3 * 60, &plan).up(row * 196).yaw(i * 30 + row * 15)
    };
    each(4, |row| each(12, |i| stone(row, i)))
        + painted(&[(Flint, &[(0, 2), (715, 2), (715, 690), (560, 690), (560, 420)]), (Water, &[(0, 420)])])
}

fn hanging_bucket(from: i32) -> Shape {
    rod(Manila, 9, from - 1230).up(1230) + bucket(Teak).up(830)
}

/// A counter under an awning, with four lots of goods.
fn stall(stripe: Swatch, goods: impl Fn(i32) -> Shape) -> Shape {
    let side = block(Teak, 70, 2080, 70).at(1060, 0, 560)
        + block(Teak, 70, 2440, 70).at(1060, 0, -620)
        + beam(Teak, 50, (-620, 2400), (560, 2040)).yaw(-90).at(1060, 0, 0);
    let board = |i| slab(cycle(&[Oak, Honey], i), 200, 740, 24).at(i * 206 - 927, 60, 560);
    side.pair()
        + each(10, board)
        + slab(Honey, 24, 740, 720).row(2, 2100).at(0, 60, 180)
        + block(Pine, 2220, 44, 860).at(0, 800, 220)
        + each(4, |i| goods(i).at(i * 490 - 735, 844, 250))
        + each(2, |i| packing_case(Pine, Oak, 480, 340, 500).under(goods(3 - 3 * i)).at(i * 1100 - 550, 0, 900))
        + slab(Teak, 2100, 56, 50).at(0, 2370, -620)
        + awning(stripe, 2400, 1600, 480).at(0, 2080, -700)
}

/// A tray of fruit, propped up to face the street.
fn produce(skins: &[Swatch]) -> Shape {
    (tray(Oak, 440, 100, 560, 14)
        + slab(skins[0], 410, 40, 530).up(30)
        + heap(skins, 150, 60).stretch(100, 100, 130).up(95))
    .pitch(12)
    .up(58)
        + slab(Teak, 400, 105, 40).at(0, 0, -230)
}

fn plot(width: i32, depth: i32, height: i32) -> Shape {
    fence(Weathered, width, height, depth, 40)
        + slab(Soil, width - 60, height - 42, depth - 60).up(2)
        + block(Bark, 70, height + 40, 70).at(width / 2 - 25, 0, depth / 2 - 25).four()
}

fn cabbage() -> Shape {
    lump(&[Spring, Sallow], 1, 95).up(90) + rosette(&[Fern, Spruce], 8, 200, 190)
}

fn carrot() -> Shape {
    bead(Orange, 28).up(8) + rosette(&[Meadow], 5, 210, 56).stretch(65, 125, 65)
}

fn bean_poles() -> Shape {
    let sprig =
        |i| blade(cycle(&[Fern, Meadow], i), 190, 140).pitch(60).yaw(i * 100).at(0, 130 + i * 140, 240 - i * 28);
    (tube(Manila, 9, &[(0, 0, 270), (0, 1500, -30)]) + each(8, sprig)).around(4)
}

fn scarecrow() -> Shape {
    let straw = || rosette(&[Straw], 6, 150, 36).stretch(60, 120, 60);
    let face = patch(Black, 24, 24).row(2, 84).up(20) + patch(Walnut, 90, 10).up(-40);
    let arm = limb(Blue, 6, &[(point(0, 1310, 0), 85), (point(560, 1290, 0), 62)]) + straw().roll(-90).at(540, 1290, 0);
    rod(Bark, 28, 1400)
        + arm.pair()
        + soft(Blue, 440, 620, 200, 50)
            .front(patch(Red, 100, 110).at(70, -110, 0) + spot(Brass, 13).tiers(3, 100))
            .up(780)
        + straw().roll(180).up(800).row(3, 130)
        + hoop(Red, 60, 26).up(1410)
        + soft(Manila, 240, 250, 230, 56).front(face).up(1420)
        + faceted(Straw, 10, &[(0, 0), (290, -20), (140, 40), (100, 170), (0, 185)]).roll(8).up(1640)
}

/// Two wheels and a prop, with its shafts towards +X.
fn cart(sides: Swatch, load: Shape) -> Shape {
    let shaft = beam(Bark, 64, (-820, 620), (2000, 620)).at(0, 0, 370) + wheel(Oak, 500).at(-100, 500, 600);
    let boards = fence(sides, 1660, 110, 1040, 30).up(715).tiers(2, 150);
    (shaft + slab(Bark, 50, 420, 40).row(3, 760).at(0, 620, 530)).fore_and_aft()
        + boards
        + slab(Honey, 1640, 44, 1020).up(652)
        + slab(Bark, 90, 130, 1080).at(-100, 460, 0)
        + slab(Bark, 50, 600, 50).file(2, 740).at(760, 0, 0)
        + load.up(696)
}

fn rock(seed: i32, radius: i32, height: i32) -> Shape {
    let profile = [(0, 0), (88, 0), (100, 32), (82, 70), (46, 92), (0, 100)];
    rough(
        &[Flint, Flint, Granite, Granite, Granite, Concrete],
        seed,
        7,
        17,
        &profile.map(|(r, y)| (r * radius / 100, y * height / 100)),
    )
}
