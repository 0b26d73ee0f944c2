//! Fits a few planes under the faces that the sky sees.

use glam::{DMat2, DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};

use crate::{
    geometry::Aabb,
    measure::{faces::Face, rays::Rays},
    outdoors::massing::{Convex, Slope},
};

/// In metres per metre. What is steeper is a wall.
const STEEPEST: f32 = 4.0;
/// What is less than this above the model's foot is no roof.
const LOWEST: f32 = 1.5;
/// How far a face may be above the slope that stands for it. This doubles until there are few enough slopes.
const TOLERANCE: f32 = 0.05;
const MOST_SLOPES: usize = 1024;

pub fn slopes(faces: &[Face], rays: &Rays, bounds: Aabb) -> Vec<Slope> {
    let sky = bounds.max.y + 1.0;
    let top = |point: Vec2| sky - rays.distance(Vec3::new(point.x, sky, point.y), Vec3::NEG_Y);
    let is_seen = |face: &&Face| {
        let middle = middle(face);
        let mut spots = face.corners.iter().flat_map(|corner| [0.4, 0.9].map(|share| middle.lerp(*corner, share)));
        spots.any(|spot| top(spot.xz()) < spot.y + 0.005)
    };
    let is_roof = |face: &&Face| face.is_flatter_than(STEEPEST) && face.bounds.max.y > bounds.min.y + LOWEST;
    let mut roof: Vec<&Face> = faces.iter().filter(is_roof).filter(is_seen).collect();
    let mut slopes = Vec::new();
    for doubling in 0..5 {
        slopes.clear();
        fit(&mut roof, TOLERANCE * (1 << doubling) as f32, &top, &mut slopes, 0);
        if slopes.len() <= MOST_SLOPES {
            break;
        }
    }
    slopes
}

fn middle(face: &Face) -> Vec3 {
    face.corners.iter().sum::<Vec3>() / 3.0
}

/// One slope for all of `faces` if there is one, or else slopes for each half of them.
fn fit(faces: &mut [&Face], tolerance: f32, top: &impl Fn(Vec2) -> f32, slopes: &mut Vec<Slope>, depth: u32) {
    if faces.is_empty() {
        return;
    }
    let corners = || faces.iter().flat_map(|face| face.corners);
    let rise = gradient(corners().map(|corner| corner.as_dvec3()));
    let offsets = corners().map(|corner| corner.y - rise.dot(corner.xz()));
    let [low, high] = offsets.fold([f32::MAX, f32::MIN], |[low, high], offset| [low.min(offset), high.max(offset)]);
    if high - low <= tolerance || faces.len() == 1 {
        let (plan, height) = (Convex::around(corners().map(|corner| corner.xz())), |point| low + rise.dot(point));
        // The hull may span a notch, or a lower roof.
        let is_covered = |(a, b): (Vec2, Vec2)| {
            let spots = (0..24)
                .map(|spot| a.lerp(b, (spot as f32 + 0.5) / 24.0).lerp(plan.middle(), [0.02, 0.3, 0.7][spot % 3]));
            spots.into_iter().all(|spot| top(spot) > height(spot) - 0.005)
        };
        if faces.len() == 1 || plan.edges().all(is_covered) {
            let corners = plan.0.iter().rev().map(|&point| Vec3::new(point.x, height(point), point.y)).collect();
            return slopes.extend((!plan.is_empty()).then_some(Slope { corners }));
        }
    }
    // Faces are parted by the way that they look where that differs much, and else by where they are.
    let upward = |face: &Face| face.normal().normalize() * face.normal().y.signum();
    let by_look = depth < 8 && Aabb::around(faces.iter().map(|face| upward(face))).size().max_element() > 0.5;
    let key = |face: &Face| if by_look { upward(face) } else { middle(face) };
    let spread = Aabb::around(faces.iter().map(|face| key(face)));
    let axis = spread.size().max_position();
    faces.sort_by(|a, b| key(a)[axis].total_cmp(&key(b)[axis]));
    let half = if depth < 32 { faces.partition_point(|face| key(face)[axis] < spread.centre()[axis]) } else { 0 };
    let (first, second) = faces.split_at_mut(if half % faces.len() == 0 { faces.len() / 2 } else { half });
    fit(first, tolerance, top, slopes, depth + 1);
    fit(second, tolerance, top, slopes, depth + 1);
}

/// Of the plane of least squares.
fn gradient(points: impl Iterator<Item = DVec3> + Clone) -> Vec2 {
    let mean = points.clone().sum::<DVec3>() / points.clone().count() as f64;
    let (mut spread, mut rise) = (DMat2::ZERO, DVec2::ZERO);
    for point in points.map(|point| point - mean) {
        spread += DMat2::from_cols(point.xz() * point.x, point.xz() * point.z);
        rise += point.xz() * point.y;
    }
    spread.try_inverse().map_or(Vec2::ZERO, |inverse| (inverse * rise).as_vec2())
}
