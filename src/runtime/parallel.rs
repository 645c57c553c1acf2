//! Work shared among all the cores.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::channel;
use std::thread;

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// Does jobs `0..count` and gives their results to `collect` as they come, until it returns false.
///
/// Each thread has its own worker, which may keep state from job to job.
pub fn for_each<T: Send, W: FnMut(usize) -> T>(
    count: usize,
    worker: impl Fn() -> W + Sync,
    mut collect: impl FnMut(T) -> bool,
) {
    let (next, (sender, results)) = (AtomicUsize::new(0), channel());
    thread::scope(|scope| {
        for sender in vec![sender; cores()] {
            let (next, worker) = (&next, &worker);
            scope.spawn(move || {
                let jobs = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                    .take_while(|&job| job < count);
                jobs.map(worker())
                    .try_for_each(|result| sender.send(result).map_err(drop))
            });
        }
        results.into_iter().all(&mut collect);
    });
}
