//! Solids with flat sides. Sizes are width, height and depth.

use glam::{BVec3, Vec3};

use super::{Shape, Swatch, point};

/// The corners of each side of a box, as bits for +X, +Y and +Z. The top is last.
const SIDES: [[u32; 4]; 6] = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3]];

fn pick(corner: u32, min: Vec3, max: Vec3) -> Vec3 {
    Vec3::select(BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0), max, min)
}

/// The six sides of a box between two points, with its top last.
pub(crate) fn sides(min: Vec3, max: Vec3) -> [[Vec3; 4]; 6] {
    SIDES.map(|side| side.map(|corner| pick(corner, min, max)))
}

/// A box with sharp edges, for what is too small or hidden to be worth a bevel.
pub(crate) fn slab(swatch: Swatch, width: i32, height: i32, depth: i32) -> Shape {
    let half = point(width, 0, depth) / 2.0;
    let mut shape = Shape::default();
    sides(-half, half.with_y(height as f32)).iter().for_each(|side| shape.polygon(swatch, side));
    shape
}

/// A box with a slight bevel.
pub(crate) fn block(swatch: Swatch, width: i32, height: i32, depth: i32) -> Shape {
    soft(swatch, width, height, depth, (width.min(height).min(depth) / 6).clamp(1, 5))
}

/// A box with a given bevel, which is shaded as if it were round.
pub(crate) fn soft(swatch: Swatch, width: i32, height: i32, depth: i32, bevel: i32) -> Shape {
    let half = point(width, 0, depth) / 2.0;
    let (min, max) = (bevel as f32 - half, half.with_y(height as f32) - bevel as f32);
    let mut shape = Shape::default();
    // Corner `c` of the box becomes three, at `3 * c + axis`, one on each side that meets there.
    for corner in 0..8 {
        let normals = Vec3::AXES.map(|axis| axis * pick(corner, Vec3::NEG_ONE, Vec3::ONE));
        shape.corners.extend(normals.map(|normal| (pick(corner, min, max) + normal * bevel as f32, normal)));
        let order = if corner.count_ones() % 2 == 1 { [0, 1, 2] } else { [0, 2, 1] };
        shape.faces.push((swatch, order.map(|axis| 3 * corner + axis)));
    }
    for (side, axis) in SIDES.into_iter().zip([0, 0, 2, 2, 1, 1]) {
        shape.quad(swatch, side.map(|corner| 3 * corner + axis));
        for (from, to) in (0..4).map(|i| (side[i], side[(i + 1) % 4])) {
            let neighbour = 3 - axis - (from ^ to).trailing_zeros();
            if axis < neighbour {
                shape.quad(swatch, [3 * to + axis, 3 * from + axis, 3 * from + neighbour, 3 * to + neighbour]);
            }
        }
    }
    shape
}

/// Four rails round an opening that faces +Z.
pub(crate) fn frame(swatch: Swatch, width: i32, height: i32, depth: i32, rail: i32) -> Shape {
    slab(swatch, width, rail, depth).tiers(2, height - rail)
        + slab(swatch, rail, height - 2 * rail, depth).up(rail).row(2, width - rail)
}

/// Four walls with no floor or lid.
pub(crate) fn fence(swatch: Swatch, width: i32, height: i32, depth: i32, wall: i32) -> Shape {
    slab(swatch, width, height, wall).file(2, depth - wall)
        + slab(swatch, wall, height, depth - 2 * wall).row(2, width - wall)
}

/// A box with no lid.
pub(crate) fn tray(swatch: Swatch, width: i32, height: i32, depth: i32, wall: i32) -> Shape {
    slab(swatch, width, wall, depth).under(fence(swatch, width, height - wall, depth, wall))
}

/// An outline of `(x, y)` points that go anticlockwise, centred on z = 0 and `depth` thick. It may be concave.
pub(crate) fn prism(swatch: Swatch, depth: i32, outline: &[(i32, i32)]) -> Shape {
    let mut front: Vec<Vec3> = outline.iter().map(|&(x, y)| point(x, y, 0).with_z(depth as f32 / 2.0)).collect();
    let behind = |point: Vec3| point.with_z(-point.z);
    let mut shape = Shape::default();
    for (&from, &to) in front.iter().zip(front.iter().cycle().skip(1)) {
        shape.polygon(swatch, &[to, from, behind(from), behind(to)]);
    }
    while let Some((tip, [a, b, c])) = ear(&front) {
        shape.polygon(swatch, &[a, b, c]);
        shape.polygon(swatch, &[c, b, a].map(behind));
        front.remove(tip);
    }
    shape
}

/// A corner that can be cut off an outline, and the triangle that goes with it.
fn ear(outline: &[Vec3]) -> Option<(usize, [Vec3; 3])> {
    let count = outline.len();
    let turn = |a: Vec3, b: Vec3, c: Vec3| (b - a).cross(c - a).z;
    (0..count).map(|tip| (tip, [count - 1, 0, 1].map(|step| outline[(tip + step) % count]))).find(|&(_, [a, b, c])| {
        let inside = |p: Vec3| turn(a, b, p) >= 0.0 && turn(b, c, p) >= 0.0 && turn(c, a, p) >= 0.0;
        turn(a, b, c) > 0.0 && outline.iter().all(|&p| [a, b, c].contains(&p) || !inside(p))
    })
}

/// A square timber between two `(x, y)` points.
pub(crate) fn beam(swatch: Swatch, size: i32, from: (i32, i32), to: (i32, i32)) -> Shape {
    let side = (point(from.1 - to.1, to.0 - from.0, 0).normalize() * size as f32 / 2.0).as_ivec3();
    let corners = [(from, -1), (to, -1), (to, 1), (from, 1)];
    prism(swatch, size, &corners.map(|((x, y), sign)| (x + sign * side.x, y + sign * side.y)))
}

/// A [`prism`] lying on y = 0, with the top of its outline towards -Z.
pub(crate) fn cutout(swatch: Swatch, thickness: i32, outline: &[(i32, i32)]) -> Shape {
    prism(swatch, thickness, outline).moved(Vec3::Z * thickness as f32 / 2.0).flat()
}

/// A [`prism`] seen from its left side: the outline is `(z, y)` and it is `width` across.
pub(crate) fn section(swatch: Swatch, width: i32, outline: &[(i32, i32)]) -> Shape {
    prism(swatch, width, outline).yaw(-90)
}

/// A pointed leaf with a raised rib, which grows up from the origin and arches towards +Z.
pub(crate) fn leaf(swatch: Swatch, length: i32, width: i32) -> Shape {
    let size = point(width, length, length);
    let rim =
        [(0.0, 0.0, 0.0), (0.5, 0.35, 0.0), (0.4, 0.72, 0.08), (0.0, 1.0, 0.25), (-0.4, 0.72, 0.08), (-0.5, 0.35, 0.0)]
            .map(|point| Vec3::from(point) * size);
    let mut shape = Shape::default();
    for i in 0..rim.len() {
        let (from, to) = (rim[i], rim[(i + 1) % rim.len()]);
        shape.polygon(swatch, &[from, to, Vec3::new(0.0, 0.55, 0.05) * size]);
        shape.polygon(swatch, &[to, from, Vec3::new(0.0, 0.57, 0.01) * size]);
    }
    shape
}
