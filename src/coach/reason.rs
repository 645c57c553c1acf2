//! Why one move is worse than another, in terms that can be seen on the two boards.

use std::fmt;

use crate::engine::{Features, Field, Placement, Position, Weights, best_slot};
use crate::game::{Clear, HEIGHT, Spin, Tetromino};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Best,
    NearlyBest,
    TopsOut,
    EndsCombo,
    MissedClear(Clear),
    CoversHoles(u32),
    BlocksWell,
    SpoilsSlot,
    MissedSlot,
    BreaksBackToBack,
    MissedLines(u32),
    BuriesHole,
    Higher(u32),
    MakesPit,
    Rougher,
    SpendsT,
    /// The boards look alike; the search tells them apart by the pieces to come.
    WorseFit,
}

/// A board just after a move.
struct After {
    field: Field,
    shape: Features,
    clear: Clear,
    /// The cells that this very piece closed in.
    covered: u32,
    has_slot: bool,
}

impl After {
    fn of(position: &Position, placement: Placement) -> Self {
        let (field, lines) = position.field.after(placement.piece);
        Self {
            field,
            shape: Features::of(field),
            clear: position
                .streak
                .after(lines, placement.spin, field.is_empty())
                .1,
            covered: field.holes().saturating_sub(position.field.holes()),
            has_slot: has_slot(field),
        }
    }

    fn tops_out(&self) -> bool {
        self.field.spawn_height() > HEIGHT
    }
}

fn has_slot(field: Field) -> bool {
    best_slot(field) >= Some(2)
}

impl Reason {
    /// The weightiest difference between the two, among those that matter under these weights.
    pub fn of(position: &Position, weights: &Weights, played: Placement, best: Placement) -> Self {
        let (mine, better, before) = (
            After::of(position, played),
            After::of(position, best),
            Features::of(position.field),
        );
        let for_points = weights.rewards_difficult_clears();
        let is_prize = |clear: Clear| {
            clear.perfect || (for_points && clear.is_difficult() && clear.spin != Spin::Mini)
        };
        let is_open_well =
            |shape: Features| shape.well_depth >= 2 && shape.well_column == before.well_column;
        let filled_well = played
            .piece
            .cells()
            .iter()
            .any(|cell| cell.x == before.well_column as i32);
        let extra_height = mine.shape.height - better.shape.height;
        let missed_lines = mine.clear.lines < better.clear.lines;

        let candidates = [
            (mine.tops_out() && !better.tops_out(), Self::TopsOut),
            (
                position.must_clear && mine.clear.lines == 0 && missed_lines,
                Self::EndsCombo,
            ),
            (
                mine.covered >= 2 && mine.covered > better.covered,
                Self::CoversHoles(mine.covered),
            ),
            (
                is_prize(better.clear) && missed_lines,
                Self::MissedClear(better.clear),
            ),
            (
                mine.covered > better.covered,
                Self::CoversHoles(mine.covered),
            ),
            (
                for_points
                    && is_open_well(before)
                    && is_open_well(better.shape)
                    && filled_well
                    && mine.clear.lines == 0,
                Self::BlocksWell,
            ),
            (
                for_points && better.has_slot && !mine.has_slot && has_slot(position.field),
                Self::SpoilsSlot,
            ),
            (
                for_points && better.has_slot && !mine.has_slot,
                Self::MissedSlot,
            ),
            (
                for_points
                    && position.streak.last_was_difficult
                    && breaks_chain(mine.clear)
                    && !breaks_chain(better.clear),
                Self::BreaksBackToBack,
            ),
            (
                !for_points && missed_lines,
                Self::MissedLines(better.clear.lines),
            ),
            (
                mine.shape.lid > better.shape.lid.max(before.lid) && mine.covered == 0,
                Self::BuriesHole,
            ),
            (
                mine.shape.pits > better.shape.pits.max(before.pits),
                Self::MakesPit,
            ),
            (extra_height >= 2, Self::Higher(extra_height.unsigned_abs())),
            (mine.shape.bumps >= better.shape.bumps + 2, Self::Rougher),
            (
                for_points
                    && played.piece.kind == Tetromino::T
                    && best.piece.kind != Tetromino::T
                    && played.spin == Spin::None,
                Self::SpendsT,
            ),
        ];
        candidates
            .into_iter()
            .find_map(|(is_true, reason)| is_true.then_some(reason))
            .unwrap_or(Self::WorseFit)
    }

    /// The habit that such moves add up to.
    pub fn habit(self) -> Option<&'static str> {
        Some(match self {
            Self::Best | Self::NearlyBest => return None,
            Self::TopsOut | Self::Higher(_) => "stacking too high",
            Self::EndsCombo | Self::MissedClear(_) | Self::MissedLines(_) => "missing ready clears",
            Self::CoversHoles(_) => "covering holes",
            Self::BlocksWell => "blocking the well",
            Self::SpoilsSlot | Self::MissedSlot | Self::SpendsT => "passing up T-spins",
            Self::BreaksBackToBack => "breaking back-to-back",
            Self::BuriesHole => "stacking over holes",
            Self::MakesPit | Self::Rougher => "leaving a rough surface",
            Self::WorseFit => "not planning for the next pieces",
        })
    }
}

fn breaks_chain(clear: Clear) -> bool {
    clear.lines > 0 && !clear.is_difficult()
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Best => write!(f, "as good as the engine's move"),
            Self::NearlyBest => write!(f, "nearly as good as the engine's move"),
            Self::TopsOut => write!(f, "blocks the way in for the next piece"),
            Self::EndsCombo => write!(f, "ends the combo, when a clear was there"),
            Self::MissedClear(clear) if clear.perfect => write!(f, "a perfect clear was ready"),
            Self::MissedClear(clear) => {
                write!(f, "a {} was ready", clear.name().unwrap_or_default())
            }
            Self::CoversHoles(holes) => write!(f, "covers {}", spelled(holes, "hole")),
            Self::BlocksWell => write!(f, "blocks the well"),
            Self::SpoilsSlot => write!(f, "spoils the T-spin slot"),
            Self::MissedSlot => write!(f, "a T-spin could be set up"),
            Self::BreaksBackToBack => write!(f, "breaks the back-to-back chain"),
            Self::MissedLines(lines) => write!(f, "{} could be cleared", spelled(lines, "line")),
            Self::BuriesHole => write!(f, "stacks over the next hole to dig"),
            Self::Higher(rows) => write!(f, "leaves the stack {} higher", spelled(rows, "row")),
            Self::MakesPit => write!(f, "makes a pit that only an I can fill"),
            Self::Rougher => write!(f, "leaves a rougher surface"),
            Self::SpendsT => write!(f, "spends a T that could be kept for a spin"),
            Self::WorseFit => write!(f, "the pieces to come fit worse after it"),
        }
    }
}

fn spelled(count: u32, noun: &str) -> String {
    match ["no", "a", "two", "three", "four", "five", "six"].get(count as usize) {
        Some(&"a") => format!("a {noun}"),
        Some(word) => format!("{word} {noun}s"),
        None => format!("{count} {noun}s"),
    }
}
