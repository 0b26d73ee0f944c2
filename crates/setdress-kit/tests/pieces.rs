//! What every piece and room shell promises.

use glam::{Vec2, Vec3};
use setdress_core::{
    geometry::{Aabb, Mesh},
    measure::{Level, Purpose, levels},
};
use setdress_kit::{Entry, Geometry, Swatch, pieces, room};

/// The path, longest side and most triangles of what is not sized like furniture.
const BUDGETS: &[(&str, f32, usize)] = &[
    ("Product/", 0.9, 1600),
    ("Flag/", 6.0, 1200),
    ("Stall/", 3.2, 4000),
    ("Cart/", 3.2, 4000),
    ("Laundry/", 1.0, 600),
    ("Tree/", 11.0, 1500),
    ("Bush/", 2.4, 500),
    ("Grass/Tuft/", 0.45, 40),
    ("Grass/Weed/", 0.9, 100),
    ("Flower/", 1.6, 100),
    ("Reed/", 1.6, 80),
    ("Lily/", 0.7, 150),
    ("Ivy/Leaf/", 0.13, 12),
    ("Moss/", 0.32, 30),
];

fn triangles(geometry: &Geometry) -> impl Iterator<Item = (Swatch, [Vec3; 3])> {
    let parts = geometry.parts.iter();
    parts.flat_map(|part| part.triangles.iter().map(|face| (part.swatch, face.map(|i| part.positions[i as usize]))))
}

fn bounds(geometry: &Geometry) -> Aabb {
    Aabb::around(triangles(geometry).flat_map(|(_, corners)| corners))
}

/// Lists every piece with a fault, so that one run shows them all.
fn assert_none(fault: impl Fn(&Entry, &Geometry) -> Option<String>) {
    let faults: Vec<_> =
        pieces().filter_map(|entry| Some(format!("{}: {}", entry.name, fault(entry, &entry.build())?))).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn each_name_picks_out_one_piece() {
    let paths: Vec<_> = pieces().map(|entry| entry.name.to_lowercase() + "/").collect();
    for path in &paths {
        assert_eq!(paths.iter().filter(|other| other.starts_with(path)).count(), 1, "{path}");
    }
}

#[test]
fn there_is_enough_to_furnish_a_town() {
    let count = |path| pieces().filter(|entry| entry.name.starts_with(path)).count();
    assert!(count("Product/") >= 150 && count("Product/Book/") >= 20);
    assert!(count("") - count("Product/") - count("Decor/") >= 55);
}

#[test]
fn pivots_are_at_the_bottom_centre_or_the_root() {
    assert_none(|entry, geometry| {
        let Aabb { min, max } = bounds(geometry);
        if entry.rooted {
            let holds_root = min.cmple(Vec3::splat(0.002)).all() && max.cmpge(Vec3::ZERO).all();
            return (!holds_root).then(|| format!("{min} to {max}"));
        }
        let depth = if entry.wall_hung { min.z } else { min.z + max.z };
        (min.y != 0.0 || (min.x + max.x).abs() > 1e-6 || depth.abs() > 1e-6).then(|| format!("{min} to {max}"))
    });
}

#[test]
fn sizes_and_triangle_counts_are_in_range() {
    assert_none(|entry, geometry| {
        let budget = BUDGETS.iter().find(|budget| entry.name.starts_with(budget.0));
        let &(_, longest, most) = budget.unwrap_or(&("", 3.2, 3000));
        let (size, count) = (bounds(geometry).size(), triangles(geometry).count());
        (size.max_element() > longest || size.y < 0.0003 || count > most).then(|| format!("{size}, {count} triangles"))
    });
}

#[test]
fn normals_are_of_unit_length_and_agree_with_the_winding() {
    assert_none(|_, geometry| {
        let wrong = geometry.parts.iter().find(|part| {
            !part.triangles.iter().all(|face| {
                let [a, b, c] = face.map(|i| part.positions[i as usize]);
                let normals = face.map(|i| part.normals[i as usize]);
                normals.iter().all(|normal| normal.is_normalized() && normal.dot((b - a).cross(c - a)) > 0.0)
            })
        });
        wrong.map(|part| format!("{:?}", part.swatch))
    });
}

/// What a grid of rays meets, each as its height towards the eye, swatch and whether it faces the eye.
fn look(geometry: &Geometry, eye: Vec3) -> Vec<Vec<(f32, Swatch, bool)>> {
    const RAYS: usize = 128;
    let (across, up) = eye.any_orthonormal_pair();
    let project = |point: Vec3| Vec3::new(point.dot(across), point.dot(up), point.dot(eye));
    let all = Aabb::around(triangles(geometry).flat_map(|(_, corners)| corners.map(project)));
    let mut rays = vec![Vec::new(); RAYS * RAYS];
    for (swatch, corners) in triangles(geometry) {
        let corners = corners.map(project);
        let [a, b, c] = corners.map(|point| ((point - all.min) / all.size()).truncate() * RAYS as f32);
        let (from, to, area) = (a.min(b).min(c).as_uvec2(), a.max(b).max(c).ceil().as_uvec2(), (b - a).perp_dot(c - a));
        for (x, y) in (from.x..to.x).flat_map(|x| (from.y..to.y).map(move |y| (x, y))) {
            let ray = Vec2::new(x as f32 + 0.4142, y as f32 + 0.7321);
            let weights = Vec3::from([(b, c), (c, a), (a, b)].map(|(p, q)| (p - ray).perp_dot(q - ray) / area));
            if area.abs() > 1e-3 && weights.min_element() >= 0.0 {
                let height = weights.dot(corners.map(|point| point.z).into());
                rays[y as usize * RAYS + x as usize].push((height, swatch, area > 0.0));
            }
        }
    }
    rays
}

#[test]
fn from_outside_no_face_shows_its_back_or_flickers_against_another() {
    assert_none(|_, geometry| {
        [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::Z, Vec3::NEG_Z].into_iter().find_map(|eye| {
            // A print has no back, so a ray that grazes past its solid may meet nothing that faces the eye.
            let faults =
                look(geometry, eye).into_iter().filter(|hits| hits.iter().any(|hit| hit.2)).filter_map(|hits| {
                    let nearest = hits.iter().map(|hit| hit.0).reduce(f32::max)?;
                    let seen: Vec<_> =
                        hits.iter().filter(|hit| hit.2 && hit.0 > nearest - 1e-6).map(|hit| hit.1).collect();
                    (seen.is_empty() || seen.iter().any(|&swatch| swatch != seen[0]))
                        .then(|| format!("{seen:?} from {eye}"))
                });
            // One ray may land on the line where two solids cross.
            faults.skip(1).last()
        })
    });
}

#[test]
fn a_shell_stays_outside_its_room() {
    for size in [Vec3::new(4.3, 2.7, 3.1), Vec3::splat(0.05), Vec3::new(900.0, 12.0, 2000.0)] {
        for venue in [None, Some("pub"), Some("Café"), Some("police")] {
            let room = room(size, venue);
            let floor = bounds(&room.floor);
            assert_eq!((floor.min, floor.max), (Vec3::splat(-0.1), (size + 0.1).with_y(0.0)));
            let top: f32 = triangles(&room.floor).map(|(_, [a, b, c])| (b - a).cross(c - a).y.max(0.0) / 2.0).sum();
            assert!((top / floor.size().x / floor.size().z - 1.0).abs() < 1e-3, "the floor has gaps or overlaps");
            assert!(triangles(&room.floor).count() < 12_000);
            for wall in &room.walls {
                let Aabb { min, max } = bounds(&wall.geometry);
                let inner_face = wall.outward.dot(min).min(wall.outward.dot(max));
                assert_eq!((inner_face, min.y, max.y), (wall.outward.dot(size).max(0.0), 0.0, size.y));
                let along = wall.outward.cross(Vec3::Y).abs();
                assert_eq!([min, max].map(|end| end.dot(along)), [floor.min, floor.max].map(|end| end.dot(along)));
            }
        }
    }
}

fn mesh(geometry: &Geometry) -> Mesh {
    let mut mesh = Mesh::default();
    for (swatch, corners) in triangles(geometry) {
        let faces = if swatch.finish().opacity < 1.0 { &mut mesh.glass } else { &mut mesh.opaque };
        faces.push([0, 1, 2].map(|i| mesh.positions.len() as u32 + i));
        mesh.positions.extend(corners);
    }
    mesh
}

/// Every piece under a path, of which there must be one at least.
fn meshes(path: &str) -> Vec<(&'static str, Mesh)> {
    let under = pieces().filter(|entry| format!("{}/", entry.name).starts_with(&format!("{path}/")));
    let meshes: Vec<_> = under.map(|entry| (entry.name, mesh(&entry.build()))).collect();
    assert!(!meshes.is_empty(), "no piece is under {path}");
    meshes
}

fn main_level(levels: &[Level]) -> &Level {
    levels.iter().find(|level| level.main).expect("a main level")
}

#[test]
fn hosts_have_the_levels_that_they_were_built_with() {
    // The path, the height of the main surface and of every level that is in sight, in centimetres.
    let hosts: &[(&str, i32, &[i32])] = &[
        ("Desk/Oak", 75, &[75]),
        ("Desk/Hutch", 75, &[153, 119, 75]),
        ("Table/Dining", 75, &[75]),
        ("Table/Cafe", 74, &[74]),
        ("Table/Coffee", 42, &[42, 15]),
        ("Table/Bedside", 56, &[56, 11]),
        ("Counter/Kitchen", 90, &[90]),
        ("Counter/Bar", 110, &[110, 55, 11]),
        ("Counter/CustodyDesk", 108, &[108, 54, 11]),
        ("Counter/Workbench", 90, &[90, 21]),
        ("Storage/Bookcase/Oak", 185, &[185, 149, 115, 80, 45, 9]),
        ("Storage/Sideboard", 82, &[82]),
        ("Storage/BackBar", 92, &[238, 177, 136, 92]),
        ("Display/Gondola", 122, &[122, 86, 50, 14]),
        ("Display/Showcase", 117, &[117, 88, 60]),
    ];
    let centimetres = |level: &Level| (level.y * 100.0).round() as i32;
    for &(path, main, all) in hosts {
        for (name, mesh) in meshes(path) {
            let levels = levels(&mesh, Purpose::Host);
            let found: Vec<_> = levels.iter().filter(|level| !level.enclosed).map(centimetres).collect();
            assert_eq!((centimetres(main_level(&levels)), &found[..]), (main, all), "{name}");
        }
    }
}

#[test]
fn clutter_has_a_top_to_carry_a_prop() {
    for (name, mesh) in ["Barrel", "Crate", "Bench"].iter().flat_map(|kind| meshes(&format!("Clutter/{kind}"))) {
        let levels = levels(&mesh, Purpose::Host);
        let top = main_level(&levels);
        assert!(top.y > 0.3 && top.region.area() > 0.06, "{name}");
    }
}

#[test]
fn what_is_stacked_is_flat_out_to_its_edges() {
    for (name, mesh) in ["Crate", "Plank", "HayBale"].iter().flat_map(|kind| meshes(&format!("Clutter/{kind}"))) {
        let all = mesh.bounds();
        for y in [all.min.y, all.max.y] {
            let face = Aabb::around(mesh.positions.iter().copied().filter(|point| (point.y - y).abs() < 0.0015));
            // Wisps stick out of the ends of a bale.
            let (short, wisps) = (all.size() - face.size(), if name.contains("Hay") { 0.16 } else { 0.0 });
            assert!(short.x < 0.011 + wisps && short.z < 0.011, "{name}: {short}");
        }
    }
}

#[test]
fn a_flagpole_is_highest_at_its_tip() {
    for (name, mesh) in meshes("Flag") {
        let tip = mesh.positions.iter().max_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
        assert!(tip.with_y(0.0).length() < 0.001 && tip.y >= 5.0, "{name}");
    }
}

#[test]
fn what_hangs_from_a_line_is_thin_and_balanced() {
    for (name, mesh) in ["Laundry", "Bunting", "Light/Bulb"].into_iter().flat_map(meshes) {
        let size = mesh.bounds().size();
        let top = Aabb::around(mesh.positions.iter().copied().filter(|point| point.y > size.y - 0.001));
        assert!(size.z < 0.07 && size.y <= 0.8 && (top.min + top.max).with_y(0.0).length() < 0.08, "{name}");
    }
}

#[test]
fn thirty_six_trees_differ_in_shape_fullness_or_colour() {
    let trees = pieces().filter(|entry| entry.name.starts_with("Tree/")).map(|entry| {
        let geometry = entry.build();
        let Aabb { min, max } = bounds(&geometry);
        let count = triangles(&geometry).count();
        assert!(min.y <= -0.29 && (3.5..=10.0).contains(&max.y) && count >= 400, "{}", entry.name);
        let rays = look(&geometry, Vec3::Z);
        let fullness = rays.iter().filter(|hits| !hits.is_empty()).count() as f32 / rays.len() as f32;
        let colour = triangles(&geometry).map(|face| face.0.finish().colour).sum::<Vec3>() / count as f32;
        (entry.name, Vec3::new(max.y, max.x - min.x, fullness), colour)
    });
    let trees: Vec<_> = trees.collect();
    assert!(trees.len() >= 36);
    for (i, (name, form, colour)) in trees.iter().enumerate() {
        for (other, other_form, other_colour) in &trees[..i] {
            let change = (form.max(*other_form) / form.min(*other_form)).max_element();
            assert!(change > 1.1 || colour.distance(*other_colour) > 0.08, "{name} is like {other}");
        }
    }
}

#[test]
fn what_goes_on_a_carrier_fits_its_floor() {
    let pairs = [
        ("BeerMat", "Glass"),
        ("Coaster", "Mug"),
        ("Saucer", "Cup"),
        ("Plate", "Meal"),
        ("SidePlate", "Pastry"),
        ("CakeStand", "Cake"),
        ("Tray", "Teapot"),
        ("InTray", "Paper"),
        ("FruitBowl", "Fruit"),
        ("Crate", "Vegetable"),
        ("Basket", "Loaf/Tin"),
        ("ChoppingBoard", "Loaf/Cob"),
        ("PenPot", "UprightPen"),
        ("UtensilPot", "Utensil"),
    ];
    for (carrier, load) in pairs {
        let [carriers, loads] = [carrier, load].map(|kind| meshes(&format!("Product/{kind}")));
        for (carrier, mesh) in carriers {
            let levels = levels(&mesh, Purpose::Carrier);
            let floor = &main_level(&levels).region;
            for (load, mesh) in &loads {
                let fits = |point: &Vec3| floor.contains(Vec2::new(point.x, point.z) * 1.1 + floor.bounds().centre());
                assert!(mesh.positions.iter().all(fits), "{load} on {carrier}");
            }
        }
    }
}
