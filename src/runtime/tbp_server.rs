//! The built-in bot, speaking the Tetris Bot Protocol. It thinks between messages and answers at once.

use std::io::{self, BufRead, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Instant;

use super::read_line;
use crate::engine::{Budget, Position, SearchResult, TbpGame, Weights, search};
use crate::formats::tbp::{FromBot, LONGEST_LINE, MoveInfo, ToBot};
use crate::formats::text::excerpt;

/// The first search takes half a millisecond, and the largest about a second, after which the bot rests.
const FIRST_SEARCH: u64 = 4_000;
const LARGEST_SEARCH: u64 = 8_000_000;

/// Serves until `quit` or the end of input. A bad line goes to `complain`, and changes nothing.
pub fn serve(
    mut input: impl BufRead,
    mut output: impl Write,
    mut complain: impl FnMut(String),
) -> io::Result<()> {
    let mut say = |message: FromBot| {
        writeln!(output, "{}", serde_json::json!(message)).and_then(|()| output.flush())
    };
    say(FromBot::Info {
        name: "tetroid".into(),
        version: env!("CARGO_PKG_VERSION").into(),
        author: "the tetroid project".into(),
        features: vec!["randomizer".into(), "move_info".into()],
    })?;
    let mut bot = Bot::new();
    for number in 1_u64.. {
        let message = match read_line(&mut input, LONGEST_LINE) {
            Ok(None) => break,
            Ok(Some(line)) if line.trim_ascii().is_empty() => continue,
            Ok(Some(line)) => serde_json::from_slice(&line).map_err(|error| error.to_string()),
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                input.skip_until(b'\n').map(|_| Err(error.to_string()))?
            }
            Err(error) => return Err(error),
        };
        match message.and_then(|message| {
            if message == ToBot::Quit {
                Ok(None)
            } else {
                bot.hear(message).map(Some).map_err(str::to_owned)
            }
        }) {
            Ok(None) => break,
            Ok(Some(answer)) => answer.map_or(Ok(()), &mut say)?,
            Err(cause) => complain(format!(
                "line {number} was ignored: {}",
                excerpt(&cause, 200)
            )),
        }
    }
    bot.think_about(None);
    Ok(())
}

struct Bot {
    session: Option<TbpGame>,
    thought: Option<Arc<Thought>>,
    thinker: Sender<Arc<Thought>>,
    /// The positions that the front end last left time for.
    usual_search: u64,
}

/// One position, and the deepest answer to it so far.
struct Thought {
    position: Position,
    usual_search: u64,
    started: Instant,
    is_stale: AtomicBool,
    verdict: Mutex<Option<SearchResult>>,
}

impl Bot {
    fn new() -> Self {
        let (thinker, thoughts) = channel();
        thread::spawn(move || think(thoughts));
        Self {
            session: None,
            thought: None,
            thinker,
            usual_search: 0,
        }
    }

    fn hear(&mut self, message: ToBot) -> Result<Option<FromBot>, &'static str> {
        const NOT_STARTED: &str = "no game was started";
        let session = match message {
            ToBot::Rules { .. } => return Ok(Some(FromBot::Ready)),
            ToBot::Suggest => return self.suggest().map(Some).ok_or(NOT_STARTED),
            ToBot::Unknown => return Ok(None),
            ToBot::Stop | ToBot::Quit => None,
            ToBot::Start(start) => Some(start.session()),
            ToBot::NewPiece { piece } => {
                self.session.as_mut().ok_or(NOT_STARTED)?.add_piece(piece.0);
                self.session.take()
            }
            ToBot::Play { r#move } => {
                self.session
                    .as_mut()
                    .ok_or(NOT_STARTED)?
                    .play(r#move.into())?;
                self.session.take()
            }
        };
        self.think_about(session);
        Ok(None)
    }

    fn think_about(&mut self, session: Option<TbpGame>) {
        self.thought
            .take()
            .into_iter()
            .for_each(|old| old.is_stale.store(true, Ordering::Relaxed));
        self.thought = session.as_ref().map(|session| {
            let (position, usual_search) = (session.position(), self.usual_search);
            Arc::new(Thought {
                position,
                usual_search,
                started: Instant::now(),
                is_stale: false.into(),
                verdict: None.into(),
            })
        });
        self.session = session;
        self.thought
            .iter()
            .for_each(|thought| _ = self.thinker.send(thought.clone()));
    }

    fn suggest(&mut self) -> Option<FromBot> {
        let thought = self.thought.as_ref()?;
        let ready = thought
            .verdict
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone();
        let verdict = ready.unwrap_or_else(|| {
            search(
                &thought.position,
                &Weights::ATTACK,
                Budget::positions(FIRST_SEARCH),
            )
        });
        self.usual_search = verdict.positions;
        let nps =
            (verdict.positions as f64 / thought.started.elapsed().as_secs_f64().max(1e-6)).round();
        let move_info = MoveInfo {
            nodes: verdict.positions,
            nps,
            depth: verdict.depth,
        };
        Some(FromBot::Suggestion {
            moves: verdict.moves.into_iter().map(Into::into).collect(),
            move_info,
        })
    }
}

/// Searches ever wider. After a quick first answer it goes straight to the size that it last had time for.
fn think(thoughts: Receiver<Arc<Thought>>) {
    for thought in thoughts {
        let is_stale = || thought.is_stale.load(Ordering::Relaxed);
        let clock = || f64::from(u8::from(is_stale()));
        let (mut positions, mut in_all) = (FIRST_SEARCH, 0);
        while positions <= LARGEST_SEARCH && !is_stale() {
            let verdict = search(
                &thought.position,
                &Weights::ATTACK,
                Budget {
                    positions,
                    clock: &clock,
                },
            );
            in_all += verdict.positions;
            *thought
                .verdict
                .lock()
                .unwrap_or_else(PoisonError::into_inner) = Some(SearchResult {
                positions: in_all,
                ..verdict
            });
            positions = (2 * positions).max((thought.usual_search * 9 / 10).min(LARGEST_SEARCH));
        }
    }
}
