//! Batches of plants, as the page draws them. A batch is one node, whose copies are fetched when it is first seen.

use std::sync::Arc;

use setdress::{
    Assets, Batch, Kind, Problem,
    glam::DQuat,
    stage::{Node, Stage},
};

/// One copy, as 13 numbers: a position from its node, a rotation, a scale and a tint.
pub type Instance = Vec<f32>;

/// A tree that is an object of the scene stands as that object, with no copies, so that it can be selected.
pub fn node(assets: &Assets, batch: &Arc<Batch>) -> Result<Option<Node>, Problem> {
    let first = Stage::of_batch(assets, batch)?.nodes.into_iter().next();
    Ok(first.map(|node| {
        if batch.kind == Kind::Tree && batch.on != Batch::GROUND {
            return Node { id: batch.on.to_string(), on: None, ..node };
        }
        let whole = Node::new(batch.id.clone(), node.kind, &node.name, node.model, (batch.origin, DQuat::IDENTITY));
        Node { on: node.on, copies: Some(batch.clone()), ..whole }
    }))
}

pub fn copies(batch: &Batch) -> Vec<Instance> {
    let copies = batch.copies().map(|(position, rotation, scale, tint)| {
        let rotation = rotation.to_array().map(|number| number as f32);
        [&position.to_array()[..], &rotation, &scale.to_array(), &tint.to_array()].concat()
    });
    copies.collect()
}
