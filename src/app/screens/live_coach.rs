//! The coach at a player's elbow: hints on request, and finesse faults as they happen.

use crate::app::Context;
use crate::app::task::Task;
use crate::coach::{Finesse, Hint};
use crate::game::{GameState, Mode};
use crate::timing::History;

pub enum Advice {
    None,
    Wanted,
    Thinking(Task<Option<Hint>>),
    Given(Hint),
}

pub struct LiveCoach {
    pub advice: Advice,
    /// The faults so far, in a mode that shows them.
    pub faults: Option<u32>,
    /// How the last piece could have been placed with fewer presses.
    pub last_fault: Option<Finesse>,
    /// Whether the hint key turns hints on and off, rather than asks for one.
    has_switch: bool,
    pub is_switched_on: bool,
    piece_start: GameState,
}

impl LiveCoach {
    pub fn new(mode: Mode, state: &GameState) -> Self {
        Self {
            advice: Advice::None,
            faults: matches!(mode, Mode::Sprint | Mode::Practice).then_some(0),
            last_fault: None,
            has_switch: mode == Mode::Practice,
            is_switched_on: false,
            piece_start: state.clone().unpaused(),
        }
    }

    pub fn ask(&mut self) {
        self.is_switched_on = self.has_switch && !self.is_switched_on;
        self.advice = if self.has_switch && !self.is_switched_on {
            Advice::None
        } else {
            Advice::Wanted
        };
    }

    pub fn piece_locked(&mut self, history: &History) {
        let finesse = self
            .faults
            .and_then(|_| Finesse::of(&self.piece_start, history.events_of(history.pieces() - 1)));
        self.rewound(history.state());
        self.last_fault = finesse.filter(Finesse::is_fault);
        self.faults = self
            .faults
            .map(|faults| faults + u32::from(self.last_fault.is_some()));
    }

    pub fn rewound(&mut self, state: &GameState) {
        (self.piece_start, self.last_fault) = (state.clone(), None);
        self.advice = if self.is_switched_on {
            Advice::Wanted
        } else {
            Advice::None
        };
    }

    pub fn update(&mut self, state: &GameState, context: &mut Context) {
        match &self.advice {
            Advice::Wanted => {
                let state = state.clone().unpaused();
                self.advice = Advice::Thinking(context.compute(move || Hint::of(&state)));
            }
            Advice::Thinking(task) => {
                if let Some(hint) = task.poll() {
                    self.advice = hint.map_or(Advice::None, Advice::Given);
                }
            }
            Advice::None | Advice::Given(_) => {}
        }
    }
}
