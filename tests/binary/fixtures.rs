//! What a release stored must open in every later one. Add fixtures; never change these.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::*;

fn fixture(name: &str) -> Vec<u8> {
    fs::read(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/fixtures/v1")
            .join(name),
    )
    .unwrap()
}

fn fixture_json(name: &str) -> Value {
    serde_json::from_slice(&fixture(name)).unwrap()
}

/// Later versions may add fields.
fn assert_holds(got: &Value, wanted: &Value) {
    match wanted.as_object() {
        Some(fields) => fields
            .iter()
            .for_each(|(key, wanted)| assert_holds(&got[key], wanted)),
        None => assert_eq!(got, wanted),
    }
}

#[test]
fn version_1_games_list_and_replay_as_they_did() {
    for (name, wanted) in fixture_json("expected.json").as_object().unwrap() {
        let home = Home::new();
        home.write(&format!("{}/{name}", home.place("games")), fixture(name));
        assert_holds(&home.records()[0], &wanted["record"]);
        assert_holds(&home.json(&["replay", "last", "--json"]), &wanted["state"]);
    }
}

#[test]
fn a_version_1_game_resumes_and_its_notes_are_read() {
    let home = Home::new();
    let games = home.place("games");
    home.write(
        &format!("{games}/marathon.tetroid"),
        fixture("marathon.tetroid"),
    );
    home.write(
        &games.replace("/games", "/notes/marathon.json"),
        fixture("notes.json"),
    );
    let before = home.records()[0].clone();
    assert_eq!(before["accuracy"], fixture_json("notes.json")["accuracy"]);
    home.play(&["resume"]).expect("PAUSED").send("p ").quit();
    assert_eq!(
        home.records()[0]["pieces"],
        before["pieces"].as_u64().unwrap() + 1
    );
}

#[test]
fn version_1_settings_keep_every_value() {
    let home = Home::new();
    home.write(&home.place("settings"), fixture("config.toml"));
    let (printed, stored) = (
        home.run(&["config"], "").out,
        String::from_utf8(fixture("config.toml")).unwrap(),
    );
    for line in stored.lines().filter(|line| !line.starts_with("version")) {
        assert!(printed.lines().any(|printed| printed == line), "{line}");
    }
}
