//! Things that need two neighbours.

use setdress::{
    Dresser, Edit, Kind,
    geometry::Area,
    glam::{DVec3, Vec3, Vec3Swizzles, dvec3},
    scene::*,
};

use crate::support::{outside::*, surveyor::*, *};

fn count(scene: &Scene, kind: Kind) -> usize {
    let dresser = outdoors(scene, 0);
    assert_sound_outside(&dresser);
    lines(&dresser, kind).len()
}

fn lamps(gap: f64) -> Scene {
    town([], [object("l0", "Lamp", 0.0, 0.0), object("l1", "Lamp", gap, 0.0)])
}

#[test]
fn laundry_needs_windows_two_to_six_metres_apart() {
    for (gap, wanted) in [(1.9, 0), (2.0, 2), (4.0, 2), (6.0, 2), (6.1, 0)] {
        assert_eq!(count(&lane(gap), Kind::Laundry), wanted, "across {gap} m");
    }
    let further = with_rules(&OUTDOORS.replace("ON = 'Window',", "ON = 'Window', REACH = { 7, 9 },"));
    assert_eq!(lines(&dress(&further, &lane(8.0), 0), Kind::Laundry).len(), 2);
}

#[test]
fn laundry_needs_drawn_upper_windows_that_face_each_other() {
    let with = |change: fn(&mut Scene)| {
        let mut scene = lane(4.0);
        change(&mut scene);
        count(&scene, Kind::Laundry)
    };
    assert_eq!(with(|scene| scene.buildings[1].pose = pose(8.0, 0.0, 0.0)), 0, "side by side");
    assert_eq!(with(|scene| scene.buildings[1].pose = pose(7.5, 6.5, -90.0)), 0, "round a corner");
    assert_eq!(with(|scene| shell_of(&mut scene.buildings[1]).openings[2].drawn = false), 1);
    assert_eq!(with(|scene| shell_of(&mut scene.buildings[1]).openings.truncate(2)), 0, "low windows");
    assert_eq!(with(|scene| scene.terrain = Some(terrain(|_, _| 2.0))), 0, "sunk to its upper windows");
    assert_eq!(with(|scene| scene.buildings[1].pose.yaw = 190.0), 2);
}

#[test]
fn a_neighbour_without_the_rule_can_still_hold_the_far_end() {
    let mods = [vec![file("all", "", OUTDOORS), file("pub", "VENUES = 'pub',", "{ ID = 'wash', OFF = true }")]];
    let library = try_library(vec![set()], &mods).unwrap();
    for quiet in 0..2 {
        let mut scene = lane(4.0);
        scene.buildings[quiet].character.venue = Some("pub".into());
        assert_eq!(lines(&dress(&library, &scene, 0), Kind::Laundry).len(), 2);
    }
}

#[test]
fn a_line_sags_between_its_windows_and_carries_its_washing() {
    let dresser = outdoors(&lane(5.0), 0);
    for line in lines(&dresser, Kind::Laundry) {
        let local = &line.strand.as_ref().unwrap().points;
        let points: Vec<_> = local.iter().map(|point| line.position + line.rotation * point.as_dvec3()).collect();
        let (first, last) = (points[0], points[points.len() - 1]);
        assert!(
            first.distance(dvec3(first.x.signum() * 2.0, 3.65, 3.0)) < 1e-3 && last.distance(first.with_z(8.0)) < 1e-3
        );
        assert_near(points.iter().map(|point| first.y - point.y).fold(0.0, f64::max), 0.3, 0.005);

        let washing: Vec<_> = placed(&dresser).into_iter().filter(|it| it.on == line.id).collect();
        assert!(washing.len() >= 3);
        for cloth in washing {
            let height =
                [("Shirt", 0.6), ("Sheet", 0.8), ("Sock", 0.3)].into_iter().find(|it| cloth.piece.ends_with(it.0));
            let peg = cloth.position + cloth.rotation * DVec3::Y * height.unwrap().1;
            let share = (peg.z - 3.0) / 5.0;
            assert!(peg.distance(dvec3(first.x, 3.65 - 1.2 * share * (1.0 - share), peg.z)) < 0.03, "{cloth:?}");
        }
    }
}

#[test]
fn a_line_passes_through_nothing() {
    // From right beside one window to right beside the other.
    for z in [3.3, 4.0, 5.0, 6.7] {
        let scene = Scene { objects: vec![Object { links: false, ..object("pole", "Flag", 2.0, z) }], ..lane(4.0) };
        assert_eq!(count(&scene, Kind::Laundry), 1, "a pole at {z}");
    }
    let crossing = [object("l0", "Lamp", -4.0, 0.0), object("l1", "Lamp", 4.0, 0.0)];
    let wall = built("wall", pose(0.0, 0.0, 0.0), box_shell(0.5, 6.0, 5.0, Roof::Flat));
    assert_eq!(count(&town([wall], crossing.clone()), Kind::Lights), 0);
    let across = [object("l2", "Lamp", 0.0, -4.0), object("l3", "Lamp", 0.0, 4.0)];
    let library = with_rules(&OUTDOORS.replace("REACH = { 3, 10 }", "REACH = { 7, 10 }"));
    assert_eq!(lines(&dress(&library, &town([], [crossing, across].concat()), 0), Kind::Lights).len(), 1);
}

#[test]
fn a_line_leaves_headroom_over_the_ground() {
    let over = |bump: f32| {
        let terrain = Some(terrain(|x, _| if x == 4.0 { bump } else { 0.0 }));
        let scene = Scene { terrain, paths: vec![path("p", &[[4.0, -9.0], [4.0, 9.0]], 2.0)], ..lamps(8.0) };
        let mut dresser = outdoors(&scene, 0);
        let lowest = assert_sound_outside(&dresser)
            .iter()
            .filter(|it| it.kind == Kind::Lights)
            .map(|it| it.solid.min.y)
            .reduce(f64::min);
        (lowest, dresser.explain("l0").unwrap().to_string())
    };
    assert!(over(0.0).0.unwrap() > 2.3);
    assert!(over(0.65).0.unwrap() > 2.95, "it is pulled tighter");
    assert_eq!(over(1.0).0, None);
    assert_says(over(1.0).1, "the headroom is too low");
}

#[test]
fn an_anchor_takes_no_more_lines_than_its_rule_allows() {
    let row = (0..5).map(|index| object(&format!("l{index}"), "Lamp", f64::from(index) * 4.0, f64::from(index % 2)));
    let dresser = outdoors(&town([], Vec::from_iter(row)), 0);
    let ids: Vec<_> = lines(&dresser, Kind::Lights).into_iter().map(|line| line.id).collect();
    assert_eq!(ids, ["l0/lights:l1#0", "l1/lights:l2#0", "l2/lights:l3#0", "l3/lights:l4#0"]);
}

/// Laundry, lights from a wall lamp to a lamp on a post, and bunting.
fn square() -> Scene {
    let mut scene = lane(4.0);
    scene.buildings[0].parts.push(part("lamp", None, Pose { at: dvec3(4.3, 3.0, 0.0), yaw: 90.0 }, model("Lamp")));
    Scene { objects: vec![object("lamp", "Lamp", 10.0, 0.0), object("flag", "Flag", -9.0, 10.0)], ..scene }
}

fn counts(dresser: &Dresser) -> [usize; 3] {
    [Kind::Laundry, Kind::Lights, Kind::Bunting].map(|kind| lines(dresser, kind).len().min(1))
}

#[test]
fn links_can_be_switched_off_at_either_end_and_undone() {
    let mut dresser = outdoors(&square(), 0);
    assert_sound_outside(&dresser);
    let (hash, clutter) = (dresser.hash(), of_kind(&dresser, Kind::Clutter));
    assert_eq!(counts(&dresser), [1, 1, 1]);
    for (id, left) in [("a", [0, 0, 1]), ("a/lamp", [1, 0, 1]), ("lamp", [1, 0, 1]), ("flag", [1, 1, 0])] {
        apply(&mut dresser, links(id, false));
        assert_eq!((counts(&dresser), &of_kind(&dresser, Kind::Clutter)), (left, &clutter), "{id}");
        apply(&mut dresser, Edit::Undo);
        assert_eq!(dresser.hash(), hash);
    }
    apply(&mut dresser, links("b", false));
    assert!(placed(&dresser).iter().all(|it| it.kind != Kind::Laundry && !it.id.contains(":b.")));
    apply(&mut dresser, links("b", true));
    assert_eq!(dresser.hash(), hash);
}

#[test]
fn a_drag_hides_what_a_thing_owns_and_the_lines_at_either_end() {
    let mut dresser = outdoors(&square(), 0);
    let (all, hash, mut client) = (placed(&dresser), dresser.hash(), Client::new(&dresser));
    let stack = all.iter().find(|it| it.on.contains("Plank")).unwrap().on.clone();
    let cases: [(&str, &[&str]); 4] = [
        ("a", &["a/", "flag/bunting:a."]),
        ("b", &["b/", "a/wash", "flag/bunting:b."]),
        ("lamp", &["lamp/", "a/lights"]),
        ("flag", &["flag/"]),
    ];
    for (id, starts) in cases {
        client.apply(dresser.begin_drag(id).unwrap());
        let left = all.iter().filter(|it| !starts.iter().any(|start| it.id.starts_with(start)));
        assert_eq!(client.0, left.map(|it| (it.id.clone(), it.clone())).collect(), "dragging {id}");
        assert_eq!((client.drawn_hash(), dresser.hash()), (dresser.drawn_hash(), hash));
    }
    client.apply(dresser.begin_drag(&stack).unwrap());
    assert!(!client.0.contains_key(&stack) && client.0.values().all(|it| it.on != stack));
    client.apply(dresser.cancel_drag());
    client.assert_sees(&dresser, &"cancelling");

    client.apply(dresser.begin_drag("b").unwrap());
    client.apply(apply(&mut dresser, move_to("b", 0.5, 11.0, 180.0)));
    client.assert_sees(&reload(&LIBRARY, &dresser), &"releasing");
    assert_says(dresser.begin_drag("a/foot:Nothing#0").unwrap_err(), "no object");
    assert_says(dresser.begin_drag("c").unwrap_err(), "names nothing");
}

#[test]
fn the_drawn_hash_exposes_a_stale_mesh() {
    let mut dresser = outdoors(&lane(4.0), 0);
    let mut client = Client::new(&dresser);
    let old = lines(&dresser, Kind::Laundry).remove(0);
    // The line keeps its id and its near end, so only its shape tells.
    let diff = apply(&mut dresser, move_to("b", 0.0, 11.0, 180.0));
    assert!(
        diff.removed.contains(&old.id) && diff.added.iter().any(|it| it.id == old.id && it.position == old.position)
    );
    assert_ne!(client.drawn_hash(), dresser.drawn_hash());
    client.apply(diff);
    assert_eq!(client.drawn_hash(), dresser.drawn_hash());
    client.0.insert(old.id.clone(), old);
    assert_ne!(client.drawn_hash(), dresser.drawn_hash());
}

#[test]
fn leaning_stacks_and_sagging_lines_lie_inside_the_area_of_their_owner() {
    for dresser in seeds(&LIBRARY, &Scene { terrain: Some(hills(2.0)), ..square() }, 4) {
        for exterior in dresser.exteriors() {
            for placed in exterior.placements() {
                let mesh = placed.strand().map_or_else(|| placed.piece().mesh.load().unwrap(), |line| line.mesh());
                let (position, rotation) = placed.transform();
                let to_plan = |point: &Vec3| (position + rotation * (point * placed.scale()).as_dvec3()).xz();
                let bounds = Area::around(mesh.positions.iter().map(to_plan));
                assert!(exterior.area().holds(bounds), "{}", placed.id());
            }
        }
    }
}
