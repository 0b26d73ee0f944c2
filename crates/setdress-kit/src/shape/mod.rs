//! The vocabulary that pieces are written in.
//!
//! Lengths are whole millimetres and angles are degrees. A solid starts centred on the Y axis with its base at y = 0,
//! and `+` joins shapes.

mod boxes;
mod cloth;
mod natural;
mod place;
mod print;
mod round;

use std::{iter::Sum, ops::Add};

pub(crate) use boxes::*;
pub(crate) use cloth::*;
use glam::Vec3;
pub(crate) use natural::*;
pub(crate) use print::*;
pub(crate) use round::*;

pub(crate) use crate::{
    Entry,
    Swatch::{self, *},
    entry::{handheld, hung, rooted, standing},
};

/// Coloured triangles.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shape {
    /// Each a point and a normal of any length.
    pub corners: Vec<(Vec3, Vec3)>,
    pub faces: Vec<(Swatch, [u32; 3])>,
}

impl Shape {
    /// The least and greatest corner.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        self.corners.iter().fold((Vec3::MAX, Vec3::MIN), |(min, max), &(point, _)| (min.min(point), max.max(point)))
    }

    /// Changes each point and normal.
    pub fn mapped(mut self, map: impl Fn(Vec3, Vec3) -> (Vec3, Vec3)) -> Self {
        self.corners.iter_mut().for_each(|corner| *corner = map(corner.0, corner.1));
        self
    }

    /// Adds a flat convex face, whose points go anticlockwise.
    pub fn polygon(&mut self, swatch: Swatch, points: &[Vec3]) {
        let first = self.corners.len() as u32;
        let normal = points.windows(2).map(|edge| (edge[0] - points[0]).cross(edge[1] - points[0])).sum::<Vec3>();
        self.corners.extend(points.iter().map(|&point| (point, normal)));
        self.faces.extend((2..points.len() as u32).map(|i| (swatch, [first, first + i - 1, first + i])));
    }

    /// Joins four corners that go anticlockwise. Two of them may be at one point.
    fn quad(&mut self, swatch: Swatch, [a, b, c, d]: [u32; 4]) {
        for face in [[a, b, c], [a, c, d]] {
            let [p, q, r] = face.map(|i| self.corners[i as usize].0);
            if p != q && q != r && r != p {
                self.faces.push((swatch, face));
            }
        }
    }
}

impl Add for Shape {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        let first = self.corners.len() as u32;
        self.corners.extend(other.corners);
        self.faces.extend(other.faces.into_iter().map(|(swatch, face)| (swatch, face.map(|i| first + i))));
        self
    }
}

impl Sum for Shape {
    fn sum<I: Iterator<Item = Self>>(shapes: I) -> Self {
        shapes.fold(Self::default(), Add::add)
    }
}

/// The shapes numbered from 0 to `count - 1`.
pub(crate) fn each(count: i32, shape: impl Fn(i32) -> Shape) -> Shape {
    (0..count).map(shape).sum()
}

/// Goes round and round a list.
pub(crate) fn cycle<T: Copy>(list: &[T], index: i32) -> T {
    list[index as usize % list.len()]
}

/// The sine and cosine, exact at right angles so that what is turned flat is flat.
pub(crate) fn sin_cos(degrees: f32) -> (f32, f32) {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    if degrees % 90.0 == 0.0 { (sin.round(), cos.round()) } else { (sin, cos) }
}

pub(crate) fn point(x: i32, y: i32, z: i32) -> Vec3 {
    Vec3::new(x as f32, y as f32, z as f32)
}
