//! The review of a whole game, in which every piece is judged.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::futures::steps_wanted;
use super::summary::is_safe;
use super::{
    Advice, Case, Finding, Finesse, FinesseTotals, Grade, Habit, Judge, Judgement, Moment,
    Objective, Opening, Reason, Standard, Step,
};
use crate::engine::Placement;
use crate::formats::notes::Notes;
use crate::formats::text::hundredths;
use crate::game::{Setup, Status};
use crate::sorting::SortOn;
use crate::timing::History;

/// A move counts as part of a perfect clear that comes within this many pieces (eight lines).
const PERFECT_CLEAR_PIECES: usize = 20;
/// A review picks out at most this many key moments.
const KEY_MOMENTS: usize = 3;
/// Criticised moves that are fewer pieces apart than this are one moment.
const MOMENT_LENGTH: usize = 4;

/// The review of one piece: where it was placed, and how it was moved there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PieceReview {
    /// Its number in the game, from 0.
    pub piece: usize,
    pub judgement: Judgement,
    pub finesse: Option<Finesse>,
    /// Whether it is a mistake or a blunder that the player never recovered from.
    pub is_decisive: bool,
}

impl PieceReview {
    /// No piece depends on another's review, so they can be done in any order, on any thread.
    pub fn new(history: &History, piece: usize) -> Option<Self> {
        Self::by_standard(Standard::new(history.figures()), history, piece)
    }

    pub fn by_standard(standard: Standard, history: &History, piece: usize) -> Option<Self> {
        let at_spawn = history.at_start_of(piece);
        let own = Moment::steps(history, piece, steps_wanted(&at_spawn.state));
        let played = own.first()?.placement;
        let judgement = if Opening::name_at(history, piece).is_some() {
            Judgement::sound(played, Reason::Opener)
        } else if history.has_perfect_clear(piece..piece + PERFECT_CLEAR_PIECES) {
            Judgement::sound(played, Reason::PerfectClear)
        } else {
            judge(&own, standard, Standard::new(&at_spawn.figures))
        };
        let is_fatal = |finding: &Finding| !recovers(history, piece + finding.line.len());
        Some(Self {
            piece,
            is_decisive: judgement.grade().is_mistake_or_blunder()
                && judgement.finding().is_some_and(is_fatal),
            judgement,
            finesse: Finesse::judge(&at_spawn.state, history.events_of(piece)),
        })
    }

    /// The two lines that a criticism compares. Returns `None` if the move is sound.
    pub fn lines(&self, history: &History) -> Option<ComparedLines> {
        let finding = self.judgement.finding()?;
        let played = Moment::steps(history, self.piece, finding.own_line.len());
        let start = &played.first()?.before;
        let footprint = |one: &Placement| one.piece.footprint();
        Some(ComparedLines {
            own: Step::along(&finding.own_line, start),
            coach: Step::along(&finding.line, start),
            was_played: (Step::to_line(&played).iter().map(footprint))
                .eq(finding.own_line.iter().map(footprint)),
        })
    }

    /// Puts the verdict into words, with the cells that they are about.
    pub fn advice(&self, history: &History, objective: Objective) -> Advice {
        self.criticism(history, objective)
            .unwrap_or_else(|| Advice {
                text: self.judgement.remark().into(),
                marks: Vec::new(),
            })
    }

    fn criticism(&self, history: &History, objective: Objective) -> Option<Advice> {
        let lines = self.lines(history)?;
        let case = Case::new(&lines.own, &lines.coach)?;
        let habit = self.judgement.habit();
        let by_habit = habit.and_then(|habit| (habit.detect)(&case));
        let mut advice = by_habit.unwrap_or_else(|| case.compare(objective));
        if let Some(warning) = case.top_out() {
            advice.text = format!("{warning} {}", advice.text);
        }
        Some(advice)
    }
}

/// Judges a move by the whole game's `standard`. A hint given at the time would have used the
/// standard `so_far`, and the move that it would have shown is never criticised.
fn judge(steps: &[Step], standard: Standard, so_far: Standard) -> Judgement {
    let first = &steps[0];
    // A beginner who tries a T-spin is judged by a coach who knows what the overhang is for.
    let standard = if first.goes_for_t_spin() {
        Standard::Experienced
    } else {
        standard
    };
    let judgement = Judge::new(&first.before, standard).judge(steps);
    let was_hinted = || {
        let hint = Judge::new(&first.before, so_far).best();
        hint.is_some_and(|hint| hint.is_same_as(first.placement))
    };
    if so_far != standard && !judgement.grade().is_sound() && was_hinted() {
        return Judgement::sound(first.placement, Reason::Sound);
    }
    judgement
}

/// Whether the game was not lost, or was safe at some time from this piece on.
fn recovers(history: &History, piece: usize) -> bool {
    let mut later = (piece..history.pieces()).map(|piece| history.at_start_of(piece));
    history.state().status() != Status::Lost || later.any(|game| is_safe(&game.state))
}

/// The best line after the player's move, and the line after the coach's.
#[derive(Clone, Debug)]
pub struct ComparedLines {
    /// The line after the player's move. It is shorter than the coach's only if it loses the game.
    pub own: Vec<Step>,
    /// Whether `own` is also what the player really went on to do.
    pub was_played: bool,
    pub coach: Vec<Step>,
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
    pub fn reviewed_pieces(&self) -> usize {
        self.0.len()
    }

    /// The reviewed pieces in the order of play.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = &PieceReview> {
        self.0.values()
    }

    /// The numbers of the pieces that were mistakes or blunders.
    pub fn mistakes(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.moves()
            .filter(|reviewed| reviewed.judgement.grade().is_mistake_or_blunder())
            .map(|reviewed| reviewed.piece)
    }

    /// Each criticised move that has a habit, with that habit.
    pub fn findings(&self) -> impl Iterator<Item = (&PieceReview, Habit)> {
        self.moves()
            .filter_map(|one| Some((one, one.judgement.habit()?)))
    }

    /// The numbers of the few pieces that have the most to teach. Only moves with a habit qualify.
    /// Those that lost the game come first, and then the costliest.
    pub fn key_moments(&self) -> Vec<usize> {
        let mut criticised: Vec<_> = self.findings().map(|(reviewed, _)| reviewed).collect();
        criticised.sort_on(|reviewed| Reverse((reviewed.is_decisive, reviewed.judgement.loss)));
        let mut moments: Vec<usize> = Vec::new();
        for PieceReview { piece, .. } in criticised {
            let is_apart = |other: &usize| other.abs_diff(*piece) >= MOMENT_LENGTH;
            if moments.len() < KEY_MOMENTS && moments.iter().all(is_apart) {
                moments.push(*piece);
            }
        }
        moments
    }

    /// The habit whose moves lost the most altogether.
    pub fn costliest_habit(&self) -> Option<Habit> {
        Some(super::summary::habit_counts([self]).first()?.habit)
    }

    /// The mean accuracy of the reviewed pieces, from 0 to 100. An empty review scores 100.
    pub fn accuracy(&self) -> f64 {
        let sum: f64 = self.moves().map(|one| one.judgement.accuracy()).sum();
        match self.reviewed_pieces() {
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

    /// The short summary that lists of games read instead of the whole review.
    pub fn notes(&self) -> Notes {
        let blunders = self
            .moves()
            .filter(|reviewed| reviewed.judgement.grade() == Grade::Blunder);
        Notes {
            pieces: self.reviewed_pieces() as u32,
            accuracy: hundredths(self.accuracy()),
            blunders: blunders.map(|reviewed| reviewed.piece as u32 + 1).collect(),
            mastered: Vec::new(),
        }
    }
}

impl FromIterator<PieceReview> for Review {
    fn from_iter<I: IntoIterator<Item = PieceReview>>(moves: I) -> Self {
        Self(moves.into_iter().map(|one| (one.piece, one)).collect())
    }
}

/// A game can't be reviewed if the player couldn't see the board that the coach sees.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("its stack was invisible, so the coach cannot judge its moves")]
pub struct Unreviewable;

/// Call this before starting any review.
pub fn check_reviewable(setup: &Setup) -> Result<(), Unreviewable> {
    if setup.custom.invisible {
        return Err(Unreviewable);
    }
    Ok(())
}
