//! Settles contested space by fixed priority.
//!
//! An item gives way to any better proposal, even one that itself gives way. So what is shown depends on neighbours and
//! never on neighbours' neighbours, and the order in which plots are dressed does not count.

use std::cmp::Ordering;

use glam::Vec3Swizzles;

use super::{Plot, Proposals, decor::Item};
use crate::place::Footprint;

/// Why an item is not shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Loss {
    /// To the dressing of a rival, by its index.
    Space(usize),
    /// Shorter lines have taken one of its anchors.
    Anchor,
}

/// For each item of `rivals[own]`, why it is not shown. The rivals are in the order of their ids.
pub(crate) fn losses(rivals: &[(&Plot, &Proposals)], own: usize) -> Vec<Option<Loss>> {
    let (plot, proposals) = rivals[own];
    let (mut losses, mut ties) = (vec![None; proposals.items.len()], vec![[0u16; 2]; proposals.items.len()]);
    for (rival, (neighbour, theirs)) in rivals.iter().enumerate() {
        let (origin, turn) = plot.frame.sees(neighbour.frame);
        for (place, other) in theirs.items.iter().enumerate().filter(|(_, other)| !other.blocks.is_empty()) {
            // A little more, so that lines which only share an anchor are compared too.
            let bounds = Footprint::of(other.bounds)
                .carried(origin.xz(), turn)
                .padded(if other.tie.is_some() { 1.5 } else { 0.0 })
                .bounds();
            for (index, item) in proposals.items.iter().enumerate().filter(|(_, item)| item.bounds.meets(bounds)) {
                if priority(other, item).then((rival, place).cmp(&(own, index))).is_ge() {
                    continue;
                }
                if let Some((tie, better)) = item.tie.zip(other.tie).filter(|_| item.kind == other.kind) {
                    (0..2).for_each(|end| ties[index][end] += u16::from(better.anchors.contains(&tie.anchors[end])));
                    if ties[index].iter().any(|&lines| lines >= tie.most) {
                        losses[index].get_or_insert(Loss::Anchor);
                    }
                }
                let ours = &proposals.blocks[item.blocks.clone()];
                if theirs.blocks[other.blocks.clone()]
                    .iter()
                    .map(|block| block.carried(origin, turn))
                    .any(|block| ours.iter().any(|own| own.meets(&block)))
                {
                    losses[index].get_or_insert(Loss::Space(rival));
                }
            }
        }
    }
    losses
}

/// Pins come first, then kinds in their order, then shorter lines.
fn priority(a: &Item, b: &Item) -> Ordering {
    // In centimetres, so that lines of one length are equal in either plot's frame.
    let rank = |item: &Item| (!item.pinned, item.kind, item.tie.map(|tie| (tie.length * 100.0 + 0.37) as u32));
    rank(a).cmp(&rank(b))
}
