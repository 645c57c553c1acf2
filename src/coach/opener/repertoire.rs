//! The openers that a sparring partner plays, and its next move in one.

use std::cmp::Reverse;

use super::book::Opener;
use super::finish::Hand;
use super::opening::Opening;
use super::plan::{BAG, MAX_PIECES, Plan};
use super::progress::PlanProgress;
use super::start::{Start, garbage_rows, raised};
use crate::engine::Placement;
use crate::game::GameState;
use crate::rng::SeededRng;
use crate::sorting::SortOn;
use crate::timing::History;

/// With this many rows of garbage risen or waiting, a player gives up the opener and defends.
const MAX_GARBAGE: u32 = 8;

/// An opener's name, and whether it is built as its mirror image.
type Choice = (&'static str, bool);

/// How somebody starts their rounds. The default is to play no opener.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Repertoire {
    /// The opener of each round that they played, if it had one.
    rounds: Vec<Option<Choice>>,
}

impl Repertoire {
    pub fn from_rounds(openings: impl Iterator<Item = Option<Opening>>) -> Self {
        let choice = |opening: Opening| (opening.name, opening.is_mirrored);
        Self {
            rounds: openings.map(|opening| opening.map(choice)).collect(),
        }
    }

    /// Plays this opener whenever the pieces allow it.
    pub fn only(name: &'static str) -> Self {
        Self {
            rounds: vec![Some((name, false))],
        }
    }

    /// The opener that is played most.
    pub fn favourite(&self) -> Option<&'static str> {
        let names = || self.rounds.iter().flatten().map(|&(name, _)| name);
        names().max_by_key(|&name| names().filter(|&other| other == name).count())
    }

    /// The book's move for the active piece, as long as the round has kept to one of these openers.
    /// It goes only by the pieces that a player can see or deduce.
    pub fn book_move(&self, round: &History) -> Option<Placement> {
        let state = round.state();
        let garbage = garbage_rows(state);
        if round.pieces() >= MAX_PIECES || garbage as u32 + state.waiting_garbage() >= MAX_GARBAGE {
            return None;
        }
        let plans = self.plans(&round.after(0).state);
        let moves = Start::at(round, 0)?.moves;
        if moves.len() < round.pieces() {
            return None;
        }
        let follow = |plan| {
            (moves.iter()).try_fold(PlanProgress::start(plan), |progress, &placement| {
                progress.after(placement, &state.rules().movement)
            })
        };
        let hand = Hand::new(state, BAG - 1);
        let mut ways = plans.iter().filter_map(follow);
        let next = ways.find_map(|way| hand.line(way)?.first().copied())?;
        Some(raised(next, garbage))
    }

    /// One of the real rounds is drawn as the model, by the first bag. If that had an opener, it
    /// is tried first, and the others stand in when the bag does not allow it.
    fn plans(&self, start: &GameState) -> Vec<Plan> {
        let bag = start.pieces_in_view(BAG - 1);
        let seed = bag.iter().fold(0, |seed, &kind| seed * BAG + kind as usize);
        let mut rounds = self.rounds.clone();
        SeededRng::new(seed as u64).shuffle(&mut rounds);
        let mut plans = Vec::new();
        if rounds.first().is_none_or(Option::is_none) {
            return plans;
        }
        let mut book = Opener::all();
        for (name, is_mirrored) in rounds.into_iter().flatten() {
            if let Some(place) = book.iter().position(|opener| opener.name == name) {
                let mut more = book.swap_remove(place).plans();
                more.sort_on(|plan| Reverse((plan.is_mirrored == is_mirrored, plan.is_longest)));
                plans.extend(more);
            }
        }
        plans
    }
}
