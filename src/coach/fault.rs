//! Finds what a move itself does wrong, by comparing the boards just after it and the engine's.

use super::Step;
use super::reason::Fault;
use crate::engine::{Features, Field, USEFUL_SLOT_LINES, best_t_slot_lines, placements_from_spawn};
use crate::game::{GameState, Spin, Tetromino};

/// A column must be this deep to count as a well.
const MIN_WELL_DEPTH: i32 = 2;

impl Fault {
    /// The weightiest. Unless the game `rewards_difficult_clears`, it is never about those.
    pub fn of(played: &Step, best: &Step, rewards_difficult_clears: bool) -> Option<Self> {
        let before = Features::of(played.field_before());
        let [own, engine] = [played, best].map(|step| Features::of(step.field_after_clear()));
        let slot_after =
            |step: &Step| useful_slot(step.field_after_clear(), &step.before).is_some();
        let had_slot = useful_slot(played.field_before(), &played.before).is_some();
        let covers_more = played.new_holes() > best.new_holes();

        if rewards_difficult_clears {
            if had_slot
                && !slot_after(played)
                && played.clear.spin != Spin::Full
                && (slot_after(best) || best.clear.spin == Spin::Full)
            {
                return Some(Self::SpoilsSlot);
            }
            if breaks_chain(played) && !breaks_chain(best) {
                return Some(Self::BreaksBackToBack);
            }
        }
        // The roof of a T-spin slot covers cells on purpose.
        let builds_slot = rewards_difficult_clears
            && !had_slot
            && best_t_slot_lines(played.field_after_clear(), played.before.rules()).is_some();
        if rewards_difficult_clears
            && !builds_slot
            && fills_well(played, &before)
            && !fills_well(best, &before)
        {
            Some(Self::BlocksWell)
        } else if covers_more && !builds_slot {
            Some(Self::CoversHoles(played.new_holes()))
        } else if rewards_difficult_clears && spends_t(played) && !spends_t(best) {
            Some(Self::SpendsT)
        } else if own.lid > engine.lid.max(before.lid) && played.new_holes() == 0 {
            Some(Self::BuriesHole)
        } else if own.pits > engine.pits.max(before.pits) {
            Some(Self::MakesPit)
        } else {
            None
        }
    }
}

/// The lines of a T-spin that the field is ready for by a game's rules, if it is worth a T.
pub fn useful_slot(field: Field, game: &GameState) -> Option<u32> {
    let spins = placements_from_spawn(Tetromino::T, &field, game.rules())
        .into_iter()
        .filter(|placement| placement.spin == Spin::Full);
    spins
        .map(|spin| field.after(spin.piece).1)
        .max()
        .filter(|&lines| lines >= USEFUL_SLOT_LINES)
}

pub fn breaks_chain(step: &Step) -> bool {
    step.before.streak().last_was_difficult() && !step.after.streak().last_was_difficult()
}

/// Whether it puts a block in the well, and clears nothing.
fn fills_well(step: &Step, before: &Features) -> bool {
    let cells = step.placement.piece.cells();
    before.well_depth >= MIN_WELL_DEPTH
        && step.clear.lines == 0
        && cells.iter().any(|cell| cell.x == before.well_column as i32)
}

fn spends_t(step: &Step) -> bool {
    step.placement.piece.kind == Tetromino::T && !step.clear.is_difficult()
}
