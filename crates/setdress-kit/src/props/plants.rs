//! Pot plants and flowers.

use crate::shape::*;

pub const PIECES: &[Entry] = &[
    handheld("Product/Plant/Fern", || pot(Terracotta, 62, 110) + rosette(&[Green, Green, Lime], 190, 52, 46).up(95)),
    handheld("Product/Plant/Snake", || pot(White, 58, 110) + rosette(&[Forest, Green], 270, 42, 12).up(95)),
    handheld("Product/Plant/Succulent", || pot(Teal, 44, 62) + rosette(&[Sage], 68, 34, 58).up(54)),
    handheld("Product/Plant/Rubber", || pot(Cream, 66, 120) + tree(230, 105).up(105)),
    handheld("Product/Plant/Cactus", cactus),
    handheld("Product/DeadPlant", || pot(Terracotta, 62, 110) + rosette(&[Cardboard, Driftwood], 130, 24, 68).up(100)),
    handheld("Product/Vase/Tulips", || vase(China) + flowers(Red, 5)),
    handheld("Product/Vase/Daffodils", || vase(Blue) + flowers(Yellow, 6)),
    handheld("Product/Vase/Bud", || (vase(Teal) + flowers(Pink, 2)).scale(60)),
];

/// Filled with soil to seven eighths of its height.
pub fn pot(clay: Swatch, radius: i32, height: i32) -> Shape {
    let (inner, soil) = (radius * 9 / 10, height * 7 / 8);
    let wall = [
        (0, 0),
        (radius * 7 / 10, 0),
        (inner, height * 4 / 5),
        (radius, height * 4 / 5),
        (radius, height),
        (inner, height),
        (inner, soil),
    ];
    painted(&[(clay, &wall), (Soil, &[(0, soil)])])
}

/// Leaves from one point, of which the outermost lean by `spread` degrees.
pub fn rosette(shades: &[Swatch], length: i32, width: i32, spread: i32) -> Shape {
    each(15, |i| {
        leaf(cycle(shades, i), length - length * i / 50, width)
            .pitch(spread * i / 14 - 6)
            .at(0, 0, width * i / 40)
            .yaw(i * GOLDEN_ANGLE)
    })
}

/// Broad leaves up a stem.
pub fn tree(height: i32, length: i32) -> Shape {
    let count = 10 + height / 50;
    let sprig = |i| {
        leaf(cycle(&[Forest, Green, Green], i), length * (130 - 50 * i / count) / 100, length * 2 / 3)
            .pitch(68 - 50 * i / count)
    };
    rod(Walnut, 3 + height / 100, height)
        + each(count, |i| sprig(i).up(height / 3 + height * 2 * i / (3 * count - 3)).yaw(i * GOLDEN_ANGLE))
}

pub fn palm() -> Shape {
    let blades = each(7, |i| leaf(Green, 270 - 20 * i, 46).roll(-62 + 8 * i).up(62 * i).pair());
    let frond = |i| {
        let (reach, rise) = (40 + 14 * i, 900 - 55 * i);
        tube(Lime, 6, &[(0, 0, 0), (0, rise / 2, reach / 3), (0, rise, reach)])
            + (rod(Lime, 5, 400) + blades.clone()).pitch(14 + 7 * i).at(0, rise, reach)
    };
    each(8, |i| frond(i).yaw(i * GOLDEN_ANGLE))
}

fn cactus() -> Shape {
    let arm = tube(Green, 11, &[(0, 0, 0), (30, 2, 0), (42, 16, 0), (42, 44, 0)]) + ball(Green, 11).at(42, 33, 0);
    pot(Terracotta, 48, 76)
        + lathe(Green, &[(0, 60), (19, 60), (22, 170), (14, 194), (0, 200)])
        + arm.clone().up(108)
        + arm.yaw(180).up(128)
        + ball(Pink, 8).up(196)
}

fn vase(glaze: Swatch) -> Shape {
    lathe(glaze, &[(0, 0), (34, 0), (52, 50), (46, 100), (24, 150), (30, 175), (26, 175), (20, 150), (0, 150)])
}

fn flowers(petals: Swatch, count: i32) -> Shape {
    let bloom = lathe(petals, &[(0, 0), (14, 6), (19, 24), (13, 46), (0, 32)]);
    let stalk = |i| rod(Green, 2, 190 - 12 * i).under(bloom.clone()) + leaf(Green, 120, 24).pitch(16);
    each(count, |i| stalk(i).pitch(6 + 4 * i).up(140).yaw(i * GOLDEN_ANGLE))
}
