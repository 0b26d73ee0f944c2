//! A bounding volume hierarchy that tests four boxes at a time.

use std::{ops::ControlFlow, time::Duration};

use glam::{Vec3A, Vec4};
use obvhs::{BvhBuildParams, aabb::Aabb, bvh2::Bvh2, bvh2::builder::build_bvh2};

/// Marks a child as the number of a leaf.
const LEAF: u32 = 1 << 31;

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

/// A ray, made ready for four boxes.
struct Probe {
    origin: [Vec4; 3],
    inverse: [Vec4; 3],
    backward: [bool; 3],
}

impl Tree {
    /// Groups boxes into leaves of at most `leaf_size`. `leaf` gets each group's indices and returns its number.
    pub fn new(boxes: &[Aabb], leaf_size: u32, mut leaf: impl FnMut(&[u32]) -> u32) -> Self {
        let mut tree = Self { forks: Vec::new() };
        if !boxes.is_empty() {
            let build = BvhBuildParams { max_prims_per_leaf: leaf_size, ..BvhBuildParams::medium_build() };
            tree.fork(&build_bvh2(boxes, build, &mut Duration::default()), 0, &mut leaf);
        }
        tree
    }

    /// Opens the largest boxes of a binary tree until there are four.
    fn fork(&mut self, binary: &Bvh2, top: u32, leaf: &mut impl FnMut(&[u32]) -> u32) -> u32 {
        let node = |index: u32| &binary.nodes[index as usize];
        let mut open = vec![top];
        while open.len() < 4 {
            let area = |slot: &usize| node(open[*slot]).aabb().half_area();
            let inner = (0..open.len()).filter(|slot| !node(open[*slot]).is_leaf());
            let Some(largest) = inner.max_by(|a, b| area(a).total_cmp(&area(b))) else { break };
            let first = node(open.swap_remove(largest)).first_index;
            open.extend([first, first + 1]);
        }
        let mut fork = Fork { sides: [[Vec4::INFINITY, Vec4::NEG_INFINITY]; 3], children: [0; 4] };
        for (slot, index) in open.into_iter().enumerate() {
            let child = node(index);
            for (axis, [least, greatest]) in fork.sides.iter_mut().enumerate() {
                (least[slot], greatest[slot]) = (child.aabb().min[axis], child.aabb().max[axis]);
            }
            fork.children[slot] = if child.is_leaf() {
                LEAF | leaf(&binary.primitive_indices[child.first_index as usize..][..child.prim_count as usize])
            } else {
                self.fork(binary, index, leaf)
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
