//! Summaries of made-up games and reviews, so that none depends on the engine's figures.

use super::*;
use crate::coach::{Finding, Habit, Judgement, PieceReview, Reason};
use crate::engine::placements;
use crate::game::tests::setup;
use crate::game::{Event, GameState, Millis, Mode};
use crate::names::Named;
use crate::timing::TimedEvent;

/// A game of O pieces, in which each event comes after its delay.
fn game(mode: Mode, events: impl IntoIterator<Item = (Millis, Event)>) -> History {
    let mut history = History::new(GameState::new(&setup(mode, "", &"O".repeat(60))));
    for (delay, event) in events {
        if !history.state().status().is_over() {
            history.push(TimedEvent::new(history.latest().time + delay, event));
        }
    }
    history
}

fn lost_game(events: &[Event]) -> GameFacts {
    let history = game(Mode::Versus, events.iter().map(|&event| (1_000, event)));
    GameFacts::new(&history, Status::Lost, None)
}

/// A review of 200 pieces, of which these have a habit and a loss. From piece 190 they are decisive.
fn review(criticised: &[(usize, &str, i32)]) -> Review {
    let played = placements(game(Mode::Versus, []).state())[0];
    let judge = |piece| {
        let mut judgement = Judgement::sound(played, Reason::Sound);
        if let Some(&(_, id, loss)) = criticised.iter().find(|one| one.0 == piece) {
            let habit = Habit::from_name(id).ok();
            let (own_line, line) = Default::default();
            (judgement.loss, judgement.reason) = (
                loss,
                Reason::Worse(Finding {
                    habit,
                    own_line,
                    line,
                }),
            );
        }
        PieceReview {
            piece,
            judgement,
            finesse: None,
            is_decisive: piece >= 190,
        }
    };
    (0..200).map(judge).collect()
}

#[test]
fn a_loss_is_blamed_on_the_commonest_decisive_habit_or_else_on_what_happened() {
    let drops = [Event::Drop; 12];
    let attacked = |rows| [&[Event::Drop, Event::Attack(rows)], &drops[..]].concat();
    let late = [
        (5, "pit", 3_000),
        (191, "hole", 500),
        (193, "hole", 600),
        (199, "tower", 3_000),
    ];
    for (events, criticised, cause, words) in [
        (
            drops.to_vec(),
            &late[..1],
            "a high stack",
            "The stack reached the top.",
        ),
        (
            attacked(12),
            &[],
            "a spike",
            "12 rows of garbage rose at the end.",
        ),
        (attacked(6), &[], "steady garbage", "6 rows"),
        (
            attacked(6),
            &late,
            "making holes",
            "was making holes, on piece 194.",
        ),
        (
            vec![Event::Drop, Event::Resign],
            &late,
            "giving up",
            "given up",
        ),
    ] {
        let (facts, review) = (&lost_game(&events), &review(criticised));
        let death = ReviewedGame { facts, review }.death().unwrap();
        assert_eq!(death.cause(), cause);
        assert!(death.to_string().contains(words), "{death}");
    }
}

#[test]
fn habits_add_up_over_games_and_only_a_clear_change_is_a_trend() {
    let mut facts = lost_game(&[Event::Drop; 12]);
    facts.figures.totals.pieces = 200;
    let mut first: Vec<_> = (0..12).map(|piece| (piece, "hole", 300)).collect();
    first.extend([(20, "pit", 3_000), (21, "pit", 500)]);
    let reviews = [
        review(&first),
        review(&[(30, "hole", 900), (31, "pit", 200)]),
    ];
    let games = reviews.each_ref().map(|review| ReviewedGame {
        facts: &facts,
        review,
    });
    let summary = GamesSummary::new(&games);

    let habits = summary.habits.iter().map(|count| {
        let Occurrence { game, piece, .. } = count.cases[0];
        (
            count.habit.id,
            count.rate,
            (game, piece),
            count.trend.unwrap().direction(),
        )
    });
    let expected = [
        ("hole", 3.25, (1, 30), "falling"),
        ("pit", 0.75, (0, 20), "steady"),
    ];
    assert_eq!(habits.collect::<Vec<_>>(), expected);
    assert_eq!(summary.focus().unwrap().habit.id, "hole");
}

#[test]
fn stronger_players_are_only_quoted_if_they_do_it_less() {
    let mut facts = lost_game(&[Event::Drop; 12]);
    facts.figures.totals.pieces = 200;
    let advice = |cases| {
        let review = review(&Vec::from_iter(
            (0..cases).map(|piece| (piece, "hole", 300)),
        ));
        GamesSummary::new(&[ReviewedGame {
            facts: &facts,
            review: &review,
        }])
        .advice()
        .unwrap()
    };
    assert!(advice(40).contains("20.0 times in 100 pieces, while players a step stronger"));
    assert!(!advice(1).contains("stronger"));
}

#[test]
fn blunders_cost_more_than_inaccuracies_but_one_top_out_is_no_habit() {
    let mut criticised = vec![(0, "tower", 3_000), (1, "pit", 900), (2, "pit", 900)];
    criticised.extend((10..15).map(|piece| (piece, "hole", 250)));
    let counts = habit_counts([&review(&criticised)]);
    let ids = Vec::from_iter(counts.iter().map(|count| count.habit.id));
    assert_eq!(ids, ["pit", "hole", "tower"]);
}

#[test]
fn the_focus_passes_over_a_habit_that_stronger_players_have_as_often() {
    let mut facts = lost_game(&[Event::Drop; 12]);
    facts.figures.totals.pieces = 200;
    let mut criticised = Vec::from_iter((0..3).map(|piece| (piece, "buried-hole", 900)));
    criticised.extend((10..16).map(|piece| (piece, "pit", 250)));
    let (facts, review) = (&facts, &review(&criticised));
    let summary = GamesSummary::new(&[ReviewedGame { facts, review }]);
    assert_eq!(summary.habits[0].habit.id, "buried-hole");
    assert_eq!(summary.focus().unwrap().habit.id, "pit");
}

#[test]
fn the_point_about_speed_names_where_the_time_goes_and_ignores_a_stall() {
    let point = |delay_of: fn(usize) -> Millis| {
        // Five O pieces clear two lines.
        let piece = |number: usize| {
            let shifts = [Event::Left; 4]
                .into_iter()
                .chain(vec![Event::Right; 2 * (number % 5)]);
            shifts
                .map(|event| (0, event))
                .chain([(delay_of(number), Event::Drop)])
        };
        let history = game(Mode::Zen, (0..60).flat_map(piece));
        SpeedAdvice::new(&PieceTimes::new(&history), FinesseTotals::default())
    };
    let slow = point(|number| if number % 5 == 0 { 1_500 } else { 500 }).unwrap();
    assert!(
        slow.to_string()
            .starts_with("You take 1.50 s on the piece after a clear, and 0.50 s")
    );
    assert_eq!(
        point(|number| if number == 10 { 60_000 } else { 500 }),
        None
    );
}

#[test]
fn no_games_have_a_summary_too() {
    let summary = GamesSummary::new(&[]);
    assert_eq!((summary.accuracy, summary.advice()), (None, None));
}
