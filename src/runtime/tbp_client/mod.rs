//! Runs an outside bot and asks it for moves: the front end of the Tetris Bot Protocol (TBP).
//!
//! A `String` error here says why the bot forfeits, in words that are shown to the player.

mod connection;

use std::path::Path;
use std::thread;
use std::time::Duration;

use super::children::{Child, ChildPipes};
use super::files::cause;
use crate::engine::{Placement, TbpGame, placements};
use crate::formats::header::MAX_NAME_LENGTH;
use crate::formats::tbp::{FromBot, Letter, Randomizer, Start, TbpMove, ToBot};
use crate::formats::text::excerpt;
use crate::game::GameState;
use connection::Connection;

/// For each of the two messages of the handshake.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(5);
const SUGGESTION_TIMEOUT: Duration = Duration::from_secs(3);
/// How often a bot is asked for one move. One that has only just been given a position may have
/// no move yet.
const MAX_ATTEMPTS: u32 = 4;
/// For a bot that gives an empty name.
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

/// An outside bot that is ready to play. Dropping this kills its process.
pub struct TbpClient {
    /// The name that the bot gave, shortened.
    pub name: String,
    child: Child,
    session: Session,
    /// How long the bot may think about each piece.
    think_time: Duration,
}

/// The state of the protocol: the connection, and what the bot has been told over it.
struct Session {
    connection: Connection,
    /// The game as the bot knows it. `None` until the first `start` message.
    known_game: Option<TbpGame>,
}

impl TbpClient {
    /// Starts a bot for games with the same randomiser as `game`.
    pub fn start(
        command: &str,
        game: &GameState,
        think_time: Duration,
    ) -> Result<Self, StartError> {
        let (child, pipes) =
            spawn(command).map_err(|cause| StartError::CannotRun(command.to_owned(), cause))?;
        let session = Session {
            connection: Connection::new(pipes),
            known_game: None,
        };
        let name = child
            .run_during(|| session.handshake(game))
            .map_err(StartError::Forfeit)?;
        Ok(Self {
            name,
            child,
            session,
            think_time,
        })
    }

    /// The bot's move, as a list of one, or why it forfeits. Blocks while the bot thinks.
    pub fn choose(&mut self, state: &GameState) -> Result<Vec<Placement>, String> {
        let placement = self
            .child
            .run_during(|| self.session.choose(state, self.think_time))?;
        Ok(vec![placement])
    }
}

/// Runs a command, which is either the path of a file or words quoted as in a shell.
fn spawn(command: &str) -> Result<(Child, ChildPipes), String> {
    let words = if Path::new(command).is_file() {
        vec![command.to_owned()]
    } else {
        shell_words::split(command).map_err(|error| error.to_string())?
    };
    let (program, arguments) = words.split_first().ok_or("the command is empty")?;
    Child::spawn(program, arguments).map_err(|error| cause(&error))
}

impl Session {
    /// Waits for `info`, sends `rules` and waits for `ready`. Returns the bot's name.
    fn handshake(&self, game: &GameState) -> Result<String, String> {
        let connection = &self.connection;
        let name =
            connection.receive("info message", HANDSHAKE_TIMEOUT, |message| match message {
                FromBot::Info { name, .. } => Some(excerpt(name.trim(), MAX_NAME_LENGTH)),
                _ => None,
            })?;
        connection.send(ToBot::Rules {
            randomizer: Randomizer::of(game).name().into(),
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
        for _ in 0..MAX_ATTEMPTS {
            thread::sleep(think_time);
            let moves = self.request_moves()?;
            if !moves.is_empty() {
                return self.play_first_legal(&moves, state);
            }
        }
        Err("it offered no move".into())
    }

    /// Brings the bot up to date. If only pieces were added, only they are sent, so that the bot
    /// keeps its search. Any other change, such as garbage, needs a new `start`.
    fn send_state(&mut self, state: &GameState) {
        let start = Start::of(state);
        let game = start.to_game();
        let known_game = self.known_game.as_ref();
        if let Some(new_pieces) = known_game.and_then(|known| known.pieces_until(&game)) {
            for &kind in new_pieces {
                let piece = Letter(kind);
                self.connection.send(ToBot::NewPiece { piece });
            }
        } else {
            if known_game.is_some() {
                self.connection.send(ToBot::Stop);
            }
            self.connection.send(ToBot::Start(start));
        }
        self.known_game = Some(game);
    }

    /// The moves that the bot suggests now, best first.
    fn request_moves(&self) -> Result<Vec<TbpMove>, String> {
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
        moves: &[TbpMove],
        state: &GameState,
    ) -> Result<Placement, String> {
        let legal = placements(state);
        for &suggested in moves {
            let Some(placement) = matching_placement(&legal, suggested.into()) else {
                continue;
            };
            if let Some(known_game) = &mut self.known_game {
                let played = known_game.play(suggested.into());
                if played.is_ok() {
                    self.connection.send(ToBot::Play { r#move: suggested });
                }
            }
            return Ok(placement);
        }
        Err("it offered no legal move".into())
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
