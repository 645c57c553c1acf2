//! The course: the list of lessons, and one lesson in play.

mod demo;
mod lesson;

pub use lesson::{LessonScreen, LessonState};

use crate::app::input::Action;
use crate::app::{Component, Context, KeyTable};
use crate::coach::course::{Lesson, Stage};
use crate::coach::exercise::Exercise;

/// The list of lessons with their stars. None of them is locked.
pub struct CourseScreen {
    /// An index into [`Lesson::ALL`].
    pub cursor: usize,
    /// The puzzle of the lesson under the cursor.
    pub preview: Exercise,
    /// The player's stars when the list was last on show.
    stars_seen: u32,
}

impl CourseScreen {
    /// The cursor starts on the first lesson that is not passed.
    pub fn new(context: &Context) -> Self {
        let is_new = |lesson: &&Lesson| lesson.stars(&context.profile) == 0;
        let cursor = Lesson::ALL.iter().position(is_new).unwrap_or(0);
        Self {
            cursor,
            preview: Lesson::ALL[cursor].exercise(Stage::Watch),
            stars_seen: Lesson::total_stars(&context.profile).0,
        }
    }

    pub fn lesson(&self) -> &'static Lesson {
        Lesson::ALL[self.cursor]
    }

    fn move_to(&mut self, cursor: usize) {
        self.cursor = cursor;
        self.preview = self.lesson().exercise(Stage::Watch);
    }
}

impl Component for CourseScreen {
    fn keys(&self, _: &Context) -> KeyTable<Self> {
        let mut keys = KeyTable::<Self>::new("Learn to play");
        keys.on_confirm("start the lesson", |course, context| {
            let lesson = LessonScreen::new(course.lesson(), context).in_course();
            context.push(lesson);
        })
        .footer("start");
        keys.on_cursor("choose a lesson", |course, pressed, _| {
            course.move_to(pressed.move_cursor(course.cursor, Lesson::ALL.len()));
        })
        .footer("choose");
        keys.mention(Action::Menu);
        keys
    }

    /// After new stars, the cursor goes on to the next lesson that is not passed.
    fn reveal(&mut self, context: &mut Context) {
        let (stars, _) = Lesson::total_stars(&context.profile);
        let is_new = |&index: &usize| Lesson::ALL[index].stars(&context.profile) == 0;
        if stars > self.stars_seen
            && let Some(next) = (self.cursor..Lesson::ALL.len()).find(is_new)
        {
            self.move_to(next);
        }
        self.stars_seen = stars;
    }
}
