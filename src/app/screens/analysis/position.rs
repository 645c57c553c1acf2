//! One position on the analysis board: as it is drawn, and as it is played.

use crate::app::rule_sets::Bonuses;
use crate::formats::fumen::{Page, Quiz};
use crate::game::{Cell, GameState, Hazard, Millionths, Mode, Piece, Setup, Tetromino, TopOut};

/// A board with its pieces, streak and waiting garbage.
#[derive(Clone)]
pub struct Position {
    /// What an edit changes. Its board is as it was drawn, full rows included.
    pub setup: Setup,
    /// The game, with its full rows cleared and no timers.
    pub state: GameState,
    pub full_rows: u32,
    /// How many pieces of a given queue are left, the active one included. `None` if the pieces
    /// are dealt at random, and seen as far as the rules show them.
    pub given: Option<usize>,
}

impl Position {
    pub fn new(setup: Setup, given: Option<usize>) -> Self {
        let (board, full_rows) = setup.board.clone().without_full_rows();
        let state = GameState::new(&Setup {
            board,
            ..setup.clone()
        });
        if !is_editable(setup.mode) {
            return Self::in_game(&setup, state, given);
        }
        Self {
            setup,
            state: state.untimed(),
            full_rows,
            given,
        }
    }

    /// A moment of the game that began with `start`.
    pub fn in_game(start: &Setup, state: GameState, given: Option<usize>) -> Self {
        // The queue runs to the end of a bag, so that the bags after it stay whole.
        let rest_of_bag = state.bag_after_previews().map_or(0, |bag| bag.len());
        let to_end_of_bag = 1 + state.rules().previews + rest_of_bag;
        let mut setup = Setup {
            board: state.board().clone(),
            queue: dealt(&state, given.unwrap_or(to_end_of_bag)),
            held: state.held(),
            streak: state.streak(),
            waiting_garbage: state.waiting_garbage().try_into().unwrap_or(u8::MAX),
            ..start.clone()
        };
        // An edit starts the game afresh, which must neither renew the opener nor end overtime.
        if let Some(rule_set) = &mut setup.custom.rule_set {
            let opener_pieces = u32::from(state.rules().garbage.opener_pieces);
            rule_set.garbage.opener_pieces = opener_pieces.saturating_sub(state.pieces()) as u16;
            if let Some(multiplier) = Bonuses::from_state(&state).overtime {
                rule_set.attack.multiplier = Millionths::nearest(multiplier);
            }
        }
        if !is_editable(setup.mode) {
            setup.mode = Mode::Practice;
            setup.level = 1;
            setup.custom.garbage = None;
            setup.custom.speed = None;
            setup.custom.levels = None;
        }
        // Whoever plays on from here sees the stack.
        setup.custom.invisible = false;
        Self {
            setup,
            state: state.untimed(),
            full_rows: 0,
            given,
        }
    }

    /// The position that play has reached from this one.
    pub fn after(&self, state: &GameState) -> Self {
        let has_filled_hold = self.state.held().is_none() && state.held().is_some();
        let used = (state.pieces() - self.state.pieces()) as usize + usize::from(has_filled_hold);
        let left = self.given.map(|given| given.saturating_sub(used));
        Self::in_game(&self.setup, state.clone(), left.filter(|&left| left > 0))
    }

    /// How many pieces after the active one are known.
    pub fn previews(&self) -> usize {
        match self.given {
            Some(given) => given.saturating_sub(1),
            None => self.state.rules().previews,
        }
    }

    /// The pieces that are known, the active one first.
    pub fn queue(&self) -> Vec<Tetromino> {
        let count = 1 + self.previews();
        if self.state.status().is_over() {
            self.setup.queue.iter().copied().take(count).collect()
        } else {
            dealt(&self.state, count)
        }
    }

    /// Where a cell of the board in play lies on the board as it is drawn.
    pub fn as_drawn(&self, mut cell: Cell) -> Cell {
        let board = &self.setup.board;
        for y in 0..board.height() {
            if y <= cell.y && board.is_full(y) {
                cell.y += 1;
            }
        }
        cell
    }

    /// The start of a game from here. Its chosen queue keeps it out of the rankings.
    pub fn game(&self) -> Setup {
        Self::in_game(&self.setup, self.state.clone(), self.given).setup
    }

    /// A page of a fumen, on which `piece` is played. With none, it is the board as it is drawn.
    pub fn page(&self, piece: Option<Piece>) -> Page {
        let quiz = Quiz {
            held: self.state.held(),
            queue: self.queue(),
        };
        let board = match piece {
            Some(_) => self.state.board().clone(),
            None => self.setup.board.clone(),
        };
        Page {
            comment: quiz.comment(),
            ..Page::new(board, piece)
        }
    }
}

/// Whether a game in this mode is for one player, and starts from just the board that it is given.
fn is_editable(mode: Mode) -> bool {
    let rules = mode.rules();
    rules.hazard == Hazard::None
        && rules.top_out == TopOut::Loses
        && !mode.traits().needs_opponent
        && mode != Mode::Daily
}

/// The next `count` pieces, starting with the active one.
fn dealt(state: &GameState, count: usize) -> Vec<Tetromino> {
    let active = state.active_piece().map(Piece::kind);
    let pieces = active.into_iter().chain(state.upcoming());
    pieces.take(count).collect()
}
