//! A long lens fitted round the subject, or a wide one at a given spot.

use glam::{Mat3A, Vec2, Vec3A};

use setdress::geometry::{Aabb, Rect};

use crate::{tree::Ray, view::View};

/// How far back the camera stands, in diagonals of the subject.
const DISTANCE: f32 = 2.8;
/// The share of the picture that the subject spans, in the direction where it fits most tightly.
const FILL: f32 = 0.93;
/// For a camera at a given spot: the picture's longer side one metre from the eye, and how far off things usually are.
const WIDE: f32 = 1.35;
const MIDDLE_DISTANCE: f32 = 16.0;

pub struct Camera {
    pub eye: Vec3A,
    /// Right, up and back.
    pub axes: Mat3A,
    /// The picture's width and height in pixels.
    pub size: Vec2,
    /// The width of a pixel, one metre from the eye.
    pub pixel: f32,
    /// The height of the picture at the subject, in metres.
    pub field: f32,
    /// Haze starts this far from the eye.
    pub clear: f32,
    /// Where the middle of the picture lies, one metre from the eye.
    shift: Vec2,
}

/// Right, up and back for a camera at these angles, in degrees.
pub fn axes(azimuth: f32, elevation: f32) -> Mat3A {
    Mat3A::from_rotation_y(azimuth.to_radians()) * Mat3A::from_rotation_x(-elevation.to_radians())
}

impl Camera {
    /// With no points, it frames a metre round the origin.
    pub fn framing(points: impl Iterator<Item = Vec3A> + Clone, axes: Mat3A, view: &View) -> Self {
        let bounds = Aabb::around(points.clone().map(Into::into));
        if bounds.is_empty() {
            return Self::framing_nothing(axes, view);
        }
        let distance = bounds.size().length().max(1e-4) * DISTANCE;
        let eye = Vec3A::from(bounds.centre()) + axes.z_axis * distance;
        let seen = Rect::around(points.map(|point| {
            let point = axes.transpose_mul_vec3a(point - eye);
            point.truncate() / -point.z
        }));
        let size = glam::UVec2::from(view.size).as_vec2();
        let pixel = (seen.size().max(Vec2::splat(0.01)) / size).max_element() / (FILL * view.zoom);
        Self { eye, axes, size, pixel, field: pixel * size.y * distance, clear: distance, shift: seen.centre() }
    }

    /// At the origin, and turned to a point.
    pub fn facing(target: Vec3A, view: &View) -> Self {
        let back = -target.normalize_or(Vec3A::NEG_Z);
        let axes = axes(back.x.atan2(back.z).to_degrees(), back.y.clamp(-1.0, 1.0).asin().to_degrees());
        let size = glam::UVec2::from(view.size).as_vec2();
        let pixel = WIDE / (size.max_element() * view.zoom);
        let field = pixel * size.y * MIDDLE_DISTANCE;
        Self { eye: Vec3A::ZERO, axes, size, pixel, field, clear: MIDDLE_DISTANCE, shift: Vec2::ZERO }
    }

    fn framing_nothing(axes: Mat3A, view: &View) -> Self {
        Self::framing([Vec3A::splat(-0.5), Vec3A::splat(0.5)].into_iter(), axes, view)
    }

    /// The ray through a point of the picture, in pixels from its top left corner.
    #[inline]
    pub fn ray(&self, at: Vec2) -> Ray {
        let at = self.shift + (at - self.size * 0.5) * Vec2::new(self.pixel, -self.pixel);
        Ray { origin: self.eye, direction: (self.axes * Vec3A::new(at.x, at.y, -1.0)).normalize() }
    }
}
