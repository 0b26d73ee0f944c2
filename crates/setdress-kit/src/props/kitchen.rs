//! Pots, pans and worktop machines.

use super::{office::keypad, tableware::ear};
use crate::shape::*;

pub const PIECES: &[Entry] = &[
    handheld("Product/Kettle/Steel", || kettle(Steel)),
    handheld("Product/Kettle/Red", || kettle(Red)),
    handheld("Product/Toaster", toaster),
    standing("Product/Microwave", microwave),
    standing("Product/CoffeeMachine", coffee_machine),
    handheld("Product/Blender", blender),
    handheld("Product/ChoppingBoard/Oak", || block(Oak, 380, 20, 260)),
    handheld("Product/ChoppingBoard/Paddle", || {
        block(Pine, 320, 16, 220) + block(Pine, 110, 16, 50).top(spot(Soil, 9).at(30, 0, 0)).at(205, 0, 0)
    }),
    handheld("Product/KnifeBlock", knife_block),
    handheld("Product/KitchenKnife", || {
        cutout(Steel, 2, &[(-34, 0), (10, 0), (10, 190), (-18, 140), (-32, 70)]).up(6)
            + soft(Black, 24, 15, 115, 4).top(spot(Steel, 3).tiers(3, 30).up(-30)).at(-2, 0, 56)
    }),
    handheld("Product/Pot/Casserole", || casserole(Orange)),
    handheld("Product/Pot/Stock", || casserole(Steel).stretch(100, 150, 100)),
    handheld("Product/Pan/Sauce", || pan(Copper, Steel, 85, 95)),
    handheld("Product/Pan/Frying", || pan(Iron, Black, 125, 42)),
    handheld("Product/UtensilPot", || lathe(Cream, &[(0, 0), (56, 0), (60, 150), (55, 150), (52, 6), (0, 6)])),
    handheld("Product/Utensil/Spoon", || rod(Pine, 5, 230) + ball(Pine, 22).stretch(90, 150, 25).up(220)),
    handheld("Product/Utensil/Spatula", || rod(Black, 5, 210).under(block(Red, 40, 76, 6))),
    handheld("Product/Utensil/Whisk", || {
        rod(Steel, 7, 160) + tube(Steel, 1, &[(3, 158, 0), (19, 230, 0), (15, 262, 0), (0, 274, 0)]).around(6)
    }),
    handheld("Product/Canister/Tea", || canister(Sage, "TEA")),
    handheld("Product/Canister/Coffee", || canister(Terracotta, "COFFEE")),
    handheld("Product/Canister/Sugar", || canister(Sky, "SUGAR")),
    standing("Product/BreadBin", || {
        section(Cream, 360, &[(-110, 0), (110, 0), (110, 110), (84, 160), (30, 185), (-110, 185)])
            + text(Walnut, "BREAD", 46).at(0, 56, 110)
            + knob(Oak, 12, 22).at(0, 130, 96)
    }),
    handheld("Product/RollingPin", || {
        lathe(Pine, &[(0, 0), (12, 4), (9, 80), (27, 84), (27, 316), (9, 320), (12, 396), (0, 400)]).roll(90)
    }),
    handheld("Product/KitchenRoll", || drum(Oak, 68, 14).under(rod(Paper, 56, 225)).under(drum(Oak, 12, 36))),
    handheld("Product/Sponge", || block(Yellow, 95, 24, 64).under(block(Forest, 95, 8, 64))),
    handheld("Product/TeaTowel", || {
        block(Paper, 160, 12, 240).top(patch(Red, 8, 236).row(4, 36) + patch(Red, 156, 8).tiers(5, 44).up(-88))
    }),
];

fn kettle(body: Swatch) -> Shape {
    painted(&[
        (Black, &[(0, 0), (84, 0), (84, 20)]),
        (body, &[(80, 20), (78, 90), (60, 185)]),
        (Black, &[(52, 196), (12, 204), (16, 224), (0, 227)]),
    ]) + ear(Black, 11, 125, 62, (62, 112))
        + prism(body, 30, &[(-98, 186), (-68, 125), (-54, 186)])
        + patch(Sky, 14, 56).pitch(-2).at(0, 56, 80)
}

fn toaster() -> Shape {
    let toast = prism(Crust, 14, &[(-52, 0), (52, 0), (58, 36), (36, 54), (-36, 54), (-58, 36)]);
    slab(Black, 250, 12, 140).under(
        soft(Cream, 270, 165, 160, 24)
            .front(knob(Steel, 17, 12).up(-30))
            .top(patch(Black, 170, 28).tiers(2, 56).up(-28)),
    ) + toast.file(2, 56).up(170)
        + block(Black, 28, 14, 40).at(144, 115, 0)
}

fn microwave() -> Shape {
    let controls =
        patch(Phosphor, 70, 28).up(90) + keypad(Grey, 3, 3, 24).pitch(90).up(14) + knob(Steel, 24, 14).up(-74);
    soft(White, 470, 270, 340, 8).front(
        patch(Display, 310, 210).at(-62, 0, 0) + bow(Steel, 6, 180, 26).roll(90).at(108, 0, 0) + controls.at(175, 0, 0),
    )
}

fn coffee_machine() -> Shape {
    let jug = painted(&[
        (Coffee, &[(0, 0), (54, 0), (66, 40), (63, 74)]),
        (Glass, &[(46, 126)]),
        (Black, &[(50, 128), (48, 146), (0, 152)]),
    ]);
    block(Charcoal, 190, 34, 240).front(spot(Flame, 6).at(60, 0, 0))
        + block(Charcoal, 184, 200, 76).at(0, 30, -80)
        + soft(Charcoal, 190, 100, 230, 14).front(patch(Steel, 150, 40)).at(0, 215, -4)
        + (jug + ear(Black, 7, 86, 46, (52, 84))).at(0, 34, 36)
}

fn blender() -> Shape {
    soft(Red, 160, 130, 160, 16).taper(100, 76).under(painted(&[
        (Pink, &[(0, 0), (44, 0), (54, 100)]),
        (Glass, &[(64, 200)]),
        (Black, &[(67, 200), (67, 218), (22, 220), (20, 236), (0, 236)]),
    ])) + ear(Black, 7, 120, 46, (52, 245))
        + knob(Steel, 20, 22).at(0, 58, 62)
}

fn knife_block() -> Shape {
    let handles = block(Black, 14, 100, 24).row(3, 30).file(2, 42);
    section(Oak, 105, &[(-100, 0), (40, 0), (100, 150), (10, 210)]) + handles.pitch(33).at(0, 176, 53)
}

fn casserole(enamel: Swatch) -> Shape {
    painted(&[
        (enamel, &[(0, 0), (100, 0), (112, 14), (114, 104), (119, 106), (119, 114), (84, 130), (12, 138)]),
        (Black, &[(10, 148), (22, 156), (0, 162)]),
    ]) + bow(enamel, 7, 70, 38).yaw(90).at(106, 90, 0).pair()
}

fn pan(outside: Swatch, inside: Swatch, radius: i32, height: i32) -> Shape {
    painted(&[
        (outside, &[(0, 0), (radius - 14, 0), (radius - 4, 12), (radius, height)]),
        (inside, &[(radius - 4, height), (radius - 15, 5), (0, 5)]),
    ]) + soft(Walnut, 170, 16, 26, 5).at(82, 0, 0).roll(10).at(radius, height - 22, 0)
}

fn canister(enamel: Swatch, words: &str) -> Shape {
    rod(enamel, 54, 135).under(drum(Oak, 57, 18)).under(drum(Oak, 13, 14)) + text(Paper, words, 22).wrapped(54).up(72)
}
