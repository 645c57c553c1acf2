//! The games of a selection, replayed for a report or for the coach.

use super::matches::score;
use super::{LoadedGame, OpenedFile, Record, Selection};
use crate::cancel::CancelToken;
use crate::coach::Review;
use crate::coach::summary::{GameFacts, ReviewedGame};
use crate::formats::header::MatchScore;

/// One game of a report: its entry in the list, its history, and the facts drawn from that.
#[derive(Clone)]
pub struct ReportGame {
    pub record: Record,
    pub game: LoadedGame,
    pub facts: GameFacts,
}

/// The games that one player's report is about.
#[derive(Default)]
pub struct ReportGames {
    /// The player's name, if any of the games was imported.
    pub name: Option<String>,
    /// In the order of play.
    pub games: Vec<ReportGame>,
    /// Which games these are, such as "15 league matches, 9 to 10 May 2026".
    pub description: String,
    /// A warning, if some details of these games are only guesses.
    pub caveat: Option<&'static str>,
    /// A phrase for each thing that is left out.
    pub omissions: Vec<String>,
    /// How many matches the rounds belong to.
    pub matches: usize,
}

impl ReportGame {
    /// `number` is the round's number in its match. Only imported files store that themselves.
    fn replay(record: &Record, opened: &OpenedFile, number: u32) -> Option<Self> {
        let mut game = LoadedGame::from_file(opened)?;
        game.round = game.round.or(record.is_round().then_some(number));
        Some(Self {
            facts: GameFacts::new(
                &game.history,
                record.summary.status,
                game.opponent.as_deref(),
            ),
            record: record.clone(),
            game,
        })
    }
}

impl ReportGames {
    /// Pairs each game with its review.
    pub fn with_reviews<'a>(
        &'a self,
        reviews: impl IntoIterator<Item = &'a Review>,
    ) -> Vec<ReviewedGame<'a>> {
        let pair = |(game, review): (&'a ReportGame, _)| ReviewedGame {
            facts: &game.facts,
            review,
        };
        self.games.iter().zip(reviews).map(pair).collect()
    }

    /// The name of the game at `index`. If the report is about one match, its heading already has
    /// the date and the opponent, so the name is just the round.
    pub fn name_of(&self, index: usize) -> String {
        let game = &self.games[index].game;
        match game.round {
            Some(round) if self.is_one_match() => format!("round {round}"),
            _ => game.name().unwrap_or_default(),
        }
    }

    /// The games won and lost. An imported match counts by its official score.
    pub fn score(&self) -> MatchScore {
        score(self.games.iter().map(|game| &game.record))
    }

    pub fn is_one_match(&self) -> bool {
        self.matches == 1 && self.games.iter().all(|game| game.record.is_round())
    }

    /// Replays the latest games of a selection, so call it on the thread pool. `open` reads the
    /// game at an index of the selection's records.
    pub fn load(
        selection: Selection,
        open: &dyn Fn(usize) -> Result<OpenedFile, String>,
        cancel: &CancelToken,
    ) -> Self {
        let selection = selection.latest();
        let mut chosen = Self {
            description: selection.description(),
            caveat: selection.caveat(),
            omissions: selection.left_out(),
            ..Self::default()
        };
        for group in selection
            .groups()
            .iter()
            .take_while(|_| !cancel.is_cancelled())
        {
            chosen.matches += usize::from(selection.record(group[0]).is_round());
            for (number, &index) in (1..).zip(group) {
                let record = selection.record(index);
                chosen.name = record.player().map(String::from).or(chosen.name);
                match open(index) {
                    Ok(opened) => chosen
                        .games
                        .extend(ReportGame::replay(record, &opened, number)),
                    Err(fault) => chosen.omissions.push(fault),
                }
            }
        }
        chosen
    }
}
