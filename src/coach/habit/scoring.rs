//! Habits that throw away quads, T-spins and chains.

use super::case::clear_name;
use super::{Advice, Case, Definition};
use crate::coach::drill::{Goal, Kind};
use crate::coach::{Standard, Step};
use crate::engine::USEFUL_SLOT_LINES;
use crate::formats::text::counted;
use crate::game::{QUAD, Tetromino};

pub const MISSED_T_SPIN: Definition = Definition {
    id: "missed-t-spin",
    title: "missing ready T-spins",
    tip: "Once a T-spin slot is ready, keep its entrance open and use your next T on it.",
    standard: Standard::Experienced,
    goal: Goal::big_clear,
    drill: Kind::Spins,
    detect: |case| {
        let slot = case.played.slot_before()?;
        let spin = case.coach.iter().find(|step| step.is_t_spin_clear())?;
        (!case.played.is_t_spin_clear() && case.coach_has_more(Step::is_t_spin_clear))
            .then_some(())?;
        let marks = slot.piece.cells().into();
        if case.advised.is_t_spin_clear() {
            let fault = format!("You had {} ready.", clear_name(spin));
            return case.advise(&fault, " and spin it into the slot", marks);
        }
        let [own, coach] = [case.played, case.advised].map(Step::slot_lines_after);
        (own < Some(slot.lines) && coach >= Some(slot.lines)).then_some(())?;
        case.advise(
            "This spoils your T-spin slot.",
            " to keep the slot for your T",
            marks,
        )
    },
};

pub const MISSED_OVERHANG: Definition = Definition {
    id: "missed-overhang",
    title: "missing T-spin setups",
    tip: "When a T is coming, look for the one piece that turns a gap into a T-spin slot.",
    standard: Standard::Experienced,
    goal: Goal::big_clear,
    drill: Kind::Attack,
    detect: |case| {
        let spin = case.coach[1..].iter().find(|step| step.is_t_spin_clear())?;
        let [own, coach] = [case.played, case.advised].map(Step::slot_lines_after);
        let before = case.played.slot_before().map(|slot| slot.lines);
        let is_built = coach > own.max(before) && own < Some(USEFUL_SLOT_LINES);
        let [own_lines, coach_lines] =
            case.totals(|step| step.clear.lines * u32::from(step.is_t_spin_clear()));
        (is_built && coach_lines > own_lines).then_some(())?;
        let purpose = format!(" to set up {}", clear_name(spin));
        case.advise_move(
            "You have a T on the way, and no slot ready for it.",
            &purpose,
        )
    },
};

pub const WASTED_I: Definition = Definition {
    id: "wasted-i",
    title: "wasting I pieces",
    tip: "When four rows are nearly ready, save your I for the well.",
    standard: Standard::Beginner,
    goal: Goal::big_clear,
    drill: Kind::Attack,
    detect: |case| wasted(case, Tetromino::I, |step| step.clear.lines == QUAD),
};

pub const WASTED_T: Definition = Definition {
    id: "wasted-t",
    title: "wasting T pieces",
    tip: "Hold a T until you have a slot for it, rather than using it as a filler.",
    standard: Standard::Experienced,
    goal: Goal::big_clear,
    drill: Kind::Attack,
    detect: |case| wasted(case, Tetromino::T, Step::is_t_spin_clear),
};

/// The player spends a piece that the coach's line makes a big clear with.
fn wasted(case: &Case, kind: Tetromino, is_big: fn(&Step) -> bool) -> Option<Advice> {
    let used = case
        .coach
        .iter()
        .position(|step| step.piece().kind == kind)?;
    let is_spent = case.played.piece().kind == kind && !is_big(case.played);
    (is_spent && is_big(&case.coach[used]) && case.coach_has_more(is_big)).then_some(())?;
    let (letter, clear) = (kind.letter(), clear_name(&case.coach[used]));
    let purpose = match used {
        0 => format!(" for {clear}"),
        _ => format!(
            ", and the {letter} makes {clear} {} later",
            counted(used as u64, "piece")
        ),
    };
    case.advise_move(&format!("This wastes the {letter}."), &purpose)
}

pub const BROKEN_CHAIN: Definition = Definition {
    id: "broken-chain",
    title: "breaking back-to-back",
    tip: "While you are safe, clear lines only with quads and spins.",
    standard: Standard::Experienced,
    goal: Goal::big_clear,
    drill: Kind::Attack,
    detect: |case| {
        let is_kept = !case.coach.iter().any(Step::breaks_chain);
        let counts = case.played.before.rules().rewards_quads();
        (counts && case.played.breaks_chain() && is_kept).then_some(())?;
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
    drill: Kind::Clears,
    detect: |case| {
        let (played, advised) = (case.played, case.advised);
        let is_missed = match advised.clear {
            clear if clear.perfect => case.coach_has_more(|step| step.clear.perfect),
            clear if clear.lines == 0 || played.clear.lines > 0 => false,
            clear if clear.combo > 0 => {
                return case.advise_move("This ends your combo.", " to keep it going");
            }
            _ => {
                let [own, coach] = case.totals(|step| step.clear.lines);
                coach > own
            }
        };
        is_missed.then_some(())?;
        let fault = format!("You could have cleared {} here.", clear_name(advised));
        case.advise_move(&fault, " to take it")
    },
};

pub const EARLY_CLEAR: Definition = Definition {
    id: "early-clear",
    title: "clearing lines too early",
    tip: "While your stack is low, let the rows build up for a bigger clear.",
    standard: Standard::Beginner,
    goal: Goal::big_clear,
    drill: Kind::Attack,
    detect: |case| {
        let big = case.coach.iter().find(|step| step.clear.lines > 0)?;
        let is_small = case.played.clear.lines > 0 && !case.played.has_notable_clear();
        let is_bigger = big.has_notable_clear() && case.coach_has_more(Step::has_notable_clear);
        (is_small && is_bigger).then_some(())?;
        let fault = format!("This settles for {}.", clear_name(case.played));
        case.advise_move(&fault, &format!(" to go for {}", clear_name(big)))
    },
};
