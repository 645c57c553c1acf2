//! The ten strengths of the built-in opponent.

use std::fmt;

use super::Rank;
use crate::cancel::CancelToken;
use crate::engine::{Budget, Field, Placement, Position, Weights, search};
use crate::game::{GameState, Millis};
use crate::rng::SeededRng;

/// A deliberate mistake plays one of this many moves that rank just below the best.
const MISTAKE_CHOICES: usize = 4;
/// The bot makes no deliberate mistake when it has fewer moves than this.
const MIN_MOVES_FOR_MISTAKE: usize = 6;

/// The strength of the built-in opponent, from 1 to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(u8);

/// One level of the bot: its name, and the limits that make it weaker than the next.
#[derive(Clone, Copy)]
struct Skill {
    /// What the bot is called on screen.
    name: &'static str,
    /// The time that it takes over each piece.
    pace: Millis,
    /// How many of the next pieces it looks at.
    previews: usize,
    /// The search budget for each piece.
    positions: u64,
    /// How often it plays one of the next best moves on purpose, to imitate a hasty player.
    mistake_percent: usize,
    /// The league rank that it plays like, or `None` if it is below them all.
    rank: Option<Rank>,
}

impl Skill {
    const fn new(
        name: &'static str,
        pace: Millis,
        previews: usize,
        positions: u64,
        mistake_percent: usize,
        rank: Option<Rank>,
    ) -> Self {
        Self {
            name,
            pace,
            previews,
            positions,
            mistake_percent,
            rank,
        }
    }
}

/// The skill of each level, from level 1 up.
#[rustfmt::skip]
const SKILLS: [Skill; 10] = [
    // Name, pace, previews, positions, percentage of mistakes, rank
    Skill::new("Beginner",   2400, 0,     100, 60, None),
    Skill::new("Rookie",     1800, 0,     100, 30, Some(Rank::DPlus)),
    Skill::new("Amateur",    1400, 1,     500, 20, Some(Rank::BMinus)),
    Skill::new("Challenger", 1100, 1,   1_000, 10, Some(Rank::A)),
    Skill::new("Contender",   900, 2,   2_000,  5, Some(Rank::SMinus)),
    Skill::new("Veteran",     720, 2,   4_000,  2, Some(Rank::SPlus)),
    Skill::new("Expert",      580, 3,   8_000,  0, Some(Rank::U)),
    Skill::new("Ace",         470, 4,  20_000,  0, Some(Rank::X)),
    Skill::new("Champion",    380, 5,  60_000,  0, Some(Rank::XPlus)),
    Skill::new("Legend",      300, 5, 400_000,  0, Some(Rank::XPlus)),
];

impl Level {
    pub const WEAKEST: Self = Self(1);
    pub const DEFAULT: Self = Self(3);
    pub const STRONGEST: Self = Self(10);

    /// The level with this number, if there is one.
    pub fn new(number: u8) -> Option<Self> {
        (1..=Self::STRONGEST.0)
            .contains(&number)
            .then_some(Self(number))
    }

    /// Every level, from the weakest to the strongest.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (Self::WEAKEST.0..=Self::STRONGEST.0).map(Self)
    }

    /// What its bot is called on screen, such as "Rookie".
    pub fn name(self) -> &'static str {
        self.skill().name
    }

    /// The opponent's name in stored rounds. Ladder progress is found by this name, so it must not
    /// change.
    pub fn bot_name(self) -> String {
        format!("level {self} bot")
    }

    /// The reverse of [`Self::bot_name`].
    pub fn from_bot_name(name: &str) -> Option<Self> {
        let number = name.strip_prefix("level ")?.strip_suffix(" bot")?;
        Self::new(number.parse().ok()?)
    }

    /// A phrase such as "like rank A". The rank comes from the level's stats in games against
    /// itself, which `workshop ranks` measures.
    pub fn likeness(self) -> String {
        match self.skill().rank {
            Some(rank) => format!("like rank {rank}"),
            None => "below rank D".into(),
        }
    }

    /// The level above this one, if there is one.
    pub fn next(self) -> Option<Self> {
        Self::new(self.0 + 1)
    }

    /// The level that is `steps` stronger, or weaker if that is negative, wrapping round.
    pub fn cycled(self, steps: isize) -> Self {
        let index = isize::from(self.0) - 1;
        let index = (index + steps).rem_euclid(SKILLS.len() as isize);
        Self(index as u8 + 1)
    }

    fn skill(self) -> Skill {
        SKILLS[usize::from(self.0) - 1]
    }

    /// The time that it takes over each piece.
    pub fn pace(self) -> Millis {
        self.skill().pace
    }

    /// Its moves, best first. Unless it is cancelled, a position always gets the same answer.
    pub fn choose(self, state: &GameState, cancel: &CancelToken) -> Vec<Placement> {
        let skill = self.skill();
        let position = Position::from_state(state).with_previews(skill.previews);
        let weights = Weights::suited_to(state.rules());
        let budget = Budget::positions(skill.positions).cancelled_by(cancel);
        let mut moves = search(&position, &weights, budget).moves;

        let seed = Field::from(state.board()).fingerprint(state.pieces().into());
        let mut rng = SeededRng::new(seed);
        let makes_mistake = rng.below(100) < skill.mistake_percent;
        if makes_mistake && moves.len() >= MIN_MOVES_FOR_MISTAKE {
            moves.swap(0, 1 + rng.below(MISTAKE_CHOICES));
        }
        moves
    }
}

impl Default for Level {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
