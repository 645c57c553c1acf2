//! The front end for an outside bot that speaks the Tetris Bot Protocol.

use std::io::{BufReader, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use super::children::Child;
use super::files::cause;
use super::read_line;
use crate::engine::{Placement, TbpGame, placements};
use crate::formats::header::NAME_LENGTH;
use crate::formats::tbp::{FromBot, LONGEST_LINE, Letter, Randomizer, Start, TbpMove, ToBot};
use crate::formats::text::excerpt;
use crate::game::GameState;

const TO_START: Duration = Duration::from_secs(5);
const TO_ANSWER: Duration = Duration::from_secs(3);
/// Lines that are not the answer, before the answer.
const MOST_CHATTER: usize = 1_000;
/// A bot that has only just been given a position may have no move yet.
const CHANCES: u32 = 4;

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("cannot run the engine {0:?}: {1}")]
    CannotRun(String, String),
    #[error("the engine forfeits: {0}")]
    Forfeit(String),
}

pub struct TbpClient {
    pub name: String,
    child: Child,
    talk: Talk,
    think: Duration,
}

/// The pipes have threads of their own, so that a bot that stops reading or writing blocks nothing.
struct Talk {
    to: Sender<ToBot>,
    from: Receiver<Result<Vec<u8>, String>>,
    /// The game as the bot believes it to be.
    told: Option<TbpGame>,
}

impl TbpClient {
    /// Starts a bot for games like this one. It will have `think` for each piece.
    pub fn start(command: &str, game: &GameState, think: Duration) -> Result<Self, StartError> {
        let cannot_run = |cause: String| StartError::CannotRun(command.to_owned(), cause);
        let words = if Path::new(command).is_file() {
            Ok(vec![command.to_owned()])
        } else {
            shell_words::split(command)
        };
        let words = words.map_err(|error| cannot_run(error.to_string()))?;
        let (program, arguments) = words
            .split_first()
            .ok_or_else(|| cannot_run("the command is empty".into()))?;
        let (child, mut stdin, stdout) =
            Child::spawn(program, arguments).map_err(|error| cannot_run(cause(&error)))?;

        let ((to, outgoing), (incoming, from)) = (channel::<ToBot>(), sync_channel(4));
        thread::spawn(move || {
            outgoing.into_iter().try_for_each(|message| {
                stdin.write_all(format!("{}\n", serde_json::json!(message)).as_bytes())
            })
        });
        thread::spawn(move || {
            let mut stdout = BufReader::new(stdout);
            let mut lines = std::iter::from_fn(|| read_line(&mut stdout, LONGEST_LINE).transpose());
            lines.try_for_each(|line| {
                incoming.send(
                    line.map_err(|error| format!("it flooded its output ({})", cause(&error))),
                )
            })
        });
        let talk = Talk {
            to,
            from,
            told: None,
        };
        let name = child
            .thawed(|| talk.greet(game))
            .map_err(StartError::Forfeit)?;
        Ok(Self {
            name,
            child,
            talk,
            think,
        })
    }

    /// Its move, or why it forfeits.
    pub fn choose(&mut self, state: &GameState) -> Result<Vec<Placement>, String> {
        let Self {
            child, talk, think, ..
        } = self;
        child.thawed(|| {
            talk.describe(state);
            for _ in 0..CHANCES {
                thread::sleep(*think);
                let moves = talk.suggestions()?;
                if !moves.is_empty() {
                    return talk
                        .play_first_legal(&moves, state)
                        .map(|placement| vec![placement]);
                }
            }
            Err("it offered no move".into())
        })
    }
}

impl Talk {
    fn send(&self, message: ToBot) {
        // A bot that has gone is noticed when its answer does not come.
        let _ = self.to.send(message);
    }

    fn expect<T>(
        &self,
        what: &str,
        patience: Duration,
        pick: impl Fn(FromBot) -> Option<T>,
    ) -> Result<T, String> {
        let deadline = Instant::now() + patience;
        for _ in 0..MOST_CHATTER {
            let line = self
                .from
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
                .map_err(|error| match error {
                    RecvTimeoutError::Timeout => {
                        format!(
                            "it stalled: no valid {what} came within {} s",
                            patience.as_secs()
                        )
                    }
                    RecvTimeoutError::Disconnected => {
                        format!("it crashed or exited before its {what}")
                    }
                })??;
            match serde_json::from_slice(&line) {
                Ok(FromBot::Error { reason }) => {
                    return Err(format!("it refused to play ({})", excerpt(&reason, 60)));
                }
                Ok(message) => {
                    if let Some(answer) = pick(message) {
                        return Ok(answer);
                    }
                }
                Err(_) => {}
            }
        }
        Err(format!(
            "it flooded its output: {MOST_CHATTER} lines came before its {what}"
        ))
    }

    /// Returns the bot's name.
    fn greet(&self, game: &GameState) -> Result<String, String> {
        let name = self.expect("info message", TO_START, |message| match message {
            FromBot::Info { name, .. } => Some(excerpt(name.trim(), NAME_LENGTH)),
            _ => None,
        })?;
        self.send(ToBot::Rules {
            randomizer: Randomizer::of(game).name().into(),
        });
        self.expect("ready message", TO_START, |message| {
            (message == FromBot::Ready).then_some(())
        })?;
        Ok(if name.is_empty() {
            "engine".into()
        } else {
            name
        })
    }

    /// Sends only the new pieces if it can, so that the bot keeps its search. Garbage means a fresh start.
    fn describe(&mut self, state: &GameState) {
        let (start, told) = (Start::of(state), self.told.take());
        let now = start.session();
        match told.as_ref().and_then(|told| told.pieces_until(&now)) {
            Some(pieces) => pieces.iter().for_each(|&kind| {
                self.send(ToBot::NewPiece {
                    piece: Letter(kind),
                })
            }),
            None => told
                .map(|_| ToBot::Stop)
                .into_iter()
                .chain([ToBot::Start(start)])
                .for_each(|message| self.send(message)),
        }
        self.told = Some(now);
    }

    fn suggestions(&self) -> Result<Vec<TbpMove>, String> {
        self.send(ToBot::Suggest);
        self.expect("suggestion", TO_ANSWER, |message| match message {
            FromBot::Suggestion { moves, .. } => Some(moves),
            _ => None,
        })
    }

    /// Games differ on what is a spin, so a place that can be reached counts, with the spin that it has here.
    fn play_first_legal(
        &mut self,
        moves: &[TbpMove],
        state: &GameState,
    ) -> Result<Placement, String> {
        let legal = placements(state);
        let as_here = |offered: Placement| {
            let same_place = legal
                .iter()
                .filter(|legal| legal.piece.footprint() == offered.piece.footprint());
            same_place
                .max_by_key(|legal| legal.spin == offered.spin)
                .copied()
        };
        let (offered, placement) = moves
            .iter()
            .find_map(|&offered| Some((offered, as_here(offered.into())?)))
            .ok_or("it offered no legal move")?;
        if self
            .told
            .as_mut()
            .is_some_and(|told| told.play(offered.into()).is_ok())
        {
            self.send(ToBot::Play { r#move: offered });
        }
        Ok(placement)
    }
}
