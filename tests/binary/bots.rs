//! Both ends of the Tetris Bot Protocol.

use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use serde_json::{Value, json};

use crate::support::*;

/// The start of a fake engine, which also starts a helper and notes both in `pids`.
const GREETING: &str = r#"sleep 600 >/dev/null & echo $$ $! > "$HOME/pids"
printf '{"type":"info","name":"fake\\u001b[2J"}\n'; read rules; echo '{"type":"ready"}'"#;

fn fake_engine(home: &Home, rest: &str) -> String {
    format!(
        "sh {}",
        home.write("engine.sh", format!("{GREETING}\n{rest}"))
    )
}

fn pids(home: &Home) -> Vec<Pid> {
    let pids = || {
        std::fs::read_to_string(home.path("pids"))
            .ok()
            .filter(|text| text.ends_with('\n'))
    };
    eventually(|| "the engine to start".into(), pids)
        .split_whitespace()
        .map(|pid| Pid::from_raw(pid.parse().unwrap()).unwrap())
        .collect()
}

fn assert_all_gone(home: &Home) {
    // An orphan that was killed stays a zombie where nothing reaps it.
    let is_zombie = |pid: Pid| {
        std::fs::read_to_string(format!("/proc/{}/stat", pid.as_raw_nonzero()))
            .is_ok_and(|stat| stat.contains(") Z "))
    };
    eventually(
        || "the engine to end".into(),
        || {
            pids(home)
                .into_iter()
                .all(|pid| test_kill_process(pid).is_err() || is_zombie(pid))
                .then_some(())
        },
    );
}

#[test]
fn the_bot_answers_ignores_what_it_does_not_know_and_reports_bad_lines() {
    let mut board = vec![vec![Value::Null; 10]; 40];
    board[..4]
        .iter_mut()
        .for_each(|row| row[1..].fill("G".into()));
    let start = json!({"type": "start", "hold": null, "queue": ["I", "I"], "combo": 0, "back_to_back": false, "board": board,
        "randomizer": {"type": "general_bag", "current_bag": {"I": 1}}, "new": 1});
    let far = json!({"type": "play", "move": {"location": {"type": "I", "orientation": "north", "x": 2147483647, "y": 0}, "spin": "none"}});
    let input = format!(
        "{{\"type\":\"rules\",\"randomizer\":\"seven_bag\"}}\n{{\"type\":\"dance\"}}\nnonsense\n{start}\n{far}\n{{\"type\":\"suggest\"}}\n"
    );
    let ran = Home::new().run(&["bot"], &input);

    let messages: Vec<Value> = ran
        .out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(
        messages
            .iter()
            .map(|message| message["type"].as_str().unwrap())
            .collect::<Vec<_>>(),
        ["info", "ready", "suggestion"]
    );
    assert_eq!(
        messages[2]["moves"][0]["location"],
        json!({"type": "I", "orientation": "east", "x": 0, "y": 2})
    );
    assert!(messages[2]["move_info"]["nodes"].as_u64() > Some(0));
    assert_eq!(
        (
            ran.status,
            ran.err.lines().map(|line| &line[..6]).collect::<Vec<_>>()
        ),
        (0, vec!["line 3", "line 5"])
    );
}

#[test]
fn the_program_can_duel_watch_and_face_its_own_bot_as_an_engine() {
    let (home, engine) = (Home::new(), format!("'{BINARY}' bot"));
    let result = home.json(&[
        "duel", "--engine", &engine, "--games", "1", "--think", "1", "--seed", "1", "--json",
    ]);
    assert_eq!(
        (
            ["wins", "losses", "draws"]
                .iter()
                .map(|key| result[key].as_u64().unwrap())
                .sum::<u64>(),
            &result["forfeits"]
        ),
        (1, &json!(0))
    );

    let mut watch = home.play(&["watch", "sprint", "--lines", "3", "--engine", &engine]);
    assert!(
        watch
            .expect("TETROID")
            .send(&UP.repeat(5))
            .expect("THE BOT WINS")
            .quit()
            .starts_with("tetroid: score")
    );
    home.play(&["versus", "--engine", &engine])
        .expect("tetroid")
        .press_until(" ", "YOU LOSE")
        .quit();
}

#[test]
fn an_engine_that_misbehaves_forfeits_and_leaves_no_process() {
    let illegal = r#"while read line; do case $line in *suggest*)
        echo '{"type":"suggestion","moves":[{"location":{"type":"O","orientation":"north","x":4,"y":9},"spin":"none"}]}';; esac; done"#;
    let cases = [
        ("exit 3", "crashed"),
        ("wait", "stalled"),
        ("yes", "flooded"),
        ("tr -d '\\n' < /dev/zero", "flooded"),
        (illegal, "no legal move"),
    ];
    for (behaviour, cause) in cases {
        let home = Home::new();
        let ran = home.run(
            &[
                "duel",
                "--engine",
                &fake_engine(&home, behaviour),
                "--games",
                "1",
                "--think",
                "1",
                "--json",
            ],
            "",
        );
        assert!(
            ran.err.contains("forfeits")
                && ran.err.contains(cause)
                && ran.out.contains("\"wins\":1"),
            "{behaviour}: {}",
            ran.err
        );
        assert_all_gone(&home);
    }
    let ran = Home::new().run(&["duel", "--engine", "no-such-engine"], "");
    assert!(ran.status == 1 && ran.err.contains("cannot run the engine \"no-such-engine\""));
}

#[test]
fn a_forfeit_shows_on_screen_and_an_engines_name_stays_text() {
    let home = Home::new();
    let mut game = home.play(&["versus", "--engine", &fake_engine(&home, "exit 3")]);
    game.expect("YOU WIN").expect("fake?[2J forfeits").quit();
    assert_all_gone(&home);
}

#[test]
fn a_signal_takes_the_engine_along() {
    let home = Home::new();
    let mut duel = home
        .command(&[
            "duel",
            "--engine",
            &fake_engine(&home, "wait"),
            "--think",
            "60000",
        ])
        .spawn()
        .unwrap();
    pids(&home);
    kill_process(Pid::from_child(&duel), Signal::TERM).unwrap();
    assert_eq!(duel.wait().unwrap().code(), Some(143));
    assert_all_gone(&home);
}
