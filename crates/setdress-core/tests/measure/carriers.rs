//! Props that carry others.

use setdress_core::geometry::Mesh;
use setdress_core::measure::Purpose;

use crate::models::*;

fn heights(mesh: &Mesh) -> String {
    summary(&measured(mesh, Purpose::Carrier))
}

#[test]
fn thin_and_small_things_carry() {
    let paper = measured(&blocks(&[[0., 21., 0., 0.02, 0., 29.7]]), Purpose::Carrier);
    assert_eq!(paper.iter().map(|level| level.y).collect::<Vec<_>>(), [0.02 / 100.0]);
    assert_eq!(heights(&turned(&[[0., 0.], [1.2, 0.], [1.2, 0.3], [0., 0.3]])), "0.3*");
    assert_eq!(heights(&blocks(&[[0., 15., 0., 4., 0., 22.]])), "4*");
}

#[test]
fn the_well_of_a_plate_is_main_and_not_its_rim() {
    let plate = turned(&[[0., 0.], [7., 0.], [12., 1.6], [12., 2.], [8., 2.], [6., 0.5], [0., 0.5]]);
    assert_eq!(heights(&plate), "2 0.5*");
}

#[test]
fn sunken_floors_carry() {
    assert_eq!(heights(&turned(&[[0., 0.], [2.5, 0.], [2.5, 16.], [2.2, 16.], [2.2, 0.4], [0., 0.4]])), "0.4*");
    assert_eq!(heights(&open_box(Mesh::default(), 1., 6.)), "1*");
}

#[test]
fn a_round_bowl_carries_at_its_bottom() {
    for radius in [8.0_f32, 25.0] {
        let arc = |lift: f32| (0..=16).map(move |i| i as f32 / 2.0).map(move |r| [r, lift + r * r / 2.0 / radius]);
        let levels = measured(&turned(&arc(0.0).chain(arc(0.5).rev()).collect::<Vec<_>>()), Purpose::Carrier);
        let main = levels.iter().find(|level| level.main).unwrap();
        assert!(holds(main, 0., 0.) && (0.005..0.008).contains(&main.y), "{radius}: {levels:?}");
    }
}
