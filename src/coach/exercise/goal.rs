//! What an exercise asks for. Any play that meets its goal is right.

use std::fmt::{self, Display, Formatter};

use super::holes::{holes_made, is_sealed};
use super::miss::piece_cells;
use super::{Measure, Miss, Verdict};
use crate::coach::Step;
use crate::coach::habit::pits;
use crate::engine::{Field, Placement};
use crate::formats::text::{capitalised, counted};
use crate::game::{Clear, GameState, HEIGHT, QUAD, Space, Spin, Tetromino};

/// No goal asks for a lower stack than this, because that would all but demand a perfect clear.
const LOW_STACK: u32 = 4;

/// The player gets this many more pieces than the coach needed.
pub const SPARE_PIECES: usize = 1;

/// After a top-out, the blocks above this height are pointed at.
const DANGER_HEIGHT: u32 = 16;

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
    /// Get the measure up to this total.
    Reach(Measure, u32),
    /// Play until the time is up, for as much of the measure as possible.
    Most(Measure),
    /// Clear this many lines, wasting keys on no more than `spare_faults` pieces.
    FewestKeys {
        lines: u32,
        spare_faults: usize,
    },
    /// Stay in the game until the time is up or, with no clock, for this many pieces.
    Outlast {
        pieces: usize,
    },
    /// Build the opener with this name, as the exercise's guide has it.
    Opener(&'static str),
    /// Place every piece, and end no higher than this, with any garbage that still waits.
    Survive(u32),
    /// Place every piece without covering a hole.
    NoHoles,
    /// Place every piece without making a hole, or a second gap that only an I can fill.
    NoPits,
}

/// The goals that can be made from a line of the coach's. Each returns `None` if the line does not
/// achieve anything of its kind.
impl Goal {
    pub fn no_holes(line: &[Step]) -> Option<Self> {
        Some(Self {
            aim: Aim::NoHoles,
            pieces: line.len(),
        })
    }

    pub fn no_pits(line: &[Step]) -> Option<Self> {
        Some(Self {
            aim: Aim::NoPits,
            pieces: line.len(),
        })
    }

    /// To end as low as the line does, with one row to spare.
    pub fn stay_low(line: &[Step]) -> Option<Self> {
        let height = LOW_STACK.max(danger(&line.last()?.after) + 1);
        // With more than this, the line has only put off the loss.
        (height <= HEIGHT as u32).then_some(Self {
            aim: Aim::Survive(height),
            pieces: line.len(),
        })
    }

    pub fn dig(line: &[Step]) -> Option<Self> {
        let aim = Aim::Reach(Measure::Dug, line.iter().map(Step::rows_dug).sum());
        Some(Self::by_step(
            aim,
            line.iter().rposition(|step| step.rows_dug() > 0)?,
        ))
    }

    pub fn clear_lines(line: &[Step]) -> Option<Self> {
        if let Some(last) = line.iter().position(|step| step.clear.perfect) {
            return Some(Self::by_step(Aim::PerfectClear, last));
        }
        let aim = Aim::Reach(
            Measure::Lines,
            line.iter().map(|step| step.clear.lines).sum(),
        );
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

    /// Allows the pieces up to the step with index `last`, and the spare ones.
    fn by_step(aim: Aim, last: usize) -> Self {
        Self {
            aim,
            pieces: last + 1 + SPARE_PIECES,
        }
    }
}

impl Goal {
    /// A goal that may take any number of pieces.
    pub fn unlimited(aim: Aim) -> Self {
        let pieces = usize::MAX;
        Self { aim, pieces }
    }

    pub fn piece_limit(self) -> Option<usize> {
        (self.pieces < usize::MAX).then_some(self.pieces)
    }

    /// Lowers a total to halfway between itself and what was really played. The coach's whole total
    /// usually takes a perfect line, and the point is to do better than before.
    pub fn halfway_from(self, played: &[Step]) -> Self {
        let Aim::Reach(measure, target) = self.aim else {
            return self;
        };
        let own = measure.total(&played[..played.len().min(self.pieces)]);
        let aim = Aim::Reach(measure, target - target.saturating_sub(own) / 2);
        Self { aim, ..self }
    }

    /// Whether it asks for T-spins, quads or attack, and not only for a clean or low stack.
    pub fn is_about_scoring(self) -> bool {
        !matches!(
            self.aim,
            Aim::Reach(Measure::Dug | Measure::Lines, _)
                | Aim::Survive(_)
                | Aim::NoHoles
                | Aim::NoPits
        )
    }

    /// What it counts, if anything.
    pub fn measure(self) -> Option<Measure> {
        match self.aim {
            Aim::Reach(measure, _) | Aim::Most(measure) => Some(measure),
            Aim::FewestKeys { .. } => Some(Measure::Lines),
            _ => None,
        }
    }

    /// The total that its measure must reach, if there is one.
    pub fn target(self) -> Option<u32> {
        match self.aim {
            Aim::Reach(_, target) | Aim::FewestKeys { lines: target, .. } => Some(target),
            _ => None,
        }
    }

    /// Judges where the pieces went, and not the keys or the time. Returns `None` while the goal
    /// has been neither met nor missed.
    pub fn verdict(self, steps: &[Step]) -> Option<Verdict> {
        let steps = &steps[..steps.len().min(self.pieces)];
        let last = steps.last()?;
        if last.loses() {
            let miss = Miss::new("You topped out: your stack reached the top.");
            return Some(Err(miss.pointing_above(DANGER_HEIGHT, steps)));
        }
        let is_last = steps.len() == self.pieces || last.after.status().is_over();
        let is_met = match self.aim {
            Aim::Finesse(target) => target.is_same_as(last.placement),
            Aim::Clear { lines, spin } => {
                (steps.iter()).any(|step| step.clear.lines >= lines && step.clear.spin >= spin)
            }
            Aim::PerfectClear => steps.iter().any(|step| step.clear.perfect),
            // There is no point in playing on once too many pieces have made holes.
            Aim::Reach(Measure::CleanPieces, target) => {
                let clean = Measure::CleanPieces.total(steps) as usize;
                let spoiled = steps.len() - clean;
                if spoiled > self.pieces.saturating_sub(target as usize) {
                    let text = format!("{spoiled} of your pieces made holes. That is too many.");
                    let holes = holes_made(steps).iter().map(|hole| hole.cell).collect();
                    let about = "A block covers each marked space.";
                    return Some(Err(Miss::new(text).marking(holes, about)));
                }
                clean >= target as usize
            }
            Aim::Reach(measure, target) => measure.total(steps) >= target,
            Aim::FewestKeys { lines, .. } => Measure::Lines.total(steps) >= lines,
            Aim::Survive(height) => is_last && danger(&last.after) <= height,
            Aim::NoHoles | Aim::NoPits => match self.flaw(steps, is_last) {
                Some(miss) => return Some(Err(miss)),
                None => is_last,
            },
            Aim::Most(_) | Aim::Outlast { .. } | Aim::Opener(_) => is_last,
        };
        if is_met {
            Some(Ok(()))
        } else {
            is_last.then(|| Err(self.shortfall(steps, last)))
        }
    }

    /// What spoils a clean stack. A hole that is open from the side can be filled until the end.
    fn flaw(self, steps: &[Step], is_last: bool) -> Option<Miss> {
        let last = steps.last()?;
        let field = Field::from(last.after.board());
        let mut holes = holes_made(steps);
        holes.retain(|hole| is_last || is_sealed(hole.cell, field));
        let deep_gaps = pits(last.field_after_clear());
        let has_new_pit = deep_gaps.len() > pits(last.field_before()).len().max(1);
        let pit = (self.aim == Aim::NoPits && has_new_pit).then(|| {
            let letter = last.piece().kind.letter();
            let miss = Miss::new(format!("The {letter} left a second deep gap."));
            miss.marking(pits(field).concat(), "Only an I can fill each marked gap.")
        });
        Miss::holes(&holes, steps).or(pit)
    }

    /// Says why the goal was not met, once all the pieces have been placed.
    fn shortfall(self, steps: &[Step], last: &Step) -> Miss {
        match self.aim {
            Aim::Finesse(target) => {
                let mut missed = target.piece.cells().to_vec();
                missed.retain(|&cell| !last.after.board().is_blocked(cell));
                Miss::new("The piece missed the outline.").marking(missed, "")
            }
            Aim::Clear { lines, spin } => {
                let most = steps.iter().map(|step| step.clear.lines).max().unwrap_or(0);
                let miss = Miss::new(match most {
                    _ if most >= lines => {
                        "That was not a T-spin. Make the turn your last move.".into()
                    }
                    0 if lines == 1 => "You didn't clear a line.".into(),
                    0 => format!("You needed to clear {lines} lines at once, and cleared none."),
                    _ => format!("You needed to clear {lines} lines at once, and cleared {most}."),
                });
                match spin {
                    Spin::None if lines == QUAD => miss.pointing_at_obstacle(Measure::Quads, steps),
                    Spin::None => miss.pointing_at_obstacle(Measure::Lines, steps),
                    _ if most >= lines => miss.pointing_at_obstacle(Measure::TSpins, steps),
                    _ => Miss::unspun_t(steps)
                        .unwrap_or_else(|| miss.pointing_at_obstacle(Measure::TSpins, steps)),
                }
            }
            Aim::Survive(height) => {
                let text = format!("Your stack ended {} rows high.", danger(&last.after));
                Miss::new(text).pointing_above(height, steps)
            }
            _ => match self.measure().zip(self.target()) {
                Some((measure, target)) => {
                    let report = measure.report(measure.total(steps));
                    let text = match target {
                        1 => format!("{report}."),
                        _ => format!("{report}, and you needed {target}."),
                    };
                    let text = text + measure.reminder(steps).unwrap_or_default();
                    Miss::new(text).pointing_at_obstacle(measure, steps)
                }
                None => {
                    Miss::new("Some blocks are left on the board.").marking(piece_cells(last), "")
                }
            },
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
        let within = match self.piece_limit() {
            Some(2..) => format!(" within {pieces}"),
            _ => String::new(),
        };
        match self.aim {
            Aim::Finesse(_) => write!(f, "Use the fewest keys"),
            Aim::Clear { lines, spin } => match (spin, counted(lines, "line")) {
                (Spin::None, _) if lines == QUAD => {
                    write!(f, "Clear four lines at once{within}")
                }
                (Spin::None, lines) => write!(f, "Twist the piece in to clear {lines}"),
                (_, lines) if self.pieces == 1 => write!(f, "Clear {lines} with a T-spin"),
                _ => {
                    let clear = Clear::new(Tetromino::T, spin, lines, false);
                    write!(f, "Make a {}{within}", clear.name().unwrap_or_default())
                }
            },
            Aim::PerfectClear => write!(f, "Clear the whole board with {pieces}"),
            Aim::Reach(Measure::CleanPieces, count) => {
                write!(f, "Place {count} of {pieces} without making a hole")
            }
            Aim::Reach(measure, count) if self.pieces == 1 => {
                write!(f, "{} with one piece", measure.task(count))
            }
            Aim::Reach(measure, count) => write!(f, "{}{within}", measure.task(count)),
            Aim::Most(measure) => write!(f, "{}", measure.open_task()),
            Aim::FewestKeys {
                lines,
                spare_faults,
            } => {
                let task = Measure::Lines.task(lines);
                match spare_faults {
                    0 => write!(f, "{task} without wasting a key"),
                    _ => write!(
                        f,
                        "{task}, wasting keys on no more than {spare_faults} pieces"
                    ),
                }
            }
            Aim::Outlast { .. } => write!(f, "Survive the attacks that really came"),
            Aim::Opener(name) => write!(f, "{}", capitalised(name)),
            Aim::NoPits => write!(f, "Place {pieces} with no holes or deep gaps"),
            Aim::Survive(height) => {
                write!(f, "Place {pieces} and end at most {height} rows high")
            }
            Aim::NoHoles => write!(f, "Place {pieces} with no holes"),
        }
    }
}
