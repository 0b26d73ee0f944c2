//! The models that pages have been told of, by number. They are the only ones that can be fetched.

use std::{
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};

use setdress::{
    Assets, Problem,
    glam::{DQuat, DVec3},
    glb,
    model::Model,
    stage::{Node, Stage},
};

use crate::mirror::Drawn;

#[derive(Default)]
pub struct Models {
    all: Vec<Arc<Model>>,
    /// By the address of each of `all`.
    by_address: HashMap<usize, u32>,
    /// A shell that is built again after a move keeps its number, and so is not sent again.
    by_look: HashMap<u64, u32>,
}

impl Models {
    pub fn number(&mut self, model: &Arc<Model>) -> u32 {
        let address = Arc::as_ptr(model).addr();
        if let Some(&number) = self.by_address.get(&address) {
            return number;
        }
        *self.by_look.entry(look(model)).or_insert_with(|| {
            let number = self.all.len() as u32;
            self.all.push(model.clone());
            self.by_address.insert(address, number);
            number
        })
    }

    /// A piece at the origin, for the page to show under the pointer.
    pub fn sample(&mut self, assets: &Assets, name: &str) -> Result<Drawn, Problem> {
        let library = &assets.library;
        let piece = library.pieces().filter(|&piece| library.piece(piece).name == name).last();
        let piece = piece.ok_or_else(|| Problem::error(format!("no set has the piece `{name}`")))?;
        let node = at_origin(name, assets.model(piece)?);
        Ok(Drawn::new(Node { scale: library.piece(piece).scale, ..node }, 0, self))
    }

    /// One node for each model, with its number for an id.
    pub fn glb(&self, numbers: &[u32]) -> Result<Vec<u8>, Problem> {
        let node = |number: &u32| {
            let model = self.all.get(*number as usize).ok_or_else(|| Problem::error("there is no such model"))?;
            Ok(at_origin(&number.to_string(), model.clone()))
        };
        glb(&Stage { nodes: numbers.iter().map(node).collect::<Result<_, Problem>>()? })
    }
}

pub fn glb(stage: &Stage) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    glb::write(stage, &mut bytes).map_err(|error| Problem::error(error.to_string()))?;
    Ok(bytes)
}

fn at_origin(id: &str, model: Arc<Model>) -> Node {
    Node::new(id.into(), "furniture", id, model, (DVec3::ZERO, DQuat::IDENTITY))
}

/// Materials count by address, which holds while their model is kept.
fn look(model: &Model) -> u64 {
    let mut hasher = DefaultHasher::new();
    for part in &model.parts {
        (Arc::as_ptr(&part.material), &part.triangles).hash(&mut hasher);
        part.positions.iter().for_each(|at| at.to_array().map(f32::to_bits).hash(&mut hasher));
        part.uvs.iter().for_each(|at| at.to_array().map(f32::to_bits).hash(&mut hasher));
        part.colours.iter().for_each(|colour| colour.to_array().map(f32::to_bits).hash(&mut hasher));
    }
    hasher.finish()
}
