//! Works out what games from before version 5 of the format do not say: which match each round is
//! part of, and which of them are copies of one another.

use std::collections::HashMap;

use super::Record;
use crate::formats::header::{Account, MatchId, MatchInfo, MatchKind, MatchScore};
use crate::formats::time::Timestamp;
use crate::game::{Millis, RuleSet, Status};
use crate::sorting::SortOn;

/// After a longer break than this, a round starts a new match.
const MAX_BREAK: Millis = 10 * 60_000;
/// The clocks of two players who saved the same match may be this far apart.
const CLOCK_TOLERANCE: Millis = 60_000;
/// A board runs on until it hears that the round is over, so its copies differ a little in length.
const LENGTH_TOLERANCE: Millis = 3_000;
/// League matches are first to one of these.
const LEAGUE_WINS: [u32; 3] = [3, 5, 7];
/// 2024-08-16. Before it, the league had the rules that rooms start with.
const SECOND_SEASON: Timestamp = Timestamp(1_723_766_400_000);

impl Record {
    /// The start time that this game would have been given before version 5 of the format.
    pub fn start_in_older_releases(&self) -> Timestamp {
        let imported = self.header.imported.as_ref();
        let shift = imported.and_then(|imported| imported.replay_length);
        Timestamp(self.header.started.0.saturating_add(shift.unwrap_or(0)))
    }

    /// Whether both were imported from the same game, though perhaps from two players' replays.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        let is_same_side = self.seed_and_round().is_some()
            && self.seed_and_round() == other.seed_and_round()
            && self.has_same_player(other)
            && self.summary.status == other.summary.status;
        let [own_start, other_start] = [self, other].map(|one| one.start_in_older_releases().0);
        let has_same_length =
            self.summary.totals.time.abs_diff(other.summary.totals.time) <= LENGTH_TOLERANCE;
        is_same_side
            && match self.match_id().zip(other.match_id()) {
                Some((own, other)) => own == other,
                None if self.is_round() => {
                    has_same_length && own_start.abs_diff(other_start) <= CLOCK_TOLERANCE
                }
                None => has_same_length && own_start == other_start,
            }
    }

    fn seed_and_round(&self) -> Option<(u64, u32)> {
        Some((self.header.game.setup()?.seed, self.round()?))
    }

    fn end(&self) -> Millis {
        self.header
            .started
            .0
            .saturating_add(self.summary.totals.time)
    }
}

/// For each record, whether it is only a second copy of another.
///
/// The copy that is kept has the most details, and then the earliest date, so that all the rounds
/// of a match come from the same replay.
pub fn find_copies(records: &[Record]) -> Vec<bool> {
    let rank = |record: &Record| (record.header.lacks_import_details(), record.header.started);
    let mut is_copy = vec![false; records.len()];
    let mut originals = HashMap::<_, Vec<usize>>::new();
    for (index, record) in records.iter().enumerate() {
        let Some(key) = record.seed_and_round() else {
            continue;
        };
        let known = originals.entry(key).or_default();
        match known
            .iter_mut()
            .find(|known| records[**known].is_copy_of(record))
        {
            Some(known) if rank(record) < rank(&records[*known]) => {
                is_copy[*known] = true;
                *known = index;
            }
            Some(_) => is_copy[index] = true,
            None => known.push(index),
        }
    }
    is_copy
}

/// Gives each round that has no match the one that its time and its players suggest.
pub fn infer_matches(records: &mut [Record]) {
    for sides in join_sides(records, find_sides(records)) {
        let first = &records[sides[0][0]];
        let seed = first.header.game.setup().map_or(0, |setup| setup.seed);
        let id = MatchId::from_numbers([first.header.started.0, seed]);
        let infos: Vec<_> = (0..sides.len())
            .map(|own| describe(records, &sides, own, id))
            .collect();
        for (rounds, info) in sides.iter().zip(infos) {
            for &index in rounds {
                records[index].header.in_match = Some(info.clone());
            }
        }
    }
}

/// One player's rounds of one match, in order, as indices into the records. It is never empty.
type PlayerRounds = Vec<usize>;

fn find_sides(records: &[Record]) -> Vec<PlayerRounds> {
    let lacks_match =
        |&index: &usize| records[index].is_round() && records[index].match_id().is_none();
    let mut rounds: Vec<_> = (0..records.len()).filter(lacks_match).collect();
    rounds.sort_on(|&index| records[index].header.started);
    let mut sides: Vec<PlayerRounds> = Vec::new();
    // The sides that a later round may still belong to, each with its last round.
    let mut open: Vec<(usize, &Record)> = Vec::new();
    for index in rounds {
        let round = &records[index];
        open.retain(|(_, last)| round.header.started.0.saturating_sub(last.end()) <= MAX_BREAK);
        let fits = open
            .iter_mut()
            .filter_map(|side| Some((gap_between(side.1, round)?, side)));
        match fits.min_by_key(|(gap, _)| *gap) {
            Some((_, (side, last))) => {
                sides[*side].push(index);
                *last = round;
            }
            None => {
                open.push((sides.len(), round));
                sides.push(vec![index]);
            }
        }
    }
    sides
}

/// How badly `later` fits as the round after `earlier`, as the number of rounds that are missing
/// between them and the gap in time. Returns `None` if it can't be a later round of that match.
///
/// Older releases dated a match's rounds back to back, starting from the moment when the match
/// finished. So a long match may overlap the next one, but each round starts just where the one
/// before it stops.
fn gap_between(earlier: &Record, later: &Record) -> Option<(u32, Millis)> {
    // An imported round has no opponent if the other board was not exact.
    let opponents = earlier.stored_opponent().zip(later.stored_opponent());
    if earlier.player() != later.player() || opponents.is_some_and(|(one, other)| one != other) {
        return None;
    }
    let gap = later.header.started.0.abs_diff(earlier.end());
    let Some((last_round, round)) = earlier.round().zip(later.round()) else {
        return Some((0, gap));
    };
    let skipped_rounds = round.checked_sub(last_round)?.checked_sub(1)?;
    let overlap = earlier.end().saturating_sub(later.header.started.0);
    (overlap <= LENGTH_TOLERANCE).then_some((skipped_rounds, gap))
}

/// Puts together the sides of each imported match, which share the times and seeds of their rounds.
fn join_sides(records: &[Record], sides: Vec<PlayerRounds>) -> Vec<Vec<PlayerRounds>> {
    let identity = |&index: &usize| {
        Some((
            records[index].header.started.0,
            records[index].seed_and_round()?,
        ))
    };
    let mut matches: Vec<Vec<PlayerRounds>> = Vec::new();
    let mut match_of_round = HashMap::new();
    for side in sides {
        let known = side
            .iter()
            .filter_map(identity)
            .find_map(|round| match_of_round.get(&round).copied());
        let number = known.unwrap_or(matches.len());
        match_of_round.extend(
            side.iter()
                .filter_map(identity)
                .map(|round| (round, number)),
        );
        match matches.get_mut(number) {
            Some(sides) => sides.push(side),
            None => matches.push(vec![side]),
        }
    }
    matches
}

/// The match as the player of `sides[own]` saw it.
fn describe(records: &[Record], sides: &[PlayerRounds], own: usize, id: MatchId) -> MatchInfo {
    let first = &records[sides[own][0]];
    if first.header.imported.is_none() {
        // The name is all there is to go by. The built-in bots' names all ended like this.
        let is_bot = first
            .stored_opponent()
            .is_some_and(|name| name.ends_with(" bot"));
        let kind = if is_bot {
            MatchKind::Bot
        } else {
            MatchKind::Friend
        };
        return MatchInfo::new(id, kind);
    }
    let count = |side: &PlayerRounds, status| {
        side.iter()
            .filter(|&&index| records[index].summary.status == status)
            .count() as u32
    };
    let others: Vec<_> = (0..sides.len())
        .filter(|&side| side != own)
        .map(|side| &sides[side])
        .collect();
    // A round that one player left at once is stored only from the other's side.
    let best_of_others = others.iter().map(|side| count(side, Status::Won)).max();
    let score = MatchScore {
        won: count(&sides[own], Status::Won),
        lost: best_of_others.unwrap_or_else(|| count(&sides[own], Status::Lost)),
    };
    let rules = first
        .header
        .game
        .setup()
        .and_then(|setup| setup.custom.rule_set);
    let has_league_rules = first.header.started < SECOND_SEASON
        || rules.is_some_and(|rules| rules.attack == RuleSet::TETRIO.attack);
    let is_league =
        has_league_rules && sides.len() <= 2 && LEAGUE_WINS.contains(&score.won.max(score.lost));
    let kind = if is_league {
        MatchKind::League
    } else {
        MatchKind::Room
    };
    let opponent = match others[..] {
        [side] => records[side[0]].player(),
        _ => None,
    };
    MatchInfo {
        score: Some(score),
        opponent: opponent.map(|name| Account {
            name: name.into(),
            id: None,
        }),
        ..MatchInfo::new(id, kind)
    }
}
