//! One summary of many games: their figures, their habits, and the focus that follows from those.
//!
//! [`GameFacts`] need no search, so they are known at once. Accuracy and habits come from the
//! reviews, which may still be growing.

mod death;
mod habits;
mod reference;
mod speed;

#[cfg(test)]
mod tests;

use std::cmp::Reverse;

pub use death::{Death, is_safe};
pub use habits::{HabitCount, Occurrence, RateComparison, habit_counts};
#[cfg(feature = "workshop")]
pub use reference::BANDS;
pub use speed::{SpeedAdvice, stall_limit};

use super::{FinesseTotals, Opening, Review};
use crate::game::{Hazard, Status};
use crate::sorting::SortOn;
use crate::timing::{Figures, History};
use death::Ending;
use speed::PieceTimes;

/// With fewer pieces than this, a rate is mostly luck, so there is no focus and no comparison.
pub const MIN_PIECES: u32 = 150;
/// The number of habits that a report lists.
const LISTED_HABITS: usize = 5;

/// What a game's events say about it, with no search.
#[derive(Clone, Debug)]
pub struct GameFacts {
    pub status: Status,
    pub figures: Figures,
    pub opening: Option<Opening>,
    pub opponent_opening: Option<Opening>,
    piece_times: PieceTimes,
    /// `None` if the game was not lost. It is also `None` in combo, which always ends the same way.
    ending: Option<Ending>,
}

impl GameFacts {
    /// `status` is the stored result. The history alone can't give it, because the winner of a
    /// close round may have topped out too.
    pub fn new(history: &History, status: Status, opponent: Option<&History>) -> Self {
        let is_combo = history.state().rules().hazard == Hazard::FourWide;
        Self {
            status,
            figures: *history.figures(),
            opening: Opening::from_game(history),
            opponent_opening: opponent.and_then(Opening::from_game),
            piece_times: PieceTimes::new(history),
            ending: (status == Status::Lost && !is_combo).then(|| Ending::new(history)),
        }
    }
}

/// The two things that a summary needs to know about a game.
#[derive(Clone, Copy)]
pub struct ReviewedGame<'a> {
    pub facts: &'a GameFacts,
    pub review: &'a Review,
}

impl ReviewedGame<'_> {
    /// What ended it, if it was lost.
    pub fn death(self) -> Option<Death> {
        Some(Death::new(self.facts.ending?, self.review))
    }
}

/// What some games of one player add up to.
#[derive(Clone, Debug, Default)]
pub struct GamesSummary {
    /// The number of games that were lost.
    pub lost: usize,
    pub figures: Figures,
    /// The mean accuracy of the pieces that have been reviewed, if any have.
    pub accuracy: Option<f64>,
    pub finesse: FinesseTotals,
    /// Every habit that was found, the costliest first.
    pub habits: Vec<HabitCount>,
    pub speed: Option<SpeedAdvice>,
    /// Each opener with its number of games, the commonest first.
    pub openers: Vec<(&'static str, usize)>,
    /// Each cause of a loss with its number of games, the commonest first.
    pub deaths: Vec<(&'static str, usize)>,
}

impl GamesSummary {
    /// `games` are in the order of play.
    pub fn new(games: &[ReviewedGame]) -> Self {
        let facts = || games.iter().map(|game| game.facts);
        let (mut figures, mut piece_times) = (Figures::default(), PieceTimes::default());
        for game in facts() {
            figures.add(game.figures);
            piece_times.add(&game.piece_times);
        }
        let (mut finesse, mut accuracy, mut reviewed) = (FinesseTotals::default(), 0.0, 0.0);
        for one in games.iter().flat_map(|game| game.review.moves()) {
            finesse.add(one.finesse);
            accuracy += one.judgement.accuracy();
            reviewed += 1.0;
        }
        let mut habits = habit_counts(games.iter().map(|game| game.review));
        if figures.totals.pieces >= MIN_PIECES {
            let (earlier, later) = games.split_at(games.len() / 2);
            for count in &mut habits {
                count.stronger = reference::rate_of_stronger(count.habit, &figures);
                count.trend = RateComparison::new(count.habit, [earlier, later]);
            }
        }
        Self {
            lost: facts().filter(|game| game.status == Status::Lost).count(),
            figures,
            accuracy: (reviewed > 0.0).then(|| accuracy / reviewed),
            finesse,
            habits,
            speed: SpeedAdvice::new(&piece_times, finesse),
            openers: commonest_first(facts().filter_map(|game| Some(game.opening?.name))),
            deaths: commonest_first(games.iter().filter_map(|game| Some(game.death()?.cause()))),
        }
    }

    /// The few habits that a report lists, which always include the focus.
    pub fn listed_habits(&self) -> &[HabitCount] {
        &self.habits[..self.habits.len().min(LISTED_HABITS)]
    }

    /// The costliest habit that stronger players have less often, or else the costliest of all.
    pub fn habit_to_train(&self) -> Option<&HabitCount> {
        let mut listed = self.listed_habits().iter();
        let sets_apart = listed.find(|count| count.lower_rate().is_some());
        sets_apart.or(self.habits.first())
    }

    /// The habit to train, once there is enough play to be sure of it.
    pub fn focus(&self) -> Option<&HabitCount> {
        let is_sure = self.figures.totals.pieces >= MIN_PIECES;
        self.habit_to_train().filter(|_| is_sure)
    }

    /// The habit to work on, the evidence against it, and what to do differently.
    pub fn advice(&self) -> Option<String> {
        let Some(focus) = self.focus() else {
            let habit = self.habit_to_train()?.habit;
            return Some(format!(
                "So far, your costliest habit is {habit}. {}",
                habit.tip
            ));
        };
        let evidence = match focus.lower_rate() {
            Some(theirs) => format!("while players a step stronger do it {theirs:.1} times"),
            None => "and it costs you more than any other".into(),
        };
        let HabitCount { habit, rate, .. } = focus;
        Some(format!(
            "The habit to work on is {habit}. You do it {rate:.1} times in 100 pieces, {evidence}. {}",
            habit.tip
        ))
    }
}

/// Counts each value, and lists the commonest first. Ties keep the order in which they appeared.
pub fn commonest_first(values: impl Iterator<Item = &'static str>) -> Vec<(&'static str, usize)> {
    let mut counts: Vec<(&str, usize)> = Vec::new();
    for value in values {
        match counts.iter_mut().find(|(known, _)| *known == value) {
            Some((_, count)) => *count += 1,
            None => counts.push((value, 1)),
        }
    }
    counts.sort_on(|&(_, count)| Reverse(count));
    counts
}
