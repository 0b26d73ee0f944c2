//! Tiles, ridge caps, boards and soffits, on any set of slopes.

use glam::{Vec2, Vec3, Vec3Swizzles};
use setdress_core::{
    geometry::{Rect, Turn},
    outdoors::massing::{Convex, HalfPlane, Massing, Slope, distance, edges},
};

use super::canvas::{Canvas, cell_rng, colour, varied};
use super::style::Style;

/// Across the slope and up it.
const TILE: Vec2 = Vec2::new(0.44, 0.42);
const FLAGSTONE: Vec2 = Vec2::new(0.9, 0.7);
/// How far a tile's upper and lower edges are above its slope.
const LIFT: [f32; 2] = [0.006, 0.045];
const JOINT: f32 = 0.009;
/// Half the width of a ridge cap, and its length.
const CAP: Vec2 = Vec2::new(0.12, 0.6);
const BOARD: f32 = 0.035;

fn raised(point: Vec2, y: f32) -> Vec3 {
    Vec3::new(point.x, y, point.y)
}

/// A flat roof, paved.
pub fn deck(canvas: &mut Canvas, slopes: &[Slope], style: &Style) {
    let paving = style.plinth.lerp(colour(0xb09a80), 0.5);
    slopes.iter().for_each(|slope| tile(canvas, slope, FLAGSTONE * style.coarseness, [LIFT[0]; 2], paving));
}

pub fn pitched(canvas: &mut Canvas, slopes: &[Slope], style: &Style) {
    for (index, slope) in slopes.iter().enumerate() {
        tile(canvas, slope, TILE * style.coarseness, LIFT, style.tiles);
        canvas
            .polygon(slope.corners.iter().rev().map(|&at| at - Vec3::Y * Massing::ROOF_THICKNESS), style.timber * 1.6);
        for (from, to) in edges(&slope.corners).flat_map(|edge| stretches(edge, slopes)) {
            let (middle, outward) = (from.midpoint(to), (to - from).xz().perp().normalize());
            let beyond = middle.xz() + outward * 0.01;
            let adjoins = |other: &Slope| {
                other.height_at(beyond).is_some() && (other.plane_at(middle.xz()) - middle.y).abs() < 0.02
            };
            match (0..slopes.len()).find(|&other| other != index && adjoins(&slopes[other])) {
                None => board(canvas, (from, to), outward, style),
                Some(other) if other > index && slopes[other].plane_at(beyond) < slope.plane_at(beyond) - 5e-4 => {
                    caps(canvas, (from, to), outward, [slope, &slopes[other]], style);
                }
                Some(_) => {}
            }
        }
    }
}

/// An edge, cut wherever another slope has a corner on it.
fn stretches((from, to): (Vec3, Vec3), slopes: &[Slope]) -> Vec<(Vec3, Vec3)> {
    let corners = slopes.iter().flat_map(|slope| &slope.corners).map(|corner| corner.xz());
    let (ends, length) = ((from.xz(), to.xz()), from.xz().distance(to.xz()));
    let mut cuts: Vec<f32> = corners.filter(|&at| distance(at, ends) < 2e-3).map(|at| at.distance(ends.0)).collect();
    cuts.sort_by(f32::total_cmp);
    cuts.dedup_by(|later, earlier| *later - *earlier < 5e-3);
    cuts.windows(2).map(|pair| (from.lerp(to, pair[0] / length), from.lerp(to, pair[1] / length))).collect()
}

/// Courses lie at the same heights on every slope, and tiles match where slopes of one plane meet.
fn tile(canvas: &mut Canvas, slope: &Slope, size: Vec2, [head, tail]: [f32; 2], colour: Vec3) {
    canvas.polygon(slope.corners.iter().copied(), colour * 0.35);
    let (normal, plan) = (slope.normal(), slope.plan());
    let turn = Turn::facing(if normal.y < 0.999_99 { -normal.xz() } else { Vec2::Y });
    let (across, up, run) = (turn.right(), turn.front(), size.y * normal.y);
    let level = slope.plane_at(Vec2::ZERO);
    let start = if head < tail { -level * normal.y / normal.xz().length().max(0.01) % run } else { 0.0 };
    let seed = ((up.x * 7.3 + up.y * 19.7 + level).round() as i64) as u64;
    let span = |plan: &Convex| Rect::around(plan.0.iter().map(|&at| turn.inverse() * at));
    let between = |normal: Vec2, [low, high]: [f32; 2]| {
        [HalfPlane { normal, offset: low }, HalfPlane { normal, offset: high }.flipped()]
    };
    let Rect { min, max } = span(&plan);
    for row in ((min.y - start) / run).floor() as i64..((max.y - start) / run).ceil() as i64 {
        let foot = start + row as f32 * run;
        let course = plan.clone().within(between(up, [foot + if head < tail { 0.0 } else { 2.0 * JOINT }, foot + run]));
        if course.is_empty() {
            continue;
        }
        let on = |at: Vec2, lift: f32| raised(at, slope.plane_at(at) + lift);
        let lifted = |at: Vec2| on(at, tail + (head - tail) * (up.dot(at) - foot) / run);
        for (a, b) in course.edges().filter(|(a, b)| head < tail && (*b - *a).perp().dot(up) > 0.99 * a.distance(*b)) {
            canvas.polygon([on(b, 0.0), on(a, 0.0), lifted(a), lifted(b)], colour * 0.5);
        }
        let (Rect { min, max }, shift) = (span(&course), row.rem_euclid(2) as f32 / 2.0);
        for column in (min.x / size.x - shift).floor() as i64..(max.x / size.x - shift).ceil() as i64 {
            let left = (column as f32 + shift) * size.x;
            let tile = course.clone().within(between(across, [left + JOINT, left + size.x - JOINT]));
            let colour = varied(colour, 0.17, &mut cell_rng(seed, column, row));
            // Each darkens towards the shade of the course above.
            let shade = |at: Vec2| colour * (1.08 - 5.0 * (tail - head) * (up.dot(at) - foot) / run);
            canvas.shaded(tile.0.iter().rev().map(|&at| (lifted(at), shade(at))));
        }
    }
}

/// A fascia under level eaves, or a bargeboard that covers the ends of the courses.
fn board(canvas: &mut Canvas, (from, to): (Vec3, Vec3), outward: Vec2, style: &Style) {
    let is_level = (from.y - to.y).abs() < 0.005 * from.distance(to);
    let [below, above] = if is_level { [0.03, 0.0] } else { [0.07, 0.06] };
    let [bottom, top] = [-Massing::ROOF_THICKNESS - below, above].map(|y| Vec3::Y * y);
    let outs = [0.0, BOARD].map(|out| raised(outward * out, 0.0));
    canvas.bar(&[from + bottom, to + bottom, to + top, from + top].map(|at| outs.map(|out| at + out)), style.timber);
}

/// Along a ridge or a hip, between the slope that it is an edge of and the one beyond.
fn caps(canvas: &mut Canvas, (from, to): (Vec3, Vec3), outward: Vec2, slopes: [&Slope; 2], style: &Style) {
    let count = (from.distance(to) / (CAP.y * style.coarseness)).ceil();
    let section = |at: Vec3| {
        let side = |index: usize, out: f32, lift: f32| {
            let point = at.xz() + outward * out;
            raised(point, slopes[index].plane_at(point) + lift)
        };
        [
            side(1, CAP.x, 0.0),
            side(1, CAP.x * 0.7, 0.085),
            at + Vec3::Y * 0.095,
            side(0, -CAP.x * 0.7, 0.085),
            side(0, -CAP.x, 0.0),
        ]
    };
    for cap in 0..count as u32 {
        let [near, far] = [cap, cap + 1].map(|end| section(from.lerp(to, end as f32 / count)));
        let colour = varied(style.tiles * 0.8, 0.15, &mut canvas.rng);
        (0..4).for_each(|at| canvas.polygon([near[at], far[at], far[at + 1], near[at + 1]], colour));
        if cap == 0 {
            canvas.polygon(near, colour);
        }
        if cap + 1 == count as u32 {
            canvas.polygon(far.into_iter().rev(), colour);
        }
    }
}
