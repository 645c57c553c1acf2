//! Exercises, one after another: a drill of one kind, or today's training.

mod attempt;
mod course;
mod openers;

use std::mem;

pub use attempt::Attempt;
pub use course::Course;

use crate::app::glossary::Term;
use crate::app::input::{Action, Code, Pressed};
use crate::app::{Component, Context, KeyTable, Keys};
use crate::coach::Habit;
use crate::coach::drill::{Aim, Goal, Kind, OpenerAttempt, Topic};
use crate::coach::opener::{Lesson, Opener};
use crate::formats::profile::ProfileChange;
use crate::formats::text::counted;
use crate::formats::training::{Card, Source};
use crate::game::{QUAD, RuleSetName, Spin};
use crate::names::Named;
use crate::records::practice::{Assignment, Form};
use crate::records::{Listing, Request};
use crate::task::Task;
use crate::timing::{GameSession, Millis, earliest};

/// How long a right answer is praised, while the next exercise is already in play.
const PRAISE_DURATION: Millis = 2_000;
/// For so long after a line has failed, a hard drop is taken to be meant for its next piece.
const STRAY_DROP: Millis = 700;

/// The screen that sets exercises, and judges each attempt.
pub struct Drill {
    pub course: Course,
    /// The kind of the exercise on show.
    pub kind: Kind,
    /// The habit whose cases are set first, if there is one.
    habit: Option<Habit>,
    /// The player's choice. With none, exercises come from games under any rules.
    chosen_rules: Option<RuleSetName>,
    /// From 0. It rises with each exercise, and the difficulty of made-up ones with it.
    pub number: u32,
    pub solved: u32,
    pub state: DrillState,
    /// The attempt that was just solved, which stays on show until the next exercise is ready.
    pub last_solved: Option<Box<Attempt>>,
    praise_ends: Option<Millis>,
    seed: u64,
    /// The exercises that this run has set.
    tried: Vec<Card>,
    /// Whether the player has been told that today's training is done.
    is_day_done: bool,
    /// The stored games, for saying once which of them cannot be searched for exercises.
    listing: Option<Task<Listing>>,
    /// The place in the book of the opener to drill. `None` drills them all in turn.
    chosen_opener: Option<usize>,
}

/// How far the current exercise has come.
pub enum DrillState {
    /// Working out the focus of training.
    Reading(Task<Form>),
    /// The page before and after a day's training.
    Overview,
    /// Finding a new exercise.
    Setting(Task<Option<Assignment>>),
    /// Setting an exercise that is due again.
    Recalling(Task<Result<Option<Assignment>, String>>, Card),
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
        Self::with_options(Course::Drill, kind, None, seed, context)
    }

    pub fn training(context: &mut Context) -> Self {
        let course = Course::Training(Box::default());
        Self::with_options(course, Kind::Finesse, None, 0, context)
    }

    pub fn with_options(
        course: Course,
        topic: impl Into<Topic>,
        chosen_rules: Option<RuleSetName>,
        seed: u64,
        context: &mut Context,
    ) -> Self {
        let Topic { kind, habit } = topic.into();
        let mut drill = Self {
            number: match course {
                Course::Seeded => 0,
                _ => Self::level(kind, context),
            },
            course,
            kind,
            habit,
            chosen_rules,
            last_solved: None,
            praise_ends: None,
            solved: 0,
            state: DrillState::NoBlunders,
            seed,
            tried: Vec::new(),
            is_day_done: false,
            listing: None,
            chosen_opener: None,
        };
        if drill.is_training() {
            let (training, now) = (context.profile.training.clone(), context.wall());
            let task = context.request(|reply| Request::FindForm(training, now, reply));
            drill.state = DrillState::Reading(task);
        } else {
            drill.prepare(context);
        }
        drill
    }

    /// Whether the last answer was right, and only just given.
    pub fn is_praising(&self) -> bool {
        self.praise_ends.is_some()
    }

    /// The game of an attempt that is not over.
    fn running_game(&self) -> Option<&GameSession> {
        match &self.state {
            DrillState::Ready(attempt) if attempt.verdict.is_none() => Some(&attempt.session),
            DrillState::Building(attempt) if attempt.guide().is_some() => Some(&attempt.session),
            _ => None,
        }
    }

    /// A focus's progress is measured from the moment when it is first trained. A clock that is
    /// earlier than every game is wrong, and is not noted.
    fn set_form(&mut self, form: Form, context: &mut Context) {
        if let Some(focus) = form.summary.focus().filter(|_| form.latest_rules.is_some()) {
            let speed = form.summary.speed.map(|speed| speed.drill().0);
            for skill in speed.into_iter().chain([focus.habit.id]) {
                let since = context.wall();
                context.remember(ProfileChange::Focused { skill, since });
            }
        }
        self.course = Course::Training(Box::new(form));
        self.show_overview(context);
    }

    fn show_overview(&mut self, context: &Context) {
        self.is_day_done = is_day_done(context);
        self.last_solved = None;
        self.state = DrillState::Overview;
    }

    fn next(&mut self, context: &mut Context) {
        self.number += 1;
        if self.is_training() && !self.is_day_done && is_day_done(context) {
            self.show_overview(context);
        } else {
            self.prepare(context);
        }
    }

    /// `due` is the exercise that was to be set again, if one was.
    fn begin(&mut self, assignment: Option<Assignment>, due: Option<Card>, context: &mut Context) {
        self.last_solved = None;
        match (assignment, due) {
            (Some(assignment), due) => {
                explain_goal(assignment.exercise.goal, context);
                self.tried.push(assignment.card.clone());
                let mut attempt = Attempt::new(assignment, context.now);
                attempt.is_due = due.is_some();
                self.state = DrillState::Ready(Box::new(attempt));
            }
            (None, Some(card)) => {
                context.notify("An exercise was due, but its game has been rewound past it");
                context.remember(ProfileChange::CardLost(card));
                self.prepare(context);
            }
            (None, None) if self.tried.is_empty() => self.state = DrillState::NoBlunders,
            // Those that were skipped or copied come round again.
            (None, None) => {
                self.tried.clear();
                self.prepare(context);
            }
        }
    }

    /// It stays in the schedule, since its game may be readable another day.
    fn skip_unreadable(&mut self, card: Card, fault: &str, context: &mut Context) {
        let cause = fault.rsplit(": ").next().unwrap_or(fault);
        context.notify(format!(
            "A due exercise is kept for later. Its game cannot be read: {cause}"
        ));
        self.tried.push(card);
        self.prepare(context);
    }

    fn retry(&mut self, context: &mut Context) {
        if let DrillState::Ready(attempt) = &mut self.state {
            attempt.restart(context.now);
        }
    }

    /// A drop just after a line has failed was meant for its next piece.
    fn retry_if_meant(&mut self, context: &mut Context) {
        if let DrillState::Ready(attempt) = &self.state
            && (attempt.exercise().goal.pieces == 1
                || context.now >= attempt.updated_at + STRAY_DROP)
        {
            self.retry(context);
        }
    }

    /// To ask for it counts as a miss.
    fn show_solution(&mut self, context: &mut Context) {
        self.count_try(false, context);
        if let DrillState::Ready(attempt) = &mut self.state {
            attempt.shows_solution = true;
        }
        self.retry(context);
    }

    fn step_comparison(&mut self, pressed: Pressed, _: &mut Context) {
        if let DrillState::Ready(attempt) = &mut self.state
            && let Some((boards, _)) = &mut attempt.comparison
        {
            match pressed.key.code {
                Code::Left => boards.step_back(),
                _ => boards.step_on(),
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

    /// Praises a right answer, and goes straight on to the next exercise.
    fn on_solved(&mut self, context: &mut Context) {
        self.count_try(true, context);
        if let DrillState::Ready(attempt) = mem::replace(&mut self.state, DrillState::NoBlunders) {
            self.last_solved = Some(attempt);
        }
        self.praise_ends = Some(context.now + PRAISE_DURATION);
        self.next(context);
    }

    /// One that was copied from the solution is not yet learnt.
    fn count_try(&mut self, is_right: bool, context: &mut Context) {
        let attempt = match &mut self.state {
            DrillState::Ready(attempt) if !attempt.shows_solution => attempt,
            _ => return,
        };
        let is_first = mem::take(&mut attempt.is_first);
        let (card, is_new) = (attempt.assignment.card.clone(), !attempt.is_due);
        self.solved += u32::from(is_right);
        if is_right && is_new && matches!(card.source, Source::Made(_)) {
            self.keep_level(self.number + 1, context);
        }
        self.keep_try(card, is_right, is_first, context);
    }
}

fn is_day_done(context: &Context) -> bool {
    context.profile.training.percent_done(context.today()) == 100
}

fn mention_unusable_games(listing: &Listing, context: &mut Context) {
    if let Some(fault) = listing.first_fault() {
        return context.notify(fault);
    }
    let own = listing.own();
    let count = own.filter(|record| record.is_invisible()).count();
    if count > 0 {
        let games = counted(count as u64, "game");
        context.notify(format!(
            "The coach leaves out {games} with an invisible stack"
        ));
    }
}

/// Has the word explained that a goal is put in.
fn explain_goal(goal: Goal, context: &mut Context) {
    match goal.aim {
        Aim::Finesse(_) => context.explain(Term::Finesse),
        Aim::Clear { spin, .. } if spin != Spin::None => context.explain(Term::TSpin),
        Aim::Clear { lines: QUAD, .. } => context.explain(Term::Quad),
        Aim::PerfectClear => context.explain(Term::PerfectClear),
        Aim::Send(_) => context.explain(Term::Attack),
        Aim::Dig(_) | Aim::Survive(_) => context.explain(Term::Garbage),
        Aim::Clear { .. } | Aim::Lines(_) | Aim::NoHoles(_) | Aim::NoPits => {}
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
                let is_compared = attempt.comparison.is_some();
                keys.on(Action::HardDrop, "", Self::retry_if_meant)
                    .footer_if(is_compared, "try again")
                    .panel("try again");
                if is_compared {
                    keys.on_each(
                        Keys::LeftRight,
                        "step through both lines",
                        Self::step_comparison,
                    )
                    .footer("step");
                }
                keys.on(Action::Hint, "show the answer", Self::show_solution)
                    .footer("solution")
                    .panel("solution");
                keys.on(Action::Restart, "try again", Self::retry)
                    .or(Action::Rewind)
                    .footer_if(!is_compared, "try again");
                keys.on(Action::Pause, "next exercise", Self::next)
                    .footer("skip")
                    .panel("skip");
                keys.on(Code::Home, "back to exercise 1", Self::start_over)
                    .when(!self.is_training())
                    .footer("easiest");
                if !is_compared {
                    keys.describe_piece_keys(attempt.session.state().rules(), true, context);
                }
            }
            // Not Space, which may still be meant for the last exercise.
            DrillState::Overview if self.is_day_done => {
                keys.on(Code::Enter, "train some more", Self::prepare)
                    .footer("more");
                keys.mention(Action::Menu);
            }
            DrillState::Overview => {
                keys.on_confirm("start training", Self::prepare)
                    .footer("start");
                keys.mention(Action::Menu);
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
            mention_unusable_games(&listing, context);
        }
        match &mut self.state {
            DrillState::Reading(task) => {
                if let Some(form) = task.poll() {
                    self.set_form(form, context);
                }
            }
            DrillState::Setting(task) => {
                if let Some(assignment) = task.poll() {
                    self.begin(assignment, None, context);
                }
            }
            DrillState::Recalling(task, card) => match (task.poll(), card.clone()) {
                (Some(Ok(assignment)), card) => self.begin(assignment, Some(card), context),
                (Some(Err(fault)), card) => self.skip_unreadable(card, &fault, context),
                (None, _) => {}
            },
            DrillState::Ready(attempt) if attempt.verdict.is_none() => {
                attempt.advance(context.now);
                attempt.explain_solution(context);
                match attempt.verdict {
                    Some(Ok(())) => self.on_solved(context),
                    Some(Err(_)) => {
                        self.praise_ends = None;
                        self.count_try(false, context);
                    }
                    None => {}
                }
            }
            DrillState::Dealing(_) | DrillState::Building(_) => self.update_openers(context),
            _ => {}
        }
    }

    /// Nothing in an exercise moves by itself. A pace exercise's clock runs on.
    fn interrupt(&mut self, _: &mut Context) {
        if let Some(session) = self.controlled_game() {
            session.release_keys();
        }
    }

    fn close(&mut self, context: &mut Context) {
        let done = context.profile.training.percent_done(context.today());
        let solved = counted(self.solved, "exercise");
        let name = self.habit.map_or(self.kind.name(), Habit::name);
        context.exit_summary = Some(match self.course {
            Course::Training(_) => {
                format!("You solved {solved}, and today's training is {done}% done.")
            }
            _ => format!("You solved {solved} in the {name} drill."),
        });
    }
}
