//! The nodes of plants, and heat maps of the surroundings that they read.

use std::sync::Arc;

use glam::{DQuat, DVec2, DVec3, Vec3, vec3};
use setdress_core::{Batch, Dresser, Kind, Problem, Surroundings};

use super::{Builder, Node, Stage};
use crate::model::{Material, Model, Part};

/// The side of a heat map's cells, unless there would be more than so many along a side.
const CELL: f64 = 0.25;
const MOST_CELLS: f64 = 500.0;
/// From 0 to 1, in linear RGB: dark blue, through teal and green, to yellow.
const RAMP: [Vec3; 4] = [vec3(0.03, 0.0, 0.12), vec3(0.02, 0.17, 0.3), vec3(0.06, 0.5, 0.18), vec3(0.95, 0.8, 0.03)];
const BANDS: usize = 17;

impl Builder<'_> {
    /// Trees are a node each. Any other batch is one node.
    pub(super) fn add_batch(&mut self, batch: &Arc<Batch>) -> Result<(), Problem> {
        let (kind, on, pose) = (batch.kind.name(), Some(batch.on.to_string()), (batch.origin, DQuat::IDENTITY));
        match batch.piece_id {
            Some(piece) if batch.kind == Kind::Tree => {
                for plant in &batch.plants {
                    let (position, rotation, scale) = batch.transform(plant);
                    let node = self.piece(batch.id_of(plant.number).to_string(), kind, piece, (position, rotation))?;
                    self.nodes.push(Node { on: on.clone(), scale, ..node });
                }
            }
            Some(piece) => {
                let node = self.piece(batch.id.clone(), kind, piece, pose)?;
                self.nodes.push(Node { on, copies: Some(batch.clone()), ..node });
            }
            None => {
                let model = self.cords.bundle(&Vec::from_iter(batch.stems.iter()));
                let node = Node::new(batch.id.clone(), kind, &batch.piece, model, pose);
                self.nodes.push(Node { on, ..node });
            }
        }
        Ok(())
    }
}

impl Stage {
    /// Draws something of the surroundings on the ground, from dark blue at 0 to yellow at 1.
    ///
    /// It takes the place of the water and of the land's plants.
    pub fn overlay(&mut self, dresser: &Dresser, value: impl Fn(&Surroundings) -> f32) -> Result<(), Problem> {
        let area =
            Self::land_area(dresser).ok_or_else(|| Problem::error("the scene has no outdoors to draw a map of"))?;
        let cell = CELL.max(area.size().max_element() / MOST_CELLS);
        let [across, deep] = (area.size() / cell).to_array().map(|count| count as usize);
        let grid = dresser.surroundings_grid(area.min + cell / 2.0, cell, [across, deep])?;
        let mut parts: Vec<_> = (0..BANDS).map(|band| Part { material: glow(band), ..Part::default() }).collect();
        for (index, around) in grid.iter().enumerate().filter_map(|(index, it)| Some((index, it.as_ref()?))) {
            let part = &mut parts[(value(around).clamp(0.0, 1.0) * (BANDS - 1) as f32).round() as usize];
            let first = part.positions.len() as u32;
            for [x, z] in [[0, 0], [0, 1], [1, 1], [1, 0]] {
                let corner = DVec2::new((index % across + x) as f64, (index / across + z) as f64) * cell;
                let ground = dresser.land().height((area.min + corner).clamp(area.min + 1e-6, area.max - 1e-6));
                part.positions.push(vec3(corner.x as f32, ground.unwrap_or(0.0) + 0.06, corner.y as f32));
            }
            part.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
        }
        self.nodes.retain(|node| node.kind != "water" && node.on.as_deref() != Some(Batch::GROUND));
        let pose = (DVec3::new(area.min.x, 0.0, area.min.y), DQuat::IDENTITY);
        self.nodes.push(Node::new(
            format!("{}/overlay", Batch::GROUND),
            "ground",
            "Overlay",
            Model { parts }.into(),
            pose,
        ));
        Ok(())
    }
}

/// It gives its own light, so that shadows do not change how it reads.
fn glow(band: usize) -> Arc<Material> {
    let place = (band * (RAMP.len() - 1)) as f32 / (BANDS - 1) as f32;
    let stop = (place as usize).min(RAMP.len() - 2);
    let emissive = RAMP[stop].lerp(RAMP[stop + 1], place - stop as f32);
    Arc::new(Material { name: "Overlay".into(), colour: Vec3::ZERO.extend(1.0), emissive, ..Material::default() })
}
