//! Checks what a level promises against the triangles, by brute force.

use setdress_core::geometry::{Mesh, Rect};
use setdress_core::glam::{DVec3, Vec2, Vec3};
use setdress_core::measure::Level;

/// The points of an even sequence over `bounds`.
pub fn spots(bounds: Rect) -> impl Iterator<Item = Vec2> {
    (1..).map(move |i| bounds.min + bounds.size() * (Vec2::new(0.754_877_7, 0.569_840_3) * i as f32).fract())
}

/// How far along a line each of the triangles is that it passes through.
pub fn hits(triangles: impl Iterator<Item = [Vec3; 3]>, from: Vec3, way: Vec3) -> impl Iterator<Item = f32> {
    triangles.filter_map(move |corners| {
        let ([a, b, c], way) = (corners.map(|corner| corner.as_dvec3() - from.as_dvec3()), way.as_dvec3());
        let sides = DVec3::from([(a, b), (b, c), (c, a)].map(|(p, q)| p.cross(q).dot(way)));
        let is_inside = sides.min_element() >= 0.0 || sides.max_element() <= 0.0;
        (is_inside && sides.element_sum().abs() > 1e-12).then(|| (a.cross(b).dot(c) / sides.element_sum()) as f32)
    })
}

/// Panics unless points all over each level are carried, free up to the ceilings and, with `in_view`, can be seen.
pub fn check(name: &str, mesh: &Mesh, levels: &[Level], in_view: bool) {
    assert!(levels.is_sorted_by(|a, b| a.y >= b.y), "{name}: not highest first");
    let mains = levels.iter().filter(|level| level.main && !level.enclosed).count();
    assert_eq!(mains, usize::from(levels.iter().any(|level| !level.enclosed)), "{name}: main levels");
    for level in levels {
        let spots = spots(level.region.bounds()).take(2000).filter(|&spot| level.region.contains(spot));
        for (index, spot) in spots.take(60).enumerate() {
            let at = Vec3::new(spot.x, level.y, spot.y);
            let column = |offset: Vec3| hits(mesh.triangles(), at + offset, Vec3::Y);
            let over = level.ceilings.iter().filter(|ceiling| ceiling.over.holds(Rect { min: spot, max: spot }));
            let free = over.map(|ceiling| ceiling.clearance).fold(f32::INFINITY, f32::min);
            assert!(!column(Vec3::ZERO).any(|y| y > 0.0001 && y < free - 0.0001), "{name}: cut over {at}");
            let carries = |offset, depth: f32| column(offset).any(|y| (-depth..0.0001).contains(&y));
            let spans = |way: Vec3, depth| carries(way, depth) && carries(-way, depth);
            let is_carried =
                carries(Vec3::ZERO, 0.015) || [Vec3::X, Vec3::Z].iter().any(|&way| spans(way * 0.008, 0.015));
            // Where two grooves cross, a prop rests on the corners between them.
            let is_touching = carries(Vec3::ZERO, 0.003)
                || [Vec3::X, Vec3::Z, Vec3::X + Vec3::Z]
                    .iter()
                    .any(|&way| [0.004, 0.008, 0.012].iter().any(|&reach| spans(way * reach, 0.003)));
            let is_at_edge = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y]
                .iter()
                .any(|&way| !level.region.contains(spot + way * 0.012));
            assert!(is_at_edge || is_carried && is_touching, "{name}: nothing under {at}");
            if in_view && index < 6 && free.is_finite() && !level.enclosed && !is_at_edge {
                let eye = at + Vec3::Y * [0.002, free.min(0.9) / 2.0][index % 2];
                assert!(is_in_view(mesh, eye), "{name}: {eye} is hidden");
            }
        }
    }
}

/// Whether 2% of upward directions are free.
fn is_in_view(mesh: &Mesh, eye: Vec3) -> bool {
    let is_free = |i: &u16| {
        let (y, turn) = (f32::from(*i) / 256.0, f32::from(*i) * 2.399_963);
        let way = Vec3::new(libm::cosf(turn), 0.0, libm::sinf(turn)) * (1.0 - y * y).sqrt() + Vec3::Y * y;
        let opaque = mesh.opaque.iter().map(|face| face.map(|i| mesh.positions[i as usize]));
        !hits(opaque, eye, way).any(|distance| distance > 0.0)
    };
    (0..256).filter(is_free).nth(5).is_some()
}
