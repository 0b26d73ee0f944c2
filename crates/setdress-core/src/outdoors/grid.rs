//! Finds what lies near an area of the world.

use glam::DVec2;

use crate::geometry::Area;

/// The side of a cell, in metres.
const CELL: f64 = 16.0;

/// A spatial hash of numbered things.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    cells: foldhash::HashMap<[i32; 2], Vec<(u32, Area)>>,
}

impl Grid {
    pub fn insert(&mut self, thing: u32, area: Area) {
        cells(area).for_each(|cell| self.cells.entry(cell).or_default().push((thing, area)));
    }

    /// `area` is the one that the thing was inserted with.
    pub fn remove(&mut self, thing: u32, area: Area) {
        for cell in cells(area) {
            let Some(things) = self.cells.get_mut(&cell) else { continue };
            things.retain(|(other, _)| *other != thing);
            if things.is_empty() {
                self.cells.remove(&cell);
            }
        }
    }

    /// The things whose areas meet `area`, each once and in the order of their numbers.
    pub fn near(&self, area: Area) -> Vec<u32> {
        let mut found = Vec::new();
        let mut add = |things: &Vec<(u32, Area)>| {
            found.extend(things.iter().filter(|(_, other)| other.meets(area)).map(|(thing, _)| *thing));
        };
        // A wide area is mostly empty cells.
        if (area.size() / CELL).element_product() > self.cells.len() as f64 {
            self.cells.values().for_each(&mut add);
        } else {
            cells(area).filter_map(|cell| self.cells.get(&cell)).for_each(&mut add);
        }
        found.sort_unstable();
        found.dedup();
        found
    }
}

fn cells(area: Area) -> impl Iterator<Item = [i32; 2]> {
    let [min, max] = [area.min, area.max].map(|corner: DVec2| (corner / CELL).floor().as_ivec2());
    (min.y..=max.y).flat_map(move |z| (min.x..=max.x).map(move |x| [x, z]))
}
