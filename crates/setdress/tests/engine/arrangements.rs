//! Facing, seats, members and layouts. Each relation holds over 1,000 seeds, or `explain` says why not.

use std::collections::BTreeSet;

use setdress::{
    Dresser,
    content::{Piece, Set},
    explain::Reason,
    glam::DVec3,
    scene::Scene,
};

use crate::support::*;

/// 1,000 dressings by one rule for any host. Every twentieth is checked whole.
pub fn trials(scene: &Scene, fields: &str, props: &str) -> impl Iterator<Item = (Dresser, Vec<Solid>)> + use<> {
    let on = "{ 'Desk', 'Table', 'Bar', 'Stool', 'Shelf' }";
    let (library, scene) =
        (rules(&format!("{{ ID = 'a', ON = {on}, PROPS = {{ {props} }}, {fields} }}")), scene.clone());
    (0..1000).map(move |seed| {
        let dresser = dress(&library, &scene, seed);
        let props = if seed % 20 == 0 { assert_sound(&dresser) } else { solids(&dresser) };
        (dresser, props)
    })
}

pub fn kept(mut scene: Scene, cleanliness: f32) -> Scene {
    first_room(&mut scene).character.personality.cleanliness = Some(cleanliness);
    scene
}

/// A desk with its chair at the back, right of the middle.
fn workplace() -> Scene {
    scene(grouped("g", [piece("h", "Desk/Plain"), at("chair", "Seat/Chair", 0.3, -0.65, 0.0)]))
}

#[test]
fn things_face_the_front_as_told_or_any_way() {
    let angles = |entry: &str, way: DVec3| {
        let trials = trials(&alone("Desk/Plain"), "COUNT = 1", &format!("{{ LEAD = 'Product/Radio', {entry} }}"));
        trials.map(|(_, props)| degrees_between(props[0].front(), way)).fold(0.0, f64::max)
    };
    assert!(angles("", DVec3::Z) <= 12.0 && angles("FACE = 'front'", DVec3::Z) <= 12.0);
    assert!(angles("FACE = 'front', TURN = 90", DVec3::X) <= 12.0);
    assert!(angles("FACE = 'any'", DVec3::Z) > 170.0);
}

#[test]
fn cleanliness_squares_things_up_apart_from_their_number() {
    for (cleanliness, most) in [(0.0, 45.0), (0.5, 12.0), (1.0, 0.5)] {
        let trials = trials(&kept(alone("Desk/Plain"), cleanliness), "", "{ LEAD = 'Product/Radio', REQUIRED = true }");
        let worst = trials.map(|(_, props)| degrees_between(props[0].front(), DVec3::Z)).fold(0.0, f64::max);
        assert_near(worst, most, most * 0.06);
    }
}

#[test]
fn the_seat_has_its_things_before_it_and_within_reach() {
    let props = "{ LEAD = 'Product/Laptop', EDGE = 'seat', REQUIRED = true }, { LEAD = 'Product/Mug', EDGE = 'reach', REQUIRED = true }";
    for (_, props) in trials(&workplace(), "COUNT = 0", props) {
        let [laptop, mug] = &props[..] else { panic!("{props:?}") };
        assert_near(laptop.base().x, 0.3, 0.08);
        assert!(laptop.min.z < -0.28 && degrees_between(laptop.front(), DVec3::NEG_Z) < 12.0);
        assert!(mug.base().distance(DVec3::new(0.3, 0.75, -0.4)) < 0.65);
    }
}

#[test]
fn with_no_seat_of_its_own_a_host_is_used_from_the_front() {
    let scene = scene([piece("h", "Desk/Plain"), at("stranger", "Seat/Chair", 0.3, -0.65, 0.0)]);
    let props = "{ LEAD = 'Product/Laptop', EDGE = 'seat' }, { LEAD = 'Product/Plate', PER = 'seat' }";
    for (mut dresser, props) in trials(&scene, "COUNT = 1", props) {
        assert!(props.len() == 1 && props[0].base().x.abs() < 0.08 && props[0].max.z > 0.28);
        assert_eq!(reason(&mut dresser, "Plate"), Reason::NoSeat);
    }
}

#[test]
fn a_work_area_is_kept_clear_of_all_but_what_belongs_there() {
    let props = "{ LEAD = 'Product/Mouse', EDGE = 'seat', REQUIRED = true }, { LEAD = 'Product/Die' }";
    for (_, props) in trials(&workplace(), "COUNT = 12, CLEAR = { 0.7, 0.4 }", props) {
        assert_eq!(props.len(), 12);
        for prop in props {
            let base = prop.base();
            assert_eq!((base.x - 0.3).abs() < 0.35 && base.z < 0.0, prop.is("Mouse"), "{prop:?}");
        }
    }
}

#[test]
fn a_member_is_on_its_side_of_its_lead_at_its_gap() {
    let sides = [
        ("left", -1.0, 0.0),
        ("right", 1.0, 0.0),
        ("front", 0.0, 1.0),
        ("back", 0.0, -1.0),
        ("back-right", 1.0, -1.0),
        ("front-left", -1.0, 1.0),
    ];
    for (side, x, z) in sides {
        let member = format!("{{ LEAD = 'Product/Mouse', SIDE = '{side}', GAP = {{ 0.05, 0.08 }} }}");
        let lead = format!("{{ LEAD = 'Product/Laptop', FACE = 'any', WITH = {{ {member} }} }}");
        for (_, props) in trials(&alone("Table/Dining"), "COUNT = 1", &lead) {
            let [laptop, mouse] = &props[..] else { panic!("{side}: {props:?}") };
            let ways = [DVec3::X * x, DVec3::Z * z].into_iter().filter(|way| *way != DVec3::ZERO);
            let gaps: Vec<_> = ways.map(|way| laptop.gap_to(mouse, laptop.rotation * way)).collect();
            assert!(gaps.iter().all(|gap| *gap > 0.0), "{side}: {gaps:?}");
            assert_near(gaps.iter().map(|gap| gap * gap).sum::<f64>().sqrt(), 0.065, 0.0152);
            assert!(degrees_between(laptop.front(), mouse.front()) < 12.0 && mouse.on == "b/r/h");
        }
    }
}

#[test]
fn a_member_on_top_rests_on_its_leads_own_level() {
    for (lead, member, count, height) in [
        ("Mat", "Glass", 1, 0.004),
        ("Bowl", "Apple", 2, 0.005),
        ("Tray", "Paper", 1, 0.005),
        ("Tray", "Die", 12, 0.005),
    ] {
        let entry = format!(
            "{{ LEAD = 'Product/{lead}', WITH = {{ {{ LEAD = 'Product/{member}', SIDE = 'top', COUNT = {count} }} }} }}"
        );
        for (_, props) in trials(&alone("Desk/Plain"), "COUNT = 1", &entry) {
            assert_eq!(props.len(), 1 + count, "{member} on {lead}");
            for prop in &props[1..] {
                assert_eq!(prop.on, props[0].id);
                assert_near(prop.min.y, 0.75 + height, 0.001);
                assert!(prop.min.cmpge(props[0].min).all() && prop.max.with_y(0.0).cmple(props[0].max).all());
            }
        }
    }
}

#[test]
fn what_is_carried_must_fit_under_the_shelf_too() {
    let entry = |optional| {
        format!(
            "{{ LEAD = 'Product/Radio', WITH = {{ {{ LEAD = 'Product/Mouse', SIDE = 'top', STACK = 3, OPTIONAL = {optional} }} }} }}"
        )
    };
    for (optional, left) in [(false, ""), (true, "Radio")] {
        let (mut dresser, _) =
            trials(&alone("Shelf/Cramped"), "COUNT = 1, LEVEL = 'bottom'", &entry(optional)).next().unwrap();
        assert_eq!(kinds(&dresser), left);
        assert!(matches!(reason(&mut dresser, "Mouse"), Reason::TooTall { .. }));
    }
}

const COVER: &str = "LEAD = 'Product/Plate', SAME = true, WITH = {
    { LEAD = 'Product/Mat', SIDE = 'back-right', OPTIONAL = true, WITH = { { LEAD = 'Product/Glass', SIDE = 'top' } } },
    { LEAD = 'Product/Fork', SIDE = 'left' }, { LEAD = 'Product/Knife', SIDE = 'right' } }";

#[test]
fn a_group_goes_in_whole_or_without_its_optional_members() {
    let mut short = 0;
    for (mut dresser, props) in trials(&alone("Desk/Lamp"), "COUNT = 5", &format!("{{ {COVER} }}")) {
        let [plates, forks, knives, mats, glasses] =
            ["Plate", "Fork", "Knife", "Mat", "Glass"].map(|word| props.iter().filter(|it| it.is(word)).count());
        assert!(plates > 0 && forks == plates && knives == plates && mats == glasses && mats <= plates);
        if plates < 5 {
            reason(&mut dresser, "Plate");
        }
        if mats < plates {
            reason(&mut dresser, "Mat");
            short += 1;
        }
    }
    assert!(short > 0);
}

#[test]
fn each_seat_gets_its_place_setting_from_one_set() {
    let long = [
        piece("h", "Table/Dining"),
        at("bench", "Seat/Bench", 0.0, -0.7, 0.0),
        at("a", "Seat/Chair", -0.4, 0.4, 180.0),
        at("b", "Pouffe", 0.45, 0.8, 0.0),
    ];
    let round = [
        piece("h", "Table/Round"),
        at("a", "Pouffe", 0.0, 0.8, 0.0),
        at("b", "Pouffe", 0.7, -0.4, 0.0),
        at("c", "Pouffe", -0.7, -0.4, 0.0),
    ];
    let tables = [
        (
            long,
            vec![
                (-0.325, -0.7, DVec3::NEG_Z),
                (0.325, -0.7, DVec3::NEG_Z),
                (-0.4, 0.4, DVec3::Z),
                (0.45, 0.8, DVec3::Z),
            ],
        ),
        (round, [(0.0, 0.8), (0.7, -0.4), (-0.7, -0.4)].map(|(x, z)| (x, z, DVec3::new(x, 0.0, z).normalize())).into()),
    ];
    for (furniture, seats) in tables {
        let mut sets = BTreeSet::new();
        for (_, props) in trials(&scene(grouped("g", furniture)), "COUNT = 0", &format!("{{ PER = 'seat', {COVER} }}"))
        {
            let plates: Vec<_> = props.iter().filter(|it| it.is("Plate")).collect();
            assert!(
                plates.len() == seats.len() && plates.iter().all(|it| it.piece == plates[0].piece),
                "{}",
                plates.len()
            );
            sets.insert(plates[0].piece.clone());
            for &(x, z, outward) in &seats {
                let seat = DVec3::new(x, 0.75, z);
                let nearest = |word| {
                    props
                        .iter()
                        .filter(|it| it.is(word))
                        .min_by(|a, b| a.base().distance(seat).total_cmp(&b.base().distance(seat)))
                        .unwrap()
                };
                let (plate, right) = (nearest("Plate"), DVec3::Y.cross(outward));
                assert!((plate.base() - seat).dot(right).abs() < 0.1 && degrees_between(plate.front(), outward) < 12.0);
                let beside =
                    |word, way| props.iter().any(|it| it.is(word) && (0.0..0.08).contains(&plate.gap_to(it, way)));
                assert!(beside("Fork", -right) && beside("Knife", right));
            }
        }
        assert_eq!(sets.len(), 2);
    }
}

#[test]
fn a_named_group_serves_any_file_and_a_later_mod_replaces_it() {
    let group = |lead: &str| {
        format!(
            "GROUPS = {{ drink = {{ LEAD = 'Product/Mat', WITH = {{ {{ LEAD = 'Product/{lead}', SIDE = 'top' }} }} }} }},"
        )
    };
    let rule = "{ ID = 'a', ON = 'Bar', COUNT = 3, PROPS = { { GROUP = 'drink', MAX = 2 } } }";
    let mut mods = vec![vec![file("a", "", rule), file("z", &group("Glass"), "")]];
    assert_eq!(kinds(&dress(&library(&mods), &alone("Bar"), 0)), "Glass Glass Mat Mat");
    mods.push(vec![file("b", &group("Jar"), "")]);
    assert_eq!(kinds(&dress(&library(&mods), &alone("Bar"), 0)), "Jar Jar Mat Mat");
}

#[test]
fn tall_things_tend_to_stand_behind_low_ones() {
    let props = "{ LEAD = 'Product/Bottle', REQUIRED = true }, { LEAD = 'Product/Mouse', REQUIRED = true }";
    let behind = trials(&alone("Desk/Plain"), "", props).filter(|(_, props)| props[0].base().z < props[1].base().z);
    assert!(behind.count() > 700);
}

#[test]
fn clusters_gather_and_leave_space() {
    // The widest empty stretch of the bar, and the mean way to a nearest neighbour.
    let spacing = |layout: &str| {
        let each = trials(&alone("Bar"), &format!("COUNT = 6, LAYOUT = '{layout}'"), "{ LEAD = 'Product/Glass' }").map(
            |(_, props)| {
                assert_eq!(props.len(), 6);
                let mut xs: Vec<_> = props.iter().map(|it| it.base().x).chain([-1.2, 1.2]).collect();
                xs.sort_by(f64::total_cmp);
                let nearest = |a: &Solid| {
                    props.iter().filter(|b| b.id != a.id).map(|b| a.base().distance(b.base())).fold(9.0, f64::min)
                };
                (
                    xs.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f64::max),
                    props.iter().map(nearest).sum::<f64>() / 6.0,
                )
            },
        );
        each.fold((f64::MAX, 0.0), |all, (empty, near)| (all.0.min(empty), all.1 + near / 1000.0))
    };
    let (clusters, scatter) = (spacing("clusters"), spacing("scatter"));
    assert!(clusters.0 > 0.45 && clusters.1 < 0.7 * scatter.1, "{clusters:?} against {scatter:?}");
}

#[test]
fn packed_covers_65_percent_of_a_desk() {
    let mut dice = Dice::new(1);
    let sizes = (0..200).map(|_| [(); 2].map(|()| dice.between(0.08, 0.3) as f32));
    let pieces = sizes.enumerate().map(|(index, [x, z])| Piece::new(format!("Box/{index}"), pieces::block(x, 0.1, z)));
    let sets = vec![pieces::set(), Set { name: "boxes".into(), pieces: pieces.collect() }];
    let rule = file("a", "", "{ ID = 'a', ON = 'Desk', LAYOUT = 'packed', PROPS = { { LEAD = 'Box' } } }");
    let library = try_library(sets, &[vec![rule]]).unwrap();
    let mut covered = 0.0;
    for dresser in seeds(&library, &alone("Desk/Plain"), 100) {
        assert_sound(&dresser);
        let areas =
            dresser.placements().map(|it| it.piece().mesh.load().unwrap().bounds().plan().size().element_product());
        covered += areas.sum::<f32>() / 1.28 / 100.0;
    }
    assert!(covered >= 0.65, "{covered}");
}
