//! The figures by which players compare games, worked out from a game's events.

use super::Finesse;
use crate::cancel::CancelToken;
use crate::game::{Clear, Millis, Tetromino};
use crate::timing::History;

/// The lines between two splits.
pub const LINES_PER_SPLIT: usize = 10;

/// How a game was played, beyond what its last state says.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GameReport {
    /// The pieces whose finesse could be judged.
    judged: u32,
    /// The keys that those pieces took.
    keys: usize,
    /// The pieces that took more presses than they needed.
    pub faults: u32,
    pub clears: ClearCounts,
    /// The time at which each line was cleared.
    pub line_times: Vec<Millis>,
}

/// How many clears of each kind a game had.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ClearCounts {
    /// Singles, doubles, triples and quads that were no spins.
    pub plain: [u32; 4],
    /// T-spins, full or mini, that cleared a line.
    pub t_spins: u32,
    /// The same for the other pieces, under rules in which they can spin.
    pub other_spins: u32,
    /// Each also counts as one of the kinds above.
    pub perfect: u32,
}

impl GameReport {
    /// It finds a route for every piece, so it is work for the thread pool. If that is cancelled,
    /// the report is of the pieces so far.
    pub fn of(history: &History, cancel: &CancelToken) -> Self {
        let mut report = Self::default();
        let mut game = history.after(0);
        for piece in 0..history.pieces() {
            if cancel.is_cancelled() {
                break;
            }
            let events = history.events_of(piece);
            if let Some(finesse) = Finesse::of(&game.state, events) {
                report.judged += 1;
                report.keys += finesse.keys;
                report.faults += u32::from(finesse.is_fault());
            }
            for &event in events {
                game = game.after(event);
            }
            if let Some(landing) = game.state.last_landing() {
                report.clears.add(landing.clear);
            }
            report
                .line_times
                .resize(game.state.lines() as usize, game.time);
        }
        report
    }

    pub fn keys_per_piece(&self) -> Option<f64> {
        self.per_piece(self.keys as f64)
    }

    /// The percentage of pieces that were placed with the fewest presses.
    pub fn finesse(&self) -> Option<f64> {
        self.per_piece(100.0 * f64::from(self.judged - self.faults))
    }

    fn per_piece(&self, total: f64) -> Option<f64> {
        (self.judged > 0).then(|| total / f64::from(self.judged))
    }
}

impl ClearCounts {
    fn add(&mut self, clear: Clear) {
        if clear.lines == 0 {
            return;
        }
        match clear.spun {
            None => self.plain[clear.lines as usize - 1] += 1,
            Some(Tetromino::T) => self.t_spins += 1,
            Some(_) => self.other_spins += 1,
        }
        self.perfect += u32::from(clear.perfect);
    }
}

/// The time at every tenth line, from the time at each line.
pub fn splits(line_times: &[Millis]) -> impl Iterator<Item = Millis> {
    line_times
        .iter()
        .copied()
        .skip(LINES_PER_SPLIT - 1)
        .step_by(LINES_PER_SPLIT)
}
