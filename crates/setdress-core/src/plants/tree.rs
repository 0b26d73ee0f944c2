//! Trees lean towards open sky, and give way to buildings.

use glam::{DMat3, DQuat, Vec2, Vec3, Vec3Swizzles};

use super::{
    bed::{Bed, tilt},
    scope::Scope,
    sowing::{Seedling, Variety},
};
use crate::{
    Kind, Library, PieceId,
    geometry::{Aabb, Frame, Rect},
    outdoors::{Form, Lot, Plot},
};

/// The most that a tree leans for light, and to clear a building, in metres per metre.
const LEAN: [f32; 2] = [0.17, 0.28];
/// The sky is judged from this share of its height.
const EYE: f32 = 0.25;
/// Kept between a tree and a building, in metres.
const GAP: f32 = 0.1;
/// The sizes that are tried in turn, as shares of its own.
const STUNTS: [f32; 7] = [1.0, 0.88, 0.76, 0.64, 0.52, 0.4, 0.28];

/// The piece and scale of an object that is a tree.
pub(crate) fn tree_of(library: &Library, plot: &Plot) -> Option<(PieceId, Vec3)> {
    let Form::Piece(piece, scale) = plot.bodies[0].form else { return None };
    (!plot.is_building && library.catalog[piece].is_tree()).then_some((piece, scale))
}

/// Grows a lot's own tree, if it is one.
pub(super) fn grow(scope: &Scope, bed: &mut Bed, lot: &Lot) {
    let Some((piece, scale)) = tree_of(scope.library, &lot.plot) else { return };
    let id = format!("tree:{}", scope.library.piece(piece).name).into();
    // An object is turned as it was authored.
    let variety = Variety { unturn: DQuat::IDENTITY, ..Variety::new(scope.library, id, Kind::Tree, piece, scale) };
    let own = scope.sky.lots.iter().position(|other| other.plot.id == lot.plot.id);
    let seedling = Seedling { variety: 0, size: u8::MAX, colour: Vec3::ONE };
    plant(scope, bed, &variety, seedling, 0, (lot.plot.bodies[0].origin + variety.root, DQuat::IDENTITY), own);
    bed.harvest(&[variety]);
}

/// Plants a tree as large as it can be without touching a building. One that cannot be is left out.
pub(super) fn plant(
    scope: &Scope,
    bed: &mut Bed,
    variety: &Variety,
    seedling: Seedling,
    number: u32,
    (root, yaw): (Vec3, DQuat),
    own: Option<usize>,
) {
    let (turn, eye) = (scope.frame.turn(), root + Vec3::Y * variety.height() * seedling.share() * EYE);
    let opening = turn.inverse() * scope.sky.opening(turn * eye, own);
    let leans = [(opening * 4.0).clamp_length_max(1.0) * LEAN[0], opening.normalize_or_zero() * LEAN[1]];
    for stunt in STUNTS {
        let seedling = Seedling { colour: Vec3::ONE, ..seedling.scaled(stunt) };
        for lean in leans {
            let rotation = tilt(Vec3::new(lean.x, 1.0, lean.y)) * yaw;
            let mut buildings = scope.sky.lots.iter().filter(|lot| lot.plot.is_building);
            if !buildings.any(|lot| touches(scope, &lot.plot, variety, seedling.share(), (root, rotation))) {
                return bed.plant(variety, seedling, number, root, rotation);
            }
        }
    }
}

/// Whether any corner of a tree is in or against a building.
fn touches(scope: &Scope, building: &Plot, variety: &Variety, share: f32, (root, rotation): (Vec3, DQuat)) -> bool {
    let (origin, turn) = building.frame.sees(scope.frame);
    let rotation = Frame::IDENTITY.turned_by(turn).rotation() * rotation * variety.unturn;
    let axes = DMat3::from_quat(rotation).as_mat3() * share;
    let pivot = origin + turn * root - axes * variety.root;
    let half = axes.abs() * variety.bounds.size() * 0.5 + GAP;
    let bounds = Aabb::centred(pivot + axes * variety.bounds.centre(), half);

    let solids = building.bodies.iter().flat_map(|body| &body.massing.solids);
    let near: Vec<_> = solids
        .map(|solid| (solid.region.bounds(), solid))
        .filter(|(plan, solid)| plan.meets(bounds.plan()) && solid.heights[0] < bounds.max.y)
        .collect();
    let (listing, is_near) = (&scope.library.catalog[variety.piece], !near.is_empty());
    let (shape, scale) = (listing.loaded(), variety.scale / listing.piece.scale);
    is_near
        && shape.mesh.positions.iter().any(|&corner| {
            let corner = pivot + axes * (shape.facing * corner * scale);
            near.iter().any(|(plan, solid)| {
                (solid.heights[0] - GAP..solid.heights[1] + GAP).contains(&corner.y)
                    && plan.meets(Rect::centred(corner.xz(), Vec2::splat(GAP)))
                    && solid.region.signed_distance(corner.xz()) < GAP
            })
        })
}
