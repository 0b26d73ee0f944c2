//! Finds what the player points at, or asks for by name.

use glam::{DQuat, DVec3, Vec3};

use super::{Dresser, Indoor, Placed, RoomView};
use crate::{
    geometry::Aabb,
    library::{Shape, fold},
};

/// Where a ray met something.
#[derive(Clone)]
pub struct Hit<'a> {
    /// The id of the object or the furniture.
    pub id: String,
    /// The object, or `None` if the ray met furniture first.
    pub object: Option<Placed<'a>>,
    /// In the world.
    pub point: DVec3,
    /// From the ray's origin, in metres.
    pub distance: f64,
}

impl Dresser {
    /// The first object or furniture on a ray, in the entered rooms. The glass of furniture lets the ray through.
    pub fn pick(&self, origin: DVec3, direction: DVec3) -> Option<Hit<'_>> {
        let direction = direction.try_normalize()?;
        let mut best: Option<Hit> = None;
        for view in self.rooms().filter(|view| view.is_entered()) {
            let frame = view.frame();
            let ray =
                Ray { origin: frame.to_local(origin), direction: (frame.rotation().inverse() * direction).as_vec3() };
            if view.room.puts.is_empty() && !ray.meets(view.room.bounds) {
                continue;
            }
            let mut keep = |distance: Option<f32>, object: Option<_>, id: &dyn Fn() -> String| {
                if let Some(distance) =
                    distance.map(f64::from).filter(|&new| best.as_ref().is_none_or(|old| new < old.distance))
                {
                    best = Some(Hit { id: id(), object, point: origin + direction * distance, distance });
                }
            };
            // From the world to a piece's frame. Its scale stretches the direction too, so distances stay true.
            let ray_in = |shape: &Shape, (position, rotation): (DVec3, DQuat), scale: Vec3| {
                let local = |vector: DVec3| shape.facing.inverse() * ((rotation.inverse() * vector).as_vec3() / scale);
                Ray { origin: local(origin - position), direction: local(direction) }
            };
            for (fixture, furniture) in view.furniture().zip(&view.room().furniture) {
                let shape = self.shared.library.catalog[fixture.piece].loaded();
                keep(
                    ray_in(shape, (fixture.position, fixture.rotation), furniture.scale).cast(shape, false),
                    None,
                    &|| fixture.id.clone(),
                );
            }
            for placed in view.shown() {
                let shape = placed.listing().loaded();
                keep(ray_in(shape, placed.transform(), Vec3::ONE).cast(shape, true), Some(placed.into()), &|| {
                    placed.id().to_string()
                });
            }
        }
        best
    }

    /// The object nearest to a point, in the entered rooms, that is called `name`.
    ///
    /// That is its item's id or name, or whole segments of its piece's name: `Mug` finds `Product/Mug/Plain`.
    pub fn nearest(&self, name: &str, point: DVec3) -> Option<Placed<'_>> {
        let (library, segments) = (&self.shared.library, format!("/{}/", fold(name)));
        let item = library.item(name).map(|item| &item.id);
        let named: Vec<_> = library
            .pieces()
            .filter(|&piece| format!("/{}/", library.catalog[piece].folded).contains(&segments))
            .collect();
        let is_called = |placed: &Indoor| {
            named.binary_search(&placed.object.piece).is_ok() || item.is_some() && placed.item() == item
        };
        let distance = |placed: &Indoor| placed.frame.to_parent(placed.object.stance.at).distance_squared(point);
        self.rooms()
            .flat_map(RoomView::shown)
            .filter(is_called)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .map(Placed::from)
    }
}

struct Ray {
    origin: Vec3,
    direction: Vec3,
}

impl Ray {
    fn meets(&self, bounds: Aabb) -> bool {
        let slab = |axis: usize| {
            let [a, b] = [bounds.min[axis] - 1e-4, bounds.max[axis] + 1e-4]
                .map(|side| (side - self.origin[axis]) / self.direction[axis]);
            (a.min(b), a.max(b))
        };
        let (near, far) =
            (0..3).map(slab).fold((0.0f32, f32::INFINITY), |(near, far), (a, b)| (near.max(a), far.min(b)));
        near <= far
    }

    /// How far along the ray the first triangle is (Möller and Trumbore, 1997).
    fn cast(&self, shape: &Shape, glass: bool) -> Option<f32> {
        let mesh = self.meets(shape.bounds).then_some(&shape.mesh)?;
        let faces = mesh.triangles().take(if glass { usize::MAX } else { mesh.opaque.len() });
        let distances = faces.filter_map(|[a, b, c]| {
            let (across, from) = (self.direction.cross(c - a), self.origin - a);
            let (up, area) = (from.cross(b - a), (b - a).dot(across));
            let (u, v, distance) = (from.dot(across) / area, self.direction.dot(up) / area, (c - a).dot(up) / area);
            (u >= 0.0 && v >= 0.0 && u + v <= 1.0 && distance >= 0.0).then_some(distance)
        });
        distances.reduce(f32::min)
    }
}
