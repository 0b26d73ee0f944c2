//! Merges the copies of plants into plain meshes, for viewers that cannot draw instances.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::{Arc, LazyLock},
};

use glam::{DMat3, Vec3, Vec4};
use setdress_core::{Batch, Plant};

use crate::{
    model::{Alpha, Material, Model, Part},
    stage::Node,
};

/// For parts whose colours are all in their vertices.
static FOLIAGE: LazyLock<Arc<Material>> =
    LazyLock::new(|| Arc::new(Material { name: "Foliage".into(), double_sided: true, ..Material::default() }));

/// One node for each rule and kind of each chunk or building. Each is made only when it is asked for.
pub fn merged(nodes: &[Node]) -> impl Iterator<Item = Node> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (node, batch) in nodes.iter().filter_map(|node| Some((node, node.copies.as_deref()?))) {
        groups.entry((batch.rule(), node.kind)).or_default().push((node, batch));
    }
    let mut patterns = HashMap::new();
    groups.into_iter().map(move |((rule, kind), members)| {
        let mut model = Model::default();
        for (node, batch) in &members {
            for part in patterns.entry(Arc::as_ptr(&node.model)).or_insert_with(|| pattern(&node.model)).iter() {
                batch.plants.iter().for_each(|plant| stamp(part_for(&mut model, part), part, batch, plant));
            }
        }
        let id = format!("{rule}:{kind}");
        Node { name: id.clone(), id, model: model.into(), copies: None, ..members[0].0.clone() }
    })
}

/// A model in as few vertices as will do. All its plain parts become one, whose faces show from both sides.
fn pattern(model: &Model) -> Vec<Part> {
    let (plain, mut parts): (Vec<_>, Vec<_>) = model.parts.iter().cloned().partition(|part| is_plain(&part.material));
    let mut welded = Part { material: FOLIAGE.clone(), ..Part::default() };
    let (mut vertices, mut faces) = (HashMap::new(), HashSet::new());
    for (part, face) in plain.iter().flat_map(|part| part.triangles.iter().map(move |face| (part, face))) {
        let face = face.map(|corner| {
            let position = part.positions[corner as usize];
            let colour = part.material.colour * *part.colours.get(corner as usize).unwrap_or(&Vec4::ONE);
            let key = (position.to_array().map(f32::to_bits), colour.to_array().map(f32::to_bits));
            *vertices.entry(key).or_insert_with(|| {
                welded.positions.push(position);
                welded.colours.push(colour);
                welded.normals.push(Vec3::ZERO);
                welded.positions.len() as u32 - 1
            })
        });
        let mut corners = face;
        corners.sort_unstable();
        if faces.insert(corners) {
            let [a, b, c] = face.map(|corner| welded.positions[corner as usize]);
            face.iter().for_each(|&corner| welded.normals[corner as usize] += (b - a).cross(c - a));
            welded.triangles.push(face);
        }
    }
    parts.push(welded);
    parts
}

fn is_plain(material: &Material) -> bool {
    let Material { colour_texture, normal_texture, emissive, alpha, transmission, .. } = material;
    let is_bare = colour_texture.is_none() && normal_texture.is_none() && *emissive == Vec3::ZERO;
    is_bare && matches!(alpha, Alpha::Opaque) && *transmission == 0.0
}

/// The part of `model` that takes the next copy of `pattern`. Each stays small enough for 16-bit indices if it can.
fn part_for<'a>(model: &'a mut Model, pattern: &Part) -> &'a mut Part {
    let attributes =
        |it: &Part| [it.normals.len(), it.uvs.len(), it.second_uvs.len(), it.tangents.len()].map(|n| n > 0);
    let takes = |part: &Part| {
        let has_room = part.positions.len() + pattern.positions.len() <= u16::MAX.into();
        has_room && Arc::ptr_eq(&part.material, &pattern.material) && attributes(part) == attributes(pattern)
    };
    let index = model.parts.iter().rposition(takes).unwrap_or_else(|| {
        model.parts.push(Part { material: pattern.material.clone(), ..Part::default() });
        model.parts.len() - 1
    });
    &mut model.parts[index]
}

fn stamp(part: &mut Part, pattern: &Part, batch: &Batch, plant: &Plant) {
    let (axes, scale) = (DMat3::from_quat(plant.rotation()).as_mat3(), batch.scale * plant.size());
    let (first, handedness) = (part.positions.len() as u32, scale.element_product().signum());
    part.positions.extend(pattern.positions.iter().map(|&corner| plant.position + axes * (corner * scale)));
    part.normals.extend(pattern.normals.iter().map(|&normal| axes * (normal / scale)));
    let tangent = |it: &Vec4| (axes * (it.truncate() * scale)).normalize_or(Vec3::X).extend(it.w * handedness);
    part.tangents.extend(pattern.tangents.iter().map(tangent));
    part.uvs.extend(&pattern.uvs);
    part.second_uvs.extend(&pattern.second_uvs);
    // Rounded to bytes, so that they are stored as such.
    let colour = |corner: usize| *pattern.colours.get(corner).unwrap_or(&Vec4::ONE) * plant.colour().extend(1.0);
    part.colours.extend((0..pattern.positions.len()).map(|corner| (colour(corner) * 255.0).map(f32::round) / 255.0));
    let wound = |&[a, b, c]: &[u32; 3]| if handedness < 0.0 { [a, c, b] } else { [a, b, c] }.map(|it| it + first);
    part.triangles.extend(pattern.triangles.iter().map(wound));
}
