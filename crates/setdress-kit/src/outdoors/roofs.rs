//! What stands on a roof or clings under it.

use crate::shape::*;

pub const PIECES: &[Entry] = &[
    standing("Roof/Chimney/Brick", || stack(Brick, Terracotta, 740, 520, 1600).under(pot(Terracotta, 400).row(2, 340))),
    standing("Roof/Chimney/Stone", || {
        stack(Granite, Stone, 660, 620, 1650).under(pot(Manila, 350).stretch(130, 100, 130))
    }),
    standing("Roof/Chimney/Rendered", || {
        stack(Plaster, Brick, 660, 540, 1620).under(slab(Brick, 110, 180, 110).at(240, 0, 180).four()).under(section(
            Slate,
            780,
            &[(-340, 0), (340, 0), (340, 40), (0, 200), (-340, 40)],
        ))
    }),
    standing("Roof/Chimney/Tall", || {
        stack(Russet, Brick, 790, 480, 1450).under(each(3, |i| {
            pot(cycle(&[Terracotta, Manila], i), cycle(&[440, 550, 380], i)).at(i * 260 - 260, 0, 0)
        }))
    }),
    standing("Roof/Vent/Cowl", || {
        lathe(Copper, &[(0, 0), (80, 0), (80, 480), (92, 490), (92, 520), (80, 530), (80, 590), (0, 590)])
            + rod(Iron, 6, 100).at(0, 590, 66).around(4)
            + lathe(Copper, &[(0, 680), (142, 670), (20, 775), (0, 800)])
    }),
    standing("Roof/Vent/Louvred", || {
        rod(Copper, 85, 660)
            + lathe(Verdigris, &[(0, 0), (128, 0), (88, 45), (0, 45)]).up(480).tiers(3, 62)
            + lathe(Copper, &[(0, 660), (140, 660), (110, 720), (18, 765), (0, 800)])
    }),
    standing("Roof/Weathervane", weathervane),
    standing("Nest/Swallow", || nest(Driftwood) + swallow().at(10, 110, 60)),
    standing("Nest/Eggs", || nest(Cardboard) + lump(&[China], 1, 16).row(3, 34).at(0, 122, 50)),
];

/// A plain shaft, with odd stones standing proud of it above the roof, and a stepped cap.
fn stack(wall: Swatch, trim: Swatch, width: i32, depth: i32, height: i32) -> Shape {
    let stones = |span: i32, out: i32| {
        let x = |i| (span / 2 - 110) * cycle(&[-90, 60, -20, 95, -70], i) / 100;
        each((height - 1100) / 95, |i| slab(trim, 170, 64, 16).at(x(i), 910 + 95 * i, out / 2)).around(2)
    };
    slab(wall, width, height - 190, depth)
        .under(block(trim, width + 50, 60, depth + 50))
        .under(block(wall, width + 100, 80, depth + 100))
        .under(slab(Concrete, width + 40, 50, depth + 40).taper(100, 88))
        + stones(width, depth)
        + stones(depth, width).yaw(90)
}

fn pot(clay: Swatch, height: i32) -> Shape {
    let lip = height - 60;
    let wall = [(0, 0), (115, 0), (112, 50), (100, 60), (84, lip), (104, lip + 14), (104, height), (74, height)];
    painted(&[(clay, &wall), (Black, &[(74, lip), (0, lip)])])
}

fn weathervane() -> Shape {
    #[rustfmt::skip]
    let cockerel = [
        (-12, 0), (12, 0), (16, 60), (90, 100), (120, 170), (116, 235), (160, 250), (120, 272), (112, 320), (90, 298),
        (66, 312), (62, 262), (36, 184), (-30, 170), (-70, 270), (-140, 305), (-210, 260), (-150, 250), (-215, 185),
        (-145, 195), (-180, 115), (-110, 135), (-70, 85), (-16, 60),
    ];
    let letter = |i| text(Black, cycle(&["S", "E", "N", "W"], i), 110).two_sided().yaw(90).at(0, 620, 290).yaw(90 * i);
    lathe(Iron, &[(0, 0), (60, 0), (50, 220), (13, 320), (11, 880), (0, 880)])
        + ball(Copper, 50).up(420)
        + tube(Iron, 8, &[(0, 620, 0), (0, 620, 250)]).around(4)
        + each(4, letter)
        + tube(Iron, 9, &[(-330, 860, 0), (300, 860, 0)])
        + prism(Copper, 10, &[(280, 815), (390, 860), (280, 905)])
        + prism(Copper, 10, &[(-390, 805), (-270, 815), (-230, 860), (-270, 905), (-390, 915), (-345, 860)])
        + prism(Copper, 14, &cockerel).up(870)
}

/// Half a cup of mud pellets.
fn nest(mud: Swatch) -> Shape {
    let course = |row: i32| {
        let count = 4 + 2 * row.min(3);
        let place = |i| bearing(i * 160 / (count - 1) - 80, cycle(&[26, 54, 72, 82, 86], row), 16 + 23 * row);
        each(count, |i| lump(&[cycle(&[mud, Weathered, mud], i + row)], i + row, 20).moved(place(i)))
    };
    let plan = [(-84, 0), (-60, -60), (0, -84), (60, -60), (84, 0)];
    cutout(Bark, 100, &plan).taper(25, 100).up(8)
        + prism(Bark, 18, &[(0, 0), (60, 30), (96, 100), (-96, 100), (-60, 30)]).at(0, 0, -9)
        + each(5, course)
}

fn swallow() -> Shape {
    lump(&[White, Navy, Navy], 1, 30).stretch(170, 90, 90).up(14)
        + lump(&[Russet, Navy], 2, 20).at(40, 42, 4)
        + bead(Black, 6).stretch(200, 100, 100).at(62, 42, 4)
        + prism(Navy, 4, &[(-30, 14), (-30, 32), (-112, 62), (-76, 34), (-120, 34)])
}
