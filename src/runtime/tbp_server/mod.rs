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

/// How much is shown of the reason why a line was ignored. It may quote the line.
const MAX_CAUSE_LENGTH: usize = 200;
/// The least time that a speed is measured over, to avoid dividing by zero.
const MIN_SECONDS: f64 = 1e-6;
/// The bot expects as much time as the shortest of this many latest moves had.
const REMEMBERED_MOVES: usize = 4;
const NOT_STARTED: &str = "no game was started";

/// Serves until `quit` or the end of input. A bad line changes nothing, and is reported to `warn`.
///
/// A line over the length limit is an error, since its end may never come.
pub fn serve(
    mut input: impl BufRead,
    mut output: impl Write,
    mut warn: impl FnMut(String),
) -> io::Result<()> {
    write_message(&mut output, &info())?;
    let mut bot = Bot::default();
    for line_number in 1_u64.. {
        let handled = match read_message(&mut input, line_number)? {
            Line::End | Line::Message(ToBot::Quit) => break,
            Line::Blank => continue,
            Line::Invalid(cause) => Err(cause),
            Line::Message(message) => bot.handle(message).map_err(str::to_owned),
        };
        match handled {
            Ok(Some(reply)) => write_message(&mut output, &reply)?,
            Ok(None) => {}
            Err(cause) => {
                let cause = excerpt(&cause, MAX_CAUSE_LENGTH);
                warn(format!("line {line_number} was ignored: {cause}"));
            }
        }
    }
    Ok(())
}

/// The result of reading one line of input.
enum Line {
    Message(ToBot),
    Blank,
    /// Not a message, for this reason.
    Invalid(String),
    /// There is no more input.
    End,
}

fn read_message(input: &mut impl BufRead, line_number: u64) -> io::Result<Line> {
    match read_line(input, MAX_LINE_BYTES) {
        Ok(None) => Ok(Line::End),
        Ok(Some(line)) if line.trim_ascii().is_empty() => Ok(Line::Blank),
        Ok(Some(line)) => match serde_json::from_slice(&line) {
            Ok(message) => Ok(Line::Message(message)),
            Err(error) => Ok(Line::Invalid(error.to_string())),
        },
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

/// What the bot remembers from one message to the next.
#[derive(Default)]
struct Bot {
    /// The one that the last `rules` message named, if it named any.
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
    fn handle(&mut self, message: ToBot) -> Result<Option<FromBot>, &'static str> {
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

    fn take_rules(&mut self, name: Option<String>) -> FromBot {
        match name.as_deref().map(RuleSetName::from_name).transpose() {
            Ok(rule_set) => {
                self.rule_set = rule_set;
                FromBot::Ready
            }
            // The protocol has this one word for it.
            Err(_) => FromBot::Error {
                reason: "unsupported_rules".into(),
            },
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

    fn suggest(&mut self) -> Result<FromBot, &'static str> {
        let search = self.search.as_ref().ok_or(NOT_STARTED)?;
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
