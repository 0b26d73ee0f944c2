//! Where the nodes of a file stand.

use glam::{DAffine3, DMat4, DQuat, DVec3, Vec3};
use setdress_core::Problem;

use super::{
    data::Data,
    document::{Document, Node, entry},
};
use crate::model::read::{Result, require};

/// The node hierarchy, flattened.
pub struct Tree {
    /// From each node's frame to the model's.
    pub frames: Vec<DAffine3>,
    /// The nodes of the default scene, each before its children.
    pub shown: Vec<usize>,
}

impl Tree {
    pub fn new(document: &Document) -> Result<Self> {
        let nodes = &document.nodes;
        let mut has_parent = vec![false; nodes.len()];
        for &child in nodes.iter().flat_map(|node| &node.children) {
            let again = *entry(&has_parent, child, "node")?;
            require(!again, || format!("node {child} has two parents, or is part of a cycle"))?;
            has_parent[child] = true;
        }
        // A file with no scene shows all of its nodes.
        let mut listed = vec![document.scenes.is_empty(); nodes.len()];
        if !document.scenes.is_empty() {
            for &node in &entry(&document.scenes, document.scene, "scene")?.nodes {
                entry(nodes, node, "node")?;
                listed[node] = true;
            }
        }

        let (mut frames, mut shown) = (vec![None; nodes.len()], Vec::new());
        let roots = (0..nodes.len()).rev().filter(|&node| !has_parent[node]);
        let mut waiting: Vec<_> = roots.map(|node| (node, DAffine3::IDENTITY, false, true)).collect();
        while let Some((index, parent, parent_in_scene, parent_visible)) = waiting.pop() {
            let node = &nodes[index];
            // Some exporters list a node in the scene and leave its parent out. Viewers ignore that parent.
            let frame = if listed[index] && !parent_in_scene { local(node) } else { parent * local(node) };
            let in_scene = parent_in_scene || listed[index];
            let visible = parent_visible && node.extensions.visibility.visible != Some(false);
            frames[index] = Some(frame);
            shown.extend((in_scene && visible).then_some(index));
            waiting.extend(node.children.iter().rev().map(|&child| (child, frame, in_scene, visible)));
        }
        let cycle = |index| Problem::error(format!("node {index} is part of a cycle"));
        let frames = frames.into_iter().enumerate().map(|(index, frame)| frame.ok_or_else(|| cycle(index)));
        Ok(Self { frames: frames.collect::<Result<_>>()?, shown })
    }

    /// What each joint of a skin does to the vertices bound to it, with no animation playing.
    pub fn joints(&self, skin: usize, data: &mut Data) -> Result<Vec<DMat4>> {
        let (index, skin) = (skin, entry(&data.document.skins, skin, "skin")?);
        data.source.budget.bytes.spend((skin.joints.len() * size_of::<DMat4>()) as u64)?;
        let binds = skin.inverse_bind_matrices.map(|accessor| data.rows(accessor)).transpose()?;
        let enough = binds.as_ref().is_none_or(|binds| binds.width == 16 && binds.len() >= skin.joints.len());
        require(enough, || format!("skin {index} has too few bind matrices"))?;
        let joints = skin.joints.iter().enumerate().map(|(joint, &node)| {
            let bind = binds.as_ref().map(|binds| DMat4::from_cols_array(&binds.row(joint).map(f64::from)));
            Ok(DMat4::from(*entry(&self.frames, node, "node")?) * bind.unwrap_or(DMat4::IDENTITY))
        });
        joints.collect()
    }
}

/// How many copies of its mesh a node draws.
pub fn copies(node: &Node, document: &Document) -> Result<u32> {
    let first = node.extensions.instancing.attributes.values().next();
    first.map_or(Ok(1), |&accessor| Ok(entry(&document.accessors, accessor, "accessor")?.count))
}

/// The frame of each copy within its node.
pub fn instances(node: &Node, data: &mut Data) -> Result<impl Iterator<Item = DAffine3> + Clone + use<>> {
    let count = copies(node, data.document)? as usize;
    let mut read = |name: &str| {
        let rows = node.extensions.instancing.attributes.get(name).map(|&accessor| data.rows(accessor)).transpose()?;
        require(rows.as_ref().is_none_or(|rows| rows.len() == count), || format!("an instance has no {name}"))?;
        Ok::<_, Problem>(rows)
    };
    let (scales, rotations, translations) = (read("SCALE")?, read("ROTATION")?, read("TRANSLATION")?);
    Ok((0..count).map(move |copy| {
        compose(
            scales.as_ref().map(|rows| rows.row(copy).map(f64::from)),
            rotations.as_ref().map(|rows| rows.row(copy).map(f64::from)),
            translations.as_ref().map_or(DVec3::ZERO, |rows| Vec3::from(rows.row(copy)).into()),
        )
    }))
}

fn local(node: &Node) -> DAffine3 {
    match &node.matrix {
        Some(matrix) => DAffine3::from_mat4(DMat4::from_cols_array(matrix)),
        None => compose(node.scale, node.rotation, node.translation.into()),
    }
}

fn compose(scale: Option<[f64; 3]>, rotation: Option<[f64; 4]>, translation: DVec3) -> DAffine3 {
    let rotation = rotation.and_then(|rotation| glam::DVec4::from(rotation).try_normalize());
    let rotation = rotation.map_or(DQuat::IDENTITY, DQuat::from_vec4);
    DAffine3::from_scale_rotation_translation(scale.map_or(DVec3::ONE, DVec3::from), rotation, translation)
}
