//! The metallic-roughness materials of glTF.

use glam::{Vec3, Vec4};

use super::Texture;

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
    /// Its blue is multiplied into `metallic`, and its green into `roughness`.
    pub metallic_roughness_texture: Option<Texture>,
    /// Linear RGB.
    pub emissive: Vec3,
    /// Multiplied into `emissive`. Its pixels are sRGB.
    pub emissive_texture: Option<Texture>,
    /// Normals in tangent space.
    pub normal_texture: Option<Texture>,
    /// Its red is the share of ambient light that arrives.
    pub occlusion_texture: Option<Texture>,
    /// What the colour's alpha means.
    pub alpha: Alpha,
    /// The share of light that passes through, as in `KHR_materials_transmission`.
    pub transmission: f32,
    /// Whether the backs of faces are drawn.
    pub double_sided: bool,
    /// The `KHR_materials_*` extensions by name, less their textures. They are only passed on to an export.
    pub extensions: serde_json::Map<String, serde_json::Value>,
    /// The textures of `extensions`, each after its extension's name and its field's.
    pub extension_textures: Vec<(String, String, Texture)>,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            name: String::new(),
            colour: Vec4::ONE,
            colour_texture: None,
            metallic: 0.0,
            roughness: 1.0,
            metallic_roughness_texture: None,
            emissive: Vec3::ZERO,
            emissive_texture: None,
            normal_texture: None,
            occlusion_texture: None,
            alpha: Alpha::Opaque,
            transmission: 0.0,
            double_sided: false,
            extensions: serde_json::Map::new(),
            extension_textures: Vec::new(),
        }
    }
}

impl Material {
    /// Every texture that it has.
    pub fn textures(&self) -> impl Iterator<Item = &Texture> {
        let own = [
            &self.colour_texture,
            &self.metallic_roughness_texture,
            &self.emissive_texture,
            &self.normal_texture,
            &self.occlusion_texture,
        ];
        own.into_iter().flatten().chain(self.extension_textures.iter().map(|(_, _, texture)| texture))
    }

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
