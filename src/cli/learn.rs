//! `tetroid learn`: opens the course or one lesson, or lists the lessons.

use serde::Serialize;

use super::output::{self, CliResult};
use super::screen::{prepare, run_app};
use crate::app::screens::{CourseScreen, LessonScreen, Screen};
use crate::coach::course::Lesson;
use crate::runtime::Services;

/// One lesson, as `--json` lists it.
#[derive(Serialize)]
struct LessonJson {
    id: &'static str,
    title: &'static str,
    /// From 1 to 3, or 0 if it is not passed.
    stars: u32,
}

pub fn open(lesson: Option<&'static Lesson>) -> CliResult {
    run_app(prepare()?, Services::new(), |context| match lesson {
        Some(lesson) => Screen::from(LessonScreen::new(lesson, context).in_course()),
        None => CourseScreen::new(context).into(),
    })
}

/// Lists every lesson, or only the one that is given.
pub fn print_json(only: Option<&'static Lesson>) -> CliResult {
    let profile = Services::new().store.archive.profile()?;
    let is_wanted = |lesson: &&&Lesson| only.is_none_or(|only| only == **lesson);
    let describe = |lesson: &&Lesson| LessonJson {
        id: lesson.id,
        title: lesson.title,
        stars: lesson.stars(&profile),
    };
    let lessons: Vec<_> = Lesson::ALL.iter().filter(is_wanted).map(describe).collect();
    output::json(&lessons)
}
