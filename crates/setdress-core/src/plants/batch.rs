//! Plants as a client draws them.

use std::fmt;

use glam::{DQuat, DVec3, Vec3};

use super::Stems;
use crate::{Kind, Name, PieceId, geometry::Aabb, random::Key};

/// The plants of one rule and one piece, in one chunk of land or on one building or object.
#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    /// Stable: `#ground/x,z` or the id of a building or an object, and then `/rule:piece`.
    pub id: String,
    /// What sort of plants they are.
    pub kind: Kind,
    /// The id of the building or object that owns them, or else [`Batch::GROUND`].
    pub on: Name,
    /// The name of the piece's set.
    pub set: Name,
    /// The name of the piece that each plant is a copy of. Stems are the `Strand` of the set `generated`.
    pub piece: Name,
    /// The same piece, for looking it up in the library. `None` in a batch of stems.
    pub piece_id: Option<PieceId>,
    /// In the world. All else is measured from here, along the world's axes.
    pub origin: DVec3,
    /// Holds every vertex.
    pub bounds: Aabb,
    /// The scale of a plant whose [`size`](Plant::size) is 1, per authored axis.
    pub scale: Vec3,
    /// The copies of `piece`.
    pub plants: Box<[Plant]>,
    /// Geometry that was grown for this spot.
    pub stems: Stems,
}

/// One copy of a batch's piece, in 24 bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plant {
    /// Of the mesh's pivot, from its batch's origin.
    pub position: Vec3,
    /// Unique in its batch. It stays the same when other plants come and go.
    pub number: u32,
    rotation: Rotation,
    colour: [u8; 3],
    size: u8,
}

/// A rotation to within a fifth of a degree. No turn at all about an axis is kept exactly.
///
/// The top two bits say which of a quaternion's parts is greatest. Then come the next three, as ten-bit shares of it.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Rotation(u32);

impl Rotation {
    const ONE: f64 = 511.0;

    #[inline]
    fn new(rotation: DQuat) -> Self {
        let parts = rotation.to_array();
        // Positive numbers are in the order of their bits.
        let greatest =
            (0..4).map(|index| parts[index].abs().to_bits() & !3 | index as u64).fold(0, u64::max) as usize & 3;
        let scale = Self::ONE / parts[greatest];
        let share = |next: usize| (parts[(greatest + next) & 3] * scale + Self::ONE + 0.5) as u32;
        Self((greatest as u32) << 30 | share(1) << 20 | share(2) << 10 | share(3))
    }

    #[inline]
    fn get(self) -> DQuat {
        let mut parts = [Self::ONE; 4];
        for next in 1..4 {
            parts[((self.0 >> 30) as usize + next) & 3] = f64::from(self.0 >> (30 - 10 * next) & 1023) - Self::ONE;
        }
        DQuat::from_array(parts).normalize()
    }
}

impl Plant {
    /// The most that a point is moved by the rounding of a rotation, for each metre that it is from the pivot.
    pub(super) const WOBBLE: f32 = 0.0035;

    #[inline]
    pub(super) fn new(number: u32, position: Vec3, rotation: DQuat, size: u8, colour: Vec3) -> Self {
        let colour = colour * 255.0 + 0.5;
        Self {
            position,
            number,
            rotation: Rotation::new(rotation),
            colour: [colour.x as u8, colour.y as u8, colour.z as u8],
            size,
        }
    }

    /// Applied after the scale.
    #[inline]
    pub fn rotation(&self) -> DQuat {
        self.rotation.get()
    }

    /// Up to 1. It multiplies the batch's [`scale`](Batch::scale).
    #[inline]
    pub fn size(&self) -> f32 {
        f32::from(self.size) / 255.0
    }

    /// In linear RGB. It multiplies the piece's own colours.
    #[inline]
    pub fn colour(&self) -> Vec3 {
        Vec3::from(self.colour.map(f32::from)) / 255.0
    }

    #[inline]
    fn key(&self) -> Key {
        let [x, y, z] = bits(self.position);
        let [red, green, blue] = self.colour;
        let look = u32::from_le_bytes([red, green, blue, self.size]);
        Key(x << 32 | y).with(z << 32 | u64::from(self.number)).with(u64::from(self.rotation.0) << 32 | u64::from(look))
    }
}

impl Batch {
    /// What the plants of the land are `on`.
    pub const GROUND: &str = "#ground";

    /// Its id, up to the end of its rule's.
    pub fn rule(&self) -> &str {
        &self.id[..self.id.rfind(&format!(":{}", self.piece)).unwrap_or(self.id.len())]
    }

    /// How many plants or stems it has.
    pub fn count(&self) -> usize {
        self.plants.len() + self.stems.len()
    }

    /// The id of the plant with this number, or of the stem with this index.
    pub fn id_of(&self, number: u32) -> impl fmt::Display {
        fmt::from_fn(move |f| write!(f, "{}#{number}", self.id))
    }

    /// A plant's position, rotation and scale in the world. They apply to the piece's mesh as authored.
    #[inline]
    pub fn transform(&self, plant: &Plant) -> (DVec3, DQuat, Vec3) {
        (self.origin + plant.position.as_dvec3(), plant.rotation(), self.scale * plant.size())
    }

    /// What to draw its one model with: the position from `origin`, rotation, scale and tint of each copy.
    ///
    /// Stems are one model, so they have one plain copy.
    pub fn copies(&self) -> impl Iterator<Item = (Vec3, DQuat, Vec3, Vec3)> {
        let plants = self.plants.iter();
        let plants = plants.map(|plant| (plant.position, plant.rotation(), self.scale * plant.size(), plant.colour()));
        plants.chain((!self.stems.is_empty()).then_some((Vec3::ZERO, DQuat::IDENTITY, Vec3::ONE, Vec3::ONE)))
    }

    /// A hash of all that decides how it is drawn. See [`Dresser::drawn_hash`](crate::Dresser::drawn_hash).
    pub fn digest(&self) -> u64 {
        let origin = self.origin.to_array().map(|number| (number + 0.0).to_bits());
        let names = Key::of(&self.id).and(Key::of(&self.set));
        let frame = origin.into_iter().chain(bits(self.scale)).fold(names.and(self.stems.key()), Key::with);
        frame.with(self.plants.iter().fold(0, |sum, plant| plant.key().0.wrapping_add(sum))).0
    }
}

/// Adding zero turns -0 into 0.
#[inline]
pub(super) fn bits(vector: Vec3) -> [u64; 3] {
    (vector + 0.0).to_array().map(|number| number.to_bits().into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Rng;

    #[test]
    fn a_rotation_moves_no_point_by_more_than_the_wobble() {
        let mut rng = Rng::new(1);
        for _ in 0..10_000 {
            let rotation = DQuat::from_array([(); 4].map(|()| rng.within(1.0).into())).normalize();
            let kept = Rotation::new(rotation).get();
            assert!(DVec3::AXES.iter().all(|&axis| (kept * axis).distance(rotation * axis) < Plant::WOBBLE.into()));
        }
        assert_eq!(Rotation::new(DQuat::IDENTITY).get(), DQuat::IDENTITY);
    }
}
