//! `tetroid import`, and the commands that take a TETR.IO replay directly.

use std::fs;
use std::io::{Cursor, Write};
use std::os::unix::fs::symlink;

use serde_json::{Value, json};

use crate::support::{CTRL_C, ENTER, Home, words};

/// Two made-up rounds between "ada" and "bo".
const LEAGUE: &str = include_str!("../fixtures/replays/league.ttrm");

/// A home folder with the match in `a.ttrm`.
fn home_with_match() -> Home {
    let home = Home::new();
    home.write("a.ttrm", LEAGUE);
    home
}

/// The match, with a wrong total for the first side of its first round.
fn with_inexact_side() -> String {
    let mut file: Value = serde_json::from_str(LEAGUE).unwrap();
    file["replay"]["rounds"][0][0]["replay"]["results"]["stats"]["lines"] = json!(99);
    file.to_string()
}

#[test]
fn a_report_has_the_official_score_even_if_a_round_cannot_be_replayed() {
    let home = Home::new();
    home.write("a.ttrm", with_inexact_side());
    let report = home.json(&words("review a.ttrm --player ada --json"));
    assert_eq!(report["games"].as_array().unwrap().len(), 1);
    assert_eq!([&report["won"], &report["lost"]], [1, 1]);
}

#[test]
fn each_side_of_each_round_is_stored_and_opens_from_that_side() {
    let home = home_with_match();
    let games = home.json(&words("import a.ttrm --json"));
    let sides = [(1, "ada"), (1, "bo"), (2, "ada"), (2, "bo")];
    assert_eq!(games.as_array().unwrap().len(), sides.len());
    for (index, (round, player)) in sides.into_iter().enumerate() {
        let game = &games[index];
        assert_eq!(game["source"], "a.ttrm");
        assert_eq!(game["round"], round);
        assert_eq!(game["player"], player);
        assert_eq!(game["exact"], true);
        let stored = home.json(&["replay", game["file"].as_str().unwrap(), "--json"]);
        assert_eq!(stored["lines"], game["lines"]);
        let direct = format!("replay a.ttrm --round {round} --player {player} --json");
        assert_eq!(home.json(&words(&direct)), stored);
    }
    for record in home.records() {
        assert_eq!(record["ranked"], false);
        assert_eq!(record["marks"], json!(["imported"]));
        assert!(record["player"].is_string());
    }
    let table = home.run(&["records"]).stdout;
    assert!(table.contains("ada against bo: drew 1-1"), "{table}");
    assert_eq!(home.run(&["resume"]).status, 1);
}

#[test]
fn importing_again_stores_nothing_more_and_mends_a_damaged_game() {
    let home = home_with_match();
    let first = home.json(&words("import a.ttrm --json"));
    let file = first[0]["file"].as_str().unwrap();
    let whole = fs::read(file).unwrap();
    let utf16 = format!("\u{feff}{LEAGUE}");
    let utf16: Vec<_> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    home.write("copy.txt", utf16);

    let second = home.json(&words("import copy.txt --json"));
    assert_eq!(second[0]["file"], file);
    assert_eq!(second[0]["new"], false);
    for damaged in [&whole[..whole.len() - 40], b"nonsense"] {
        fs::write(file, damaged).unwrap();
        let report = home.run(&words("import a.ttrm")).stdout;
        assert!(report.contains("1 game imported, 3 already"), "{report}");
        assert_eq!(fs::read(file).unwrap(), whole);
    }
    assert_eq!(home.records().len(), 4);
}

#[test]
fn a_folder_gives_all_its_replays_and_names_what_it_leaves() {
    let home = Home::new();
    home.write("in/cut.ttrm", &LEAGUE[..LEAGUE.len() / 2]);
    home.write("in/notes.txt", "");
    home.write("in/old/A.TTRM", LEAGUE);
    home.write("in/old/copy.ttrm", LEAGUE);
    symlink(home.path("in"), home.path("in/old/loop")).unwrap();
    let output = home.run(&words("import in"));
    assert_eq!(output.status, 1);
    assert!(output.stderr.contains("cut.ttrm: it is cut short"));
    for wanted in ["Total: 4 games imported, 4 already", "1 other file"] {
        assert!(output.stdout.contains(wanted), "{}", output.stdout);
    }
    assert_eq!(home.records().len(), 4);

    home.write("none/notes.txt", "");
    home.write("other.json", "{}");
    for (path, cause) in [
        ("none", "no .ttr or .ttrm files"),
        ("other.json", "not a TETR.IO replay"),
        ("missing", "No such file"),
    ] {
        let output = home.run(&["import", path]);
        assert_eq!(output.status, 1);
        assert!(output.stderr.contains(cause), "{}", output.stderr);
    }
}

#[test]
fn an_inexact_game_is_named_and_never_opened_and_the_others_come_in() {
    let home = Home::new();
    home.write("a.ttrm", with_inexact_side());
    let games = home.json(&words("import a.ttrm --json"));
    assert_eq!(games[0]["exact"], false);
    assert!(games[0]["cause"].is_string() && games[0]["file"].is_null());
    assert_eq!(home.records().len(), 3);
    let report = home.run(&words("import a.ttrm")).stdout;
    assert!(report.contains("round 1, ada: "), "{report}");

    let refused = home.run(&words("review a.ttrm --round 1 --player ada --json"));
    assert_eq!(refused.status, 1);
    assert!(
        refused.stderr.contains("can't be replayed"),
        "{}",
        refused.stderr
    );
}

#[test]
fn only_the_side_with_the_players_name_counts_as_theirs() {
    let home = home_with_match();
    assert_eq!(home.run(&words("import --player ada")).status, 2);
    home.run(&words("import a.ttrm"));
    let stats = home.run(&["stats"]);
    assert!(stats.stdout.starts_with("No games") && stats.stderr.contains("--player"));
    let slip = home.run(&words("import --player adaa"));
    assert_eq!(slip.status, 2);
    assert!(slip.stderr.contains("ada, bo"), "{}", slip.stderr);

    for name in ["ADA", "bo"] {
        assert_eq!(home.run(&["import", "--player", name]).status, 0);
        assert_eq!(home.json(&words("stats --json"))["games"], 2);
        let own = format!("replay a.ttrm --round 2 --player {name} --json");
        assert_eq!(home.last_state(), home.json(&words(&own)));
        let note = home.run(&words("fumen encode a.ttrm")).stderr;
        let side = format!("{}'s side of round 1", name.to_lowercase());
        assert!(note.contains(&side), "{note}");
    }
}

/// The match with accounts, in which "ada" has this name. Each `month` gives a different match.
fn match_with_accounts(name: &str, month: u64) -> String {
    /// TETR.IO's generator deals the same pieces from seeds that are this far apart.
    const SEED_PERIOD: u64 = 2_147_483_647;
    let mut file: Value = serde_json::from_str(LEAGUE).unwrap();
    file["ts"] = json!(format!("2020-{month:02}-01T12:00:00Z"));
    for round in file["replay"]["rounds"].as_array_mut().unwrap() {
        for seat in round.as_array_mut().unwrap() {
            seat["id"] = seat["username"].clone();
            let seed = &mut seat["replay"]["options"]["seed"];
            *seed = json!(seed.as_u64().unwrap() + month * SEED_PERIOD);
        }
        round[0]["username"] = json!(name);
    }
    file.to_string()
}

#[test]
fn the_last_game_and_the_handling_are_still_the_players_after_a_change_of_name() {
    let home = Home::new();
    home.write("old.ttrm", match_with_accounts("ada", 1));
    home.write("new.ttrm", match_with_accounts("ida", 2));
    home.run(&words("import old.ttrm --player ada"));
    let advice = home.run(&words("import new.ttrm")).stdout;
    assert!(advice.contains("In TETR.IO you have DAS 6f"), "{advice}");
    let last = home.run(&words("review last")).stdout;
    assert!(last.contains("ida against bo, round 2"), "{last}");
}

#[test]
fn a_replay_is_reviewed_without_being_stored_and_a_wrong_choice_lists_the_right_ones() {
    let home = home_with_match();
    home.write("a.json", LEAGUE);
    assert!(home.json(&words("review a.json --round 1 --json"))["moves"].is_array());
    assert!(home.records().is_empty());
    for flag in ["--round 3", "--player cy"] {
        let output = home.run(&words(&format!("replay a.ttrm --json {flag}")));
        assert_eq!(output.status, 2);
        assert!(output.stderr.contains("2 rounds played by ada, bo"));
    }
}

#[test]
fn a_name_is_only_text_and_a_bots_name_is_no_step_on_the_ladder() {
    let home = Home::new();
    let names = LEAGUE
        .replace("\"ada\"", "\"../\\u001b[2J\"")
        .replace("\"bo\"", "\"level 9 bot\"");
    home.write("a.ttrm", names);
    for command in ["import a.ttrm", "records"] {
        let output = home.run(&words(command));
        assert_eq!(output.status, 0);
        assert!(!output.stdout.contains('\x1b'));
    }
    assert_eq!(home.records().len(), 4);
    assert_eq!(home.json(&words("stats --json"))["bots_beaten"], json!([]));
}

#[test]
fn a_terminal_is_asked_for_the_name_once() {
    let home = home_with_match();
    let mut import = home.play(&words("import a.ttrm"));
    import.expect("Which name is yours?").send("2").send(ENTER);
    import.expect("You are bo").expect("[y/N]").send(ENTER);
    import.expect("--use-handling");
    assert_eq!(import.exit_status(), 0);
    assert_eq!(home.play(&words("import a.ttrm")).exit_status(), 0);
}

#[test]
fn the_handling_in_a_replay_is_offered_and_only_used_on_request() {
    let home = home_with_match();
    let run = |command| home.run(&words(command));
    assert_eq!(run("import a.ttrm --use-handling").status, 1);
    for _ in 0..2 {
        let offer = run("import a.ttrm --player bo").stdout;
        assert!(offer.contains("Here you have DAS 150 ms"), "{offer}");
    }
    assert_eq!(run("import a.ttrm --use-handling").status, 0);
    assert!(!run("import a.ttrm").stdout.contains("DAS"));
    assert!(run("config").stdout.contains("das = \"6f\""));
}

#[test]
fn the_menu_offers_the_replays_in_the_folder_for_downloads() {
    let home = Home::new();
    home.write("Downloads/match.ttrm", LEAGUE);
    let mut game = home.play(&[]);
    game.expect("NEXT").send("m").select("Practice").send(ENTER);
    game.expect("Free Practice")
        .select("For TETR.IO Players")
        .send(ENTER);
    game.expect("›Import Replays");
    // A third Enter in a row would look like a key that is held down.
    game.send(" ").expect("›match.ttrm").send(ENTER);
    game.expect("Which name is yours?").send(CTRL_C);
    assert_eq!(game.exit_status(), 0);
    assert_eq!(home.records().len(), 4);
}

fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_zip_opens_wherever_a_replay_does() {
    let home = home_with_match();
    let files = [
        ("games/a.ttrm", LEAGUE.as_bytes()),
        ("__MACOSX/games/._a.ttrm", b"x"),
        ("read me", b"x"),
    ];
    home.write("in/match.zip", zip_of(&files));
    home.write("in/photos.zip", zip_of(&files[2..]));
    let output = home.run(&["import", "in"]).stdout;
    assert!(
        output.contains("in/match.zip/games/a.ttrm: 4 games imported"),
        "{output}"
    );
    assert!(output.contains("Skipped 2 other files"), "{output}");
    let state = |file| home.json(&["replay", file, "--json"]);
    assert_eq!(state("in/match.zip"), state("a.ttrm"));
}

#[test]
fn a_zip_that_is_cut_short_empty_or_a_bomb_is_refused() {
    let home = Home::new();
    let whole = zip_of(&[("a.ttrm", LEAGUE.as_bytes())]);
    // A size of 1 in the directory, which is 24 bytes after its mark.
    let mut lying = whole.clone();
    let size = whole
        .windows(4)
        .rposition(|mark| mark == b"PK\x01\x02")
        .unwrap()
        + 24;
    let mut huge = lying.clone();
    lying[size..size + 4].copy_from_slice(&1_u32.to_le_bytes());
    huge[size..size + 4].copy_from_slice(&(1_u32 << 31).to_le_bytes());
    for (bytes, cause) in [
        (&whole[..whole.len() / 2], "cut short"),
        (&zip_of(&[]), "has no .ttr"),
        (&lying, "larger than its declared"),
        (&huge, "too large"),
    ] {
        home.write("a.zip", bytes);
        let output = home.run(&["import", "a.zip"]);
        assert_eq!(output.status, 1, "{cause}");
        assert!(output.stderr.contains(cause), "{}", output.stderr);
    }
}

#[test]
fn a_link_to_a_file_opens_and_a_link_to_tetrio_says_to_download_it() {
    let home = home_with_match();
    let link = format!(
        "file://{}",
        home.write("my match.ttrm", LEAGUE).replace(' ', "%20")
    );
    assert_eq!(
        home.json(&["replay", &link, "--json"]),
        home.json(&words("replay a.ttrm --json"))
    );
    let two_lines = format!("{link}\r\na.ttrm\r\n");
    assert!(
        home.run(&["import", &two_lines])
            .stdout
            .contains("4 games imported, 4 already stored")
    );
    for online in [
        "https://tetr.io/#R:abc",
        "#R:abc",
        "61f3e2d1c0b9a8f7e6d5c4b3",
    ] {
        for command in ["import", "replay"] {
            let output = home.run(&[command, online, "--json"]);
            assert!(
                output.stderr.contains("download the replay"),
                "{}",
                output.stderr
            );
        }
    }
}
