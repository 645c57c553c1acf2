//! Every lesson can be solved, and none solves itself.

use std::collections::HashSet;

use super::*;
use crate::coach::exercise::steps_of;
use crate::formats::profile::ProfileChange;
use crate::formats::progress::Update;
use crate::game::{Event, GameState, Mode, Setup, update};
use crate::timing::{History, TimedEvent};

fn every_exercise() -> impl Iterator<Item = (String, Exercise)> {
    Lesson::ALL.iter().flat_map(|lesson| {
        let stages = [Stage::Copy, Stage::Solve, Stage::Play];
        stages.map(|stage| (format!("{} {stage}", lesson.id), lesson.exercise(stage)))
    })
}

#[test]
fn every_solution_meets_its_goal_through_update_with_its_last_move() {
    for (name, exercise) in every_exercise() {
        let solved = exercise.solved().expect(&name);
        let events = solved.events().iter().map(|timed| timed.event);
        let end = events.fold(exercise.start.state.clone(), update);
        assert_eq!(&end, solved.state(), "{name}");
        assert_eq!(exercise.verdict(&solved), Some(Ok(())), "{name}");
        let steps = steps_of(&solved);
        let all_but_last = &steps[..steps.len() - 1];
        assert_eq!(exercise.goal.verdict(all_but_last), None, "{name}");
    }
}

#[test]
fn dropping_every_piece_where_it_appears_passes_nothing_and_is_told_why() {
    for (name, exercise) in every_exercise() {
        let mut history = History::starting_at(exercise.start.clone());
        while exercise.verdict(&history).is_none() {
            history.push(TimedEvent::new(0, Event::Drop));
        }
        let miss = exercise.verdict(&history).unwrap().expect_err(&name);
        assert!(miss.text.ends_with('.'), "{name}: {}", miss.text);
        assert!(!miss.marks.is_empty(), "{name}: {}", miss.text);
    }
}

#[test]
fn a_game_suggests_its_most_basic_lesson_that_is_not_passed() {
    // Spreading the pieces out makes a game of more than twenty, in which no row fills.
    let moves = [&[Event::Left; 4][..], &[Event::Right; 5], &[]];
    let events = moves.iter().cycle().take(90);
    let events = events.flat_map(|moves| moves.iter().chain(&[Event::Drop]));
    let events: Vec<_> = events.map(|&event| TimedEvent::new(0, event)).collect();
    let game = History::from_events(GameState::new(&Setup::new(Mode::Marathon, 1)), &events);
    let mut profile = Profile::default();
    let mut offered = Vec::new();
    while let Some(Suggestion { lesson, .. }) = Suggestion::after_game(&game, &profile) {
        offered.push(lesson.id);
        let track = Track::Lesson(lesson.id);
        profile.apply(ProfileChange::Progressed(track, Update::Scored(1)));
    }
    assert_eq!(offered, ["first-line", "hold", "flat"]);
}

#[test]
fn a_game_for_clean_pieces_ends_as_soon_as_it_cannot_be_won() {
    let exercise = lessons::FLAT.exercise(Stage::Play);
    let mut history = History::starting_at(exercise.start.clone());
    while exercise.verdict(&history).is_none() {
        history.push(TimedEvent::new(0, Event::Drop));
    }
    let miss = exercise.verdict(&history).unwrap().unwrap_err();
    assert!(miss.text.starts_with("4 of your pieces"), "{}", miss.text);
}

#[test]
fn a_real_game_deals_other_pieces_each_time_and_the_opener_can_always_be_built() {
    for lesson in Lesson::ALL {
        let first_bag = |seed| lesson.fresh_game(seed).start.state.pieces_in_view(6);
        let orders: HashSet<_> = (0..20).map(first_bag).collect();
        assert!(orders.len() > 10, "{}", lesson.id);
    }
    let shape = lessons::OPENER.exercise(Stage::Play);
    let can_build = |state: &GameState| game::can_build(state, shape.solution());
    assert!((0..20).all(|seed| can_build(&lessons::OPENER.fresh_game(seed).start.state)));
    assert!(!can_build(&crate::game::tests::start("", "JTZSOLI")));
}

/// Plays a puzzle by these keys, and returns what the miss says and where it points.
fn miss_after(lesson: &Lesson, events: &[Event]) -> (String, Vec<(i32, i32)>) {
    let exercise = lesson.exercise(Stage::Copy);
    let events: Vec<_> = (events.iter().map(|&event| TimedEvent::new(0, event))).collect();
    let history = History::from_events(exercise.start.state.clone(), &events);
    let miss = exercise.verdict(&history).unwrap().unwrap_err();
    let mut marks: Vec<_> = miss.marks.iter().map(|cell| (cell.x, cell.y)).collect();
    marks.sort();
    (miss.text, marks)
}

#[test]
fn a_missed_t_spin_is_told_whether_the_turn_or_the_slot_was_missing() {
    let (text, marks) = miss_after(&lessons::T_SPIN, &[Event::Drop]);
    assert!(text.contains("didn't spin"), "{text}");
    assert_eq!(marks, [(3, 1), (4, 0), (4, 1), (5, 1)]);
    let (text, _) = miss_after(&lessons::T_SPIN_DOUBLE, &[Event::Drop; 3]);
    assert!(text.contains("no slot"), "{text}");
}

#[test]
fn a_slot_is_marked_only_while_it_is_whole() {
    let (_, marks) = miss_after(&lessons::T_SPIN, &[Event::Clockwise, Event::Drop]);
    assert_eq!(marks, []);
}

#[test]
fn a_missed_quad_points_at_every_gap_in_its_four_rows() {
    let (_, marks) = miss_after(
        &lessons::QUADS,
        &[
            &[Event::Left; 2],
            &[Event::Drop; 2],
            &[Event::Left; 2][..],
            &[Event::Clockwise, Event::Drop],
        ]
        .concat(),
    );
    assert_eq!(marks.iter().filter(|&&(x, _)| x == 9).count(), 4);
}

#[test]
fn a_lost_game_says_what_its_goal_needed() {
    for (lesson, words) in [
        (&lessons::SLIDE, "Lower a piece"),
        (&lessons::T_SPIN, "slot"),
        (&lessons::T_SPIN_DOUBLE, "slot"),
    ] {
        let mut exercise = lesson.exercise(Stage::Play);
        exercise.goal.pieces = 3;
        let drops = [TimedEvent::new(0, Event::Drop); 3];
        let history = History::from_events(exercise.start.state.clone(), &drops);
        let text = exercise.verdict(&history).unwrap().unwrap_err().text;
        assert!(text.contains(words), "{text}");
    }
}
