//! Searches one position on rayon's global pool, with ever larger budgets, until it is stopped.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::cancel::CancelToken;
use crate::engine::{Budget, Position, SearchResult, Weights, search};

/// The budget of the first search, which takes half a millisecond.
const MIN_POSITIONS: u64 = 4_000;
/// The budget of the largest search, which takes about a second. After it the bot is idle.
const MAX_POSITIONS: u64 = 8_000_000;

/// A handle to a search in progress. Dropping it stops the search.
pub struct BackgroundSearch {
    job: Arc<Job>,
    started: Instant,
}

/// What the handle shares with the pool's thread.
struct Job {
    position: Position,
    cancel: CancelToken,
    /// The result of the largest search so far, with the positions of all of them added up.
    result: Mutex<Option<SearchResult>>,
}

impl BackgroundSearch {
    /// `expected_positions` is how many there will probably be time for, or 0 if that is unknown.
    pub fn start(position: Position, expected_positions: u64) -> Self {
        let job = Arc::new(Job::new(position));
        let handle = Self {
            job: Arc::clone(&job),
            started: Instant::now(),
        };
        rayon::spawn(move || job.run(expected_positions));
        handle
    }

    /// The latest result. If there is none yet, the smallest search is done on this thread.
    pub fn best_so_far(&self) -> SearchResult {
        let latest = self.job.lock_result().clone();
        latest.unwrap_or_else(|| {
            let budget = Budget::positions(MIN_POSITIONS);
            search(&self.job.position, &Weights::ATTACK, budget)
        })
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }
}

impl Drop for BackgroundSearch {
    fn drop(&mut self) {
        self.job.cancel.cancel();
    }
}

impl Job {
    fn new(position: Position) -> Self {
        Self {
            position,
            cancel: CancelToken::new(),
            result: Mutex::new(None),
        }
    }

    fn lock_result(&self) -> MutexGuard<'_, Option<SearchResult>> {
        self.result.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Searches again and again, doubling the budget. After a quick first result it goes straight
    /// to nine tenths of the expected positions, which should just finish in time.
    fn run(&self, expected_positions: u64) {
        let likely_to_finish = (expected_positions * 9 / 10).min(MAX_POSITIONS);
        let mut positions = MIN_POSITIONS;
        let mut total_positions = 0;
        while positions <= MAX_POSITIONS && !self.cancel.is_cancelled() {
            let budget = Budget::positions(positions).unless(&self.cancel);
            let result = search(&self.position, &Weights::ATTACK, budget);
            total_positions += result.positions;
            *self.lock_result() = Some(SearchResult {
                positions: total_positions,
                ..result
            });
            positions = (2 * positions).max(likely_to_finish);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{GameState, Mode, Setup};

    #[test]
    fn a_search_whose_handle_was_dropped_does_no_more_work() {
        let state = GameState::new(&Setup::new(Mode::Versus, 1));
        let job = Arc::new(Job::new(Position::of(&state)));
        let handle = BackgroundSearch {
            job: Arc::clone(&job),
            started: Instant::now(),
        };
        assert!(!handle.best_so_far().moves.is_empty());

        drop(handle);
        job.run(0);
        assert!(job.lock_result().is_none());
    }
}
