//! A dressed scene with its models: what is exported and drawn.

mod live;
mod outdoors;
mod plants;
mod rooms;

use std::{
    collections::HashMap,
    fmt::{Display, Write},
    hash::BuildHasher,
    sync::Arc,
};

use glam::{DQuat, DVec3, Vec3};

use setdress_core::{Batch, Dresser, PieceId, Placed, Problem, Totals};

use crate::{
    Assets,
    model::{Model, Part},
};

/// Every fixed piece and placement, in a stable order.
#[derive(Clone, Debug, Default)]
pub struct Stage {
    /// A flat list in world space.
    pub nodes: Vec<Node>,
}

/// One model, standing somewhere.
#[derive(Clone, Debug)]
pub struct Node {
    /// Such as `house/study/desk`. A room's floor has the room's id, and its walls have ids under it.
    pub id: String,
    /// `furniture`, `building`, `ground` or `water` for fixed pieces, or a placement's kind, such as `prop`.
    pub kind: &'static str,
    /// The id of what carries or owns it.
    pub on: Option<String>,
    /// Whether it stands on an enclosed level.
    pub enclosed: bool,
    /// For a wall, the direction in the world that leads out of its room. A picture cuts away walls that face it.
    pub outward: Option<Vec3>,
    /// The name of its piece.
    pub name: String,
    /// Its piece in the library, unless its model was made for this spot.
    pub piece: Option<PieceId>,
    /// Nodes that share the `Arc` share the mesh in an export.
    pub model: Arc<Model>,
    /// Of the model's origin.
    pub position: DVec3,
    /// Applied after `scale`.
    pub rotation: DQuat,
    /// Per authored axis. A negative one mirrors.
    pub scale: Vec3,
    /// If it has these, its model is drawn once for each of their plants, and not at its own position.
    pub copies: Option<Arc<Batch>>,
}

impl Stage {
    /// The entered rooms of a dresser that was made from `assets`, with their floors, walls and furniture, and its outdoors.
    pub fn new(assets: &Assets, dresser: &Dresser) -> Result<Self, Problem> {
        let mut builder = Builder::new(assets);
        let Totals { rooms, furniture, placements, .. } = dresser.totals();
        builder.nodes.reserve(5 * rooms + furniture + placements);
        dresser.rooms().filter(|room| room.is_entered()).try_for_each(|room| builder.add_room(room))?;
        builder.add_outdoors(dresser)?;
        dresser.batches().try_for_each(|batch| builder.add_batch(batch))?;
        Ok(Self { nodes: builder.nodes })
    }
}

impl Node {
    /// A model at its own size, on nothing.
    pub fn new(
        id: String,
        kind: &'static str,
        name: &str,
        model: Arc<Model>,
        (position, rotation): (DVec3, DQuat),
    ) -> Self {
        let (name, scale) = (name.into(), Vec3::ONE);
        Self {
            id,
            kind,
            on: None,
            enclosed: false,
            outward: None,
            name,
            piece: None,
            model,
            position,
            rotation,
            scale,
            copies: None,
        }
    }

    /// The same for nodes whose models look alike, for as long as the assets are kept.
    pub fn look(&self) -> u64 {
        let hash = foldhash::quality::FixedState::default();
        if self.piece.is_some() {
            return hash.hash_one(Arc::as_ptr(&self.model));
        }
        // What is made for one spot has no textures.
        let numbers = |part: &Part| {
            let colours: Vec<_> =
                part.colours.iter().chain([&part.material.colour]).map(|it| it.to_array().map(f32::to_bits)).collect();
            let positions: Vec<_> = part.positions.iter().map(|it| it.to_array().map(f32::to_bits)).collect();
            hash.hash_one((&part.material.name, &part.triangles, positions, colours))
        };
        hash.hash_one(Vec::from_iter(self.model.parts.iter().map(numbers)))
    }
}

/// A stage in the making, and the models that its nodes share. Each part of a scene adds its own nodes.
struct Builder<'a> {
    assets: &'a Assets,
    models: foldhash::HashMap<PieceId, Arc<Model>>,
    /// Whether it leaves out the placements that it can.
    is_bare: bool,
    interiors: rooms::Interiors<'a>,
    cords: outdoors::Cords,
    nodes: Vec<Node>,
    scratch: String,
}

impl<'a> Builder<'a> {
    fn new(assets: &'a Assets) -> Self {
        Self {
            assets,
            models: Default::default(),
            is_bare: false,
            interiors: HashMap::new(),
            cords: Default::default(),
            nodes: Vec::new(),
            scratch: String::new(),
        }
    }

    /// Like `to_string`, but with one allocation of the right size.
    fn text(&mut self, id: impl Display) -> String {
        self.scratch.clear();
        write!(self.scratch, "{id}").expect("writing to a string cannot fail");
        self.scratch.clone()
    }

    fn piece(&mut self, id: String, kind: &'static str, piece: PieceId, pose: (DVec3, DQuat)) -> Result<Node, Problem> {
        let model = match self.models.get(&piece) {
            Some(model) => model,
            None => self.models.entry(piece).or_insert(self.assets.model(piece)?),
        };
        Ok(Node {
            piece: Some(piece),
            ..Node::new(id, kind, &self.assets.library.piece(piece).name, model.clone(), pose)
        })
    }

    fn add_placement(&mut self, placed: Placed) -> Result<(), Problem> {
        let (id, kind, pose) = (self.text(placed.id()), placed.kind().name(), placed.transform());
        let node = match (placed.piece_id(), placed.strand()) {
            (Some(piece), _) => self.piece(id, kind, piece, pose)?,
            (None, Some(strand)) => Node::new(id, kind, &placed.piece().name, self.cords.model(strand), pose),
            (None, None) => return Ok(()),
        };
        let (on, enclosed, scale) = (Some(self.text(placed.on())), placed.is_enclosed(), placed.scale());
        self.nodes.push(Node { on, enclosed, scale, ..node });
        Ok(())
    }
}
