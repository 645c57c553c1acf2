//! Chooses what to say about a move, from all that is true of its line.

use std::mem::discriminant;

use super::Step;
use super::comparison::{Comparison, Difference};
use super::reason::{Cost, Criticism, Fault};

/// Covering so many cells more than the engine is a mistake, unless something comes of it.
pub const NEEDLESS_HOLES: u32 = 2;

/// A clear that is so many pieces away takes some finding.
const FAR_AWAY: usize = 4;

impl Criticism {
    /// Whether the cost is only a clear that takes some finding. To miss that is no blunder.
    pub fn is_hard_to_see(self) -> bool {
        matches!(self.cost, Cost::MissedClear { away, .. } if away >= FAR_AWAY)
    }

    /// What is wrong with the first of `own`, if that shows against the engine's line. It must also
    /// show in the best line after that move, or else a later move is to blame.
    pub fn of(
        own: &[Step],
        best_after: &[Step],
        engine: &[Step],
        rewards_difficult_clears: bool,
    ) -> Option<Self> {
        let compare = |line| Comparison::new(line, engine, rewards_difficult_clears);
        let comparison = compare(own);
        let mut differences = comparison.differences();
        // The search cuts a line short just before it loses.
        let both_lose = best_after.len() < engine.len() && own.iter().any(Step::loses);
        if !best_after.is_empty() && !both_lose {
            differences = shared(differences, &compare(best_after).differences());
        }
        let weightiest = differences
            .into_iter()
            .rev()
            .max_by_key(|difference| difference.weight);

        let mut fault = Fault::of(&own[0], &engine[0], rewards_difficult_clears);
        let covered = own[0].new_holes();
        let cost = match weightiest.map(|difference| difference.cost) {
            None | Some(Cost::Rougher(_)) if covered >= engine[0].new_holes() + NEEDLESS_HOLES => {
                fault = Some(Fault::CoversHoles(covered));
                comparison.repair()
            }
            cost => cost?,
        };
        Some(Self {
            fault: fault.filter(|&fault| explains(fault, cost)),
            cost,
            garbage: own[0].before.waiting_garbage(),
        })
    }
}

/// Whether naming the fault adds to the cost, rather than repeating it or being beside the point.
fn explains(fault: Fault, cost: Cost) -> bool {
    match (fault, cost) {
        (_, Cost::EndsCombo { .. })
        | (Fault::BreaksBackToBack, Cost::LosesChain { .. })
        | (Fault::BuriesHole, Cost::NoSlot { .. }) => false,
        (Fault::BuriesHole, Cost::MissedClear { clear, .. }) => clear.spun.is_none(),
        _ => true,
    }
}

/// Those of the differences that have one of their kind among the others, with the lesser weight.
fn shared(differences: Vec<Difference>, others: &[Difference]) -> Vec<Difference> {
    let weakened = |difference: Difference| {
        let other = others
            .iter()
            .find(|other| discriminant(&other.cost) == discriminant(&difference.cost))?;
        Some(Difference {
            weight: difference.weight.min(other.weight),
            ..difference
        })
    };
    differences.into_iter().filter_map(weakened).collect()
}
