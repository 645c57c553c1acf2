//! Steps: the moves of a line, played one at a time by the game's own rules.

use crate::engine::{Field, Placement, TSlot, USEFUL_SLOT_LINES, best_t_slot, placements};
use crate::game::{Clear, Event, GameState, Hazard, Piece, Spin, Status, update};

/// One piece of a line, which was played through `update`.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub before: GameState,
    /// Where the piece locked, on the board of `before`.
    pub placement: Placement,
    pub clear: Clear,
    /// The rows of attack that it makes, including any that cancel incoming garbage.
    pub attack: u32,
    pub after: GameState,
}

impl Step {
    /// The step between two states. `None` unless a piece locked.
    pub fn between(before: GameState, after: GameState) -> Option<Self> {
        let landing = after
            .last_landing()
            .filter(|_| after.pieces() > before.pieces())?;
        Some(Self {
            before,
            placement: landing.into(),
            clear: landing.clear,
            attack: landing.attack,
            after,
        })
    }

    /// Plays a line from the search for as long as the rules allow. The search plans on a field
    /// where garbage never rises, so each piece is raised by the rows that have risen so far.
    pub fn along(line: &[Placement], start: &GameState) -> Vec<Self> {
        let mut steps: Vec<Self> = Vec::new();
        let mut risen = 0;
        for planned in line {
            // The search assumes that garbage which is on its way arrives before the second lock.
            let state = steps.last().map_or(start.clone(), |step| {
                with_garbage_arrived(step.after.clone())
            });
            let piece = planned.piece.offset(0, risen);
            let Some(step) = Self::played(Placement { piece, ..*planned }, &state) else {
                break;
            };
            risen += step.rows_risen() as i32;
            steps.push(step);
        }
        steps
    }

    /// The reverse of [`Self::along`]: the steps as a line on a field in which no garbage rises.
    pub fn to_line(steps: &[Self]) -> Vec<Placement> {
        let lowered = |step: &Self| {
            let risen = step.before.rows_risen() - steps[0].before.rows_risen();
            Placement {
                piece: step.placement.piece.offset(0, -(risen as i32)),
                ..step.placement
            }
        };
        steps.iter().map(lowered).collect()
    }

    /// Plays the planned cells, with the planned spin if that is possible. The solver plans no
    /// spins.
    fn played(planned: Placement, state: &GameState) -> Option<Self> {
        let placement = placements(state)
            .into_iter()
            .filter(|placement| placement.piece.footprint() == planned.piece.footprint())
            .max_by_key(|placement| placement.spin == planned.spin)?;
        Self::between(state.clone(), placement.played(state)?)
    }

    /// The rows of garbage that rose under the stack after it, from attacks or from the mode.
    pub fn rows_risen(&self) -> u32 {
        self.after.rows_risen() - self.before.rows_risen()
    }

    /// The rows of waiting garbage that rose after it.
    pub fn attack_rows_risen(&self) -> u32 {
        self.after.attack_rows_risen() - self.before.attack_rows_risen()
    }

    pub fn piece(&self) -> Piece {
        self.placement.piece
    }

    /// Whether it plays another piece than the one that spawned.
    pub fn holds(&self) -> bool {
        self.before.active_piece().map(Piece::kind) != Some(self.piece().kind)
    }

    /// Whether the game ends unless every piece clears a line, as in combo.
    pub fn must_clear(&self) -> bool {
        self.before.rules().hazard == Hazard::FourWide
    }

    pub fn loses(&self) -> bool {
        self.after.status() == Status::Lost
    }

    pub fn field_before(&self) -> Field {
        self.before.board().into()
    }

    /// Whether the piece ended where no drop could have taken it.
    pub fn is_under_ledge(&self) -> bool {
        let field = self.field_before();
        (self.piece().cells().iter()).any(|cell| cell.y < field.column_height(cell.x))
    }

    /// The board just after its clear, before any garbage rises.
    pub fn field_after_clear(&self) -> Field {
        self.field_before().after(self.placement.piece).0
    }

    /// The board at the end of a line.
    pub fn field_at_end(line: &[Self]) -> Field {
        line.last()
            .map(|last| last.after.board().into())
            .unwrap_or_default()
    }

    /// Whether it covers an empty cell, other than to build a T-spin slot.
    #[cfg(any(test, feature = "workshop"))]
    pub fn makes_hole(&self) -> bool {
        self.field_after_clear().roofed_gaps() > self.field_before().roofed_gaps()
            && !self.builds_t_spin()
    }

    pub fn slot_before(&self) -> Option<TSlot> {
        best_t_slot(self.field_before(), self.before.rules())
    }

    /// The rows that a T-spin would clear afterwards, if it leaves a slot for one.
    pub fn slot_lines_after(&self) -> Option<u32> {
        Some(best_t_slot(self.field_after_clear(), self.before.rules())?.lines)
    }

    /// Whether it makes a T-spin slot, or a better one, in a game that rewards T-spins.
    pub fn builds_t_spin(&self) -> bool {
        self.slot_lines_after() > self.slot_before().map(|slot| slot.lines).max(Some(0))
            && self.before.rules().rewards_quads()
    }

    pub fn is_t_spin_clear(&self) -> bool {
        self.placement.is_t_spin() && self.clear.lines > 0
    }

    /// Whether it makes or completes a T-spin that is too good to be an accident.
    pub fn goes_for_t_spin(&self) -> bool {
        self.is_t_spin_clear()
            || (self.builds_t_spin() && self.slot_lines_after() >= Some(USEFUL_SLOT_LINES))
    }

    pub fn rows_dug(&self) -> u32 {
        // The walls in combo are made of garbage.
        if self.must_clear() {
            return 0;
        }
        self.after.rows_dug() - self.before.rows_dug()
    }

    pub fn breaks_chain(&self) -> bool {
        self.before.streak().last_was_difficult() && !self.after.streak().last_was_difficult()
    }

    /// Whether it makes a clear that a player would plan for, which a mini spin is not.
    pub fn has_notable_clear(&self) -> bool {
        self.clear.perfect || (self.clear.is_difficult() && self.clear.spin != Spin::Mini)
    }
}

fn with_garbage_arrived(mut state: GameState) -> GameState {
    while state.travelling_garbage() > 0 && state.status() == Status::Playing {
        state = update(state, Event::Arrive);
    }
    state
}
