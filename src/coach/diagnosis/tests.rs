//! The counts of made-up games, and the focus that a gap gives.

use super::counts::Count;
use super::*;
use crate::coach::PieceReview;
use crate::game::Event::{self, Attack, Clockwise, Drop, Left, Right};
use crate::game::tests::{setup, stack};
use crate::game::{GameState, Status};
use crate::timing::TimedEvent;

/// A round with an event every so many milliseconds.
fn round(board: &str, queue: &str, events: &[Event], interval: u64) -> History {
    let timed = (1..)
        .zip(events)
        .map(|(count, &event)| TimedEvent::new(count * interval, event));
    History::of(
        GameState::new(&setup(Mode::Versus, board, queue)),
        &timed.collect::<Vec<_>>(),
    )
}

fn count(skill: Skill, game: &History) -> (f64, f64) {
    let Count { events, chances } = Counts::of(game, Mode::Versus, &CancelToken::new())[skill];
    (events, chances)
}

fn diagnose(game: &History, mode: Mode, times: usize) -> Diagnosis {
    let facts = &GameFacts::of(game, Status::Playing, None);
    let games = vec![
        Played {
            history: game,
            mode,
            facts
        };
        times
    ];
    Diagnosis::of(&games, &Reference::PUBLIC, &CancelToken::new())
}

#[test]
fn a_quad_of_garbage_counts_as_digging_and_as_cancelling_but_not_as_built_attack() {
    let game = round(
        &stack("GGGGG.GGGG", 5),
        "I",
        &[Attack(6), Clockwise, Drop],
        500,
    );
    assert_eq!(count(Skill::Digging, &game), (4.0, 1.0));
    assert_eq!(count(Skill::Defence, &game), (1.0, 1.0));
    assert_eq!(count(Skill::Attack, &game), (0.0, 0.0));
    assert_eq!(count(Skill::Pace, &game), (1.0, 1.5));

    let missed = |queue| {
        count(
            Skill::Defence,
            &round(&stack("GGGGG.GGGG", 5), queue, &[Attack(6), Drop], 500),
        )
    };
    assert_eq!([missed("IO"), missed("OO")], [(0.0, 1.0), (0.0, 0.0)]);

    let built = round(&stack("JJJJJ.JJJJ", 5), "I", &[Clockwise, Drop], 500);
    assert_eq!(count(Skill::Attack, &built), (4.0, 4.0));
}

#[test]
fn a_hole_is_needless_unless_a_piece_is_soon_tucked_into_it() {
    let roof = [Left, Left, Left, Drop];
    let board = "JJ........";
    assert_eq!(
        count(Skill::Stacking, &round(board, "II", &roof, 100)),
        (1.0, 1.0)
    );
    let tuck = [
        &roof[..],
        &[Right; 3],
        &[Event::Down; 22],
        &[Left; 4],
        &[Drop],
    ]
    .concat();
    assert_eq!(
        count(Skill::Stacking, &round(board, "II", &tuck, 100)),
        (0.0, 2.0)
    );
}

/// Five O pieces that clear two lines, with no wasted key.
fn clean_round(interval: u64) -> History {
    let mut events = Vec::new();
    for (event, times) in [(Left, 4), (Left, 2), (Left, 0), (Right, 2), (Right, 4)] {
        events.extend(vec![event; times].into_iter().chain([Drop]));
    }
    round("", "OOOOO", &events, interval)
}

#[test]
fn too_little_play_gives_no_focus_and_says_so() {
    let diagnosis = diagnose(&clean_round(100), Mode::Versus, 29);
    assert!(diagnosis.focus().is_none() && !diagnosis.skills.is_empty());
    assert_eq!(
        diagnosis.to_string(),
        "Too little play to tell: 145 pieces of the 150 needed."
    );
}

#[test]
fn the_focus_is_the_widest_gap_and_its_example_shows_that_very_thing() {
    let slow = clean_round(10_000);
    let diagnosis = diagnose(&slow, Mode::Versus, 30);
    assert!(
        diagnosis
            .to_string()
            .starts_with("Pace. You place 0.03 pieces a second; "),
        "{diagnosis}"
    );
    let review = (0..5)
        .filter_map(|piece| PieceReview::of(&slow, piece))
        .collect();
    let examples = diagnosis.examples([(Mode::Versus, &slow, &review)].into_iter());
    assert_eq!(
        (examples[0].piece, &*examples[0].words),
        (3, "takes 30.0 s over one piece")
    );

    let holed = round("", "SSSSS", &[Drop; 5], 300);
    assert_eq!(
        diagnose(&holed, Mode::Versus, 30).focus().unwrap().skill,
        Skill::Stacking
    );
}

#[test]
fn a_solo_game_is_measured_only_in_what_its_mode_calls_for() {
    let skills = |mode| {
        let game = History::of(
            GameState::new(&setup(mode, "", "O")),
            &[TimedEvent::new(500, Drop)],
        );
        let mut skills: Vec<_> = diagnose(&game, mode, 1)
            .skills
            .iter()
            .map(|one| one.skill)
            .collect();
        skills.sort();
        skills
    };
    assert_eq!(
        skills(Mode::Sprint),
        [Skill::Pace, Skill::Stacking, Skill::Finesse]
    );
    assert_eq!(skills(Mode::Zen), [Skill::Stacking, Skill::Finesse]);
}

#[test]
fn the_walls_of_combo_are_no_garbage_to_dig_or_to_die_of() {
    let mut game = History::new(GameState::new(&setup(Mode::Combo, "", "IO")));
    while !game.state().status().is_over() {
        game.push(TimedEvent::new(500, Drop));
    }
    let counts = Counts::of(&game, Mode::Combo, &CancelToken::new());
    assert_eq!(counts[Skill::Digging].chances, 0.0);
    let facts = GameFacts::of(&game, Status::Lost, None);
    assert!(facts.death(&Review::default()).is_none());
}

#[test]
fn a_few_pieces_of_a_round_do_not_hide_many_solo_games() {
    let history = &clean_round(500);
    let facts = &GameFacts::of(history, Status::Playing, None);
    let played = |mode| Played {
        history,
        mode,
        facts,
    };
    let mut games = vec![played(Mode::Sprint); 30];
    games.push(played(Mode::Versus));
    let diagnosis = Diagnosis::of(&games, &Reference::PUBLIC, &CancelToken::new());
    assert!(diagnosis.focus().is_some(), "{diagnosis}");
}

#[test]
fn a_skill_with_no_events_shows_what_really_happened() {
    let game = round("GGGGGGGGG.", "OO", &[Drop], 300);
    let diagnosis = diagnose(&game, Mode::Versus, 150);
    let value = |skill| {
        let standing = diagnosis.skills.iter().find(|one| one.skill == skill);
        standing.unwrap().value
    };
    assert_eq!(value(Skill::Digging), None);
    assert_eq!(value(Skill::Stacking), Some(0.0));
    assert_eq!(value(Skill::Finesse), Some(0.0));
    let text = diagnosis.to_string();
    assert!(
        text.starts_with("Downstacking. You dug no garbage; "),
        "{text}"
    );
}
