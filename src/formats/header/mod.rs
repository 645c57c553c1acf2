//! What a stored game is: the JSON at the head of its file.

use serde::{Deserialize, Serialize};

use super::blocks::FileError;
use super::board_text::{letters, parse_pieces};
use super::text::excerpt;
use super::time::Timestamp;
use crate::game::{Custom, LockResets, Mode, Setup};
use crate::names::Named;
use crate::tumble::{Deal, Solution, Turn};

/// The most characters of an opponent's name that are kept.
pub const NAME_LENGTH: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub started: Timestamp,
    pub game: Game,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Game {
    Solo(Setup),
    /// One round of a match. Both boards have the same setup.
    Round {
        setup: Setup,
        opponent: String,
    },
    Tumble(Deal),
}

/// What games are grouped by in the records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Mode(Mode),
    Tumble,
}

impl Named for Category {
    const ALL: &'static [Self] = &{
        let mut all = [Self::Tumble; Mode::ALL.len() + 1];
        let mut index = 0;
        while index < Mode::ALL.len() {
            all[index] = Self::Mode(Mode::ALL[index]);
            index += 1;
        }
        all
    };

    fn name(self) -> &'static str {
        match self {
            Self::Mode(mode) => mode.name(),
            Self::Tumble => "tumble",
        }
    }
}

impl Game {
    pub fn setup(&self) -> Option<&Setup> {
        match self {
            Self::Solo(setup) | Self::Round { setup, .. } => Some(setup),
            Self::Tumble(_) => None,
        }
    }

    pub fn category(&self) -> Category {
        self.setup()
            .map_or(Category::Tumble, |setup| Category::Mode(setup.mode))
    }
}

/// The header as stored. Whatever is as the mode has it is left out.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Stored {
    started: Timestamp,
    mode: String,
    seed: u64,
    level: Option<u32>,
    queue: Option<String>,
    board: Option<String>,
    lines: Option<u32>,
    seconds: Option<u32>,
    previews: Option<u8>,
    no_hold: Option<bool>,
    no_ghost: Option<bool>,
    randomizer: Option<String>,
    kicks: Option<String>,
    lock_resets: Option<String>,
    opponent: Option<String>,
    par: Option<String>,
    shortest: Option<bool>,
}

impl Header {
    pub fn to_json(&self) -> Vec<u8> {
        let stored = match &self.game {
            Game::Solo(setup) => Stored::of(setup),
            Game::Round { setup, opponent } => Stored {
                opponent: Some(opponent.clone()),
                ..Stored::of(setup)
            },
            Game::Tumble(Deal { board, par }) => Stored {
                board: Some(board.to_string()),
                par: Some(par.word()),
                shortest: Some(par.is_shortest),
                ..Stored::default()
            },
        };
        let mut json = serde_json::json!(Stored {
            started: self.started,
            mode: self.game.category().name().into(),
            ..stored
        });
        if let Some(fields) = json.as_object_mut() {
            fields.retain(|_, value| !value.is_null());
        }
        json.to_string().into()
    }

    pub fn from_json(json: &[u8]) -> Result<Self, FileError> {
        let stored: Stored = serde_json::from_slice(json).map_err(FileError::damaged)?;
        Ok(Self {
            started: stored.started,
            game: stored.game().map_err(FileError::Damaged)?,
        })
    }
}

impl Stored {
    fn of(setup: &Setup) -> Self {
        let Custom {
            lines,
            seconds,
            previews,
            no_hold,
            no_ghost,
            randomizer,
            kicks,
            lock_resets,
        } = setup.custom;
        let unless_empty = |text: String| (!text.is_empty()).then_some(text);
        Self {
            seed: setup.seed,
            level: (setup.level != 1).then_some(setup.level),
            queue: unless_empty(letters(&setup.queue)),
            board: unless_empty(setup.board.to_string()),
            lines,
            seconds,
            previews,
            no_hold: no_hold.then_some(true),
            no_ghost: no_ghost.then_some(true),
            randomizer: randomizer.map(|randomizer| randomizer.to_string()),
            kicks: kicks.map(|kicks| kicks.to_string()),
            lock_resets: lock_resets.map(|resets| match resets {
                LockResets::AtMost(most) => most.to_string(),
                LockResets::Unlimited => "unlimited".into(),
            }),
            ..Self::default()
        }
    }

    fn game(&self) -> Result<Game, String> {
        if self.mode == Category::Tumble.name() {
            return self.deal().map(Game::Tumble);
        }
        let setup = self.setup()?;
        Ok(match &self.opponent {
            Some(name) => Game::Round {
                setup,
                opponent: excerpt(name, NAME_LENGTH),
            },
            None => Game::Solo(setup),
        })
    }

    fn setup(&self) -> Result<Setup, String> {
        let mode = Mode::from_name(&self.mode)
            .map_err(|_| format!("this version has no mode {:?}", excerpt(&self.mode, 20)))?;
        let custom = Custom {
            lines: self.lines,
            seconds: self.seconds,
            previews: self
                .previews
                .map(|previews| previews.min(Setup::MAX_PREVIEWS)),
            no_hold: self.no_hold == Some(true),
            no_ghost: self.no_ghost == Some(true),
            randomizer: self
                .randomizer
                .as_deref()
                .map(Named::from_name)
                .transpose()?,
            kicks: self.kicks.as_deref().map(Named::from_name).transpose()?,
            lock_resets: self
                .lock_resets
                .as_deref()
                .map(parse_lock_resets)
                .transpose()?,
        };
        Ok(Setup {
            mode,
            seed: self.seed,
            level: self.level.unwrap_or(1),
            queue: parse_pieces(self.queue.as_deref().unwrap_or_default())?,
            board: self
                .board
                .as_deref()
                .unwrap_or_default()
                .parse()
                .map_err(|error| format!("{error}"))?,
            custom,
        })
    }

    fn deal(&self) -> Result<Deal, String> {
        let letters = self.par.as_deref().unwrap_or_default().chars();
        let turns = letters
            .map(|letter| {
                if letter == Turn::Left.letter() {
                    Turn::Left
                } else {
                    Turn::Right
                }
            })
            .collect();
        let board = self.board.as_deref().unwrap_or_default().parse()?;
        Ok(Deal {
            board,
            par: Solution {
                turns,
                is_shortest: self.shortest == Some(true),
            },
        })
    }
}

pub fn parse_lock_resets(text: &str) -> Result<LockResets, String> {
    if text.eq_ignore_ascii_case("unlimited") {
        return Ok(LockResets::Unlimited);
    }
    text.parse()
        .map(LockResets::AtMost)
        .map_err(|_| "give a whole number from 0, or \"unlimited\"".to_owned())
}
