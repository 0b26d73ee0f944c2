//! Picks the heights that are worth a closer look: those where level faces gather.

use super::Purpose;
use super::faces::Face;

/// Faces that rise more than this in a metre (12 degrees) carry nothing.
pub const STEEPEST: f32 = 0.21;
/// Faces that rise less than this were meant to be flat.
const FLAT: f32 = 0.0005;
/// How far under a prop's base the surface may lie, where it is flat and where it is uneven.
const FLAT_DEPTH: f32 = 0.00095;
const UNEVEN_DEPTH: f32 = 0.0027;
/// Heights closer than this are the same.
pub const HAIR: f32 = 0.00005;
/// The most bands of each kind that one mesh gets, the largest first.
const MOST: usize = 96;
/// Sloping faces are cut into about this many slices at most.
const MOST_SLICES: usize = 200_000;

/// A thin range of heights. What lies in it can carry a prop whose base is at `top`.
#[derive(Clone, Copy)]
pub struct Band {
    pub bottom: f32,
    pub top: f32,
    /// The area in it, as an order of merit.
    merit: f32,
    /// The least that its faces must cover in plan. Planks lie side by side, where a cloth lies over its table.
    pub least_cover: f32,
}

/// Some area of surface that reaches up to a height.
#[derive(Clone, Copy)]
struct Slice {
    top: f32,
    area: f32,
}

/// The bands that hold at least `least_area` of the `faces` that are flatter than [`STEEPEST`]. The best come first.
pub fn bands(faces: impl Iterator<Item = Face> + Clone, least_area: f32, purpose: Purpose) -> Vec<Band> {
    let (mut flat, mut uneven) = (Vec::new(), Vec::new());
    let gentle = faces.filter(|face| face.is_flatter_than(STEEPEST));
    let most_slices = (MOST_SLICES / gentle.clone().take(MOST_SLICES).count().max(1)).clamp(1, 128);
    for face in gentle {
        let slices = if face.is_flatter_than(FLAT) { &mut flat } else { &mut uneven };
        let (top, rise) = (face.bounds.max.y, face.bounds.size().y);
        let count = ((rise / 0.0005) as usize).saturating_add(1).min(most_slices);
        let (step, area) = (rise / count as f32, face.normal().y.abs() / 2.0 / count as f32);
        slices.extend((0..count).map(|i| Slice { top: top - step * i as f32, area }));
    }
    // On a curved surface the useful band is the crown of a cushion, or the bottom of a bowl.
    let shun = if purpose == Purpose::Host { [0.0, 0.5] } else { [0.5, 0.0] };
    let mut bands = peaks(&mut flat, FLAT_DEPTH, least_area, [0.0; 2]);
    // Planks that are each flat, and laid a little unevenly, are one top if no one height has most of it.
    let mut rough = peaks(&mut flat, UNEVEN_DEPTH, least_area, [0.0; 2]);
    rough.retain(|rough| {
        let mut within = bands.iter().filter(|band| (rough.bottom..=rough.top + FLAT_DEPTH).contains(&band.top));
        within.all(|band| band.merit < 0.7 * rough.merit)
    });
    bands.extend(rough.into_iter().map(|band| Band { least_cover: 0.9 * band.merit, ..band }));
    bands.extend(peaks(&mut uneven, UNEVEN_DEPTH, least_area, shun));
    bands.sort_by(|a, b| b.merit.total_cmp(&a.merit));
    bands
}

/// Bands of one depth that do not overlap. `shun` is how much the area just under and over a band counts against it.
fn peaks(slices: &mut [Slice], depth: f32, least_area: f32, shun: [f32; 2]) -> Vec<Band> {
    slices.sort_unstable_by(|a, b| a.top.total_cmp(&b.top));
    // Whole square hundredths of a millimetre, so that the sums do not depend on the order of the faces.
    let mut sums = vec![0_u128];
    let mut tops: Vec<f32> = Vec::new();
    let mut rest = &slices[..];
    while let Some(first) = rest.first() {
        let run = rest.iter().take_while(|slice| slice.top - first.top <= HAIR).count();
        let area: u128 = rest[..run].iter().map(|slice| u128::from((slice.area * 1e10) as u64)).sum();
        sums.push(sums[tops.len()] + area);
        tops.push(rest[run - 1].top);
        rest = &rest[run..];
    }
    // The areas just under, in and just over the band that ends at `top`.
    let areas = |top: f32| {
        let ends = [-2.0, -1.0, 0.0, 1.0].map(|i| sums[tops.partition_point(|&other| other <= top + i * depth)]);
        [0, 1, 2].map(|i| (ends[i + 1] - ends[i]) as u64 as f32 / 1e10)
    };
    let band_at = |top: f32| {
        let [under, area, over] = areas(top);
        (area >= least_area).then_some(Band {
            bottom: top - depth,
            top,
            merit: area - shun[0] * under - shun[1] * over,
            least_cover: least_area,
        })
    };
    let mut bands: Vec<Band> = tops.iter().copied().filter_map(band_at).collect();
    bands.sort_by(|a, b| b.merit.total_cmp(&a.merit));
    let mut chosen: Vec<Band> = Vec::new();
    for band in bands {
        // An even slope is cut into terraces that follow on from each other.
        let terrace = |last: &Band| {
            let [under, area, _] = areas(last.top);
            band_at(last.bottom - 2.0 * HAIR).filter(|_| depth == UNEVEN_DEPTH && (under / area - 1.0).abs() < 0.5)
        };
        for band in std::iter::successors(Some(band), terrace) {
            if chosen.len() == MOST || chosen.iter().any(|other| (other.top - band.top).abs() < depth) {
                break;
            }
            chosen.push(band);
        }
    }
    chosen
}
