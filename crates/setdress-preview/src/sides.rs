//! Whether a picture is of the inside or of the outside.

use std::collections::HashSet;

use setdress::{
    scenery::GROUND,
    stage::{Node, Stage},
};

use crate::{
    focus::{Focus, lineage},
    look::Look,
    view::View,
    world::Figure,
};

/// Whether a node is a tile of the ground outdoors.
pub fn is_land(node: &Node) -> bool {
    lineage(&node.id).last() == Some(GROUND)
}

/// With the focus in a room, leaves out the outdoors. Otherwise leaves out the rooms that shells hide.
pub fn choose_side(stage: &Stage, focus: &Focus, view: &View, figures: &mut Vec<Figure>) -> Look {
    let is_fixture = |node: &&Node| node.outward.is_some() || node.kind == "furniture" && lineage(&node.id).count() > 2;
    let rooms: HashSet<&str> =
        stage.nodes.iter().filter(is_fixture).filter_map(|node| lineage(&node.id).nth(1)).collect();
    let is_inside = |node: &Node| lineage(&node.id).any(|id| rooms.contains(id));
    let is_shell = |node: &&Node| node.kind == "building" && !node.id.contains('/') && !is_inside(node);
    let shells: HashSet<&str> = stage.nodes.iter().filter(is_shell).map(|node| &*node.id).collect();
    if shells.is_empty() && !stage.nodes.iter().any(is_land) {
        return Look::STUDIO;
    }
    let mut subject = stage.nodes.iter().zip(&focus.subject).filter(|(_, chosen)| **chosen);
    if view.focus.is_some() && subject.all(|(node, _)| is_inside(node)) {
        figures.retain(|figure| is_inside(&stage.nodes[figure.node]));
        return Look::STUDIO;
    }
    let is_hidden = |node: &Node| is_inside(node) && lineage(&node.id).any(|id| shells.contains(id));
    figures.retain(|figure| !is_hidden(&stage.nodes[figure.node]));
    Look::DAYLIGHT
}
