//! Gathers a patch's plants into batches.

use std::sync::Arc;

use glam::{DMat3, DQuat, DVec3, Vec3};

use super::{
    Batch, Plant, Stems,
    sowing::{Seedling, Variety},
    stems::Vine,
};
use crate::{
    Kind, Library, Name,
    geometry::{Aabb, Frame, Turn},
    random::Rng,
};

/// The most spots that are tried on one building or object.
pub(super) const MOST_SPOTS: usize = 20_000_000;
/// The plants that a row has room for at first.
const ROW: usize = 256;
/// Added to bounds, for rounding.
const SLACK: f32 = 0.001;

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
    /// Its stems, and their bounds.
    vine: (Vine, Aabb),
    pub batches: Vec<Arc<Batch>>,
}

impl Bed {
    pub fn new(prefix: String, on: Name, frame: Frame, share: f32) -> Self {
        let (origin, turn, rotation) = (frame.origin, frame.turn(), frame.rotation());
        let (rows, vine) = (Vec::new(), (Vine::default(), Aabb::EMPTY));
        Self { prefix, on, origin, turn, rotation, share, spots: 0, rows, vine, batches: Vec::new() }
    }

    /// Whether a plant outlasts the thinning, by a `roll` from 0 to 1.
    #[inline]
    pub fn keeps(&self, roll: f32) -> bool {
        roll < self.share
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
            self.rows.resize_with(seedling.variety + 1, || (Vec::with_capacity(ROW), Aabb::EMPTY));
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
                let wobble = Vec3::splat((variety.reach + variety.root.length()) * Plant::WOBBLE);
                let empty = self.batch(&variety.id, variety.kind, bounds.grown(wobble));
                let ([set, piece], piece_id, plants) = (variety.names.clone(), Some(variety.piece), plants[..].into());
                self.batches.push(Batch { set, piece, piece_id, plants, scale: variety.scale, ..empty }.into());
                self.rows[index].0.clear();
                self.rows[index].1 = Aabb::EMPTY;
            }
        }
    }

    /// Adds a stem. It leaves `points` turned to the world's axes.
    pub fn stem(&mut self, points: &mut [Vec3], radius: f32) {
        let (vine, bounds) = &mut self.vine;
        points.iter_mut().for_each(|point| *point = self.turn * *point);
        *bounds = bounds.union(Aabb::around(points.iter().copied()).grown(Vec3::splat(radius)));
        vine.push(points, radius);
    }

    /// Ends a rule's stems.
    pub fn harvest_stems(&mut self, library: &Library, id: &str, kind: Kind) {
        let (vine, bounds) = std::mem::replace(&mut self.vine, (Vine::default(), Aabb::EMPTY));
        let stems = vine.finish();
        if !stems.is_empty() {
            let (set, piece) = (library.generated.0.clone(), library.generated.1.name.clone());
            self.batches.push(Batch { set, piece, stems, ..self.batch(id, kind, bounds) }.into());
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
            stems: Stems::default(),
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
