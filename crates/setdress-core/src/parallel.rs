//! Runs independent work on all cores, or in turn without the `threads` feature. The results are the same.

#[cfg(feature = "threads")]
use rayon::prelude::*;

use crate::Problem;

/// Items that share one scratch value and one task. Fewer than this stay on the caller's thread.
const CHUNK: usize = 64;

/// Calls `work` on each chunk of items. Of several errors, the earliest item's is returned.
pub(crate) fn for_chunks<T: Send>(
    items: &mut [T],
    work: impl Fn(&mut [T]) -> Result<(), Problem> + Sync,
) -> Result<(), Problem> {
    #[cfg(feature = "threads")]
    if items.len() > CHUNK {
        return items.par_chunks_mut(CHUNK).find_map_first(|chunk| work(chunk).err()).map_or(Ok(()), Err);
    }
    items.chunks_mut(CHUNK).try_for_each(work)
}

/// Maps each chunk of items, in order.
pub(crate) fn map_chunks<T: Sync, R: Send>(items: &[T], work: impl Fn(&[T]) -> R + Sync + Send) -> Vec<R> {
    #[cfg(feature = "threads")]
    if items.len() > CHUNK {
        return items.par_chunks(CHUNK).map(work).collect();
    }
    items.chunks(CHUNK).map(work).collect()
}

/// Maps each item, in order. It is for work that may be long for a single item, such as measuring.
pub fn map_each<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync + Send) -> Vec<R> {
    #[cfg(feature = "threads")]
    if items.len() > 1 {
        return items.par_iter().map(work).collect();
    }
    items.iter().map(work).collect()
}
