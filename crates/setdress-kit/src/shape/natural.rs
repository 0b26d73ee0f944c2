//! Irregular, faceted solids: rocks, foliage and moss.

use glam::Vec3;

use super::{Shape, Swatch, sin_cos};

/// The turn from one leaf to the next that keeps any from lining up.
pub(crate) const GOLDEN_ANGLE: i32 = 137;

/// A number from `least` to `most` that looks random, and depends only on `seed` and `index`.
pub(crate) fn vary(seed: i32, index: i32, least: i32, most: i32) -> i32 {
    let stir = |bits: u32| (bits ^ (bits >> 15)).wrapping_mul(0x9e37_79b1);
    let bits = stir(stir(stir(seed as u32 ^ 0x5bd1) ^ index as u32));
    least + (bits >> 12) as i32 % (most - least + 1)
}

/// The point that is `reach` from the Y axis, at a yaw from +Z.
pub(crate) fn bearing(degrees: i32, reach: i32, y: i32) -> Vec3 {
    let (sin, cos) = sin_cos(degrees as f32);
    Vec3::new(sin * reach as f32, y as f32, cos * reach as f32)
}

/// A lathe of few sides whose corners stray by up to `stray` percent of their radius. What is at y = 0 stays there.
///
/// `shades` run from the faces that look down to those that look up.
pub(crate) fn rough(shades: &[Swatch], seed: i32, sides: i32, stray: i32, profile: &[(i32, i32)]) -> Shape {
    let corner = |ring: i32, side: i32| {
        let (radius, y) = profile[ring as usize];
        let off = |axis| radius * vary(seed, (ring * sides + side % sides) * 2 + axis, -stray, stray) / 100;
        let rise = if y == 0 { 0 } else { (off(1) / 2).clamp(-y.abs() / 3, y.abs() / 3) };
        bearing((side % sides * 2 + ring) * 180 / sides + seed * 47 % 360, radius + off(0), y + rise)
    };
    let mut shape = Shape::default();
    for (ring, side) in (0..profile.len() as i32 - 1).flat_map(|ring| (0..sides).map(move |side| (ring, side))) {
        let [a, b, c, d] = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(up, on)| corner(ring + up, side + on));
        for [p, q, r] in [[a, b, c], [b, d, c]] {
            if let Some(normal) = (q - p).cross(r - p).try_normalize() {
                let shade = ((normal.y + 1.0) / 2.0 * shades.len() as f32) as usize;
                shape.polygon(shades[shade.min(shades.len() - 1)], &[p, q, r]);
            }
        }
    }
    shape
}

/// A rough ball of 20 faces, centred on the origin.
pub(crate) fn lump(shades: &[Swatch], seed: i32, radius: i32) -> Shape {
    let (ring, y) = (radius * 9 / 10, radius * 9 / 20);
    rough(shades, seed, 5, 16, &[(0, -radius * 9 / 10), (ring, -y), (ring, y), (0, radius * 9 / 10)])
}

/// A rough ball of 42 faces, centred on the origin.
pub(crate) fn clump(shades: &[Swatch], seed: i32, radius: i32) -> Shape {
    let profile = [(0, -76), (72, -54), (100, 4), (68, 64), (0, 90)];
    rough(shades, seed, 7, 14, &profile.map(|(ring, y)| (ring * radius / 100, y * radius / 100)))
}

/// A fruit or bud of 8 faces, centred on the origin.
pub(crate) fn bead(swatch: Swatch, radius: i32) -> Shape {
    rough(&[swatch], 0, 4, 0, &[(0, -radius), (radius, 0), (0, radius)])
}
