//! Batches of plants, as the page draws them. A batch is one node, whose copies are fetched when it is first seen.

use std::sync::Arc;

use setdress::{
    Assets, Batch, Kind, Problem,
    glam::{DQuat, Vec3},
    model::{Material, Model, Part},
    stage::Node,
};

/// From its node: a position, a rotation, a scale and a tint.
pub type Copy = Vec<f32>;

/// The node, and whether it has copies. A tree that is an object of the scene stands as that object, to be selected.
pub fn node(assets: &Assets, batch: &Batch) -> Result<(Node, bool), Problem> {
    let model = batch.piece_id.map_or_else(|| Ok(stems(batch)), |piece| assets.model(piece))?;
    let node = Node::new(batch.id.clone(), batch.kind.name(), &batch.piece, model, (batch.origin, DQuat::IDENTITY));
    Ok(match &batch.plants[..] {
        [tree] if batch.kind == Kind::Tree && batch.on != Batch::GROUND => {
            let (position, rotation, scale) = batch.transform(tree);
            (Node { id: batch.on.to_string(), position, rotation, scale, ..node }, false)
        }
        _ => (Node { on: Some(batch.on.to_string()), ..node }, true),
    })
}

/// Stems are one model, so they have one copy.
pub fn copies(batch: &Batch) -> Vec<Copy> {
    let copy = |position: Vec3, rotation: DQuat, scale: Vec3, tint: Vec3| {
        let rotation = rotation.to_array().map(|number| number as f32);
        [&position.to_array()[..], &rotation, &scale.to_array(), &tint.to_array()].concat()
    };
    let plants = batch.plants.iter();
    let plants = plants.map(|plant| copy(plant.position, plant.rotation(), batch.scale * plant.size(), plant.colour()));
    plants.chain(batch.stems.first().map(|_| copy(Vec3::ZERO, DQuat::IDENTITY, Vec3::ONE, Vec3::ONE))).collect()
}

fn stems(batch: &Batch) -> Arc<Model> {
    let colour = batch.stems.first().map_or(Vec3::ONE, |stem| stem.colour).extend(1.0);
    let mut part = Part { material: Material { colour, ..Material::default() }.into(), ..Part::default() };
    for mesh in batch.stems.iter().map(|stem| stem.mesh()) {
        let first = part.positions.len() as u32;
        part.triangles.extend(mesh.opaque.iter().map(|face| face.map(|corner| first + corner)));
        part.positions.extend(mesh.positions);
    }
    Arc::new(Model { parts: vec![part] })
}
