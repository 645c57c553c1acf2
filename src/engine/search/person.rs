//! A model of what people play: how likely a person is to choose each placement.
//!
//! A move's *appeal* is the sum of its [`Traits`], each multiplied by a weight. A move with 100
//! more appeal than another is *e* times as likely. docs/coach.md says how well that foretells real
//! play.

use multiversion::multiversion;

use super::lock::Lock;
use super::node::{Garbage, Node};
use crate::engine::features::with_scan;
use crate::engine::shapes::SHAPES;
use crate::engine::{Placement, Position};
use crate::game::{HEIGHT, Orientation, QUAD, Spin, Tetromino, WIDTH};

/// The VS score of the player whom the weights describe before they are adjusted for strength.
const MIDDLING: f64 = 80.0;
/// The range of the players that the model was fitted on. It says nothing of others.
const WEAKEST: f64 = 30.0;
const STRONGEST: f64 = 280.0;
/// A move with this much less appeal than the favourite, a twentieth as likely, is not thought of.
const OUT_OF_MIND: i32 = 300;
/// Finding a move costs this share of the appeal that it lacks, where 100 is a row of attack.
const EFFORT_PERCENT: i32 = 40;

/// Declares [`Traits`] and their weights from one list, so that the workshop can walk them.
macro_rules! traits {
    ($($(#[$doc:meta])* $name:ident: $weights:expr,)*) => {
        /// What a person notices about a move. Each is a count, or 1 for yes.
        pub struct Traits {
            $($(#[$doc])* $name: i32,)*
        }

        /// Each trait's name, its weight for a middling player, and what a unit of
        /// [strength](Person::strength) adds to that. Fitted by `workshop person`.
        pub const TRAITS: &[(&str, [i32; 2])] = &[$((stringify!($name), $weights),)*];

        impl Traits {
            /// In the order of [`TRAITS`].
            #[inline]
            pub fn counts(&self) -> [i32; TRAITS.len()] {
                [$(self.$name,)*]
            }
        }
    };
}

traits! {
    /// It takes a hold.
    holds: [-55, 56],
    /// It takes a quarter turn.
    turns: [-27, -4],
    /// It takes two turns, or a flip.
    flips: [-21, -5],
    /// It touches a wall, which is one long press.
    at_wall: [-55, 29],
    /// It takes a soft drop, and is no spin.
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
    /// Each hole, as a player counts them.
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
    /// A T is at hand for the slot.
    slot_with_t: [147, 35],
    /// Each row of danger, if it leaves a slot.
    slot_in_danger: [-9, -2],
    /// Each line of a clear that is not difficult.
    burns: [-92, 0],
    /// It is a quad. The contacts overrate one.
    quad: [-346, 95],
    /// It goes on with a combo.
    combo: [148, -10],
    /// It is a perfect clear.
    perfect: [203, 86],
    /// It breaks the back-to-back chain.
    breaks: [-85, -72],
    /// It places a T with no difficult clear.
    wastes_t: [-120, -32],
    /// It leaves an I in hold.
    spare_i: [222, -58],
}

/// The taste in moves of a player of some strength: a weight for each of the [`Traits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Person([i32; TRAITS.len()]);

impl Person {
    pub fn with_versus_score(score: f64) -> Self {
        let strength = Self::strength(score);
        Self(std::array::from_fn(|index| {
            let (_, [middling, growth]) = TRAITS[index];
            middling + (f64::from(growth) * strength).round() as i32
        }))
    }

    /// The same player, but with no eye for T-spin slots.
    pub fn without_t_spins(mut self) -> Self {
        for (weight, (name, _)) in self.0.iter_mut().zip(TRAITS) {
            if name.starts_with("slot") || *name == "wastes_t" {
                *weight = 0;
            }
        }
        self
    }

    /// The model's input for a VS score. It is 0 for a middling player.
    pub fn strength(versus_score: f64) -> f64 {
        (versus_score.clamp(WEAKEST, STRONGEST) / MIDDLING).ln()
    }

    #[inline]
    pub fn appeal(&self, traits: &Traits) -> i32 {
        dot_product(&self.0, &traits.counts())
    }

    /// What it costs to find a move with so much less appeal than the favourite, if it is found.
    pub(super) fn effort(shortfall: i32) -> Option<i32> {
        (shortfall <= OUT_OF_MIND).then_some(shortfall * EFFORT_PERCENT / 100)
    }

    /// How far out of mind a move with so much less appeal than another is.
    pub fn oddness(shortfall: i32) -> i32 {
        (shortfall - OUT_OF_MIND).max(0)
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn dot_product(weights: &[i32; TRAITS.len()], counts: &[i32; TRAITS.len()]) -> i32 {
    let mut sum = 0;
    for index in 0..TRAITS.len() {
        sum += weights[index] * counts[index];
    }
    sum
}

impl Traits {
    /// The traits of one of the position's first moves.
    pub fn of(placement: Placement, position: &Position) -> Self {
        traits_of(placement, &Node::root(position), 0, position)
    }
}

/// For a placement on a node that is `depth` pieces on from `root`.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
#[inline(never)]
pub(super) fn traits_of(
    placement: Placement,
    node: &Node,
    depth: usize,
    root: &Position,
) -> Traits {
    let Placement { piece, spin } = placement;
    let Lock {
        field,
        clear,
        streak,
        garbage,
        ..
    } = Lock::of(placement, node, depth, root);
    let (features, slot) = with_scan!(field, |scan| (
        scan.features(),
        scan.best_t_slot(&root.rules.movement)
    ));
    let next = root.queue.get(depth).copied();
    let spare = node
        .hold
        .after(piece.kind, next)
        .and_then(|hold| hold.piece());
    let has_t = spare == Some(Tetromino::T) || root.queue.get(depth + 1) == Some(&Tetromino::T);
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
    Traits {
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
        spare_i: (spare == Some(Tetromino::I)).into(),
    }
}
