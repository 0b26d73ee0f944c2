//! Diffs, plants and fixed pieces, as dictionaries.

use std::{collections::HashMap, sync::Arc};

use godot::prelude::*;
use setdress::{
    Batch, Diff, Problem, World,
    glam::{DQuat, DVec3, Vec3},
    model::Model,
    stage::{Node, Stage},
};

use crate::{
    model::SetdressModel,
    values::{colour, pose, strings, vector},
};

/// The wrappers that one result has made, by the address of their models.
#[derive(Default)]
struct Models(HashMap<*const Model, Gd<SetdressModel>>);

impl Models {
    fn wrap(&mut self, node: &Node) -> &Gd<SetdressModel> {
        let wrap = || Gd::from_object(SetdressModel { model: node.model.clone(), look: node.look() });
        self.0.entry(Arc::as_ptr(&node.model)).or_insert_with(wrap)
    }

    fn entry(&mut self, node: &Node) -> VarDictionary {
        vdict! {
            "id" => node.id.as_str(),
            "kind" => node.kind,
            "piece" => node.name.as_str(),
            "pose" => pose(node.position, node.rotation),
            "scale" => vector(node.scale),
            "model" => self.wrap(node),
        }
    }
}

pub fn diff(world: &World, diff: &Diff) -> Result<VarDictionary, Problem> {
    let mut models = Models::default();
    let mut list = |placements: &[setdress::Placement]| -> Result<Array<VarDictionary>, Problem> {
        let nodes = Stage::of_placements(world.assets(), placements)?.nodes;
        let entries = nodes.iter().zip(placements).map(|(node, placement)| {
            let mut entry = models.entry(node);
            entry.set("set", placement.set.as_str());
            entry.set("on", placement.on.as_str());
            entry.set("item", placement.item.as_deref().unwrap_or_default());
            entry
        });
        Ok(entries.collect())
    };
    let (added, moved) = (list(&diff.added)?, list(&diff.moved)?);
    let mut batches = Array::<VarDictionary>::new();
    for batch in diff.added_batches.iter().filter(|batch| batch.count() > 0) {
        batches.push(&plants(world, batch, &mut models)?);
    }
    Ok(vdict! {
        "removed" => &strings(&diff.removed),
        "added" => &added,
        "moved" => &moved,
        "removed_batches" => &strings(&diff.removed_batches),
        "added_batches" => &batches,
    })
}

fn plants(world: &World, batch: &Arc<Batch>, models: &mut Models) -> Result<VarDictionary, Problem> {
    let model = match batch.piece_id {
        Some(piece) => world.assets().model(piece)?,
        None => Stage::of_batch(world.assets(), batch)?.nodes.remove(0).model,
    };
    // Godot turns faces round for a mirrored node, but not for a mirrored copy.
    let mirror = Vec3::new(batch.scale.element_product().signum(), 1.0, 1.0);
    let mut buffer = Vec::with_capacity(16 * batch.plants.len());
    for (position, rotation, scale, tint) in batch.copies() {
        let (mut rows, Color { r, g, b, a }) = (rows(position.into(), rotation, scale), colour(tint, 1.0));
        rows[..4].iter_mut().for_each(|number| *number *= mirror.x);
        buffer.extend(rows.into_iter().chain([r, g, b, a]));
    }
    let node = Node::new(batch.id.clone(), batch.kind.name(), &batch.piece, model, (batch.origin, DQuat::IDENTITY));
    let mut entry = models.entry(&Node { scale: mirror, piece: batch.piece_id, ..node });
    entry.set("set", batch.set.as_str());
    entry.set("on", batch.on.as_str());
    entry.set("buffer", &PackedFloat32Array::from(buffer));
    Ok(entry)
}

pub fn fixtures(stage: &Stage) -> Array<VarDictionary> {
    let mut models = Models::default();
    stage.nodes.iter().map(|node| models.entry(node)).collect()
}

/// Every placement's transform, and then every plant's.
pub fn transforms(world: &World) -> PackedFloat32Array {
    let mut all = Vec::new();
    for placed in world.placements() {
        let (position, rotation) = placed.transform();
        all.extend(rows(position, rotation, placed.scale()));
    }
    for batch in world.batches() {
        for (position, rotation, scale) in batch.plants.iter().map(|plant| batch.transform(plant)) {
            all.extend(rows(position, rotation, scale));
        }
    }
    all.as_slice().into()
}

/// The three rows of a transform's matrix, as a `MultiMesh` holds them.
fn rows(position: DVec3, rotation: DQuat, scale: Vec3) -> [f32; 12] {
    let basis = setdress::glam::DMat3::from_quat(rotation).as_mat3();
    let (x, y, z, at) = (basis.x_axis * scale.x, basis.y_axis * scale.y, basis.z_axis * scale.z, position.as_vec3());
    [x.x, y.x, z.x, at.x, x.y, y.y, z.y, at.y, x.z, y.z, z.z, at.z]
}
