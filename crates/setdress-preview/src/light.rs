//! The studio: a warm key light, a cool sky and a ground, and how much of each reaches a point.

use std::{
    f32::consts::TAU,
    ops::{Add, ControlFlow, Mul},
};

use glam::{Mat3A, UVec2, Vec2, Vec3A, vec3a};

use crate::{
    camera::{self, Camera},
    tree::Ray,
    world::{Figure, Hit, Point, World},
};

/// Lights are given as the linear RGB that they make of a white surface that faces them.
pub const KEY: Vec3A = vec3a(0.98, 0.86, 0.68);
const ZENITH: Vec3A = vec3a(0.44, 0.49, 0.58);
const HORIZON: Vec3A = vec3a(0.50, 0.50, 0.52);
const NADIR: Vec3A = vec3a(0.46, 0.43, 0.40);
/// Stands in for every bounce after the first.
const GLOW: Vec3A = vec3a(0.50, 0.48, 0.47);

/// Where the key light stands, in degrees round from the camera and above the horizon.
const KEY_ANGLES: [f32; 2] = [-58.0, 48.0];
/// Half the width of the key light, in radians.
const KEY_RADIUS: f32 = 0.1;
/// How far a contact shadow reaches, as a share of the picture's height.
const CONTACT: f32 = 0.025;

/// What is more opaque than this is a surface, and the rest is glass in front of one.
pub const SOLID: f32 = 0.9;

pub struct Studio<'a> {
    pub world: World<'a>,
    pub camera: Camera,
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
}

/// What an open view shows in a direction.
#[inline]
pub fn sky(direction: Vec3A) -> Vec3A {
    HORIZON.lerp(if direction.y > 0.0 { ZENITH } else { NADIR }, direction.y.abs())
}

impl<'a> Studio<'a> {
    pub fn new(world: World<'a>, camera: Camera) -> Self {
        let right = camera.axes.x_axis;
        let key = camera::axes((-right.z).atan2(right.x).to_degrees() + KEY_ANGLES[0], KEY_ANGLES[1]);
        let lowest = world.figures.iter().map(|figure| figure.span(Vec3A::Y)[0]).reduce(f32::min);
        // The gap keeps a rug or a sheet of paper clear of the ground.
        let ground = lowest.map(|lowest| lowest - camera.field * 1e-4).filter(|ground| camera.eye.y > *ground);
        Self { world, camera, key, ground }
    }

    /// The light on open ground.
    pub fn open_ground(&self) -> Light {
        Light { ambient: HORIZON.lerp(ZENITH, 2.0 / 3.0), key: 1.0, open: 1.0 }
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

    /// Where a ray from the camera is to be lit, and the colour there.
    #[inline]
    pub fn site(&self, ray: Ray, sight: Sight) -> (Site, Vec3A) {
        match sight {
            Sight::Sky => Default::default(),
            Sight::Ground(distance) => {
                let position = ray.origin + ray.direction * distance;
                let point = Point { position, facing: Vec3A::Y, normal: Vec3A::Y };
                (Site { point, pixel: distance * self.camera.pixel, is_ground: true }, Vec3A::ONE)
            }
            Sight::Figure(hit) => {
                let pixel = hit.distance * self.camera.pixel;
                // The samples of a pixel do some of the averaging.
                let surface = hit.surface(ray.direction, pixel * 0.6);
                (Site { point: surface.point, pixel, is_ground: false }, surface.colour)
            }
        }
    }

    /// How squarely the key light strikes. It fades before a facet turns away, lest smooth shading end in a jagged line.
    #[inline]
    pub fn incidence(&self, point: &Point) -> f32 {
        point.normal.dot(self.key.z_axis).max(0.0) * (point.facing.dot(self.key.z_axis) * 6.0).clamp(0.0, 1.0)
    }

    /// Measures the light with some rays. Each pixel of a 4 by 4 block takes its own part of one even spread of
    /// directions, so that an average over any such block has little noise.
    pub fn measure(&self, site: &Site, pixel: UVec2, rays: u32) -> Light {
        const TURNS: [[u32; 4]; 4] = [[0, 8, 3, 11], [13, 5, 14, 6], [2, 10, 1, 9], [15, 7, 12, 4]];
        let turn = TURNS[pixel.y as usize % 4][pixel.x as usize % 4];
        let Point { position, facing, normal } = site.point;
        let (tangent, bitangent) = normal.any_orthonormal_pair();
        let block = (pixel / 4 % 2).as_vec2();
        let is_lit = self.incidence(&site.point) > 0.0;
        let mut total = Light::default();
        for number in (0..rays).map(|ray| ray * 16 + turn) {
            // Vogel's spiral, turned a little in alternate blocks.
            let area = (number as f32 + 0.125 + block.x * 0.5 + block.y * 0.25) / (rays * 16) as f32;
            let angle =
                fraction(number as f32 * 0.618_034 + (block.x + block.y * 2.0) * 0.25 / (rays as f32 * 8.0).sqrt());
            let disc = Vec2::from_angle(angle * TAU) * area.sqrt();
            let chance = fraction(number as f32 * 0.414_213_6 + 0.2) * SOLID;
            if is_lit {
                let direction = self.key * Vec3A::new(disc.x * KEY_RADIUS, disc.y * KEY_RADIUS, 1.0);
                total.key += f32::from(self.sees(Ray { origin: position, direction }, site.is_ground, chance));
            }
            let direction = tangent * disc.x + bitangent * disc.y + normal * (1.0 - area).sqrt();
            // A smoothed normal can send a ray into its own triangle.
            let direction = direction - facing * 2.0 * direction.dot(facing).min(0.0);
            total = total + self.gather(Ray { origin: position, direction }, chance);
        }
        total * (1.0 / rays as f32)
    }

    /// Whether a ray gets past all that is more opaque than `chance`. Walls shade only the ground, or rooms would be dark.
    #[inline]
    fn sees(&self, ray: Ray, from_ground: bool, chance: f32) -> bool {
        let shades = |figure: &Figure| from_ground || !figure.is_wall;
        let stop = |hit: Hit, _: &mut f32| {
            if hit.spot.opacity() > chance { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        self.world.cross(ray, f32::MAX, shades, stop).is_continue()
    }

    /// The light that comes back along one ray.
    #[inline]
    fn gather(&self, ray: Ray, chance: f32) -> Light {
        let openness = |distance: f32| (distance / (self.camera.field * CONTACT)).min(1.0);
        let Some(hit) = self.world.nearest(ray, f32::MAX, |hit| hit.spot.opacity() > chance) else {
            let ground = self.ground.filter(|_| ray.direction.y < 0.0);
            let open = ground.map_or(1.0, |ground| openness((ground - ray.origin.y) / ray.direction.y).max(0.0));
            return Light { ambient: sky(ray.direction), key: 0.0, open };
        };
        let surface = hit.surface(ray.direction, 0.0);
        let incidence = self.incidence(&surface.point);
        let to_key = Ray { origin: surface.point.position, direction: self.key.z_axis };
        let key = if incidence > 0.0 && self.sees(to_key, false, chance) { incidence } else { 0.0 };
        let glow = GLOW * (0.55 + 0.45 * openness(hit.distance * 0.2));
        let emitted = Vec3A::from(surface.material.emissive).min(Vec3A::ONE);
        Light { ambient: surface.colour * (glow + KEY * key * 0.7) + emitted, key: 0.0, open: openness(hit.distance) }
    }
}

/// Of a number that is not negative. `f32::fract` is a slow call on plain x86-64.
#[inline]
pub fn fraction(number: f32) -> f32 {
    number - number as i32 as f32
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
