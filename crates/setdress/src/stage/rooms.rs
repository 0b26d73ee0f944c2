//! A room's nodes: floor, walls, furniture and props.

use std::{collections::HashMap, sync::Arc};

use glam::{BVec3, DQuat, DVec3, Vec3};
use setdress_core::{
    Fixture, Problem, RoomView,
    geometry::{Aabb, Mesh},
};

use super::{Builder, Node};
use crate::{
    builtin,
    model::{Model, Part},
};

/// How far the ground of a room with no size reaches past what stands on it, and how thick it is.
const GROUND_MARGIN: Vec3 = Vec3::new(0.5, 0.1, 0.5);

/// By the bits of a size, and a venue.
pub(super) type Interiors<'a> = HashMap<([u32; 3], Option<&'a str>), Interior>;

pub(super) struct Interior {
    floor: Arc<Model>,
    /// Each with the way out, in the room's frame.
    walls: [(Vec3, Arc<Model>); 4],
}

impl<'a> Builder<'a> {
    pub(super) fn add_room(&mut self, room: RoomView<'a>) -> Result<(), Problem> {
        let (id, size, first) = (room.id(), room.room().size, self.nodes.len());
        if let Some(size) = size {
            self.add_interior(room, size);
        }
        for Fixture { id, piece, position, rotation, scale } in room.furniture() {
            let node = self.piece(id, "furniture", piece, (position, rotation))?;
            self.nodes.push(Node { scale, ..node });
        }
        if !self.is_bare || size.is_none() {
            room.placements().try_for_each(|placed| self.add_placement(placed))?;
        }
        if size.is_none() && self.nodes[first..].iter().any(|node| node.on.as_ref() == Some(&id)) {
            let model = Arc::new(ground(&self.nodes[first..], room.transform()));
            self.nodes.push(Node::new(id, "ground", "Ground", model, room.transform()));
        }
        Ok(())
    }

    fn add_interior(&mut self, room: RoomView<'a>, size: Vec3) {
        let (id, pose) = (room.id(), room.transform());
        let interior = self.interiors.entry((size.to_array().map(f32::to_bits), room.venue())).or_insert_with(|| {
            let setdress_kit::Room { floor, walls } = setdress_kit::room(size, room.venue());
            let walls = walls.map(|wall| (wall.outward, Arc::new(builtin::model(&wall.geometry))));
            Interior { floor: Arc::new(builtin::model(&floor)), walls }
        });
        self.nodes.push(Node::new(id.clone(), "building", "Floor", interior.floor.clone(), pose));
        self.nodes.extend(interior.walls.iter().enumerate().map(|(index, (outward, model))| Node {
            outward: Some((pose.1 * outward.as_dvec3()).as_vec3()),
            // No furniture's id holds a `#`.
            ..Node::new(format!("{id}/#wall{index}"), "building", "Wall", model.clone(), pose)
        }));
    }
}

/// A slab under `nodes`, in the frame of their room.
fn ground(nodes: &[Node], (origin, rotation): (DVec3, DQuat)) -> Model {
    let corners = nodes.iter().flat_map(|node| {
        let Aabb { min, max } = node.model.mesh().bounds();
        (0..8).map(move |corner| {
            let corner = Vec3::select(BVec3::from([1, 2, 4].map(|axis| corner & axis > 0)), min, max) * node.scale;
            (rotation.inverse() * (node.position - origin + node.rotation * corner.as_dvec3())).as_vec3()
        })
    });
    let Aabb { min, max } = Aabb::around(corners);
    let slab = Mesh::cuboid(Aabb { min: min.with_y(0.0) - GROUND_MARGIN, max: (max + GROUND_MARGIN).with_y(0.0) });
    Model { parts: vec![Part { positions: slab.positions, triangles: slab.opaque, ..Part::default() }] }
}
