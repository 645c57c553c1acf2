//! Keeps the engine thinking about one position, a round at a time.

use super::Position;
use crate::app::Context;
use crate::coach::analysis::{Analysis, ROUNDS, Variation};
use crate::task::Task;

/// The engine's moves so far, and which of them is selected.
#[derive(Default)]
pub struct Thinker {
    /// The answer that is on show.
    pub analysis: Analysis,
    pub selected: usize,
    pub rounds_done: usize,
    /// Whether the answer on show must stay, because one of its lines is being stepped through.
    is_frozen: bool,
    /// A deeper answer that came meanwhile.
    deeper: Option<Analysis>,
    task: Option<Task<Analysis>>,
}

impl Thinker {
    pub fn is_thinking(&self) -> bool {
        self.task.is_some()
    }

    pub fn line(&self) -> Option<&Variation> {
        self.analysis.moves.get(self.selected)
    }

    /// Starts the next round, if there is one and none is running.
    pub(super) fn think(&mut self, position: &Position, context: &mut Context) {
        if self.is_thinking() || position.state.status().is_over() {
            return;
        }
        if let Some(&boards) = ROUNDS.get(self.rounds_done) {
            let state = position.state.clone();
            let previews = position.previews();
            let work =
                context.compute(move |cancel| Analysis::new(&state, previews, boards, cancel));
            self.task = Some(work);
        }
    }

    /// Gives up the round that is running.
    pub(super) fn rest(&mut self) {
        self.task = None;
    }

    pub(super) fn update(&mut self, position: &Position, context: &mut Context) {
        if let Some(analysis) = Task::finish(&mut self.task) {
            self.deeper = Some(analysis);
            self.rounds_done += 1;
            self.think(position, context);
        }
        if !self.is_frozen
            && let Some(analysis) = self.deeper.take()
        {
            self.show(analysis);
        }
    }

    pub(super) fn freeze(&mut self) {
        self.is_frozen = true;
    }

    pub(super) fn thaw(&mut self) {
        self.is_frozen = false;
    }

    /// A move that the player picked stays selected, wherever it now ranks.
    fn show(&mut self, analysis: Analysis) {
        let first_move = |line: &Variation| line.steps[0].placement.piece.footprint();
        let picked = self.line().filter(|_| self.selected > 0).map(first_move);
        let mut moves = analysis.moves.iter();
        self.selected = moves
            .position(|line| Some(first_move(line)) == picked)
            .unwrap_or(0);
        self.analysis = analysis;
    }
}
