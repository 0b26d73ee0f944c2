//! Cushions that lie on walls, roofs and pieces, wherever those are damp enough.

use glam::{DQuat, Vec2, Vec3, Vec3Swizzles};

use super::{
    bed::{Bed, any_yaw, tilt},
    scope::{Scope, is_in_way},
    sowing::Sowing,
    tree_of,
    walls::{Face, Walls},
};
use crate::{
    PieceId,
    geometry::{Frame, Rect},
    outdoors::{Form, Look, Lot, massing::Massing},
    place::Cause,
    random::Key,
};

/// Surroundings are read once in a square of about this side.
const TILE: f32 = 1.5;
/// How far a shell's tiles stand off its slopes.
const TILING: f32 = 0.035;
/// The surroundings of a roof are read this far over it, clear of the steps that stand for it.
const OVER_ROOF: f32 = 0.05;

/// Sows one rule on the surfaces of one lot.
pub(super) struct Moss<'a> {
    scope: &'a Scope<'a>,
    bed: &'a mut Bed,
    sowing: &'a Sowing,
    key: Key,
    /// How many spots there have been, tried or not.
    spots: u32,
}

/// A spot on a surface.
struct Hold {
    root: Vec3,
    normal: Vec3,
    /// Where it is in the surface's own plane.
    flat: Vec2,
    favour: f32,
}

/// The height of the ground along a wall, sampled once for all its spots.
struct Profile {
    half: f32,
    heights: Vec<f32>,
}

impl Profile {
    const STEP: f32 = 0.25;

    fn new(scope: &Scope, face: &Face) -> Self {
        let (half, samples) = (face.half(), (face.wall.length / Self::STEP) as usize + 2);
        let ground = |sample: usize| scope.ground(face.plan(sample as f32 * Self::STEP - half, 0.0));
        Self { half, heights: (0..samples).map(|sample| ground(sample).unwrap_or(face.wall.heights[0])).collect() }
    }

    #[inline]
    fn at(&self, along: f32) -> f32 {
        let place = (along + self.half) / Self::STEP;
        let first = (place as u32).min(self.heights.len() as u32 - 2);
        let (left, right) = (self.heights[first as usize], self.heights[first as usize + 1]);
        left + (right - left) * (place - first as f32)
    }
}

impl<'a> Moss<'a> {
    pub fn new(scope: &'a Scope<'a>, bed: &'a mut Bed, sowing: &'a Sowing, key: Key) -> Self {
        Self { scope, bed, sowing, key, spots: 0 }
    }

    pub fn on_walls(&mut self, walls: &Walls) {
        let (scope, sowing, [thick, highest]) = (self.scope, self.sowing, self.sowing.species.height);
        let fade = 1.0 / (highest - thick).max(0.01);
        for (index, face) in walls.faces.iter().enumerate() {
            let profile = Profile::new(scope, face);
            let feet = Rect::around([-1.0, 0.0, 1.0].map(|end| end * face.half()).map(|x| Vec2::new(x, profile.at(x))));
            let (bottom, top) = (feet.min.y.max(face.wall.heights[0]), (feet.max.y + highest).min(face.top));
            let favour = |at: Vec2| {
                if face.is_roofed(at.x) { 0.0 } else { sowing.favour(&face.around(scope, at), f32::MIN, || 90.0) }
            };
            let hold = |at: Vec2, favour: f32| {
                let up = at.y - profile.at(at.x);
                let favour = favour * ((highest - up) * fade).min(1.0) * f32::from(u8::from(up > 0.0));
                let out = face.plinth.map_or(0.0, |top| Massing::PLINTH * [0.35, 0.9][usize::from(at.y < top)]);
                let (root, flat) = (face.point(at, out), at + Vec2::X * 50.0 * index as f32);
                Hold { root, normal: face.normal(), flat, favour }
            };
            let has_room = |hold: &Hold, radius: f32| {
                let at = face.sees(hold.root.xz()).with_y(hold.root.y);
                at.x.abs() + radius * 0.7 < face.half() && face.is_free(at, radius)
            };
            self.cover(Rect { min: feet.min.with_y(bottom), max: feet.max.with_y(top) }, favour, hold, has_room);
        }
    }

    pub fn on_roofs(&mut self, lot: &Lot) {
        let (scope, sowing) = (self.scope, self.sowing);
        let own = scope.neighbours.partition_point(|other| other.plot.id < lot.plot.id);
        for (index, body) in lot.plot.bodies.iter().enumerate() {
            let is_other = |body: Option<[usize; 2]>| body != Some([own, index]);
            let in_way: Vec<_> =
                scope.hazards.iter().filter(|it| it.on_roof || it.cause != Cause::Path && is_other(it.body)).collect();
            for slope in &body.massing.slopes {
                let (normal, plan) = (slope.normal(), slope.plan());
                let lift = if matches!(body.form, Form::Shell(_)) && normal.y < 0.999 { TILING } else { 0.0 };
                let on_plane = |at: Vec2| {
                    let point = Vec3::new(at.x, 0.0, at.y);
                    point.with_y(normal.dot(slope.corners[0] - point) / normal.y)
                };
                let favour = |at: Vec2| {
                    let steps = body.massing.solids.iter().filter(|solid| !solid.on_roof && solid.region.contains(at));
                    let top = steps.map(|solid| solid.heights[1]).fold(on_plane(at).y, f32::max);
                    let around = scope.around(Vec3::new(at.x, top + OVER_ROOF, at.y), normal);
                    sowing.favour(&around, f32::MIN, || libm::acosf(normal.y.min(1.0)).to_degrees())
                };
                let hold = |flat: Vec2, favour| Hold { root: on_plane(flat) + normal * lift, normal, flat, favour };
                let has_room = |hold: &Hold, radius: f32| {
                    let is_inside = |(from, to): (Vec2, Vec2)| {
                        (to - from).perp_dot(hold.flat - from) > radius * 0.6 * from.distance(to)
                    };
                    plan.edges().all(is_inside)
                        && body.massing.roof_at(hold.flat).is_some_and(|y| y < hold.root.y + 0.01)
                        && !in_way.iter().any(|hazard| is_in_way(hazard, hold.root, radius, radius))
                };
                self.cover(Rect::around(plan.0.iter().copied()), favour, hold, has_room);
            }
        }
    }

    /// On the lot's own pieces and on its dressing, wherever the rule's `ON` names them.
    pub fn on_pieces(&mut self, lot: &Lot) {
        let library = self.scope.library;
        let on = &library.rulebook.definitions[self.sowing.definition as usize].on;
        for body in lot.plot.bodies.iter().filter(|_| tree_of(library, &lot.plot).is_none()) {
            if let Form::Piece(piece, scale) = body.form
                && library.catalog[piece].passes(on)
            {
                self.on_piece(piece, body.origin, Frame::IDENTITY.turned_by(body.turn).rotation(), scale);
            }
        }
        for decor in lot.decor() {
            if let Look::Piece(piece, _) = decor.look
                && library.catalog[piece].passes(on)
            {
                self.on_piece(
                    piece,
                    decor.position.as_vec3(),
                    decor.rotation,
                    decor.scale / library.piece(piece).scale,
                );
            }
        }
    }

    /// `scale` is on top of the piece's own.
    fn on_piece(&mut self, piece: PieceId, position: Vec3, rotation: DQuat, scale: Vec3) {
        let shape = self.scope.library.catalog[piece].loaded();
        let place = |corner: Vec3| position + (rotation * (shape.facing * corner * scale).as_dvec3()).as_vec3();
        let (middle, top) = (place(shape.bounds.centre()), shape.bounds.size().y * scale.y.abs() / 2.0);
        let around = self.scope.around(middle + Vec3::Y * (top + 0.1), Vec3::Y);
        let (outward, mut owed) = (scale.element_product().signum(), 0.5);
        if self.sowing.favour(&around, f32::MIN, || 0.0) == 0.0 {
            return;
        }
        for [a, b, c] in shape.mesh.triangles().map(|corners| corners.map(place)) {
            let cross = (b - a).cross(c - a) * outward;
            let normal = cross.normalize_or_zero();
            if normal.y < 0.35 {
                continue;
            }
            owed += cross.length() / 2.0 * self.sowing.density;
            let (count, slope) = (owed as u32, || libm::acosf(normal.y.min(1.0)).to_degrees());
            owed -= count as f32;
            let favour = self.sowing.favour(&around, f32::MIN, slope);
            for _ in 0..if self.bed.affords(count as usize + 1) { count } else { 0 } {
                let hold = |share: Vec2| {
                    let share = if share.element_sum() > 1.0 { 1.0 - share } else { share };
                    let root = a + (b - a) * share.x + (c - a) * share.y;
                    Hold { root, normal, flat: root.xz(), favour }
                };
                // It must not stand far out from a small stone.
                let rim = shape.bounds.plan().size().min_element() * scale.abs().min_element() / 2.0;
                self.try_spot([0.0, 1.0], hold, |hold, radius| hold.flat.distance(middle.xz()) + radius * 0.5 < rim);
            }
        }
    }

    /// Tries spots all over a rectangle of a surface, skipping the tiles that are out of `favour`.
    fn cover(
        &mut self,
        bounds: Rect,
        favour: impl Fn(Vec2) -> f32,
        hold: impl Fn(Vec2, f32) -> Hold,
        has_room: impl Fn(&Hold, f32) -> bool,
    ) {
        let tiles = (bounds.size() / TILE).ceil().as_uvec2();
        let tile = bounds.size() / tiles.as_vec2();
        let count = (tile.element_product() * self.sowing.density).ceil() as u32;
        for index in 0..tiles.element_product() {
            let corner = bounds.min + Vec2::new((index % tiles.x) as f32, (index / tiles.x) as f32) * tile;
            let favour = favour(corner + tile / 2.0);
            // Each spot rolls within its own share of the range, so those above the favour need no try.
            let (tried, step) = ((count as f32 * favour).ceil() as u32, 1.0 / count as f32);
            if !self.bed.affords(if favour > 0.0 { count as usize } else { 1 }) {
                return;
            }
            for spot in 0..tried {
                self.try_spot([spot as f32 * step, step], |share| hold(corner + tile * share, favour), &has_room);
            }
            self.spots = self.spots.wrapping_add(count.wrapping_sub(tried));
        }
    }

    /// It rolls from `least` to `range` more. `hold` is given a point of the unit square.
    #[inline]
    fn try_spot(
        &mut self,
        [least, range]: [f32; 2],
        hold: impl Fn(Vec2) -> Hold,
        has_room: impl Fn(&Hold, f32) -> bool,
    ) {
        self.spots = self.spots.wrapping_add(1);
        let mut rng = self.key.with(self.spots.into()).rng();
        let [across, deep, roll, thinning] = rng.units();
        let (hold, roll) = (hold(Vec2::new(across, deep)), least + range * roll);
        if roll >= hold.favour || !self.bed.keeps(thinning) {
            return;
        }
        let drift = self.sowing.drift(self.key, hold.flat.as_dvec2());
        let odds = self.sowing.odds(drift, hold.favour);
        if roll < odds {
            // A patch ends in specks, and not in stray cushions.
            let seedling = self.sowing.seedling(&mut rng, drift).scaled(0.3 + 0.7 * odds);
            let variety = &self.sowing.varieties[seedling.variety];
            if has_room(&hold, variety.radius * seedling.share()) {
                self.bed.plant(variety, seedling, self.spots, hold.root, tilt(hold.normal) * any_yaw(&mut rng));
            }
        }
    }
}
