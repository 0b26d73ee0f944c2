//! Axis-aligned bounds, in space and in plan.

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};

macro_rules! bounds {
    ($(#[$doc:meta])* $name:ident of $vector:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub struct $name {
            /// The least corner.
            pub min: $vector,
            /// The greatest corner.
            pub max: $vector,
        }

        impl $name {
            /// Holds nothing, and changes nothing in a union.
            pub const EMPTY: Self = Self { min: $vector::INFINITY, max: $vector::NEG_INFINITY };

            /// Reaches `half` each way from `centre`.
            #[inline]
            pub fn centred(centre: $vector, half: $vector) -> Self {
                Self { min: centre - half, max: centre + half }
            }

            /// The least bounds that hold every point.
            pub fn around(points: impl IntoIterator<Item = $vector>) -> Self {
                points.into_iter().fold(Self::EMPTY, |all, point| all.union(Self { min: point, max: point }))
            }

            /// The least bounds that hold both.
            #[inline]
            #[must_use]
            pub fn union(self, other: Self) -> Self {
                Self { min: self.min.min(other.min), max: self.max.max(other.max) }
            }

            /// What both hold. It may be empty.
            #[inline]
            #[must_use]
            pub fn intersection(self, other: Self) -> Self {
                Self { min: self.min.max(other.min), max: self.max.min(other.max) }
            }

            /// Moves every side outward; a negative amount moves it inward.
            #[inline]
            #[must_use]
            pub fn grown(self, by: $vector) -> Self {
                Self { min: self.min - by, max: self.max + by }
            }

            /// Bounds of a single point are not empty.
            #[inline]
            pub fn is_empty(self) -> bool {
                self.min.cmpgt(self.max).any()
            }

            /// Touching counts.
            #[inline]
            pub fn meets(self, other: Self) -> bool {
                !self.intersection(other).is_empty()
            }

            /// Whether all of `other` lies inside or on the boundary.
            #[inline]
            pub fn holds(self, other: Self) -> bool {
                self.min.cmple(other.min).all() && other.max.cmple(self.max).all()
            }

            /// The length along each axis.
            #[inline]
            pub fn size(self) -> $vector {
                self.max - self.min
            }

            /// The middle.
            #[inline]
            pub fn centre(self) -> $vector {
                (self.min + self.max) * 0.5
            }
        }
    };
}

bounds! {
    /// An axis-aligned box.
    Aabb of Vec3
}

bounds! {
    /// An axis-aligned rectangle in plan, `(x, z)`.
    Rect of Vec2
}

bounds! {
    /// An axis-aligned rectangle of the world, `(x, z)`.
    Area of DVec2
}

impl Aabb {
    /// The box seen from above.
    #[inline]
    pub fn plan(self) -> Rect {
        Rect { min: self.min.xz(), max: self.max.xz() }
    }
}

impl Rect {
    /// From 0 to 1 each way.
    pub const UNIT: Self = Self { min: Vec2::ZERO, max: Vec2::ONE };

    /// The part of it that lies between `shares` of its sides.
    #[inline]
    #[must_use]
    pub fn part(self, shares: Self) -> Self {
        Self { min: self.min + self.size() * shares.min, max: self.min + self.size() * shares.max }
    }

    /// In the order that gives a positive area.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, Vec2::new(self.max.x, self.min.y), self.max, Vec2::new(self.min.x, self.max.y)]
    }
}
