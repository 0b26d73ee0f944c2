//! The stage as rays see it: one shape for each model, and a tree over the nodes.

use std::{collections::HashMap, ops::ControlFlow, sync::Arc};

use glam::{Affine3A, DAffine3, DQuat, DVec3, Vec3, Vec3A};

use rayon::prelude::*;
use setdress::{
    Problem,
    geometry::Aabb,
    model::Material,
    stage::{Node, Stage},
};

use crate::{
    shape::{Shape, Spot},
    texture::{Map, Pyramids},
    tree::{Ray, Tree},
};

/// The thickness of what covers a cut, in metres.
const LID: f32 = 0.002;
/// The kinds of node that have leaves or cloth.
const FLIMSY: [&str; 9] = ["tree", "grass", "flower", "reed", "lily", "ivy", "moss", "laundry", "bunting"];

/// The shapes of a stage's models.
pub struct Shapes<'a> {
    shapes: Vec<Shape<'a>>,
    /// For each node, an index into `shapes`.
    of_node: Vec<usize>,
    pub warnings: Vec<Problem>,
}

/// A node, in a frame near the subject so that `f32` is precise enough.
#[derive(Clone)]
pub struct Figure<'a> {
    /// An index into the stage's nodes.
    pub node: usize,
    pub is_wall: bool,
    /// Whether its double-sided faces are leaves or cloth, and not just a modeller's default.
    is_flimsy: bool,
    /// Whether all its faces are thin, though its material may not say so.
    is_leaf: bool,
    /// Multiplies its colours.
    tint: Vec3,
    shape: &'a Shape<'a>,
    to_world: Affine3A,
    to_model: Affine3A,
    /// Nothing of it is drawn above this height.
    cut: f32,
}

pub struct World<'a> {
    pub figures: Vec<Figure<'a>>,
    tree: Tree,
}

/// Where a ray crosses a figure.
#[derive(Clone, Copy)]
pub struct Hit<'a> {
    pub distance: f32,
    pub figure: &'a Figure<'a>,
    pub spot: Spot<'a>,
}

/// A point and how it faces.
#[derive(Clone, Copy, Default)]
pub struct Point {
    /// Just clear of the surface, so that rays can leave from it.
    pub position: Vec3A,
    /// Of the triangle, on the side that was hit.
    pub facing: Vec3A,
    /// As the model smooths it, on the same side.
    pub normal: Vec3A,
    /// Whether light comes through from the other side.
    pub is_thin: bool,
}

/// What a hit looks like.
pub struct Surface<'a> {
    pub point: Point,
    pub material: &'a Material,
    spot: Spot<'a>,
    /// The share of the triangle's area that textures are averaged over.
    share: f32,
    tint: Vec3A,
}

impl<'a> Shapes<'a> {
    pub fn new(stage: &'a Stage) -> Self {
        let (mut models, mut known) = (Vec::new(), HashMap::new());
        let number = |node: &'a Node| {
            *known.entry(Arc::as_ptr(&node.model)).or_insert_with(|| {
                models.push(&*node.model);
                models.len() - 1
            })
        };
        let of_node = stage.nodes.iter().map(number).collect();
        let pyramids = Pyramids::new(&models);
        let shapes = models.par_iter().map(|model| Shape::new(model, &pyramids)).collect();
        Self { shapes, of_node, warnings: pyramids.warnings }
    }

    /// The nodes that have anything to show, measured from `origin`.
    pub fn figures(&self, stage: &Stage, origin: DVec3) -> Vec<Figure<'_>> {
        let figure = |index: usize, node: &Node, (position, rotation, scale): (DVec3, DQuat, Vec3), tint: Vec3| {
            let shape = &self.shapes[self.of_node[index]];
            let place = DAffine3::from_scale_rotation_translation(scale.into(), rotation, position - origin);
            let (to_world, to_model) = (place.as_affine3a(), place.inverse().as_affine3a());
            let (is_wall, is_flimsy) = (node.outward.is_some(), FLIMSY.contains(&node.kind));
            let is_leaf = node.copies.is_some() && node.kind != "moss";
            let figure =
                Figure { node: index, is_wall, is_flimsy, is_leaf, tint, shape, to_world, to_model, cut: f32::MAX };
            let shows = !shape.extremes.is_empty() && to_world.is_finite() && to_model.is_finite();
            (shows && figure.bounds().size().length().is_finite()).then_some(figure)
        };
        let mut figures = Vec::new();
        for (index, node) in stage.nodes.iter().enumerate() {
            match &node.copies {
                Some(batch) => figures.extend(
                    batch.plants.iter().filter_map(|plant| figure(index, node, batch.transform(plant), plant.colour())),
                ),
                None => figures.extend(figure(index, node, (node.position, node.rotation, node.scale), Vec3::ONE)),
            }
        }
        figures
    }
}

impl Figure<'_> {
    /// Its corners if `exact`, or else a few of the outermost.
    pub fn points(&self, exact: bool) -> impl Iterator<Item = Vec3A> + Clone {
        let points = if exact { &self.shape.corners } else { &self.shape.extremes };
        let points = points.iter().map(|point| self.to_world.transform_point3a((*point).into()));
        points.map(|point| point.with_y(point.y.min(self.cut)))
    }

    /// The least and greatest of its points along a direction.
    pub fn span(&self, along: Vec3A) -> [f32; 2] {
        let distances = self.points(false).map(|point| point.dot(along));
        distances.fold([f32::INFINITY, f32::NEG_INFINITY], |[least, most], one| [least.min(one), most.max(one)])
    }

    pub fn bounds(&self) -> Aabb {
        let centre = self.to_world.transform_point3(self.shape.bounds.centre());
        let half = self.to_world.matrix3.abs() * self.shape.bounds.size() * 0.5;
        let Aabb { min, max } = Aabb::centred(centre, half + rounding((centre.abs() + half).into()));
        Aabb { min, max: max.with_y(max.y.min(self.cut)) }
    }

    /// Cuts it off `height` above its foot, if it is taller. Returns a lid for the cut: itself, squashed flat.
    pub fn cut_down(&mut self, height: f32) -> Option<Self> {
        let [foot, top] = self.span(Vec3A::Y);
        let (cut, squash) = (foot + height, LID / (top - foot));
        (top > cut).then(|| {
            let lift = Affine3A::from_translation(Vec3::Y * (cut - foot * squash));
            let to_world = lift * Affine3A::from_scale(Vec3::ONE.with_y(squash)) * self.to_world;
            let lid = Self { to_world, to_model: to_world.inverse(), ..*self };
            self.cut = cut;
            lid
        })
    }
}

/// More than the error of a coordinate this large.
fn rounding(coordinates: Vec3A) -> f32 {
    coordinates.abs().max_element() * 2e-6
}

impl<'a> World<'a> {
    pub fn new(figures: Vec<Figure<'a>>) -> Self {
        Self { tree: Tree::new(figures.iter().map(Figure::bounds), 1, |leaf| leaf[0]), figures }
    }

    /// Visits what the ray crosses within `reach`, of the figures that are `wanted`. A visit may shorten the reach.
    #[inline]
    pub fn cross<'w>(
        &'w self,
        ray: Ray,
        mut reach: f32,
        wanted: impl Fn(&Figure) -> bool,
        mut visit: impl FnMut(Hit<'w>, &mut f32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.tree.walk(ray, &mut reach, |leaf, reach| {
            let figure = &self.figures[leaf as usize];
            if !wanted(figure) {
                return ControlFlow::Continue(());
            }
            let origin = figure.to_model.transform_point3a(ray.origin);
            let within = Ray { origin, direction: figure.to_model.transform_vector3a(ray.direction) };
            figure.shape.cross(within, reach, |spot, distance, reach| {
                if ray.origin.y + ray.direction.y * distance > figure.cut {
                    return ControlFlow::Continue(());
                }
                visit(Hit { distance, figure, spot }, reach)
            })
        })
    }

    /// The nearest hit within `reach` that `stops` the ray.
    #[inline]
    pub fn nearest<'w>(&'w self, ray: Ray, reach: f32, mut stops: impl FnMut(&Hit<'w>) -> bool) -> Option<Hit<'w>> {
        let mut nearest = None;
        let keep = |hit: Hit<'w>, reach: &mut f32| {
            if stops(&hit) {
                (nearest, *reach) = (Some(hit), hit.distance);
            }
            ControlFlow::Continue(())
        };
        _ = self.cross(ray, reach, |_| true, keep);
        nearest
    }
}

impl<'a> Hit<'a> {
    /// The surface as seen along `direction`, with its texture averaged over a spot `blur` metres wide.
    #[inline]
    pub fn surface(&self, direction: Vec3A, blur: f32) -> Surface<'a> {
        let (Self { figure, spot, .. }, part) = (self, self.spot.skin.part);
        let corners = spot.corners(&part.positions).unwrap_or_default().map(Vec3A::from);
        let [a, b, c] = corners.map(|corner| figure.to_world.transform_vector3a(corner));
        let (facing, twice_area) = (b - a).cross(c - a).normalize_and_length();
        // Winding and normals are often wrong, so both are turned to the side that is seen.
        let facing = facing * -facing.dot(direction).signum();
        let normal = spot.corners(&part.normals).and_then(|normals| {
            let normal = figure.to_model.matrix3.transpose_mul_vec3a(spot.blend(normals).into()).try_normalize()?;
            Some(normal * normal.dot(facing).signum())
        });
        let offset = figure.to_world.translation;
        let clearance = rounding(offset.abs() + a.abs().max(b.abs()).max(c.abs()));
        let position = offset + spot.blend([a, b, c]) + facing * clearance;
        let share = 2.0 * blur * blur / (twice_area * -facing.dot(direction)).max(f32::MIN_POSITIVE);
        let is_thin = figure.is_leaf || figure.is_flimsy && part.material.double_sided;
        let point = Point { position, facing, normal: normal.unwrap_or(facing), is_thin };
        Surface { point, material: &part.material, spot: *spot, share, tint: figure.tint.into() }
    }
}

impl Surface<'_> {
    /// Linear RGB.
    #[inline]
    pub fn colour(&self) -> Vec3A {
        Vec3A::from_vec4(self.spot.colour(self.share)) * self.tint
    }

    /// Linear RGB.
    #[inline]
    pub fn emission(&self) -> Vec3A {
        Vec3A::from(self.material.emissive) * Vec3A::from_vec4(self.spot.sample(Map::Emission, self.share))
    }

    /// Its roughness and how metallic it is.
    #[inline]
    pub fn finish(&self) -> [f32; 2] {
        let painted = self.spot.sample(Map::Finish, self.share);
        [self.material.roughness * painted.y, self.material.metallic * painted.z]
    }
}
