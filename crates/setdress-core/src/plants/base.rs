//! What grows along the foot of a wall.

use glam::{Vec2, Vec3};

use super::{
    bed::{Bed, any_yaw},
    scope::Scope,
    sowing::Sowing,
    walls::Walls,
};
use crate::random::Key;

/// The depth of the strip that a rule's density is counted over, in metres.
const STRIP: f32 = 0.5;
/// Surroundings are read once in this length of wall.
const STRETCH: f32 = 2.0;

pub(super) fn grow(scope: &Scope, bed: &mut Bed, walls: &Walls, sowing: &Sowing, key: Key) {
    let mut number = 0;
    for face in &walls.faces {
        let spots = (face.wall.length * STRIP * sowing.density).ceil() as u32;
        if !bed.affords(spots as usize) {
            return;
        }
        let (mut stretch, mut favour) = (None, 0.0);
        for spot in 0..spots {
            number += 1;
            let mut rng = key.with(number.into()).rng();
            let [shift, roll, thinning, _] = rng.units();
            let along = face.wall.length * (spot as f32 + shift) / spots as f32 - face.half();
            let here = Some(((along + face.half()) / STRETCH) as u32);
            if stretch != here {
                let Some(foot) = face.footing(scope, along) else { continue };
                let around = face.around(scope, Vec2::new(along, foot + 0.3));
                (stretch, favour) = (here, sowing.favour(&around, f32::MIN, || scope.slope(face.plan(along, 0.0))));
            }
            // The cheapest refusals come first. The odds are never above the favour.
            if !bed.keeps(thinning) || roll >= favour {
                continue;
            }
            let drift = sowing.drift(key, face.plan(along, 0.0).as_dvec2());
            if roll >= sowing.odds(drift, favour) || face.footing(scope, along).is_none() {
                continue;
            }
            let seedling = sowing.seedling(&mut rng, drift);
            let variety = &sowing.varieties[seedling.variety];
            let (radius, height) = (variety.radius * seedling.share(), variety.height() * seedling.share());
            // Most hug the wall.
            let out = STRIP * rng.units()[..3].iter().product::<f32>();
            let point = face.plan(along, (radius - 0.1).max(0.08) + out);
            let Some(root) = scope.ground(point).map(|y| Vec3::new(point.x, y, point.y)) else { continue };
            if scope.is_clear(root, radius, height) && scope.shore(point) > 0.0 {
                bed.plant(variety, seedling, number, root, any_yaw(&mut rng));
            }
        }
    }
}
