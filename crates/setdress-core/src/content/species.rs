//! What a plant rule has besides its entries. `docs/plants.md` gives the meanings as a modder sees them.

use glam::Vec3;

use crate::Name;

/// Where a rule's plants grow, and how they look.
#[derive(Clone, Debug, PartialEq)]
pub struct Species {
    /// What they grow on.
    pub habitat: Habitat,
    /// The layer of paint that scales their density, on the ground.
    pub paint: Option<Name>,
    /// The least and most that a piece is scaled by.
    pub scale: [f32; 2],
    /// In linear RGB. Each plant is multiplied by a blend of two neighbours in the list.
    pub tints: Vec<Vec3>,
    /// From 0, an even spread, to 1, islands with nothing between them.
    pub patchy: f32,
    /// How wide those islands are, in metres.
    pub patch: f32,
    /// The least and most that a climber rises, in metres. Other plants on a wall thin out from the one to the other.
    pub height: [f32; 2],
    /// The least and most width of a climber at its foot, in metres.
    pub spread: [f32; 2],
    /// They thrive inside all of these ranges, and fade out within [`Condition::softness`] of one.
    pub likes: Vec<(Condition, [f32; 2])>,
}

impl Species {
    /// The most plants of one rule on a square metre.
    pub const DENSEST: f32 = 400.0;
    /// The most that a piece is scaled by.
    pub const LARGEST: f32 = 20.0;

    /// Evenly spread and untinted, with no preferences.
    pub fn new(habitat: Habitat) -> Self {
        Self {
            habitat,
            paint: None,
            scale: [0.8, 1.2],
            tints: Vec::new(),
            patchy: 0.0,
            patch: 3.0,
            height: [1.0, 4.0],
            spread: [2.0, 5.0],
            likes: Vec::new(),
        }
    }
}

/// What plants grow on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habitat {
    /// Dry land.
    Ground,
    /// The bank and the bed of a pond.
    Shore,
    /// The surface of a pond.
    Water,
    /// The ground along walls, where they reach it.
    WallBase,
    /// Stems that climb walls from the ground. The entries are their leaves.
    Climb,
    /// The faces of walls.
    WallFace,
    /// The slopes of roofs.
    RoofFace,
    /// The upper faces of objects and of outdoor dressing.
    PieceFace,
}

impl Habitat {
    /// Whether its plants belong to the land, and not to a building or an object.
    pub fn is_land(self) -> bool {
        matches!(self, Self::Ground | Self::Shore | Self::Water)
    }
}

/// Something about a spot that plants can prefer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Condition {
    Openness,
    Shade,
    Wetness,
    Damp,
    /// In degrees.
    Slope,
    /// Metres under a pond's surface. It is negative on the bank.
    Depth,
}

impl Condition {
    /// Every condition, with its field in a rule.
    pub const ALL: [(Self, &str); 6] = [
        (Self::Openness, "OPENNESS"),
        (Self::Shade, "SHADE"),
        (Self::Wetness, "WETNESS"),
        (Self::Damp, "DAMP"),
        (Self::Slope, "SLOPE"),
        (Self::Depth, "WATER_DEPTH"),
    ];

    /// How far outside a preferred range the last plants grow.
    pub fn softness(self) -> f32 {
        match self {
            Self::Slope => 8.0,
            Self::Depth => 0.1,
            _ => 0.2,
        }
    }
}
