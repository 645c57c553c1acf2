//! One way through an opener: a picture for each bag, and the clears that they lead to.

use super::book::{Opener, PlannedClear, Stage};
use super::picture::{Picture, Slot, cells_of};
use crate::engine::Field;
use crate::game::{Tetromino, WIDTH};

pub const BAG: usize = Tetromino::ALL.len();
/// No opener takes more pieces.
pub const MAX_PIECES: usize = 4 * BAG;
/// A spin is still in time this many pieces after the bag that brought its T.
const GRACE_PIECES: usize = 4;
/// The fewest rows of a perfect clear that an opener aims at.
const MIN_PERFECT_CLEAR_ROWS: u32 = 4;

/// The pieces and clears of one variant of an opener, from the empty board on.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub is_mirrored: bool,
    /// The places of the pieces, with a list for each bag.
    pub bags: Vec<Vec<Slot>>,
    /// The clears to make, in order.
    pub targets: Vec<Target>,
    /// Whether the book has no follow-up to it.
    pub is_longest: bool,
}

/// One of the clears that a plan is built for, and when it is due.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub aim: PlannedClear,
    /// The number of pieces after which it is late.
    pub deadline: usize,
    /// The covered cells that its bag's picture leaves.
    pub holes: u32,
    /// Whether the opener is complete without it.
    pub is_follow_up: bool,
}

/// The number of pieces after which the spin of a bag, from 1, is late.
pub fn deadline_of(bag: usize) -> usize {
    bag * BAG + GRACE_PIECES
}

impl Opener {
    /// Every way through it, and then their mirror images.
    pub(super) fn plans(&self) -> Vec<Plan> {
        let mut plans = Vec::new();
        self.extend(&Plan::default(), Field::default(), &mut plans);
        let mirrored: Vec<_> = plans.iter().map(Plan::mirrored).collect();
        plans.extend(mirrored);
        plans
    }

    /// The plans whose first bag is wanted. In most games none is, so that is checked first.
    pub(super) fn plans_from(&self, is_wanted: impl Fn(&[Slot]) -> bool) -> Vec<Plan> {
        let pictures = self.stages.iter().flat_map(|stage| &stage.pictures);
        let mut first_bags = pictures.filter(|picture| picture.base.is_empty());
        let is_any_wanted = first_bags.any(|Picture { slots, .. }| {
            let mirrored: Vec<_> = slots.iter().map(|slot| slot.mirrored()).collect();
            is_wanted(slots) || is_wanted(&mirrored)
        });
        if !is_any_wanted {
            return Vec::new();
        }
        let mut plans = self.plans();
        plans.retain(|plan| is_wanted(&plan.bags[0]));
        plans
    }

    /// Adds the plans that start with `plan`, whose pictures fill `built`.
    fn extend(&self, plan: &Plan, built: Field, plans: &mut Vec<Plan>) {
        let mut is_longest = true;
        let mut is_complete = true;
        for stage in &self.stages {
            for picture in stage.pictures.iter().filter(|next| next.base == built) {
                is_longest = false;
                is_complete &= stage.is_follow_up;
                let longer = plan.with(stage, picture);
                // If the heading lists clears that the picture does not show, no picture follows.
                if stage.aims.len() > usize::from(picture.has_spin()) {
                    plans.push(Plan {
                        is_longest: true,
                        ..longer
                    });
                } else if !picture.slots.is_empty() {
                    self.extend(&longer, picture.whole(), plans);
                }
            }
        }
        if is_complete && !plan.targets.is_empty() {
            plans.push(Plan {
                is_longest,
                ..plan.clone()
            });
        }
    }
}

impl Plan {
    fn with(&self, stage: &Stage, picture: &Picture) -> Self {
        let mut plan = self.clone();
        plan.bags.push(picture.slots.clone());
        // Each aim after the pictured one takes another bag.
        let first_bag = plan.bags.len() + usize::from(!picture.has_spin());
        for (bag, &aim) in (first_bag..).zip(&stage.aims) {
            plan.targets.push(Target {
                aim,
                deadline: deadline_of(bag),
                holes: picture.whole().cleared().0.holes(),
                is_follow_up: stage.is_follow_up,
            });
        }
        plan
    }

    fn mirrored(&self) -> Self {
        let mut plan = self.clone();
        plan.is_mirrored = true;
        for slot in plan.bags.iter_mut().flatten() {
            *slot = slot.mirrored();
        }
        plan
    }

    pub fn slots(&self) -> impl Iterator<Item = &Slot> {
        self.bags.iter().flatten()
    }

    /// The cells that the first `bags` bags fill.
    pub fn cells_of(&self, bags: usize) -> Field {
        cells_of(self.bags.iter().take(bags).flatten())
    }

    /// The height of its perfect clear, if it has one: the even number that holds its pictures.
    pub fn perfect_clear_rows(&self) -> u32 {
        let height = self.cells_of(self.bags.len()).height() as u32;
        height.next_multiple_of(2).max(MIN_PERFECT_CLEAR_ROWS)
    }

    /// The pieces that such a clear takes.
    pub fn perfect_clear_pieces(&self) -> usize {
        (self.perfect_clear_rows() * WIDTH as u32 / 4) as usize
    }
}
