//! How far a plan has been built, and which moves keep to it.

use super::book::PlannedClear;
use super::picture::{Slot, filled};
use super::plan::{Plan, Target};
use crate::engine::{Field, MoveSet, Placement};
use crate::game::{Cell, Movement, Piece, Space, Tetromino};

/// The blocks placed since the board was empty, with full rows kept, as the book draws them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stack(pub Field);

impl Stack {
    /// The board as the player has it, but for any garbage under it.
    pub fn field(&self) -> Field {
        self.0.cleared().0
    }

    pub fn pieces(&self) -> usize {
        self.0.blocks() as usize / 4
    }

    pub fn lines(&self) -> u32 {
        self.0.full_rows().count_ones()
    }

    /// A piece's cells as the book draws them, sorted. Returns `None` if any is outside the field.
    pub fn cells_of(&self, piece: Piece) -> Option<[Cell; 4]> {
        let full_rows = self.0.full_rows();
        let mut cells = piece.footprint();
        for cell in &mut cells {
            let mut open_rows = (0..u32::BITS as i32).filter(|y| full_rows >> y & 1 == 0);
            cell.y = open_rows.nth(usize::try_from(cell.y).ok()?)?;
        }
        Some(cells)
    }

    /// The reverse of [`Self::cells_of`]: where a picture's cells are on the board.
    pub fn on_board(&self, cells: [Cell; 4]) -> [Cell; 4] {
        cells.map(|Cell { x, y }| {
            let cleared_below = (self.0.full_rows() & ((1 << y) - 1)).count_ones();
            Cell {
                x,
                y: y - cleared_below as i32,
            }
        })
    }

    pub fn with(&self, piece: Piece) -> Option<Self> {
        Some(Self(filled(self.0, &self.cells_of(piece)?)))
    }

    /// Whether none of a slot's cells is filled.
    pub fn has_room_for(&self, slot: &Slot) -> bool {
        !slot.cells.iter().any(|&cell| self.0.is_blocked(cell))
    }
}

/// A plan, part of the way through.
#[derive(Clone, Copy, Debug)]
pub struct PlanProgress<'a> {
    pub plan: &'a Plan,
    pub stack: Stack,
    /// How many of the plan's targets have been hit.
    pub hits: usize,
}

impl<'a> PlanProgress<'a> {
    pub fn start(plan: &'a Plan) -> Self {
        Self {
            plan,
            stack: Stack::default(),
            hits: 0,
        }
    }

    /// The next clear to make. `None` once the plan is finished.
    pub fn target(&self) -> Option<Target> {
        self.plan.targets.get(self.hits).copied()
    }

    /// The slots that are still to be filled, those of the first bag first.
    pub fn open_slots(&self) -> impl Iterator<Item = &'a Slot> + use<'a> {
        let stack = self.stack;
        (self.plan.slots()).filter(move |slot| stack.has_room_for(slot))
    }

    /// Whether the pictures are built, so that the book does not say where pieces go.
    pub fn is_free(&self) -> bool {
        self.open_slots().all(|slot| slot.is_spin)
    }

    /// Whether all that is left is to find a perfect clear.
    pub fn is_solving(&self) -> bool {
        self.is_free()
            && (self.target()).is_some_and(|target| target.aim == PlannedClear::PerfectClear)
    }

    /// The progress after a move, if that keeps to the plan.
    pub fn after(&self, placement: Placement, movement: &Movement) -> Option<Self> {
        let target = self.target()?;
        let cells = self.stack.cells_of(placement.piece)?;
        let slot = self.open_slots().find(|slot| slot.cells == cells);
        if slot.is_none() && !self.is_free() {
            return None;
        }
        let stack = Stack(filled(self.stack.0, &cells));
        let cleared = stack.lines() - self.stack.lines();
        let is_hit = match target.aim {
            PlannedClear::Spin { lines } => cleared == lines && placement.is_t_spin(),
            PlannedClear::PerfectClear => stack.field().is_empty(),
        };
        let keeps_to_plan = match (target.aim, slot) {
            _ if is_hit => true,
            (_, Some(slot)) => {
                !slot.is_spin && (cleared == 0 || target.aim == PlannedClear::PerfectClear)
            }
            (PlannedClear::PerfectClear, None) => {
                stack.0.height() as u32 <= self.plan.perfect_clear_rows()
            }
            // A piece that is put aside while the T is awaited.
            (PlannedClear::Spin { lines }, None) => {
                cleared == 0
                    && placement.piece.kind != Tetromino::T
                    && stack.pieces() < target.deadline
                    && has_spin(stack.field(), lines, movement)
            }
        };
        keeps_to_plan.then_some(Self {
            stack,
            hits: self.hits + usize::from(is_hit),
            ..*self
        })
    }
}

/// Whether a T could spin in now, and clear exactly `lines` lines.
pub fn has_spin(field: Field, lines: u32, movement: &Movement) -> bool {
    let moves = MoveSet::new(Tetromino::T, &field, movement).to_vec();
    (moves.into_iter()).any(|spin| spin.is_t_spin() && field.after(spin.piece).1 == lines)
}
