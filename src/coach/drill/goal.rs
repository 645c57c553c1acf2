//! What an exercise asks for. Any play that meets its goal is right.

use std::fmt::{self, Display, Formatter};

use crate::coach::Step;
use crate::engine::Placement;
use crate::formats::text::counted;
use crate::formats::time::seconds;
use crate::game::{Clear, GameState, Millis, QUAD, Spin, Tetromino};

/// Whether an attempt passed, or else the message that tells the player why not.
pub type Verdict = Result<(), String>;

/// Something to achieve within so many pieces.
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
    /// Clear at least so many lines with one piece, and with this spin.
    Clear {
        lines: u32,
        spin: Spin,
    },
    PerfectClear,
    /// Make so many rows of attack.
    Send(u32),
    /// Clear so many rows of garbage.
    Dig(u32),
    /// Place every piece, and end no higher than this, with any garbage that still waits.
    Survive(u32),
    /// Place every piece without covering a hole, and within this time of the first key.
    NoHoles(Option<Millis>),
}

impl Goal {
    /// Judges where the pieces went, and not the keys or the time. `None` while that is open.
    pub fn verdict(self, steps: &[Step]) -> Option<Verdict> {
        let steps = &steps[..steps.len().min(self.pieces)];
        let last = steps.last()?;
        let total = |of_step: fn(&Step) -> u32| steps.iter().map(of_step).sum::<u32>();
        let is_last = steps.len() == self.pieces || last.after.status().is_over();
        let (is_met, shortfall) = match self.aim {
            _ if last.loses() => (false, "That topped out".into()),
            Aim::Finesse(target) => (
                target.is_same_as(last.placement),
                "That is not the outlined place".into(),
            ),
            Aim::Clear { lines, spin } => {
                let most = steps.iter().map(|step| step.clear.lines).max()?;
                let is_it = |step: &Step| step.clear.lines >= lines && step.clear.spin >= spin;
                let shortfall = if most < lines {
                    format!("That cleared {most} of {lines} at once")
                } else {
                    "That was no T-spin: turn last".into()
                };
                (steps.iter().any(is_it), shortfall)
            }
            Aim::PerfectClear => (
                steps.iter().any(|step| step.clear.perfect),
                "Blocks are left".into(),
            ),
            Aim::Send(rows) => {
                let sent = total(|step| step.attack);
                (sent >= rows, format!("That sent {sent} of {rows}"))
            }
            Aim::Dig(rows) => {
                let dug = total(Step::rows_dug);
                (dug >= rows, format!("That dug {dug} of {rows}"))
            }
            Aim::Survive(height) => (
                is_last && danger(&last.after) <= height,
                format!("That ended at height {}, not {height}", danger(&last.after)),
            ),
            Aim::NoHoles(_) => match steps.iter().position(|step| step.new_holes() > 0) {
                Some(index) => return Some(Err(format!("Piece {} covered a hole", index + 1))),
                None => (is_last, String::new()),
            },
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
                (Spin::None, _) if lines == QUAD => write!(f, "Quad in {pieces}"),
                (Spin::None, lines) => write!(f, "Kick in for {lines}"),
                (_, lines) if self.pieces == 1 => write!(f, "T-spin for {lines}"),
                _ => {
                    let clear = Clear::new(Tetromino::T, spin, lines, false);
                    write!(f, "{} in {pieces}", clear.name().unwrap_or_default())
                }
            },
            Aim::PerfectClear => write!(f, "Perfect clear in {}", self.pieces),
            Aim::Send(rows) => write!(f, "Send {} in {pieces}", counted(rows, "row")),
            Aim::Dig(rows) => write!(f, "Dig {} in {pieces}", counted(rows, "row")),
            Aim::Survive(height) => {
                write!(f, "Survive {pieces}, and end at height {height} or less")
            }
            Aim::NoHoles(None) => write!(f, "Place {pieces} with no hole"),
            Aim::NoHoles(Some(time)) => {
                write!(f, "Place {pieces} with no hole, in {}", seconds(time))
            }
        }
    }
}
