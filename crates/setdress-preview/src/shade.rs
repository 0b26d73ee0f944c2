//! The colour of a pixel, from its materials and its light.

use glam::{UVec2, Vec2, Vec3A};

use crate::{
    light::{Light, Sight, Studio, veil},
    lightmap::Lightmap,
    world::{Hit, Point, Surface},
};

/// How dark shadows on the ground are, beside those on the subject.
const GROUND_SHADOW: f32 = 0.85;
/// Where the ambient light is below this, the fill light is turned up.
const DIM: f32 = 0.3;
/// Samples that differ by this much in linear RGB lie across an edge.
const CONTRAST: f32 = 0.02;

pub struct Shader<'a> {
    pub studio: &'a Studio<'a>,
    pub lightmap: Lightmap<'a>,
    /// Samples a pixel: everywhere, and on an edge.
    pub samples: [u32; 2],
}

impl Shader<'_> {
    /// In sRGB.
    pub fn pixel(&self, pixel: UVec2) -> [u8; 3] {
        let [few, many] = self.samples;
        let samples = |count: u32| {
            (0..count).map(move |number| {
                // A Fibonacci lattice, when the count is a Fibonacci number.
                let stride = (count as f32 * 0.618_034 + 0.5) as u32;
                let offset = Vec2::new(number as f32 + 0.5, (number * stride % count) as f32 + 0.5) / count as f32;
                tone(self.sample(pixel, offset, number))
            })
        };
        let mean = |count: u32| {
            let (total, least, most) = samples(count).fold((Vec3A::ZERO, Vec3A::MAX, Vec3A::MIN), |so_far, colour| {
                (so_far.0 + colour, so_far.1.min(colour), so_far.2.max(colour))
            });
            (total / count as f32, (most - least).max_element() < CONTRAST)
        };
        let plain = (!self.lightmap.is_edge(pixel)).then(|| mean(few)).filter(|(_, is_even)| *is_even);
        // Dither, against bands in the backdrop.
        let dither = [[0.125, 0.625], [0.875, 0.375]][pixel.y as usize % 2][pixel.x as usize % 2];
        plain.unwrap_or_else(|| mean(many)).0.to_array().map(|linear| {
            let encoded = if linear < 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 };
            (encoded * 255.0 + dither) as u8
        })
    }

    fn sample(&self, pixel: UVec2, offset: Vec2, number: u32) -> Vec3A {
        let studio = self.studio;
        let at = pixel.as_vec2() + offset;
        let (ray, mut panes) = (studio.camera.ray(at), Vec::new());
        let sight = studio.look(ray, |pane| panes.push(pane));
        let (site, surface) = studio.site(ray, sight);
        let backdrop = studio.look.backdrop(ray.direction, at.y / studio.camera.size.y, site.is_ground);
        let light = || self.lightmap.light(&site, pixel, number);
        let behind = match (sight, surface) {
            (Sight::Figure(hit), Some(surface)) => {
                panes.retain(|pane| pane.distance < hit.distance * 0.999_99);
                let (matte, gloss) = self.reflect(&surface, light(), -ray.direction);
                matte + gloss
            }
            (Sight::Ground(_), _) => {
                let lit = |light: Light| self.diffuse(&site.point, light, Vec3A::Y);
                backdrop * Vec3A::ONE.lerp(lit(light()) / lit(studio.open_ground()), GROUND_SHADOW)
            }
            _ => backdrop,
        };
        panes.sort_by(|a, b| b.distance.total_cmp(&a.distance));
        // A pane is met twice where its faces are doubled, and along the seams between its triangles.
        panes.dedup_by(|a, b| b.distance - a.distance < b.distance * 1e-5);
        let colour = panes.iter().fold(behind, |behind, pane| self.glaze(behind, pane, ray.direction));
        studio.look.hazed(colour, site.pixel / studio.camera.pixel - studio.camera.clear)
    }

    /// What a white, matte surface would show.
    #[inline]
    fn diffuse(&self, point: &Point, light: Light, to_eye: Vec3A) -> Vec3A {
        let gloom = (1.0 - light.ambient.max_element() / DIM).max(0.0);
        let to_fill = to_eye + self.studio.camera.axes.x_axis * 0.5;
        let soft = light.ambient + self.studio.look.fill * (1.0 + 1.3 * gloom) * point.normal.dot(to_fill).max(0.0);
        soft * (0.2 + 0.8 * light.open)
            + self.studio.look.key * light.key * self.studio.incidence(point) * (0.55 + 0.45 * light.open)
    }

    /// The light that leaves the body of a material, and the light that glances off it.
    #[inline]
    fn reflect(&self, surface: &Surface, light: Light, to_eye: Vec3A) -> (Vec3A, Vec3A) {
        let (point, colour, [roughness, metallic]) = (&surface.point, surface.colour(), surface.finish());
        let roughness = roughness.clamp(0.25, 1.0);
        let polish = 1.0 - roughness;
        // Many models are metallic only because that is glTF's default. Being rough too, they are drawn as matte.
        let metal = metallic * (polish * 2.0).min(1.0);
        let diffuse = self.diffuse(point, light, to_eye);
        let matte = colour * diffuse * (1.0 - 0.6 * metal) + surface.emission();

        // The GGX distribution, with Kelemen's visibility term.
        let halfway = (to_eye + self.studio.key.z_axis).normalize_or_zero();
        let (spread, aligned) = (roughness.powi(4), point.normal.dot(halfway).powi(2));
        let highlight =
            spread / (4.0 * (aligned * (spread - 1.0) + 1.0).powi(2) * to_eye.dot(halfway).powi(2).max(0.1));
        let highlight = self.studio.look.key * highlight.min(12.0) * light.key * self.studio.incidence(point);
        // No ray is spent on reflections: they show a bright sky over a dark floor, dimmed as the ambient light is.
        let mirrored = (-to_eye).reflect(point.normal);
        let surroundings = light.ambient * light.open * (1.3 + (mirrored.y * 3.0 + 1.0).clamp(-1.0, 1.0) * polish);
        let grazing = (1.0 - point.normal.dot(to_eye).abs()).powi(5) * polish * polish;
        let reflectance = Vec3A::splat(0.04 * (polish * 2.0).min(1.0)).lerp(colour * 0.6, metal);
        // At full strength, the sheen of paint and plastic would turn their dark colours grey.
        let sheen = (reflectance * (0.5 + 0.5 * metal)).lerp(Vec3A::ONE, grazing);
        (matte, reflectance * highlight + sheen * surroundings)
    }

    /// What is behind a pane of glass, seen through it.
    fn glaze(&self, behind: Vec3A, pane: &Hit, direction: Vec3A) -> Vec3A {
        let surface = pane.surface(direction, pane.distance * self.studio.camera.pixel);
        let light = Light { ambient: self.studio.look.sky(surface.point.normal), key: 0.6, open: 1.0 };
        let (matte, gloss) = self.reflect(&surface, light, -direction);
        // A slanting ray goes through more glass, which draws the outline of a bottle.
        let slant = 1.0 / surface.point.normal.dot(direction).abs().max(0.1).sqrt();
        let clear = (1.0 - veil(pane.spot.opacity())).powf(slant);
        let tint = Vec3A::ONE.lerp(surface.colour(), (surface.material.transmission * 0.5).max(1.0 - clear));
        (behind * tint).lerp(matte, (1.0 - clear) * 0.8) + gloss * (pane.spot.opacity() * 8.0).min(1.0)
    }
}

/// Leaves colours as they are until they near white, then rolls them off with their hue kept.
#[inline]
fn tone(colour: Vec3A) -> Vec3A {
    const KNEE: f32 = 0.75;
    let (colour, room) = (colour.max(Vec3A::ZERO), 1.0 - KNEE);
    let peak = colour.max_element();
    if peak < KNEE {
        return colour;
    }
    let limited = 1.0 - room * room / (peak - KNEE + room);
    Vec3A::splat(limited).lerp(colour * (limited / peak), 1.0 / (0.15 * (peak - limited) + 1.0))
}
