//! What an exercise asks for. Any play that meets its goal is right.

use std::fmt::{self, Display, Formatter};

use crate::coach::Step;
use crate::coach::habit::pits;
use crate::engine::Placement;
use crate::formats::text::counted;
use crate::formats::time::seconds;
use crate::game::{Clear, GameState, Millis, QUAD, Spin, Tetromino};

/// The player gets this many more pieces than the coach needed.
pub(super) const SPARE_PIECES: usize = 1;

/// Whether an attempt passed, or else the message that tells the player why not.
pub type Verdict = Result<(), String>;

/// Something to achieve within a number of pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    pub aim: Aim,
    pub pieces: usize,
}

/// What a goal asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// Reach this placement in the fewest presses.
    Finesse(Placement),
    /// Clear at least this many lines with one piece, and with this spin.
    Clear {
        lines: u32,
        spin: Spin,
    },
    PerfectClear,
    /// Clear this many lines, in any way.
    Lines(u32),
    /// Make this many rows of attack.
    Send(u32),
    /// Clear this many rows of garbage.
    Dig(u32),
    /// Place every piece, and end no higher than this, with any garbage that still waits.
    Survive(u32),
    /// Place every piece without covering a hole, and within this time of the first key.
    NoHoles(Option<Millis>),
    /// Place every piece without making a hole, or a second gap that only an I can fill.
    NoPits,
}

/// The goals that a line of the coach's can set. Each is `None` if the line has nothing to offer.
impl Goal {
    pub fn no_holes(line: &[Step]) -> Option<Self> {
        Some(Self {
            aim: Aim::NoHoles(None),
            pieces: line.len(),
        })
    }

    pub fn no_pits(line: &[Step]) -> Option<Self> {
        Some(Self {
            aim: Aim::NoPits,
            pieces: line.len(),
        })
    }

    /// The player gets a row to spare, in place of a piece.
    pub fn stay_low(line: &[Step]) -> Option<Self> {
        let aim = Aim::Survive(danger(&line.last()?.after) + 1);
        Some(Self {
            aim,
            pieces: line.len(),
        })
    }

    pub fn dig(line: &[Step]) -> Option<Self> {
        let aim = Aim::Dig(line.iter().map(Step::rows_dug).sum());
        Some(Self::by_step(
            aim,
            line.iter().rposition(|step| step.rows_dug() > 0)?,
        ))
    }

    pub fn clear_lines(line: &[Step]) -> Option<Self> {
        if let Some(last) = line.iter().position(|step| step.clear.perfect) {
            return Some(Self::by_step(Aim::PerfectClear, last));
        }
        let aim = Aim::Lines(line.iter().map(|step| step.clear.lines).sum());
        let last = line.iter().rposition(|step| step.clear.lines > 0)?;
        Some(Self {
            aim,
            pieces: last + 1,
        })
    }

    /// A quad, or a T-spin that clears at least two lines.
    pub fn big_clear(line: &[Step]) -> Option<Self> {
        let is_big = |step: &Step| {
            step.clear.lines == QUAD || (step.placement.is_t_spin() && step.clear.lines >= 2)
        };
        let last = line.iter().position(is_big)?;
        let Clear { lines, spin, .. } = line[last].clear;
        let spin = if lines == QUAD { Spin::None } else { spin };
        Some(Self::by_step(Aim::Clear { lines, spin }, last))
    }

    fn by_step(aim: Aim, last: usize) -> Self {
        Self {
            aim,
            pieces: last + 1 + SPARE_PIECES,
        }
    }
}

impl Goal {
    /// Judges where the pieces went, and not the keys or the time. `None` while that is open.
    pub fn verdict(self, steps: &[Step]) -> Option<Verdict> {
        let steps = &steps[..steps.len().min(self.pieces)];
        let last = steps.last()?;
        let total = |of_step: fn(&Step) -> u32| steps.iter().map(of_step).sum::<u32>();
        let is_last = steps.len() == self.pieces || last.after.status().is_over();
        let (is_met, shortfall) = match self.aim {
            _ if last.loses() => (false, "You topped out".into()),
            Aim::Finesse(target) => (
                target.is_same_as(last.placement),
                "The piece missed the outline".into(),
            ),
            Aim::Clear { lines, spin } => {
                let most = steps.iter().map(|step| step.clear.lines).max()?;
                let is_it = |step: &Step| step.clear.lines >= lines && step.clear.spin >= spin;
                let shortfall = if most < lines {
                    format!("You needed to clear {lines} at once, and cleared {most}")
                } else {
                    "That was not a T-spin. Make the turn your last move".into()
                };
                (steps.iter().any(is_it), shortfall)
            }
            Aim::PerfectClear => (
                steps.iter().any(|step| step.clear.perfect),
                "Some blocks are left on the board".into(),
            ),
            Aim::Lines(lines) => {
                let cleared = total(|step| step.clear.lines);
                (
                    cleared >= lines,
                    format!("You cleared {cleared} of the {lines} lines"),
                )
            }
            Aim::Send(rows) => {
                let sent = total(|step| step.attack);
                (sent >= rows, format!("You sent {sent} of the {rows} rows"))
            }
            Aim::Dig(rows) => {
                let dug = total(Step::rows_dug);
                (dug >= rows, format!("You dug {dug} of the {rows} rows"))
            }
            Aim::Survive(height) => (
                is_last && danger(&last.after) <= height,
                format!("Your stack ended {} rows high", danger(&last.after)),
            ),
            Aim::NoHoles(_) | Aim::NoPits => {
                let [before, after] = [last.field_before(), last.field_after_clear()].map(pits);
                let piece = steps.len();
                if let Some(index) = steps.iter().position(Step::makes_hole) {
                    return Some(Err(format!("Piece {} made a hole", index + 1)));
                } else if self.aim == Aim::NoPits && after.len() > before.len().max(1) {
                    return Some(Err(format!(
                        "Piece {piece} left a gap that only an I can fill"
                    )));
                }
                (is_last, String::new())
            }
        };
        if is_met {
            Some(Ok(()))
        } else {
            is_last.then_some(Err(shortfall))
        }
    }
}

/// The stack's height, with the garbage that has yet to rise.
pub fn danger(state: &GameState) -> u32 {
    state.board().height() as u32 + state.waiting_garbage()
}

impl Display for Goal {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let pieces = counted(self.pieces as u64, "piece");
        match self.aim {
            Aim::Finesse(_) => write!(f, "Use the fewest keys"),
            Aim::Clear { lines, spin } => match (spin, counted(lines, "line")) {
                (Spin::None, _) if lines == QUAD => {
                    write!(f, "Clear four lines at once within {pieces}")
                }
                (Spin::None, lines) => write!(f, "Twist the piece in to clear {lines}"),
                (_, lines) if self.pieces == 1 => write!(f, "Clear {lines} with a T-spin"),
                _ => {
                    let clear = Clear::new(Tetromino::T, spin, lines, false);
                    write!(
                        f,
                        "Make a {} within {pieces}",
                        clear.name().unwrap_or_default()
                    )
                }
            },
            Aim::PerfectClear => write!(f, "Clear the whole board with {pieces}"),
            Aim::Lines(lines) => write!(f, "Clear {} with {pieces}", counted(lines, "line")),
            Aim::NoPits => write!(f, "Place {pieces} with no holes or deep gaps"),
            Aim::Send(rows) => write!(f, "Send {} within {pieces}", counted(rows, "row")),
            Aim::Dig(rows) => write!(f, "Dig out {} within {pieces}", counted(rows, "row")),
            Aim::Survive(height) => {
                write!(f, "Place {pieces} and end at most {height} rows high")
            }
            Aim::NoHoles(None) => write!(f, "Place {pieces} with no holes"),
            Aim::NoHoles(Some(time)) => {
                write!(f, "Place {pieces} with no holes in {}", seconds(time))
            }
        }
    }
}
