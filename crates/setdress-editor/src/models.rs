//! The models that pages have been told of, by number. They are the only ones that can be fetched.

use std::{
    collections::{BTreeSet, HashMap},
    hash::{BuildHasher, RandomState},
    sync::Arc,
};

use setdress::{
    Assets, Batch, Problem,
    glam::{DQuat, DVec3},
    glb,
    model::Model,
    scene::Shell,
    stage::{Node, Stage},
};

use crate::mirror::Drawn;

#[derive(Default)]
pub struct Models {
    /// One that has a recipe is empty.
    all: Vec<(Arc<Model>, Option<Recipe>)>,
    /// By the address of each of `all`.
    by_address: HashMap<usize, u32>,
    /// A shell or a wall that is built again after a move keeps its number, and so is not sent again.
    by_look: HashMap<u64, u32>,
    hasher: RandomState,
}

/// A town's shells and stems take several times the memory of all the rest, so each is made when it is fetched.
enum Recipe {
    /// With the id of its building.
    Shell(Box<Shell>, String),
    Stems(Arc<Batch>),
}

impl Models {
    pub fn number(&mut self, node: &Node) -> u32 {
        let known = self.by_address.get(&Arc::as_ptr(&node.model).addr()).copied();
        known.unwrap_or_else(|| self.keep(node.look(), || (node.model.clone(), None)))
    }

    /// An empty model that stands for a shell's.
    pub fn shell(&mut self, shell: &Shell, building: &str) -> Arc<Model> {
        let look = self.hasher.hash_one((format!("{shell:?}"), building));
        self.stand_in(look, || Recipe::Shell(shell.clone().into(), building.into()))
    }

    /// An empty model that stands for that of a batch of stems.
    pub fn stems(&mut self, batch: &Arc<Batch>) -> Arc<Model> {
        self.stand_in(batch.digest(), || Recipe::Stems(batch.clone()))
    }

    /// Their numbers are not used again. A page that is behind gets empty models for them.
    pub fn forget(&mut self, numbers: &BTreeSet<u32>) {
        self.by_address.retain(|_, number| !numbers.contains(number));
        self.by_look.retain(|_, number| !numbers.contains(number));
        numbers.iter().for_each(|&number| self.all[number as usize] = Default::default());
    }

    fn stand_in(&mut self, look: u64, recipe: impl FnOnce() -> Recipe) -> Arc<Model> {
        let number = self.keep(look, || (Arc::default(), Some(recipe())));
        self.all[number as usize].0.clone()
    }

    fn keep(&mut self, look: u64, new: impl FnOnce() -> (Arc<Model>, Option<Recipe>)) -> u32 {
        *self.by_look.entry(look).or_insert_with(|| {
            let (number, new) = (self.all.len() as u32, new());
            self.by_address.insert(Arc::as_ptr(&new.0).addr(), number);
            self.all.push(new);
            number
        })
    }

    /// A piece at the origin, for the page to show under the pointer.
    pub fn sample(&mut self, assets: &Assets, name: &str) -> Result<Drawn, Problem> {
        let library = &assets.library;
        let piece = library.pieces().filter(|&piece| library.piece(piece).name == name).last();
        let piece = piece.ok_or_else(|| Problem::error(format!("no set has the piece `{name}`")))?;
        let node = at_origin(name, assets.model(piece)?);
        Ok(Drawn::new(Node { piece: Some(piece), scale: library.piece(piece).scale, ..node }, 0, self))
    }

    /// One node for each model, with its number for an id.
    pub fn glb(&self, assets: &Assets, numbers: &[u32]) -> Result<Vec<u8>, Problem> {
        let node = |number: &u32| {
            let model = match self.all.get(*number as usize).ok_or_else(|| Problem::error("there is no such model"))? {
                (model, None) => model.clone(),
                (_, Some(Recipe::Shell(shell, building))) => Stage::shell(shell, building),
                (_, Some(Recipe::Stems(batch))) => Stage::of_batch(assets, batch)?.nodes.remove(0).model,
            };
            Ok(at_origin(&number.to_string(), model))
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
