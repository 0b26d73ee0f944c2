//! What hangs from a line by the middle of its top, with its width along X.

use glam::Vec3;

use crate::shape::*;

pub const PIECES: &[Entry] = &[
    standing("Laundry/Shirt/White", || shirt(|_, _| Paper)),
    standing("Laundry/Shirt/Striped", || shirt(|_, y| cycle(&[Paper, Blue], y))),
    standing("Laundry/Shirt/Red", || shirt(|x, y| plaid([Red, Crimson, Burgundy], x, y))),
    standing("Laundry/Trousers/Blue", || trousers(Blue, 780)),
    standing("Laundry/Trousers/Brown", || trousers(Teak, 740)),
    standing("Laundry/Trousers/Short", || trousers(Sage, 400)),
    standing("Laundry/Dress/Yellow", || dress(Yellow, Paper)),
    standing("Laundry/Dress/Pink", || dress(Pink, Burgundy)),
    standing("Laundry/Sheet/White", || linen(1000, 770, |_, _| Paper)),
    standing("Laundry/Sheet/Gingham", || linen(820, 680, |x, y| plaid([Paper, Sky, Blue], x, y))),
    standing("Laundry/Towel/Teal", || linen(400, 620, |_, y| if y == 6 { Paper } else { Teal })),
    standing("Laundry/Towel/Tea", || linen(340, 440, |x, _| if x == 1 || x == 6 { Red } else { Linen })),
    standing("Laundry/Socks/Red", || socks(Red)),
    standing("Laundry/Socks/Green", || socks(Forest)),
    standing("Light/Bulb/Warm", || bulb(Lamplight)),
    standing("Light/Bulb/Red", || bulb(Ruby)),
    standing("Light/Bulb/Green", || bulb(Phosphor)),
    standing("Light/Bulb/Blue", || bulb(Sapphire)),
    standing("Bunting/Red", || pennant(Red, 1.0)),
    standing("Bunting/Yellow", || pennant(Yellow, -0.8)),
    standing("Bunting/Blue", || pennant(Blue, 0.6)),
    standing("Bunting/Green", || pennant(Green, -1.0)),
    standing("Bunting/White", || pennant(Paper, 0.8)),
    standing("Bunting/Orange", || pennant(Orange, -0.6)),
];

type Dye = fn(i32, i32) -> Swatch;

fn plaid(shades: [Swatch; 3], x: i32, y: i32) -> Swatch {
    cycle(&shades, x % 2 + y % 2)
}

/// A piece of a garment, from its top left, top right, bottom left and bottom right. The line is at y = 0.
///
/// The folds depend only on place, so that pieces meet at their seams.
fn panel(cells: (i32, i32), dye: impl Fn(i32, i32) -> Swatch, corners: [(i32, i32); 4]) -> Shape {
    let [a, b, c, d] = corners.map(|(x, y)| point(x, y, 0));
    cloth(cells, dye, |u, v| {
        let flat = a.lerp(b, u).lerp(c.lerp(d, u), v);
        let fold = sin_cos(flat.x * 1.3 + flat.y * 0.12).0;
        flat.with_z(fold * (-flat.y).max(0.0).sqrt() * 0.9)
    })
}

/// Both halves of something that is the same on the left as on the right.
fn mirrored(half: impl Fn(i32) -> Shape) -> Shape {
    half(1) + half(-1)
}

fn pegs(apart: i32) -> Shape {
    slab(Pine, 13, 62, 16).up(-48).row(2, apart)
}

fn shirt(dye: Dye) -> Shape {
    let half = |side: i32| {
        let sew = |cells, corners: [(i32, i32); 4]| panel(cells, dye, corners.map(|(x, y)| (x * side, y)));
        sew((4, 2), [(60, 0), (190, 0), (0, -75), (180, -170)])
            + sew((4, 6), [(0, -75), (180, -170), (0, -580), (195, -560)])
            + sew((2, 6), [(180, -170), (190, 0), (250, -450), (335, -420)])
    };
    mirrored(half) + pegs(300)
}

fn trousers(cotton: Swatch, length: i32) -> Shape {
    let half = |side: i32| {
        let dye = |_, row| if row == 0 { Walnut } else { cotton };
        panel((3, 5), dye, [(0, 0), (170 * side, 0), (0, -220), (190 * side, -220)])
            + panel((3, 3), |_, _| cotton, [(0, -220), (190 * side, -220), (60 * side, -length), (215 * side, -length)])
    };
    mirrored(half) + pegs(280)
}

fn dress(cotton: Swatch, trim: Swatch) -> Shape {
    let strap = |side: i32| {
        panel((1, 1), |_, _| cotton, [(70, 0), (125, 0), (30, -90), (140, -90)].map(|(x, y)| (x * side, y)))
    };
    mirrored(strap)
        + panel(
            (10, 4),
            |_, row| if row == 3 { trim } else { cotton },
            [(-140, -90), (140, -90), (-105, -280), (105, -280)],
        )
        + panel(
            (10, 7),
            |_, row| if row == 6 { trim } else { cotton },
            [(-105, -280), (105, -280), (-280, -770), (280, -770)],
        )
        + pegs(195)
}

fn linen(width: i32, height: i32, dye: Dye) -> Shape {
    let x = width / 2;
    panel(((width / 60).max(8), 8), dye, [(-x, 0), (x, 0), (12 - x, -height), (x - 12, 10 - height)]) + pegs(width - 60)
}

fn socks(wool: Swatch) -> Shape {
    let sock = |x: i32| {
        let knit = |rows, dye: &dyn Fn(i32) -> Swatch, corners: [(i32, i32); 4]| {
            panel((1, rows), |_, row| dye(row), corners.map(|(across, y)| (x + across, y)))
        };
        knit(5, &|row| if row == 0 { Paper } else { wool }, [(-36, 0), (36, 0), (-36, -230), (32, -180)])
            + knit(3, &|row| if row == 2 { Paper } else { wool }, [(-36, -230), (32, -180), (70, -295), (105, -250)])
    };
    sock(-70) + sock(70) + pegs(140)
}

fn bulb(glow: Swatch) -> Shape {
    painted(&[
        (glow, &[(0, 0), (20, 6), (32, 24), (31, 46), (15, 78)]),
        (Black, &[(18, 78), (18, 108), (6, 120), (0, 120)]),
    ])
}

fn pennant(cotton: Swatch, flutter: f32) -> Shape {
    cloth((1, 3), |_, _| cotton, |u, v| Vec3::new((u - 0.5) * 180.0 * (1.0 - v), -220.0 * v, 24.0 * flutter * v * v))
}
