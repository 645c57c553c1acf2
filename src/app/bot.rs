//! A bot playing a game in time: it thinks off the loop, and presses keys as a person does.

use super::{Command, Context};
use crate::engine::Placement;
use crate::game::{Event, GameState};
use crate::task::Task;
use crate::timing::{GameSession, Millis, earliest};
use crate::versus::{InputPlanner, Level, Partner};

/// What chooses a bot's moves.
#[derive(Clone, Debug, PartialEq)]
pub enum BotKind {
    BuiltIn(Level),
    Partner(Partner),
    /// The program that the runtime started, by its name.
    Outside(String),
}

impl BotKind {
    /// What it is called wherever the player reads its name, such as "Expert".
    pub fn title(&self) -> String {
        match self {
            Self::BuiltIn(level) => level.name().into(),
            _ => self.stored_name(),
        }
    }

    /// What it is called in stored rounds, such as "level 7 bot".
    pub fn stored_name(&self) -> String {
        match self {
            Self::BuiltIn(level) => level.bot_name(),
            Self::Partner(partner) => partner.name.clone(),
            Self::Outside(name) => name.clone(),
        }
    }

    /// The time that it takes over each piece in a match.
    pub fn pace(&self) -> Millis {
        match self {
            Self::BuiltIn(level) => level.pace(),
            Self::Partner(partner) => partner.pace(),
            Self::Outside(_) => Level::STRONGEST.pace(),
        }
    }
}

/// A bot and the game that it plays.
pub struct Bot {
    pub kind: BotKind,
    pub planner: InputPlanner,
    pub session: GameSession,
    /// Gives its moves, best first, or why it forfeits.
    search: Option<Task<Result<Vec<Placement>, String>>>,
    /// The number of the piece that the search is about.
    searched_piece: u32,
}

impl Bot {
    /// The bot does nothing until its session is started.
    pub fn new(kind: BotKind, pace: Millis, start: GameState) -> Self {
        Self {
            kind,
            planner: InputPlanner::new(pace),
            session: GameSession::new(start),
            search: None,
            searched_piece: 0,
        }
    }

    /// The same bot, at the start of another game.
    pub fn for_new_game(&self, start: GameState) -> Self {
        Self::new(self.kind.clone(), self.planner.pace, start)
    }

    pub fn is_thinking(&self) -> bool {
        self.search.is_some()
    }

    pub fn deadline(&self) -> Option<Millis> {
        earliest([
            self.session.deadline(),
            self.planner.deadline(&self.session),
        ])
    }

    /// Plays what is due, and starts thinking about a new piece. An error says why it forfeits.
    pub fn update(&mut self, context: &mut Context) -> Result<(), String> {
        let now = context.now;
        if !self.session.clock().is_running(now) {
            return Ok(());
        }
        self.session.advance(now);
        self.collect_moves(now)?;
        self.planner.play(&mut self.session, now);
        if self.planner.needs_target(&self.session) && !self.is_thinking() {
            self.think(context);
        }
        Ok(())
    }

    fn collect_moves(&mut self, now: Millis) -> Result<(), String> {
        let Some(moves) = Task::finish(&mut self.search).transpose()? else {
            return Ok(());
        };
        // Gravity may have locked the piece meanwhile.
        if self.searched_piece != self.session.state().pieces() {
            return Ok(());
        }
        if moves.is_empty() {
            self.session.apply(Event::Drop, now);
        } else {
            self.planner.aim(&moves, &self.session, now);
        }
        Ok(())
    }

    fn think(&mut self, context: &mut Context) {
        let state = self.session.state().clone();
        self.searched_piece = state.pieces();
        self.search = Some(match self.kind.clone() {
            BotKind::Partner(partner) => {
                let round = self.session.history().clone();
                context.compute(move |cancel| Ok(partner.choose_in(&round, cancel)))
            }
            BotKind::BuiltIn(level) => {
                context.compute(move |cancel| Ok(level.choose(&state, cancel)))
            }
            BotKind::Outside(_) => {
                context.request(|reply| Command::AskOutsideBot(Box::new(state), reply))
            }
        });
    }
}
