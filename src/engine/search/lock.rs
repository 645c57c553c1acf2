//! The search's own model of a lock. A property test checks it against `update`.

use super::node::{Garbage, Node};
use crate::engine::{Field, Placement, Position};
use crate::game::{AttackContext, Clear, Streak};

/// What one placement does.
pub struct Lock {
    pub field: Field,
    pub clear: Clear,
    pub streak: Streak,
    /// The rows of attack, including any that cancel garbage.
    pub attack: u32,
    pub garbage: Garbage,
}

impl Lock {
    /// Locks a placement on `node`, which is `depth` pieces after `root`.
    #[inline(always)]
    pub fn new(placement: Placement, node: &Node, depth: usize, root: &Position) -> Self {
        let Placement { piece, spin } = placement;
        let rules = &root.rules;
        let filled = node.field.with_piece(piece);
        let (field, lines) = filled.cleared();
        let is_perfect = lines > 0 && field.is_empty() && node.garbage.risen == 0;
        let clear = Clear::new(piece.kind, spin, lines, is_perfect);
        let (streak, clear) = node.streak.after(clear, &rules.attack);

        let (attack, garbage) = if lines == 0 && node.garbage.waiting == 0 {
            (0, node.garbage)
        } else if lines == 0 {
            // Garbage that is on its way is taken to arrive before the second piece locks.
            let travelling = if depth == 0 {
                root.travelling_garbage
            } else {
                0
            };
            let arrived = root.waiting_garbage - travelling;
            let cap = arrived.min(rules.garbage.cap.into());
            (0, node.garbage.after_rise(cap as u8))
        } else {
            let full_rows = filled.full_rows();
            let circumstances = AttackContext {
                streak: node.streak,
                digs: full_rows & node.garbage.rows != 0,
                overtime: root.overtime,
            };
            let attack = rules.attack.attack(clear, circumstances);
            let opener_phase = root.opener_phase.after(depth as u32);
            (
                attack.rows(),
                node.garbage.after_clear(full_rows, attack, opener_phase),
            )
        };
        Self {
            field,
            clear,
            streak,
            attack,
            garbage,
        }
    }
}
