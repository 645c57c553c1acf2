//! Today's training: a list of activities, each of which opens as a screen of its own.

use std::collections::VecDeque;

use super::{
    CourseScreen, Drill, LessonScreen, LiveDrillScreen, MomentScreen, TrainingPart, Versus,
};
use crate::app::input::{Action, Code};
use crate::app::navigation::Navigation;
use crate::app::{BotKind, Component, Context, KeyTable};
use crate::coach::drill::Topic;
use crate::formats::profile::ProfileChange;
use crate::formats::time::LocalDay;
use crate::formats::training::Finished;
use crate::game::RuleSetName;
use crate::records::Request;
use crate::records::practice::{Assessment, AssessmentEvent};
use crate::records::session::{Activity, plan};
use crate::task::Task;
use crate::timing::Millis;
use crate::versus::{FirstTo, MatchTerms, Partner, Rank, Rates};

/// The screen of `tetroid train`.
pub struct TrainingScreen {
    pub assessment: Assessment,
    /// It is empty while the player's games are being read.
    pub activities: Vec<Activity>,
    pub cursor: usize,
    /// The day of the plan, which stays if the session runs past midnight.
    pub day: LocalDay,
    /// How far the coach has got, while it reviews games that it has not seen before.
    pub percent_reviewed: Option<usize>,
    reading: Task<AssessmentEvent>,
    /// Whether the activity under the cursor is open over this screen.
    is_away: bool,
    is_covered: bool,
}

impl TrainingScreen {
    pub fn new(context: &mut Context) -> Self {
        let (training, now) = (context.profile.training.clone(), context.wall());
        Self {
            assessment: Assessment::default(),
            activities: Vec::new(),
            cursor: 0,
            day: context.today(),
            percent_reviewed: None,
            reading: context.request(|reply| Request::Assess(training, now, reply)),
            is_away: false,
            is_covered: false,
        }
    }

    /// How an activity went, if it has been done today.
    pub fn result<'a>(&self, index: usize, context: &'a Context) -> Option<&'a str> {
        context.profile.training.result(self.day, &self.id(index))
    }

    pub fn is_done(&self, context: &Context) -> bool {
        self.next_to_do(context).is_none()
    }

    /// The partner of a league player, which plays like their own rank.
    pub fn partner(&self) -> Option<Partner> {
        let rank = Rank::nearest(Rates::from_figures(&self.assessment.summary.figures));
        (self.assessment.baseline.is_league).then(|| Partner::from_rank(rank))
    }

    /// A round under the league's rules is much shorter than one against the ladder's first bots.
    pub fn rounds_to_win(&self) -> u32 {
        if self.assessment.baseline.is_league {
            2
        } else {
            1
        }
    }

    /// The name under which a step's result is kept, such as "live 2".
    /// It stays the same if new games change the plan during the day.
    fn id(&self, index: usize) -> String {
        let kind = self.activities[index].kind();
        let alike = (self.activities[..=index].iter()).filter(|other| other.kind() == kind);
        format!("{kind} {}", alike.count())
    }

    fn next_to_do(&self, context: &Context) -> Option<usize> {
        let mut onwards = (self.cursor..self.activities.len()).chain(0..self.cursor);
        onwards.find(|&index| self.result(index, context).is_none())
    }

    fn begin(&mut self, assessment: Assessment, context: &mut Context) {
        let has_warning = assessment.fault.is_some() || assessment.needs_own_name;
        let has_due_exercises = context.profile.training.due(self.day, 0).next().is_some();
        if assessment.games.is_none() && !has_warning && !has_due_exercises {
            context.notify("Training is made from your games, so start with a lesson");
            return context.replace(CourseScreen::new(context));
        }
        // A lesson that was passed in today's session keeps its place in the list.
        let was_taken = (context.profile.training.result(self.day, "lesson 1")).is_some();
        let wants_lesson = was_taken || assessment.top_habit().lesson.stars(&context.profile) == 0;
        self.activities = plan(&assessment, self.day, wants_lesson);
        self.assessment = assessment;
        self.cursor = self.next_to_do(context).unwrap_or(0);
        self.note_trained_skills(context);
    }

    /// A skill's progress is measured from the moment when it is first trained. A clock that is
    /// earlier than every game is wrong, and is not noted.
    fn note_trained_skills(&self, context: &mut Context) {
        let summary = &self.assessment.summary;
        let Some(focus) = summary.focus().filter(|_| self.assessment.has_past_game) else {
            return;
        };
        let is_trained = |&(_, kind): &_| self.activities.iter().any(|step| step.trains(kind));
        let speed = summary.speed.map(|speed| speed.drill()).filter(is_trained);
        for skill in speed
            .map(|(name, _)| name)
            .into_iter()
            .chain([focus.habit.id])
        {
            let since = context.wall();
            context.remember(ProfileChange::Focused { skill, since });
        }
    }

    fn open(&mut self, context: &mut Context) {
        let activity = self.activities[self.cursor].clone();
        let baseline = &self.assessment.baseline;
        let duration = Millis::from(activity.seconds()) * 1000;
        let part = |topics: Vec<Topic>, is_warm_up| TrainingPart {
            topics,
            is_warm_up,
            rules: baseline.rules(),
            duration,
            began_at: None,
        };
        match &activity {
            Activity::WarmUp(kind) => open_exercises(part(vec![(*kind).into()], true), context),
            Activity::Exercises(topics) => open_exercises(part(topics.clone(), false), context),
            Activity::Lesson(habit) => context.push(LessonScreen::new(habit.lesson, context)),
            Activity::Live(drill) => {
                context.push(LiveDrillScreen::in_training(
                    *drill,
                    baseline.clone(),
                    context,
                ));
            }
            Activity::Moments(first) => {
                let mut games = VecDeque::from(self.assessment.lost_games.clone());
                games.rotate_left(*first);
                if let Some(moment) = MomentScreen::in_training(games, duration, context) {
                    context.push(moment);
                }
            }
            Activity::Spar => self.spar(context),
        }
        context.practice_result = None;
        self.is_away = true;
    }

    fn spar(&self, context: &mut Context) {
        let first_to = FirstTo::try_from(self.rounds_to_win()).ok();
        let mut versus = match self.partner() {
            Some(partner) => Versus::sparring(partner, first_to, None, context),
            None => {
                let rules = RuleSetName::Standard;
                let bot = BotKind::BuiltIn(self.assessment.next_bot);
                Versus::against_bot(bot, MatchTerms { rules, first_to }, None, context)
            }
        };
        versus.is_in_training = true;
        context.push(versus);
    }

    /// Notes the result of the activity under the cursor, and moves on to the next.
    fn finish(&mut self, result: String, context: &mut Context) {
        let (mut done, mut all) = (0, 0);
        for (index, activity) in self.activities.iter().enumerate() {
            all += activity.seconds();
            if index == self.cursor || self.result(index, context).is_some() {
                done += activity.seconds();
            }
        }
        context.remember(ProfileChange::Finished(Finished {
            day: self.day,
            activity: self.id(self.cursor),
            result,
            percent_done: 100 * done / all,
        }));
        self.cursor = self.next_to_do(context).unwrap_or(self.cursor);
    }
}

impl<S> KeyTable<S> {
    /// Adds the key that leads from a finished step back to the list of today's training.
    pub(super) fn continue_training(&mut self, is_offered: bool) {
        let go_back = |_: &mut S, context: &mut Context| context.navigate(Navigation::Back);
        (self.on(Code::Enter, "go on with training", go_back))
            .when(is_offered)
            .footer("continue");
    }
}

fn open_exercises(part: TrainingPart, context: &mut Context) {
    let drill = Drill::in_training(part, context);
    context.push(drill);
}

impl Component for TrainingScreen {
    fn keys(&self, context: &Context) -> KeyTable<Self> {
        let mut keys = KeyTable::<Self>::new("Training");
        if !self.activities.is_empty() {
            let is_to_do = self.result(self.cursor, context).is_none();
            // Space may still be meant for the last piece of an exercise.
            keys.on(Code::Enter, "start the chosen step", Self::open)
                .footer(if is_to_do { "start" } else { "do it again" });
            keys.on_cursor("choose a step", |screen, pressed, _| {
                screen.cursor = pressed.move_cursor(screen.cursor, screen.activities.len());
            })
            .footer("move");
            keys.on('s', "skip the chosen step", |screen, context| {
                screen.finish("skipped".into(), context);
            })
            .when(is_to_do)
            .footer("skip");
        }
        keys.mention(Action::Menu);
        keys
    }

    fn update(&mut self, context: &mut Context) {
        // The course may have to replace this screen, which only works while this one is on top.
        while !self.is_covered
            && let Some(event) = self.reading.poll()
        {
            match event {
                AssessmentEvent::Reviewing { percent } => self.percent_reviewed = Some(percent),
                AssessmentEvent::Done(assessment) => self.begin(*assessment, context),
            }
        }
    }

    fn cover(&mut self, _: &mut Context) {
        self.is_covered = true;
    }

    fn reveal(&mut self, context: &mut Context) {
        self.is_covered = false;
        if std::mem::take(&mut self.is_away)
            && let Some(result) = context.practice_result.take()
        {
            self.finish(result, context);
        }
    }

    /// The whole stack of screens can close at once, with no turn for this one to be revealed.
    fn close(&mut self, context: &mut Context) {
        if self.activities.is_empty() {
            return;
        }
        self.reveal(context);
        let done = context.profile.training.percent_done(self.day);
        context.exit_summary = Some(format!("Today's training is {done}% done."));
    }
}
