//! One wall as a drawing board. A `Vec2` here is metres right of its middle, and the height.

use glam::{Vec2, Vec3, vec2};
use setdress_core::{
    geometry::Rect,
    outdoors::massing::{Convex, HalfPlane, Massing, Slope, Wall, edges},
};

use super::canvas::Canvas;

pub struct Facade {
    pub wall: Wall,
    /// Its rectangle and its gable.
    shape: Vec<Convex>,
    /// Nothing is drawn in these.
    pub holes: Vec<Rect>,
    /// How its left and right ends move for each metre out, so that relief meets the next wall's.
    mitres: [Vec2; 2],
}

pub fn rect([left, right]: [f32; 2], [bottom, top]: [f32; 2]) -> Rect {
    Rect { min: vec2(left, bottom), max: vec2(right, top) }
}

pub fn plate(rect: Rect) -> Convex {
    Convex(rect.corners().to_vec())
}

impl Facade {
    /// It rises to `eaves`, and on from there to the underside of any of `slopes` that it stands under.
    pub fn new(wall: Wall, eaves: f32, slopes: &[Slope], mitres: [Vec2; 2]) -> Self {
        let (half, right) = (wall.length / 2.0, wall.turn.right());
        let mut shape = vec![plate(rect([-half, half], [wall.heights[0], eaves]))];
        let behind = wall.centre - wall.turn.front() * 0.002;
        for slope in slopes {
            let whole = (behind - right * half, behind + right * half);
            let Some((from, to)) = slope.plan().edges().try_fold(whole, |part, edge| HalfPlane::inside(edge).cut(part))
            else {
                continue;
            };
            let ends = [from, to].map(|end| (end - behind).dot(right));
            let tops =
                ends.map(|x| vec2(x, (slope.plane_at(wall.centre + right * x) - Massing::ROOF_THICKNESS).max(eaves)));
            if tops.iter().any(|top| top.y > eaves + 0.005) {
                shape.push(Convex::around(tops.into_iter().chain(ends.map(|x| vec2(x, eaves)))));
            }
        }
        // Most gables make one convex shape with their wall, which cuts fewer stones.
        let hull = Convex::around(shape.iter().flat_map(|piece| piece.0.iter().copied()));
        if hull.area() < shape.iter().map(Convex::area).sum::<f32>() + 0.01 {
            shape = vec![hull];
        }
        Self { wall, shape, holes: Vec::new(), mitres }
    }

    pub fn bounds(&self) -> Rect {
        Rect::around(self.shape.iter().flat_map(|piece| piece.0.iter().copied()))
    }

    /// In the shell's frame.
    pub fn point(&self, at: Vec2, out: f32) -> Vec3 {
        let is_corner = at.x.abs() > self.wall.length / 2.0 - 1e-3 && (0.0..=Massing::PLINTH).contains(&out);
        let outward = if is_corner { self.mitres[usize::from(at.x > 0.0)] } else { self.wall.turn.front() };
        let plan = self.wall.centre + self.wall.turn.right() * at.x + outward * out;
        Vec3::new(plan.x, at.y, plan.y)
    }

    /// What is on the wall, and in no hole, of a figure.
    fn cropped(&self, figure: &Convex) -> Vec<Convex> {
        let parts = self.shape.iter().map(|piece| figure.clone().within(piece.edges().map(HalfPlane::inside)));
        let mut parts: Vec<Convex> = parts.filter(|part| !part.is_empty()).collect();
        let bounds = Rect::around(figure.0.iter().copied());
        for hole in self.holes.iter().filter(|hole| hole.meets(bounds)) {
            Convex::subtract(&mut parts, &Vec::from_iter(edges(&hole.corners()).map(HalfPlane::inside)));
        }
        parts
    }

    /// Paints a figure `out` from the wall, in a colour that may depend on the height.
    pub fn paint(&self, canvas: &mut Canvas, figure: &Convex, out: f32, colour: impl Fn(f32) -> Vec3) {
        for part in self.cropped(figure) {
            canvas.shaded(part.0.iter().map(|&at| (self.point(at, out), colour(at.y))));
        }
    }

    /// Raises a figure out of the wall.
    pub fn emboss(&self, canvas: &mut Canvas, figure: &Convex, out: f32, colour: Vec3) {
        self.cropped(figure).iter().for_each(|part| self.prism(canvas, part, [0.0, out], colour));
    }

    /// A box between two distances out, wherever the holes are.
    pub fn block(&self, canvas: &mut Canvas, rect: Rect, outs: [f32; 2], colour: Vec3) {
        self.prism(canvas, &plate(rect), outs, colour);
    }

    fn prism(&self, canvas: &mut Canvas, figure: &Convex, outs: [f32; 2], colour: Vec3) {
        canvas.prism(&Vec::from_iter(figure.0.iter().map(|&at| outs.map(|out| self.point(at, out)))), colour);
    }
}
