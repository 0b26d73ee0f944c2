//! The outdoors' nodes: buildings, objects, their dressing, the ground and water.

use std::{collections::HashMap, hash::Hasher, sync::Arc};

use glam::DVec2;
use setdress_core::{
    Dresser, Exterior, Problem, Structure,
    geometry::Area,
    outdoors::{Form, Strand},
    scene::{Shell, Tile},
};

use super::{Builder, Node, Stage};
use crate::{
    model::{Material, Model, Part},
    scenery,
};

/// How far flat ground is drawn past all that is on it, in metres.
const GROUND_MARGIN: f64 = 6.0;

/// Stands in for [`Stage::shell`].
pub type DrawShell<'a> = &'a mut dyn FnMut(&Shell, &str) -> Arc<Model>;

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
        for exterior in dresser.exteriors() {
            self.add_structures(exterior, &mut Stage::shell)?;
            exterior.placements().try_for_each(|placed| self.add_placement(placed))?;
        }
        self.add_land(dresser);
        Ok(())
    }

    pub(super) fn add_structures(&mut self, exterior: Exterior, draw: DrawShell) -> Result<(), Problem> {
        let kind = if exterior.is_building() { "building" } else { "furniture" };
        for Structure { id, form, position, rotation, scale, .. } in exterior.structures() {
            let node = match form {
                Form::Shell(shell) => Node::new(id, kind, "Shell", draw(shell, exterior.id()), (position, rotation)),
                Form::Piece(piece, _) => self.piece(id, kind, *piece, (position, rotation))?,
            };
            self.nodes.push(Node { scale, ..node });
        }
        Ok(())
    }

    pub(super) fn add_land(&mut self, dresser: &Dresser) {
        if let Some(area) = Stage::land_area(dresser) {
            self.nodes.extend(scenery::ground(dresser.land(), area, 0));
        }
    }
}

impl Stage {
    /// The ground that is drawn: the terrain, or else flat ground round all that is outdoors, if anything is.
    pub fn land_area(dresser: &Dresser) -> Option<Area> {
        let land = dresser.land();
        let paths = land.paths().iter().map(|path| Area::around(path.points.iter().copied()));
        let ponds = land.ponds().iter().map(|pond| pond.area());
        let exteriors = dresser.exteriors().map(|exterior| exterior.area());
        let all = exteriors.chain(paths).chain(ponds).map(|area| area.grown(DVec2::splat(GROUND_MARGIN)));
        let painted = dresser.paint().values().flat_map(|layer| layer.keys()).map(|&place| Tile::area(place));
        land.terrain().map(|terrain| terrain.area()).or_else(|| all.chain(painted).reduce(Area::union))
    }

    /// Whether the ground that was `drawn` no longer has room for all that is outdoors. Flat ground has a margin to use up.
    pub fn has_outgrown(dresser: &Dresser, drawn: Option<Area>) -> bool {
        let holds = |area| drawn.is_some_and(|drawn| drawn.grown(DVec2::splat(GROUND_MARGIN - 2.0)).holds(area));
        !Self::land_area(dresser).is_none_or(holds)
    }

    /// The model of a shell. Its style and colours go by the id of its `building`, so a reroll keeps them and a part shares them.
    pub fn shell(shell: &Shell, building: &str) -> Arc<Model> {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(building.as_bytes());
        Arc::new(scenery::shell(shell, hasher.finish()))
    }
}
