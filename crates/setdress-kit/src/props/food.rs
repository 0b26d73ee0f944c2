//! Fresh and cooked food, and what it is carried in.

use crate::shape::*;

pub const PIECES: &[Entry] = &[
    handheld("Product/Fruit/Apple/Red", || apple(Red)),
    handheld("Product/Fruit/Apple/Green", || apple(Lime)),
    handheld("Product/Fruit/Orange", || ball(Orange, 37).under(rod(Forest, 4, 1))),
    handheld("Product/Fruit/Lemon", || {
        lathe(Yellow, &[(0, 0), (7, 7), (22, 18), (28, 42), (22, 66), (7, 77), (0, 84)]).flat()
    }),
    handheld("Product/Fruit/Pear", || {
        lathe(Lime, &[(0, 0), (22, 2), (34, 26), (29, 50), (16, 72), (11, 90), (0, 95)]).under(stalk())
    }),
    handheld("Product/Fruit/Banana", || banana().at(-16, 0, 0) + banana().yaw(8).at(14, 0, 0)),
    handheld("Product/Vegetable/Tomato", || {
        ball(Red, 33).stretch(100, 84, 100) + leaf(Green, 20, 8).pitch(80).up(55).around(5)
    }),
    handheld("Product/Vegetable/Carrot", || {
        (lathe(Orange, &[(0, 0), (7, 10), (16, 130), (12, 142), (0, 144)]) + leaf(Green, 52, 16).up(140).around(3))
            .flat()
    }),
    handheld("Product/Vegetable/Cabbage", cabbage),
    handheld("Product/Vegetable/Potato", || ball(Cardboard, 28).stretch(110, 88, 150)),
    handheld("Product/Vegetable/Onion", || lathe(Crust, &[(0, 0), (22, 3), (36, 28), (27, 54), (7, 68), (0, 86)])),
    handheld("Product/Vegetable/Aubergine", || {
        painted(&[
            (Plum, &[(0, 0), (24, 8), (36, 44), (30, 96), (21, 134)]),
            (Green, &[(17, 152), (5, 160), (4, 178), (0, 178)]),
        ])
        .flat()
    }),
    handheld("Product/Loaf/Tin", || {
        soft(Manila, 210, 76, 104, 8)
            + soft(Crust, 222, 60, 118, 24).top(patch(Cream, 12, 56).roll(-25).row(4, 42)).up(56)
    }),
    handheld("Product/Loaf/Cob", || {
        lathe(Crust, &[(0, 0), (78, 0), (90, 24), (74, 62), (44, 80), (0, 80)])
            .top(patch(Cream, 76, 12) + patch(Cream, 12, 76))
    }),
    handheld("Product/Loaf/Baguette", || soft(Crust, 440, 50, 66, 20).top(patch(Cream, 46, 9).roll(20).row(5, 76))),
    handheld("Product/Cheese", || {
        cutout(Yellow, 55, &[(-60, -42), (66, 0), (-60, 42), (-68, 0)])
            .top(spot(Mustard, 8).at(-34, 12, 0) + spot(Mustard, 6).at(4, -6, 0))
    }),
    handheld("Product/Cake/Chocolate", || cake(Walnut, Cream, Coffee)),
    handheld("Product/Cake/Sponge", || cake(Manila, Red, Paper)),
    handheld("Product/Cake/Strawberry", || cake(Pink, Paper, Pink)),
    handheld("Product/Pastry/Slice", slice),
    handheld("Product/Pastry/Croissant", croissant),
    handheld("Product/Pastry/Muffin", || {
        painted(&[(Paper, &[(0, 0), (24, 0), (32, 36)]), (Crust, &[(40, 40), (34, 58), (16, 70), (0, 72)])])
            + ball(Plum, 6).at(22, 58, 0).around(4)
    }),
    handheld("Product/Pastry/Cupcake", || {
        painted(&[(Sky, &[(0, 0), (22, 0), (30, 32)]), (Pink, &[(33, 40), (22, 48), (23, 54), (10, 66), (0, 70)])])
            + ball(Red, 8).up(66)
    }),
    handheld("Product/Pastry/Doughnut", || {
        painted(&[(Crust, &[(14, 14), (20, 0), (38, 0), (46, 14)]), (Pink, &[(41, 26), (30, 31), (19, 26), (14, 14)])])
    }),
    handheld("Product/Meal/Sandwich", || {
        each(5, |i| {
            cutout(cycle(&[Cream, Lime, Pink, Yellow, Cream], i), 7, &[(-56, -28), (56, -28), (0, 34)])
                .scale(100 + i % 2 * 4)
                .up(7 * i)
        })
    }),
    handheld("Product/Meal/Pie", || {
        lathe(Crust, &[(0, 0), (42, 0), (52, 30), (56, 32), (54, 38), (46, 37), (24, 46), (0, 46)])
            .top(patch(Soil, 4, 20).row(3, 11))
    }),
    handheld("Product/Meal/Breakfast", breakfast),
    handheld("Product/Meal/Pizza", || {
        cutout(Yellow, 6, &[(0, -66), (44, 46), (-44, 46)]).top(spot(Red, 10).row(2, 36).up(34) + spot(Red, 10).up(-4))
            + tube(Crust, 8, &[(-46, 8, -46), (0, 8, -52), (46, 8, -46)])
    }),
    handheld("Product/PizzaBox", || {
        block(Linen, 330, 42, 330).top(
            spot(Red, 125).front(spot(Linen, 113).front(text(Red, "PIZZA", 50)))
                + patch(Green, 300, 12).up(-146).tiers(2, 292),
        )
    }),
    handheld("Product/Takeaway", || {
        slab(Paper, 100, 100, 86).taper(74, 100).under(block(Paper, 98, 5, 84).top(spot(Red, 24)))
            + bow(Steel, 1, 100, 56).flat().up(90)
    }),
    standing("Product/Crate/Pine", || produce_crate(Pine)),
    standing("Product/Crate/Green", || produce_crate(Forest)),
    handheld("Product/Basket/Wicker", || {
        slab(Honey, 380, 6, 280)
            + each(6, |i| fence(cycle(&[Manila, Honey], i), 380 + 4 * i, 14, 280 + 4 * i, 10).up(6 + 14 * i))
    }),
];

fn stalk() -> Shape {
    tube(Walnut, 2, &[(0, -10, 0), (3, 10, 0)])
}

fn apple(skin: Swatch) -> Shape {
    lathe(skin, &[(0, 0), (17, 0), (32, 18), (37, 42), (30, 62), (15, 69), (0, 62)])
        .under(stalk() + leaf(Green, 24, 12).pitch(55))
}

fn banana() -> Shape {
    let tip = painted(&[(Yellow, &[(0, -4), (14, -4), (12, 14), (5, 32)]), (Walnut, &[(4, 40), (0, 40)])]);
    tube(Yellow, 15, &[(18, 15, -52), (5, 15, -28), (0, 15, 0), (5, 15, 28), (18, 15, 52)])
        + tip.pitch(90).yaw(32).at(18, 15, 52).fore_and_aft()
}

fn cake(sponge: Swatch, filling: Swatch, icing: Swatch) -> Shape {
    painted(&[
        (sponge, &[(0, 0), (104, 0), (104, 34)]),
        (filling, &[(106, 39), (104, 44)]),
        (sponge, &[(104, 74)]),
        (icing, &[(107, 78), (102, 90), (0, 90)]),
    ]) + lathe(Red, &[(0, 90), (11, 90), (12, 100), (0, 114)]).at(78, 0, 0).around(8)
}

fn slice() -> Shape {
    each(5, |i| {
        cutout(cycle(&[Walnut, Cream], i), 16 - i % 2 * 10, &[(-45, -30), (50, 0), (-45, 30)])
            .up(i / 2 * 22 + i % 2 * 16)
    }) + ball(Red, 9).at(-24, 58, 0)
}

fn breakfast() -> Shape {
    (drum(China, 36, 4) + ball(Yellow, 14).stretch(100, 50, 100).up(1)).at(-22, 0, 12)
        + soft(Chestnut, 20, 20, 84, 7).row(2, 22).at(38, 0, 0)
        + drum(Red, 17, 12).at(-14, 0, -42)
}

fn produce_crate(wood: Swatch) -> Shape {
    slab(wood, 420, 10, 320)
        + fence(wood, 420, 26, 320, 8).up(10).tiers(2, 38)
        + slab(Oak, 14, 62, 14).at(196, 10, 146).four()
        + patch(Paper, 90, 22).front(patch(Red, 50, 8)).at(0, 61, 160)
}

fn croissant() -> Shape {
    let fold = |i: i32| {
        let radius = 23 - 4 * i.abs();
        let band = painted(&[
            (Manila, &[(0, -15), (radius - 5, -14)]),
            (Crust, &[(radius, -5), (radius, 5), (radius - 5, 14)]),
            (Manila, &[(0, 15)]),
        ]);
        band.roll(90).at(0, radius, -42).yaw(29 * i)
    };
    each(7, |i| fold(i - 3))
}

fn cabbage() -> Shape {
    let outer = lathe(Green, &[(0, 44), (46, 38), (36, 52), (18, 61), (0, 64)]);
    (ball(Lime, 58).up(-58) + outer.clone().pitch(68).around(3) + outer.scale(106).pitch(108).yaw(60).around(3))
        .stretch(100, 92, 100)
}
