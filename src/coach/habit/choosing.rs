//! Habits of the hands: holding or not, and slips.
//!
//! The coach only shows another piece when the player's piece had no place that was nearly as good.

use super::Definition;
use super::stacking::{jagged, newly_covered};
use crate::coach::Standard;
use crate::coach::course::lessons;
use crate::coach::drill::Kind;
use crate::coach::exercise::Goal;

/// A piece that lands more than this many rows too high was not aimed at the coach's place.
const SLIP_ROWS: i32 = 4;
/// A player whose hold box is still empty after this many pieces is not using it.
const FIRST_PIECES: u32 = 3;

pub const FORCED_PIECE: Definition = Definition {
    id: "forced-piece",
    title: "not using hold",
    tip: "When a piece has no good place, hold it and play the other one.",
    standard: Standard::Beginner,
    goal: Goal::no_holes,
    lesson: &lessons::HOLD,
    drill: Kind::Stacking,
    detect: |case| {
        (case.advised.holds() && !case.played.holds()).then_some(())?;
        let (state, letter) = (&case.played.before, case.played.piece().kind.letter());
        let holes = newly_covered(case);
        if !holes.is_empty() {
            let fault =
                format!("The {letter} has no good place here, and it leaves a gap underneath.");
            return case.advise(&fault, "", holes);
        }
        (state.held().is_none() && state.pieces() >= FIRST_PIECES).then_some(())?;
        let fault = format!("The {letter} has no good place here, and your hold box is empty.");
        case.advise_move(&fault, "")
    },
};

pub const NEEDLESS_HOLD: Definition = Definition {
    id: "needless-hold",
    title: "holding a piece that fits",
    tip: "Look for a place for the piece in your hand before you reach for hold.",
    standard: Standard::Beginner,
    goal: Goal::no_pits,
    lesson: &lessons::HOLD,
    drill: Kind::Stacking,
    detect: |case| {
        let fits = case.better.holes() <= case.before.holes();
        (case.played.holds() && !case.advised.holds() && fits).then_some(())?;
        let letter = case.played.piece().kind.letter();
        let fault = format!("You swapped a piece that fits for the {letter}, which fits badly.");
        case.advise(&fault, "", jagged(case)?.marks)
    },
};

pub const MISDROP: Definition = Definition {
    id: "misdrop",
    title: "misdropping pieces",
    tip: "Check the ghost piece before you drop, even if that slows you down a little.",
    standard: Standard::Beginner,
    goal: Goal::no_holes,
    lesson: &lessons::FEWER_KEYS,
    drill: Kind::Finesse,
    detect: |case| {
        let (own, coach) = (case.played.piece(), case.advised.piece());
        let is_spoilt = case.after.holes() > case.before.holes().max(case.better.holes());
        let is_clean = case.better.holes() <= case.before.holes();
        let is_deliberate = case.played.builds_t_spin() || case.rows_higher() > SLIP_ROWS;
        (own.kind == coach.kind && is_spoilt && is_clean && !is_deliberate).then_some(())?;
        let is_shifted = |dx| coach.offset(dx, case.rows_higher()).footprint() == own.footprint();
        let turns = (own.orientation as i32 - coach.orientation as i32).rem_euclid(2);
        let slip = if is_shifted(1) || is_shifted(-1) {
            "one column off"
        } else if own.at.x == coach.at.x && turns == 1 {
            "one turn off"
        } else {
            return None;
        };
        let fault = format!("This looks like a slip: the piece is {slip}.");
        case.advise_move(&fault, ", where it fits")
    },
};
