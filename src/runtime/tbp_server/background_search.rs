//! Searches one position on rayon's global pool, with ever larger budgets, until it is stopped.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::cancel::CancelToken;
use crate::engine::{Budget, Position, SearchResult, Weights, search};

/// The budget of the first search, which takes half a millisecond.
const MIN_POSITIONS: u64 = 4_000;
/// The budget of the largest search, which takes about a second. After it the bot is idle.
const MAX_POSITIONS: u64 = 8_000_000;
/// The shortest time that any search after the first is given.
const MIN_TIME: Duration = Duration::from_millis(1);
/// The main search ends after this share of the expected time, because a late result is wasted.
const SHARE_OF_EXPECTED_TIME: f64 = 0.9;

/// A handle to a search in progress. Dropping it stops the search.
pub struct BackgroundSearch {
    job: Arc<Job>,
}

/// What the handle shares with the pool's thread.
struct Job {
    position: Position,
    started: Instant,
    cancel: CancelToken,
    /// The result of the largest search so far, with the positions of all of them added up.
    result: Mutex<Option<SearchResult>>,
}

impl BackgroundSearch {
    /// `expected_time` is when the answer will probably be wanted, or zero if that is unknown.
    pub fn start(position: Position, expected_time: Duration) -> Self {
        let job = Arc::new(Job::new(position));
        let handle = Self {
            job: Arc::clone(&job),
        };
        rayon::spawn(move || job.run(expected_time));
        handle
    }

    /// The latest result. If there is none yet, the smallest search is done on this thread.
    pub fn best_so_far(&self) -> SearchResult {
        let latest = self.job.lock_result().clone();
        latest.unwrap_or_else(|| {
            let budget = Budget::positions(MIN_POSITIONS);
            search(
                &self.job.position,
                &Weights::strongest_for(&self.job.position.rules),
                budget,
            )
        })
    }

    pub fn elapsed(&self) -> Duration {
        self.job.started.elapsed()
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
            started: Instant::now(),
            cancel: CancelToken::new(),
            result: Mutex::new(None),
        }
    }

    fn lock_result(&self) -> MutexGuard<'_, Option<SearchResult>> {
        self.result.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// After a quick first result, one search takes nearly all of the expected time, because a beam
    /// search cannot build on a narrower one. If the answer is still not wanted, each later search
    /// is twice as long as the last.
    fn run(&self, expected_time: Duration) {
        self.search_within(Budget::positions(MIN_POSITIONS));
        let mut time = time_for_main_search(expected_time, self.started.elapsed());
        while !self.cancel.is_cancelled() {
            let started = Instant::now();
            let clock = || started.elapsed().div_duration_f64(time);
            let positions = Budget::positions_for(time.as_secs_f64()).min(MAX_POSITIONS);
            self.search_within(Budget::positions(positions).timed_by(&clock));
            if positions == MAX_POSITIONS {
                break;
            }
            time *= 2;
        }
    }

    /// Does one search and stores its result, unless the job was cancelled before it.
    fn search_within(&self, budget: Budget) {
        if self.cancel.is_cancelled() {
            return;
        }
        let budget = budget.cancelled_by(&self.cancel);
        let mut result = search(
            &self.position,
            &Weights::strongest_for(&self.position.rules),
            budget,
        );
        let mut latest = self.lock_result();
        result.positions += latest.as_ref().map_or(0, |earlier| earlier.positions);
        *latest = Some(result);
    }
}

fn time_for_main_search(expected_time: Duration, spent: Duration) -> Duration {
    let deadline = expected_time.mul_f64(SHARE_OF_EXPECTED_TIME);
    deadline.saturating_sub(spent).max(MIN_TIME)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{GameState, Mode, Setup};

    #[test]
    fn a_search_whose_handle_was_dropped_does_no_more_work() {
        let state = GameState::new(&Setup::new(Mode::Versus, 1));
        let job = Arc::new(Job::new(Position::from_state(&state)));
        let handle = BackgroundSearch {
            job: Arc::clone(&job),
        };
        assert!(!handle.best_so_far().moves.is_empty());

        drop(handle);
        job.run(Duration::ZERO);
        assert!(job.lock_result().is_none());
    }

    #[test]
    fn the_main_search_ends_just_before_the_answer_is_expected() {
        let millis = Duration::from_millis;
        assert_eq!(time_for_main_search(millis(100), millis(5)), millis(85));
        assert_eq!(time_for_main_search(Duration::ZERO, millis(5)), MIN_TIME);
    }
}
