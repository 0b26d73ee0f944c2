//! Moving, turning and copying shapes.

use glam::{Mat3, Vec3};

use super::{Shape, each, point, sin_cos};

impl Shape {
    pub fn at(self, x: i32, y: i32, z: i32) -> Self {
        self.moved(point(x, y, z))
    }

    pub fn up(self, y: i32) -> Self {
        self.at(0, y, 0)
    }

    pub fn moved(self, by: Vec3) -> Self {
        self.mapped(|point, normal| (point + by, normal))
    }

    /// About X: 90 tips the top over to the front.
    pub fn pitch(self, degrees: i32) -> Self {
        let (sin, cos) = sin_cos(degrees as f32);
        self.turned(Mat3::from_cols(Vec3::X, Vec3::new(0.0, cos, sin), Vec3::new(0.0, -sin, cos)))
    }

    /// About Y: 90 turns the front to +X.
    pub fn yaw(self, degrees: i32) -> Self {
        let (sin, cos) = sin_cos(degrees as f32);
        self.turned(Mat3::from_cols(Vec3::new(cos, 0.0, -sin), Vec3::Y, Vec3::new(sin, 0.0, cos)))
    }

    /// About Z: 90 tips the top over to -X.
    pub fn roll(self, degrees: i32) -> Self {
        let (sin, cos) = sin_cos(degrees as f32);
        self.turned(Mat3::from_cols(Vec3::new(cos, sin, 0.0), Vec3::new(-sin, cos, 0.0), Vec3::Z))
    }

    /// Laid on its back, to be read from +Z.
    pub fn flat(self) -> Self {
        self.pitch(-90)
    }

    fn turned(self, turn: Mat3) -> Self {
        self.mapped(|point, normal| (turn * point, turn * normal))
    }

    /// Scaled by a percentage on each axis. A negative one mirrors.
    pub fn stretch(mut self, x: i32, y: i32, z: i32) -> Self {
        if x * y * z < 0 {
            self.faces.iter_mut().for_each(|(_, face)| face.swap(1, 2));
        }
        let scale = point(x, y, z) / 100.0;
        self.mapped(|point, normal| (point * scale, normal / scale))
    }

    pub fn scale(self, percent: i32) -> Self {
        self.stretch(percent, percent, percent)
    }

    /// Narrowed or widened about the Y axis, by a percentage at its foot and another at its head.
    pub fn taper(self, foot: i32, head: i32) -> Self {
        let (min, max) = self.bounds();
        let slope = (head - foot) as f32 / 100.0 / (max.y - min.y);
        self.mapped(|p, n| {
            let scale = foot as f32 / 100.0 + slope * (p.y - min.y);
            (p * Vec3::new(scale, 1.0, scale), n.with_y(n.y * scale - slope * (n.x * p.x + n.z * p.z)))
        })
    }

    /// With its mirror image across x = 0.
    pub fn pair(self) -> Self {
        self.clone().stretch(-100, 100, 100) + self
    }

    /// With its mirror image across z = 0.
    pub fn fore_and_aft(self) -> Self {
        self.clone().stretch(100, 100, -100) + self
    }

    /// Mirrored into all four corners.
    pub fn four(self) -> Self {
        self.pair().fore_and_aft()
    }

    /// Copies along X, centred on where it is.
    pub fn row(self, count: i32, step: i32) -> Self {
        self.spread(count, point(step, 0, 0))
    }

    /// Copies along Z, centred on where it is.
    pub fn file(self, count: i32, step: i32) -> Self {
        self.spread(count, point(0, 0, step))
    }

    fn spread(self, count: i32, step: Vec3) -> Self {
        each(count, |i| self.clone().moved(step * (i as f32 - (count - 1) as f32 / 2.0)))
    }

    /// Copies along Y, starting from where it is.
    pub fn tiers(self, count: i32, step: i32) -> Self {
        each(count, |i| self.clone().up(i * step))
    }

    /// Copies turned evenly about the Y axis.
    pub fn around(self, count: i32) -> Self {
        each(count, |i| self.clone().yaw(i * 360 / count))
    }

    /// With `other` standing on the middle of its top.
    pub fn under(self, other: Self) -> Self {
        let (min, max) = self.bounds();
        self + other.moved(((min + max) / 2.0).with_y(max.y))
    }

    /// With `other`, such as a print or a knob, on the middle of its front.
    pub fn front(self, other: Self) -> Self {
        let (min, max) = self.bounds();
        self + other.moved(((min + max) / 2.0).with_z(max.z))
    }

    /// With a print lying on the middle of its top.
    pub fn top(self, print: Self) -> Self {
        self.under(print.flat())
    }

    /// Moved so that the middle of its back is at the origin, ready for [`Self::front`].
    pub fn proud(self) -> Self {
        let (min, max) = self.bounds();
        self.moved(-((min + max) / 2.0).with_z(min.z))
    }
}
