//! The light at each pixel of a band of the picture, measured with few rays and smoothed along surfaces.

use std::ops::Range;

use glam::{IVec2, UVec2, ivec2};
use rayon::prelude::*;

use crate::light::{Light, Site, Studio};

/// How many rows beyond a band bear on it: 2 for counting rays, 7 for smoothing and 1 for looking up.
pub const APRON: u32 = 10;
/// A pixel with few neighbours like it gets up to this many times the rays.
const MOST_EFFORT: f32 = 5.0;
/// Materials that differ by more than this in linear RGB are of different colours.
const HUE: f32 = 0.04;

/// A value for each pixel of some rows.
pub struct Band<T> {
    pub values: Vec<T>,
    width: u32,
    rows: Range<u32>,
}

pub struct Lightmap<'a> {
    studio: &'a Studio<'a>,
    rays: u32,
    sites: Band<Site>,
    lights: Band<Light>,
}

impl<T: Send + Default + Clone> Band<T> {
    /// Works in parallel, and calls `row_done` after each row.
    pub fn new(width: u32, rows: Range<u32>, row_done: &(dyn Fn() + Sync), value: impl Fn(UVec2) -> T + Sync) -> Self {
        let mut values = vec![T::default(); width as usize * rows.len()];
        values.par_chunks_mut(width as usize).zip(rows.clone()).with_max_len(4).for_each(|(row, y)| {
            (0..).zip(row).for_each(|(x, slot)| *slot = value(UVec2::new(x, y)));
            row_done();
        });
        Self { values, width, rows }
    }

    #[inline]
    fn at(&self, pixel: UVec2) -> &T {
        &self.values[((pixel.y - self.rows.start) * self.width + pixel.x) as usize]
    }
}

impl Band<Site> {
    /// The pixels of a 3 by 3 grid that lie in the band, each with its offset and its likeness to `site`.
    #[inline]
    fn around(&self, site: &Site, pixel: UVec2, step: i32, mut visit: impl FnMut(IVec2, UVec2, f32)) {
        for y in -1..=1 {
            for x in -1..=1 {
                let other = pixel.wrapping_add_signed(ivec2(x, y) * step);
                if other.x < self.width && self.rows.contains(&other.y) {
                    visit(ivec2(x, y), other, likeness(site, self.at(other)));
                }
            }
        }
    }

    /// The sum of the lights around a pixel, weighted by nearness and likeness, and the sum of the weights.
    #[inline]
    fn blend(&self, lights: &Band<Light>, site: &Site, pixel: UVec2, step: i32) -> (Light, f32) {
        let (mut total, mut weights) = (Light::default(), 0.0);
        self.around(site, pixel, step, |offset, other, likeness| {
            let weight = likeness * ((2 - offset.x.abs()) * (2 - offset.y.abs())) as f32;
            (total, weights) = (total + *lights.at(other) * weight, weights + weight);
        });
        (total, weights)
    }
}

/// From 0 to 1: how well the light at `other` can stand for that at `site`.
#[inline]
fn likeness(site: &Site, other: &Site) -> f32 {
    let apart = (other.point.position - site.point.position).dot(site.point.facing).abs();
    let turned = 1.0 - site.point.normal.dot(other.point.normal);
    (1.05 - turned * 8.0 - 0.6 * apart / (site.pixel + f32::MIN_POSITIVE)).clamp(0.0, 1.0)
}

impl<'a> Lightmap<'a> {
    pub fn new(studio: &'a Studio, width: u32, rows: Range<u32>, rays: u32, row_done: &(dyn Fn() + Sync)) -> Self {
        let sites = Band::new(width, rows.clone(), &|| (), |pixel| {
            let ray = studio.camera.ray(pixel.as_vec2() + 0.5);
            studio.site(ray, studio.look(ray, |_| ())).0
        });
        let mut lights = Band::new(width, rows.clone(), row_done, |pixel| {
            let site = sites.at(pixel);
            if site.pixel == 0.0 {
                return Light::default();
            }
            // Small and narrow faces have few neighbours to share with, so they need more rays of their own.
            let mut company = 0.0;
            sites.around(site, pixel, 2, |_, _, likeness| company += likeness);
            let effort = (9.0 / company).min(MOST_EFFORT);
            studio.measure(site, pixel, (rays as f32 * effort).round() as u32)
        });
        // Two passes cancel the 4 by 4 pattern of rays. Shadows stay that sharp, and the ambient light gets a third.
        for step in [1, 2, 4] {
            lights = Band::new(width, rows.clone(), &|| (), |pixel| {
                let (total, weights) = sites.blend(&lights, sites.at(pixel), pixel, step);
                let smooth = total * (1.0 / weights.max(1e-6));
                if step < 4 { smooth } else { Light { ambient: smooth.ambient, ..*lights.at(pixel) } }
            });
        }
        Self { studio, rays, sites, lights }
    }

    /// Whether different surfaces or colours meet in or beside a pixel.
    #[inline]
    pub fn is_edge(&self, pixel: UVec2) -> bool {
        let (site, mut is_edge) = (self.sites.at(pixel), false);
        self.sites.around(site, pixel, 1, |_, other, likeness| {
            let other = self.sites.at(other);
            is_edge |= likeness < 0.8 && site.pixel + other.pixel > 0.0 || !site.colour.abs_diff_eq(other.colour, HUE);
        });
        is_edge
    }

    /// The light at a site that is seen somewhere in a pixel.
    #[inline]
    pub fn light(&self, site: &Site, pixel: UVec2, sample: u32) -> Light {
        if likeness(site, self.sites.at(pixel)) > 0.8 {
            return *self.lights.at(pixel);
        }
        match self.sites.blend(&self.lights, site, pixel, 1) {
            (total, weights) if weights > 0.2 => total * (1.0 / weights),
            // A sliver that no pixel's centre fell on.
            _ => self.studio.measure(site, UVec2::new(sample, sample / 4), self.rays.div_ceil(2)),
        }
    }
}
