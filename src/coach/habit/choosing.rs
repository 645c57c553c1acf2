//! Habits of choosing and handling the piece: using hold badly, and misdrops.
//!
//! The coach only shows another piece when the player's piece had no place that was nearly as good.

use super::case::{clear_name, when};
use super::stacking::needless_gaps;
use super::{Definition, require};
use crate::coach::Standard;
use crate::coach::course::lessons;
use crate::coach::drill::Kind;
use crate::coach::exercise::Goal;

/// A piece that lands more than this many rows too high was not aimed at the coach's place.
const SLIP_ROWS: i32 = 4;
/// A piece is worth saving for a clear that comes within this many moves.
const SAVED_MOVES: usize = 4;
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
        require(case.advised.holds() && !case.played.holds())?;
        let (state, letter) = (&case.played.before, case.played.piece().kind.letter());
        let holes = needless_gaps(case);
        if !holes.is_empty() {
            let fault =
                format!("The {letter} has no good place here, and it leaves a gap underneath.");
            return case.advise(&fault, "", holes);
        }
        require(state.held().is_none() && state.pieces() >= FIRST_PIECES)?;
        let other = case.advised.piece().kind.letter();
        let fault = format!("Your hold box is empty, and the {other} is the better piece here.");
        case.advise_move(&fault, "")
    },
};

pub const WRONG_ORDER: Definition = Definition {
    id: "wrong-order",
    title: "playing the wrong piece first",
    tip: "You always have two pieces to choose from. If one will clear lines soon, play the other.",
    standard: Standard::Beginner,
    goal: Goal::clear_lines,
    lesson: &lessons::HOLD,
    drill: Kind::Clears,
    detect: |case| {
        let kind = case.played.piece().kind;
        let index = (case.coach.iter()).position(|step| step.piece().kind == kind)?;
        let saved = &case.coach[index];
        // Saving a piece for a mere single is only worthwhile if that single digs or is a spin.
        let is_better = saved.clear.lines > case.played.clear.lines
            && (saved.clear.lines > 1 || saved.rows_dug() > 0 || saved.clear.is_difficult())
            && (case.coach_scores_more() || case.coach_digs_more());
        require(is_better && (1..=SAVED_MOVES).contains(&index))?;
        let (letter, clear, when) = (kind.letter(), clear_name(saved), when(index));
        let fault = format!("This spends the {letter}, which could have cleared {clear} {when}.");
        case.advise_move(&fault, "")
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
        let is_spoilt = case.after.holes() > case.before.holes() && case.is_coach_clean();
        let is_deliberate = case.played.builds_t_spin() || case.rows_higher() > SLIP_ROWS;
        require(own.kind == coach.kind && is_spoilt && !is_deliberate)?;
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
