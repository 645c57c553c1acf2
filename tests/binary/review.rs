//! `tetroid review --json`: the review of one game, and the summary of many.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Home, words};

/// Two made-up rounds between "ada" and "bo", who win one each.
const LEAGUE: &str = include_str!("../fixtures/replays/league.ttrm");
const MARATHON: &[u8] = include_bytes!("../fixtures/v1/marathon.tetroid");

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[test]
fn each_criticised_move_has_both_lines_and_the_moments_are_the_costliest() {
    let home = Home::new();
    home.write("a.tetroid", MARATHON);
    let review = home.json(&words("review a.tetroid --json"));
    assert!(review.get("opener").is_some() && review.get("left_opener").is_some());
    let moves = list(&review["moves"]);
    for one in moves {
        if one["grade"] == "best" || one["grade"] == "good" {
            assert!(one.get("line").is_none());
        } else {
            assert_eq!(one["line"][0]["cells"], one["best"]["cells"]);
            assert_eq!(one["own_line"][0]["cells"], one["played"]["cells"]);
        }
    }
    let loss = |one: &Value| one["loss"].as_i64();
    let loss_at = |piece: &Value| loss(&moves[piece.as_u64().unwrap() as usize - 1]);
    let losses: Vec<_> = list(&review["moments"]).iter().map(loss_at).collect();
    assert!((1..=3).contains(&losses.len()) && losses.is_sorted_by(|a, b| a >= b));
    assert_eq!(Some(losses[0]), moves.iter().map(loss).max());
}

#[test]
fn a_match_gets_one_summary_that_holds_the_review_of_each_round() {
    let home = Home::new();
    home.write("a.ttrm", LEAGUE);
    let output = home.run(&words("review a.ttrm --json"));
    assert!(output.stderr.contains("ada's side"), "{}", output.stderr);

    let summary = home.json(&words("review a.ttrm --player BO --json"));
    assert_eq!(
        json!([summary["player"], summary["won"], summary["lost"]]),
        json!(["bo", 1, 1])
    );
    let [lost, won] = list(&summary["games"]) else {
        panic!("{summary}");
    };
    assert_eq!(lost["death"]["cause"], summary["deaths"][0]["cause"]);
    assert!(lost["death"]["description"].is_string() && won["death"].is_null());
    assert!(summary["attack_a_piece"].is_number() && summary["digging"]["taken"].is_number());
    let alone = home.json(&words("review a.ttrm --player bo --round 2 --json"));
    assert_eq!(won["moves"], alone["moves"]);
}

#[test]
fn a_folder_takes_each_game_once_and_names_what_it_leaves_out() {
    let home = Home::new();
    fs::create_dir(home.path("games")).unwrap();
    home.write("games/a.tetroid", MARATHON);
    home.write("games/copy.tetroid", MARATHON);
    home.write("games/cut.ttrm", &LEAGUE[..100]);
    home.write("games/notes.txt", "");
    let output = home.run(&words("review games --json"));
    assert!(output.stderr.contains("cut.ttrm: "), "{}", output.stderr);
    let summary: Value = serde_json::from_str(&output.stdout).unwrap();
    assert_eq!(list(&summary["games"]).len(), 1);
    assert_eq!(list(&summary["left_out"]).len(), 1);

    let habit = &summary["habits"][0];
    let piece = habit["example"]["piece"].as_u64().unwrap() as usize;
    let example = &summary["games"][0]["moves"][piece - 1];
    assert_eq!(habit["example"]["reason"], example["reason"]);
    assert!(
        habit["drill"]
            .as_str()
            .unwrap()
            .starts_with("tetroid drill ")
    );
}

#[test]
fn a_summary_that_cannot_be_made_is_refused_with_its_cause() {
    let home = Home::new();
    home.write("a.ttrm", LEAGUE);
    fs::create_dir(home.path("empty")).unwrap();
    for (arguments, status, cause) in [
        ("a.ttrm --player cy", 2, "only those of ada, bo"),
        ("a.ttrm a.ttrm --round 1", 2, "--round"),
        ("a.ttrm gone.ttrm", 1, "gone.ttrm: "),
        ("empty", 1, "it has no .tetroid, .ttr or .ttrm files"),
    ] {
        let output = home.run(&words(&format!("review {arguments} --json")));
        assert_eq!(output.status, status, "{arguments}");
        assert!(output.stderr.contains(cause), "{}", output.stderr);
    }
}

#[test]
fn an_invisible_stack_replays_but_is_refused_or_left_out_by_name() {
    let home = Home::new();
    let invisible = r#""invisible":true,"hasgarbage""#;
    home.write("all.ttrm", LEAGUE.replace(r#""hasgarbage""#, invisible));
    home.write("one.ttrm", LEAGUE.replacen(r#""hasgarbage""#, invisible, 1));
    home.run(&words("import all.ttrm --player ada"));
    assert_eq!(home.records().len(), 4);
    assert_eq!(home.last_state()["status"], "lost");

    let folder = home.games_folder();
    for games in ["all.ttrm", "all.ttrm --round 2", "last", &folder] {
        let output = home.run(&words(&format!("review {games} --json")));
        assert!(output.stdout.is_empty(), "{games}");
        assert!(output.stderr.contains("invisible"), "{}", output.stderr);
    }
    let output = home.run(&words("review one.ttrm --json"));
    let summary: Value = serde_json::from_str(&output.stdout).unwrap();
    assert_eq!(list(&summary["games"]).len(), 1);
    let omission = "left out one.ttrm, round 1, ada: its stack was invisible";
    assert!(output.stderr.contains(omission), "{}", output.stderr);
}
