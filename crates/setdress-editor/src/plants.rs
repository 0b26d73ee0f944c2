//! Batches of plants, as the page draws them. A batch is one node, whose copies are fetched when it is first seen.

use std::sync::Arc;

use setdress::{
    Assets, Batch, Kind, Problem,
    glam::DQuat,
    stage::{Node, Stage},
};

use crate::models::Models;

/// One copy, as 13 numbers: a position from its node, a rotation, a scale and a tint.
pub type Instance = Vec<f32>;

/// A tree that is an object of the scene stands as that object, with no copies, so that it can be selected.
pub fn node(assets: &Assets, batch: &Arc<Batch>, models: &mut Models) -> Result<Option<Node>, Problem> {
    if batch.kind == Kind::Tree && batch.on != Batch::GROUND {
        let tree = Stage::of_batch(assets, batch)?.nodes.into_iter().next();
        return Ok(tree.map(|node| Node { id: batch.on.to_string(), on: None, ..node }));
    }
    let model = batch.piece_id.map_or_else(|| Ok(models.stems(batch)), |piece| assets.model(piece))?;
    let whole = Node::new(batch.id.clone(), batch.kind.name(), &batch.piece, model, (batch.origin, DQuat::IDENTITY));
    Ok(Some(Node { on: Some(batch.on.to_string()), piece: batch.piece_id, copies: Some(batch.clone()), ..whole }))
}

pub fn copies(batch: &Batch) -> Vec<Instance> {
    let copies = batch.copies().map(|(position, rotation, scale, tint)| {
        let rotation = rotation.to_array().map(|number| number as f32);
        [&position.to_array()[..], &rotation, &scale.to_array(), &tint.to_array()].concat()
    });
    copies.collect()
}
