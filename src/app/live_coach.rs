//! Hints and finesse faults shown during play.

use super::Context;
use super::glossary::Term;
use crate::coach::{Hint, ShortestWay};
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
    /// The faults so far, in a mode that shows them.
    pub faults: Option<u32>,
    /// How the last piece could have been placed with fewer presses.
    pub last_fault: Option<ShortestWay>,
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
            self.explain_words(context);
        }
        match &self.hint {
            HintState::Wanted => {
                let state = history.state().clone();
                self.hint =
                    HintState::Thinking(context.compute(move |cancel| Hint::of(&state, cancel)));
            }
            HintState::Thinking(task) => {
                if let Some(hint) = task.poll() {
                    self.hint = hint.map_or(HintState::None, HintState::Given);
                    context.explain(Term::LongPress);
                }
            }
            HintState::None | HintState::Given(_) => {}
        }
    }

    fn on_lock(&mut self, history: &History) {
        let events = history.events_of(self.piece);
        if let Some(faults) = &mut self.faults {
            self.last_fault =
                ShortestWay::of(&self.at_spawn, events).filter(|way| way.finesse.is_fault());
            *faults += u32::from(self.last_fault.is_some());
        }
        self.at_spawn = events
            .iter()
            .map(|timed| timed.event)
            .fold(self.at_spawn.clone(), update);
        self.piece += 1;
        self.reset_hint();
    }

    /// Has the words explained that the last lock put on the screen.
    fn explain_words(&self, context: &mut Context) {
        if self.last_fault.is_some() {
            context.explain(Term::Finesse);
            context.explain(Term::LongPress);
        }
        if let Some(landing) = self.at_spawn.last_landing() {
            for term in Term::of_clear(landing.clear).chain(Term::of_bonuses(&self.at_spawn)) {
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
