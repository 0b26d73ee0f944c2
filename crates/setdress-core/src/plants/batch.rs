//! Plants as a client draws them.

use std::fmt;

use glam::{DQuat, DVec3, Vec3};

use crate::{Kind, Name, PieceId, geometry::Aabb, outdoors::Strand, random::Key};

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
    pub stems: Box<[Strand]>,
}

/// One copy of a batch's piece, in 28 bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plant {
    /// Of the mesh's pivot, from its batch's origin.
    pub position: Vec3,
    /// Unique in its batch. It stays the same when other plants come and go.
    pub number: u32,
    rotation: [i16; 4],
    colour: [u8; 3],
    size: u8,
}

impl Plant {
    #[inline]
    pub(super) fn new(number: u32, position: Vec3, rotation: DQuat, size: u8, colour: Vec3) -> Self {
        let part = |part: f64| (part * f64::from(i16::MAX)) as i16;
        let colour = colour * 255.0 + 0.5;
        Self {
            position,
            number,
            rotation: [part(rotation.x), part(rotation.y), part(rotation.z), part(rotation.w)],
            colour: [colour.x as u8, colour.y as u8, colour.z as u8],
            size,
        }
    }

    /// Applied after the scale.
    #[inline]
    pub fn rotation(&self) -> DQuat {
        let [x, y, z, w] = self.rotation;
        DQuat::from_xyzw(x.into(), y.into(), z.into(), w.into()).normalize()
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
        let rotation = self.rotation.iter().fold(0, |all, &part| all << 16 | u64::from(part as u16));
        let [red, green, blue] = self.colour;
        let look = u32::from_le_bytes([red, green, blue, self.size]);
        Key(x << 32 | y).with(z << 32 | u64::from(self.number)).with(rotation).with(look.into())
    }
}

impl Batch {
    /// What the plants of the land are `on`. No id in a scene holds a `#`.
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

    /// A hash of all that decides how it is drawn. See [`Dresser::drawn_hash`](crate::Dresser::drawn_hash).
    pub fn digest(&self) -> u64 {
        let origin = self.origin.to_array().map(|number| (number + 0.0).to_bits());
        let stems = self.stems.iter().flat_map(|stem| stem.points.iter().copied().flat_map(bits));
        let frame = origin
            .into_iter()
            .chain(bits(self.scale))
            .chain(stems)
            .fold(Key::of(&self.id).and(Key::of(&self.set)), Key::with);
        frame.with(self.plants.iter().fold(0, |sum, plant| plant.key().0.wrapping_add(sum))).0
    }
}

/// Adding zero turns -0 into 0.
#[inline]
fn bits(vector: Vec3) -> [u64; 3] {
    (vector + 0.0).to_array().map(|number| number.to_bits().into())
}
