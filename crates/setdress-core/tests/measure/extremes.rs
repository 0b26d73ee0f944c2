//! Meshes that are empty, broken, tiny, huge or dense.

use setdress_core::geometry::Mesh;
use setdress_core::glam::{Mat3, Vec3};
use setdress_core::measure::{Purpose, bulk, levels, pitch};

use crate::models::*;

/// Measures in every way, and sums up the levels as a host.
fn survive(mesh: &Mesh) -> String {
    assert!(bulk(mesh).len() <= 64 && pitch(mesh) >= 0.0);
    assert!(levels(mesh, Purpose::Carrier).iter().all(|level| level.region.area() > 0.0));
    summary(&levels(mesh, Purpose::Host))
}

#[test]
fn nothing_points_and_lines_have_no_levels() {
    assert_eq!((bulk(&Mesh::default()), pitch(&Mesh::default())), (vec![], 0.0));
    for scale in [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::new(1.0, 1.0, 0.0)] {
        assert_eq!(survive(&table().mapped(Mat3::from_diagonal(scale))), "");
    }
    assert_eq!(survive(&Mesh::default()), "");
}

#[test]
fn broken_faces_are_ignored() {
    let mut mesh = table();
    let count = mesh.positions.len() as u32;
    mesh.positions.extend([Vec3::NAN, Vec3::INFINITY]);
    mesh.opaque.extend([[0, 1, count], [0, 1, count + 1], [0, 1, u32::MAX], [3, 3, 3]]);
    assert_eq!(survive(&mesh), "75*");
}

#[test]
fn any_scale_and_pivot_is_survived() {
    let scaled = |mesh: Mesh, by: f32| survive(&mesh.mapped(Mat3::from_diagonal(Vec3::splat(by))));
    assert_eq!(scaled(bookcase(), 100.0), "12000* 8200 4200 800");
    assert!(scaled(turned(&[[0., 0.], [50., 0.], [50., 75.], [0., 75.]]), 100.0).starts_with("7500*"));
    for by in [1e-30, 0.001, 1e4, 1e30, 1e38] {
        assert_eq!(scaled(bookcase(), by), "");
    }
    for pivot in [3e3, 1e6, 1e30] {
        let mut mesh = hutch_desk();
        mesh.positions.iter_mut().for_each(|position| *position += pivot);
        assert!(survive(&mesh).contains('*') || pivot > 1e4);
    }
}

#[test]
fn a_million_triangles_give_the_same_top() {
    let levels = levels(&scanned_table(710, |_| 0.0), Purpose::Host);
    assert_eq!((summary(&levels), levels[0].region.edges().count()), ("75*".into(), 4));
}

#[test]
fn a_tangle_is_survived() {
    let scatter = |i: u32| (Vec3::new(0.819_172_5, 0.671_043_6, 0.549_700_5) * (i * i % 10_007) as f32).fract();
    assert!(!survive(&with_sheet(Mesh::default(), [40, 40], |column, row| scatter(row * 41 + column))).contains('('));
}
