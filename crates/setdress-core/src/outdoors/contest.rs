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
    let mut losses = vec![None; proposals.items.len()];
    // For each line, how many better ones are tied at either end.
    let mut tied = vec![[0u16; 2]; proposals.items.len()];
    for (rival, (neighbour, theirs)) in rivals.iter().enumerate() {
        let (origin, turn) = plot.frame.sees(neighbour.frame);
        for (place, other) in theirs.items.iter().enumerate().filter(|(_, other)| !other.blocks.is_empty()) {
            let claim = Footprint::of(other.claim()).carried(origin.xz(), turn).bounds();
            for (index, item) in proposals.items.iter().enumerate().filter(|(_, item)| item.bounds.meets(claim)) {
                if priority(other, item).then((rival, place).cmp(&(own, index))).is_ge() {
                    continue;
                }
                if let Some((tie, better)) = item.tie.zip(other.tie).filter(|_| item.kind == other.kind) {
                    for (lines, anchor) in tied[index].iter_mut().zip(&tie.anchors) {
                        *lines = lines.saturating_add(better.anchors.contains(anchor).into());
                        if *lines >= tie.most {
                            losses[index].get_or_insert(Loss::Anchor);
                        }
                    }
                }
                let ours = &proposals.blocks[item.blocks.clone()];
                let mut blocks = theirs.blocks[other.blocks.clone()].iter().map(|block| block.carried(origin, turn));
                if losses[index].is_none() && blocks.any(|block| ours.iter().any(|own| own.meets(&block))) {
                    losses[index] = Some(Loss::Space(rival));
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
