//! A model of what people play: how likely a person is to choose each placement.
//!
//! It is a softmax over the moves. A move's *logit* is the weighted sum of its [`MoveFeatures`], in
//! hundredths, so a move whose logit is 100 higher is *e* times as likely. docs/coach.md says how
//! well that predicts real play.

use multiversion::multiversion;

use super::lock::Lock;
use super::node::{Garbage, Node};
use crate::engine::features::with_scan;
use crate::engine::shapes::SHAPES;
use crate::engine::{Placement, Position};
use crate::game::{HEIGHT, Orientation, QUAD, Spin, Tetromino, WIDTH};

/// The VS score of the player whom the weights describe before they are adjusted for strength.
const AVERAGE_SCORE: f64 = 80.0;
/// The range of VS scores that the model was fitted on. Other scores are clamped to it.
const MIN_SCORE: f64 = 30.0;
const MAX_SCORE: f64 = 280.0;
/// A player does not think of a move whose logit is more than this below the likeliest move's,
/// which makes it a twentieth as likely.
const MAX_LOGIT_GAP: i32 = 300;
/// Finding a move costs this share of that gap, where 100 is a row of attack.
const COST_PERCENT: i32 = 40;

/// Declares [`MoveFeatures`] and their weights from one list, so that the workshop can walk them.
macro_rules! move_features {
    ($($(#[$doc:meta])* $name:ident: $weights:expr,)*) => {
        /// What a person notices about a move. Each is a count, or 1 for yes.
        pub struct MoveFeatures {
            $($(#[$doc])* $name: i32,)*
        }

        /// Each feature's name, its weight for an average player, and what a unit of
        /// [strength](HumanModel::strength) adds to that. Fitted by `workshop person`.
        pub const MOVE_FEATURES: &[(&str, [i32; 2])] = &[$((stringify!($name), $weights),)*];

        impl MoveFeatures {
            /// In the order of [`MOVE_FEATURES`].
            #[inline]
            pub fn counts(&self) -> [i32; MOVE_FEATURES.len()] {
                [$(self.$name,)*]
            }
        }
    };
}

move_features! {
    /// The move takes a hold.
    holds: [-55, 56],
    /// It takes a quarter turn.
    turns: [-27, -4],
    /// It takes two turns, or a flip.
    flips: [-21, -5],
    /// It touches a wall, which is one long press.
    at_wall: [-55, 29],
    /// It takes a soft drop, and is not a spin.
    tucks: [-165, 1],
    /// It is a spin that clears nothing.
    idle_spin: [-207, 23],
    /// It is a mini spin that clears.
    mini_spin: [-313, 84],
    /// Each row that it lands above the floor.
    row: [-29, -1],
    /// Each side of its cells that touches a block, a wall or the floor.
    contacts: [67, -19],
    /// It makes a hole.
    covers: [-137, 68],
    /// Each hole that it adds, as a player counts them.
    gaps: [-79, -51],
    /// The next five are the [`Features`] of the board that it leaves.
    holes: [39, -5],
    rows_with_holes: [-56, 14],
    cover: [-23, -6],
    row_transitions: [-12, -19],
    bumps: [-4, 0],
    /// Each row of the stack and its waiting garbage over half the well.
    danger: [-28, 5],
    /// It leaves a T-slot.
    slot: [174, -34],
    /// Each row that the slot would clear.
    slot_lines: [74, 31],
    /// It leaves a slot, and a T is held or comes next.
    slot_with_t: [147, 35],
    /// Each row of danger, if it leaves a slot.
    slot_in_danger: [-9, -2],
    /// Each line of a clear that is not difficult.
    burns: [-92, 0],
    /// It is a quad. The weight is negative because `contacts` already overrates a quad.
    quad: [-346, 95],
    /// It continues a combo.
    combo: [148, -10],
    /// It is a perfect clear.
    perfect: [203, 86],
    /// It breaks the back-to-back chain.
    breaks: [-85, -72],
    /// It places a T with no difficult clear.
    wastes_t: [-120, -32],
    /// It leaves an I in hold.
    held_i: [222, -58],
}

/// The preferences of a player of some strength, as a weight for each of the [`MoveFeatures`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HumanModel([i32; MOVE_FEATURES.len()]);

impl HumanModel {
    pub fn with_versus_score(score: f64) -> Self {
        let strength = Self::strength(score);
        Self(std::array::from_fn(|index| {
            let (_, [average, growth]) = MOVE_FEATURES[index];
            average + (f64::from(growth) * strength).round() as i32
        }))
    }

    /// The same player, but with no eye for T-spin slots.
    pub fn without_t_spins(mut self) -> Self {
        for (weight, (name, _)) in self.0.iter_mut().zip(MOVE_FEATURES) {
            if name.starts_with("slot") || *name == "wastes_t" {
                *weight = 0;
            }
        }
        self
    }

    /// The model's input for a VS score. It is 0 for an average player.
    pub fn strength(versus_score: f64) -> f64 {
        (versus_score.clamp(MIN_SCORE, MAX_SCORE) / AVERAGE_SCORE).ln()
    }

    #[inline]
    pub fn logit(&self, features: &MoveFeatures) -> i32 {
        dot_product(&self.0, &features.counts())
    }

    /// The cost of finding a move whose logit is `gap` below the likeliest move's, or `None` if a
    /// player would not think of it.
    pub(super) fn cost_to_find(gap: i32) -> Option<i32> {
        (gap <= MAX_LOGIT_GAP).then_some(gap * COST_PERCENT / 100)
    }

    /// The amount by which a `gap` between two logits exceeds what a player would consider.
    pub fn implausibility(gap: i32) -> i32 {
        (gap - MAX_LOGIT_GAP).max(0)
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn dot_product(weights: &[i32; MOVE_FEATURES.len()], counts: &[i32; MOVE_FEATURES.len()]) -> i32 {
    let mut sum = 0;
    for index in 0..MOVE_FEATURES.len() {
        sum += weights[index] * counts[index];
    }
    sum
}

impl MoveFeatures {
    /// The features of one of the position's first moves.
    pub fn new(placement: Placement, position: &Position) -> Self {
        move_features(placement, &Node::root(position), 0, position)
    }
}

/// The features of a placement on `node`, which is `depth` pieces after `root`.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
#[inline(never)]
pub(super) fn move_features(
    placement: Placement,
    node: &Node,
    depth: usize,
    root: &Position,
) -> MoveFeatures {
    let Placement { piece, spin } = placement;
    let Lock {
        field,
        clear,
        streak,
        garbage,
        ..
    } = Lock::new(placement, node, depth, root);
    let (features, slot) = with_scan!(field, |scan| (
        scan.features(),
        scan.best_t_slot(&root.rules.movement)
    ));
    let next = root.queue.get(depth).copied();
    let held = node
        .hold
        .after(piece.kind, next)
        .and_then(|hold| hold.piece());
    let has_t = held == Some(Tetromino::T) || root.queue.get(depth + 1) == Some(&Tetromino::T);
    let gaps = field.roofed_gaps() as i32 - node.field.roofed_gaps() as i32;
    let danger = |height: i32, garbage: Garbage| {
        (height + i32::from(garbage.waiting + garbage.risen) - HEIGHT / 2).max(0)
    };

    let shape = &SHAPES[piece.kind as usize][piece.orientation as usize];
    let left = piece.at.x + shape.offset.x;
    let row = piece.at.y + shape.offset.y;
    let is_at_wall = left == 0 || left + shape.width == WIDTH;
    let mut contacts = 0;
    let mut is_under_roof = false;
    for cell in &shape.cells {
        let (x, y) = ((left + cell.x) as usize, row + cell.y);
        contacts += node.field.blocked_sides(x, y);
        is_under_roof |= node.field.0[x] >> y != 0;
    }
    let clears = clear.lines > 0;
    MoveFeatures {
        holds: (Some(piece.kind) != next).into(),
        turns: matches!(piece.orientation, Orientation::East | Orientation::West).into(),
        flips: (piece.orientation == Orientation::South).into(),
        at_wall: is_at_wall.into(),
        tucks: (is_under_roof && spin == Spin::None).into(),
        idle_spin: (spin != Spin::None && !clears).into(),
        mini_spin: (spin == Spin::Mini && clears).into(),
        row,
        contacts,
        covers: (gaps > 0).into(),
        gaps,
        holes: features.holes,
        rows_with_holes: features.rows_with_holes,
        cover: features.cover,
        row_transitions: features.row_transitions,
        bumps: features.bumps,
        danger: danger(features.height, garbage),
        slot: slot.is_some().into(),
        slot_lines: slot.map_or(0, |slot| slot.lines as i32),
        slot_with_t: (slot.is_some() && has_t).into(),
        slot_in_danger: slot.map_or(0, |_| danger(node.field.height(), node.garbage)),
        burns: if clear.is_difficult() {
            0
        } else {
            clear.lines as i32
        },
        quad: (clear.lines == QUAD).into(),
        combo: (clears && node.streak.clears_in_a_row > 0).into(),
        perfect: clear.perfect.into(),
        breaks: (node.streak.last_was_difficult() && !streak.last_was_difficult()).into(),
        wastes_t: (piece.kind == Tetromino::T && !clear.is_difficult()).into(),
        held_i: (held == Some(Tetromino::I)).into(),
    }
}
