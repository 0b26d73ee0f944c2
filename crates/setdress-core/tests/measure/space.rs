//! Bulk and pitch.

use setdress_core::geometry::{Aabb, Mesh};
use setdress_core::glam::{Mat3, Vec3};
use setdress_core::measure::{bulk, pitch};

use crate::contract::{hits, spots};
use crate::models::*;

fn bowl() -> Mesh {
    turned(&[[0., 0.], [4., 0.], [8., 3.], [10., 7.], [9.6, 7.], [7.7, 3.2], [3.9, 0.4], [0., 0.4]])
}

fn holds_point(boxes: &[Aabb], point: Vec3) -> bool {
    boxes.iter().any(|one| one.grown(Vec3::splat(1e-6)).holds(Aabb::around([point])))
}

#[test]
fn a_box_is_its_own_bulk() {
    let bounds = block([3., 90., 5., 71., -20., 33.]);
    assert_eq!(bulk(&Mesh::cuboid(bounds)), [bounds]);
}

#[test]
fn bulk_holds_every_triangle() {
    let askew = Mat3::from_cols(Vec3::new(0.8, 0.2, 0.6), Vec3::Y, Vec3::new(-0.6, 0.1, 0.8));
    for mesh in [table(), hutch_desk(), bowl(), sofa().mapped(askew), hutch_desk().mapped(askew)] {
        let boxes = bulk(&mesh);
        assert!(boxes.len() <= 64);
        for [a, b, c] in mesh.triangles() {
            assert!([a, b, c, a.lerp(b, 0.3), (a + b + c) / 3.0].iter().all(|&point| holds_point(&boxes, point)));
        }
    }
}

#[test]
fn bulk_fills_solids_even_with_no_bottom() {
    let boxes = bulk(&turned(&[[40., 0.], [40., 60.], [0., 90.]]));
    for spot in spots(block([-27., 27., 0., 0., -27., 27.]).plan()).take(200) {
        assert!([0.01, 0.3, 0.59].iter().all(|&y| holds_point(&boxes, Vec3::new(spot.x, y, spot.y))), "{spot}");
    }
}

#[test]
fn bulk_leaves_free_the_space_over_a_seat_and_under_a_table() {
    let boxes = bulk(&with(legs(), &[[0., 120., 42., 45., 0., 80.], [0., 120., 45., 90., 0., 4.]]));
    for free in [[12., 108., 45.1, 100., 8., 80.], [12., 108., 0., 41.9, 0., 80.]] {
        assert!(!boxes.iter().any(|one| one.meets(block(free))), "{boxes:?}");
    }
    assert!(boxes.iter().any(|one| one.max.y == 0.45));
}

#[test]
fn books_and_mugs_stack_at_their_height() {
    assert_eq!(pitch(&blocks(&[[0., 15., 1., 4., 0., 22.]])), 0.04 - 0.01);
    assert_eq!(pitch(&turned(&[[0., 0.], [4., 0.], [4., 5.], [4., 9.]])), 0.09);
}

#[test]
fn bowls_nest() {
    let mesh = bowl();
    let extent = |radius: f32| {
        let heights: Vec<f32> = hits(mesh.triangles(), Vec3::new(radius, 0.0, 1e-6), Vec3::Y).collect();
        heights.iter().fold(0.0_f32, |most, a| heights.iter().fold(most, |most, b| most.max(a - b)))
    };
    let truth = (0..1000).map(|i| extent(i as f32 / 10_000.0)).fold(0.0, f32::max);
    assert!(truth < 0.02 && (truth..truth + 0.0005).contains(&pitch(&mesh)), "{truth} {}", pitch(&mesh));
}
