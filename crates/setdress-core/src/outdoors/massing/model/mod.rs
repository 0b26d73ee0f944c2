//! The massing of a model, measured from its triangles. Their winding is not trusted, and they need not close.
//!
//! `sheets` finds what is as large and upright as a wall, `layers` slices the model into solids, and `slopes` fits
//! planes to what the sky sees.

mod layers;
mod sheets;
mod slopes;

use glam::{Vec2, Vec3};

use super::{Massing, Solid, roof::footprint, wings::wings};
use crate::{
    geometry::{Mesh, Region, Turn},
    measure::{
        faces::{self, Face, faces},
        plan::Frame,
        rays::Rays,
    },
    place::Footprint,
};

/// The outline of a building is searched for wings if it has no more corners than this.
const MOST_CORNERS: usize = 256;
/// Half the width of the narrowest wing.
const NARROWEST_WING: f32 = 0.6;

pub fn massing(mesh: &Mesh) -> Massing {
    // Plans are exact along the axes, so the model is measured with its main walls along them.
    let turn = sheets::directions(faces(mesh)).first().map_or(Turn::NONE, |&front| Turn::facing(front));
    // Glass counts as any other face.
    let positions = mesh.positions.iter().map(|&position| turn.inverse() * position).collect();
    let mesh = Mesh { positions, opaque: [&mesh.opaque[..], &mesh.glass].concat(), glass: Vec::new() };
    let faces: Vec<Face> = faces(&mesh).collect();
    let bounds = faces::bounds(&faces);
    let mut massing = Massing::default();
    if let Some(frame) = Frame::around(bounds.grown(Vec3::ONE)) {
        let sheets = sheets::sheets(&faces);
        massing.solids = layers::solids(&faces, &sheets, frame, bounds);
        massing.walls = sheets::walls(&sheets, &massing.solids);
        if !massing.walls.is_empty() {
            massing.slopes = slopes::slopes(&faces, &Rays::new(&mesh, bounds), bounds);
            shelter(&mut massing);
            layers::body(&sheets, frame, bounds).iter().for_each(|outline| add_wings(&mut massing, outline));
            massing.wings.sort_by(|a, b| b.core.element_product().total_cmp(&a.core.element_product()));
        }
    } else if !faces.is_empty() {
        let region = Region::polygon(bounds.plan().corners());
        massing.solids.push(Solid { region, heights: [bounds.min.y, bounds.max.y], on_roof: false });
    }
    let mut turned = Massing::default();
    turned.attach(&massing, Vec3::ZERO, turn);
    turned
}

fn shelter(massing: &mut Massing) {
    for index in 0..massing.walls.len() {
        let wall = massing.walls[index];
        let roof = massing.roof_at(wall.centre + wall.turn.front() * 0.05);
        massing.walls[index].sheltered = roof.is_some_and(|y| y > wall.heights[1] - 0.3);
    }
}

/// Adds the wings of an outline that have a roof, and are not mostly part of a larger one.
fn add_wings(massing: &mut Massing, outline: &Region) {
    if !matches!(&outline.rings[..], [ring] if (3..=MOST_CORNERS).contains(&ring.len())) {
        return;
    }
    for wing in wings(outline, false) {
        let mut wing = footprint(&wing, wing.plan.middle(), 0.0);
        let point = |share: Vec2| wing.centre + wing.turn * (wing.core * share);
        let is_taken = |point: Vec2| {
            let holds =
                |other: &Footprint| (other.turn.inverse() * (point - other.centre)).abs().cmple(other.core).all();
            massing.wings.iter().any(holds)
        };
        let shares = (0..49).map(|index| Vec2::new((index % 7) as f32 - 3.0, (index / 7) as f32 - 3.0) / 3.5);
        let is_new = shares.filter(|&share| !is_taken(point(share))).count() >= 7;
        let Some(top) = massing.roof_at(wing.centre).filter(|_| is_new && wing.core.min_element() > NARROWEST_WING)
        else {
            continue;
        };
        // A roof changes less along its ridge than across it.
        let fall = |axis: Vec2| {
            let step = wing.turn * axis * wing.core.min_element() * 0.6;
            [step, -step]
                .map(|step| massing.roof_at(wing.centre + step).map_or(0.0, |y| (y - top).abs()))
                .iter()
                .sum::<f32>()
        };
        if fall(Vec2::X) > fall(Vec2::Y) + 0.2 {
            (wing.turn, wing.core) = (wing.turn * Turn::QUARTER, Vec2::new(wing.core.y, wing.core.x));
        }
        massing.wings.push(wing);
    }
}
