//! The drill of openers: a list to pick from, and then one lesson after another.

use super::{Drill, DrillState};
use crate::app::Context;
use crate::app::glossary::Term;
use crate::app::input::{Action, Code, Pressed};
use crate::coach::drill::OpenerAttempt;
use crate::coach::opener::{Aim, Lesson, Opener, Standing};
use crate::formats::profile::ProfileChange;
use crate::rng::SeededRng;

impl Drill {
    /// Goes straight to one opener, by its place in the book.
    pub fn start_opener(&mut self, index: usize, context: &mut Context) {
        self.chosen_opener = Some(index);
        self.deal_lesson(context);
    }

    pub(super) fn show_openers(&mut self) {
        self.state = DrillState::Choosing {
            openers: Opener::all(),
            cursor: self.chosen_opener.map_or(0, |index| index + 1),
        };
    }

    fn deal_lesson(&mut self, context: &mut Context) {
        let mut openers = Opener::all();
        let in_turn = self.number as usize % openers.len();
        let opener = openers.swap_remove(self.chosen_opener.unwrap_or(in_turn));
        let mut rng = SeededRng::stream(self.seed, self.number.into());
        let rules = self.rules();
        let task = context.compute(move |cancel| Lesson::deal(&opener, rules, &mut rng, cancel));
        self.state = DrillState::Dealing(task);
    }

    fn next_lesson(&mut self, context: &mut Context) {
        self.number += 1;
        self.deal_lesson(context);
    }

    pub(super) fn on_opener_key(&mut self, pressed: Pressed, context: &mut Context) {
        match &mut self.state {
            DrillState::Choosing { cursor, .. } if pressed.is_confirm() => {
                // The first row is for all of them in turn.
                self.chosen_opener = cursor.checked_sub(1);
                self.deal_lesson(context);
            }
            DrillState::Choosing { openers, cursor } => {
                *cursor = pressed.move_cursor(*cursor, openers.len() + 1);
            }
            DrillState::Building(attempt) => match (pressed.action, &attempt.standing) {
                (Some(Action::Pause), _)
                | (Some(Action::HardDrop), Standing::Built | Standing::Unlucky) => {
                    self.next_lesson(context);
                }
                (Some(Action::HardDrop | Action::Restart | Action::Rewind), _) => {
                    retry(attempt, context);
                }
                (Some(Action::Hint), Standing::Building(_)) => attempt.show_move(),
                _ if pressed.code() == Code::Home => {
                    self.number += 1;
                    self.show_openers();
                }
                _ => {}
            },
            _ => {}
        }
    }

    pub(super) fn update_openers(&mut self, context: &mut Context) {
        match &mut self.state {
            DrillState::Dealing(task) => {
                if let Some(Some(lesson)) = task.poll() {
                    let is_new = !context.profile.opener(lesson.name).is_learnt();
                    let attempt = OpenerAttempt::new(lesson, is_new, context.now);
                    explain_aim(&attempt, context);
                    self.state = DrillState::Building(Box::new(attempt));
                }
            }
            DrillState::Building(attempt) if attempt.guide().is_some() => {
                attempt.advance(context.now);
                match attempt.standing {
                    Standing::Built => {
                        // One that was copied from the hints is not yet learnt.
                        let is_built = !attempt.was_helped;
                        self.solved += u32::from(is_built);
                        record(attempt, is_built, context);
                    }
                    Standing::Missed(_) => record(attempt, false, context),
                    Standing::Building(_) | Standing::Unlucky => {}
                }
            }
            _ => {}
        }
    }
}

/// To start again in the middle counts as a miss.
fn retry(attempt: &mut OpenerAttempt, context: &mut Context) {
    if attempt.guide().is_some() && attempt.session.history().pieces() > 0 {
        record(attempt, false, context);
    }
    attempt.retry(context.now);
}

fn record(attempt: &OpenerAttempt, is_built: bool, context: &mut Context) {
    if !attempt.is_retry {
        let opener = attempt.lesson.name;
        context.remember(ProfileChange::OpenerTried { opener, is_built });
    }
}

fn explain_aim(attempt: &OpenerAttempt, context: &mut Context) {
    match attempt.guide().map(|guide| guide.aim) {
        Some(Aim::Spin { .. }) => context.explain(Term::TSpin),
        Some(Aim::PerfectClear) => context.explain(Term::PerfectClear),
        None => {}
    }
}
