//! What training takes from the stored games: exercises, a focus, and the player's progress.

use std::cmp::Reverse;

use super::statistic::{FINESSE, OPENER_APM, PPS};
use super::{Listing, LoadedGame, Record};
use crate::cancel::CancelToken;
use crate::coach::drill::{Kind, Topic, pieces_to_practise};
use crate::coach::exercise::Exercise;
use crate::coach::live::Baseline;
use crate::coach::summary::{GamesSummary, MIN_PIECES, RateComparison, ReviewedGame};
use crate::coach::{Habit, Review};
use crate::formats::text::{capitalised, counted};
use crate::formats::time::Timestamp;
use crate::formats::training::{Card, Recipe, Source, Training};
use crate::game::RuleSetName;
use crate::sorting::SortOn;
use crate::versus::Level;

/// A statistic moves by up to this share from one day to the next, whatever the player does.
const USUAL_SWING: f64 = 0.05;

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
pub struct ExerciseQuery {
    pub topic: Topic,
    /// Only games under these rules are looked through, if any are given.
    pub rules: Option<RuleSetName>,
    /// The exercises that must not be set.
    pub except: Vec<Card>,
    /// The exercise to make up if the games have no more.
    pub fallback: Recipe,
}

/// The answer to an [`ExerciseQuery`].
pub struct FoundExercise {
    pub assignment: Option<Assignment>,
    /// A sentence about the games that could not be searched, if there are any.
    pub warning: Option<String>,
}

impl FoundExercise {
    /// `searched` lists the games that were looked through.
    pub fn new(assignment: Option<Assignment>, searched: &Listing) -> Self {
        let invisible = searched.own().filter(|game| game.is_invisible()).count();
        let warning = searched.first_fault().or_else(|| {
            let games = counted(invisible as u64, "game");
            (invisible > 0).then(|| format!("The coach leaves out {games} with an invisible stack"))
        });
        Self {
            assignment,
            warning,
        }
    }
}

impl From<Option<Assignment>> for FoundExercise {
    fn from(assignment: Option<Assignment>) -> Self {
        let warning = None;
        Self {
            assignment,
            warning,
        }
    }
}

impl Assignment {
    /// Makes one up. Returns `None` if that is cancelled.
    pub fn made_up(drill: Kind, recipe: Recipe, cancel: &CancelToken) -> Option<Self> {
        let source = Source::Made(recipe);
        Some(Self {
            exercise: Exercise::generate(drill, recipe, cancel)?,
            card: Card { drill, source },
            habit: None,
            origin: None,
        })
    }

    /// Sets the exercise at a piece of a game, counted from 1, if there is anything to practise.
    pub fn at(drill: Kind, game: &LoadedGame, piece: u32) -> Option<Self> {
        if drill == Kind::Mistakes
            && let Some(assignment) = Self::from_finding(game, piece)
        {
            return Some(assignment);
        }
        let exercise = Exercise::in_game(drill, &game.history, (piece as usize).checked_sub(1)?)?;
        Some(Self::new(exercise, drill, game, piece))
    }

    /// Sets the exercise for the habit that a piece, counted from 1, shows.
    fn from_finding(game: &LoadedGame, piece: u32) -> Option<Self> {
        let index = (piece as usize).checked_sub(1)?;
        let (exercise, habit) = Exercise::from_finding(&game.history, index)?;
        Some(Self {
            habit: Some(habit),
            ..Self::new(exercise, Kind::Mistakes, game, piece)
        })
    }

    fn new(exercise: Exercise, drill: Kind, game: &LoadedGame, piece: u32) -> Self {
        Self {
            exercise,
            habit: None,
            card: card_at(drill, game, piece),
            origin: game.name().map(|name| format!("{name}, piece {piece}")),
        }
    }
}

fn card_at(drill: Kind, game: &LoadedGame, piece: u32) -> Card {
    let file = game.file.clone().unwrap_or_default();
    let source = Source::Game { file, piece };
    Card { drill, source }
}

impl ExerciseQuery {
    /// Whether a game was played under the rules that are asked for.
    pub fn admits(&self, record: &Record) -> bool {
        let setup = record.header.game.setup();
        let played_under = setup.map(|setup| setup.rules().rule_set);
        self.rules.is_none_or(|rules| Some(rules) == played_under)
    }

    /// How many exercises the game in this file has already given.
    pub fn uses_of(&self, game_file: &str) -> usize {
        let is_from_it =
            |card: &&Card| matches!(&card.source, Source::Game { file, .. } if file == game_file);
        self.except.iter().filter(is_from_it).count()
    }

    /// The first exercise that one of these pieces makes. They count from 1.
    pub fn among(
        &self,
        game: &LoadedGame,
        pieces: impl Iterator<Item = u32>,
    ) -> Option<Assignment> {
        let Topic { kind, habit } = self.topic;
        let kind = habit.map_or(kind, |_| Kind::Mistakes);
        pieces
            .filter(|&piece| !self.except.contains(&card_at(kind, game, piece)))
            .find_map(|piece| match habit {
                Some(_) => Assignment::from_finding(game, piece).filter(|one| one.habit == habit),
                None => Assignment::at(kind, game, piece),
            })
    }

    /// The first exercise that these games make, or else one that is made up.
    pub fn find(
        &self,
        games: impl Iterator<Item = (LoadedGame, Review)>,
        cancel: &CancelToken,
    ) -> Option<Assignment> {
        let in_game = |(game, review): (LoadedGame, Review)| {
            let pieces = pieces_to_practise(self.topic, &review).into_iter();
            self.among(&game, pieces.map(|piece| piece as u32 + 1))
        };
        games
            .take_while(|_| !cancel.is_cancelled())
            .find_map(in_game)
            .or_else(|| Assignment::made_up(self.topic.kind, self.fallback, cancel))
    }
}

/// What the store sends while it works out an [`Assessment`].
pub enum AssessmentEvent {
    /// Some games have to be reviewed first, and this much of that is done.
    Reviewing {
        percent: usize,
    },
    Done(Box<Assessment>),
}

/// How the player stands in their real games.
#[derive(Clone, Default)]
pub struct Assessment {
    pub summary: GamesSummary,
    /// Which games it goes by, if there are any.
    pub games: Option<String>,
    /// Whether any of those games has a date that is not in the future.
    pub has_past_game: bool,
    pub baseline: Baseline,
    /// The games whose ending is worth playing again, the latest first.
    pub lost_games: Vec<LoadedGame>,
    /// The next bot on the ladder.
    pub next_bot: Level,
    /// How the focus and the things that were trained last have moved, in that order.
    pub changes: Vec<SkillChange>,
    /// Whether there are imported games that would count, if the player said which name is theirs.
    pub needs_own_name: bool,
    /// What went wrong, if any of the games could not be read.
    pub fault: Option<String>,
}

impl Assessment {
    /// The habit to train. Until the coach has found one, it is the commonest among beginners.
    pub fn top_habit(&self) -> Habit {
        let found = self.summary.habit_to_train();
        found.map_or(Habit::HOLE, |count| count.habit)
    }
}

/// How something that was trained has moved in real games.
#[derive(Clone, Debug, PartialEq)]
pub struct SkillChange {
    pub skill: TrainedSkill,
    /// A sentence with both figures.
    pub text: String,
    /// `None` if the change is too small to tell.
    pub is_better: Option<bool>,
}

/// Something that can be the focus of training.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TrainedSkill {
    Habit(Habit),
    /// Pace, finesse or openers, which have a statistic in place of findings.
    Drill(Kind),
}

impl TrainedSkill {
    /// Everything that has been trained, with the time when that began. The present focus comes
    /// first, and then the others from the latest.
    pub fn trained(training: &Training, summary: &GamesSummary) -> Vec<(Self, Timestamp)> {
        let mut trained: Vec<(Self, Timestamp)> = Vec::new();
        for (name, &since) in &training.since {
            let Some(skill) = Self::from_name(name, summary) else {
                continue;
            };
            match trained.iter_mut().find(|(known, _)| *known == skill) {
                Some((_, began)) => *began = since.min(*began),
                None => trained.push((skill, since)),
            }
        }
        let focus = summary.focus().map(|count| Self::Habit(count.habit));
        trained.sort_on(|&(skill, since)| (Some(skill) != focus, Reverse(since)));
        trained
    }

    /// Reads a name from the profile. Release 1.2 stored broad skills, and each of those now stands
    /// for the player's costliest habit that has the same drill.
    fn from_name(name: &str, summary: &GamesSummary) -> Option<Self> {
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

impl SkillChange {
    /// Compares the games before training began with those since. Returns `None` unless both have
    /// enough play to tell.
    pub fn new(skill: TrainedSkill, sets: [&[ReviewedGame]; 2]) -> Option<Self> {
        let (name, unit, [before, after], is_better) = match skill {
            TrainedSkill::Habit(habit) => {
                let RateComparison { rates, is_clear } = RateComparison::new(habit, sets)?;
                let is_better = is_clear.then_some(rates[1] < rates[0]);
                (
                    habit.title,
                    " times in 100 pieces",
                    rates.map(|rate| format!("{rate:.1}")),
                    is_better,
                )
            }
            TrainedSkill::Drill(kind) => {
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
                let values = [before?, after?];
                let texts = values.map(|value| statistic.unit.label(value));
                (statistic.name, "", texts, has_risen(values))
            }
        };
        let verdict = match is_better {
            Some(true) => "That is better!",
            Some(false) => "That is worse.",
            None => "That is too close to call.",
        };
        let (name, games) = (capitalised(name), counted(sets[1].len() as u64, "game"));
        let text =
            format!("{name}: {before}{unit} before, and {after} in the {games} since. {verdict}");
        Some(Self {
            skill,
            text,
            is_better,
        })
    }
}

/// Returns `None` if the change is too small to tell.
fn has_risen([before, after]: [f64; 2]) -> Option<bool> {
    ((after - before).abs() > USUAL_SWING * before).then_some(after > before)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_swing_in_a_statistic_is_neither_better_nor_worse() {
        let verdicts = [1.20, 1.10, 1.40].map(|after| has_risen([1.25, after]));
        assert_eq!(verdicts, [None, Some(false), Some(true)]);
    }
}
