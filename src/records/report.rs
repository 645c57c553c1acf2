//! The stats of one or more matches: the score, both sides' totals and an estimated rank.

use super::ReportGame;
use super::matches::score;
use super::statistic::{LEAGUE, Statistic};
use crate::coach::Standard;
use crate::formats::header::MatchScore;
use crate::timing::Figures;
use crate::versus::{Rank, Rates};

/// A stat is only called high or low if it differs by at least this fraction.
const NOTABLE: f64 = 0.1;

/// One player's rounds, and the opponents' sides of them.
#[derive(Clone, Debug)]
pub struct MatchReport {
    pub player: String,
    /// The opponent's name. It is "opponents" if there are several, or if none is known.
    pub opponent: String,
    pub won: u32,
    pub lost: u32,
    pub own: Figures,
    /// `None` if no round has the other board.
    pub theirs: Option<Figures>,
    /// The estimated rank.
    pub rank: Rank,
    /// Whether the player is a beginner outside the league, who has no use for league stats.
    pub is_casual: bool,
}

impl MatchReport {
    /// Sums up the games that are rounds. Returns `None` if there are none.
    pub fn new(games: &[ReportGame]) -> Option<Self> {
        let rounds = || games.iter().filter(|game| game.record.is_round());
        let last = rounds().next_back()?;
        let player = last.game.player().to_owned();
        let mut own = Figures::default();
        let mut theirs = None;
        for round in rounds() {
            own.add(round.facts.figures);
            if let Some(board) = &round.game.opponent {
                theirs
                    .get_or_insert_with(Figures::default)
                    .add(*board.figures());
            }
        }
        let has_one_opponent = rounds().all(|round| round.record.has_same_opponent(&last.record));
        let MatchScore { won, lost } = score(rounds().map(|round| &round.record));
        Some(Self {
            player,
            opponent: last
                .record
                .opponent()
                .filter(|_| has_one_opponent)
                .unwrap_or("opponents")
                .to_owned(),
            won,
            lost,
            own,
            theirs,
            is_casual: last.game.header.imported.is_none()
                && Standard::new(&own) == Standard::Beginner,
            rank: Rank::nearest(Rates::from_figures(&own)),
        })
    }

    /// The score with both names, such as "ada 3-1 bo".
    pub fn score(&self) -> String {
        format!(
            "{} {}-{} {}",
            self.player, self.won, self.lost, self.opponent
        )
    }

    /// Says how the winner came to send more garbage. Returns `None` if they did not.
    pub fn attack_gap(&self) -> Option<String> {
        let theirs = self.theirs.as_ref().filter(|_| self.won != self.lost)?;
        let (name, winner, loser) = match self.won > self.lost {
            true => (&self.player, &self.own, theirs),
            false => (&self.opponent, theirs, &self.own),
        };
        let [speed, other_speed] = [winner, loser].map(|side| side.totals.pieces_per_second());
        let [rate, other_rate] = [winner, loser].map(Figures::attack_per_piece);
        let how = if speed * other_rate >= other_speed * rate {
            format!("playing faster ({speed:.2} pieces per second to {other_speed:.2})")
        } else {
            format!("getting more from each piece ({rate:.2} rows to {other_rate:.2})")
        };
        let (sent, other) = (winner.attack, loser.attack);
        (f64::from(sent) > (1.0 + NOTABLE) * f64::from(other)).then(|| {
            format!("The attack decided it: {name} sent {sent} rows to {other}, mainly by {how}.")
        })
    }

    /// Names the rank that the stats suggest, and those stats that are high or low for that rank.
    pub fn estimated_rank(&self) -> String {
        let mut text = format!("These stats suggest rank {}.", self.rank);
        for (word, sign) in [("high", 1.0), ("low", -1.0)] {
            let stands_out = |one: &&Statistic| {
                let both = (one.value)(&self.own).zip(one.median(self.rank));
                both.is_some_and(|(own, median)| sign * (own / median - 1.0) >= NOTABLE)
            };
            let names: Vec<_> = LEAGUE
                .iter()
                .filter(stands_out)
                .map(|one| one.short_name)
                .collect();
            let subject = match names.split_last() {
                None => continue,
                Some((only, [])) => format!("{only} is"),
                Some((last, others)) => format!("{} and {last} are", others.join(", ")),
            };
            text += &format!(" {subject} {word} for that rank.");
        }
        text
    }
}
