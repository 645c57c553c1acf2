//! What is shown of a solo game once it has ended.

use std::sync::Arc;

use super::Context;
use crate::coach::FinesseTotals;
use crate::coach::course::Suggestion;
use crate::records::Record;
use crate::task::Task;
use crate::timing::History;

/// A game that has ended. Its finesse takes a search, so that arrives a moment later.
pub struct GameResult {
    /// The game as the records have it.
    pub record: Record,
    /// It has no pieces until it has been worked out.
    pub finesse: FinesseTotals,
    /// How often the player has turned the page.
    pub page_turns: usize,
    suggestion: Option<Suggestion>,
    finesse_task: Option<Task<FinesseTotals>>,
}

impl GameResult {
    pub fn new(record: Record, history: &Arc<History>, context: &mut Context) -> Self {
        let history = Arc::clone(history);
        Self {
            record,
            suggestion: Suggestion::after_game(&history, &context.profile),
            finesse: FinesseTotals::default(),
            page_turns: 0,
            finesse_task: Some(
                context.compute(move |cancel| FinesseTotals::from_game(&history, cancel)),
            ),
        }
    }

    /// The lesson to offer, unless the player has passed it since the game ended.
    pub fn suggestion(&self, context: &Context) -> Option<Suggestion> {
        let is_wanted = |suggestion: &Suggestion| suggestion.lesson.stars(&context.profile) == 0;
        self.suggestion.filter(is_wanted)
    }

    /// Collects the finesse, once it has arrived.
    pub fn update(&mut self) {
        if let Some(finesse) = Task::finish(&mut self.finesse_task) {
            self.finesse = finesse;
        }
    }
}
