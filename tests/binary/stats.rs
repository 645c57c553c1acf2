//! `tetroid stats`, and how `tetroid records` treats dig's rows, zen and restarted runs.

use serde_json::json;

use crate::support::{CTRL_C, DROP, Home, eventually, words};

/// Starts a game, drops one piece, presses some keys, and quits.
fn play_a_piece(home: &Home, command: &str, keys: &str) {
    let stored = home.records().len();
    let mut game = home.play(&words(command));
    game.expect("NEXT");
    // A drop in the countdown is not played.
    eventually("a piece is stored", || {
        game.send(DROP);
        (home.records().len() > stored).then_some(())
    });
    game.send(keys);
    game.send(CTRL_C);
    assert_eq!(game.exit_status(), 0);
}

#[test]
fn with_no_games_stats_says_so_and_its_json_has_zeros() {
    let home = Home::new();
    assert!(home.run(&["stats"]).stdout.starts_with("No games yet"));
    let stats = home.json(&["stats", "--json"]);
    for field in ["games", "pieces", "lines", "daily_streak"] {
        assert_eq!(stats[field], 0, "{field}");
    }
    assert_eq!(home.run(&["stats", "sprnt"]).status, 2);
}

#[test]
fn stats_adds_up_the_records_and_names_a_file_that_it_skips() {
    let home = Home::new();
    let folder = home.games_folder();
    let classic = include_bytes!("../fixtures/v1/classic.tetroid");
    for number in 0..6 {
        home.write(&format!("{folder}/{number}.tetroid"), classic);
    }
    home.write(&format!("{folder}/broken.tetroid"), "nonsense");
    let stats = home.json(&["stats", "classic", "--json"]);
    assert_eq!(stats["games"], 6);
    for field in ["pieces", "lines", "milliseconds"] {
        assert_eq!(stats[field], 6 * home.records()[0][field].as_u64().unwrap());
    }
    assert_eq!(stats["trends"]["finesse"]["direction"], "steady");
    assert_eq!(home.json(&["stats", "sprint", "--json"])["games"], 0);

    let output = home.run(&["stats"]);
    assert!(
        output.stdout.contains("Holding steady"),
        "{}",
        output.stdout
    );
    assert!(output.stderr.contains("broken.tetroid"));
}

#[test]
fn dig_takes_in_every_number_of_rows_and_json_gives_the_rows_and_the_speed() {
    let home = Home::new();
    home.write(&home.settings_path(), "game.countdown = 0");
    for command in ["play dig", "play dig --garbage 10", "play zen --speed 2"] {
        play_a_piece(&home, command, "");
    }
    let field = |mode, name: &str| {
        let records = home.json(&["records", mode, "--json"]);
        let records = records.as_array().unwrap().iter();
        json!(records.map(|record| &record[name]).collect::<Vec<_>>())
    };
    assert_eq!(field("dig", "garbage"), json!([10, 18]));
    assert_eq!(field("dig-10", "mode"), json!(["dig"]));
    assert_eq!(field("zen", "speed"), json!([2]));
    assert_eq!(home.json(&["stats", "dig", "--json"])["games"], 2);
    let table = home.run(&["records", "dig"]).stdout;
    assert!(table.contains("You have 2 dig games."), "{table}");
}

#[test]
fn the_table_of_records_only_counts_restarted_runs() {
    let home = Home::new();
    play_a_piece(&home, "play marathon", "r");
    assert_eq!(home.records()[0]["marks"], json!(["restarted"]));
    let table = home.run(&["records"]).stdout;
    assert!(table.contains("Not shown: 1 restarted run."), "{table}");
    assert!(!table.contains("marathon"), "{table}");
    assert_eq!(home.json(&["stats", "--json"])["restarted"], 1);
}

#[test]
fn the_manual_and_the_completions_know_stats_zen_and_the_flags_of_one_mode() {
    let home = Home::new();
    for command in ["man", "completions bash", "completions zsh"] {
        let text = home.run(&words(command)).stdout;
        for word in ["stats", "zen", "speed", "garbage"] {
            assert!(text.contains(word), "{command} lacks {word}");
        }
    }
    let dig = home.json(&["simulate", "dig", "--garbage", "3", "--events", ""]);
    assert_eq!(dig["board"].as_array().unwrap().len(), 3);
    assert_eq!(
        home.json(&words("simulate zen --speed 1 --events drop"))["status"],
        "playing"
    );
}
