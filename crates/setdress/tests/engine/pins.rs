//! Pinning, moving and deleting one derived object.

use setdress::{
    Dresser, Edit, Kind, Placement,
    glam::{DVec3, dvec3},
    scene::*,
};

use crate::{
    editing::{apply_and_undo, yard},
    support::{outside::*, surveyor::*, *},
};

/// On hills, with a third cottage so near that its dressing contests that of the first.
fn crowded(seed: u64) -> Dresser {
    let mut scene = Scene { terrain: Some(hills(0.5)), ..yard() };
    scene.buildings.push(cottage("c", -9.3, 0.0, 0.0));
    outdoors(&scene, seed)
}

/// An object and all that it carries.
fn pile(dresser: &Dresser, id: &str) -> Vec<Placement> {
    let holds = |it| std::iter::successors(Some(it), setdress::Placed::carrier).any(|it| it.id().to_string() == id);
    dresser.placements().filter(|&it| holds(it)).map(Placement::from).collect()
}

/// Those that stand or hang on their owner itself.
fn roots(dresser: &Dresser) -> Vec<String> {
    dresser.placements().filter(|it| it.carrier().is_none()).map(|it| it.id().to_string()).collect()
}

#[test]
fn a_pin_changes_nothing_and_outlasts_a_reroll() {
    let mut dresser = crowded(0);
    let before = placed(&dresser);
    for id in roots(&dresser) {
        let kept = pile(&dresser, &id);
        apply(&mut dresser, pin(&id, true));
        assert_alike(&before, &placed(&dresser), DVec3::ZERO);
        apply(&mut dresser, reroll(&id[..id.find('/').unwrap()]));
        assert_alike(&kept, &pile(&dresser, &id), DVec3::ZERO);
        [Edit::Undo, pin(&id, false)].into_iter().for_each(|edit| drop(apply(&mut dresser, edit)));
    }
    assert_eq!(placed(&dresser), before);
}

#[test]
fn whatever_is_all_pinned_is_all_kept_and_the_rest_makes_room() {
    for seed in 0..3 {
        let mut dresser = crowded(seed);
        let before = placed(&dresser);
        roots(&dresser).iter().for_each(|id| drop(apply(&mut dresser, pin(id, true))));
        apply_and_undo(&mut dresser, reroll("@yard"));
        let mut after = placed(&dresser);
        after.retain(|new| before.iter().any(|old| old.id == new.id));
        assert_alike(&before, &after, DVec3::ZERO);
        assert_sound_outside(&dresser);
    }
}

#[test]
fn a_deleted_object_takes_only_its_load_and_stays_gone() {
    let mut dresser = crowded(1);
    assert!(["a", "c"].iter().any(|id| !dresser.explain(id).unwrap().outside.unwrap().lost.is_empty()));
    for Placement { id, .. } in placed(&dresser) {
        let mut load: Vec<_> = pile(&dresser, &id).into_iter().map(|it| it.id).collect();
        load.sort();
        let diff = apply(&mut dresser, remove(&id));
        assert!(diff.removed == load && diff.added.is_empty() && diff.moved.is_empty(), "{id}: {diff:?}");
        apply(&mut dresser, Edit::Undo);
    }
    dresser = outdoors(&yard(), 0);
    for start in ["a/r/desk/", "a/foot", "a/roof", "a/wash", "well/"] {
        let id = under(&dresser, start).remove(0).id;
        apply_and_undo(&mut dresser, remove(&id));
        assert_says(dresser.explain(&id).unwrap_err(), "was removed");
        for _ in 0..3 {
            apply(&mut dresser, reroll("@yard"));
            assert_eq!(find(&dresser, &id), None);
        }
    }
}

#[test]
fn a_moved_object_stays_there_and_moves_nothing_else() {
    let mut scene = yard();
    scene.buildings[0].rooms.push(room("bar", [at("h", "Bar", 0.0, 9.0, 0.0)]));
    let library = with_rules(&format!("{OUTDOORS}{}", one("tin", "Bar", "", "Tin")));
    let moves = [
        ("a/bar/h/", dvec3(1.0, 1.1, 9.1)),
        ("a/foot:Clutter/Barrel", dvec3(-12.0, 0.0, -3.0)),
        ("well/", dvec3(30.0, 0.0, 30.0)),
        ("a/roof", dvec3(-2.5, 0.0, 1.5)),
    ];
    for (start, to) in moves {
        let mut dresser = dress(&library, &scene, 0);
        let (id, mut others) = (under(&dresser, start).remove(0).id, placed(&dresser));
        apply_and_undo(&mut dresser, Edit::Move { id: id.clone(), at: Some(to), yaw: Some(90.0) });
        let moved = find(&dresser, &id).unwrap();
        assert!((moved.position - to).with_y(0.0).length() < 1e-4, "{moved:?}");
        assert!(degrees_between(moved.rotation * DVec3::Z, DVec3::X) < 0.01);
        others.iter_mut().filter(|it| it.id == id).for_each(|it| *it = moved.clone());
        assert_alike(&others, &placed(&dresser), DVec3::ZERO);

        apply(&mut dresser, reroll("@yard"));
        assert_eq!(find(&dresser, &id), Some(moved.clone()));
        assert_sound(&dresser);
        assert_sound_outside(&dresser);
        apply(&mut dresser, move_to("@yard", 7.0, 0.0, 0.0));
        assert_alike(&[moved], &[find(&dresser, &id).unwrap()], DVec3::X * 7.0);
    }
}

#[test]
fn a_nest_turns_to_the_wall_that_it_is_moved_to() {
    let library = with_rules("{ ID = 'nest', SITE = 'eaves', COUNT = 1, PROPS = { { LEAD = 'Nest' } } }");
    let mut dresser = dress(&library, &lane(9.0), 0);
    apply(&mut dresser, place("a/nest:Nest#0", dvec3(4.2, 0.0, 1.0)));
    assert_eq!(assert_sound_outside(&dresser).len(), 8);
    assert!(find(&dresser, "a/nest:Nest#0").unwrap().position.x > 4.0);
    assert_says(refused(&mut dresser, place("a/nest:Nest#0", dvec3(9.0, 0.0, 9.0))), "does not fit");
}

#[test]
fn a_move_into_something_is_refused() {
    let scene = Scene {
        paths: vec![path("p", &[[-30.0, 0.0], [-20.0, 0.0]], 2.0)],
        water: vec![pond("w", 20.0, 20.0)],
        ..yard()
    };
    let mut dresser = outdoors(&Scene { objects: vec![object("lamp", "Lamp", 12.0, 0.0)], ..scene }, 0);
    let barrel = under(&dresser, "a/foot:Clutter/Barrel").remove(0).id;
    for [x, z] in [[0.0, 0.0], [2.0, 4.0], [0.0, 10.0], [-25.0, 0.0], [22.0, 21.0], [12.0, 0.0]] {
        assert_says(refused(&mut dresser, place(&barrel, dvec3(x, 0.0, z))), "does not fit");
    }
    assert_says(refused(&mut dresser, place(&barrel, DVec3::X * 5000.0)), "limit");
    assert_says(refused(&mut dresser, place(&barrel, DVec3::NAN)), "finite");
    let (line, prop) = (lines(&dresser, Kind::Laundry).remove(0).id, under(&dresser, "a/r/desk/").remove(0).id);
    assert_says(refused(&mut dresser, place(&line, DVec3::ZERO)), "two anchors");
    assert_says(refused(&mut dresser, place("lamp/post:Post#0", DVec3::ZERO)), "holds its owner up");
    assert_says(refused(&mut dresser, place(&prop, dvec3(0.0, 0.75, 1.0))), "does not fit");
    assert_says(refused(&mut dresser, pin(&barrel, false)), "not pinned");
    assert_eq!(dresser.history(), (0, 0));
}

#[test]
fn one_pin_does_not_go_on_top_of_another() {
    let mut dresser = dress(&rules(&one("a", "Bar", "", "Tin").replace("COUNT = 1", "COUNT = 2")), &alone("Bar"), 0);
    let [first, second] = &placed(&dresser)[..] else { panic!("there are two tins") };
    apply(&mut dresser, place(&second.id, first.position));
    assert_eq!(find(&dresser, &first.id), None, "what is not pinned gives way");
    [Edit::Undo, pin(&first.id, true)].into_iter().for_each(|edit| drop(apply(&mut dresser, edit)));
    assert_says(refused(&mut dresser, place(&second.id, first.position)), "does not fit");
}

#[test]
fn washing_is_pinned_and_freed_with_its_line() {
    let mut dresser = outdoors(&lane(4.0), 0);
    let (scene, cloth) = (dresser.scene(), of_kind(&dresser, Kind::Laundry).remove(1));
    apply(&mut dresser, pin(&cloth.id, true));
    assert_eq!(format!("a/{}", dresser.scene().buildings[0].pins[0].id), cloth.on);
    apply(&mut dresser, pin(&cloth.id, false));
    assert_eq!(dresser.scene(), scene);
}

#[test]
fn a_pin_that_the_rules_no_longer_know_is_kept_and_harmless() {
    let mut dresser = outdoors(&yard(), 0);
    let ids = ["a/foot", "a/r/desk/"].map(|start| under(&dresser, start).remove(0).id);
    ids.iter().for_each(|id| drop(apply(&mut dresser, pin(id, true))));
    let other = reload(&with_rules(&OUTDOORS.replace("ID = 'foot'", "ID = 'base'")), &dresser);
    assert!(ids.iter().all(|id| find(&other, id).is_none()) && !under(&other, "a/base").is_empty());
    assert_eq!(reload(&LIBRARY, &other).hash(), dresser.hash());
}
