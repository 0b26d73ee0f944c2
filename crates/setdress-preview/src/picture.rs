//! From a stage to pixels.

use std::{
    io::{self, Write},
    sync::{Mutex, PoisonError},
};

use image::{ExtendedColorType, ImageEncoder, codecs::png};
use setdress::{Problem, stage::Stage};

use crate::{
    cutaway::compose,
    focus::Focus,
    light::Studio,
    lightmap::{APRON, Band, Lightmap},
    shade::Shader,
    sides::choose_side,
    view::View,
    world::Shapes,
};

/// A larger picture is drawn in bands of this many pixels, to bound memory.
const BAND_PIXELS: u32 = 1 << 19;

/// A finished picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Width and height in pixels.
    pub size: [u32; 2],
    /// sRGB, row by row from the top.
    pub pixels: Vec<[u8; 3]>,
    /// Textures that could not be read, and were left out.
    pub warnings: Vec<Problem>,
}

/// Draws a stage. The pixels are the same for any number of threads.
///
/// `progress` is called from any thread, with a share that rises to 1.
pub fn render(stage: &Stage, view: &View, progress: &(dyn Fn(f32) + Sync)) -> Result<Picture, Problem> {
    view.check()?;
    let focus = Focus::new(stage, view)?;
    let shapes = Shapes::new(stage);
    let mut figures = shapes.figures(stage, focus.origin);
    let look = choose_side(stage, &focus, view, &mut figures);
    let (world, camera) = compose(stage, &focus, view, figures);
    let studio = Studio::new(world, camera, look);

    let [width, height] = view.size;
    let band_height = height.div_ceil((width * height).div_ceil(BAND_PIXELS)).max(APRON * 20);
    let bands = (0..height).step_by(band_height as usize).map(|top| {
        let bottom = (top + band_height).min(height);
        (top..bottom, top.saturating_sub(APRON)..(bottom + APRON).min(height))
    });
    let all_rows: usize = bands.clone().map(|(drawn, lit)| drawn.len() + lit.len()).sum();
    let rows_done = Mutex::new(0);
    let row_done = || {
        // A caller may stop the picture by unwinding from `progress`, and then every thread must get to hear it.
        let mut done = rows_done.lock().unwrap_or_else(PoisonError::into_inner);
        *done += 1;
        progress(*done as f32 / all_rows as f32);
    };
    let mut pixels = Vec::new();
    for (drawn, lit) in bands {
        let lightmap = Lightmap::new(&studio, width, lit, view.quality.light_rays(), &row_done);
        let shader = Shader { studio: &studio, lightmap, samples: view.quality.samples() };
        pixels.extend(Band::new(width, drawn, &row_done, |pixel| shader.pixel(pixel)).values);
    }
    Ok(Picture { size: view.size, pixels, warnings: shapes.warnings.clone() })
}

impl Picture {
    /// Encodes the picture as a PNG.
    pub fn write_png(&self, out: &mut dyn Write) -> io::Result<()> {
        png::PngEncoder::new_with_quality(out, png::CompressionType::Level(4), png::FilterType::Adaptive)
            .write_image(self.pixels.as_flattened(), self.size[0], self.size[1], ExtendedColorType::Rgb8)
            .map_err(io::Error::other)
    }
}
