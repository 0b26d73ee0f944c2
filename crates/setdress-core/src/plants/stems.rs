//! The stems of climbers, kept small.

use glam::Vec3;

use super::batch::bits;
use crate::{outdoors::Strand, random::Key};

/// What a step is counted in, in metres. The longest is over 3 m.
const UNIT: f32 = 1e-4;
/// In linear RGB.
const BARK: Vec3 = Vec3::new(0.09, 0.055, 0.03);

/// Geometry that was grown for one spot. Each stem is kept as a start and short steps, and is read as a [`Strand`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stems {
    stems: Box<[Stem]>,
    steps: Box<[[i16; 3]]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Stem {
    start: Vec3,
    radius: f32,
    /// How many of the steps are its own.
    steps: u32,
}

impl Stems {
    /// How many there are.
    pub fn len(&self) -> usize {
        self.stems.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.stems.is_empty()
    }

    /// A hash of their shapes.
    pub(super) fn key(&self) -> Key {
        let starts = self.stems.iter().flat_map(|stem| bits(stem.start).into_iter().chain([stem.steps.into()]));
        let steps = self.steps.iter().map(|step| step.iter().fold(0, |all, &part| all << 16 | u64::from(part as u16)));
        starts.chain(steps).fold(Key::default(), Key::with)
    }

    /// Each stem, measured from its batch's origin.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Strand> {
        let mut steps = self.steps.iter();
        self.stems.iter().map(move |stem| {
            let mut tip = stem.start;
            let rest = steps.by_ref().take(stem.steps as usize).map(|&step| {
                tip += length_of(step);
                tip
            });
            Strand { points: [stem.start].into_iter().chain(rest).collect(), radius: stem.radius, colour: BARK }
        })
    }
}

/// Stems that are still being added to.
#[derive(Default)]
pub(super) struct Vine {
    stems: Vec<Stem>,
    steps: Vec<[i16; 3]>,
}

impl Vine {
    pub fn finish(self) -> Stems {
        Stems { stems: self.stems.into(), steps: self.steps.into() }
    }

    /// Adds a stem, if it has two points or more.
    pub fn push(&mut self, points: &[Vec3], radius: f32) {
        let [start, rest @ ..] = points else { return };
        let mut tip = *start;
        self.steps.extend(rest.iter().map(|&point| {
            // Each is measured from where the last really ended, so that rounding does not add up.
            let step = ((point - tip) * (1.0 / UNIT)).to_array().map(|part| part as i16);
            tip += length_of(step);
            step
        }));
        if !rest.is_empty() {
            self.stems.push(Stem { start: *start, radius, steps: rest.len() as u32 });
        }
    }
}

fn length_of(step: [i16; 3]) -> Vec3 {
    Vec3::from(step.map(f32::from)) * UNIT
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stems_come_back_within_a_fifth_of_a_millimetre() {
        let long: Vec<_> = (0..500).map(|step| Vec3::new(0.03337, 0.13791, -0.00007) * step as f32).collect();
        let short = [Vec3::X, Vec3::Y];
        let mut vine = Vine::default();
        [&long[..], &[Vec3::ONE], &short].iter().for_each(|points| vine.push(points, 0.01));
        let stems = vine.finish();
        assert_eq!(stems.len(), 2);
        for (stem, points) in stems.iter().zip([&long[..], &short]) {
            assert_eq!(stem.points.len(), points.len());
            assert!(stem.points.iter().zip(points).all(|(kept, given)| kept.distance(*given) < 2e-4));
        }
    }
}
