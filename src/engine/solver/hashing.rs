//! Quick maps and sets for the solver's keys. The standard hasher guards against keys that are
//! chosen to collide, and is several times slower.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};

use crate::fingerprint::mix;

/// A map that hashes with [`MixingHasher`].
pub type FastMap<K, V> = HashMap<K, V, BuildHasherDefault<MixingHasher>>;
/// A set that hashes with [`MixingHasher`].
pub type FastSet<K> = HashSet<K, BuildHasherDefault<MixingHasher>>;

/// A hasher that applies [`mix`] to each word of a key.
#[derive(Default)]
pub struct MixingHasher(u64);

impl Hasher for MixingHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(size_of::<u64>()) {
            let mut word = [0; size_of::<u64>()];
            word[..chunk.len()].copy_from_slice(chunk);
            self.0 = mix(self.0 ^ u64::from_le_bytes(word));
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
