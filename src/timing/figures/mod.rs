//! The stats by which players compare games. Every screen and command reads them from here.
//!
//! They are counted while a game's events are folded, so they are ready at every moment of every
//! game. Stats that need a search, such as finesse and accuracy, are in `coach`.

#[cfg(test)]
mod tests;

use super::Millis;
use crate::game::{GameState, Landing, QUAD, Spin, Tetromino};

/// A spike ends once nothing has been sent for this long, as in TETR.IO.
const SPIKE_GAP: Millis = 1_000;

/// The stats of one game so far, or the sum of several games' stats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Figures {
    pub totals: Totals,
    /// The rows of attack, including those that cancelled incoming garbage.
    pub attack: u32,
    /// The rows of attack that were left after cancelling the garbage that was waiting.
    garbage_sent: u32,
    /// The rows that the opponent sent.
    pub garbage_received: u32,
    /// The received rows that were cancelled, either in flight or while they waited.
    pub garbage_cancelled: u32,
    /// The rows of garbage that rose, or were there at the start.
    pub garbage_taken: u32,
    pub garbage_dug: u32,
    /// The pieces that were placed while there was garbage to dig.
    pub digging_pieces: u32,
    /// The most rows that were sent with no pause of a second between attacks.
    pub largest_spike: u32,
    /// The most back-to-backs in a row.
    pub longest_back_to_back: u32,
    /// The numbers of singles, doubles, triples and quads that were not spins.
    pub plain_clears: [u32; 4],
    /// T-spins, full or mini, that cleared a line.
    pub t_spins: u32,
    /// Spins by other pieces that cleared a line, under rules that have them.
    pub other_spins: u32,
    /// A perfect clear also counts as a plain clear or a spin.
    pub perfect_clears: u32,
    t_pieces: u32,
    i_pieces: u32,
    /// The T-spin clears, except mini singles and perfect clears.
    efficient_t_pieces: u32,
    /// The quads, including spins but not perfect clears.
    efficient_i_pieces: u32,
    /// The opening phase. It ends just before the first piece that clears nothing after some
    /// garbage has been dug.
    pub opener: Phase,
    fold: FoldState,
}

/// A part of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Phase {
    pieces: u32,
    attack: u32,
    time: Millis,
}

/// What the fold must remember from one event to the next. It is meaningless in a sum of games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct FoldState {
    /// The rows of garbage on a custom starting board.
    garbage_given: u32,
    /// The current run of back-to-backs. The state's own count stops at 1 under some rules.
    back_to_backs: u32,
    cancelled_in_flight: u32,
    spike: u32,
    sent_at: Millis,
    is_midgame: bool,
}

/// The stats by which a game is listed and ranked. They are stored at the end of its file, so that
/// a list does not have to replay it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub score: u64,
    pub time: Millis,
    pub lines: u32,
    /// The pieces placed or, in Tumble, the turns taken.
    pub pieces: u32,
    /// The best combo.
    pub combo: u32,
}

impl Figures {
    pub(super) fn at_start(state: &GameState) -> Self {
        let mut figures = Self {
            totals: Totals::from_state(state, 0),
            ..Self::default()
        };
        // The rows that a mode starts with count as risen, but those of a custom board do not.
        let ever = state.board().garbage_rows() + state.rows_dug();
        figures.fold.garbage_given = ever.saturating_sub(state.rows_risen());
        figures.count(state, 0);
        figures
    }

    /// One step of the fold: an event at `time` has led to `state`.
    pub(super) fn count(&mut self, state: &GameState, time: Millis) {
        if let Some(landing) = state.last_landing()
            && state.pieces() > self.totals.pieces
        {
            self.count_lock(landing, time);
            if !self.fold.is_midgame {
                self.opener = Phase {
                    pieces: state.pieces(),
                    attack: state.attack(),
                    time,
                };
            }
        }
        self.totals = Totals::from_state(state, time);
        self.attack = state.attack();
        self.garbage_taken = self.fold.garbage_given.saturating_add(state.rows_risen());
        self.garbage_dug = state.rows_dug();

        // Rows that were cancelled in flight never wait, so the sums below would miss them.
        let in_flight = state.rows_cancelled_in_flight();
        let newly = in_flight.saturating_sub(self.fold.cancelled_in_flight);
        self.fold.cancelled_in_flight = in_flight;
        self.add_rows_cancelled_in_flight(newly);

        // Every received row has risen, is waiting or was cancelled. No single event both receives
        // and cancels rows, so the two totals can be worked out from each other.
        let uncancelled = state
            .attack_rows_risen()
            .saturating_add(state.waiting_garbage());
        let accounted_for = uncancelled.saturating_add(self.garbage_cancelled);
        self.garbage_received = self.garbage_received.max(accounted_for);
        self.garbage_cancelled = self.garbage_received - uncancelled;
    }

    fn count_lock(&mut self, landing: Landing, time: Millis) {
        let clear = landing.clear;
        self.digging_pieces += u32::from(self.garbage_taken > self.garbage_dug);
        self.t_pieces += u32::from(landing.piece.kind == Tetromino::T);
        self.i_pieces += u32::from(landing.piece.kind == Tetromino::I);
        let is_mini_single = clear.spin == Spin::Mini && clear.lines == 1;
        if clear.lines > 0 && !clear.perfect && !is_mini_single {
            self.efficient_t_pieces += u32::from(clear.spun == Some(Tetromino::T));
            self.efficient_i_pieces += u32::from(clear.lines == QUAD);
        }
        self.perfect_clears += u32::from(clear.perfect);
        match clear.spun {
            _ if clear.lines == 0 => self.fold.is_midgame |= self.garbage_dug > 0,
            None => self.plain_clears[clear.lines as usize - 1] += 1,
            Some(Tetromino::T) => self.t_spins += 1,
            Some(_) => self.other_spins += 1,
        }

        if clear.lines > 0 {
            let chain = &mut self.fold.back_to_backs;
            *chain = if clear.back_to_back { *chain + 1 } else { 0 };
            self.longest_back_to_back = self.longest_back_to_back.max(*chain);
        }

        if landing.sent > 0 {
            let FoldState { spike, sent_at, .. } = &mut self.fold;
            if time >= *sent_at + SPIKE_GAP {
                *spike = 0;
            }
            *spike = spike.saturating_add(landing.sent);
            *sent_at = time;
            self.largest_spike = self.largest_spike.max(*spike);
            self.garbage_sent = self.garbage_sent.saturating_add(landing.sent);
        }
    }

    pub(super) fn add_rows_cancelled_in_flight(&mut self, rows: u32) {
        self.garbage_received = self.garbage_received.saturating_add(rows);
        self.garbage_cancelled = self.garbage_cancelled.saturating_add(rows);
    }

    /// Estimates how many rows of each player's attack were cancelled in flight, for a round that
    /// did not record it. Crossing attacks cost both players the same number of rows. An attack
    /// that was still travelling when the round ended also goes missing, but usually on one side
    /// only.
    #[cfg(feature = "terminal")]
    pub(crate) fn unrecorded_rows_cancelled_in_flight(&self, opponent: &Self) -> u32 {
        let missing =
            |from: &Self, to: &Self| from.garbage_sent.saturating_sub(to.garbage_received);
        missing(self, opponent).min(missing(opponent, self))
    }

    /// The same stats at a later `time`, with no more events.
    pub fn at(mut self, time: Millis) -> Self {
        self.totals.time = time;
        self
    }

    /// Adds another game.
    pub fn add(&mut self, other: Self) {
        self.totals.add(other.totals);
        self.opener.time += other.opener.time;
        self.largest_spike = self.largest_spike.max(other.largest_spike);
        self.longest_back_to_back = self.longest_back_to_back.max(other.longest_back_to_back);
        let sums = [
            (&mut self.attack, other.attack),
            (&mut self.garbage_sent, other.garbage_sent),
            (&mut self.garbage_received, other.garbage_received),
            (&mut self.garbage_cancelled, other.garbage_cancelled),
            (&mut self.garbage_taken, other.garbage_taken),
            (&mut self.garbage_dug, other.garbage_dug),
            (&mut self.digging_pieces, other.digging_pieces),
            (&mut self.t_spins, other.t_spins),
            (&mut self.other_spins, other.other_spins),
            (&mut self.perfect_clears, other.perfect_clears),
            (&mut self.t_pieces, other.t_pieces),
            (&mut self.i_pieces, other.i_pieces),
            (&mut self.efficient_t_pieces, other.efficient_t_pieces),
            (&mut self.efficient_i_pieces, other.efficient_i_pieces),
            (&mut self.opener.pieces, other.opener.pieces),
            (&mut self.opener.attack, other.opener.attack),
        ];
        for (sum, count) in sums
            .into_iter()
            .chain(self.plain_clears.iter_mut().zip(other.plain_clears))
        {
            *sum = sum.saturating_add(count);
        }
    }

    /// The length of the run of back-to-backs that the game is on.
    pub fn back_to_backs(&self) -> u32 {
        self.fold.back_to_backs
    }

    /// Attack per minute (APM).
    pub fn attack_per_minute(&self) -> f64 {
        60.0 * per_second(self.attack, self.totals.time)
    }

    /// The VS score, which is TETR.IO's measure of attack and digging together.
    pub fn versus_score(&self) -> f64 {
        100.0
            * per_second(
                self.attack.saturating_add(self.garbage_dug),
                self.totals.time,
            )
    }

    /// Attack per piece (APP).
    pub fn attack_per_piece(&self) -> f64 {
        ratio(self.attack, self.totals.pieces).unwrap_or(0.0)
    }

    /// Rows of garbage dug per piece (DS/P).
    pub fn rows_dug_per_piece(&self) -> f64 {
        ratio(self.garbage_dug, self.totals.pieces).unwrap_or(0.0)
    }

    /// Returns `None` if no row was dug.
    pub fn pieces_per_row_dug(&self) -> Option<f64> {
        ratio(self.digging_pieces, self.garbage_dug)
    }

    /// The share of Ts that made a T-spin clear, other than a mini single or a perfect clear.
    pub fn t_efficiency(&self) -> Option<f64> {
        ratio(self.efficient_t_pieces, self.t_pieces)
    }

    /// The share of Is that made a quad, other than a perfect clear.
    pub fn i_efficiency(&self) -> Option<f64> {
        ratio(self.efficient_i_pieces, self.i_pieces)
    }

    /// The part of the game after the opener.
    pub fn midgame(&self) -> Phase {
        Phase {
            pieces: self.totals.pieces.saturating_sub(self.opener.pieces),
            attack: self.attack.saturating_sub(self.opener.attack),
            time: self.totals.time.saturating_sub(self.opener.time),
        }
    }
}

impl Phase {
    /// Returns `None` if the phase has no pieces, as [`Self::pieces_per_second`] does.
    pub fn attack_per_minute(self) -> Option<f64> {
        (self.pieces > 0).then(|| 60.0 * per_second(self.attack, self.time))
    }

    pub fn pieces_per_second(self) -> Option<f64> {
        (self.pieces > 0).then(|| per_second(self.pieces, self.time))
    }
}

impl Totals {
    pub fn from_state(state: &GameState, time: Millis) -> Self {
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

    /// Pieces per second (PPS).
    pub fn pieces_per_second(&self) -> f64 {
        per_second(self.pieces, self.time)
    }
}

/// Returns 0 if no time has passed.
fn per_second(count: u32, time: Millis) -> f64 {
    if time == 0 {
        0.0
    } else {
        f64::from(count) * 1000.0 / time as f64
    }
}

fn ratio(count: u32, whole: u32) -> Option<f64> {
    (whole > 0).then(|| f64::from(count) / f64::from(whole))
}
