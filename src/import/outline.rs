//! What can be learnt about a replay without playing it through.

use super::ImportError;
use super::replay_file::{JSTRIS_PREFIX, ReplayFile, Role};
use crate::formats::header::{MatchId, MatchKind};
use crate::formats::time::Timestamp;

/// Enough about a replay to decide whether it is worth importing.
pub struct Outline {
    pub id: MatchId,
    /// The kind of match, or `None` for a solo game.
    pub kind: Option<MatchKind>,
    pub ended: Timestamp,
    pub players: Vec<String>,
}

impl Outline {
    pub fn read(text: &str) -> Result<Self, ImportError> {
        let file = ReplayFile::parse(text)?;
        let is_match = file.seats.iter().any(|seat| seat.role == Role::InMatch);
        Ok(Self {
            id: file.standings.id,
            kind: is_match.then_some(file.standings.kind),
            ended: file.date,
            players: file
                .seats
                .into_iter()
                .map(|seat| seat.account.name)
                .collect(),
        })
    }
}

/// Whether the text looks enough like a replay for the importer to give a useful error about it.
pub fn looks_like_replay(text: &str) -> bool {
    ["{", JSTRIS_PREFIX]
        .iter()
        .any(|start| text.trim_start().starts_with(start))
}
