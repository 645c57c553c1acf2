//! Finds what a move costs, by comparing what happens in two lines of play.

use super::Step;
use super::fault::breaks_chain;
use super::outcome::Outcome;
use super::reason::{Cost, Counts};
use crate::engine::placements;
use crate::game::{GameState, Hazard, Spin};

// How much each difference matters, where 100 is one row of attack.
const LOSS: u32 = 10_000;
const ROW_OF_ATTACK: u32 = 100;
const READY_ATTACK: u32 = 400;
const ROW_OF_GARBAGE: u32 = 90;
const ROW_DUG: u32 = 80;
const LINE: u32 = 40;
const HOLE: u32 = 100;
const NO_FLAT_PLACE: u32 = 230;
const CHAIN: u32 = 170;
const SLOT: u32 = 220;
const QUAD_READY: u32 = 130;
const HIGH_ROW: u32 = 70;
const BLOCK_OVER_HOLE: u32 = 40;
const PIT: u32 = 85;
const STEP_IN_SURFACE: u32 = 14;
/// A smaller difference is not worth a criticism.
const NOTICEABLE: u32 = 80;

/// Height matters from here up.
const HIGH_STACK: u32 = 10;

/// A way in which the player's line is worse, with how much that matters.
#[derive(Clone, Copy)]
pub struct Difference {
    pub cost: Cost,
    pub weight: u32,
}

/// The player's line beside the engine's, over the same number of pieces.
pub struct Comparison<'a> {
    start: &'a GameState,
    own: Outcome<'a>,
    engine: Outcome<'a>,
    pieces: usize,
    /// If not, advice never mentions attack, spins or quads.
    rewards_difficult_clears: bool,
}

impl<'a> Comparison<'a> {
    /// Both lines start in the same position, and have at least one step.
    pub fn new(own: &'a [Step], engine: &'a [Step], rewards_difficult_clears: bool) -> Self {
        let start = &engine[0].before;
        let pieces = own.len().min(engine.len());
        Self {
            start,
            own: Outcome::of(&own[..pieces], start),
            engine: Outcome::of(&engine[..pieces], start),
            pieces,
            rewards_difficult_clears,
        }
    }

    /// Whether the player's line is at least as good by every measure that players go by.
    pub fn came_out_as_well(&self) -> bool {
        let Self { own, engine, .. } = self;
        let holes = |line: &Outcome| line.features.holes;
        let gains_as_much = if self.rewards_difficult_clears {
            let has_slot = |line: &Outcome| line.slot.is_some();
            own.attack() >= engine.attack() && has_slot(own) >= has_slot(engine)
        } else {
            // Filling a covered cell takes a tuck or a detour, and so time.
            own.total(|step| step.clear.lines) >= engine.total(|step| step.clear.lines)
                && own.total(Step::new_holes) <= engine.total(Step::new_holes)
        };
        gains_as_much
            && holes(own) <= holes(engine)
            && own.height() <= engine.height()
            && !own.steps.iter().any(Step::loses)
    }

    /// Every noticeable way in which the player's line is worse.
    pub fn differences(&self) -> Vec<Difference> {
        let mut all = Vec::new();
        all.extend(self.loss());
        all.extend(self.garbage_and_stack());
        if self.rewards_difficult_clears {
            all.extend(self.missed_clear());
            all.extend(self.attack_and_set_ups());
        } else {
            all.extend(self.fewer(Cost::ClearsLess, LINE, |line| {
                line.total(|step| step.clear.lines)
            }));
        }
        all.extend(self.no_flat_place());
        all.retain(|difference| difference.weight >= NOTICEABLE);
        all
    }

    /// What becomes of the cells that the player's first move covers.
    pub fn repair(&self) -> Cost {
        let mut covered = 0;
        for (away, step) in self.own.steps.iter().enumerate() {
            covered += step.field_after_clear().holes() as i32 - step.field_before().holes() as i32;
            if covered <= 0 {
                return Cost::Uncovered { away };
            }
        }
        Cost::StillCovered {
            pieces: self.pieces,
        }
    }

    fn loss(&self) -> Option<Difference> {
        let away = self.own.steps.iter().position(Step::loses)?;
        let cost = match self.start.rules().hazard {
            Hazard::FourWide => Cost::EndsCombo { away },
            _ => Cost::TopsOut { away },
        };
        Some(Difference { cost, weight: LOSS })
    }

    /// The best of the engine's perfect or difficult clears that the player neither makes nor has
    /// ready. A near one counts for more than a far one.
    fn missed_clear(&self) -> Option<Difference> {
        let extra_attack = self.engine.attack().checked_sub(self.own.attack())?;
        let is_notable = |step: &Step| {
            step.clear.perfect
                || (step.clear.is_difficult()
                    && (step.clear.spin != Spin::Mini || step.clear.lines > 1))
        };
        let is_alike = |a: &Step, b: &Step| match a.clear.perfect {
            true => b.clear.perfect,
            false => a.clear.name() == b.clear.name(),
        };
        let (away, missed) = self
            .engine
            .steps
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, step)| {
                is_notable(step) && !self.own.steps.iter().any(|own| is_alike(step, own))
            })
            .filter(|(_, step)| !self.own.is_ready_for(step))
            .max_by_key(|&(away, step)| step.attack as i32 - away as i32)?;
        // It says more than the bare difference in attack, so it wins a tie with that.
        let weight = ROW_OF_ATTACK * extra_attack.min(2 * missed.attack) + 1;
        Some(Difference {
            cost: Cost::MissedClear {
                clear: missed.clear,
                away,
            },
            weight,
        })
    }

    fn attack_and_set_ups(&self) -> impl Iterator<Item = Difference> {
        let Self {
            own,
            engine,
            pieces,
            ..
        } = self;
        let pieces = *pieces;
        // A set-up is no better than the attack that the player made in its place.
        let sends_no_more = own.attack() <= engine.attack();
        let slot = engine.slot.filter(|_| sends_no_more && own.slot.is_none());
        let quad = sends_no_more
            && engine.features.is_ready_for_quad()
            && !own.features.is_ready_for_quad();
        // Attack that is ready to go has only been put off.
        let ready = |line: &Outcome| {
            READY_ATTACK
                * (u32::from(line.features.is_ready_for_quad()) + u32::from(line.slot.is_some()))
        };
        let put_off = ready(own).saturating_sub(ready(engine));
        let keeps_chain = !engine.steps.iter().any(breaks_chain);
        let broken = own
            .steps
            .iter()
            .position(breaks_chain)
            .filter(|_| keeps_chain && self.start.streak().last_was_difficult());
        [
            self.fewer(Cost::AttacksLess, ROW_OF_ATTACK, Outcome::attack)
                .map(|fewer| Difference {
                    weight: fewer.weight.saturating_sub(put_off),
                    ..fewer
                }),
            slot.map(|lines| Difference {
                cost: Cost::NoSlot { lines, pieces },
                weight: SLOT,
            }),
            quad.then_some(Difference {
                cost: Cost::NoQuadReady { pieces },
                weight: QUAD_READY,
            }),
            broken.map(|away| Difference {
                cost: Cost::LosesChain { away },
                weight: CHAIN,
            }),
        ]
        .into_iter()
        .flatten()
    }

    fn garbage_and_stack(&self) -> impl Iterator<Item = Difference> {
        let Self {
            own,
            engine,
            pieces,
            ..
        } = self;
        let has_pit = own.features.pits > 0 && engine.features.pits == 0;
        // The cells under a slot's roof are not holes to regret.
        let has_slot = self.rewards_difficult_clears && own.slot.is_some();
        [
            self.more(Cost::TakesGarbage, ROW_OF_GARBAGE, |line| line.garbage),
            self.fewer(Cost::DigsLess, ROW_DUG, |line| {
                line.total(|step| step.after.rows_dug() - step.before.rows_dug())
            })
            .filter(|_| own.features.holes >= engine.features.holes),
            self.more(Cost::MoreHoles, HOLE, |line| line.features.holes as u32)
                .filter(|_| {
                    !has_slot && own.total(Step::new_holes) > engine.total(Step::new_holes)
                }),
            self.more(Cost::Higher, HIGH_ROW, Outcome::height)
                .filter(|_| own.height() > HIGH_STACK),
            self.more(Cost::DeeperHole, BLOCK_OVER_HOLE, |line| {
                line.features.lid as u32
            })
            .filter(|_| !has_slot),
            has_pit.then_some(Difference {
                cost: Cost::Pit { pieces: *pieces },
                weight: PIT,
            }),
            self.more(Cost::Rougher, STEP_IN_SURFACE, |line| {
                line.features.bumps as u32
            })
            .map(|rougher| Difference {
                weight: rougher.weight.min(NOTICEABLE),
                ..rougher
            }),
        ]
        .into_iter()
        .flatten()
    }

    /// The first later piece that the player covers a cell with because it fits nowhere else.
    fn no_flat_place(&self) -> Option<Difference> {
        let is_forced = |step: &Step| {
            let field = step.field_before();
            let same_kind = placements(&step.before)
                .into_iter()
                .filter(|other| other.piece.kind == step.placement.piece.kind);
            same_kind
                .map(|other| field.after(other.piece).0)
                .all(|after| after.holes() > field.holes())
        };
        let away = (1..self.pieces).find(|&away| {
            self.own.steps[away].new_holes() > 0 && is_forced(&self.own.steps[away])
        })?;
        let kind = self.own.steps[away].placement.piece.kind;
        let engine_has_place = self
            .engine
            .steps
            .iter()
            .any(|step| step.placement.piece.kind == kind && step.new_holes() == 0);
        engine_has_place.then_some(Difference {
            cost: Cost::NoFlatPlace { kind, away },
            weight: NO_FLAT_PLACE,
        })
    }

    /// If the player's line has more of something bad.
    fn more(
        &self,
        cost: fn(Counts) -> Cost,
        each: u32,
        count: impl Fn(&Outcome<'a>) -> u32,
    ) -> Option<Difference> {
        let counts = self.counts(count);
        Some(Difference {
            cost: cost(counts),
            weight: each * counts.own.checked_sub(counts.engine)?,
        })
    }

    /// If the player's line has less of something good.
    fn fewer(
        &self,
        cost: fn(Counts) -> Cost,
        each: u32,
        count: impl Fn(&Outcome<'a>) -> u32,
    ) -> Option<Difference> {
        let counts = self.counts(count);
        Some(Difference {
            cost: cost(counts),
            weight: each * counts.engine.checked_sub(counts.own)?,
        })
    }

    fn counts(&self, count: impl Fn(&Outcome<'a>) -> u32) -> Counts {
        Counts {
            own: count(&self.own),
            engine: count(&self.engine),
            pieces: self.pieces,
        }
    }
}
