//! Both ends of the Tetris Bot Protocol: `tetroid bot`, and running an outside bot.

use std::fs;

use rustix::process::{Pid, Signal, test_kill_process};
use serde_json::{Value, json};

use crate::support::*;

/// The start of a fake bot's script. It starts a child process of its own, writes both process ids
/// to `pids`, and completes the handshake with a name that has an escape sequence in it.
const FAKE_BOT_HANDSHAKE: &str = r#"
    sleep 600 >/dev/null &
    echo $$ $! > "$HOME/pids"
    printf '{"type":"info","name":"fake\\u001b[2J"}\n'
    read rules
    echo '{"type":"ready"}'
"#;

/// Writes a fake bot that runs `script` after its handshake, and returns the command to start it.
fn fake_bot(home: &Home, script: &str) -> String {
    let path = home.write("bot.sh", format!("{FAKE_BOT_HANDSHAKE}\n{script}"));
    format!("sh {path}")
}

/// Waits for the fake bot to start, and returns the ids of its processes.
#[track_caller]
fn wait_for_fake_bot(home: &Home) -> Vec<Pid> {
    let line = eventually("the bot to start", || {
        let text = fs::read_to_string(home.path("pids")).ok();
        text.filter(|text| text.ends_with('\n'))
    });
    line.split_whitespace()
        .map(|pid| Pid::from_raw(pid.parse().unwrap()).unwrap())
        .collect()
}

fn has_ended(pid: Pid) -> bool {
    // An orphan that was killed stays a zombie on a system where nothing reaps it.
    let stat = fs::read_to_string(format!("/proc/{}/stat", pid.as_raw_nonzero()));
    let is_zombie = stat.is_ok_and(|stat| stat.contains(") Z "));
    is_zombie || test_kill_process(pid).is_err()
}

#[track_caller]
fn assert_fake_bot_ends(home: &Home) {
    for pid in wait_for_fake_bot(home) {
        wait_until("the bot to end", || has_ended(pid));
    }
}

#[test]
fn the_bot_answers_ignores_what_it_does_not_know_and_reports_bad_lines() {
    // Four rows that an I piece clears in the left column.
    let mut board = vec![vec![Value::Null; 10]; 40];
    for row in &mut board[..4] {
        row[1..].fill("G".into());
    }
    let start = json!({
        "type": "start", "hold": null, "queue": ["I", "I"], "combo": 0, "back_to_back": false,
        "board": board, "randomizer": {"type": "general_bag", "current_bag": {"I": 1}}, "new": 1,
    });
    let off_the_board = json!({"type": "I", "orientation": "north", "x": i32::MAX, "y": 0});
    let lines = [
        json!({"type": "rules", "randomizer": "seven_bag"}).to_string(),
        json!({"type": "dance"}).to_string(),
        "nonsense".to_owned(),
        start.to_string(),
        json!({"type": "play", "move": {"location": off_the_board, "spin": "none"}}).to_string(),
        json!({"type": "suggest"}).to_string(),
    ];
    let output = Home::new().run_with_input(&["bot"], &(lines.join("\n") + "\n"));
    assert_eq!(output.status, 0);

    let replies: Vec<Value> = output
        .stdout
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let types: Vec<_> = replies.iter().map(|reply| &reply["type"]).collect();
    assert_eq!(types, ["info", "ready", "suggestion"]);
    let suggestion = &replies[2];
    assert_eq!(
        suggestion["moves"][0]["location"],
        json!({"type": "I", "orientation": "east", "x": 0, "y": 2})
    );
    assert!(suggestion["move_info"]["nodes"].as_u64() > Some(0));

    let bad_lines: Vec<_> = output.stderr.lines().map(|line| &line[..6]).collect();
    assert_eq!(bad_lines, ["line 3", "line 5"]);
}

#[test]
fn the_bot_answers_whatever_a_front_end_waits_for() {
    let start = json!({"type": "start", "queue": ["T"], "board": [], "combo": null}).to_string();
    let suggest = r#"{"type":"suggest"}"#;
    let mut lines = vec![
        "\u{feff}{\"type\":\"rules\"}",
        r#"{"type":"rules","rule_set":7}"#,
        suggest,
        &start,
        suggest,
        r#"{"type":"suggest""#,
        r#"{"type":"start","queue":"T"}"#,
        suggest,
    ];
    lines.extend(["nonsense"; 1_000]);
    let output = Home::new().run_with_input(&["bot"], &lines.join("\n"));
    let describe = |line| {
        let reply: Value = serde_json::from_str(line).unwrap();
        match reply["moves"].as_array() {
            Some(moves) if moves.is_empty() => "no moves".to_owned(),
            _ => reply["type"].as_str().unwrap().to_owned(),
        }
    };
    assert_eq!(
        Vec::from_iter(output.stdout.lines().map(describe)).join(", "),
        "info, ready, error, no moves, suggestion, no moves, no moves"
    );
    assert!(output.stderr.len() < 4096, "it must fit in any pipe");
}

#[test]
fn the_program_can_duel_watch_and_play_its_own_bot_as_an_outside_bot() {
    let home = Home::new();
    home.write(&home.settings_path(), "game.countdown = 0");
    let bot = format!("'{BINARY}' bot");

    let duel = home.json(&[
        "duel", "--engine", &bot, "--games", "1", "--think", "1", "--seed", "1", "--json",
    ]);
    let count = |key: &str| duel[key].as_u64().unwrap();
    assert_eq!(count("wins") + count("losses") + count("draws"), 1);
    assert_eq!(count("forfeits"), 0);

    let shell = home
        .play(&["watch", "sprint", "--lines", "3", "--engine", &bot])
        .expect("TETROID")
        .send(&UP.repeat(5))
        .expect("THE BOT WINS")
        .quit();
    assert!(shell.starts_with("tetroid scored"), "{shell}");

    home.play(&["versus", "--engine", &bot])
        .expect("tetroid")
        .drop_until("You lost to")
        .quit();
}

#[test]
fn the_bot_plays_by_the_rule_set_that_it_is_told_and_refuses_one_that_it_lacks() {
    let row = |text: &str| Vec::from_iter(text.chars().map(|cell| (cell == 'G').then_some("G")));
    let board = [".GGGGGGGGG", "GGG..GGGGG", "GGGG..GGGG"].map(row);
    let replies = |rules: Value| {
        let start = json!({"type": "start", "hold": null, "queue": ["S"], "board": board});
        let input = format!("{rules}\n{start}\n{}\n", json!({"type": "suggest"}));
        Home::new().run_with_input(&["bot"], &input).stdout
    };
    assert!(!replies(json!({"type": "rules"})).contains("mini"));
    assert!(replies(json!({"type": "rules", "rule_set": "tetrio"})).contains("mini"));
    assert!(replies(json!({"type": "rules", "rule_set": "go"})).contains("unsupported_rules"));
}

#[test]
fn an_outside_bot_plays_tetrios_rules_and_the_player_hears_if_it_does_not_know_them() {
    let home = Home::new();
    home.write(&home.settings_path(), "game.countdown = 0");
    let own_bot = format!("'{BINARY}' bot");
    let hide_feature = format!(
        "'{BINARY}' bot | while read -r line; do \
         case $line in *rule_set*) line='{{\"type\":\"info\"}}';; esac; echo \"$line\"; done"
    );
    let other_bot = format!("sh {}", home.write("other.sh", hide_feature));
    for (engine, knows_rules) in [(&own_bot, true), (&other_bot, false)] {
        let mut arguments = words("duel --rules tetrio --games 1 --think 1 --seed 1 --json");
        arguments.extend(["--first", &own_bot, "--engine", engine]);
        let output = home.run(&arguments);
        let duel: Value = serde_json::from_str(&output.stdout).unwrap();
        assert_eq!([&duel["first_forfeits"], &duel["forfeits"]], [0, 0]);
        assert_eq!(duel["equal_terms"], knows_rules);
        assert_eq!(
            output.stderr.contains("does not know the tetrio rules"),
            !knows_rules
        );
    }
    home.play(&["versus", "--rules", "tetrio", "--engine", &other_bot])
        .expect("does not know")
        .drop_until("You lost to")
        .quit();
}

#[test]
fn a_bot_that_sees_no_room_under_the_standard_rules_does_not_forfeit_under_others() {
    let home = Home::new();
    let no_move = json!({"type": "suggestion", "moves": []});
    let script =
        format!("while read line; do case $line in *suggest*) echo '{no_move}';; esac; done");
    let bot = fake_bot(&home, &script);
    // A piece can spawn over 21 rows only under TETR.IO's rules.
    let board = ["...GGGG..."; 21].join("/");
    let shell = home
        .play(&[
            "watch", "--rules", "tetrio", "--board", &board, "--engine", &bot,
        ])
        .expect("GAME OVER")
        .quit();
    assert!(shell.contains("1 piece"), "{shell}");
}

#[test]
fn an_outside_bot_that_misbehaves_forfeits_and_leaves_no_process() {
    let in_mid_air = json!({"type": "O", "orientation": "north", "x": 4, "y": 9});
    let illegal =
        json!({"type": "suggestion", "moves": [{"location": in_mid_air, "spin": "none"}]});
    let suggest_illegal_moves =
        format!("while read line; do case $line in *suggest*) echo '{illegal}';; esac; done");
    let cases = [
        ("exit 3", "crashed"),
        ("wait", "stalled"),
        ("yes", "flooded"),
        ("tr -d '\\n' < /dev/zero", "flooded"),
        (&suggest_illegal_moves, "no legal move"),
    ];
    for (script, cause) in cases {
        let home = Home::new();
        let bot = fake_bot(&home, script);
        let output = home.run(&[
            "duel", "--engine", &bot, "--games", "1", "--think", "1", "--json",
        ]);
        let stderr = &output.stderr;
        assert!(stderr.contains("forfeits"), "{script}: {stderr}");
        assert!(stderr.contains(cause), "{script}: {stderr}");
        assert!(output.stdout.contains("\"wins\":1"), "{script}: {stderr}");
        assert_fake_bot_ends(&home);
    }
}

#[test]
fn an_outside_bot_that_cannot_be_run_is_an_error() {
    let output = Home::new().run(&["duel", "--engine", "no-such-engine"]);
    assert_eq!(output.status, 1);
    let message = "cannot run the engine \"no-such-engine\"";
    assert!(output.stderr.contains(message), "{}", output.stderr);
}

/// The arguments for a duel of two games at a millisecond a piece.
fn short_duel<'a>(flags: &[&'a str]) -> Vec<&'a str> {
    [&words("duel --games 2 --think 1 --seed 1"), flags].concat()
}

#[test]
fn a_failure_in_either_seat_is_counted_against_that_seat() {
    let own_bot = format!("'{BINARY}' bot");
    for (flag, other_flag, name, expected) in [
        ("--first", "--engine", "the first bot", [0, 2, 2, 0]),
        ("--engine", "--first", "the engine", [2, 0, 0, 2]),
    ] {
        let home = Home::new();
        // One fails in each game, and the other as it starts.
        for bot in [&fake_bot(&home, "exit 3"), "true"] {
            let output = home.run(&short_duel(&[flag, bot, other_flag, &own_bot, "--json"]));
            let score: Value = serde_json::from_str(&output.stdout).unwrap();
            let counts = ["wins", "losses", "first_forfeits", "forfeits"].map(|key| &score[key]);
            assert_eq!(json!(counts), json!(expected), "{flag} {bot}");
            assert_eq!(score["equal_terms"], true);
            let message = format!("{name} forfeits: it crashed");
            assert!(output.stderr.contains(&message), "{}", output.stderr);
        }
        assert_fake_bot_ends(&home);
    }
}

#[test]
fn the_first_seat_goes_through_the_protocol_and_each_of_its_games_is_stopped() {
    let home = Home::new();
    let first = logged_bot(&home);
    let script = home.write("engine.sh", format!("{FAKE_BOT_HANDSHAKE}\nexit 3"));
    let engine = format!("sh {script}");
    let output = home.run(&short_duel(&["--first", &first, "--engine", &engine]));
    assert!(output.stdout.starts_with("The first bot: 2 won, 0 lost"));
    assert!(
        !output.stderr.contains("not a fair match"),
        "{}",
        output.stderr
    );

    // It makes one move in the first game. In the second the engine moves first, and fails.
    let messages = messages_sent(&home);
    let types: Vec<_> = messages.iter().map(|message| &message["type"]).collect();
    assert_eq!(types, ["rules", "start", "suggest", "play", "stop", "quit"]);
}

#[test]
fn a_duel_says_so_if_only_one_seat_is_built_in() {
    for flag in ["--first", "--engine"] {
        let output = Home::new().run(&short_duel(&[flag, "true"]));
        assert_eq!(output.status, 0);
        assert!(
            output.stderr.contains("not a fair match"),
            "{}",
            output.stderr
        );
    }
}

#[test]
fn a_duel_has_no_score_if_a_bot_cannot_be_run_or_neither_starts() {
    for (first, engine, cause) in [
        (
            "no-such-bot",
            "true",
            "cannot run the engine \"no-such-bot\"",
        ),
        (
            "true",
            "no-such-bot",
            "cannot run the engine \"no-such-bot\"",
        ),
        ("true", "true", "neither bot started"),
    ] {
        let output = Home::new().run(&short_duel(&["--first", first, "--engine", engine]));
        assert_eq!((output.status, output.stdout.as_str()), (1, ""));
        assert!(output.stderr.contains(cause), "{}", output.stderr);
    }
}

#[test]
fn a_forfeit_shows_on_screen_and_a_bots_name_cannot_control_the_terminal() {
    let home = Home::new();
    home.play(&["versus", "--engine", &fake_bot(&home, "exit 3")])
        .expect("You beat")
        .expect("fake?[2J forfeits")
        .quit();
    assert_fake_bot_ends(&home);
}

#[test]
fn a_signal_ends_the_outside_bot_too() {
    const ENDED_BY_SIGTERM: i32 = 128 + 15;
    let home = Home::new();
    let bot = fake_bot(&home, "wait");
    let duel = home.spawn(&["duel", "--engine", &bot, "--think", "60000"]);
    wait_for_fake_bot(&home);
    duel.signal(Signal::TERM);
    assert_eq!(duel.finish("").status, ENDED_BY_SIGTERM);
    assert_fake_bot_ends(&home);
}

/// The command for a bot that never completes its handshake.
fn silent_bot(home: &Home) -> String {
    let script = "sleep 600 & echo $$ $! > \"$HOME/pids\"; wait";
    format!("sh {}", home.write("bot.sh", script))
}

#[test]
fn a_signal_while_the_outside_bot_starts_ends_it_and_is_no_forfeit() {
    for (command, signal) in [
        ("watch", Signal::INT),
        ("watch", Signal::HUP),
        ("versus", Signal::TERM),
        ("duel", Signal::INT),
    ] {
        let home = Home::new();
        let mut game = home.play(&[command, "--engine", &silent_bot(&home)]);
        wait_for_fake_bot(&home);
        let status = game.signal(signal).exit_status();
        assert_eq!(status as i32, 128 + signal.as_raw(), "{command}");
        assert!(!game.raw_output().contains("forfeit"), "{command}");
        assert_fake_bot_ends(&home);
    }
}

/// The command for our own bot, with a copy of what it is sent kept for [`messages_sent`].
fn logged_bot(home: &Home) -> String {
    let script = format!("tee \"$HOME/log\" | '{BINARY}' bot");
    format!("sh {}", home.write("bot.sh", script))
}

fn messages_sent(home: &Home) -> Vec<Value> {
    let log = fs::read_to_string(home.path("log")).unwrap();
    let parse = |line| serde_json::from_str(line).unwrap();
    log.lines().map(parse).collect()
}

#[test]
fn an_outside_bot_is_told_one_randomizer_and_at_the_end_to_stop_and_quit() {
    // Each row that is dug raises another, which takes a new `start`.
    for (flags, randomizer) in [
        ("--randomizer bag", "seven_bag"),
        ("--randomizer uniform", "uniform"),
        ("--queue IOTLJSZ", "unknown"),
    ] {
        let home = Home::new();
        let bot = logged_bot(&home);
        let mut arguments = vec!["watch", "dig", "--seed", "1", "--engine", &bot];
        arguments.extend(words(flags));
        let starts = || {
            let log = fs::read_to_string(home.path("log")).unwrap_or_default();
            log.matches("\"start\"").count()
        };
        let mut game = home.play(&arguments);
        game.expect("TETROID").send(&UP.repeat(5));
        wait_until("a third start", || starts() >= 3);
        game.quit();

        let messages = messages_sent(&home);
        assert_eq!(messages[0]["randomizer"], randomizer);
        for start in messages.iter().filter(|message| message["type"] == "start") {
            assert_eq!(start["randomizer"]["type"], randomizer);
        }
        assert!(messages.ends_with(&[json!({"type": "stop"}), json!({"type": "quit"})]));
    }
}

#[test]
fn a_move_that_cannot_be_read_does_not_spoil_the_others() {
    let home = Home::new();
    let location = json!({"type": "O", "orientation": "north", "x": 0, "y": 0});
    let moves =
        json!([7, {"location": location, "spin": "?"}, {"location": location, "spin": "none"}]);
    let suggestion = json!({"type": "suggestion", "moves": moves});
    let script =
        format!("while read line; do case $line in *suggest*) echo '{suggestion}';; esac; done");
    // The same move is illegal for the second piece.
    home.play(&[
        "watch",
        "practice",
        "--queue",
        "OO",
        "--engine",
        &fake_bot(&home, &script),
    ])
    .expect("It suggested no legal")
    .quit();
}

#[test]
fn rules_that_the_protocol_cannot_state_are_refused_before_the_bot_starts() {
    for (game, cause) in [
        ("--no-hold", "no hold"),
        ("classic", "no hold"),
        ("master", "instant gravity"),
        ("--kicks none", "kicks"),
        ("--kicks sideways", "kicks"),
    ] {
        let output = Home::new().run(&words(&format!("watch {game} --engine no-such-engine")));
        assert_eq!(output.status, 2, "{game}");
        assert!(output.stderr.contains(cause), "{}", output.stderr);
    }
}

#[test]
fn the_bot_refuses_an_endless_line() {
    let home = Home::new();
    let mut shell = home.shell("exec $0 bot < /dev/zero");
    assert_eq!(shell.exit_status(), 1);
    shell.expect("cannot read line 1: a line is longer than");
}
