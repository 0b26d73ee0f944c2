//! Generated shells and ground agree with what the engine dresses.

use setdress::{
    Dresser, Library,
    geometry::{Area, Mesh, Turn},
    glam::{DVec2, Vec2, Vec3, Vec3Swizzles, dvec2, vec2, vec3},
    outdoors::massing::{Aperture, Massing, Solid, edges},
    place::Rng,
    scene::{Dormer, Opening, OpeningKind, Path, Roof, Scene, Shell, Terrain, Water},
    scenery,
};

/// The distance to the first triangle, and whether the ray meets its front.
fn cast(mesh: &Mesh, origin: Vec3, direction: Vec3) -> Option<(f32, bool)> {
    let hit = |[a, b, c]: [Vec3; 3]| {
        let normal = (b - a).cross(c - a);
        let distance = normal.dot(a - origin) / normal.dot(direction);
        let is_inside = |(p, q): (Vec3, Vec3)| (q - p).cross(origin + direction * distance - p).dot(normal) >= 0.0;
        (distance > 0.0 && edges(&[a, b, c]).all(is_inside)).then_some((distance, normal.dot(direction) < 0.0))
    };
    mesh.triangles().filter_map(hit).min_by(|a, b| a.0.total_cmp(&b.0))
}

/// A box, an L, a U or a random star, with an opening in each long wall and a dormer wherever one is allowed.
fn shell(seed: u64) -> Shell {
    let (mut rng, count) = (Rng::new(seed), 4 + seed % 7);
    let [x, z, u, v] = [[7.0, 10.0], [7.0, 10.0], [2.0, 3.4], [3.0, 6.5]].map(|[low, high]| rng.between(low, high));
    let star = |index| {
        Turn::degrees((index as f32 + rng.between(0.0, 0.7)) * 360.0 / count as f32).front() * rng.between(3.0, 7.0)
    };
    let mut outline: Vec<Vec2> = match seed % 5 {
        0 => [(0.0, 0.0), (x, 0.0), (x, v), (0.0, v)].map(Vec2::from).into(),
        1 => [(0.0, 0.0), (x, 0.0), (x, v), (u, v), (u, z), (0.0, z)].map(Vec2::from).into(),
        2 => [(0.0, 0.0), (x, 0.0), (x, z), (x - u, z), (x - u, v), (u, v), (u, z), (0.0, z)].map(Vec2::from).into(),
        _ => (0..count).map(star).collect(),
    };
    if seed % 2 == 1 {
        outline.reverse();
    }
    let mut shell =
        Shell::new(outline.clone(), rng.between(3.0, 6.0), [Roof::Flat, Roof::Gable, Roof::Hip][seed as usize % 3]);
    (shell.pitch, shell.footing) = (rng.between(20.0, 60.0), rng.between(0.0, 1.0));
    for (wall, length) in edges(&outline).map(|(a, b)| a.distance(b)).enumerate().filter(|wall| wall.1 > 2.5) {
        let (id, along) = (format!("{wall}"), length / 2.0);
        let (kind, sill, height) =
            if wall % 3 == 0 { (OpeningKind::Door, 0.0, 2.1) } else { (OpeningKind::Window, 0.9, 1.2) };
        shell.openings.push(Opening {
            id: id.as_str().into(),
            kind,
            wall,
            along,
            sill,
            size: vec2(1.0, height),
            drawn: true,
        });
        shell.dormers.push(Dormer { id: id.into(), wall, along, width: 1.2 });
        if wall > 1 || Massing::of_shell(&shell).is_err() {
            shell.dormers.pop();
        }
    }
    shell
}

#[test]
fn all_of_a_shell_is_in_its_solids_or_its_trim() {
    for seed in 0..60 {
        let shell = shell(seed);
        let massing = Massing::of_shell(&shell).unwrap();
        for point in scenery::shell(&shell, seed).mesh().positions {
            let holds = |Solid { region, heights: [bottom, top], .. }: &Solid| {
                (bottom - 1e-3..top + 1e-3).contains(&point.y) && region.signed_distance(point.xz()) < 1e-3
            };
            let trims = |Aperture { at, turn, size, .. }: &Aperture| {
                let half = (*size / 2.0).extend(0.0);
                ((turn.inverse() * (point - *at) - Vec3::Y * half.y).abs() - half).max_element() <= Massing::TRIM
            };
            assert!(massing.solids.iter().any(holds) || massing.openings.iter().any(trims), "seed {seed}: {point}");
        }
    }
}

#[test]
fn a_shell_is_closed_and_its_roof_and_walls_are_where_its_massing_says() {
    for seed in 0..30 {
        let (shell, mut rng) = (Shell { dormers: Vec::new(), ..shell(seed) }, Rng::new(seed));
        let (massing, mesh) = (Massing::of_shell(&shell).unwrap(), scenery::shell(&shell, seed).mesh());
        let bounds = massing.bounds();
        for _ in 0..60 {
            let point = bounds.min + bounds.size() * Vec3::ZERO.map(|_| rng.unit());
            let way = Vec3::ZERO.map(|_| rng.between(-1.0, 1.0)).normalize();
            let inward = -massing.solids[0].region.signed_distance(point.xz());
            if inward > 0.3 {
                let top = 30.0 - cast(&mesh, point.with_y(30.0), Vec3::NEG_Y).unwrap().0;
                let above = top - massing.roof_at(point.xz()).unwrap();
                assert!((-1e-3..0.2).contains(&above), "seed {seed}: the roof at {point} is off by {above}");
                let inside = point.with_y(1.5);
                let (distance, is_front) = cast(&mesh, inside + way * 40.0, -way).unwrap();
                assert!(distance < 40.0 && is_front, "seed {seed}: open towards {way} from {inside}");
            }
        }
        for wall in &massing.walls {
            let spot = wall.centre + wall.turn.right() * wall.length * rng.between(-0.3, 0.3) + wall.turn.front() * 0.1;
            let gap = cast(&mesh, vec3(spot.x, 2.4, spot.y), wall.turn * Vec3::NEG_Z).unwrap().0;
            assert!((0.079..0.101).contains(&gap), "seed {seed}: {gap} from {wall:?}");
        }
    }
}

#[test]
fn an_undrawn_opening_shows_nothing_and_a_huge_shell_stays_light() {
    let mut shell = shell(0);
    let drawn = scenery::shell(&shell, 1).mesh();
    shell.openings.iter_mut().for_each(|opening| opening.drawn = false);
    let undrawn = scenery::shell(&shell, 1).mesh();
    shell.openings.clear();
    assert!(undrawn == scenery::shell(&shell, 1).mesh() && undrawn != drawn);
    for style in Massing::STYLES {
        let outline = [vec2(-900.0, 0.0), vec2(900.0, 0.0), vec2(0.0, 900.0)];
        let huge = Shell { style: Some(style.into()), ..Shell::new(outline, 900.0, Roof::Hip) };
        assert!((100..60_000).contains(&scenery::shell(&huge, 1).mesh().opaque.len()), "{style}");
    }
}

#[test]
fn the_ground_is_the_land_and_what_is_draped_lies_just_over_it() {
    let (mut rng, at) = (Rng::new(1), DVec2::splat(1e6));
    let heights = (0..70 * 12).map(|_| rng.between(0.0, 0.6)).collect();
    let terrain = Terrain { at, size: dvec2(103.5, 22.0), samples: [70, 12], heights };
    let outline = [dvec2(10.0, 4.0), dvec2(22.0, 5.0), dvec2(16.0, 16.0)].map(|point| at + point).into();
    let water = vec![Water { id: "pond".into(), outline, level: None, depth: 1.0 }];
    let paths = vec![Path { id: "street".into(), points: vec![at + 9.0, at + dvec2(120.0, 14.0)], width: 3.5 }];
    for terrain in [Some(terrain.clone()), None] {
        let scene = Scene { terrain, water: water.clone(), paths: paths.clone(), ..Scene::default() };
        let dresser = Dresser::new(Library::new([]).unwrap(), scene).unwrap();
        let land = dresser.land();
        let mut nodes = scenery::ground(land, Area { min: at, max: at + dvec2(103.5, 22.0) }, 1);
        let pond = nodes.pop().unwrap();
        assert_eq!((&*pond.id, pond.kind), ("pond", "water"));
        assert!(pond.model.mesh().positions.iter().all(|point| point.y == land.ponds()[0].level));
        let mut covered = 0.0;
        for node in &nodes {
            assert_eq!(node.model.parts.len(), 2);
            for (part, most) in node.model.parts.iter().zip([2e-4, 0.01]) {
                for [a, b, c] in part.triangles.iter().map(|face| face.map(|index| part.positions[index as usize])) {
                    let middle = node.position + ((a + b + c) / 3.0).as_dvec3();
                    let above = middle.y as f32 - land.height(middle.xz()).unwrap();
                    assert!((-2e-4..most).contains(&above), "{above} at {middle}");
                    covered += if most < 0.01 { (b - a).cross(c - a).y / 2.0 } else { 0.0 };
                }
            }
        }
        assert!((covered - 103.5 * 22.0).abs() < 0.1, "{covered}");
    }
}
