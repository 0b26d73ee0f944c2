//! Heights from a PNG.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use setdress_core::{Name, Problem, scene::Terrain};

use crate::files;

/// The most bytes in the file.
const MAX_BYTES: u64 = 256 << 20;

/// The samples along X and Z, and their heights row by row.
type Heights = ([u32; 2], Arc<[f32]>);
/// A file's name, and the heights of black and of white.
type Source = (Name, [f32; 2]);

/// The height maps in one folder. Each is read once, and remembered so that a terrain can be traced back to it.
#[derive(Debug, Default)]
pub struct HeightMaps {
    folder: Option<PathBuf>,
    read: Mutex<Vec<(Source, Heights)>>,
}

impl HeightMaps {
    pub fn new(folder: Option<&Path>) -> Self {
        Self { folder: folder.map(Into::into), read: Mutex::default() }
    }

    pub fn load(&self, name: &Name, range @ [black, white]: [f32; 2]) -> Result<Heights, Problem> {
        let (mut read, source) = (self.read.lock().unwrap_or_else(PoisonError::into_inner), (name.clone(), range));
        if let Some((_, heights)) = read.iter().find(|known| known.0 == source) {
            return Ok(heights.clone());
        }
        let no_folder = || Problem::error("there is no folder to look for it in").hint("give `heights`");
        let folder = self.folder.as_deref().ok_or_else(no_folder)?;
        let (samples, shades) = decode(&files::read_bytes(&files::resolve_within(folder, folder, name)?, MAX_BYTES)?)?;
        let height = |shade| black + (white - black) * (f32::from(shade) / f32::from(u16::MAX));
        let heights: Heights = (samples, shades.into_iter().map(height).collect());
        // The first is the file's own. Others go once no scene or history has them.
        let mut numbers = 0..;
        read.retain(|(_, (_, heights))| numbers.next() == Some(0) || Arc::strong_count(heights) > 1);
        read.push((source, heights.clone()));
        Ok(heights)
    }

    /// The files that have been read.
    pub fn paths(&self) -> Vec<PathBuf> {
        let read = self.read.lock().unwrap_or_else(PoisonError::into_inner);
        read.iter().filter_map(|((name, _), _)| Some(files::resolve(self.folder.as_deref()?, name))).collect()
    }

    /// The map that has a terrain's heights.
    pub fn source_of(&self, terrain: &Terrain) -> Option<Source> {
        let read = self.read.lock().unwrap_or_else(PoisonError::into_inner);
        let gives_it = |(samples, heights): &Heights| *samples == terrain.samples && *heights == terrain.heights;
        read.iter().rfind(|known| gives_it(&known.1)).map(|known| known.0.clone())
    }
}

#[cfg(feature = "models")]
fn decode(bytes: &[u8]) -> Result<([u32; 2], Vec<u16>), Problem> {
    use image::{DynamicImage, ImageDecoder, codecs::png::PngDecoder};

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
