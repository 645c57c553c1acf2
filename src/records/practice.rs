//! What the stored games give to practice: exercises, a focus, and how its figure has moved.

use super::PlayedGame;
use super::statistic::{FINESSE, OPENER_APM, PPS};
use crate::cancel::CancelToken;
use crate::coach::drill::{Kind, Topic, lapses};
use crate::coach::exercise::Exercise;
use crate::coach::live::Baseline;
use crate::coach::summary::{Contrast, GamesSummary, MIN_PIECES, ReviewedGame};
use crate::coach::{Habit, Review};
use crate::formats::text::{capitalised, counted};
use crate::formats::training::{Card, Recipe, Source};
use crate::game::RuleSetName;
use crate::versus::Level;

/// An exercise that has been set.
#[derive(Clone)]
pub struct Assignment {
    pub card: Card,
    pub exercise: Exercise,
    /// The habit that it works on, if it comes from one of the coach's findings.
    pub habit: Option<Habit>,
    /// The game and the piece that it comes from, in words.
    pub origin: Option<String>,
}

/// A request for a new exercise.
pub struct Wanted {
    pub topic: Topic,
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
            habit: None,
            origin: None,
        })
    }

    /// `piece` counts from 1.
    pub fn at(drill: Kind, game: &PlayedGame, piece: u32) -> Option<Self> {
        let index = (piece as usize).checked_sub(1)?;
        let from_finding =
            (drill == Kind::Mistakes).then(|| Exercise::from_finding(&game.history, index));
        let (exercise, habit) = match from_finding.flatten() {
            Some((exercise, habit)) => (exercise, Some(habit)),
            None => (Exercise::in_game(drill, &game.history, index)?, None),
        };
        Some(Self {
            exercise,
            habit,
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
        let Topic { kind, habit } = self.topic;
        let kind = habit.map_or(kind, |_| Kind::Mistakes);
        pieces
            .filter(|&piece| !self.except.contains(&card_at(kind, game, piece)))
            .filter_map(|piece| Assignment::at(kind, game, piece))
            .find(|assignment| habit.is_none() || assignment.habit == habit)
    }

    /// The first exercise that these games make, or else one that is made up.
    pub fn find(
        &self,
        games: impl Iterator<Item = (PlayedGame, Review)>,
        cancel: &CancelToken,
    ) -> Option<Assignment> {
        let in_game = |(game, review): (PlayedGame, Review)| {
            let pieces = lapses(self.topic, &review).into_iter();
            self.among(&game, pieces.map(|piece| piece as u32 + 1))
        };
        games
            .take_while(|_| !cancel.is_cancelled())
            .find_map(in_game)
            .or_else(|| Assignment::made(self.topic.kind, self.fallback, cancel))
    }
}

/// How the player stands in their real games.
#[derive(Clone, Default)]
pub struct Form {
    pub summary: GamesSummary,
    /// Which games it goes by, if there are any.
    pub games: Option<String>,
    /// Whether any of those games has a date that is not in the future.
    pub has_past_game: bool,
    pub baseline: Baseline,
    /// The games whose ending is worth playing again, the latest first.
    pub lost_games: Vec<PlayedGame>,
    /// The next bot on the ladder.
    pub next_bot: Level,
    /// One for each thing that has been the focus, if there has been enough play since.
    pub changes: Vec<Change>,
    /// Whether there are imported games that would count, if the player said which name is theirs.
    pub needs_own_name: bool,
    /// What went wrong, if any of the games could not be read.
    pub fault: Option<String>,
}

impl Form {
    /// The habit to train. Until the coach has found one, it is the commonest among beginners.
    pub fn top_habit(&self) -> Habit {
        let costliest = self.summary.habits.first();
        costliest.map_or(Habit::HOLE, |count| count.habit)
    }
}

/// How something that was trained has moved in real games.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub subject: Subject,
    /// A sentence with both figures.
    pub text: String,
    /// `None` if the change is too small to tell.
    pub is_better: Option<bool>,
}

/// Something that can be the focus of training.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Habit(Habit),
    /// Pace, finesse or openers, which have a statistic in place of findings.
    Drill(Kind),
}

impl Subject {
    /// Reads a name from the profile. Release 1.2 stored broad skills, and each of those now stands
    /// for the player's costliest habit that has the same drill.
    pub fn from_name(name: &str, summary: &GamesSummary) -> Option<Self> {
        let kind = match name {
            "clean stacking" => Kind::Stacking,
            "downstacking" => Kind::Digging,
            "answering garbage" => Kind::Defence,
            "opener" => Kind::Openers,
            _ => match Topic::all().find(|&(known, _)| known == name)?.1 {
                Topic {
                    habit: Some(habit), ..
                } => return Some(Self::Habit(habit)),
                Topic { kind, .. } => kind,
            },
        };
        if matches!(kind, Kind::Pace | Kind::Finesse | Kind::Openers) {
            return Some(Self::Drill(kind));
        }
        let mut habits = summary.habits.iter().map(|count| count.habit);
        habits.find(|habit| habit.drill == kind).map(Self::Habit)
    }
}

impl Change {
    /// Compares the games before training began with those since. Returns `None` unless both have
    /// enough play to tell.
    pub fn new(subject: Subject, sets: [&[ReviewedGame]; 2]) -> Option<Self> {
        let (name, unit, [before, after], is_better) = match subject {
            Subject::Habit(habit) => {
                let Contrast { rates, is_clear } = Contrast::new(habit, sets)?;
                let is_better = is_clear.then_some(rates[1] < rates[0]);
                (
                    habit.title,
                    " times in 100 pieces",
                    rates.map(|rate| format!("{rate:.1}")),
                    is_better,
                )
            }
            Subject::Drill(kind) => {
                let statistic = match kind {
                    Kind::Finesse => FINESSE,
                    Kind::Openers => OPENER_APM,
                    _ => PPS,
                };
                let [before, after] = sets.map(GamesSummary::new).map(|summary| {
                    let value = match kind {
                        Kind::Finesse => summary.finesse.percent(),
                        _ => (statistic.value)(&summary.figures),
                    };
                    value.filter(|_| summary.figures.totals.pieces >= MIN_PIECES)
                });
                let texts = [before?, after?].map(|value| statistic.unit.label(value));
                let is_better = (texts[0] != texts[1]).then_some(after > before);
                (statistic.name, "", texts, is_better)
            }
        };
        let verdict = match is_better {
            Some(true) => "That is better!",
            Some(false) => "That is worse.",
            None => "That is about the same.",
        };
        let (name, games) = (capitalised(name), counted(sets[1].len() as u64, "game"));
        let text =
            format!("{name}: {before}{unit} before, and {after} in the {games} since. {verdict}");
        Some(Self {
            subject,
            text,
            is_better,
        })
    }
}
