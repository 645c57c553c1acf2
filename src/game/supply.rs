//! The pieces to come: a lazy, endless stream that is also a plain value.

use std::sync::Arc;

use super::{Orientation, Rules, Shuffle, Tetromino};
use crate::names::named;
use crate::rng::{Minstd, SeededRng};
use crate::sorting::SortOn;

/// A 7-bag holds one of each tetromino.
const BAG_SIZE: usize = Tetromino::ALL.len();

named! {
    /// How the kind of each piece is chosen.
    pub(crate) enum Randomizer {
        /// The 7-bag: all seven pieces in a random order, and then again.
        Bag = "bag",
        /// Each piece is chosen independently, with all seven equally likely.
        Uniform = "uniform",
    }
}

/// Deals the chosen pieces first, then seeded ones for ever. To look ahead, iterate a clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PieceSupply {
    /// The pieces from the setup's queue.
    chosen: Arc<[Tetromino]>,
    /// How many pieces have been dealt, chosen ones included.
    dealt: usize,
    randomizer: Randomizer,
    orientations: &'static [Orientation],
    /// The current bag, in the order that it is dealt.
    bag: [Tetromino; BAG_SIZE],
    shuffle: Shuffle,
    rng: SeededRng,
    /// Only TETR.IO's shuffles use this.
    tetrio_rng: Minstd,
}

impl PieceSupply {
    pub fn new(seed: u64, rules: &Rules, chosen: &[Tetromino]) -> Self {
        Self {
            chosen: chosen.into(),
            dealt: 0,
            randomizer: rules.randomizer,
            orientations: rules.orientations,
            bag: Tetromino::ALL,
            shuffle: rules.shuffle,
            rng: SeededRng::new(seed),
            tetrio_rng: Minstd::new(seed),
        }
    }

    /// The next piece, and the orientation in which it spawns.
    pub fn deal(&mut self) -> (Tetromino, Orientation) {
        let index = self.dealt;
        self.dealt += 1;
        if let Some(&kind) = self.chosen.get(index) {
            return (kind, Orientation::North);
        }
        let kind = match self.randomizer {
            Randomizer::Uniform => self.rng.pick(&Tetromino::ALL),
            Randomizer::Bag => {
                let index_in_bag = (index - self.chosen.len()) % BAG_SIZE;
                if index_in_bag == 0 {
                    self.refill_bag(index == self.chosen.len());
                }
                self.bag[index_in_bag]
            }
        };
        // This advances the RNG even if there is only one orientation. Stored games depend on that.
        let orientation = self.rng.pick(self.orientations);
        (kind, orientation)
    }

    fn refill_bag(&mut self, is_first: bool) {
        use Tetromino::{I, J, L, O, S, T, Z};
        if self.shuffle == Shuffle::Standard {
            return self.rng.shuffle(&mut self.bag);
        }
        self.bag = [Z, L, O, S, I, J, T];
        self.tetrio_rng.shuffle(&mut self.bag);
        if is_first && self.shuffle == Shuffle::TetrioNoSzo {
            while matches!(self.bag[0], S | Z | O) {
                self.bag.rotate_left(1);
            }
        }
    }

    /// What is left in the 7-bag after `ahead` more pieces, as a player who counts would know.
    ///
    /// It is sorted, so that it reveals no order. `None` if the pieces there are not from a bag.
    pub fn bag_after(&self, ahead: usize) -> Option<Vec<Tetromino>> {
        if self.randomizer != Randomizer::Bag {
            return None;
        }
        let dealt_from_bags = (self.dealt + ahead).checked_sub(self.chosen.len())?;
        let left_in_bag = BAG_SIZE - dealt_from_bags % BAG_SIZE;
        let mut pieces: Vec<_> = self.clone().skip(ahead).take(left_in_bag).collect();
        pieces.sort_on(|&kind| kind);
        Some(pieces)
    }
}

impl Iterator for PieceSupply {
    type Item = Tetromino;

    fn next(&mut self) -> Option<Tetromino> {
        let (kind, _) = self.deal();
        Some(kind)
    }
}
