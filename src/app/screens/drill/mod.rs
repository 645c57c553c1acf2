//! Exercises, one after another: a drill of one kind, or one step of today's training.

mod current;
mod openers;
mod source;

use std::mem;

pub use current::CurrentExercise;
pub use source::{DrillSource, TrainingPart};

use crate::app::attempt::{Attempt, AttemptHost, Outcome};
use crate::app::glossary::Term;
use crate::app::input::{Action, Code, Pressed};
use crate::app::navigation::Navigation;
use crate::app::{Component, Context, KeyTable, Keys};
use crate::coach::Habit;
use crate::coach::drill::{Kind, Topic};
use crate::coach::opener::{Deal, Opener};
use crate::formats::profile::ProfileChange;
use crate::formats::text::counted;
use crate::formats::training::{Card, Source};
use crate::game::RuleSetName;
use crate::names::Named;
use crate::records::practice::{Assignment, FoundExercise};
use crate::task::Task;
use crate::timing::{GameSession, Millis, earliest};

/// How long a right answer is praised, while the next exercise is already in play.
const PRAISE_DURATION: Millis = 2_000;

/// The screen that sets exercises, and judges each attempt.
pub struct Drill {
    pub source: DrillSource,
    /// The kind of the exercise on show.
    pub kind: Kind,
    /// The habit whose cases are set first, if there is one.
    habit: Option<Habit>,
    /// The player's choice. With none, exercises come from games under any rules.
    chosen_rules: Option<RuleSetName>,
    /// The exercise's number, from 0. Made-up exercises get harder as it rises.
    pub number: u32,
    pub solved: u32,
    pub state: DrillState,
    /// The attempt that was just solved, which stays on show until the next exercise is ready.
    pub last_solved: Option<Box<CurrentExercise>>,
    /// What is being said about the last exercise, and until when.
    praise: Option<(Praise, Millis)>,
    seed: u64,
    /// The exercises that this run has set.
    tried: Vec<Card>,
    first_tries: FirstTries,
    /// The place in the book of the opener to drill. `None` drills them all in turn.
    chosen_opener: Option<usize>,
}

/// How an exercise was passed.
#[derive(Clone, Copy)]
pub enum Praise {
    /// The player solved it alone, in this time.
    Solved(Millis),
    /// They followed the solution.
    Copied,
}

/// How many exercises have been tried, and how many of them were right at the first try.
#[derive(Clone, Copy, Default)]
struct FirstTries {
    tried: u32,
    right: u32,
}

/// How far the current exercise has come.
pub enum DrillState {
    /// Finding a new exercise.
    Setting(Task<FoundExercise>),
    /// Setting an exercise that is due again.
    Recalling(Task<Result<Option<Assignment>, String>>, Card),
    Ready(Box<CurrentExercise>),
    /// The last exercise of a step of training has been solved.
    Solved,
    NoBlunders,
    /// The list of openers. Row 0 is for all of them in turn.
    Choosing {
        openers: Vec<Opener>,
        cursor: usize,
    },
    /// Looking for bags that allow an opener.
    Dealing(Task<Option<Deal>>),
}

impl Drill {
    /// Starts a drill at the level that the player last reached in it.
    pub fn new(kind: Kind, seed: u64, context: &mut Context) -> Self {
        Self::with_options(DrillSource::Drill, kind, None, seed, context)
    }

    pub fn in_training(part: TrainingPart, context: &mut Context) -> Self {
        Self::with_options(DrillSource::Training(part), Kind::Finesse, None, 0, context)
    }

    pub fn with_options(
        source: DrillSource,
        topic: impl Into<Topic>,
        chosen_rules: Option<RuleSetName>,
        seed: u64,
        context: &mut Context,
    ) -> Self {
        let Topic { kind, habit } = topic.into();
        let mut drill = Self {
            number: match source {
                DrillSource::Seeded => 0,
                _ => Self::level(kind, context),
            },
            source,
            kind,
            habit,
            chosen_rules,
            last_solved: None,
            praise: None,
            solved: 0,
            state: DrillState::NoBlunders,
            seed,
            tried: Vec::new(),
            first_tries: FirstTries::default(),
            chosen_opener: None,
        };
        drill.prepare(context);
        drill
    }

    /// How the last exercise was passed, if that has only just happened.
    pub fn praise(&self) -> Option<Praise> {
        self.praise.map(|(praise, _)| praise)
    }

    fn current(&self) -> Option<&CurrentExercise> {
        match &self.state {
            DrillState::Ready(current) => Some(current),
            _ => None,
        }
    }

    fn current_mut(&mut self) -> Option<&mut CurrentExercise> {
        match &mut self.state {
            DrillState::Ready(current) => Some(current),
            _ => None,
        }
    }

    /// Moves on to the next exercise. If a step of training is out of time, it ends instead, once
    /// any praise has been seen.
    fn next(&mut self, context: &mut Context) {
        self.number += 1;
        if self.time_left(context.now) != Some(0) {
            self.prepare(context);
        } else if self.last_solved.is_none() {
            context.navigate(Navigation::Back);
        }
    }

    /// Shows the exercise that was found, if one was. `due` is its card, if it is being set again.
    fn begin(&mut self, assignment: Option<Assignment>, due: Option<Card>, context: &mut Context) {
        self.last_solved = None;
        match (assignment, due) {
            (Some(assignment), due) => {
                if let DrillSource::Training(part) = &mut self.source {
                    part.began_at.get_or_insert(context.now);
                }
                self.tried.push(assignment.card.clone());
                let mut current = CurrentExercise::from_assignment(assignment, context);
                current.is_due = due.is_some();
                self.state = DrillState::Ready(Box::new(current));
            }
            (None, Some(card)) => {
                context.notify("An exercise was due, but its game no longer has that mistake");
                context.remember(ProfileChange::CardLost(card));
                self.prepare(context);
            }
            (None, None) if self.tried.is_empty() => self.state = DrillState::NoBlunders,
            // Exercises that were skipped or copied come round again.
            (None, None) => {
                self.tried.clear();
                self.prepare(context);
            }
        }
    }

    /// Skips a due exercise. It stays in the schedule, since its game may be readable later.
    fn skip_unreadable(&mut self, card: Card, fault: &str, context: &mut Context) {
        let cause = fault.rsplit(": ").next().unwrap_or(fault);
        context.notify(format!(
            "Skipped an exercise for now, because its game can't be read: {cause}"
        ));
        self.tried.push(card);
        self.prepare(context);
    }

    fn retry(&mut self, context: &mut Context) {
        if let Some(current) = self.current_mut() {
            current.restart(context);
        }
    }

    /// Restarts the exercise with its solution on show, which counts as a miss.
    fn show_solution(&mut self, context: &mut Context) {
        self.count_try(false, context);
        if let Some(attempt) = self.attempt_mut() {
            attempt.shows_guide = true;
        }
        self.retry(context);
    }

    fn step_comparison(&mut self, pressed: Pressed, _: &mut Context) {
        if let Some((boards, _)) = self
            .current_mut()
            .and_then(|current| current.comparison.as_mut())
        {
            match pressed.key.code {
                Code::Left => boards.step_back(),
                _ => boards.step_forward(),
            }
        }
    }

    /// Goes back to the easiest exercise.
    fn start_over(&mut self, context: &mut Context) {
        self.number = 0;
        self.tried.clear();
        self.keep_level(0, context);
        self.prepare(context);
    }

    /// A right answer is praised, and the drill goes straight on to the next exercise.
    fn on_outcome(&mut self, outcome: &Outcome, context: &mut Context) {
        self.count_try(outcome.miss.is_none(), context);
        if outcome.miss.is_some() {
            self.praise = None;
            return self.current_mut().map_or((), CurrentExercise::compare);
        }
        if let DrillState::Ready(current) = mem::replace(&mut self.state, DrillState::Solved) {
            let praise = match current.attempt.shows_guide {
                true => Praise::Copied,
                false => Praise::Solved(outcome.time),
            };
            self.praise = Some((praise, context.now + PRAISE_DURATION));
            self.last_solved = Some(current);
        }
        self.next(context);
    }

    /// Records a try, unless it was copied from the solution.
    fn count_try(&mut self, is_right: bool, context: &mut Context) {
        let Some(current) = self
            .current_mut()
            .filter(|current| !current.attempt.shows_guide)
        else {
            return;
        };
        let (is_first, is_new) = (mem::take(&mut current.is_first), !current.is_due);
        let Some(card) = current.card.clone() else {
            return;
        };
        self.solved += u32::from(is_right);
        if is_first {
            self.first_tries.tried += 1;
            self.first_tries.right += u32::from(is_right);
        }
        if is_right && is_new && matches!(card.source, Source::Made(_)) {
            self.keep_level(self.number + 1, context);
        }
        self.keep_try(card, is_right, context);
    }
}

impl AttemptHost for Drill {
    fn attempt_mut(&mut self) -> Option<&mut Attempt> {
        Some(&mut self.current_mut()?.attempt)
    }
}

impl Component for Drill {
    fn keys(&self, context: &Context) -> KeyTable<Self> {
        let mut keys = KeyTable::<Self>::new("Drill");
        match &self.state {
            DrillState::Choosing { .. } => Self::add_list_keys(&mut keys),
            DrillState::Ready(current) if current.opener().is_some() => {
                Self::add_opener_keys(&current.attempt, &mut keys, context);
            }
            DrillState::Ready(current) => {
                let is_compared = current.comparison.is_some();
                current.attempt.add_keys(&mut keys, context);
                // A drop just after a line has failed was meant for its next piece.
                keys.on(Action::HardDrop, "", |drill, context| {
                    if (drill.current())
                        .is_some_and(|current| current.attempt.has_settled(context.now))
                    {
                        drill.retry(context);
                    }
                })
                .footer_if(current.attempt.outcome.is_some(), "try again");
                if is_compared {
                    keys.on_each(
                        Keys::LeftRight,
                        "step through both lines",
                        Self::step_comparison,
                    )
                    .footer("step");
                }
                keys.on(Action::Hint, "show the answer", Self::show_solution)
                    .footer("solution");
                keys.on(Action::Restart, "try again", Self::retry)
                    .or(Action::Rewind)
                    .footer_if(current.attempt.outcome.is_none(), "try again");
                keys.on(Action::Pause, "next exercise", Self::next)
                    .footer("skip");
                keys.on(Code::Home, "back to exercise 1", Self::start_over)
                    .when(!self.is_training())
                    .footer("easiest");
            }
            _ => _ = keys.mention(Action::Menu),
        }
        keys
    }

    fn terms(&self) -> Vec<Term> {
        let first = match self.kind {
            Kind::Openers => [Term::Opener, Term::SevenBag, Term::LongPress],
            Kind::Digging | Kind::Defence => [Term::Garbage, Term::Cancel, Term::Spike],
            _ => [Term::Finesse, Term::LongPress, Term::Flip],
        };
        [&first[..], &[Term::TSpin, Term::PerfectClear]].concat()
    }

    fn is_in_play(&self) -> bool {
        self.current()
            .is_some_and(|current| current.attempt.is_in_play())
    }

    fn controlled_game(&mut self) -> Option<&mut GameSession> {
        self.attempt_mut()?.controlled_game()
    }

    fn deadline(&self, context: &Context) -> Option<Millis> {
        let attempt = self
            .current()
            .and_then(|current| current.attempt.deadline(context));
        earliest([attempt, self.praise.map(|(_, ends)| ends)])
    }

    fn update(&mut self, context: &mut Context) {
        let has_been_praised = self
            .praise
            .take_if(|(_, ends)| *ends <= context.now)
            .is_some();
        if has_been_praised && matches!(self.state, DrillState::Solved) {
            context.navigate(Navigation::Back);
        }
        match &mut self.state {
            DrillState::Setting(task) => {
                if let Some(FoundExercise {
                    assignment,
                    warning,
                }) = task.poll()
                {
                    // The warning is shown only once, and training has shown it already.
                    let is_first = self.tried.is_empty() && !self.is_training();
                    if let Some(warning) = warning.filter(|_| is_first) {
                        context.notify(warning);
                    }
                    self.begin(assignment, None, context);
                }
            }
            DrillState::Recalling(task, card) => match (task.poll(), card.clone()) {
                (Some(Ok(assignment)), card) => self.begin(assignment, Some(card), context),
                (Some(Err(fault)), card) => self.skip_unreadable(card, &fault, context),
                (None, _) => {}
            },
            DrillState::Dealing(task) => {
                if let Some(Some(deal)) = task.poll() {
                    self.begin_opener(deal, context);
                }
            }
            DrillState::Ready(current) => match (current.attempt.update(context), current.opener())
            {
                (Some(outcome), Some(_)) => self.on_opener_outcome(&outcome, context),
                (Some(outcome), None) => self.on_outcome(&outcome, context),
                (None, _) => {}
            },
            _ => {}
        }
    }

    fn interrupt(&mut self, context: &mut Context) {
        if let Some(attempt) = self.attempt_mut() {
            attempt.interrupt(context);
        }
    }

    fn close(&mut self, context: &mut Context) {
        let solved = counted(self.solved, "exercise");
        let name = self.habit.map_or(self.kind.name(), Habit::name);
        context.exit_summary = Some(format!("You solved {solved} in the {name} drill."));
        let FirstTries { tried, right } = self.first_tries;
        if tried > 0 {
            context.practice_result = Some(format!("{right} of {tried} right first time"));
        }
    }
}
