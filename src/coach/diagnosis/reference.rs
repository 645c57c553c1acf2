//! What players of each strength do in each skill.

use super::Skill;
use super::counts::Count;
use crate::names::Named;

/// So many events at the usual rate are added to a player's own, so that a few prove little.
const PRIOR_EVENTS: f64 = 20.0;

/// A line through the logarithms of players' rates, against their
/// [strength](crate::engine::Person::strength).
#[derive(Clone, Copy, Debug)]
pub struct Trend {
    /// The rate of a middling player.
    pub middling: f64,
    pub slope: f64,
    /// The standard deviation of players' [leads](Self::lead) at their own strength.
    pub spread: f64,
    /// How closely the skill follows strength, from 0 to 1.
    pub correlation: f64,
}

/// The trend of each skill.
#[derive(Clone, Copy, Debug)]
pub struct Reference(pub [Trend; Skill::ALL.len()]);

impl Reference {
    /// Fitted on the public replays by `workshop skills`.
    pub const PUBLIC: Self = Self([
        Trend::new(1.3809, 0.578, 0.140, 0.74),
        Trend::new(0.0394, -0.308, 0.162, 0.60),
        Trend::new(0.9005, 0.388, 0.211, 0.61),
        Trend::new(0.1854, 0.385, 0.222, 0.68),
        Trend::new(0.4950, -0.007, 0.095, 0.05),
        Trend::new(5.9825, 0.545, 0.388, 0.54),
        Trend::new(0.3386, -0.484, 0.284, 0.55),
    ]);

    pub fn of(&self, skill: Skill) -> Trend {
        self.0[skill as usize]
    }
}

impl Trend {
    pub const fn new(middling: f64, slope: f64, spread: f64, correlation: f64) -> Self {
        Self {
            middling,
            slope,
            spread,
            correlation,
        }
    }

    pub fn rate_at(self, strength: f64) -> f64 {
        self.middling * (self.slope * strength).exp()
    }

    /// The strength at which this rate is usual.
    pub fn strength_at(self, rate: f64) -> f64 {
        (rate / self.middling).ln() / self.slope
    }

    /// The logarithm of how many times the usual events for this strength a player has.
    pub fn lead(self, count: Count, strength: f64) -> f64 {
        let usual = count.chances * self.rate_at(strength);
        ((count.events + PRIOR_EVENTS) / (usual + PRIOR_EVENTS)).ln()
    }
}
