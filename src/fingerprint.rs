//! Fingerprints are 64-bit hashes of boards. A search uses them to skip boards that it has seen.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

/// 2^64 divided by the golden ratio, the usual multiplier for spreading bits.
const GOLDEN_RATIO: u128 = 0x9E37_79B9_7F4A_7C15;

/// Hashes a word, by multiplying it and combining the two halves of the product.
#[inline]
pub(crate) fn mix(word: u64) -> u64 {
    let product = u128::from(word) * GOLDEN_RATIO;
    product as u64 ^ (product >> 64) as u64
}

/// A set of fingerprints. They are well mixed already, so it does not hash them again.
pub(crate) type FingerprintSet = HashSet<u64, BuildHasherDefault<IdentityHasher>>;

/// A hasher that returns a `u64` key unchanged.
#[derive(Default)]
pub(crate) struct IdentityHasher(u64);

impl Hasher for IdentityHasher {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = mix(self.0 ^ u64::from(byte));
        }
    }

    fn write_u64(&mut self, fingerprint: u64) {
        self.0 = fingerprint;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
