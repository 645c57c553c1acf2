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
fn the_program_can_duel_watch_and_play_its_own_bot_as_an_outside_bot() {
    let home = Home::new();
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
    assert!(shell.starts_with("tetroid: score"), "{shell}");

    home.play(&["versus", "--engine", &bot])
        .expect("tetroid")
        .press_until(DROP, "YOU LOSE")
        .quit();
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

#[test]
fn a_forfeit_shows_on_screen_and_a_bots_name_cannot_control_the_terminal() {
    let home = Home::new();
    home.play(&["versus", "--engine", &fake_bot(&home, "exit 3")])
        .expect("YOU WIN")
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
