//! `tetroid review` with no terminal: the review of one game, and the report of many.

use std::fs;
use std::path::PathBuf;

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
    let with_habits = moves.iter().filter(|one| one["habit"].is_string());
    assert_eq!(Some(losses[0]), with_habits.map(loss).max());
}

#[test]
fn a_match_gets_one_summary_that_holds_the_review_of_each_round() {
    let home = Home::new();
    home.write("a.ttrm", LEAGUE);
    let output = home.run(&words("review a.ttrm --json"));
    assert!(output.stderr.contains("about ada"), "{}", output.stderr);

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
            .ends_with(example["habit"].as_str().unwrap())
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

#[test]
fn a_report_has_both_sides_figures_and_each_round_a_timeline() {
    let home = Home::new();
    home.write("a.ttrm", LEAGUE);
    let [ada, bo] =
        ["ada", "bo"].map(|name| home.json(&["review", "a.ttrm", "--json", "--player", name]));
    assert_eq!(ada["figures"], bo["opponent_figures"]);
    assert_eq!(
        ada["games"][1]["opponent_figures"],
        bo["games"][1]["figures"]
    );
    assert_eq!(ada["figures"]["pps"], ada["pieces_a_second"]);
    assert!(ada["rank"].is_string() && ada["figures"]["vs"].is_number());

    let lost = &bo["games"][0];
    let timeline = list(&lost["timeline"]);
    assert_eq!(json!(timeline.len()), lost["pieces"]);
    let (before, after) = timeline.split_at(lost["turned_at"].as_u64().unwrap() as usize - 1);
    let is_high = |point: &Value| point["height"].as_u64() > Some(10);
    assert!(!is_high(before.last().unwrap()) && after.iter().all(is_high));
}

#[test]
fn a_summary_has_each_habit_and_a_focus_once_there_is_enough_play() {
    let home = Home::new();
    for day in 1..=3 {
        let dated = LEAGUE.replace("2026-03-14", &format!("2026-03-0{day}"));
        let mut replay: Value = serde_json::from_str(&dated).unwrap();
        // Copies of a match count once, so each of these is played a few frames later.
        let delay = |frame: &mut Value| *frame = (frame.as_u64().unwrap() + day).into();
        for round in replay["replay"]["rounds"].as_array_mut().unwrap() {
            for seat in round.as_array_mut().unwrap() {
                delay(&mut seat["replay"]["frames"]);
                for event in seat["replay"]["events"].as_array_mut().unwrap() {
                    delay(&mut event["frame"]);
                }
            }
        }
        home.write(&format!("{day}.ttrm"), replay.to_string());
    }
    let summary = |files| home.json(&words(&format!("review {files} --player bo --json")));
    assert!(summary("1.ttrm")["focus"].is_null());
    let summary = summary("1.ttrm 2.ttrm 3.ttrm");
    let skills = list(&summary["skills"]);
    assert_eq!(summary["focus"], skills[0]["name"]);
    assert!(
        skills
            .iter()
            .all(|skill| skill["value"].is_number() && skill["reference"].is_number())
    );
}

#[test]
fn with_no_terminal_it_prints_text_and_a_file_needs_no_command() {
    let home = Home::new();
    home.write("a.ttrm", LEAGUE);
    let text = home.run(&words("a.ttrm --player bo")).stdout;
    assert!(
        text.starts_with("bo 1-1 ada, 1 room match") && text.contains("\nround 2: won; "),
        "{text}"
    );
    let text = home
        .run(&words("review a.ttrm --player bo --round 1"))
        .stdout;
    assert!(
        text.contains("bo against ada, round 1\n") && text.contains("\nPiece "),
        "{text}"
    );
}

#[test]
fn a_stored_games_review_is_kept_however_it_is_reached_and_used_until_the_coach_changes() {
    let home = Home::new();
    home.write("a.ttrm", LEAGUE);
    home.run(&words("import a.ttrm --player bo"));
    let review = || home.json(&words("review a.ttrm --round 1 --json"));
    let fresh = review();
    assert_eq!(review(), fresh);
    assert_eq!(
        home.records()
            .iter()
            .filter(|game| game["accuracy"].is_number())
            .count(),
        1
    );

    let path = fs::read_dir(reviews_folder(&home))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    let mut file: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    file["review"]["moves"][0]["judgement"]["loss"] = 7.into();
    let damaged = file.to_string();
    fs::write(&path, review_file(&file["review"].to_string())).unwrap();
    assert_eq!(review()["moves"][0]["loss"], 7);
    file["review"]["version"] = 0.into();
    let outdated = review_file(&file["review"].to_string());
    for stale in [damaged, outdated, "{".into()] {
        fs::write(&path, stale).unwrap();
        assert_eq!(review(), fresh);
    }
}

#[test]
fn a_review_that_cannot_be_kept_still_leaves_its_notes() {
    let home = Home::new();
    let game = home.write(&format!("{}/a.tetroid", home.games_folder()), MARATHON);
    fs::write(reviews_folder(&home), "").unwrap();
    let review = home.json(&["review", &game, "--json"]);
    assert_eq!(home.records()[0]["accuracy"], review["accuracy"]);
}

/// If this fails, raise `VERSION` in src/coach/cache.rs, and keep the new review as the fixture.
#[test]
fn the_coach_says_what_its_version_stands_for() {
    let home = Home::new();
    let game = home.write(&format!("{}/a.tetroid", home.games_folder()), MARATHON);
    home.json(&["review", &game, "--json"]);
    let kept = fs::read_to_string(reviews_folder(&home).join("a.json")).unwrap();
    assert_eq!(kept, review_file(include_str!("../fixtures/review.json")));
}

/// The contents of the file that holds this review.
fn review_file(review: &str) -> String {
    let checksum = crc32fast::hash(review.as_bytes());
    format!(r#"{{"checksum":"{checksum:08x}","review":{review}}}"#)
}

fn reviews_folder(home: &Home) -> PathBuf {
    PathBuf::from(home.games_folder()).with_file_name("reviews")
}

#[test]
fn stats_chart_what_wins_once_for_each_match() {
    let home = Home::new();
    home.write("a.ttrm", LEAGUE);
    home.run(&words("import a.ttrm --player bo"));
    let stats = home.json(&words("stats --json")).to_string();
    for name in ["apm", "vs", "attack_a_piece", "digging", "wins"] {
        assert!(stats.contains(&format!("\"{name}\"")), "{name}: {stats}");
    }
    let table = home.run(&["records"]).stdout;
    assert_eq!(table.matches("against ada: drew 1-1").count(), 1, "{table}");
}
