//! What went wrong in an attempt, and where on the board to point.

use super::Measure;
use super::holes::{Hole, holes_made, is_sealed};
use crate::coach::{Finesse, Step};
use crate::engine::{Field, best_t_slot};
use crate::game::{Cell, QUAD, Space, Spin, Tetromino, WIDTH};

/// Whether an attempt passed, or else why it did not.
pub type Verdict = Result<(), Miss>;

/// Why an attempt did not pass.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Miss {
    pub text: String,
    /// The cells to point at, on the board as the attempt left it.
    pub marks: Vec<Cell>,
    /// A sentence about those cells. It is empty if the text explains them.
    pub about_marks: &'static str,
    pub cause: Cause,
}

/// What a miss comes down to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Play,
    /// The last piece took more keys than it needed.
    WastedKeys,
    /// The player could not have known, so it does not count against them.
    BadLuck,
}

impl Miss {
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            marks: Vec::new(),
            about_marks: "",
            cause: Cause::Play,
        }
    }

    pub(super) fn marking(self, marks: Vec<Cell>, about_marks: &'static str) -> Self {
        Self {
            about_marks: if marks.is_empty() { "" } else { about_marks },
            marks,
            ..self
        }
    }

    pub(super) fn wasted_keys(finesse: Finesse, step: &Step) -> Self {
        let miss = Self {
            cause: Cause::WastedKeys,
            ..Self::new(format!("{finesse}."))
        };
        miss.marking(piece_cells(step), "")
    }

    /// Points at the holes, and names the piece that made the first.
    pub(super) fn holes(holes: &[Hole], steps: &[Step]) -> Option<Self> {
        let letter = steps[holes.first()?.step].piece().kind.letter();
        let miss = Self::new(format!("The {letter} made a hole."));
        let about = "Nothing can drop into the marked space, because a block covers it.";
        Some(miss.marking(holes.iter().map(|hole| hole.cell).collect(), about))
    }

    /// Explains the last T, if it was placed without a spin: it either missed its slot or had none.
    pub(super) fn unspun_t(steps: &[Step]) -> Option<Self> {
        let index = steps
            .iter()
            .rposition(|step| step.piece().kind == Tetromino::T)?;
        let step = Some(&steps[index]).filter(|step| step.placement.spin == Spin::None)?;
        let Some(slot) = step.slot_before() else {
            let text = "The T had no slot to spin into. Build one with an overhang first.";
            return Some(Self::new(text).pointing_at_first_hole(steps));
        };
        let mut cells = (steps[index..].iter()).fold(slot.piece.cells().to_vec(), cells_after);
        // What a clear leaves of a slot does not look like one.
        if cells.len() < slot.piece.cells().len() {
            cells.clear();
        }
        let miss = Self::new("The T didn't spin in.");
        Some(miss.marking(cells, "It had to turn into the marked slot."))
    }

    /// Points at whatever kept the player from the clears that `measure` counts.
    pub(super) fn pointing_at_obstacle(self, measure: Measure, steps: &[Step]) -> Self {
        let field = Step::field_at_end(steps);
        let Some(last) = steps.last() else {
            return self;
        };
        if let Measure::TSpins | Measure::TSpinDoubles = measure
            && let Some(slot) = best_t_slot(field, last.after.rules())
        {
            let about = "The T has to turn into the marked slot.";
            return self.marking(slot.piece.cells().into(), about);
        }
        if measure == Measure::Cancelled && last.attack_rows_risen() > 0 {
            let blocks = last.after.board().blocks().map(|(cell, _)| cell);
            let risen = blocks.filter(|cell| cell.y < last.attack_rows_risen() as i32);
            let about = "Your piece cleared nothing, so the highlighted garbage rose.";
            return self.marking(risen.collect(), about);
        }
        let garbage_rows = last.after.board().garbage_rows() as i32;
        if measure == Measure::Dug && garbage_rows > 0 {
            let about = "The marked gap is the next one to fill, so keep the space above it clear.";
            return self.marking(gaps_in_row(field, garbage_rows - 1), about);
        }
        let under_ledges: Vec<_> = (0..field.height())
            .flat_map(|y| gaps_in_row(field, y))
            .filter(|&cell| cell.y < field.column_height(cell.x) && !is_sealed(cell, field))
            .collect();
        if measure == Measure::Tucks && !under_ledges.is_empty() {
            return self.marking(under_ledges, "Each marked space is under a ledge.");
        }
        let miss = self.pointing_at_first_hole(steps);
        match measure {
            _ if !miss.marks.is_empty() => miss,
            Measure::TSpins | Measure::TSpinDoubles | Measure::BackToBacks | Measure::Tucks => miss,
            Measure::Quads => {
                let about = "The marked gaps all have to be filled, and the I comes last.";
                miss.marking(fewest_gaps(field, QUAD as i32), about)
            }
            _ => miss.marking(
                fewest_gaps(field, 1),
                "The marked row still has a gap to fill.",
            ),
        }
    }

    /// Marking every hole of a long game would hide the one that began the trouble.
    fn pointing_at_first_hole(self, steps: &[Step]) -> Self {
        let holes = holes_made(steps);
        let first = holes.chunk_by(|a, b| a.step == b.step).next();
        let cells = first.into_iter().flatten().map(|hole| hole.cell);
        let about = "The trouble began when you covered the marked space.";
        self.marking(cells.collect(), about)
    }

    /// Points at the blocks that are higher than `height`.
    pub(super) fn pointing_above(self, height: u32, steps: &[Step]) -> Self {
        let blocks = steps.last().into_iter();
        let cells = blocks.flat_map(|last| last.after.board().blocks().map(|(cell, _)| cell));
        let too_high = cells.filter(|cell| cell.y >= height as i32).collect();
        self.marking(too_high, "The highlighted blocks are too high.")
    }
}

/// The gaps in the `rows` neighbouring rows of the stack that are the nearest to being full.
fn fewest_gaps(field: Field, rows: i32) -> Vec<Cell> {
    let gaps_from = |first| (first..first + rows).flat_map(|y| gaps_in_row(field, y));
    let choices = (0..=field.height() - rows).map(|first| gaps_from(first).collect());
    choices.min_by_key(Vec::len).unwrap_or_default()
}

fn gaps_in_row(field: Field, y: i32) -> Vec<Cell> {
    let row = (0..WIDTH).map(|x| Cell { x, y });
    row.filter(|&cell| !field.is_blocked(cell)).collect()
}

/// What is left of a step's piece on the board after it.
pub(super) fn piece_cells(step: &Step) -> Vec<Cell> {
    cells_after(step.piece().cells().into(), step)
}

/// Where cells are after a step has cleared rows and garbage has risen. Cleared ones are left out.
fn cells_after(cells: Vec<Cell>, step: &Step) -> Vec<Cell> {
    let filled = step.field_before().with_piece(step.piece());
    let moved = |Cell { x, y }| Cell {
        x,
        y: (0..y).filter(|&below| !filled.is_full(below)).count() as i32 + step.rows_risen() as i32,
    };
    let kept = cells.into_iter().filter(|cell| !filled.is_full(cell.y));
    kept.map(moved).collect()
}
