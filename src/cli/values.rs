//! Parsers for the values of arguments. Each error says what a valid value looks like.

use std::ffi::OsStr;
use std::fmt::Display;
use std::net::{IpAddr, SocketAddr};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::output::Failure;
use crate::coach::drill::{Kind, Topic};
use crate::coach::live::LiveDrill;
use crate::engine::{Field, MAX_STACK_HEIGHT};
use crate::formats::board_text::parse_pieces;
use crate::formats::diagrams::Diagrams;
use crate::formats::fumen::{contains_fumen, diagnose_missing};
use crate::formats::pattern::{Pattern, QUOTES};
use crate::game::{Board, Mode, Tetromino};
use crate::names::Named;
use crate::runtime::files::{cause, expanded, fault, read_text_or_pipe};
use crate::runtime::net::DEFAULT_BIND_ADDRESS;
use crate::tumble;
use crate::versus::Level;

/// Pieces given as one word, such as `TIO`. For a bare `Vec`, clap would expect several arguments.
#[derive(Clone, Debug, Default)]
pub struct Pieces(pub Vec<Tetromino>);

/// What `tetroid drill` is to practise.
#[derive(Clone, Copy)]
pub enum DrillChoice {
    Exercises(Topic),
    Live(LiveDrill),
}

/// The value of `--page`.
#[derive(Clone, Copy, Debug)]
pub enum PageChoice {
    /// A page number, from 1.
    Number(usize),
    /// The position after the last page's piece.
    End,
}

/// What `tetroid analyse` is given to open.
#[derive(Clone)]
pub enum ModeOrBoard {
    Mode(Mode),
    Board(Diagrams),
}

/// Parses a [`ModeOrBoard`]. It is a type so that help and completions still list the modes.
#[derive(Clone)]
pub struct ModeOrBoardParser;

impl TypedValueParser for ModeOrBoardParser {
    type Value = ModeOrBoard;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<ModeOrBoard, clap::Error> {
        let mode_error = match mode().parse_ref(command, argument, value) {
            Ok(mode) => return Ok(ModeOrBoard::Mode(mode)),
            Err(error) => error,
        };
        let is_word = (value.to_str()).is_some_and(|text| text.chars().all(char::is_alphanumeric));
        match board.parse_ref(command, argument, value) {
            Ok(diagrams) => Ok(ModeOrBoard::Board(diagrams)),
            Err(_) if is_word && !Path::new(value).is_file() => Err(mode_error),
            Err(board_error) => Err(board_error),
        }
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Mode::solo().map(|mode| mode.name().into())))
    }
}

/// Any value of an enum, by its name.
pub fn named<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    one_of(T::ALL.iter().copied())
}

/// A kind of exercise, a habit's id, or a live drill.
pub fn drill() -> impl TypedValueParser<Value = DrillChoice> {
    let live = LiveDrill::ALL
        .iter()
        .map(|&drill| (drill.name(), DrillChoice::Live(drill)));
    // This runs at every launch, and a failed `from_name` would search for a suggestion.
    let is_live = |name: &str| LiveDrill::ALL.iter().any(|drill| drill.name() == name);
    let topics = Topic::all().filter(move |(name, _)| !is_live(name));
    let all: Vec<_> = topics
        .map(|(name, topic)| match topic.kind {
            Kind::Pace => (name, DrillChoice::Live(LiveDrill::Pace)),
            _ => (name, DrillChoice::Exercises(topic)),
        })
        .chain(live)
        .collect();
    PossibleValuesParser::new(all.iter().map(|&(name, _)| name)).try_map(move |name| {
        let found = all
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(&name));
        found
            .map(|&(_, choice)| choice)
            .ok_or("there is no such drill")
    })
}

/// A mode that one player can play alone.
pub fn mode() -> impl TypedValueParser<Value = Mode> {
    one_of(Mode::solo())
}

fn one_of<T: Named + Send + Sync>(
    values: impl Iterator<Item = T>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.map(T::name)).try_map(|name| T::from_name(&name))
}

/// A whole number within a range.
pub fn number<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr + PartialOrd + Display + Clone,
{
    move |text| match text.trim().parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => Err(format!(
            "use a whole number from {} to {}",
            range.start(),
            range.end()
        )),
    }
}

pub fn seed(text: &str) -> Result<u64, String> {
    number(0..=u64::MAX)(text)
}

/// The strength of the built-in bot.
pub fn level(text: &str) -> Result<Level, String> {
    let by_name = Level::all().find(|level| level.name().eq_ignore_ascii_case(text));
    let level = by_name.or_else(|| Level::new(text.parse().ok()?));
    level.ok_or_else(|| {
        let names: Vec<_> = Level::all().map(Level::name).collect();
        format!(
            "use a whole number from 1 to {}, or one of {}",
            Level::STRONGEST,
            names.join(", ")
        )
    })
}

pub fn pieces(text: &str) -> Result<Pieces, String> {
    parse_pieces(unquoted(text)).map(Pieces)
}

/// A pattern, or the name of a file of them.
pub fn pattern(text: &str) -> Result<Pattern, String> {
    // No pattern has a dot or a slash.
    if text.contains(['.', '/', '\\']) {
        parse_file(&path_of(text), str::parse)
    } else {
        text.parse()
    }
}

pub fn piece(text: &str) -> Result<Tetromino, String> {
    match pieces(text)?.0[..] {
        [kind] => Ok(kind),
        _ => Err("use one of the letters I O T S Z J L".into()),
    }
}

/// An address to listen on: an IP address, a port, or both. What is left out has its default.
pub fn address(text: &str) -> Result<SocketAddr, String> {
    let text = text.replace("localhost", "127.0.0.1");
    if let Ok(address) = text.parse::<SocketAddr>() {
        Ok(address)
    } else if let Ok(ip) = text.parse::<IpAddr>() {
        Ok(SocketAddr::new(ip, DEFAULT_BIND_ADDRESS.port()))
    } else if let Ok(port) = text.trim_start_matches(':').parse::<u16>() {
        Ok(SocketAddr::new(DEFAULT_BIND_ADDRESS.ip(), port))
    } else {
        Err("use an IP address, a port, or both, such as 127.0.0.1:7438".into())
    }
}

pub fn board(text: &str) -> Result<Diagrams, String> {
    parse_text_or_file(text, Diagrams::read_partly)
}

pub fn page(text: &str) -> Result<PageChoice, String> {
    if text.eq_ignore_ascii_case("end") {
        return Ok(PageChoice::End);
    }
    number(1..=usize::MAX)(text)
        .map(PageChoice::Number)
        .map_err(|_| "use a page number (the first is 1), or \"end\"".into())
}

pub fn tumble_board(text: &str) -> Result<tumble::Board, String> {
    parse_text_or_file(text, str::parse)
}

/// Removes the quotes round some text, which the Windows command prompt leaves on.
fn unquoted(text: &str) -> &str {
    let inside = text
        .strip_prefix(QUOTES)
        .and_then(|rest| rest.strip_suffix(QUOTES));
    inside.unwrap_or(text)
}

fn path_of(text: &str) -> PathBuf {
    let is_name = Path::new(text).exists();
    expanded(Path::new(if is_name { text } else { unquoted(text) }))
}

/// Parses the file that the text names or, if there is none, the text itself.
fn parse_text_or_file<T, E: Display>(
    text: &str,
    parse: fn(&str) -> Result<T, E>,
) -> Result<T, String> {
    let path = path_of(text);
    let text = unquoted(text);
    if (path.exists() && !path.is_dir()) || text.starts_with("file:") {
        return parse_file(&path, parse);
    }
    parse(text).map_err(|error| {
        if !looks_like_path(text) || contains_fumen(text) || text.contains("://") {
            format!("{error}")
        } else if diagnose_missing(text).is_some() {
            format!("there is no such file, and {error}")
        } else {
            format!("there is no such file, and it isn't a board either: {error}")
        }
    })
}

fn parse_file<T, E: Display>(path: &Path, parse: fn(&str) -> Result<T, E>) -> Result<T, String> {
    let contents = read_text_or_pipe(path).map_err(|error| fault(path, cause(&error)))?;
    if contents.trim().is_empty() {
        let cause = if path.is_file() {
            "the file is empty"
        } else {
            "nothing could be read from it. Is anything writing to it?"
        };
        return Err(fault(path, cause));
    }
    parse(&contents).map_err(|error| fault(path, error))
}

/// Whether the text names a folder or has a three-letter extension. Rows of a board have dots too,
/// often in pairs, and must not match.
fn looks_like_path(text: &str) -> bool {
    let path = Path::new(text);
    let has_extension = path.extension().is_some_and(|ending| ending.len() == 3);
    path.is_dir() || (has_extension && !text.contains(".."))
}

/// Converts the board from `--board` to the engine's form, or fails if it is too high.
pub fn field(board: &Board) -> Result<Field, Failure> {
    if board.height() > MAX_STACK_HEIGHT {
        return Err(Failure::Usage(format!(
            "--board: the engine can't handle a stack of more than {MAX_STACK_HEIGHT} rows"
        )));
    }
    Ok(Field::from(board))
}
