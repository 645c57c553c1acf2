//! Seeded random number generators that give the same results on every machine and in every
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

    /// Returns one of many independent RNGs that derive from `seed`. `number` chooses which.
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

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        fisher_yates(items, |bound| self.below(bound));
    }
}

/// Makes a seed from random bits. It is small enough for JSON readers that hold numbers as floats.
#[cfg(feature = "terminal")]
pub(crate) fn short_seed(bits: u64) -> u64 {
    bits >> (u64::BITS - f64::MANTISSA_DIGITS)
}

/// TETR.IO's generator, known as MINSTD. Its replays hold only a seed for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Minstd(u64);

impl Minstd {
    const MODULUS: u64 = 2_147_483_647;
    const MULTIPLIER: u64 = 16_807;

    pub fn new(seed: u64) -> Self {
        match seed % Self::MODULUS {
            // A state of zero would stay zero for ever.
            0 => Self(Self::MODULUS - 1),
            state => Self(state),
        }
    }

    /// A number from 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        self.0 = self.0 * Self::MULTIPLIER % Self::MODULUS;
        (self.0 - 1) as f64 / (Self::MODULUS - 1) as f64
    }

    /// A number in `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        (self.fraction() * bound as f64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        fisher_yates(items, |bound| self.below(bound));
    }
}

fn fisher_yates<T>(items: &mut [T], mut below: impl FnMut(usize) -> usize) {
    for last in (1..items.len()).rev() {
        items.swap(last, below(last + 1));
    }
}
