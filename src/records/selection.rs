//! Decides which of a player's games count. Reports, stats, the focus and training all ask here.

use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::matches::group_by_match;
use super::{Player, Record};
use crate::formats::header::MatchKind;
use crate::formats::text::counted;
use crate::formats::time::{Timestamp, date_range};
use crate::names::{Named, named};
use crate::sorting::SortOn;

/// The coach looks at the latest games that are within both of these limits, and at least one.
const MAX_GAMES: usize = 100;
const MAX_PIECES: u32 = 10_000;
/// Training goes by about this many of the latest pieces, since each has to be reviewed once.
const RECENT_PIECES: u32 = 3_000;
/// Training looks at only this many pieces at the end of a longer game.
pub const MAX_STUDIED_PIECES: u32 = 1_000;
/// A shorter game says nothing about how well its player plays.
pub const MIN_REPRESENTATIVE_PIECES: u32 = 10;

named! {
    /// The kinds of game that a player can choose to count.
    pub enum Scope {
        League = "league",
        Room = "room",
        Bot = "bot",
        Friend = "friend",
        Solo = "solo",
        All = "all",
    }
}

impl Scope {
    /// The narrowest scope that has this game.
    fn containing(record: &Record) -> Self {
        Self::for_match(record.match_kind())
    }

    fn for_match(kind: Option<MatchKind>) -> Self {
        match kind {
            Some(MatchKind::League) => Self::League,
            Some(MatchKind::Room) => Self::Room,
            Some(MatchKind::Bot) => Self::Bot,
            Some(MatchKind::Friend) => Self::Friend,
            None => Self::Solo,
        }
    }

    /// What its games are called, in the singular and in the plural.
    pub fn nouns(self) -> [&'static str; 2] {
        match self {
            Self::League => ["league match", "league matches"],
            Self::Room => ["room match", "room matches"],
            Self::Bot => ["bot match", "bot matches"],
            Self::Friend => ["friendly match", "friendly matches"],
            Self::Solo => ["solo game", "solo games"],
            Self::All => ["game", "games"],
        }
    }
}

/// What the player has asked to count.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    /// With no choice, league matches count if there are any, and otherwise all games do.
    pub scope: Option<Scope>,
    pub opponent: Option<String>,
    /// The first local date that counts.
    pub since: Option<Date>,
}

impl Filter {
    /// Whether it could let through a match that is known only in outline.
    pub fn may_admit(&self, kind: Option<MatchKind>, names: &[String]) -> bool {
        let scope = self.scope.unwrap_or(Scope::League);
        let is_there = |opponent| names.iter().any(|name| super::is_same_name(name, opponent));
        (scope == Scope::All || scope == Scope::for_match(kind))
            && self.opponent.as_deref().is_none_or(is_there)
    }
}

/// The rounds of one match, or one solo game, as places in a list of records.
type Group = Vec<usize>;

/// The games that count, out of a list of records.
#[derive(Clone)]
pub struct Selection<'a> {
    records: &'a [Record],
    /// The matches and single games that count, in the order of play.
    groups: Vec<Group>,
    /// The games that passed the filter, but do not show how their player plays.
    fragments: Vec<Group>,
    scope: Scope,
    opponent: Option<String>,
    pub time_zone: &'a TimeZone,
    left_out: Vec<String>,
}

impl<'a> Selection<'a> {
    /// Applies `filter` to the records for which `is_candidate` holds, which are one player's.
    pub fn new(
        records: &'a [Record],
        is_candidate: &dyn Fn(&Record) -> bool,
        filter: &Filter,
        time_zone: &'a TimeZone,
    ) -> Self {
        let candidates = (0..records.len()).filter(|&index| is_candidate(&records[index]));
        let mut selection = Self {
            records,
            groups: group_by_match(records, candidates),
            fragments: Vec::new(),
            scope: Scope::All,
            opponent: filter.opponent.clone(),
            time_zone,
            left_out: Vec::new(),
        };
        selection.keep("in which the stack was invisible", &|game| {
            !game.is_invisible()
        });
        if let Some(name) = &filter.opponent {
            let opponent = Player::named(name, &[records]);
            selection.keep(&format!("not played against {name}"), &|game| {
                opponent.is_opponent_in(game)
            });
        }
        if let Some(date) = filter.since {
            selection.keep(
                &format!("from before {}", date_range(date, date)),
                &|game| game.header.started.local_date(time_zone) >= date,
            );
        }
        let has_league = selection
            .games()
            .any(|game| Scope::containing(game) == Scope::League);
        let scope = filter.scope.or(has_league.then_some(Scope::League));
        if let Some(scope) = scope.filter(|&scope| scope != Scope::All) {
            selection.scope = scope;
            let [_, noun] = scope.nouns();
            selection.keep(&format!("because only {noun} are selected"), &|game| {
                Scope::containing(game) == scope
            });
        }
        (selection.groups, selection.fragments) = selection
            .groups
            .into_iter()
            .partition(|group| is_representative(records, group));
        selection
    }

    /// If no game counts, this falls back on those that were restarted, taken over or too short.
    pub fn or_fragments(mut self) -> Self {
        if self.groups.is_empty() {
            self.groups = std::mem::take(&mut self.fragments);
            self.groups
                .retain(|group| self.records[group[0]].header.game.setup().is_some());
        }
        self
    }

    /// Keeps the latest games that the coach has time for. It splits a match only if that is all
    /// there is room for.
    pub fn latest(mut self) -> Self {
        let pieces = self.games().rev().map(|game| game.summary.totals.pieces);
        let mut room = within_limits(pieces);
        let mut first_kept = self.groups.len();
        while first_kept > 0 && self.groups[first_kept - 1].len() <= room {
            first_kept -= 1;
            room -= self.groups[first_kept].len();
        }
        let why = format!(
            "because the coach only looks at the latest {MAX_GAMES} games or {MAX_PIECES} pieces"
        );
        let mut earlier: Vec<_> = self.groups.drain(..first_kept).collect();
        if self.groups.is_empty()
            && let Some(mut rounds) = earlier.pop()
        {
            self.groups.push(rounds.split_off(rounds.len() - room));
            self.left_out.push(format!(
                "{}, {why}",
                counted(rounds.len() as u64, "earlier round")
            ));
        }
        self.leave_out(&earlier, &format!("played earlier, {why}"));
        self
    }

    /// Keeps the latest games that training goes by. The first of its matches may lose rounds.
    pub fn recent(mut self) -> Self {
        let (mut pieces, mut games) = (0, 0);
        for group in self.groups.iter_mut().rev() {
            let first_too_old = group.iter().rposition(|&index| {
                let is_full = pieces >= RECENT_PIECES || games >= MAX_GAMES;
                if !is_full {
                    pieces += (self.records[index].summary.totals.pieces).min(MAX_STUDIED_PIECES);
                    games += 1;
                }
                is_full
            });
            group.drain(..first_too_old.map_or(0, |index| index + 1));
        }
        self.groups.retain(|group| !group.is_empty());
        self
    }

    /// The kind of game that counts, whether it was asked for or is the default.
    pub fn scope(&self) -> Scope {
        self.scope
    }

    /// The part of it that began after `from`, and no later than `to`.
    pub fn between(&self, from: Timestamp, to: Timestamp) -> Self {
        let mut part = self.clone();
        part.keep("from another time", &|game| {
            from < game.header.started && game.header.started <= to
        });
        part
    }

    /// Keeps the matches and solo games whose first record passes the test.
    fn keep(&mut self, why_not: &str, test: &dyn Fn(&Record) -> bool) {
        let groups = std::mem::take(&mut self.groups).into_iter();
        let (kept, dropped) = groups.partition(|group| test(&self.records[group[0]]));
        self.groups = kept;
        self.leave_out(&dropped, why_not);
    }

    fn leave_out(&mut self, groups: &[Group], why: &str) {
        if !groups.is_empty() {
            self.left_out.push(format!("{}, {why}", self.count(groups)));
        }
    }

    /// Each match's rounds, and each solo game by itself, in the order of play.
    pub fn groups(&self) -> &[Vec<usize>] {
        &self.groups
    }

    pub fn record(&self, index: usize) -> &'a Record {
        &self.records[index]
    }

    /// Every game and round that counts, in the order of play.
    pub fn games(&self) -> impl DoubleEndedIterator<Item = &'a Record> + '_ {
        self.groups
            .iter()
            .flatten()
            .map(|&index| self.record(index))
    }

    /// The games and the fragments too, since even a very short game can have a ranked result.
    pub fn games_and_fragments(&self) -> Vec<&'a Record> {
        let mut indices: Vec<_> = self
            .groups
            .iter()
            .chain(&self.fragments)
            .flatten()
            .copied()
            .collect();
        indices.sort_on(|&index| self.records[index].header.started);
        indices
            .into_iter()
            .map(|index| self.record(index))
            .collect()
    }

    /// Says what counts, such as "15 league matches, 9 to 10 May 2026".
    pub fn description(&self) -> String {
        let date = |game: &Record| game.header.started.local_date(self.time_zone);
        let (Some(first), Some(last)) =
            (self.games().map(date).min(), self.games().map(date).max())
        else {
            return "no games".into();
        };
        let opponent = self
            .opponent
            .as_ref()
            .map(|name| format!(" against {name}"));
        format!(
            "{}{}, {}",
            self.count(&self.groups),
            opponent.unwrap_or_default(),
            date_range(first, last)
        )
    }

    /// A phrase for each set of the player's games that does not count, with the reason.
    pub fn left_out(&self) -> Vec<String> {
        let mut phrases = self.left_out.clone();
        if !self.fragments.is_empty() {
            phrases.push(format!(
                "{}, restarted, taken over or too short to judge",
                self.count(&self.fragments)
            ));
        }
        phrases
    }

    /// What to tell the player if the kind of a match that counts is only a guess.
    pub fn caveat(&self) -> Option<&'static str> {
        let is_guessed = |game: &Record| game.is_round() && game.header.lacks_import_details();
        self.games().any(is_guessed).then_some(
            "Some of these were imported by an older tetroid, so their scores and match types \
             are guesses. Import them again to fix that.",
        )
    }

    /// Counts the groups in words, such as "2 league matches, 1 room match and 5 solo games".
    fn count(&self, groups: &[Group]) -> String {
        let mut parts = Vec::new();
        for &scope in Scope::ALL {
            let [singular, plural] = scope.nouns();
            match groups
                .iter()
                .filter(|group| Scope::containing(&self.records[group[0]]) == scope)
                .count()
            {
                0 => {}
                1 => parts.push(format!("1 {singular}")),
                count => parts.push(format!("{count} {plural}")),
            }
        }
        match parts.split_last() {
            Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
            _ => parts.concat(),
        }
    }
}

/// Whether a match or a game shows how its player plays.
fn is_representative(records: &[Record], group: &Group) -> bool {
    let first = &records[group[0]];
    let pieces = group
        .iter()
        .map(|&index| records[index].summary.totals.pieces);
    first.is_own_play() && pieces.fold(0, u32::saturating_add) >= MIN_REPRESENTATIVE_PIECES
}

impl Record {
    /// Whether it shows how its player plays, even without the other rounds of its match.
    pub fn is_representative(&self) -> bool {
        self.is_own_play() && self.summary.totals.pieces >= MIN_REPRESENTATIVE_PIECES
    }

    /// Whether it is a game with pieces that was neither given up for a restart nor taken over.
    fn is_own_play(&self) -> bool {
        self.header.game.setup().is_some() && !self.is_restarted() && !self.is_taken_over()
    }
}

/// How many games are taken, given the pieces in each from the latest back.
fn within_limits(pieces: impl Iterator<Item = u32>) -> usize {
    let mut taken = 0;
    let mut total: u32 = 0;
    for pieces in pieces.take(MAX_GAMES) {
        total = total.saturating_add(pieces);
        if taken > 0 && total > MAX_PIECES {
            break;
        }
        taken += 1;
    }
    taken
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latest_games_that_fit_are_taken_and_always_one() {
        assert_eq!(within_limits([1; 150].into_iter()), MAX_GAMES);
        assert_eq!(within_limits([6_000, 4_000, 1].into_iter()), 2);
        assert_eq!(within_limits([u32::MAX, 1].into_iter()), 1);
    }
}
