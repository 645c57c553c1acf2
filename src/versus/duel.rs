//! Two bots that trade garbage, a piece each in turn, with no clock.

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
        let played = choose(side, &before)?.into_iter().find_map(|placement| placement.played(&before));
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
