//! What tells one trade from another: the pub, the café, the shop and the police station.

use super::office::keypad;
use crate::shape::*;

pub const PIECES: &[Entry] = &[
    handheld("Product/BeerMat/Red", || slab(Red, 104, 2, 104).top(spot(Cream, 44).front(text(Red, "ALE", 28)))),
    handheld("Product/BeerMat/Green", || rod(Forest, 60, 2).top(spot(Cream, 50).front(text(Forest, "PUB", 28)))),
    handheld("Product/BeerMat/Black", || {
        slab(Black, 104, 2, 104).top(spot(Mustard, 44).front(text(Black, "STOUT", 18)))
    }),
    standing("Product/BeerPump/Single", || block(Walnut, 130, 24, 130).under(pump(Red))),
    standing("Product/BeerPump/Triple", || {
        block(Walnut, 440, 24, 130).under(each(3, |i| pump(cycle(&[Red, Forest, Blue], i)).at(145 * i - 145, 0, 0)))
    }),
    standing("Product/BeerTap", beer_tap),
    handheld("Product/BarTowel", || {
        slab(Forest, 460, 4, 220).top(text(Yellow, "BITTER", 64) + patch(Yellow, 440, 8).up(-90).tiers(2, 180))
    }),
    handheld("Product/IceBucket", || {
        painted(&[(Steel, &[(0, 0), (68, 0), (92, 170), (87, 170), (84, 150)]), (Mist, &[(0, 150)])])
            + slab(Paper, 30, 30, 30).roll(25).at(48, 146, 0).around(5)
    }),
    handheld("Product/Peanuts", || {
        lathe(Walnut, &[(0, 0), (32, 0), (54, 36), (50, 36), (0, 26)])
            + each(14, |i| ball(Manila, 7).stretch(150, 100, 100).at(10 + 2 * i, 30 - i / 5, 0).yaw(137 * i))
    }),
    handheld("Product/Dominoes", || {
        each(3, |i| {
            block(Cream, 48, 8, 24)
                .top(patch(Black, 1, 18) + spot(Black, 2).row(2, 10).row(2, 24).tiers(2, 10).up(-5))
                .yaw(20 * i)
                .at(8 * i, 0, 40 * i)
        })
    }),
    handheld("Product/Bell", || {
        drum(Black, 44, 12)
            .under(lathe(Brass, &[(0, 0), (40, 0), (34, 20), (16, 34), (3, 36), (3, 46), (8, 48), (0, 52)]))
    }),
    standing("Product/EspressoMachine", espresso_machine),
    standing("Product/CoffeeGrinder", grinder),
    handheld("Product/Menu", || {
        section(Teak, 110, &[(-24, 0), (24, 0), (14, 22), (-14, 22)])
            + slab(Cream, 100, 150, 2)
                .front(text(Burgundy, "MENU", 24).up(48) + writing(Slate, 76, 6, 14).up(-16))
                .up(18)
    }),
    handheld("Product/TipJar", || {
        lathe(
            Glass,
            &[(0, 0), (46, 0), (46, 104), (38, 118), (38, 132), (35, 132), (35, 118), (43, 102), (43, 4), (0, 4)],
        ) + drum(Brass, 41, 26).up(5)
            + patch(Paper, 70, 34).front(text(Black, "TIPS", 18)).wrapped(46).up(70)
    }),
    standing("Product/Till", till),
    handheld("Product/CardTerminal", card_terminal),
    standing("Product/Scales", scales),
    handheld("Product/PaperBag", || {
        tray(Cardboard, 200, 250, 130, 2).front(spot(Forest, 48))
            + soft(Crust, 54, 360, 46, 18).roll(-8).at(10, 8, 0)
            + leaf(Green, 150, 70).at(-50, 200, 0)
    }),
    handheld("Product/PriceCard", || {
        section(Charcoal, 90, &[(-22, 0), (22, 0), (0, 70)]) + text(Paper, "FRESH", 18).pitch(-17).at(0, 35, 12)
    }),
    handheld("Product/EvidenceBag/Knife", || {
        evidence_bag(cutout(Steel, 3, &[(-12, 0), (10, 0), (10, 90), (-8, 60)]) + block(Black, 20, 8, 66).at(0, 0, 33))
    }),
    handheld("Product/EvidenceBag/Phone", || evidence_bag(block(Black, 64, 8, 124).top(patch(Slate, 54, 104)))),
    handheld("Product/EvidenceBag/Cash", || evidence_bag(slab(Sage, 70, 8, 136).top(spot(Forest, 20)))),
    handheld("Product/EvidenceBox", || {
        block(Cardboard, 340, 200, 260)
            .front(patch(Red, 300, 64).front(text(Paper, "EVIDENCE", 42)))
            .top(patch(Red, 330, 50))
    }),
    handheld("Product/PoliceCap", police_cap),
    handheld("Product/Handcuffs", || {
        (hoop(Steel, 32, 4).at(62, 5, 0) + block(Steel, 22, 10, 38).at(32, 0, 0) + hoop(Iron, 8, 2).at(10, 5, 0)).pair()
    }),
    handheld("Product/WalkieTalkie", walkie_talkie),
    handheld("Product/Truncheon", || {
        lathe(Black, &[(0, 0), (17, 4), (12, 20), (12, 120), (19, 128), (17, 140), (19, 400), (0, 412)]).roll(90)
            + rod(Black, 12, 100).flat().at(-130, 0, 0)
    }),
    handheld("Product/Torch", || {
        painted(&[(Charcoal, &[(0, 0), (16, 0), (16, 150)]), (Steel, &[(26, 176), (26, 204)]), (Page, &[(0, 200)])])
            .flat()
    }),
    handheld("Product/CashBox", || {
        block(Forest, 250, 60, 180).front(knob(Brass, 10, 4)).under(block(Forest, 254, 26, 184))
            + bow(Brass, 4, 100, 22).flat().up(85)
    }),
    handheld("Product/Coins", || {
        each(3, |i| {
            each(4 + 3 * i, |j| rod(cycle(&[Steel, Copper, Brass], i), 13, 3).at(18 + j * j % 3, 3 * j, j % 2))
                .yaw(120 * i)
        })
    }),
    handheld("Product/GoldBar", || block(Brass, 170, 42, 74).taper(100, 82).top(text(Honey, "GOLD", 26))),
];

/// A hand pump with its clip to the customer.
fn pump(clip: Swatch) -> Shape {
    painted(&[
        (Brass, &[(0, 0), (44, 0), (40, 50), (20, 86), (12, 100), (12, 170)]),
        (Black, &[(17, 176), (15, 240), (25, 370), (19, 400)]),
        (Brass, &[(11, 420), (0, 432)]),
    ]) + knob(Brass, 46, 10).front(spot(clip, 40).front(text(Cream, "ALE", 24))).at(0, 160, 14)
        + tube(Steel, 6, &[(0, 50, -30), (0, 130, -56), (0, 150, -90), (0, 110, -108)])
}

fn beer_tap() -> Shape {
    let tap = |i| {
        knob(cycle(&[Blue, Red, Green], i), 36, 12).front(spot(Paper, 20)).at(0, 0, 28)
            + rod(Black, 11, 110).at(0, 20, -42)
            + tube(Steel, 8, &[(0, 20, -20), (0, 10, -56), (0, -56, -62)])
    };
    drum(Brass, 66, 20)
        + rod(Brass, 32, 310)
        + tube(Brass, 30, &[(-170, 320, 0), (170, 320, 0)])
        + each(3, |i| tap(i).at(120 * i - 120, 320, 0))
}

fn espresso_machine() -> Shape {
    let group = rod(Steel, 36, 60).up(20) + rod(Iron, 30, 24).up(-4) + tube(Black, 11, &[(0, 10, 28), (0, 2, 140)]);
    let gauge = knob(Steel, 26, 8).front(spot(Paper, 20).front(patch(Red, 3, 30).roll(35)));
    let cup = lathe(China, &[(0, 0), (20, 0), (32, 50), (28, 50), (0, 10)]);
    block(Steel, 640, 60, 460).top(patch(Black, 560, 8).tiers(7, 20).up(-200))
        + block(Steel, 620, 220, 250).at(0, 56, -100)
        + soft(Red, 650, 170, 380, 22)
            .front(gauge + spot(Cream, 9).row(4, 28).row(2, 320))
            .under(cup.clone().row(5, 100).file(2, 110))
            .at(0, 260, -44)
        + (group.up(184) + cup.up(60)).row(2, 280).at(0, 0, 96)
        + tube(Steel, 6, &[(280, 266, 110), (296, 200, 160), (304, 100, 176)]).pair()
}

fn grinder() -> Shape {
    block(Charcoal, 160, 30, 230)
        + soft(Charcoal, 150, 270, 150, 18).at(0, 20, -36)
        + block(Steel, 64, 90, 70).at(0, 160, 60)
        + painted(&[
            (Coffee, &[(0, 0), (30, 0), (78, 76), (80, 110)]),
            (Glass, &[(82, 170)]),
            (Black, &[(85, 170), (82, 184), (0, 190)]),
        ])
        .at(0, 288, -30)
}

fn till() -> Shape {
    let keys = keypad(White, 4, 4, 32).at(-10, 0, 0)
        + keypad(Red, 1, 4, 32).at(78, 0, 0)
        + keypad(Blue, 1, 4, 32).at(112, 0, 0);
    let display = block(Charcoal, 190, 76, 40).front(patch(Phosphor, 160, 46).front(text(Forest, "TOTAL", 30)));
    block(Charcoal, 380, 100, 390).front(patch(Slate, 350, 66).front(spot(Steel, 10)))
        + section(Putty, 350, &[(-180, 100), (175, 100), (175, 124), (-15, 184), (-180, 184)])
        + keys.pitch(18).at(20, 154, 80)
        + slab(Charcoal, 36, 60, 24).under(display).at(60, 184, -130)
        + slab(Paper, 56, 70, 2).pitch(-18).at(-110, 182, -70)
}

fn card_terminal() -> Shape {
    let buttons = each(3, |i| keypad(cycle(&[Red, Yellow, Green], i), 1, 1, 19).at(19 * i - 19, 0, 60));
    section(Charcoal, 80, &[(-82, 0), (82, 0), (82, 20), (-82, 49)])
        + (keypad(Putty, 3, 3, 19).at(0, 0, 22) + buttons + patch(Phosphor, 62, 46).flat().at(0, 0, -42))
            .pitch(10)
            .up(35)
        + slab(Blue, 54, 1, 40).at(0, 10, 98)
}

fn scales() -> Shape {
    let ticks = each(9, |i| patch(Black, 3, 14).up(56).roll(30 * i - 120));
    let dial = knob(Steel, 82, 14).front(spot(Paper, 72).front(ticks).front(patch(Red, 5, 62).up(24).roll(-35)));
    block(Red, 230, 20, 200).under(soft(Red, 200, 200, 150, 22).front(dial))
        + lathe(Brass, &[(0, 216), (16, 216), (16, 244), (100, 244), (145, 296), (141, 296), (98, 249), (0, 249)])
}

fn evidence_bag(exhibit: Shape) -> Shape {
    let label = patch(Red, 170, 34).front(text(Paper, "EVIDENCE", 24)).up(113)
        + patch(Paper, 56, 110).front(writing(Slate, 42, 6, 15)).at(50, -50, 0);
    slab(Mist, 170, 1, 260).under(exhibit.at(-30, 0, 24))
        + slab(Pane, 170, 10, 260).top(label).up(1).stretch(101, 100, 101)
}

fn police_cap() -> Shape {
    let check = |i| patch(cycle(&[Paper, Black], i + i / 2), 14, 14).at(i / 2 * 14 - 273, i % 2 * 14, 0);
    painted(&[(Black, &[(0, 0), (90, 0), (90, 46)]), (Navy, &[(126, 78), (124, 88), (70, 102), (0, 104)])])
        + each(80, check).wrapped(90).up(20)
        + lathe(Black, &[(0, 0), (92, 0), (90, 4), (60, 12), (0, 14)]).stretch(100, 100, 108).at(0, 0, 42)
        + slab(Steel, 26, 26, 6).up(-13).roll(45).front(knob(Steel, 13, 3)).at(0, 68, 126)
}

fn walkie_talkie() -> Shape {
    soft(Black, 60, 125, 38, 6).front(patch(Phosphor, 40, 24).up(34) + patch(Slate, 40, 4).tiers(6, 9).up(-42))
        + rod(Black, 6, 90).at(-17, 122, 0)
        + rod(Orange, 8, 16).at(15, 122, 0)
}
