//! One live drill at one level for one player: its game, its target and its score.

use super::{Baseline, LiveDrill};
use crate::coach::Step;
use crate::coach::exercise::{Aim, Exercise, ExerciseClock, Goal, Measure, OpponentEvent};
use crate::formats::text::counted;
use crate::game::{Board, GameState, Millis, Mode, RuleSetName, Setup, WIDTH};
use crate::rng::SeededRng;

/// Levels count from 0. At this one, a drill asks for a little more than the player's usual play.
pub const START_LEVEL: u32 = 3;
const MAX_LEVEL: u32 = 29;
/// One run can raise the level by at most this much.
const MAX_JUMP: u32 = 3;
/// What each level multiplies a target by. Pace is much harder to raise than anything else.
const STEP: f64 = 1.1;
const PACE_STEP: f64 = 1.025;
/// A score below this share of the target makes the drill easier.
const CLOSE_ENOUGH: f64 = 0.85;
/// Attack per piece varies this much from one minute to the next, so the condition allows for it.
const ATTACK_TOLERANCE: f64 = 0.9;
/// No garbage comes in the first seconds, since none does in a real round.
const QUIET_START: Millis = 6_000;
/// No single attack is larger, since that would end a drill by luck.
const MAX_ATTACK: u8 = 8;
/// The number of the RNG stream for a drill's garbage. The game uses the lower ones.
const GARBAGE_STREAM: u64 = 7;

/// What the player must keep up while they go for the target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Condition {
    /// With less attack per piece than this, the score shrinks in proportion.
    AttackPerPiece(f64),
    /// Each piece that makes a hole costs a point, after this many.
    FreeHoles(u32),
}

/// A live drill as it is set for a player.
#[derive(Clone, Debug)]
pub struct Challenge {
    pub drill: LiveDrill,
    pub level: u32,
    pub baseline: Baseline,
}

impl Challenge {
    pub fn new(drill: LiveDrill, level: u32, baseline: Baseline) -> Self {
        Self {
            drill,
            level: level.min(MAX_LEVEL),
            baseline,
        }
    }

    /// The score that passes.
    pub fn target(&self) -> u32 {
        let own = &self.baseline;
        let pieces = self.usual_pieces();
        let diggable = pieces / own.pieces_per_row_dug.clamp(2.5, 6.0);
        // For each drill: a fair score at the starting level, and the most that its game allows.
        let (fair, most) = match self.drill {
            LiveDrill::Pace | LiveDrill::Tempo => {
                return (pieces * PACE_STEP.powi(self.level as i32 + 1)).floor() as u32 + 1;
            }
            LiveDrill::Clean => (
                pieces * (0.33 - 0.6 * own.holes_per_piece).max(0.1),
                f64::MAX,
            ),
            LiveDrill::Quads => (pieces * (1.2 * own.quads_per_piece).max(0.03), f64::MAX),
            LiveDrill::Slots | LiveDrill::TSpins => {
                (pieces * (1.1 * own.t_spins_per_piece).max(0.02), f64::MAX)
            }
            LiveDrill::Rescue => (diggable, f64::MAX),
            LiveDrill::Pressure => (pieces * own.attack_per_piece.max(0.1), f64::MAX),
            // Much of what comes is cancelled, and so is never there to dig.
            LiveDrill::Downstack => {
                let rows = f64::from(self.starting_rows()) + 0.5 * self.incoming_rows();
                (diggable.min(0.8 * rows), rows)
            }
            LiveDrill::Cancel => (0.25 * self.incoming_rows(), 0.7 * self.incoming_rows()),
        };
        let target = fair * STEP.powi(self.level as i32 - START_LEVEL as i32);
        (target.min(most).round() as u32).max(1)
    }

    pub fn condition(&self) -> Option<Condition> {
        let own = &self.baseline;
        match self.drill {
            LiveDrill::Clean => Some(Condition::FreeHoles(0)),
            LiveDrill::Pace => {
                let usual = own.holes_per_piece * f64::from(self.target());
                Some(Condition::FreeHoles(usual.ceil() as u32))
            }
            LiveDrill::Tempo => Some(Condition::AttackPerPiece(
                (100.0 * ATTACK_TOLERANCE * own.attack_per_piece).floor() / 100.0,
            )),
            _ => None,
        }
    }

    /// The pieces per second that the target takes, if the drill is about pace.
    pub fn target_pace(&self) -> Option<f64> {
        (self.drill.measure() == Measure::Pieces)
            .then(|| f64::from(self.target()) / f64::from(self.drill.seconds()))
    }

    /// The target and the condition, in a sentence or two.
    pub fn task(&self) -> String {
        let task = self.drill.measure().task(self.target());
        let condition = match self.condition() {
            None => String::new(),
            Some(Condition::FreeHoles(0)) => {
                " Each hole that you make takes one off your score.".into()
            }
            Some(Condition::FreeHoles(free)) => format!(
                " You may make {}, and each one after that takes one off your score.",
                counted(free, "hole")
            ),
            Some(Condition::AttackPerPiece(least)) => {
                format!(" Your score shrinks if your attack per piece ends below {least:.2}.")
            }
        };
        format!("{task} in {} seconds.{condition}", self.drill.seconds())
    }

    pub fn score(&self, steps: &[Step]) -> u32 {
        let count = self.drill.measure().total(steps);
        match self.condition() {
            None => count,
            Some(Condition::FreeHoles(free)) => {
                count.saturating_sub(Self::holes(steps).saturating_sub(free))
            }
            Some(Condition::AttackPerPiece(least)) if least > 0.0 => {
                count.min((f64::from(Measure::Attack.total(steps)) / least) as u32)
            }
            Some(Condition::AttackPerPiece(_)) => count,
        }
    }

    /// The number of pieces that made a hole.
    pub fn holes(steps: &[Step]) -> u32 {
        steps.len() as u32 - Measure::CleanPieces.total(steps)
    }

    /// The level for the next run. `score` is `None` if the player topped out.
    pub fn next_level(&self, score: Option<u32>) -> u32 {
        let target = self.target();
        match score {
            Some(score) if score >= target => {
                let last = (self.level + MAX_JUMP).min(MAX_LEVEL);
                let is_harder = |&level: &u32| {
                    Self {
                        level,
                        ..self.clone()
                    }
                    .target()
                        > score
                };
                (self.level + 1..last).find(is_harder).unwrap_or(last)
            }
            Some(score) if f64::from(score) >= CLOSE_ENOUGH * f64::from(target) => self.level,
            _ => self.level.saturating_sub(1),
        }
    }

    /// The rows of garbage that are sent per minute.
    pub fn garbage_per_minute(&self) -> f64 {
        let by_level = 1.0 + 0.04 * (f64::from(self.level) - f64::from(START_LEVEL));
        60.0 * self.baseline.incoming * self.drill.garbage_share() * by_level
    }

    pub fn exercise(&self, rules: RuleSetName, seed: u64) -> Exercise {
        let mut rng = SeededRng::stream(seed, GARBAGE_STREAM);
        let mut setup = match self.drill {
            LiveDrill::Rescue => Setup::dig(Setup::MAX_GOAL_LINES, seed),
            _ => Setup::new(Mode::Versus, seed),
        };
        setup.board = messy_garbage(self.starting_rows(), &mut rng);
        let goal = Goal::unlimited(Aim::Most(self.drill.measure()));
        Exercise {
            attacks: self.attacks(&mut rng),
            clock: Some(ExerciseClock {
                limit: Some(self.time_limit()),
            }),
            ..Exercise::new(GameState::new(&setup.under(rules)), goal)
        }
    }

    fn time_limit(&self) -> Millis {
        Millis::from(self.drill.seconds()) * 1000
    }

    fn usual_pieces(&self) -> f64 {
        self.baseline.pace * f64::from(self.drill.seconds())
    }

    fn incoming_rows(&self) -> f64 {
        self.garbage_per_minute() * (self.time_limit() - QUIET_START) as f64 / 60_000.0
    }

    fn starting_rows(&self) -> u32 {
        match self.drill {
            LiveDrill::Downstack => (9 + self.level / 3).min(13),
            _ => 0,
        }
    }

    /// Attacks of the sizes that the player really gets, at uneven times. A large one takes an
    /// opponent longer to build, so it follows a longer pause.
    fn attacks(&self, rng: &mut SeededRng) -> Vec<OpponentEvent> {
        let mut attacks = Vec::new();
        if !self.drill.is_for_league() {
            return attacks;
        }
        let least = if self.drill == LiveDrill::Cancel {
            4
        } else {
            1
        };
        let millis_per_row = 60_000.0 / self.garbage_per_minute();
        let mut at = QUIET_START;
        loop {
            let rows = rng.pick(&self.baseline.attacks).clamp(least, MAX_ATTACK);
            let unevenness = 0.5 + rng.below(101) as f64 / 100.0;
            at += (f64::from(rows) * millis_per_row * unevenness).ceil() as Millis;
            if at >= self.time_limit() {
                return attacks;
            }
            let piece = (self.baseline.pace * at as f64 / 1000.0) as usize;
            attacks.push(OpponentEvent::attack(at, piece, rows));
        }
    }
}

/// Garbage as a few small attacks leave it, with the hole moving every row or two.
fn messy_garbage(rows: u32, rng: &mut SeededRng) -> Board {
    let mut holes = Vec::new();
    while holes.len() < rows as usize {
        let hole = rng.below(WIDTH as usize) as i32;
        holes.resize((holes.len() + 1 + rng.below(2)).min(rows as usize), hole);
    }
    Board::default().raised(&holes)
}
