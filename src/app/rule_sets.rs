//! What the player is offered, and told, of a game's rule set.

use crate::game::{BackToBack, GameState, Mode, Movement, Rules};

/// Whether another rule set can replace the mode's own. Classic is nothing but its own.
pub fn takes_rule_set(mode: Mode) -> bool {
    mode.rules().movement == Movement::STANDARD
}

/// Whether a longer back-to-back chain earns more.
pub fn counts_chain(rules: &Rules) -> bool {
    rules.attack.back_to_back != BackToBack::Flat
}

/// What a player's next attacks stand to gain. Under the standard rules, each is `None`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bonuses {
    /// The back-to-backs in a row, which is one less than the clears in the chain.
    pub back_to_backs: Option<u32>,
    /// The rows that breaking the chain would send.
    pub surge: Option<u32>,
    /// What attacks are multiplied by, once overtime has begun.
    pub overtime: Option<f64>,
}

impl Bonuses {
    pub fn from_state(state: &GameState) -> Self {
        let attack = state.rules().attack;
        let streak = state.streak();
        Self {
            back_to_backs: streak.chain.checked_sub(1).filter(|&count| count > 0),
            surge: Some(attack.surge(streak)).filter(|&rows| rows > 0),
            overtime: (state.overtime() > 0).then(|| attack.multiplier_in(state.overtime())),
        }
    }
}
