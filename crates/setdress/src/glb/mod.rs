//! Writes a stage as one GLB file.

mod materials;
mod merge;
mod store;

use std::{
    borrow::Cow,
    io::{self, Write},
    sync::Arc,
};

use serde::Serialize;
use serde_json::Value;
use setdress_core::Problem;
use store::Store;

use crate::stage::{Node, Stage};

/// Writes every node with its mesh, materials and textures, each stored once. Equal stages give equal bytes.
///
/// Returns a warning for each image that was left out. A stage that cannot be stored, such as one past the
/// format's 4 GB, is refused before anything is written.
///
/// Dense plants are merged into a mesh for each rule of each chunk or building.
pub fn write(stage: &Stage, out: &mut dyn Write) -> io::Result<Vec<Problem>> {
    let single = stage.nodes.iter().filter(|node| node.copies.is_none());
    write_nodes(single.map(Cow::Borrowed).chain(merge::merged(&stage.nodes).map(Cow::Owned)), out)
}

/// As [`write()`], but plants are instances by `EXT_mesh_gpu_instancing`: far smaller, though not all can read it.
pub fn write_instanced(stage: &Stage, out: &mut dyn Write) -> io::Result<Vec<Problem>> {
    write_nodes(stage.nodes.iter().map(Cow::Borrowed), out)
}

fn write_nodes<'a>(nodes: impl Iterator<Item = Cow<'a, Node>>, out: &mut dyn Write) -> io::Result<Vec<Problem>> {
    let mut store = Store::default();
    let mut known = foldhash::HashMap::default();
    // It is held to the end, since the header states its length.
    let (mut json, mut count) = (Vec::from(r#"{"asset":{"version":"2.0","generator":"setdress"}"#), 0);
    for node in nodes {
        let refused = |cause| io::Error::other(format!("`{}` cannot be exported: {cause}", node.id));
        if !(node.position.is_finite() && node.scale.is_finite() && node.rotation.normalize().is_finite()) {
            return Err(refused("its position, rotation or scale is not finite"));
        }
        let model = Arc::as_ptr(&node.model);
        let mesh = known.get(&model).map_or_else(|| store.mesh(&node.model, &node.name), |&mesh| Ok(mesh));
        let mesh = mesh.map_err(refused)?;
        let instances = node.copies.as_ref().filter(|_| mesh.is_some()).map(|batch| store.instances(batch));
        // A merged model is dropped now, and another may get its address.
        if let Cow::Borrowed(_) = node {
            known.insert(model, mesh);
        }
        json.extend_from_slice(if count == 0 { br#","nodes":["# } else { b"," });
        serde_json::to_writer(&mut json, &NodeJson::new(&node, mesh, instances.as_ref()))?;
        count += 1;
        file_length(json.len() as u64, store.binary.len() as u64)?;
    }
    finish_json(&mut json, count, &store)?;
    let length = file_length(json.len() as u64, store.binary.len() as u64)?;

    let header = [*b"glTF", 2_u32.to_le_bytes(), length.to_le_bytes(), (json.len() as u32).to_le_bytes(), *b"JSON"];
    out.write_all(header.as_flattened())?;
    out.write_all(&json)?;
    if !store.binary.is_empty() {
        out.write_all([(store.binary.len() as u32).to_le_bytes(), *b"BIN\0"].as_flattened())?;
        out.write_all(&store.binary)?;
    }
    out.flush()?;
    Ok(store.warnings)
}

/// The length of a file with chunks of these lengths, if its header can state it.
fn file_length(json: u64, binary: u64) -> io::Result<u32> {
    let length = 12 + 8 + json + if binary > 0 { 8 + binary } else { 0 };
    u32::try_from(length).map_err(|_| io::Error::other("the scene needs more than the 4 GB that a GLB file can hold"))
}

/// Adds all that follows the last of so many nodes, to a whole number of four-byte words.
fn finish_json(out: &mut Vec<u8>, nodes: usize, store: &Store) -> io::Result<()> {
    out.extend((nodes > 0).then_some(b']'));
    write!(out, r#","scene":0,"scenes":[{{"name":"Scene""#)?;
    write_list(out, "nodes", 0..nodes)?;
    write!(out, "}}]")?;
    for (name, entries) in store.lists() {
        write_list(out, name, entries)?;
    }
    write_list(out, "extensionsUsed", &store.extensions)?;
    let buffer = serde_json::json!({ "byteLength": store.binary.len() });
    write_list(out, "buffers", (!store.binary.is_empty()).then_some(buffer))?;
    out.push(b'}');
    out.resize(out.len().next_multiple_of(4), b' ');
    Ok(())
}

/// Writes a further field of an object, unless the list is empty, which glTF forbids.
fn write_list(out: &mut impl Write, name: &str, entries: impl IntoIterator<Item: Serialize>) -> io::Result<()> {
    let mut entries = entries.into_iter().peekable();
    if entries.peek().is_some() {
        write!(out, r#","{name}":"#)?;
        serde::Serializer::collect_seq(&mut serde_json::Serializer::new(out), entries)?;
    }
    Ok(())
}

#[derive(Serialize)]
struct NodeJson<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    mesh: Option<u32>,
    translation: [f64; 3],
    #[serde(skip_serializing_if = "Option::is_none")]
    rotation: Option<[f32; 4]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scale: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    extensions: Option<&'a Value>,
    extras: Extras<'a>,
}

#[derive(Serialize)]
struct Extras<'a> {
    id: &'a str,
    kind: &'a str,
    on: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    enclosed: bool,
}

impl<'a> NodeJson<'a> {
    fn new(node: &'a Node, mesh: Option<u32>, extensions: Option<&'a Value>) -> Self {
        let rotation = node.rotation.normalize().to_array().map(|value| value as f32);
        Self {
            name: &node.id,
            mesh,
            extensions,
            translation: node.position.into(),
            rotation: Some(rotation).filter(|rotation| *rotation != [0.0, 0.0, 0.0, 1.0]),
            scale: Some(node.scale.into()).filter(|scale| *scale != [1.0; 3]),
            extras: Extras { id: &node.id, kind: node.kind, on: node.on.as_deref(), enclosed: node.enclosed },
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_file_past_four_gigabytes_is_refused() {
        let most = u64::from(u32::MAX) - 3 - 28;
        assert_eq!(super::file_length(100, most - 100).unwrap(), u32::MAX - 3);
        assert!(super::file_length(104, most - 100).unwrap_err().to_string().contains("4 GB"));
    }
}
