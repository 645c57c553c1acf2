//! The drill of openers: a list to pick from, and then one deal after another.

use std::mem;

use super::{CurrentExercise, Drill, DrillState};
use crate::app::attempt::{Attempt, AttemptHost, Outcome};
use crate::app::input::{Action, Code};
use crate::app::{Context, KeyTable};
use crate::coach::exercise::Cause;
use crate::coach::opener::{Deal, Opener};
use crate::formats::profile::ProfileChange;
use crate::formats::progress::{Track, Update};
use crate::rng::SeededRng;

impl Drill {
    /// Goes straight to one opener, by its place in the book.
    pub fn start_opener(&mut self, index: usize, context: &mut Context) {
        self.chosen_opener = Some(index);
        self.deal_opener(context);
    }

    pub(super) fn show_openers(&mut self) {
        self.state = DrillState::Choosing {
            openers: Opener::all(),
            cursor: self.chosen_opener.map_or(0, |index| index + 1),
        };
    }

    fn deal_opener(&mut self, context: &mut Context) {
        let mut openers = Opener::all();
        let in_turn = self.number as usize % openers.len();
        let opener = openers.swap_remove(self.chosen_opener.unwrap_or(in_turn));
        let mut rng = SeededRng::stream(self.seed, self.number.into());
        let rules = self.rules();
        let task = context.compute(move |cancel| Deal::new(&opener, rules, &mut rng, cancel));
        self.state = DrillState::Dealing(task);
    }

    fn next_opener(&mut self, context: &mut Context) {
        self.number += 1;
        self.deal_opener(context);
    }

    pub(super) fn add_list_keys(keys: &mut KeyTable<Self>) {
        keys.on_confirm("drill an opener", |drill, context| {
            if let DrillState::Choosing { cursor, .. } = drill.state {
                // The first row is for all of them in turn.
                drill.chosen_opener = cursor.checked_sub(1);
                drill.deal_opener(context);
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

    pub(super) fn add_opener_keys(attempt: &Attempt, keys: &mut KeyTable<Self>, context: &Context) {
        attempt.add_keys(keys, context);
        // Once the attempt is over, the hard drop key does whatever is likely to be wanted.
        if attempt.miss().is_some_and(|miss| miss.cause == Cause::Play) {
            keys.on(Action::HardDrop, "", Self::retry_opener)
                .footer("try again");
        } else if attempt.outcome.is_some() {
            keys.on(Action::HardDrop, "", Self::next_opener)
                .footer("next");
        }
        let is_open = attempt.outcome.is_none();
        keys.on(Action::Hint, "show the next move", |drill, _| {
            if let Some(attempt) = drill.attempt_mut() {
                attempt.hint();
            }
        })
        .footer_if(is_open, "next move");
        keys.on(Action::Restart, "try again", Self::retry_opener)
            .or(Action::Rewind)
            .footer_if(is_open, "try again");
        keys.on(Action::Pause, "new bag", Self::next_opener)
            .footer("new bag");
        keys.on(Code::Home, "list of openers", |drill, _| {
            drill.number += 1;
            drill.show_openers();
        })
        .footer("openers");
    }

    /// An opener has its outlines until it is learnt.
    pub(super) fn begin_opener(&mut self, deal: Deal, context: &mut Context) {
        let is_learnt = context
            .profile
            .progress(Track::Opener(deal.name))
            .is_learnt();
        let mut current = CurrentExercise::new(deal.into(), context);
        current.attempt.shows_guide = !is_learnt;
        current.attempt.update(context);
        self.state = DrillState::Ready(Box::new(current));
    }

    /// Starts again with the outlines on show. Doing so in the middle counts as a miss.
    fn retry_opener(&mut self, context: &mut Context) {
        let Some(current) = self.current_mut() else {
            return;
        };
        if current.attempt.outcome.is_none() && !current.attempt.steps.is_empty() {
            record(current, false, context);
        }
        current.is_first = false;
        current.attempt.shows_guide = true;
        current.restart(context);
    }

    pub(super) fn on_opener_outcome(&mut self, outcome: &Outcome, context: &mut Context) {
        let is_unlucky = (outcome.miss.as_ref()).is_some_and(|miss| miss.cause == Cause::BadLuck);
        if let Some(current) = self.current_mut().filter(|_| !is_unlucky) {
            // An opener that was copied from the hints is not yet learnt.
            let is_built = outcome.miss.is_none() && !current.attempt.was_hinted();
            record(current, is_built, context);
            self.solved += u32::from(is_built);
        }
    }
}

/// Only the first try at a deal counts for the success rate.
fn record(current: &mut CurrentExercise, is_built: bool, context: &mut Context) {
    if let Some(name) = current.opener()
        && mem::take(&mut current.is_first)
    {
        let change = ProfileChange::Progressed(Track::Opener(name), Update::Tried(is_built));
        context.remember(change);
    }
}
