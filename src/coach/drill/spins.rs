//! A gap that only a turn can enter: carved at random, and kept if the engine can get in.

use super::{Exercise, Goal, staged};
use crate::engine::{Field, MoveSet, Placement};
use crate::game::Tetromino::{self, J, L, S, T, Z};
use crate::game::{Cell, Orientation, Piece, Space, Spin, WIDTH};
use crate::rng::SeededRng;

/// The pieces and the rows to clear, from the easiest lesson to the hardest.
const LESSONS: [(&[Tetromino], u32); 7] = [
    (&[T], 2),
    (&[T], 1),
    (&[S, Z], 2),
    (&[J, L], 2),
    (&[T], 3),
    (&[S, Z], 3),
    (&[J, L], 3),
];
const EXERCISES_A_LESSON: usize = 3;

pub fn attempt(rng: &mut SeededRng, number: u32) -> Option<Exercise> {
    // Once through the lessons, the harder ones take turns.
    let lesson = number as usize / EXERCISES_A_LESSON;
    let (kinds, lines) = LESSONS[if lesson < LESSONS.len() {
        lesson
    } else {
        2 + number as usize % 5
    }];
    let kind = rng.pick(kinds);
    let piece = Piece {
        kind,
        orientation: rng.pick(&Orientation::CLOCKWISE),
        at: Cell {
            x: rng.below(10) as i32 - 1,
            y: 0,
        },
    };
    let piece = piece.shifted(0, -piece.lowest_row(), &Field::default())?;
    let field = carved(rng, piece, lines);

    let is_wedged = [(-1, 0), (1, 0), (0, 1)]
        .iter()
        .all(|&(dx, dy)| !field.fits(piece.offset(dx, dy)));
    if !is_wedged || field.full_rows() != 0 || field.after(piece).1 != lines {
        return None;
    }
    let spin = if kind == T { Spin::Full } else { Spin::None };
    let solution = MoveSet::of(kind, &field)
        .to_vec()
        .into_iter()
        .find(|place| place.is_same_as(Placement { piece, spin }))?;
    Some(Exercise {
        start: staged(field, &[kind]),
        goal: Goal::Clear { lines, spin },
        solution: vec![solution],
    })
}

/// Full rows with the piece cut out, under a rough surface that overhangs here and there.
fn carved(rng: &mut SeededRng, piece: Piece, lines: u32) -> Field {
    let mut field = Field::default();
    for (x, column) in (0..WIDTH).zip(&mut field.0) {
        let is_near = (piece.at.x - 1..=piece.at.x + 3).contains(&x);
        *column = (1 << (lines as usize + rng.below(if is_near { 4 } else { 2 }))) - 1;
    }
    let cut_out = Field::default().with_piece(piece);
    field
        .0
        .iter_mut()
        .zip(cut_out.0)
        .for_each(|(column, cut)| *column &= !cut);
    // A notch under a ledge is the way in for the harder kicks.
    if lines == 3 {
        field.0[piece.cells()[rng.below(4)].x as usize] &= !(1 << lines);
    }
    field
}
