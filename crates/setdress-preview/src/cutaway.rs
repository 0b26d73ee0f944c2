//! Opens rooms to the camera, and clears its way to the subject.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    ops::ControlFlow,
};

use glam::{DVec3, Vec2, Vec3A};
use setdress::{geometry::Aabb, stage::Stage};

use crate::{
    camera::Camera,
    focus::{Focus, carriers, lineage, with_dependants},
    sides::is_land,
    tree::Ray,
    view::View,
    world::{Figure, Hit, World},
};

/// The height of what is left of a wall, in metres.
const STUB: f32 = 0.2;
/// What touches a wall goes with it if it is no deeper than this, in metres: a door, say.
const FITTING: f32 = 0.15;
/// The same for what is clear of the floor: a shelf or a wall cupboard.
const HUNG_FITTING: f32 = 0.45;
/// A subject of more nodes than this is framed by a few points of each.
const FRAMED_EXACTLY: usize = 200;
/// Lines of sight along each side of the picture.
const SIGHT_LINES: u32 = 96;
/// The share of the subject that another piece may hide. What carries the subject may hide more.
const MAY_HIDE: f32 = 0.02;
const CARRIER_MAY_HIDE: f32 = 0.6;

/// The world as it is to be drawn, and the camera that frames the subject in it.
pub fn compose<'a>(stage: &Stage, focus: &Focus, view: &View, figures: Vec<Figure<'a>>) -> (World<'a>, Camera) {
    // The land is framed only when nothing stands on it.
    let stands = |figure: &Figure| focus.subject[figure.node] && !is_land(&stage.nodes[figure.node]);
    let is_bare = !figures.iter().any(stands);
    let is_framed = |figure: &&Figure| stands(figure) || is_bare && focus.subject[figure.node];
    if view.eye.is_some() {
        let bounds = figures.iter().filter(is_framed).fold(Aabb::EMPTY, |all, figure| all.union(figure.bounds()));
        let target = view.look_at.map_or(bounds.centre(), |point| (DVec3::from(point) - focus.origin).as_vec3());
        return (World::new(figures), Camera::facing(target.into(), view));
    }
    let frame = |world: &World, view: &View| {
        let subject = world.figures.iter().filter(is_framed);
        let exact = subject.clone().count() <= FRAMED_EXACTLY;
        Camera::framing(subject.flat_map(move |figure| figure.points(exact)), focus.axes, view)
    };
    let mut figures = without(stage, focus, figures, &neighbouring_rooms(stage, focus));
    let gone = lower_walls(stage, focus, &mut figures);
    let mut world = World::new(without(stage, focus, figures, &gone));
    if view.focus.is_some() {
        let gone = in_the_way(stage, focus, &world, &frame(&world, &View { zoom: 1.0, ..view.clone() }));
        if !gone.is_empty() {
            world = World::new(without(stage, focus, world.figures, &gone));
        }
    }
    let camera = frame(&world, view);
    (world, camera)
}

/// Leaves out the nodes with these ids and all that depends on them, unless it is what the picture is for.
fn without<'a>(stage: &Stage, focus: &Focus, mut figures: Vec<Figure<'a>>, ids: &HashSet<&str>) -> Vec<Figure<'a>> {
    let gone = with_dependants(stage, ids);
    figures.retain(|figure| !gone[figure.node] || (focus.piece.is_some() && focus.subject[figure.node]));
    figures
}

fn parent(id: &str) -> Option<&str> {
    lineage(id).nth(1)
}

fn rooms(stage: &Stage) -> BTreeSet<&str> {
    stage.nodes.iter().filter(|node| node.outward.is_some()).filter_map(|wall| parent(&wall.id)).collect()
}

/// The ids of the subject's nodes and of all that they are under.
fn homes<'a>(stage: &'a Stage, focus: &Focus) -> HashSet<&'a str> {
    let subject = stage.nodes.iter().zip(&focus.subject).filter(|(_, chosen)| **chosen);
    subject.flat_map(|(node, _)| lineage(&node.id)).collect()
}

/// The rooms of the subject's building that hold none of it.
fn neighbouring_rooms<'a>(stage: &'a Stage, focus: &Focus) -> HashSet<&'a str> {
    if !focus.subject.contains(&false) {
        return HashSet::new();
    }
    let homes = homes(stage, focus);
    let is_neighbour = |room: &&str| !homes.contains(room) && parent(room).is_none_or(|house| homes.contains(house));
    rooms(stage).into_iter().filter(is_neighbour).collect()
}

/// Cuts down the walls that would hide their own room or the next, and returns the ids of their fittings.
fn lower_walls<'a>(stage: &'a Stage, focus: &Focus, figures: &mut Vec<Figure>) -> HashSet<&'a str> {
    let id = |figure: &Figure| &*stage.nodes[figure.node].id;
    let outward = |figure: &Figure| stage.nodes[figure.node].outward.map(|way| Vec3A::from(way).normalize_or_zero());
    let rooms = rooms(stage);
    let floors = World::new(figures.iter().filter(|figure| rooms.contains(id(figure))).cloned().collect());
    let back = focus.axes.z_axis;
    let hides_a_room = |wall: &Figure, outward: Vec3A| {
        let origin = Vec3A::from(wall.bounds().centre()) + outward * 0.5;
        let floor = floors.nearest(Ray { origin, direction: -back }, f32::MAX, |_| true);
        floor.is_some_and(|floor| floor.figure.bounds().max.y > wall.bounds().min.y - 1.0)
    };
    let is_cut = |wall: &Figure, outward: Vec3A| {
        let facing = outward.dot(focus.axes.x_axis.cross(Vec3A::Y));
        facing > 0.01 || (facing < -0.01 && hides_a_room(wall, outward))
    };
    let (mut cut, mut lids) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for wall in figures.iter_mut() {
        if let Some(outward) = outward(wall).filter(|outward| is_cut(wall, *outward)) {
            cut.entry(parent(id(wall))).or_default().push((outward, wall.span(outward), wall.span(Vec3A::Y)[0] + STUB));
            lids.extend(wall.cut_down(STUB));
        }
    }
    figures.extend(lids);
    let is_fitting = |figure: &&Figure| {
        let beside = |&(outward, [inner, outer], cut): &(Vec3A, [f32; 2], f32)| {
            let ([near, far], [bottom, top]) = (figure.span(outward), figure.span(Vec3A::Y));
            let depth = if bottom > cut { HUNG_FITTING } else { FITTING };
            near > inner - depth && far > inner - 0.03 && far < outer + FITTING && top > cut
        };
        let is_fixed = matches!(stage.nodes[figure.node].kind, "furniture" | "building");
        is_fixed && !figure.is_wall && cut.get(&parent(id(figure))).is_some_and(|walls| walls.iter().any(beside))
    };
    figures.iter().filter(is_fitting).map(id).collect()
}

/// The pieces and the rooms that hide too much of the subject.
fn in_the_way<'a>(stage: &'a Stage, focus: &Focus, world: &World, camera: &Camera) -> HashSet<&'a str> {
    let (mut seen, mut hidden_by) = (0.0, BTreeMap::<usize, f32>::new());
    for line in 0..SIGHT_LINES * SIGHT_LINES {
        let at = Vec2::new((line % SIGHT_LINES) as f32, (line / SIGHT_LINES) as f32) + 0.5;
        let ray = camera.ray(at / SIGHT_LINES as f32 * camera.size);
        let Some(subject) = world.nearest(ray, f32::MAX, |hit| focus.subject[hit.figure.node]) else { continue };
        let mut before = BTreeSet::new();
        let note = |hit: Hit, _: &mut f32| {
            before.extend((hit.spot.opacity() > 0.5).then_some(hit.figure.node));
            ControlFlow::Continue(())
        };
        _ = world.cross(ray, subject.distance * 0.9999, |figure| !focus.subject[figure.node], note);
        seen += 1.0;
        before.into_iter().for_each(|node| *hidden_by.entry(node).or_default() += 1.0);
    }
    let (rooms, homes) = (rooms(stage), homes(stage, focus));
    let carriers: Vec<_> = focus.piece.into_iter().flat_map(|piece| carriers(stage, piece)).collect();
    let culprit = |(index, hidden): (usize, f32)| {
        let node = &stage.nodes[index];
        let carries = carriers.iter().any(|carrier| carrier.id == node.id);
        let too_much = hidden > seen * if carries { CARRIER_MAY_HIDE } else { MAY_HIDE };
        let is_underfoot =
            matches!(node.kind, "ground" | "water") || (node.kind == "building" && homes.contains(&*node.id));
        let room = lineage(&node.id).find(|id| rooms.contains(id) && !homes.contains(id));
        (too_much && !is_underfoot).then_some(room.unwrap_or(&node.id))
    };
    hidden_by.into_iter().filter_map(culprit).collect()
}
