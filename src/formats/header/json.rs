//! Converts a [`Header`] to and from the JSON at the start of a game's file.

use serde::{Deserialize, Serialize};

use super::{
    Account, Category, Game, Header, Imported, MAX_NAME_LENGTH, MatchId, MatchInfo, MatchScore,
    format_lock_resets, parse_lock_resets,
};
use crate::formats::blocks::FileError;
use crate::formats::board_text::{letters, parse_piece, parse_pieces};
use crate::formats::text::excerpt;
use crate::formats::time::Timestamp;
use crate::game::{
    Board, Custom, Millis, Mode, RuleSet, Setup, Speed, Streak, TetrioLevels, Tetromino,
};
use crate::names::Named;
use crate::tumble::{Deal, Solution, Turn};

/// The most characters of an unknown mode's name that an error message quotes.
const MAX_QUOTED_LENGTH: usize = 20;
/// The most characters of an account's id that are kept. TETR.IO's ids have 24.
const MAX_ACCOUNT_LENGTH: usize = 64;

/// The fields of the JSON, for every kind of game. Those that have their default are left out.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct HeaderJson {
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
    garbage: Option<u32>,
    speed: Option<u8>,
    hold: Option<char>,
    clears_in_a_row: Option<u32>,
    back_to_back: Option<bool>,
    /// The length of the back-to-back chain, if that is more than 1.
    chain: Option<u32>,
    waiting_garbage: Option<u8>,
    rules: Option<RuleSet>,
    levels: Option<TetrioLevels>,
    invisible: Option<bool>,
    /// This field and the next three are only in imported games.
    player: Option<String>,
    round: Option<u32>,
    account: Option<String>,
    replay_length: Option<Millis>,
    /// The opponent's name, in a round whose file has both boards.
    opponent: Option<String>,
    /// This field and the next four describe the match that a round belongs to.
    r#match: Option<String>,
    match_kind: Option<String>,
    match_score: Option<(u32, u32)>,
    match_opponent: Option<String>,
    match_opponent_account: Option<String>,
    /// Only in Tumble: the turns of a solution, one letter each.
    par: Option<String>,
    /// Only in Tumble: whether `par` is known to be the shortest solution.
    shortest: Option<bool>,
}

impl Header {
    pub fn to_json(&self) -> Vec<u8> {
        let stored = match &self.game {
            Game::Solo(setup) => HeaderJson::from_setup(setup),
            Game::Round { setup, opponent } => HeaderJson {
                opponent: Some(excerpt(opponent, MAX_NAME_LENGTH)),
                ..HeaderJson::from_setup(setup)
            },
            Game::Tumble(Deal { board, par }) => HeaderJson {
                board: Some(board.to_string()),
                par: Some(par.word()),
                shortest: Some(par.is_shortest),
                ..HeaderJson::default()
            },
        };
        let imported = self.imported.as_ref();
        let in_match = self.in_match.as_ref();
        let opponent = in_match.and_then(|info| info.opponent.as_ref());
        let mut json = serde_json::json!(HeaderJson {
            account: imported.and_then(|imported| account_id(&imported.account)),
            replay_length: imported.and_then(|imported| imported.replay_length),
            r#match: in_match.map(|info| info.id.to_string()),
            match_kind: in_match.map(|info| info.kind.to_string()),
            match_score: in_match.and_then(|info| Some((info.score?.won, info.score?.lost))),
            match_opponent: opponent.map(|account| excerpt(&account.name, MAX_NAME_LENGTH)),
            match_opponent_account: opponent.and_then(|account| account_id(&account.id)),
            player: imported.map(|imported| excerpt(&imported.player, MAX_NAME_LENGTH)),
            round: imported.map(|imported| imported.round),
            started: self.started,
            mode: self.game.mode_name().into(),
            ..stored
        });
        if let Some(fields) = json.as_object_mut() {
            fields.retain(|_, value| !value.is_null());
        }
        json.to_string().into()
    }

    pub fn from_json(json: &[u8]) -> Result<Self, FileError> {
        let stored: HeaderJson = serde_json::from_slice(json).map_err(FileError::damaged)?;
        Ok(Self {
            started: stored.started,
            game: stored.game().map_err(FileError::Damaged)?,
            in_match: stored.match_info().map_err(FileError::Damaged)?,
            imported: stored.player.map(|name| Imported {
                account: account_id(&stored.account),
                replay_length: stored.replay_length,
                player: excerpt(&name, MAX_NAME_LENGTH),
                round: stored.round.unwrap_or(1),
            }),
        })
    }
}

impl HeaderJson {
    /// The fields that come from a setup, except for its mode.
    fn from_setup(setup: &Setup) -> Self {
        let Custom {
            lines,
            seconds,
            previews,
            no_hold,
            no_ghost,
            randomizer,
            kicks,
            lock_resets,
            garbage,
            speed,
            rule_set,
            levels,
            invisible,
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
            lock_resets: lock_resets.map(format_lock_resets),
            garbage,
            speed: speed.map(Speed::number),
            rules: rule_set,
            levels,
            invisible: invisible.then_some(true),
            chain: Some(setup.streak.chain).filter(|&chain| chain > 1),
            hold: setup.held.map(Tetromino::letter),
            clears_in_a_row: Some(setup.streak.clears_in_a_row).filter(|&clears| clears > 0),
            back_to_back: setup.streak.last_was_difficult().then_some(true),
            waiting_garbage: Some(setup.waiting_garbage).filter(|&rows| rows > 0),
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
                opponent: excerpt(name, MAX_NAME_LENGTH),
            },
            None => Game::Solo(setup),
        })
    }

    fn match_info(&self) -> Result<Option<MatchInfo>, String> {
        let Some(id) = &self.r#match else {
            return Ok(None);
        };
        Ok(Some(MatchInfo {
            id: MatchId::parse(id)?,
            kind: Named::from_name(or_empty(&self.match_kind))
                .map_err(|_| "its match is of an unknown kind")?,
            score: self.match_score.map(|(won, lost)| MatchScore { won, lost }),
            opponent: self.match_opponent.as_ref().map(|name| Account {
                name: excerpt(name, MAX_NAME_LENGTH),
                id: account_id(&self.match_opponent_account),
            }),
        }))
    }

    fn setup(&self) -> Result<Setup, String> {
        let Ok(mode) = Mode::from_name(&self.mode) else {
            let name = excerpt(&self.mode, MAX_QUOTED_LENGTH);
            return Err(format!(
                "this version of tetroid has no mode called {name:?}"
            ));
        };
        let custom = self.custom()?;
        let queue = parse_pieces(or_empty(&self.queue))?;
        let board = or_empty(&self.board)
            .parse::<Board>()
            .map_err(|error| error.to_string())?;
        Ok(Setup {
            mode,
            seed: self.seed,
            level: self.level.unwrap_or(1),
            queue,
            board,
            held: self.hold.map(parse_piece).transpose()?,
            streak: self.streak()?,
            waiting_garbage: self.waiting_garbage.unwrap_or(0),
            custom,
        })
    }

    fn streak(&self) -> Result<Streak, String> {
        let clears_in_a_row = self.clears_in_a_row.unwrap_or(0);
        if clears_in_a_row > Setup::MAX_CLEARS_IN_A_ROW {
            return Err(format!(
                "a game can't start with a combo of {clears_in_a_row}"
            ));
        }
        Ok(Streak {
            clears_in_a_row,
            chain: self
                .chain
                .unwrap_or((self.back_to_back == Some(true)).into()),
        })
    }

    fn custom(&self) -> Result<Custom, String> {
        let speed = match self.speed {
            Some(number) => Some(Speed::new(number).ok_or(format!("there is no speed {number}"))?),
            None => None,
        };
        Ok(Custom {
            lines: self.lines,
            seconds: self.seconds,
            previews: self.previews.map(|count| count.min(Setup::MAX_PREVIEWS)),
            no_hold: self.no_hold == Some(true),
            no_ghost: self.no_ghost == Some(true),
            randomizer: parse_optional(&self.randomizer, Named::from_name)?,
            kicks: parse_optional(&self.kicks, Named::from_name)?,
            lock_resets: parse_optional(&self.lock_resets, parse_lock_resets)?,
            garbage: self.garbage,
            speed,
            rule_set: self.rules,
            levels: self.levels,
            invisible: self.invisible == Some(true),
        })
    }

    fn deal(&self) -> Result<Deal, String> {
        let par = Solution {
            turns: or_empty(&self.par).chars().map(turn_from_letter).collect(),
            is_shortest: self.shortest == Some(true),
        };
        let board = or_empty(&self.board).parse()?;
        Ok(Deal { board, par })
    }
}

fn account_id(field: &Option<String>) -> Option<String> {
    Some(excerpt(field.as_ref()?, MAX_ACCOUNT_LENGTH))
}

fn or_empty(field: &Option<String>) -> &str {
    field.as_deref().unwrap_or_default()
}

fn parse_optional<T>(
    field: &Option<String>,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<Option<T>, String> {
    field.as_deref().map(parse).transpose()
}

fn turn_from_letter(letter: char) -> Turn {
    if letter == Turn::Left.letter() {
        Turn::Left
    } else {
        Turn::Right
    }
}
