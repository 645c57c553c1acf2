//! A lesson's short real game, which deals other pieces each time.

use super::puzzle::Puzzle;
use crate::coach::exercise::{Exercise, ExerciseClock};
use crate::engine::Placement;
use crate::game::{GameState, Tetromino};
use crate::rng::SeededRng;

const BAG: usize = Tetromino::ALL.len();
/// If this many shuffles in a row cannot build a shape, the written order is dealt.
const MAX_SHUFFLES: usize = 200;

/// A game as it is written, with one order of pieces and a solution for that order.
#[derive(Debug)]
pub struct ShortGame {
    pub example: Puzzle,
    pub shuffle: Shuffle,
}

/// How the pieces of a game change from one try to the next. Each stays in its bag of seven.
#[derive(Clone, Copy, Debug)]
pub enum Shuffle {
    /// This many of the first pieces stay where they are, since the lesson depends on them.
    After(usize),
    /// Any order is dealt from which the example's shape can be built.
    SameShape,
}

impl ShortGame {
    /// The game with the written pieces, and with their solution.
    pub fn example(&self) -> Exercise {
        with_clock(self.example.exercise())
    }

    /// The game with the pieces that a seed gives. It has no solution.
    pub fn shuffled(&self, seed: u64) -> Exercise {
        let mut rng = SeededRng::new(seed);
        let mut deal = |kept: usize| {
            let mut queue = self.example.queue();
            for (index, bag) in queue.chunks_mut(BAG).enumerate() {
                rng.shuffle(&mut bag[if index == 0 { kept } else { 0 }..]);
            }
            with_clock(self.example.unsolved(queue, seed))
        };
        match self.shuffle {
            Shuffle::After(kept) => deal(kept),
            Shuffle::SameShape => {
                let example = self.example();
                (0..MAX_SHUFFLES)
                    .map(|_| deal(0))
                    .find(|game| can_build(&game.start.state, example.solution()))
                    .unwrap_or(example)
            }
        }
    }
}

fn with_clock(exercise: Exercise) -> Exercise {
    Exercise {
        clock: Some(ExerciseClock { limit: None }),
        ..exercise
    }
}

/// Whether the moves can be made in some order, with the last one last, since that clears lines.
pub(super) fn can_build(state: &GameState, moves: &[Placement]) -> bool {
    let choices = moves.len().saturating_sub(1).max(1);
    moves.is_empty()
        || (0..choices).any(|index| {
            let mut rest = moves.to_vec();
            let next = rest.remove(index).played(state);
            next.is_some_and(|next| can_build(&next, &rest))
        })
}
