//! What dressing a plot gives, in the plot's own frame.

use std::{ops::Range, sync::Arc};

use glam::{DQuat, DVec3, Vec2, Vec3};

use super::Block;
use crate::{
    Name,
    arrange::Stance,
    content::Kind,
    geometry::{Mesh, Rect, Turn},
    library::PieceId,
    random::Key,
};

/// What a plot proposes. Its neighbours' proposals decide which of them are shown.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Proposals {
    pub items: Vec<Item>,
    pub decor: Vec<Decor>,
    pub blocks: Vec<Block>,
}

/// Things that are shown together or not at all: a stack, or a line and what hangs on it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Item {
    pub kind: Kind,
    pub pinned: bool,
    /// Indices into the proposals' own. One that was removed by hand has no decor, and still holds its place.
    pub decor: Range<usize>,
    pub blocks: Range<usize>,
    /// Of its blocks.
    pub bounds: Rect,
    pub tie: Option<Tie>,
}

/// How a line is tied.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tie {
    /// The keys of the ids of the plot at the far end, and of the two anchors.
    pub far_plot: Key,
    pub anchors: [Key; 2],
    /// The most lines of its kind at one anchor.
    pub most: u16,
    pub length: f32,
    /// What its contents are drawn from.
    pub seed: Key,
}

/// One placed object.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Decor {
    /// From its rule on.
    pub id: Name,
    pub kind: Kind,
    pub look: Look,
    /// A definition of the rulebook, and one of its entries.
    pub rule: u32,
    pub entry: Option<u16>,
    /// An index into the proposals' decor.
    pub carrier: Option<usize>,
    /// Of the mesh's pivot.
    pub position: DVec3,
    pub rotation: DQuat,
    pub scale: Vec3,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Look {
    /// A piece, and how it stood before it was bedded or hung.
    Piece(PieceId, Stance),
    Strand(Arc<Strand>),
}

impl Item {
    /// Holds all that can contest it. For a line that takes in its anchors, which its blocks stop short of.
    pub fn claim(&self) -> Rect {
        self.bounds.grown(Vec2::splat(if self.tie.is_some() { 1.5 } else { 0.0 }))
    }
}

impl Proposals {
    /// Makes an item of the decor from `first` on.
    pub fn add(
        &mut self,
        kind: Kind,
        first: usize,
        blocks: impl IntoIterator<Item = Block>,
        pinned: bool,
        tie: Option<Tie>,
    ) {
        let start = self.blocks.len();
        self.blocks.extend(blocks);
        let bounds = self.blocks[start..].iter().fold(Rect::EMPTY, |all, block| all.union(block.footprint.bounds()));
        self.items.push(Item {
            kind,
            pinned,
            decor: first..self.decor.len(),
            blocks: start..self.blocks.len(),
            bounds,
            tie,
        });
    }
}

/// Geometry that is made for one spot: a cord along a path.
#[derive(Clone, Debug, PartialEq)]
pub struct Strand {
    /// At least two, in the placement's own frame.
    pub points: Vec<Vec3>,
    /// In metres.
    pub radius: f32,
    /// Linear RGB.
    pub colour: Vec3,
}

impl Strand {
    /// A four-sided tube with open ends, wound to face outward.
    pub fn mesh(&self) -> Mesh {
        let (mut mesh, last) = (Mesh::default(), self.points.len().saturating_sub(1));
        let mut side = Vec3::ZERO;
        for (index, &point) in self.points.iter().enumerate() {
            let along =
                (self.points[(index + 1).min(last)] - self.points[index.saturating_sub(1)]).normalize_or(Vec3::Y);
            // Carried on from the last ring, so that the tube does not twist.
            side = side.reject_from_normalized(along).try_normalize().unwrap_or_else(|| along.any_orthonormal_vector());
            let round = [Turn::NONE, Turn::QUARTER, Turn::HALF, Turn::QUARTER.inverse()].map(Turn::front);
            mesh.positions.extend(round.map(|way| point + (side * way.y + along.cross(side) * way.x) * self.radius));
            for corner in (0..4).filter(|_| index > 0) {
                let [a, b] = [corner, (corner + 1) % 4].map(|corner| (index as u32 - 1) * 4 + corner);
                mesh.opaque.extend([[a, b, b + 4], [a, b + 4, a + 4]]);
            }
        }
        mesh
    }
}
