//! Rotations about +Y, and the frames that are built from them.

use std::ops::Mul;

use glam::{DQuat, DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};

use crate::scene::Pose;

/// A rotation about +Y in a local frame. A quarter turn takes +Z to +X.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Turn {
    cos: f32,
    sin: f32,
}

impl Turn {
    /// No rotation.
    pub const NONE: Self = Self { cos: 1.0, sin: 0.0 };
    /// 90 degrees.
    pub const QUARTER: Self = Self { cos: 0.0, sin: 1.0 };
    /// 180 degrees.
    pub const HALF: Self = Self { cos: -1.0, sin: 0.0 };

    /// Exact at right angles.
    pub fn degrees(degrees: f32) -> Self {
        let (sin, cos) = sin_cos(degrees.into());
        Self { cos: cos as f32, sin: sin as f32 }
    }

    /// Within a sixth of a degree of an angle from -180 to 180: for angles that are random anyway.
    #[inline]
    pub(crate) fn roughly(degrees: f32) -> Self {
        static QUARTER_DEGREES: [Turn; 721] = {
            let (mut turns, mut index) = ([Turn::NONE; _], 0);
            while index < turns.len() {
                // p / q is a Padé approximant to the tangent of a quarter of the angle. Any ratio gives a true rotation.
                let x = (index as f64).to_radians() / 16.0;
                let (p, q) = (x * (15.0 - x * x), 15.0 - 6.0 * x * x);
                let (cos, sin) = ((q * q - p * p) / (p * p + q * q), 2.0 * p * q / (p * p + q * q));
                turns[index] = Turn { cos: (cos * cos - sin * sin) as f32, sin: (2.0 * sin * cos) as f32 };
                index += 1;
            }
            turns
        };
        // Adding 2^23 leaves the nearest whole number in the low bits.
        let index = (degrees.abs() * 4.0 + 8_388_608.0).to_bits() as u16;
        let Self { cos, sin } = QUARTER_DEGREES[usize::from(index).min(720)];
        Self { cos, sin: sin.copysign(degrees) }
    }

    /// Turns the front to point along `direction`. A zero direction turns nothing.
    #[inline]
    pub fn facing(direction: Vec2) -> Self {
        let front = direction.normalize_or(Vec2::Y);
        Self { cos: front.y, sin: front.x }
    }

    /// From -180 to 180.
    pub fn to_degrees(self) -> f32 {
        libm::atan2f(self.sin, self.cos).to_degrees()
    }

    /// Where +X goes.
    #[inline]
    pub fn right(self) -> Vec2 {
        Vec2::new(self.cos, -self.sin)
    }

    /// Where +Z goes.
    #[inline]
    pub fn front(self) -> Vec2 {
        Vec2::new(self.sin, self.cos)
    }

    /// The opposite rotation.
    #[inline]
    #[must_use]
    pub fn inverse(self) -> Self {
        Self { cos: self.cos, sin: -self.sin }
    }

    /// How far a box that reaches `half` from its centre reaches along each axis, once turned.
    #[inline]
    pub fn extents(self, half: Vec2) -> Vec2 {
        self.right().abs() * half.x + self.front().abs() * half.y
    }
}

impl Mul for Turn {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self { cos: self.cos * other.cos - self.sin * other.sin, sin: self.sin * other.cos + self.cos * other.sin }
    }
}

impl Mul<Vec2> for Turn {
    type Output = Vec2;

    #[inline]
    fn mul(self, point: Vec2) -> Vec2 {
        self.right() * point.x + self.front() * point.y
    }
}

impl Mul<Vec3> for Turn {
    type Output = Vec3;

    #[inline]
    fn mul(self, point: Vec3) -> Vec3 {
        let plan = self * point.xz();
        Vec3::new(plan.x, point.y, plan.y)
    }
}

/// The sine and cosine of an angle in degrees, exact at right angles.
#[inline]
pub(crate) fn sin_cos(degrees: f64) -> (f64, f64) {
    let quarters = (degrees * (1.0 / 90.0) + 0.5_f64.copysign(degrees)) as i64;
    let rest = degrees - quarters as f64 * 90.0;
    let (sin, cos) = if rest == 0.0 { (0.0, 1.0) } else { libm::sincos(rest.to_radians()) };
    static QUARTERS: [(f64, f64); 4] = [(0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0)];
    let (across, along) = QUARTERS[(quarters & 3) as usize];
    (sin * along + cos * across, cos * along - sin * across)
}

/// Takes local `f32` coordinates to a parent's `f64` ones, so that far from the origin is as exact as near it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    pub origin: DVec3,
    /// Where +Z goes, in plan.
    front: DVec2,
}

impl Frame {
    pub const IDENTITY: Self = Self { origin: DVec3::ZERO, front: DVec2::Y };

    #[inline]
    pub fn new(pose: Pose) -> Self {
        Self { origin: pose.at, front: sin_cos(pose.yaw).into() }
    }

    /// The frame of a child, in this frame's parent.
    #[inline]
    pub fn then(self, child: Self) -> Self {
        let front = self.turned(DVec3::new(child.front.x, 0.0, child.front.y)).xz();
        Self { origin: self.origin + self.turned(child.origin), front }
    }

    /// This frame, turned in place.
    #[inline]
    pub fn turned_by(self, turn: Turn) -> Self {
        self.then(Self { origin: DVec3::ZERO, front: turn.front().as_dvec2() })
    }

    #[inline]
    pub fn inverse(self) -> Self {
        let back = Self { origin: DVec3::ZERO, front: DVec2::new(-self.front.x, self.front.y) };
        Self { origin: -back.turned(self.origin), ..back }
    }

    #[inline]
    pub fn to_parent(self, local: Vec3) -> DVec3 {
        self.origin + self.turned(local.as_dvec3())
    }

    #[inline]
    pub fn plan_to_parent(self, local: Vec2) -> DVec2 {
        self.to_parent(Vec3::new(local.x, 0.0, local.y)).xz()
    }

    #[inline]
    pub fn to_local(self, point: DVec3) -> Vec3 {
        self.inverse().turned(point - self.origin).as_vec3()
    }

    #[inline]
    pub fn turn(self) -> Turn {
        Turn { cos: self.front.y as f32, sin: self.front.x as f32 }
    }

    /// The turn, with `w` never negative.
    #[inline]
    pub fn rotation(self) -> DQuat {
        let DVec2 { x: sin, y: cos } = self.front;
        // (sin, 1 + cos) and (1 - cos, sin) are both multiples of the half angle's sine and cosine. Their sum never vanishes.
        let half = DVec2::new((sin.abs() + (1.0 - cos)).copysign(sin + 0.0), (sin.abs() + (1.0 + cos)).abs());
        let half = half * half.length_recip();
        DQuat::from_xyzw(0.0, half.x, 0.0, half.y)
    }

    /// The origin and turn of `other` in this frame. They are rounded, so that moving both together changes no bit.
    #[inline]
    pub fn sees(self, other: Self) -> (Vec3, Turn) {
        // Adding this leaves no bits below 2^-16: 0.015 mm, or 0.001 degrees.
        const ROUNDER: f64 = 1.5 * (1u64 << 36) as f64;
        let seen = self.inverse().then(other);
        let front = ((seen.front + ROUNDER) - ROUNDER).as_vec2();
        (((seen.origin + ROUNDER) - ROUNDER).as_vec3(), Turn { cos: front.y, sin: front.x })
    }

    #[inline]
    fn turned(self, v: DVec3) -> DVec3 {
        let DVec2 { x: sin, y: cos } = self.front;
        DVec3::new(cos * v.x + sin * v.z, v.y, cos * v.z - sin * v.x)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_frames_and_quaternions_agree() {
        assert_eq!(Turn::degrees(90.0) * Vec3::Z, Vec3::X);
        for step in -24..=24 {
            let (degrees, point) = (step as f32 * 7.5, Vec3::new(1.0, 2.0, 3.0));
            let frame = Frame::new(Pose { at: DVec3::ZERO, yaw: degrees.into() });
            let expected = Turn::degrees(degrees) * point;
            assert!(frame.to_parent(point).as_vec3().abs_diff_eq(expected, 1e-5));
            assert!((frame.rotation() * point.as_dvec3()).as_vec3().abs_diff_eq(expected, 1e-5));
            assert!(frame.to_local(expected.as_dvec3()).abs_diff_eq(point, 1e-5));
            assert!((Turn::roughly(degrees) * point).abs_diff_eq(expected, 2e-3));
        }
    }
}
