//! Heights from a PNG.

use std::path::Path;

use setdress_core::Problem;

use crate::files;

/// The most bytes in the file.
const MAX_BYTES: u64 = 256 << 20;

/// The samples along X and Z, and their heights row by row.
pub fn read(name: &str, folder: Option<&Path>, [black, white]: [f32; 2]) -> Result<([u32; 2], Vec<f32>), Problem> {
    let folder = folder.ok_or_else(|| Problem::error("there is no folder to look for it in").hint("give `heights`"))?;
    let (samples, shades) = decode(&files::read_bytes(&files::resolve_within(folder, folder, name)?, MAX_BYTES)?)?;
    let height = |shade| black + (white - black) * (f32::from(shade) / f32::from(u16::MAX));
    Ok((samples, shades.into_iter().map(height).collect()))
}

#[cfg(feature = "models")]
fn decode(bytes: &[u8]) -> Result<([u32; 2], Vec<u16>), Problem> {
    use image::{DynamicImage, ImageDecoder, codecs::png::PngDecoder};
    use setdress_core::scene::Terrain;

    let unreadable = |error| Problem::error(format!("it is not a sound PNG: {error}"));
    let limits = image::Limits::default();
    let decoder = PngDecoder::with_limits(std::io::Cursor::new(bytes), limits).map_err(unreadable)?;
    let ((width, height), most) = (decoder.dimensions(), Terrain::MOST_SAMPLES);
    if width.min(height) < 2 || width.max(height) > most {
        let cause = format!("it is {width} x {height} pixels, and each side needs from 2 to the limit of {most}");
        return Err(Problem::error(cause));
    }
    Ok(([width, height], DynamicImage::from_decoder(decoder).map_err(unreadable)?.into_luma16().into_raw()))
}

#[cfg(not(feature = "models"))]
fn decode(_: &[u8]) -> Result<([u32; 2], Vec<u16>), Problem> {
    Err(Problem::error("this build cannot read images").hint("turn on the `models` feature of setdress"))
}
