//! Spin exercises: a gap that a piece can enter only by rotating.
//!
//! A gap is cut at random, and kept if move generation finds a way into it.

use super::starting_state;
use crate::coach::exercise::{Aim, Exercise, Goal};
use crate::engine::{Field, MoveSet};
use crate::game::Tetromino::{self, J, L, S, T, Z};
use crate::game::{Cell, Orientation, Piece, RuleSetName, Spin, WIDTH};
use crate::rng::SeededRng;

/// One kind of spin to practise.
#[derive(Clone, Copy)]
struct SpinType {
    /// Each exercise uses one of these pieces.
    kinds: &'static [Tetromino],
    /// The lines that the spin clears.
    lines: u32,
}

/// The kinds of spin, from the easiest to the hardest.
const TYPES: [SpinType; 7] = [
    SpinType::new(&[T], 2),
    SpinType::new(&[T], 1),
    SpinType::new(&[S, Z], 2),
    SpinType::new(&[J, L], 2),
    SpinType::new(&[T], 3),
    SpinType::new(&[S, Z], 3),
    SpinType::new(&[J, L], 3),
];
const EXERCISES_PER_TYPE: usize = 3;
/// This many of the first types are too easy to repeat.
const EASY_TYPES: usize = 2;

// The most blocks that a column has above the rows to clear. Columns near the gap are taller, so
// that they may overhang it.
const MAX_EXTRA_NEAR_GAP: usize = 3;
const MAX_EXTRA_ELSEWHERE: usize = 1;

impl SpinType {
    const fn new(kinds: &'static [Tetromino], lines: u32) -> Self {
        Self { kinds, lines }
    }

    /// The types come in order, and after the last the harder ones repeat in a cycle.
    fn for_exercise(number: usize) -> Self {
        let harder = &TYPES[EASY_TYPES..];
        match TYPES.get(number / EXERCISES_PER_TYPE) {
            Some(&spin_type) => spin_type,
            None => harder[number % harder.len()],
        }
    }
}

/// A random exercise of this number, or `None` if this try gave nothing suitable.
pub fn candidate(rules: RuleSetName, rng: &mut SeededRng, number: u32) -> Option<Exercise> {
    let SpinType { kinds, lines } = SpinType::for_exercise(number as usize);
    let kind = rng.pick(kinds);
    let piece = piece_on_floor(rng, kind)?;
    let field = field_around(rng, piece, lines);

    let (_, cleared) = field.after(piece);
    if !piece.is_immobile(&field) || field.full_rows() != 0 || cleared != lines {
        return None;
    }
    let spin = if kind == T { Spin::Full } else { Spin::None };
    let solution = MoveSet::new(kind, &field, &rules.rules().as_published().movement)
        .to_vec()
        .into_iter()
        .find(|placement| {
            placement.piece.footprint() == piece.footprint() && placement.spin >= spin
        })?;
    let (start, aim) = (
        starting_state(rules, field, &[kind]),
        Aim::Clear { lines, spin },
    );
    Exercise::checked(start, Goal { aim, pieces: 1 }, vec![solution])
}

/// A piece in a random orientation and column, or `None` if that crosses a wall.
fn piece_on_floor(rng: &mut SeededRng, kind: Tetromino) -> Option<Piece> {
    let orientation = rng.pick(&Orientation::CLOCKWISE);
    let x = rng.below(WIDTH as usize) as i32 - 1;
    let piece = Piece {
        kind,
        orientation,
        at: Cell { x, y: 0 },
    };
    piece.shifted(0, -piece.lowest_row(), &Field::default())
}

/// `lines` full rows under a rough surface, with the piece's cells cut out.
fn field_around(rng: &mut SeededRng, piece: Piece, lines: u32) -> Field {
    let near_gap = piece.at.x - 1..=piece.at.x + 3;
    let mut field = Field::default();
    for (x, column) in (0..WIDTH).zip(&mut field.0) {
        let max_extra = if near_gap.contains(&x) {
            MAX_EXTRA_NEAR_GAP
        } else {
            MAX_EXTRA_ELSEWHERE
        };
        let height = lines as usize + rng.below(max_extra + 1);
        *column = (1 << height) - 1;
    }
    for cell in piece.cells() {
        field.0[cell.x as usize] &= !(1 << cell.y);
    }
    // The kicks for a triple need a notch under an overhang as their way in.
    if lines == 3 {
        let notch = rng.pick(&piece.cells());
        field.0[notch.x as usize] &= !(1 << lines);
    }
    field
}
