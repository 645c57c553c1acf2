//! The review of a whole game, in which every piece is judged.

use std::collections::BTreeMap;

use super::{Finesse, Grade, Judgement, is_outside_event, judge};
use crate::engine::Placement;
use crate::formats::notes::Notes;
use crate::game::{GameState, TopOut, update};
use crate::timing::{History, TimedEvent};

/// One decision in a game: the position in which a piece was placed, and where it went.
#[derive(Clone, Debug)]
pub struct Moment {
    pub state: GameState,
    pub played: Placement,
}

impl Moment {
    /// For a piece counted from 0. Garbage that came while it fell is part of the position.
    pub fn of(history: &History, piece: usize) -> Option<Self> {
        let at_spawn = history.after(history.start_of(piece)).state;
        let (start, events) = since_well_cleared(at_spawn, history.events_of(piece));
        let events = || events.iter().map(|timed| timed.event);
        let end = events().fold(start.clone(), update);
        if end.pieces() <= start.pieces() {
            return None;
        }
        let played = Placement::from(end.last_landing()?);
        let from_outside = events().filter(|&event| is_outside_event(event));
        Some(Self {
            state: from_outside.fold(start, update),
            played,
        })
    }
}

/// The position that a piece was placed in, and its events from there. In zen, a hold that tops
/// out clears the well in the middle of a turn, and what came before has no bearing on the move.
fn since_well_cleared(at_spawn: GameState, events: &[TimedEvent]) -> (GameState, &[TimedEvent]) {
    if at_spawn.rules().top_out == TopOut::ClearsWell && !at_spawn.board().is_empty() {
        let mut state = at_spawn.clone();
        for (index, timed) in events.iter().enumerate() {
            state = update(state, timed.event);
            if state.board().is_empty() && state.pieces() == at_spawn.pieces() {
                return (state, &events[index + 1..]);
            }
        }
    }
    (at_spawn, events)
}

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
        let Moment { state, played } = Moment::of(history, piece)?;
        let at_spawn = history.after(history.start_of(piece)).state;
        Some(Self {
            piece,
            judgement: judge(&state, played),
            finesse: Finesse::of(&at_spawn, history.events_of(piece)),
        })
    }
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

    /// The bad habit that lost the most accuracy in all.
    pub fn costliest_habit(&self) -> Option<&'static str> {
        let mut losses = BTreeMap::new();
        for PieceReview { judgement, .. } in self.moves() {
            if let Some(habit) = judgement.reason.habit() {
                *losses.entry(habit).or_insert(0.0) += 100.0 - judgement.accuracy();
            }
        }
        losses
            .into_iter()
            .max_by(|(_, a), (_, b)| f64::total_cmp(a, b))
            .map(|(habit, _)| habit)
    }

    /// The totals that are stored beside the game.
    pub fn notes(&self) -> Notes {
        let accuracies = self.moves().map(|reviewed| reviewed.judgement.accuracy());
        let finesses = || {
            self.moves()
                .filter_map(|reviewed| reviewed.finesse.as_ref())
        };
        let keys = finesses().map(|finesse| finesse.keys as f64);
        let finesse_scores = finesses().map(|finesse| if finesse.is_fault() { 0.0 } else { 100.0 });
        let blunders = self
            .moves()
            .filter(|reviewed| reviewed.judgement.grade == Grade::Blunder);
        Notes {
            pieces: self.done() as u32,
            accuracy: rounded_mean(accuracies).unwrap_or(100.0),
            keys_a_piece: rounded_mean(keys).unwrap_or(0.0),
            finesse: rounded_mean(finesse_scores).unwrap_or(100.0),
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

/// The mean to two decimals, if there are any values.
fn rounded_mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let values: Vec<f64> = values.collect();
    if values.is_empty() {
        return None;
    }
    let sum: f64 = values.iter().sum();
    Some((100.0 * sum / values.len() as f64).round() / 100.0)
}
