//! Live drills: their targets, their garbage and how their levels move.

use super::*;
use crate::coach::Moment;
use crate::game::{Event, GameState, Millis, Mode, RuleSetName, Setup};
use crate::names::Named;
use crate::timing::{History, TimedEvent};

/// A zen game, which cannot be lost, whose pieces are dropped after these times.
fn dropped_after(times: impl IntoIterator<Item = Millis>) -> History {
    let mut history = History::new(GameState::new(&Setup::new(Mode::Zen, 1)));
    for time in times {
        history.push(TimedEvent::new(history.latest().time + time, Event::Drop));
    }
    history
}

fn league_player() -> Baseline {
    Baseline {
        pace: 1.6,
        attack_per_piece: 0.5,
        incoming: 0.8,
        is_league: true,
        ..Baseline::default()
    }
}

#[test]
fn a_pace_target_is_above_the_real_pace_at_every_level_whatever_the_stalls() {
    let with_stalls = dropped_after([[500; 10], [20_000; 10], [500; 10], [500; 10]].concat());
    // Somebody has left the keyboard, for more pieces than they ever played.
    let mut idle = History::new(GameState::new(&Setup::new(Mode::Zen, 1)));
    for second in 1..1_200 {
        for event in [Event::Tick, Event::Lock] {
            idle.push(TimedEvent::new(second * 1000, event));
        }
    }
    assert!(idle.pieces() > with_stalls.pieces());
    let baseline = Baseline::new(&[(&with_stalls, false), (&idle, false)]);
    assert_eq!(baseline.pace, 2.0);
    for drill in [LiveDrill::Pace, LiveDrill::Tempo] {
        for level in 0..40 {
            let challenge = Challenge::new(drill, level, baseline.clone());
            assert!(challenge.target_pace().unwrap() > 2.0);
        }
    }
}

#[test]
fn garbage_comes_at_the_rate_and_in_the_sizes_of_the_players_matches() {
    let mut round = dropped_after([500; 30]);
    for _ in 0..5 {
        round.push(TimedEvent::new(15_000, Event::Attack(3)));
    }
    let baseline = Baseline::new(&[(&round, true)]);
    assert_eq!(baseline.incoming, 1.0);
    let challenge = Challenge::new(LiveDrill::Pressure, START_LEVEL, baseline);
    let attacks = challenge.exercise(RuleSetName::Tetrio, 1).attacks;
    assert!(
        attacks
            .iter()
            .all(|attack| attack.event == Event::Attack(3))
    );
    assert!((20..28).contains(&attacks.len()), "{}", attacks.len());
}

#[test]
fn every_drill_has_gravity_and_a_clock_and_only_league_drills_have_attacks() {
    for &drill in LiveDrill::ALL {
        let challenge = Challenge::new(drill, START_LEVEL, league_player());
        let exercise = challenge.exercise(RuleSetName::Tetrio, 1);
        assert!((60_000..=120_000).contains(&exercise.time_limit().unwrap()));
        assert!(exercise.start.tick_interval().is_some(), "{drill}");
        assert_eq!(exercise.attacks.is_empty(), !drill.is_for_league());
        let height = exercise.start.state.board().height();
        assert_eq!(height >= 9, drill.measure() == Measure::Dug, "{drill}");
    }
    for &habit in Habit::ALL {
        assert!(!LiveDrill::for_habit(habit, false).is_for_league());
    }
}

#[test]
fn a_drill_gets_harder_after_a_pass_and_easier_after_a_bad_run() {
    for &drill in LiveDrill::ALL {
        let at = |level| Challenge::new(drill, level, league_player());
        let (challenge, target) = (at(START_LEVEL), at(START_LEVEL).target());
        assert!(
            at(challenge.next_level(Some(target))).target() > target,
            "{drill}"
        );
        assert!(challenge.next_level(Some(target / 2)) < START_LEVEL);
        assert!(challenge.next_level(None) < START_LEVEL);
        assert!(at(0).target() < target, "{drill}");
        assert_eq!(at(0).next_level(None), 0);
    }
}

#[test]
fn speed_alone_earns_nothing() {
    let steps = Moment::steps(&dropped_after([100; 8]), 0, 8);
    let score = |drill| Challenge::new(drill, START_LEVEL, league_player()).score(&steps);
    assert_eq!(score(LiveDrill::Tempo), 0);
    let tidy = Baseline {
        holes_per_piece: 0.0,
        ..league_player()
    };
    let holes = Challenge::holes(&steps);
    assert!(holes > 0);
    assert_eq!(
        Challenge::new(LiveDrill::Pace, 0, tidy).score(&steps),
        8 - holes
    );
}

#[test]
fn a_few_lucky_rows_barely_move_the_usual_rate_of_digging() {
    let mut setup = Setup::new(Mode::Zen, 1);
    setup.board = "GGGG..GGGG/GGGG..GGGG".parse().unwrap();
    setup.queue = vec![crate::game::Tetromino::O];
    let mut game = History::new(GameState::new(&setup));
    for second in 1..=30 {
        game.push(TimedEvent::new(1_000 * second, Event::Drop));
    }
    assert!(game.figures().pieces_per_row_dug().unwrap() < 1.0);
    assert!(Baseline::new(&[(&game, false)]).pieces_per_row_dug > 5.0);
}
