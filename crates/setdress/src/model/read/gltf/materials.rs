//! Materials and their textures.

use std::{collections::BTreeMap, sync::Arc};

use glam::{Vec3, Vec4};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{
    data::{Data, Uri},
    document::entry,
};
use crate::model::{Alpha, Image, Material, Sampler, Texture, UvTransform, Wrap, read::Result};

const TRANSMISSION: &str = "KHR_materials_transmission";
const GLOSSINESS: &str = "KHR_materials_pbrSpecularGlossiness";

/// A material, and the sets of texture coordinates that become a part's `uvs` and `second_uvs`.
#[derive(Clone)]
pub struct Finish {
    pub material: Arc<Material>,
    pub uv_sets: [Option<u64>; 2],
}

/// The materials and images that have been needed so far.
#[derive(Default)]
pub struct Materials {
    finishes: BTreeMap<Option<usize>, Finish>,
    images: BTreeMap<usize, Option<Arc<Image>>>,
}

impl Materials {
    pub fn get(&mut self, index: Option<usize>, data: &mut Data) -> Result<Finish> {
        if !self.finishes.contains_key(&index) {
            data.source.budget.materials.spend(1)?;
            let mut uv_sets = [None; 2];
            let material = match index {
                Some(index) => {
                    self.material(entry(&data.document.materials, index, "material")?, &mut uv_sets, data)?
                }
                // glTF's own default is bare metal, which nobody who left the material out wants.
                None => Material::default(),
            };
            uv_sets[0].get_or_insert(0);
            self.finishes.insert(index, Finish { material: Arc::new(material), uv_sets });
        }
        Ok(self.finishes[&index].clone())
    }

    fn material(&mut self, json: &Value, uv_sets: &mut [Option<u64>; 2], data: &mut Data) -> Result<Material> {
        let mut texture = |info: &Value| self.texture(info, uv_sets, data);
        let (base, glossy) = (&json["pbrMetallicRoughness"], &json["extensions"][GLOSSINESS]);
        // The colour texture comes first, so that its coordinates are the first set.
        let mut material = if base.is_null() && glossy.is_object() {
            Material {
                colour: numbers(&glossy["diffuseFactor"]).map_or(Vec4::ONE, Vec4::from),
                colour_texture: texture(&glossy["diffuseTexture"])?,
                roughness: 1.0 - number(&glossy["glossinessFactor"], 1.0),
                ..Material::default()
            }
        } else {
            Material {
                colour: numbers(&base["baseColorFactor"]).map_or(Vec4::ONE, Vec4::from),
                colour_texture: texture(&base["baseColorTexture"])?,
                metallic: number(&base["metallicFactor"], 1.0),
                roughness: number(&base["roughnessFactor"], 1.0),
                metallic_roughness_texture: texture(&base["metallicRoughnessTexture"])?,
                ..Material::default()
            }
        };
        material.name = json["name"].as_str().unwrap_or_default().into();
        material.emissive = numbers(&json["emissiveFactor"]).map_or(Vec3::ZERO, Vec3::from);
        material.emissive_texture = texture(&json["emissiveTexture"])?;
        material.normal_texture = texture(&json["normalTexture"])?;
        material.occlusion_texture = texture(&json["occlusionTexture"])?;
        material.transmission = number(&json["extensions"][TRANSMISSION]["transmissionFactor"], 0.0);
        material.double_sided = json["doubleSided"] == true;
        material.alpha = match json["alphaMode"].as_str() {
            Some("BLEND") => Alpha::Blend,
            Some("MASK") => Alpha::Mask(number(&json["alphaCutoff"], 0.5)),
            _ => Alpha::Opaque,
        };
        // Such a factor only scales its texture. Alone it would turn wood to metal, or light a whole lamp.
        if base["metallicRoughnessTexture"].is_object() && material.metallic_roughness_texture.is_none() {
            material.metallic = 0.0;
        }
        if json["emissiveTexture"].is_object() && material.emissive_texture.is_none() {
            material.emissive = Vec3::ZERO;
        }

        let extensions = fields(&json["extensions"]);
        for (name, extension) in
            extensions.filter(|(name, _)| name.starts_with("KHR_materials_") && *name != GLOSSINESS)
        {
            let mut kept = Map::new();
            for (field, value) in fields(extension).filter(|(field, _)| *field != "extensions") {
                if !field.ends_with("Texture") {
                    kept.insert(field.clone(), value.clone());
                } else if let Some(texture) = texture(value)? {
                    material.extension_textures.push((name.clone(), field.clone(), texture));
                }
            }
            material.extensions.insert(name.clone(), kept.into());
        }
        Ok(material)
    }

    fn texture(&mut self, info: &Value, uv_sets: &mut [Option<u64>; 2], data: &mut Data) -> Result<Option<Texture>> {
        let Ok(index) = usize::deserialize(&info["index"]) else { return Ok(None) };
        let texture = entry(&data.document.textures, index, "texture")?;
        let Some(image) = texture.source else {
            data.source.warn(data.source.path, format!("texture {index} has no PNG or JPEG image, and is left out"));
            return Ok(None);
        };
        let Some(image) = self.image(image, data)? else { return Ok(None) };

        let transform = &info["extensions"]["KHR_texture_transform"];
        let set = transform["texCoord"].as_u64().or(info["texCoord"].as_u64()).unwrap_or(0);
        let Some(slot) = uv_sets.iter_mut().position(|slot| *slot.get_or_insert(set) == set) else {
            data.source.warn(data.source.path, format!("texture {index} needs a third set of UVs, and is left out"));
            return Ok(None);
        };
        let sampler = texture.sampler.map(|sampler| entry(&data.document.samplers, sampler, "sampler")).transpose()?;
        let wrap = |code| [Wrap::Clamp, Wrap::Mirror].into_iter().find(|wrap| *wrap as u32 == code).unwrap_or_default();
        Ok(Some(Texture {
            image,
            sampler: sampler.map_or_else(Sampler::default, |sampler| Sampler {
                wrap: [sampler.wrap_s, sampler.wrap_t].map(wrap),
                enlarging: sampler.mag_filter.filter(|code| matches!(code, 9728 | 9729)),
                shrinking: sampler.min_filter.filter(|code| matches!(code, 9728 | 9729 | 9984..=9987)),
            }),
            transform: UvTransform::deserialize(transform).ok().filter(is_finite),
            second_uvs: slot == 1,
            strength: number(&info["scale"], number(&info["strength"], 1.0)),
        }))
    }

    fn image(&mut self, index: usize, data: &mut Data) -> Result<Option<Arc<Image>>> {
        if let Some(image) = self.images.get(&index) {
            return Ok(image.clone());
        }
        let image = entry(&data.document.images, index, "image")?;
        let image = match (image.uri.as_deref().map(Uri::parse).transpose()?, image.buffer_view) {
            (Some(Uri::Reference(reference)), _) => data.source.image(data.source.path, &reference)?,
            (Some(Uri::Embedded(bytes)), _) => Some(Arc::new(Image::Bytes(bytes.into()))),
            (None, Some(view)) => {
                let bytes = data.view(view)?.to_vec();
                data.source.budget.bytes.spend(bytes.len() as u64)?;
                Some(Arc::new(Image::Bytes(bytes.into())))
            }
            (None, None) => None,
        };
        Ok(self.images.entry(index).or_insert(image).clone())
    }
}

fn is_finite(transform: &UvTransform) -> bool {
    transform.scale.iter().chain(&transform.offset).chain([&transform.rotation]).all(|number| number.is_finite())
}

fn fields(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn number(value: &Value, default: f32) -> f32 {
    f32::deserialize(value).ok().filter(|number| number.is_finite()).unwrap_or(default)
}

/// A colour, held between 0 and 1.
fn numbers<const N: usize>(list: &Value) -> Option<[f32; N]> {
    list.is_array().then(|| std::array::from_fn(|channel| number(&list[channel], 1.0).clamp(0.0, 1.0)))
}
