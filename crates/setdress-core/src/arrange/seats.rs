//! Where people sit at a level.

use glam::Vec2;

use crate::geometry::{Region, Turn};

/// A seat further than this from the rim is not at the level.
const NEAR: f32 = 0.8;
/// Rim edges shorter than this are taken to be part of a curve.
const FACET: f32 = 0.35;

/// One person's place at a level.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub seat: Vec2,
    /// The point of the rim that is before the seat.
    pub rim: Vec2,
    /// Square to the rim, with its front to the seat.
    pub turn: Turn,
    /// Whether someone really sits here.
    pub taken: bool,
}

/// The places of the seats that are at the level. If none is, those of the further seats, or else the middle of the front.
pub(crate) fn places(region: &Region, seats: &[Vec2], places: &mut Vec<Place>) {
    places.clear();
    places.extend(seats.iter().filter_map(|&seat| place_of(region, seat)));
    if places.iter().any(|place| place.taken) {
        places.retain(|place| place.taken);
    }
    if places.is_empty() {
        let bounds = region.bounds();
        let before = |point: Vec2| place_of(region, point + Vec2::Y * 0.35);
        let middle = before(Vec2::new(bounds.centre().x, bounds.max.y));
        // An L-shaped top has no rim in the middle of its front.
        let askew = middle.is_some_and(|place| (place.rim.x - place.seat.x).abs() > 0.1);
        let standing = askew.then(|| longest_front(region)).flatten().map_or(middle, before);
        places.extend(standing.map(|place| Place { taken: false, ..place }));
    }
}

/// The middle of the longest stretch of rim that faces the front.
fn longest_front(region: &Region) -> Option<Vec2> {
    let fronts = region.edges().filter(|(a, b)| a.x - b.x > FACET.max(4.0 * (a.y - b.y).abs()));
    fronts.max_by(|(a, b), (c, d)| (a.x - b.x).total_cmp(&(c.x - d.x))).map(|(a, b)| a.midpoint(b))
}

fn place_of(region: &Region, seat: Vec2) -> Option<Place> {
    let nearest = region.edges().filter(|(a, b)| a != b).map(|(a, b)| {
        let share = (seat - a).dot(b - a) / (b - a).length_squared();
        (a.lerp(b, share.clamp(0.0, 1.0)), b - a)
    });
    // At a corner two edges are equally near, and the one that faces the seat wins.
    let outward = |edge: Vec2| -edge.normalize().perp();
    let distance = |&(point, edge): &(Vec2, Vec2)| seat.distance(point) - 1e-3 * outward(edge).dot(seat - point);
    let (rim, edge) = nearest.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;

    let centre = region.bounds().centre();
    let radial = (seat - centre).normalize_or_zero();
    let (rim, outward) = match outward(edge) {
        normal if edge.length() < FACET && normal.dot(radial) > 0.94 => {
            (centre + radial * radial.dot(rim - centre), radial)
        }
        normal => (rim, normal),
    };
    let taken = seat.distance(rim) < NEAR && outward.perp_dot(seat - rim).abs() < 0.1;
    Some(Place { seat, rim, turn: Turn::facing(outward), taken })
}
