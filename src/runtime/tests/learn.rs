//! The course, as a player meets it.

use super::frames::{key_for, sized, with_settings};
use super::{Context, Frames, ScriptSetup, Services, script};
use crate::app::screens::{CourseScreen, LessonScreen, LessonState, Screen};
use crate::coach::course::{Lesson, Stage, lessons};
use crate::game::Event;
use crate::timing::KeyOrigin;

fn lesson_screen(
    lesson: &'static Lesson,
) -> impl FnOnce(&mut Context, &mut Services) -> LessonScreen {
    move |context, _| LessonScreen::new(lesson, context).in_course()
}

/// The keys of a stage's solution. They wait for each attack, as a player at the usual pace would.
fn winning_keys(lesson: &Lesson, stage: Stage) -> String {
    let exercise = lesson.exercise(stage);
    let solved = exercise.solved().unwrap();
    let (mut keys, mut attacks, mut time) = (String::new(), exercise.attacks.iter(), 0);
    let mut events = solved.events().iter().peekable();
    while let Some(timed) = events.next() {
        let is_held = events
            .peek()
            .is_some_and(|next| next.origin == KeyOrigin::Held);
        let Some(key) = key_for(timed.event) else {
            let wait = attacks.next().unwrap().at.saturating_sub(time) + 1;
            (keys, time) = (format!("{keys}{wait} "), time + wait);
            continue;
        };
        if timed.origin != KeyOrigin::Held {
            let shift = if is_held { "shift+" } else { "" };
            let is_ahead = timed.event == Event::Drop && attacks.len() > 0;
            let wait = if is_ahead { 2_000 } else { 200 };
            (keys, time) = (format!("{keys}{shift}{key} {wait} "), time + wait);
        }
    }
    keys
}

#[test]
fn every_lesson_gives_three_stars_for_its_solutions_played_on_the_keys() {
    for &lesson in Lesson::ALL {
        let [copy, solve, play] =
            [Stage::Copy, Stage::Solve, Stage::Play].map(|stage| winning_keys(lesson, stage));
        // After H, the real game has the pieces that were shown.
        let script =
            format!("enter 600 {copy} enter 600 {solve} enter 600 h 600 enter 3100 {play} enter 1");
        let mut last = String::new();
        let setup = with_settings("display.effects = false");
        let context = script::run(setup, lesson_screen(lesson), &script, |app, text| {
            if app.screen().is_some() {
                text.clone_into(&mut last);
            }
        });
        assert_eq!(lesson.stars(&context.profile), 3, "{}\n{last}", lesson.id);
        assert!(last.contains("3/42"), "{last}");
    }
}

#[test]
fn the_demonstration_names_the_players_own_keys_and_wins_no_star() {
    let setup = || with_settings("[keys]\npreset = \"wasd\"");
    let first = || lesson_screen(&lessons::FIRST_LINE);
    let frames = Frames::record(setup(), first(), "1600");
    frames.last().shows("A moves it left").shows("[D]");
    let mut was_solved = false;
    let context = script::run(setup(), first(), "9000", |_, text| {
        was_solved |= text.contains("how it's done");
    });
    assert!(was_solved);
    assert_eq!(Lesson::total_stars(&context.profile).0, 0);
}

#[test]
fn a_miss_is_explained_and_marked_and_another_way_passes() {
    let run = |script| {
        Frames::record(
            ScriptSetup::default(),
            lesson_screen(&lessons::FIRST_LINE),
            script,
        )
    };
    let missed = run("enter 600 space 600 space 600 space 600");
    missed.last().shows("You cleared no lines").shows("×");
    // The O goes out of the way, the I fills one gap, and the L fills the other.
    let other_way = "enter 600 shift+right 200 space 200 up 200 right 200 right 200 space 200 \
                     up 200 left 200 left 200 space 200";
    run(other_way).last().shows("You did it in").shows("★☆☆");
}

#[test]
fn the_keys_of_a_t_spin_are_on_screen_in_any_window() {
    for (width, height) in [(160, 48), (80, 24), (60, 20), (30, 13)] {
        let frames = Frames::record(
            sized(width, height),
            lesson_screen(&lessons::T_SPIN),
            "enter 1",
        );
        frames.last().shows("↓").shows("↑").shows("Space");
    }
}

#[test]
fn no_lesson_is_locked_and_the_list_moves_on_after_a_pass() {
    let course = |context: &mut Context, _: &mut Services| CourseScreen::new(context);
    let run = |script: &str| Frames::record(ScriptSetup::default(), course, script);
    run("end enter 1").last().shows("14. YOUR FIRST OPENER");
    let keys = winning_keys(&lessons::FIRST_LINE, Stage::Copy);
    run(&format!("enter 600 enter 600 {keys} esc 600"))
        .last()
        .shows("★☆☆")
        .shows("› 2 Keep");
}

#[test]
fn the_result_card_offers_one_lesson_until_it_is_passed() {
    let lose = format!("{} 1000", "space ".repeat(14));
    let run = |script: &str| Frames::marathon(&format!("{lose} left 1000 {script}"));
    run("").last().shows("You didn't clear a line.");
    run("l 1").last().shows("1. CLEAR YOUR FIRST LINE");
    let keys = winning_keys(&lessons::FIRST_LINE, Stage::Copy);
    run(&format!("l 600 enter 600 {keys} esc 600"))
        .last()
        .shows("GAME OVER")
        .lacks("lesson");
}

#[test]
fn the_keys_light_up_in_a_demonstration_in_any_window() {
    for (width, height) in [(160, 48), (80, 24), (54, 24), (40, 16), (30, 13)] {
        let lesson = lesson_screen(&lessons::FIRST_LINE);
        let frames = Frames::record(sized(width, height), lesson, "1600");
        frames
            .last()
            .shows("Space")
            .shows("↓")
            .shows("moves it left");
    }
}

#[test]
fn the_guide_gives_plain_taps_in_any_window_until_the_lesson_on_saving_keys() {
    let guide = |lesson, width, keys| {
        let script = format!("enter 600 {keys} 600");
        Frames::record(sized(width, 30), lesson_screen(lesson), &script)
    };
    for width in [40, 80] {
        let second_piece = guide(&lessons::FIRST_LINE, width, "left 200 left 200 space");
        second_piece.last().shows("Press ↑, →, →, Space");
        guide(&lessons::FEWER_KEYS, width, "")
            .last()
            .shows("Press long ←");
    }
}

#[test]
fn a_lessons_game_starts_with_the_pieces_on_show_and_has_others_after_a_restart() {
    let previews = |keys: &str| {
        let script = format!("n n n 600 {keys} 1");
        let mut pieces = Vec::new();
        let lesson = lesson_screen(&lessons::QUADS);
        script::run(ScriptSetup::default(), lesson, &script, |app, _| {
            if let Some(Screen::Lesson(screen)) = app.screen()
                && let LessonState::Briefing(game) | LessonState::Trying(game) = &screen.state
            {
                pieces = game.session.state().previews().collect();
            }
        });
        pieces
    };
    assert_eq!(previews(""), previews("enter"));
    assert_ne!(previews("enter"), previews("enter 600 r"));
}

/// The last screen after these keys in a lesson's first try.
fn first_try(lesson: &'static Lesson, keys: &str) -> Frames {
    let script = format!("enter 600 {} 900", keys.replace(' ', " 200 "));
    Frames::record(sized(200, 50), lesson_screen(lesson), &script)
}

#[test]
fn a_miss_names_the_key_for_the_technique_that_was_left_out() {
    for (lesson, keys, advice) in [
        (&lessons::HOLD, "space space", "Try holding the S"),
        (
            &lessons::HOLD,
            "c left left left space space",
            "The S was in HOLD",
        ),
        (&lessons::SLIDE, "right space space", "Lower the L with ↓"),
        (&lessons::T_SPIN, "up space", "Lower the T with ↓"),
        (&lessons::BACK_TO_BACK, "space space", "Lower the T with ↓"),
    ] {
        first_try(lesson, keys).last().shows(advice);
    }
}

#[test]
fn the_game_about_saving_keys_counts_the_pieces_that_wasted_some() {
    first_try(&lessons::FEWER_KEYS, "n n enter 3100 left right space")
        .last()
        .shows("WASTED")
        .shows("1/4");
}

#[test]
fn the_whole_opener_is_outlined_before_its_game_and_the_course_ends_with_a_next_step() {
    let shaded = |keys| {
        let frames = first_try(&lessons::OPENER, keys);
        frames.last().text.matches([':', '░']).count()
    };
    assert!(shaded("n n") > 2 * shaded("n"));
    first_try(&lessons::OPENER, "n n n 3000")
        .last()
        .shows("Practice › Train");
}

#[test]
fn a_narrow_window_has_the_advice_after_a_miss_if_its_well_is_tall() {
    let lesson = lesson_screen(&lessons::T_SPIN);
    Frames::record(sized(50, 24), lesson, "enter 600 up 200 space 900")
        .last()
        .shows("Lower the T with ↓");
}
