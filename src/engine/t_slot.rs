//! Finds the places in a stack that are shaped for a T-spin.

use super::bitboard::{Bitboard, LARGE};
use super::features::Scan;
use super::placement::can_lock;
use super::{Field, MoveSet, Placement};
use crate::game::{Cell, Gravity, Movement, Orientation, Piece, Rules, Spin, Tetromino};

/// A slot that clears this many rows is worth a T.
pub const USEFUL_SLOT_LINES: u32 = 2;
/// The ways that a T faces in a slot.
const FACINGS: [Orientation; 3] = [Orientation::South, Orientation::East, Orientation::West];

/// A place that is shaped for a T-spin.
#[derive(Clone, Copy)]
pub struct TSlot {
    /// The T, in the slot.
    pub piece: Piece,
    /// The rows that it would clear.
    pub lines: u32,
}

/// The slot in which a T-spin would clear the most rows, if the field has one.
pub fn best_t_slot(field: Field, rules: &Rules) -> Option<TSlot> {
    // Under instant gravity, a slot of the right shape may still be out of reach.
    let is_in_reach =
        |slot: &TSlot| rules.gravity != Gravity::Instant || can_lock(slot.piece, &field, rules);
    Scan::<LARGE>::new(field)
        .best_t_slot(&rules.as_published().movement)
        .filter(is_in_reach)
}

impl<const WORDS: usize> Scan<WORDS> {
    /// The T-slot that clears most, if there is one.
    ///
    /// The two usual slots are known by their shapes, below, and their mirror images. `C` is the
    /// T's centre, `t` its other cells, `#` a block and `.` an empty cell.
    ///
    /// ```text
    ///              # . .
    ///              . . .
    ///   # . .      t #
    ///   t C t      C t
    ///   # t #      t #
    ///
    /// pointing    upright
    ///   down
    /// ```
    ///
    /// A slot may also lie deeper, as the double of a DT cannon lies under its triple. For such a
    /// one, which is rare, the move generator says whether a T can get there.
    #[inline(always)]
    pub fn best_t_slot(&self, movement: &Movement) -> Option<TSlot> {
        self.find_t_slot(movement, true)
    }

    /// The best of the usual slots alone, which is much quicker to find in a ragged stack.
    #[inline(always)]
    pub fn best_usual_t_slot(&self, movement: &Movement) -> Option<TSlot> {
        self.find_t_slot(movement, false)
    }

    /// The T-slot that clears most. It looks for deeper slots only if `includes_deep` is set.
    #[inline(always)]
    fn find_t_slot(&self, movement: &Movement, includes_deep: bool) -> Option<TSlot> {
        let Self { field, blocks, sky } = *self;
        let empty = !blocks;
        // The cell on top of each column.
        let ground = sky & !sky.shifted(0, 1);
        let floored = blocks.shifted(0, 1) & empty;
        // An empty cell with a block directly above and below it.
        let notch = floored & blocks.shifted(0, -1);

        // From here on, each bitboard holds places for the T's centre, in the order of `FACINGS`.
        let over_gap = empty & empty.shifted(0, 1);
        let shaft = over_gap & empty.shifted(0, -1);
        let notch_on_right = notch.shifted(-1, 0);
        let notch_on_left = notch.shifted(1, 0);
        let shaped = [
            over_gap
                & ((floored.shifted(1, 0) & notch_on_right)
                    | (notch_on_left & floored.shifted(-1, 0))),
            shaft & notch_on_right,
            shaft & notch_on_left,
        ];
        if (shaped[0] | shaped[1] | shaped[2]).is_empty() || movement.spins.corners != Spin::Full {
            return None;
        }

        // An upright T enters by the fifth kick of SRS, from under a roof three rows up.
        let roofed = if movement.kicks.is_srs() {
            empty.shifted(0, -2) & blocks.shifted(0, -3)
        } else {
            Bitboard::EMPTY
        };
        let step = ground.shifted(0, -2);
        let approach = sky.shifted(0, -2);
        let usual = [
            sky.shifted(0, 1) & (ground.shifted(1, 0) | ground.shifted(-1, 0)),
            roofed & step.shifted(-1, 0) & approach.shifted(-2, 0),
            roofed & step.shifted(1, 0) & approach.shifted(2, 0),
        ];

        let mut best: Option<TSlot> = None;
        for index in 0..FACINGS.len() {
            if shaped[index].is_empty() {
                continue;
            }
            for is_usual in [true, false] {
                if !is_usual && !includes_deep {
                    continue;
                }
                let centres = shaped[index]
                    & if is_usual {
                        usual[index]
                    } else {
                        !usual[index]
                    };
                centres.cells().for_each(
                    #[inline(always)]
                    |x, y| {
                        let slot = TSlot::at(Cell { x, y }, FACINGS[index], &field);
                        if best.is_none_or(|best| slot.lines > best.lines)
                            && (is_usual
                                || (slot.lines >= USEFUL_SLOT_LINES
                                    && slot.is_reachable(&field, movement)))
                        {
                            best = Some(slot);
                        }
                    },
                );
            }
        }
        best
    }
}

impl TSlot {
    #[inline(always)]
    fn at(centre: Cell, orientation: Orientation, field: &Field) -> Self {
        let at = Cell {
            x: centre.x - 1,
            y: centre.y - 1,
        };
        let piece = Piece {
            kind: Tetromino::T,
            orientation,
            at,
        };
        let lines = field.with_piece(piece).full_rows().count_ones();
        Self { piece, lines }
    }

    fn is_reachable(self, field: &Field, movement: &Movement) -> bool {
        let with_spin = |spin| Placement {
            piece: self.piece,
            spin,
        };
        // Most such slots are sealed, and it is quicker to find that out with no spins to sort.
        MoveSet::ignoring_spins(Tetromino::T, field, movement).contains(with_spin(Spin::None))
            && MoveSet::new(Tetromino::T, field, movement).contains(with_spin(Spin::Full))
    }
}
