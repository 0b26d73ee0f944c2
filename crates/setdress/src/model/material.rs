//! The metallic-roughness materials of glTF.

use std::{borrow::Cow, path::PathBuf, sync::Arc};

use glam::{Vec3, Vec4};
use setdress_core::Problem;

/// How a surface looks.
#[derive(Clone, Debug)]
pub struct Material {
    /// As authored.
    pub name: String,
    /// Linear RGBA.
    pub colour: Vec4,
    /// Multiplied into `colour`. Its pixels are sRGB.
    pub colour_texture: Option<Texture>,
    /// From 0 to 1.
    pub metallic: f32,
    /// From 0 to 1.
    pub roughness: f32,
    /// Linear RGB.
    pub emissive: Vec3,
    /// What the colour's alpha means.
    pub alpha: Alpha,
    /// The share of light that passes through, as in `KHR_materials_transmission`.
    pub transmission: f32,
    /// Whether the backs of faces are drawn.
    pub double_sided: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            name: String::new(),
            colour: Vec4::ONE,
            colour_texture: None,
            metallic: 0.0,
            roughness: 1.0,
            emissive: Vec3::ZERO,
            alpha: Alpha::Opaque,
            transmission: 0.0,
            double_sided: false,
        }
    }
}

impl Material {
    /// Whether things behind it can be seen.
    pub fn is_glass(&self) -> bool {
        self.alpha == Alpha::Blend || self.transmission > 0.0
    }
}

/// What a material's alpha means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alpha {
    /// Nothing.
    Opaque,
    /// The surface is cut away where alpha is below this.
    Mask(f32),
    /// Coverage.
    Blend,
}

/// An image and how it is laid on.
#[derive(Clone, Debug)]
pub struct Texture {
    /// Textures that share the `Arc` share the image in an export.
    pub image: Arc<Image>,
}

impl Texture {
    /// Where on the image a part's `uv` falls, from 0 to 1.
    pub fn locate(&self, uv: glam::Vec2) -> glam::Vec2 {
        uv - uv.floor()
    }
}

/// A PNG or JPEG, which is not read until it is drawn or exported.
#[derive(Clone, Debug)]
pub enum Image {
    /// Beside the model.
    File(PathBuf),
    /// Inside the model's file.
    Bytes(Vec<u8>),
}

impl Image {
    /// The encoded image.
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>, Problem> {
        match self {
            Self::Bytes(bytes) => Ok(bytes.into()),
            Self::File(path) => std::fs::read(path)
                .map(Into::into)
                .map_err(|error| Problem::error(format!("cannot read the texture: {error}")).in_file(path.display())),
        }
    }
}
