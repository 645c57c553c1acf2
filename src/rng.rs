//! A seeded random number generator that gives the same results on every machine and in every
//! release.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// A seeded RNG. A clone makes the same choices as the original.
///
/// Stored games depend on every choice. `rand` may change how it maps bits to ranges and
/// shuffles, so only its raw generator is used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SeededRng(Xoshiro256PlusPlus);

impl SeededRng {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// One of many independent RNGs that derive from one seed. `number` says which.
    pub fn stream(seed: u64, number: u64) -> Self {
        Self::new(Self::new(seed).next_seed() ^ number)
    }

    /// The next 64 random bits, for use as the seed of something else.
    pub fn next_seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        // The 64 bits are a fraction from 0 to 1, so the product's high half is its whole part.
        let product = u128::from(self.0.next_u64()) * bound as u128;
        (product >> u64::BITS) as usize
    }

    /// One of the items, all equally likely. Panics if there are none.
    pub fn pick<T: Copy>(&mut self, from: &[T]) -> T {
        from[self.below(from.len())]
    }

    /// A Fisher-Yates shuffle.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// A seed from random bits, small enough to survive JSON readers that hold numbers as floats.
pub(crate) fn short_seed(bits: u64) -> u64 {
    bits >> (u64::BITS - f64::MANTISSA_DIGITS)
}
