//! A falling-block game with its whole history. [`Record`](super::Record) is the light form that
//! lists use.

use std::sync::Arc;

use jiff::tz::TimeZone;

use super::record::opponent_title;
use super::{OpenedFile, title_of};
use crate::formats::header::{Account, Game, Header, Imported, MatchScore};
use crate::formats::time::Timestamp;
use crate::game::{Mode, Setup};
use crate::timing::History;

/// All that a replay, a review or a report needs of a game. It is cheap to clone.
#[derive(Clone)]
pub struct LoadedGame {
    pub header: Header,
    pub setup: Setup,
    pub history: Arc<History>,
    /// The other board, if it is a round that has one.
    pub opponent: Option<Arc<History>>,
    /// The file's name, if it is in the data folder. Only such a game has its review cached.
    pub file: Option<String>,
    /// Its number in its match, from 1, where that is known.
    pub round: Option<u32>,
    /// The user's time zone, for showing the date. It is `None` for a game that has only just
    /// ended.
    pub time_zone: Option<TimeZone>,
}

impl LoadedGame {
    /// Returns `None` for Tumble, which has no pieces.
    pub fn from_file(opened: &OpenedFile) -> Option<Self> {
        Some(Self::new(opened.recording.header.game.setup()?, opened))
    }

    /// Replays a game. `setup` must be the one in its header.
    pub fn new(setup: &Setup, opened: &OpenedFile) -> Self {
        let header = &opened.recording.header;
        let (history, opponent) = opened.recording.boards(setup);
        Self {
            header: header.clone(),
            setup: setup.clone(),
            history: Arc::new(history),
            opponent: opponent.map(Arc::new),
            // Even if an imported game was read from a replay, its header says where it is stored.
            file: opened.file.clone().or_else(|| header.imported_file()),
            round: header.imported.as_ref().map(|imported| imported.round),
            time_zone: Some(opened.time_zone.clone()),
        }
    }

    /// A game that has only just ended. The caller sets `file` if the game was saved.
    pub fn just_played(setup: Setup, history: Arc<History>) -> Self {
        Self {
            header: Header::new(Timestamp(0), Game::Solo(setup.clone())),
            setup,
            history,
            opponent: None,
            file: None,
            round: None,
            time_zone: None,
        }
    }

    /// The same round, as the opponent had it.
    pub fn other_side(&self) -> Option<Self> {
        let player = self.opponent_name()?.to_owned();
        let mut header = self.header.clone();
        let Game::Round { opponent, .. } = &mut header.game else {
            return None;
        };
        *opponent = self.player().to_owned();
        let own = header.imported.take();
        let mut account = None;
        if let Some(info) = &mut header.in_match {
            info.score = info.score.map(|MatchScore { won, lost }| MatchScore {
                won: lost,
                lost: won,
            });
            let former_player = Account {
                name: self.player().to_owned(),
                id: own.as_ref().and_then(|own| own.account.clone()),
            };
            account = info
                .opponent
                .replace(former_player)
                .and_then(|opponent| opponent.id);
        }
        header.imported = Some(Imported {
            player,
            account,
            round: self.round.unwrap_or(1),
            replay_length: own.and_then(|own| own.replay_length),
        });
        Some(Self {
            history: self.opponent.clone()?,
            opponent: Some(Arc::clone(&self.history)),
            file: header
                .imported_file()
                .filter(|_| self.header.imported.is_some()),
            header,
            ..self.clone()
        })
    }

    pub fn player(&self) -> &str {
        self.header
            .imported
            .as_ref()
            .map_or("you", |imported| &imported.player)
    }

    /// The opponent's name as players see it, if this is a round with both boards.
    pub fn opponent_name(&self) -> Option<&str> {
        opponent_title(&self.header)
    }

    /// The date, such as "2026-12-25". A game that has only just ended has none.
    pub fn date(&self) -> Option<String> {
        Some(self.header.started.date(self.time_zone.as_ref()?))
    }

    /// The name of a round's match, such as "2026-12-25, ada against bo".
    pub fn name_of_match(&self) -> Option<String> {
        let start = format!("{}, {}", self.date()?, self.player());
        match self.opponent_name() {
            Some(opponent) => Some(format!("{start} against {opponent}")),
            None => (self.setup.mode == Mode::Versus && self.round.is_some()).then_some(start),
        }
    }

    /// The game's name, such as "2026-12-25, ada against bo, round 2" or "2026-12-25 09:08,
    /// sprint".
    pub fn name(&self) -> Option<String> {
        let started = self.header.started.date_and_time(self.time_zone.as_ref()?);
        Some(
            match (self.name_of_match(), self.round, &self.header.imported) {
                (Some(name), Some(round), _) => format!("{name}, round {round}"),
                (Some(name), None, _) => name,
                (None, _, Some(imported)) => {
                    format!("{started}, {}, {}", imported.player, self.setup.mode)
                }
                (None, _, None) => format!("{started}, {}", title_of(&self.header)),
            },
        )
    }
}
