//! Two bots that trade garbage, a piece each in turn, with no clock.

use std::fmt;

use super::{Outcome, attack_since};
use crate::engine::Placement;
use crate::game::{Event, GameState, Mode, Setup, Side, update};

/// A duel that lasts this many pieces a side is a draw.
pub const LONGEST_DUEL: u32 = 2_000;

/// Both boards when a duel ends, home's first.
pub type Boards = [GameState; 2];

/// Plays one duel. `choose` gives a side's moves, best first; a side with no legal one loses.
pub fn duel<E>(
    seed: u64,
    first: Side,
    pieces: u32,
    mut choose: impl FnMut(Side, &GameState) -> Result<Vec<Placement>, E>,
) -> Result<(Outcome, Boards), E> {
    let start = GameState::new(&Setup::new(Mode::Versus, seed));
    let mut boards = [start.clone(), start];
    for side in (0..pieces).flat_map(|_| [first, first.other()]) {
        let (mine, theirs) = (side as usize, side.other() as usize);
        let before = boards[mine].clone();
        let played = choose(side, &before)?
            .into_iter()
            .find_map(|placement| placement.played(&before));
        boards[mine] = played.unwrap_or_else(|| update(before.clone(), Event::Resign));
        if boards[mine].status().is_over() {
            return Ok((Outcome::WonBy(side.other()), boards));
        }
        if let Some(attack) = attack_since(before.pieces(), &boards[mine]) {
            boards[theirs] = update(boards[theirs].clone(), attack);
        }
    }
    Ok((Outcome::Draw, boards))
}

/// Home's results over many games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
}

impl Tally {
    pub fn add(&mut self, outcome: Outcome) {
        *match outcome {
            Outcome::WonBy(Side::Home) => &mut self.wins,
            Outcome::WonBy(Side::Away) => &mut self.losses,
            Outcome::Draw => &mut self.draws,
        } += 1;
    }

    /// Wilson's 95% interval for the share of games won, a draw being half of one.
    pub fn interval(self) -> [f64; 2] {
        const Z: f64 = 1.96;
        let games = f64::from(self.wins + self.losses + self.draws);
        let won = f64::from(self.wins) + f64::from(self.draws) / 2.0;
        let spread = Z * (won * (games - won) / games.max(1.0) + Z * Z / 4.0).sqrt();
        [-spread, spread].map(|side| {
            (1000.0 * (won + Z * Z / 2.0 + side) / (games + Z * Z))
                .round()
                .abs()
                / 1000.0
        })
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (
            Self {
                wins,
                losses,
                draws,
            },
            [low, high],
        ) = (self, self.interval().map(|share| 100.0 * share));
        write!(
            f,
            "{wins} won, {losses} lost, {draws} drawn; 95% interval {low:.0}% to {high:.0}%"
        )
    }
}
