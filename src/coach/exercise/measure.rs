//! The things that a goal can count.

use super::holes::holes_made;
use crate::coach::Step;
use crate::formats::text::counted;
use crate::game::{QUAD, Tetromino};
use crate::names::named;

named! {
    /// Something to count over an attempt. Its name is its label beside the board.
    pub enum Measure {
        Lines = "LINES",
        Dug = "DUG",
        Attack = "SENT",
        Cancelled = "CANCELLED",
        Quads = "QUADS",
        TSpins = "T-SPINS",
        TSpinDoubles = "DOUBLES",
        BackToBacks = "B2B",
        Pieces = "PLACED",
        CleanPieces = "CLEAN",
        Tucks = "SLIDES",
    }
}

impl Measure {
    pub fn total(self, steps: &[Step]) -> u32 {
        steps.iter().map(|step| self.in_step(step)).sum()
    }

    fn in_step(self, step: &Step) -> u32 {
        let sent = step.after.last_landing().map_or(0, |landing| landing.sent);
        match self {
            Self::Lines => step.clear.lines,
            Self::Dug => step.rows_dug(),
            Self::Attack => step.attack,
            Self::Cancelled => step.attack.saturating_sub(sent),
            Self::Quads => (step.clear.lines == QUAD).into(),
            Self::TSpins => step.is_t_spin_clear().into(),
            Self::TSpinDoubles => (step.is_t_spin_clear() && step.clear.lines >= 2).into(),
            Self::BackToBacks => step.clear.back_to_back.into(),
            Self::Pieces => 1,
            Self::Tucks => step.is_under_ledge().into(),
            Self::CleanPieces => holes_made(std::slice::from_ref(step)).is_empty().into(),
        }
    }

    /// The verb in the present and the past, the thing that is counted, and what follows it.
    fn words(self) -> [&'static str; 4] {
        match self {
            Self::Lines => ["Clear", "cleared", "line", ""],
            Self::Dug => ["Dig out", "dug out", "grey row", ""],
            Self::Attack => ["Send", "sent", "row", ""],
            Self::Cancelled => ["Cancel", "cancelled", "row", " of garbage"],
            Self::Quads => ["Make", "made", "four-line clear", ""],
            Self::TSpins => ["Make", "made", "T-spin", ""],
            Self::TSpinDoubles => ["Make", "made", "T-spin double", ""],
            Self::BackToBacks => ["Make", "made", "back-to-back clear", ""],
            Self::Tucks => ["Slide", "slid", "piece", " under a ledge"],
            Self::Pieces => ["Place", "placed", "piece", ""],
            Self::CleanPieces => ["Place", "placed", "piece", " without making a hole"],
        }
    }

    /// A sentence to add to a miss, about what this measure needs and the player did not do.
    pub(super) fn reminder(self, steps: &[Step]) -> Option<&'static str> {
        let is_small = |step: &Step| step.clear.lines > 0 && !step.clear.is_difficult();
        let passes_up_slot = |step: &Step| {
            let is_plain_t = step.piece().kind == Tetromino::T && !step.placement.is_t_spin();
            is_plain_t && step.slot_before().is_some()
        };
        match self {
            Self::Tucks => Some(" Lower a piece beside a ledge, and then slide it in."),
            Self::TSpins | Self::TSpinDoubles if steps.iter().any(passes_up_slot) => {
                Some(" A slot was ready, but your T didn't spin into it.")
            }
            Self::TSpinDoubles if Self::TSpins.total(steps) > 0 => {
                Some(" Fill both rows of the slot before the T goes in.")
            }
            Self::TSpins | Self::TSpinDoubles => {
                Some(" Each one needs an open slot with an overhang.")
            }
            _ if !steps.iter().any(is_small) => None,
            Self::Quads => Some(" Smaller clears use up the rows that you need."),
            Self::BackToBacks => Some(" A smaller clear breaks the streak."),
            Self::Attack => Some(" Small clears send little or nothing."),
            _ => None,
        }
    }

    /// The order to reach `count`, such as "Clear 4 lines".
    pub fn task(self, count: u32) -> String {
        let [verb, _, noun, rest] = self.words();
        match count {
            1 => format!("{verb} a {noun}{rest}"),
            _ => format!("{verb} {}{rest}", counted(count, noun)),
        }
    }

    /// The order to get the most, such as "Clear as many lines as you can".
    pub(super) fn open_task(self) -> String {
        let [verb, _, noun, rest] = self.words();
        format!("{verb} as many {noun}s{rest} as you can")
    }

    /// A sentence about a result, such as "You cleared 3 lines".
    pub fn report(self, count: u32) -> String {
        let [_, verb, noun, rest] = self.words();
        match count {
            0 => format!("You {verb} no {noun}s{rest}"),
            _ => format!("You {verb} {}{rest}", counted(count, noun)),
        }
    }
}
