//! Machines and stationery.

use crate::shape::*;

pub const PIECES: &[Entry] = &[
    standing("Product/Monitor/Black", || monitor(Charcoal, windows(500, 280))),
    standing("Product/Monitor/Silver", || monitor(Putty, chart(500, 280))),
    handheld("Product/Laptop/Silver", || laptop(Steel, chart(296, 186))),
    handheld("Product/Laptop/Black", || laptop(Slate, windows(296, 186))),
    handheld("Product/Keyboard/Black", || keyboard(Charcoal, Slate)),
    handheld("Product/Keyboard/White", || keyboard(Putty, White)),
    handheld("Product/Mouse/Black", || mouse(Charcoal)),
    handheld("Product/Mouse/White", || mouse(White)),
    handheld("Product/Telephone/Black", || telephone(Charcoal)),
    handheld("Product/Telephone/Cream", || telephone(Cream)),
    handheld("Product/Phone", || {
        block(Black, 72, 8, 148).top(patch(Screen, 64, 134).front(patch(Page, 11, 11).row(3, 18).tiers(4, 20).up(-20)))
    }),
    standing("Product/Printer", printer),
    handheld("Product/Calculator", calculator),
    handheld("Product/Stapler", stapler),
    handheld("Product/Stamp", || {
        block(Oak, 60, 18, 36).under(lathe(Burgundy, &[(0, 0), (8, 0), (6, 25), (15, 42), (11, 54), (0, 57)]))
    }),
    handheld("Product/PenPot/Steel", || pen_pot(Slate)),
    handheld("Product/PenPot/Red", || pen_pot(Red)),
    handheld("Product/UprightPen/Pencil", || pencil(Yellow)),
    handheld("Product/UprightPen/Crayon", || pencil(Green)),
    handheld("Product/UprightPen/Blue", || pen(Blue)),
    handheld("Product/UprightPen/Red", || pen(Red)),
    handheld("Product/Pen/Pencil", || pencil(Yellow).flat()),
    handheld("Product/Pen/Blue", || pen(Blue).flat()),
    handheld("Product/Pen/Black", || pen(Black).flat()),
    handheld("Product/InTray/Black", || in_tray(Charcoal)),
    handheld("Product/InTray/Wood", || in_tray(Teak)),
    handheld("Product/NamePlate", name_plate),
    handheld("Product/Spectacles", spectacles),
];

/// A desktop with two windows open.
fn windows(width: i32, height: i32) -> Shape {
    let page = patch(Page, width * 45 / 100, height * 3 / 4).front(writing(Slate, width / 3, 7, height / 12));
    let terminal = patch(Navy, width / 3, height / 2).front(writing(Phosphor, width / 4, 5, height / 14));
    patch(Screen, width, height).front(page.at(-width / 5, 0, 0) + terminal.at(width / 4, height / 12, 0))
}

fn chart(width: i32, height: i32) -> Shape {
    let bar = |i| {
        let tall = height * cycle(&[22, 36, 30, 50, 64], i) / 100;
        patch(cycle(&[Teal, Orange], i), width / 14, tall).at(i * width / 10, tall / 2 - height * 2 / 5, 0)
    };
    let heading = patch(Screen, width, height / 8).up(height * 7 / 16);
    patch(Page, width, height)
        .front(each(5, bar) + heading + writing(Slate, width / 3, 6, height / 9).at(-width / 4, -height / 16, 0))
}

fn monitor(shell: Swatch, picture: Shape) -> Shape {
    block(shell, 220, 12, 170)
        + block(shell, 55, 260, 22).at(0, 8, -35)
        + block(shell, 530, 315, 26).front(picture).pitch(-4).at(0, 115, 0)
}

/// Rows of keys lying on y = 0, with the space bar to +Z.
fn keys(swatch: Swatch, columns: i32) -> Shape {
    let key = |width| patch(swatch, width, 16);
    (key(16).row(columns, 19).tiers(4, 19) + (key(111) + key(16).row(3, 19).row(2, 171)).up(-19)).up(-19).flat()
}

/// A block of raised keys.
pub fn keypad(swatch: Swatch, columns: i32, rows: i32, step: i32) -> Shape {
    slab(swatch, step * 3 / 4, 3, step * 3 / 4).row(columns, step).file(rows, step)
}

fn keyboard(shell: Swatch, caps: Swatch) -> Shape {
    let letters = keypad(caps, 13, 4, 22).at(0, 0, -11)
        + (slab(caps, 127, 3, 16) + keypad(caps, 3, 1, 22).row(2, 220)).at(0, 0, 44);
    block(shell, 390, 14, 132)
        .under(letters.at(-42, 0, 0) + keypad(caps, 3, 4, 22).at(150, 0, 11) + slab(Orange, 16, 3, 16).at(172, 0, -44))
}

fn laptop(shell: Swatch, picture: Shape) -> Shape {
    let lid = block(shell, 320, 212, 7).front(patch(Black, 310, 202).front(picture));
    block(shell, 320, 13, 220).under(keys(Black, 14).at(0, 0, -30) + patch(Grey, 95, 58).flat().at(0, 0, 66))
        + lid.pitch(-14).at(0, 10, -107)
}

fn mouse(shell: Swatch) -> Shape {
    lathe(shell, &[(0, 0), (29, 0), (31, 8), (26, 22), (14, 31), (0, 33)]).stretch(100, 100, 175)
        + block(Grey, 7, 12, 18).at(0, 21, -25)
}

fn telephone(shell: Swatch) -> Shape {
    let handset = soft(shell, 50, 26, 52, 9).file(2, 140) + soft(shell, 38, 18, 180, 7).up(18);
    let face =
        handset.at(-58, 0, 0) + keypad(Grey, 3, 4, 22).at(30, 0, 30) + patch(Phosphor, 84, 32).flat().at(30, 0, -52);
    section(shell, 180, &[(-94, 0), (94, 0), (94, 20), (-94, 60)])
        + face.pitch(12).up(40)
        + tube(shell, 4, &[(-58, 30, 95), (-75, 6, 118), (-100, 5, 100), (-102, 5, 40), (-88, 10, 20)])
}

fn printer() -> Shape {
    let face = patch(Black, 270, 50).up(5) + patch(Stone, 340, 36).up(-55) + patch(Phosphor, 44, 22).at(165, 45, 0);
    soft(Putty, 420, 180, 340, 12).front(face).under(block(Slate, 400, 24, 320))
        + block(Slate, 250, 8, 100).under(slab(Paper, 210, 3, 90)).at(0, 72, 210)
        + slab(Paper, 210, 130, 4).pitch(-18).at(0, 190, -120)
}

fn calculator() -> Shape {
    block(Charcoal, 100, 12, 145).under(
        keypad(Putty, 3, 4, 21).at(-11, 0, 20)
            + keypad(Orange, 1, 4, 21).at(32, 0, 20)
            + patch(Sage, 80, 26).flat().at(0, 0, -48),
    )
}

fn stapler() -> Shape {
    let arm = slab(Steel, 20, 10, 125).under(soft(Red, 32, 18, 138, 6));
    block(Black, 36, 10, 145) + block(Black, 28, 24, 30).at(0, 8, -54) + arm.pitch(-7).up(23)
}

fn pen_pot(swatch: Swatch) -> Shape {
    lathe(swatch, &[(0, 0), (42, 0), (42, 96), (44, 100), (39, 100), (39, 5), (0, 5)])
}

fn pencil(paint: Swatch) -> Shape {
    painted(&[
        (Pink, &[(0, 0), (4, 0), (4, 8)]),
        (Steel, &[(4, 16)]),
        (paint, &[(4, 155)]),
        (Pine, &[(1, 170)]),
        (Black, &[(0, 175)]),
    ])
}

fn pen(ink: Swatch) -> Shape {
    painted(&[(White, &[(0, 0), (4, 0), (4, 100)]), (ink, &[(5, 100), (5, 140), (3, 150), (0, 150)])])
        + slab(ink, 2, 36, 3).at(6, 104, 0)
}

fn in_tray(swatch: Swatch) -> Shape {
    slab(swatch, 262, 5, 350)
        + section(swatch, 5, &[(-175, 5), (175, 5), (175, 24), (125, 60), (-175, 60)]).row(2, 257)
        + slab(swatch, 252, 55, 5).at(0, 5, -172)
        + slab(swatch, 252, 14, 5).at(0, 5, 172)
}

fn name_plate() -> Shape {
    section(Walnut, 220, &[(-28, 0), (28, 0), (0, 60)])
        + patch(Brass, 200, 44).front(text(Black, "MANAGER", 24)).pitch(-25).at(0, 30, 14)
}

fn spectacles() -> Shape {
    let half = hoop(Walnut, 23, 2).pitch(90).at(32, 25, 0)
        + tube(Walnut, 2, &[(56, 32, 0), (64, 32, -6), (60, 24, -105), (56, 2, -130)]);
    half.pair() + tube(Walnut, 2, &[(-10, 30, 0), (0, 34, 0), (10, 30, 0)])
}
