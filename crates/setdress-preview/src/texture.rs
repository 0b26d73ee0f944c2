//! Decoded images, filtered to the size of a pixel.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock},
};

use glam::{Vec2, Vec4};
use image::{RgbaImage, imageops::thumbnail};
use rayon::prelude::*;
use setdress::{
    Problem,
    model::{Image, Material, Model, Texture},
};

/// Larger copies of an image are dropped, to bound memory.
const LONGEST_SIDE: u32 = 2048;

/// What a byte means, in sRGB and as plain data.
static DECODED: LazyLock<[[f32; 256]; 2]> = LazyLock::new(|| {
    let plain = std::array::from_fn(|byte| byte as f32 / 255.0);
    [plain.map(|value| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }), plain]
});

/// The textures that are drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Map {
    Colour,
    Emission,
    /// Roughness and metal.
    Finish,
}

impl Map {
    pub const ALL: [Self; 3] = [Self::Colour, Self::Emission, Self::Finish];

    #[inline]
    pub fn of(self, material: &Material) -> Option<&Texture> {
        match self {
            Self::Colour => material.colour_texture.as_ref(),
            Self::Emission => material.emissive_texture.as_ref(),
            Self::Finish => material.metallic_roughness_texture.as_ref(),
        }
    }
}

/// An image and its halvings, down to one pixel.
pub struct Pyramid(Vec<RgbaImage>);

/// The images of some models, each decoded once.
#[derive(Default)]
pub struct Pyramids {
    by_address: HashMap<usize, Arc<Pyramid>>,
    /// One for each image that could not be read.
    pub warnings: Vec<Problem>,
}

impl Pyramids {
    pub fn new(models: &[&Model]) -> Self {
        let materials = models.iter().flat_map(|model| &model.parts).map(|part| &part.material);
        let mut images: Vec<_> = materials
            .flat_map(|material| Map::ALL.map(|map| Some((&map.of(material)?.image, &material.name))))
            .flatten()
            .collect();
        images.sort_by_key(|(image, _)| Arc::as_ptr(image));
        images.dedup_by_key(|(image, _)| Arc::as_ptr(image));
        let decoded: Vec<_> = images.par_iter().map(|(image, _)| Pyramid::new(image)).collect();
        let mut pyramids = Self::default();
        for ((image, material), pyramid) in images.into_iter().zip(decoded) {
            match pyramid {
                Ok(pyramid) => _ = pyramids.by_address.insert(Arc::as_ptr(image).addr(), Arc::new(pyramid)),
                Err(cause) => pyramids
                    .warnings
                    .push(Problem::warning(format!("the material `{material}` is drawn without its texture: {cause}"))),
            }
        }
        pyramids.warnings.sort();
        pyramids
    }

    pub fn get(&self, image: &Arc<Image>) -> Option<Arc<Pyramid>> {
        self.by_address.get(&Arc::as_ptr(image).addr()).cloned()
    }
}

impl Pyramid {
    fn new(image: &Image) -> Result<Self, Box<dyn std::error::Error + Send + Sync>> {
        let full = image::load_from_memory(&image.bytes()?)?.into_rgba8();
        let halve = |image: &RgbaImage| {
            let (width, height) = image.dimensions();
            (width.max(height) > 1).then(|| thumbnail(image, width.div_ceil(2), height.div_ceil(2)))
        };
        let halvings = std::iter::successors(Some(full), halve);
        Ok(Self(halvings.filter(|image| image.width().max(image.height()) <= LONGEST_SIDE).collect()))
    }

    /// Linear RGBA, averaged over a spot `blur` wide. `at` and `blur` are fractions of the image.
    pub fn sample(&self, map: Map, at: Vec2, blur: f32) -> Vec4 {
        let decoded = &DECODED[usize::from(map == Map::Finish)];
        let copy = |level: usize| bilinear(&self.0[level], at, decoded);
        let pixels = blur * (self.0[0].width() as f32 * self.0[0].height() as f32).sqrt();
        if pixels <= 1.0 {
            return copy(0);
        }
        let (level, last) = (pixels.log2(), self.0.len() - 1);
        let fine = (level as usize).min(last);
        let between = (level - fine as f32).min(1.0);
        copy(fine).lerp(copy((fine + 1).min(last)), between)
    }
}

fn bilinear(image: &RgbaImage, at: Vec2, decoded: &[f32; 256]) -> Vec4 {
    let last = glam::UVec2::from(image.dimensions()) - 1;
    let at = (at * (last + 1).as_vec2() - 0.5).max(Vec2::ZERO).min(last.as_vec2());
    let low = at.as_uvec2();
    let (high, between) = ((low + 1).min(last), at - low.as_vec2());

    let pixel = |x, y| {
        let [red, green, blue, alpha] = image.get_pixel(x, y).0.map(usize::from);
        Vec4::new(decoded[red], decoded[green], decoded[blue], alpha as f32 / 255.0)
    };
    let row = |y| pixel(low.x, y).lerp(pixel(high.x, y), between.x);
    row(low.y).lerp(row(high.y), between.y)
}
