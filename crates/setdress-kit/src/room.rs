//! A room's floor and walls. Unlike pieces, these are worked out in metres.

use glam::{Vec2, Vec3};

use crate::{
    Geometry,
    Swatch::{self, *},
    shape::{Shape, cycle, sides},
};

/// Of the walls and the floor.
const THICKNESS: f32 = 0.1;
/// The line between planks or tiles.
const JOINT: f32 = 0.005;
/// Along either side of a floor. Past this, planks and tiles grow.
const MOST_COURSES: f32 = 48.0;

/// The shell round the box from the origin to a room's size. It has no ceiling.
#[derive(Clone, Debug, PartialEq)]
pub struct Room {
    /// Its top is at y = 0, and it runs under the walls.
    pub floor: Geometry,
    /// Facing out to -Z, +X, +Z and -X.
    pub walls: [Wall; 4],
}

/// One side of a [`Room`], in the room's frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Wall {
    /// The direction that leads out of the room.
    pub outward: Vec3,
    /// Wholly outside the room's box.
    pub geometry: Geometry,
}

struct Flooring {
    tile: Vec2,
    /// Laid like planks, or else as a chequerboard.
    staggered: bool,
    swatches: [Swatch; 2],
    joint: Swatch,
}

const fn planks(swatches: [Swatch; 2], joint: Swatch) -> Flooring {
    Flooring { tile: Vec2::new(1.5, 0.16), staggered: true, swatches, joint }
}

const fn tiles(side: f32, swatches: [Swatch; 2], joint: Swatch) -> Flooring {
    Flooring { tile: Vec2::splat(side), staggered: false, swatches, joint }
}

/// Colours from the floor up, each with the height at which it starts.
type Bands = &'static [(f32, Swatch)];

fn decoration(venue: &str) -> (Flooring, Bands) {
    match venue {
        "office" => (tiles(0.5, [Carpet, Pile], Pile), &[(0.0, White), (0.1, Mist), (0.95, White), (1.0, Plaster)]),
        "police" => (tiles(0.4, [Putty, Stone], Grey), &[(0.0, Navy), (0.12, Mist), (1.1, Navy), (1.2, White)]),
        "pub" => (planks([Teak, Chestnut], Walnut), &[(0.0, Mahogany), (0.15, Forest), (1.05, Walnut), (1.12, Manila)]),
        "cafe" | "café" => {
            (tiles(0.33, [Cream, Terracotta], Putty), &[(0.0, White), (0.12, Teal), (1.0, White), (1.05, Plaster)])
        }
        "grocer" | "shop" => {
            (tiles(0.4, [Linen, Sage], Putty), &[(0.0, Forest), (0.12, White), (1.2, Green), (1.28, Plaster)])
        }
        "workshop" => (tiles(1.2, [Concrete, Stone], Grey), &[(0.0, Slate), (0.15, Brick), (0.9, Linen)]),
        "library" => (planks([Teak, Chestnut], Walnut), &[(0.0, Walnut), (0.15, Teak), (0.95, Walnut), (1.0, Sage)]),
        "bank" => {
            (tiles(0.6, [White, Putty], Stone), &[(0.0, Mahogany), (0.15, Walnut), (1.0, Brass), (1.03, Plaster)])
        }
        "squat" => (planks([Driftwood, Weathered], Walnut), &[(0.0, Walnut), (0.1, Grime)]),
        "kitchen" => (tiles(0.33, [Linen, Putty], Stone), &[(0.0, White), (0.1, Plaster)]),
        _ => (planks([Oak, Honey], Teak), &[(0.0, White), (0.12, Plaster)]),
    }
}

/// The floor and walls of a room of a positive `size`, decorated to suit its venue. An unknown venue looks like a home.
pub fn room(size: Vec3, venue: Option<&str>) -> Room {
    let (flooring, bands) = decoration(&venue.unwrap_or_default().to_lowercase());
    let (min, max) = (Vec3::splat(-THICKNESS), size + THICKNESS);
    let wall = |outward, min, max| Wall { outward, geometry: wall(min, max, size.y, bands) };
    Room {
        floor: floor(min, max.with_y(0.0), &flooring),
        // Each wall includes both of its corners, so that cutting one away leaves no slit in the next.
        walls: [
            wall(Vec3::NEG_Z, min, max.with_z(0.0)),
            wall(Vec3::X, min.with_x(size.x), max),
            wall(Vec3::Z, min.with_z(size.z), max),
            wall(Vec3::NEG_X, min, max.with_x(0.0)),
        ],
    }
}

/// Only the plan of `min` and `max` counts.
fn wall(min: Vec3, max: Vec3, height: f32, bands: Bands) -> Geometry {
    let mut shape = Shape::default();
    let tops = bands.iter().skip(1).map(|band| band.0.min(height)).chain([height]);
    for (&(bottom, swatch), top) in bands.iter().zip(tops).filter(|(band, top)| band.0 < *top) {
        sides(min.with_y(bottom), max.with_y(top))[..4].iter().for_each(|side| shape.polygon(swatch, side));
    }
    sides(min.with_y(0.0), max.with_y(height))[4..].iter().for_each(|end| shape.polygon(Slate, end));
    Geometry::of(&shape)
}

fn floor(min: Vec3, max: Vec3, flooring: &Flooring) -> Geometry {
    let mut shape = Shape::default();
    sides(min, max)[..5].iter().for_each(|side| shape.polygon(Slate, side));
    let mut lay = |swatch, [left, right]: [f32; 2], [back, front]: [f32; 2]| {
        let (from, to) = (Vec3::new(left, 0.0, back).max(min), Vec3::new(right, 0.0, front).min(max));
        if from.x < to.x && from.z < to.z {
            shape.polygon(swatch, &sides(from, to)[5]);
        }
    };
    let span = Vec2::new(max.x, max.z);
    let tile = flooring.tile * (span / flooring.tile / MOST_COURSES).max_element().max(1.0);
    let counts = (span / tile).ceil().as_ivec2();
    for row in -1..=counts.y {
        let [back, front] = [row, row + 1].map(|row| row as f32 * tile.y);
        let shift = if flooring.staggered { cycle(&[0.0, 0.6, 0.25, 0.8, 0.4], row + 1) } else { 0.0 };
        lay(flooring.joint, [min.x, max.x], [back, back + JOINT]);
        for column in -1..=counts.x + 1 {
            let [left, right] = [column, column + 1].map(|column| (column as f32 - shift) * tile.x);
            let shade =
                if flooring.staggered { (row * row + 7 * row + 3 * column).rem_euclid(5) } else { row + column + 2 };
            lay(flooring.joint, [left, left + JOINT], [back + JOINT, front]);
            lay(cycle(&flooring.swatches, shade), [left + JOINT, right], [back + JOINT, front]);
        }
    }
    Geometry::of(&shape)
}
