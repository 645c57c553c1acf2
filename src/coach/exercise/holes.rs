//! Finds the holes that an attempt has made. The overhang of a T-spin set-up makes none.

use crate::coach::Step;
use crate::engine::{Field, best_t_slot};
use crate::game::{Cell, Rules, Space, WIDTH};

/// An empty cell that a piece has covered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hole {
    /// On the board after the last step.
    pub cell: Cell,
    /// The step that covered it, from 0.
    pub step: usize,
}

/// The holes that the steps have made and not repaired, the oldest first.
pub fn holes_made(steps: &[Step]) -> Vec<Hole> {
    let mut holes: Vec<Hole> = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        let before = step.field_before();
        let filled = before.with_piece(step.piece());
        for x in 0..WIDTH {
            for y in before.column_height(x)..filled.column_height(x) {
                let cell = Cell { x, y };
                holes.push(Hole { cell, step: index });
            }
        }
        let (full_rows, after) = (filled.full_rows(), step.field_after_clear());
        holes.retain_mut(|Hole { cell, .. }| {
            let is_empty = !filled.is_blocked(*cell);
            cell.y -= (full_rows & ((1 << cell.y) - 1)).count_ones() as i32;
            let is_covered = cell.y < after.column_height(cell.x);
            cell.y += step.rows_risen() as i32;
            is_empty && is_covered
        });
    }
    if let Some(last) = steps.last().filter(|_| !holes.is_empty()) {
        let field = Field::from(last.after.board());
        holes.retain(|hole| !is_part_of_t_slot(hole.cell, field, last.after.rules()));
    }
    holes
}

/// Whether no piece can slide into a covered cell from the side.
pub fn is_sealed(cell: Cell, field: Field) -> bool {
    let leads_to_sky = |side: i32| {
        let row = (1..).map(|distance| Cell {
            x: cell.x + side * distance,
            ..cell
        });
        let mut gap = row.take_while(|&next| !field.is_blocked(next));
        gap.any(|next| next.y >= field.column_height(next.x))
    };
    !leads_to_sky(-1) && !leads_to_sky(1)
}

/// A slot counts even if its rows are not full yet, or its far side has still to be built.
fn is_part_of_t_slot(cell: Cell, field: Field, rules: &Rules) -> bool {
    if !rules.rewards_quads() {
        return false;
    }
    let is_blocked = |dx, dy| {
        field.is_blocked(Cell {
            x: cell.x + dx,
            y: cell.y + dy,
        })
    };
    let is_open = |dx, dy| !is_blocked(dx, dy) && cell.y + dy >= field.column_height(cell.x + dx);
    let has_room_for_t = |side: i32| is_open(side, -1) && is_open(2 * side, 0);
    let is_notch = is_blocked(0, 1) && is_blocked(0, -1);
    // The roof of a triple's slot also covers the row above the T.
    let is_in_slot = best_t_slot(field, rules).is_some_and(|slot| {
        let corner = slot.piece.at;
        let is_way_in = cell.y == corner.y + 3 && (corner.x..corner.x + 3).contains(&cell.x);
        slot.piece.cells().contains(&cell) || is_way_in
    });
    is_in_slot || (is_notch && (has_room_for_t(-1) || has_room_for_t(1)))
}
