//! A dressed scene with its models: what is exported and drawn.

use std::sync::Arc;

use glam::{DQuat, DVec3, Vec3};

use crate::model::Model;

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
    /// `furniture`, `building` or `ground` for fixed pieces, or a placement's kind, such as `prop`.
    pub kind: &'static str,
    /// The id of what carries or owns it.
    pub on: Option<String>,
    /// Whether it stands on an enclosed level.
    pub enclosed: bool,
    /// For a wall, the direction in the world that leads out of its room. A picture cuts away walls that face it.
    pub outward: Option<Vec3>,
    /// The name of its piece.
    pub name: String,
    /// Nodes that share the `Arc` share the mesh in an export.
    pub model: Arc<Model>,
    /// Of the model's origin.
    pub position: DVec3,
    /// Applied after `scale`.
    pub rotation: DQuat,
    /// Per authored axis. A negative one mirrors.
    pub scale: Vec3,
}
