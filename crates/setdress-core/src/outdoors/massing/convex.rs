//! Convex polygons, cut by straight lines.

use glam::Vec2;

/// Less area than this, in square metres, is a sliver that rounding left.
const SLIVER: f32 = 1e-5;

/// One side of a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HalfPlane {
    /// Points inward.
    pub normal: Vec2,
    /// `normal · p` for every `p` on the line.
    pub offset: f32,
}

impl HalfPlane {
    /// The side of `point` that `normal` points to.
    pub fn at(point: Vec2, normal: Vec2) -> Self {
        Self { normal, offset: normal.dot(point) }
    }

    /// The `perp()` side of an edge.
    pub fn inside((from, to): (Vec2, Vec2)) -> Self {
        Self::at(from, (to - from).perp().normalize_or_zero())
    }

    /// How far inside a point is, in lengths of the normal.
    #[inline]
    pub fn depth(self, point: Vec2) -> f32 {
        self.normal.dot(point) - self.offset
    }

    /// With its line moved outward.
    #[must_use]
    pub fn grown(self, by: f32) -> Self {
        Self { offset: self.offset - by, ..self }
    }

    /// The other side.
    #[must_use]
    pub fn flipped(self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }

    /// Where this is deeper than `other`.
    #[must_use]
    pub fn deeper_than(self, other: Self) -> Self {
        Self { normal: self.normal - other.normal, offset: self.offset - other.offset }
    }

    /// The part of a segment that is inside.
    pub fn cut(self, (from, to): (Vec2, Vec2)) -> Option<(Vec2, Vec2)> {
        let (near, far) = (self.depth(from), self.depth(to));
        let kept = |point, depth| if depth >= 0.0 { point } else { from.lerp(to, near / (near - far)) };
        (near >= 0.0 || far >= 0.0).then(|| (kept(from, near), kept(to, far)))
    }
}

/// A convex polygon with a positive signed area, or nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Convex(pub Vec<Vec2>);

impl Convex {
    /// The least that holds every point.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let mut points: Vec<Vec2> = points.into_iter().map(|point| point + 0.0).collect();
        points.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        let mut hull: Vec<Vec2> = Vec::new();
        for _ in 0..2 {
            let start = hull.len();
            for &point in &points {
                while matches!(hull[start..], [.., a, b] if (b - a).perp_dot(point - b) <= 0.0) {
                    hull.pop();
                }
                hull.push(point);
            }
            hull.pop();
            points.reverse();
        }
        Self(hull)
    }

    /// Every edge, as its two ends.
    pub fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> + Clone {
        edges(&self.0)
    }

    /// In square metres.
    pub fn area(&self) -> f32 {
        self.edges().map(|(a, b)| (a - self.0[0]).perp_dot(b - self.0[0])).sum::<f32>() / 2.0
    }

    /// A sliver counts as nothing.
    pub fn is_empty(&self) -> bool {
        self.area() < SLIVER
    }

    /// The mean of its corners.
    pub fn middle(&self) -> Vec2 {
        self.0.iter().sum::<Vec2>() / self.0.len() as f32
    }

    /// The part that is inside all of `sides`.
    #[must_use]
    pub fn within(mut self, sides: impl IntoIterator<Item = HalfPlane>) -> Self {
        let mut kept: Vec<Vec2> = Vec::new();
        for side in sides {
            if self.0.iter().all(|&corner| side.depth(corner) >= 0.0) {
                continue;
            }
            kept.reserve(self.0.len() + 1);
            self.edges().filter_map(|edge| side.cut(edge)).for_each(|(from, to)| kept.extend([from, to]));
            let is_same = |a: Vec2, b: Vec2| a.abs_diff_eq(b, 2e-4);
            kept.dedup_by(|a, b| is_same(*a, *b));
            if matches!(kept[..], [first, .., last] if is_same(first, last)) {
                kept.pop();
            }
            std::mem::swap(&mut self.0, &mut kept);
            kept.clear();
        }
        self
    }

    /// Takes out of `pieces` what is inside all of `sides`.
    pub fn subtract(pieces: &mut Vec<Self>, sides: &[HalfPlane]) {
        for mut piece in std::mem::take(pieces) {
            let is_outside = |side: &HalfPlane| piece.0.iter().all(|&corner| side.depth(corner) < 0.0);
            if sides.iter().any(is_outside) || piece.clone().within(sides.iter().copied()).is_empty() {
                pieces.push(piece);
                continue;
            }
            for &side in sides {
                if piece.0.iter().any(|&corner| side.depth(corner) < 0.0) {
                    pieces.extend(Some(piece.clone().within([side.flipped()])).filter(|part| !part.is_empty()));
                    piece = piece.within([side]);
                }
            }
        }
    }
}

/// The edges of a closed ring.
pub fn edges<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> + Clone {
    ring.iter().copied().zip(ring.iter().skip(1).chain(ring.first()).copied())
}

/// A ring with a positive area, with each edge moved outward. A sharp corner moves at most three times as far.
pub fn outset(ring: &[Vec2], by: f32) -> Vec<Vec2> {
    let corner = |(index, (at, next)): (usize, (Vec2, Vec2))| {
        let before = HalfPlane::inside((ring[(index + ring.len() - 1) % ring.len()], at)).normal;
        let after = HalfPlane::inside((at, next)).normal;
        at - ((before + after) / (1.0 + before.dot(after)).max(1e-6)).clamp_length_max(3.0) * by
    };
    edges(ring).enumerate().map(corner).collect()
}

/// From a point to the nearest point of a segment.
pub fn distance(point: Vec2, edge: (Vec2, Vec2)) -> f32 {
    crate::geometry::distance_squared(point, edge).sqrt()
}

/// A simple polygon, cut into triangles.
pub fn triangles(ring: &[Vec2]) -> Vec<Convex> {
    let mut indices: Vec<u32> = Vec::new();
    earcut::Earcut::new().earcut(ring.iter().map(|point| point.as_dvec2().to_array()), &[], &mut indices);
    let triangles = indices.chunks(3).map(|corners| Convex::around(corners.iter().map(|&at| ring[at as usize])));
    triangles.filter(|triangle| !triangle.is_empty()).collect()
}
