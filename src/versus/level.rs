//! The ten strengths of the built-in opponent.

use std::fmt;

use crate::engine::{Budget, Field, Placement, Position, Weights, search};
use crate::game::{GameState, Millis};
use crate::rng::SeededRng;

/// From 1 to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(u8);

#[derive(Clone, Copy)]
struct Skill {
    pace: Millis,
    previews: usize,
    positions: u64,
    /// How often, in percent, it settles for one of the next best moves, as a hasty player would.
    slips: usize,
}

const SKILLS: [Skill; 10] = [
    Skill {
        pace: 2400,
        previews: 0,
        positions: 100,
        slips: 60,
    },
    Skill {
        pace: 1800,
        previews: 0,
        positions: 100,
        slips: 30,
    },
    Skill {
        pace: 1400,
        previews: 1,
        positions: 500,
        slips: 20,
    },
    Skill {
        pace: 1100,
        previews: 1,
        positions: 1_000,
        slips: 10,
    },
    Skill {
        pace: 900,
        previews: 2,
        positions: 2_000,
        slips: 5,
    },
    Skill {
        pace: 720,
        previews: 2,
        positions: 4_000,
        slips: 2,
    },
    Skill {
        pace: 580,
        previews: 3,
        positions: 8_000,
        slips: 0,
    },
    Skill {
        pace: 470,
        previews: 4,
        positions: 20_000,
        slips: 0,
    },
    Skill {
        pace: 380,
        previews: 5,
        positions: 60_000,
        slips: 0,
    },
    Skill {
        pace: 300,
        previews: 5,
        positions: 400_000,
        slips: 0,
    },
];

impl Level {
    pub const DEFAULT: Self = Self(3);
    pub const STRONGEST: Self = Self(10);

    pub fn new(number: u8) -> Option<Self> {
        (1..=Self::STRONGEST.0)
            .contains(&number)
            .then_some(Self(number))
    }

    /// A stronger or weaker level, wrapping round.
    pub fn cycled(self, steps: isize) -> Self {
        Self((isize::from(self.0) - 1 + steps).rem_euclid(SKILLS.len() as isize) as u8 + 1)
    }

    fn skill(self) -> Skill {
        SKILLS[usize::from(self.0) - 1]
    }

    /// The time that it takes over each piece.
    pub fn pace(self) -> Millis {
        self.skill().pace
    }

    /// Its moves, best first. The same position always gets the same answer.
    pub fn choose(self, state: &GameState) -> Vec<Placement> {
        let skill = self.skill();
        let position = Position::of(state).with_previews(skill.previews);
        let mut moves = search(
            &position,
            &Weights::suited_to(state.rules()),
            Budget::positions(skill.positions),
        )
        .moves;
        let mut rng = SeededRng::new(Field::from(state.board()).fingerprint(state.pieces().into()));
        if rng.below(100) < skill.slips && moves.len() > 5 {
            moves.swap(0, 1 + rng.below(4));
        }
        moves
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
