//! Gathers a patch's plants into batches.

use std::sync::Arc;

use glam::{DMat3, DQuat, DVec3, Vec3};

use super::{
    Batch, Plant,
    sowing::{Seedling, Variety},
};
use crate::{
    Kind, Library, Name,
    geometry::{Aabb, Frame, Turn},
    outdoors::Strand,
    random::Rng,
};

/// The most spots that are tried on one building or object.
pub(super) const MOST_SPOTS: usize = 20_000_000;
/// Added to bounds, for what rounding does to a rotation.
const SLACK: f32 = 0.002;

/// Takes plants in a patch's own frame, one rule at a time.
pub(super) struct Bed {
    /// What the ids of its batches begin with.
    prefix: String,
    on: Name,
    origin: DVec3,
    turn: Turn,
    rotation: DQuat,
    /// The share of plants that is kept.
    pub share: f32,
    spots: usize,
    /// For each variety of the rule in hand.
    rows: Vec<(Vec<Plant>, Aabb)>,
    pub batches: Vec<Arc<Batch>>,
}

impl Bed {
    pub fn new(prefix: String, on: Name, frame: Frame, share: f32) -> Self {
        let (origin, turn, rotation) = (frame.origin, frame.turn(), frame.rotation());
        Self { prefix, on, origin, turn, rotation, share, spots: 0, rows: Vec::new(), batches: Vec::new() }
    }

    /// Whether a plant outlasts the thinning.
    #[inline]
    pub fn keeps(&self, rng: &mut Rng) -> bool {
        rng.chance(self.share)
    }

    /// Counts spots that are about to be tried. `false` once there have been too many.
    pub fn affords(&mut self, spots: usize) -> bool {
        self.spots = self.spots.saturating_add(spots);
        self.spots <= MOST_SPOTS
    }

    /// `rotation` turns a piece that faces +Z about its root.
    #[inline]
    pub fn plant(&mut self, variety: &Variety, seedling: Seedling, number: u32, root: Vec3, rotation: DQuat) {
        let (rotation, share) = (self.rotation * rotation * variety.unturn, seedling.share());
        let axes = DMat3::from_quat(rotation).as_mat3();
        let position = self.turn * root - axes * variety.root * share;
        let half = axes.abs() * variety.bounds.size() * (0.5 * share);
        if self.rows.len() <= seedling.variety {
            self.rows.resize(seedling.variety + 1, (Vec::new(), Aabb::EMPTY));
        }
        let (plants, bounds) = &mut self.rows[seedling.variety];
        *bounds = bounds.union(Aabb::centred(position + axes * variety.bounds.centre() * share, half));
        plants.push(Plant::new(number, position, rotation, seedling.size, seedling.colour));
    }

    /// Ends a rule.
    pub fn harvest(&mut self, varieties: &[Variety]) {
        for (index, variety) in varieties.iter().enumerate().take(self.rows.len()) {
            let (plants, bounds) = &self.rows[index];
            if !plants.is_empty() {
                let empty = self.batch(&variety.id, variety.kind, *bounds);
                let ([set, piece], piece_id, plants) = (variety.names.clone(), Some(variety.piece), plants[..].into());
                self.batches.push(Batch { set, piece, piece_id, plants, scale: variety.scale, ..empty }.into());
                self.rows[index].0.clear();
                self.rows[index].1 = Aabb::EMPTY;
            }
        }
    }

    pub fn add_stems(&mut self, library: &Library, id: &str, kind: Kind, mut stems: Vec<Strand>) {
        let mut bounds = Aabb::EMPTY;
        for Strand { points, radius, .. } in &mut stems {
            points.iter_mut().for_each(|point| *point = self.turn * *point);
            bounds = bounds.union(Aabb::around(points.iter().copied()).grown(Vec3::splat(*radius)));
        }
        if !stems.is_empty() {
            let (set, piece) = (library.generated.0.clone(), library.generated.1.name.clone());
            self.batches.push(Batch { set, piece, stems: stems.into(), ..self.batch(id, kind, bounds) }.into());
        }
    }

    fn batch(&self, id: &str, kind: Kind, bounds: Aabb) -> Batch {
        Batch {
            id: [&self.prefix, "/", id].concat(),
            kind,
            on: self.on.clone(),
            set: Name::default(),
            piece: Name::default(),
            piece_id: None,
            origin: self.origin,
            bounds: bounds.grown(Vec3::splat(SLACK)),
            scale: Vec3::ONE,
            plants: Box::default(),
            stems: Box::default(),
        }
    }
}

/// Any turn about +Y.
#[inline]
pub(super) fn any_yaw(rng: &mut Rng) -> DQuat {
    let half = Turn::roughly(rng.within(90.0)).front().as_dvec2();
    DQuat::from_xyzw(0.0, half.x, 0.0, half.y)
}

/// The least turn that takes +Y to `up`, which must not point straight down.
#[inline]
pub(super) fn tilt(up: Vec3) -> DQuat {
    let up = up.as_dvec3();
    DQuat::from_xyzw(up.z, 0.0, -up.x, up.length() + up.y).normalize()
}
