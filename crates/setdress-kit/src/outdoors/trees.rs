//! Trees and bushes. A trunk goes on below its root, so that it can lean or stand on a slope.

use glam::Vec3;

use crate::shape::*;

const DARK: &[Swatch] = &[Yew, Holly, Holly, Fern];
const DEEP: &[Swatch] = &[Holly, Fern, Fern, Meadow];
const FRESH: &[Swatch] = &[Fern, Meadow, Meadow, Spring];
const PALE: &[Swatch] = &[Meadow, Spring, Spring, Sallow];
const DUSKY: &[Swatch] = &[Moss, Olive, Olive, Meadow];
const TURNING: &[Swatch] = &[Olive, Citron, Citron, Citron, Gold];
const GOLDEN: &[Swatch] = &[Amber, Gold, Gold];
const FIERY: &[Swatch] = &[Russet, Amber, Amber];
const SCARLET: &[Swatch] = &[Crimson, Russet, Russet];
const FLOWERING: &[Swatch] = &[Pink, Blossom, Blossom];

pub const PIECES: &[Entry] = &[
    rooted("Tree/Oak/Ancient", || OAK.grow(1, 9000, 9000, 13, DARK)),
    rooted("Tree/Oak/Broad", || OAK.grow(2, 7200, 8200, 12, DEEP)),
    rooted("Tree/Oak/Tall", || Habit { bole: 38, ..OAK }.grow(3, 9600, 6600, 11, DEEP)),
    rooted("Tree/Oak/Young", || OAK.grow(4, 5000, 4000, 7, FRESH)),
    rooted("Tree/Oak/Gnarled", || Habit { crook: 10, leaves: 27, ..OAK }.grow(5, 6400, 6800, 8, DUSKY)),
    rooted("Tree/Oak/Autumn", || OAK.grow(6, 7800, 7000, 10, TURNING)),
    rooted("Tree/Birch/Silver", || BIRCH.grow(7, 8200, 3800, 11, FRESH)),
    rooted("Tree/Birch/Slender", || Habit { bole: 44, ..BIRCH }.grow(8, 9300, 3300, 9, PALE)),
    rooted("Tree/Birch/Sapling", || BIRCH.grow(9, 4200, 2100, 6, PALE)),
    rooted("Tree/Birch/Golden", || BIRCH.grow(10, 7200, 3600, 10, GOLDEN)),
    rooted("Tree/Birch/Twin", || {
        BIRCH.grow(11, 7400, 2900, 6, FRESH).roll(8) + BIRCH.grow(12, 6000, 2600, 5, PALE).roll(-13)
    }),
    rooted("Tree/Pine/Spruce", || conifer(1, 9800, 4400, 9, &[Yew, Yew, Holly])),
    rooted("Tree/Pine/Blue", || conifer(2, 7400, 3900, 8, &[Yew, Spruce, Spruce])),
    rooted("Tree/Pine/Young", || conifer(3, 3900, 2500, 6, &[Yew, Holly, Fern])),
    rooted("Tree/Pine/Narrow", || conifer(4, 8600, 2800, 11, &[Yew, Holly, Holly])),
    rooted("Tree/Pine/Scots", || SCOTS.grow(13, 9500, 5400, 8, DARK)),
    rooted("Tree/Pine/Windswept", || Habit { crook: 12, ..SCOTS }.grow(14, 6800, 5600, 6, &[Yew, Spruce, Spruce])),
    rooted("Tree/Poplar/Lombardy", || POPLAR.grow(15, 9800, 2500, 13, DEEP)),
    rooted("Tree/Poplar/Dark", || POPLAR.grow(16, 8800, 2000, 12, DARK)),
    rooted("Tree/Poplar/Full", || Habit { bole: 22, ..POPLAR }.grow(17, 9000, 3400, 11, FRESH)),
    rooted("Tree/Poplar/Young", || POPLAR.grow(18, 5600, 1600, 8, PALE)),
    rooted("Tree/Poplar/Golden", || POPLAR.grow(19, 8000, 2300, 10, GOLDEN)),
    rooted("Tree/Apple/Red", || Habit { fruit: Some(Red), ..APPLE }.grow(20, 4400, 4400, 9, DEEP)),
    rooted("Tree/Apple/Yellow", || Habit { fruit: Some(Yellow), ..APPLE }.grow(21, 3900, 3500, 7, DARK)),
    rooted("Tree/Apple/Old", || Habit { fruit: Some(Red), crook: 13, ..APPLE }.grow(22, 4900, 5400, 8, DUSKY)),
    rooted("Tree/Apple/Blossom", || APPLE.grow(23, 4300, 4600, 10, FLOWERING)),
    rooted("Tree/Apple/Young", || Habit { girth: 24, leaves: 44, ..APPLE }.grow(24, 3700, 2700, 8, FRESH)),
    rooted("Tree/Willow/Weeping", || WILLOW.grow(25, 7600, 7400, 10, PALE)),
    rooted("Tree/Willow/Broad", || WILLOW.grow(26, 6200, 7600, 10, FRESH)),
    rooted("Tree/Willow/Young", || WILLOW.grow(27, 4600, 4000, 7, PALE)),
    rooted("Tree/Willow/Golden", || Habit { crook: 11, ..WILLOW }.grow(28, 6800, 5800, 9, TURNING)),
    rooted("Tree/Willow/Pollard", || {
        Habit { girth: 70, bole: 46, weeps: false, upright: 125, ..WILLOW }.grow(29, 4400, 3400, 9, PALE)
    }),
    rooted("Tree/Maple/Green", || MAPLE.grow(30, 8000, 6000, 13, FRESH)),
    rooted("Tree/Maple/Field", || Habit { bole: 24, ..MAPLE }.grow(31, 6000, 5200, 10, DEEP)),
    rooted("Tree/Maple/Amber", || MAPLE.grow(32, 7200, 5400, 11, FIERY)),
    rooted("Tree/Maple/Scarlet", || MAPLE.grow(33, 6400, 4400, 9, SCARLET)),
    rooted("Tree/Maple/Gold", || Habit { leaves: 30, ..MAPLE }.grow(34, 8600, 5600, 12, GOLDEN)),
    rooted("Tree/Maple/Layered", || Habit { upright: 52, crook: 10, ..MAPLE }.grow(35, 3900, 4200, 8, SCARLET)),
    rooted("Bush/Box", || bush(1, 420, 12, DARK, None)),
    rooted("Bush/Hazel", || bush(2, 620, 16, FRESH, None).stretch(90, 135, 90)),
    rooted("Bush/Rose", || bush(3, 480, 12, DEEP, Some(Pink))),
    rooted("Bush/Gorse", || bush(4, 540, 12, DUSKY, Some(Yellow)).stretch(110, 85, 100)),
];

/// How far a trunk goes on under its root.
const BURIED: i32 = 300;

/// How a kind of broad-crowned tree grows.
#[derive(Clone, Copy)]
struct Habit {
    bark: Swatch,
    /// The trunk's radius, in thousandths of the height.
    girth: i32,
    /// The bare part of the trunk, in percent of the height.
    bole: i32,
    /// How far the trunk wanders, in percent of the height.
    crook: i32,
    /// The radius of a cluster of leaves, in percent of the crown's.
    leaves: i32,
    /// The height of a cluster, in percent of its width.
    upright: i32,
    /// The reach of the boughs from the lowest to the highest, in percent.
    outline: [i32; 4],
    weeps: bool,
    fruit: Option<Swatch>,
}

const OAK: Habit = Habit {
    bark: Bark,
    girth: 46,
    bole: 30,
    crook: 4,
    leaves: 37,
    upright: 82,
    outline: [100, 100, 78, 40],
    weeps: false,
    fruit: None,
};
const BIRCH: Habit =
    Habit { bark: White, girth: 17, crook: 3, leaves: 38, upright: 125, outline: [90, 100, 70, 36], ..OAK };
const SCOTS: Habit = Habit { bark: Chestnut, girth: 25, bole: 54, upright: 48, outline: [100, 90, 72, 45], ..OAK };
const POPLAR: Habit =
    Habit { girth: 22, bole: 14, crook: 1, leaves: 56, upright: 190, outline: [80, 100, 80, 36], ..OAK };
const APPLE: Habit = Habit { girth: 38, bole: 34, crook: 7, upright: 88, outline: [100, 100, 80, 48], ..OAK };
const WILLOW: Habit = Habit { bole: 50, crook: 6, upright: 75, weeps: true, outline: [100, 96, 76, 44], ..OAK };
const MAPLE: Habit = Habit { girth: 30, crook: 3, leaves: 40, upright: 92, outline: [90, 100, 76, 38], ..OAK };

impl Habit {
    fn grow(self, seed: i32, height: i32, width: i32, boughs: i32, shades: &[Swatch]) -> Shape {
        let (girth, size) = (height * self.girth / 1000, width * self.leaves / 200);
        let (fork, half) = (height * self.bole / 100, size * self.upright / 100);
        let summit = height - half * 9 / 10;
        let wander = |joint: i32, y| bearing(seed * 83 + joint * 55, height * self.crook * joint / 300, y);
        let spine = [Vec3::ZERO, wander(1, fork * 6 / 10), wander(2, (fork + summit) / 2), wander(3, summit)];
        let trunk = [
            (point(0, -BURIED, 0), girth * 17 / 10),
            (point(0, height / 22, 0), girth),
            (spine[1], girth * 86 / 100),
            (spine[2], girth / 2),
            (spine[3], girth / 6),
        ];
        let bough = |i: i32| {
            let (dice, share) = (seed * 100 + i, i as f32 / (boughs - 1) as f32);
            let turn = i * GOLDEN_ANGLE + seed * 61 + vary(dice, 0, -14, 14);
            let reach = (width / 2 - size) * along(&self.outline.map(|percent| percent as f32), share) as i32 / 100;
            let y = along(&[fork + half, summit - half / 2].map(|y| y as f32), share) as i32;
            let start = along(&spine[1..], 0.1 + share * 0.72);
            let tip = start.with_y(0.0) + bearing(turn, reach * vary(dice, 1, 88, 112) / 100, y);
            let elbow = start.lerp(tip, 0.55) - Vec3::Y * (tip.y - start.y) * 0.14;
            let thick = girth * (52 - 28 * i / boughs) / 100;
            limb(self.bark, 4, &[(start, thick), (elbow, thick * 2 / 3), (tip, 0)])
                + self.cluster(dice, size * vary(dice, 2, 82, 112) / 100, y, shades).yaw(turn).moved(tip)
        };
        let scars = if self.bark == White { 7 } else { 0 };
        let scar = |i| {
            let place = along(&[trunk[1].0, spine[1], spine[2]], (i + 1) as f32 / 10.0);
            let radius = girth * (100 - 4 * i) / 100;
            bead(Charcoal, radius).stretch(100, 55, 70).at(0, 0, radius / 2).yaw(i * GOLDEN_ANGLE).moved(place)
        };
        limb(self.bark, 7, &trunk)
            + each(boughs, bough)
            + each(scars, scar)
            + clump(shades, seed, size).stretch(100, self.upright, 100).moved(spine[3])
    }

    /// The leaves at the end of a bough that points along +Z, `clear` above the ground.
    fn cluster(self, seed: i32, size: i32, clear: i32, shades: &[Swatch]) -> Shape {
        let tuft = |i| {
            let place = bearing(
                i * 170 - 85 + vary(seed, 3 + i, -35, 35),
                size * 9 / 10,
                size * vary(seed, 5 + i, -45, 40) / 100,
            );
            lump(shades, seed + i, size * vary(seed, 7 + i, 55, 72) / 100).moved(place)
        };
        let tress = |i| {
            let (fall, radius) = ((clear * vary(seed, 9 + i, 55, 82) / 100).min(size * 3), size * 36 / 100);
            rough(
                shades,
                seed + i,
                5,
                18,
                &[(0, -fall), (radius * 8 / 10, -fall * 7 / 10), (radius, -size / 4), (0, size / 3)],
            )
            .moved(bearing(i * 62 - 93, size * 78 / 100, 0))
        };
        let apples = |skin| {
            each(6, |i| bead(skin, 85).moved(bearing(i * 50 - 125, size * 97 / 100, vary(seed, i, -size, size) / 4)))
        };
        let extras = if self.weeps { each(4, tress) } else { each(2, tuft) };
        let squash = |shape: Shape| shape.stretch(100, self.upright, 100);
        let extras = if self.weeps { extras } else { squash(extras) };
        squash(clump(shades, seed, size)) + extras + self.fruit.map(apples).unwrap_or_default()
    }
}

/// The value at a share of the way through evenly spaced stops.
fn along<T: Copy + std::ops::Add<Output = T> + std::ops::Mul<f32, Output = T>>(stops: &[T], share: f32) -> T {
    let place = share * (stops.len() - 1) as f32;
    let stop = (place as usize).min(stops.len() - 2);
    let rest = place - stop as f32;
    stops[stop] * (1.0 - rest) + stops[stop + 1] * rest
}

/// Whorls of drooping boughs round a core.
fn conifer(seed: i32, height: i32, width: i32, whorls: i32, shades: &[Swatch]) -> Shape {
    let step = height * 78 / 100 / whorls;
    let whorl = |i: i32| {
        let radius = width * (whorls - i) / (2 * whorls) * 88 / 100 + width / 18;
        let count = 8 - 3 * i / whorls;
        let bough = |j| {
            let length = radius * vary(seed + i, j, 92, 122) / 100;
            rough(shades, 0, 4, 0, &[(0, 0), (length * 30 / 100, length * 62 / 100), (0, length)])
                .stretch(100, 100, 50)
                .pitch(vary(seed + i, j + 9, 112, 124))
                .up(radius * 42 / 100)
                .yaw(j * 360 / count + i * GOLDEN_ANGLE)
        };
        let core = rough(shades, seed + i, 8, 12, &[(0, 1), (radius * 72 / 100, 0), (0, step * 2)]);
        (core + each(count, bough)).up(height - step * (whorls + 1 - i))
    };
    let girth = height / 42;
    limb(
        Bark,
        7,
        &[(point(0, -BURIED, 0), girth * 3 / 2), (point(0, 300, 0), girth), (point(0, height * 8 / 10, 0), 0)],
    ) + each(whorls, whorl)
}

fn bush(seed: i32, size: i32, count: i32, shades: &[Swatch], petals: Option<Swatch>) -> Shape {
    let mound = |i| {
        let radius = size * vary(seed, i, 42, 58) / 100;
        let bloom = |swatch| each(2, |j| bead(swatch, 52).up(radius * 86 / 100).pitch(30 + 42 * j).yaw(j * 80 - 40));
        (lump(shades, seed + i, radius) + petals.map(bloom).unwrap_or_default())
            .at(0, size * cycle(&[32, 92, 38, 132], i) / 100, size * cycle(&[84, 72, 76, 40], i) / 100)
            .yaw(i * 360 / count)
    };
    clump(shades, seed, size).stretch(80, 105, 80).up(size * 7 / 10) + each(count, mound)
}
