//! One lesson: watch it, copy it, solve it alone, and use it in a short game.

use super::demo::Demo;
use crate::app::attempt::{Attempt, AttemptHost};
use crate::app::card_animation::{CardAnimation, Mood};
use crate::app::glossary::Term;
use crate::app::input::{Action, Code};
use crate::app::navigation::Navigation;
use crate::app::{Component, Context, KeyTable};
use crate::coach::course::{Lesson, MAX_STARS, Stage};
use crate::coach::exercise::{Technique, steps_of};
use crate::formats::profile::ProfileChange;
use crate::formats::progress::{Track, Update};
use crate::formats::text::counted;
use crate::game::Piece;
use crate::timing::{GameSession, Millis};

/// The screen of one lesson.
pub struct LessonScreen {
    pub lesson: &'static Lesson,
    pub stage: Stage,
    pub state: LessonState,
    /// The stars that this run through the lesson has won.
    pub stars: u32,
    /// Whether the next lesson is offered at the end. If not, the player goes back.
    pub is_in_course: bool,
    /// The pieces of the shape that the lesson is about, if it has one to remember.
    pub shape: Vec<Piece>,
    /// What the try on show left out, once it has failed.
    pub missed_technique: Option<Technique>,
}

/// What a lesson's screen is showing.
pub enum LessonState {
    /// The solution of the stage.
    Watching(Box<Demo>),
    /// The page that says what the real game asks for, before anything falls.
    Briefing(Box<Attempt>),
    Trying(Box<Attempt>),
    /// The card with the stars.
    Finished(CardAnimation),
}

impl LessonScreen {
    pub fn new(lesson: &'static Lesson, context: &Context) -> Self {
        let demo = Demo::new(lesson.exercise(Stage::Watch), lesson.routing(), context);
        Self {
            lesson,
            stage: Stage::Watch,
            state: LessonState::Watching(Box::new(demo)),
            stars: 0,
            is_in_course: false,
            shape: lesson.shape(),
            missed_technique: None,
        }
    }

    /// Makes the lesson lead on to the next one.
    pub fn in_course(self) -> Self {
        Self {
            is_in_course: true,
            ..self
        }
    }

    pub fn next_lesson(&self) -> Option<&'static Lesson> {
        self.lesson.next().filter(|_| self.is_in_course)
    }

    fn watch(&mut self, context: &mut Context) {
        let demo = Demo::new(
            self.lesson.exercise(self.stage),
            self.lesson.routing(),
            context,
        );
        self.state = LessonState::Watching(Box::new(demo));
    }

    /// Starts the stage, or starts it again. A real game gets new pieces, unless the player has
    /// just been shown some.
    fn try_stage(&mut self, context: &mut Context) {
        if self.stage == Stage::Watch {
            self.stage = Stage::Copy;
        }
        let exercise = match &self.state {
            LessonState::Briefing(attempt) => attempt.exercise.clone(),
            LessonState::Trying(_) if self.stage == Stage::Play => {
                self.lesson.fresh_game(context.fresh_seed())
            }
            _ => self.lesson.exercise(self.stage),
        };
        let mut attempt = Attempt::new(exercise, context);
        attempt.shows_guide = self.stage == Stage::Copy;
        attempt.routing = self.lesson.routing();
        self.missed_technique = None;
        self.state = LessonState::Trying(Box::new(attempt));
    }

    fn next_stage(&mut self, context: &mut Context) {
        match self.stage.next() {
            Some(Stage::Play) => self.introduce_game(context),
            Some(stage) => {
                self.stage = stage;
                self.try_stage(context);
            }
            None => {
                let mood = match self.stars {
                    MAX_STARS => Mood::Triumph,
                    _ => Mood::Calm,
                };
                let since = context.now;
                self.state = LessonState::Finished(CardAnimation { since, mood });
            }
        }
    }

    fn introduce_game(&mut self, context: &mut Context) {
        let mut attempt = Attempt::new(self.lesson.fresh_game(context.fresh_seed()), context);
        attempt.session.stop(context.now);
        self.stage = Stage::Play;
        self.state = LessonState::Briefing(Box::new(attempt));
    }

    fn leave(&mut self, context: &mut Context) {
        match self.next_lesson() {
            Some(next) => *self = Self::new(next, context).in_course(),
            None => context.navigate(Navigation::Back),
        }
    }

    /// A player who has passed goes straight to the real game, and anybody else to the start.
    fn go_again(&mut self, context: &mut Context) {
        if self.stars > 0 {
            return self.introduce_game(context);
        }
        *self = Self {
            is_in_course: self.is_in_course,
            ..Self::new(self.lesson, context)
        };
    }

    fn add_attempt_keys(&self, attempt: &Attempt, keys: &mut KeyTable<Self>, context: &Context) {
        attempt.add_keys(keys, context);
        let has_passed = attempt.outcome.is_some() && attempt.miss().is_none();
        if attempt.outcome.is_some() {
            let (words, go_on): (_, fn(&mut Self, &mut Context)) = match has_passed {
                true => ("continue", Self::next_stage),
                false => ("try again", Self::try_stage),
            };
            keys.on(Code::Enter, words, go_on).footer(words);
            keys.on(Action::HardDrop, "", go_on)
                .when(attempt.has_settled(context.now));
        }
        keys.on(Action::Restart, "start this part again", Self::try_stage)
            .or(Action::Rewind)
            .footer_if(attempt.miss().is_none(), "restart")
            .panel("restart");
        keys.on(Action::Hint, "watch the solution", Self::watch)
            .footer_if(!has_passed, "show me");
        keys.on('n', "skip to the next part", Self::next_stage)
            .footer_if(!has_passed, "skip");
    }
}

impl AttemptHost for LessonScreen {
    fn attempt_mut(&mut self) -> Option<&mut Attempt> {
        match &mut self.state {
            LessonState::Trying(attempt) => Some(attempt),
            _ => None,
        }
    }
}

impl Component for LessonScreen {
    fn keys(&self, context: &Context) -> KeyTable<Self> {
        let mut keys = KeyTable::<Self>::new("Lesson");
        match &self.state {
            LessonState::Watching(_) => {
                keys.on_confirm("try it yourself", Self::try_stage)
                    .footer("your turn");
                keys.on('n', "skip to the next part", Self::next_stage);
            }
            LessonState::Briefing(_) => {
                keys.on_confirm("start the game", Self::try_stage)
                    .footer("start");
                keys.on(Action::Hint, "watch the solution", Self::watch)
                    .footer("show me");
                keys.on('n', "skip the game", Self::next_stage)
                    .footer("skip");
            }
            LessonState::Trying(attempt) => self.add_attempt_keys(attempt, &mut keys, context),
            LessonState::Finished(_) => {
                let words = self.next_lesson().map_or("done", |_| "next lesson");
                keys.on_confirm(words, Self::leave).footer(words);
                let words = if self.stars > 0 {
                    "play the game again"
                } else {
                    "start again"
                };
                keys.on(Action::Restart, words, Self::go_again)
                    .footer(words);
            }
        }
        keys
    }

    fn terms(&self) -> Vec<Term> {
        vec![Term::LongPress, Term::Flip, Term::Garbage, Term::TSpin]
    }

    fn is_in_play(&self) -> bool {
        matches!(&self.state, LessonState::Trying(attempt) if attempt.is_in_play())
    }

    fn controlled_game(&mut self) -> Option<&mut GameSession> {
        self.attempt_mut()?.controlled_game()
    }

    fn deadline(&self, context: &Context) -> Option<Millis> {
        match &self.state {
            LessonState::Watching(demo) => demo.deadline(context),
            LessonState::Briefing(_) => None,
            LessonState::Trying(attempt) => attempt.deadline(context),
            LessonState::Finished(animation) => animation.next_frame(context),
        }
    }

    fn update(&mut self, context: &mut Context) {
        if let LessonState::Watching(demo) = &mut self.state {
            demo.update(context);
        }
        let outcome = (self.attempt_mut()).and_then(|attempt| attempt.update(context));
        let (Some(outcome), LessonState::Trying(attempt)) = (outcome, &self.state) else {
            return;
        };
        if outcome.miss.is_some() {
            // A real game can be won in many ways, so its example says nothing about a miss.
            let solved = (attempt.exercise.solved()).filter(|_| self.stage != Stage::Play);
            self.missed_technique =
                solved.and_then(|solved| Technique::missed(&attempt.steps, &steps_of(&solved)));
        } else {
            self.stars = self.stars.max(self.stage.stars());
            let track = Track::Lesson(self.lesson.id);
            context.remember(ProfileChange::Progressed(track, Update::Scored(self.stars)));
            context.practice_result = Some(counted(self.stars, "star"));
        }
    }

    fn interrupt(&mut self, context: &mut Context) {
        if let Some(attempt) = self.attempt_mut() {
            attempt.interrupt(context);
        }
    }

    fn close(&mut self, context: &mut Context) {
        let (won, all) = Lesson::total_stars(&context.profile);
        let stars = counted(all, "star");
        context.exit_summary = Some(format!(
            "You have {won} of the course's {stars}. Run `tetroid learn` to carry on."
        ));
    }
}
