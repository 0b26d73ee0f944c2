//! Awkward furniture, and what stands around it.

use setdress::{
    Dresser,
    explain::{Outcome, Reason},
    glam::{DVec3, Vec3, vec3},
    place::Cause,
    scene::{Furniture, Override, Pose, Scene},
};

use crate::support::*;

const CROWD: &str =
    "{ ID = 'a', ON = { 'Desk', 'Table', 'Worktop', 'Stool', 'Shelf', 'Slab' }, LEVEL = 'all', COUNT = 12,
    PROPS = { { LEAD = 'Product/Mug/Plain' }, { LEAD = 'Product/Bottle' }, { LEAD = 'Product/Radio' } } }";

/// Everything that 30 seeds put in a scene, each checked.
fn crowd(scene: &Scene) -> Vec<Solid> {
    seeds(&rules(CROWD), scene, 30).flat_map(|dresser| assert_sound(&dresser)).collect()
}

#[test]
fn props_keep_off_notches_rims_basins_and_lamps() {
    for (host, top) in [
        ("Desk/Raised", 0.75),
        ("Desk/Corner", 0.75),
        ("Table/Round", 0.75),
        ("Worktop", 0.9),
        ("Desk/Lamp", 0.75),
        ("Desk/Offset", 0.45),
    ] {
        let props = crowd(&alone(host));
        assert!(props.len() > 30 * 11, "{host} has {}", props.len());
        props.iter().for_each(|prop| assert_near(prop.min.y, top, 0.001));
    }
    assert!(crowd(&alone("Desk/Corner")).iter().any(|prop| prop.min.z > 0.6), "the wing is used");
}

#[test]
fn wide_props_lie_across_slats_with_no_corner_over_a_gap() {
    let library = rules(&one("a", "Slats", "", "Laptop"));
    for dresser in seeds(&library, &alone("Slats"), 50) {
        let [laptop] = &solids(&dresser)[..] else { panic!("the slats are bare") };
        assert_near(laptop.min.y, 0.75, 0.001);
        let front = laptop.front();
        for [x, z] in [[-0.16, -0.11], [-0.16, 0.11], [0.16, -0.11], [0.16, 0.11]] {
            let corner = laptop.base() + DVec3::Y.cross(front) * x + front * z;
            assert!((0.0..0.59).contains(&corner.z) && corner.z % 0.1 <= 0.0901, "{corner}");
        }
    }
}

#[test]
fn only_what_is_low_enough_goes_under_a_shelf() {
    let props = crowd(&alone("Shelf/Cramped"));
    let under = |word| props.iter().filter(|prop| prop.min.y < 0.7 && prop.is(word)).count();
    assert!(under("Bottle") == 0 && under("Mug") > 100);
}

#[test]
fn props_keep_their_size_and_hand_on_scaled_and_mirrored_hosts() {
    for scale in
        [[2.0, 0.5, 1.0], [-2.0, 0.5, 1.0], [2.0, 0.5, -1.0], [-1.0, 1.0, -1.0], [3.0, 1.2, 3.0]].map(Vec3::from)
    {
        for host in ["Desk/Corner", "Desk/Sideways", "Desk/Lamp"] {
            let mut scene = scene([Furniture { scale, ..at("h", host, 1.0, 2.0, 25.0) }]);
            first_room(&mut scene).pose = Pose { at: DVec3::new(3.0, 0.0, 4.0), yaw: 130.0 };
            for dresser in seeds(&rules(CROWD), &scene, 5) {
                let props = assert_sound(&dresser);
                assert!(props.len() >= 11, "{host} at {scale}");
                assert!(props.iter().all(|prop| prop.tilt() < 1e-6));
                assert!(
                    placed(&dresser)
                        .iter()
                        .all(|it| it.scale == Vec3::splat(if it.piece.contains("Radio") { 0.01 } else { 1.0 }))
                );
            }
        }
    }
}

#[test]
fn a_hosts_front_is_where_its_set_says() {
    let library = rules(&one("a", "Desk", "EDGE = 'front'", "Laptop"));
    for dresser in seeds(&library, &alone("Desk/Sideways"), 50) {
        let laptop = &solids(&dresser)[0];
        assert!(laptop.base().x < -0.1 && degrees_between(laptop.front(), DVec3::NEG_X) < 12.1, "{laptop:?}");
    }
}

#[test]
fn monitors_modelled_either_way_face_the_chair_at_every_rotation() {
    for (monitor, front) in [("Z", DVec3::Z), ("X", DVec3::NEG_X)] {
        let entry = format!("{{ LEAD = 'Product/Monitor/{monitor}', FACE = 'seat', EDGE = 'back' }}");
        let library = rules(&format!("{{ ID = 'a', ON = 'Desk', COUNT = 1, PROPS = {{ {entry} }} }}"));
        let scene = scene(grouped("g", [piece("h", "Desk/Plain"), at("chair", "Seat/Chair", 0.3, 0.7, 180.0)]));
        for (mut dresser, step) in seeds(&library, &scene, 1000).zip(0..) {
            apply(&mut dresser, move_to("b/r/@g", 3.0, 1.0, f64::from(step) * 7.5));
            let chair = dresser.rooms().next().unwrap().furniture().next().unwrap().position;
            let monitor = &solids(&dresser)[0];
            let off = degrees_between(monitor.rotation * front, (chair - monitor.base()).with_y(0.0));
            assert!(off < 15.0, "{off} degrees off at step {step}");
        }
    }
}

#[test]
fn declared_levels_stand_in_for_measuring() {
    let declared = |fields: &str| {
        let set = format!(r#"{{ "format": 1, "pieces": [{{ "name": "Slab", "size": [2, 1, 1], {fields} }}] }}"#);
        library(&[vec![text("Sets/own.json", &set), file("a", "", CROWD)]])
    };
    let props = solids(&dress(&declared(r#""surface": 0.8"#), &alone("Slab"), 0));
    assert!(props.len() == 12 && props.iter().all(|prop| (prop.min.y - 0.8).abs() < 1e-5));

    let levels =
        r#""levels": [{ "height": 0.3, "headroom": 0.15 }, { "height": 1, "outline": [[0, 0], [1, 0], [0, 0.5]] }]"#;
    let props: Vec<_> = seeds(&declared(levels), &alone("Slab"), 20).flat_map(|it| solids(&it)).collect();
    let (high, low): (Vec<_>, Vec<_>) = props.iter().partition(|prop| prop.min.y > 0.9);
    assert!(low.len() == 240 && low.iter().all(|prop| prop.max.y < 0.45));
    assert!(
        high.len() > 40
            && high.iter().all(|it| it.min.x > 0.0 && it.min.z > 0.0 && it.base().x + 2.0 * it.base().z < 1.0)
    );
}

#[test]
fn props_keep_clear_of_whatever_intrudes() {
    let hung = Furniture::new("ledge", "Ledge", [-0.3, 0.95, 0.0], 10.0);
    let lamp = Furniture::new("lamp", "Product/Bowl", [0.5, 0.75, 0.2], 0.0);
    let props = crowd(&scene([piece("h", "Desk/Plain"), at("pillar", "Pillar", 0.5, -0.3, 30.0), hung, lamp]));
    assert!(props.len() > 30 * 11);
    let under_the_ledge = |prop: &Solid| prop.base().with_y(0.0).distance(DVec3::X * -0.3) < 0.1;
    assert!(props.iter().any(under_the_ledge), "low things still go under what hangs above");
}

#[test]
fn props_keep_inside_the_walls_and_under_the_ceiling() {
    let mut scene = scene([at("h", "Desk/Plain", 0.3, 0.2, 20.0)]);
    first_room(&mut scene).size = Some(vec3(4.0, 1.0, 4.0));
    let props = crowd(&scene);
    assert!(props.len() > 30 * 8 && !props.iter().any(|prop| prop.is("Bottle")));
}

#[test]
fn overlapping_hosts_do_not_both_use_the_space() {
    for other in [at("b", "Desk/Plain", 0.7, 0.2, 15.0), Furniture::new("b", "Desk/Plain", [0.7, 0.05, 0.2], 15.0)] {
        let props = crowd(&scene([piece("a", "Desk/Plain"), other]));
        assert!(["b/r/a", "b/r/b"].iter().all(|host| props.iter().filter(|prop| prop.on == *host).count() > 30 * 5));
    }
    let mut twins = dress(&rules(CROWD), &scene([piece("a", "Desk/Plain"), piece("h", "Desk/Plain")]), 0);
    assert_eq!(assert_sound(&twins).len(), 12);
    assert_eq!(reason(&mut twins, ""), Reason::Blocked(Cause::Furniture(0)));
}

#[test]
fn a_level_that_its_own_group_has_laid_is_left_alone() {
    let till = Furniture::new("till", "Product/Laptop", [0.0, 0.75, 0.2], 0.0);
    let mut laid = dress(&rules(CROWD), &scene(grouped("g", [piece("h", "Desk/Hutch"), till.clone()])), 0);
    let props = assert_sound(&laid);
    assert!(!props.is_empty() && props.iter().all(|prop| prop.min.y > 1.3));
    assert_eq!(story(&mut laid, "b/r/h").levels[1].outcome, Outcome::Laid("till".into()));
    assert_eq!(apply(&mut laid, move_to("b/r/till", 0.0, 0.7, 0.0)).added.len(), 12);

    let [desk] = grouped("g", [piece("h", "Desk/Plain")]);
    assert_eq!(crowd(&scene([desk, till])).len(), 30 * 12, "a stranger is only in the way");
}

#[test]
fn a_bad_scene_is_refused_by_place() {
    let library = rules(CROWD);
    let refusal = |change: &dyn Fn(&mut Furniture)| {
        let mut second = at("a", "Stool", 3.0, 0.0, 0.0);
        change(&mut second);
        Dresser::new(library.clone(), house([room("z", []), room("r", [piece("h", "Stool"), second])])).unwrap_err()
    };
    let place = "scene.buildings[0].rooms[1].furniture[1]";
    assert_says(refusal(&|it| it.id = "h".into()), &format!("{place}.id: the id `h` is used twice"));
    assert_says(refusal(&|it| it.id = "a/b".into()), &format!("{place}.id"));
    assert_says(refusal(&|it| it.piece = "Stol".into()), "did you mean `Stool`?");
    assert_says(refusal(&|it| it.pose.at.x = f64::NAN), &format!("{place}.at"));
    assert_says(refusal(&|it| it.pose.yaw = f64::INFINITY), &format!("{place}.yaw"));
    assert_says(refusal(&|it| it.scale.y = 0.0), &format!("{place}.scale"));
    assert_says(
        refusal(&|it| it.overrides = [Override { levels: None, rule: Some("b".into()) }].into()),
        "no rule has the id `b`",
    );

    assert_says(Dresser::new(library.clone(), house([room("r", []), room("r", [])])).unwrap_err(), "rooms[1].id");
    let mut scene = alone("Stool");
    first_room(&mut scene).sets = vec!["test".into(), "tset".into()];
    assert_says(&dress(&library, &scene, 0).warnings()[0], "sets[1]: no set is called `tset`");
    first_room(&mut scene).character.personality.clutter = Some(2.0);
    assert_says(Dresser::new(library, scene).unwrap_err(), "rooms[0].personality");
}
