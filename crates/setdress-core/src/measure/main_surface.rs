//! Chooses the level that a rule means by "top".

use glam::Vec2;

use super::Level;

/// Which of `levels`, highest first, is the main surface. It is never an enclosed one.
///
/// It is the highest of any size, unless a lower one is larger and stands out from under it or has room to work on.
/// So a bookcase has its top and a desk its desktop, whatever is built over it.
pub fn main_level(levels: &[Level]) -> Option<usize> {
    let mut sizeable = sizeable(levels, |_| true);
    let mut main = sizeable.next()?;
    let mut higher = vec![&levels[main]];
    for index in sizeable {
        let (level, area) = (&levels[index], levels[index].region.area());
        let stands_out = higher.iter().all(|other| breadth(level) > 1.1 * breadth(other)) && uncovered(level) >= 0.25;
        let is_roomy = level.headroom.is_some_and(|free| free >= 0.4)
            && higher.iter().all(|other| area > 1.3 * other.region.bounds().size().element_product());
        // A seat between two arms.
        let middle = levels[main].region.bounds().centre();
        let is_flanked =
            !levels[main].region.contains(middle) && level.region.contains(middle) && uncovered(level) >= 0.5;
        if stands_out || is_roomy || is_flanked {
            main = index;
        }
        higher.push(level);
    }
    Some(main)
}

/// The top of a desk or stall that is under a roof as large as itself, in a piece that stands on `ground`.
///
/// It is deep, at working height and has room over it. A rack differs by having more shelves of that size.
pub fn worktop(levels: &[Level], ground: f32) -> Option<usize> {
    let lowest = sizeable(levels, |_| true).last()?;
    let level = &levels[lowest];
    let mut large = levels[..lowest].iter().filter(|other| other.region.area() > 0.7 * level.region.area());
    let is_worktop = (0.65..1.1).contains(&(level.y - ground))
        && level.region.bounds().size().min_element() >= 0.45
        && large.next().is_some_and(|roof| roof.y - level.y >= 0.5)
        && large.next().is_none();
    is_worktop.then_some(lowest)
}

/// Where one would put something on or in a prop: the highest level that is not a rim round its own middle.
pub fn carrying_level(levels: &[Level]) -> Option<usize> {
    sizeable(levels, |level| level.region.contains(level.region.bounds().centre()))
        .next()
        .or_else(|| main_level(levels))
}

/// The open levels that are `wanted` and have at least a quarter of the area of the largest.
fn sizeable(levels: &[Level], wanted: impl Fn(&Level) -> bool) -> impl Iterator<Item = usize> {
    let areas: Vec<Option<f32>> =
        levels.iter().map(|level| (!level.enclosed && wanted(level)).then(|| level.region.area())).collect();
    let largest = areas.iter().flatten().copied().fold(0.0, f32::max);
    (0..levels.len()).filter(move |&index| areas[index].is_some_and(|area| area >= largest / 4.0))
}

/// The area of a level, marked down if it is made of narrow strips, like the arms and back of a sofa.
fn breadth(level: &Level) -> f32 {
    let (area, rim) = (level.region.area(), level.region.edges().map(|(a, b)| a.distance(b)).sum::<f32>());
    area * (8.0 * area / rim).min(1.0)
}

/// The share of a level that is under open sky.
fn uncovered(level: &Level) -> f32 {
    const STEPS: usize = 16;
    let bounds = level.region.bounds();
    let point = |i: usize| {
        bounds.min + bounds.size() * (Vec2::new((i % STEPS) as f32, (i / STEPS) as f32) + 0.5) / STEPS as f32
    };
    let (mut all, mut free) = (0, 0);
    for point in (0..STEPS * STEPS).map(point).filter(|&point| level.region.contains(point)) {
        let covers =
            |ceiling: &super::Ceiling| ceiling.over.min.cmple(point).all() && point.cmple(ceiling.over.max).all();
        all += 1;
        free += u32::from(!level.ceilings.iter().any(covers));
    }
    free as f32 / all.max(1) as f32
}
