//! A few boxes that stand for many.

use glam::Vec3;

use crate::geometry::Aabb;

/// Boxes that hold all that was added, merged where that takes in the least empty space.
pub struct Cover {
    boxes: Vec<Aabb>,
    /// How many boxes there are after a round of merging. Twice as many start one.
    most: usize,
    /// A volume too small to keep two boxes apart for.
    trifle: f32,
}

impl Cover {
    pub fn new(most: usize, trifle: f32) -> Self {
        Self { boxes: Vec::new(), most, trifle }
    }

    pub fn holds(&self, bounds: Aabb) -> bool {
        self.boxes.iter().any(|other| other.holds(bounds))
    }

    pub fn add(&mut self, bounds: Aabb) {
        if let Some(other) = self.boxes.iter_mut().rev().find(|other| waste(**other, bounds) <= self.trifle) {
            *other = other.union(bounds);
        } else {
            self.boxes.push(bounds);
            if self.boxes.len() >= 2 * self.most {
                self.merge(self.most, self.trifle);
            }
        }
    }

    /// At most `most` boxes, and fewer where a merge wastes no more than `trifle`.
    pub fn finish(mut self, most: usize, trifle: f32) -> Vec<Aabb> {
        self.merge(most, trifle);
        self.boxes
    }

    fn merge(&mut self, most: usize, trifle: f32) {
        let boxes = &mut self.boxes;
        let least = |best: (f32, usize), other: (f32, usize)| if other.0 < best.0 { other } else { best };
        // Each box's best partner among those before it.
        let partner = |boxes: &[Aabb], index: usize| {
            (0..index).map(|other| (waste(boxes[other], boxes[index]), other)).fold((f32::INFINITY, 0), least)
        };
        let mut partners: Vec<(f32, usize)> = (0..boxes.len()).map(|index| partner(boxes, index)).collect();
        while boxes.len() > 1 {
            let (cost, gone) = (1..boxes.len()).map(|index| (partners[index].0, index)).fold((f32::INFINITY, 1), least);
            if boxes.len() <= most && cost > trifle {
                break;
            }
            let kept = partners.remove(gone).1;
            boxes[kept] = boxes[kept].union(boxes.remove(gone));
            for index in kept..boxes.len() {
                let (cost, other) = partners[index];
                partners[index] = if index == kept || other == kept || other == gone {
                    partner(boxes, index)
                } else {
                    least((cost, other - usize::from(other > gone)), (waste(boxes[kept], boxes[index]), kept))
                };
            }
        }
    }
}

/// The space that one box round both would add. Each counts as a little larger, so that sheets weigh something.
#[inline]
fn waste(a: Aabb, b: Aabb) -> f32 {
    let volume = |bounds: Aabb| (bounds.size() + 0.002).max(Vec3::ZERO).element_product();
    volume(a.union(b)) - volume(a) - volume(b) + volume(a.intersection(b))
}
