//! The measures of one line of play, by which two are compared.

use super::Step;
use super::fault::useful_slot;
use crate::engine::{Features, Field};
use crate::game::{GameState, Tetromino};

/// What one line comes to.
pub struct Outcome<'a> {
    pub steps: &'a [Step],
    /// Of the last board, without the garbage that rose on the way, whose holes no one could see.
    pub features: Features,
    /// The lines of a T-spin that it is ready for.
    pub slot: Option<u32>,
    /// The rows of the garbage that was waiting at the start which rose.
    pub garbage: u32,
}

impl<'a> Outcome<'a> {
    pub fn of(steps: &'a [Step], start: &GameState) -> Self {
        let end = steps.last().map_or(start, |step| &step.after);
        let risen = end.rows_risen() - start.rows_risen();
        // A line that digs through all the old garbage goes on into the new.
        let field =
            Field::from(end.board()).without_bottom_rows(risen.min(end.board().garbage_rows()));

        let mut waiting = start.waiting_garbage();
        let mut garbage = 0;
        for step in steps {
            let rose = step.attack_rows_risen().min(waiting);
            garbage += rose;
            waiting = waiting.saturating_sub(rose + step.attack);
        }
        Self {
            steps,
            features: Features::of(field),
            slot: useful_slot(field, start),
            garbage,
        }
    }

    pub fn total(&self, of_step: impl Fn(&Step) -> u32) -> u32 {
        self.steps.iter().map(of_step).sum()
    }

    pub fn attack(&self) -> u32 {
        self.total(|step| step.attack)
    }

    pub fn height(&self) -> u32 {
        self.features.height as u32 + self.garbage
    }

    /// Whether it ends ready for a clear like this step's, and has not spent the piece for it.
    pub fn is_ready_for(
        &self,
        Step {
            clear, placement, ..
        }: &Step,
    ) -> bool {
        let spends_piece = self
            .steps
            .iter()
            .any(|step| step.placement.piece.kind == placement.piece.kind);
        match clear.spun {
            _ if clear.perfect || spends_piece => false,
            Some(Tetromino::T) => self.slot.is_some(),
            Some(_) => false,
            None => self.features.is_ready_for_quad(),
        }
    }
}
