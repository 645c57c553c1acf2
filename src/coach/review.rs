//! A whole game, judged piece by piece.

use std::collections::BTreeMap;

use super::{Finesse, Grade, Judgement, judge};
use crate::engine::Placement;
use crate::formats::notes::Notes;
use crate::game::{Event, GameState, update};
use crate::timing::History;

/// The position in which a piece was placed, and what became of it.
#[derive(Clone, Debug)]
pub struct Moment {
    pub state: GameState,
    pub played: Placement,
}

impl Moment {
    /// For a piece counted from 0. Garbage that came while it fell is part of the position.
    pub fn of(history: &History, piece: usize) -> Option<Self> {
        let start = history.after(history.start_of(piece)).state;
        let events = || history.events_of(piece).iter().map(|step| step.event);
        let end = events().fold(start.clone(), update);
        let played = end
            .last_landing()
            .filter(|_| end.pieces() > start.pieces())?
            .into();
        let state = events()
            .filter(|event| matches!(event, Event::Rise | Event::Attack(_)))
            .fold(start, update);
        Some(Self { state, played })
    }
}

/// All that the coach has to say of one piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reviewed {
    /// From 0.
    pub piece: usize,
    pub judgement: Judgement,
    pub finesse: Option<Finesse>,
}

impl Reviewed {
    /// No piece depends on another's review, so they can be done in any order, on any thread.
    pub fn of(history: &History, piece: usize) -> Option<Self> {
        let Moment { state, played } = Moment::of(history, piece)?;
        let finesse = Finesse::of(
            &history.after(history.start_of(piece)).state,
            history.events_of(piece),
        );
        Some(Self {
            piece,
            judgement: judge(&state, played),
            finesse,
        })
    }
}

/// The pieces reviewed so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Review(BTreeMap<usize, Reviewed>);

impl Review {
    pub fn add(&mut self, reviewed: Reviewed) {
        self.0.insert(reviewed.piece, reviewed);
    }

    pub fn get(&self, piece: usize) -> Option<&Reviewed> {
        self.0.get(&piece)
    }

    pub fn done(&self) -> usize {
        self.0.len()
    }

    pub fn moves(&self) -> impl DoubleEndedIterator<Item = &Reviewed> {
        self.0.values()
    }

    pub fn turning_points(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.moves()
            .filter(|reviewed| reviewed.judgement.grade.is_turning_point())
            .map(|reviewed| reviewed.piece)
    }

    /// The kind of fault that lost the most in all.
    pub fn costliest_habit(&self) -> Option<&'static str> {
        let mut losses = BTreeMap::new();
        for Reviewed { judgement, .. } in self.moves() {
            if let Some(habit) = judgement.reason.habit() {
                *losses.entry(habit).or_insert(0.0) += 100.0 - judgement.accuracy();
            }
        }
        losses
            .into_iter()
            .max_by(|(_, a), (_, b)| f64::total_cmp(a, b))
            .map(|(habit, _)| habit)
    }

    pub fn notes(&self) -> Notes {
        let finesse = || {
            self.moves()
                .filter_map(|reviewed| reviewed.finesse.as_ref())
        };
        let blunders = self
            .moves()
            .filter(|reviewed| reviewed.judgement.grade == Grade::Blunder);
        Notes {
            pieces: self.done() as u32,
            accuracy: mean(self.moves().map(|reviewed| reviewed.judgement.accuracy()))
                .unwrap_or(100.0),
            keys_a_piece: mean(finesse().map(|finesse| finesse.keys as f64)).unwrap_or(0.0),
            finesse: mean(finesse().map(|finesse| if finesse.is_fault() { 0.0 } else { 100.0 }))
                .unwrap_or(100.0),
            blunders: blunders.map(|reviewed| reviewed.piece as u32 + 1).collect(),
            mastered: Vec::new(),
        }
    }
}

impl FromIterator<Reviewed> for Review {
    fn from_iter<I: IntoIterator<Item = Reviewed>>(moves: I) -> Self {
        Self(
            moves
                .into_iter()
                .map(|reviewed| (reviewed.piece, reviewed))
                .collect(),
        )
    }
}

/// To two decimals.
fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (count, sum) = values.fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value));
    (count > 0.0).then(|| (100.0 * sum / count).round() / 100.0)
}
