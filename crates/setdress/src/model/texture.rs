//! Images, and how they are laid on a surface.

use std::{borrow::Cow, path::PathBuf, sync::Arc};

use glam::Vec2;
use setdress_core::Problem;

use crate::files;

/// The largest image file, in bytes.
const IMAGE_LIMIT: u64 = 256 << 20;

/// An image and how it is laid on.
#[derive(Clone, Debug)]
pub struct Texture {
    /// An export stores equal images once.
    pub image: Arc<Image>,
    /// How the image repeats and is filtered.
    pub sampler: Sampler,
    /// Applied to a part's coordinates first.
    pub transform: Option<UvTransform>,
    /// Whether it follows a part's `second_uvs`. A colour texture never does.
    pub second_uvs: bool,
    /// How much of a normal or occlusion texture's effect is used.
    pub strength: f32,
}

impl Texture {
    /// The image, repeated both ways.
    pub fn new(image: Arc<Image>) -> Self {
        Self { image, sampler: Sampler::default(), transform: None, second_uvs: false, strength: 1.0 }
    }

    /// Where on the image a part's `uv` falls, from 0 to 1.
    pub fn locate(&self, uv: Vec2) -> Vec2 {
        let uv = self.transform.map_or(uv, |transform| transform.apply(uv));
        Vec2::new(self.sampler.wrap[0].apply(uv.x), self.sampler.wrap[1].apply(uv.y))
    }
}

/// How an image repeats and is filtered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sampler {
    /// Across, then down.
    pub wrap: [Wrap; 2],
    /// glTF's code for the filter when the image is enlarged.
    pub enlarging: Option<u32>,
    /// glTF's code for the filter when the image is shrunk.
    pub shrinking: Option<u32>,
}

/// What lies past an image's edge. The numbers are glTF's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// The image again.
    #[default]
    Repeat = 10497,
    /// The edge's pixels.
    Clamp = 33071,
    /// The image's reflection.
    Mirror = 33648,
}

impl Wrap {
    fn apply(self, along: f32) -> f32 {
        match self {
            Self::Repeat => along - along.floor(),
            Self::Clamp => along.clamp(0.0, 1.0),
            Self::Mirror => 1.0 - (along.rem_euclid(2.0) - 1.0).abs(),
        }
    }
}

/// Scales, turns and then shifts texture coordinates, as in `KHR_texture_transform`.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize, serde::Serialize)]
#[serde(default)]
pub struct UvTransform {
    /// Across, then down.
    pub scale: [f32; 2],
    /// Radians, anticlockwise as the image is seen.
    pub rotation: f32,
    /// Across, then down.
    pub offset: [f32; 2],
}

impl Default for UvTransform {
    fn default() -> Self {
        Self { scale: [1.0; 2], rotation: 0.0, offset: [0.0; 2] }
    }
}

impl UvTransform {
    /// Where a part's `uv` falls, before the image is repeated.
    pub fn apply(self, uv: Vec2) -> Vec2 {
        let (sin, cos) = libm::sincosf(self.rotation);
        Vec2::new(cos, -sin).rotate(uv * Vec2::from(self.scale)) + Vec2::from(self.offset)
    }
}

/// A PNG or JPEG, which is not read until it is drawn or exported.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Image {
    /// Beside the model.
    File(PathBuf),
    /// Inside the model's file, or in a mod that is in memory.
    Bytes(Arc<[u8]>),
}

impl Image {
    /// The encoded image.
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>, Problem> {
        match self {
            Self::Bytes(bytes) => Ok(Cow::Borrowed(bytes)),
            Self::File(path) => files::read_bytes(path, IMAGE_LIMIT).map(Into::into),
        }
    }
}
