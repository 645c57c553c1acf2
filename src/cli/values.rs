//! From the text of an argument to its value. Each error says what would be right.

use std::fmt::Display;
use std::net::{IpAddr, SocketAddr};
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::args::GameOptions;
use super::output::Failure;
use crate::engine::{Field, TALLEST_STACK};
use crate::formats::board_text::{parse_pieces, without_full_rows};
use crate::game::{Board, Custom, GameState, Locking, Mode, Scoring, Setup, Tetromino};
use crate::names::Named;
use crate::runtime::files::{cause, fault, read_text};
use crate::runtime::net::EVERY_INTERFACE;
use crate::tumble;
use crate::versus::Level;

#[derive(Clone, Debug)]
pub struct Pieces(pub Vec<Tetromino>);

pub fn named<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    one_of(T::ALL.iter().copied())
}

pub fn mode() -> impl TypedValueParser<Value = Mode> {
    one_of(Mode::solo())
}

fn one_of<T: Named + Send + Sync>(
    values: impl Iterator<Item = T>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.map(T::name)).try_map(|name| T::from_name(&name))
}

pub fn number<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr + PartialOrd + Display + Clone,
{
    move |text| {
        let number = text
            .trim()
            .parse()
            .ok()
            .filter(|number| range.contains(number));
        number.ok_or_else(|| {
            format!(
                "give a whole number from {} to {}",
                range.start(),
                range.end()
            )
        })
    }
}

pub fn seed(text: &str) -> Result<u64, String> {
    number(0..=u64::MAX)(text)
}

pub fn level(text: &str) -> Result<Level, String> {
    text.parse()
        .ok()
        .and_then(Level::new)
        .ok_or_else(|| format!("give a whole number from 1 to {}", Level::STRONGEST))
}

pub fn pieces(text: &str) -> Result<Pieces, String> {
    parse_pieces(text).map(Pieces)
}

pub fn piece(text: &str) -> Result<Tetromino, String> {
    match parse_pieces(text)?[..] {
        [kind] => Ok(kind),
        _ => Err("give one of I O T S Z J L".into()),
    }
}

pub fn address(text: &str) -> Result<SocketAddr, String> {
    let text = text.replace("localhost", "127.0.0.1");
    let with_ip = |ip: IpAddr| SocketAddr::new(ip, EVERY_INTERFACE.port());
    let with_port = |port: u16| SocketAddr::new(EVERY_INTERFACE.ip(), port);
    let parsed = text
        .parse()
        .or_else(|_| text.parse().map(with_ip))
        .or_else(|_| text.trim_start_matches(':').parse().map(with_port));
    parsed.map_err(|_| "give an address such as 127.0.0.1:7438, an IP address, or a port".into())
}

pub fn board(text: &str) -> Result<Board, String> {
    text_or_file(text)
}

pub fn tumble_board(text: &str) -> Result<tumble::Board, String> {
    text_or_file(text)
}

fn text_or_file<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    let path = Path::new(text);
    if path.exists() && !path.is_dir() {
        let contents = read_text(path).map_err(|error| fault(path, cause(&error)))?;
        if contents.trim().is_empty() {
            return Err(fault(path, "the file has no rows"));
        }
        return contents.parse().map_err(|error| fault(path, error));
    }
    let looks_like_path = path.is_dir()
        || path
            .extension()
            .is_some_and(|ending| ending.len() == 3 && !text.contains(".."));
    text.parse().map_err(|error| {
        if looks_like_path {
            format!("there is no such file, and as rows, {error}")
        } else {
            format!("{error}")
        }
    })
}

/// The board as the engine holds it.
pub fn field(board: Option<&Board>) -> Result<Field, Failure> {
    match board {
        Some(board) if board.height() > TALLEST_STACK => Err(Failure::Usage(format!(
            "--board: the engine takes at most {TALLEST_STACK} rows"
        ))),
        board => Ok(board.map(Field::from).unwrap_or_default()),
    }
}

impl GameOptions {
    /// With seed 0 if none was chosen. A flag that the mode would ignore is refused.
    pub fn setup(&self, mode: Mode) -> Result<Setup, Failure> {
        let rules = mode.rules();
        if self.level.is_some_and(|level| level > 1) && rules.scoring == Scoring::LinesOnly {
            return Err(Failure::Usage(format!(
                "--level: {mode} has no levels; leave it out"
            )));
        }
        if self.lock_resets.is_some() && !matches!(rules.locking, Locking::Delayed { .. }) {
            return Err(Failure::Usage(format!(
                "--lock-resets: {mode} has no lock delay; leave it out"
            )));
        }
        let Self {
            lines,
            time: seconds,
            previews,
            no_hold,
            no_ghost,
            randomizer,
            kicks,
            lock_resets,
            ..
        } = *self;
        let setup = Setup {
            mode,
            seed: self.seed.unwrap_or(0),
            level: self.level.unwrap_or(1),
            queue: self
                .queue
                .clone()
                .map(|pieces| pieces.0)
                .unwrap_or_default(),
            board: self.board.clone().unwrap_or_default(),
            custom: Custom {
                lines,
                seconds,
                previews,
                no_hold,
                no_ghost,
                randomizer,
                kicks,
                lock_resets,
            },
        };
        let with_walls = without_full_rows(GameState::new(&setup).board().clone());
        with_walls
            .map(|_| setup)
            .map_err(|cause| Failure::Usage(format!("--board: with the walls of {mode}, {cause}")))
    }
}
