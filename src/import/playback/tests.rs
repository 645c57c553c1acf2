//! The same timed keys must give the same game, whether they are played live or imported.

use serde_json::{Value, json};

use super::*;
use crate::engine::Route;
use crate::formats::time::Timestamp;
use crate::game::{Mode, RuleSet, RuleSetName, Shuffle, Timing};
use crate::import::json::Json;
use crate::import::sample::{DATE, key_name, league_options, read_options, tidy_placements};
use crate::rng::SeededRng;
use crate::timing::{GameSession, Handling, HandlingTime, History};

/// A key that is tapped, or an attack that comes, at the start of a frame.
type Cue = (u32, Event);

/// A game under the rules that `--rules tetrio` gives, with the pieces of a replay.
fn live_session(seed: u64, timing: Timing) -> GameSession {
    let mut setup = Setup::new(Mode::Versus, seed).under(RuleSetName::Tetrio);
    setup.custom.rule_set = setup.custom.rule_set.map(|set| RuleSet {
        shuffle: Shuffle::Tetrio,
        timing,
        ..set
    });
    let mut session = GameSession::new(GameState::new(&setup));
    session.set_handling(Handling {
        hard_drop_guard: HandlingTime::millis(0),
        ..Handling::default()
    });
    session.start(0);
    session
}

fn play_cue(session: &mut GameSession, (frame, event): Cue) {
    let now = frames_to_millis(frame);
    if let Event::Attack(_) = event {
        session.apply(event, now);
    } else {
        session.key_down(event, now);
        session.key_up(event, now);
    }
}

fn live(seed: u64, timing: Timing, cues: &[Cue], end: u32) -> History {
    let mut session = live_session(seed, timing);
    for &cue in cues {
        play_cue(&mut session, cue);
    }
    session.advance(frames_to_millis(end));
    History::clone(session.history())
}

fn imported(seed: u64, cues: &[Cue], end: u32) -> History {
    let entries = |&(frame, event): &Cue| match event {
        Event::Attack(rows) => ["interaction", "interaction_confirm"].map(|kind| {
            let attack = json!({ "type": "garbage", "amt": rows, "gameid": 2, "cid": frame });
            json!({ "frame": frame, "type": "ige", "data": { "type": kind, "data": attack } })
        }),
        _ => ["keydown", "keyup"].map(|kind| {
            let key = json!({ "key": key_name(event), "subframe": 0 });
            json!({ "frame": frame, "type": kind, "data": key })
        }),
    };
    let events = Value::from_iter(cues.iter().flat_map(entries)).to_string();
    let mut options = league_options(seed);
    options["handling"]["safelock"] = false.into();
    let options = read_options(&options);
    let date = Timestamp::from_rfc3339(DATE).unwrap();
    let mut playback = FrameRunner::new(options.setup(date).unwrap(), &options);
    let inputs = read_inputs(Json::parse(&events).unwrap());
    let mut inputs = inputs.map(Result::unwrap).peekable();
    for frame in 0..end {
        while let Some(timed) = inputs.next_if(|timed| timed.frame == frame) {
            playback.take(&timed.input);
        }
        playback.finish_frame();
    }
    History::from_events(GameState::new(&playback.setup), &playback.events)
}

/// Every event with its time. Live play also reports overtime each second, for the screen to show,
/// and records a hold that was refused.
fn moves(history: &History) -> Vec<TimedEvent> {
    let mut events = history.events().to_vec();
    events.retain(|timed| !matches!(timed.event, Event::Overtime(_) | Event::Hold));
    events
}

#[track_caller]
fn assert_same_game(seed: u64, cues: &[Cue], end: u32) -> History {
    let (live, imported) = (
        live(seed, Timing::Tetrio, cues, end),
        imported(seed, cues, end),
    );
    let pairs = moves(&live).into_iter().zip(moves(&imported));
    for (index, (live, imported)) in pairs.enumerate() {
        assert_eq!(live, imported, "event {index} of game {seed}");
    }
    let after_locks = |history: &History| -> Vec<_> {
        let games = history.after_each_lock();
        games
            .map(|game| (game.time, game.state.attack(), game.state.overtime()))
            .collect()
    };
    assert_eq!(after_locks(&live), after_locks(&imported), "game {seed}");
    assert_eq!(live.state().board(), imported.state().board());
    live
}

#[test]
fn random_keys_give_the_same_game() {
    use Event::*;
    let mut timed_locks = 0;
    for seed in 1..=12 {
        let mut rng = SeededRng::new(seed);
        // Fast hands use up their lock resets, and slow ones let the lock delay run out.
        let longest_gap = [2, 6, 25, 70][seed as usize % 4];
        let mut cues = Vec::new();
        let mut frame = 0;
        while frame < 5_000 {
            frame += 1 + rng.below(longest_gap) as u32;
            cues.push(match rng.below(200) {
                0 => (frame, Hold),
                1 if longest_gap > 2 => (frame, Attack(2)),
                _ => (
                    frame,
                    rng.pick(&[Left, Right, Clockwise, Anticlockwise, Flip]),
                ),
            });
        }
        let game = assert_same_game(seed, &cues, frame + 1);
        timed_locks += game.pieces();

        let with_old_timing = live(seed, Timing::Standard, &cues, frame + 1);
        assert_ne!(with_old_timing.state().board(), game.state().board());
    }
    assert!(timed_locks > 50, "{timed_locks}");
}

#[test]
fn a_long_round_stays_the_same_as_gravity_grows_and_overtime_begins() {
    let mut session = live_session(7, Timing::Tetrio);
    let mut cues = Vec::new();
    let mut frame = 0;
    while frame < 210 * FRAMES_PER_SECOND {
        let state = session.state();
        let choices = tidy_placements(state);
        let routes = choices.iter().filter_map(|&to| Route::to(to, state));
        let keys = routes
            .map(|route| route.events().collect::<Vec<_>>())
            .find(|keys| !keys.contains(&Event::Down))
            .unwrap();
        let pieces = state.pieces();
        for event in keys {
            // Late in the round, the piece falls and locks before the drop comes.
            frame += if event == Event::Drop { 110 } else { 0 };
            let now = frames_to_millis(frame);
            while session.state().pieces() == pieces
                && let Some(due) = session.deadline().filter(|&due| due <= now)
            {
                session.advance(due);
            }
            if session.state().pieces() > pieces {
                frame = (session.game().locked_at * 60).div_ceil(1000) as u32;
                break;
            }
            cues.push((frame, event));
            play_cue(&mut session, (frame, event));
        }
    }
    let game = assert_same_game(7, &cues, frame + 1);
    assert!(game.state().overtime() > 0);
    assert!(game.events().iter().any(|timed| timed.event == Event::Lock));
    assert_eq!(game.at_start_of(10).tick_interval(), Some(833));
    assert!(game.latest().tick_interval() < Some(52));
}

#[test]
fn the_fifteenth_move_locks_a_resting_piece() {
    // The first piece, an O, enters the last row in frame 1,002 and would lock 31 frames later.
    let lock_frame = |taps: u32| {
        let wiggle = |tap| (1_005 + tap, [Event::Left, Event::Right][tap as usize % 2]);
        let cues: Vec<_> = (0..taps).map(wiggle).collect();
        let game = assert_same_game(1, &cues, 1_100);
        (game.latest().locked_at * 60).div_ceil(1000)
    };
    assert_eq!([0, 14, 15].map(lock_frame), [1_033, 1_049, 1_020]);
}
