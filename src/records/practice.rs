//! What the stored games give to practice: exercises, a focus, and how its figure has moved.

use super::{ChosenGame, PlayedGame};
use crate::cancel::CancelToken;
use crate::coach::diagnosis::{Diagnosis, MIN_PIECES, Skill};
use crate::coach::drill::{Exercise, Kind, lapses};
use crate::formats::training::{Card, Recipe, Source};
use crate::game::RuleSetName;

/// An exercise that has been set.
#[derive(Clone)]
pub struct Assignment {
    pub card: Card,
    pub exercise: Exercise,
    /// The game and the piece that it comes from, in words.
    pub origin: Option<String>,
}

/// A wish for a new exercise.
pub struct Wanted {
    pub kind: Kind,
    /// Only games under these rules are looked through, if any are given.
    pub rules: Option<RuleSetName>,
    pub except: Vec<Card>,
    /// For when the games have no more.
    pub fallback: Recipe,
}

impl Assignment {
    pub fn made(drill: Kind, recipe: Recipe, cancel: &CancelToken) -> Option<Self> {
        let source = Source::Made(recipe);
        Some(Self {
            exercise: Exercise::generate(drill, recipe, cancel)?,
            card: Card { drill, source },
            origin: None,
        })
    }

    /// `piece` counts from 1.
    pub fn at(drill: Kind, game: &PlayedGame, piece: u32) -> Option<Self> {
        let index = (piece as usize).checked_sub(1)?;
        Some(Self {
            exercise: Exercise::in_game(drill, &game.history, index)?,
            card: card_at(drill, game, piece),
            origin: game.name().map(|name| format!("{name}, piece {piece}")),
        })
    }
}

fn card_at(drill: Kind, game: &PlayedGame, piece: u32) -> Card {
    let file = game.file.clone().unwrap_or_default();
    let source = Source::Game { file, piece };
    Card { drill, source }
}

impl Wanted {
    /// How many of the exercises that are not wanted come from the game in this file.
    pub fn uses_of(&self, game_file: &str) -> usize {
        let is_from_it =
            |card: &&Card| matches!(&card.source, Source::Game { file, .. } if file == game_file);
        self.except.iter().filter(is_from_it).count()
    }

    /// The first exercise that one of these pieces makes. They count from 1.
    pub fn among(
        &self,
        game: &PlayedGame,
        pieces: impl Iterator<Item = u32>,
    ) -> Option<Assignment> {
        pieces
            .filter(|&piece| !self.except.contains(&card_at(self.kind, game, piece)))
            .find_map(|piece| Assignment::at(self.kind, game, piece))
    }

    /// The first exercise that these games make, or else one that is made up.
    pub fn find(
        &self,
        games: impl Iterator<Item = PlayedGame>,
        cancel: &CancelToken,
    ) -> Option<Assignment> {
        let in_game = |game: PlayedGame| {
            let pieces = lapses(self.kind, &game.history).into_iter();
            self.among(&game, pieces.map(|piece| piece as u32 + 1))
        };
        games
            .take_while(|_| !cancel.is_cancelled())
            .find_map(in_game)
            .or_else(|| Assignment::made(self.kind, self.fallback, cancel))
    }
}

/// How the player stands in their real games.
#[derive(Clone, Debug, Default)]
pub struct Form {
    pub diagnosis: Diagnosis,
    /// Which games it goes by, if there are any.
    pub games: Option<String>,
    /// The rules of the latest game that does not have a date in the future.
    pub latest_rules: Option<RuleSetName>,
    /// For each skill that has been the focus, if there has been enough play since.
    pub changes: Vec<Change>,
    /// Whether there are imported games that would count, if the player said which name is theirs.
    pub needs_own_name: bool,
    /// What went wrong, if any of the games could not be read.
    pub fault: Option<String>,
}

/// A skill's figure in the games before its training began, and in those since.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    pub skill: Skill,
    pub before: f64,
    pub after: f64,
    pub games_since: usize,
}

impl Change {
    /// `None` unless both lots of games have enough play to tell.
    pub fn of(
        skill: Skill,
        before: &[ChosenGame],
        after: &[ChosenGame],
        cancel: &CancelToken,
    ) -> Option<Self> {
        let figure = |games: &[ChosenGame]| {
            let pieces = games.iter().map(|one| one.record.summary.totals.pieces);
            (pieces.sum::<u32>() >= MIN_PIECES).then_some(())?;
            let skills = ChosenGame::diagnose(games, cancel).skills;
            skills.iter().find(|one| one.skill == skill)?.value
        };
        Some(Self {
            skill,
            after: figure(after)?,
            before: figure(before)?,
            games_since: after.len(),
        })
    }

    /// Whether it is for the better. `None` if it is too small to show.
    pub fn is_better(self) -> Option<bool> {
        let shows = self.skill.written(self.before) != self.skill.written(self.after);
        shows.then(|| (self.after < self.before) == self.skill.is_better_low())
    }
}
