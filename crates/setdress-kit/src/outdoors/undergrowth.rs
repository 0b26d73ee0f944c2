//! Grass, flowers and what grows on water and walls. They are drawn in great numbers, so every triangle counts.

use glam::Vec3;

use crate::shape::*;

pub const PIECES: &[Entry] = &[
    rooted("Grass/Tuft/Short", || tuft(1, &[Meadow, Spring], 10, 180, 24)),
    rooted("Grass/Tuft/Lush", || tuft(2, &[Fern, Meadow], 10, 260, 30)),
    rooted("Grass/Tuft/Tall", || tuft(3, &[Meadow, Meadow, Spring], 10, 350, 24)),
    rooted("Grass/Tuft/Dry", || tuft(4, &[Spring, Sallow, Straw], 10, 300, 20)),
    rooted("Grass/Tuft/Broad", || tuft(5, &[Meadow], 10, 230, 34).stretch(135, 100, 135)),
    rooted("Grass/Weed/Fern", || {
        each(10, |i| frond(cycle(&[Fern, Meadow], i), 580 - 12 * i, 170).pitch(28 - 3 * i).yaw(i * GOLDEN_ANGLE))
    }),
    rooted("Grass/Weed/Dock", || {
        rosette(&[Holly, Fern], 12, 320, 120) + spray(1, 3, 560, 14, |_| spindle(Chestnut, 20, 220).up(-190))
    }),
    rooted("Grass/Weed/Nettle", || {
        let pair =
            |i| blade(cycle(&[Fern, Holly], i), 110 + 25 * i, 80).pitch(48).around(2).yaw(90 * i).up(-130 * i - 15);
        spray(2, 3, 560, 18, |_| each(3, pair)) + rosette(&[Holly], 4, 200, 90)
    }),
    rooted("Grass/Weed/Dandelion", || {
        each(6, |i| frond(Meadow, 210, 70).pitch(40).yaw(i * 62))
            + spray(3, 2, 240, 22, |i| if i == 0 { cup(Yellow, Gold, 32, 8) } else { bead(Paper, 28) })
    }),
    rooted("Flower/Daisy", || bunch(1, 220, || star(Paper, Yellow, 44))),
    rooted("Flower/Poppy", || bunch(2, 460, || cup(Red, Black, 50, 34))),
    rooted("Flower/Cornflower", || bunch(3, 420, || star(Cornflower, Navy, 46))),
    rooted("Flower/Buttercup", || bunch(4, 280, || cup(Yellow, Gold, 32, 18))),
    rooted("Flower/Campion", || bunch(5, 360, || star(Pink, Paper, 42))),
    rooted("Flower/Foxglove", || {
        let bell = |i: i32| {
            limb(Magenta, 3, &[(point(0, -40, 34 + 6 * i), 16 + 3 * i), (point(0, 24, 0), 0)])
                .up(-50 * i)
                .yaw(i * GOLDEN_ANGLE)
        };
        spray(6, 2, 900, 14, |_| each(9, bell)) + rosette(&[Holly, Fern], 5, 300, 120)
    }),
    rooted("Flower/Lavender", || {
        spray(7, 8, 400, 30, |_| spindle(Lavender, 19, 150).up(-60)) + tuft(7, &[Sage], 5, 260, 36)
    }),
    rooted("Flower/Hollyhock", || {
        let bloom =
            |petals, i: i32| petal_cup(petals, 62 + 9 * i, 40).pitch(72).up(-20 - 135 * i).yaw(i * GOLDEN_ANGLE);
        spray(8, 2, 1250, 9, |stalk| each(4 - stalk, |i| bloom(cycle(&[Pink, Magenta], stalk), i)))
            + each(5, |i| blade(Fern, 280, 170).pitch(42).up(90 * i).yaw(i * GOLDEN_ANGLE))
    }),
    rooted("Reed/Bulrush", || reeds(1, &[Fern, Meadow], 1500, 3)),
    rooted("Reed/Short", || reeds(2, &[Meadow, Spring], 1000, 2)),
    rooted("Reed/Dry", || reeds(3, &[Sallow, Straw], 1350, 2)),
    rooted("Reed/Leafy", || reeds(4, &[Holly, Fern, Olive], 1200, 1)),
    rooted("Lily/Pad", || pad(Fern, 190)),
    rooted("Lily/Cluster", || {
        pad(Meadow, 140) + pad(Fern, 100).yaw(130).at(235, 0, 70) + pad(Olive, 75).yaw(250).at(60, 0, -220)
    }),
    rooted("Lily/White", || pad(Holly, 200) + water_lily(Paper)),
    rooted("Lily/Pink", || pad(Fern, 170) + water_lily(Pink)),
    rooted("Ivy/Leaf/Dark", || ivy(Yew, 56, 100)),
    rooted("Ivy/Leaf/Deep", || ivy(Holly, 58, 94)),
    rooted("Ivy/Leaf/Green", || ivy(Fern, 54, 104)),
    rooted("Ivy/Leaf/Young", || ivy(Meadow, 50, 96)),
    rooted("Moss/Deep", || cushion(Moss, 1, 125, 20)),
    rooted("Moss/Olive", || cushion(Olive, 2, 100, 16)),
    rooted("Moss/Bright", || cushion(Fern, 3, 82, 18)),
    rooted("Moss/Long", || cushion(Moss, 4, 120, 22).stretch(100, 100, 62)),
];

/// A leaf of two faces and their backs, which grows up from the origin and bends over towards +Z.
pub fn blade(swatch: Swatch, length: i32, width: i32) -> Shape {
    let [left, right] = [-width / 2, width / 2].map(|x| point(x, length * 45 / 100, 0));
    flake(swatch, &[Vec3::ZERO, right, left]) + flake(swatch, &[left, right, point(0, length * 96 / 100, length / 5)])
}

/// A toothed leaf that arches towards +Z.
fn frond(swatch: Swatch, length: i32, width: i32) -> Shape {
    let rib = |percent: i32| point(0, length * percent * (260 - percent) / 20_000, length * percent * percent / 20_000);
    let tooth = |i| {
        let side = point(width * cycle(&[34, 50, 46, 34, 20], i) / 100, -width / 12, 0);
        let base = rib(10 + 17 * i);
        flake(swatch, &[base + side.with_x(-side.x), base + side, rib(42 + 16 * i)])
    };
    each(5, tooth).moved(-rib(10))
}

fn tuft(seed: i32, shades: &[Swatch], count: i32, height: i32, width: i32) -> Shape {
    each(count, |i| {
        blade(cycle(shades, i), height * (104 - 4 * i) / 100, width)
            .yaw(vary(seed, i, -30, 30))
            .pitch(i * 5 / 2)
            .at(0, 0, i * width / 5)
            .yaw(i * GOLDEN_ANGLE + seed * 50)
    })
}

/// Broad leaves that lie open about a root.
pub fn rosette(shades: &[Swatch], count: i32, length: i32, width: i32) -> Shape {
    each(count, |i| blade(cycle(shades, i), length, width).pitch(56 - 44 * i / count).yaw(i * GOLDEN_ANGLE))
}

/// Stalks that fan out by up to `spread` degrees, each with a head on its tip.
fn spray(seed: i32, count: i32, height: i32, spread: i32, head: impl Fn(i32) -> Shape) -> Shape {
    each(count, |i| {
        let length = height - height * i / (4 * count);
        let stalk = limb(Fern, 3, &[(Vec3::ZERO, 4 + height / 130), (point(0, length + 4, 0), 0)]);
        (stalk + head(i).up(length)).pitch(spread * (i + 1) / count).at(0, 0, 9 * i).yaw(i * GOLDEN_ANGLE + seed * 70)
    })
}

fn bunch(seed: i32, height: i32, head: fn() -> Shape) -> Shape {
    spray(seed, 4, height, 24, |_| head().pitch(16)) + tuft(seed, &[Fern], 5, height * 6 / 10, 34)
}

fn petal_cup(petals: Swatch, radius: i32, depth: i32) -> Shape {
    faceted(petals, 5, &[(0, 0), (radius, depth)]).two_sided()
}

fn cup(petals: Swatch, eye: Swatch, radius: i32, depth: i32) -> Shape {
    petal_cup(petals, radius, depth) + faceted(eye, 4, &[(radius / 3, depth / 2), (0, depth / 2 + radius / 5)])
}

fn star(petals: Swatch, eye: Swatch, radius: i32) -> Shape {
    let petal = flake(petals, &[Vec3::ZERO, bearing(-22, radius, radius / 5), bearing(22, radius, radius / 5)]);
    petal.around(6) + faceted(eye, 4, &[(radius * 4 / 10, 5), (0, radius / 3)])
}

/// A seed head or spike of flowers.
fn spindle(swatch: Swatch, radius: i32, length: i32) -> Shape {
    faceted(swatch, 3, &[(0, 0), (radius, length / 3), (0, length)])
}

fn reeds(seed: i32, shades: &[Swatch], height: i32, heads: i32) -> Shape {
    let head = |_| limb(Walnut, 4, &[(point(0, -290, 0), 24), (point(0, -100, 0), 24)]);
    spray(seed, heads, height, 9, head) + tuft(seed, shades, 20 - 4 * heads, height * 85 / 100, 76).stretch(80, 108, 80)
}

/// Its rim turns up, clear of the water.
fn pad(swatch: Swatch, radius: i32) -> Shape {
    let rim = |i: i32| bearing(15 + 33 * i, radius * vary(radius, i, 95, 104) / 100, 10);
    each(10, |i| flake(swatch, &[point(0, 2, 0), rim(i), rim(i + 1)]))
}

fn water_lily(petals: Swatch) -> Shape {
    (blade(petals, 105, 52).pitch(52).around(8) + blade(petals, 85, 44).pitch(22).around(6) + bead(Yellow, 22).up(32))
        .at(20, 10, -30)
}

/// Three lobes that fan out from the stalk at the origin, and curl towards +Z.
fn ivy(swatch: Swatch, reach: i32, length: i32) -> Shape {
    let half = [
        point(reach * 6 / 10, -12, 5),
        point(reach, length * 42 / 100, 12),
        point(reach * 45 / 100, length * 54 / 100, 5),
        point(0, length, 3),
    ];
    half.windows(2).map(|edge| flake(swatch, &[Vec3::ZERO, edge[0], edge[1]])).sum::<Shape>().pair()
}

fn cushion(swatch: Swatch, seed: i32, radius: i32, height: i32) -> Shape {
    rough(&[swatch], seed, 10, 24, &[(radius, 0), (radius * 6 / 10, height), (0, height * 13 / 10)])
}
