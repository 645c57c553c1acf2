//! How often each habit occurs over many games, and what it costs.

use std::cmp::Reverse;

use super::{MIN_PIECES, ReviewedGame};
use crate::coach::{Habit, Review};
use crate::sorting::SortOn;

/// A move counts for no more than this loss, so that one top out does not outweigh a steady habit.
const MAX_COUNTED_LOSS: i32 = 1_000;

/// One habit over some games.
#[derive(Clone, Debug)]
pub struct HabitCount {
    pub habit: Habit,
    /// The moves that show the habit, starting with the costliest.
    pub cases: Vec<Occurrence>,
    /// The number of cases in 100 pieces.
    pub rate: f64,
    /// The points by which it lowered the accuracy of all the games.
    pub accuracy_lost: f64,
    /// The rate among players who are a step stronger, where that is known.
    pub stronger: Option<f64>,
    /// Compares the earlier half of the games with the later half.
    pub trend: Option<RateComparison>,
}

impl HabitCount {
    /// The total loss of its cases. Lost accuracy would be a poor measure, because it hardly
    /// distinguishes a mistake from a blunder.
    fn cost(&self) -> i32 {
        let losses = self.cases.iter().map(|case| case.loss);
        losses.map(|loss| loss.min(MAX_COUNTED_LOSS)).sum()
    }

    /// The rate among stronger players, if it is visibly below the player's.
    pub fn lower_rate(&self) -> Option<f64> {
        self.stronger.filter(|theirs| theirs + 0.1 <= self.rate)
    }
}

/// A move that shows a habit. The game and the piece both count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occurrence {
    pub game: usize,
    pub piece: usize,
    loss: i32,
}

/// A habit's rate per 100 pieces in each of two sets of games.
#[derive(Clone, Copy, Debug)]
pub struct RateComparison {
    pub rates: [f64; 2],
    /// Whether the rates differ by more than two standard errors, so probably not by luck.
    pub is_clear: bool,
}

impl RateComparison {
    /// Returns `None` unless both sets have enough reviewed pieces.
    pub fn new(habit: Habit, sets: [&[ReviewedGame]; 2]) -> Option<Self> {
        let [(cases, pieces), (other_cases, other_pieces)] = sets.map(|games| {
            let moves = || games.iter().flat_map(|game| game.review.moves());
            let cases = moves().filter(|one| one.judgement.habit() == Some(habit));
            (cases.count() as f64, moves().count() as f64)
        });
        let rates = [cases / pieces, other_cases / other_pieces];
        let pooled = (cases + other_cases) / (pieces + other_pieces);
        let error = (pooled / pieces + pooled / other_pieces).sqrt();
        (pieces.min(other_pieces) >= MIN_PIECES.into()).then(|| Self {
            rates: rates.map(|rate| 100.0 * rate),
            is_clear: (rates[0] - rates[1]).abs() > 2.0 * error,
        })
    }

    /// How the habit moves from the first set to the second.
    pub fn direction(self) -> &'static str {
        match self.rates {
            _ if !self.is_clear => "steady",
            [first, second] if second < first => "falling",
            _ => "rising",
        }
    }
}

/// Counts every habit that occurs in the reviews, and lists the costliest first.
pub fn habit_counts<'a>(reviews: impl IntoIterator<Item = &'a Review>) -> Vec<HabitCount> {
    let mut counts: Vec<HabitCount> = Vec::new();
    let mut pieces = 0;
    for (game, review) in reviews.into_iter().enumerate() {
        pieces += review.reviewed_pieces();
        for (reviewed, habit) in review.findings() {
            let known = counts.iter().position(|count| count.habit == habit);
            let index = known.unwrap_or_else(|| {
                counts.push(HabitCount {
                    habit,
                    cases: Vec::new(),
                    rate: 0.0,
                    accuracy_lost: 0.0,
                    stronger: None,
                    trend: None,
                });
                counts.len() - 1
            });
            let (piece, loss) = (reviewed.piece, reviewed.judgement.loss);
            counts[index].cases.push(Occurrence { game, piece, loss });
            counts[index].accuracy_lost += 100.0 - reviewed.judgement.accuracy();
        }
    }
    for count in &mut counts {
        count.cases.sort_on(|case| Reverse(case.loss));
        count.rate = 100.0 * count.cases.len() as f64 / pieces as f64;
        count.accuracy_lost /= pieces as f64;
    }
    counts.sort_on(|count| Reverse(count.cost()));
    counts
}
