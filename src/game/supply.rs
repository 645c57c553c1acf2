//! The pieces to come: a lazy, endless stream that is also a plain value.

use std::sync::Arc;

use super::{Orientation, Tetromino};
use crate::names::named;
use crate::rng::SeededRng;

named! {
    /// How the kind of each piece is chosen.
    pub(crate) enum Randomizer {
        Bag = "bag",
        Uniform = "uniform",
    }
}

/// Deals the chosen pieces first, then seeded ones for ever. To look ahead, iterate a clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PieceSupply {
    chosen: Arc<[Tetromino]>,
    dealt: usize,
    randomizer: Randomizer,
    orientations: &'static [Orientation],
    bag: [Tetromino; 7],
    rng: SeededRng,
}

impl PieceSupply {
    pub fn new(
        seed: u64,
        randomizer: Randomizer,
        orientations: &'static [Orientation],
        chosen: &[Tetromino],
    ) -> Self {
        Self {
            chosen: chosen.into(),
            dealt: 0,
            randomizer,
            orientations,
            bag: Tetromino::ALL,
            rng: SeededRng::new(seed),
        }
    }

    pub fn deal(&mut self) -> (Tetromino, Orientation) {
        let index = self.dealt;
        self.dealt += 1;
        if let Some(&kind) = self.chosen.get(index) {
            return (kind, Orientation::North);
        }
        let kind = match self.randomizer {
            Randomizer::Uniform => self.rng.pick(&Tetromino::ALL),
            Randomizer::Bag => {
                let place = (index - self.chosen.len()) % 7;
                if place == 0 {
                    self.rng.shuffle(&mut self.bag);
                }
                self.bag[place]
            }
        };
        (kind, self.rng.pick(self.orientations))
    }

    /// What a player who counts knows to be left in the bag after `ahead` more pieces.
    ///
    /// It is sorted, so that it gives away no order. `None` if the pieces there are not from bags.
    pub fn bag_after(&self, ahead: usize) -> Option<Vec<Tetromino>> {
        let from_bags = (self.dealt + ahead).checked_sub(self.chosen.len())?;
        let mut left: Vec<_> = self.clone().skip(ahead).take(7 - from_bags % 7).collect();
        left.sort();
        (self.randomizer == Randomizer::Bag).then_some(left)
    }
}

impl Iterator for PieceSupply {
    type Item = Tetromino;

    fn next(&mut self) -> Option<Tetromino> {
        Some(self.deal().0)
    }
}
