//! The level of play that the coach expects of a player, and the objective of their game.

use super::Step;
use crate::engine::{HumanModel, Position, Weights};
use crate::formats::text::counted;
use crate::game::{GameState, Hazard, Mode, Rules, Setup, Spin};
use crate::timing::Figures;

/// A player is experienced from this VS score, or once this share of their Ts make T-spins.
const EXPERIENCED_VS: f64 = 45.0;
const EXPERIENCED_T_EFFICIENCY: f64 = 0.1;
/// The coach plays like a human with one of these VS scores, which are typical of ranks B+ and SS.
const BEGINNER_COACH_VS: f64 = 45.0;
const EXPERIENCED_COACH_VS: f64 = 160.0;
/// A beginner's coach plans with this many of the next pieces.
const BEGINNER_PREVIEWS: usize = 2;

/// The level of play that moves are compared with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standard {
    /// Clean stacking and quads, a couple of pieces ahead.
    Beginner,
    /// Everything that the rules reward, with all the previews.
    Experienced,
}

impl Standard {
    /// The standard that suits the player of a game with these figures.
    pub fn new(figures: &Figures) -> Self {
        let spins = figures.t_efficiency() >= Some(EXPERIENCED_T_EFFICIENCY);
        if spins || figures.versus_score() >= EXPERIENCED_VS {
            Self::Experienced
        } else {
            Self::Beginner
        }
    }

    /// The model of the player that the coach imitates.
    pub fn human_model(self) -> HumanModel {
        match self {
            Self::Beginner => HumanModel::with_versus_score(BEGINNER_COACH_VS).without_t_spins(),
            Self::Experienced => HumanModel::with_versus_score(EXPERIENCED_COACH_VS),
        }
    }

    /// What the coach aims for under these rules.
    pub fn weights(self, rules: &Rules) -> Weights {
        let weights = match self {
            Self::Beginner if rules.rewards_quads() => Weights::QUADS,
            _ => Weights::suited_to(rules),
        };
        weights.as_played_by(self.human_model())
    }

    /// What the coach sees of a game, and the moves that it chooses from.
    pub fn position(self, state: &GameState) -> Position {
        let mut position = Position::from_state(state);
        if self == Self::Beginner {
            position = position.with_previews(BEGINNER_PREVIEWS);
            let moves = &mut position.first_moves;
            if moves.iter().any(|first| first.spin == Spin::None) {
                moves.retain(|first| first.spin == Spin::None);
            }
        }
        position
    }
}

impl Rules {
    /// Whether quads and T-spins are worth more than the lines that they clear.
    pub(super) fn rewards_quads(&self) -> bool {
        Weights::suited_to(self).rewards_difficult_clears()
    }
}

/// What a game is played for, so that a review can explain it in its own terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    Attack,
    Points,
    Lines,
    Digging,
}

impl Objective {
    pub fn new(setup: &Setup) -> Self {
        let rules = setup.rules();
        match rules.hazard {
            _ if setup.mode == Mode::Versus => Self::Attack,
            Hazard::Dig { .. } | Hazard::RisingGarbage => Self::Digging,
            _ if rules.rewards_quads() => Self::Points,
            _ => Self::Lines,
        }
    }

    /// How much attack, score, lines or digging the steps earn. Points for drops are left out.
    pub fn earned(self, steps: &[Step]) -> u32 {
        let earned = |step: &Step| match self {
            Self::Attack => step.attack,
            Self::Points => {
                step.clear
                    .points(step.before.rules().scoring, step.before.level()) as u32
            }
            Self::Lines => step.clear.lines,
            Self::Digging => step.rows_dug(),
        };
        steps.iter().map(earned).sum()
    }

    /// An amount in words, such as "4 rows sent".
    pub fn counted(self, amount: u32) -> String {
        match self {
            Self::Attack => counted(amount, "row") + " sent",
            Self::Points => counted(amount, "point"),
            Self::Lines => counted(amount, "line"),
            Self::Digging => counted(amount, "row") + " dug",
        }
    }
}
