//! Tells which stored rounds are one match. Their files do not say so, but their times do.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::slice;

use super::{Listing, Record};
use crate::game::{Millis, Status};

/// After a longer break, a round starts a new match.
const MAX_BREAK: Millis = 10 * 60_000;

/// A match, from one player's side. Its numbers are places in a listing's records.
#[derive(Clone, Debug)]
pub struct Match {
    /// In the order of play. There is at least one.
    pub rounds: Vec<usize>,
    /// The same rounds as the other players had them, if those are stored too.
    pub other_sides: Vec<usize>,
}

impl Match {
    pub fn first<'a>(&self, listing: &'a Listing) -> &'a Record {
        &listing.records[self.rounds[0]]
    }

    /// The rounds won, and lost.
    pub fn score(&self, listing: &Listing) -> (usize, usize) {
        score(self.rounds.iter().map(|&round| &listing.records[round]))
    }

    /// Such as "against bo: won 3-1", which starts with the player's name if it is not the user's.
    fn result(&self, listing: &Listing) -> String {
        let first = self.first(listing);
        let (won, lost) = self.score(listing);
        let opponent = self
            .rounds
            .iter()
            .find_map(|&round| listing.records[round].opponent());
        let player = first
            .player()
            .filter(|_| !first.is_own(listing.own_name.as_deref()));
        let sides = [
            player.map(String::from),
            opponent.map(|name| format!("against {name}")),
        ];
        let sides: Vec<_> = sides.into_iter().flatten().collect();
        let verb = match won.cmp(&lost) {
            Ordering::Less => "lost",
            Ordering::Equal if !first.is_finished() => "stopped at",
            Ordering::Equal => "drew",
            Ordering::Greater => "won",
        };
        format!("{}: {verb} {won}-{lost}", sides.join(" "))
            .trim_start_matches(": ")
            .to_owned()
    }
}

/// A line in a list of records.
pub enum Row {
    /// A place in a listing's records.
    Game(usize),
    Match(Match),
}

impl Row {
    /// Of all its games.
    pub fn places(&self) -> impl Iterator<Item = usize> {
        let lists = match self {
            Self::Game(place) => [slice::from_ref(place), &[]],
            Self::Match(one) => [&one.rounds[..], &one.other_sides],
        };
        lists.into_iter().flatten().copied()
    }

    fn first_place(&self) -> usize {
        match self {
            Self::Game(place) => *place,
            Self::Match(one) => one.rounds[0],
        }
    }

    pub fn first<'a>(&self, listing: &'a Listing) -> &'a Record {
        &listing.records[self.first_place()]
    }

    /// How it went, and any tags.
    pub fn describe(&self, listing: &Listing) -> (String, String) {
        let game = self.first(listing);
        match self {
            Self::Game(_) => (game.result(), game.tags()),
            Self::Match(one) => (one.result(listing), game.tags()),
        }
    }
}

/// The rounds won, and lost. A draw is neither.
pub fn score<'a>(rounds: impl Iterator<Item = &'a Record>) -> (usize, usize) {
    let (mut won, mut lost) = (0, 0);
    for round in rounds.filter(|round| !round.is_drawn()) {
        won += usize::from(round.summary.status == Status::Won);
        lost += usize::from(round.summary.status == Status::Lost);
    }
    (won, lost)
}

impl Listing {
    /// Each match, and each game that is in none, newest first.
    pub fn rows(&self) -> Vec<Row> {
        let alone = (0..self.records.len()).filter(|&place| !self.records[place].is_round());
        let matches = self.matches().into_iter().map(Row::Match);
        let mut rows: Vec<_> = alone.map(Row::Game).chain(matches).collect();
        rows.sort_by_cached_key(Row::first_place);
        rows
    }

    /// Each match once, newest first, from the user's side if they played in it.
    pub fn matches(&self) -> Vec<Match> {
        let records: Vec<_> = self.records.iter().collect();
        let mut sides = runs(&records);
        sides.retain(|run| records[run[0]].is_round());
        let is_own = |run: &[usize]| records[run[0]].is_own(self.own_name.as_deref());
        // Without the user, the side that is shown is the fuller one, and then the first by name.
        sides.sort_by_cached_key(|run| {
            (
                !is_own(run),
                usize::MAX - run.len(),
                records[run[0]].player(),
            )
        });

        let mut matches: Vec<Match> = Vec::new();
        // Every side of an imported round has the same time, number and seed.
        let mut match_of_round = HashMap::new();
        let identity = |&place: &usize| {
            let Record { header, .. } = records[place];
            Some((
                header.started.0,
                records[place].round()?,
                header.game.setup()?.seed,
            ))
        };
        for run in sides {
            let mut rounds = run.iter().filter_map(identity);
            let known = rounds.find_map(|round| match_of_round.get(&round).copied());
            let place = known.unwrap_or(matches.len());
            match_of_round.extend(run.iter().filter_map(identity).map(|round| (round, place)));
            match matches.get_mut(place) {
                Some(known) => known.other_sides.extend(run),
                None => matches.push(Match {
                    rounds: run,
                    other_sides: Vec::new(),
                }),
            }
        }
        // The records are newest first.
        matches.sort_by_cached_key(|one| one.rounds[0]);
        matches
    }
}

/// The places of the games, in runs that are each one player's side of one match, or one solo game.
/// Runs, and the games in each, are in the order of play.
pub(super) fn runs(games: &[&Record]) -> Vec<Vec<usize>> {
    let mut in_order: Vec<_> = (0..games.len()).collect();
    in_order.sort_by_cached_key(|&place| games[place].header.started);
    let mut runs: Vec<Vec<usize>> = Vec::new();
    // The runs that a later round may still belong to.
    let mut open: Vec<usize> = Vec::new();
    for place in in_order {
        let game = games[place];
        let last_of = |run: usize| games[runs[run][runs[run].len() - 1]];
        open.retain(|&run| break_between(last_of(run), game) <= MAX_BREAK);
        match open
            .iter()
            .rev()
            .find(|&&run| is_continued_by(last_of(run), game))
        {
            Some(&run) => runs[run].push(place),
            None => {
                open.extend(game.is_round().then_some(runs.len()));
                runs.push(vec![place]);
            }
        }
    }
    runs
}

fn break_between(earlier: &Record, later: &Record) -> Millis {
    let end = earlier
        .header
        .started
        .0
        .saturating_add(earlier.summary.totals.time);
    later.header.started.0.saturating_sub(end)
}

/// An imported round has no opponent if the other board was not exact.
fn is_continued_by(earlier: &Record, later: &Record) -> bool {
    let opponents = earlier.opponent().zip(later.opponent());
    later.is_round()
        && earlier.player() == later.player()
        && opponents.is_none_or(|(one, other)| one == other)
        && earlier
            .round()
            .is_none_or(|round| later.round() > Some(round))
}
