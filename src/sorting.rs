//! A stable sort that is compiled only once.
//!
//! The standard sorts are compiled again for each type of item and each closure, and the copies add
//! up to seconds of a player's first `cargo run`. Only the hottest loops call them directly.

use std::cmp::Ordering;

/// Gives slices a sort that is cheap to compile.
pub trait SortOn<T> {
    /// Sorts by a key, which is worked out once for each item. Equal items keep their order.
    fn sort_on<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> SortOn<T> for [T] {
    fn sort_on<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<K> = self.iter().map(key).collect();
        let swaps = swaps_to_sort(keys.len(), &|a, b| keys[a].cmp(&keys[b]));
        for (place, other) in swaps.into_iter().enumerate() {
            self.swap(place, other);
        }
    }
}

/// For each place in turn, the place that it must swap items with.
#[inline(never)]
fn swaps_to_sort(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    for place in 0..count {
        // An item that started before this place has been swapped on, perhaps several times.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::SortOn;

    proptest! {
        #[test]
        fn it_agrees_with_the_standard_stable_sort(mut items: Vec<u8>) {
            let mut expected = items.clone();
            expected.sort_by_key(|item| item % 8);
            items.sort_on(|item| item % 8);
            prop_assert_eq!(items, expected);
        }
    }
}
