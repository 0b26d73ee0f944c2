//! Paths, cobbles and muddy banks, draped on the ground.
//!
//! The ground's triangles are cut finer wherever it is worn, and coloured by the distance to the nearest path or shore.
//! So paths that cross need no care, and their edges fade into the very colour of the grass.

use std::{collections::HashMap, mem};

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use setdress_core::{
    geometry::{Area, Rect, Turn},
    outdoors::{
        Land, Pond,
        massing::{Convex, HalfPlane, Slope},
    },
    place::Footprint,
};

use super::canvas::{MATT, add_polygon, cell_rng, colour, varied};
use super::ground::{Tile, noise};
use crate::model::Part;

/// Above the ground: worn earth, and the stones on it.
const LIFT: [f32; 2] = [0.003, 0.009];
/// How far wear reaches past a path's edge, and past a shore.
const VERGE: f32 = 0.45;
const BANK: f32 = 2.4;
/// The longest side of a triangle, and the width of a cobble. Both grow once so many square metres are worn.
const DETAIL: f32 = 0.55;
const COBBLE: f32 = 0.3;
const LARGE: f64 = 5000.0;
/// A path at least this wide is cobbled.
const STREET: f32 = 3.0;
/// So many of the ground's triangles share one look for what is near.
const RUN: usize = 32;

/// How a land is worn.
pub struct Wear<'a> {
    land: &'a Land,
    seed: u64,
    coarseness: f32,
    /// Earth, mud, a pond's bed and stone.
    colours: [Vec3; 4],
}

#[derive(Clone, Copy)]
struct Vertex {
    position: Vec3,
    normal: Vec3,
    colour: Vec3,
}

/// The paths and ponds that can wear the ground in hand.
struct Near<'a> {
    paths: Vec<Footprint>,
    ponds: Vec<&'a Pond>,
}

/// The wear of one tile, in the making. Points are measured from `origin`.
struct Drape<'a> {
    wear: &'a Wear<'a>,
    origin: DVec2,
    near: Near<'a>,
    part: Part,
    /// The index of each vertex, by the bits of its position.
    known: HashMap<[u32; 3], u32>,
}

impl<'a> Wear<'a> {
    /// `cell` is the size of the ground's cells.
    pub fn new(land: &'a Land, cell: DVec2, seed: u64) -> Self {
        let paths = land.paths().iter().flat_map(|path| {
            path.points.windows(2).map(|ends| ends[0].distance(ends[1]) * f64::from(path.width + 2.0 * VERGE))
        });
        let worn: f64 = paths.chain(land.ponds().iter().map(|pond| f64::from(pond.region.area()))).sum();
        let colours = [0xa69272, 0x6b5f4b, 0x3c4a38, 0xa5a097].map(colour);
        // Triangles are cut until their longest side is short, so it takes more of them where cells are narrow.
        let narrowness = (cell.max_element() / cell.min_element() / 4.0).max(1.0);
        Self { land, seed, coarseness: ((worn / LARGE).max(1.0) * narrowness).sqrt() as f32, colours }
    }

    /// What lies on the `turf` of a tile.
    pub fn draped(&self, tile: &Tile, turf: &Part) -> Part {
        let (origin, near) = (tile.origin(), tile.area().grown(DVec2::splat(BANK.into())));
        let (paths, ponds) = (self.land.paths_near(near, origin).collect(), self.land.ponds_near(near).collect());
        let part = Part { material: MATT.clone(), ..Part::default() };
        let mut drape = Drape { wear: self, origin, near: Near { paths, ponds }, part, known: HashMap::new() };
        let corners = |triangle: &[u32; 3]| {
            triangle.map(|index| index as usize).map(|index| Vertex {
                position: turf.positions[index],
                normal: turf.normals[index],
                colour: turf.colours[index].truncate(),
            })
        };
        for run in turf.triangles.chunks(RUN) {
            let bounds = Rect::around(run.iter().flatten().map(|&index| turf.positions[index as usize].xz()));
            drape.within(bounds, |drape| run.iter().for_each(|triangle| drape.cover(corners(triangle), false)));
        }
        drape.part
    }
}

/// From 0 at `outer` to 1 at `inner`.
fn fade(distance: f32, outer: f32, inner: f32) -> f32 {
    let share = ((distance - outer) / (inner - outer)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

impl Drape<'_> {
    /// How far a point is from the nearest path at least so wide.
    fn to_path(&self, point: Vec2, width: f32) -> f32 {
        let paths = self.near.paths.iter().filter(|path| 2.0 * path.round >= width);
        paths.map(|path| path.distance(point)).fold(f32::MAX, f32::min)
    }

    fn to_water(&self, point: Vec2) -> f32 {
        self.near.ponds.iter().map(|pond| pond.distance(self.origin + point.as_dvec2())).fold(f32::MAX, f32::min)
    }

    /// Works on a part of the ground with only what is near it, if anything is.
    fn within(&mut self, bounds: Rect, work: impl FnOnce(&mut Self)) {
        // A stone that is cut to a triangle may have its centre outside it.
        let bounds = bounds.grown(Vec2::splat(BANK + 4.0 * COBBLE * self.wear.coarseness));
        let area = Area { min: self.origin + bounds.min.as_dvec2(), max: self.origin + bounds.max.as_dvec2() };
        let near = Near {
            paths: self.near.paths.iter().filter(|path| path.bounds().meets(bounds)).copied().collect(),
            ponds: self.near.ponds.iter().filter(|pond| pond.area().meets(area)).copied().collect(),
        };
        if !near.paths.is_empty() || !near.ponds.is_empty() {
            let wider = mem::replace(&mut self.near, near);
            work(self);
            self.near = wider;
        }
    }

    fn cover(&mut self, corners @ [a, b, c]: [Vertex; 3], is_paved: bool) {
        let bounds = Rect::around(corners.map(|corner| corner.position.xz()));
        let (centre, across) = (bounds.centre(), bounds.size().length());
        if self.to_path(centre, 0.0) > VERGE + across / 2.0 && self.to_water(centre) > BANK + across / 2.0 {
            return;
        }
        // Stones go on the largest triangles that are not mostly grass, since each edge cuts some.
        let paves = across < 16.0 * DETAIL * self.wear.coarseness;
        if paves && !is_paved {
            self.pave(&Slope { corners: corners.map(|corner| corner.position).to_vec() });
        }
        if across > DETAIL * self.wear.coarseness {
            let [ab, bc, ca] = [(a, b), (b, c), (c, a)].map(|(a, b)| Vertex {
                position: a.position.midpoint(b.position),
                normal: a.normal.midpoint(b.normal),
                colour: a.colour.midpoint(b.colour),
            });
            let quarters = [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]];
            let cover = |drape: &mut Self| quarters.into_iter().for_each(|part| drape.cover(part, paves));
            return if is_paved { cover(self) } else { self.within(bounds, cover) };
        }
        let triangle = corners.map(|corner| self.index(corner));
        self.part.triangles.push(triangle);
    }

    fn index(&mut self, Vertex { position, normal, colour }: Vertex) -> u32 {
        let (key, next) = (position.to_array().map(f32::to_bits), self.part.positions.len() as u32);
        let index = *self.known.entry(key).or_insert(next);
        if index == next {
            // It comes down to the ground at its rim, where it would show as a step.
            let worn = self.worn(position, colour);
            self.part.colours.push(worn.extend(1.0));
            self.part.positions.push(position + Vec3::Y * LIFT[0] * if worn == colour { 0.05 } else { 1.0 });
            self.part.normals.push(normal.normalize());
        }
        index
    }

    fn worn(&self, position: Vec3, grass: Vec3) -> Vec3 {
        let (point, [earth, mud, bed, _]) = (position.xz(), self.wear.colours);
        let [broad, fine] = [2.3, 0.6].map(|scale| noise(!self.wear.seed, self.origin + point.as_dvec2(), scale));
        let (ragged, tone) = (broad * 0.6 + fine * 0.4, 0.82 + 0.22 * broad + 0.12 * fine);
        let (path, water) = (self.to_path(point, 0.0), self.to_water(point));
        let earth = earth.lerp(mud, 0.8 * fade(self.to_path(point, STREET), 0.0, -0.7));
        let bank = mud.lerp(bed, fade(water, 0.0, -1.8));
        // Mud follows the waterline, which may lie past the shore where the ground is low.
        let soaked = self.near.ponds.iter().map(|pond| {
            let from_shore = pond.distance(self.origin + point.as_dvec2());
            let is_low = fade(position.y - pond.level + 0.06 * ragged, 0.12, 0.04) * fade(from_shore, BANK, 1.0);
            is_low.max(fade(from_shore + 0.8 * ragged, 1.2, 0.3))
        });
        let grass = grass.lerp(bank * tone, soaked.fold(0.0, f32::max));
        grass.lerp(earth * tone, fade(path + ragged * 0.5, VERGE, 0.0) * fade(water, -0.5, 0.3))
    }

    /// Cobbles on streets and a few stones on other paths, cut to one triangle of the ground.
    fn pave(&mut self, ground: &Slope) {
        let (plan, size) = (ground.plan(), COBBLE * self.wear.coarseness);
        let bounds = Rect::around(plan.0.iter().copied()).grown(Vec2::splat(size));
        let cell = |point: Vec2| ((self.origin + point.as_dvec2()) / f64::from(size)).floor();
        if self.to_path(bounds.centre(), 0.0) > bounds.size().length() / 2.0 {
            return;
        }
        let (min, max) = (cell(bounds.min), cell(bounds.max));
        for row in min.y as i64..=max.y as i64 {
            for column in min.x as i64..=max.x as i64 {
                let place = DVec2::new(column as f64 + row.rem_euclid(2) as f64 / 2.0, row as f64);
                let centre = (place * f64::from(size) - self.origin).as_vec2();
                let mut rng = cell_rng(self.wear.seed, column, row);
                let paved = fade(self.to_path(centre, STREET), 0.0, -0.7);
                let odds = (0.97 * paved).max(0.05 * fade(self.to_path(centre, 0.0), 0.0, -0.3));
                if rng.unit() >= odds || self.to_water(centre) < size {
                    continue;
                }
                let radius = size * (0.3 + 0.25 * paved) * rng.between(0.86, 1.0);
                let corners = [0.0, 60.0, 120.0, 180.0, 240.0, 300.0]
                    .map(|degrees| centre + Turn::degrees(rng.between(-14.0, 14.0) - degrees).front() * radius);
                let colour = varied(self.wear.colours[3], 0.22, &mut rng).extend(1.0);
                let stone = Convex(corners.to_vec()).within(plan.edges().map(HalfPlane::inside));
                let corners = stone.0.iter().rev().map(|&at| (at.extend(ground.plane_at(at) + LIFT[1]).xzy(), colour));
                add_polygon(&mut self.part, corners);
            }
        }
    }
}
