//! A bounding volume hierarchy that tests four boxes at a time.

use std::ops::ControlFlow;

use glam::{Vec3A, Vec3Swizzles, Vec4};
use setdress::geometry::Aabb;

/// Marks a child as the number of a leaf.
const LEAF: u32 = 1 << 31;
/// Places to try a split, along each axis.
const BINS: usize = 12;
/// Below this depth groups are simply halved, which bounds the recursion whatever the input.
const DEEPEST_SEARCH: u32 = 24;

/// Distances along it are multiples of `direction`, so they hold in any frame.
#[derive(Clone, Copy)]
pub struct Ray {
    pub origin: Vec3A,
    pub direction: Vec3A,
}

pub struct Tree {
    /// The root is last.
    forks: Vec<Fork>,
}

struct Fork {
    /// For each axis, the least and the greatest sides of the four boxes.
    sides: [[Vec4; 2]; 3],
    children: [u32; 4],
}

/// A box and its index.
type Item = (Aabb, u32);

/// A ray, made ready for four boxes.
struct Probe {
    origin: [Vec4; 3],
    inverse: [Vec4; 3],
    backward: [bool; 3],
}

impl Tree {
    /// Groups boxes into leaves of at most `leaf_size`. `leaf` gets each group's indices and returns its number.
    pub fn new(boxes: impl Iterator<Item = Aabb>, leaf_size: usize, mut leaf: impl FnMut(&[u32]) -> u32) -> Self {
        let (mut tree, mut items) = (Self { forks: Vec::new() }, boxes.zip(0..).collect::<Vec<_>>());
        if !items.is_empty() {
            tree.fork(&mut items, 0, leaf_size, &mut leaf);
        }
        tree
    }

    /// Splits the largest group until there are four.
    fn fork(&mut self, items: &mut [Item], depth: u32, leaf_size: usize, leaf: &mut impl FnMut(&[u32]) -> u32) -> u32 {
        let bounds = |items: &[Item]| items.iter().fold(Aabb::EMPTY, |all, item| all.union(item.0));
        let mut groups = vec![(bounds(items), items)];
        while groups.len() < 4 {
            let crowded = (0..groups.len()).filter(|&slot| groups[slot].1.len() > leaf_size);
            let Some(largest) = crowded.max_by(|&a, &b| area(groups[a].0).total_cmp(&area(groups[b].0))) else { break };
            let (_, items) = groups.swap_remove(largest);
            let best = if depth < DEEPEST_SEARCH { best_split(items, leaf_size) } else { None };
            let (first, second) = items.split_at_mut(best.unwrap_or(items.len() / 2));
            groups.extend([first, second].map(|items| (bounds(items), items)));
        }
        let mut fork = Fork { sides: [[Vec4::INFINITY, Vec4::NEG_INFINITY]; 3], children: [0; 4] };
        for (slot, (bounds, items)) in groups.into_iter().enumerate() {
            for (axis, [least, greatest]) in fork.sides.iter_mut().enumerate() {
                (least[slot], greatest[slot]) = (bounds.min[axis], bounds.max[axis]);
            }
            fork.children[slot] = if items.len() <= leaf_size {
                LEAF | leaf(&items.iter().map(|item| item.1).collect::<Vec<_>>())
            } else {
                self.fork(items, depth + 1, leaf_size, leaf)
            };
        }
        self.forks.push(fork);
        self.forks.len() as u32 - 1
    }

    /// Visits the leaves that the ray meets within `reach`, near ones first. A visit may shorten the reach.
    #[inline]
    pub fn walk(
        &self,
        ray: Ray,
        reach: &mut f32,
        mut visit: impl FnMut(u32, &mut f32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some(root) = self.forks.last() else { return ControlFlow::Continue(()) };
        // An infinite inverse would give NaN for a ray that lies in the side of a box.
        let inverse = ray.direction.recip().clamp(Vec3A::splat(-1e20), Vec3A::splat(1e20));
        let backward = inverse.to_array().map(|part| part < 0.0);
        self.descend(root, &Probe { origin: lanes(ray.origin), inverse: lanes(inverse), backward }, reach, &mut visit)
    }

    fn descend(
        &self,
        fork: &Fork,
        probe: &Probe,
        reach: &mut f32,
        visit: &mut impl FnMut(u32, &mut f32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let side = |axis: usize, far: bool| {
            (fork.sides[axis][usize::from(probe.backward[axis] != far)] - probe.origin[axis]) * probe.inverse[axis]
        };
        let enter = side(0, false).max(side(1, false)).max(side(2, false).max(Vec4::ZERO));
        let leave = side(0, true).min(side(1, true)).min(side(2, true).min(Vec4::splat(*reach)));
        // The slack keeps rounding from opening cracks along the sides of flat boxes.
        let mut met = enter.cmple(leave * 1.000_001).bitmask();
        let enter = enter.to_array();
        while met != 0 {
            let slot = set_bits(met).reduce(|a, b| if enter[b] < enter[a] { b } else { a }).unwrap_or(0);
            met &= !(1 << slot);
            match fork.children[slot] {
                _ if enter[slot] > *reach => break,
                child if child & LEAF != 0 => visit(child & !LEAF, reach)?,
                child => self.descend(&self.forks[child as usize], probe, reach, visit)?,
            }
        }
        ControlFlow::Continue(())
    }
}

/// Half the surface of a box, which is in proportion to how many rays meet it.
fn area(bounds: Aabb) -> f32 {
    bounds.size().dot(bounds.size().yzx())
}

/// Orders the items for the split of least surface area, and returns how many go first.
fn best_split(items: &mut [Item], leaf_size: usize) -> Option<usize> {
    // Size is a fourth axis, which sets a floor apart from all that stands on it.
    let key = |bounds: Aabb| bounds.centre().extend(bounds.size().max_element());
    let keys = items.iter().map(|item| key(item.0));
    let (least, most) = keys.fold((Vec4::MAX, Vec4::MIN), |(least, most), key| (least.min(key), most.max(key)));
    let scale = BINS as f32 / (most - least);
    let bins_of = |bounds: Aabb| ((key(bounds) - least) * scale).to_array().map(|bin| (bin as usize).min(BINS - 1));
    let mut bins = [[(Aabb::EMPTY, 0_usize); BINS]; 4];
    for &(bounds, _) in &*items {
        for (row, bin) in bins.iter_mut().zip(bins_of(bounds)) {
            row[bin] = (row[bin].0.union(bounds), row[bin].1 + 1);
        }
    }
    let cost = |bins: &[(Aabb, usize)]| {
        let (bounds, count) = bins.iter().copied().reduce(|all, bin| (all.0.union(bin.0), all.1 + bin.1))?;
        (count > 0).then(|| area(bounds) * count.div_ceil(leaf_size) as f32)
    };
    let splits =
        (0..4).flat_map(|axis| (1..BINS).map(move |bin| (axis, bin))).filter(|&(axis, bin)| bins[axis][bin].1 > 0);
    let costs =
        splits.filter_map(|(axis, bin)| Some((cost(&bins[axis][..bin])? + cost(&bins[axis][bin..])?, axis, bin)));
    let (_, axis, bin) = costs.min_by(|a, b| a.0.total_cmp(&b.0))?;
    let mut first = 0;
    for index in 0..items.len() {
        if bins_of(items[index].0)[axis] < bin {
            items.swap(first, index);
            first += 1;
        }
    }
    Some(first)
}

/// Each coordinate, four times over.
#[inline]
pub fn lanes(vector: Vec3A) -> [Vec4; 3] {
    [Vec4::splat(vector.x), Vec4::splat(vector.y), Vec4::splat(vector.z)]
}

/// The lanes of a four-bit mask that are set.
#[inline]
pub fn set_bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize & 3);
        mask &= mask.wrapping_sub(1);
        lane
    })
}
