//! The outdoors' nodes: buildings, objects, their dressing, the ground and water.

use std::{collections::HashMap, sync::Arc};

use glam::DVec2;
use setdress_core::{
    Dresser, Exterior, Problem, Structure,
    geometry::Area,
    outdoors::{Form, Strand},
    scene::Tile,
};

use super::{Builder, Node};
use crate::{
    model::{Material, Model, Part},
    scenery,
};

/// How far flat ground is drawn past all that is on it, in metres.
const GROUND_MARGIN: f64 = 6.0;

/// The materials of strands, by the bits of their colours.
#[derive(Default)]
pub(super) struct Cords(HashMap<[u32; 3], Arc<Material>>);

impl Cords {
    pub fn model(&mut self, strand: &Strand) -> Arc<Model> {
        self.bundle(std::slice::from_ref(strand))
    }

    /// Strands of one colour, as one model.
    pub fn bundle(&mut self, strands: &[Strand]) -> Arc<Model> {
        let colour = strands.first().map(|strand| strand.colour).unwrap_or_default();
        let cord = || Material { name: "Strand".into(), colour: colour.extend(1.0), ..Material::default() }.into();
        let material = self.0.entry(colour.to_array().map(f32::to_bits)).or_insert_with(cord).clone();
        let mut part = Part { material, ..Part::default() };
        for mesh in strands.iter().map(Strand::mesh) {
            let first = part.positions.len() as u32;
            part.positions.extend(mesh.positions);
            part.triangles.extend(mesh.opaque.iter().map(|face| face.map(|corner| first + corner)));
        }
        Arc::new(Model { parts: vec![part] })
    }
}

impl Builder<'_> {
    pub(super) fn add_outdoors(&mut self, dresser: &Dresser) -> Result<(), Problem> {
        dresser.exteriors().try_for_each(|exterior| self.add_exterior(exterior))?;
        self.add_land(dresser);
        Ok(())
    }

    pub(super) fn add_exterior(&mut self, exterior: Exterior) -> Result<(), Problem> {
        let kind = if exterior.is_building() { "building" } else { "furniture" };
        for Structure { id, form, position, rotation, scale, .. } in exterior.structures() {
            let node = match form {
                // A reroll keeps the look, and a part shares its building's.
                Form::Shell(shell) => {
                    let model = Arc::new(scenery::shell(shell, look(exterior.id())));
                    Node::new(id, kind, "Shell", model, (position, rotation))
                }
                Form::Piece(piece, _) => self.piece(id, kind, *piece, (position, rotation))?,
            };
            self.nodes.push(Node { scale, ..node });
        }
        exterior.placements().try_for_each(|placed| self.add_placement(placed))
    }

    pub(super) fn add_land(&mut self, dresser: &Dresser) {
        if let Some(area) = drawn_area(dresser) {
            self.nodes.extend(scenery::ground(dresser.land(), area, 0));
        }
    }
}

/// The terrain, or else flat ground round all that is outdoors, if anything is.
pub(super) fn drawn_area(dresser: &Dresser) -> Option<Area> {
    let land = dresser.land();
    let paths = land.paths().iter().map(|path| Area::around(path.points.iter().copied()));
    let ponds = land.ponds().iter().map(|pond| pond.area());
    let exteriors = dresser.exteriors().map(|exterior| exterior.area());
    let all = exteriors.chain(paths).chain(ponds).map(|area| area.grown(DVec2::splat(GROUND_MARGIN)));
    let painted = dresser.paint().values().flat_map(|layer| layer.keys()).map(|&place| Tile::area(place));
    land.terrain().map(|terrain| terrain.area()).or_else(|| all.chain(painted).reduce(Area::union))
}

/// The seed of a shell's style and colours: FNV-1a of its building's id.
fn look(id: &str) -> u64 {
    id.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
