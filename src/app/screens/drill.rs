//! Exercises, one after another.

use super::Component;
use crate::app::input::{Action, Pressed};
use crate::app::records::Blunder;
use crate::app::task::Task;
use crate::app::{Command, Context};
use crate::coach::drill::{Exercise, Kind, Verdict};
use crate::engine::Placement;
use crate::timing::{History, Stroke};

pub struct Drill {
    pub kind: Kind,
    /// From 0. It rises with each exercise, and the difficulty with it.
    pub number: u32,
    pub solved: u32,
    pub lesson: Lesson,
    seed: u64,
    tried: Vec<Blunder>,
}

pub enum Lesson {
    Generating(Task<Option<Exercise>>),
    Searching(Task<Option<(Blunder, Exercise)>>),
    Set(Box<Attempt>),
    /// There are no blunders to put right.
    Nothing,
}

pub struct Attempt {
    pub exercise: Exercise,
    pub history: History,
    pub verdict: Option<Verdict>,
    pub shows_solution: bool,
}

impl Attempt {
    fn new(exercise: Exercise, shows_solution: bool) -> Box<Self> {
        Box::new(Self {
            history: History::new(exercise.start.clone()),
            exercise,
            verdict: None,
            shows_solution,
        })
    }

    /// The solution's next placement, if it was asked for.
    pub fn guide(&self) -> Option<Placement> {
        self.exercise
            .solution
            .get(self.history.pieces())
            .copied()
            .filter(|_| self.shows_solution && self.verdict.is_none())
    }
}

impl Drill {
    pub fn new(kind: Kind, seed: u64, context: &mut Context) -> Self {
        let mut drill = Self {
            kind,
            number: 0,
            solved: 0,
            lesson: Lesson::Nothing,
            seed,
            tried: Vec::new(),
        };
        drill.prepare(context);
        drill
    }

    fn prepare(&mut self, context: &mut Context) {
        let (kind, seed, number, tried) = (self.kind, self.seed, self.number, self.tried.clone());
        self.lesson = match kind {
            Kind::Mistakes => {
                Lesson::Searching(context.ask(|reply| Command::FindBlunder { tried, reply }))
            }
            _ => {
                Lesson::Generating(context.compute(move || Exercise::generate(kind, seed, number)))
            }
        };
    }

    fn next(&mut self, context: &mut Context) {
        self.number += 1;
        self.prepare(context);
    }
}

impl Component for Drill {
    fn key(&mut self, pressed: Pressed, context: &mut Context) {
        let Lesson::Set(attempt) = &mut self.lesson else {
            return;
        };
        let is_solved = attempt.verdict == Some(Ok(()));
        match pressed.action {
            Some(Action::HardDrop) if is_solved => self.next(context),
            Some(Action::Pause) => self.next(context),
            Some(Action::HardDrop | Action::Restart | Action::Rewind) if !is_solved => {
                *attempt = Attempt::new(attempt.exercise.clone(), attempt.shows_solution);
            }
            Some(Action::Hint) if !is_solved => {
                *attempt = Attempt::new(attempt.exercise.clone(), true)
            }
            _ => {}
        }
    }

    fn is_steering(&self) -> bool {
        matches!(&self.lesson, Lesson::Set(attempt) if attempt.verdict.is_none())
    }

    fn stroke(&mut self, stroke: Stroke, context: &mut Context) {
        let Lesson::Set(attempt) = &mut self.lesson else {
            return;
        };
        let mut taken = 0;
        while attempt.verdict.is_none()
            && let Some(step) = stroke.step(taken, attempt.history.state(), 0)
        {
            attempt.history.push(step);
            attempt.verdict = attempt.exercise.verdict(&attempt.history);
            taken += 1;
        }
        // One that was copied from the solution is not yet learnt.
        if taken > 0 && attempt.verdict == Some(Ok(())) && !attempt.shows_solution {
            self.solved += 1;
            self.tried
                .last()
                .into_iter()
                .for_each(|blunder| context.command(Command::Master(blunder.clone())));
        }
    }

    fn update(&mut self, context: &mut Context) {
        let exercise = match &self.lesson {
            Lesson::Generating(task) => task.poll(),
            Lesson::Searching(task) => task.poll().map(|found| {
                let (blunder, exercise) = found?;
                self.tried.push(blunder);
                Some(exercise)
            }),
            Lesson::Set(_) | Lesson::Nothing => None,
        };
        match exercise {
            Some(Some(exercise)) => self.lesson = Lesson::Set(Attempt::new(exercise, false)),
            // Those that were skipped or copied come round again.
            Some(None) if !self.tried.is_empty() => {
                self.tried.clear();
                self.prepare(context);
            }
            Some(None) => self.lesson = Lesson::Nothing,
            None => {}
        }
    }

    fn close(&mut self, context: &mut Context) {
        context.exit_summary = Some(format!("{} drill: {} solved.", self.kind, self.solved));
    }
}
