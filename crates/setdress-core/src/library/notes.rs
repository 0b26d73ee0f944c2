//! Measurements that outlive a run.
//!
//! A page is a seal and then one answer. The seal is a hash of the answer, the triangles and the engine's source, so a
//! page that is stale or torn is never used. A mod can forge a seal, so an answer is also checked against its piece's
//! bounds.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    content::{Notebook, Piece},
    geometry::{Aabb, Mesh, Rect, Region, Turn},
    measure::Level,
    outdoors::massing::{Massing, Slope, Solid, Wall},
    random::Key,
};

/// The most bytes in a page. A greater answer is measured each time.
const PAGE_LIMIT: usize = 1 << 20;
/// How far past the bounds of its piece an answer may reach, in metres.
const SLACK: f32 = 2.0;

/// One piece's part of a notebook.
#[derive(Debug)]
pub(super) struct Notes(Option<Kept>);

#[derive(Debug)]
struct Kept {
    notebook: Arc<dyn Notebook>,
    /// Tells apart pieces that share a model. It stays the same when the model changes, so new pages replace old ones.
    piece: Key,
    triangles: Key,
}

impl Notes {
    /// `mesh` is in the piece's frame.
    pub fn new(piece: &Piece, mesh: &Mesh) -> Self {
        Self(piece.mesh.notebook().map(|notebook| {
            let source = Key::of(env!("SETDRESS_SOURCE")).with(mesh.opaque.len() as u64);
            let corners = mesh.positions.iter().map(|position| position.to_array().map(f32::to_bits));
            let triangles = corners.chain(mesh.opaque.iter().chain(&mesh.glass).copied()).fold(source, with_three);
            let piece = with_three(Key(piece.front as u64), piece.scale.to_array().map(f32::to_bits));
            Kept { notebook: notebook.clone(), piece, triangles }
        }))
    }

    /// What `measure` says of a copy of the piece that is scaled by `scale`, and then has `bounds`.
    pub fn answer<T: Answer>(&self, question: &str, scale: Vec3, bounds: Aabb, measure: impl FnOnce() -> T) -> T {
        let Some(Kept { notebook, piece, triangles }) = &self.0 else { return measure() };
        let topic = with_three(piece.and(Key::of(question)), scale.to_array().map(f32::to_bits));
        let seal = |body: &[u8]| body.iter().fold(triangles.and(topic), |key, &byte| key.with(byte.into())).0;
        let read = |page: Vec<u8>| {
            let (head, body) = page.split_first_chunk().filter(|_| page.len() <= PAGE_LIMIT)?;
            let answer: T = postcard::from_bytes((u64::from_le_bytes(*head) == seal(body)).then_some(body)?).ok()?;
            answer.lies_within(bounds.min.abs().max(bounds.max.abs()).length() + SLACK).then_some(answer)
        };
        notebook.recall(topic.0).into_iter().find_map(read).unwrap_or_else(|| {
            let answer = measure();
            let body = postcard::to_vec(&answer).expect("an answer is plain data");
            notebook.note(topic.0, [&seal(&body).to_le_bytes()[..], &body].concat());
            answer
        })
    }
}

fn with_three(key: Key, [a, b, c]: [u32; 3]) -> Key {
    key.with(u64::from(a) << 32 | u64::from(b)).with(c.into())
}

/// Something that is measured of a mesh.
pub(super) trait Answer: Serialize + DeserializeOwned {
    /// Whether it is well formed, and no further from the pivot than `reach`. A NaN is not.
    fn lies_within(&self, reach: f32) -> bool;
}

/// A height or a length, which may span the piece.
impl Answer for f32 {
    fn lies_within(&self, reach: f32) -> bool {
        self.abs() <= 2.0 * reach
    }
}

impl Answer for Vec2 {
    fn lies_within(&self, reach: f32) -> bool {
        self.x.lies_within(reach) && self.y.lies_within(reach)
    }
}

impl Answer for Vec3 {
    fn lies_within(&self, reach: f32) -> bool {
        self.xz().lies_within(reach) && self.y.lies_within(reach)
    }
}

impl Answer for Turn {
    fn lies_within(&self, _: f32) -> bool {
        self.front().is_normalized()
    }
}

impl<T: Answer> Answer for Vec<T> {
    fn lies_within(&self, reach: f32) -> bool {
        self.iter().all(|answer| answer.lies_within(reach))
    }
}

impl<T: Answer> Answer for Option<T> {
    fn lies_within(&self, reach: f32) -> bool {
        self.iter().all(|answer| answer.lies_within(reach))
    }
}

impl<A: Answer, B: Answer> Answer for (A, B) {
    fn lies_within(&self, reach: f32) -> bool {
        self.0.lies_within(reach) && self.1.lies_within(reach)
    }
}

impl Answer for Aabb {
    fn lies_within(&self, reach: f32) -> bool {
        (self.min, self.max).lies_within(reach)
    }
}

impl Answer for Region {
    fn lies_within(&self, reach: f32) -> bool {
        !self.rings.is_empty() && self.rings.iter().all(|ring| ring.len() >= 3 && ring.lies_within(reach))
    }
}

impl Answer for Level {
    fn lies_within(&self, reach: f32) -> bool {
        let overhead = |Rect { min, max }, clearance: f32| ((min, max), clearance).lies_within(reach);
        (self.y, self.headroom).lies_within(reach)
            && self.region.lies_within(reach)
            && self.ceilings.iter().all(|ceiling| overhead(ceiling.over, ceiling.clearance))
    }
}

impl Answer for Massing {
    fn lies_within(&self, reach: f32) -> bool {
        let solid = |Solid { region, heights, .. }: &Solid| {
            region.lies_within(reach) && Vec2::from(*heights).lies_within(reach)
        };
        let wall = |&Wall { centre, turn, length, heights, gable, .. }: &Wall| {
            ((centre, turn), (Vec2::from(heights), (length, gable))).lies_within(reach)
        };
        self.solids.iter().all(solid)
            && self.walls.iter().all(wall)
            && self.slopes.iter().all(|Slope { corners }| corners.len() >= 3 && corners.lies_within(reach))
            && self.wings.iter().all(|wing| ((wing.centre, wing.turn), (wing.core, wing.round)).lies_within(reach))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;
    use crate::content::MeshSource;

    #[derive(Debug, Default)]
    struct Pages(Mutex<Vec<Vec<u8>>>);

    impl Notebook for Pages {
        fn recall(&self, _: u64) -> Vec<Vec<u8>> {
            self.0.lock().unwrap().clone()
        }

        fn note(&self, _: u64, page: Vec<u8>) {
            self.0.lock().unwrap().push(page);
        }
    }

    #[test]
    fn a_page_is_used_only_if_it_is_whole_and_of_these_triangles_and_stays_near_them() {
        let pages = Arc::new(Pages::default());
        let ask = |height, measured: f32| {
            let mesh = Mesh::cuboid(Aabb { min: Vec3::ZERO, max: Vec3::new(1.0, height, 1.0) });
            let piece = Piece::new("Box", MeshSource::from(mesh.clone()).noted_in(pages.clone()));
            Notes::new(&piece, &mesh).answer("pitch", Vec3::ONE, mesh.bounds(), || measured)
        };
        assert_eq!([ask(1.0, 0.1), ask(1.0, 0.2), ask(1.5, 0.3)], [0.1, 0.1, 0.3]);

        pages.0.lock().unwrap()[0][8] ^= 1;
        assert_eq!(ask(1.0, 0.4), 0.4);

        for forged in [f32::NAN, 1e9] {
            pages.0.lock().unwrap().clear();
            ask(1.0, forged);
            assert_eq!(ask(1.0, 0.5), 0.5);
        }
    }
}
