//! Which exercise comes next, and what is remembered of each.

use super::{Drill, DrillState};
use crate::app::Context;
use crate::coach::Review;
use crate::coach::drill::{Kind, Topic};
use crate::formats::profile::ProfileChange;
use crate::formats::progress::{Track, Update};
use crate::formats::training::{Card, Recipe, Source, Try};
use crate::game::{Millis, RuleSetName};
use crate::names::Named;
use crate::records::practice::{Assignment, ExerciseQuery};
use crate::records::{LoadedGame, Request};
use crate::sorting::SortOn;

/// The highest level that a run starts at. Exercises stop getting harder long before it.
const MAX_LEVEL: u32 = 9_999;

/// Where a run's exercises come from.
pub enum DrillSource {
    /// One kind, from the player's games and then from the level that they have reached.
    Drill,
    /// One kind, from the first exercise of a seed. It leaves the level as it is.
    Seeded,
    /// One kind, from the games of a report, which may be anybody's.
    Report(Vec<(LoadedGame, Review)>),
    Training(TrainingPart),
}

/// One step of today's training.
pub struct TrainingPart {
    /// The topics of new exercises, in turn.
    pub topics: Vec<Topic>,
    /// A warm-up's exercises are all made up. They start easy each day, and never come back.
    pub is_warm_up: bool,
    pub rules: RuleSetName,
    /// No exercise begins after the step has lasted this long.
    pub duration: Millis,
    /// When its first exercise appeared. The wait for that takes none of its time.
    pub began_at: Option<Millis>,
}

impl Drill {
    pub(super) fn level(kind: Kind, context: &Context) -> u32 {
        let progress = context.profile.progress(Track::Drill(kind.name()));
        progress.level.min(MAX_LEVEL)
    }

    /// Asks for the next exercise.
    pub(super) fn prepare(&mut self, context: &mut Context) {
        if let DrillSource::Training(part) = &mut self.source {
            // Due exercises and new ones take turns.
            let mut due = context.profile.training.due(context.today(), 0);
            let card = due.find(|card| !self.tried.contains(card)).cloned();
            drop(due);
            let is_turn_of_due = !part.is_warm_up && self.tried.len().is_multiple_of(2);
            if let Some(card) = card.filter(|_| is_turn_of_due) {
                (self.kind, self.habit) = (card.drill, None);
                let task = context.request(|reply| Request::SetAgain(card.clone(), reply));
                return self.state = DrillState::Recalling(task, card);
            }
            Topic {
                kind: self.kind,
                habit: self.habit,
            } = part.topics[0];
            part.topics.rotate_left(1);
            self.number = match part.is_warm_up {
                true => self.first_tries.right,
                false => Self::level(self.kind, context),
            };
            self.seed = context.fresh_seed();
        } else if self.kind == Kind::Openers {
            return self.show_openers();
        }

        let query = self.query(context);
        let is_made_up = match &self.source {
            DrillSource::Training(part) if part.is_warm_up => true,
            DrillSource::Seeded => self.kind != Kind::Mistakes,
            _ if self.habit.is_some() => false,
            // The finesse drill's levels lead up to tucks, which few games have.
            DrillSource::Drill if self.kind == Kind::Finesse => true,
            _ => matches!(self.kind, Kind::Spins | Kind::Clears),
        };
        let task = match &mut self.source {
            DrillSource::Report(games) => {
                games.sort_on(|(game, _)| query.uses_of(game.file.as_deref().unwrap_or_default()));
                let games = games.clone();
                context.compute(move |cancel| query.find(games.into_iter(), cancel).into())
            }
            _ if is_made_up => context.compute(move |cancel| {
                Assignment::made_up(query.topic.kind, query.fallback, cancel).into()
            }),
            _ => context.request(|reply| Request::FindExercise(query, reply)),
        };
        self.state = DrillState::Setting(task);
    }

    fn query(&self, context: &Context) -> ExerciseQuery {
        // A drill sets a missed exercise until it is put right. Training waits until it is due.
        let known = context.profile.training.cards();
        let done = known.filter(|&(_, is_missed)| !is_missed || self.is_training());
        ExerciseQuery {
            topic: Topic {
                kind: self.kind,
                habit: self.habit,
            },
            rules: self.chosen_rules,
            except: done
                .map(|(card, _)| card)
                .chain(&self.tried)
                .cloned()
                .collect(),
            fallback: Recipe {
                rules: self.rules(),
                seed: self.seed,
                number: self.number,
            },
        }
    }

    pub fn is_training(&self) -> bool {
        matches!(self.source, DrillSource::Training(_))
    }

    /// How much of its time a step of training has left.
    pub fn time_left(&self, now: Millis) -> Option<Millis> {
        match &self.source {
            DrillSource::Training(part) => {
                let used = part.began_at.map_or(0, |began_at| now - began_at);
                Some(part.duration.saturating_sub(used))
            }
            _ => None,
        }
    }

    /// The rules of the exercises that are made up.
    pub(super) fn rules(&self) -> RuleSetName {
        let played_under = match &self.source {
            DrillSource::Training(part) => Some(part.rules),
            DrillSource::Report(games) => {
                games.first().map(|(game, _)| game.setup.rules().rule_set)
            }
            DrillSource::Drill | DrillSource::Seeded => None,
        };
        self.chosen_rules
            .or(played_under)
            .unwrap_or(RuleSetName::Standard)
    }

    pub(super) fn keep_level(&self, level: u32, context: &mut Context) {
        let has_own_levels = match &self.source {
            DrillSource::Training(part) => part.is_warm_up,
            source => matches!(source, DrillSource::Seeded),
        };
        // The player's own mistakes come in no order of difficulty.
        if !has_own_levels && self.kind != Kind::Mistakes {
            let track = Track::Drill(self.kind.name());
            context.remember(ProfileChange::Progressed(track, Update::Level(level)));
        }
    }

    /// Puts a try into the schedule. A drill's made-up exercises are too many to bring back.
    pub(super) fn keep_try(&self, card: Card, is_right: bool, context: &mut Context) {
        let is_kept = match &self.source {
            DrillSource::Training(part) => !part.is_warm_up,
            DrillSource::Drill | DrillSource::Seeded => matches!(card.source, Source::Game { .. }),
            DrillSource::Report(_) => false,
        };
        if is_kept {
            let day = context.today();
            context.remember(ProfileChange::Tried(Try {
                card,
                day,
                is_right,
            }));
        }
    }
}
