//! A live drill: a page that says what to do, and then the run against the clock.

use crate::app::attempt::{Attempt, AttemptHost, Outcome};
use crate::app::glossary::Term;
use crate::app::input::Action;
use crate::app::{Component, Context, KeyTable};
use crate::coach::live::{Baseline, Challenge, LiveDrill, START_LEVEL};
use crate::formats::profile::ProfileChange;
use crate::formats::progress::{Track, Update};
use crate::game::RuleSetName;
use crate::names::Named;
use crate::records::Request;
use crate::task::Task;
use crate::timing::{GameSession, Millis};

/// The screen of one live drill.
pub struct LiveDrillScreen {
    pub drill: LiveDrill,
    /// It is `None` while the player's games are being read.
    pub challenge: Option<Challenge>,
    /// It is `None` until the player starts.
    pub attempt: Option<Attempt>,
    /// The best score before this run. It is 0 if there is none.
    pub best: u32,
    pub result: Option<RunResult>,
    measuring: Option<Task<Result<Baseline, String>>>,
    chosen_rules: Option<RuleSetName>,
    /// A run with a chosen seed starts at the usual level, and leaves the player's progress alone.
    chosen_seed: Option<u64>,
    is_in_training: bool,
}

/// How a run went.
#[derive(Clone, Copy)]
pub struct RunResult {
    pub score: u32,
    pub has_survived: bool,
    pub has_passed: bool,
    /// Whether it replaced an earlier best score. A run with a chosen seed never does.
    pub is_new_best: bool,
    pub next_level: u32,
}

impl LiveDrillScreen {
    pub fn new(
        drill: LiveDrill,
        chosen_rules: Option<RuleSetName>,
        chosen_seed: Option<u64>,
        context: &mut Context,
    ) -> Self {
        Self {
            measuring: Some(context.request(Request::FindBaseline)),
            chosen_rules,
            chosen_seed,
            ..Self::unprepared(drill)
        }
    }

    /// One step of today's training, which has measured the player already.
    pub fn in_training(drill: LiveDrill, baseline: Baseline, context: &Context) -> Self {
        let mut screen = Self::unprepared(drill);
        screen.is_in_training = true;
        screen.prepare(baseline, context);
        screen
    }

    fn unprepared(drill: LiveDrill) -> Self {
        Self {
            drill,
            challenge: None,
            attempt: None,
            best: 0,
            result: None,
            measuring: None,
            chosen_rules: None,
            chosen_seed: None,
            is_in_training: false,
        }
    }

    fn track(&self) -> Track {
        Track::Live(self.drill.name())
    }

    fn prepare(&mut self, baseline: Baseline, context: &Context) {
        let progress = context.profile.progress(self.track());
        let level = match (progress.tries, self.chosen_seed) {
            (1.., None) => progress.level,
            _ => START_LEVEL,
        };
        self.best = progress.best;
        self.challenge = Some(Challenge::new(self.drill, level, baseline));
    }

    /// Each run has new pieces, so that none can be learnt by heart.
    fn start(&mut self, context: &mut Context) {
        if let Some(challenge) = self.challenge.take() {
            self.prepare(challenge.baseline, context);
        }
        if let Some(challenge) = &self.challenge {
            let rules = self.chosen_rules.unwrap_or(challenge.baseline.rules());
            let seed = self.chosen_seed.unwrap_or_else(|| context.fresh_seed());
            self.attempt = Some(Attempt::new(challenge.exercise(rules, seed), context));
            self.result = None;
        }
    }

    fn finish(&mut self, outcome: &Outcome, context: &mut Context) {
        let (Some(challenge), Some(attempt)) = (&self.challenge, &self.attempt) else {
            return;
        };
        let (score, target) = (challenge.score(&attempt.steps), challenge.target());
        let has_survived = outcome.miss.is_none();
        let mut result = RunResult {
            score,
            has_survived,
            has_passed: has_survived && score >= target,
            is_new_best: false,
            next_level: challenge.level,
        };
        if self.chosen_seed.is_none() {
            result.is_new_best = has_survived && self.best > 0 && score > self.best;
            result.next_level = challenge.next_level(has_survived.then_some(score));
            for update in [
                Update::Tried(result.has_passed),
                Update::Level(result.next_level),
                Update::Scored(if has_survived { score } else { 0 }),
            ] {
                context.remember(ProfileChange::Progressed(self.track(), update));
            }
        }
        let summary = match has_survived {
            true if result.is_new_best => format!("scored {score}, a new best"),
            true => format!("scored {score}, target {target}"),
            false => format!("topped out with {score}"),
        };
        context.exit_summary = Some(format!("{}: you {summary}.", self.drill.title()));
        context.practice_result = Some(summary);
        self.result = Some(result);
    }
}

impl AttemptHost for LiveDrillScreen {
    fn attempt_mut(&mut self) -> Option<&mut Attempt> {
        self.attempt.as_mut()
    }
}

impl Component for LiveDrillScreen {
    fn keys(&self, context: &Context) -> KeyTable<Self> {
        let mut keys = KeyTable::<Self>::new("Live drill");
        let Some(attempt) = &self.attempt else {
            keys.on_confirm("start the drill", Self::start)
                .when(self.challenge.is_some())
                .footer("start");
            keys.mention(Action::Menu);
            return keys;
        };
        attempt.add_keys(&mut keys, context);
        keys.continue_training(self.is_in_training && self.result.is_some());
        keys.on(Action::Restart, "start again", Self::start)
            .footer(if self.result.is_some() {
                "play again"
            } else {
                "restart"
            });
        keys
    }

    fn terms(&self) -> Vec<Term> {
        vec![
            Term::Garbage,
            Term::Attack,
            Term::Cancel,
            Term::Spike,
            Term::Quad,
            Term::TSpin,
        ]
    }

    fn is_in_play(&self) -> bool {
        self.attempt.as_ref().is_some_and(Attempt::is_in_play)
    }

    fn controlled_game(&mut self) -> Option<&mut GameSession> {
        self.attempt.as_mut()?.controlled_game()
    }

    fn deadline(&self, context: &Context) -> Option<Millis> {
        self.attempt.as_ref()?.deadline(context)
    }

    fn update(&mut self, context: &mut Context) {
        if let Some(measured) = Task::finish(&mut self.measuring) {
            let baseline = measured.unwrap_or_else(|fault| {
                context.notify(format!(
                    "Your games can't be read, so this is set for a beginner: {fault}"
                ));
                Baseline::default()
            });
            self.prepare(baseline, context);
        }
        if let Some(outcome) = (self.attempt.as_mut()).and_then(|attempt| attempt.update(context)) {
            self.finish(&outcome, context);
        }
    }

    fn interrupt(&mut self, context: &mut Context) {
        if let Some(attempt) = &mut self.attempt {
            attempt.interrupt(context);
        }
    }
}
