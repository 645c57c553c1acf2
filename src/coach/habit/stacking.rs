//! Habits that spoil the shape of the stack.

use super::case::{NEAR_PIECES, clear_name, when, with_article};
use super::shape::{covered_cells, garbage_holes, has_room_for, narrow_gaps, pits, well};
use super::{Advice, Case, Definition, require};
use crate::coach::course::lessons;
use crate::coach::drill::Kind;
use crate::coach::exercise::Goal;
use crate::coach::{Standard, Step};
use crate::engine::{Features, Field};
use crate::game::{Cell, Space, Tetromino, WIDTH};

/// The columns where pieces appear are in danger from this height, counting any waiting garbage.
const NEAR_THE_TOP: u32 = 13;
/// A surface is jagged if the steps between its columns add up to this much more than the coach's.
const JAGGED_STEPS: i32 = 3;

pub const HOLE: Definition = Definition {
    id: "hole",
    title: "making holes",
    tip: "Before you drop a piece, check that it leaves no empty cell underneath.",
    standard: Standard::Beginner,
    goal: Goal::no_holes,
    lesson: &lessons::HOLES,
    drill: Kind::Stacking,
    detect: |case| {
        let holes = new_holes(case);
        let fault = match holes.first()? {
            first if holes.iter().all(|hole| hole.x == first.x) => "This makes a hole.",
            _ => "This makes holes.",
        };
        let purpose = if case.is_coach_clean() {
            ", where it fits"
        } else {
            ""
        };
        case.advise(fault, purpose, holes)
    },
};

pub const OVERHANG: Definition = Definition {
    id: "overhang",
    title: "leaving overhangs",
    tip: "An overhang costs you a tuck later, so avoid one when the piece has a clean place.",
    standard: Standard::Beginner,
    goal: Goal::no_holes,
    lesson: &lessons::SLIDE,
    drill: Kind::Stacking,
    detect: |case| {
        let cells = needless_gaps(case);
        if case.is_coach_clean() && !cells.is_empty() && new_holes(case).is_empty() {
            let fault = "This leaves an overhang that you will have to tuck a piece under.";
            return case.advise(fault, ", where it fits", cells);
        }
        let mends = case.better.holes() < case.before.holes().min(case.after.holes());
        require(mends && case.advised.is_under_ledge() && !case.played.is_under_ledge())?;
        let fault = "This leaves a gap under an overhang, which you could have filled.";
        case.advise_move(fault, " and tuck it in")
    },
};

/// The cells that the player's move covers, unless the coach's move leaves as many. Covering the
/// well or the garbage is another habit, and an overhang for a T-spin is deliberate.
pub fn needless_gaps(case: &Case) -> Vec<Cell> {
    let is_excused = case.played.builds_t_spin() || case.tops_tall_tower();
    if case.after.holes() <= case.better.holes() || is_excused {
        return Vec::new();
    }
    let mut cells = case.covered_by_move();
    let well_floor = well(case.before).map(|well| well[0]);
    for floor in well_floor.iter().chain(garbage_holes(case.played).first()) {
        if floor.y >= case.before.column_height(floor.x) {
            cells.retain(|cell| cell.x != floor.x);
        }
    }
    cells
}

/// The needless gaps that none of the next pieces gets tucked into.
fn new_holes(case: &Case) -> Vec<Cell> {
    let next = Step::to_line(case.own)
        .into_iter()
        .skip(1)
        .take(NEAR_PIECES);
    let tucked = case.before_clear(next.flat_map(|next| next.piece.cells()).collect());
    let mut holes = needless_gaps(case);
    holes.retain(|cell| !tucked.contains(cell));
    holes
}

pub const BLOCKED_WELL: Definition = Definition {
    id: "blocked-well",
    title: "blocking the well",
    tip: "Keep one column open from top to bottom, and stack the other nine.",
    standard: Standard::Beginner,
    goal: |line| Goal::big_clear(line).or_else(|| Goal::dig(line)),
    lesson: &lessons::QUADS,
    drill: Kind::Attack,
    detect: |case| {
        let well = well(case.before)?;
        let is_covered = |field| covered_cells(field).contains(&well[0]);
        require(is_covered(case.after) && !is_covered(case.better))?;
        let state = &case.played.after;
        let mut at_hand = state
            .held()
            .into_iter()
            .chain(state.pieces_in_view(NEAR_PIECES));
        let fault = match at_hand.any(|kind| kind == Tetromino::I) {
            true => "This blocks your well, just when you have an I for it.",
            false => "This blocks your well.",
        };
        case.advise(fault, " to keep it open", well)
    },
};

pub const PIT: Definition = Definition {
    id: "pit",
    title: "leaving deep gaps",
    tip: "Only an I fills a narrow gap that is three deep, so never keep more than one.",
    standard: Standard::Beginner,
    goal: Goal::no_pits,
    lesson: &lessons::FLAT,
    drill: Kind::Stacking,
    detect: |case| {
        let gaps = pits(case.after);
        let is_well =
            |gap: &[Cell]| gap[0].x == Features::from_field(case.after).well_column as i32;
        let (fault, purpose) = match gaps.len() {
            count if count <= pits(case.better).len() => return None,
            1 if pits(case.before).iter().any(|old| old[0].x == gaps[0][0].x) => return None,
            count if count <= pits(case.before).len() && count > 1 => (
                format!("This leaves {count} deep gaps that each need an I."),
                " to get rid of one",
            ),
            // A single deep gap is a well, which is worth having if the game rewards quads.
            1 if is_well(&gaps[0]) && case.played.before.rules().rewards_quads() => return None,
            1 => ("This leaves a deep gap that only an I can fill.".into(), ""),
            count => (format!("Now {count} deep gaps each need an I."), ""),
        };
        case.advise(&fault, purpose, case.before_clear(gaps.concat()))
    },
};

pub const TOWER: Definition = Definition {
    id: "tower",
    title: "building towers",
    tip: "Fill the lowest ground first, and keep the middle no higher than the sides.",
    standard: Standard::Beginner,
    goal: Goal::stay_low,
    lesson: &lessons::FLAT,
    drill: Kind::Stacking,
    detect: |case| {
        let [before, own, coach] =
            [case.before, case.after, case.better].map(|field| field.spawn_height() as u32);
        let coming = case.played.before.waiting_garbage();
        if own > before.max(coach) && own + coming >= NEAR_THE_TOP {
            let fault = "Your stack is in danger, and this raises it just where new pieces appear.";
            return case.advise_move(fault, " to leave them room");
        }
        require(case.builds_tower())?;
        let fault = "This builds a tower while there is lower ground to fill.";
        case.advise_move(fault, " to keep the stack level")
    },
};

pub const NO_ROOM: Definition = Definition {
    id: "no-room",
    title: "ignoring the next piece",
    tip: "Glance at the next two pieces, and leave each of them a place to go.",
    standard: Standard::Beginner,
    goal: Goal::no_holes,
    lesson: &lessons::HOLD,
    drill: Kind::Stacking,
    detect: |case| {
        let rules = case.played.before.rules();
        let mut next = case
            .played
            .after
            .pieces_in_view(NEAR_PIECES - 1)
            .into_iter();
        let is_stuck = |&kind: &Tetromino| {
            case.played.before.previews().any(|seen| seen == kind)
                && !has_room_for(kind, case.after, rules)
                && has_room_for(kind, case.better, rules)
        };
        let Some(kind) = next.find(is_stuck) else {
            return misses_next_clear(case);
        };
        let piece = with_article(kind.letter());
        let fault = format!("You have {piece} coming, and this leaves it no good place.");
        case.advise_move(&fault, " to leave room for it")
    },
};

/// The coach's move sets up a clear for one of the next two pieces, and the player's does not.
fn misses_next_clear(case: &Case) -> Option<Advice> {
    let lines = |step: &Step| step.clear.lines;
    let index = case.coach.iter().position(|step| lines(step) > 0)?;
    let clearing = &case.coach[index];
    let own_lines: u32 = case.own.iter().take(index + 1).map(lines).sum();
    let is_lost = (1..=NEAR_PIECES).contains(&index) && own_lines < lines(clearing);
    // A single is no gain on a stack that has nothing to dig out.
    let is_gain =
        lines(clearing) > 1 || !garbage_holes(case.played).is_empty() || case.before.holes() > 0;
    require(is_lost && is_gain)?;

    let (letter, clear) = (clearing.piece().kind.letter(), clear_name(clearing));
    if case.is_in_the_way_of(index) {
        let fault = format!("This takes the spot where your {letter} would have cleared {clear}.");
        return case.advise_move(&fault, " to leave that spot free");
    }
    let line = Step::to_line(&case.coach[..=index]);
    let filled = (line.iter()).fold(case.before, |field, step| field.with_piece(step.piece));
    let [own, coach] = case.cells_in_rows(|y| filled.is_full(y));
    let [own_total, coach_total] = case.totals(lines);
    require(coach > own && (coach_total > own_total || case.coach_scores_more()))?;
    let fault = format!("Your {letter} could have cleared {clear} {}.", when(index));
    case.advise_move(&fault, " to set that up")
}

pub const JAGGED: Definition = Definition {
    id: "jagged",
    title: "stacking unevenly",
    tip: "Choose the move that leaves the flattest surface, because more pieces fit on it.",
    standard: Standard::Beginner,
    goal: Goal::no_pits,
    lesson: &lessons::FLAT,
    drill: Kind::Stacking,
    detect: jagged,
};

fn jagged(case: &Case) -> Option<Advice> {
    let [before, own, coach] =
        [case.before, case.after, case.better].map(|field| Features::from_field(field).bumps);
    let [old_gaps, gaps, other_gaps] =
        [case.before, case.after, case.better].map(|field| narrow_gaps(field, 2));
    if gaps.len() > old_gaps.len().max(other_gaps.len()).max(1) {
        let new = gaps
            .into_iter()
            .filter(|gap| old_gaps.iter().all(|old| old[0].x != gap[0].x));
        let fault = "This leaves a narrow gap that few pieces can fill.";
        return case.advise(
            fault,
            " to keep the surface open",
            case.before_clear(new.flatten().collect()),
        );
    }
    require(own > before && own >= coach + JAGGED_STEPS)?;
    let fault = "This leaves a jagged surface that few pieces fit.";
    case.advise(fault, " to keep it flatter", beside_piece(case))
}

/// The empty cells at the sides of the player's piece, which are the steps that it makes.
fn beside_piece(case: &Case) -> Vec<Cell> {
    let is_open =
        |field: Field, cell: &Cell| (0..WIDTH).contains(&cell.x) && !field.is_blocked(*cell);
    let cells = case.played.piece().cells().into_iter();
    let sides = cells.flat_map(|Cell { x, y }| [Cell { x: x - 1, y }, Cell { x: x + 1, y }]);
    sides.filter(|cell| is_open(case.before, cell)).collect()
}
