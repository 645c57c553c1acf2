//! One state in the search, and the layers that keep the best of them.

use std::cmp::Reverse;

use crate::engine::dig::{DigWeights, GarbageDepths};
use crate::engine::field::without_rows;
use crate::engine::{Field, Hold, Position};
use crate::game::{Attack, Hazard, OpenerPhase, Streak};

/// More waiting garbage than this is counted as this much, so that it fits in a byte.
const MAX_WAITING_GARBAGE: u32 = 100;

/// The game after a line of play. It is kept small, since a search makes millions.
#[derive(Clone, Copy)]
pub struct Node {
    pub field: Field,
    pub streak: Streak,
    pub hold: Hold,
    pub garbage: Garbage,
    /// The move that the line starts with, as an index into [`Position::first_moves`].
    pub first_move: u16,
    /// The value of the locks so far.
    pub reward: i32,
    /// The reward, plus the value of this state.
    pub evaluation: i32,
    /// The order of discovery, which breaks ties the same way on every machine.
    pub serial: u32,
}

impl Node {
    /// The state before any move.
    pub fn root(position: &Position) -> Self {
        Self {
            field: position.field,
            streak: position.streak,
            hold: position.hold,
            garbage: Garbage {
                waiting: position.waiting_garbage.min(MAX_WAITING_GARBAGE) as u8,
                risen: 0,
                rows: position.garbage_rows,
            },
            first_move: 0,
            reward: 0,
            evaluation: 0,
            serial: 0,
        }
    }

    /// A key that sorts the best node first.
    #[inline]
    pub fn rank(&self) -> (Reverse<i32>, u32) {
        (Reverse(self.evaluation), self.serial)
    }

    /// A hash that is equal for transpositions: the same state, reached by different moves.
    pub fn fingerprint(&self) -> u64 {
        // The hold takes three bits: 0 to 6 for a tetromino, and 7 for none.
        let held = self.hold.piece().map_or(7, |kind| kind as u64);
        let streak = u64::from(self.streak.clears_in_a_row) << 24 ^ u64::from(self.streak.chain);
        self.field.fingerprint(streak << 3 | held)
    }
}

/// The rows of garbage. The holes of rows that have yet to rise cannot be seen, so those rows count
/// only as height.
#[derive(Clone, Copy)]
pub struct Garbage {
    pub waiting: u8,
    /// The rows that have risen during this line of play. They are not in the field.
    pub risen: u8,
    /// A bit for each row of the field that holds garbage.
    pub rows: u32,
}

impl Garbage {
    /// The garbage after a clear of `full_rows`, which are given as bits.
    ///
    /// An attack sends rows only once none are waiting, so the rows sent before the search began
    /// are all that the `opener_phase` needs to know.
    #[inline]
    pub fn after_clear(self, full_rows: u32, attack: Attack, opener_phase: OpenerPhase) -> Self {
        let mut waiting = u32::from(self.waiting);
        if waiting > 0 {
            for part in attack.0 {
                waiting -= opener_phase.cancelled(part, waiting);
            }
        }
        Self {
            waiting: waiting as u8,
            rows: without_rows(self.rows, full_rows),
            ..self
        }
    }

    /// The garbage after a lock that cleared nothing, and so let up to `cap` rows rise.
    #[inline]
    pub fn after_rise(self, cap: u8) -> Self {
        let rising = self.waiting.min(cap);
        Self {
            waiting: self.waiting - rising,
            risen: self.risen + rising,
            ..self
        }
    }

    /// How much garbage there is now, in a line of play from `root`.
    #[inline]
    pub fn depths(self, root: &Position) -> GarbageDepths {
        let in_field = self.in_field();
        let dug = root.garbage_rows.count_ones() - in_field;
        let to_goal = root.rows_to_dig.map(|rows| rows.saturating_sub(dug));
        let mut under_field = u32::from(self.waiting + self.risen);
        // In dig, new rows take the place of those that were dug.
        if let Hazard::Dig { shown, .. } = root.rules.hazard {
            let due = to_goal.unwrap_or(shown).min(shown);
            under_field += due.saturating_sub(in_field);
        }
        GarbageDepths {
            in_field,
            under_field,
            to_goal,
        }
    }

    /// The reward in dig for a lock that leaves `after`. Once the goal is reached, each further
    /// lock counts as a piece saved.
    #[inline]
    pub fn reward_for_digging(self, after: Self, root: &Position, weights: &DigWeights) -> i32 {
        if self.depths(root).to_goal == Some(0) {
            weights.piece()
        } else {
            weights.row * (self.in_field() - after.in_field()) as i32
        }
    }

    /// The number of rows in the field that hold garbage.
    #[inline]
    pub fn in_field(self) -> u32 {
        self.rows.count_ones()
    }
}

/// Collects the best `width` nodes of a layer, and some more.
///
/// It grows to twice the width and then drops its worse half, which is cheaper than a heap.
pub struct Layer {
    nodes: Vec<Node>,
    width: usize,
    /// The best evaluation that has been dropped. A node must beat it to be kept.
    cutoff: i32,
}

impl Layer {
    pub fn new(width: usize) -> Self {
        Self {
            nodes: Vec::with_capacity(2 * width),
            width,
            cutoff: i32::MIN,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Adds the node, if it is good enough.
    #[inline]
    pub fn offer(&mut self, node: Node) {
        if node.evaluation > self.cutoff {
            self.nodes.push(node);
            if self.nodes.len() == 2 * self.width {
                self.drop_worse_half();
            }
        }
    }

    fn drop_worse_half(&mut self) {
        let (_, best_dropped, _) = self
            .nodes
            .select_nth_unstable_by_key(self.width, Node::rank);
        self.cutoff = best_dropped.evaluation;
        self.nodes.truncate(self.width);
    }

    /// The nodes, best first.
    pub fn into_sorted(mut self) -> Vec<Node> {
        self.nodes.sort_unstable_by_key(Node::rank);
        self.nodes
    }
}
