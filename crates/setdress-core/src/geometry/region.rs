//! An area in plan.

use glam::Vec2;

use super::Rect;

/// One or more polygons with holes, in plan `(x, z)`.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Region {
    /// Closed rings that do not cross. Outlines have a positive signed area and holes a negative one,
    /// so the inside is always on the `perp()` side of an edge.
    pub rings: Vec<Vec<Vec2>>,
}

impl Region {
    /// One polygon, given in either winding.
    pub fn polygon(outline: impl Into<Vec<Vec2>>) -> Self {
        let mut region = Self { rings: vec![outline.into()] };
        if region.area() < 0.0 {
            region.rings[0].reverse();
        }
        region
    }

    /// Every edge, as its two ends.
    pub fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> + Clone {
        self.rings.iter().flat_map(|ring| ring.iter().copied().zip(ring.iter().copied().cycle().skip(1)))
    }

    /// In square metres, less the holes.
    pub fn area(&self) -> f32 {
        (self.edges().map(|(a, b)| a.as_dvec2().perp_dot(b.as_dvec2())).sum::<f64>() / 2.0) as f32
    }

    /// The bounds of all rings.
    pub fn bounds(&self) -> Rect {
        Rect::around(self.rings.iter().flatten().copied())
    }

    /// Whether any edge passes through another.
    pub fn crosses_itself(&self) -> bool {
        let parts =
            |(a, b): (Vec2, Vec2), (c, d): (Vec2, Vec2)| (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0;
        self.edges()
            .enumerate()
            .any(|(index, edge)| self.edges().take(index).any(|other| parts(edge, other) && parts(other, edge)))
    }

    /// How far a point is from the nearest edge: negative inside.
    pub fn signed_distance(&self, point: Vec2) -> f32 {
        let nearest = self.edges().map(|edge| distance_squared(point, edge)).fold(f32::INFINITY, f32::min).sqrt();
        if self.contains(point) { -nearest } else { nearest }
    }

    /// A point on an edge may fall either way.
    pub fn contains(&self, point: Vec2) -> bool {
        let mut inside = false;
        for ring in &self.rings {
            let mut a = ring.last().copied().unwrap_or_default();
            for &b in ring {
                inside ^= ((a.y > point.y) != (b.y > point.y)) & (((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y));
                a = b;
            }
        }
        inside
    }
}

/// From a point to a segment.
pub(crate) fn distance_squared(point: Vec2, (a, b): (Vec2, Vec2)) -> f32 {
    let share = (point - a).dot(b - a) / (b - a).length_squared().max(f32::MIN_POSITIVE);
    point.distance_squared(a.lerp(b, share.clamp(0.0, 1.0)))
}
