//! The materials of an .mtl file.

use std::{collections::BTreeMap, path::Path};

use glam::Vec3;

use super::statements::{self, first_word, numbers};
use crate::model::{
    Alpha, Material, Texture, UvTransform, Wrap,
    read::{Result, Source},
};

/// Materials by name.
pub type Library = BTreeMap<String, Material>;

/// The material of faces that name none. OBJ does not say which side of a face is seen, so both are.
pub fn plain(name: &str) -> Material {
    Material { name: name.into(), colour: Vec3::splat(0.8).extend(1.0), double_sided: true, ..Material::default() }
}

/// Adds the files of an `mtllib` statement to the library. Returns whether all were there.
pub fn read(names: &str, library: &mut Library, source: &mut Source) -> Result<bool> {
    // Spaces part the names of several files, but far more often lie within the name of one.
    let several = names.split_ascii_whitespace().all(|word| word.to_ascii_lowercase().ends_with(".mtl"));
    let mut complete = true;
    for name in names.split(|letter: char| several && letter.is_ascii_whitespace()).filter(|name| !name.is_empty()) {
        let path = source.locate(source.path, name.trim_matches('"'))?;
        if source.home.has(&path) {
            read_file(&path, library, source)?;
        } else {
            source.warn(source.path, format!("the material file `{name}` is missing"));
            complete = false;
        }
    }
    Ok(complete)
}

/// A material, and the statements whose meaning depends on others.
#[derive(Default)]
struct Draft {
    material: Material,
    dissolve: Option<f32>,
    transparency: Option<f32>,
    roughness: Option<f32>,
    cut_out: bool,
}

fn read_file(path: &Path, library: &mut Library, source: &mut Source) -> Result<()> {
    let mut drafts: Vec<Draft> = Vec::new();
    statements::each(&source.read(path)?, path, |_, keyword, rest| {
        if keyword == "newmtl" {
            source.budget.materials.spend(1)?;
            drafts.push(Draft { material: plain(rest), ..Draft::default() });
        }
        let Some(draft) = drafts.last_mut() else { return Ok(()) };
        let share = |text| numbers(text, 1).map(|([share], _)| share.clamp(0.0, 1.0));
        let material = &mut draft.material;
        match keyword {
            "kd" | "ke" if rest.starts_with("spectral") || rest.starts_with("xyz") => {}
            "kd" => material.colour = colour(rest)?.extend(1.0),
            "ke" => material.emissive = colour(rest)?,
            "d" => draft.dissolve = Some(share(rest.trim_start_matches("-halo"))?),
            "tr" => draft.transparency = Some(share(rest)?),
            // The inverse of what Blender writes.
            "ns" => material.roughness = 1.0 - (numbers::<1>(rest, 1)?.0[0] / 1000.0).clamp(0.0, 1.0).sqrt(),
            "pr" => draft.roughness = Some(share(rest)?),
            "pm" => material.metallic = share(rest)?,
            "map_kd" => material.colour_texture = texture(rest, path, source)?,
            "map_ke" => material.emissive_texture = texture(rest, path, source)?,
            "norm" => material.normal_texture = texture(rest, path, source)?,
            "map_d" => draft.cut_out = true,
            _ => {}
        }
        Ok(())
    })?;
    library.extend(drafts.into_iter().map(Draft::finish).map(|material| (material.name.clone(), material)));
    Ok(())
}

impl Draft {
    fn finish(self) -> Material {
        let mut material = self.material;
        // Some exporters write `Tr 1` for opaque, and none means a part to be invisible.
        let opacity = self.dissolve.or(self.transparency.filter(|&share| share < 1.0).map(|share| 1.0 - share));
        let opacity = opacity.unwrap_or(1.0);
        // Exporters write a grey or a stand-in colour beside a texture, not a tint.
        let colour = if material.colour_texture.is_some() { Vec3::ONE } else { material.colour.truncate() };
        material.colour = colour.extend(opacity);
        if material.emissive_texture.is_some() {
            material.emissive = Vec3::ONE;
        }
        material.roughness = self.roughness.unwrap_or(material.roughness);
        if opacity < 1.0 {
            material.alpha = Alpha::Blend;
        } else if self.cut_out && material.colour_texture.is_some() {
            material.alpha = Alpha::Mask(0.5);
        }
        material
    }
}

/// Taken as linear, as Blender writes it. One number is a grey.
fn colour(text: &str) -> Result<Vec3> {
    let (channels, count) = numbers(text, 1)?;
    Ok(if count < 3 { Vec3::splat(channels[0]) } else { channels.into() }.clamp(Vec3::ZERO, Vec3::ONE))
}

/// A `map_` statement: options, and then a file name that may have spaces.
fn texture(mut text: &str, from: &Path, source: &mut Source) -> Result<Option<Texture>> {
    let (mut scale, mut offset, mut wrap) = ([1.0; 2], [0.0; 2], Wrap::Repeat);
    loop {
        let (option, mut rest) = first_word(text);
        match option {
            "-s" | "-o" | "-t" | "-mm" | "-bm" | "-boost" | "-texres" => {
                for axis in 0..3 {
                    let (word, after) = first_word(rest);
                    let Ok(([value], _)) = numbers(word, 1) else { break };
                    match (option, axis) {
                        ("-s", 0 | 1) => scale[axis] = value,
                        ("-o", 0 | 1) => offset[axis] = value,
                        _ => {}
                    }
                    rest = after;
                }
            }
            "-clamp" | "-blendu" | "-blendv" | "-cc" | "-imfchan" | "-type" => {
                let (value, after) = first_word(rest);
                if (option, value) == ("-clamp", "on") {
                    wrap = Wrap::Clamp;
                }
                rest = after;
            }
            _ => break,
        }
        text = rest;
    }
    if text.is_empty() {
        return Ok(None);
    }
    // OBJ counts v from the bottom of the image.
    let transform = UvTransform { scale, rotation: 0.0, offset: [offset[0], 1.0 - scale[1] - offset[1]] };
    Ok(source.image(from, text.trim_matches('"'))?.map(|image| {
        let mut texture = Texture::new(image);
        texture.transform = Some(transform).filter(|transform| *transform != UvTransform::default());
        texture.sampler.wrap = [wrap; 2];
        texture
    }))
}
