//! The floors of rooms that no shell holds, which plants keep out of.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Block, Grid};
use crate::{
    geometry::{Area, Frame, Rect},
    place::Footprint,
};

/// Allowed for the walls that are drawn round a room, and for the slab under it.
const WALL: f32 = 0.15;

/// A room's frame in the world, and its size.
pub(crate) type Floor = (Frame, Vec3);

#[derive(Debug, Default)]
pub(crate) struct Floors {
    floors: Vec<Floor>,
    index: Grid,
}

impl Floors {
    /// Replaces every floor. Returns the areas of those that came or went.
    pub fn replace(&mut self, floors: Vec<Floor>) -> Vec<Area> {
        let old = std::mem::replace(&mut self.floors, floors);
        // An edit changes one run of them, since they are in the order of their ids.
        let same = |(old, new): &(&Floor, &Floor)| old == new;
        let first = old.iter().zip(&self.floors).take_while(same).count();
        let (old, new) = (&old[first..], &self.floors[first..]);
        let last = old.iter().rev().zip(new.iter().rev()).take_while(same).count();
        let areas: Vec<_> = old[..old.len() - last].iter().chain(&new[..new.len() - last]).map(area).collect();
        if !areas.is_empty() {
            self.index = Grid::default();
            self.floors.iter().zip(0..).for_each(|(floor, number)| self.index.insert(number, area(floor)));
        }
        areas
    }

    /// The rooms that meet an area, as `frame` sees them.
    pub fn near(&self, area: Area, frame: Frame) -> impl Iterator<Item = Block> {
        self.index.near(area).into_iter().map(move |number| {
            let (room, size) = self.floors[number as usize];
            let (origin, turn) = frame.sees(room);
            Block { footprint: Footprint::of(plan(size)), heights: [-WALL, size.y] }.carried(origin, turn)
        })
    }
}

/// Only the part within this many metres of a room's origin is kept clear, which bounds the work.
const WIDEST: f32 = 1000.0;

fn plan(size: Vec3) -> Rect {
    Rect { min: Vec2::ZERO, max: size.xz().min(Vec2::splat(WIDEST)) }.grown(Vec2::splat(WALL))
}

fn area((frame, size): &Floor) -> Area {
    Area::around(plan(*size).corners().map(|corner| frame.plan_to_parent(corner)))
}
