//! Habits that let the stack stay high: not digging, not clearing and not cancelling.

use super::case::clear_name;
use super::shape::{blocks_over, garbage_holes, still_open, top_hole};
use super::{Case, Definition, require};
use crate::coach::course::lessons;
use crate::coach::drill::Kind;
use crate::coach::exercise::{Goal, danger};
use crate::coach::{Standard, Step};
use crate::formats::text::counted;
use crate::game::{Cell, Hazard, Space};

/// From this height, counting the garbage that is waiting, safety comes before scoring.
const HIGH_STACK: u32 = 12;
/// Fewer waiting rows than this are no reason to change a plan.
const THREATENING_ROWS: u32 = 2;
/// If the coach's move is a quad or a T-spin, missing that is the better lesson unless this many
/// rows are waiting.
const OVERRIDING_ROWS: u32 = 5;
/// A hole under this many blocks is still worth keeping clear, even if nobody digs it yet.
const SHALLOW_BLOCKS: u32 = 2;

pub const NO_CANCEL: Definition = Definition {
    id: "no-cancel",
    title: "letting garbage in",
    tip: "When garbage is waiting and you have a clear ready, take it first.",
    standard: Standard::Beginner,
    goal: Goal::stay_low,
    lesson: &lessons::VERSUS,
    drill: Kind::Defence,
    detect: |case| {
        let rows = case.played.before.waiting_garbage();
        let [own, coach] = case.totals(Step::attack_rows_risen);
        let enough = if case.advised.has_notable_clear() {
            OVERRIDING_ROWS
        } else {
            THREATENING_ROWS
        };
        let is_felt = (coach < own && rows >= enough) || (case.played.loses() && rows > 0);
        require(case.passes_up_clear() && is_felt)?;
        let fault = format!(
            "You have {} of garbage coming, and this does nothing about it.",
            counted(rows, "row")
        );
        let effect = match case.advised.attack {
            0 => "holds the garbage back".into(),
            attack => format!("cancels {}", attack.min(rows)),
        };
        case.advise_move(
            &fault,
            &format!(" for {}, which {effect}", clear_name(case.advised)),
        )
    },
};

pub const GREED: Definition = Definition {
    id: "greed",
    title: "stacking too high",
    tip: "Once your stack is past halfway, take any clear that you can get.",
    standard: Standard::Beginner,
    goal: Goal::stay_low,
    lesson: &lessons::DANGER,
    drill: Kind::Defence,
    detect: |case| {
        let state = &case.played.before;
        let is_high = danger(state) >= HIGH_STACK && !case.played.must_clear();
        require(is_high && case.passes_up_clear())?;
        let purpose = format!(" and take {} to come down", clear_name(case.advised));
        case.advise_move("Your stack is high, and this adds to it.", &purpose)
    },
};

pub const MISSED_DIG: Definition = Definition {
    id: "missed-dig",
    title: "passing up a chance to dig",
    tip: "Clear the rows above the next hole as soon as you can, even with a single.",
    standard: Standard::Beginner,
    goal: dig_or_clear,
    lesson: &lessons::DIG,
    drill: Kind::Digging,
    detect: |case| {
        let hole = next_hole(case).filter(|_| case.coach_digs_more())?;
        let [own_cover, coach_cover] = cover(hole, case);
        let (purpose, hole) = match case.advised.rows_dug() {
            _ if case.advised.clear.lines <= case.played.clear.lines => return None,
            rows if rows > case.played.rows_dug() => {
                let purpose = format!(" to clear {} of garbage now", counted(rows, "row"));
                (purpose, *garbage_holes(case.played).first()?)
            }
            _ if coach_cover < own_cover.min(blocks_over(hole, case.before)) => {
                (" to clear a line above the marked hole".into(), hole)
            }
            _ => return None,
        };
        case.advise("This passes up a chance to dig.", &purpose, vec![hole])
    },
};

pub const BURIED_HOLE: Definition = Definition {
    id: "buried-hole",
    title: "stacking over the next hole",
    tip: "Find the next hole that you have to dig out, and stack anywhere but above it.",
    standard: Standard::Beginner,
    goal: dig_or_clear,
    lesson: &lessons::DIG,
    drill: Kind::Digging,
    detect: |case| {
        // In dig and survival, every block over the next hole matters.
        let matters = case.played.before.rules().hazard != Hazard::None || case.coach_digs_more();
        let is_buried = |&hole: &Cell| {
            let before = blocks_over(hole, case.before);
            let [own, coach] = cover(hole, case);
            // If the move builds a tower, that is the habit to name, even with a hole underneath.
            let is_tower = case.tops_tall_tower() || (before > 0 && case.builds_tower());
            own > before && coach <= before && (before <= SHALLOW_BLOCKS || matters) && !is_tower
        };
        let filled = case.before.with_piece(case.played.piece());
        let holes = garbage_holes(case.played).into_iter();
        let in_garbage = Vec::from_iter(holes.filter_map(|hole| still_open(hole, filled)));
        let is_open = |hole: &Cell| cover(*hole, case) == [0, 0];
        let (fault, hole) = match in_garbage[..] {
            [hole, ..] if is_buried(&hole) => {
                ("This stacks over the next hole in the garbage.", hole)
            }
            [first, second, ..] if is_open(&first) && matters && is_buried(&second) => (
                "The top hole in the garbage is open, but this stacks over the one after it.",
                second,
            ),
            _ => (
                "This buries a hole deeper, so it will take longer to dig out.",
                top_hole(case.before).filter(is_buried)?,
            ),
        };
        case.advise(fault, " to stay out of that column", vec![hole])
    },
};

pub const UPSTACKING: Definition = Definition {
    id: "upstacking",
    title: "stacking up instead of digging",
    tip: "When a hole is covered, fill the rows that cover it before you build anywhere else.",
    standard: Standard::Beginner,
    goal: dig_or_clear,
    lesson: &lessons::DIG,
    drill: Kind::Digging,
    detect: |case| {
        let hole = top_hole(case.before).filter(|_| case.coach_digs_more())?;
        let must_clear =
            |y| y == hole.y || (y > hole.y && case.before.is_blocked(Cell { y, ..hole }));
        let [own, coach] = case.cells_in_rows(must_clear);
        require(own <= 1 && coach > own && case.played.clear.lines == 0)?;
        let fault = "This does little for the rows that cover the marked hole.";
        case.advise(fault, " to start filling them", vec![hole])
    },
};

fn dig_or_clear(line: &[Step]) -> Option<Goal> {
    Goal::dig(line).or_else(|| Goal::clear_lines(line))
}

/// The hole that a player should dig towards.
fn next_hole(case: &Case) -> Option<Cell> {
    let [own, coach] = case.totals(Step::rows_dug);
    let in_garbage = garbage_holes(case.played).first().copied();
    in_garbage.filter(|_| coach > own).or(top_hole(case.before))
}

/// Counts the blocks above a hole after the player's move, and after the coach's.
fn cover(hole: Cell, case: &Case) -> [u32; 2] {
    [case.played, case.advised].map(|step| blocks_over(hole, case.before.with_piece(step.piece())))
}
