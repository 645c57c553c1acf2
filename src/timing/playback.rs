//! A place in a history that is being replayed.

use super::{History, TimedGame};

/// To seek fewer than this many events ahead, folding them is quicker than using a checkpoint.
const MAX_FOLD: usize = 64;

/// How far a replay has come, and the game at that point.
#[derive(Clone, Debug)]
pub struct Playback {
    /// The number of events played.
    pub position: usize,
    pub game: TimedGame,
}

impl Playback {
    pub fn new(history: &History) -> Self {
        Self {
            position: 0,
            game: history.after(0),
        }
    }

    pub fn seek(&mut self, history: &History, position: usize) {
        self.game = match history.events().get(self.position..position) {
            Some(ahead) if ahead.len() < MAX_FOLD => ahead
                .iter()
                .copied()
                .fold(self.game.clone(), TimedGame::after),
            _ => history.after(position),
        };
        self.position = position;
    }
}
