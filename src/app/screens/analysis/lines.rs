//! Steps through the engine's lines, and copies lines and positions as fumens.

use super::{AnalysisScreen, Focus, Position};
use crate::app::Context;
use crate::app::input::{Code, Pressed};
use crate::coach::Step;
use crate::formats::fumen::{self, Page};

impl AnalysisScreen {
    /// The steps of the selected line.
    pub fn steps(&self) -> &[Step] {
        self.thinker.line().map_or(&[], |line| &line.steps)
    }

    /// The position after `steps` moves of the line.
    pub(super) fn position_after(&self, steps: usize) -> Position {
        let start = self.tree.position();
        match self.steps().iter().take(steps).next_back() {
            Some(step) => start.after(&step.after),
            None => start.clone(),
        }
    }

    /// How many pieces of the line are on the board.
    fn step(&self) -> usize {
        match self.focus {
            Focus::Line(step) => step,
            _ => 0,
        }
    }

    pub(super) fn choose_move(&mut self, pressed: Pressed, _: &mut Context) {
        let moves = self.thinker.analysis.moves.len();
        self.select(pressed.move_cursor(self.thinker.selected, moves));
    }

    pub(super) fn step_line(&mut self, pressed: Pressed, _: &mut Context) {
        let step = match pressed.key.code {
            Code::Home => 0,
            Code::End => usize::MAX,
            _ => self.step().saturating_add_signed(pressed.step()),
        };
        let step = step.min(self.steps().len());
        if step > 0 {
            self.thinker.freeze();
        }
        self.focus = Focus::Line(step);
    }

    /// Selects the engine's move at `index`, if there is one.
    pub(super) fn select(&mut self, index: usize) {
        if index < self.thinker.analysis.moves.len() {
            self.thinker.selected = index;
            self.thinker.thaw();
            if let Focus::Line(step) = &mut self.focus {
                *step = 0;
            }
        }
    }

    /// Makes the steps on the board, and at least one, the player's own moves.
    pub(super) fn play_line(&mut self, context: &mut Context) {
        let count = self.step().max(1);
        let steps: Vec<_> = self.steps().iter().take(count).cloned().collect();
        for step in &steps {
            let position = self.tree.position().after(&step.after);
            self.tree.play(step.placement.piece, position);
        }
        self.focus = Focus::Play;
        self.on_new_position(context);
    }

    /// Copies the engine's line if one is being looked at, and otherwise the position.
    pub(super) fn copy_shown(&mut self, context: &mut Context) {
        if !matches!(self.focus, Focus::Line(_)) {
            return self.copy("position", vec![self.shown_position().page(None)], context);
        }
        let mut pages = Vec::new();
        for (index, step) in self.steps().iter().enumerate() {
            pages.push(self.position_after(index).page(Some(step.placement.piece)));
        }
        pages.push(self.position_after(usize::MAX).page(None));
        self.copy("line", pages, context);
    }

    /// Copies the moves that led here.
    pub(super) fn copy_moves(&mut self, context: &mut Context) {
        let mut pages = Vec::new();
        for (position, piece) in self.tree.moves() {
            pages.push(position.page(Some(piece)));
        }
        pages.push(self.tree.position().page(None));
        self.copy("moves", pages, context);
    }

    fn copy(&mut self, what: &str, pages: Vec<Page>, context: &mut Context) {
        let text = fumen::encode(pages);
        self.note = Some(format!(
            "Copied the {what}, which will also be printed when you quit"
        ));
        context.copy(text);
    }
}
