//! Shares work out over the thread pool.

use std::sync::Mutex;

use rayon::prelude::*;

/// Runs jobs `0..count` on all cores, and returns the results that are `Some`, in order.
pub fn filter_map<T: Send>(count: usize, job: impl Fn(usize) -> Option<T> + Sync) -> Vec<T> {
    let results: Vec<_> = (0..count).map(|_| Mutex::new(None)).collect();
    for_each(count, &|index| {
        if let Ok(mut result) = results[index].lock() {
            *result = job(index);
        }
    });
    let results = results.into_iter();
    results
        .filter_map(|result| result.into_inner().ok()?)
        .collect()
}

/// This is not generic, so that rayon's iterators are compiled only once.
fn for_each(count: usize, job: &(dyn Fn(usize) + Sync)) {
    // Jobs are long and uneven, so they are shared out one at a time. A single job stays on the
    // caller's thread.
    (0..count).into_par_iter().with_max_len(1).for_each(job);
}
