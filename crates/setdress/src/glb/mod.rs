//! Writes a stage as one GLB file.

mod materials;
mod merge;
mod store;

use std::{
    borrow::Cow,
    collections::HashMap,
    io::{self, BufWriter, Write},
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

/// A node, its mesh's number and its extensions.
type Stored<'a> = (Cow<'a, Node>, Option<u32>, Option<Box<Value>>);

fn write_nodes<'a>(nodes: impl Iterator<Item = Cow<'a, Node>>, out: &mut dyn Write) -> io::Result<Vec<Problem>> {
    let mut store = Store::default();
    let mut known = HashMap::new();
    let mut stored = Vec::<Stored>::new();
    for mut node in nodes {
        let refused = |cause| io::Error::other(format!("`{}` cannot be exported: {cause}", node.id));
        if !(node.position.is_finite() && node.scale.is_finite() && node.rotation.normalize().is_finite()) {
            return Err(refused("its position, rotation or scale is not finite"));
        }
        let model = Arc::as_ptr(&node.model);
        let mesh = known.get(&model).map_or_else(|| store.mesh(&node.model, &node.name), |&mesh| Ok(mesh));
        let mesh = mesh.map_err(refused)?;
        let instances = node.copies.as_ref().filter(|_| mesh.is_some()).map(|batch| store.instances(batch).into());
        match &mut node {
            // A merged model is large, and has no further use.
            Cow::Owned(node) => node.model = Arc::default(),
            Cow::Borrowed(_) => _ = known.insert(model, mesh),
        }
        stored.push((node, mesh, instances));
        file_length(0, store.binary.len() as u64)?;
    }

    // The header states the JSON's length. Writing it twice spares holding it, at 250 bytes a node.
    let mut counter = Counter(0);
    write_json(&stored, &store, &mut counter)?;
    let json_length = counter.0.next_multiple_of(4);
    let length = file_length(json_length, store.binary.len() as u64)?;

    let mut out = BufWriter::with_capacity(1 << 16, out);
    let header = [*b"glTF", 2_u32.to_le_bytes(), length.to_le_bytes(), (json_length as u32).to_le_bytes(), *b"JSON"];
    out.write_all(header.as_flattened())?;
    write_json(&stored, &store, &mut out)?;
    out.write_all(&b"   "[..(json_length - counter.0) as usize])?;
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

fn write_json(nodes: &[Stored], store: &Store, out: &mut impl Write) -> io::Result<()> {
    write!(out, r#"{{"asset":{{"version":"2.0","generator":"setdress"}},"scene":0,"scenes":[{{"name":"Scene""#)?;
    write_list(out, "nodes", 0..nodes.len())?;
    write!(out, "}}]")?;
    write_list(out, "nodes", nodes.iter().map(NodeJson::new))?;
    for (name, entries) in store.lists() {
        write_list(out, name, entries)?;
    }
    write_list(out, "extensionsUsed", &store.extensions)?;
    let buffer = serde_json::json!({ "byteLength": store.binary.len() });
    write_list(out, "buffers", (!store.binary.is_empty()).then_some(buffer))?;
    write!(out, "}}")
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
    fn new((node, mesh, extensions): &'a Stored) -> Self {
        let rotation = node.rotation.normalize().to_array().map(|value| value as f32);
        Self {
            name: &node.id,
            mesh: *mesh,
            extensions: extensions.as_deref(),
            translation: node.position.into(),
            rotation: Some(rotation).filter(|rotation| *rotation != [0.0, 0.0, 0.0, 1.0]),
            scale: Some(node.scale.into()).filter(|scale| *scale != [1.0; 3]),
            extras: Extras { id: &node.id, kind: node.kind, on: node.on.as_deref(), enclosed: node.enclosed },
        }
    }
}

/// Counts bytes in place of writing them.
struct Counter(u64);

impl Write for Counter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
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
