//! The figures by which players compare games. Every screen and command reads them here.
//!
//! They are counted as a game's events are folded, so any moment of any game has them, at no cost.
//! What needs a search, such as finesse and accuracy, is the coach's.

use super::Millis;
use crate::game::{Clear, GameState, Tetromino};

/// A game's figures so far, or the sum of several games'.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Figures {
    pub totals: Totals,
    /// In rows, cancelled ones included.
    pub attack: u32,
    /// The rows of garbage that rose, or were there at the start.
    pub garbage_taken: u32,
    /// Those of them that were on a board which the player chose.
    garbage_given: u32,
    pub garbage_dug: u32,
    /// The pieces that were placed while there was garbage to dig.
    pub digging_pieces: u32,
    /// Singles, doubles, triples and quads that were no spins.
    pub plain_clears: [u32; 4],
    /// T-spins, full or mini, that cleared a line.
    pub t_spins: u32,
    /// The same for the other pieces, under rules in which they can spin.
    pub other_spins: u32,
    /// Each also counts as one of the kinds above.
    pub perfect_clears: u32,
}

/// The figures by which a game is listed and ranked. Its file ends with them, so that a list need
/// not replay it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub score: u64,
    pub time: Millis,
    pub lines: u32,
    /// In Tumble, the turns.
    pub pieces: u32,
    /// The best combo.
    pub combo: u32,
}

impl Figures {
    pub(super) fn at_start(state: &GameState) -> Self {
        // The rows that a mode starts with count as risen, but not those of a chosen board.
        let ever = state.board().garbage_rows() + state.rows_dug();
        let mut figures = Self {
            totals: Totals::of(state, 0),
            garbage_given: ever.saturating_sub(state.rows_risen()),
            ..Self::default()
        };
        figures.count(state, 0);
        figures
    }

    /// One step of the fold: an event at `time` has led to `state`.
    pub(super) fn count(&mut self, state: &GameState, time: Millis) {
        if let Some(landing) = state.last_landing()
            && state.pieces() > self.totals.pieces
        {
            self.digging_pieces += u32::from(self.garbage_taken > self.garbage_dug);
            self.count_clear(landing.clear);
        }
        self.totals = Totals::of(state, time);
        self.attack = state.attack();
        self.garbage_taken = self.garbage_given.saturating_add(state.rows_risen());
        self.garbage_dug = state.rows_dug();
    }

    /// The same, once more time has passed with no event.
    pub fn at(mut self, time: Millis) -> Self {
        self.totals.time = time;
        self
    }

    fn count_clear(&mut self, clear: Clear) {
        match clear.spun {
            _ if clear.lines == 0 => {}
            None => self.plain_clears[clear.lines as usize - 1] += 1,
            Some(Tetromino::T) => self.t_spins += 1,
            Some(_) => self.other_spins += 1,
        }
        self.perfect_clears += u32::from(clear.perfect);
    }

    /// Adds another game.
    pub fn add(&mut self, other: Self) {
        self.totals.add(other.totals);
        self.attack = self.attack.saturating_add(other.attack);
        self.garbage_taken = self.garbage_taken.saturating_add(other.garbage_taken);
        self.garbage_given += other.garbage_given;
        self.garbage_dug += other.garbage_dug;
        self.digging_pieces += other.digging_pieces;
        for (sum, count) in self.plain_clears.iter_mut().zip(other.plain_clears) {
            *sum += count;
        }
        self.t_spins += other.t_spins;
        self.other_spins += other.other_spins;
        self.perfect_clears += other.perfect_clears;
    }

    pub fn attack_per_minute(&self) -> f64 {
        60.0 * self.totals.per_second(self.attack)
    }

    pub fn attack_per_piece(&self) -> f64 {
        f64::from(self.attack) / f64::from(self.totals.pieces.max(1))
    }

    /// `None` if no row was dug.
    pub fn pieces_per_row_dug(&self) -> Option<f64> {
        (self.garbage_dug > 0).then(|| f64::from(self.digging_pieces) / f64::from(self.garbage_dug))
    }
}

impl Totals {
    pub fn of(state: &GameState, time: Millis) -> Self {
        Self {
            score: state.score(),
            time,
            lines: state.lines(),
            pieces: state.pieces(),
            combo: state.best_combo(),
        }
    }

    /// Adds another game. A file may claim any totals, so the sums saturate.
    pub fn add(&mut self, other: Self) {
        self.score = self.score.saturating_add(other.score);
        self.time = self.time.saturating_add(other.time);
        self.lines = self.lines.saturating_add(other.lines);
        self.pieces = self.pieces.saturating_add(other.pieces);
        self.combo = self.combo.max(other.combo);
    }

    pub fn pieces_per_second(&self) -> f64 {
        self.per_second(self.pieces)
    }

    /// A rate is 0 before any time has passed.
    fn per_second(&self, count: u32) -> f64 {
        if self.time == 0 {
            0.0
        } else {
            f64::from(count) * 1000.0 / self.time as f64
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::game::tests::setup;
    use crate::game::{Event, GameState, Mode};
    use crate::timing::{History, TimedEvent};

    #[test]
    fn figures_follow_the_game_through_a_rewind() {
        let start = GameState::new(&setup(Mode::Versus, "GGGG..GGGG/GGGG..GGGG", "OO"));
        let events = [
            (1_000, Event::Drop),
            (1_500, Event::Left),
            (2_000, Event::Drop),
        ];
        let mut history = History::of(start, &events.map(|(at, event)| TimedEvent::new(at, event)));
        let figures = history.figures();
        assert_eq!((figures.garbage_taken, figures.garbage_dug), (2, 2));
        assert_eq!(figures.pieces_per_row_dug(), Some(0.5));
        assert_eq!(
            (figures.plain_clears, figures.perfect_clears),
            ([0, 1, 0, 0], 1)
        );
        assert_eq!(figures.totals.pieces_per_second(), 1.0);
        assert_eq!(figures.attack_per_minute(), 300.0);
        assert_eq!(history.line_times(), [1_000, 1_000]);

        history.truncate(0);
        assert_eq!(history.figures().plain_clears, [0; 4]);
        assert_eq!(history.figures().pieces_per_row_dug(), None);
        assert!(history.line_times().is_empty());
    }
}
