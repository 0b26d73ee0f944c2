//! One model, made ready for rays. Every node that shows the model shares it.

use std::{
    collections::HashSet,
    ops::{Add, ControlFlow, Mul},
    sync::Arc,
};

use glam::{Vec2, Vec3, Vec4};

use setdress::{
    geometry::Aabb,
    model::{Alpha, Model, Part},
};

use crate::{
    texture::{Map, Pyramid, Pyramids},
    tree::{Ray, Tree, lanes, set_bits},
};

/// Triangles overlap by this share of their size, so that no ray slips between two.
const OVERLAP: f32 = 1e-5;
/// The back of a face counts as a little further off, so that of two that are back to back the right one shows.
const BACK_FACE: f32 = 1.000_002;

pub struct Shape<'a> {
    /// Of every triangle.
    pub corners: Vec<Vec3>,
    /// The outermost corners in 26 directions, which stand in for the rest where speed matters.
    pub extremes: Vec<Vec3>,
    pub bounds: Aabb,
    skins: Vec<Skin<'a>>,
    tree: Tree,
    bundles: Vec<Bundle>,
}

/// A part with its decoded textures.
pub struct Skin<'a> {
    pub part: &'a Part,
    /// For each kind of [`Map`].
    pyramids: [Option<Arc<Pyramid>>; 3],
    /// Whether it stops every ray.
    solid: bool,
}

/// Four triangles, a lane each. Unused lanes have no area.
#[derive(Default)]
struct Bundle {
    corner: [Vec4; 3],
    edges: [[Vec4; 3]; 2],
    /// The part, and the triangle in it.
    faces: [[u32; 2]; 4],
}

/// A point on a triangle.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    pub skin: &'a Skin<'a>,
    triangle: u32,
    /// The weights of the second and third corners.
    weights: Vec2,
}

impl<'a> Shape<'a> {
    pub fn new(model: &'a Model, pyramids: &Pyramids) -> Self {
        let mut triangles = Vec::new();
        for (index, part) in (0..).zip(&model.parts) {
            for (triangle, corners) in (0..).zip(&part.triangles) {
                let [a, b, c] = corners.map(|i| part.positions.get(i as usize).map_or(Vec3::NAN, |&at| at));
                if (b - a).cross(c - a).length_squared().is_normal() {
                    triangles.push(([index, triangle], [a, b, c]));
                }
            }
        }
        // A face that is there twice would cost twice the time, and darken glass.
        let mut known = HashSet::new();
        triangles.retain(|(_, corners)| known.insert(corners.map(|corner| corner.to_array().map(f32::to_bits))));
        let boxes = triangles.iter().map(|(_, corners)| Aabb::around(*corners));
        let mut bundles = Vec::new();
        let tree = Tree::new(boxes, 4, |leaf| {
            let mut bundle = Bundle::default();
            for (lane, &index) in leaf.iter().enumerate() {
                let (face, [a, b, c]) = triangles[index as usize];
                bundle.faces[lane] = face;
                for axis in 0..3 {
                    bundle.corner[axis][lane] = a[axis];
                    (bundle.edges[0][axis][lane], bundle.edges[1][axis][lane]) = ((b - a)[axis], (c - a)[axis]);
                }
            }
            bundles.push(bundle);
            bundles.len() as u32 - 1
        });
        let directions = (0..27).map(|i| Vec3::new((i % 3) as f32, (i / 3 % 3) as f32, (i / 9) as f32) - 1.0);
        let corners: Vec<_> = triangles.iter().flat_map(|(_, corners)| *corners).collect();
        let outermost = |way: Vec3| corners.iter().copied().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)));
        let extremes: Vec<_> = directions.filter(|way| *way != Vec3::ZERO).filter_map(outermost).collect();
        let bounds = Aabb::around(extremes.iter().copied());
        Self {
            corners,
            extremes,
            bounds,
            skins: model.parts.iter().map(|part| Skin::new(part, pyramids)).collect(),
            tree,
            bundles,
        }
    }

    /// Visits the triangles that the ray crosses within `reach`, from either side, with the distance to each.
    #[inline]
    pub fn cross<'s>(
        &'s self,
        ray: Ray,
        reach: &mut f32,
        mut visit: impl FnMut(Spot<'s>, f32, &mut f32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (origin, direction) = (lanes(ray.origin), lanes(ray.direction));
        self.tree.walk(ray, reach, |leaf, reach| {
            // Möller and Trumbore's test.
            let Bundle { corner, edges: [first, second], faces } = &self.bundles[leaf as usize];
            let from_corner = [origin[0] - corner[0], origin[1] - corner[1], origin[2] - corner[2]];
            let (across, along) = (cross(&direction, second), cross(&from_corner, first));
            let inverse = dot(first, &across).recip();
            let (u, v) = (dot(&from_corner, &across) * inverse, dot(&direction, &along) * inverse);
            let behind = Vec4::select(inverse.cmplt(Vec4::ZERO), Vec4::splat(BACK_FACE), Vec4::ONE);
            let distance = dot(second, &along) * inverse * behind;
            let inside = u.min(v).min(1.0 - u - v).cmpge(Vec4::splat(-OVERLAP)) & distance.cmpgt(Vec4::ZERO);
            for lane in set_bits(inside.bitmask()) {
                if distance[lane] < *reach {
                    let [part, triangle] = faces[lane];
                    let spot =
                        Spot { skin: &self.skins[part as usize], triangle, weights: Vec2::new(u[lane], v[lane]) };
                    visit(spot, distance[lane], reach)?;
                }
            }
            ControlFlow::Continue(())
        })
    }
}

#[inline]
fn cross(a: &[Vec4; 3], b: &[Vec4; 3]) -> [Vec4; 3] {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

#[inline]
fn dot(a: &[Vec4; 3], b: &[Vec4; 3]) -> Vec4 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

impl<'a> Skin<'a> {
    fn new(part: &'a Part, pyramids: &Pyramids) -> Self {
        let solid = part.material.alpha == Alpha::Opaque && !part.material.is_glass();
        Self { part, pyramids: Map::ALL.map(|map| pyramids.get(&map.of(&part.material)?.image)), solid }
    }
}

impl Spot<'_> {
    /// An attribute at the triangle's corners, if the part has it.
    #[inline]
    pub fn corners<T: Copy>(&self, values: &[T]) -> Option<[T; 3]> {
        let [a, b, c] = self.skin.part.triangles[self.triangle as usize];
        Some([*values.get(a as usize)?, *values.get(b as usize)?, *values.get(c as usize)?])
    }

    /// An attribute here, from its values at the corners.
    #[inline]
    pub fn blend<T: Mul<f32, Output = T> + Add<Output = T>>(&self, [a, b, c]: [T; 3]) -> T {
        a * (1.0 - self.weights.x - self.weights.y) + b * self.weights.x + c * self.weights.y
    }

    /// Linear RGBA, averaged over the given share of the triangle's area.
    #[inline]
    pub fn colour(&self, share: f32) -> Vec4 {
        let part = self.skin.part;
        let painted = self.corners(&part.colours).map_or(Vec4::ONE, |colours| self.blend(colours));
        part.material.colour * painted * self.sample(Map::Colour, share)
    }

    /// A texture, averaged over the given share of the triangle's area. White if there is none.
    #[inline]
    pub fn sample(&self, map: Map, share: f32) -> Vec4 {
        let part = self.skin.part;
        let (Some(pyramid), Some(texture)) = (&self.skin.pyramids[map as usize], map.of(&part.material)) else {
            return Vec4::ONE;
        };
        let uvs @ [a, b, c] =
            self.corners(if texture.second_uvs { &part.second_uvs } else { &part.uvs }).unwrap_or_default();
        let [across, down] = texture.transform.unwrap_or_default().scale;
        let area = ((b - a).perp_dot(c - a) * across * down).abs() * 0.5;
        pyramid.sample(map, texture.locate(self.blend(uvs)), (area * share).sqrt())
    }

    /// The share of light that is stopped here.
    #[inline]
    pub fn opacity(&self) -> f32 {
        if self.skin.solid {
            return 1.0;
        }
        let material = &self.skin.part.material;
        let coverage = match material.alpha {
            Alpha::Opaque => 1.0,
            Alpha::Mask(cutoff) => f32::from(self.colour(0.0).w >= cutoff),
            Alpha::Blend => self.colour(0.0).w,
        };
        // Even the clearest glass should show.
        (coverage * (1.0 - 0.7 * material.transmission)).clamp(0.0, 1.0)
    }
}
