//! Parts of a stage, for a client that follows edits and so builds only what has changed.

use std::sync::Arc;

use setdress_core::{Batch, Dresser, Placement, Problem};

use super::{Builder, Node, Stage, outdoors::DrawShell};
use crate::Assets;

impl Stage {
    /// The fixed nodes of one building or object: its outside, and its rooms with their furniture.
    pub fn of_owner(assets: &Assets, dresser: &Dresser, id: &str) -> Result<Self, Problem> {
        Self::of_owner_with(assets, dresser, id, &mut Self::shell)
    }

    /// The same, for a client that makes the model of a shell only once it is in view.
    pub fn of_owner_with(assets: &Assets, dresser: &Dresser, id: &str, draw: DrawShell) -> Result<Self, Problem> {
        let mut builder = Builder { is_bare: true, ..Builder::new(assets) };
        dresser.rooms_in(id).try_for_each(|room| builder.add_room(room))?;
        dresser.exterior(id).into_iter().try_for_each(|exterior| builder.add_structures(exterior, draw))?;
        builder.nodes.retain(|node| node.on.is_none());
        Ok(Self { nodes: builder.nodes })
    }

    /// The ground and the water.
    pub fn of_land(assets: &Assets, dresser: &Dresser) -> Self {
        let mut builder = Builder::new(assets);
        builder.add_land(dresser);
        Self { nodes: builder.nodes }
    }

    /// One batch of plants.
    pub fn of_batch(assets: &Assets, batch: &Arc<Batch>) -> Result<Self, Problem> {
        let mut builder = Builder::new(assets);
        builder.add_batch(batch)?;
        Ok(Self { nodes: builder.nodes })
    }

    /// One node for each placement, in their order.
    pub fn of_placements<'a>(assets: &Assets, all: impl IntoIterator<Item = &'a Placement>) -> Result<Self, Problem> {
        let mut builder = Builder::new(assets);
        for placement in all {
            let Placement { id, kind, set, piece, on, position, rotation, scale, enclosed, strand, .. } = placement;
            let (id, kind, pose) = (id.clone(), kind.name(), (*position, *rotation));
            let node = match (strand, assets.library.piece_in(set, piece)) {
                (Some(strand), _) => Node::new(id, kind, piece, builder.cords.model(strand), pose),
                (None, Some(piece)) => builder.piece(id, kind, piece, pose)?,
                (None, None) => return Err(Problem::error(format!("the set `{set}` has no piece `{piece}`"))),
            };
            builder.nodes.push(Node { on: Some(on.clone()), enclosed: *enclosed, scale: *scale, ..node });
        }
        Ok(Self { nodes: builder.nodes })
    }
}
