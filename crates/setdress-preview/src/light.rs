//! A warm key light, a cool sky and a ground, and how much of each reaches a point.

use std::ops::{Add, ControlFlow, Mul};

use glam::{Mat3A, UVec2, Vec2, Vec3A, vec3a};

use crate::{
    camera::{self, Camera},
    look::Look,
    tree::Ray,
    world::{Hit, Point, Surface, World},
};

/// Stands in for every bounce after the first.
const GLOW: Vec3A = vec3a(0.39, 0.38, 0.39);

/// How far a contact shadow reaches, as a share of the picture's height.
const CONTACT: f32 = 0.025;
/// The share of the key light that a leaf or a cloth shows on its far side, and when it is edge on.
const THROUGH: f32 = 0.6;
const EDGE_ON: f32 = 0.3;

/// In radians.
const GOLDEN_ANGLE: f32 = 2.399_963;
/// What is more opaque than this is a surface, and the rest is glass in front of one.
const SOLID: f32 = 0.9;

pub struct Studio<'a> {
    pub world: World<'a>,
    pub camera: Camera,
    pub look: Look,
    /// Its Z axis points at the key light.
    pub key: Mat3A,
    /// The height of the ground, unless the camera is under it.
    ground: Option<f32>,
}

/// The light that reaches a point.
#[derive(Clone, Copy, Default)]
pub struct Light {
    /// From the sky, the ground and other surfaces.
    pub ambient: Vec3A,
    /// The share of the key light that is in view.
    pub key: f32,
    /// The share of directions with nothing close by.
    pub open: f32,
}

/// Where a ray from the camera ends.
#[derive(Clone, Copy)]
pub enum Sight<'a> {
    Sky,
    Ground(f32),
    Figure(Hit<'a>),
}

/// A point to be lit.
#[derive(Clone, Copy, Default)]
pub struct Site {
    pub point: Point,
    /// The width of a pixel here, in metres. Zero for the sky.
    pub pixel: f32,
    pub is_ground: bool,
    /// Of its material.
    pub colour: Vec3A,
}

/// The share of light that one face stops. A pane has two, and is drawn clearer than authored so that props show.
#[inline]
pub fn veil(opacity: f32) -> f32 {
    opacity * (0.35 + 0.65 * opacity * opacity)
}

impl<'a> Studio<'a> {
    pub fn new(world: World<'a>, camera: Camera, look: Look) -> Self {
        let right = camera.axes.x_axis;
        let key = camera::axes((-right.z).atan2(right.x).to_degrees() + look.key_angles[0], look.key_angles[1]);
        let lowest = world.figures.iter().map(|figure| figure.span(Vec3A::Y)[0]).reduce(f32::min);
        // The gap keeps a rug or a sheet of paper clear of the ground.
        let ground = lowest.map(|lowest| lowest - camera.field * 1e-4).filter(|ground| camera.eye.y > *ground);
        Self { world, camera, look, key, ground }
    }

    /// The light on open ground.
    pub fn open_ground(&self) -> Light {
        Light { ambient: self.look.sky(Vec3A::Y * 2.0 / 3.0), key: 1.0, open: 1.0 }
    }

    /// Follows a ray from the camera. `glass` is given what it passes through, and perhaps some that lies beyond.
    #[inline]
    pub fn look<'s>(&'s self, ray: Ray, mut glass: impl FnMut(Hit<'s>)) -> Sight<'s> {
        let stops = |hit: &Hit<'s>| {
            let opacity = hit.spot.opacity();
            if opacity > 0.0 && opacity <= SOLID {
                glass(*hit);
            }
            opacity > SOLID
        };
        match (self.world.nearest(ray, f32::MAX, stops), self.ground) {
            (Some(hit), _) => Sight::Figure(hit),
            (None, Some(ground)) if ray.direction.y < -1e-3 => Sight::Ground((ground - ray.origin.y) / ray.direction.y),
            _ => Sight::Sky,
        }
    }

    /// Where a ray from the camera is to be lit, and the surface there if it is a figure's.
    #[inline]
    pub fn site<'s>(&self, ray: Ray, sight: Sight<'s>) -> (Site, Option<Surface<'s>>) {
        match sight {
            Sight::Sky => Default::default(),
            Sight::Ground(distance) => {
                let position = ray.origin + ray.direction * distance;
                let point = Point { position, facing: Vec3A::Y, normal: Vec3A::Y, is_thin: false };
                (Site { point, pixel: distance * self.camera.pixel, is_ground: true, colour: Vec3A::ZERO }, None)
            }
            Sight::Figure(hit) => {
                let pixel = hit.distance * self.camera.pixel;
                // The samples of a pixel do some of the averaging.
                let surface = hit.surface(ray.direction, pixel * 0.6);
                (Site { point: surface.point, pixel, is_ground: false, colour: surface.colour() }, Some(surface))
            }
        }
    }

    /// How squarely the key light strikes. It fades as a facet turns away, or smooth shading would end jaggedly.
    #[inline]
    pub fn incidence(&self, point: &Point) -> f32 {
        let square = point.normal.dot(self.key.z_axis);
        if point.is_thin {
            return EDGE_ON + (1.0 - EDGE_ON) * square.max(-THROUGH * square);
        }
        square.max(0.0) * (point.facing.dot(self.key.z_axis) * 6.0).clamp(0.0, 1.0)
    }

    /// Where a ray to the key light starts: behind a thin face that is turned away from it.
    #[inline]
    fn lit_side(&self, point: &Point) -> Vec3A {
        let is_behind = point.is_thin && point.facing.dot(self.key.z_axis) < 0.0;
        point.position - point.facing * if is_behind { 0.004 } else { 0.0 }
    }

    /// Measures the light with some rays. Each pixel of a 4 by 4 block takes its own part of one even spread of
    /// directions, so that an average over any such block has little noise.
    pub fn measure(&self, site: &Site, pixel: UVec2, rays: u32) -> Light {
        const TURNS: [[u32; 4]; 4] = [[0, 8, 3, 11], [13, 5, 14, 6], [2, 10, 1, 9], [15, 7, 12, 4]];
        let turn = TURNS[pixel.y as usize % 4][pixel.x as usize % 4];
        let Point { position, facing, normal, .. } = site.point;
        let (tangent, bitangent) = normal.any_orthonormal_pair();

        let is_lit = self.incidence(&site.point) > 0.0;
        let mut total = Light::default();
        for number in (0..rays).map(|ray| ray * 16 + turn) {
            // Vogel's spiral.
            let (area, angle) = ((number as f32 + 0.5) / (rays * 16) as f32, number as f32 * GOLDEN_ANGLE);
            let disc = Vec2::from_angle(angle) * area.sqrt();

            if is_lit {
                let direction = self.key * Vec3A::from((disc * self.look.key_radius, 1.0));
                total.key += self.clearness(Ray { origin: self.lit_side(&site.point), direction }, site.is_ground);
            }
            let direction = tangent * disc.x + bitangent * disc.y + normal * (1.0 - area).sqrt();
            // A smoothed normal can send a ray into its own triangle.
            let direction = direction - facing * 2.0 * direction.dot(facing).min(0.0);
            total = total + self.gather(Ray { origin: position, direction });
        }
        total * (1.0 / rays as f32)
    }

    /// The share of light that gets along a ray. Walls shade only the ground, or rooms would be dark.
    #[inline]
    fn clearness(&self, ray: Ray, from_ground: bool) -> f32 {
        let mut clear = 1.0;
        let dim = |hit: Hit, _: &mut f32| {
            clear *= 1.0 - veil(hit.spot.opacity());
            if clear > 0.0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        _ = self.world.cross(ray, f32::MAX, |figure| from_ground || !figure.is_wall, dim);
        clear.max(0.0)
    }

    /// The light that comes back along one ray.
    #[inline]
    fn gather(&self, ray: Ray) -> Light {
        let openness = |distance: f32| (distance / (self.camera.field * CONTACT)).min(1.0);
        let Some(hit) = self.world.nearest(ray, f32::MAX, |hit| hit.spot.opacity() > SOLID) else {
            let ground = self.ground.filter(|_| ray.direction.y < 0.0);
            let open = ground.map_or(1.0, |ground| openness((ground - ray.origin.y) / ray.direction.y).max(0.0));
            return Light { ambient: self.look.sky(ray.direction), key: 0.0, open };
        };
        let surface = hit.surface(ray.direction, 0.0);
        let incidence = self.incidence(&surface.point);
        let to_key = Ray { origin: self.lit_side(&surface.point), direction: self.key.z_axis };
        let key = if incidence > 0.0 { incidence * self.clearness(to_key, false) } else { 0.0 };
        let glow = GLOW * (0.55 + 0.45 * openness(hit.distance * 0.2));
        let emitted = surface.emission().min(Vec3A::ONE);
        Light {
            ambient: surface.colour() * (glow + self.look.key * key * 0.55) + emitted,
            key: 0.0,
            open: openness(hit.distance),
        }
    }
}

impl Add for Light {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { ambient: self.ambient + other.ambient, key: self.key + other.key, open: self.open + other.open }
    }
}

impl Mul<f32> for Light {
    type Output = Self;

    #[inline]
    fn mul(self, by: f32) -> Self {
        Self { ambient: self.ambient * by, key: self.key * by, open: self.open * by }
    }
}
