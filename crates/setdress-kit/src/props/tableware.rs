//! What people eat and drink from.

use crate::shape::*;

pub const PIECES: &[Entry] = &[
    handheld("Product/Mug/Plain", || mug(China, China, Coffee)),
    handheld("Product/Mug/Red", || mug(Red, China, Coffee)),
    handheld("Product/Mug/Teal", || mug(Teal, Teal, China)),
    handheld("Product/Mug/Yellow", || mug(Yellow, Yellow, Crust)),
    handheld("Product/Mug/Striped", || mug(China, Blue, Crust)),
    handheld("Product/Mug/Navy", || mug(Navy, Navy, China)),
    handheld("Product/Cup/Coffee", || cup(China, Coffee)),
    handheld("Product/Cup/Latte", || cup(Teal, Crust) + spot(Cream, 17).flat().up(50)),
    handheld("Product/Cup/Tea", || cup(China, Ale)),
    handheld("Product/Saucer/White", || dish(China, China, 67, 80, 13)),
    handheld("Product/Saucer/Teal", || dish(China, Teal, 67, 80, 13)),
    handheld("Product/PaperCup", paper_cup),
    handheld("Product/Plate/White", || dish(China, China, 90, 125, 18)),
    handheld("Product/Plate/Blue", || dish(China, Blue, 90, 125, 18)),
    handheld("Product/Plate/Sage", || dish(Sage, Cream, 90, 125, 18)),
    handheld("Product/SidePlate/White", || dish(China, China, 76, 95, 14)),
    handheld("Product/SidePlate/Gilt", || dish(China, Mustard, 76, 95, 14)),
    handheld("Product/Bowl/White", || dish(China, Blue, 38, 80, 56)),
    handheld("Product/Bowl/Terracotta", || dish(Terracotta, Cream, 38, 80, 56)),
    handheld("Product/Bowl/Teal", || dish(Teal, China, 38, 80, 56)),
    handheld("Product/FruitBowl/Wood", || dish(Teak, Oak, 114, 155, 55)),
    handheld("Product/FruitBowl/Blue", || dish(China, Blue, 114, 155, 55)),
    handheld("Product/CakeStand", cake_stand),
    handheld("Product/Tray/Wood", || serving_tray(Teak)),
    handheld("Product/Tray/Red", || serving_tray(Burgundy)),
    handheld("Product/Coaster/Cork", || rod(Cardboard, 72, 4).top(spot(Manila, 62))),
    handheld("Product/Coaster/Slate", || block(Slate, 130, 6, 130)),
    handheld("Product/Fork", fork),
    handheld("Product/Knife", knife),
    handheld("Product/Spoon/Table", spoon),
    handheld("Product/Spoon/Tea", || spoon().scale(70)),
    handheld("Product/Napkin/Linen", || slab(Linen, 95, 5, 180).top(patch(Blue, 5, 180).row(2, 66))),
    handheld("Product/Napkin/Red", || slab(Red, 95, 5, 180).top(patch(Paper, 5, 180).row(2, 66))),
    handheld("Product/NapkinHolder", || block(Steel, 110, 70, 50) + slab(Paper, 96, 40, 30).up(66)),
    handheld("Product/Glass/Tumbler/Empty", || tumbler(Glass)),
    handheld("Product/Glass/Tumbler/Juice", || tumbler(Orange)),
    handheld("Product/Glass/Tumbler/Whisky", || tumbler(Ale).stretch(100, 75, 100)),
    handheld("Product/Glass/Wine/Empty", || wine_glass(Glass)),
    handheld("Product/Glass/Wine/Red", || wine_glass(Wine)),
    handheld("Product/Glass/Wine/White", || wine_glass(Manila)),
    handheld("Product/Glass/Pint/Ale", || pint(Ale, 122)),
    handheld("Product/Glass/Pint/Stout", || pint(Coffee, 118)),
    handheld("Product/Glass/Pint/Lager", || pint(Mustard, 84)),
    handheld("Product/Glass/Pint/Empty", || lathe(Glass, &[(0, 0), (29, 0), (41, 148), (39, 148), (27, 10), (0, 10)])),
    handheld("Product/Teapot/Brown", || teapot(BottleBrown)),
    handheld("Product/Teapot/Teal", || teapot(Teal)),
    handheld("Product/Jug/Milk", || jug(China)),
    handheld("Product/Jug/Steel", || jug(Steel)),
    handheld("Product/SugarBowl", sugar_bowl),
    handheld("Product/Cruet/Salt", || cruet(China)),
    handheld("Product/Cruet/Pepper", || cruet(Walnut)),
];

/// An upright handle on the +X side of a pot, with its middle at `(x, y)`.
pub fn ear(swatch: Swatch, wire: i32, height: i32, reach: i32, (x, y): (i32, i32)) -> Shape {
    bow(swatch, wire, height, reach).roll(90).yaw(90).at(x, y, 0)
}

fn mug(glaze: Swatch, band: Swatch, drink: Swatch) -> Shape {
    let level = if drink == China { 8 } else { 72 };
    painted(&[
        (glaze, &[(0, 0), (36, 0), (40, 6), (40, 58)]),
        (band, &[(40, 74)]),
        (glaze, &[(40, 94)]),
        (China, &[(36, 94), (36, level)]),
        (drink, &[(0, level)]),
    ]) + ear(glaze, 6, 52, 28, (38, 48))
}

fn cup(glaze: Swatch, drink: Swatch) -> Shape {
    painted(&[(glaze, &[(0, 0), (20, 0), (33, 18), (39, 58)]), (China, &[(36, 58), (35, 50)]), (drink, &[(0, 50)])])
        + tube(glaze, 3, &[(37, 48, 0), (50, 49, 0), (55, 38, 0), (48, 26, 0), (32, 20, 0)])
}

fn paper_cup() -> Shape {
    painted(&[
        (Paper, &[(0, 0), (28, 0), (32, 34)]),
        (Cardboard, &[(34, 34), (39, 84), (37, 84)]),
        (Paper, &[(40, 110)]),
        (Charcoal, &[(43, 110), (43, 117), (37, 118), (35, 127), (0, 127)]),
    ])
}

/// A flat floor and a thin, straight wall, so that dishes nest.
fn dish(glaze: Swatch, rim: Swatch, floor: i32, radius: i32, height: i32) -> Shape {
    let band = (floor + (radius - floor) * 3 / 4, 4 + (height - 4) * 3 / 4);
    painted(&[
        (glaze, &[(0, 0), (floor + 1, 0), (radius + 1, height - 3)]),
        (rim, &[(radius, height), band]),
        (glaze, &[(floor, 4), (0, 4)]),
    ])
}

fn cake_stand() -> Shape {
    lathe(
        China,
        &[
            (0, 0),
            (70, 0),
            (66, 8),
            (22, 26),
            (16, 66),
            (45, 84),
            (142, 88),
            (148, 102),
            (143, 102),
            (138, 96),
            (0, 96),
        ],
    )
}

fn serving_tray(swatch: Swatch) -> Shape {
    tray(swatch, 470, 30, 340, 8) + bow(Brass, 4, 110, 22).flat().yaw(90).row(2, 462).up(28)
}

/// A cutlery handle, from the origin towards +Z.
fn handle() -> Shape {
    cutout(Steel, 3, &[(-4, 0), (-9, -105), (-5, -116), (5, -116), (9, -105), (4, 0)])
}

fn fork() -> Shape {
    handle()
        + cutout(Steel, 3, &[(-4, 0), (4, 0), (13, 18), (13, 32), (-13, 32), (-13, 18)])
        + slab(Steel, 4, 3, 42).row(4, 7).at(0, 0, -53)
}

fn knife() -> Shape {
    handle() + cutout(Steel, 2, &[(4, 0), (5, 100), (-3, 96), (-12, 72), (-13, 10), (-4, 0)])
}

fn spoon() -> Shape {
    handle() + lathe(Steel, &[(0, 0), (12, 0), (21, 7), (19, 7), (11, 2), (0, 2)]).stretch(100, 100, 150).at(0, 0, -24)
}

fn tumbler(drink: Swatch) -> Shape {
    painted(&[
        (Glass, &[(0, 0), (30, 0), (31, 10)]),
        (drink, &[(34, 66)]),
        (Glass, &[(36, 104), (34, 104), (32, 66)]),
        (drink, &[(0, 66)]),
    ])
}

fn wine_glass(drink: Swatch) -> Shape {
    painted(&[
        (Glass, &[(0, 0), (33, 0), (4, 7), (4, 78)]),
        (drink, &[(21, 86), (34, 103), (39, 124)]),
        (Glass, &[(38, 148), (31, 180), (29, 180), (36, 148), (37, 124)]),
        (drink, &[(0, 124)]),
    ])
}

/// Beer up to `level`, under its head.
fn pint(beer: Swatch, level: i32) -> Shape {
    let (radius, head) = (29 + level * 12 / 148, level + level / 7);
    painted(&[
        (Glass, &[(0, 0), (29, 0), (30, 8)]),
        (beer, &[(radius, level)]),
        (Paper, &[(radius + 1, head)]),
        (Glass, &[(41, 148), (39, 148), (radius - 1, head)]),
        (Paper, &[(0, head)]),
    ])
}

fn teapot(glaze: Swatch) -> Shape {
    painted(&[
        (glaze, &[(0, 0), (44, 0), (64, 24), (69, 56), (60, 90), (40, 108)]),
        (Cream, &[(38, 113), (8, 123), (13, 136), (0, 141)]),
    ]) + ear(glaze, 7, 62, 46, (56, 60))
        + tube(glaze, 11, &[(-55, 36, 0), (-86, 52, 0), (-98, 88, 0), (-114, 104, 0)])
}

fn jug(swatch: Swatch) -> Shape {
    painted(&[(swatch, &[(0, 0), (34, 0), (39, 26), (29, 74), (33, 96), (30, 96), (27, 74)]), (Paper, &[(0, 74)])])
        + ear(swatch, 4, 48, 28, (30, 56))
        + prism(swatch, 16, &[(-46, 97), (-29, 74), (-30, 97)])
}

fn sugar_bowl() -> Shape {
    lathe(China, &[(0, 0), (26, 0), (43, 22), (44, 52), (41, 52), (40, 42), (0, 42)])
        + slab(Manila, 16, 16, 16).roll(20).at(19, 41, 0).around(4)
}

fn cruet(swatch: Swatch) -> Shape {
    painted(&[(swatch, &[(0, 0), (22, 0), (22, 14), (14, 48), (18, 70)]), (Steel, &[(18, 80), (11, 90), (0, 92)])])
}
