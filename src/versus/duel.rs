//! Duels: two bots take turns to place a piece and trade garbage, with no clock. They measure one
//! bot against another.

use std::fmt;

use super::{Outcome, attacks_since};
use crate::engine::Placement;
use crate::game::{Event, GameState, Mode, RuleSetName, Setup, Side, update};

/// A duel is a draw once each side has placed this many pieces.
pub const MAX_DUEL_PIECES: u32 = 2_000;

/// Both boards at the end of a duel, indexed by [`Side`].
pub type Boards = [GameState; 2];

/// Plays one duel, which is a draw once each side has placed `max_pieces`.
///
/// `choose` gives a side's moves, best first. A side with no legal one loses.
pub fn duel<E>(
    rules: RuleSetName,
    seed: u64,
    first: Side,
    max_pieces: u32,
    mut choose: impl FnMut(Side, &GameState) -> Result<Vec<Placement>, E>,
) -> Result<(Outcome, Boards), E> {
    // With no clock, travelling garbage would never arrive, so here it arrives at once.
    let start = GameState::new(&Setup::new(Mode::Versus, seed).under(rules)).untimed();
    let mut boards = [start.clone(), start];
    for _ in 0..max_pieces {
        for side in [first, first.other()] {
            let mover = side as usize;
            let opponent = side.other() as usize;
            let pieces_before = boards[mover].pieces();
            let choices = choose(side, &boards[mover])?;
            boards[mover] = play_first_legal(&boards[mover], &choices);
            if boards[mover].status().is_over() {
                return Ok((Outcome::WonBy(side.other()), boards));
            }
            for rows in attacks_since(pieces_before, &boards[mover]) {
                boards[opponent] = update(boards[opponent].clone(), Event::Attack(rows));
            }
        }
    }
    Ok((Outcome::Draw, boards))
}

/// The game after the first of `choices` that can be played, or after resigning if none can.
fn play_first_legal(state: &GameState, choices: &[Placement]) -> GameState {
    choices
        .iter()
        .find_map(|placement| placement.played(state))
        .unwrap_or_else(|| update(state.clone(), Event::Resign))
}

/// The home side's results over many games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
}

impl Tally {
    pub fn add(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::WonBy(Side::Home) => self.wins += 1,
            Outcome::WonBy(Side::Away) => self.losses += 1,
            Outcome::Draw => self.draws += 1,
        }
    }

    /// The low and high ends of Wilson's 95% interval for the share of games won, to three decimal
    /// places. A draw counts as half a win.
    pub fn interval(self) -> [f64; 2] {
        /// The standard deviations on each side of a normal distribution's mean that cover 95%.
        const Z: f64 = 1.96;
        let games = f64::from(self.wins + self.losses + self.draws);
        let won = f64::from(self.wins) + f64::from(self.draws) / 2.0;
        let centre = won + Z * Z / 2.0;
        let spread = Z * (won * (games - won) / games.max(1.0) + Z * Z / 4.0).sqrt();
        [centre - spread, centre + spread].map(|end| {
            let thousandths = (1000.0 * end / (games + Z * Z)).round();
            // Rounding error can give -0, which would be printed with its sign.
            thousandths.abs() / 1000.0
        })
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [low, high] = self.interval().map(|share| 100.0 * share);
        write!(
            f,
            "{} won, {} lost, {} drawn; 95% interval {low:.0}% to {high:.0}%",
            self.wins, self.losses, self.draws
        )
    }
}
