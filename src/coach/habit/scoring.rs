//! Habits that throw away quads, T-spins and chains.

use super::case::{NEAR_PIECES, clear_name, when, with_article};
use super::{Advice, Case, Definition, require};
use crate::coach::course::lessons;
use crate::coach::drill::Kind;
use crate::coach::exercise::{Goal, danger};
use crate::coach::{Standard, Step};
use crate::engine::USEFUL_SLOT_LINES;
use crate::game::{Cell, HEIGHT, QUAD, Spin, Tetromino};

/// A player can be expected to see a T-spin that takes this many pieces, counting the T.
const SETUP_PIECES: usize = 4;

pub const MISSED_T_SPIN: Definition = Definition {
    id: "missed-t-spin",
    title: "missing ready T-spins",
    tip: "Once a T-spin slot is ready, keep its entrance open and use your next T on it.",
    standard: Standard::Experienced,
    goal: Goal::big_clear,
    lesson: &lessons::T_SPIN,
    drill: Kind::Spins,
    detect: |case| {
        let slot = case.played.slot_before()?;
        let spin = case.coach.iter().find(|step| step.is_t_spin_clear())?;
        require(!case.played.is_t_spin_clear() && case.coach_has_more(Step::is_t_spin_clear))?;
        if case.advised.is_t_spin_clear() {
            let fault = format!("You had {} ready.", clear_name(spin));
            return case.advise_move(&fault, " and spin it into the slot");
        }
        let [own, coach] = [case.played, case.advised].map(Step::slot_lines_after);
        require(own < Some(slot.lines) && coach >= Some(slot.lines))?;
        case.advise(
            "This spoils your T-spin slot.",
            " to keep the slot for your T",
            slot.piece.cells().into(),
        )
    },
};

pub const MISSED_OVERHANG: Definition = Definition {
    id: "missed-overhang",
    title: "missing spin setups",
    tip: "When a T is coming, look for the one piece that turns a gap into a T-spin slot.",
    standard: Standard::Experienced,
    goal: Goal::big_clear,
    lesson: &lessons::T_SPIN_DOUBLE,
    drill: Kind::Attack,
    detect: |case| {
        let [own, coach] = case.totals(|step| step.clear.lines * u32::from(step.is_t_spin_clear()));
        let has_no_slot = case.played.slot_lines_after() < Some(USEFUL_SLOT_LINES);
        let t_spin = case.coach.iter().position(Step::is_t_spin_clear);
        // Some rules reward a spin with any piece, which is harder to see coming.
        let is_spin = |step: &Step| step.clear.spin != Spin::None && step.clear.lines > 0;
        let any_spin = case.coach.iter().take(1 + NEAR_PIECES).position(is_spin);
        let index = (t_spin.filter(|_| coach > own && has_no_slot))
            .or(any_spin.filter(|_| case.coach_has_more(is_spin) && case.coach_scores_more()))
            .filter(|&index| index > 0 && !is_spin(case.played))?;

        // The coach's piece has to be part of the slot, and not just come before it.
        let (spin, slot) = (&case.coach[index], case.coach[index].piece().cells());
        let is_beside = |a: Cell, b: Cell| (a.x - b.x).abs() <= 1 && (a.y - b.y).abs() <= 1;
        let mut cells = case.advised.piece().cells().into_iter();
        let is_built = cells.any(|cell| slot.iter().any(|&other| is_beside(cell, other)))
            || (case.advised.builds_t_spin() && spin.is_t_spin_clear());
        let piece = with_article(spin.piece().kind.letter());
        let fault = if case.is_in_the_way_of(index) {
            format!("This fills the gap that {piece} could have spun into.")
        } else if is_built && index < SETUP_PIECES {
            format!("You have {piece} on the way, and no slot ready for it.")
        } else {
            return None;
        };
        case.advise_move(&fault, &format!(" to set up {}", clear_name(spin)))
    },
};

pub const FORCED_T_SPIN: Definition = Definition {
    id: "forced-t-spin",
    title: "forcing T-spins",
    tip: "Only build an overhang when a T is close and the spin will leave your stack clean.",
    standard: Standard::Experienced,
    goal: Goal::no_holes,
    lesson: &lessons::T_SPIN_DOUBLE,
    drill: Kind::Stacking,
    detect: |case| {
        let is_overhang = case.after.holes() > case.before.holes().max(case.better.holes());
        require(is_overhang && case.played.slot_lines_after().is_some())?;
        let fault = if !case.own.iter().any(Step::is_t_spin_clear) {
            "This overhang is for a T-spin that the next pieces will not give you."
        } else if case.coach_ends_cleaner() {
            "This T-spin setup leaves you with more to dig out."
        } else {
            return None;
        };
        case.advise(fault, " to keep the stack clean", case.covered_by_move())
    },
};

pub const WASTED_I: Definition = Definition {
    id: "wasted-i",
    title: "wasting I pieces",
    tip: "When four rows are nearly ready, save your I for the well.",
    standard: Standard::Beginner,
    goal: Goal::big_clear,
    lesson: &lessons::QUADS,
    drill: Kind::Attack,
    detect: |case| wasted(case, Tetromino::I, |step| step.clear.lines == QUAD),
};

pub const WASTED_T: Definition = Definition {
    id: "wasted-t",
    title: "wasting T pieces",
    tip: "Hold a T until you have a slot for it, rather than using it as a filler.",
    standard: Standard::Experienced,
    goal: Goal::big_clear,
    lesson: &lessons::T_SPIN,
    drill: Kind::Attack,
    detect: |case| wasted(case, Tetromino::T, Step::is_t_spin_clear),
};

/// The player spends a piece that the coach's line makes a big clear with.
fn wasted(case: &Case, kind: Tetromino, is_big: fn(&Step) -> bool) -> Option<Advice> {
    let used = case.coach.iter().position(is_big)?;
    let is_spent = case.played.piece().kind == kind && !is_big(case.played);
    let is_kept = used == 0 || case.advised.piece().kind != kind;
    require(is_spent && is_kept && case.coach_has_more(is_big))?;
    let (letter, clear) = (kind.letter(), clear_name(&case.coach[used]));
    let purpose = match used {
        0 => format!(" for {clear}"),
        _ => format!(", so that you can make {clear} {}", when(used)),
    };
    case.advise_move(&format!("This wastes the {letter}."), &purpose)
}

pub const BROKEN_CHAIN: Definition = Definition {
    id: "broken-chain",
    title: "breaking back-to-back",
    tip: "While you are safe, clear lines only with quads and spins.",
    standard: Standard::Experienced,
    goal: Goal::big_clear,
    lesson: &lessons::BACK_TO_BACK,
    drill: Kind::Attack,
    detect: |case| {
        let is_kept = !case.coach.iter().any(Step::breaks_chain);
        let counts = case.played.before.rules().rewards_quads();
        require(counts && case.played.breaks_chain() && is_kept)?;
        let fault = format!(
            "Clearing {} breaks your back-to-back.",
            clear_name(case.played)
        );
        case.advise_move(&fault, " to keep it going")
    },
};

pub const MISSED_CLEAR: Definition = Definition {
    id: "missed-clear",
    title: "missing ready clears",
    tip: "Before each move, check whether this piece or your held one completes some rows.",
    standard: Standard::Beginner,
    goal: Goal::clear_lines,
    lesson: &lessons::DANGER,
    drill: Kind::Clears,
    detect: |case| {
        let (played, advised) = (case.played, case.advised);
        let is_missed = match advised.clear {
            clear if clear.perfect => case.coach_has_more(|step| step.clear.perfect),
            clear if clear.is_difficult() && !played.clear.is_difficult() => {
                case.coach_scores_more()
            }
            _ if !case.passes_up_clear() => false,
            clear if clear.combo > 0 => {
                return case.advise_move("This ends your combo.", " to keep it going");
            }
            _ => {
                let [own, coach] = case.totals(|step| step.clear.lines);
                coach > own
            }
        };
        require(is_missed)?;
        let fault = format!("You could have cleared {} here.", clear_name(advised));
        case.advise_move(&fault, " to take it")
    },
};

pub const EARLY_CLEAR: Definition = Definition {
    id: "early-clear",
    title: "clearing lines too early",
    tip: "Before you take a small clear, see whether waiting gives you a bigger or a cleaner one.",
    standard: Standard::Beginner,
    goal: |line| Goal::big_clear(line).or_else(|| Goal::clear_lines(line)),
    lesson: &lessons::QUADS,
    drill: Kind::Attack,
    detect: |case| {
        let (played, advised) = (case.played, case.advised);
        let is_small = played.clear.lines > 0 && !played.has_notable_clear();
        let waits = advised.clear.lines < played.clear.lines || advised.has_notable_clear();
        // At the top of the well, nobody should learn to leave a clear for later.
        let has_room = danger(&advised.after) < HEIGHT as u32;
        require(is_small && waits && has_room)?;
        let big = case.coach.iter().rev().max_by_key(|step| step.attack)?;
        let is_bigger = big.has_notable_clear() || big.clear.lines > played.clear.lines;
        let [own, coach] = case.totals(|step| step.attack);
        let clear = clear_name(played);
        if is_bigger && coach > own && played.before.rules().rewards_quads() {
            let purpose = format!(" to go for {}", clear_name(big));
            return case.advise_move(&format!("This settles for {clear}."), &purpose);
        }
        require(case.coach_ends_cleaner() && played.rows_dug() == 0)?;
        let fault = format!("This grabs {clear}, but it leads to more holes a few pieces later.");
        case.advise_move(&fault, ", and let the clear wait")
    },
};
