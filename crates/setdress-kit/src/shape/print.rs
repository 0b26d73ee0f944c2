//! Printed detail: flat marks that face +Z, centred on the origin and raised by the thickness of their ink.

use glam::{Vec2, Vec3};

use super::{Shape, Swatch, cycle, each, facets, point, sin_cos};

/// Enough that a print never flickers against what it is on.
const INK: f32 = 0.15;

fn inked(swatch: Swatch, outline: impl IntoIterator<Item = Vec2>) -> Shape {
    let mut shape = Shape::default();
    shape.polygon(swatch, &outline.into_iter().map(|point| point.extend(INK)).collect::<Vec<_>>());
    shape
}

/// A convex outline, going anticlockwise.
pub(crate) fn mark(swatch: Swatch, outline: &[(i32, i32)]) -> Shape {
    inked(swatch, outline.iter().map(|&(x, y)| point(x, y, 0).truncate()))
}

/// A rectangle.
pub(crate) fn patch(swatch: Swatch, width: i32, height: i32) -> Shape {
    let half = point(width, height, 0).truncate() / 2.0;
    inked(swatch, [-half, half.with_y(-half.y), half, half.with_x(-half.x)])
}

/// A disc.
pub(crate) fn spot(swatch: Swatch, radius: i32) -> Shape {
    let count = facets(radius * 2);
    let spokes = (0..count).map(|i| sin_cos(i as f32 * 360.0 / count as f32));
    inked(swatch, spokes.map(|(sin, cos)| Vec2::new(cos, sin) * radius as f32))
}

/// Lines of ragged length that pass for writing.
pub(crate) fn writing(swatch: Swatch, width: i32, lines: i32, step: i32) -> Shape {
    each(lines, |line| {
        let length = width * cycle(&[100, 86, 95, 62, 98, 78, 91], line) / 100;
        patch(swatch, length, (step / 3).max(1)).at((length - width) / 2, (lines - 1 - 2 * line) * step / 2, 0)
    })
}

/// The pen strokes of A to Z, as pairs of digits: x from 0 to 4, then y from 0 to 8.
#[rustfmt::skip]
const LETTERS: [&str; 26] = [
    "0006284640 0343", "00083847453443413000 0434", "4738180701103041", "00082846422000", "48080040 0434", "480800 0434",
    "473818070110404424", "0008 4048 0444", "2028 1838 1030", "4841301001", "0008 480340", "080040", "0008244840",
    "00084048", "100107183847413010", "00083847443303", "100107183847413010 2240", "00083847453404 2440",
    "47381807054341301001", "0848 2820", "080110304148", "082048", "0800244048", "0840 4800", "082448 2420", "08480040",
];

/// A line of capitals. Anything else is a space.
pub(crate) fn text(swatch: Swatch, words: &str, height: i32) -> Shape {
    let unit = height as f32 / 9.6;
    let mut shape = Shape::default();
    for (column, letter) in words.bytes().enumerate().filter(|(_, letter)| letter.is_ascii_uppercase()) {
        let middle = (column as f32 - (words.len() - 1) as f32 / 2.0) * 7.6;
        let digit = |digit: u8| f32::from(digit - b'0');
        let grid = |pair: &[u8]| Vec2::new(middle + (digit(pair[0]) - 2.0) * 1.15, digit(pair[1]) - 4.0) * unit;
        for stroke in LETTERS[usize::from(letter - b'A')].split(' ') {
            for line in stroke.as_bytes().windows(4).step_by(2) {
                let (from, to) = (grid(line), grid(&line[2..]));
                let along = (to - from).normalize() * unit * 0.76;
                let (from, to, side) = (from - along * 0.45, to + along * 0.45, along.perp());
                shape.polygon(swatch, &[from - side, to - side, to + side, from + side].map(|point| point.extend(INK)));
            }
        }
    }
    shape
}

impl Shape {
    /// This print as a label on the front of a lathe of that radius, folded at each facet.
    pub fn wrapped(self, radius: i32) -> Self {
        let step = 360.0 / facets(radius) as f32;
        let (sin, cos) = sin_cos(step / 2.0);
        let half = radius as f32 * sin / cos;
        let facet_at = |x: f32| (x / half / 2.0).round() as i32;
        let mut label = Self::default();
        for &(swatch, face) in &self.faces {
            let [a, b, c] = face.map(|i| self.corners[i as usize].0);
            for facet in facet_at(a.x.min(b.x).min(c.x))..=facet_at(a.x.max(b.x).max(c.x)) {
                let centred = [a, b, c].map(|point| point - Vec3::X * facet as f32 * 2.0 * half);
                let mut piece = clip(&clip(&centred, |point| half - point.x), |point| half + point.x);
                if piece.len() < 3 {
                    continue;
                }
                let (sin, cos) = sin_cos(facet as f32 * step);
                for point in &mut piece {
                    let out = point.z + radius as f32;
                    let x = point.x * out / radius as f32;
                    *point = Vec3::new(x * cos + out * sin, point.y, out * cos - x * sin);
                }
                label.polygon(swatch, &piece);
            }
        }
        label
    }
}

/// The part of a convex outline where `inside` is positive.
fn clip(outline: &[Vec3], inside: impl Fn(Vec3) -> f32) -> Vec<Vec3> {
    // A corner this near the line counts as on it, so that no sliver is cut.
    let side = |point: Vec3| Some(inside(point)).filter(|distance| distance.abs() > 0.05).unwrap_or(0.0);
    let mut kept = Vec::with_capacity(outline.len() + 1);
    for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let (near, far) = (side(from), side(to));
        if near >= 0.0 {
            kept.push(from);
        }
        if near * far < 0.0 {
            kept.push(from + (to - from) * (near / (near - far)));
        }
    }
    kept
}
