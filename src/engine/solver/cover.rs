//! Chooses a few solutions that together cover every solvable order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Solution;

/// The indices of the chosen solutions, in order. None can be left out, though fewer may exist:
/// finding the fewest is the set cover problem, and this is its usual greedy answer.
pub fn small_cover(solutions: &[Solution], order_count: usize) -> Vec<usize> {
    let orders_of = |index: usize| solutions[index].served.iter().cloned().flatten();
    let mut times_served = vec![0_u32; order_count];
    let mut chosen = Vec::new();

    // A solution's gain can only fall, so it is counted again only when it reaches the top.
    let mut by_gain: BinaryHeap<_> = (0..solutions.len())
        .map(|index| (solutions[index].orders(), Reverse(index)))
        .collect();
    while let Some((old_gain, Reverse(index))) = by_gain.pop() {
        let gain = orders_of(index)
            .filter(|&order| times_served[order] == 0)
            .count();
        if gain == old_gain {
            chosen.push(index);
            for order in orders_of(index) {
                times_served[order] += 1;
            }
        } else if gain > 0 {
            by_gain.push((gain, Reverse(index)));
        }
    }

    // Later choices can make an earlier one needless.
    chosen.retain(|&index| {
        let is_needed = orders_of(index).any(|order| times_served[order] == 1);
        if !is_needed {
            for order in orders_of(index) {
                times_served[order] -= 1;
            }
        }
        is_needed
    });
    chosen.sort_unstable();
    chosen
}
