//! Hints and finesse faults shown during play.

use super::Context;
use super::glossary::Term;
use crate::coach::{Hint, ShortestRoute};
use crate::engine::{Press, Route};
use crate::game::{GameState, HintKey, ModeTraits, update};
use crate::task::Task;
use crate::timing::History;

/// How far the hint for the active piece has come.
pub enum HintState {
    None,
    Wanted,
    Thinking(Task<Option<Hint>>),
    Given(Hint),
}

/// Follows a game as it is played, to give hints on request and to count finesse faults.
pub struct LiveCoach {
    pub hint: HintState,
    /// The faults so far, in a mode that can show them. The settings say whether it does.
    pub faults: Option<u32>,
    /// How the last piece could have been placed with fewer presses.
    pub last_fault: Option<ShortestRoute>,
    hint_key: HintKey,
    hints_every_piece: bool,
    /// The piece in play, from 0, and the game as it was when that spawned.
    piece: usize,
    at_spawn: GameState,
}

impl LiveCoach {
    pub fn new(traits: ModeTraits, history: &History) -> Self {
        Self {
            hint: HintState::None,
            faults: traits.shows_finesse.then_some(0),
            last_fault: None,
            hint_key: traits.hint_key,
            hints_every_piece: false,
            piece: history.pieces(),
            at_spawn: history.at_start_of(history.pieces()).state,
        }
    }

    pub fn on_hint_key(&mut self) {
        match self.hint_key {
            HintKey::AsksOnce => self.hint = HintState::Wanted,
            HintKey::Toggles => {
                self.hints_every_piece = !self.hints_every_piece;
                self.reset_hint();
            }
        }
    }

    pub fn on_rewind(&mut self, history: &History) {
        self.piece = history.pieces();
        self.at_spawn = history.at_start_of(self.piece).state;
        self.last_fault = None;
        self.reset_hint();
    }

    /// Judges the pieces that have locked since the last call, and gets any hint that is wanted.
    pub fn update(&mut self, history: &History, context: &mut Context) {
        while self.piece < history.pieces() {
            self.on_lock(history);
            if !history.state().status().is_over() {
                self.explain_words(context);
            }
        }
        match &self.hint {
            HintState::Wanted => {
                let history = history.clone();
                self.hint =
                    HintState::Thinking(context.compute(move |cancel| Hint::new(&history, cancel)));
            }
            HintState::Thinking(task) => {
                if let Some(hint) = task.poll() {
                    self.hint = hint.map_or(HintState::None, HintState::Given);
                    let route = hint.and_then(|hint| Route::to(hint.placement, history.state()));
                    explain_long_press(route.iter().flat_map(Route::presses), context);
                }
            }
            HintState::None | HintState::Given(_) => {}
        }
    }

    fn on_lock(&mut self, history: &History) {
        let events = history.events_of(self.piece);
        if let Some(faults) = &mut self.faults {
            self.last_fault =
                ShortestRoute::find(&self.at_spawn, events).filter(|way| way.finesse.is_fault());
            *faults += u32::from(self.last_fault.is_some());
        }
        self.at_spawn = events
            .iter()
            .map(|timed| timed.event)
            .fold(self.at_spawn.clone(), update);
        self.piece += 1;
        self.reset_hint();
    }

    /// Explains a new word that the last lock put on the screen.
    fn explain_words(&self, context: &mut Context) {
        if let Some(fault) = &self.last_fault
            && context.settings.finesse
        {
            context.explain(Term::Finesse);
            explain_long_press(fault.presses(), context);
        }
        if let Some(landing) = self.at_spawn.last_landing() {
            for term in Term::for_clear(landing.clear).chain(Term::for_bonuses(&self.at_spawn)) {
                context.explain(term);
            }
        }
    }

    fn reset_hint(&mut self) {
        self.hint = if self.hints_every_piece {
            HintState::Wanted
        } else {
            HintState::None
        };
    }
}

/// Explains "long ←", if the keys that are on show include one that is held.
fn explain_long_press(mut presses: impl Iterator<Item = Press>, context: &mut Context) {
    if presses.any(|press| matches!(press, Press::Held(_))) {
        context.explain(Term::LongPress);
    }
}
