//! A sparring partner: a bot with a rank's or a player's pace and attack, and a person's errors.

use super::{Rank, Rates};
use crate::cancel::CancelToken;
use crate::engine::{Budget, Person, Placement, Position, Traits, Weights, search};
use crate::game::{GameState, Millis};
use crate::rng::SeededRng;

/// The search budget for each row of attack that it is behind, and the most that it takes.
const POSITIONS_PER_ROW: f64 = 500.0;
const MAX_POSITIONS: f64 = 12_000.0;
/// Divided by the attack a piece, this is how far a move by habit strays from the likeliest, where
/// 100 is as far as people's do. So weaker partners slip more.
const WHIM: f64 = 35.0;
/// The appeal that a row of attack loses for each row that it is ahead.
const RESTRAINT: f64 = 60.0;

/// A bot that plays like somebody. It plays by habit, as the model of a [`Person`] has it. When its
/// attack falls behind theirs or garbage is coming it looks ahead, and when it runs ahead it prefers plain clears.
#[derive(Clone, Debug, PartialEq)]
pub struct Partner {
    /// Stored rounds are known by it.
    pub name: String,
    pub rates: Rates,
}

impl Partner {
    pub fn of_rank(rank: Rank) -> Self {
        Self {
            name: format!("rank {rank} bot"),
            rates: rank.medians(),
        }
    }

    /// The time that it takes over each piece.
    pub fn pace(&self) -> Millis {
        (1000.0 / self.rates.pps) as Millis
    }

    /// Its moves, best first. Unless it is cancelled, a position always gets the same answer.
    pub fn choose(&self, state: &GameState, cancel: &CancelToken) -> Vec<Placement> {
        let position = Position::of(state);
        let person = Person::with_versus_score(self.rates.vs);
        let due = self.rates.attack_per_piece() * f64::from(state.pieces() + 1);
        let lead = f64::from(state.attack()) - due;
        if lead < 0.0 || state.waiting_garbage() > 0 {
            let weights = Weights::suited_to(state.rules()).as_played_by(person);
            let positions = (-lead * POSITIONS_PER_ROW).clamp(POSITIONS_PER_ROW, MAX_POSITIONS);
            let budget = Budget::positions(positions as u64).unless(cancel);
            return search(&position, &weights, budget).moves;
        }

        // Sorting by appeal plus Gumbel noise draws each move with the model's own chance.
        let mut rng = SeededRng::new(position.field.fingerprint(state.pieces().into()));
        let whim = WHIM / self.rates.attack_per_piece();
        let mut moves = position.first_moves.clone();
        moves.sort_by_cached_key(|&placement| {
            let chance = (1 + rng.below(9_999)) as f64 / 10_000.0;
            let noise = -whim * (-chance.ln()).ln();
            let clears = position.field.after(placement.piece).1 > 0;
            let after = clears.then(|| placement.played(state)).flatten();
            let attack = after.map_or(0, |after| after.attack() - state.attack());
            let restraint = RESTRAINT * lead * f64::from(attack);
            let appeal = f64::from(person.appeal(&Traits::of(placement, &position)));
            (restraint - noise - appeal) as i64
        });
        moves
    }
}
