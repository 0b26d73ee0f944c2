//! Lamps, flags, signs and what else is fixed to a front or stands in a street.

use glam::Vec3;

use super::clutter::posy;
use crate::shape::*;

pub const PIECES: &[Entry] = &[
    standing("Lamp/Lantern/Square", || lantern(Black, 4)),
    standing("Lamp/Lantern/Copper", || lantern(Verdigris, 6)),
    hung("Lamp/Wall", || {
        bracket(420).up(560) + rod(Black, 6, 60).at(0, 500, 330) + lantern(Black, 4).scale(80).at(0, 110, 330)
    }),
    standing("Post/Iron", || {
        let foot = [(0, 0), (120, 0), (120, 70), (82, 120), (72, 680), (88, 710), (50, 770)];
        painted(&[(Charcoal, &foot), (Charcoal, &[(36, 2480), (58, 2510), (38, 2550), (64, 2600), (0, 2600)])])
    }),
    standing("Post/Timber", || {
        soft(Granite, 230, 220, 230, 16).under(soft(Bark, 130, 2340, 130, 14)).under(block(Iron, 160, 40, 160))
    }),
    rooted("Flag/Cross", || flag(5600, 0.0, |x, y| if x == 4 || y == 2 { Yellow } else { Burgundy })),
    rooted("Flag/Stripes", || flag(6000, 0.0, |_, y| cycle(&[Red, White], y))),
    rooted("Flag/Pennant", || flag(5000, 0.9, |x, _| if x < 3 { White } else { Green })),
    hung("Sign/Inn", || shop_sign(Burgundy, "INN", tankard())),
    hung("Sign/Baker", || {
        let scores = patch(Cream, 14, 80).roll(-25).row(3, 70);
        shop_sign(Navy, "BAKER", spot(Crust, 80).stretch(190, 95, 100).front(scores))
    }),
    hung("Sign/Cobbler", || {
        let foot = mark(Manila, &[(-100, -90), (130, -90), (120, -45), (10, -5), (-100, -5)]);
        shop_sign(Forest, "BOOTS", foot + patch(Manila, 110, 110).at(-45, 50, 0))
    }),
    hung("Porch/Gabled", gabled_porch),
    hung("Porch/LeanTo", || {
        let side = block(White, 100, 2250, 100).at(850, 0, 1050)
            + beam(White, 70, (0, 2230), (1100, 2230)).yaw(-90).at(850, 0, 0)
            + beam(White, 56, (850, 1900), (540, 2230)).at(0, 0, 1050)
            + railing(White).at(850, 0, 0);
        side.pair()
            + block(White, 1900, 100, 90).at(0, 2200, 1050)
            + tiles(&[Slate, Flint], 2100, 1340).pitch(20).at(0, 2680, 0)
    }),
    hung("Awning", || awning(Red, 1800, 900, 450) + tube(Iron, 10, &[(880, -10, 0), (880, -10, 890)]).pair()),
    hung("WindowBox", || {
        let plant = |i| posy(cycle(&[Red, Pink, White, Magenta], i), i, 135).at(i * 210 - 315, 230, 25);
        tray(Forest, 900, 180, 220, 18) + slab(Soil, 870, 10, 190).up(150) + each(4, plant)
    }),
];

fn lantern(metal: Swatch, sides: i32) -> Shape {
    let spun = |swatch, profile: &[(i32, i32)]| faceted(swatch, sides, profile);
    let bar = tube(metal, 8, &[(0, 70, 92), (0, 330, 152)]).around(sides).yaw(180 / sides);
    spun(metal, &[(0, 0), (60, 0), (40, 30), (104, 55), (104, 75), (0, 75)])
        + spun(Lamplight, &[(90, 75), (150, 325)])
        + spun(metal, &[(0, 325), (184, 325), (184, 342), (60, 425), (44, 455), (0, 465)])
        + ball(metal, 19).up(460)
        + bar
}

/// A scrolled iron arm whose top bar runs out along +Z from the origin.
fn bracket(reach: i32) -> Shape {
    let stay = [(-300, 10), (-200, 50), (-90, reach / 3), (-15, reach * 6 / 10)].map(|(y, z)| (0, y, z));
    block(Black, 60, 420, 14).at(0, -340, 7)
        + tube(Black, 11, &[(0, 0, 5), (0, 0, reach)])
        + tube(Black, 8, &stay)
        + hoop(Black, 42, 6).roll(90).at(0, -56, 62)
        + bead(Black, 26).at(0, 0, reach)
}

/// It sticks out from the wall, to be read from along the street.
fn shop_sign(board: Swatch, words: &str, emblem: Shape) -> Shape {
    let face = (emblem.up(310) + text(Cream, words, 90).up(110)).at(0, 0, 12);
    let sign = slab(board, 520, 440, 24).up(20) + frame(Brass, 560, 480, 36, 24) + face.around(2);
    bracket(900) + (sign + rod(Black, 6, 90).up(480).row(2, 400)).yaw(90).at(0, -570, 590)
}

fn tankard() -> Shape {
    patch(Gold, 130, 160).front(spot(White, 34).row(3, 46).up(80))
        + patch(Gold, 50, 20).at(90, -45, 0).tiers(2, 80)
        + patch(Gold, 20, 100).at(120, -5, 0)
}

/// `taper` is the share of its height that the flag has lost at the fly.
fn flag(height: i32, taper: f32, dye: fn(i32, i32) -> Swatch) -> Shape {
    let place = |u: f32, v: f32| {
        let wave = sin_cos(u * 560.0 - v * 70.0).0;
        Vec3::new(28.0 + 1400.0 * u, (0.5 - v) * 880.0 * (1.0 - taper * u) - 230.0 * u * u, 120.0 * u.sqrt() * wave)
    };
    drum(Granite, 190, 160)
        + lathe(White, &[(0, 160), (52, 160), (28, height - 90), (0, height - 90)])
        + ball(Brass, 50).up(height - 100)
        + cloth((12, 5), dye, place).up(height - 620)
}

/// Overlapping courses that run from the origin along +Z, ready to be pitched.
pub fn tiles(shades: &[Swatch], width: i32, length: i32) -> Shape {
    let courses = length / 220;
    let course = |i| slab(cycle(shades, i), width - i % 2 * 12, 30, length / courses + 30).pitch(-5);
    each(courses, |i| course(i).at(0, 0, (2 * i + 1) * length / courses / 2))
}

/// A ridge along X at the origin's height, with a slope to each side.
pub fn pitched_roof(shades: &[Swatch], width: i32, slope: i32, degrees: i32) -> Shape {
    tiles(shades, width, slope).pitch(degrees).fore_and_aft()
        + tube(shades[0], 42, &[(-width / 2 - 8, 20, 0), (width / 2 + 8, 20, 0)])
}

fn railing(wood: Swatch) -> Shape {
    (block(wood, 60, 50, 1010).up(140).tiers(2, 700) + slab(wood, 32, 660, 32).up(185).file(6, 160)).at(0, 0, 505)
}

fn gabled_porch() -> Shape {
    let side = soft(Granite, 190, 200, 190, 12).under(block(Bark, 120, 2050, 120)).at(820, 0, 1050)
        + block(Bark, 100, 110, 1180).at(820, 2200, 590)
        + (beam(Bark, 70, (820, 1880), (500, 2240)) + beam(Bark, 90, (900, 2250), (0, 2880))).at(0, 0, 1050)
        + railing(Bark).at(820, 0, 0);
    side.pair()
        + (block(Bark, 1700, 110, 100) + slab(Bark, 80, 620, 80).up(50)).at(0, 2210, 1050)
        + pitched_roof(&[Brick, Terracotta], 1280, 1280, 35).yaw(90).at(0, 2950, 648)
}

/// Striped canvas that falls by `drop` from its back at z = 0 to a scalloped edge at y = 0.
pub fn awning(stripe: Swatch, width: i32, reach: i32, drop: i32) -> Shape {
    let stripes = (width / 190) | 1;
    let (dye, span) = (|i| cycle(&[stripe, Paper], i), width as f32);
    let canvas =
        |u: f32, v: f32| Vec3::new((u - 0.5) * span, drop as f32 * (1.0 - v) * (1.0 - 0.3 * v), reach as f32 * v);
    let hem = |u: f32, v: f32| {
        let scallop = sin_cos(u * stripes as f32 * 180.0).0.abs();
        canvas(u, 1.0) - Vec3::Y * v * (100.0 + 70.0 * scallop)
    };
    cloth((stripes, 3), |i, _| dye(i), canvas) + cloth((stripes * 4, 1), |i, _| dye(i / 4), hem)
}
