//! The placement step alone: boxes of 8 to 30 cm at random yaw, on one 1.6 x 0.8 m top.

use parry2d::{
    bounding_volume::{Aabb, BoundingVolume},
    math::{Pose, Vector},
    query::details::intersection_test_cuboid_cuboid,
    shape::Cuboid,
};
use setdress::{
    geometry::{Rect, Turn},
    glam::Vec2,
    place::{Board, Body, Cause, Footprint, Obstacle, Packer, Rng, Site},
};

use crate::{
    run::{Run, Target, rate},
    timing::per_unit,
};

const TOP: Vec2 = Vec2::new(1.6, 0.8);

/// How hard a top is filled.
#[derive(Clone, Copy)]
pub struct Case {
    tops: usize,
    boxes: usize,
    tries: usize,
}

/// Five boxes with 30 tries each.
pub const SPARSE: Case = Case { tops: 20_000, boxes: 5, tries: 30 };
/// 100 tries each, until ten fail in a row.
const FULL: Case = Case { tops: 300, boxes: usize::MAX, tries: 100 };

impl Case {
    /// Offers boxes to `place`, which hears whether a new top begins. Returns the boxes placed and the share covered.
    fn run(self, mut place: impl FnMut(bool, Vec2) -> bool) -> (usize, f32) {
        let (mut sizes, mut placed, mut area) = (fastrand::Rng::with_seed(7), 0, 0.0);
        for _ in 0..self.tops {
            let mut failures = 0;
            for index in 0..self.boxes {
                let half = (0.08 + 0.22 * Vec2::new(sizes.f32(), sizes.f32())) * 0.5;
                if place(index == 0, half) {
                    (placed, area, failures) = (placed + 1, area + f64::from(4.0 * half.x * half.y), 0);
                } else if failures == 9 {
                    break;
                } else {
                    failures += 1;
                }
            }
        }
        (placed, area as f32 / (TOP.x * TOP.y * self.tops as f32))
    }

    /// Rejection sampling with parry2d, bounding boxes first. No try is wasted on a spot that overhangs.
    pub fn baseline(self) -> (usize, f32) {
        let (mut rng, mut placed) = (fastrand::Rng::with_seed(1), Vec::<(Aabb, Pose, Cuboid)>::new());
        self.run(|fresh, half| {
            placed.truncate(if fresh { 0 } else { usize::MAX });
            let cuboid = Cuboid::new(Vector::new(half.x, half.y));
            let found = (0..self.tries).find_map(|_| {
                let mut pose = Pose::new(Vector::ZERO, rng.f32() * std::f32::consts::TAU);
                let reach = cuboid.aabb(&pose).maxs;
                pose.translation =
                    reach + (Vector::new(TOP.x, TOP.y) - 2.0 * reach) * Vector::new(rng.f32(), rng.f32());
                let bounds = Aabb::new(pose.translation - reach, pose.translation + reach);
                let hits = |(other_bounds, other_pose, other): &(Aabb, Pose, Cuboid)| {
                    bounds.intersects(other_bounds)
                        && intersection_test_cuboid_cuboid(&pose.inv_mul(other_pose), &cuboid, other)
                };
                (!placed.iter().any(hits)).then_some((bounds, pose, cuboid))
            });
            placed.extend(found);
            found.is_some()
        })
    }

    /// The board that every rule places with.
    fn ours(self, mut find: impl FnMut(&Board, &Body, bool, &mut Rng) -> Option<Footprint>) -> (usize, f32) {
        let (site, mut rng, mut obstacles) =
            (Site::open(Rect { min: Vec2::ZERO, max: TOP }, 0.0), Rng::new(1), Vec::new());
        self.run(|fresh, half| {
            obstacles.truncate(if fresh { 0 } else { usize::MAX });
            let found = find(&Board::new(&site, &mut obstacles), &Body::square(half, 0.1), fresh, &mut rng);
            obstacles.extend(found.map(|footprint| Obstacle::solid(footprint, Cause::Prop)));
            found.is_some()
        })
    }

    /// `rounds` of eight tries each.
    fn scattered(self, rounds: usize) -> (usize, f32) {
        self.ours(|board, body, _, rng| board.scatter(body, rounds, rng).ok())
    }

    fn packed(self) -> (usize, f32) {
        let mut packer = Packer::default();
        self.ours(|board, body, fresh, rng| {
            if fresh {
                packer = Packer::default();
            }
            packer.find(board, body, &[Turn::NONE, Turn::QUARTER], 0.0, rng).ok()
        })
    }
}

pub fn run(run: &Run) {
    let [ours, theirs] =
        run.best(30, [&mut || per_unit(|| SPARSE.scattered(4).0), &mut || per_unit(|| SPARSE.baseline().0)]);
    run.row(
        "Placement step, sparse",
        &rate(ours, "props"),
        &format!("parry2d, {}", rate(theirs, "props")),
        theirs / ours,
        Target::AtLeast(2.0),
    );

    // Eight tries share a yaw, so a few more than 100 are needed to cover as much.
    let rounds = 16;
    let [scattered, packed, theirs] = run.best(
        15,
        [&mut || per_unit(|| FULL.scattered(rounds).0), &mut || per_unit(|| FULL.packed().0), &mut || {
            per_unit(|| FULL.baseline().0)
        }],
    );
    let covering =
        |seconds: f64, (_, share): (usize, f32)| format!("{}, covering {:.1}%", rate(seconds, "props"), share * 100.0);
    let against = format!("parry2d, {}", covering(theirs, FULL.baseline()));
    run.row(
        "Placement step, full top",
        &covering(scattered, FULL.scattered(rounds)),
        &against,
        theirs / scattered,
        Target::Judged(
            "at least 3x, covering no less",
            theirs / scattered >= 3.0 && FULL.scattered(rounds).1 >= FULL.baseline().1,
        ),
    );
    let target = Target::Judged("covering 65%", FULL.packed().1 >= 0.65);
    run.row("Placement step, packed", &covering(packed, FULL.packed()), &against, theirs / packed, target);
}
