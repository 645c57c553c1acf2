//! Exercises, one after another.

use crate::app::input::{Action, Pressed};
use crate::app::records::Blunder;
use crate::app::{Command, Component, Context, Task};
use crate::coach::drill::{Exercise, Kind, Verdict};
use crate::engine::Placement;
use crate::timing::{GameSession, Millis};

/// The screen that sets exercises of one kind, and judges each attempt.
pub struct Drill {
    pub kind: Kind,
    /// From 0. It rises with each exercise, and the difficulty with it.
    pub number: u32,
    pub solved: u32,
    pub state: DrillState,
    seed: u64,
    /// The blunders that have been set so far, the current one last.
    tried: Vec<Blunder>,
}

/// How far the current exercise has come.
pub enum DrillState {
    Generating(Task<Option<Exercise>>),
    /// Looking through stored games for a blunder.
    Searching(Task<Option<(Blunder, Exercise)>>),
    Ready(Box<Attempt>),
    NoBlunders,
}

/// One try at an exercise.
pub struct Attempt {
    pub exercise: Exercise,
    pub session: GameSession,
    /// `None` while the attempt goes on.
    pub verdict: Option<Verdict>,
    shows_solution: bool,
}

impl Attempt {
    fn new(exercise: Exercise, now: Millis) -> Self {
        let mut session = GameSession::new(exercise.start.clone());
        session.start(now);
        Self {
            exercise,
            session,
            verdict: None,
            shows_solution: false,
        }
    }

    fn restart(&mut self, now: Millis) {
        *self = Self {
            shows_solution: self.shows_solution,
            ..Self::new(self.exercise.clone(), now)
        };
    }

    fn is_solved(&self) -> bool {
        self.verdict == Some(Ok(()))
    }

    /// The solution's next placement, if it was asked for.
    pub fn next_solution_move(&self) -> Option<Placement> {
        if !self.shows_solution || self.verdict.is_some() {
            return None;
        }
        self.exercise
            .solution
            .get(self.session.history().pieces())
            .copied()
    }
}

impl Drill {
    pub fn new(kind: Kind, seed: u64, context: &mut Context) -> Self {
        let mut drill = Self {
            kind,
            number: 0,
            solved: 0,
            state: DrillState::NoBlunders,
            seed,
            tried: Vec::new(),
        };
        drill.prepare(context);
        drill
    }

    fn prepare(&mut self, context: &mut Context) {
        let Self {
            kind, seed, number, ..
        } = *self;
        self.state = if kind == Kind::Mistakes {
            let tried = self.tried.clone();
            DrillState::Searching(context.request(|reply| Command::FindBlunder { tried, reply }))
        } else {
            DrillState::Generating(
                context.compute(move |cancel| Exercise::generate(kind, seed, number, cancel)),
            )
        };
    }

    fn next(&mut self, context: &mut Context) {
        self.number += 1;
        self.prepare(context);
    }

    fn begin(&mut self, exercise: Option<Exercise>, context: &mut Context) {
        match exercise {
            Some(exercise) => {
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

    fn count_solved(&mut self, context: &mut Context) {
        self.solved += 1;
        if let Some(blunder) = self.tried.last() {
            context.submit(Command::MarkMastered(blunder.clone()));
        }
    }
}

impl Component for Drill {
    fn on_key(&mut self, pressed: Pressed, context: &mut Context) {
        let DrillState::Ready(attempt) = &mut self.state else {
            return;
        };
        match pressed.action {
            Some(Action::HardDrop) if attempt.is_solved() => self.next(context),
            Some(Action::Pause) => self.next(context),
            _ if attempt.is_solved() => {}
            Some(Action::HardDrop | Action::Restart | Action::Rewind) => {
                attempt.restart(context.now)
            }
            Some(Action::Hint) => {
                attempt.shows_solution = true;
                attempt.restart(context.now);
            }
            _ => {}
        }
    }

    fn is_in_play(&self) -> bool {
        matches!(&self.state, DrillState::Ready(attempt) if attempt.verdict.is_none())
    }

    fn controlled_game(&mut self) -> Option<&mut GameSession> {
        match &mut self.state {
            DrillState::Ready(attempt) if attempt.verdict.is_none() => Some(&mut attempt.session),
            _ => None,
        }
    }

    fn deadline(&self, _: &Context) -> Option<Millis> {
        match &self.state {
            DrillState::Ready(attempt) if attempt.verdict.is_none() => attempt.session.deadline(),
            _ => None,
        }
    }

    fn update(&mut self, context: &mut Context) {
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
                // One that was copied from the solution is not yet learnt.
                if attempt.is_solved() && !attempt.shows_solution {
                    self.count_solved(context);
                }
            }
            DrillState::Ready(_) | DrillState::NoBlunders => {}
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
