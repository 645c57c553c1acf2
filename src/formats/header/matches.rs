//! What each round's header says about the match that the round belongs to.

use std::fmt;

use crate::names::named;
use crate::rng::SeededRng;

/// The match that a stored round is part of, as the round's player saw it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchInfo {
    pub id: MatchId,
    pub kind: MatchKind,
    /// The official final score. A match that is played here has none, because its rounds are
    /// stored before it ends, so its score is counted from them.
    pub score: Option<MatchScore>,
    /// The other player of an imported match for two, even if their board could not be stored.
    pub opponent: Option<Account>,
}

named! {
    /// Where a match was played, and against whom.
    pub enum MatchKind {
        /// A ranked match in TETR.IO's league.
        League = "league",
        /// A match in one of TETR.IO's custom rooms.
        Room = "room",
        /// A match that was played here against a bot.
        Bot = "bot",
        /// A match that was played here against a person.
        Friend = "friend",
    }
}

/// The number that all the rounds of one match share. It is written as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MatchId(pub u64);

/// The rounds that a player won, and those that their best opponent won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MatchScore {
    pub won: u32,
    pub lost: u32,
}

/// A TETR.IO player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    pub name: String,
    /// The account's id, which stays the same when it is renamed. Some replays do not have it.
    pub id: Option<String>,
}

impl MatchInfo {
    /// Describes a match that is played here.
    pub fn new(id: MatchId, kind: MatchKind) -> Self {
        Self {
            id,
            kind,
            score: None,
            opponent: None,
        }
    }
}

impl MatchId {
    /// Mixes `numbers` into an id. Ids are stored, so the result must never change.
    pub fn from_numbers(numbers: impl IntoIterator<Item = u64>) -> Self {
        let mix = |id, number| SeededRng::stream(id, number).next_seed();
        Self(numbers.into_iter().fold(0, mix))
    }

    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let number = u64::from_str_radix(text, 16).map_err(|_| "its match has no valid id")?;
        Ok(Self(number))
    }
}

impl fmt::Display for MatchId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
