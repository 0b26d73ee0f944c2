//! The materials, textures and images of a GLB file.

use std::sync::Arc;

use serde_json::{Value, json};
use setdress_core::{Problem, Severity};

use super::store::Store;
use crate::model::{Alpha, Image, Material, Texture};

const TRANSMISSION: &str = "KHR_materials_transmission";
const TRANSFORM: &str = "KHR_texture_transform";

impl Store {
    /// The material's number, and how many sets of texture coordinates it needs. Warnings name `piece`.
    pub fn material(&mut self, material: &Material, piece: &str) -> (u32, usize) {
        const BASE: &str = "pbrMetallicRoughness";
        let mut json = json!({
            "name": material.name,
            BASE: {
                "baseColorFactor": material.colour.to_array().map(share),
                "metallicFactor": share(material.metallic),
                "roughnessFactor": share(material.roughness),
            },
            "emissiveFactor": material.emissive.to_array().map(share),
            "doubleSided": material.double_sided,
        });
        match material.alpha {
            Alpha::Opaque => {}
            Alpha::Blend => json["alphaMode"] = "BLEND".into(),
            Alpha::Mask(cutoff) => (json["alphaMode"], json["alphaCutoff"]) = ("MASK".into(), share(cutoff).into()),
        }

        let mut uv_sets = 0;
        let mut lay = |within: &mut Value, field: &str, texture: Option<&Texture>| {
            let Some((texture, info)) = texture.and_then(|texture| Some((texture, self.texture(texture, piece)?)))
            else {
                return;
            };
            uv_sets = uv_sets.max(1 + usize::from(texture.second_uvs));
            within[field] = info;
            if field == "occlusionTexture" {
                within[field]["strength"] = share(texture.strength).into();
            } else if texture.strength != 1.0 {
                within[field]["scale"] = texture.strength.into();
            }
        };
        lay(&mut json[BASE], "baseColorTexture", material.colour_texture.as_ref());
        lay(&mut json[BASE], "metallicRoughnessTexture", material.metallic_roughness_texture.as_ref());
        lay(&mut json, "emissiveTexture", material.emissive_texture.as_ref());
        lay(&mut json, "normalTexture", material.normal_texture.as_ref());
        lay(&mut json, "occlusionTexture", material.occlusion_texture.as_ref());

        let mut extensions = material.extensions.clone();
        extensions.retain(|name, fields| fields.is_object() && (name != TRANSMISSION || material.transmission > 0.0));
        if material.transmission > 0.0 {
            extensions.entry(TRANSMISSION).or_insert(json!({}))["transmissionFactor"] =
                share(material.transmission).into();
        }
        for (name, field, texture) in &material.extension_textures {
            if let Some(extension) = extensions.get_mut(name) {
                lay(extension, field, Some(texture));
            }
        }
        if !extensions.is_empty() {
            self.extensions.extend(extensions.keys().cloned());
            json["extensions"] = extensions.into();
        }
        (self.materials.add(&json), uv_sets)
    }

    /// How a material refers to the texture, unless its image cannot be stored.
    fn texture(&mut self, texture: &Texture, piece: &str) -> Option<Value> {
        let image = self.image(&texture.image, piece)?;
        let [across, down] = texture.sampler.wrap.map(|wrap| wrap as u32);
        let mut sampler = json!({ "wrapS": across, "wrapT": down });
        for (field, filter) in [("magFilter", texture.sampler.enlarging), ("minFilter", texture.sampler.shrinking)] {
            filter.into_iter().for_each(|filter| sampler[field] = filter.into());
        }
        let index = self.textures.add(&json!({ "source": image, "sampler": self.samplers.add(&sampler) }));
        let mut info = json!({ "index": index, "texCoord": u8::from(texture.second_uvs) });
        if let Some(transform) = texture.transform {
            self.extensions.insert(TRANSFORM.into());
            info["extensions"] = json!({ TRANSFORM: transform });
        }
        Some(info)
    }

    fn image(&mut self, image: &Arc<Image>, piece: &str) -> Option<u32> {
        let number = self.met_at.get(&Arc::as_ptr(image)).copied().unwrap_or_else(|| self.image_like(image, piece));
        self.met_at.insert(Arc::as_ptr(image), number);
        number
    }

    fn image_like(&mut self, image: &Arc<Image>, piece: &str) -> Option<u32> {
        if let Some(&number) = self.met.get(image) {
            return number;
        }
        let stored = image.bytes().and_then(|bytes| {
            let kind = media_type(&bytes).ok_or_else(|| {
                let problem = Problem::error("the image is not a whole PNG or JPEG");
                if let Image::File(path) = &**image { problem.in_file(path.display()) } else { problem }
            })?;
            let view = self.view(&bytes, json!({}));
            Ok(self.images.add(&json!({ "bufferView": view, "mimeType": kind })))
        });
        let number = stored.map_err(|problem| {
            let message = format!("a texture of `{piece}` is left out: {}", problem.message);
            self.warnings.push(Problem { severity: Severity::Warning, message, ..problem });
        });
        *self.met.entry(image.clone()).or_insert(number.ok())
    }
}

/// Goes by how the file begins and ends, since its name can lie and a copy can be cut short.
fn media_type(bytes: &[u8]) -> Option<&'static str> {
    const KINDS: [(&str, &[u8], &[u8]); 2] =
        [("image/png", b"\x89PNG\r\n\x1a\n", b"IEND"), ("image/jpeg", b"\xff\xd8\xff", b"\xff\xd9")];
    let whole =
        |start, end: &[u8]| bytes.starts_with(start) && bytes.windows(end.len()).rev().any(|window| window == end);
    KINDS.into_iter().find(|&(_, start, end)| whole(start, end)).map(|(kind, ..)| kind)
}

/// Held between 0 and 1, as glTF requires.
fn share(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(0.0, 1.0) }
}
