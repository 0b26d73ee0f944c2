//! glTF 2, as text or as GLB: the default scene at rest, flattened to a part for each material.

mod compression;
mod data;
mod document;
mod materials;
mod nodes;
mod shape;

use std::collections::BTreeMap;

use data::Data;
use document::{Document, entry};
use materials::Materials;
use nodes::Tree;
use shape::{Renumbering, Shape, Use};

use super::{Result, Source, require};
use crate::model::Part;

pub fn read(file: &[u8], source: &mut Source) -> Result<Vec<Part>> {
    let (document, binary) = document::parse(file, source)?;
    let tree = Tree::new(&document)?;
    allow_for(&tree, &document, source)?;

    let data = &mut Data::new(&document, binary, source)?;
    let (mut materials, mut renumbering) = (Materials::default(), Renumbering::default());
    let mut parts = BTreeMap::new();
    for &index in &tree.shown {
        let node = &document.nodes[index];
        let Some(mesh) = node.mesh.map(|mesh| &document.meshes[mesh]) else { continue };
        let joints = node.skin.map_or(Ok(Vec::new()), |skin| tree.joints(skin, data))?;
        let weights = node.weights.as_ref().unwrap_or(&mesh.weights);
        let (instances, copies) = (nodes::instances(node, data)?, u64::from(nodes::copies(node, &document)?));
        for primitive in &mesh.primitives {
            if shape::size(primitive, &document)?.0 == 0 {
                continue;
            }
            let finish = materials.get(primitive.material, data)?;
            let using = Use { weights, joints: &joints, uv_sets: finish.uv_sets };
            let shape = Shape::read(primitive, &using, &mut renumbering, data)?;
            // The budget has allowed for the vertices that were declared, and Draco may unpack more.
            let more = (shape.part.positions.len() as u64).saturating_sub(shape::size(primitive, &document)?.1);
            data.source.budget.vertices.spend(more * copies)?;

            let Part { normals, uvs, second_uvs, tangents, colours, .. } = &shape.part;
            data.source.budget.bytes.spend(shape.part.attribute_bytes() as u64 * copies)?;
            let lacks = [normals.len(), uvs.len(), second_uvs.len(), tangents.len(), colours.len()].map(|n| n == 0);
            let empty = || Part { material: finish.material, ..Part::default() };
            let part = parts.entry((primitive.material, lacks)).or_insert_with(empty);
            let first = part.positions.len();
            instances.clone().for_each(|instance| shape.place(tree.frames[index] * instance, part));
            let finite = part.positions[first..].iter().all(|position| position.is_finite());
            require(finite, || format!("node {index} puts a vertex at a position that is not finite"))?;
        }
    }
    Ok(parts.into_values().filter(|part| !part.triangles.is_empty()).collect())
}

/// Spends the budget on all that the scene draws before any is read, so that a bomb is refused at once.
fn allow_for(tree: &Tree, document: &Document, source: &mut Source) -> Result<()> {
    for node in tree.shown.iter().map(|&node| &document.nodes[node]) {
        let Some(mesh) = node.mesh else { continue };
        let copies = u64::from(nodes::copies(node, document)?.max(1));
        for primitive in &entry(&document.meshes, mesh, "mesh")?.primitives {
            let (triangles, vertices) = shape::size(primitive, document)?;
            source.budget.triangles.spend(triangles.max(1) * copies)?;
            source.budget.vertices.spend(vertices * copies)?;
        }
    }
    Ok(())
}
