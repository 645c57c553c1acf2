//! What a release stored must open in every later one. Add fixtures; never change these.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::*;

fn fixture(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1");
    fs::read(folder.join(name)).unwrap()
}

fn fixture_json(name: &str) -> Value {
    serde_json::from_slice(&fixture(name)).unwrap()
}

/// Checks that `actual` has every field of `expected`. Later versions may add more.
fn assert_includes(actual: &Value, expected: &Value) {
    if let Some(fields) = expected.as_object() {
        for (key, value) in fields {
            assert_includes(&actual[key], value);
        }
    } else {
        assert_eq!(actual, expected);
    }
}

#[test]
fn version_1_games_list_and_replay_as_they_did() {
    for (name, expected) in fixture_json("expected.json").as_object().unwrap() {
        let home = Home::new();
        home.write(&format!("{}/{name}", home.games_folder()), fixture(name));
        assert_includes(&home.records()[0], &expected["record"]);
        assert_includes(&home.last_state(), &expected["state"]);
    }
}

#[test]
fn a_version_1_game_resumes_and_its_notes_are_read() {
    let home = Home::new();
    let games = home.games_folder();
    let game_path = format!("{games}/marathon.tetroid");
    let notes_path = games.replace("/games", "/notes/marathon.json");
    home.write(&game_path, fixture("marathon.tetroid"));
    home.write(&notes_path, fixture("notes.json"));
    let before = home.records()[0].clone();
    assert_eq!(before["accuracy"], fixture_json("notes.json")["accuracy"]);

    home.play(&["resume"]).expect("PAUSED").send("p ").quit();
    let pieces_before = before["pieces"].as_u64().unwrap();
    assert_eq!(home.records()[0]["pieces"], pieces_before + 1);
}

#[test]
fn version_1_settings_keep_every_value() {
    for name in ["config.toml", "handling.toml"] {
        assert_settings_are_kept(name);
    }
}

fn assert_settings_are_kept(name: &str) {
    let home = Home::new();
    let stored = String::from_utf8(fixture(name)).unwrap();
    home.write(&home.settings_path(), &stored);
    let printed = home.run(&["config"]).stdout;
    for line in stored.lines().filter(|line| !line.starts_with("version")) {
        assert!(printed.lines().any(|printed| printed == line), "{line}");
    }
}
