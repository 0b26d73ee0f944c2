//! A world 10 km from the origin is as sound as one at it.

use setdress::{
    Assets, Batch, Dresser, Edit, Kind, Options, SceneFile, World,
    glam::{DVec3, Vec3Swizzles, dvec3},
    scene::{Scene, Tile},
    stage::Stage,
};

use crate::{
    plants::roots,
    support::{outside::*, surveyor::assert_sound_outside, *},
    towns::random_town,
};

/// A whole number of paint tiles.
const SHIFT: DVec3 = dvec3(10_000.0, 0.0, -10_000.0);

fn shifted(mut scene: Scene) -> Scene {
    let buildings = scene.buildings.iter_mut().map(|it| &mut it.pose);
    buildings.chain(scene.objects.iter_mut().map(|it| &mut it.pose)).for_each(|pose| pose.at += SHIFT);
    let shores = scene.water.iter_mut().flat_map(|it| &mut it.outline);
    let points = shores.chain(scene.paths.iter_mut().flat_map(|it| &mut it.points));
    points.chain(scene.terrain.as_mut().map(|it| &mut it.at)).for_each(|point| *point += SHIFT.xz());
    let tiles = (SHIFT.xz() / Tile::SIDE).as_ivec2();
    for layer in scene.paint.values_mut() {
        *layer = std::mem::take(layer).into_iter().map(|([x, z], tile)| ([x + tiles.x, z + tiles.y], tile)).collect();
    }
    scene
}

/// The built-in village at the origin, and far from it.
fn villages(plants: f32) -> [World; 2] {
    let (name, text) = setdress_kit::demos().find(|(name, _)| *name == "village").unwrap();
    let (assets, scene) = (Assets::load(true, &[]).unwrap(), SceneFile::parse(name, text).unwrap().scene);
    [scene.clone(), shifted(scene)].map(|scene| {
        let mut world = assets.open(scene, Options { plants, ..Options::default() }).unwrap();
        world.enter_all(&|_| ()).unwrap();
        world
    })
}

#[test]
fn rooms_clutter_and_lines_are_the_same_and_sound() {
    for seed in 0..4 {
        let [near, far] = [random_town(seed), shifted(random_town(seed))].map(|scene| outdoors(&scene, seed));
        assert_alike(&placed(&near), &placed(&far), SHIFT);
        assert_eq!(assert_sound(&far).len() + assert_sound_outside(&far).len(), near.totals().placements);
    }
}

#[test]
fn plants_are_the_same_on_buildings_and_as_well_rooted_on_the_land() {
    let [near, far] = villages(0.5);
    let owned = |world: &World| Vec::from_iter(world.batches().filter(|batch| batch.on != Batch::GROUND).cloned());
    assert!(owned(&near).len() > 50 && owned(&near).len() == owned(&far).len());
    for (near, far) in owned(&near).iter().zip(owned(&far)) {
        assert!(near.id == far.id && near.count() == far.count(), "{}", near.id);
        for (here, there) in near.plants.iter().zip(&far.plants) {
            assert!((near.transform(here).0 + SHIFT).distance(far.transform(there).0) < 1e-4, "{}", near.id);
        }
    }
    // The land's own plants are drawn by place, so they are other plants.
    for kind in [Kind::Grass, Kind::Flower] {
        let [here, there] = [&near, &far].map(|world| {
            let roots = roots(world, kind);
            let gap = |root: &DVec3| (root.y - f64::from(world.land().height(root.xz()).unwrap())).abs();
            (roots.len() as f64, roots.iter().map(gap).sum::<f64>() / roots.len() as f64)
        });
        assert_near(there.0 / here.0, 1.0, 0.2);
        assert_near(there.1, here.1, 1e-3);
    }
}

#[test]
fn exported_meshes_keep_their_precision() {
    let [near, far] = villages(0.1).map(|world| world.stage().unwrap());
    let farthest = |stage: &Stage| {
        let corners = stage.nodes.iter().flat_map(|node| &node.model.parts).flat_map(|part| &part.positions);
        let roots = stage.nodes.iter().flat_map(|node| &node.copies).flat_map(|batch| &batch.plants);
        corners.chain(roots.map(|plant| &plant.position)).map(|at| at.length()).fold(0.0, f32::max)
    };
    assert_near(farthest(&far).into(), farthest(&near).into(), 1.0);
    let fixed = |stage: Stage| Vec::from_iter(stage.nodes.into_iter().filter(|node| node.on.is_none()));
    let (near, far) = (fixed(near), fixed(far));
    assert!(near.len() > 50 && near.len() == far.len());
    for (near, far) in near.iter().zip(far) {
        assert!(near.id == far.id && (near.position + SHIFT).distance(far.position) < 1e-6, "{}", near.id);
    }
}

/// Points at things, and puts others down there. Returns what was hit, and whether each thing was let stand.
fn play(dresser: &mut Dresser, aims: &[DVec3], shift: DVec3) -> Vec<(String, bool)> {
    let (mut dice, things) = (Dice::new(1), ids(dresser, "Product"));
    let turn = |aim: &DVec3| {
        let eye = dvec3(dice.between(-0.3, 0.3), 0.2, dice.between(-0.3, 0.3));
        let at = *aim + shift + dvec3(dice.between(-0.2, 0.2), 0.0, dice.between(-0.2, 0.2));
        let hit = dresser.pick(at + eye, -eye)?;
        let (on, at) = (hit.id, Some(hit.point));
        let edit = Edit::Put { id: dice.pick(&things), on: on.clone(), at, yaw: Some(dice.between(0.0, 360.0)) };
        Some((on, dresser.apply(&edit).is_ok()))
    };
    aims.iter().filter_map(turn).collect()
}

#[test]
fn picking_and_putting_down_go_the_same_way() {
    let furniture = [at("desk", "Desk/Hutch", 1.0, 1.0, 20.0), at("bar", "Bar", 2.0, 4.0, 0.0)];
    let mut near = scene(furniture);
    near.buildings[0].pose.yaw = 33.0;
    // The distance may lie between the origin and the building, the building and its room, or that and its furniture.
    for level in 0..3 {
        let (mut far, local) = (near.clone(), outdoors(&near, 0).rooms().next().unwrap().transform().1.inverse());
        match level {
            0 => far = shifted(far),
            1 => first_room(&mut far).pose.at += local * SHIFT,
            _ => first_room(&mut far).furniture.iter_mut().for_each(|it| it.pose.at += local * SHIFT),
        }
        let [mut near, mut far] = [&near, &far].map(|scene| outdoors(scene, 0));
        let aims = Vec::from_iter(placed(&near).iter().map(|it| it.position)).repeat(5);
        let played = play(&mut near, &aims, DVec3::ZERO);
        assert!(played.iter().filter(|(_, stands)| *stands).count() >= 10, "{played:?}");
        assert_eq!(play(&mut far, &aims, SHIFT), played);
        let far = reload(&LIBRARY, &far);
        assert_alike(&placed(&near), &placed(&far), SHIFT);
        assert_sound(&far);
    }
}
