//! The review of a whole game, in which every piece is judged.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::futures::steps_wanted;
use super::{
    Finesse, FinesseTotals, Grade, Habit, Judge, Judgement, Moment, Opening, Reason, Step,
};
use crate::formats::notes::Notes;
use crate::formats::text::hundredths;
use crate::game::Setup;
use crate::names::Named;
use crate::timing::History;

/// A move is part of a perfect clear that comes within so many pieces: enough for eight lines.
const PERFECT_CLEAR_PIECES: usize = 20;
/// The number of moments that a review opens on.
const KEY_MOMENTS: usize = 3;
/// Criticised moves that are fewer pieces apart than this are one moment.
const MOMENT_LENGTH: usize = 4;

/// The review of one piece: where it was placed, and how it was moved there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceReview {
    /// Its number in the game, from 0.
    pub piece: usize,
    pub judgement: Judgement,
    pub finesse: Option<Finesse>,
}

impl PieceReview {
    /// No piece depends on another's review, so they can be done in any order, on any thread.
    pub fn of(history: &History, piece: usize) -> Option<Self> {
        let at_spawn = history.after(history.start_of(piece)).state;
        let own = Moment::steps(history, piece, steps_wanted(&at_spawn));
        let first = own.first()?;
        let judgement = if let Some(name) = Opening::name_at(history, piece) {
            Judgement::sound(first.placement, Reason::Opener(name))
        } else if history.has_perfect_clear(piece..piece + PERFECT_CLEAR_PIECES) {
            Judgement::sound(first.placement, Reason::LedToPerfectClear)
        } else {
            Judge::new(&first.before).judge(&own)
        };
        Some(Self {
            piece,
            judgement,
            finesse: Finesse::of(&at_spawn, history.events_of(piece)),
        })
    }

    /// The two lines that a criticism compares. `None` if the move is sound.
    pub fn lines(&self, history: &History) -> Option<Lines> {
        let Judgement { line, sequel, .. } = &self.judgement;
        let played = Moment::steps(history, self.piece, line.len());
        let start = &played.first()?.before;
        let engine = Step::along(line, start);
        let (mut own, source) = match Step::along(sequel, start) {
            best_after if best_after.is_empty() => (played, Source::Game),
            best_after => (best_after, Source::Engine),
        };
        own.truncate(engine.len());
        Some(Lines {
            own,
            source,
            engine,
        })
    }
}

/// The line after the player's move, and the line after the engine's.
#[derive(Clone, Debug)]
pub struct Lines {
    /// It is shorter than the other only if it loses.
    pub own: Vec<Step>,
    pub source: Source,
    pub engine: Vec<Step>,
}

/// Where the moves after the player's come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// They are what the player went on to do.
    Game,
    /// The game stopped, so they are the best that the engine finds.
    Engine,
}

/// The pieces of a game that have been reviewed so far, by their numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Review(BTreeMap<usize, PieceReview>);

impl Review {
    pub fn add(&mut self, reviewed: PieceReview) {
        self.0.insert(reviewed.piece, reviewed);
    }

    pub fn get(&self, piece: usize) -> Option<&PieceReview> {
        self.0.get(&piece)
    }

    /// How many pieces have been reviewed.
    pub fn done(&self) -> usize {
        self.0.len()
    }

    /// The reviewed pieces in the order of play.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = &PieceReview> {
        self.0.values()
    }

    /// The numbers of the pieces that were mistakes or blunders.
    pub fn turning_points(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.moves()
            .filter(|reviewed| reviewed.judgement.grade.is_turning_point())
            .map(|reviewed| reviewed.piece)
    }

    /// The numbers of the few criticised pieces that cost most, the worst first.
    pub fn key_moments(&self) -> Vec<usize> {
        let mut criticised: Vec<_> = self
            .moves()
            .filter(|reviewed| !reviewed.judgement.grade.is_sound())
            .collect();
        criticised.sort_by_key(|reviewed| Reverse(reviewed.judgement.loss));
        let mut moments: Vec<usize> = Vec::new();
        for PieceReview { piece, .. } in criticised {
            if moments.len() < KEY_MOMENTS
                && moments
                    .iter()
                    .all(|other| other.abs_diff(*piece) >= MOMENT_LENGTH)
            {
                moments.push(*piece);
            }
        }
        moments
    }

    /// The accuracy that each habit lost in all.
    pub fn habit_costs(&self) -> BTreeMap<Habit, f64> {
        let mut costs = BTreeMap::new();
        for PieceReview { judgement, .. } in self.moves() {
            if let Some(habit) = judgement.reason.habit() {
                *costs.entry(habit).or_insert(0.0) += 100.0 - judgement.accuracy();
            }
        }
        costs
    }

    /// The name of the habit that lost the most.
    pub fn costliest_habit(&self) -> Option<&'static str> {
        self.habit_costs()
            .into_iter()
            .max_by(|(_, a), (_, b)| f64::total_cmp(a, b))
            .map(|(habit, _)| habit.name())
    }

    /// The mean over the pieces, from 0 to 100. Where nothing was placed, nothing was wrong.
    pub fn accuracy(&self) -> f64 {
        let sum: f64 = self.moves().map(|one| one.judgement.accuracy()).sum();
        match self.done() {
            0 => 100.0,
            pieces => sum / pieces as f64,
        }
    }

    pub fn finesse(&self) -> FinesseTotals {
        let mut totals = FinesseTotals::default();
        for reviewed in self.moves() {
            totals.add(reviewed.finesse);
        }
        totals
    }

    /// What is stored beside the game.
    pub fn notes(&self) -> Notes {
        let blunders = self
            .moves()
            .filter(|reviewed| reviewed.judgement.grade == Grade::Blunder);
        Notes {
            pieces: self.done() as u32,
            accuracy: hundredths(self.accuracy()),
            blunders: blunders.map(|reviewed| reviewed.piece as u32 + 1).collect(),
            mastered: Vec::new(),
        }
    }
}

impl FromIterator<PieceReview> for Review {
    fn from_iter<I: IntoIterator<Item = PieceReview>>(moves: I) -> Self {
        let mut review = Self::default();
        for reviewed in moves {
            review.add(reviewed);
        }
        review
    }
}

/// Why a game has no review: grades would take it that the player saw what the coach sees.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("its stack was invisible, so the coach cannot judge its moves")]
pub struct Unreviewable;

/// Every way into a review asks this first.
pub fn check_reviewable(setup: &Setup) -> Result<(), Unreviewable> {
    if setup.custom.invisible {
        return Err(Unreviewable);
    }
    Ok(())
}
