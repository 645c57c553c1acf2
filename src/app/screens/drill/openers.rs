//! The drill of openers: a list to pick from, and then one lesson after another.

use super::{Drill, DrillState};
use crate::app::glossary::Term;
use crate::app::input::{Action, Code};
use crate::app::{Context, KeyTable};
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

    pub(super) fn add_list_keys(keys: &mut KeyTable<Self>) {
        keys.on_confirm("drill an opener", |drill, context| {
            if let DrillState::Choosing { cursor, .. } = drill.state {
                // The first row is for all of them in turn.
                drill.chosen_opener = cursor.checked_sub(1);
                drill.deal_lesson(context);
            }
        })
        .footer("start");
        keys.on_cursor("choose an opener", |drill, pressed, _| {
            if let DrillState::Choosing { openers, cursor } = &mut drill.state {
                *cursor = pressed.move_cursor(*cursor, openers.len() + 1);
            }
        })
        .footer("move");
    }

    pub(super) fn add_lesson_keys(
        attempt: &OpenerAttempt,
        keys: &mut KeyTable<Self>,
        context: &Context,
    ) {
        // Once the attempt is over, the hard drop key does whatever is likely to be wanted.
        let is_missed = matches!(attempt.standing, Standing::Missed(_));
        let (again, next) = if is_missed {
            (Action::HardDrop, Action::Pause)
        } else {
            (Action::Restart, Action::HardDrop)
        };
        keys.on(again, "", Self::retry_lesson).panel("try again");
        keys.on(next, "", Self::next_lesson).panel("new bag");
        keys.on(Action::Hint, "show the next move", Self::show_move)
            .footer("next move");
        keys.on(Action::Restart, "try again", Self::retry_lesson)
            .or(Action::Rewind)
            .footer("try again");
        keys.on(Action::Pause, "new bag", Self::next_lesson)
            .footer("new bag");
        keys.on(Code::Home, "list of openers", |drill, _| {
            drill.number += 1;
            drill.show_openers();
        })
        .footer("openers");
        keys.describe_piece_keys(attempt.session.state().rules(), true, context);
    }

    fn show_move(&mut self, _: &mut Context) {
        if let DrillState::Building(attempt) = &mut self.state
            && attempt.guide().is_some()
        {
            attempt.show_move();
        }
    }

    /// To start again in the middle counts as a miss.
    fn retry_lesson(&mut self, context: &mut Context) {
        if let DrillState::Building(attempt) = &mut self.state {
            if attempt.guide().is_some() && attempt.session.history().pieces() > 0 {
                record(attempt, false, context);
            }
            attempt.retry(context.now);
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
