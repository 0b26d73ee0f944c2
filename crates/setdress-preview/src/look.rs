//! The two ways of lighting a picture: a studio for rooms and pieces, and daylight for the outdoors.

use glam::{Vec3A, vec3a};

/// Lights are given as the linear RGB that they make of a white surface that faces them.
#[derive(Clone, Copy)]
pub struct Look {
    pub key: Vec3A,
    /// Where the key light stands, in degrees round from the camera and above the horizon.
    pub key_angles: [f32; 2],
    /// Half the width of the key light, in radians.
    pub key_radius: f32,
    /// The light from straight up, from the horizon and from straight down.
    pub dome: [Vec3A; 3],
    /// A light beside the camera, opposite the key, which reaches all that is seen: the backs of shelves too.
    pub fill: Vec3A,
    pub is_outdoors: bool,
}

/// The studio's backdrop at the top and the bottom of the picture.
const BACKDROP: [Vec3A; 2] = [vec3a(0.42, 0.49, 0.55), vec3a(0.60, 0.64, 0.67)];
/// The sky as it is seen, high up and at the horizon, and the country beyond the scene.
const SKY: Vec3A = vec3a(0.17, 0.38, 0.78);
const HAZE: Vec3A = vec3a(0.66, 0.75, 0.82);
const COUNTRY: Vec3A = vec3a(0.18, 0.28, 0.08);
/// This many metres of air hide about two thirds of what is behind them.
const VISIBILITY: f32 = 450.0;

impl Look {
    pub const STUDIO: Self = Self {
        key: vec3a(0.92, 0.79, 0.60),
        key_angles: [-64.0, 49.0],
        key_radius: 0.085,
        dome: [vec3a(0.36, 0.42, 0.52), vec3a(0.36, 0.37, 0.40), vec3a(0.33, 0.31, 0.30)],
        fill: vec3a(0.14, 0.14, 0.15),
        is_outdoors: false,
    };

    pub const DAYLIGHT: Self = Self {
        key: vec3a(1.10, 0.95, 0.72),
        key_angles: [-56.0, 44.0],
        key_radius: 0.025,
        dome: [vec3a(0.30, 0.39, 0.56), vec3a(0.40, 0.44, 0.52), vec3a(0.27, 0.28, 0.19)],
        fill: vec3a(0.10, 0.10, 0.11),
        is_outdoors: true,
    };

    /// The light from an open view in a direction.
    #[inline]
    pub fn sky(&self, direction: Vec3A) -> Vec3A {
        self.dome[1].lerp(self.dome[if direction.y > 0.0 { 0 } else { 2 }], direction.y.abs())
    }

    /// What shows behind everything, `down` the picture from 0 to 1.
    #[inline]
    pub fn backdrop(&self, direction: Vec3A, down: f32, is_ground: bool) -> Vec3A {
        match (self.is_outdoors, is_ground) {
            (false, _) => BACKDROP[0].lerp(BACKDROP[1], down),
            (true, true) => COUNTRY,
            (true, false) => SKY.lerp(HAZE, (-3.5 * direction.y.max(0.0)).exp()),
        }
    }

    /// A colour as seen through some metres of air.
    #[inline]
    pub fn hazed(&self, colour: Vec3A, air: f32) -> Vec3A {
        if self.is_outdoors { HAZE.lerp(colour, (-air.max(0.0) / VISIBILITY).exp()) } else { colour }
    }
}
