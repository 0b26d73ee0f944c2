//! The floors of rooms that no shell holds, which plants keep out of.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Block, Grid};
use crate::{
    Name,
    geometry::{Area, Frame, Rect},
    place::Footprint,
};

/// Allowed for the walls that are drawn round a room, and for the slab under it.
const WALL: f32 = 0.15;

/// A room's frame in the world, and its size.
pub(crate) type Floor = (Frame, Vec3);

#[derive(Debug, Default)]
pub(crate) struct Floors {
    /// Whether it has every building's. They are laid when plants first need them, and kept up from then on.
    pub is_laid: bool,
    /// The numbers of each building's floors.
    buildings: BTreeMap<Name, Vec<u32>>,
    floors: Vec<Floor>,
    /// Numbers that are no longer in use.
    free: Vec<u32>,
    index: Grid,
}

impl Floors {
    /// Replaces one building's floors, which are in the order of their ids. Returns the areas of those that came or went.
    pub fn replace(&mut self, building: &str, floors: &[Floor]) -> Vec<Area> {
        let mut numbers = self.buildings.remove(building).unwrap_or_default();
        // An edit changes one run of them.
        let same = |&(&old, new): &(&u32, &Floor)| self.floors[old as usize] == *new;
        let first = numbers.iter().zip(floors).take_while(same).count();
        let last = numbers[first..].iter().rev().zip(floors[first..].iter().rev()).take_while(same).count();
        let (run, new) = (first..numbers.len() - last, &floors[first..floors.len() - last]);

        let mut areas: Vec<_> = numbers[run.clone()].iter().map(|&number| self.remove(number)).collect();
        areas.extend(new.iter().map(area));
        numbers.splice(run, new.iter().map(|&floor| self.insert(floor)));
        if !numbers.is_empty() {
            self.buildings.insert(building.into(), numbers);
        }
        areas
    }

    fn insert(&mut self, floor: Floor) -> u32 {
        let number = self.free.pop().unwrap_or_else(|| {
            self.floors.push(floor);
            self.floors.len() as u32 - 1
        });
        self.floors[number as usize] = floor;
        self.index.insert(number, area(&floor));
        number
    }

    fn remove(&mut self, number: u32) -> Area {
        let area = area(&self.floors[number as usize]);
        self.index.remove(number, area);
        self.free.push(number);
        area
    }

    /// The rooms that meet an area, as `frame` sees them. Their order depends on past edits, so nothing may go by it.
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
    frame.area_of(plan(*size))
}
