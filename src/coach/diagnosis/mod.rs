//! Why a player loses: their skills beside those of players a step stronger, and the gap that costs
//! them most, which is their *focus*.

mod counts;
mod examples;
mod reference;
mod skill;

#[cfg(test)]
mod tests;

use std::fmt::{self, Display, Formatter};

pub use counts::{Counts, makes_needless_hole};
pub use examples::Example;
pub use reference::Reference;
#[cfg(feature = "workshop")]
pub use reference::Trend;
pub use skill::Skill;

use super::Review;
use super::summary::{Death, GameFacts};
use crate::cancel::CancelToken;
use crate::engine::Person;
use crate::formats::text::capitalised;
use crate::game::Mode;
use crate::names::Named;
use crate::timing::{Figures, History};

/// Fewer pieces than this give no focus.
pub const MIN_PIECES: u32 = 150;
/// A rank up has about this many times the VS score.
const STEP: f64 = 1.25;
/// Even a skill that does not go with strength weighs this much, so that a glaring gap is named.
const LEAST_WEIGHT: f64 = 0.5;

/// One game of the player's.
#[derive(Clone, Copy)]
pub struct Played<'a> {
    pub history: &'a History,
    pub mode: Mode,
    pub facts: &'a GameFacts,
}

/// How a player stands in one skill.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    pub skill: Skill,
    /// The player's figure. It is `None` if they dug no garbage, since no row has a cost then.
    pub value: Option<f64>,
    /// The same figure for players who are a step stronger.
    pub reference: f64,
    /// The lost games in which a lack of it had a part.
    losses: usize,
    /// How much the gap matters. It is negative if the player is ahead.
    cost: f64,
}

/// A player's standing in each skill that their games call for.
#[derive(Clone, Debug, Default)]
pub struct Diagnosis {
    /// The costliest gap first.
    pub skills: Vec<Standing>,
    pieces: u32,
    losses: usize,
    /// Whether it is of rounds against an opponent, or of solo games. Enough rounds come first.
    is_of_rounds: bool,
    /// Whether the player is weaker or stronger than any whom the reference was fitted on.
    is_beyond_reference: bool,
}

impl Diagnosis {
    /// It goes over every piece, so it is work for the thread pool.
    pub fn of(games: &[Played], reference: &Reference, cancel: &CancelToken) -> Self {
        let [in_rounds, alone] = [true, false].map(|is_round| {
            let games = games
                .iter()
                .filter(|game| (game.mode == Mode::Versus) == is_round);
            games
                .map(|game| game.facts.figures.totals.pieces)
                .sum::<u32>()
        });
        let is_of_rounds = in_rounds >= MIN_PIECES || in_rounds > alone;
        let mut counts = Counts::default();
        let mut figures = Figures::default();
        let mut deaths = Vec::new();
        for game in games
            .iter()
            .filter(|game| (game.mode == Mode::Versus) == is_of_rounds)
        {
            if cancel.is_cancelled() {
                break;
            }
            counts += Counts::of(game.history, game.mode, cancel);
            figures.add(game.facts.figures);
            deaths.extend(game.facts.death(&Review::default()));
        }

        // Alone there is no VS score, so a player is set beside those who are as fast.
        let own = if is_of_rounds {
            Person::strength(figures.versus_score())
        } else {
            reference
                .of(Skill::Pace)
                .strength_at(figures.totals.pieces_per_second())
        };
        let [weakest, strongest] = [0.0, f64::MAX].map(Person::strength);
        let stronger = own.clamp(weakest, strongest) + STEP.ln();
        let measured = Skill::ALL
            .iter()
            .filter(|&&skill| counts[skill].chances > 0.0);
        let mut skills: Vec<_> = measured
            .map(|&skill| Standing::of(skill, &counts, &deaths, reference, stronger))
            .collect();
        skills.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        Self {
            skills,
            pieces: figures.totals.pieces,
            losses: deaths.len(),
            is_of_rounds,
            is_beyond_reference: own <= weakest || own >= strongest,
        }
    }

    /// `None` with too little play.
    pub fn focus(&self) -> Option<Standing> {
        self.skills
            .first()
            .copied()
            .filter(|_| self.pieces >= MIN_PIECES)
    }
}

/// The focus and its evidence, or why there is none.
impl Display for Diagnosis {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Some(Standing {
            skill,
            value,
            reference,
            losses,
            cost,
        }) = self.focus()
        else {
            return write!(
                f,
                "Too little play to tell: {} pieces of the {MIN_PIECES} needed.",
                self.pieces
            );
        };
        let (verb, unit) = (skill.verb(), skill.unit());
        let others = match (self.is_of_rounds, self.is_beyond_reference) {
            (true, false) => "players a rank up",
            (true, true) => "by a rough estimate, stronger players",
            (false, _) => "somewhat faster league players",
        };
        let (name, reference) = (capitalised(skill), skill.written(reference));
        match value.map(|value| skill.written(value)) {
            Some(value) => write!(
                f,
                "{name}. You {verb} {value} {unit}; {others} {verb} {reference}."
            )?,
            None => write!(
                f,
                "{name}. You dug no garbage; {others} {verb} {reference} {unit}."
            )?,
        }
        match (losses, self.losses) {
            _ if cost <= 0.0 => write!(f, " You lag in nothing, and lead by least in this."),
            (0, _) => Ok(()),
            (_, 1) => write!(f, " {} your one loss.", skill.losses()),
            (some, all) if some == all => {
                write!(f, " {} all {all} of your losses.", skill.losses())
            }
            (some, all) => write!(f, " {} {some} of your {all} losses.", skill.losses()),
        }
    }
}

impl Standing {
    /// The cost is the gap, measured by how much players differ in the skill. It counts for more if
    /// the skill goes with strength, and up to twice as much if its lack ends the player's games.
    fn of(
        skill: Skill,
        counts: &Counts,
        deaths: &[Death],
        reference: &Reference,
        strength: f64,
    ) -> Self {
        let trend = reference.of(skill);
        let lead = trend.lead(counts[skill], strength) / trend.spread;
        let gap = if skill.counts_faults() { lead } else { -lead };
        let losses = deaths
            .iter()
            .filter(|&&death| skill.is_behind(death))
            .count();
        Self {
            skill,
            value: Some(skill.figure(counts[skill].rate())).filter(|value| value.is_finite()),
            reference: skill.figure(trend.rate_at(strength)),
            losses,
            cost: gap
                * trend.correlation.max(LEAST_WEIGHT)
                * (1.0 + losses as f64 / deaths.len().max(1) as f64),
        }
    }
}
