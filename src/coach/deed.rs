//! What a criticised move itself does. A reason starts with that.

use super::Step;
use crate::engine::{Features, USEFUL_SLOT_LINES, best_t_slot_lines};
use crate::game::{Hazard, Piece, QUAD, Tetromino};

/// A column must be this deep to count as a well.
const MIN_WELL_DEPTH: i32 = 2;

/// Something that a move does and the better one does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// With so many rows of garbage waiting.
    TopsOut {
        garbage: u32,
    },
    EndsCombo,
    /// The better line makes a T-spin in it.
    SpoilsSlot,
    /// The better line makes a quad in it.
    BlocksWell,
    /// It stacks over the next hole to dig.
    BuriesGarbage,
    CoversHoles(u32),
    /// It clears nothing, so that so many rows of garbage rise.
    LetsIn(u32),
    /// The better line makes a difficult clear with that very piece.
    Wastes(Tetromino),
    BreaksBackToBack,
    MakesPit,
    /// It clears so many lines, in no special way.
    Clears(u32),
    /// It only puts the piece somewhere else.
    Places(Piece),
}

impl Deed {
    /// The weightiest. Unless the game is played `for_attack`, it is never about difficult clears.
    pub fn of(played: &Step, better: &[Step], for_attack: bool) -> Self {
        let instead = &better[0];
        let only_played = |does: &dyn Fn(&Step) -> bool| does(played) && !does(instead);
        let better_has = |is_it: &dyn Fn(&Step) -> bool| for_attack && better.iter().any(is_it);
        let kind = played.placement.piece.kind;
        let same_piece = better.iter().find(|step| step.placement.piece.kind == kind);

        if played.loses() {
            match played.before.rules().hazard {
                Hazard::FourWide => Self::EndsCombo,
                _ => Self::TopsOut {
                    garbage: played.before.waiting_garbage(),
                },
            }
        } else if better_has(&is_t_spin) && only_played(&spoils_slot) {
            Self::SpoilsSlot
        } else if better_has(&|step| step.clear.lines == QUAD) && only_played(&blocks_well) {
            Self::BlocksWell
        } else if only_played(&Step::buries_garbage) && !played.leaves_slot() {
            Self::BuriesGarbage
        } else if played.new_holes() > instead.new_holes() && !played.leaves_slot() {
            Self::CoversHoles(played.new_holes())
        } else if only_played(&|step| step.attack_rows_risen() > 0) {
            Self::LetsIn(played.attack_rows_risen())
        } else if for_attack
            && !played.clear.is_difficult()
            && same_piece.is_some_and(Step::has_notable_clear)
        {
            Self::Wastes(kind)
        } else if for_attack && played.breaks_chain() && !better_has(&Step::breaks_chain) {
            Self::BreaksBackToBack
        } else if only_played(&makes_pit) {
            Self::MakesPit
        } else if played.clear.lines > 0 {
            Self::Clears(played.clear.lines)
        } else {
            Self::Places(played.placement.piece)
        }
    }
}

fn is_t_spin(step: &Step) -> bool {
    step.placement.is_t_spin() && step.clear.lines > 0
}

fn spoils_slot(step: &Step) -> bool {
    let lines = |field| best_t_slot_lines(field, step.before.rules());
    let useful = Some(USEFUL_SLOT_LINES);
    lines(step.field_before()) >= useful
        && lines(step.field_after_clear()) < useful
        && !is_t_spin(step)
}

fn blocks_well(step: &Step) -> bool {
    let Features {
        well_depth,
        well_column,
        ..
    } = Features::of(step.field_before());
    let cells = step.placement.piece.cells();
    well_depth >= MIN_WELL_DEPTH
        && step.clear.lines == 0
        && cells.iter().any(|cell| cell.x == well_column as i32)
}

fn makes_pit(step: &Step) -> bool {
    Features::of(step.field_after_clear()).pits > Features::of(step.field_before()).pits
}
