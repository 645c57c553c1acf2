//! What a release stored must open in every later one. Add fixtures; never change these.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::*;

/// `path` is within tests/fixtures, and starts with the version of the format.
fn fixture(path: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    fs::read(folder.join(path)).unwrap()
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
fn games_of_every_version_list_and_replay_as_they_did() {
    for version in ["v1", "v2", "v3", "v4", "v5"] {
        let games = fixture_json(&format!("{version}/expected.json"));
        for (name, expected) in games.as_object().unwrap() {
            let home = Home::new();
            let game = fixture(&format!("{version}/{name}"));
            home.write(&format!("{}/{name}", home.games_folder()), game);
            assert_includes(&home.records()[0], &expected["record"]);
            assert_includes(&home.last_state(), &expected["state"]);
        }
    }
}

/// Puts the progress of a profile of version 1 or 2 where version 3 keeps it.
fn move_older_progress(profile: &mut Value) {
    let mut take = |key| match profile.as_object_mut().unwrap().remove(key) {
        Some(Value::Object(entries)) => entries,
        _ => Default::default(),
    };
    let (levels, openers) = (take("drill_levels"), take("openers"));
    for (name, level) in levels {
        profile["progress"][format!("drill/{name}")]["level"] = level;
    }
    for (name, old) in openers {
        let new = &mut profile["progress"][format!("opener/{name}")];
        for (from, to) in [("built", "passed"), ("tries", "tries"), ("form", "form")] {
            new[to] = old[from].clone();
        }
    }
    // These were only the last day's totals, which the results of its steps have replaced.
    if let Some(Value::Object(training)) = profile.get_mut("training") {
        training.remove("tallies");
    }
}

#[test]
fn a_profile_of_any_version_keeps_every_value_through_a_change() {
    for name in ["v1/profile.json", "v2/profile.json", "v3/profile.json"] {
        let home = Home::new();
        let path = home.games_folder().replace("/games", "/profile.json");
        let path = home.write(&path, fixture(name));
        // The hint is an I against the wall, which explains a new word and so changes the profile.
        let board = [".GGGGGGGGG"; 4].join("/");
        home.play(&["play", "practice", "--queue", "I", "--board", &board])
            .expect("NEXT")
            .send("h")
            .expect("long ←")
            .quit();

        let mut expected = fixture_json(name);
        expected["version"] = 3.into();
        move_older_progress(&mut expected);
        let explained = expected["explained"].as_array_mut().unwrap();
        explained.push("long ←".into());
        let saved: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
        assert_includes(&saved, &expected);
    }
}

#[test]
fn learn_lists_the_lessons_with_the_stars_of_a_version_3_profile() {
    let home = Home::new();
    let path = home.games_folder().replace("/games", "/profile.json");
    home.write(&path, fixture("v3/profile.json"));
    let lessons: Value = serde_json::from_str(&home.run(&["learn", "--json"]).stdout).unwrap();
    assert_eq!(lessons.as_array().unwrap().len(), 14);
    assert_eq!(lessons[0]["title"], "Clear your first line");
    assert_eq!(lessons[0]["stars"], 0);
    assert_eq!(lessons[2]["id"], "hold");
    assert_eq!(lessons[2]["stars"], 2);
}

#[test]
fn a_version_1_game_resumes_and_notes_of_every_version_are_read() {
    let home = Home::new();
    let games = home.games_folder();
    let game_path = format!("{games}/marathon.tetroid");
    let notes_path = games.replace("/games", "/notes/marathon.json");
    home.write(&game_path, fixture("v1/marathon.tetroid"));
    for notes in ["v1/notes.json", "v2/notes.json"] {
        home.write(&notes_path, fixture(notes));
        assert_eq!(
            home.records()[0]["accuracy"],
            fixture_json(notes)["accuracy"]
        );
    }
    let before = home.records()[0].clone();

    home.play(&["resume"]).expect("PAUSED").send("p ").quit();
    let pieces_before = before["pieces"].as_u64().unwrap();
    assert_eq!(home.records()[0]["pieces"], pieces_before + 1);
}

#[test]
fn version_1_settings_keep_every_value() {
    for name in ["config", "handling", "game", "players"] {
        assert_settings_are_kept(&format!("v1/{name}.toml"));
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
