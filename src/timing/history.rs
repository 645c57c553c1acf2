//! A game as its start and its events, from which any moment of it can be rebuilt.

use std::ops::Range;

use super::{Figures, Millis, TimedEvent, TimedGame};
use crate::game::{Event, GameState};

/// The number of events between checkpoints. Each checkpoint's board costs about 5 KB.
const CHECKPOINT_EVERY: usize = 512;

/// Every event of one board so far, and the game that they lead to.
///
/// Rewind, replay, review and the game's file all read it. Earlier moments are rebuilt by folding
/// the events since the nearest checkpoint. Pauses are not recorded, because the game's time stands
/// still in them.
#[derive(Clone, Debug)]
pub struct History {
    events: Vec<TimedEvent>,
    /// For each lock, the number of events up to and including it.
    locks: Vec<usize>,
    /// The pieces, counted from 0, that made a perfect clear.
    perfect_clears: Vec<usize>,
    line_times: Vec<Millis>,
    checkpoints: Vec<TimedGame>,
    latest: TimedGame,
}

impl History {
    pub fn new(start: GameState) -> Self {
        Self::starting_at(TimedGame::new(start))
    }

    /// An empty history that starts from a game in progress.
    pub fn starting_at(latest: TimedGame) -> Self {
        Self {
            events: Vec::new(),
            locks: Vec::new(),
            perfect_clears: Vec::new(),
            line_times: Vec::new(),
            checkpoints: vec![latest.clone()],
            latest,
        }
    }

    /// A history that already has some events.
    pub fn from_events(start: GameState, events: &[TimedEvent]) -> Self {
        let mut history = Self::new(start);
        history.events.reserve_exact(events.len());
        for &event in events {
            history.push(event);
        }
        history
    }

    pub fn push(&mut self, event: TimedEvent) {
        let pieces_before = self.state().pieces();
        self.latest = self.latest.clone().after(event);
        self.events.push(event);
        if self.state().pieces() > pieces_before {
            if self
                .state()
                .last_landing()
                .is_some_and(|landing| landing.clear.perfect)
            {
                self.perfect_clears.push(self.locks.len());
            }
            self.locks.push(self.events.len());
            self.line_times.resize(self.lines(), event.at);
        }
        if self.events.len().is_multiple_of(CHECKPOINT_EVERY) {
            self.checkpoints.push(self.latest.clone());
        }
    }

    /// Forgets all but the first `count` events.
    pub fn truncate(&mut self, count: usize) {
        self.latest = self.after(count);
        self.events.truncate(count);
        self.locks.truncate(self.pieces_in(count));
        self.perfect_clears
            .retain(|&piece| piece < self.locks.len());
        self.line_times.truncate(self.lines());
        self.checkpoints
            .truncate(self.events.len() / CHECKPOINT_EVERY + 1);
    }

    /// The game after its last event.
    pub fn latest(&self) -> &TimedGame {
        &self.latest
    }

    pub fn state(&self) -> &GameState {
        &self.latest.state
    }

    pub fn figures(&self) -> &Figures {
        &self.latest.figures
    }

    /// Adds cancelled rows that the events do not record to the stats of a finished round.
    #[cfg(feature = "terminal")]
    pub(crate) fn add_rows_cancelled_in_flight(&mut self, rows: u32) {
        self.latest.figures.add_rows_cancelled_in_flight(rows);
    }

    /// The number of lines that its events cleared.
    fn lines(&self) -> usize {
        (self.state().lines() - self.checkpoints[0].state.lines()) as usize
    }

    pub fn events(&self) -> &[TimedEvent] {
        &self.events
    }

    /// The number of pieces that its events locked.
    pub fn pieces(&self) -> usize {
        self.locks.len()
    }

    /// Whether one of these pieces, counted from 0, made a perfect clear.
    pub fn has_perfect_clear(&self, pieces: Range<usize>) -> bool {
        self.perfect_clears
            .iter()
            .any(|piece| pieces.contains(piece))
    }

    /// Whether the player gave up while the game was still going.
    pub fn was_resigned(&self) -> bool {
        let resigned_at = self
            .events
            .iter()
            .position(|timed| timed.event == Event::Resign);
        resigned_at.is_some_and(|count| !self.after(count).state.status().is_over())
    }

    /// The game as it was after `count` events.
    pub fn after(&self, count: usize) -> TimedGame {
        let count = count.min(self.events.len());
        let checkpoint = count / CHECKPOINT_EVERY;
        let since = &self.events[checkpoint * CHECKPOINT_EVERY..count];
        since
            .iter()
            .copied()
            .fold(self.checkpoints[checkpoint].clone(), TimedGame::after)
    }

    /// The number of events before piece number `piece` came into play. Pieces count from 0.
    pub fn start_of(&self, piece: usize) -> usize {
        match piece.checked_sub(1) {
            Some(previous) => self
                .locks
                .get(previous)
                .copied()
                .unwrap_or(self.events.len()),
            None => 0,
        }
    }

    /// The game at the moment when piece number `piece` came into play.
    pub fn at_start_of(&self, piece: usize) -> TimedGame {
        self.after(self.start_of(piece))
    }

    /// The time when piece number `piece` came into play. This does not rebuild the game.
    pub fn start_time_of(&self, piece: usize) -> Millis {
        let before = &self.events[..self.start_of(piece)];
        before.last().map_or(0, |lock| lock.at)
    }

    /// The events from a piece's spawn to its lock.
    pub fn events_of(&self, piece: usize) -> &[TimedEvent] {
        &self.events[self.start_of(piece)..self.start_of(piece + 1)]
    }

    /// The number of pieces that the first `count` events locked.
    pub fn pieces_in(&self, count: usize) -> usize {
        self.locks.partition_point(|&lock| lock <= count)
    }

    /// The number of events that had happened by `time`.
    pub fn events_by(&self, time: Millis) -> usize {
        self.events.partition_point(|event| event.at <= time)
    }

    /// The game at its start and after each lock, in one pass.
    pub fn after_each_lock(&self) -> impl Iterator<Item = TimedGame> {
        let start = self.checkpoints[0].clone();
        let locks = (0..self.pieces()).scan(start.clone(), |game, piece| {
            *game = self
                .events_of(piece)
                .iter()
                .copied()
                .fold(game.clone(), TimedGame::after);
            Some(game.clone())
        });
        [start].into_iter().chain(locks)
    }

    /// The time at which each line was cleared.
    pub fn line_times(&self) -> &[Millis] {
        &self.line_times
    }
}
