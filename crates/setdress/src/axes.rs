//! From setdress's axes and units to an engine's, and back.

use glam::{DQuat, DVec3, Vec2, Vec3};
use setdress_core::{content::Front, geometry::Mesh};

/// The axes and units of an engine, as its own glTF importer lays them. So a converted transform applies to the
/// engine's import of the piece's model.
///
/// ```
/// use setdress::{Axes, glam::dvec3};
///
/// assert_eq!(Axes::Unreal.point(dvec3(1.0, 0.75, 2.0)), dvec3(100.0, 200.0, 75.0));
/// assert_eq!(Axes::Unreal.point_back(dvec3(100.0, 200.0, 75.0)), dvec3(1.0, 0.75, 2.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Axes {
    /// setdress's own, and those of glTF, Godot and Bevy: right-handed, +Y up, metres.
    #[default]
    Gltf,
    /// Right-handed, +Z up, metres: `(x, -z, y)`. A piece's front is -Y.
    Blender,
    /// Left-handed, +Y up, metres: `(-x, y, z)`. A piece's front is +Z.
    Unity,
    /// Left-handed, +Z up, centimetres: `(x, z, y)`. A piece's front is +Y.
    Unreal,
}

impl Axes {
    /// Each, with its name in lower case.
    pub const NAMED: [(&str, Self); 5] = [
        ("gltf", Self::Gltf),
        ("godot", Self::Gltf),
        ("blender", Self::Blender),
        ("unity", Self::Unity),
        ("unreal", Self::Unreal),
    ];

    /// How many of the engine's units make a metre.
    #[inline]
    pub fn per_metre(self) -> f64 {
        if self == Self::Unreal { 100.0 } else { 1.0 }
    }

    /// A direction, such as a normal, in the engine's axes.
    #[inline]
    pub fn direction(self, DVec3 { x, y, z }: DVec3) -> DVec3 {
        match self {
            Self::Gltf => DVec3::new(x, y, z),
            Self::Blender => DVec3::new(x, -z, y),
            Self::Unity => DVec3::new(-x, y, z),
            Self::Unreal => DVec3::new(x, z, y),
        }
    }

    /// The engine's direction in ours.
    #[inline]
    pub fn direction_back(self, direction: DVec3) -> DVec3 {
        let DVec3 { x, y, z } = direction;
        if self == Self::Blender { DVec3::new(x, z, -y) } else { self.direction(direction) }
    }

    /// The side of a piece that the engine's direction points to, if that is along a level axis. Zero is the default.
    pub fn front(self, direction: DVec3) -> Option<Front> {
        match self.direction_back(direction).into() {
            (0.0, 0.0, 0.0..) => Some(Front::PosZ),
            (0.0, 0.0, ..0.0) => Some(Front::NegZ),
            (0.0.., 0.0, 0.0) => Some(Front::PosX),
            (..0.0, 0.0, 0.0) => Some(Front::NegX),
            _ => None,
        }
    }

    /// A position in the engine's axes and units.
    #[inline]
    pub fn point(self, point: DVec3) -> DVec3 {
        self.direction(point) * self.per_metre()
    }

    /// The engine's position in ours.
    #[inline]
    pub fn point_back(self, point: DVec3) -> DVec3 {
        self.direction_back(point) / self.per_metre()
    }

    /// A rotation in the engine's axes.
    #[inline]
    pub fn rotation(self, rotation: DQuat) -> DQuat {
        DQuat::from_vec4((self.direction(rotation.xyz()) * self.handedness()).extend(rotation.w))
    }

    /// The engine's rotation in ours.
    #[inline]
    pub fn rotation_back(self, rotation: DQuat) -> DQuat {
        DQuat::from_vec4((self.direction_back(rotation.xyz()) * self.handedness()).extend(rotation.w))
    }

    /// A scale per axis, in either direction.
    #[inline]
    pub fn scale(self, Vec3 { x, y, z }: Vec3) -> Vec3 {
        if matches!(self, Self::Blender | Self::Unreal) { Vec3::new(x, z, y) } else { Vec3::new(x, y, z) }
    }

    /// An angle about the axis that points up, in either direction.
    #[inline]
    pub fn yaw(self, degrees: f64) -> f64 {
        degrees * self.handedness()
    }

    /// A position, rotation and scale in the engine's axes and units.
    #[inline]
    pub fn transform(self, (position, rotation, scale): (DVec3, DQuat, Vec3)) -> (DVec3, DQuat, Vec3) {
        (self.point(position), self.rotation(rotation), self.scale(scale))
    }

    /// A triangle's corners, in either direction. Seen from outside they run clockwise in Unity, and anticlockwise
    /// in the others.
    #[inline]
    pub fn triangle(self, [a, b, c]: [u32; 3]) -> [u32; 3] {
        if self == Self::Unity { [a, c, b] } else { [a, b, c] }
    }

    /// Texture coordinates, in either direction. Blender and Unity count from the image's bottom.
    #[inline]
    pub fn uv(self, uv: Vec2) -> Vec2 {
        if matches!(self, Self::Blender | Self::Unity) { uv.with_y(1.0 - uv.y) } else { uv }
    }

    /// The engine's mesh in our axes and units.
    pub fn mesh_back(self, mut mesh: Mesh) -> Mesh {
        mesh.positions.iter_mut().for_each(|position| *position = self.point_back(position.as_dvec3()).as_vec3());
        mesh.opaque.iter_mut().chain(&mut mesh.glass).for_each(|face| *face = self.triangle(*face));
        mesh
    }

    /// -1 for axes that are left-handed.
    #[inline]
    fn handedness(self) -> f64 {
        if matches!(self, Self::Unity | Self::Unreal) { -1.0 } else { 1.0 }
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec3;

    use super::*;

    #[test]
    fn a_converted_transform_puts_a_converted_point_where_ours_would() {
        let ours =
            (dvec3(1.0, -2.0, 3.0), DQuat::from_xyzw(0.1, 0.7, -0.3, 0.5).normalize(), Vec3::new(1.0, -2.0, 3.0));
        let place = |(at, turn, scale): (DVec3, DQuat, Vec3), point| at + turn * (scale.as_dvec3() * point);
        let (point, quarter) = (dvec3(0.3, 0.5, -0.7), |up| DQuat::from_vec4(DVec3::extend(up, 1.0).normalize()));
        for (_, axes) in Axes::NAMED {
            let theirs = axes.transform(ours);
            assert!(axes.point_back(place(theirs, axes.point(point))).abs_diff_eq(place(ours, point), 1e-12));
            assert_eq!(axes.rotation_back(theirs.1), ours.1);
            assert_eq!(axes.rotation(quarter(DVec3::Y)), quarter(axes.direction(DVec3::Y) * axes.yaw(1.0)));

            let corners = axes.triangle([0, 1, 2]).map(|corner| axes.point(DVec3::AXES[corner as usize]));
            // Unreal alone takes a face's normal to be `(c - a) × (b - a)`.
            let outward = (corners[1] - corners[0]).cross(corners[2] - corners[0]).dot(corners[0]);
            assert_eq!(outward < 0.0, axes == Axes::Unreal);
        }
    }
}
