//! What the better of two lines gains. A reason ends with that.

use super::Step;
use super::deed::Deed;
use crate::engine::{Features, Field, USEFUL_SLOT_LINES, best_t_slot_lines};
use crate::game::{Clear, HEIGHT, QUAD, Tetromino};

// How much each difference matters, where 100 is one row of attack.
const ROW_OF_ATTACK: u32 = 100;
const ROW_DUG: u32 = 110;
const ROW_OF_GARBAGE: u32 = 90;
const LINE: u32 = 80;
const HOLE: u32 = 150;
const HIGH_ROW: u32 = 70;
/// A smaller difference explains nothing.
const NOTICEABLE: u32 = 100;
/// One that follows from what the move did counts so many times.
const FOLLOWS_FROM_DEED: u32 = 3;
/// A clear that is further off than so many pieces is not what a player should have seen.
const NEAR: usize = 4;

/// A way in which the better line is better.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gain {
    /// It makes a perfect or difficult clear with these pieces, and the other has none like it.
    Clear {
        clear: Clear,
        pieces: Vec<Tetromino>,
    },
    /// The rows of attack.
    Attack(Counts),
    /// The rows of garbage cleared.
    Digging(Counts),
    /// The lines cleared.
    Lines(Counts),
    /// The rows of garbage that rise.
    Garbage(Counts),
    /// The holes that the lines make and leave.
    Holes(Counts),
    /// The height of the stack at the end.
    Height(Counts),
}

/// One measure of both lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    pub worse: u32,
    pub better: u32,
}

impl Gain {
    /// The weightiest, if any is noticeable.
    pub fn of(worse: &[Step], better: &[Step], deed: Deed, for_attack: bool) -> Option<Self> {
        let counts = |measure: &dyn Fn(&[Step]) -> u32| Counts {
            worse: measure(worse),
            better: measure(better),
        };
        let totals = |of_step: fn(&Step) -> u32| counts(&|line| line.iter().map(of_step).sum());
        let more = |counts: Counts| counts.better.saturating_sub(counts.worse);
        let fewer = |counts: Counts| counts.worse.saturating_sub(counts.better);

        let dug = totals(Step::rows_dug);
        let garbage = totals(Step::attack_rows_risen);
        let holes = counts(&holes_left);
        let height = counts(&|line| {
            line.last()
                .map_or(0, |step| step.after.board().height() as u32)
        });
        let mut gains = vec![
            (ROW_DUG * more(dug), Self::Digging(dug)),
            (ROW_OF_GARBAGE * fewer(garbage), Self::Garbage(garbage)),
            (HOLE * fewer(holes), Self::Holes(holes)),
        ];
        if height.worse > HEIGHT as u32 / 2 {
            gains.push((HIGH_ROW * fewer(height), Self::Height(height)));
        }
        if for_attack {
            let attack = totals(|step| step.attack);
            // Attack that is ready to go has only been put off, unless the move spent its piece.
            let put_off = match deed {
                Deed::Wastes(_) => 0,
                _ => fewer(counts(&ready_attack)),
            };
            let extra = more(attack).saturating_sub(put_off);
            let gain = missed_clear(worse, better, extra).unwrap_or(Self::Attack(attack));
            gains.push((ROW_OF_ATTACK * extra, gain));
        } else {
            let lines = totals(|step| step.clear.lines);
            gains.push((LINE * more(lines), Self::Lines(lines)));
        }
        gains.retain(|&(weight, _)| weight >= NOTICEABLE);
        let weightiest = gains.into_iter().max_by_key(|(weight, gain)| {
            weight
                * if gain.follows_from(deed) {
                    FOLLOWS_FROM_DEED
                } else {
                    1
                }
        });
        Some(weightiest?.1)
    }

    fn follows_from(&self, deed: Deed) -> bool {
        match deed {
            Deed::SpoilsSlot | Deed::BlocksWell | Deed::Wastes(_) | Deed::TopsOut { .. } => {
                matches!(self, Self::Clear { .. })
            }
            Deed::BuriesGarbage => matches!(self, Self::Digging(_)),
            Deed::CoversHoles(_) => matches!(self, Self::Holes(_)),
            Deed::LetsIn(_) => matches!(self, Self::Garbage(_)),
            _ => false,
        }
    }
}

/// The first near clear that only the better line has, if it is much of its `extra` attack.
fn missed_clear(worse: &[Step], better: &[Step], extra: u32) -> Option<Gain> {
    let kind_of = |step: &Step| (step.clear.name(), step.clear.perfect);
    let is_missed = |step: &Step| {
        step.has_notable_clear()
            && 2 * step.attack >= extra
            && worse.iter().all(|other| kind_of(other) != kind_of(step))
    };
    let last = better.iter().take(NEAR).position(is_missed)?;
    Some(Gain::Clear {
        clear: better[last].clear,
        pieces: better[..=last]
            .iter()
            .map(|step| step.placement.piece.kind)
            .collect(),
    })
}

/// Each of these lies right under one of the line's pieces, so it is on screen with that piece.
fn holes_left(line: &[Step]) -> u32 {
    let mut holes: u32 = 0;
    for step in line {
        let [before, after] =
            [step.field_before(), step.field_after_clear()].map(|field| field.roofed_gaps());
        holes = (holes + after).saturating_sub(before);
    }
    let has_slot = line.last().is_some_and(Step::leaves_slot);
    holes.saturating_sub(has_slot.into())
}

/// The rows that a quad and a T-spin would send, if the line ends ready for them.
fn ready_attack(line: &[Step]) -> u32 {
    let Some(Step { after, .. }) = line.last() else {
        return 0;
    };
    let field = Field::from(after.board());
    let has_slot = best_t_slot_lines(field, after.rules()) >= Some(USEFUL_SLOT_LINES);
    QUAD * (u32::from(has_slot) + u32::from(Features::of(field).is_ready_for_quad()))
}
