//! The puzzle where you turn the board.

use super::{Behaviour, Puzzle};
use crate::app::Context;
use crate::app::input::{Action, Code, Phase, Pressed};
use crate::app::task::Task;
use crate::timing::Millis;
use crate::tumble::{Deal, SIZES, Turn};

pub struct Tumble {
    /// `None` until the deal is ready.
    pub puzzle: Option<Puzzle>,
    dealing: Option<Task<Deal>>,
    is_chosen: bool,
}

impl Tumble {
    pub fn dealing(size: usize, seed: Option<u64>, context: &mut Context) -> Self {
        let (is_chosen, seed) = (seed.is_some(), seed.unwrap_or_else(|| context.fresh_seed()));
        Self {
            puzzle: None,
            dealing: Some(context.compute(move || Deal::new(seed, size))),
            is_chosen,
        }
    }

    pub fn of_board(deal: Deal, context: &mut Context) -> Self {
        Self::showing(Puzzle::playing(deal, true, context))
    }

    pub fn showing(puzzle: Puzzle) -> Self {
        Self {
            puzzle: Some(puzzle),
            dealing: None,
            is_chosen: false,
        }
    }
}

impl Behaviour for Tumble {
    fn key(&mut self, pressed: Pressed, context: &mut Context) {
        let Some(puzzle) = &mut self.puzzle else {
            return;
        };
        let is_solved = puzzle.tray().is_solved();
        let may_turn = !is_solved && pressed.key.phase == Phase::Press;
        match (pressed.code(), pressed.action) {
            (code, _) if puzzle.is_replay() => puzzle.replay_key(code, context),
            (Code::Left, _) if may_turn => puzzle.turn(Turn::Left, context),
            (Code::Right, _) if may_turn => puzzle.turn(Turn::Right, context),
            (_, Some(Action::Rewind)) => {
                puzzle.undo_to(puzzle.turns.len().saturating_sub(1), context)
            }
            (_, Some(Action::Restart)) => puzzle.undo_to(0, context),
            (_, Some(Action::Hint)) if !is_solved => puzzle.ask_for_hint(context),
            (Code::SPACE, _) if !is_solved => {}
            (Code::SPACE | Code::Char('n'), _) => {
                let next = Self::dealing(puzzle.tray().size().max(*SIZES.start()), None, context);
                context.replace(next);
            }
            _ => {}
        }
    }

    fn deadline(&self, _: &Context) -> Option<Millis> {
        self.puzzle.as_ref()?.deadline()
    }

    fn wake(&mut self, context: &mut Context) {
        if let Some(deal) = Task::finish(&mut self.dealing) {
            self.puzzle = Some(Puzzle::playing(deal, self.is_chosen, context));
        }
        self.puzzle
            .iter_mut()
            .for_each(|puzzle| puzzle.wake(context));
    }

    fn close(&mut self, context: &mut Context) {
        self.puzzle
            .iter_mut()
            .for_each(|puzzle| puzzle.close(context));
    }
}
