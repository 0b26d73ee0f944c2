//! Plants, with the kit's pieces.

mod editing;
mod land;
mod walls;

use std::sync::{Arc, LazyLock};

use setdress::{
    Batch, Dresser, Edit, Kind, Library, Plant,
    content::{Mod, Piece, Set},
    glam::{DVec3, Vec3},
    read::{ModSource, Mods},
    scene::Stroke,
};

use crate::support::{outside::*, *};

/// The built-in mod, with all its rules.
static BUILT_IN: LazyLock<Arc<Library>> =
    LazyLock::new(|| Library::new(Mods::read(&[ModSource::Builtin]).unwrap().content).unwrap().into());

/// The kit's pieces and some more, with only these rules.
fn kit_with(pieces: Vec<Piece>, rules: &str) -> Arc<Library> {
    let kit = Mods::read(&[ModSource::Builtin]).unwrap().content.into_iter().flat_map(|Mod { sets, .. }| sets);
    try_library(kit.chain([Set { name: "own".into(), pieces }]).collect(), &[vec![file("all", "", rules)]]).unwrap()
}

fn rule(site: &str, lead: &str, fields: &str) -> String {
    format!("{{ ID = '{site}', SITE = '{site}', PROPS = {{ {{ LEAD = '{lead}' }} }}, {fields} }},\n")
}

pub fn stroke(points: &[[f64; 2]], radius: f32, density: f32) -> Stroke {
    let points = points.iter().map(|&point| point.into()).collect();
    Stroke { layer: "flowers".into(), points, radius, density, erase: false }
}

pub fn paint(points: &[[f64; 2]], radius: f32, density: f32) -> Edit {
    Edit::Paint(stroke(points, radius, density))
}

fn plants(dresser: &Dresser, kind: Kind) -> impl Iterator<Item = (&Batch, &Plant)> {
    let batches = dresser.batches().filter(move |batch| batch.kind == kind);
    batches.flat_map(|batch| batch.plants.iter().map(move |plant| (&**batch, plant)))
}

pub fn roots(dresser: &Dresser, kind: Kind) -> Vec<DVec3> {
    plants(dresser, kind).map(|(batch, plant)| batch.transform(plant).0).collect()
}

/// Every vertex of a batch, in the world.
fn vertices(dresser: &Dresser, batch: &Batch) -> Vec<DVec3> {
    let corners = batch.piece_id.map(|piece| dresser.library().piece(piece).mesh.load().unwrap().positions);
    let mut all: Vec<_> =
        batch.stems.iter().flat_map(|stem| stem.mesh().positions).map(|at| batch.origin + at.as_dvec3()).collect();
    for (position, rotation, scale) in batch.plants.iter().map(|plant| batch.transform(plant)) {
        all.extend(corners.iter().flatten().map(|&corner: &Vec3| position + rotation * (corner * scale).as_dvec3()));
    }
    all
}

fn vertices_of(dresser: &Dresser, kind: Kind) -> Vec<DVec3> {
    dresser.batches().filter(|batch| batch.kind == kind).flat_map(|batch| vertices(dresser, batch)).collect()
}

fn within(point: DVec3, min: [f64; 3], max: [f64; 3]) -> bool {
    point.cmpgt(min.into()).all() && point.cmplt(max.into()).all()
}
