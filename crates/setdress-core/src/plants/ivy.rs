//! Climbers: stems that start from columns along the foot of a wall, and wander up it, branching.

use glam::{DQuat, Vec2, Vec3};

use super::{
    bed::Bed,
    scope::Scope,
    sowing::{Drift, Sowing},
    walls::{Face, Walls},
};
use crate::{
    geometry::Turn,
    random::{Key, Rng},
};

/// The distance between the columns where a stem may start.
const COLUMN: f32 = 0.4;
/// A patch takes the roomiest of this many spots.
const CHOICES: usize = 4;
/// The length of one step of a stem.
const STEP: f32 = 0.14;
/// From a wall to a stem, and to the nearest and furthest leaves.
const CLING: f32 = 0.04;
const LEAF_OUT: [f32; 2] = [0.05, 0.11];
/// How far to each side of its stem a leaf may be.
const STALK: f32 = 0.13;
/// About how much stem there is on a square metre of wall that is covered.
const STEM_PER_AREA: f32 = 7.5;
/// For a main stem, a branch and a twig: the radius, and the odds of a side shoot at each step.
const ORDERS: [(f32, f32); 3] = [(0.014, 0.26), (0.008, 0.13), (0.005, 0.0)];

/// Where a stem can start.
#[derive(Clone, Copy)]
struct Column {
    face: usize,
    at: Vec2,
    /// The free wall straight above it.
    headroom: f32,
    key: Key,
}

/// The growing end of a stem.
#[derive(Clone, Copy)]
struct Shoot {
    face: usize,
    at: Vec2,
    /// In degrees from straight up, to the right: where it points, and where it tends.
    heading: f32,
    bent: f32,
    steps: u32,
    order: usize,
    key: Key,
}

struct Climber<'a> {
    bed: &'a mut Bed,
    walls: &'a Walls<'a>,
    sowing: &'a Sowing,
    key: Key,
    shoots: Vec<Shoot>,
    /// Those of the stem in hand.
    points: Vec<Vec3>,
    /// How many leaves have been tried.
    leaves: u32,
}

pub(super) fn grow(scope: &Scope, bed: &mut Bed, walls: &Walls, sowing: &Sowing, key: Key) {
    let (columns, mut rng) = (columns(scope, walls, key), key.rng());
    let mut climber = Climber { bed, walls, sowing, key, shoots: Vec::new(), points: Vec::new(), leaves: 0 };
    let mut hearts: Vec<Vec2> = Vec::new();
    for patch in 0..rng.count(sowing.rule.count) {
        let between = |rng: &mut Rng, [least, most]: [f32; 2]| rng.between(least, most);
        let (height, half) = (between(&mut rng, sowing.species.height), between(&mut rng, sowing.species.spread) / 2.0);
        let plan = |column: &Column| walls.faces[column.face].plan(column.at.x, 0.0);
        if !climber.bed.affords(columns.len() * (patch + 1)) {
            break;
        }
        let mut open: Vec<_> =
            columns.iter().filter(|column| hearts.iter().all(|heart| heart.distance(plan(column)) > half)).collect();
        open.sort_by_cached_key(|column| column.key.with(patch as u64));
        let takes = |column: &&Column| {
            let around = walls.faces[column.face].around(scope, column.at + Vec2::Y);
            column.key.rng().chance(sowing.favour(&around, f32::MIN, || scope.slope(plan(column))))
        };
        let room = |heart: &&Column| {
            let near = columns.iter().filter(|column| plan(column).distance(plan(heart)) < half);
            near.map(|column| column.headroom.min(height) as u32).sum::<u32>()
        };
        let Some(heart) = open.into_iter().filter(takes).take(CHOICES).max_by_key(room) else { break };
        hearts.push(plan(heart));
        for column in &columns {
            let away = plan(column) - plan(heart);
            let side = (away.length() / half.max(0.01)).copysign(away.dot(walls.faces[column.face].wall.turn.right()));
            if side.abs() < 1.0 {
                climber.climb(column, column.key.with(!(patch as u64)), side, height);
            }
        }
    }
    bed.harvest_stems(scope.library, &format!("{}:Strand", sowing.rule.id), sowing.rule.kind);
}

/// Those that reach the ground in the open, and are free at their foot.
fn columns(scope: &Scope, walls: &Walls, key: Key) -> Vec<Column> {
    let mut columns = Vec::new();
    for (index, face) in walls.faces.iter().enumerate() {
        let count = (face.wall.length / COLUMN).max(1.0) as u32;
        for number in 0..count {
            let along = (number as f32 - (count - 1) as f32 / 2.0) * COLUMN;
            let foot = face.footing(scope, along).map(|ground| Vec2::new(along, ground));
            if let Some(at) = foot.filter(|&at| face.is_free(at + Vec2::Y * STEP, STEP) && !face.is_roofed(along)) {
                let key = key.with(index as u64).with(number.into());
                columns.push(Column { face: index, at, headroom: face.headroom(at), key });
            }
        }
    }
    columns
}

impl Climber<'_> {
    /// Grows all that comes of one column. `side` runs from -1 to 1 across its patch.
    fn climb(&mut self, column: &Column, key: Key, side: f32, height: f32) {
        let mut rng = key.with(0).rng();
        let length = height * (1.0 - 0.75 * side * side) * rng.between(0.55, 1.1);
        let (bent, heading) = (side * 20.0 + rng.within(14.0), rng.within(45.0));
        let steps = (length / STEP) as u32;
        self.shoots.push(Shoot { face: column.face, at: column.at, heading, bent, steps, order: 0, key });
        while let Some(shoot) = self.shoots.pop() {
            let spots = shoot.steps as f32 * (1.0 + self.leaves_per_step());
            if self.bed.affords(spots as usize) {
                self.extend(shoot);
            }
        }
    }

    fn leaves_per_step(&self) -> f32 {
        self.sowing.density * STEP / STEM_PER_AREA
    }

    fn extend(&mut self, mut shoot: Shoot) {
        let ((radius, forks), mut rng) = (ORDERS[shoot.order], shoot.key.rng());
        let mut points = std::mem::take(&mut self.points);
        points.clear();
        points.push(self.walls.faces[shoot.face].point(shoot.at, CLING));
        for left in (0..shoot.steps).rev() {
            shoot.heading += (shoot.bent - shoot.heading) * 0.22 + rng.within(24.0);
            if !self.advance(&mut shoot, &mut points) {
                break;
            }
            let key = shoot.key.with(u64::from(left) + 1);
            self.leaf(&shoot, key.with(1), left);
            if rng.chance(forks) {
                let way = if rng.chance(0.5) { 1.0 } else { -1.0 };
                let steps = (rng.between(2.0, 6.0) + (left as f32 * 0.5).min(9.0) * rng.unit()) as u32;
                let (heading, bent) = (way * rng.between(50.0, 95.0), way * rng.between(20.0, 75.0));
                self.shoots.push(Shoot { heading, bent, steps, order: shoot.order + 1, key, ..shoot });
            }
        }
        self.bed.stem(&mut points, radius);
        self.points = points;
    }

    /// Takes a step, turning aside from what is forbidden and round corners. `false` if there is no way on.
    fn advance(&self, shoot: &mut Shoot, points: &mut Vec<Vec3>) -> bool {
        let (faces, way) = (&self.walls.faces, shoot.heading.signum());
        let face = &faces[shoot.face];
        for heading in [shoot.heading.clamp(-110.0, 110.0), 0.0, way * 88.0, way * -60.0] {
            let at = shoot.at + Turn::roughly(heading).front() * STEP;
            let onward = self.walls.onward(shoot.face, at, heading.signum());
            let (index, at) = onward.unwrap_or((shoot.face, at));
            let next = &faces[index];
            let is_on = at.x.abs() <= next.half() && (at.y < next.top || !next.wall.sheltered && at.y < next.top + 0.1);
            if is_on && at.y >= points[0].y - STEP && next.is_free(at, STEP * 0.6) {
                if index != shoot.face {
                    points.extend(mitre(face, next, at));
                }
                points.push(next.point(at, CLING));
                *shoot = Shoot { face: index, at, heading, ..*shoot };
                return true;
            }
        }
        false
    }

    /// The leaves of one step, which is `left` steps from its tip.
    fn leaf(&mut self, shoot: &Shoot, key: Key, left: u32) {
        let (face, mut rng) = (&self.walls.faces[shoot.face], key.rng());
        let drift = Drift::at(self.key, shoot.at.as_dvec2());
        // Young growth has small leaves, close to its stem.
        let age = (0.6 + 0.14 * left as f32).min(1.0);
        for _ in 0..(self.leaves_per_step() * age + rng.unit()) as u32 {
            self.leaves += 1;
            let seedling = self.sowing.seedling(&mut rng, drift).scaled(age);
            let variety = &self.sowing.varieties[seedling.variety];
            let [aside, up, out, thinning] = rng.units();
            let (aside, reach) = (2.0 * aside - 1.0, variety.reach * seedling.share());
            let at = shoot.at + Vec2::new(aside * age, 1.4 * up - 0.4) * STALK;
            let (out, rotation) = (LEAF_OUT[0] + (LEAF_OUT[1] - LEAF_OUT[0]) * out, hang(&mut rng, aside));
            let is_on = at.x.abs() < face.half() + 0.03 && at.y < face.top + 0.15;
            if self.bed.keeps(thinning) && is_on && face.is_free(at, reach) {
                self.bed.plant(variety, seedling, self.leaves, face.point(at, out), face.rotation * rotation);
            }
        }
    }
}

/// Where a stem passes an outer corner, just clear of both walls.
fn mitre(from: &Face, to: &Face, at: Vec2) -> Option<Vec3> {
    let is_outer = from.sees(to.wall.centre).y < -0.01;
    let out = (from.normal() + to.normal()) / (1.0 + from.normal().dot(to.normal())).max(0.3);
    is_outer.then(|| to.point(at, 0.0) + out * CLING)
}

/// A leaf hangs with its tip down and away from its stem, and its face turned out and up to the light.
#[inline]
fn hang(rng: &mut Rng, aside: f32) -> DQuat {
    let [roll, pitch, yaw, _] = rng.units();
    let (roll, pitch, yaw) = (f64::from(aside * 0.45 + 0.5 * (roll - 0.5)), 0.08 + 0.32 * pitch, 0.44 * (yaw - 0.5));
    let face_up = DQuat::from_xyzw((-pitch).into(), yaw.into(), 0.0, 1.0);
    (face_up * DQuat::from_xyzw(0.0, 0.0, 1.0, -roll)).normalize()
}
