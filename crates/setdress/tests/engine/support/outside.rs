//! Pieces, rules and scenes for the outdoors.

use std::sync::{Arc, LazyLock};

use setdress::{
    Dresser, Edit, Kind, Library, Placement,
    content::{Piece, Set},
    glam::{DVec2, DVec3, Vec3, dvec2, dvec3, vec2},
    scene::*,
};

use super::{
    pieces::{self, block, boxes, cylinder},
    *,
};

pub const OUTDOORS: &str = "
{ ID = 'foot', SITE = 'wall_foot', COUNT = { 2, 4 }, PROPS = {
    { LEAD = 'Clutter/Barrel', WITH = { { LEAD = 'Clutter/Sack', SIDE = 'right', CHANCE = 0.6 } } },
    { LEAD = 'Clutter/Crate', STACK = { 1, 3 } }, { LEAD = 'Clutter/Plank', STACK = { 3, 5 } }, { LEAD = 'Clutter/Bench' },
} },
{ ID = 'garden', SITE = 'around', ON = 'Well', COUNT = 6, PROPS = { { LEAD = 'Clutter/Sack' }, { LEAD = 'Clutter/Barrel' } } },
{ ID = 'roof', SITE = 'roof', COUNT = 0, PROPS = {
    { LEAD = 'Chimney', REQUIRED = true, ELSE = { LEAD = 'Vent', KIND = 'vent' } },
} },
{ ID = 'nest', SITE = 'eaves', COUNT = 1, CHANCE = 0.5, PROPS = { { LEAD = 'Nest' } } },
{ ID = 'post', SITE = 'post', ON = 'Lamp', PROPS = { { LEAD = 'Post' } } },
{ ID = 'wash', SITE = 'gap', ON = 'Window', PROPS = { { LEAD = 'Laundry' } } },
{ ID = 'lights', SITE = 'gap', KIND = 'lights', ON = 'Lamp', REACH = { 3, 10 }, COUNT = 2, PROPS = { { LEAD = 'Bulb' } } },
{ ID = 'bunting', SITE = 'gap', KIND = 'bunting', ON = 'Flag', TO = { 'Flag', 'Wall' }, REACH = { 3, 10 }, COUNT = 2,
  CHANCE = 0.8, PROPS = { { LEAD = 'Pennant' } } },";

pub fn set() -> Set {
    let meshes = [
        ("Clutter/Barrel", cylinder(0.3, 0.85)),
        ("Clutter/Sack", cylinder(0.2, 0.45)),
        ("Clutter/Crate", block(0.55, 0.5, 0.55)),
        ("Clutter/Plank", block(1.8, 0.05, 0.22)),
        (
            "Clutter/Bench",
            boxes(&[[0.0, 1.4, 0.4, 0.45, 0.0, 0.4], [0.0, 0.1, 0.0, 0.4, 0.0, 0.4], [1.3, 1.4, 0.0, 0.4, 0.0, 0.4]]),
        ),
        ("Chimney", block(0.7, 1.5, 0.7)),
        ("Vent", cylinder(0.1, 0.8)),
        ("Nest", block(0.2, 0.12, 0.16)),
        ("Post", cylinder(0.1, 3.0)),
        ("Lamp", block(0.25, 0.4, 0.25)),
        ("Flag", cylinder(0.06, 7.0)),
        ("Well", cylinder(0.8, 1.0)),
        ("Laundry/Shirt", block(0.5, 0.6, 0.02)),
        ("Laundry/Sheet", block(0.9, 0.8, 0.02)),
        ("Laundry/Sock", block(0.15, 0.3, 0.02)),
        ("Bulb", block(0.06, 0.1, 0.06)),
        ("Pennant", block(0.2, 0.25, 0.01)),
        ("Barn", block(6.0, 5.5, 5.0)),
    ];
    Set { name: "outside".into(), pieces: meshes.map(|(name, mesh)| Piece::new(name, mesh)).into() }
}

/// Both sets and the grocer, with these rules.
pub fn with_rules(rules: &str) -> Arc<Library> {
    try_library(vec![pieces::set(), set()], &[vec![file("all", "", rules)], grocer("COUNT = 2")]).unwrap()
}

/// With a little of everything, indoors and out.
pub static LIBRARY: LazyLock<Arc<Library>> =
    LazyLock::new(|| with_rules(&format!("{}{OUTDOORS}", crate::invariants::RULES)));

pub fn window(id: &str, wall: usize, along: f32, sill: f32) -> Opening {
    Opening { id: id.into(), kind: OpeningKind::Window, wall, along, sill, size: vec2(0.9, 1.2), drawn: true }
}

pub fn door(wall: usize, along: f32) -> Opening {
    Opening { kind: OpeningKind::Door, size: vec2(1.0, 2.1), ..window("door", wall, along, 0.0) }
}

/// Centred on its origin. Wall 2 is its front, and runs from +X to -X.
pub fn box_shell(width: f32, depth: f32, height: f32, roof: Roof) -> Shell {
    let (x, z) = (width / 2.0, depth / 2.0);
    Shell { footing: 2.0, ..Shell::new([vec2(-x, -z), vec2(x, -z), vec2(x, z), vec2(-x, z)], height, roof) }
}

/// 8 by 6 m, with a door, a low window and two upper ones at the front.
pub fn cottage_shell() -> Shell {
    let openings =
        vec![door(2, 2.0), window("low", 2, 5.5, 0.9), window("up1", 2, 2.0, 3.8), window("up2", 2, 6.0, 3.8)];
    Shell { openings, ..box_shell(8.0, 6.0, 6.0, Roof::Gable) }
}

pub fn pose(x: f64, z: f64, yaw: f64) -> Pose {
    Pose { at: dvec3(x, 0.0, z), yaw }
}

pub fn built(id: &str, pose: Pose, shell: Shell) -> Building {
    Building { pose, structure: Some(Structure::Shell(shell)), ..building(id, []) }
}

pub fn cottage(id: &str, x: f64, z: f64, yaw: f64) -> Building {
    built(id, pose(x, z, yaw), cottage_shell())
}

pub fn shell_of(building: &mut Building) -> &mut Shell {
    let Some(Structure::Shell(shell)) = &mut building.structure else { panic!("it has no shell") };
    shell
}

pub fn part(id: &str, parent: Option<&str>, pose: Pose, structure: Structure) -> Part {
    Part { id: id.into(), parent: parent.map(Into::into), pose, structure, links: true }
}

pub fn model(piece: &str) -> Structure {
    Structure::Model { piece: piece.into(), scale: Vec3::ONE, openings: Vec::new() }
}

pub fn object(id: &str, piece: &str, x: f64, z: f64) -> Object {
    Object::new(id, piece, [x, z], 0.0)
}

pub fn path(id: &str, points: &[[f64; 2]], width: f32) -> Path {
    Path { id: id.into(), points: points.iter().map(|&point| point.into()).collect(), width }
}

pub fn pond(id: &str, x: f64, z: f64) -> Water {
    let outline =
        [[0.0, 0.0], [4.0, -1.0], [5.0, 3.0], [2.0, 2.5], [0.0, 4.0]].map(|point| DVec2::from(point) + dvec2(x, z));
    Water { id: id.into(), outline: outline.into(), level: None, depth: 0.6 }
}

/// 128 m square about the origin, with a sample every 2 m.
pub fn terrain(height: impl Fn(f32, f32) -> f32) -> Terrain {
    let heights = (0..65 * 65).map(|index| height((index % 65) as f32 * 2.0 - 64.0, (index / 65) as f32 * 2.0 - 64.0));
    Terrain { at: DVec2::splat(-64.0), size: DVec2::splat(128.0), samples: [65; 2], heights: heights.collect() }
}

pub fn hills(phase: f32) -> Terrain {
    terrain(|x, z| 0.7 * libm::sinf(x * 0.2 + phase) + 0.5 * libm::sinf(z * 0.23 + x * 0.05))
}

pub fn town(buildings: impl Into<Vec<Building>>, objects: impl Into<Vec<Object>>) -> Scene {
    Scene { buildings: buildings.into(), objects: objects.into(), ..Scene::default() }
}

/// The cottages `a` and `b`, whose fronts face each other across a gap.
pub fn lane(gap: f64) -> Scene {
    town([cottage("a", 0.0, 0.0, 0.0), cottage("b", 0.0, 6.0 + gap, 180.0)], [])
}

pub fn outdoors(scene: &Scene, seed: u64) -> Dresser {
    dress(&LIBRARY, scene, seed)
}

pub fn of_kind(dresser: &Dresser, kind: Kind) -> Vec<Placement> {
    placed(dresser).into_iter().filter(|it| it.kind == kind).collect()
}

/// The lines themselves, without what hangs on them.
pub fn lines(dresser: &Dresser, kind: Kind) -> Vec<Placement> {
    of_kind(dresser, kind).into_iter().filter(|it| it.strand.is_some()).collect()
}

pub fn reroll(id: &str) -> Edit {
    Edit::Reroll { id: id.into() }
}

pub fn pin(id: &str, on: bool) -> Edit {
    Edit::Pin { id: id.into(), on }
}

pub fn links(id: &str, on: bool) -> Edit {
    Edit::Links { id: id.into(), on }
}

pub fn add(to: &str, entity: Entity) -> Edit {
    Edit::Add { to: to.into(), entity }
}

pub fn replace(id: &str, entity: Entity) -> Edit {
    Edit::Replace { id: id.into(), entity }
}

pub fn copy(id: &str, name: &str, x: f64, z: f64) -> Edit {
    Edit::Copy { id: id.into(), name: name.into(), at: Some(dvec3(x, 0.0, z)), yaw: None }
}

pub fn resize(id: &str, size: [f32; 3]) -> Edit {
    Edit::Resize { id: id.into(), size: size.into() }
}

pub fn place(id: &str, at: DVec3) -> Edit {
    Edit::Move { id: id.into(), at: Some(at), yaw: None }
}

/// Fails unless two lists have the same objects, within 0.1 mm of the same places once the first is shifted.
#[track_caller]
pub fn assert_alike(old: &[Placement], new: &[Placement], shift: DVec3) {
    let sorted = |list: &[Placement]| {
        let mut list = list.to_vec();
        list.sort_by(|a, b| a.id.cmp(&b.id));
        list
    };
    let (old, new) = (sorted(old), sorted(new));
    let pieces = |list: &[Placement]| Vec::from_iter(list.iter().map(|it| it.piece.clone()));
    assert_eq!(pieces(&old), pieces(&new));
    for (old, new) in old.iter().zip(&new) {
        let is_turned = old.rotation.dot(new.rotation).abs() < 1.0 - 1e-6;
        assert!((old.position + shift).distance(new.position) < 1e-4 && !is_turned, "{old:?} became {new:?}");
    }
}

/// All that is placed whose id begins so.
pub fn under(dresser: &Dresser, start: &str) -> Vec<Placement> {
    placed(dresser).into_iter().filter(|it| it.id.starts_with(start)).collect()
}
