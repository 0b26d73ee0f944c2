//! Rerolling, adding, resizing, copying and removing, each undone and redone.

use setdress::{
    Dresser, Edit, Kind, Options,
    glam::{DVec3, dvec3},
    scene::*,
};

use crate::support::{outside::*, surveyor::*, *};

/// A lane whose cottages and well are the group `@yard`. Indoors a desk and a shelf are `a/r/@g`, and a table is alone.
pub fn yard() -> Scene {
    let mut scene = Scene { objects: vec![object("well", "Well", 10.0, 5.0)], ..lane(4.0) };
    let [desk, shelf] =
        grouped("g", [at("desk", "Desk/Plain", -2.0, -2.0, 0.0), at("shelf", "Shelf/Tall", 1.0, -2.5, 0.0)]);
    scene.buildings[0].rooms.push(room("r", [desk, shelf, at("table", "Table/Dining", 0.0, 1.0, 0.0)]));
    scene.buildings.iter_mut().for_each(|building| building.group = Some("yard".into()));
    scene.objects[0].group = Some("yard".into());
    scene
}

/// Makes an edit, undoes it and redoes it, with a client looking on.
#[track_caller]
pub fn apply_and_undo(dresser: &mut Dresser, edit: Edit) {
    let (mut client, old) = (Client::new(dresser), (dresser.scene(), dresser.hash()));
    client.apply(apply(dresser, edit.clone()));
    client.assert_sees(&reload(dresser.library(), dresser), &edit);
    let new = (dresser.scene(), dresser.hash());
    for (step, state) in [(Edit::Undo, old), (Edit::Redo, new)] {
        client.apply(apply(dresser, step));
        client.assert_sees(dresser, &edit);
        assert!((dresser.scene(), dresser.hash()) == state, "undoing or redoing {edit:?}");
    }
}

const HOLDERS: [&str; 6] = ["a/r/desk/", "a/r/shelf/", "a/r/table/", "a/foot", "b/foot", "well/"];

#[test]
fn a_reroll_is_one_edit_that_changes_only_what_it_names() {
    let cases = [
        ("a/r/desk", "x....."),
        ("a/r/@g", "xx...."),
        ("a/r", "xxx..."),
        ("a", "xxxx.."),
        ("well", ".....x"),
        ("@yard", "xxxxxx"),
    ];
    for (id, changed) in cases {
        let mut dresser = outdoors(&yard(), 0);
        for _ in 0..2 {
            let before = HOLDERS.map(|start| under(&dresser, start));
            apply_and_undo(&mut dresser, reroll(id));
            let marks =
                HOLDERS.iter().zip(before).map(|(start, old)| if under(&dresser, start) == old { '.' } else { 'x' });
            assert_eq!(String::from_iter(marks), changed, "rerolling {id}");
        }
        assert_eq!(dresser.history(), (2, 0));
    }
}

#[test]
fn a_scene_never_rerolled_needs_no_field() {
    let mut dresser = outdoors(&yard(), 0);
    let (opened, edits) =
        (dresser.scene(), [move_to("@yard", 5.0, 5.0, 30.0), links("a", false), resize("b", [9.0, 6.0, 6.0])]);
    apply(&mut dresser, reroll("@yard"));
    apply(&mut dresser, Edit::Undo);
    assert_eq!(dresser.scene(), opened);
    edits.into_iter().for_each(|edit| drop(apply(&mut dresser, edit)));
    let text = format!("{:?}", dresser.scene());
    assert!(!text.contains("seed: Some") && !text.contains("Pin {"));
}

#[test]
fn a_choice_survives_moving_copying_splitting_and_deleting_any_member() {
    // The group, where its leader is, the start of the ids in its copy, and its members.
    let cases: [(_, _, _, &[&str]); 2] = [
        ("a/r/@g", [-2.0, -2.0], "a/r/twin-", &["a/r/desk", "a/r/shelf"]),
        ("@yard", [0.0, 0.0], "twin-", &["a", "b", "well"]),
    ];
    for (group, [x, z], twins, members) in cases {
        let mut dresser = outdoors(&yard(), 0);
        apply(&mut dresser, reroll(group));
        let own = |dresser: &Dresser, id: &str| under(dresser, &format!("{id}/"));
        let all = |dresser: &Dresser| Vec::from_iter(members.iter().flat_map(|id| own(dresser, id)));
        let (scene, chosen, shift) = (dresser.scene(), all(&dresser), dvec3(48.0, 0.0, 0.0));
        let after = |edit: Edit| {
            let mut dresser = outdoors(&scene, 0);
            apply_and_undo(&mut dresser, edit);
            dresser
        };
        assert_alike(&chosen, &all(&after(move_to(group, x + shift.x, z, 0.0))), shift);
        let copied = after(copy(group, "twin", x + shift.x, z));
        assert_alike(&chosen, &under(&copied, twins), shift);
        assert_eq!(all(&copied), chosen);
        for member in members {
            assert_eq!(all(&after(Edit::Group { ids: vec![member.to_string()], name: None })), chosen);
            let less = after(remove(member));
            for other in members.iter().filter(|other| *other != member) {
                let mut kept = [&dresser, &less].map(|dresser| own(dresser, other));
                kept.iter_mut().for_each(|kept| kept.retain(|it| it.kind != Kind::Laundry));
                assert!(!kept[0].is_empty() && kept[0] == kept[1], "{other} without {member}");
            }
        }
    }
}

#[test]
fn a_copy_of_anything_has_its_arrangement_even_if_never_rerolled() {
    for (id, twin, [x, z]) in
        [("a/r/desk", "a/r/twin/", [-2.0, -2.0]), ("a/r", "a/twin/", [0.0; 2]), ("well", "twin/", [10.0, 5.0])]
    {
        let mut dresser = outdoors(&yard(), 0);
        apply_and_undo(&mut dresser, copy(id, "twin", x + 40.0, z));
        assert_alike(&under(&dresser, &format!("{id}/")), &under(&dresser, twin), DVec3::X * 40.0);
    }
}

#[test]
fn objects_stay_on_the_ground_when_their_group_is_lifted() {
    let mut dresser = outdoors(&yard(), 0);
    apply(&mut dresser, place("@yard", dvec3(0.0, 2.0, 0.0)));
    assert_eq!(["b", "well"].map(|id| dresser.entity(id).unwrap().pose().at.y), [2.0, 0.0]);
}

#[test]
fn everything_can_be_added_copied_moved_and_removed() {
    let porch = part("porch", None, pose(5.0, 0.0, 0.0), Structure::Shell(box_shell(2.0, 2.0, 2.5, Roof::Gable)));
    let additions = [
        ("", Entity::Building(cottage("c", -8.5, 0.0, 0.0).into())),
        ("", Entity::Object(object("lamp", "Lamp", 0.0, -5.0).into())),
        ("", Entity::Path(path("path", &[[-9.0, -3.5], [9.0, -3.5]], 2.0))),
        ("", Entity::Water(pond("pond", 4.2, -2.0))),
        ("a", Entity::Part(porch.into())),
        ("b", Entity::Room(room("r", [piece("h", "Bar")]).into())),
        ("a/r", Entity::Furniture(at("bar", "Bar", 0.0, 5.0, 0.0).into())),
    ];
    for (to, entity) in additions {
        let (mut dresser, id) = (outdoors(&yard(), 0), format!("{to}/{}", entity.id()));
        let (hash, id) = (dresser.hash(), id.trim_start_matches('/'));
        apply_and_undo(&mut dresser, add(to, entity.clone()));
        assert!(dresser.hash() != hash && dresser.entity(id) == Ok(entity.clone()), "{id}");
        assert_says(refused(&mut dresser, add(to, entity.clone())), "used twice");
        let twin = id.replace(entity.id(), "twin");
        for edit in [copy(id, "twin", -3.0, 14.0), move_to(id, 4.0, 12.0, 30.0), remove(id), remove(&twin)] {
            apply_and_undo(&mut dresser, edit);
        }
        assert_eq!(dresser.hash(), hash);
    }
}

#[test]
fn a_resized_shell_keeps_its_openings_and_parts_on_its_walls() {
    let mut scene = yard();
    scene.buildings[0].parts.push(part("lamp", None, Pose { at: dvec3(4.0, 3.0, 1.5), yaw: 0.0 }, model("Lamp")));
    let mut dresser = outdoors(&scene, 0);
    apply_and_undo(&mut dresser, resize("a", [12.0, 7.0, 4.0]));
    let shell = shell_of(&mut dresser.scene().buildings[0]).clone();
    assert_eq!((shell.outline[2], shell.height), ([6.0, 2.0].into(), 7.0));
    assert_eq!((shell.openings[0].along, shell.openings[0].size), (3.0, door(2, 2.0).size));
    assert_eq!(dresser.entity("a/lamp").unwrap().pose().at, dvec3(6.0, 3.0, 1.0));
    assert_sound_outside(&dresser);
}

#[test]
fn pieces_and_rooms_are_resized_along_their_own_axes() {
    let mut scene = yard();
    scene.buildings[0].rooms[0].furniture.push(at("side", "Desk/Sideways", 9.0, 9.0, 45.0));
    let mut dresser = outdoors(&scene, 0);
    for edit in [resize("a/r/side", [1.6, 0.75, 1.6]), resize("well", [3.2, 0.5, 1.6]), resize("a/r", [5.0, 3.0, 4.0])]
    {
        apply_and_undo(&mut dresser, edit);
    }
    let (scene, side) = (dresser.scene(), dresser.entity("a/r/side").unwrap());
    assert!(matches!(side, Entity::Furniture(side) if side.scale.abs_diff_eq([2.0, 1.0, 1.0].into(), 1e-4)));
    assert!(scene.objects[0].scale.abs_diff_eq([2.0, 0.5, 1.0].into(), 1e-4));
    assert_eq!(scene.buildings[0].rooms[0].size, Some([5.0, 3.0, 4.0].into()));
}

#[test]
fn a_part_takes_its_own_parts_with_it() {
    let parts = [("c", Some("b")), ("a", None), ("b", Some("a")), ("d", None)];
    let parts = parts.map(|(id, parent)| part(id, parent, pose(1.0, 4.0, 0.0), model("Well"))).into();
    let mut dresser = outdoors(&town([Building { parts, ..cottage("h", 0.0, 0.0, 0.0) }], []), 0);
    apply_and_undo(&mut dresser, remove("h/a"));
    assert_eq!(Vec::from_iter(dresser.scene().buildings[0].parts.iter().map(|part| &part.id)), ["d"]);
}

#[test]
fn a_new_edit_ends_what_can_be_redone() {
    let mut dresser = outdoors(&yard(), 0);
    assert_says(refused(&mut dresser, Edit::Undo), "nothing to undo");
    [reroll("a"), Edit::Undo, reroll("b")].into_iter().for_each(|edit| drop(apply(&mut dresser, edit)));
    assert_says(refused(&mut dresser, Edit::Redo), "nothing to redo");
}

#[test]
fn edits_work_before_anything_is_entered() {
    let mut entered = outdoors(&yard(), 0);
    let mut unseen = Dresser::open(LIBRARY.clone(), yard(), Options::default()).unwrap();
    let [barrel, mug] = ["b/foot", "a/r/desk/"].map(|start| under(&entered, start)[0].id.clone());
    for edit in [pin(&barrel, true), remove(&mug), reroll("@yard"), move_to("a", 0.0, 1.0, 0.0)] {
        apply(&mut entered, edit.clone());
        assert!(apply(&mut unseen, edit).is_empty() && unseen.explain("a").is_ok() && placed(&unseen).is_empty());
    }
    let mut client = Client::default();
    client.apply(unseen.enter_outdoors().unwrap());
    client.apply(unseen.enter("a/r").unwrap());
    client.assert_sees(&entered, &"entering");
}
