//! The massing of shells, and what is refused.

use setdress_core::{
    Problem,
    geometry::{Region, Turn},
    glam::{Vec2, Vec3Swizzles, vec2},
    outdoors::massing::{Massing, distance},
    place::Rng,
    scene::{Dormer, Opening, OpeningKind, Roof, Shell},
};

type Points = &'static [[i8; 2]];

const BOX: Points = &[[-4, -3], [4, -3], [4, 3], [-4, 3]];
const L: Points = &[[0, 0], [10, 0], [10, 9], [6, 9], [6, 6], [0, 6]];
const T: Points = &[[0, 0], [12, 0], [12, 5], [8, 5], [8, 10], [4, 10], [4, 5], [0, 5]];
const U: Points = &[[0, 0], [14, 0], [14, 10], [10, 10], [10, 4], [4, 4], [4, 10], [0, 10]];
const ROOFS: [Roof; 3] = [Roof::Flat, Roof::Gable, Roof::Hip];

/// At 45 degrees, so that a roof rises as far as it runs.
fn shell(points: Points, roof: Roof) -> Shell {
    let outline = Vec::from_iter(points.iter().map(|&[x, z]| vec2(x.into(), z.into())));
    Shell { pitch: 45.0, ..Shell::new(outline, 5.0, roof) }
}

fn window(wall: usize, along: f32, sill: f32) -> Opening {
    Opening { id: "pane".into(), kind: OpeningKind::Window, wall, along, sill, size: Vec2::ONE, drawn: true }
}

fn dormer(wall: usize) -> Dormer {
    Dormer { id: "attic".into(), wall, along: 3.0, width: 1.2 }
}

fn rise(massing: &Massing, point: Vec2) -> f32 {
    massing.roof_at(point).unwrap() - 5.0 - Massing::ROOF_THICKNESS
}

#[test]
fn each_roof_has_its_shape_in_either_winding() {
    for (roof, reversed) in ROOFS.into_iter().flat_map(|roof| [(roof, false), (roof, true)]) {
        let mut shell = shell(BOX, roof);
        if reversed {
            shell.outline.reverse();
        }
        shell.outline.push(shell.outline[0]);
        shell.openings.push(window(0, 1.0, 1.0));
        let massing = Massing::of_shell(&shell).unwrap();
        assert_eq!(massing.walls.len(), 4);
        for wall in &massing.walls {
            assert!(wall.turn.front().abs_diff_eq(wall.centre.normalize(), 1e-6));
            let gable = if roof == Roof::Gable && wall.length == 6.0 { 3.0 } else { 0.0 };
            assert!((wall.gable - gable).abs() < 1e-3 && wall.heights[1] == 5.0, "{wall:?}");
            assert_eq!(wall.sheltered, roof != Roof::Flat);
        }
        assert_eq!(massing.openings[0].at.xz(), vec2(-3.0, if reversed { 3.0 } else { -3.0 }));
        assert_eq!((massing.wings.len(), massing.wings[0].turn.right().x.abs()), (1, 1.0));
        if roof == Roof::Flat {
            assert_eq!((massing.roof_at(Vec2::ZERO), massing.roof_at(vec2(0.0, 3.2))), (Some(5.0), None));
        } else {
            let end = if roof == Roof::Gable { 3.0 } else { 0.5 };
            for (point, expected) in [(Vec2::ZERO, 3.0), (vec2(3.5, 0.0), end), (vec2(0.0, 3.3), -0.3)] {
                assert!((rise(&massing, point) - expected).abs() < 1e-3, "{roof:?} at {point}");
            }
            assert!(massing.wings[0].core.abs_diff_eq(vec2(4.0, 3.0), 1e-3));
            assert_eq!(massing.solids.len(), 4);
        }
    }
}

#[test]
fn every_wing_has_a_ridge_and_ends_in_a_gable() {
    for (points, wings, gables) in [(L, 2, 2), (T, 2, 3), (U, 3, 2)] {
        for roof in [Roof::Gable, Roof::Hip] {
            let massing = Massing::of_shell(&shell(points, roof)).unwrap();
            assert_eq!(massing.wings.len(), wings, "{points:?}");
            let count = massing.walls.iter().filter(|wall| wall.gable > 0.0).count();
            assert_eq!(count, if roof == Roof::Gable { gables } else { 0 }, "{points:?}");
            for wing in &massing.wings {
                let ridge = [-1.0, 1.0].map(|side| rise(&massing, wing.centre + wing.turn.right() * side * 1.9));
                assert!(ridge.iter().any(|rise| (rise - wing.core.y).abs() < 1e-3), "{wing:?} of {points:?}");
            }
        }
    }
}

#[test]
fn any_outline_is_roofed_with_no_gap_or_step() {
    for seed in 0..300 {
        let (mut rng, count) = (Rng::new(seed), 4 + seed % 11);
        let point = |index| {
            let degrees = (index as f32 + rng.between(0.0, 0.8)) * 360.0 / count as f32;
            Turn::degrees(degrees).front() * rng.between(2.0, 9.0)
        };
        let shell = Shell::new(Vec::from_iter((0..count).map(point)), 4.0, ROOFS[seed as usize % 3]);
        let (massing, region) = (Massing::of_shell(&shell).unwrap(), Region::polygon(shell.outline));
        for _ in 0..400 {
            let point = vec2(rng.between(-9.0, 9.0), rng.between(-9.0, 9.0));
            let from_walls = region.edges().map(|edge| distance(point, edge)).fold(f32::MAX, f32::min);
            if region.contains(point) && from_walls > 0.4 {
                let [here, near] = [point, point + 0.02].map(|point| massing.roof_at(point).unwrap_or(0.0));
                assert!(here > 3.999 && (here - near).abs() < 0.03, "seed {seed} at {point}: {here}, {near}");
            } else if from_walls > 1.0 {
                assert_eq!(massing.roof_at(point), None, "seed {seed} at {point}");
            }
        }
    }
}

#[test]
fn a_dormer_stands_out_of_the_roof_and_a_window_may_be_in_a_gable() {
    let shell = Shell { dormers: vec![dormer(2)], openings: vec![window(1, 3.0, 6.0)], ..shell(BOX, Roof::Gable) };
    let massing = Massing::of_shell(&shell).unwrap();
    let dormers = Vec::from_iter(massing.solids.iter().filter(|solid| solid.on_roof));
    let point = vec2(1.0, 2.4);
    assert!(dormers.len() == 1 && dormers[0].region.contains(point));
    assert!(dormers[0].heights[1] > massing.roof_at(point).unwrap() + 1.0);
}

#[test]
fn an_impossible_shell_is_refused_by_place_and_cause() {
    let house = || shell(BOX, Roof::Gable);
    let with = |openings: &[Opening]| Shell { openings: openings.into(), ..house() };
    let outlined = |points| shell(points, Roof::Hip);
    let pane = window(0, 1.0, 1.0);
    let cases = [
        (outlined(&[[0, 0], [1, 0], [0, 0]]), "outline: an outline needs from 3 to 256 points, and this has 2"),
        (Shell { outline: (0..300).map(|x| vec2(x as f32, 0.0)).collect(), ..house() }, "this has 300"),
        (outlined(&[[0, 0], [4, 4], [4, 0], [0, 4]]), "outline[2]: the outline crosses itself"),
        (outlined(&[[0, 0], [4, 0], [4, 4], [2, 0], [0, 4]]), "crosses itself"),
        (outlined(&[[0, 0], [4, 0], [2, 0], [2, 4]]), "crosses itself"),
        (outlined(&[[0, 0], [1, 1], [3, 3]]), "outline: the outline has no area"),
        (outlined(&[[0, 0], [4, 0], [4, 0], [0, 4]]), "outline[2]: point 2 of the outline repeats point 1"),
        (Shell::new([Vec2::ZERO, Vec2::X, Vec2::NAN], 3.0, Roof::Hip), "outline[2]: point 2"),
        (Shell::new([Vec2::ZERO, Vec2::X * 2e3, Vec2::Y], 3.0, Roof::Hip), "not within 1000 m"),
        (Shell { height: 0.0, ..house() }, "height: `height` is 0"),
        (Shell { footing: f32::NAN, ..house() }, "footing: `footing` is NaN"),
        (Shell { pitch: 90.0, ..house() }, "pitch: `pitch` is 90"),
        (Shell { style: Some("stoen".into()), ..house() }, "style: there is no style `stoen` (did you mean `stone`?)"),
        (with(&[window(4, 1.0, 1.0)]), "openings[0].wall: opening `pane` is on wall 4"),
        (with(&[window(0, 7.8, 1.0)]), "openings[0].along: opening `pane` is off its wall"),
        (with(&[window(0, f32::NAN, 1.0)]), "openings[0].along"),
        (with(&[window(0, 1.0, 4.5)]), "openings[0].sill: opening `pane` is off its wall"),
        (with(&[window(1, 1.0, 6.0)]), "openings[0].sill"),
        (with(&[Opening { size: Vec2::X, ..pane.clone() }]), "openings[0].size"),
        (with(&vec![pane.clone(); 2]), "openings[1].id: opening `pane` has the id of an earlier one"),
        (with(&vec![pane; 1001]), "openings: there are 1001 openings"),
        (Shell { dormers: vec![dormer(1)], ..house() }, "dormers[0].wall: dormer `attic` is over a gable end"),
        (Shell { dormers: vec![dormer(0)], ..shell(BOX, Roof::Flat) }, "dormer `attic` is on a flat roof"),
        (Shell { dormers: vec![Dormer { width: -1.0, ..dormer(0) }], ..house() }, "dormers[0].width"),
    ];
    for (shell, expected) in cases {
        let message = Massing::of_shell(&shell).as_ref().map_err(Problem::to_string).expect_err(expected);
        assert!(message.contains(expected), "{message}");
    }
}
