//! A bot at the keys: it thinks off the loop, and plays by the same steps as a person.

use super::task::Task;
use super::{Command, Context};
use crate::engine::Placement;
use crate::game::{Event, GameState};
use crate::timing::{Millis, TimedEvent, TimedGame};
use crate::versus::{InputPlanner, Level};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BotKind {
    BuiltIn(Level),
    /// The engine that the runtime started, by its name.
    Outside(String),
}

impl BotKind {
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
    pub kind: BotKind,
    pub planner: InputPlanner,
    thought: Option<Task<Result<Vec<Placement>, String>>>,
    /// The number of the piece that the thought is about.
    piece: u32,
}

impl Bot {
    pub fn new(kind: BotKind, pace: Millis) -> Self {
        Self {
            kind,
            planner: InputPlanner::new(pace),
            thought: None,
            piece: 0,
        }
    }

    /// The same bot, for a new game.
    pub fn afresh(&self) -> Self {
        Self::new(self.kind.clone(), self.planner.pace)
    }

    pub fn is_thinking(&self) -> bool {
        self.thought.is_some()
    }

    /// The steps that it takes now, or why it forfeits. Call again until there are none.
    pub fn act(
        &mut self,
        run: &TimedGame,
        time: Millis,
        context: &mut Context,
    ) -> Result<Vec<TimedEvent>, String> {
        let state = &run.state;
        if let Some(moves) = Task::finish(&mut self.thought)
            .transpose()?
            .filter(|_| self.piece == state.pieces())
        {
            if moves.is_empty() {
                return Ok(vec![TimedEvent::new(time, Event::Drop)]);
            }
            self.planner.aim(&moves, state, time);
        }
        let steps = self.planner.press(state, run.locked_at, time);
        if self.planner.deadline(state).is_none()
            && !self.is_thinking()
            && !state.status().is_over()
        {
            self.think(state.clone(), context);
        }
        Ok(steps)
    }

    fn think(&mut self, state: GameState, context: &mut Context) {
        self.piece = state.pieces();
        self.thought = Some(match self.kind {
            BotKind::BuiltIn(level) => context.compute(move || Ok(level.choose(&state))),
            BotKind::Outside(_) => {
                context.ask(|reply| Command::AskOutsideBot(Box::new(state), reply))
            }
        });
    }
}
