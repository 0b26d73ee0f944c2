//! Streets of varied houses on rolling ground, with lamps, flags, trees and wells.

use setdress::{
    geometry::Turn,
    glam::{DVec2, DVec3, Vec2, dvec2, vec2},
    place::Rng,
    scene::{
        Building, Dormer, Object, Opening, OpeningKind, Path, Pose, Roof, Scene, Shell, Structure, Terrain, Water,
    },
};

/// Five houses face five more across each street.
const HOUSES_PER_STREET: usize = 10;
/// The land of one street, and the frontage of one house, in metres.
const BLOCK: DVec2 = dvec2(64.0, 40.0);
const FRONTAGE: f64 = 10.0;
/// From the middle of a street to the house fronts.
const SETBACK: f64 = 2.7;
/// Between the terrain's samples.
const CELL: f64 = 2.0;

/// A town of `count` houses, `house0` and so on. Its first street is the same whatever the count.
pub fn town(count: usize, seed: u64) -> Scene {
    let streets = count.div_ceil(HOUSES_PER_STREET).max(1);
    let columns = streets.isqrt();
    let size = BLOCK * dvec2(columns as f64, streets.div_ceil(columns) as f64);
    let mut scene = Scene { seed, terrain: Some(terrain(size)), ..Scene::default() };
    let mut rng = Rng::new(seed);
    for street in 0..streets {
        let start = BLOCK * dvec2((street % columns) as f64, (street / columns) as f64 + 0.5);
        for number in (street * HOUSES_PER_STREET..count).take(HOUSES_PER_STREET) {
            scene.buildings.push(house(number, start, &mut rng));
        }
        furnish(&mut scene, street, start, &mut rng);
    }
    scene
}

fn ground(point: DVec2) -> f32 {
    let wave = |degrees: f64| Turn::degrees(degrees as f32).front().x;
    1.6 * wave(point.x * 2.1) + 1.2 * wave(point.y * 2.9 + point.x * 0.7)
}

fn terrain(size: DVec2) -> Terrain {
    let samples = (size / CELL).as_uvec2() + 1;
    let row = |z: u32| (0..samples.x).map(move |x| ground(dvec2(x.into(), z.into()) * CELL));
    Terrain { at: DVec2::ZERO, size, samples: samples.into(), heights: (0..samples.y).flat_map(row).collect() }
}

/// Its origin is the middle of its front, which looks at the street.
fn house(number: usize, street: DVec2, rng: &mut Rng) -> Building {
    let (place, is_north) = (number % HOUSES_PER_STREET / 2, number.is_multiple_of(2));
    let at = street + dvec2((place as f64 + 0.7) * FRONTAGE, if is_north { -SETBACK } else { SETBACK });
    let yaw = f64::from(rng.between(-3.0, 3.0).round()) + if is_north { 0.0 } else { 180.0 };
    Building {
        id: format!("house{number}").into(),
        pose: Pose { at: DVec3::new(at.x, f64::from(ground(at)) + 0.1, at.y), yaw },
        structure: Some(Structure::Shell(shell(rng))),
        ..Building::default()
    }
}

fn shell(rng: &mut Rng) -> Shell {
    let (half, depth) = (rng.between(3.2, 4.2), rng.between(5.0, 7.0));
    let mut outline = vec![vec2(-half, 0.0), vec2(half, 0.0), vec2(half, -depth), vec2(-half, -depth)];
    let has_wing = rng.unit() < 0.3;
    if has_wing {
        outline.splice(3.., [vec2(0.0, -depth), vec2(0.0, -depth - 3.0), vec2(-half, -depth - 3.0)]);
    }
    let roof = [Roof::Gable, Roof::Gable, Roof::Hip, Roof::Hip, Roof::Flat][(rng.unit() * 5.0) as usize];
    let window = |id: &str, wall, along, sill| Opening {
        id: id.into(),
        kind: OpeningKind::Window,
        wall,
        along,
        sill,
        size: vec2(0.9, 1.2),
        drawn: true,
    };
    let openings = vec![
        Opening { kind: OpeningKind::Door, size: Vec2::new(1.0, 2.1), ..window("door", 0, half - 1.8, 0.0) },
        window("low", 0, half + 1.8, 0.9),
        window("side", 1, depth / 2.0, 0.9),
        window("left", 0, half - 1.8, 3.8),
        window("right", 0, half + 1.8, 3.8),
    ];
    let dormer =
        (roof == Roof::Hip && !has_wing).then(|| Dormer { id: "attic".into(), wall: 0, along: half, width: 1.2 });
    Shell {
        footing: 1.5,
        openings,
        dormers: Vec::from_iter(dormer),
        ..Shell::new(outline, rng.between(5.6, 6.6), roof)
    }
}

/// Adds a street's path, and all that stands about it but its houses.
fn furnish(scene: &mut Scene, street: usize, start: DVec2, rng: &mut Rng) {
    let points = vec![start, start + DVec2::X * BLOCK];
    scene.paths.push(Path { id: format!("street{street}").into(), points, width: 2.4 });
    if street.is_multiple_of(3) {
        let shore = [dvec2(54.0, 8.0), dvec2(60.0, 7.0), dvec2(62.0, 12.0), dvec2(58.0, 16.0), dvec2(53.0, 13.0)];
        let outline = shore.map(|point| start + point).into();
        scene.water.push(Water { id: format!("pond{street}").into(), outline, level: None, depth: 0.8 });
    }
    let mut add = |name: &str, piece: &str, x: f64, z: f64| {
        let (at, yaw) = (start + dvec2(x, z), rng.between(0.0, 360.0).round());
        scene.objects.push(Object::new(format!("{name}-{street}"), piece, at.into(), yaw.into()));
    };
    add("lamp0", "Lamp/Lantern", 22.0, -1.6);
    add("lamp1", "Lamp/Lantern", 53.0, -1.6);
    add("lamp2", "Lamp/Lantern", 56.0, 1.6);
    add("flag", "Flag", 55.0, -4.0);
    add("anchor", ["Well", "Stall", "Garden/Beds", "Woodpile"][street % 4], 58.0, -10.0);
    for tree in 0..4 {
        add(&format!("tree{tree}"), "Tree", 8.0 + 12.0 * f64::from(tree), [-16.5, 16.5][tree as usize % 2]);
    }
}
