//! A lot's walls as surfaces to grow on. A point of one is `(along, y)`, with `along` from its middle to its right.

use glam::{DQuat, Vec2, Vec3, Vec3Swizzles};

use super::{Surroundings, scope::Scope};
use crate::{
    geometry::{Frame, Rect},
    outdoors::{
        Block, Body, Form, Hazard, Lot, Outline,
        massing::{Massing, Wall},
    },
    place::{Cause, Footprint},
};

/// A wall reaches the ground if its foot is no higher than this over it.
const LIFT: f32 = 0.0501;
/// The tallest plinth that a measured wall may stand on.
const PLINTH: f32 = 0.8;
/// What grows on a wall lies from this near it to this far out.
const DEPTH: [f32; 2] = [0.05, 0.3];
/// Left bare under a roof.
const EAVES: f32 = 0.4;
/// Surroundings are read this far out, clear of the eaves.
pub(super) const STAND_OFF: f32 = 0.6;
/// Eaves do not reach this far out.
const PORCH: f32 = 1.5;
/// The side of a cell of the index.
const CELL: f32 = 2.0;
/// How far a stem reaches for another wall.
const GRASP: f32 = 0.35;

pub(super) struct Face<'a> {
    pub wall: Wall,
    /// Turns +Z to look out of it.
    pub rotation: DQuat,
    /// The highest that anything grows.
    pub top: f32,
    /// The top of a shell's plinth.
    pub plinth: Option<f32>,
    massing: &'a Massing,
    /// Windows, doors, and whatever else is on or against it.
    forbidden: Vec<Rect>,
}

/// Every wall of a lot, indexed by place.
pub(super) struct Walls<'a> {
    pub faces: Vec<Face<'a>>,
    /// Cells of the plan, each with a face that is within grasp of it. It is sorted.
    index: Vec<([i32; 2], usize)>,
}

impl<'a> Walls<'a> {
    pub fn new(scope: &Scope, lot: &'a Lot) -> Self {
        let own = scope.neighbours.partition_point(|other| other.plot.id < lot.plot.id);
        let (mut faces, mut index) = (Vec::new(), Vec::new());
        for (body, Body { massing, form, origin, .. }) in lot.plot.bodies.iter().enumerate() {
            for &wall in &massing.walls {
                let in_way = scope.hazards.iter().filter(|it| it.cause != Cause::Path && it.body != Some([own, body]));
                let face = Face {
                    wall,
                    rotation: Frame::IDENTITY.turned_by(wall.turn).rotation(),
                    top: wall.heights[1] - if wall.sheltered { EAVES } else { 0.0 },
                    plinth: matches!(form, Form::Shell(_)).then_some(origin.y + Massing::PLINTH_HEIGHT),
                    massing,
                    forbidden: in_way.filter_map(|hazard| outline_on(&wall, hazard)).collect(),
                };
                let steps = wall.length as usize + 1;
                for step in 0..steps {
                    let middle = face.plan(wall.length * ((step as f32 + 0.5) / steps as f32 - 0.5), 0.0);
                    let near = Rect::centred(middle, Vec2::splat(0.5 + GRASP));
                    index.extend(near.corners().map(|corner| (cell(corner), faces.len())));
                }
                faces.push(face);
            }
        }
        index.sort_unstable();
        index.dedup();
        Self { faces, index }
    }

    /// The indices of the faces that may be within grasp of a point.
    pub fn near(&self, point: Vec2) -> impl Iterator<Item = usize> {
        let cell = cell(point);
        let first = self.index.partition_point(|entry| entry.0 < cell);
        self.index[first..].iter().take_while(move |entry| entry.0 == cell).map(|entry| entry.1)
    }
}

/// Moved so that a cast rounds down.
fn cell(point: Vec2) -> [i32; 2] {
    (point / CELL + 4096.0).as_ivec2().to_array()
}

/// The part of a wall that a hazard stands before.
fn outline_on(wall: &Wall, hazard: &Hazard) -> Option<Rect> {
    let centre = wall.centre + wall.turn.front() * DEPTH[0].midpoint(DEPTH[1]);
    let core = Vec2::new(wall.length / 2.0 + DEPTH[1], (DEPTH[1] - DEPTH[0]) / 2.0);
    let heights = [wall.heights[0] - PLINTH, wall.heights[1] + DEPTH[1]];
    if !hazard.meets(&Block { footprint: Footprint { centre, turn: wall.turn, core, round: 0.0 }, heights }) {
        return None;
    }
    let unturn = wall.turn.inverse();
    let plan = match &hazard.outline {
        Outline::Box(footprint) => footprint.carried(unturn * -wall.centre, unturn).bounds(),
        Outline::Region(region) => Rect::around(region.rings.iter().flatten().map(|&at| unturn * (at - wall.centre))),
    };
    Some(Rect { min: plan.min.with_y(hazard.heights[0]), max: plan.max.with_y(hazard.heights[1]) })
}

impl Face<'_> {
    #[inline]
    pub fn half(&self) -> f32 {
        self.wall.length / 2.0
    }

    #[inline]
    pub fn plan(&self, along: f32, out: f32) -> Vec2 {
        self.wall.centre + self.wall.turn * Vec2::new(along, out)
    }

    #[inline]
    pub fn point(&self, at: Vec2, out: f32) -> Vec3 {
        let plan = self.plan(at.x, out);
        Vec3::new(plan.x, at.y, plan.y)
    }

    /// How far along and how far out a point of the plan is.
    #[inline]
    pub fn sees(&self, point: Vec2) -> Vec2 {
        self.wall.turn.inverse() * (point - self.wall.centre)
    }

    pub fn normal(&self) -> Vec3 {
        self.wall.turn * Vec3::Z
    }

    /// Whether all within `radius` of a point is out of the forbidden areas.
    #[inline]
    pub fn is_free(&self, at: Vec2, radius: f32) -> bool {
        !self.forbidden.iter().any(|area| at.distance_squared(at.max(area.min).min(area.max)) <= radius * radius)
    }

    /// From a point up to the top, or to whatever is in the way.
    pub fn headroom(&self, at: Vec2) -> f32 {
        let over = self.forbidden.iter().filter(|area| (area.min.x..area.max.x).contains(&at.x) && area.max.y > at.y);
        over.map(|area| area.min.y).fold(self.top, f32::min) - at.y
    }

    /// The height of the ground at its foot, if it reaches the ground there.
    pub fn footing(&self, scope: &Scope, along: f32) -> Option<f32> {
        let ground = scope.ground(self.plan(along, 0.0)).filter(|&ground| ground < self.top)?;
        let stands_on_plinth = || {
            let mut low = self.massing.solids.iter().filter(|solid| solid.heights[0] - ground <= LIFT);
            low.any(|solid| solid.heights[1] > ground && solid.region.contains(self.plan(along, -0.05)))
        };
        let gap = self.wall.heights[0] - ground;
        (gap <= LIFT || gap <= PLINTH && stands_on_plinth()).then_some(ground)
    }

    /// Whether a model's roof reaches far out over its foot, as it does inside one that stands open.
    pub fn is_roofed(&self, along: f32) -> bool {
        self.plinth.is_none() && self.massing.roof_at(self.plan(along, PORCH)).is_some()
    }

    pub fn around(&self, scope: &Scope, at: Vec2) -> Surroundings {
        scope.around(self.point(at, STAND_OFF), self.normal())
    }
}

impl Walls<'_> {
    /// Where a stem that has come to `at` on one face goes on, if that is on another.
    ///
    /// `way` is 1 if it is heading right, and -1 if left. Round any corner it goes on the same way.
    #[inline]
    pub fn onward(&self, from: usize, at: Vec2, way: f32) -> Option<(usize, Vec2)> {
        let face = &self.faces[from];
        let (is_over, is_past) = (at.y > face.wall.heights[1], at.x * way > face.half());
        let point = face.point(at.with_x(at.x.clamp(-face.half(), face.half())), 0.0).xz();
        let mut nearest = (GRASP, None);
        for index in self.near(point).filter(|&index| index != from) {
            let (other, seen) = (&self.faces[index], self.faces[index].sees(point));
            let facing = face.wall.turn.inverse() * other.wall.turn.front();
            let along = seen.x.clamp(-other.half(), other.half());
            let is_ahead = facing.x * way < -0.5 && seen.y < GRASP / 2.0;
            let leads_on = if is_over { facing.y > 0.9 } else { (is_past || is_ahead) && along * way < other.half() };
            let gap = seen.distance(Vec2::new(along, 0.0));
            if leads_on && gap < nearest.0 && (other.wall.heights[0] - GRASP..other.top).contains(&at.y) {
                let clear = if is_ahead { way * DEPTH[0] } else { 0.0 };
                nearest = (gap, Some((index, at.with_x(along + clear))));
            }
        }
        nearest.1
    }
}
