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

/// The limits that make one level weaker than another.
#[derive(Clone, Copy)]
struct Skill {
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

/// What the bots are called on screen, from level 1 up.
const NAMES: [&str; 10] = [
    "Beginner",
    "Rookie",
    "Amateur",
    "Challenger",
    "Contender",
    "Veteran",
    "Expert",
    "Ace",
    "Champion",
    "Legend",
];

/// The skill of each level, from level 1 up.
const SKILLS: [Skill; 10] = [
    Skill {
        pace: 2400,
        previews: 0,
        positions: 100,
        mistake_percent: 60,
        rank: None,
    },
    Skill {
        pace: 1800,
        previews: 0,
        positions: 100,
        mistake_percent: 30,
        rank: Some(Rank::DPlus),
    },
    Skill {
        pace: 1400,
        previews: 1,
        positions: 500,
        mistake_percent: 20,
        rank: Some(Rank::BMinus),
    },
    Skill {
        pace: 1100,
        previews: 1,
        positions: 1_000,
        mistake_percent: 10,
        rank: Some(Rank::A),
    },
    Skill {
        pace: 900,
        previews: 2,
        positions: 2_000,
        mistake_percent: 5,
        rank: Some(Rank::SMinus),
    },
    Skill {
        pace: 720,
        previews: 2,
        positions: 4_000,
        mistake_percent: 2,
        rank: Some(Rank::SPlus),
    },
    Skill {
        pace: 580,
        previews: 3,
        positions: 8_000,
        mistake_percent: 0,
        rank: Some(Rank::U),
    },
    Skill {
        pace: 470,
        previews: 4,
        positions: 20_000,
        mistake_percent: 0,
        rank: Some(Rank::X),
    },
    Skill {
        pace: 380,
        previews: 5,
        positions: 60_000,
        mistake_percent: 0,
        rank: Some(Rank::XPlus),
    },
    Skill {
        pace: 300,
        previews: 5,
        positions: 400_000,
        mistake_percent: 0,
        rank: Some(Rank::XPlus),
    },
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

    /// From the weakest to the strongest.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (Self::WEAKEST.0..=Self::STRONGEST.0).map(Self)
    }

    /// What its bot is called on screen, such as "Rookie".
    pub fn name(self) -> &'static str {
        NAMES[usize::from(self.0) - 1]
    }

    /// The opponent's name in stored rounds. Ladder progress is found by this name, so it must not
    /// change.
    pub fn bot_name(self) -> String {
        format!("level {self} bot")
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
