//! Runs an outside bot and asks it for moves: the front end of the Tetris Bot Protocol (TBP).
//!
//! A `String` error here says why the bot forfeits, in words that are shown to the player.

mod command;
mod connection;

use std::thread;
use std::time::Duration;

use super::children::Child;
use super::signals;
use crate::engine::{Placement, TbpGame, placements};
use crate::formats::header::MAX_NAME_LENGTH;
use crate::formats::tbp::{
    FromBot, Letter, RULE_SET_FEATURE, Randomizer, Start, SuggestedMove, ToBot,
};
use crate::formats::text::excerpt;
use crate::game::{Event, GameState, RuleSetName, update};
use connection::Connection;

/// How long the bot may take over each of the two messages of the handshake.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(5);
const SUGGESTION_TIMEOUT: Duration = Duration::from_secs(3);
/// The most times that a bot is asked for one move. It may have none yet if it has only just been
/// given the position.
const MAX_ATTEMPTS: u32 = 4;
/// The name that is shown for a bot whose own is empty.
const DEFAULT_NAME: &str = "engine";

/// Why an outside bot could not be started.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    /// No process was started. The fields are the command and the cause.
    #[error("cannot run the engine {0:?}: {1}")]
    CannotRun(String, String),
    /// The process started, but did not complete the handshake.
    #[error("the engine forfeits: {0}")]
    Forfeit(String),
}

/// An outside bot that is ready to play. Dropping this tells it to quit, and ends its process.
pub struct TbpClient {
    /// The name that the bot gave, shortened.
    pub name: String,
    child: Child,
    session: BotSession,
    /// How long the bot may think about each piece.
    think_time: Duration,
}

/// The state of the protocol: the connection, and what the bot has been told over it.
struct BotSession {
    connection: Connection,
    /// The game as the bot knows it. `None` before `start` and after `stop`.
    known_game: Option<TbpGame>,
    /// The randomizer that the `rules` message named, which every `start` must name too.
    randomizer: &'static str,
    /// The game's rule set.
    rule_set: RuleSetName,
    /// The rule set that the bot plays by, which is the standard one unless it supports the
    /// extension.
    known_rule_set: RuleSetName,
}

impl TbpClient {
    /// Starts a bot for games with the same rule set and randomiser as `game`.
    pub fn start(
        command: &str,
        game: &GameState,
        think_time: Duration,
    ) -> Result<Self, StartError> {
        let (child, pipes) = command::spawn(command)
            .map_err(|cause| StartError::CannotRun(command.to_owned(), cause))?;
        let mut session = BotSession {
            connection: Connection::new(pipes),
            known_game: None,
            randomizer: Randomizer::from_state(game).name(),
            rule_set: game.rules().rule_set,
            known_rule_set: RuleSetName::Standard,
        };
        child.before_kill(session.connection.quitter());
        let name = take_turn(&child, || session.handshake()).map_err(StartError::Forfeit)?;
        Ok(Self {
            name,
            child,
            session,
            think_time,
        })
    }

    /// A warning for the player, if the bot cannot be told the game's rule set.
    pub fn caveat(&self) -> Option<String> {
        let BotSession {
            rule_set,
            known_rule_set,
            ..
        } = self.session;
        let name = &self.name;
        (known_rule_set != rule_set).then(|| {
            format!(
                "{name} does not know the {rule_set} rules, so it will play as if they were the \
                 standard ones"
            )
        })
    }

    /// The bot's move, as a list of one, or why it forfeits. Blocks while the bot thinks.
    pub fn choose(&mut self, state: &GameState) -> Result<Vec<Placement>, String> {
        take_turn(&self.child, || {
            let choice = self.session.choose(state, self.think_time);
            if choice.is_err() {
                self.session.stop();
            }
            choice.map(|placement| vec![placement])
        })
    }

    /// Tells the bot that its game is over.
    pub fn end_game(&mut self) {
        self.session.stop();
    }
}

/// Lets the bot run for one exchange. If that fails because this program is being interrupted, the
/// bot does not forfeit.
fn take_turn<T>(child: &Child, turn: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    child
        .run_during(turn)
        .inspect_err(|_| signals::block_if_exiting())
}

impl BotSession {
    /// Waits for `info`, sends `rules` and waits for `ready`. Returns the bot's name.
    fn handshake(&mut self) -> Result<String, String> {
        let connection = &self.connection;
        let (name, features) =
            connection.receive("info message", HANDSHAKE_TIMEOUT, |message| match message {
                FromBot::Info { name, features, .. } => {
                    Some((excerpt(name.trim(), MAX_NAME_LENGTH), features))
                }
                _ => None,
            })?;
        if features.iter().any(|feature| feature == RULE_SET_FEATURE) {
            self.known_rule_set = self.rule_set;
        }
        let is_standard = self.known_rule_set == RuleSetName::Standard;
        connection.send(ToBot::Rules {
            randomizer: self.randomizer.into(),
            rule_set: (!is_standard).then(|| self.known_rule_set.to_string()),
        });
        connection.receive(
            "ready message",
            HANDSHAKE_TIMEOUT,
            |message| match message {
                FromBot::Ready => Some(()),
                _ => None,
            },
        )?;
        if name.is_empty() {
            return Ok(DEFAULT_NAME.into());
        }
        Ok(name)
    }

    fn choose(&mut self, state: &GameState, think_time: Duration) -> Result<Placement, String> {
        self.send_state(state);
        let mut moves = Vec::new();
        for _ in 0..MAX_ATTEMPTS {
            thread::sleep(think_time);
            moves = self.request_moves()?;
            if !moves.is_empty() {
                break;
            }
        }
        if let Some(placement) = self.play_first_legal(&moves, state) {
            return Ok(placement);
        }
        // If it is not the bot's fault that it has no legal move, the piece drops where it is.
        let dropped = update(state.clone(), Event::Drop).last_landing();
        let excused = dropped.filter(|_| self.is_fair_answer(&moves));
        excused
            .map(Placement::from)
            .ok_or_else(|| why_none_is_legal(&moves).into())
    }

    /// Whether these moves were a fair answer to what the bot was told. The protocol cannot say
    /// that a piece has fallen or that hold is used, and the bot may not know the rule set.
    fn is_fair_answer(&self, moves: &[SuggestedMove]) -> bool {
        let as_told = self
            .known_game
            .as_ref()
            .map(TbpGame::placements)
            .unwrap_or_default();
        let mut offers = moves.iter().filter_map(SuggestedMove::readable);
        as_told.is_empty()
            || offers.any(|offer| matching_placement(&as_told, offer.into()).is_some())
    }

    /// Ends the bot's game, if it has one.
    fn stop(&mut self) {
        if self.known_game.take().is_some() {
            self.connection.send(ToBot::Stop);
        }
    }

    /// Brings the bot up to date. If only pieces were added, only they are sent, so that the bot
    /// keeps its search. Any other change, such as garbage, needs a new `start`.
    fn send_state(&mut self, state: &GameState) {
        let start = Start::from_state(state).after_rules(self.randomizer);
        let game = start.to_game(self.known_rule_set);
        let known_game = self.known_game.as_ref();
        if let Some(new_pieces) = known_game.and_then(|known| known.pieces_until(&game)) {
            for &kind in new_pieces {
                let piece = Letter(kind);
                self.connection.send(ToBot::NewPiece { piece });
            }
        } else {
            self.stop();
            self.connection.send(ToBot::Start(start));
        }
        self.known_game = Some(game);
    }

    /// The moves that the bot suggests now, best first.
    fn request_moves(&self) -> Result<Vec<SuggestedMove>, String> {
        self.connection.send(ToBot::Suggest);
        self.connection
            .receive("suggestion", SUGGESTION_TIMEOUT, |message| match message {
                FromBot::Suggestion { moves, .. } => Some(moves),
                _ => None,
            })
    }

    /// Picks the first suggested move that is legal, and tells the bot that it was played.
    fn play_first_legal(
        &mut self,
        moves: &[SuggestedMove],
        state: &GameState,
    ) -> Option<Placement> {
        let legal = placements(state);
        for suggested in moves.iter().filter_map(SuggestedMove::readable) {
            let Some(placement) = matching_placement(&legal, suggested.into()) else {
                continue;
            };
            if let Some(known_game) = &mut self.known_game {
                let played = known_game.play(suggested.into());
                if played.is_ok() {
                    self.connection.send(ToBot::Play { r#move: suggested });
                }
            }
            return Some(placement);
        }
        None
    }
}

fn why_none_is_legal(moves: &[SuggestedMove]) -> &'static str {
    if moves.is_empty() {
        "it suggested no move"
    } else if moves.iter().all(|offer| offer.readable().is_none()) {
        "it suggested no move in a valid format"
    } else {
        "it suggested no legal move"
    }
}

/// The legal placement that covers the same cells as `suggested`, with the same spin if possible.
///
/// Games differ on what counts as a spin, so a different spin does not make a move illegal.
fn matching_placement(legal: &[Placement], suggested: Placement) -> Option<Placement> {
    legal
        .iter()
        .filter(|placement| placement.piece.footprint() == suggested.piece.footprint())
        .max_by_key(|placement| placement.spin == suggested.spin)
        .copied()
}
