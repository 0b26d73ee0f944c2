//! Which nodes a picture is about, and where it is best seen from.

use std::collections::{BTreeSet, HashMap, HashSet};

use glam::{DVec3, Mat3A};
use setdress::{
    Problem,
    stage::{Node, Stage},
};

use crate::{camera, view::View};

/// In degrees to the side of the subject's front.
const AZIMUTH: f32 = 28.0;
/// In degrees. A single piece is seen from lower down, which shows the backs of its shelves.
const ELEVATION: f32 = 33.0;
const PIECE_ELEVATION: f32 = 24.0;

pub struct Focus<'a> {
    /// For each node, whether it is part of the subject.
    pub subject: Vec<bool>,
    /// The node that was named, if it is one piece and not a room.
    pub piece: Option<&'a Node>,
    /// The eye if the view has one, or else a point of the subject.
    pub origin: DVec3,
    /// The camera's right, up and back.
    pub axes: Mat3A,
}

impl<'a> Focus<'a> {
    pub fn new(stage: &'a Stage, view: &View) -> Result<Self, Problem> {
        let subject = match &view.focus {
            Some(id) => named(stage, id)?,
            None => vec![true; stage.nodes.len()],
        };
        let piece = stage.nodes.iter().find(|node| Some(&node.id) == view.focus.as_ref());
        let piece = piece.filter(|node| !matches!(node.kind, "building" | "ground" | "water"));
        let mut positions =
            stage.nodes.iter().zip(&subject).filter(|(_, chosen)| **chosen).map(|(node, _)| node.position);
        let origin = view.eye.map(DVec3::from).or(positions.find(|position| position.is_finite())).unwrap_or_default();
        // A prop is seen from the front of the furniture that it stands on.
        let host = piece.and_then(|piece| carriers(stage, piece).take_while(|node| node.kind != "building").last());
        let front = host.or(piece).map_or(DVec3::Z, |node| node.rotation * DVec3::Z * f64::from(node.scale.z));
        let azimuth = view.azimuth.unwrap_or(front.x.atan2(front.z).to_degrees() as f32 + AZIMUTH);
        let elevation = view.elevation.unwrap_or(if piece.is_some() { PIECE_ELEVATION } else { ELEVATION });
        Ok(Self { subject, piece, origin, axes: camera::axes(azimuth, elevation) })
    }
}

fn named(stage: &Stage, id: &str) -> Result<Vec<bool>, Problem> {
    let subject = with_dependants(stage, &HashSet::from([id.trim_end_matches('/')]));
    if subject.contains(&true) {
        return Ok(subject);
    }
    let known: BTreeSet<_> = stage.nodes.iter().flat_map(|node| lineage(&node.id)).collect();
    let problem = Problem::error(format!("nothing in the scene has the id `{id}`"));
    // The usual slip is to leave out the building and the room.
    let ending = format!("/{id}");
    Err(match known.iter().find(|known| known.ends_with(&ending)) {
        Some(full) => problem.suggest(full, [*full]),
        None => problem.hint("ids look like `building/room/piece`").suggest(id, known),
    })
}

/// An id and those that it is under, longest first.
pub fn lineage(id: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(id), |id| Some(id.rsplit_once('/')?.0))
}

/// What a node is on, what that is on, and so on.
pub fn carriers<'a>(stage: &'a Stage, node: &'a Node) -> impl Iterator<Item = &'a Node> {
    let carrier = |node: &&Node| stage.nodes.iter().find(|other| Some(&other.id) == node.on.as_ref());
    // The limit ends a cycle.
    std::iter::successors(Some(node), carrier).skip(1).take(64)
}

/// For each node, whether it has one of the ids, is under one, or is on such a node however indirectly.
pub fn with_dependants(stage: &Stage, ids: &HashSet<&str>) -> Vec<bool> {
    let mut chosen = vec![false; stage.nodes.len()];
    if ids.is_empty() {
        return chosen;
    }
    let mut carried = HashMap::<&str, Vec<usize>>::new();
    let mut waiting = Vec::new();
    for (index, node) in stage.nodes.iter().enumerate() {
        if lineage(&node.id).chain(node.on.as_deref()).any(|id| ids.contains(id)) {
            waiting.push(index);
        } else if let Some(on) = &node.on {
            carried.entry(on).or_default().push(index);
        }
    }
    while let Some(index) = waiting.pop() {
        chosen[index] = true;
        waiting.extend(carried.remove(&*stage.nodes[index].id).into_iter().flatten());
    }
    chosen
}
