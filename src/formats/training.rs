//! What the profile keeps of training: the exercises that were tried, and when each is due again.
//!
//! The schedule is a fixed ladder of waits. The crates for spaced repetition fit a model of memory
//! to graded answers, and an exercise is only right or wrong.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::time::{LocalDay, Timestamp};
use crate::game::RuleSetName;
use crate::names::{by_name, named};

/// The days until a missed exercise comes back: at first, and after each time that it is passed.
const WAITS: [u64; 4] = [1, 3, 9, 27];
/// A stored day can be this far ahead of today with no clock being wrong. The player may have
/// travelled west, and release 1.2.0 counted days in UTC.
const MAX_DAYS_AHEAD: u64 = 1;
/// At most this many exercises are due at once, which is what a few days of training get through.
/// Older ones leave the schedule, and may be found again in their games.
const MAX_DUE: usize = 12;
/// With more exercises than this, the one that was tried longest ago is forgotten.
const MAX_CARDS: usize = 1_000;

named! {
    /// The skill that a drill practises.
    pub enum Kind {
        Finesse = "finesse",
        Spins = "spins",
        Clears = "clears",
        Openers = "openers",
        Mistakes = "mistakes",
        Stacking = "stacking",
        Digging = "digging",
        Attack = "attack",
        Defence = "defence",
        Pace = "pace",
    }
}

impl Kind {
    /// One line that tells the player what to do.
    pub fn description(self) -> &'static str {
        match self {
            Self::Finesse => "Reach the outline with the fewest key presses",
            Self::Spins => "Twist the piece into a gap that no drop can reach",
            Self::Clears => "Clear the whole board with the pieces given",
            Self::Openers => "Build well-known openers from any bag that allows them",
            Self::Mistakes => "Replay your own blunders until you get them right",
            Self::Stacking => "Place a run of pieces without making a hole",
            Self::Digging => "Dig through garbage with as few pieces as you can",
            Self::Attack => "Build and fire a T-spin or a quad",
            Self::Defence => "Cancel a spike of garbage, and stay low",
            Self::Pace => "Play a little faster than usual, without making more holes",
        }
    }
}

/// All that is needed to set one exercise again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    #[serde(with = "by_name")]
    pub drill: Kind,
    #[serde(flatten)]
    pub source: Source,
}

/// Where an exercise's position comes from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// A stored game's file, and the number of a piece in it, from 1.
    Game {
        file: String,
        piece: u32,
    },
    Made(Recipe),
}

/// An exercise that is made up. The same recipe always gives the same one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recipe {
    #[serde(with = "by_name")]
    pub rules: RuleSetName,
    pub seed: u64,
    /// The exercise's number, from 0. Later ones are harder.
    pub number: u32,
}

/// One try at an exercise.
#[derive(Clone, Debug)]
pub struct Try {
    pub card: Card,
    pub day: LocalDay,
    pub is_right: bool,
}

/// An exercise that has been tried. Its day is the number in a [`LocalDay`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Tried {
    #[serde(flatten)]
    card: Card,
    day: u64,
    /// An index of [`WAITS`]. `None` once it need not come back.
    wait: Option<usize>,
    /// Whether the last try at it was wrong.
    is_missed: bool,
}

impl Tried {
    /// The day on which it comes back, if it does. An exercise with a date in the future was tried
    /// while the clock was wrong. Nobody knows how long it has waited, so it is due today.
    fn due(&self, today: u64) -> Option<u64> {
        let wait = *WAITS.get(self.wait?)?;
        if self.day > today + MAX_DAYS_AHEAD {
            return Some(today);
        }
        Some(self.day + wait)
    }

    /// Whether it is due today or in the next `days` days.
    fn is_due(&self, today: u64, days: u64) -> bool {
        self.due(today).is_some_and(|due| due <= today + days)
    }
}

/// A step of one day's training that has been done or skipped.
#[derive(Clone, Debug)]
pub struct Finished {
    pub day: LocalDay,
    /// The step's name, such as "live 2".
    pub activity: String,
    /// How it went, in a few words.
    pub result: String,
    /// How much of the day's training is done with it.
    pub percent_done: u32,
}

/// The player's training so far.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Training {
    /// The one that was tried longest ago comes first.
    cards: Vec<Tried>,
    /// The last day of training, and how it went.
    day: u64,
    results: BTreeMap<String, String>,
    percent_done: u32,
    /// For each habit that has been the focus, by its id: when its training began.
    pub since: BTreeMap<String, Timestamp>,
}

impl Training {
    pub fn add(&mut self, one: Try) {
        let LocalDay(today) = one.day;
        self.drop_backlog(today);
        let place = self.cards.iter().position(|tried| tried.card == one.card);
        let before = place.map(|place| self.cards.remove(place));
        let (day, wait) = match before {
            _ if !one.is_right => (today, Some(0)),
            None => (today, None),
            // Passing it early, as just after a miss, does not show that it will last.
            Some(tried) if tried.due(today).is_none_or(|due| today < due) => {
                (tried.day, tried.wait)
            }
            Some(tried) => (today, tried.wait.map(|wait| wait + 1)),
        };
        // A made-up exercise that need not come back never would.
        if wait.is_some() || matches!(one.card.source, Source::Game { .. }) {
            self.cards.push(Tried {
                card: one.card,
                day,
                wait,
                is_missed: !one.is_right,
            });
        }
        let excess = self.cards.len().saturating_sub(MAX_CARDS);
        self.cards.drain(..excess);
    }

    /// Forgets the oldest of the due exercises, if there are too many.
    fn drop_backlog(&mut self, today: u64) {
        let mut excess = self.backlog(today, 0);
        self.cards.retain(|tried| {
            let is_dropped = excess > 0 && tried.is_due(today, 0);
            excess -= usize::from(is_dropped);
            !is_dropped
        });
    }

    /// How many more exercises than [`MAX_DUE`] are due today or in the next `days` days.
    fn backlog(&self, today: u64, days: u64) -> usize {
        let due = self.cards.iter().filter(|tried| tried.is_due(today, days));
        due.count().saturating_sub(MAX_DUE)
    }

    pub fn finish(&mut self, step: Finished) {
        if self.day != step.day.0 {
            self.day = step.day.0;
            self.results.clear();
        }
        self.results.insert(step.activity, step.result);
        self.percent_done = step.percent_done;
    }

    pub fn forget(&mut self, card: &Card) {
        self.cards.retain(|tried| tried.card != *card);
    }

    /// Every exercise that is remembered, and whether the last try at it was wrong.
    pub fn cards(&self) -> impl Iterator<Item = (&Card, bool)> {
        self.cards.iter().map(|one| (&one.card, one.is_missed))
    }

    /// The exercises that are due today or in the next `days` days.
    pub fn due(&self, LocalDay(today): LocalDay, days: u64) -> impl Iterator<Item = &Card> {
        (self.cards.iter())
            .filter(move |tried| tried.is_due(today, days))
            .skip(self.backlog(today, days))
            .map(|tried| &tried.card)
    }

    /// How a step of today's training went, if it has been done.
    pub fn result(&self, today: LocalDay, activity: &str) -> Option<&str> {
        let result = self.results.get(activity).filter(|_| self.day == today.0);
        result.map(String::as_str)
    }

    /// How much of today's training is done.
    pub fn percent_done(&self, today: LocalDay) -> u32 {
        if self.day == today.0 {
            self.percent_done.min(100)
        } else {
            0
        }
    }
}

#[cfg(test)]
mod tests {
    use jiff::tz::{Offset, TimeZone};

    use super::*;

    fn tried(training: &mut Training, day: u64, is_right: bool) {
        tried_piece(training, 1, day, is_right);
    }

    fn tried_piece(training: &mut Training, piece: u32, day: u64, is_right: bool) {
        let file = "a".into();
        let source = Source::Game { file, piece };
        training.add(Try {
            card: Card {
                drill: Kind::Digging,
                source,
            },
            day: LocalDay(day),
            is_right,
        });
    }

    fn next_due(training: &Training, today: u64) -> Option<u64> {
        (today..100).find(|&day| training.due(LocalDay(day), 0).count() > 0)
    }

    #[test]
    fn a_miss_comes_back_at_growing_intervals_and_another_starts_them_again() {
        let mut training = Training::default();
        for (day, is_right, due) in [
            (0, true, None),
            (0, false, Some(1)),
            (0, true, Some(1)),
            (1, true, Some(4)),
            (2, true, Some(4)),
            (5, false, Some(6)),
            (6, true, Some(9)),
            (9, true, Some(18)),
            (18, true, Some(45)),
            (45, true, None),
        ] {
            tried(&mut training, day, is_right);
            assert_eq!(next_due(&training, day), due, "day {day}");
        }
    }

    #[test]
    fn a_player_who_misses_more_than_they_redo_has_only_their_latest_misses_due() {
        let mut training = Training::default();
        for day in 0..50 {
            for piece in 0..8 {
                tried_piece(&mut training, 8 * day + piece, day.into(), false);
            }
        }
        let due: Vec<_> = training.due(LocalDay(50), 0).collect();
        assert_eq!(due.len(), MAX_DUE);
        assert!(matches!(due[0].source, Source::Game { piece: 388, .. }));
        // Doing those must not bring the older ones back.
        for piece in 388..400 {
            tried_piece(&mut training, piece, 50, true);
        }
        assert_eq!(training.due(LocalDay(50), 0).count(), 0);
    }

    #[test]
    fn the_day_turns_at_local_midnight() {
        let day = |moment, hours| {
            let zone = TimeZone::fixed(Offset::from_hours(hours).unwrap());
            Timestamp::from_rfc3339(moment).unwrap().local_day(&zone).0
        };
        assert_eq!(day("2027-01-01T00:00:00-08:00", -8), 20_819);
        assert_eq!(day("2027-01-01T23:59:59-08:00", -8), 20_819);
        assert_eq!(day("2027-01-01T00:00:00+09:00", 9), 20_819);
        assert_eq!(day("2027-01-02T00:00:00+09:00", 9), 20_820);
    }

    #[test]
    fn an_exercise_that_was_missed_under_a_wrong_clock_is_due_now_and_then_as_usual() {
        let mut training = Training::default();
        tried(&mut training, 375, false);
        assert_eq!(training.due(LocalDay(10), 0).count(), 1);
        tried(&mut training, 10, true);
        let due_on = |day| training.due(LocalDay(day), 0).count();
        assert_eq!([10, 12, 13].map(due_on), [0, 0, 1]);
    }

    #[test]
    fn a_schedule_that_was_stored_in_utc_keeps_its_waits() {
        let stored = r#"{"cards":[{"day":20819,"drill":"pace","game":{"file":"a","piece":1},
            "is_missed":false,"wait":1}]}"#;
        let training: Training = serde_json::from_str(stored).unwrap();
        // In California it was still the evening of day 20,818.
        let due_on = |day| training.due(LocalDay(day), 0).count();
        assert_eq!([20_818, 20_821, 20_822].map(due_on), [0, 0, 1]);
    }

    #[test]
    fn each_day_has_its_own_work() {
        let mut training = Training::default();
        training.finish(Finished {
            day: LocalDay(7),
            activity: "live 1".into(),
            result: "scored 5".into(),
            percent_done: 20,
        });
        let results = [7, 8].map(|day| training.result(LocalDay(day), "live 1"));
        assert_eq!(results, [Some("scored 5"), None]);
        assert_eq!(training.percent_done(LocalDay(7)), 20);
        assert_eq!(training.percent_done(LocalDay(8)), 0);
    }
}
