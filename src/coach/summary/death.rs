//! What ended a lost game, from the facts of its last pieces.

use std::fmt::{self, Display, Formatter};

use crate::coach::Review;
use crate::coach::drill::danger;
use crate::formats::text::counted;
use crate::game::{Board, Cell, Event, GameState, HEIGHT, Tile};
use crate::names::named;
use crate::timing::History;

/// The end of a game is its last so many pieces.
const LAST_PIECES: usize = 10;
/// So many rows of garbage within those pieces are a spike.
const SPIKE_ROWS: u32 = 10;
/// A stack of this height has no room for an ordinary attack.
const HIGH_STACK: i32 = 13;
/// A hole under so many blocks cannot be dug out in time.
const BURIED_BLOCKS: usize = 5;
/// An opponent with so many times the speed wins by that alone.
const MUCH_FASTER: f64 = 1.25;

named! {
    /// The kinds of end. A game has the first that fits.
    pub enum Cause {
        GaveUp = "giving up",
        SelfTopOut = "topping out with no garbage",
        Spike = "a spike",
        BuriedHole = "a buried hole",
        HighStack = "a stack that was already high",
        Misplay = "a mistake",
        TooSlow = "being too slow",
        Pressure = "steady garbage",
    }
}

/// The facts of a game's end.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::coach) struct Ending {
    /// The first of its last pieces, from 0.
    pub first_piece: usize,
    pub gave_up: bool,
    /// The rows of garbage that rose from that piece on.
    pub garbage: u32,
    /// The height of the stack just before the first of them, or at that piece if none rose.
    pub height: i32,
    /// The blocks that were then over the next hole to dig.
    pub blocks_over_hole: usize,
    /// In pieces a second, the player's and then the opponent's, which is 0 if there is none.
    pub speeds: [f64; 2],
    /// Likewise.
    pub attacks_per_piece: [f64; 2],
}

impl Ending {
    pub fn of(history: &History, opponent: Option<&History>) -> Self {
        let risen = GameState::rows_risen;
        let at_start_of = |piece| history.at_start_of(piece).state;
        let first_piece = history.pieces().saturating_sub(LAST_PIECES);
        let start = at_start_of(first_piece);
        let garbage = risen(history.state()) - risen(&start);
        let later = (first_piece..history.pieces()).map(at_start_of);
        let calm = later.take_while(|state| garbage > 0 && risen(state) == risen(&start));
        let before_garbage = calm.last().unwrap_or(start);

        let sides = [Some(history), opponent]
            .map(|side| side.map(|side| *side.figures()).unwrap_or_default());
        let events = history.events();
        let resigned_at = events.iter().position(|timed| timed.event == Event::Resign);
        Self {
            first_piece,
            gave_up: resigned_at.is_some_and(|at| !history.after(at).state.status().is_over()),
            garbage,
            height: before_garbage.board().height(),
            blocks_over_hole: blocks_over_next_hole(before_garbage.board()),
            speeds: sides.map(|side| side.totals.pieces_per_second()),
            attacks_per_piece: sides.map(|side| side.attack_per_piece()),
        }
    }
}

/// Whether the stack and the waiting garbage come to at most half the well.
pub fn is_safe(state: &GameState) -> bool {
    danger(state) <= HEIGHT as u32 / 2
}

/// The blocks over the hole in the highest row of garbage.
fn blocks_over_next_hole(board: &Board) -> usize {
    let garbage = board.blocks().filter(|&(_, tile)| tile == Tile::Garbage);
    let Some(top) = garbage.map(|(cell, _)| cell.y).max() else {
        return 0;
    };
    let top_row = board.blocks().filter(|(cell, _)| cell.y == top);
    let filled: Vec<_> = top_row.map(|(cell, _)| cell.x).collect();
    let is_over_hole = |cell: Cell| cell.y > top && !filled.contains(&cell.x);
    board
        .blocks()
        .filter(|&(cell, _)| is_over_hole(cell))
        .count()
}

/// What ended a lost game. It displays as a phrase with its figures.
#[derive(Clone, Copy, Debug)]
pub struct Death {
    pub cause: Cause,
    /// The costliest mistake or blunder among its last pieces, from 0.
    pub blamed_piece: Option<usize>,
    pub(in crate::coach) ending: Ending,
}

impl Death {
    pub(super) fn of(ending: Ending, review: &Review) -> Self {
        let blamed_piece = review
            .moves()
            .filter(|reviewed| reviewed.piece >= ending.first_piece)
            .filter(|reviewed| reviewed.judgement.grade().is_turning_point())
            .max_by_key(|reviewed| reviewed.judgement.loss)
            .map(|reviewed| reviewed.piece);
        let [speed, opponent_speed] = ending.speeds;
        let is_high = ending.height >= HIGH_STACK;
        // On a high stack, the blame goes to whichever took more of the room.
        let is_spike =
            ending.garbage >= SPIKE_ROWS && (!is_high || ending.garbage as i32 >= ending.height);
        let cause = if ending.gave_up {
            Cause::GaveUp
        } else if ending.garbage == 0 && !is_high {
            Cause::SelfTopOut
        } else if is_spike {
            Cause::Spike
        } else if is_high && ending.blocks_over_hole >= BURIED_BLOCKS {
            Cause::BuriedHole
        } else if is_high {
            Cause::HighStack
        } else if blamed_piece.is_some() {
            Cause::Misplay
        } else if opponent_speed > MUCH_FASTER * speed {
            Cause::TooSlow
        } else {
            Cause::Pressure
        };
        Self {
            cause,
            blamed_piece,
            ending,
        }
    }
}

impl Display for Death {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Ending {
            garbage,
            height,
            blocks_over_hole,
            speeds: [speed, opponent_speed],
            ..
        } = self.ending;
        let rows = counted(garbage, "row");
        match self.cause {
            Cause::GaveUp => write!(f, "gave up or left"),
            Cause::SelfTopOut => write!(f, "topped out from height {height} with no garbage"),
            Cause::BuriedHole => write!(
                f,
                "the next hole was under {blocks_over_hole} blocks, at height {height}"
            ),
            Cause::HighStack if garbage == 0 => write!(f, "never came down from height {height}"),
            Cause::HighStack => write!(f, "already at height {height} when {rows} rose"),
            Cause::Spike => write!(f, "a spike of {rows} at height {height}"),
            Cause::Misplay | Cause::Pressure => write!(f, "{rows} rose at height {height}"),
            Cause::TooSlow => write!(
                f,
                "too slow, at {speed:.1} pieces a second against {opponent_speed:.1}"
            ),
        }?;
        match self.blamed_piece {
            Some(piece) => write!(f, "; misplayed piece {}", piece + 1),
            None => Ok(()),
        }
    }
}
