//! Exercises, one after another.

mod attempt;
mod openers;

use std::mem;

pub use attempt::Attempt;

use crate::app::glossary::Term;
use crate::app::input::{Action, Code};
use crate::app::{Component, Context, KeyTable, Seeding};
use crate::coach::drill::{Exercise, Goal, Kind, OpenerAttempt};
use crate::coach::opener::{Lesson, Opener};
use crate::formats::profile::ProfileChange;
use crate::formats::text::counted;
use crate::game::{RuleSetName, Spin};
use crate::names::Named;
use crate::records::{Blunder, Listing, Request};
use crate::task::Task;
use crate::timing::{GameSession, Millis, earliest};

/// How long a right answer is praised, while the next exercise is already in play.
const PRAISE_DURATION: Millis = 2_000;
/// The highest level that a run starts at. Exercises stop getting harder long before it.
const MAX_LEVEL: u32 = 9_999;

/// The screen that sets exercises of one kind, and judges each attempt.
pub struct Drill {
    pub kind: Kind,
    /// The player's choice. With none, new exercises are standard, and blunders from any game.
    chosen_rules: Option<RuleSetName>,
    /// From 0. It rises with each exercise, and the difficulty with it.
    pub number: u32,
    pub solved: u32,
    pub state: DrillState,
    /// The attempt that was just solved, which stays on show until the next exercise is ready.
    pub last_solved: Option<Box<Attempt>>,
    praise_ends: Option<Millis>,
    /// Whether the run starts from the profile's level, and raises it.
    keeps_level: bool,
    seed: u64,
    /// The blunders that have been set so far, the current one last.
    tried: Vec<Blunder>,
    /// The stored games, for saying once which of them are not searched for blunders.
    listing: Option<Task<Listing>>,
    /// The place in the book of the opener to drill. `None` drills them all in turn.
    chosen_opener: Option<usize>,
}

/// How far the current exercise has come.
pub enum DrillState {
    Generating(Task<Option<Exercise>>),
    /// Looking through stored games for a blunder.
    Searching(Task<Option<(Blunder, Exercise)>>),
    Ready(Box<Attempt>),
    NoBlunders,
    /// The list of openers. Row 0 is for all of them in turn.
    Choosing {
        openers: Vec<Opener>,
        cursor: usize,
    },
    /// Looking for bags that allow an opener.
    Dealing(Task<Option<Lesson>>),
    Building(Box<OpenerAttempt>),
}

impl Drill {
    /// A run that goes on from the level that the last one reached.
    pub fn new(kind: Kind, seed: u64, context: &mut Context) -> Self {
        Self::with_options(kind, None, seed, Seeding::Fresh, context)
    }

    /// A run with a chosen seed can be repeated: it starts at the first exercise, and leaves the
    /// level as it is.
    pub fn with_options(
        kind: Kind,
        chosen_rules: Option<RuleSetName>,
        seed: u64,
        seeding: Seeding,
        context: &mut Context,
    ) -> Self {
        // Blunders and openers come in no order of difficulty.
        let keeps_level =
            seeding == Seeding::Fresh && !matches!(kind, Kind::Mistakes | Kind::Openers);
        let number = match context.profile.drill_levels.get(kind.name()) {
            Some(&level) if keeps_level => level.min(MAX_LEVEL),
            _ => 0,
        };
        let mut drill = Self {
            kind,
            chosen_rules,
            number,
            last_solved: None,
            praise_ends: None,
            keeps_level,
            solved: 0,
            state: DrillState::NoBlunders,
            seed,
            tried: Vec::new(),
            listing: (kind == Kind::Mistakes).then(|| context.request(Request::List)),
            chosen_opener: None,
        };
        drill.prepare(context);
        drill
    }

    /// Whether the last answer was right, and only just given.
    pub fn is_praising(&self) -> bool {
        self.praise_ends.is_some()
    }

    /// The rules of the exercises that are made up.
    fn rules(&self) -> RuleSetName {
        self.chosen_rules.unwrap_or(RuleSetName::Standard)
    }

    /// The game of an attempt that is not over.
    fn running_game(&self) -> Option<&GameSession> {
        match &self.state {
            DrillState::Ready(attempt) if attempt.verdict.is_none() => Some(&attempt.session),
            DrillState::Building(attempt) if attempt.guide().is_some() => Some(&attempt.session),
            _ => None,
        }
    }

    fn prepare(&mut self, context: &mut Context) {
        let Self {
            kind, seed, number, ..
        } = *self;
        if kind == Kind::Openers {
            return self.show_openers();
        }
        self.state = if kind == Kind::Mistakes {
            let (rules, tried) = (self.chosen_rules, self.tried.clone());
            DrillState::Searching(context.request(|reply| Request::FindBlunder {
                rules,
                tried,
                reply,
            }))
        } else {
            let rules = self.rules();
            DrillState::Generating(
                context
                    .compute(move |cancel| Exercise::generate(kind, rules, seed, number, cancel)),
            )
        };
    }

    fn next(&mut self, context: &mut Context) {
        self.number += 1;
        self.prepare(context);
    }

    fn begin(&mut self, exercise: Option<Exercise>, context: &mut Context) {
        self.last_solved = None;
        match exercise {
            Some(exercise) => {
                explain_goal(&exercise.goal, context);
                self.state = DrillState::Ready(Box::new(Attempt::new(exercise, context.now)))
            }
            None if self.tried.is_empty() => self.state = DrillState::NoBlunders,
            // Those that were skipped or copied come round again.
            None => {
                self.tried.clear();
                self.prepare(context);
            }
        }
    }

    fn keep_level(&self, level: u32, context: &mut Context) {
        if self.keeps_level {
            let drill = self.kind.name();
            context.remember(ProfileChange::DrillLevel { drill, level });
        }
    }

    fn retry(&mut self, context: &mut Context) {
        if let DrillState::Ready(attempt) = &mut self.state {
            attempt.restart(context.now);
        }
    }

    fn show_solution(&mut self, context: &mut Context) {
        if let DrillState::Ready(attempt) = &mut self.state {
            attempt.shows_solution = true;
        }
        self.retry(context);
    }

    /// Goes back to the easiest exercise.
    fn start_over(&mut self, context: &mut Context) {
        self.number = 0;
        self.tried.clear();
        self.keep_level(0, context);
        self.prepare(context);
    }

    /// Praises a right answer, and goes straight on to the next exercise.
    fn on_solved(&mut self, context: &mut Context) {
        if let DrillState::Ready(attempt) = mem::replace(&mut self.state, DrillState::NoBlunders) {
            // One that was copied from the solution is not yet learnt.
            if !attempt.shows_solution {
                self.count_solved(context);
            }
            self.last_solved = Some(attempt);
        }
        self.praise_ends = Some(context.now + PRAISE_DURATION);
        self.next(context);
    }

    fn count_solved(&mut self, context: &mut Context) {
        self.solved += 1;
        self.keep_level(self.number + 1, context);
        if let Some(blunder) = self.tried.last() {
            context.submit(Request::MarkMastered(blunder.clone()));
        }
    }
}

fn mention_invisible_games(listing: &Listing, context: &mut Context) {
    let records = listing.records.iter();
    let own = records.filter(|record| record.is_own(listing.own_name.as_deref()));
    let count = own.filter(|record| record.is_invisible()).count();
    if count > 0 {
        let games = counted(count as u64, "game");
        context.notify(format!("Left out: {games} with an invisible stack"));
    }
}

/// Has the word explained that a goal is put in.
fn explain_goal(goal: &Goal, context: &mut Context) {
    match goal {
        Goal::Finesse(_) => context.explain(Term::Finesse),
        Goal::Clear { spin, .. } if *spin != Spin::None => context.explain(Term::TSpin),
        Goal::PerfectClear { .. } => context.explain(Term::PerfectClear),
        Goal::Clear { .. } | Goal::Sound(_) => {}
    }
}

impl Component for Drill {
    fn keys(&self, context: &Context) -> KeyTable<Self> {
        let mut keys = KeyTable::<Self>::new("Drill");
        match &self.state {
            DrillState::Choosing { .. } => Self::add_list_keys(&mut keys),
            DrillState::Building(attempt) => Self::add_lesson_keys(attempt, &mut keys, context),
            DrillState::Ready(attempt) => {
                // During play the piece takes this key.
                keys.on(Action::HardDrop, "", Self::retry)
                    .panel("try again");
                keys.on(Action::Hint, "show the answer", Self::show_solution)
                    .footer("solution")
                    .panel("solution");
                keys.on(Action::Restart, "try again", Self::retry)
                    .or(Action::Rewind)
                    .footer("try again");
                keys.on(Action::Pause, "next exercise", Self::next)
                    .footer("skip")
                    .panel("skip");
                keys.on(Code::Home, "back to exercise 1", Self::start_over)
                    .footer("easiest");
                keys.describe_piece_keys(attempt.session.state().rules(), true, context);
            }
            _ => _ = keys.mention(Action::Menu),
        }
        keys
    }

    fn terms(&self) -> Vec<Term> {
        let first = match self.kind {
            Kind::Openers => [Term::Opener, Term::SevenBag, Term::LongPress],
            _ => [Term::Finesse, Term::LongPress, Term::Flip],
        };
        [&first[..], &[Term::TSpin, Term::PerfectClear]].concat()
    }

    fn is_in_play(&self) -> bool {
        self.running_game().is_some()
    }

    fn controlled_game(&mut self) -> Option<&mut GameSession> {
        match &mut self.state {
            DrillState::Ready(attempt) if attempt.verdict.is_none() => Some(&mut attempt.session),
            DrillState::Building(attempt) if attempt.guide().is_some() => {
                Some(&mut attempt.session)
            }
            _ => None,
        }
    }

    fn deadline(&self, _: &Context) -> Option<Millis> {
        let game = self.running_game().and_then(GameSession::deadline);
        earliest([game, self.praise_ends])
    }

    fn update(&mut self, context: &mut Context) {
        self.praise_ends.take_if(|ends| *ends <= context.now);
        if let Some(listing) = Task::finish(&mut self.listing) {
            mention_invisible_games(&listing, context);
        }
        match &mut self.state {
            DrillState::Generating(task) => {
                if let Some(exercise) = task.poll() {
                    self.begin(exercise, context);
                }
            }
            DrillState::Searching(task) => match task.poll() {
                Some(Some((blunder, exercise))) => {
                    self.tried.push(blunder);
                    self.begin(Some(exercise), context);
                }
                Some(None) => self.begin(None, context),
                None => {}
            },
            DrillState::Ready(attempt) if attempt.verdict.is_none() => {
                attempt.session.advance(context.now);
                attempt.verdict = attempt.exercise.verdict(attempt.session.history());
                attempt.explain_solution(context);
                match attempt.verdict {
                    Some(Ok(())) => self.on_solved(context),
                    Some(Err(_)) => self.praise_ends = None,
                    None => {}
                }
            }
            DrillState::Dealing(_) | DrillState::Building(_) => self.update_openers(context),
            DrillState::Ready(_) | DrillState::NoBlunders | DrillState::Choosing { .. } => {}
        }
    }

    /// Nothing in an exercise is timed, so there is nothing to pause.
    fn interrupt(&mut self, _: &mut Context) {
        if let Some(session) = self.controlled_game() {
            session.release_keys();
        }
    }

    fn close(&mut self, context: &mut Context) {
        context.exit_summary = Some(format!("{} drill: {} solved.", self.kind, self.solved));
    }
}
