//! Habits that spoil the shape of the stack.

use super::case::with_article;
use super::shape::{covered_cells, garbage_hole, has_room_for, pits, well};
use super::{Advice, Case, Definition};
use crate::coach::drill::{Goal, Kind};
use crate::coach::{Standard, Step};
use crate::engine::{Features, Field};
use crate::game::{Cell, Space, Tetromino, WIDTH};

/// A piece towers over the coach's if it lands this many rows higher.
const TOWER_ROWS: i32 = 3;
/// A surface is jagged if the steps between its columns add up to this much more than the coach's.
const JAGGED_STEPS: i32 = 4;
/// A player can be expected to leave room for this many of the next pieces.
const NEAR_PIECES: usize = 2;

pub const HOLE: Definition = Definition {
    id: "hole",
    title: "making holes",
    tip: "Before you drop a piece, check that it leaves no empty cell underneath.",
    standard: Standard::Beginner,
    goal: Goal::no_holes,
    drill: Kind::Stacking,
    detect: |case| {
        let holes = new_holes(case);
        let fault = match holes.first()? {
            first if holes.iter().all(|hole| hole.x == first.x) => "This makes a hole.",
            _ => "This makes holes.",
        };
        let is_clean = case.better.holes() <= case.before.holes();
        case.advise(fault, if is_clean { ", where it fits" } else { "" }, holes)
    },
};

/// The cells that the player's move shuts in, unless the coach's move leaves as many. Covering the
/// well or the garbage is another habit, and an overhang for a T-spin or a tuck is no hole.
pub fn new_holes(case: &Case) -> Vec<Cell> {
    let shafts = [
        well(case.before).map(|well| well[0]),
        garbage_hole(case.played),
    ];
    let is_tucked = |cell: &Cell| {
        let later = Step::to_line(case.own)
            .into_iter()
            .skip(1)
            .take(NEAR_PIECES);
        later
            .flat_map(|next| next.piece.cells())
            .any(|filled| filled == *cell)
    };
    let mut holes = covered_cells(case.after);
    if holes.len() as u32 <= case.better.holes() || case.played.builds_t_spin() {
        return Vec::new();
    }
    holes.retain(|cell| !is_tucked(cell));
    let mut holes = case.before_clear(holes);
    holes.retain(|cell| {
        let is_in =
            |shaft: &Cell| shaft.x == cell.x && shaft.y >= case.before.column_height(cell.x);
        cell.y >= case.before.column_height(cell.x) && !shafts.iter().flatten().any(is_in)
    });
    holes
}

pub const BLOCKED_WELL: Definition = Definition {
    id: "blocked-well",
    title: "blocking the well",
    tip: "Keep one column open from top to bottom, and stack the other nine.",
    standard: Standard::Beginner,
    goal: Goal::big_clear,
    drill: Kind::Attack,
    detect: |case| {
        let well = well(case.before)?;
        let is_covered = |field| covered_cells(field).contains(&well[0]);
        let is_garbage = well[0].y < case.played.before.board().garbage_rows() as i32;
        (is_covered(case.after) && !is_covered(case.better) && !is_garbage).then_some(())?;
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
    drill: Kind::Stacking,
    detect: |case| {
        let gaps = pits(case.after);
        let (fault, purpose) = match gaps.len() {
            count if count <= pits(case.better).len() => return None,
            count if count <= pits(case.before).len() && count > 1 => (
                format!("This leaves {count} deep gaps that each need an I."),
                " to get rid of one",
            ),
            // One deep gap is a well, which is worth having where quads are.
            1 if case.played.before.rules().rewards_quads() => return None,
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
    drill: Kind::Stacking,
    detect: |case| {
        let [own, coach] = [case.played, case.advised].map(|step| step.piece().lowest_row());
        (own >= coach + TOWER_ROWS && case.after.height() > case.better.height()).then_some(())?;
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
    drill: Kind::Stacking,
    detect: |case| {
        let rules = case.played.before.rules();
        let mut next = case
            .played
            .after
            .pieces_in_view(NEAR_PIECES - 1)
            .into_iter();
        let kind = next.find(|&kind| {
            case.played.before.previews().any(|seen| seen == kind)
                && !has_room_for(kind, case.after, rules)
                && has_room_for(kind, case.better, rules)
        })?;
        let piece = with_article(kind.letter());
        let fault = format!("You have {piece} coming, and now it has nowhere clean to go.");
        case.advise_move(&fault, " to leave room for it")
    },
};

pub const JAGGED: Definition = Definition {
    id: "jagged",
    title: "stacking unevenly",
    tip: "Choose the move that leaves the flattest surface, because more pieces fit on it.",
    standard: Standard::Beginner,
    goal: Goal::no_pits,
    drill: Kind::Stacking,
    detect: jagged,
};

pub fn jagged(case: &Case) -> Option<Advice> {
    let [before, own, coach] =
        [case.before, case.after, case.better].map(|field| Features::of(field).bumps);
    (own > before && own >= coach + JAGGED_STEPS).then_some(())?;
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
