//! Sound, local, identical, and incremental equals fresh: on random towns.

use setdress::{Dresser, Edit, Kind, glam::vec2, scene::*, scene_file::SceneFile};

use crate::{
    shops::{buy, restock, shop},
    support::{outside::*, surveyor::*, *},
};

fn random_pose(dice: &mut Dice, reach: f64) -> Pose {
    let yaw = [0.0, 90.0, 180.0, dice.between(0.0, 360.0)][dice.below(4)];
    pose(dice.between(-reach, reach), dice.between(-reach, reach), yaw)
}

fn random_part(id: &str, parent: Option<&str>, dice: &mut Dice) -> Part {
    let porch = Shell { openings: vec![door(2, 1.2)], ..box_shell(2.4, 2.0, dice.pick(&[2.6, 9.0]), Roof::Hip) };
    let (structure, y) = dice.pick(&[(Structure::Shell(porch), 0.0), (model("Lamp"), 3.0)]);
    let Pose { at, yaw } = random_pose(dice, 5.0);
    part(id, parent, Pose { at: at.with_y(y), yaw }, structure)
}

fn random_room(id: &str, dice: &mut Dice) -> Room {
    let furniture =
        grouped("g", [at("desk", "Desk/Hutch", 0.0, 0.0, 0.0), at("shelf", "Shelf/Cramped", 2.0, 0.0, 0.0)]);
    dice.pick(&[room(id, furniture), shop(id)])
}

pub fn random_building(id: &str, pose: Pose, dice: &mut Dice) -> Building {
    let mut shell = Shell { roof: dice.pick(&[Roof::Flat, Roof::Gable, Roof::Hip]), ..cottage_shell() };
    shell.openings[0].drawn = dice.below(5) > 0;
    shell.openings.extend([window("back", 0, 3.0, 3.6), window("side", 1, 3.0, dice.pick(&[0.7, 3.6]))]);
    if dice.below(3) == 0 {
        shell.outline.extend([vec2(-4.0, 1.0), vec2(-8.0, 1.0), vec2(-8.0, -3.0)]);
        shell.outline.remove(0);
        shell.outline.rotate_right(1);
    }
    let mut building = Building { group: (dice.below(4) == 0).then(|| "set".into()), ..built(id, pose, shell) };
    match dice.below(6) {
        0 => building.structure = Some(model("Barn")),
        1 => building.parts = vec![random_part("x", None, dice), random_part("y", Some("x"), dice)],
        2 | 3 => building.rooms = vec![random_room("r", dice), shop("s")],
        _ => {}
    }
    building
}

pub fn random_object(id: &str, dice: &mut Dice) -> Object {
    let (piece, group) = (dice.pick(&["Lamp", "Lamp", "Flag", "Well"]), (dice.below(4) == 0).then(|| "set".into()));
    Object { pose: random_pose(dice, 16.0), group, ..object(id, piece, 0.0, 0.0) }
}

fn random_path(id: &str, dice: &mut Dice) -> Path {
    path(id, &[(); 3].map(|()| [dice.between(-20.0, 20.0), dice.between(-20.0, 20.0)]), 1.5)
}

/// Two rough rows of buildings that face each other, and more thrown in with no care for overlaps.
pub fn random_town(seed: u64) -> Scene {
    let (mut dice, mut scene) = (Dice::new(seed), Scene { seed, ..Scene::default() });
    for index in 0..6 {
        let (x, side) = (f64::from(index / 2) * 9.5 + dice.between(-5.5, -4.5), f64::from(index % 2));
        let in_row = pose(x, side * dice.between(9.0, 11.5), side * 180.0 + dice.between(-8.0, 8.0));
        let pose = if index < 4 { in_row } else { random_pose(&mut dice, 16.0) };
        scene.buildings.push(random_building(&format!("b{index}"), pose, &mut dice));
        scene.objects.push(random_object(&format!("o{index}"), &mut dice));
    }
    scene.terrain = (!seed.is_multiple_of(3)).then(|| hills(seed as f32));
    scene.paths.push(random_path("path", &mut dice));
    scene.water.push(pond("pond", dice.between(-16.0, 12.0), dice.between(-16.0, 12.0)));
    scene
}

/// The id of everything in a scene, and of its groups.
pub fn scene_ids(scene: &Scene) -> Vec<String> {
    let mut ids = vec!["@set".into(), "terrain".into()];
    ids.extend(scene.objects.iter().map(|it| it.id.to_string()));
    ids.extend(scene.paths.iter().map(|it| &it.id).chain(scene.water.iter().map(|it| &it.id)).map(ToString::to_string));
    for Building { id, parts, rooms, .. } in &scene.buildings {
        ids.extend([id.to_string(), id.to_string()]);
        ids.extend(parts.iter().map(|part| format!("{id}/{}", part.id)));
        for room in rooms {
            ids.extend(["", "/@g"].map(|end| format!("{id}/{}{end}", room.id)));
            ids.extend(room.furniture.iter().take(1).map(|it| format!("{id}/{}/{}", room.id, it.id)));
        }
    }
    ids
}

/// An edit to the scene. It may well be refused. What it adds has one of so many `names`.
pub fn random_edit(dresser: &Dresser, names: usize, dice: &mut Dice) -> Edit {
    let (id, name) = (dice.pick(&scene_ids(&dresser.scene())), format!("n{}", dice.below(names)));
    let (to, home) = (random_pose(dice, if id.contains('/') { 4.0 } else { 16.0 }), format!("b{}", dice.below(6)));
    let shown = placed(dresser);
    let thing = &shown[dice.below(shown.len())];
    match dice.below(30) {
        0..6 => move_to(&id, to.at.x, to.at.z, to.yaw),
        6..8 => remove(&id),
        8..11 => reroll(&id),
        11 => links(&id, dice.below(3) == 0),
        12..14 => copy(&id, &name, to.at.x, to.at.z),
        14..16 => {
            resize(&id, [(); 3].map(|()| dice.between(5.5, 9.0) as f32 / if id.contains('/') { 4.0 } else { 1.0 }))
        }
        16 => Edit::Group { ids: vec![id], name: dice.pick(&[None, Some("set".into())]) },
        17 => add("", Entity::Building(random_building(&name, to, dice).into())),
        18 => add("", Entity::Object(random_object(&name, dice).into())),
        19 => add(
            "",
            [Entity::Path(random_path(&name, dice)), Entity::Water(pond(&name, to.at.x, to.at.z))][dice.below(2)]
                .clone(),
        ),
        20 => add(&home, Entity::Part(random_part(&name, None, dice).into())),
        21 => add(&home, Entity::Room(random_room(&name, dice).into())),
        22 if dresser.land().terrain().is_some() => replace("terrain", Entity::Terrain(hills(to.yaw as f32))),
        22 => add("", Entity::Terrain(hills(0.0))),
        23..25 => pin(&thing.id, dice.below(5) > 0),
        25..27 => remove(&thing.id),
        _ => place(&thing.id, thing.position + to.at * if thing.kind == Kind::Prop { 0.01 } else { 0.1 }),
    }
}

/// Something that a player does, or an undo or a redo.
pub fn random_step(dresser: &Dresser, dice: &mut Dice) -> Edit {
    let mut props = ids(dresser, "Product");
    props.extend(dresser.save().bundles().take(40).map(|bundle| bundle[0].id.to_string()).chain([String::new()]));
    let (prop, id) = (dice.pick(&props), dice.pick(&scene_ids(&dresser.scene())));
    [
        take(&prop),
        buy(&prop, None),
        buy(&id, Some("honey")),
        put(&prop, &id),
        restock(&id),
        Edit::Undo,
        Edit::Undo,
        Edit::Redo,
    ][dice.below(8)]
    .clone()
}

#[test]
fn random_towns_are_sound_and_have_some_of_everything() {
    let all: Vec<_> = (0..12).flat_map(|seed| assert_sound_outside(&outdoors(&random_town(seed), seed))).collect();
    for kind in [Kind::Post, Kind::Chimney, Kind::Clutter, Kind::Nest, Kind::Laundry, Kind::Lights, Kind::Bunting] {
        assert!(all.iter().filter(|it| it.kind == kind).count() >= 24, "too few of {kind:?}");
    }
}

/// Set `SETDRESS_TOWNS` to a larger number for a longer run.
#[test]
fn diffs_give_what_a_fresh_dresser_gives() {
    let (towns, mut done) = (std::env::var("SETDRESS_TOWNS").map_or(12, |count| count.parse().unwrap()), 0);
    for seed in 0..towns {
        let (mut dice, mut dresser) = (Dice::new(seed + 100), outdoors(&random_town(seed), seed));
        let mut client = Client::new(&dresser);
        for step in 0..40 {
            let edit = if dice.below(4) == 0 {
                random_step(&dresser, &mut dice)
            } else {
                random_edit(&dresser, 1000, &mut dice)
            };
            if dice.below(4) == 0 {
                client.apply(dresser.begin_drag(&dice.pick(&scene_ids(&dresser.scene()))).unwrap_or_default());
                assert_eq!(client.drawn_hash(), dresser.drawn_hash());
            }
            let before = (dresser.scene(), dresser.save().clone(), dresser.history());
            let result = dresser.apply(&edit);
            assert!(
                result.is_ok() || before == (dresser.scene(), dresser.save().clone(), dresser.history()),
                "{edit:?}"
            );
            done += u64::from(result.is_ok());
            client.apply(result.unwrap_or_else(|_| dresser.cancel_drag()));

            let (context, fresh) = ((seed, step, edit), reload(&LIBRARY, &dresser));
            client.assert_sees(&fresh, &context);
            assert_eq!((client.drawn_hash(), dresser.hash()), (dresser.drawn_hash(), fresh.hash()), "{context:?}");
        }
        assert_sound_outside(&dresser);
        // Rerolls, pins and all else outlast saving.
        let text = SceneFile::parse("town.json", "{}").unwrap().rewritten(&dresser.scene());
        let saved = SceneFile::parse("town.json", text).unwrap().scene;
        client.assert_sees(&load(&LIBRARY, saved, dresser.save().clone()), &(seed, "saving"));
    }
    assert!(done > towns * 24, "only {done} edits went through");
}

#[test]
fn fifty_edits_are_undone_and_redone() {
    let (mut dice, mut dresser) = (Dice::new(7), outdoors(&random_town(1), 1));
    let (mut client, mut states) = (Client::new(&dresser), vec![(dresser.hash(), dresser.scene())]);
    while states.len() <= 50 {
        let Ok(diff) = dresser.apply(&random_edit(&dresser, 1000, &mut dice)) else { continue };
        client.apply(diff);
        states.push((dresser.hash(), dresser.scene()));
    }
    let back = states.iter().rev().skip(1).map(|state| (Edit::Undo, state));
    for (edit, (hash, scene)) in back.chain(states.iter().skip(1).map(|state| (Edit::Redo, state))) {
        client.apply(apply(&mut dresser, edit));
        assert!((dresser.hash(), &dresser.scene()) == (*hash, scene), "at {:?}", dresser.history());
        assert_eq!(client.drawn_hash(), dresser.drawn_hash());
    }
}

/// Two rows of touching cottages across a lane.
fn terraces(count: u32) -> Vec<Building> {
    let cottage = |index: u32| {
        let side = f64::from(index % 2);
        cottage(&format!("b{index}"), f64::from(index / 2) * 8.0, side * 9.0, side * 180.0)
    };
    (0..count).map(cottage).collect()
}

#[test]
fn touching_buildings_have_one_hash_in_any_order_and_on_any_number_of_threads() {
    // More are needed before the work is really shared out.
    for count in [12, 140] {
        let mut buildings = terraces(count);
        let forwards = outdoors(&town(buildings.clone(), []), 0);
        assert_eq!(lines(&forwards, Kind::Laundry).len(), count as usize);
        buildings.reverse();
        for threads in [1, 8] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            assert_eq!(pool.install(|| outdoors(&town(buildings.clone(), []), 0).hash()), forwards.hash());
        }
        Dice::new(1).shuffle(&mut buildings);
        let mut singly = outdoors(&Scene::default(), 0);
        buildings.into_iter().for_each(|building| drop(apply(&mut singly, add("", Entity::Building(building.into())))));
        assert_eq!(singly.hash(), forwards.hash());
    }
    assert_sound_outside(&outdoors(&town(terraces(12), []), 0));
}

#[test]
fn a_house_is_dragged_across_cell_borders() {
    let mut buildings = terraces(12);
    buildings.retain(|building| building.pose.yaw == 0.0 || building.id == "b1");
    let mut dresser = outdoors(&town(buildings, []), 0);
    let mut client = Client::new(&dresser);
    for step in -8..24 {
        client.apply(dresser.begin_drag("b1").unwrap());
        client
            .apply(apply(&mut dresser, move_to("b1", f64::from(step) * 2.0, 10.0 + f64::from(step % 3) * 2.0, 180.0)));
        client.assert_sees(&reload(&LIBRARY, &dresser), &step);
    }
}

#[test]
fn a_distant_edit_changes_nothing_here() {
    let mut dresser = outdoors(&random_town(3), 3);
    let diff = apply(&mut dresser, add("", Entity::Building(cottage("a", 60.0, 0.0, 0.0).into())));
    assert!(diff.moved.is_empty() && diff.removed.is_empty() && diff.added.iter().all(|it| it.id.starts_with("a/")));
}
