//! One try at an exercise. Any screen that sets exercises runs them with this.

use super::animation::{effect_time, next_change, next_frame};
use super::glossary::Term;
use super::input::Action;
use super::{Context, KeyTable};
use crate::coach::exercise::{
    Aim, Exercise, Guide, Measure, Miss, OpponentEvent, Routing, Verdict, key_faults,
};
use crate::coach::opener::{Directions, OpenerStatus};
use crate::coach::{Moment, Step};
use crate::engine::Placement;
use crate::game::{QUAD, Spin, Tetromino};
use crate::names::Named;
use crate::timing::{GameSession, History, Millis, earliest};

/// How long a key stays lit on screen after it has acted.
const KEY_LIGHT: Millis = 320;
/// For this long after the end, a hard drop is taken to be meant for the next piece.
const STRAY_DROP: Millis = 700;

/// An exercise in play.
pub struct Attempt {
    pub exercise: Exercise,
    pub session: GameSession,
    /// One for each piece that has been placed.
    pub steps: Vec<Step>,
    /// The pieces that took too many keys. They are counted only if the goal allows for some.
    pub key_faults: usize,
    /// It is `None` while the attempt goes on.
    pub outcome: Option<Outcome>,
    /// Whether the guide is on show. This lasts through a restart.
    pub shows_guide: bool,
    /// How the keys of the guide's moves are chosen.
    pub routing: Routing,
    /// How to go on, if the exercise is an opener.
    pub directions: Option<Directions>,
    /// The last piece, from 0, for which the player asked to see the move.
    hinted_piece: Option<usize>,
    /// The index of the first attack that has not come yet.
    next_attack: usize,
    /// The pieces placed, the piece in hold and whether the time was up, when it was last judged.
    judged_at: Option<(usize, Option<Tetromino>, bool)>,
}

/// How an attempt ended.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// It is `None` if the attempt passed.
    pub miss: Option<Miss>,
    /// How long it took, without pauses.
    pub time: Millis,
    pub pieces: usize,
    /// The total of what the goal counts, or 0 if it counts nothing.
    pub score: u32,
    /// The app's time at the end.
    pub ended_at: Millis,
}

/// A screen that runs attempts.
pub trait AttemptHost {
    fn attempt_mut(&mut self) -> Option<&mut Attempt>;
}

impl Attempt {
    pub fn new(exercise: Exercise, context: &Context) -> Self {
        let mut session = GameSession::continuing(History::starting_at(exercise.start.clone()), 0);
        if exercise.clock.is_some() {
            session.start_after(context.settings.countdown, context.now);
        } else {
            session = session.without_timers();
            session.start(context.now);
        }
        let mut attempt = Self {
            exercise,
            session,
            steps: Vec::new(),
            key_faults: 0,
            outcome: None,
            shows_guide: false,
            routing: Routing::Shortest,
            directions: None,
            hinted_piece: None,
            next_attack: 0,
            judged_at: None,
        };
        attempt.bring_attacks(context.now);
        attempt
    }

    pub fn restart(&mut self, context: &Context) {
        *self = Self {
            shows_guide: self.shows_guide,
            routing: self.routing,
            ..Self::new(self.exercise.clone(), context)
        };
    }

    /// How long it has been played for.
    pub fn time(&self, now: Millis) -> Millis {
        self.session.time(now) - self.exercise.start.time
    }

    /// The time by which its effects are drawn.
    pub fn effect_time(&self, now: Millis) -> Option<Millis> {
        let ended_at = self.outcome.as_ref().map(|outcome| outcome.ended_at);
        effect_time(self.session.clock(), ended_at, now)
    }

    pub fn miss(&self) -> Option<&Miss> {
        self.outcome.as_ref()?.miss.as_ref()
    }

    /// Whether it ended long enough ago that a hard drop is not meant for another piece.
    pub fn has_settled(&self, now: Millis) -> bool {
        self.outcome.as_ref().is_some_and(|outcome| {
            self.exercise.goal.pieces == 1 || now >= outcome.ended_at + STRAY_DROP
        })
    }

    pub fn is_in_play(&self) -> bool {
        self.outcome.is_none() && !self.session.is_paused()
    }

    pub fn controlled_game(&mut self) -> Option<&mut GameSession> {
        self.is_in_play().then_some(&mut self.session)
    }

    /// Shows the guide's move for this piece only.
    pub fn hint(&mut self) {
        if self.outcome.is_none() {
            self.hinted_piece = Some(self.steps.len());
        }
    }

    pub fn was_hinted(&self) -> bool {
        self.hinted_piece.is_some()
    }

    /// Whether the guide's next move should be on show, if it has one.
    pub fn wants_move(&self) -> bool {
        let shows_every_move = self.shows_guide && !self.exercise.solution().is_empty();
        self.outcome.is_none() && (shows_every_move || self.hinted_piece == Some(self.steps.len()))
    }

    /// The guide's next move, if it is on show and the player has kept to the guide so far.
    pub fn shown_move(&self) -> Option<Placement> {
        if !self.wants_move() {
            return None;
        }
        if let Some(directions) = &self.directions {
            return directions.next_move;
        }
        let solution = self.exercise.solution();
        let is_kept = |(step, planned): (&Step, &Placement)| {
            step.piece().footprint() == planned.piece.footprint()
        };
        let next = solution.get(self.steps.len()).copied();
        next.filter(|_| self.steps.iter().zip(solution).all(is_kept))
    }

    /// The key that has just acted, and the game's time at which its light goes out.
    pub fn lit_key(&self, now: Millis) -> Option<(Action, Millis)> {
        let time = self.effect_time(now)?;
        let events = self.session.history().events().iter().rev();
        events
            .take_while(|timed| time < timed.at + KEY_LIGHT)
            .find_map(|timed| {
                let mut actions = Action::ALL.iter();
                let action = actions.find(|action| action.event() == Some(timed.event))?;
                Some((*action, timed.at + KEY_LIGHT))
            })
    }

    pub fn deadline(&self, context: &Context) -> Option<Millis> {
        let now = context.now;
        let frame = self.effect_time(now).and_then(|time| {
            let light = self.lit_key(now).map(|(_, ends)| ends);
            let due = earliest([light, next_frame(self.session.game(), time, context)])?;
            Some(now + (due - time))
        });
        if self.outcome.is_some() {
            return frame;
        }
        if self.exercise.clock.is_none() {
            return earliest([frame, self.session.deadline()]);
        }
        let attack = self.exercise.attacks.get(self.next_attack);
        let times = [attack.map(|attack| attack.at), self.exercise.time_limit()];
        let next = earliest(times.map(|at| at.filter(|&at| at > self.time(now))));
        earliest([
            frame,
            next_change(&self.session, context),
            next.and_then(|at| self.session.clock().when(self.exercise.start.time + at)),
        ])
    }

    /// Runs the game up to now, and judges it. Returns the outcome once, when it comes.
    pub fn update(&mut self, context: &mut Context) -> Option<Outcome> {
        if self.outcome.is_some() {
            return None;
        }
        let now = context.now;
        self.session.advance(now);
        self.bring_attacks(now);
        let miss = self.judge(now)?.err();
        self.session.stop(now);
        self.session.release_keys();
        self.outcome = Some(Outcome {
            miss,
            time: self.time(now),
            pieces: self.steps.len(),
            score: (self.exercise.goal.measure()).map_or(0, |measure| measure.total(&self.steps)),
            ended_at: now,
        });
        self.outcome.clone()
    }

    fn bring_attacks(&mut self, now: Millis) {
        let has_clock = self.exercise.clock.is_some();
        while let Some(&OpponentEvent { at, piece, event }) =
            self.exercise.attacks.get(self.next_attack)
        {
            let is_due = match has_clock {
                true => at <= self.time(now),
                false => piece <= self.session.history().pieces(),
            };
            if !is_due {
                break;
            }
            self.next_attack += 1;
            // With a clock, the game's own timers bring everything but the attacks.
            if event.is_attack() || !has_clock {
                self.session.apply(event, now);
            }
        }
    }

    /// Judging can take a search, so it is done only when something has changed that matters.
    fn judge(&mut self, now: Millis) -> Option<Verdict> {
        let (history, time) = (self.session.history(), self.time(now));
        let is_time_up = (self.exercise.time_limit()).is_some_and(|limit| time >= limit);
        let reached = (history.pieces(), history.state().held(), is_time_up);
        if self.judged_at.replace(reached) == Some(reached) && !self.session.is_over() {
            return None;
        }
        let placed = self.steps.len();
        if placed < history.pieces() {
            (self.steps).extend(Moment::steps(history, placed, history.pieces() - placed));
            if let Aim::FewestKeys {
                spare_faults: 1.., ..
            } = self.exercise.goal.aim
            {
                self.key_faults = key_faults(history, &self.steps).count();
            }
        }
        let Some(Guide::Opener(deal)) = &self.exercise.guide else {
            return self.exercise.judge(history, &self.steps, time);
        };
        let status = deal.status(history);
        let verdict = status.verdict();
        self.directions = match status {
            OpenerStatus::Building(directions) => Some(directions),
            _ => None,
        };
        verdict
    }

    /// Lets go of the keys, and pauses the attempt if it has a clock.
    pub fn interrupt(&mut self, context: &Context) {
        if self.outcome.is_none() && self.exercise.clock.is_some() {
            self.session.pause(context.now);
        }
        self.session.release_keys();
    }

    /// Adds the keys that move the piece and, if there is a clock, the one that pauses.
    pub fn add_keys<S: AttemptHost>(&self, keys: &mut KeyTable<S>, context: &Context) {
        if self.outcome.is_some() {
            return;
        }
        keys.describe_piece_keys(self.session.state().rules(), false, context);
        if self.exercise.clock.is_some() {
            let is_paused = self.session.is_paused();
            keys.on_action(Action::Pause, |screen, context| {
                if let Some(attempt) = screen.attempt_mut() {
                    attempt.session.toggle_pause(context.now);
                }
            })
            .footer(if is_paused { "resume" } else { "pause" })
            .panel("resume");
        }
    }

    /// Shows a tip about the term that the goal uses, if the player has not seen it yet.
    pub fn explain_goal(&self, context: &mut Context) {
        context.explain(match self.exercise.goal.aim {
            Aim::Finesse(_) => Term::Finesse,
            Aim::Clear { spin, .. } if spin != Spin::None => Term::TSpin,
            Aim::Clear { lines: QUAD, .. } => Term::Quad,
            Aim::PerfectClear => Term::PerfectClear,
            Aim::Opener(_) => Term::Opener,
            Aim::Reach(Measure::Attack, _) => Term::Attack,
            Aim::Reach(Measure::Dug, _) | Aim::Survive(_) => Term::Garbage,
            _ => return,
        });
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::app::settings::Settings;
    use crate::app::{Now, Size};
    use crate::coach::exercise::ExerciseClock;
    use crate::game::{GameState, Mode, Setup};

    #[test]
    fn a_survival_moment_at_real_speed_raises_as_many_rows_as_the_real_game() {
        const PLAYED: Millis = 20_000;
        let mut real = GameSession::new(GameState::new(&Setup::new(Mode::Survival, 1)));
        real.start(0);
        for now in (0..=PLAYED).step_by(100) {
            real.advance(now);
        }
        let (mut exercise, _) = Exercise::from_round(real.history(), 0);
        exercise.clock = Some(ExerciseClock { limit: None });

        let settings = Settings {
            countdown: 0,
            ..Settings::default()
        };
        let mut context = Context::new(settings, Size::MIN, Now::default(), 0, Arc::new(|| {}));
        let mut attempt = Attempt::new(exercise, &context);
        for now in (0..=PLAYED).step_by(100) {
            context.now = now;
            attempt.update(&mut context);
        }
        let [real, replayed] = [&real, &attempt.session].map(|game| game.state().rows_raised());
        assert!(real > 0);
        assert_eq!(replayed, real);
    }
}
