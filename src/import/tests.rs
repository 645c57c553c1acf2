//! The importer, on small made-up replays.

use serde_json::{Value, json};

use super::json::Json;
use super::sample::{self, DATE, Script, league_options, read_options};
use super::*;
use crate::engine::{Budget, Position, Weights, search};
use crate::formats::recording::{Recording, read_summary};
use crate::game::{Event, Mode, Status, Tetromino, Tile};
use crate::timing::History;

/// A seed whose first bag is OJILSTZ.
const SEED: u64 = 1;

fn key(frame: u32, subframe: f64, kind: &str, name: &str) -> Value {
    json!({ "frame": frame, "type": kind, "data": { "key": name, "subframe": subframe } })
}

fn down(frame: u32, name: &str) -> Value {
    key(frame, 0.0, "keydown", name)
}

fn up(frame: u32, name: &str) -> Value {
    key(frame, 0.0, "keyup", name)
}

/// An attack from player 2, announced and confirmed in one frame.
fn attack(frame: u32, fields: Value) -> [Value; 2] {
    let mut garbage = json!({ "type": "garbage", "gameid": 2, "cid": frame });
    merge(&mut garbage, fields);
    ["interaction", "interaction_confirm"].map(
        |kind| json!({ "frame": frame, "type": "ige", "data": { "type": kind, "data": garbage } }),
    )
}

fn merge(into: &mut Value, fields: Value) {
    for (name, value) in fields.as_object().unwrap() {
        into[name] = value.clone();
    }
}

/// A solo replay that lasts until the frame `end`, with these changes to the league's options.
fn solo(changes: Value, events: &[Value], end: u32) -> Value {
    let mut options = league_options(SEED);
    merge(&mut options, changes);
    let results = json!({ "gameoverreason": "topout", "stats": { "piecesplaced": 0, "lines": 0 } });
    json!({ "ts": DATE, "replay": { "frames": end, "events": events, "options": options, "results": results } })
}

/// The history of a replay from [`solo`], whatever its totals say.
fn played(changes: Value, events: &[Value], end: u32) -> History {
    let text = solo(changes, events, end).to_string();
    let file = ReplayFile::parse(&text).unwrap();
    let play = file.seats[0].play().unwrap();
    let options = Options::read(play.options, play.handling).unwrap();
    let playback = FrameRunner::new(options.setup(file.date).unwrap(), &options);
    let replayed = playback.run(&play).unwrap();
    History::from_events(GameState::new(&replayed.setup), &replayed.events)
}

fn times_of(history: &History, event: Event) -> Vec<Millis> {
    let matching = history.events().iter().filter(|timed| timed.event == event);
    matching.map(|timed| timed.at).collect()
}

fn garbage_rows(history: &History) -> usize {
    let blocks = history.state().board().blocks();
    blocks.filter(|&(_, tile)| tile == Tile::Garbage).count() / 9
}

fn header_of(text: &str) -> Header {
    import(text).unwrap().remove(0).file.unwrap().header
}

fn league_json() -> Value {
    serde_json::from_str(&sample::league()).unwrap()
}

fn causes(file: &Value) -> Vec<Option<String>> {
    let games = import(&file.to_string()).unwrap().into_iter();
    games
        .map(|game| game.file.err().map(|cause| cause.to_string()))
        .collect()
}

#[test]
fn each_side_of_each_round_is_a_file_with_both_boards() {
    let games = import(&sample::league()).unwrap();
    let listed: Vec<_> = games
        .iter()
        .map(|game| (game.round, game.player.as_str(), game.totals.pieces))
        .collect();
    assert_eq!(
        listed,
        [(1, "ada", 30), (1, "bo", 28), (2, "ada", 22), (2, "bo", 24)]
    );

    let [ada, bo, later] =
        [0, 1, 2].map(|index| Recording::read(&games[index].file.as_ref().unwrap().bytes).unwrap());
    assert!(matches!(&ada.header.game, Game::Round { opponent, .. } if opponent == "bo"));
    assert_eq!(ada.events[0], bo.events[1]);
    assert_eq!(ada.events[1], bo.events[0]);
    assert_eq!(
        [ada.summary().status, bo.summary().status],
        [Status::Won, Status::Lost]
    );
    assert!(ada.marks.has(Mark::Imported));
    assert_eq!(ada.header.started.rfc3339(), "2026-03-14T15:09:04Z");
    assert!(later.header.started > ada.header.started);
}

#[test]
fn the_keys_of_a_strong_game_give_the_board_that_its_moves_give() {
    let mut script = Script::new(league_options(99));
    for piece in 0..150 {
        if piece % 12 == 11 {
            script.receive(3);
        }
        let moves = search(
            &Position::from_state(&script.state),
            &Weights::ATTACK,
            Budget::positions(2_000),
        )
        .moves;
        assert!(moves.into_iter().any(|placement| script.place(placement)));
    }
    let expected = script.state.clone();
    assert!(expected.attack() > 50 && expected.rows_dug() > 10);

    let seat = json!({ "username": "ada", "replay": script.finish(true) });
    let text = json!({ "ts": DATE, "replay": { "rounds": [[seat]] } }).to_string();
    let recording =
        Recording::read(&import(&text).unwrap()[0].file.as_ref().unwrap().bytes).unwrap();
    let history = recording.history(recording.header.game.setup().unwrap(), Side::Home);
    assert_eq!(history.state().board(), expected.board());
}

#[test]
fn the_older_layout_gives_the_same_games() {
    let old_seat = |seat: &Value| {
        let replay = &seat["replay"];
        let mut options = replay["options"].clone();
        merge(
            &mut options,
            json!({ "username": seat["username"], "version": 18 }),
        );
        let mut events =
            vec![json!({ "frame": 0, "type": "full", "data": { "options": options } })];
        for mut event in replay["events"].as_array().unwrap().clone() {
            if event["type"] == "ige" {
                event["data"] = json!({ "type": "ige", "data": event["data"] });
            } else if event["type"] == "end" {
                let results = &replay["results"];
                event["data"] = json!({ "reason": results["gameoverreason"], "export": results });
            }
            events.push(event);
        }
        json!({ "frames": replay["frames"], "events": events })
    };
    let seats = &league_json()["replay"]["rounds"][0];
    let old =
        json!({ "ts": DATE, "data": [{ "replays": [old_seat(&seats[0]), old_seat(&seats[1])] }] });

    let new_games = import(&sample::league()).unwrap();
    let old_games = import(&old.to_string()).unwrap();
    assert_eq!(old_games.len(), 2);
    for (old, new) in old_games.iter().zip(&new_games) {
        assert_eq!((&old.player, old.totals), (&new.player, new.totals));
        assert!(old.file.is_ok());
    }
}

#[test]
fn pieces_come_from_tetrios_generator() {
    let first_bag = |changes| {
        let start = played(changes, &[], 0).after(0).state;
        let pieces = start
            .active_piece()
            .map(|piece| piece.kind())
            .into_iter()
            .chain(start.upcoming());
        pieces.take(7).map(|kind| kind.letter()).collect::<String>()
    };
    assert_eq!(first_bag(json!({})), "OJILSTZ");
    assert_eq!(first_bag(json!({ "no_szo": true })), "JILSTZO");
}

#[test]
fn a_held_direction_repeats_after_das_to_the_tenth_of_a_frame() {
    let handling = json!({ "handling": { "das": 6, "arr": 2 } });
    let moves_until = |frame, subframe| {
        let keys = [
            key(10, 0.5, "keydown", "moveLeft"),
            key(frame, subframe, "keyup", "moveLeft"),
        ];
        times_of(&played(handling.clone(), &keys, 30), Event::Left).len()
    };
    assert_eq!([moves_until(16, 0.4), moves_until(16, 0.5)], [1, 2]);
    assert_eq!([moves_until(18, 0.4), moves_until(18, 0.5)], [2, 3]);
}

#[test]
fn of_two_held_directions_the_later_wins_until_it_is_let_go() {
    let keys = [
        down(0, "moveLeft"),
        down(3, "moveRight"),
        up(20, "moveRight"),
        down(30, "hardDrop"),
    ];
    let history = played(json!({}), &keys, 31);
    assert_eq!(history.state().board().to_string(), "OO......../OO........");
    assert_eq!(times_of(&history, Event::Right).len(), 5);
}

#[test]
fn gravity_and_the_lock_delay_run_on_frames() {
    // At half a row a frame it has fallen 21 rows by the end of frame 40, and then rests for 31.
    let history = played(json!({ "g": 0.5 }), &[], 80);
    assert_eq!(times_of(&history, Event::Lock), [frames_to_millis(72)]);
}

#[test]
fn a_top_out_in_the_last_frame_counts_its_piece() {
    assert_eq!(played(json!({ "g": 0.5 }), &[], 71).pieces(), 1);
    assert_eq!(played(json!({ "g": 0.5 }), &[], 70).pieces(), 0);
}

#[test]
fn safelock_ignores_a_hard_drop_just_after_a_lock() {
    let pieces = |safelock, frame| {
        let changes = json!({ "g": 0.5, "handling": { "safelock": safelock } });
        played(changes, &[down(frame, "hardDrop")], 90).pieces()
    };
    assert_eq!(
        [pieces(true, 78), pieces(true, 79), pieces(false, 73)],
        [1, 2, 2]
    );
}

#[test]
fn a_rotation_key_that_is_down_acts_on_new_pieces_if_irs_says_so() {
    let rotations = |irs| {
        let keys = [down(0, "rotateCW"), down(5, "hardDrop")];
        times_of(
            &played(json!({ "handling": { "irs": irs } }), &keys, 9),
            Event::Clockwise,
        )
        .len()
    };
    assert_eq!([rotations("hold"), rotations("tap")], [2, 1]);
}

#[test]
fn garbage_rises_only_once_it_has_travelled() {
    let rows_after_drop_in = |frame| {
        let [announce, confirm] = attack(10, json!({ "amt": 3 }));
        garbage_rows(&played(
            json!({}),
            &[announce, confirm, down(frame, "hardDrop")],
            40,
        ))
    };
    assert_eq!([rows_after_drop_in(29), rows_after_drop_in(30)], [0, 3]);
}

#[test]
fn an_old_attack_brings_its_own_hole() {
    let [announce, confirm] = attack(0, json!({ "amt": 1, "column": 7 }));
    let history = played(json!({}), &[announce, confirm, down(30, "hardDrop")], 31);
    assert!(history.state().board().to_string().ends_with("/GGGGGGG.GG"));
}

#[test]
fn attacks_that_cross_on_the_network_cancel_unless_they_pass_through() {
    let rows_received = |passthrough: &str, acknowledged: u32| {
        let options = read_options(&json!({ "version": 19, "passthrough": passthrough }));
        let target = json!({ "frame": 0, "type": "ige", "data": { "type": "target", "data": { "targets": [2] } } });
        let [announce, _] = attack(1, json!({ "amt": 5, "ackiid": acknowledged }));
        let events = json!([target, announce]).to_string();
        let inputs = input::read_inputs(Json::parse(&events).unwrap());
        let inputs: Vec<_> = inputs.map(Result::unwrap).collect();
        let (input::ReplayInput::Targets(targets), input::ReplayInput::Announce(garbage)) =
            (&inputs[0].input, &inputs[1].input)
        else {
            panic!("not the inputs that were given");
        };
        let mut attacks = attacks::Attacks::new(&options);
        attacks.aim_at(targets);
        attacks.send(crate::game::Attack([0, 0, 0, 1, 2]));
        attacks.announce(garbage)
    };
    let crossed = |cancelled, left| [Event::CancelInFlight(cancelled), Event::Attack(left)];
    assert_eq!(rows_received("zero", 0), crossed(3, 2));
    assert_eq!(rows_received("zero", 1), crossed(2, 3));
    assert_eq!(rows_received("limited", 0), [Event::Attack(5)]);
    assert_eq!(rows_received("full", 0), []);
}

#[test]
fn a_game_that_differs_or_needs_another_rule_is_named_and_the_others_come_in() {
    let mut file = league_json();
    let rounds = &mut file["replay"]["rounds"];
    rounds[0][1]["replay"]["results"]["stats"]["lines"] = json!(9);
    rounds[1][0]["replay"]["options"]["boardwidth"] = json!(4);
    let causes = causes(&file);
    assert_eq!(causes[0], None);
    assert!(
        causes[1]
            .as_ref()
            .unwrap()
            .contains("8 lines, but the file says 9")
    );
    assert!(
        causes[2]
            .as_ref()
            .unwrap()
            .contains("a different board size (boardwidth: 4)")
    );
    assert_eq!(causes[3], None);

    // A board that does not match its totals is not stored as the opponent's either.
    let games = import(&file.to_string()).unwrap();
    assert!(matches!(
        games[0].file.as_ref().unwrap().header.game,
        Game::Solo(_)
    ));
}

#[test]
fn a_damaged_game_says_what_is_wrong() {
    let cause = |changes, events: &[Value]| causes(&solo(changes, events, 50)).remove(0).unwrap();
    assert!(
        cause(json!({ "g": "fast" }), &[])
            .contains(r#"option g is "fast", but should be a number"#)
    );
    assert!(cause(json!({ "nextcount": -1 }), &[]).contains("option nextcount is -1"));
    assert!(cause(json!({ "handling": { "das": [] } }), &[]).contains("option das is []"));
    assert!(cause(json!({ "seed": null }), &[]).contains("no seed"));
    assert!(cause(json!({ "version": 14 }), &[]).contains("version 14"));
    assert!(cause(json!({}), &[down(5, "hold"), down(4, "hold")]).contains("out of order"));
    assert!(cause(json!({}), &attack(0, json!({ "amt": 300 }))).contains("number of rows (300)"));
    assert!(
        cause(json!({}), &attack(0, json!({ "amt": 1, "column": 10 }))).contains("column (10)")
    );
    assert_eq!(cause(json!({}), &[]), "no piece was placed");
}

#[test]
fn absurd_options_neither_hang_nor_panic() {
    let keys = [
        down(0, "moveLeft"),
        down(0, "softDrop"),
        down(9, "rotateCW"),
        down(99, "hardDrop"),
    ];
    for number in [-1e300, -1.0, 0.0, 1e-300, 1e300] {
        let handling = json!({ "das": number, "arr": number, "dcd": number, "sdf": number });
        let changes = json!({ "g": number, "gincrease": number, "locktime": number, "garbagemultiplier": number, "handling": handling });
        assert!(played(changes, &keys, 5_000).state().status().is_over());
    }
}

#[test]
fn a_file_that_is_no_replay_is_refused_with_its_cause() {
    let league = sample::league();
    let error = |text: &str| import(text).unwrap_err();
    assert_eq!(error(" \n"), ImportError::Empty);
    assert_eq!(error(&league[..league.len() / 2]), ImportError::CutShort);
    assert!(matches!(error("<html>"), ImportError::NotJson(_)));
    for other in ["[]", "7", r#"{"data": [1]}"#, r#"{"replay": {}}"#] {
        assert_eq!(error(other), ImportError::OtherJson);
    }
    for no_rounds in [
        json!({ "ts": DATE, "replay": { "rounds": [] } }),
        json!({ "ts": DATE, "replay": { "rounds": [[], []] } }),
        json!({ "ts": DATE, "data": [] }),
    ] {
        assert_eq!(error(&no_rounds.to_string()), ImportError::NoRounds);
    }
    assert_eq!(error(&league.replace(DATE, "")), ImportError::NoDate);
    for (known, newer) in [
        (r#""version":19"#, r#""version":20"#),
        (r#""version":1}"#, r#""version":2}"#),
    ] {
        assert!(matches!(
            error(&league.replace(known, newer)),
            ImportError::Newer(_)
        ));
    }
    assert!(matches!(
        error(&solo(json!({}), &[], 216_001).to_string()),
        ImportError::TooLarge(_)
    ));
}

#[test]
fn a_name_stays_text_of_a_bounded_length() {
    let mut file = league_json();
    file["replay"]["rounds"][0][0]["username"] = json!(format!("\u{1b}[2J{}", "a".repeat(99)));
    let name = import(&file.to_string()).unwrap().remove(0).player;
    assert!(
        !name.contains('\u{1b}') && name.chars().count() <= 21,
        "{name:?}"
    );
}

#[test]
fn values_are_found_whatever_the_spacing_and_the_strings_hold() {
    let text = r#" { "a\"" : "x,\\" , "b" : [ 1 , { "c" : "]}:" } , [ ] ] , "\u0064" : 1e2 } "#;
    let [a, b, d, missing] = Json::parse(text).unwrap().pick(["a\"", "b", "d", "e"]);
    assert_eq!((&*a.text(), d.whole()), ("x,\\", Some(100_u8)));
    let items: Vec<_> = b.items().collect();
    assert_eq!((items.len(), &*items[1].get("c").text()), (3, "]}:"));
    assert!(missing.is_null() && items[2].is_empty() && a.items().next().is_none());

    let pretty = serde_json::to_string_pretty(&league_json()).unwrap();
    assert_eq!(header_of(&pretty), header_of(&sample::league()));
}

#[test]
fn the_last_digit_of_a_keys_time_can_decide_a_repeat() {
    // The key is down for 12 frames, which is just when its second repeat is due. Old versions of
    // TETR.IO write tenths with rounding errors like this rotation's, and the sum of the steps
    // depends on them.
    let moves = |subframe| {
        let keys = [
            key(0, 0.7, "keydown", "moveRight"),
            key(1, 0.3, "keyup", "hardDrop"),
            key(5, subframe, "keyup", "rotateCW"),
            key(11, 0.9, "keyup", "rotateCW"),
            key(12, 0.7, "keyup", "moveRight"),
        ];
        let handling = json!({ "handling": { "das": 10, "arr": 2 } });
        times_of(&played(handling, &keys, 20), Event::Right).len()
    };
    assert_eq!(moves(0.100_000_000_000_000_09), 3);
}

#[test]
fn a_switch_and_a_number_stand_for_each_other_in_any_option() {
    let with = |fields: &str| {
        let options = format!(r#"{fields},"hasgarbage""#);
        header_of(&sample::league().replace(r#""hasgarbage""#, &options))
    };
    let loose = r#""garbagephase":false,"garbagequeue":0,"are":0.0,"stock":"0","map":false,
        "garbageholesize":true,"gincrease":false,"clutch":1,"garbagespeed":"20","levels":0"#;
    assert_eq!(with(loose), header_of(&sample::league()));
    let hold = |header: Header| header.game.setup().unwrap().rules().hold;
    assert!(!hold(header_of(&one_drop("display_hold", json!(0)))));
}

/// A replay of one hard drop, with one more option.
fn one_drop(option: &str, value: Value) -> String {
    let mut file = solo(json!({ option: value }), &[down(1, "hardDrop")], 5);
    file["replay"]["results"]["stats"]["piecesplaced"] = json!(1);
    file.to_string()
}

#[test]
fn what_the_player_could_not_see_is_stored_with_the_game() {
    let stored = |option, value| {
        let games = import(&one_drop(option, json!(value))).unwrap();
        let bytes = &games[0].file.as_ref().unwrap().bytes;
        let header = Recording::read(bytes).unwrap().header;
        header.game.setup().unwrap().clone()
    };
    let no_next = stored("display_next", false);
    // The coach sees the active piece alone.
    assert_eq!(
        Position::from_state(&GameState::new(&no_next)).queue,
        [Tetromino::O]
    );
    assert!(!stored("display_shadow", false).rules().ghost);
    for option in ["invisible", "master_invisible"] {
        assert!(stored(option, true).custom.invisible);
    }
}

#[test]
fn an_option_that_is_not_followed_is_named_if_the_game_goes_astray() {
    assert!(
        import(&one_drop("novelty", json!(3))).unwrap()[0]
            .file
            .is_ok()
    );
    let cause = |changes| causes(&solo(changes, &[down(1, "hardDrop")], 5)).remove(0);
    assert!(
        cause(json!({ "novelty": 3 }))
            .unwrap()
            .ends_with("its option novelty: 3")
    );
    let harmless = json!({ "novelty": false, "slot_bar1": "impending", "song": "a" });
    assert!(cause(harmless).unwrap().ends_with("the file says 0"));
    assert!(
        cause(json!({ "void_holes": 2 }))
            .unwrap()
            .contains("(void_holes: 2)")
    );
}

#[test]
fn a_rooms_handling_overrides_the_players() {
    let moves = |is_enforced| {
        let changes = json!({ "room_handling": is_enforced, "room_handling_das": 9 });
        times_of(&played(changes, &[down(0, "moveLeft")], 7), Event::Left).len()
    };
    assert_eq!([moves(false), moves(true)], [4, 1]);
}

#[test]
fn blitz_is_stored_as_blitz_and_held_against_its_score_and_level() {
    let mut file: Value = serde_json::from_str(&sample::blitz()).unwrap();
    let header = header_of(&file.to_string());
    let setup = header.game.setup().unwrap();
    let (rules, own) = (setup.rules(), Mode::Blitz.rules());
    assert_eq!(setup.mode, Mode::Blitz);
    assert_eq!(
        (rules.gravity, rules.level_length),
        (own.gravity, own.level_length)
    );

    let stats = "/replay/results/stats";
    file.pointer_mut(stats).unwrap()["score"] = json!(7);
    assert!(
        causes(&file)
            .remove(0)
            .unwrap()
            .contains("points, but the file says 7")
    );
    file.pointer_mut(stats).unwrap()["level"] = json!(1);
    assert!(
        causes(&file)
            .remove(0)
            .unwrap()
            .contains("level, but the file says 1")
    );
}

#[test]
fn levels_set_the_gravity_under_either_name() {
    // At level 2 a row takes 0.1 s, or 6 frames. The first is due at once.
    for (base, step) in [("gbase", "gspeed"), ("levelgbase", "levelgspeed")] {
        let changes = json!({ "levels": true, "startinglevel": 2, base: 0.15, step: 0.05 });
        assert_eq!(times_of(&played(changes, &[], 58), Event::Tick).len(), 10);
    }
}

#[test]
fn static_levels_last_as_many_lines_each() {
    let level = |is_static| {
        let mut file: Value = serde_json::from_str(&sample::blitz()).unwrap();
        let changes = json!({ "levelstatic": is_static, "levelstaticspeed": 6 });
        merge(&mut file["replay"]["options"], changes);
        let games = import(&file.to_string()).unwrap();
        let recording = Recording::read(&games[0].file.as_ref().unwrap().bytes).unwrap();
        let history = recording.history(recording.header.game.setup().unwrap(), Side::Home);
        (history.state().lines(), history.state().level())
    };
    assert_eq!([level(false), level(true)], [(15, 4), (15, 3)]);
}

#[test]
fn master_levels_shorten_the_lock_delay() {
    let first_lock = |is_master| {
        let changes = json!({ "levels": true, "startinglevel": 30, "masterlevels": is_master });
        times_of(&played(changes, &[], 40), Event::Lock)[0]
    };
    assert_eq!(
        [first_lock(false), first_lock(true)],
        [31, 21].map(frames_to_millis)
    );
}

#[test]
fn nothing_locks_once_the_time_is_up() {
    let changes =
        json!({ "g": 0.5, "objective_type": "timed", "objective_time": 1000, "locktime": 19 });
    assert_eq!(played(changes.clone(), &[], 60).pieces(), 0);
    assert_eq!(played(changes, &[], 61).pieces(), 1);
}

#[test]
fn a_player_who_was_not_there_is_mentioned_and_the_pair_stays_a_pair() {
    let mut file = league_json();
    let absent = json!({ "username": "cy", "active": false, "replay": { "frames": 9_999 } });
    let seats = file["replay"]["rounds"][0].as_array_mut().unwrap();
    seats.insert(0, absent);
    let games = import(&file.to_string()).unwrap();
    assert_eq!(games[2].player, "cy");
    assert_eq!(games[2].file.as_ref().unwrap_err(), &Inexact::NotPlayed);

    let files = |games: Vec<ImportedGame>| -> Vec<_> {
        games
            .into_iter()
            .filter_map(|game| Some(game.file.ok()?.bytes))
            .collect()
    };
    assert_eq!(files(games), files(import(&sample::league()).unwrap()));
}

#[test]
fn a_game_past_a_limit_is_too_large() {
    let cause = |events: &[Value]| causes(&solo(json!({}), events, 50)).remove(0).unwrap();
    let flood: Vec<_> = (0..5)
        .flat_map(|frame| attack(frame, json!({ "amt": 255 })))
        .collect();
    assert!(cause(&flood).starts_with("it is too large: it has more than 1,000 rows"));
    assert_eq!(
        cause(&vec![json!(0); 200_001]),
        "it is too large: it has more than 200,000 events"
    );
    let crowd = json!({ "ts": DATE, "replay": { "rounds": [vec![0; 1_001]] } });
    assert!(matches!(
        import(&crowd.to_string()),
        Err(ImportError::TooLarge(_))
    ));
}

#[test]
fn a_sprint_takes_its_official_time_and_an_old_import_gets_its_last_frame() {
    let stored = |stated: Value| {
        let mut file: Value = serde_json::from_str(&sample::sprint()).unwrap();
        file["replay"]["results"]["gameoverreason"] = "clear".into();
        file["replay"]["results"]["stats"]["finaltime"] = stated;
        import(&file.to_string())
            .unwrap()
            .remove(0)
            .file
            .unwrap()
            .bytes
    };
    // The list, the summary and the replay must all agree.
    let time = |bytes: &[u8]| {
        let recording = Recording::read(bytes).unwrap();
        let listed = read_summary(bytes).unwrap().1.totals.time;
        assert_eq!(recording.summary().totals.time, listed);
        assert_eq!(recording.events[0].last().unwrap().at, listed);
        listed
    };
    let by_keys = time(&stored(Value::Null));
    assert_eq!(time(&stored(json!(by_keys as f64 + 21.7))), by_keys + 22);
    assert_eq!(time(&stored(json!(1))), by_keys);

    let mut old = Recording::read(&stored(Value::Null)).unwrap();
    old.header.imported.as_mut().unwrap().replay_length = None;
    let mut writer = Writer::new(&old.header);
    for &event in &old.events[0] {
        writer.event(Side::Home, event);
    }
    writer.summary(old.summary());
    assert_eq!(time(&writer.take()), by_keys + 17);
}
