//! A line of the kit's catalogue.

use glam::Vec3;

use crate::{Geometry, shape::Shape};

/// A piece that has not been built yet.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// A path such as `Product/Mug/Plain`.
    pub name: &'static str,
    /// Extra words for `MATCH` to find.
    pub tags: &'static [&'static str],
    /// Whether it can be picked up in a hand.
    pub handheld: bool,
    /// It hangs on a wall, with its back at z = 0.
    pub wall_hung: bool,
    /// Its pivot is where it meets the ground or its stem, whatever its bounds are.
    pub rooted: bool,
    shape: fn() -> Shape,
}

impl Entry {
    /// Its triangles, which are the same on every call and machine.
    pub fn build(&self) -> Geometry {
        let shape = (self.shape)();
        let (min, max) = shape.bounds();
        let centre = (min + max) / 2.0;
        let pivot = Vec3::new(centre.x, min.y, if self.wall_hung { min.z } else { centre.z });
        let pivot = if self.rooted { Vec3::ZERO } else { pivot };
        Geometry::of(&shape.mapped(|point, normal| ((point - pivot) / 1000.0, normal)))
    }

    pub(crate) const fn tagged(self, tags: &'static [&'static str]) -> Self {
        Self { tags, ..self }
    }
}

/// Furniture, or a prop too heavy for one hand.
pub(crate) const fn standing(name: &'static str, shape: fn() -> Shape) -> Entry {
    Entry { name, tags: &[], handheld: false, wall_hung: false, rooted: false, shape }
}

pub(crate) const fn handheld(name: &'static str, shape: fn() -> Shape) -> Entry {
    Entry { handheld: true, ..standing(name, shape) }
}

pub(crate) const fn rooted(name: &'static str, shape: fn() -> Shape) -> Entry {
    Entry { rooted: true, ..standing(name, shape) }
}

pub(crate) const fn hung(name: &'static str, shape: fn() -> Shape) -> Entry {
    Entry { wall_hung: true, ..standing(name, shape) }
}
