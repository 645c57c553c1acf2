//! A game as its start and its steps, from which any moment of it can be had.

use super::{Millis, TimedEvent, TimedGame};
use crate::game::{Event, GameState, Status, update};

/// A kept board costs about 5 KB, so only every so many steps keep one.
const CHECKPOINT_EVERY: usize = 512;

#[derive(Clone, Debug)]
pub struct History {
    steps: Vec<TimedEvent>,
    /// For each lock, the number of steps up to and including it.
    locks: Vec<usize>,
    checkpoints: Vec<TimedGame>,
    latest: TimedGame,
}

impl History {
    pub fn new(start: GameState) -> Self {
        let latest = TimedGame::new(start);
        Self {
            steps: Vec::new(),
            locks: Vec::new(),
            checkpoints: vec![latest.clone()],
            latest,
        }
    }

    pub fn of(start: GameState, steps: &[TimedEvent]) -> Self {
        let mut history = Self::new(start);
        history.steps.reserve_exact(steps.len());
        steps.iter().for_each(|&step| history.push(step));
        history
    }

    pub fn push(&mut self, step: TimedEvent) {
        self.latest = self.latest.clone().after(step);
        self.steps.push(step);
        if self.state().pieces() > self.first_piece() + self.locks.len() as u32 {
            self.locks.push(self.steps.len());
        }
        if self.steps.len().is_multiple_of(CHECKPOINT_EVERY) {
            self.checkpoints.push(self.latest.clone());
        }
    }

    fn first_piece(&self) -> u32 {
        self.checkpoints[0].state.pieces()
    }

    /// Pauses are no part of a game's history: its time stands still in them.
    pub fn set_paused(&mut self, paused: bool) {
        if paused != (self.state().status() == Status::Paused) {
            self.latest.state = update(self.latest.state.clone(), Event::Pause);
        }
    }

    /// Forgets all but the first `count` steps.
    pub fn truncate(&mut self, count: usize) {
        self.latest = self.after(count);
        self.steps.truncate(count);
        self.locks.truncate(self.pieces_in(count));
        self.checkpoints
            .truncate(self.steps.len() / CHECKPOINT_EVERY + 1);
    }

    pub fn latest(&self) -> &TimedGame {
        &self.latest
    }

    pub fn state(&self) -> &GameState {
        &self.latest.state
    }

    pub fn events(&self) -> &[TimedEvent] {
        &self.steps
    }

    /// The pieces that these steps locked.
    pub fn pieces(&self) -> usize {
        self.locks.len()
    }

    /// The game as it was after `count` steps.
    pub fn after(&self, count: usize) -> TimedGame {
        let count = count.min(self.steps.len());
        let checkpoint = count / CHECKPOINT_EVERY;
        let since = &self.steps[checkpoint * CHECKPOINT_EVERY..count];
        since
            .iter()
            .copied()
            .fold(self.checkpoints[checkpoint].clone(), TimedGame::after)
    }

    /// The number of steps before a piece, counted from 0, came into play.
    pub fn start_of(&self, piece: usize) -> usize {
        piece.checked_sub(1).map_or(0, |last| {
            self.locks.get(last).copied().unwrap_or(self.steps.len())
        })
    }

    /// The steps from a piece's spawn to its lock.
    pub fn events_of(&self, piece: usize) -> &[TimedEvent] {
        &self.steps[self.start_of(piece)..self.start_of(piece + 1)]
    }

    /// The number of pieces that the first `count` steps locked.
    pub fn pieces_in(&self, count: usize) -> usize {
        self.locks.partition_point(|&lock| lock <= count)
    }

    /// The number of steps that had happened by a time.
    pub fn events_by(&self, time: Millis) -> usize {
        self.steps.partition_point(|step| step.at <= time)
    }

    /// The game after each step.
    pub fn runs(&self) -> impl Iterator<Item = TimedGame> {
        self.steps
            .iter()
            .scan(self.checkpoints[0].clone(), |run, &step| {
                *run = run.clone().after(step);
                Some(run.clone())
            })
    }

    /// The time at which each line was cleared.
    pub fn splits(&self) -> Vec<Millis> {
        self.runs().fold(Vec::new(), |mut splits, run| {
            splits.resize(run.state.lines() as usize, run.time);
            splits
        })
    }
}
