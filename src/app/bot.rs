//! A bot at the keys: it thinks off the loop, and plays by the same steps as a person.

use super::task::Task;
use super::{Context, Order};
use crate::engine::Placement;
use crate::game::{Event, GameState};
use crate::timing::{Millis, Run, Step};
use crate::versus::{Level, Pilot};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Brain {
    BuiltIn(Level),
    /// The engine that the runtime started, by its name.
    Outside(String),
}

impl Brain {
    pub fn name(&self) -> String {
        match self {
            Self::BuiltIn(level) => format!("level {level} bot"),
            Self::Outside(name) => name.clone(),
        }
    }

    pub fn pace(&self) -> Millis {
        match self {
            Self::BuiltIn(level) => level.pace(),
            Self::Outside(_) => Level::STRONGEST.pace(),
        }
    }
}

pub struct Bot {
    pub brain: Brain,
    pub pilot: Pilot,
    thought: Option<Task<Result<Vec<Placement>, String>>>,
    /// The number of the piece that the thought is about.
    piece: u32,
}

impl Bot {
    pub fn new(brain: Brain, pace: Millis) -> Self {
        Self {
            brain,
            pilot: Pilot::new(pace),
            thought: None,
            piece: 0,
        }
    }

    /// The same bot, for a new game.
    pub fn afresh(&self) -> Self {
        Self::new(self.brain.clone(), self.pilot.pace)
    }

    pub fn is_thinking(&self) -> bool {
        self.thought.is_some()
    }

    /// The steps that it takes now, or why it forfeits. Call again until there are none.
    pub fn act(
        &mut self,
        run: &Run,
        time: Millis,
        context: &mut Context,
    ) -> Result<Vec<Step>, String> {
        let state = &run.state;
        if let Some(moves) = Task::finish(&mut self.thought)
            .transpose()?
            .filter(|_| self.piece == state.pieces())
        {
            if moves.is_empty() {
                return Ok(vec![Step::new(time, Event::Drop)]);
            }
            self.pilot.aim(&moves, state, time);
        }
        let steps = self.pilot.press(state, run.landed_at, time);
        if self.pilot.deadline(state).is_none() && !self.is_thinking() && !state.status().is_over()
        {
            self.think(state.clone(), context);
        }
        Ok(steps)
    }

    fn think(&mut self, state: GameState, context: &mut Context) {
        self.piece = state.pieces();
        self.thought = Some(match self.brain {
            Brain::BuiltIn(level) => context.compute(move || Ok(level.choose(&state))),
            Brain::Outside(_) => context.ask(|reply| Order::AskEngine(Box::new(state), reply)),
        });
    }
}
