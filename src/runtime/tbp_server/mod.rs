//! The built-in bot as a Tetris Bot Protocol (TBP) process, for other programs to run.
//!
//! It searches in the background between messages, so it answers `suggest` at once.

mod background_search;

use std::collections::VecDeque;
use std::io::{self, BufRead, Write};
use std::time::Duration;

use super::files::cause;
use super::read_line;
use crate::engine::TbpGame;
use crate::formats::tbp::{
    FromBot, MAX_LINE_BYTES, MoveInfo, RULE_SET_FEATURE, SuggestedMove, ToBot,
};
use crate::formats::text::excerpt;
use crate::game::RuleSetName;
use crate::names::Named;
use background_search::BackgroundSearch;

/// The most characters that are shown of why a line was ignored. The reason may quote the line.
const MAX_CAUSE_LENGTH: usize = 200;
/// The least time that a speed is measured over, to avoid dividing by zero.
const MIN_SECONDS: f64 = 1e-6;
/// The bot expects as much time as the shortest of this many recent moves had.
const REMEMBERED_MOVES: usize = 4;
/// The most warnings that are printed. A front end may never read them, and the bot would block
/// once the pipe was full.
const MAX_WARNINGS: usize = 15;
const NOT_STARTED: &str = "no game has been started";
/// Some writers start their UTF-8 with this.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Serves until `quit` or the end of input. A bad line is reported to `warn`. `rules` and
/// `suggest` always get an answer, since the front end waits for one.
///
/// A line over the length limit is an error, since its end may never come.
pub fn serve(
    mut input: impl BufRead,
    mut output: impl Write,
    mut warn: impl FnMut(String),
) -> io::Result<()> {
    write_message(&mut output, &info())?;
    let mut bot = Bot::default();
    let mut warnings = 0;
    for line_number in 1_u64.. {
        let handled = match read_message(&mut input, line_number)? {
            ReadResult::End | ReadResult::Message(ToBot::Quit) => break,
            ReadResult::Blank => continue,
            ReadResult::Invalid { text, cause } => Err(bot.refuse(&text, cause)),
            ReadResult::Message(message) => bot.handle(message),
        };
        let reply = handled.unwrap_or_else(|IgnoredLine { cause, reply }| {
            warnings += 1;
            if warnings <= MAX_WARNINGS {
                let cause = excerpt(&cause, MAX_CAUSE_LENGTH);
                warn(format!("line {line_number} was ignored: {cause}"));
            }
            if warnings == MAX_WARNINGS {
                warn("no more bad lines will be reported".into());
            }
            reply
        });
        if let Some(reply) = reply {
            write_message(&mut output, &reply)?;
        }
    }
    Ok(())
}

/// Why a line was ignored, and any reply that the front end still needs.
struct IgnoredLine {
    cause: String,
    reply: Option<FromBot>,
}

impl From<&str> for IgnoredLine {
    fn from(cause: &str) -> Self {
        Self {
            cause: cause.into(),
            reply: None,
        }
    }
}

/// The result of reading one line of input.
enum ReadResult {
    Message(ToBot),
    Blank,
    /// The line is not a valid message.
    Invalid {
        text: String,
        cause: String,
    },
    /// There is no more input.
    End,
}

fn read_message(input: &mut impl BufRead, line_number: u64) -> io::Result<ReadResult> {
    match read_line(input, MAX_LINE_BYTES) {
        Ok(None) => Ok(ReadResult::End),
        Ok(Some(line)) if line.trim_ascii().is_empty() => Ok(ReadResult::Blank),
        Ok(Some(line)) => {
            let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&line);
            Ok(match serde_json::from_slice(line) {
                Ok(message) => ReadResult::Message(message),
                Err(error) => ReadResult::Invalid {
                    text: String::from_utf8_lossy(line).into_owned(),
                    cause: error.to_string(),
                },
            })
        }
        Err(error) => Err(io::Error::other(format!(
            "cannot read line {line_number}: {}",
            cause(&error)
        ))),
    }
}

fn write_message(output: &mut impl Write, message: &FromBot) -> io::Result<()> {
    writeln!(output, "{}", serde_json::to_string(message)?)?;
    output.flush()
}

/// The message that a bot sends first.
fn info() -> FromBot {
    FromBot::Info {
        name: "tetroid".into(),
        version: env!("CARGO_PKG_VERSION").into(),
        author: "the tetroid project".into(),
        features: vec![
            "randomizer".into(),
            "move_info".into(),
            RULE_SET_FEATURE.into(),
        ],
    }
}

/// The `error` message. The protocol defines only this one reason.
fn unsupported_rules() -> FromBot {
    FromBot::Error {
        reason: "unsupported_rules".into(),
    }
}

/// The suggestion by which a bot gives up.
fn no_moves() -> FromBot {
    FromBot::Suggestion {
        moves: Vec::new(),
        move_info: MoveInfo::default(),
    }
}

/// What the bot remembers from one message to the next.
#[derive(Default)]
struct Bot {
    /// The rule set that the last `rules` message named, if it named one.
    rule_set: Option<RuleSetName>,
    /// `None` before `start` and after `stop`.
    game: Option<TbpGame>,
    /// The search of the game's current position. Replacing it stops the old one.
    search: Option<BackgroundSearch>,
    /// How long the front end let each of the latest moves be searched, newest first.
    think_times: VecDeque<Duration>,
}

impl Bot {
    /// Returns the reply, if the message has one, or why the message was ignored.
    fn handle(&mut self, message: ToBot) -> Result<Option<FromBot>, IgnoredLine> {
        match message {
            ToBot::Rules { rule_set, .. } => return Ok(Some(self.take_rules(rule_set))),
            ToBot::Suggest => return self.suggest().map(Some),
            ToBot::Unknown => return Ok(None),
            ToBot::Stop | ToBot::Quit => self.game = None,
            ToBot::Start(start) => {
                self.game = Some(start.to_game(self.rule_set.unwrap_or(RuleSetName::Standard)));
            }
            ToBot::NewPiece { piece } => self.started_game()?.add_piece(piece.0),
            ToBot::Play { r#move } => self.started_game()?.play(r#move.into())?,
        }
        self.restart_search();
        Ok(None)
    }

    /// Handles a line that cannot be read. It may not even be JSON, so its type is guessed from the
    /// words in it.
    fn refuse(&mut self, text: &str, cause: String) -> IgnoredLine {
        let is_meant_as = |kind| {
            text.split(['"', '\'', ' ', '\r', '\n'])
                .any(|word| word == kind)
        };
        if is_meant_as("start") {
            // Suggestions for the previous game would now be wrong.
            self.game = None;
            self.restart_search();
        }
        let reply = if is_meant_as("suggest") {
            Some(no_moves())
        } else {
            is_meant_as("rules").then(unsupported_rules)
        };
        IgnoredLine { cause, reply }
    }

    fn take_rules(&mut self, name: Option<String>) -> FromBot {
        match name.as_deref().map(RuleSetName::from_name).transpose() {
            Ok(rule_set) => {
                self.rule_set = rule_set;
                FromBot::Ready
            }
            Err(_) => unsupported_rules(),
        }
    }

    fn started_game(&mut self) -> Result<&mut TbpGame, &'static str> {
        self.game.as_mut().ok_or(NOT_STARTED)
    }

    fn restart_search(&mut self) {
        self.search = None;
        if let Some(game) = &self.game {
            let expected_time = self.think_times.iter().min().copied().unwrap_or_default();
            self.search = Some(BackgroundSearch::start(game.position(), expected_time));
        }
    }

    fn suggest(&mut self) -> Result<FromBot, IgnoredLine> {
        let search = self.search.as_ref().ok_or_else(|| IgnoredLine {
            cause: NOT_STARTED.into(),
            reply: Some(no_moves()),
        })?;
        let result = search.best_so_far();
        let think_time = search.elapsed();
        self.think_times.push_front(think_time);
        self.think_times.truncate(REMEMBERED_MOVES);
        let seconds = think_time.as_secs_f64().max(MIN_SECONDS);
        Ok(FromBot::Suggestion {
            moves: result.moves.into_iter().map(SuggestedMove::from).collect(),
            move_info: MoveInfo {
                nodes: result.positions,
                nps: (result.positions as f64 / seconds).round(),
                depth: result.depth,
            },
        })
    }
}
