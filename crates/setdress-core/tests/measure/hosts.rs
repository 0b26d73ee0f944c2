//! One test for each kind of furniture and each fault of modelling.

use setdress_core::geometry::Mesh;
use setdress_core::glam::{Mat3, Vec3};
use setdress_core::measure::{Level, Purpose, main_level};

use crate::models::*;

#[track_caller]
fn expect(mesh: &Mesh, heights: &str) -> Vec<Level> {
    let levels = measured(mesh, Purpose::Host);
    assert_eq!(summary(&levels), heights);
    levels
}

#[test]
fn a_rectangular_top_is_exact() {
    let top = &expect(&table(), "75*")[0];
    assert_eq!(top.region.rings, [block([0., 120., 72., 75., 0., 80.]).plan().corners()]);
    assert_eq!((top.y, top.headroom, top.ceilings.len()), (0.75, None, 0));
}

#[test]
fn a_plain_shelf_has_four_edges_and_one_ceiling() {
    let shelf = &expect(&bookcase(), "120* 82 42 8")[2];
    assert_eq!((shelf.region.edges().count(), shelf.ceilings.len()), (4, 1));
    assert!(shelf.ceilings[0].over.holds(shelf.region.bounds()));
    assert!((shelf.headroom.unwrap() - 0.38).abs() < 1e-5);
    assert!((shelf.region.area() - 0.76 * 0.29).abs() < 1e-4);
}

#[test]
fn a_round_table_has_few_edges_and_its_foot_is_no_level() {
    let mesh =
        turned(&[[0., 0.], [30., 0.], [30., 3.], [4., 3.], [4., 72.], [50., 72.], [50., 74.5], [49.5, 75.], [0., 75.]]);
    let region = &expect(&mesh, "75*")[0].region;
    assert!((14..=26).contains(&region.edges().count()), "{region:?}");
    assert!(region.rings[0].iter().all(|corner| corner.length() < 0.496) && region.area() > 0.73);
}

#[test]
fn a_turned_top_keeps_most_of_its_area() {
    let mesh = table().mapped(Mat3::from_cols(Vec3::new(0.8, 0.0, 0.6), Vec3::Y, Vec3::new(-0.6, 0.0, 0.8)));
    let region = &expect(&mesh, "75*")[0].region;
    assert!(region.area() > 0.93 && region.edges().count() <= 10, "{region:?}");
}

#[test]
fn an_l_shaped_desk_leaves_out_its_notch() {
    let top = &expect(&with(table(), &[[0., 60., 72., 75., 80., 160.]]), "75*")[0];
    assert!(top.region.edges().count() == 6 && holds(top, 30., 120.) && !holds(top, 90., 120.));
}

#[test]
fn a_raised_back_does_not_lift_the_top() {
    let top = &expect(&with(table(), &[[0., 120., 75., 90., 0., 2.]]), "75*")[0];
    assert!(top.y == 0.75 && holds(top, 60., 2.1) && !holds(top, 60., 1.9));
}

#[test]
fn a_desk_is_main_under_its_hutch_and_over_its_tray() {
    let mut levels = expect(&hutch_desk(), "152 122 75* 62");
    assert!(levels[2].headroom.is_none() && levels[2].ceilings.iter().all(|ceiling| ceiling.over.max.y <= 0.32));
    assert_eq!(main_level(&levels), Some(2));
    levels.iter_mut().for_each(|level| level.enclosed = true);
    assert_eq!(main_level(&levels), None);
}

#[test]
fn a_counter_is_main_under_its_ledge() {
    expect(&blocks(&[[0., 150., 0., 90., 0., 70.], [0., 150., 90., 110., 45., 70.]]), "110 90*");
}

#[test]
fn a_built_in_lamp_makes_a_hole_and_a_ceiling() {
    let lamp = [[20., 35., 75., 77., 20., 35.], [26., 29., 77., 110., 26., 29.], [15., 50., 105., 107., 22., 28.]];
    let top = &expect(&with(table(), &lamp), "75*")[0];
    assert!(!holds(top, 22., 22.) && holds(top, 45., 25.) && top.headroom.is_none());
    assert!(top.ceilings.iter().all(|ceiling| ceiling.over.size().y < 0.1), "{top:?}");
}

#[test]
fn a_basin_is_no_level() {
    for floor in [70., 86.] {
        let top = &expect(&sink(floor), "90*")[0];
        assert!(holds(top, 30., 30.) && !holds(top, 80., 30.));
    }
    expect(&open_box(blocks(&[[20., 30., 0., 70., 15., 25.]]), 71., 85.), "");
}

#[test]
fn a_basin_on_its_own_is_known_by_its_tap_its_bowl_or_its_length() {
    let tap = [[24., 26., 15., 30., 0., 3.], [24., 26., 28., 30., 0., 14.]];
    expect(&with(open_box(Mesh::default(), 1., 15.), &tap), "");
    expect(&turned(&[[0., 0.], [12., 0.], [24., 16.], [23., 16.], [12., 1.], [0., 1.]]), "");
    expect(&open_box(Mesh::default(), 1., 50.).mapped(Mat3::from_diagonal(Vec3::new(3.4, 1.0, 1.8))), "");
}

#[test]
fn a_desk_is_main_under_a_roof_of_its_own_size_but_a_rack_has_its_top() {
    let roofed = with(table(), &[[0., 120., 75., 150., 0., 1.], [0., 120., 148., 150., 0., 80.]]);
    expect(&roofed, "150 75*");
    expect(&with(roofed, &[[2., 118., 18., 20., 2., 78.]]), "150* 75 20");
}

#[test]
fn an_armchair_has_its_seat_however_wide_its_arms() {
    let arms = [[0., 25., 0., 66., 0., 85.], [65., 90., 0., 66., 0., 85.]];
    expect(&with(blocks(&arms), &[[25., 65., 0., 44., 0., 85.]]), "66 44*");
}

#[test]
fn a_board_that_shares_its_ends_with_other_solids_is_not_hollow() {
    let walls = [[0., 6., 0., 60.], [94., 100., 0., 60.], [0., 100., 0., 6.], [0., 100., 54., 60.]];
    let rim = blocks(&walls.map(|[left, right, back, front]| [left, right, 72., 79., back, front]));
    let mesh = with(rim, &[[0., 100., 72., 78., 0., 60.], [48., 52., 0., 72., 28., 32.]]);
    assert!(measured(&mesh, Purpose::Host).iter().all(|level| level.y > 0.77));
}

#[test]
fn planks_laid_unevenly_are_one_top() {
    let tops = [(0., 75.), (16., 75.12), (32., 74.95), (48., 75.2), (64., 75.1)];
    let planks = with(legs(), &tops.map(|(z, top)| [0., 120., 72., top, z, z + 15.6]));
    assert!(expect(&planks, "75.2*")[0].region.area() > 0.94);
}

#[test]
fn crates_tray_tops_and_lipped_shelves_are_levels() {
    expect(&open_box(Mesh::default(), 1., 35.), "1*");
    expect(&open_box(blocks(&[[20., 30., 0., 60., 15., 25.]]), 61., 65.), "61*");
    expect(&with(bookcase(), &[[2., 78., 42., 52., 29., 30.]]), "120* 82 42 8");
}

#[test]
fn a_lower_shelf_is_a_level_but_stretchers_and_plinths_are_not() {
    expect(&with(table(), &[[2., 118., 18., 20., 2., 78.]]), "75* 20");
    expect(
        &with(
            table(),
            &[[2., 12., 15., 20., 2., 78.], [108., 118., 15., 20., 2., 78.], [2., 118., 15., 20., 35., 45.]],
        ),
        "75*",
    );
    expect(
        &blocks(&[[0., 70., 0., 18., 0., 70.], [25., 45., 18., 97., 25., 45.], [0., 70., 97., 100., 0., 70.]]),
        "100*",
    );
    expect(&blocks(&[[0., 80., 0., 10., 0., 80.], [10., 70., 10., 100., 10., 70.]]), "100*");
}

#[test]
fn baked_in_books_take_room_and_carry_nothing() {
    let levels =
        expect(&with(bookcase(), &[[2., 22., 42., 64., 1., 22.], [50., 72., 42., 46., 8., 24.]]), "120* 82 42 8");
    assert!(!holds(&levels[2], 12., 12.) && !holds(&levels[2], 60., 15.) && holds(&levels[2], 35., 15.));
}

#[test]
fn a_sofa_has_a_seat_and_nothing_inside() {
    expect(&sofa(), "80 45*");
}

#[test]
fn solids_that_touch_hide_no_cupboard() {
    expect(&blocks(&[0., 30., 60.].map(|y| [0., 50., y, y + 30., 0., 50.])), "90*");
}

#[test]
fn a_chair_has_a_seat_only() {
    expect(&blocks(&[[0., 45., 0., 45., 0., 45.], [0., 45., 45., 90., 0., 8.]]), "45*");
}

#[test]
fn a_gondola_shelf_is_two_parts_of_one_level() {
    let mesh =
        with(blocks(&[12., 52., 92.].map(|y| [0., 100., y - 2., y, -40., 40.])), &[[0., 100., 0., 140., -2., 2.]]);
    for level in expect(&mesh, "92* 52 12") {
        assert_eq!(level.region.rings.iter().map(Vec::len).collect::<Vec<_>>(), [4, 4]);
    }
}

#[test]
fn only_opaque_doors_enclose() {
    expect(&cupboard(), "120* (82) (42) (8)");
    expect(&with_glass(bookcase(), [0., 80., 0., 118., 30., 31.]), "120* 82 42 8");
    expect(&with_glass(legs(), [0., 120., 72., 73., 0., 80.]), "73*");
}

#[test]
fn one_height_can_be_open_and_enclosed() {
    let mesh = with(bookcase(), &[[39., 41., 0., 118., 0., 30.], [0., 40., 0., 118., 30., 32.]]);
    let levels = expect(&mesh, "120* 82 (82) 42 (42) 8 (8)");
    assert!(holds(&levels[1], 60., 15.) && !holds(&levels[1], 20., 15.) && holds(&levels[2], 20., 15.));
}

#[test]
fn the_blind_end_of_a_shelf_is_left_out() {
    let carcass = [[0., 160., 8., 10., 0., 30.], [0., 160., 35., 37., 0., 30.], [0., 160., 0., 35., 0., 1.]];
    let mesh = with(blocks(&carcass), &[[0., 1., 0., 35., 0., 30.], [0., 120., 0., 35., 29., 30.]]);
    let levels = expect(&mesh, "37* 10 (10)");
    assert!(holds(&levels[1], 140., 15.) && !holds(&levels[1], 50., 15.) && holds(&levels[2], 15., 15.));
}

#[test]
fn a_slot_too_low_to_use_is_no_level() {
    expect(&with(table(), &[[10., 110., 67., 68., 10., 70.]]), "75*");
}

#[test]
fn sheets_with_no_thickness_are_boards() {
    let sheets = with(blocks(&[30., 60., 90.].map(|y| [0., 60., y, y, 0., 30.])), &[[30., 30., 0., 90., 0., 30.]]);
    assert_eq!(expect(&sheets, "90* 60 30")[1].region.rings.len(), 2);
}

#[test]
fn narrow_gaps_and_shallow_grooves_are_spanned() {
    let planks = |gap: f32| with(legs(), &[0., 20., 40., 60.].map(|z| [0., 120., 74., 75., z, z + 20. - gap]));
    assert_eq!(expect(&planks(0.5), "75*")[0].region.edges().count(), 4);
    assert_eq!(expect(&planks(1.0), "75*")[0].region.rings.len(), 4);
    assert_eq!(expect(&with(planks(1.0), &[[0., 120., 72., 74., 0., 79.]]), "75*")[0].region.edges().count(), 4);
}

#[test]
fn the_crossing_of_two_gaps_is_a_hole() {
    let tiles = [[0., 0.], [60., 0.], [0., 40.], [60., 40.]].map(|[x, z]| [x, x + 59.5, 72., 75., z, z + 39.5]);
    let top = &expect(&with(legs(), &tiles), "75*")[0];
    assert!(holds(top, 59.7, 20.) && holds(top, 30., 39.7) && !holds(top, 59.7, 39.7));
}

#[test]
fn a_cloth_carries_props_in_place_of_the_top() {
    expect(&with(table(), &[[-1., 121., 75.4, 75.4, -1., 81.]]), "75.4*");
    let levels = expect(&with(table(), &[[0., 120., 75.2, 75.2, 30., 50.]]), "75.2 75*");
    assert!(holds(&levels[0], 60., 40.) && !holds(&levels[1], 60., 40.));
}

#[test]
fn an_uneven_top_is_one_level_at_its_crests() {
    let mesh = scanned_table(60, |at| 0.001 * libm::sinf(at.x * 20.0) * libm::cosf(at.y * 17.0));
    assert!(expect(&mesh, "75.1*")[0].region.area() > 0.9);
}

#[test]
fn a_tilted_top_is_terraced_and_a_ramp_has_no_level() {
    expect(&scanned_table(1, |at| at.x * 0.0017), "75.2*");
    let terraces = measured(&scanned_table(1, |at| at.x * 0.007), Purpose::Host);
    assert!(terraces.len() <= 4 && terraces.iter().map(|level| level.region.area()).sum::<f32>() > 0.8, "{terraces:?}");
    expect(&scanned_table(1, |at| at.x * 0.1), "");
}

#[test]
fn a_stretched_and_mirrored_table_keeps_its_top() {
    let top = &expect(&table().mapped(Mat3::from_diagonal(Vec3::new(-2.0, 0.5, 1.0))), "37.5*")[0];
    assert!((top.region.area() - 1.92).abs() < 1e-5);
}
