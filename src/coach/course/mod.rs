//! The course: short lessons, from the first line to a first opener.
//!
//! A lesson is data, with its solutions given, so setting one needs no search. To add one, write
//! it in [`lessons`] and list it in [`Lesson::ALL`].

mod game;
pub mod lessons;
mod puzzle;
mod suggestion;

#[cfg(test)]
mod tests;

pub use suggestion::Suggestion;

use super::exercise::{Aim, Exercise, Routing};
use crate::formats::profile::Profile;
use crate::formats::progress::Track;
use crate::game::Piece;
use crate::names::{Named, named};
use game::{ShortGame, Shuffle};
use puzzle::Puzzle;

/// The stars that one lesson can give.
pub const MAX_STARS: u32 = 3;

/// One idea, with a puzzle that shows it and a short game to use it in.
#[derive(Debug)]
pub struct Lesson {
    /// Its name in commands, JSON and the profile.
    pub id: &'static str,
    pub title: &'static str,
    /// The heading over it in the list, if it begins a part of the course.
    pub heading: Option<&'static str>,
    /// The idea, in a sentence or two.
    pub idea: &'static str,
    /// What to do in the real game.
    pub advice: &'static str,
    puzzle: Puzzle,
    /// Whether the try without an outline has the puzzle's mirror image, so that it cannot be
    /// played from memory.
    mirrors_to_solve: bool,
    game: ShortGame,
}

named! {
    /// The stages of a lesson, in order.
    pub enum Stage {
        Watch = "Watch",
        /// The player follows an outline.
        Copy = "Copy",
        /// The player has no outline.
        Solve = "Solve",
        /// A short real game.
        Play = "Play",
    }
}

impl Stage {
    /// The stars for passing it.
    pub fn stars(self) -> u32 {
        self as u32
    }

    pub fn next(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }
}

impl Named for &'static Lesson {
    const ALL: &'static [Self] = Lesson::ALL;

    fn name(self) -> &'static str {
        self.id
    }
}

impl PartialEq for Lesson {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Lesson {
    /// The course, in order.
    pub const ALL: &'static [&'static Self] = &[
        &lessons::FIRST_LINE,
        &lessons::FLAT,
        &lessons::HOLD,
        &lessons::HOLES,
        &lessons::QUADS,
        &lessons::DANGER,
        &lessons::DIG,
        &lessons::SLIDE,
        &lessons::FEWER_KEYS,
        &lessons::T_SPIN,
        &lessons::T_SPIN_DOUBLE,
        &lessons::BACK_TO_BACK,
        &lessons::VERSUS,
        &lessons::OPENER,
    ];

    /// Its place in the course, from 0.
    pub fn index(&self) -> usize {
        let place = Self::ALL.iter().position(|&lesson| lesson == self);
        place.expect("every lesson is in the course")
    }

    pub fn next(&self) -> Option<&'static Self> {
        Self::ALL.get(self.index() + 1).copied()
    }

    /// The most stars that the player has won in it. With none, it is not passed.
    pub fn stars(&self, profile: &Profile) -> u32 {
        profile.progress(Track::Lesson(self.id)).best.min(MAX_STARS)
    }

    /// The stars that the player has won in the whole course, and the most that can be won.
    pub fn total_stars(profile: &Profile) -> (u32, u32) {
        let won = Self::ALL.iter().map(|lesson| lesson.stars(profile)).sum();
        (won, MAX_STARS * Self::ALL.len() as u32)
    }

    /// A stage with its solution. For the real game, that is one example of it.
    pub fn exercise(&self, stage: Stage) -> Exercise {
        match stage {
            Stage::Solve if self.mirrors_to_solve => self.puzzle.mirrored_exercise(),
            Stage::Watch | Stage::Copy | Stage::Solve => self.puzzle.exercise(),
            Stage::Play => self.game.example(),
        }
    }

    /// How its keys are chosen. Only the lesson about saving keys shows the shortest way.
    pub fn routing(&self) -> Routing {
        match self.puzzle.aim {
            Aim::FewestKeys { .. } => Routing::Shortest,
            _ => Routing::Simplest,
        }
    }

    /// The pieces of the shape that every try builds. Most lessons have no such shape.
    pub fn shape(&self) -> Vec<Piece> {
        match self.game.shuffle {
            Shuffle::After(_) => Vec::new(),
            Shuffle::SameShape => {
                let example = self.game.example();
                example.solution().iter().map(|next| next.piece).collect()
            }
        }
    }

    /// The real game, with pieces that differ from one seed to another.
    pub fn fresh_game(&self, seed: u64) -> Exercise {
        self.game.shuffled(seed)
    }
}
