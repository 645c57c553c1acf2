//! Puts stored rounds together into their matches.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::slice;

use super::{Listing, Record};
use crate::formats::header::MatchScore;
use crate::game::Status;
use crate::sorting::SortOn;

/// A match, from one player's side. Its rounds are indices into a listing's records.
#[derive(Clone, Debug)]
pub struct ListedMatch {
    /// The player's rounds, in the order of play. There is at least one.
    pub rounds: Vec<usize>,
    /// The same rounds as the other players had them, if those are stored too.
    pub other_sides: Vec<usize>,
}

impl ListedMatch {
    pub fn first<'a>(&self, listing: &'a Listing) -> &'a Record {
        &listing.records[self.rounds[0]]
    }

    /// The result, such as "against bo: won 3-1". It starts with the player's name, unless they are
    /// the user.
    fn result(&self, listing: &Listing) -> String {
        let first = self.first(listing);
        let MatchScore { won, lost } =
            score(self.rounds.iter().map(|&round| &listing.records[round]));
        let opponent = self
            .rounds
            .iter()
            .find_map(|&round| listing.records[round].opponent());
        let player = first.player().filter(|_| !listing.user.played(first));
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
pub enum RecordRow {
    /// An index into a listing's records.
    Game(usize),
    Match(ListedMatch),
}

impl RecordRow {
    /// The index of each of its games in the listing.
    pub fn indices(&self) -> impl Iterator<Item = usize> {
        let lists = match self {
            Self::Game(index) => [slice::from_ref(index), &[]],
            Self::Match(one) => [&one.rounds[..], &one.other_sides],
        };
        lists.into_iter().flatten().copied()
    }

    fn first_index(&self) -> usize {
        match self {
            Self::Game(index) => *index,
            Self::Match(one) => one.rounds[0],
        }
    }

    pub fn first<'a>(&self, listing: &'a Listing) -> &'a Record {
        &listing.records[self.first_index()]
    }

    /// Returns the result in words, and the tags.
    pub fn describe(&self, listing: &Listing) -> (String, String) {
        let game = self.first(listing);
        match self {
            Self::Game(_) => (game.result(), game.tags()),
            Self::Match(one) => (one.result(listing), game.tags()),
        }
    }
}

/// Adds up the scores of the matches that these rounds are from. Each match's rounds must be next
/// to each other. A match with no official score is counted round by round, without its draws.
pub fn score<'a>(rounds: impl Iterator<Item = &'a Record>) -> MatchScore {
    let mut total = MatchScore::default();
    let mut last_match = None;
    for round in rounds {
        let has = |status| u32::from(round.summary.status == status && !round.is_drawn());
        let (won, lost) = match round.header.in_match.as_ref().and_then(|info| info.score) {
            Some(_) if round.match_id() == last_match => continue,
            Some(official) => (official.won, official.lost),
            None => (has(Status::Won), has(Status::Lost)),
        };
        total.won = total.won.saturating_add(won);
        total.lost = total.lost.saturating_add(lost);
        last_match = round.match_id();
    }
    total
}

impl Listing {
    /// Each match, and each game that is in none, newest first.
    pub fn rows(&self) -> Vec<RecordRow> {
        let alone = (0..self.records.len()).filter(|&index| !self.records[index].is_round());
        let matches = self.matches().into_iter().map(RecordRow::Match);
        let mut rows: Vec<_> = alone.map(RecordRow::Game).chain(matches).collect();
        rows.sort_on(RecordRow::first_index);
        rows
    }

    /// Each match once, newest first, from the user's side if they played in it.
    pub fn matches(&self) -> Vec<ListedMatch> {
        let records = &self.records;
        let rounds = (0..records.len()).filter(|&index| records[index].is_round());
        let from_best_side = |all_sides: Vec<usize>| {
            // If the user didn't play, show the side with the most rounds. Names break a tie.
            let missing_rounds = |side| {
                all_sides
                    .iter()
                    .filter(|&&index| !records[index].has_same_player(side))
                    .count()
            };
            let sides = all_sides.iter().map(|&index| &records[index]);
            let shown = sides
                .clone()
                .find(|side| self.user.played(side))
                .or_else(|| sides.min_by_key(|&side| (missing_rounds(side), side.player())))?;
            let (rounds, other_sides) = all_sides
                .iter()
                .partition(|&&index| records[index].has_same_player(shown));
            Some(ListedMatch {
                rounds,
                other_sides,
            })
        };
        group_by_match(records, rounds)
            .into_iter()
            .rev()
            .filter_map(from_best_side)
            .collect()
    }
}

/// Groups the records at `indices` into matches and single games. The groups, and the rounds within
/// each, are in the order of play.
pub(super) fn group_by_match(
    records: &[Record],
    indices: impl Iterator<Item = usize>,
) -> Vec<Vec<usize>> {
    let mut indices: Vec<_> = indices.collect();
    indices.sort_on(|&index| records[index].header.started);
    let mut groups: Vec<Vec<usize>> = Vec::new();
    let mut group_of_match = HashMap::new();
    for index in indices {
        let group = match records[index].match_id() {
            Some(id) => *group_of_match.entry(id).or_insert(groups.len()),
            None => groups.len(),
        };
        match groups.get_mut(group) {
            Some(rounds) => rounds.push(index),
            None => groups.push(vec![index]),
        }
    }
    groups
}
