//! Finds the [`Reason`] that a move is worse than the best, by comparing the two boards.

use super::reason::Reason;
use crate::engine::{Features, Field, Placement, Position, Weights, best_t_slot_lines};
use crate::game::{Clear, HEIGHT, Rules, Spawn, Spin, Tetromino};

/// Covering this many cells matters more than missing a valuable clear.
const MANY_HOLES: u32 = 2;
/// A column must be this deep to count as a well.
const MIN_WELL_DEPTH: i32 = 2;
/// A T-spin slot counts only if it would clear this many lines.
const MIN_SLOT_LINES: u32 = 2;
/// A smaller difference in height or bumpiness is not worth mentioning.
const NOTICEABLE: i32 = 2;

/// A move and the board just after it.
struct MoveResult {
    placement: Placement,
    field: Field,
    features: Features,
    clear: Clear,
    /// The empty cells that this piece covered.
    new_holes: u32,
}

impl MoveResult {
    fn of(position: &Position, placement: Placement) -> Self {
        let (field, lines) = position.field.after(placement.piece);
        let clear = Clear::new(
            placement.piece.kind,
            placement.spin,
            lines,
            field.is_empty(),
        );
        let (_, clear) = position.streak.after(clear, &position.rules.attack);
        Self {
            placement,
            field,
            features: Features::of(field),
            clear,
            new_holes: field.holes().saturating_sub(position.field.holes()),
        }
    }

    fn tops_out(&self, rules: &Rules) -> bool {
        let spawn_row = HEIGHT + i32::from(rules.movement.spawn == Spawn::HighAboveWell);
        let is_clutch = rules.movement.clutch && self.clear.lines > 0;
        self.field.spawn_height() > spawn_row && !is_clutch
    }

    fn breaks_back_to_back(&self, rules: &Rules) -> bool {
        self.clear.lines > 0 && rules.attack.links(self.clear) == 0
    }
}

/// The played move beside the best one, in the position where both were possible.
pub struct Comparison<'a> {
    position: &'a Position,
    before: Features,
    played: MoveResult,
    best: MoveResult,
    /// Whether this game rewards quads and T-spins. If not, advice never mentions them.
    wants_difficult_clears: bool,
}

impl<'a> Comparison<'a> {
    pub fn new(
        position: &'a Position,
        weights: &Weights,
        played: Placement,
        best: Placement,
    ) -> Self {
        Self {
            position,
            before: Features::of(position.field),
            played: MoveResult::of(position, played),
            best: MoveResult::of(position, best),
            wants_difficult_clears: weights.rewards_difficult_clears(),
        }
    }

    /// The most important difference between the two moves.
    pub fn reason(&self) -> Reason {
        self.serious_fault()
            .or_else(|| self.scoring_fault())
            .or_else(|| self.stacking_fault())
            .or_else(|| self.wasted_t())
            .unwrap_or(Reason::WorseFit)
    }

    /// Ending the game, covering holes, or missing a valuable clear.
    fn serious_fault(&self) -> Option<Reason> {
        let Self { played, best, .. } = self;
        let covers_more = played.new_holes > best.new_holes;
        let rules = &self.position.rules;
        if played.tops_out(rules) && !best.tops_out(rules) {
            Some(Reason::TopsOut)
        } else if self.position.must_clear && played.clear.lines == 0 && self.misses_lines() {
            Some(Reason::EndsCombo)
        } else if covers_more && played.new_holes >= MANY_HOLES {
            Some(Reason::CoversHoles(played.new_holes))
        } else if self.is_valuable(best.clear) && self.misses_lines() {
            Some(Reason::MissedClear(best.clear))
        } else if covers_more {
            Some(Reason::CoversHoles(played.new_holes))
        } else {
            None
        }
    }

    /// Working against what this game rewards: difficult clears, or else any lines.
    fn scoring_fault(&self) -> Option<Reason> {
        let Self { played, best, .. } = self;
        if !self.wants_difficult_clears {
            return self
                .misses_lines()
                .then_some(Reason::MissedLines(best.clear.lines));
        }
        let lacks_slot = has_slot(best.field) && !has_slot(played.field);
        if self.blocks_well() {
            Some(Reason::BlocksWell)
        } else if lacks_slot && has_slot(self.position.field) {
            Some(Reason::SpoilsSlot)
        } else if lacks_slot {
            Some(Reason::MissedSlot)
        } else if self.position.streak.last_was_difficult()
            && played.breaks_back_to_back(&self.position.rules)
            && !best.breaks_back_to_back(&self.position.rules)
        {
            Some(Reason::BreaksBackToBack)
        } else {
            None
        }
    }

    /// Leaving a stack that is harder to build on or to dig through.
    fn stacking_fault(&self) -> Option<Reason> {
        let played = self.played.features;
        let best = self.best.features;
        let extra_height = played.height - best.height;
        if played.lid > best.lid.max(self.before.lid) && self.played.new_holes == 0 {
            Some(Reason::BuriesHole)
        } else if played.pits > best.pits.max(self.before.pits) {
            Some(Reason::MakesPit)
        } else if extra_height >= NOTICEABLE {
            Some(Reason::Higher(extra_height.unsigned_abs()))
        } else if played.bumps >= best.bumps + NOTICEABLE {
            Some(Reason::Rougher)
        } else {
            None
        }
    }

    /// Placing a T without a spin, when the best move keeps it.
    fn wasted_t(&self) -> Option<Reason> {
        let played = self.played.placement;
        let is_wasted = self.wants_difficult_clears
            && played.piece.kind == Tetromino::T
            && played.spin == Spin::None
            && self.best.placement.piece.kind != Tetromino::T;
        is_wasted.then_some(Reason::SpendsT)
    }

    fn misses_lines(&self) -> bool {
        self.played.clear.lines < self.best.clear.lines
    }

    fn is_valuable(&self, clear: Clear) -> bool {
        clear.perfect
            || (self.wants_difficult_clears && clear.is_difficult() && clear.spin != Spin::Mini)
    }

    /// Whether the played move clears nothing and fills a well that the best move keeps open.
    fn blocks_well(&self) -> bool {
        let well = self.before.well_column;
        let is_open =
            |board: Features| board.well_depth >= MIN_WELL_DEPTH && board.well_column == well;
        let cells = self.played.placement.piece.cells();
        is_open(self.before)
            && is_open(self.best.features)
            && cells.iter().any(|cell| cell.x == well as i32)
            && self.played.clear.lines == 0
    }
}

fn has_slot(field: Field) -> bool {
    best_t_slot_lines(field).is_some_and(|lines| lines >= MIN_SLOT_LINES)
}
