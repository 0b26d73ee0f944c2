//! How a model happens to be stored changes nothing that matters.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use setdress_core::geometry::Mesh;
use setdress_core::glam::Vec3;
use setdress_core::measure::{Purpose, bulk, levels, pitch};

use crate::models::*;

fn furniture() -> impl Strategy<Value = Mesh> {
    prop::sample::select(vec![
        table(),
        bookcase(),
        hutch_desk(),
        sink(70.),
        open_box(Mesh::default(), 1., 35.),
        cupboard(),
        sofa(),
    ])
}

/// The same surface, with each face treated as its number says.
fn restored(mesh: &Mesh, numbers: &[u8], flips: bool) -> Mesh {
    let mut faces: Vec<(u8, [Vec3; 3])> = Vec::new();
    for ([a, b, c], &number) in mesh.triangles().zip(numbers.iter().cycle()) {
        let (split, inner) = (a.midpoint(b), (a + b + c) / 3.0);
        let pieces = match number % 6 {
            0 => vec![[b, c, a], [a, b, c]],
            1 => vec![[a, split, c], [split, b, c]],
            2 => vec![[a, b, inner], [b, c, inner], [c, a, inner]],
            3 if flips => vec![[a, c, b]],
            4 if flips => vec![[a, b, c], [a, c, b]],
            _ => vec![[a, b, c]],
        };
        faces.extend(pieces.into_iter().map(|piece| (number, piece)));
    }
    faces.sort_by_key(|face| face.0);
    let opaque = (0..faces.len() as u32).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
    Mesh { positions: faces.into_iter().flat_map(|face| face.1).collect(), opaque, glass: Vec::new() }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn pivot_order_winding_and_subdivision_do_not_matter(
        mesh in furniture(),
        pivot in prop::array::uniform3(-20.0_f32..20.0),
        numbers in prop::collection::vec(any::<u8>(), 1..50),
        flips: bool,
    ) {
        let mut changed = restored(&mesh, &numbers, flips);
        changed.positions.iter_mut().for_each(|position| *position += Vec3::from(pivot));
        let (before, after) = (levels(&mesh, Purpose::Host), levels(&changed, Purpose::Host));
        prop_assert_eq!(before.len(), after.len(), "{} from {}", summary(&after), summary(&before));
        for (a, b) in before.iter().zip(&after) {
            prop_assert!((a.y + pivot[1] - b.y).abs() < 1e-4 && (a.region.area() - b.region.area()).abs() < 1e-3);
            prop_assert_eq!((a.main, a.enclosed, a.ceilings.len()), (b.main, b.enclosed, b.ceilings.len()));
            prop_assert_eq!(a.region.edges().count(), b.region.edges().count());
            prop_assert!((a.headroom.unwrap_or(9.0) - b.headroom.unwrap_or(9.0)).abs() < 1e-4);
        }
        prop_assert!((pitch(&mesh) - pitch(&changed)).abs() < 0.0005);
    }

    #[test]
    fn levels_are_sound_on_any_heap_of_boxes(
        heap in prop::collection::vec((prop::array::uniform3(0.0_f32..80.0), prop::array::uniform3(0.0_f32..1.0)), 1..12),
        shear in -0.5_f32..0.5,
    ) {
        let size = |share: f32| 90.0 * share * share;
        let heap: Vec<Block> = heap.iter().map(|&([x, y, z], [w, h, d])| [x, x + size(w), y, y + size(h), z, z + size(d)]).collect();
        let mut mesh = with(table(), &heap);
        mesh.positions.iter_mut().for_each(|position| position.z += shear * position.x);
        prop_assert!(!measured(&mesh, Purpose::Host).is_empty());
        prop_assert!(bulk(&mesh).len() <= 64);
    }
}
