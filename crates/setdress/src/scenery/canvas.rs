//! Coloured polygons, gathered into a model.

use std::sync::{Arc, LazyLock};

use glam::Vec3;
use setdress_core::{outdoors::massing::edges, place::Rng};
pub use setdress_kit::linear as colour;

use crate::model::{Material, Model, Part};

/// All scenery shares these, and has its colours in its vertices.
pub static MATT: LazyLock<Arc<Material>> = LazyLock::new(|| material("Scenery", 0.95));
static GLAZING: LazyLock<Arc<Material>> = LazyLock::new(|| material("Glazing", 0.2));

fn material(name: &str, roughness: f32) -> Arc<Material> {
    Arc::new(Material { name: name.into(), roughness, ..Material::default() })
}

/// A colour up to a share lighter or darker, and a little warmer or cooler.
pub fn varied(colour: Vec3, share: f32, rng: &mut Rng) -> Vec3 {
    let warmth = rng.between(-0.3, 0.3) * share;
    (colour * rng.between(1.0 - share, 1.0 + share) * Vec3::new(1.0 + warmth, 1.0, 1.0 - warmth)).min(Vec3::ONE)
}

/// The stream of one cell of a grid.
pub fn cell_rng(seed: u64, x: i64, y: i64) -> Rng {
    Rng::new(seed ^ (x as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ (y as u64).wrapping_mul(0xC2B2_AE3D_27D4_EB4F))
}

/// Adds a flat, convex polygon of positions with their colours, wound anticlockwise.
pub fn add_polygon(part: &mut Part, corners: impl IntoIterator<Item = (Vec3, glam::Vec4)>) {
    let first = part.positions.len();
    for (position, colour) in corners {
        part.positions.push(position);
        part.colours.push(colour);
    }
    let points = &part.positions[first..];
    let normal = edges(points).map(|(a, b)| (a - points[0]).cross(b - points[0])).sum::<Vec3>();
    let count = if normal.length() > 1e-7 { part.positions.len() } else { first };
    part.positions.truncate(count);
    part.colours.truncate(count);
    part.normals.resize(count, normal.normalize_or_zero());
    part.triangles.extend((first + 2..count).map(|last| [first, last - 1, last].map(|index| index as u32)));
}

/// A shell in the making.
pub struct Canvas {
    matt: Part,
    glazing: Part,
    pub rng: Rng,
}

impl Canvas {
    pub fn new(rng: Rng) -> Self {
        let [matt, glazing] =
            [&MATT, &GLAZING].map(|material| Part { material: Arc::clone(material), ..Part::default() });
        Self { matt, glazing, rng }
    }

    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Vec3>, colour: Vec3) {
        self.shaded(corners.into_iter().map(|corner| (corner, colour)));
    }

    /// A polygon with a colour at each corner.
    pub fn shaded(&mut self, corners: impl IntoIterator<Item = (Vec3, Vec3)>) {
        add_polygon(&mut self.matt, corners.into_iter().map(|(corner, colour)| (corner, colour.extend(1.0))));
    }

    /// Glass that cannot be seen through.
    pub fn pane(&mut self, corners: [(Vec3, Vec3); 4]) {
        add_polygon(&mut self.glazing, corners.map(|(corner, colour)| (corner, colour.extend(1.0))));
    }

    /// The front and sides of a prism, from the back and front of each corner, anticlockwise as seen from the front.
    pub fn prism(&mut self, corners: &[[Vec3; 2]], colour: Vec3) {
        self.polygon(corners.iter().map(|corner| corner[1]), colour);
        edges(corners).for_each(|(a, b)| self.polygon([a[0], b[0], b[1], a[1]], colour));
    }

    /// A prism with its back too.
    pub fn bar(&mut self, corners: &[[Vec3; 2]], colour: Vec3) {
        self.prism(corners, colour);
        self.polygon(corners.iter().rev().map(|corner| corner[0]), colour);
    }

    pub fn finish(self) -> Model {
        Model { parts: [self.matt, self.glazing].into_iter().filter(|part| !part.triangles.is_empty()).collect() }
    }
}
