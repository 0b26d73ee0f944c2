//! Surroundings, trees, ponds and the ground.

use setdress::{
    geometry::{Aabb, Mesh},
    glam::{DVec2, Vec3Swizzles, dvec2, vec3},
    scene::*,
};

use super::*;

fn block_of_flats() -> Building {
    built("flats", pose(0.0, 0.0, 0.0), box_shell(20.0, 6.0, 12.0, Roof::Flat))
}

#[test]
fn surroundings_tell_of_walls_and_water() {
    let scene = Scene { water: vec![pond("pond", 30.0, 0.0)], ..town([block_of_flats()], []) };
    let dresser = dress(&kit_with(vec![], ""), &scene, 0);
    let at = |x, z| dresser.surroundings(dvec2(x, z)).unwrap();
    assert_eq!((at(0.0, 20.0).openness, at(0.0, 20.0).shade, at(0.0, 20.0).wetness), (1.0, 0.0, 0.0));
    assert_near(at(0.0, 3.3).openness.into(), 0.5, 0.1);
    assert!(at(0.0, 3.3).openness < at(0.0, 9.0).openness && at(0.0, 0.0).openness == 0.0);
    assert!(at(0.0, -3.5).shade > 0.8 && at(0.0, 3.5).shade < 0.2, "the sun is on the +Z side");
    assert_eq!((at(31.0, 1.0).wetness, at(26.0, 1.0).wetness), (1.0, 0.5));

    let grid = dresser.surroundings_grid(dvec2(-20.25, -9.25), 1.5, [40, 13]).unwrap();
    for (index, around) in grid.into_iter().enumerate() {
        assert_eq!(around, Some(at(-20.25 + 1.5 * (index % 40) as f64, -9.25 + 1.5 * (index / 40) as f64)));
    }
    assert_says(dresser.surroundings_grid(DVec2::ZERO, 1.0, [usize::MAX; 2]).unwrap_err(), "limit of 16777216");
}

#[test]
fn trees_lean_into_the_open_from_fixed_feet_and_keep_out_of_buildings() {
    let library = kit_with(vec![], "");
    let trees = [("near", 4.8), ("middle", -10.0), ("far", 30.0)];
    let scene = town([block_of_flats()], trees.map(|(id, z)| object(id, "Tree", 0.0, z)));
    for dresser in seeds(&library, &scene, 40) {
        let lean = |&(id, z): &(&str, f64)| {
            let (batch, plant) = plants(&dresser, Kind::Tree).find(|(batch, _)| batch.on == id).expect(id);
            let (position, rotation, _) = batch.transform(plant);
            assert_eq!(position, DVec3::new(0.0, 0.0, z));
            (rotation * DVec3::Y).z * z.signum()
        };
        let [near, middle, far] = trees.each_ref().map(lean);
        assert!(near > 0.1 && middle > 0.03 && near >= middle && far == 0.0, "{near} {middle} {far}");
        assert!(!vertices_of(&dresser, Kind::Tree).iter().any(|&at| within(at, [-10.0, 0.0, -3.0], [10.0, 12.0, 3.0])));
    }
}

#[test]
fn a_rule_scatters_trees_of_any_height() {
    let library = kit_with(vec![], &rule("ground", "Tree/Poplar/Lombardy", "KIND = 'tree', DENSITY = 0.03"));
    let dresser = dress(&library, &Scene { terrain: Some(hills(0.0)), ..town([block_of_flats()], []) }, 1);
    assert_near(roots(&dresser, Kind::Tree).len() as f64, 0.03 * 128.0 * 128.0, 60.0);
    assert!(!vertices_of(&dresser, Kind::Tree).iter().any(|&at| within(at, [-10.0, 0.0, -3.0], [10.0, 12.0, 3.0])));
}

#[test]
fn reeds_favour_soft_shores_and_lilies_lie_on_the_water() {
    let outline = vec![dvec2(-10.0, -10.0), dvec2(10.0, -10.0), dvec2(10.0, 10.0), dvec2(-10.0, 10.0)];
    // The bed shelves gently to the west, and steeply to the east.
    let terrain = terrain(|x, _| if x < 0.0 { -1.0 - x * 0.1 } else { (x - 10.0).max(-2.0) });
    let water = vec![Water { id: "pond".into(), outline, level: Some(0.0), depth: 0.0 }];
    let library = kit_with(
        vec![],
        &(rule("shore", "Reed", "DENSITY = 4, SLOPE = { 0, 20 }") + &rule("water", "Lily", "WATER_DEPTH = { 0.5, 2 }")),
    );
    let scene = Scene { terrain: Some(terrain.clone()), water, ..Scene::default() };
    for dresser in seeds(&library, &scene, 10) {
        let reeds = roots(&dresser, Kind::Reed);
        let along = |x: f64| reeds.iter().filter(|root| (root.x - x).abs() < 0.7 && root.z.abs() < 8.0).count();
        assert!(along(-10.0) > 60 && along(10.0) == 0, "{} and {}", along(-10.0), along(10.0));
        let lilies = roots(&dresser, Kind::Lily);
        assert!(lilies.len() > 100 && lilies.iter().all(|at| (0.0..0.005).contains(&at.y) && at.z.abs() < 10.0));
        assert!(lilies.iter().all(|at| terrain.height(at.xz()).unwrap() < -0.39));
    }
}

#[test]
fn doorways_paths_clutter_and_water_keep_their_space() {
    let rules = rule("ground", "Grass", "DENSITY = 15") + &rule("wall_base", "Grass", "DENSITY = 60");
    let library = kit_with(vec![], &(rules + &rule("wall_foot", "Clutter/Barrel", "COUNT = 2")));
    let (paths, water) = (vec![path("way", &[[-20.0, -5.0], [20.0, -5.0]], 2.0)], vec![pond("pond", 7.0, 0.0)]);
    for dresser in seeds(&library, &Scene { paths, water, ..town([cottage("a", 0.0, 0.0, 0.0)], []) }, 4) {
        let barrels: Vec<_> = of_kind(&dresser, Kind::Clutter).iter().map(|barrel| barrel.position.xz()).collect();
        assert!(barrels.len() > 3 && roots(&dresser, Kind::Grass).len() > 2000);
        for at in vertices_of(&dresser, Kind::Grass) {
            assert!(!within(at, [1.15, -1.0, 3.0], [2.85, 2.0, 4.8]), "{at} is in the doorway");
            assert!(!within(at, [-3.8, -1.0, -2.8], [3.8, 2.0, 2.8]), "{at} is indoors");
            assert!((at.z + 5.0).abs() > 0.999 && barrels.iter().all(|barrel| barrel.distance(at.xz()) > 0.15), "{at}");
        }
        assert!(roots(&dresser, Kind::Grass).iter().all(|at| dresser.land().ponds()[0].distance(at.xz()) > 0.0));
    }
}

#[test]
fn a_model_with_a_far_pivot_stands_on_its_base() {
    let mesh = Mesh::cuboid(Aabb { min: vec3(500.0, 300.0, 500.0), max: vec3(520.0, 340.0, 510.0) });
    let piece = Piece { scale: Vec3::splat(0.01), ..Piece::new("Weed", mesh) };
    let library = kit_with(vec![piece], &rule("ground", "Weed", ""));
    let dresser = dress(&library, &town([block_of_flats()], []), 0);
    let corners = vertices_of(&dresser, Kind::Grass);
    assert!(corners.len() > 800 && corners.chunks(8).all(|weed| weed[0].y.abs() < 1e-3 && weed[7].y > 0.3));
}

#[test]
fn every_vertex_is_inside_its_batchs_bounds() {
    let (_, text) = setdress_kit::demos().find(|(name, _)| *name == "village").unwrap();
    let dresser = dress(&BUILT_IN, &setdress::scene_file::SceneFile::parse("village", text).unwrap().scene, 1);
    for kind in [Kind::Tree, Kind::Grass, Kind::Flower, Kind::Reed, Kind::Lily, Kind::Ivy, Kind::Moss] {
        assert!(plants(&dresser, kind).count() >= 20, "{kind:?}");
    }
    for batch in dresser.batches() {
        let true_bounds = Aabb::around(vertices(&dresser, batch).iter().map(|at| (at - batch.origin).as_vec3()));
        assert!(batch.bounds.holds(true_bounds), "{}", batch.id);
        assert!(batch.bounds.size().length() < 1.6 * true_bounds.size().length() + 0.3, "{}", batch.id);
    }
    assert!(size_of::<Plant>() <= 24);
}
