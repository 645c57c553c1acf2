//! The shapes that a player sees in a stack.

use crate::coach::Step;
use crate::engine::{Features, Field, placements_from_spawn};
use crate::game::{Cell, Rules, Space, Tetromino, WIDTH};

/// Only an I can fill a gap that is one column wide and this deep.
const PIT_DEPTH: i32 = 3;

/// The empty cells that have a block somewhere above them.
pub fn covered_cells(field: Field) -> Vec<Cell> {
    let column = |x| (0..field.column_height(x)).map(move |y| Cell { x, y });
    let cells = (0..WIDTH).flat_map(column);
    cells.filter(|&cell| !field.is_blocked(cell)).collect()
}

/// The cells of each gap that only an I can fill. A well is one of them.
pub fn pits(field: Field) -> Vec<Vec<Cell>> {
    narrow_gaps(field, PIT_DEPTH)
}

/// The cells of each gap that is one column wide and at least `depth` rows deep.
pub fn narrow_gaps(field: Field, depth: i32) -> Vec<Vec<Cell>> {
    let pit_in = |x: i32| {
        let neighbours = [x - 1, x + 1].into_iter();
        let inside = neighbours.filter(|x| (0..WIDTH).contains(x));
        let rim = inside.map(|x| field.column_height(x)).min()?;
        let floor = field.column_height(x);
        (rim - floor >= depth).then(|| (floor..rim).map(|y| Cell { x, y }).collect())
    };
    (0..WIDTH).filter_map(pit_in).collect()
}

/// The cells of an open well, if it completes at least three rows.
pub fn well(field: Field) -> Option<Vec<Cell>> {
    let features = Features::from_field(field);
    let x = features.well_column as i32;
    let floor = field.column_height(x);
    let cells = (floor..floor + features.well_depth).map(|y| Cell { x, y });
    (features.well_depth >= PIT_DEPTH).then(|| cells.collect())
}

/// The holes in the garbage before the step, from the top. Holes that are directly above one
/// another count as one.
pub fn garbage_holes(step: &Step) -> Vec<Cell> {
    let board = step.before.board();
    let hole_in = |y| {
        (0..WIDTH)
            .map(|x| Cell { x, y })
            .find(|&cell| !board.is_blocked(cell))
    };
    // The walls in combo are made of garbage.
    let rows = (0..board.garbage_rows() as i32).filter(|_| !step.must_clear());
    let mut holes: Vec<Cell> = rows.rev().filter_map(hole_in).collect();
    holes.dedup_by_key(|hole| hole.x);
    holes
}

/// The highest cell that is covered, which is the first that a player can dig out.
pub fn top_hole(field: Field) -> Option<Cell> {
    covered_cells(field).into_iter().max_by_key(|cell| cell.y)
}

/// Where a hole is once the field's full rows have cleared. If its own row clears, the hole
/// directly below takes its place. Returns `None` if there is no such hole.
pub fn still_open(hole: Cell, field: Field) -> Option<Cell> {
    let y = (0..=hole.y).rfind(|&y| !field.is_full(y))?;
    Some(Cell { y, ..hole }).filter(|&cell| !field.is_blocked(cell))
}

/// Counts the blocks that lie above a hole once the field's full rows have cleared.
pub fn blocks_over(hole: Cell, field: Field) -> u32 {
    let column = field.0[hole.x as usize] & !field.full_rows();
    still_open(hole, field).map_or(0, |hole| column.unbounded_shr(hole.y as u32).count_ones())
}

/// Whether a piece of this kind can go anywhere without making a hole.
pub fn has_room_for(kind: Tetromino, field: Field, rules: &Rules) -> bool {
    let placements = placements_from_spawn(kind, &field, rules);
    (placements.iter()).any(|placement| field.after(placement.piece).0.holes() <= field.holes())
}
